#include "tile_painting.h"

#include "fixed.h"
#include "item_geometry.h"
#include "item_list.h"
#include "level_limits.h"

#include <math.h>
#include <string.h>

#define SLACK (LDG_PIXEL / 2) /* by which a tile may overhang its cell */
#define SAMPLES 256           /* of a layer's items, that say how it collides */

/* ---- The grid ---- */

static bool is_upright_object(const LdgItem *item)
{
    return item->type == LDG_ITEM_OBJECT && item->transform.rotation % (90 * LDG_DEGREE) == 0;
}

/* Of its picture, whatever it collides as. */
static LdgBox get_tile_box(const LdgDocument *document, const LdgItem *tile)
{
    LdgPoint size = ((const LdgModel *)document->models->pdata[tile->object->model])->size;
    LdgPoint scaled = {
        (LdgFixed)ldg_div_round((int64_t)size.x * ldg_abs(tile->transform.scale_x), LDG_SCALE_ONE),
        (LdgFixed)ldg_div_round((int64_t)size.y * ldg_abs(tile->transform.scale_y), LDG_SCALE_ONE)};
    bool is_on_its_side = tile->transform.rotation % (180 * LDG_DEGREE) != 0;
    return ldg_box_centred(tile->transform.position,
                           is_on_its_side ? (LdgPoint){scaled.y, scaled.x} : scaled);
}

typedef struct {
    const LdgDocument *document;
    LdgPoint place, size;
    const LdgCutout *best;
    double distance;
} Nearest;

static bool consider(const LdgCutout *cutout, void *data)
{
    Nearest *nearest = data;
    const LdgItem *item = cutout->item;
    if (!is_upright_object(item) || item->hidden)
        return true;
    LdgPoint size = ((const LdgModel *)nearest->document->models->pdata[item->object->model])->size;
    if (nearest->size.x > 0 && (size.x != nearest->size.x || size.y != nearest->size.y))
        return true;
    LdgBox box = get_tile_box(nearest->document, item);
    double x = nearest->place.x, y = nearest->place.y;
    double distance = hypot(x - CLAMP(x, box.left, box.right), y - CLAMP(y, box.top, box.bottom));
    if (!nearest->best || distance < nearest->distance ||
        (distance == nearest->distance && cutout->order > nearest->best->order)) {
        nearest->best = cutout;
        nearest->distance = distance;
    }
    return true;
}

/* It looks further only as it must, since a map may have a million. */
const LdgItem *ldg_find_nearest_tile(const LdgSketch *sketch, uint32_t layer, LdgPoint place,
                                     LdgPoint size, LdgFixed reach)
{
    Nearest nearest = {sketch->document, place, size, NULL, 0};
    for (int64_t radius = MIN(reach, 16 * LDG_PIXEL);; radius = MIN(4 * radius, reach)) {
        LdgBox box =
            ldg_box_grow(ldg_box_between(place, place), (LdgFixed)radius, (LdgFixed)radius);
        ldg_cutout_tree_visit(sketch->trees[layer], box, consider, &nearest);
        if (nearest.best || radius == reach)
            return nearest.best && nearest.distance <= reach ? nearest.best->item : NULL;
    }
}

static bool scroll_together(const LdgDocumentLayer *a, const LdgDocumentLayer *b)
{
    return a->parallax_x == b->parallax_x && a->parallax_y == b->parallax_y;
}

LdgTileGrid ldg_find_tile_grid(const LdgSketch *sketch, uint32_t layer, LdgPoint near,
                               LdgPoint size)
{
    const LdgFixed reach = 4096 * LDG_PIXEL;
    const LdgItem *tile = ldg_find_nearest_tile(sketch, layer, near, size, reach);
    for (uint32_t i = 0; !tile && i < sketch->document->layers->len; i++)
        if (i != layer &&
            scroll_together(ldg_sketch_layer(sketch, i), ldg_sketch_layer(sketch, layer)))
            tile = ldg_find_nearest_tile(sketch, i, near, size, reach);
    LdgBox box = tile ? get_tile_box(sketch->document, tile) : (LdgBox){0, 0, size.x, size.y};
    return (LdgTileGrid){
        {box.left, box.top},
        {MAX(box.right - box.left, LDG_PIXEL), MAX(box.bottom - box.top, LDG_PIXEL)}};
}

