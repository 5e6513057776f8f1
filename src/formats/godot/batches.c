#include "batches.h"

#include "fixed.h"

#include <math.h>

#define CELLS_FOR_A_MESH 16
#define MOST_COLUMNS 2048

/* A mesh over more cells is taken to overlap everything, which keeps the work linear. */
#define MOST_CELLS 1024

typedef struct {
    GArray *batches;
    GHashTable *latest; /* from a manner to 1 more than the number of its last batch */
    LdgBox bounds;
    int side;        /* of a grid over those, in cells */
    uint32_t *tops;  /* for each cell, the last batch that has a mesh in it */
    uint32_t lowest; /* no mesh may go in a batch before this */
} Batcher;

int64_t ldg_mesh_manner(const LdgMesh *mesh)
{
    bool repeats = mesh->repeats && mesh->picture != LDG_NO_INDEX;
    return (int64_t)mesh->picture << 8 | (int64_t)mesh->blend << 1 | repeats;
}

static int cell_of(LdgFixed place, LdgFixed from, LdgFixed to, int side)
{
    return (int)(((int64_t)place - from) * side / ((int64_t)to - from + 1));
}

/* In columns and rows. */
static LdgBox cells_under(const Batcher *batcher, LdgBox box)
{
    LdgBox all = batcher->bounds;
    return (LdgBox){cell_of(box.left, all.left, all.right, batcher->side),
                    cell_of(box.top, all.top, all.bottom, batcher->side),
                    cell_of(box.right, all.left, all.right, batcher->side),
                    cell_of(box.bottom, all.top, all.bottom, batcher->side)};
}

static bool is_large(LdgBox cells)
{
    return (cells.right - cells.left + 1) * (cells.bottom - cells.top + 1) > MOST_CELLS;
}

static uint32_t find_first_allowed(const Batcher *batcher, const LdgMesh *mesh)
{
    LdgBox cells = cells_under(batcher, mesh->bounds);
    if (is_large(cells))
        return MAX(batcher->batches->len, 1) - 1;
    uint32_t first = batcher->lowest;
    for (int row = cells.top; row <= cells.bottom; row++)
        for (int column = cells.left; column <= cells.right; column++)
            first = MAX(first, batcher->tops[row * batcher->side + column]);
    return first;
}

static void put(Batcher *batcher, uint32_t batch, const LdgMesh *mesh)
{
    g_ptr_array_add(g_array_index(batcher->batches, LdgBatch, batch).meshes, (void *)mesh);
    LdgBox cells = cells_under(batcher, mesh->bounds);
    if (is_large(cells)) {
        batcher->lowest = batch;
        return;
    }
    for (int row = cells.top; row <= cells.bottom; row++)
        for (int column = cells.left; column <= cells.right; column++)
            batcher->tops[row * batcher->side + column] = batch;
}

static uint32_t add_batch(Batcher *batcher, const LdgItem *item)
{
    LdgBatch batch = {item, g_ptr_array_new()};
    g_array_append_val(batcher->batches, batch);
    return batcher->batches->len - 1;
}

static uint32_t choose_batch(Batcher *batcher, const LdgMesh *mesh)
{
    int64_t manner = ldg_mesh_manner(mesh);
    uint32_t after = GPOINTER_TO_UINT(g_hash_table_lookup(batcher->latest, &manner));
    if (after > find_first_allowed(batcher, mesh))
        return after - 1;
    uint32_t batch = add_batch(batcher, NULL);
    g_hash_table_insert(batcher->latest, g_memdup2(&manner, sizeof manner),
                        GUINT_TO_POINTER(batch + 1));
    return batch;
}

static void clear_batch(void *batch)
{
    g_ptr_array_unref(((LdgBatch *)batch)->meshes);
}

GArray *ldg_list_batches(const LdgLayer *layer, const LdgItemList *items, GHashTable *alone)
{
    int side = (int)fmin(ceil(sqrt((double)layer->mesh_count * CELLS_FOR_A_MESH)), MOST_COLUMNS);
    g_autofree uint32_t *tops = g_new0(uint32_t, (size_t)side * (size_t)side);
    g_autoptr(GHashTable) latest = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Batcher batcher = {
        g_array_new(FALSE, FALSE, sizeof(LdgBatch)), latest, LDG_EMPTY_BOX, side, tops, 0};
    g_array_set_clear_func(batcher.batches, clear_batch);
    for (uint32_t i = 0; i < layer->mesh_count; i++)
        batcher.bounds = ldg_box_union(batcher.bounds, layer->meshes[i].bounds);

    for (uint32_t i = 0, next = 0; i < ldg_item_list_count(items); i++) {
        const LdgItem *item = ldg_item_list_get(items, i);
        bool is_alone = g_hash_table_contains(alone, &item->id);
        uint32_t own = is_alone ? add_batch(&batcher, item) : 0;
        if (is_alone && item->sequence) /* it may come to overlap anything */
            batcher.lowest = own;
        for (; next < layer->mesh_count && layer->meshes[next].item == item->id; next++) {
            const LdgMesh *mesh = &layer->meshes[next];
            put(&batcher, is_alone ? own : choose_batch(&batcher, mesh), mesh);
        }
    }
    return batcher.batches;
}
