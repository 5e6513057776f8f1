#include "cutout.h"

#include "cast.h"
#include "compile.h"
#include "definition_art.h"
#include "fixed.h"
#include "item_geometry.h"
#include "loose.h"

#include <math.h>
#include <string.h>

#define BATCH_SIZE 512
#define SMALLEST_MOVING 10.0 /* pixels of the screen, on its longer side */

typedef struct {
    const LdgDocument *document;
    LdgPictures *pictures;
    const LdgContents *contents;
    const LdgTexture *(*textures)[2]; /* those met so far: by picture, then by `repeats` */
} Workshop;

static const LdgTexture *texture_of(const Workshop *shop, const LdgMesh *mesh)
{
    if (mesh->picture == LDG_NO_INDEX)
        return NULL;
    const LdgTexture **texture = &shop->textures[mesh->picture][mesh->repeats];
    if (!*texture)
        *texture = ldg_pictures_get(shop->pictures, &shop->contents->pictures[mesh->picture],
                                    mesh->repeats);
    return *texture;
}

static LdgBox take_in_points(LdgBox bounds, const LdgItem *item, const LdgPoint *points,
                             uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint place = ldg_item_to_world(item, points[i]);
        bounds = ldg_box_union(bounds, ldg_box_between(place, place));
    }
    return bounds;
}

/* A model's outline may reach out of its box, and so may the silhouette that films are cut to. */
static LdgBox bounds_of(const LdgDocument *document, const LdgItem *item)
{
    if (item->type == LDG_ITEM_CHARACTER)
        return ldg_post_bounds(document, item);
    LdgBox bounds = ldg_item_bounds(document, item);
    if (item->type != LDG_ITEM_OBJECT)
        return bounds;
    const LdgModel *model = document->models->pdata[item->object->model];
    if (model->silhouette_count > 0) {
        LdgBox box = ldg_box_around(model->silhouette, model->silhouette_count);
        const LdgPoint corners[] = {{box.left, box.top},
                                    {box.right, box.top},
                                    {box.right, box.bottom},
                                    {box.left, box.bottom}};
        bounds = take_in_points(bounds, item, corners, 4);
    }
    if (model->outline_count == 0)
        return bounds;
    g_autoptr(GArray) outline = ldg_item_collision_outline(document, item);
    return ldg_box_union(bounds, ldg_box_around((LdgPoint *)(void *)outline->data, outline->len));
}

/* The level's own animation goes with the level, so it takes the one that was made from. */
static LdgCutoutClip *new_clip(const Workshop *shop, const LdgItem *item, const LdgMesh *still)
{
    const LdgModel *model = shop->document->models->pdata[item->object->model];
    g_autoptr(LdgArt) art = ldg_model_dup_art(shop->document, model);
    LdgAnimatedObject object = shop->contents->animated_objects[still->object];
    object.clip = ldg_model_find_clip(model, art);
    if (object.clip == LDG_NO_INDEX)
        return NULL;
    object.animation = art->animation;
    return g_memdup2(&(LdgCutoutClip){g_steal_pointer(&art), object}, sizeof(LdgCutoutClip));
}

/* Its meshes and their vertices follow it in one block. */
static LdgCutout *allocate(uint32_t mesh_count, size_t vertex_count)
{
    LdgCutout *cutout = g_malloc(sizeof(LdgCutout) + mesh_count * sizeof(LdgTexturedMesh) +
                                 vertex_count * sizeof(LdgVertex));
    *cutout = (LdgCutout){.mesh_count = mesh_count, .bounds = LDG_EMPTY_BOX};
    g_atomic_ref_count_init(&cutout->users);
    return cutout;
}

/* Copies in the vertices that its meshes point to, and widens its bounds to hold them. */
static void adopt_vertices(LdgCutout *cutout)
{
    LdgVertex *vertices = (LdgVertex *)(void *)(cutout->meshes + cutout->mesh_count);
    for (uint32_t i = 0; i < cutout->mesh_count; i++) {
        LdgMesh *mesh = &cutout->meshes[i].mesh;
        mesh->vertices = memcpy(vertices, mesh->vertices, mesh->vertex_count * sizeof(LdgVertex));
        vertices += mesh->vertex_count;
        cutout->bounds = ldg_box_union(cutout->bounds, mesh->bounds);
    }
}

static LdgCutout *new_cutout(const Workshop *shop, const LdgItem *item, const LdgMesh *meshes,
                             uint32_t count)
{
    size_t vertex_count = 0;
    for (uint32_t i = 0; i < count; i++)
        vertex_count += meshes[i].vertex_count;
    LdgCutout *cutout = allocate(count, vertex_count);
    cutout->item = ldg_item_ref(item);
    cutout->clip = count > 0 && meshes->is_still ? new_clip(shop, item, meshes) : NULL;
    cutout->is_loose = ldg_item_is_loose(item);
    cutout->bounds = bounds_of(shop->document, item);
    for (uint32_t i = 0; i < count; i++)
        cutout->meshes[i] = (LdgTexturedMesh){meshes[i], texture_of(shop, &meshes[i])};
    adopt_vertices(cutout);
    return cutout;
}

