#include "outlines.h"

#include "compile.h"
#include "document_source.h"
#include "failure.h"
#include "ledgework_shapes.h"
#include "level_build.h"
#include "messages.h"
#include "outline_chains.h"
#include "outline_loops.h"
#include "properties.h"
#include "schema.h"
#include "world.h"

#include <string.h>

/* The switch that keeps an item out of its neighbours' outlines. */
#define SEPARATE "separate"

typedef struct {
    const LdgWorld *world;
    bool *is_separate; /* for each item */
    bool *is_taken;    /* for each piece */
} Merge;

static bool asks_to_be_separate(const char *properties, const char *declares)
{
    if (!(properties && strstr(properties, SEPARATE)) && !(declares && strstr(declares, SEPARATE)))
        return false;
    g_autoptr(GPtrArray) all = ldg_properties_read(properties, declares);
    const LdgProperty *property = ldg_properties_find(all, SEPARATE);
    return property && !property->is_list && ldg_property_value(property, 0)->on;
}

static bool *find_separate_items(const LdgSource *source)
{
    bool *is_separate = g_new(bool, ldg_source_count(source, LDG_TABLE_ITEMS));
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_ITEMS); i++) {
        LdgItemShape shape;
        ldg_walk_take_shape(&walk, &shape);
        is_separate[i] =
            shape.sequence ||
            asks_to_be_separate(shape.item->properties, shape.model ? shape.model->declares : NULL);
    }
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_DOORS); i++)
        is_separate[((const LdgDoor *)ldg_source_row(source, LDG_TABLE_DOORS, i))->item] = true;
    return is_separate;
}

static LdgOutlineRow row_of(const Merge *merge, uint32_t index)
{
    const LdgPiece *piece = ldg_world_piece(merge->world, index);
    return (LdgOutlineRow){.item = merge->is_separate[piece->item] ? (int32_t)piece->item : -1,
                           .collision = piece->collision};
}

/* Takes a piece and all like it that it may touch, however indirectly. Each such heap is merged by
 * itself, so the work goes with the largest and not with the level. */
static void take_heap(Merge *merge, uint32_t first, GArray *heap)
{
    LdgOutlineRow row = row_of(merge, first);
    g_array_set_size(heap, 0);
    g_array_append_val(heap, first);
    merge->is_taken[first] = true;
    for (guint i = 0; i < heap->len; i++) {
        const LdgPiece *piece = ldg_world_piece(merge->world, g_array_index(heap, uint32_t, i));
        LdgBox near = ldg_box_grow(piece->bounds, LDG_OUTLINE_SPACING, LDG_OUTLINE_SPACING);
        uint32_t cursor = 0, other;
        while ((other = ldg_box_tree_next(&merge->world->tree, near, &cursor)) != LDG_NO_INDEX) {
            if (merge->is_taken[other] || row_of(merge, other).collision != row.collision ||
                row_of(merge, other).item != row.item)
                continue;
            merge->is_taken[other] = true;
            g_array_append_val(heap, other);
        }
    }
}

static bool merge_heaps(Merge *merge, LdgOutlineList *list, const LdgProgress *progress,
                        GError **error)
{
    const char *stage = _("Merging outlines");
    g_autoptr(GArray) heap = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t i = 0, done = 0, count = merge->world->pieces.count; i < count; i++) {
        if (merge->is_taken[i])
            continue;
        ldg_progress_report(progress, stage, (double)done / count);
        if (ldg_progress_cancelled(progress, error))
            return false;
        take_heap(merge, i, heap);
        done += heap->len;
        LdgOutlineRow row = row_of(merge, i);
        if (row.collision == LDG_COLLISION_ONE_WAY)
            ldg_add_chains(list, row, merge->world, heap);
        else if (!ldg_add_loops(list, row, merge->world, heap, error))
            return false;
    }
    return !ldg_progress_cancelled(progress, error);
}

static bool add_as_placed(LdgWorld *world, const LdgSource *source, LdgPlacedCurve *scratch)
{
    LdgWalk walk = {.source = source};
    uint32_t number = 0;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_LAYERS); i++) {
        const LdgLayerRow *layer = ldg_walk_take(&walk, LDG_TABLE_LAYERS, 1);
        for (uint32_t end = number + layer->item_count; number < end; number++) {
            LdgItemShape shape;
            ldg_walk_take_shape(&walk, &shape);
            shape.sequence = NULL;
            if (shape.collision != LDG_COLLISION_NONE && !ldg_layer_row_has_parallax(layer) &&
                !ldg_world_add_item(world, &shape, number, scratch))
                return false;
        }
    }
    return ldg_world_finish(world);
}

LdgWorld *ldg_source_build_placed_world(const LdgSource *source, GError **error)
{
    g_autoptr(LdgWorld) world = ldg_world_new(source->allocator);
    LdgPlacedCurve scratch = {0};
    bool is_built = world && add_as_placed(world, source, &scratch);
    ldg_placed_curve_release(&scratch, source->allocator);
    if (is_built)
        return g_steal_pointer(&world);
    LdgError cause;
    ldg_fail_for_memory(&cause);
    ldg_set_runtime_error(error, &cause);
    return NULL;
}

bool ldg_source_add_outlines(LdgSource *source, const LdgWorld *world, const LdgProgress *progress,
                             GError **error)
{
    g_autoptr(LdgWorld) placed = world->parts ? ldg_source_build_placed_world(source, error) : NULL;
    if (world->parts && !placed)
        return false;
    world = placed ? placed : world;
    g_autofree bool *is_separate = find_separate_items(source);
    g_autofree bool *is_taken = g_new0(bool, world->pieces.count);
    for (uint32_t i = 0; i < world->pieces.count; i++) /* a seam within a ladder has no outline */
        is_taken[i] = ldg_world_piece(world, i)->tops_ladder &&
                      ldg_world_piece(world, i)->collision == LDG_COLLISION_LADDER;
    g_auto(LdgOutlineList) list = ldg_outline_list_new();
    LdgError cause;
    if (!merge_heaps(&(Merge){world, is_separate, is_taken}, &list, progress, error))
        return false;
    if (!ldg_check_row_count(LDG_TABLE_OUTLINES, list.rows->len, &cause) ||
        !ldg_check_row_count(LDG_TABLE_OUTLINE_POINTS, list.points->len, &cause))
        return ldg_set_runtime_error(error, &cause);
    ldg_source_append(source, LDG_TABLE_OUTLINES, list.rows->data, list.rows->len);
    ldg_source_append(source, LDG_TABLE_OUTLINE_POINTS, list.points->data, list.points->len);
    ((LdgLevelRow *)ldg_source_row(source, LDG_TABLE_LEVEL, 0))->has_outlines = true;
    return true;
}
