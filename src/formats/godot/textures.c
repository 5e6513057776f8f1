/* Godot 4 imports a picture as it is, and each node says how to sample it. Godot 3 keeps that with
 * the texture, so it gets one for each way. */
#include "fields.h"
#include "image_texture.h"
#include "tscn.h"

static const LdgParcelFile *add_image_texture(const LdgTscn *tscn, const LdgParcelFile *file,
                                              bool repeats, GError **error)
{
    g_autoptr(GBytes) bytes =
        ldg_encode_image_texture(file->bytes, repeats, tscn->shipment->document->filter, error);
    g_autofree char *name = g_path_get_basename(file->path);
    char *checksum = strrchr(name, '-');
    if (checksum)
        *checksum = '\0';
    return bytes ? ldg_parcel_add_bytes(tscn->shipment->parcel, name, ".res", bytes) : NULL;
}

LdgTscnTexture ldg_tscn_add_texture(LdgTscn *tscn, const LdgParcelFile *file, bool repeats,
                                    GError **error)
{
    g_autofree char *words = g_strdup_printf("%s %d", file->path, repeats && !tscn->dialect->is_4);
    LdgTscnTexture texture = {ldg_tscn_recall(tscn, words), file->width, file->height};
    if (texture.id != 0)
        return texture;
    if (!tscn->dialect->is_4)
        file = add_image_texture(tscn, file, repeats, error);
    if (file)
        texture.id = ldg_tscn_remember(
            tscn, words, ldg_tscn_add_external(tscn, tscn->dialect->texture, file->path));
    return texture;
}

static const LdgParcelFile *add_placeholder(const LdgShipment *shipment, uint32_t picture,
                                            bool repeats, GError **error)
{
    const LdgTexture *texture = ldg_pictures_get(
        shipment->pictures, &ldg_level_contents(shipment->level)->pictures[picture], repeats);
    float width = (float)texture->width, height = (float)texture->height;
    const LdgVertex whole[] = {
        {0, 0, 0, 0, LDG_WHITE}, {2 * width, 0, 2, 0, LDG_WHITE}, {0, 2 * height, 0, 2, LDG_WHITE}};
    LdgMesh mesh = {.bounds = {0, 0, texture->width * LDG_PIXEL, texture->height * LDG_PIXEL},
                    .vertices = whole,
                    .vertex_count = 3,
                    .picture = picture,
                    .repeats = repeats};
    g_autoptr(GdkPixbuf) drawn = ldg_shipment_draw(
        shipment, &mesh, 1, (LdgSnapshotFrame){0, 0, 1, texture->width, texture->height}, error);
    return drawn ? ldg_parcel_add_pixbuf(shipment->parcel, "missing", drawn) : NULL;
}

LdgTscnTexture ldg_tscn_add_picture(LdgTscn *tscn, uint32_t picture, bool repeats, GError **error)
{
    const LdgShipment *shipment = tscn->shipment;
    const LdgParcelFile *file = ldg_parcel_add_picture(
        shipment->parcel, &ldg_level_contents(shipment->level)->pictures[picture]);
    if (!file->bytes)
        file = add_placeholder(shipment, picture, repeats, error);
    return file ? ldg_tscn_add_texture(tscn, file, repeats, error) : (LdgTscnTexture){0, 0, 0};
}
