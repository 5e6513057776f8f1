#include "tiles.h"

#include "affine.h"
#include "backdrop.h"
#include "facts.h"
#include "fields.h"
#include "fixed.h"

#include <math.h>

/* Of the tiles that are drawn for objects and characters. */
#define MOST_TILES 2048
#define MOST_PIXELS (INT64_C(32) << 20)
#define LONGEST_SIDE 4096

#define POSE_DENSITY 2 /* pixels for each px */

struct LdgTiler {
    const LdgShipment *shipment;
    LdgTiledMap *map;
    GHashTable *ids;
    GHashTable *fits; /* from the words for a look to its LdgTileFit */
    GHashTable *gids; /* from an LdgParcelFile to the tile that only shows it */
    uint32_t drawn_count;
    int64_t drawn_pixels;
};

/* Meshes of the world, and the part of them that is to fill a picture. */
typedef struct {
    const LdgMesh *meshes;
    uint32_t count;
    LdgAffine into; /* from the world to the space of `box` */
    LdgBox box;
    LdgTiledPair pixels;
} Sitting;

LdgTiler *ldg_tiler_new(const LdgShipment *shipment, LdgTiledMap *map, GHashTable *ids)
{
    LdgTiler *tiler = g_new0(LdgTiler, 1);
    tiler->shipment = shipment;
    tiler->map = map;
    tiler->ids = ids;
    tiler->fits = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    tiler->gids = g_hash_table_new(NULL, NULL);
    return tiler;
}

void ldg_tiler_free(LdgTiler *tiler)
{
    g_hash_table_unref(tiler->fits);
    g_hash_table_unref(tiler->gids);
    g_free(tiler);
}

/* ---- Drawing ---- */

static double width_of(LdgBox box)
{
    return ((double)box.right - box.left) / LDG_PIXEL;
}

static double height_of(LdgBox box)
{
    return ((double)box.bottom - box.top) / LDG_PIXEL;
}

static LdgVertex map_vertex(LdgAffine map, LdgVertex vertex)
{
    double x = (double)vertex.x, y = (double)vertex.y;
    vertex.x = (float)(map.xx * x + map.xy * y + map.x0 / LDG_PIXEL);
    vertex.y = (float)(map.yx * x + map.yy * y + map.y0 / LDG_PIXEL);
    return vertex;
}

static LdgBox map_box(LdgAffine map, LdgBox box)
{
    const LdgPoint corners[] = {ldg_affine_apply(map, (LdgPoint){box.left, box.top}),
                                ldg_affine_apply(map, (LdgPoint){box.right, box.top}),
                                ldg_affine_apply(map, (LdgPoint){box.right, box.bottom}),
                                ldg_affine_apply(map, (LdgPoint){box.left, box.bottom})};
    return ldg_box_around(corners, 4);
}

/* From the space of the box to the picture's pixels. */
static LdgAffine fill_picture(LdgBox box, LdgTiledPair pixels)
{
    return ldg_affine_then(
        ldg_affine_shift(-box.left, -box.top),
        ldg_affine_scale((double)pixels.x / width_of(box), (double)pixels.y / height_of(box)));
}

static GdkPixbuf *draw(const LdgShipment *shipment, const Sitting *sitting, GError **error)
{
    LdgAffine map = ldg_affine_then(sitting->into, fill_picture(sitting->box, sitting->pixels));
    size_t vertex_count = 0;
    for (uint32_t i = 0; i < sitting->count; i++)
        vertex_count += sitting->meshes[i].vertex_count;
    g_autofree LdgMesh *meshes = g_memdup2(sitting->meshes, sitting->count * sizeof *meshes);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, vertex_count);
    LdgVertex *next = vertices;
    for (uint32_t i = 0; i < sitting->count; i++) {
        meshes[i].bounds = map_box(map, meshes[i].bounds);
        meshes[i].vertices = next;
        for (uint32_t at = 0; at < meshes[i].vertex_count; at++)
            *next++ = map_vertex(map, sitting->meshes[i].vertices[at]);
    }
    LdgSnapshotFrame frame = {0, 0, 1, (int)sitting->pixels.x, (int)sitting->pixels.y};
    return ldg_shipment_draw(shipment, meshes, sitting->count, frame, error);
}