LdgPatch ldg_tile_grid_locate(LdgTileGrid grid, LdgPoint place)
{
    return (LdgPatch){(int)ldg_div_floor((int64_t)place.x - grid.origin.x, grid.step.x),
                      (int)ldg_div_floor((int64_t)place.y - grid.origin.y, grid.step.y), 1, 1};
}

static LdgFixed get_line(LdgFixed origin, LdgFixed step, int64_t cell)
{
    return ldg_clamp(origin + cell * step, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
}

LdgBox ldg_tile_grid_box(LdgTileGrid grid, LdgPatch block)
{
    return (LdgBox){get_line(grid.origin.x, grid.step.x, block.x),
                    get_line(grid.origin.y, grid.step.y, block.y),
                    get_line(grid.origin.x, grid.step.x, (int64_t)block.x + block.width),
                    get_line(grid.origin.y, grid.step.y, (int64_t)block.y + block.height)};
}

/* ---- How a new tile collides ---- */

/* That of most of a sample of the layer's objects. Tiles of no layer are ground. */
static LdgCollision find_usual_collision(const LdgDocument *document, const LdgItemList *items)
{
    uint32_t votes[LDG_COLLISION_NONE + 1] = {0}, count = ldg_item_list_count(items);
    LdgCollision usual = LDG_COLLISION_SOLID;
    for (uint32_t i = 0; i < count; i += count / SAMPLES + 1) {
        const LdgItem *item = ldg_item_list_get(items, i);
        if (item->type != LDG_ITEM_OBJECT)
            continue;
        LdgCollision collision = ldg_item_collision(document, item);
        usual = ++votes[collision] > votes[usual] ? collision : usual;
    }
    return usual;
}

static LdgCollision suggest_collision(const LdgDocument *document, uint32_t layer, uint32_t model)
{
    const LdgItemList *items = ldg_document_layer(document, layer)->items;
    g_autoptr(GPtrArray) twins = g_ptr_array_new();
    ldg_item_list_search(items, LDG_TRAIT_MODEL, model, twins);
    for (guint i = 0; i < twins->len; i++)
        if (((const LdgItem *)twins->pdata[i])->type == LDG_ITEM_OBJECT)
            return ldg_item_collision(document, twins->pdata[i]);
    LdgCollision own = model < document->models->len
                           ? ((const LdgModel *)document->models->pdata[model])->collision
                           : LDG_COLLISION_NONE;
    return own != LDG_COLLISION_NONE ? own : find_usual_collision(document, items);
}

/* ---- Painting ---- */

/* One of the brush's models, as the level has it. */
typedef struct {
    uint32_t model;
    LdgCollision collision;
} Adopted;

typedef struct {
    LdgEdit *edit;
    const LdgSketch *sketch;
    const LdgTilePainting *painting;
    GHashTable *adopted; /* an Adopted for a model of the brush */
    GHashTable *done;    /* a set of cells, as two halves of an int64_t */
    GArray *removed;     /* LdgId */
} Job;

static const Adopted *adopt(Job *job, uint32_t model)
{
    Adopted *adopted = g_hash_table_lookup(job->adopted, GUINT_TO_POINTER(model));
    if (adopted)
        return adopted;
    const LdgTilePainting *painting = job->painting;
    adopted = g_new(Adopted, 1);
    adopted->model = ldg_edit_adopt_brush_model(job->edit, painting->brush, model);
    adopted->collision =
        painting->collision >= 0
            ? (LdgCollision)painting->collision
            : suggest_collision(job->sketch->document, painting->layer, adopted->model);
    g_hash_table_insert(job->adopted, GUINT_TO_POINTER(model), adopted);
    return adopted;
}

/* From back to front. */
static GPtrArray *list_occupants(const Job *job, LdgBox cell)
{
    GPtrArray *occupants = g_ptr_array_new();
    g_autoptr(GPtrArray) near =
        ldg_cutout_tree_list(job->sketch->trees[job->painting->layer], ldg_box_grow(cell, -1, -1));
    for (guint i = 0; i < near->len; i++) {
        LdgItem *item = ((const LdgCutout *)near->pdata[i])->item;
        if (is_upright_object(item) && !item->hidden && !item->locked &&
            ldg_box_contains(ldg_box_grow(cell, SLACK, SLACK),
                             get_tile_box(job->sketch->document, item)))
            g_ptr_array_add(occupants, item);
    }
    return occupants;
}

static LdgScale scale_to(LdgFixed length, LdgFixed own, bool flips)
{
    LdgScale scale =
        (LdgScale)MIN(ldg_div_round((int64_t)length * LDG_SCALE_ONE, (uint32_t)own), INT32_MAX);
    return flips ? -scale : scale;
}

static LdgTransform place_tile(const Job *job, LdgBrushTile tile, LdgBox cell)
{
    LdgPoint step = job->painting->grid.step, size = job->painting->brush->size;
    return (LdgTransform){{cell.left + step.x / 2, cell.top + step.y / 2},
                          scale_to(tile.turns % 2 ? step.y : step.x, size.x, tile.flip_x),
                          scale_to(tile.turns % 2 ? step.x : step.y, size.y, tile.flip_y),
                          tile.turns * 90 * LDG_DEGREE};
}

static void put_tile(Job *job, LdgBrushTile tile, LdgBox cell, const LdgItem *old)
{
    const Adopted *adopted = adopt(job, tile.model);
    LdgTransform transform = place_tile(job, tile, cell);
    if (old && old->object->model == adopted->model &&
        memcmp(&old->transform, &transform, sizeof transform) == 0 &&
        (job->painting->collision < 0 ||
         ldg_item_collision(job->sketch->document, old) == adopted->collision))
        return;
    LdgId id =
        old ? old->id
            : ldg_edit_add_object(job->edit, job->painting->layer, adopted->model, transform);
    if (old) {
        ldg_edit_set_item_model(job->edit, id, adopted->model);
        ldg_edit_item(job->edit, id)->transform = transform;
    }
    ldg_edit_set_object_collision(job->edit, id, adopted->collision);
}

static void tile_cell(Job *job, int column, int row)
{
    const LdgTilePainting *painting = job->painting;
    LdgBrushTile tile = {.model = LDG_NO_INDEX};
    if (painting->brush)
        tile = ldg_tile_brush_at(painting->brush, column - painting->column, row - painting->row);
    LdgBox cell = ldg_tile_grid_box(painting->grid, (LdgPatch){column, row, 1, 1});
    uint64_t key = (uint64_t)(uint32_t)row << 32 | (uint32_t)column;
    if ((painting->brush && tile.model == LDG_NO_INDEX) ||
        cell.right - cell.left < painting->grid.step.x ||
        cell.bottom - cell.top < painting->grid.step.y ||
        !g_hash_table_add(job->done, g_memdup2(&key, sizeof key)))
        return;
    g_autoptr(GPtrArray) occupants = list_occupants(job, cell);
    if (painting->brush)
        put_tile(job, tile, cell, occupants->len ? g_ptr_array_steal_index(occupants, 0) : NULL);
    for (guint i = 0; i < occupants->len; i++)
        g_array_append_val(job->removed, ((const LdgItem *)occupants->pdata[i])->id);
}

static guint hash_cell(const void *key)
{
    return (guint)(*(const uint64_t *)key * 0x9e3779b97f4a7c15U >> 32);
}

void ldg_edit_tile(LdgEdit *edit, const LdgSketch *sketch, const LdgTilePainting *painting,
                   const GArray *blocks)
{
    g_autoptr(GHashTable) adopted = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) done = g_hash_table_new_full(hash_cell, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) removed = g_array_new(FALSE, FALSE, sizeof(LdgId));
    Job job = {edit, sketch, painting, adopted, done, removed};
    for (guint i = 0; i < blocks->len; i++) {
        LdgPatch block = g_array_index(blocks, LdgPatch, i);
        for (int row = block.y; row < block.y + block.height; row++)
            for (int column = block.x; column < block.x + block.width; column++)
                tile_cell(&job, column, row);
    }
    if (removed->len > 0)
        ldg_edit_remove_items(edit, ldg_ids_of(removed));
}
