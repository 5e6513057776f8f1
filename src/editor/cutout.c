#include "cutout.h"

#include "cast.h"
#include "compile.h"
#include "definition_art.h"
#include "fixed.h"
#include "item_geometry.h"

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

/* A model's outline may reach out of its box. */
static LdgBox bounds_of(const LdgDocument *document, const LdgItem *item)
{
    if (item->type == LDG_ITEM_CHARACTER)
        return ldg_post_bounds(document, item);
    LdgBox bounds = ldg_item_bounds(document, item);
    if (item->type != LDG_ITEM_OBJECT ||
        !((LdgModel *)document->models->pdata[item->object->model])->outline_count)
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
static LdgCutout *new_cutout(const Workshop *shop, const LdgItem *item, const LdgMesh *meshes,
                             uint32_t count)
{
    size_t size = sizeof(LdgCutout) + count * sizeof(LdgTexturedMesh);
    for (uint32_t i = 0; i < count; i++)
        size += meshes[i].vertex_count * sizeof(LdgVertex);
    LdgCutout *cutout = g_malloc(size);
    g_atomic_ref_count_init(&cutout->users);
    cutout->mesh_count = count;
    cutout->item = ldg_item_ref(item);
    cutout->clip = count > 0 && meshes->is_still ? new_clip(shop, item, meshes) : NULL;
    cutout->bounds = bounds_of(shop->document, item);
    LdgVertex *vertices = (LdgVertex *)(void *)(cutout->meshes + count);
    for (uint32_t i = 0; i < count; vertices += meshes[i++].vertex_count) {
        cutout->meshes[i] = (LdgTexturedMesh){meshes[i], texture_of(shop, &meshes[i])};
        cutout->meshes[i].mesh.vertices =
            memcpy(vertices, meshes[i].vertices, meshes[i].vertex_count * sizeof(LdgVertex));
        cutout->bounds = ldg_box_union(cutout->bounds, meshes[i].bounds);
    }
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

LdgCutout *ldg_cutout_ref(const LdgCutout *cutout)
{
    g_atomic_ref_count_inc(&((LdgCutout *)cutout)->users);
    return (LdgCutout *)cutout;
}

void ldg_cutout_unref(LdgCutout *cutout)
{
    if (!g_atomic_ref_count_dec(&cutout->users))
        return;
    ldg_item_unref(cutout->item);
    if (cutout->clip)
        ldg_art_unref(cutout->clip->art);
    g_free(cutout->clip);
    g_free(cutout);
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
    if (!cutout->clip)
        return false;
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