static void add_batch(GPtrArray *cutouts, const LdgDocument *document, const GPtrArray *items,
                      LdgPictures *pictures)
{
    g_autoptr(LdgLevel) level = ldg_document_compile_looks(document, items);
    Workshop shop = {document, pictures, level ? ldg_level_contents(level) : NULL, NULL};
    LdgLayer layer = level ? shop.contents->layers[0] : (LdgLayer){0};
    shop.textures = g_malloc0_n(level ? shop.contents->picture_count : 0, sizeof *shop.textures);

    for (uint32_t i = 0, next = 0; i < items->len; i++) {
        const LdgItem *item = items->pdata[i];
        uint32_t first = next;
        while (next < layer.mesh_count && layer.meshes[next].item == item->id)
            next++;
        g_ptr_array_add(cutouts, new_cutout(&shop, item, next > first ? &layer.meshes[first] : NULL,
                                            next - first));
    }
    g_free(shop.textures);
}

/* In batches, whose meshes stay in the processor's cache and reuse their memory. Each batch also
 * compiles every model, so it is never smaller than their number. */
GPtrArray *ldg_make_cutouts(const LdgDocument *document, const GPtrArray *items,
                            LdgPictures *pictures)
{
    GPtrArray *cutouts = g_ptr_array_new_full(items->len, (GDestroyNotify)ldg_cutout_unref);
    g_autoptr(GPtrArray) batch = g_ptr_array_new();
    for (uint32_t i = 0; i < items->len; i++) {
        g_ptr_array_add(batch, items->pdata[i]);
        if (batch->len == BATCH_SIZE + document->models->len || i + 1 == items->len) {
            add_batch(cutouts, document, batch, pictures);
            g_ptr_array_set_size(batch, 0);
        }
    }
    return cutouts;
}

/* ---- Repainting one ---- */

static bool lists_match(const void *a, const void *b, size_t size)
{
    return a && b ? memcmp(a, b, size) == 0 : a == b;
}

static bool strips_match(const LdgStrip *a, const LdgStrip *b)
{
    return g_strcmp0(a->picture, b->picture) == 0 && a->tint == b->tint && a->height == b->height &&
           a->offset == b->offset && a->length == b->length && a->max_slope == b->max_slope;
}

static bool polygons_match(const LdgPolygonItem *a, const LdgPolygonItem *b)
{
    size_t count = a->point_count;
    return count == b->point_count && a->collision == b->collision && a->color == b->color &&
           lists_match(a->points, b->points, count * sizeof *a->points) &&
           lists_match(a->colors, b->colors, count * sizeof *a->colors) &&
           lists_match(a->uvs, b->uvs, count * sizeof *a->uvs) &&
           lists_match(a->rounds, b->rounds, count * sizeof *a->rounds) &&
           lists_match(a->bends, b->bends, count * sizeof *a->bends) &&
           g_strcmp0(a->texture, b->texture) == 0 &&
           ldg_point_equal(a->texture_size, b->texture_size) &&
           ldg_point_equal(a->texture_offset, b->texture_offset) &&
           a->texture_rotation == b->texture_rotation && strips_match(&a->strip, &b->strip);
}

bool ldg_items_look_alike(const LdgItem *a, const LdgItem *b)
{
    if (a->id != b->id || a->type != b->type || a->hidden != b->hidden ||
        ldg_item_is_loose(a) != ldg_item_is_loose(b) || !a->sequence != !b->sequence ||
        !lists_match(&a->transform, &b->transform, sizeof a->transform))
        return false;
    if (a->type == LDG_ITEM_POLYGON)
        return polygons_match(a->polygon, b->polygon);
    return a->type == LDG_ITEM_OBJECT && lists_match(a->object, b->object, sizeof *a->object);
}

LdgCutout *ldg_cutout_repaint(const LdgCutout *cutout, const LdgItem *item)
{
    if (!ldg_items_look_alike(cutout->item, item))
        return NULL;
    LdgCutout *copy = allocate(cutout->mesh_count, 0);
    copy->item = ldg_item_ref(item);
    copy->original = ldg_cutout_ref(ldg_cutout_look(cutout));
    copy->clip = cutout->clip;
    copy->order = cutout->order;
    copy->is_loose = cutout->is_loose;
    copy->bounds = cutout->bounds;
    memcpy(copy->meshes, cutout->meshes, cutout->mesh_count * sizeof *copy->meshes);
    return copy;
}

/* ---- Films ---- */