static bool is_clear(const GdkPixbuf *picture)
{
    const guint8 *row = gdk_pixbuf_read_pixels(picture);
    int width = gdk_pixbuf_get_width(picture), height = gdk_pixbuf_get_height(picture);
    for (int y = 0; y < height; y++, row += gdk_pixbuf_get_rowstride(picture))
        for (int x = 0; x < width; x++)
            if (row[4 * x + 3] != 0)
                return false;
    return true;
}

bool ldg_tiler_draw(LdgTiler *tiler, const char *name, const LdgMesh *meshes, uint32_t count,
                    LdgTiledPair pixels, LdgTileFit *fit, GError **error)
{
    Sitting sitting = {meshes, count, ldg_affine_shift(0, 0), fit->box, pixels};
    g_autoptr(GdkPixbuf) picture = draw(tiler->shipment, &sitting, error);
    fit->gid = 0;
    if (!picture || is_clear(picture))
        return picture != NULL;
    const LdgParcelFile *file = ldg_parcel_add_pixbuf(tiler->shipment->parcel, name, picture);
    fit->gid = GPOINTER_TO_UINT(g_hash_table_lookup(tiler->gids, file));
    if (fit->gid == 0) {
        ldg_tiled_add_tile(tiler->map, file);
        fit->gid = tiler->map->tiles->len;
        g_hash_table_insert(tiler->gids, (void *)file, GUINT_TO_POINTER(fit->gid));
    }
    return true;
}

/* Counts a picture of that size as drawn, if there is room for it. */
static bool take_room(LdgTiler *tiler, LdgTiledPair pixels)
{
    if (tiler->drawn_count == MOST_TILES || pixels.x > LONGEST_SIDE || pixels.y > LONGEST_SIDE ||
        tiler->drawn_pixels + pixels.x * pixels.y > MOST_PIXELS)
        return false;
    tiler->drawn_count++;
    tiler->drawn_pixels += pixels.x * pixels.y;
    return true;
}

static LdgTiledPair round_pixels(double width, double height)
{
    return (LdgTiledPair){MAX(llround(width), 1), MAX(llround(height), 1)};
}

static LdgTiledPair pose_pixels(LdgBox box)
{
    double density = fmin(POSE_DENSITY, LONGEST_SIDE / fmax(width_of(box), height_of(box)));
    return round_pixels(width_of(box) * density, height_of(box) * density);
}

/* With a clear rim, so that it is never empty. */
static LdgBox box_around(const LdgMesh *meshes, uint32_t count, LdgAffine into)
{
    LdgBox box = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        box = ldg_box_union(box, map_box(into, meshes[i].bounds));
    return ldg_box_snap_out(ldg_box_grow(box, 1, 1), LDG_PIXEL);
}

bool ldg_tiler_fit_character(LdgTiler *tiler, const LdgCharacter *character, LdgTileFit *fit,
                             GError **error)
{
    const LdgContents *contents = ldg_level_contents(tiler->shipment->level);
    g_autofree void *memory = g_malloc(contents->pose_size);
    g_autofree LdgMesh *meshes = g_new(LdgMesh, contents->most_pose_meshes);
    g_autofree LdgVertex *vertices = g_new(LdgVertex, contents->most_pose_vertices);
    const LdgPose *pose = ldg_character_pose(tiler->shipment->level, character, 0, NULL, memory);
    uint32_t count = pose ? ldg_pose_meshes(pose, meshes, vertices) : 0;
    fit->gid = 0;
    if (count == 0)
        return true;
    fit->box = box_around(meshes, count, ldg_affine_shift(0, 0));
    LdgTiledPair pixels = pose_pixels(fit->box);
    return !take_room(tiler, pixels) ||
           ldg_tiler_draw(tiler, character->kind, meshes, count, pixels, fit, error);
}

