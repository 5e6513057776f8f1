/* Godot 4 imports a picture as it is, and each node says how to sample it. Godot 3 keeps that with
 * the texture, and its settings for an import hold paths from the project's root. So it gets its
 * own form of texture, a PNG behind a header, which needs no import. */
#include "fields.h"
#include "tscn.h"

#include <gio/gio.h>

#define FLAG_REPEAT 2
#define FLAG_FILTER 4
#define FORMAT_LOSSLESS (1 << 20)

/* The colour of a pixel that shows, next to x, y; or NULL. */
static const guint8 *find_neighbour(GdkPixbuf *picture, int x, int y)
{
    static const int steps[8][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                    {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    int width = gdk_pixbuf_get_width(picture), height = gdk_pixbuf_get_height(picture);
    const guint8 *pixels = gdk_pixbuf_get_pixels(picture);
    ptrdiff_t stride = gdk_pixbuf_get_rowstride(picture);
    for (int i = 0; i < 8; i++) {
        ptrdiff_t column = x + steps[i][0], row = y + steps[i][1];
        if (column >= 0 && row >= 0 && column < width && row < height &&
            pixels[row * stride + 4 * column + 3] != 0)
            return &pixels[row * stride + 4 * column];
    }
    return NULL;
}

/* A smooth filter mixes in the colour of clear pixels, which would give shapes a dark rim. */
static void bleed_colors(GdkPixbuf *picture)
{
    int width = gdk_pixbuf_get_width(picture), height = gdk_pixbuf_get_height(picture);
    for (int y = 0; y < height; y++) {
        guint8 *pixel =
            gdk_pixbuf_get_pixels(picture) + (ptrdiff_t)y * gdk_pixbuf_get_rowstride(picture);
        for (int x = 0; x < width; x++, pixel += 4) {
            const guint8 *neighbour = pixel[3] == 0 ? find_neighbour(picture, x, y) : NULL;
            if (neighbour)
                memcpy(pixel, neighbour, 3);
        }
    }
}

static void append_word(GByteArray *bytes, guint32 word)
{
    word = GUINT32_TO_LE(word);
    g_byte_array_append(bytes, (const guint8 *)&word, sizeof word);
}

static GBytes *encode_stream_texture(const LdgParcelFile *file, guint32 flags, GError **error)
{
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(file->bytes);
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_stream(stream, NULL, error);
    if (picture && gdk_pixbuf_get_has_alpha(picture))
        bleed_colors(picture);
    g_autofree char *png = NULL;
    gsize size;
    if (!picture || !gdk_pixbuf_save_to_buffer(picture, &png, &size, "png", error, NULL))
        return NULL;
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (const guint8 *)"GDST", 4);
    append_word(bytes, (guint32)file->width); /* the upper half would be a size to show it at */
    append_word(bytes, (guint32)file->height);
    append_word(bytes, flags);
    append_word(bytes, FORMAT_LOSSLESS);
    append_word(bytes, 1); /* mipmaps */
    append_word(bytes, (guint32)size + 4);
    g_byte_array_append(bytes, (const guint8 *)"PNG ", 4);
    return g_byte_array_free_to_bytes(g_byte_array_append(bytes, (guint8 *)png, (guint)size));
}

static const LdgParcelFile *add_stream_texture(const LdgTscn *tscn, const LdgParcelFile *file,
                                               bool repeats, GError **error)
{
    bool is_smooth = tscn->shipment->document->filter == LDG_FILTER_SMOOTH;
    g_autoptr(GBytes) bytes = encode_stream_texture(
        file, (repeats ? FLAG_REPEAT : 0) | (is_smooth ? FLAG_FILTER : 0), error);
    g_autofree char *name = g_path_get_basename(file->path);
    char *checksum = strrchr(name, '-');
    if (checksum)
        *checksum = '\0';
    return bytes ? ldg_parcel_add_bytes(tscn->shipment->parcel, name, ".stex", bytes) : NULL;
}

LdgTscnTexture ldg_tscn_add_texture(LdgTscn *tscn, const LdgParcelFile *file, bool repeats,
                                    GError **error)
{
    g_autofree char *words = g_strdup_printf("%s %d", file->path, repeats && !tscn->dialect->is_4);
    LdgTscnTexture texture = {ldg_tscn_recall(tscn, words), file->width, file->height};
    if (texture.id != 0)
        return texture;
    if (!tscn->dialect->is_4)
        file = add_stream_texture(tscn, file, repeats, error);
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