LdgCutout *ldg_film_new(const LdgCutout *host, const LdgTexturedMesh *meshes, uint32_t count)
{
    size_t vertex_count = 0;
    for (uint32_t i = 0; i < count; i++)
        vertex_count += meshes[i].mesh.vertex_count;
    LdgCutout *film = allocate(count, vertex_count);
    film->host = host->item->id;
    film->order = host->order;
    film->is_loose = host->is_loose;
    film->rank = LDG_RANK_COAT;
    memcpy(film->meshes, meshes, count * sizeof *meshes);
    adopt_vertices(film);
    return film;
}

static void map_vertex(LdgVertex *vertex, LdgAffine map)
{
    double x = (double)vertex->x, y = (double)vertex->y;
    vertex->x = (float)(map.xx * x + map.xy * y + map.x0 / LDG_PIXEL);
    vertex->y = (float)(map.yx * x + map.yy * y + map.y0 / LDG_PIXEL);
}

LdgCutout *ldg_film_carry(const LdgCutout *film, const LdgCutout *host, LdgAffine map)
{
    LdgCutout *copy = ldg_film_new(host, film->meshes, film->mesh_count);
    copy->place = film->place;
    copy->bounds = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < copy->mesh_count; i++) {
        LdgMesh *mesh = &copy->meshes[i].mesh;
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            map_vertex((LdgVertex *)&mesh->vertices[v], map);
        mesh->bounds = ldg_measure_mesh(mesh);
        copy->bounds = ldg_box_union(copy->bounds, mesh->bounds);
    }
    return copy;
}

LdgBox ldg_measure_mesh(const LdgMesh *mesh)
{
    LdgArea area = {HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        double x = (double)mesh->vertices[i].x, y = (double)mesh->vertices[i].y;
        area =
            (LdgArea){MIN(area.left, x), MIN(area.top, y), MAX(area.right, x), MAX(area.bottom, y)};
    }
    return ldg_box_in_view((LdgView){.scale = 1}, area);
}

LdgTexturedMesh ldg_texture_mesh(const LdgMesh *mesh, const LdgContents *contents,
                                 LdgPictures *pictures)
{
    if (mesh->picture == LDG_NO_INDEX)
        return (LdgTexturedMesh){*mesh, NULL};
    return (LdgTexturedMesh){
        *mesh, ldg_pictures_get(pictures, &contents->pictures[mesh->picture], mesh->repeats)};
}

/* ---- Any cutout ---- */

LdgCutout *ldg_cutout_stand_in(const LdgCutout *cutout, LdgBox bounds)
{
    LdgCutout *stand_in = allocate(0, 0);
    stand_in->item = ldg_item_ref(cutout->item);
    stand_in->original = ldg_cutout_ref(cutout);
    stand_in->order = cutout->order;
    stand_in->bounds = bounds;
    return stand_in;
}

LdgCutout *ldg_cutout_ref(const LdgCutout *cutout)
{
    g_atomic_ref_count_inc(&((LdgCutout *)cutout)->users);
    return (LdgCutout *)cutout;
}

void ldg_cutout_unref(LdgCutout *cutout)
{
    if (!g_atomic_ref_count_dec(&cutout->users))
        return;
    g_clear_pointer(&cutout->item, ldg_item_unref);
    if (cutout->original) {
        ldg_cutout_unref(cutout->original);
    } else if (cutout->clip) {
        ldg_art_unref(cutout->clip->art);
        g_free(cutout->clip);
    }
    g_free(cutout);
}

int ldg_cutout_compare(const LdgCutout *a, const LdgCutout *b)
{
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

bool ldg_cutouts_match(const LdgCutout *a, const LdgCutout *b)
{
    bool match = a->mesh_count == b->mesh_count;
    for (uint32_t i = 0; match && i < a->mesh_count; i++) {
        const LdgMesh *one = &a->meshes[i].mesh, *other = &b->meshes[i].mesh;
        match = one->vertex_count == other->vertex_count;
        for (uint32_t v = 0; match && v < one->vertex_count; v++)
            match = one->vertices[v].x == other->vertices[v].x &&
                    one->vertices[v].y == other->vertices[v].y;
    }
    return match;
}

bool ldg_cutout_moves(const LdgCutout *cutout, double scale)
{
    if (cutout->is_loose || !cutout->clip)
        return cutout->is_loose && scale > 0;
    LdgArea area = ldg_view_from_box((LdgView){.scale = scale}, cutout->clip->object.bounds);
    return MAX(area.right - area.left, area.bottom - area.top) >= SMALLEST_MOVING;
}

bool ldg_cutout_shows(const LdgCutout *cutout)
{
    if (cutout->clip)
        return true;
    for (uint32_t i = 0; i < cutout->mesh_count; i++) {
        const LdgMesh *mesh = &cutout->meshes[i].mesh;
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            if (mesh->vertices[v].color & 0xff)
                return true;
    }
    return false;
}