/* ---- Objects ---- */

static const LdgModel *model_of(const LdgTiler *tiler, const LdgItem *object)
{
    return tiler->shipment->document->models->pdata[object->object->model];
}

/* Whether one picture, stretched, will do for objects of every size. */
static bool stretches(const LdgModel *model, const LdgMesh *mesh)
{
    return mesh->is_still ||
           (mesh->picture == LDG_NO_INDEX ? model->outline_count == 0
                                          : model->scaling == LDG_SCALING_STRETCH);
}

static bool has_frame(const LdgModel *model)
{
    return model->frame.size.x > 0 && model->frame.size.y > 0 && model->image_size.x > 0 &&
           model->image_size.y > 0;
}

static const LdgPicture *picture_of(const LdgTiler *tiler, const LdgMesh *mesh)
{
    return &ldg_level_contents(tiler->shipment->level)->pictures[mesh->picture];
}

/* As many as the model's picture has there. */
static LdgTiledPair texels_of(const LdgTiler *tiler, const LdgModel *model, const LdgMesh *mesh)
{
    const LdgTexture *texture =
        ldg_pictures_get(tiler->shipment->pictures, picture_of(tiler, mesh), false);
    if (!has_frame(model))
        return (LdgTiledPair){texture->width, texture->height};
    return round_pixels((double)texture->width * model->frame.size.x / model->image_size.x,
                        (double)texture->height * model->frame.size.y / model->image_size.y);
}

static Sitting seat_object(const LdgTiler *tiler, const LdgItem *object, const LdgMesh *meshes,
                           uint32_t count)
{
    const LdgModel *model = model_of(tiler, object);
    Sitting sitting = {meshes,
                       count,
                       ldg_affine_invert(ldg_affine_of(&object->transform)),
                       ldg_box_centred((LdgPoint){0, 0}, model->size),
                       {1, 1}};
    if (meshes->is_still) {
        sitting.box = box_around(meshes, count, sitting.into);
        sitting.pixels = pose_pixels(sitting.box);
    } else if (!stretches(model, meshes)) {
        if (meshes->picture == LDG_NO_INDEX)
            sitting.box = ldg_box_around(model->outline, model->outline_count);
        sitting.pixels = round_pixels(
            width_of(sitting.box) * ldg_abs(object->transform.scale_x) / LDG_SCALE_ONE,
            height_of(sitting.box) * ldg_abs(object->transform.scale_y) / LDG_SCALE_ONE);
    } else if (meshes->picture != LDG_NO_INDEX) {
        sitting.pixels = texels_of(tiler, model, meshes);
    } else {
        sitting.pixels = round_pixels(fmin(width_of(sitting.box), LDG_TILED_GRID * 16),
                                      fmin(height_of(sitting.box), LDG_TILED_GRID * 16));
    }
    return sitting;
}

/* The model's picture, if it shows whole and as it is. */
static const LdgParcelFile *find_own_file(const LdgTiler *tiler, const LdgModel *model,
                                          const LdgMesh *mesh)
{
    if (mesh->is_still || mesh->picture == LDG_NO_INDEX || !stretches(model, mesh) ||
        has_frame(model) || mesh->vertices->color != LDG_WHITE)
        return NULL;
    const LdgParcelFile *file =
        ldg_parcel_add_picture(tiler->shipment->parcel, picture_of(tiler, mesh));
    return file->bytes ? file : NULL;
}

static void add_collision_shape(LdgTiledTile *tile, const LdgModel *model, LdgCollision collision,
                                LdgBox box)
{
    LdgAffine map = fill_picture(box, (LdgTiledPair){tile->file->width, tile->file->height});
    LdgTiledObject *shape = ldg_tiled_add_object(tile->shapes, 1, ldg_collision_word(collision));
    if (model->outline_count == 0) {
        LdgBox whole = map_box(map, ldg_box_centred((LdgPoint){0, 0}, model->size));
        ldg_tiled_set_picture(shape, 0, whole);
        shape->place.y = whole.top;
        return;
    }
    g_autofree LdgPoint *points = g_new(LdgPoint, model->outline_count);
    for (uint32_t i = 0; i < model->outline_count; i++)
        points[i] = ldg_affine_apply(map, model->outline[i]);
    ldg_tiled_set_points(shape, LDG_TILED_POLYGON, points, model->outline_count);
}

static bool make_tile(LdgTiler *tiler, const LdgItem *object, LdgCollision collision,
                      const Sitting *sitting, LdgTileFit *fit, GError **error)
{
    const LdgModel *model = model_of(tiler, object);
    const LdgParcelFile *file = find_own_file(tiler, model, sitting->meshes);
    if (!file && take_room(tiler, sitting->pixels)) {
        g_autoptr(GdkPixbuf) picture = draw(tiler->shipment, sitting, error);
        if (!picture)
            return false;
        file = ldg_parcel_add_pixbuf(tiler->shipment->parcel, model->name, picture);
    }
    if (!file)
        return true;
    LdgTiledTile *tile = ldg_tiled_add_tile(tiler->map, file);
    g_autoptr(GPtrArray) own = ldg_properties_read(model->properties, NULL);
    g_autoptr(GPtrArray) facts = ldg_facts_new();
    ldg_facts_add_text(facts, "model", model->name);
    tile->properties = ldg_tiled_properties_new(own, facts, tiler->ids);
    if (collision != LDG_COLLISION_NONE)
        add_collision_shape(tile, model, collision, sitting->box);
    *fit = (LdgTileFit){tiler->map->tiles->len, sitting->box};
    return true;
}

bool ldg_tiler_fit_object(LdgTiler *tiler, const LdgItem *object, LdgCollision collision,
                          const LdgMesh *meshes, uint32_t count, LdgTileFit *fit, GError **error)
{
    bool any_size = stretches(model_of(tiler, object), meshes);
    g_autofree char *look =
        g_strdup_printf("%u %d %x %d %d", object->object->model, collision, object->object->tint,
                        any_size ? 0 : ldg_abs(object->transform.scale_x),
                        any_size ? 0 : ldg_abs(object->transform.scale_y));
    LdgTileFit *known = g_hash_table_lookup(tiler->fits, look);
    if (!known) {
        known = g_new0(LdgTileFit, 1);
        g_hash_table_insert(tiler->fits, g_steal_pointer(&look), known);
        Sitting sitting = seat_object(tiler, object, meshes, count);
        if (!make_tile(tiler, object, collision, &sitting, known, error))
            return false;
    }
    *fit = *known;
    return true;
}

/* Tiled turns a tile about the bottom left of its box, and a flip changes only the picture. */
void ldg_tiled_place_tile(LdgTiledObject *object, const LdgItem *item, LdgTileFit fit)
{
    const LdgTransform *transform = &item->transform;
    bool flips_x = transform->scale_x < 0, flips_y = transform->scale_y < 0;
    LdgPoint corner = {flips_x ? fit.box.right : fit.box.left,
                       flips_y ? fit.box.top : fit.box.bottom};
    LdgPoint place = ldg_affine_apply(ldg_affine_of(transform), corner);
    double unit = (double)LDG_PIXEL / LDG_SCALE_ONE;
    object->gid = fit.gid | (flips_x ? LDG_TILED_FLIP_X : 0) | (flips_y ? LDG_TILED_FLIP_Y : 0);
    object->place = (LdgTiledPair){place.x, place.y};
    object->size = round_pixels(width_of(fit.box) * ldg_abs(transform->scale_x) * unit,
                                height_of(fit.box) * ldg_abs(transform->scale_y) * unit);
    object->rotation = transform->rotation;
}
