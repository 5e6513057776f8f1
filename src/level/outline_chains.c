#include "outline_chains.h"

#include "ledgework_shapes.h"
#include "plane.h"
#include "world.h"

/* From left to right, and the longer first. */
static int compare_edges(const void *first, const void *second, void *world)
{
    LdgBox a = ldg_world_piece(world, *(const uint32_t *)first)->bounds;
    LdgBox b = ldg_world_piece(world, *(const uint32_t *)second)->bounds;
    return ldg_sign(a.left != b.left ? (int64_t)a.left - b.left : (int64_t)b.right - a.right);
}

static bool lies_on(const LdgPoint *edge, LdgPoint point)
{
    LdgBox near =
        ldg_box_grow(ldg_box_between(point, point), LDG_OUTLINE_SPACING, LDG_OUTLINE_SPACING);
    return ldg_boxes_meet(ldg_box_between(edge[0], edge[1]), near) &&
           ldg_segment_distance(edge[0], edge[1], point) < LDG_OUTLINE_SPACING;
}

/* A chain is a GArray of LdgPoints. */
static LdgPoint end_of(const GArray *chain)
{
    return ldg_points_in(chain)[chain->len - 1];
}

/* Whether the edge starts on the chain, and keeps to it until one of them ends. */
static bool runs_along(const GArray *chain, const LdgPoint *edge, bool *is_covered)
{
    const LdgPoint *points = ldg_points_in(chain);
    *is_covered = false;
    for (guint i = chain->len - 1; i > 0; i--) {
        if (lies_on(&points[i - 1], edge[1]))
            *is_covered = true;
        else if (!lies_on(edge, points[i]) && (*is_covered || points[i].x <= edge[1].x))
            return false;
        if (lies_on(&points[i - 1], edge[0]))
            return *is_covered || lies_on(edge, end_of(chain));
    }
    return false;
}

/* Whether one of the chains holds the edge, or has now taken it. */
static bool join(GPtrArray *chains, const LdgPoint *edge)
{
    GArray *before = NULL;
    for (guint i = 0; i < chains->len; i++) {
        bool is_covered;
        if (!runs_along(chains->pdata[i], edge, &is_covered))
            continue;
        if (is_covered)
            return true;
        if (!before && edge[1].x >= end_of(chains->pdata[i]).x)
            before = chains->pdata[i];
    }
    if (before && edge[0].x > end_of(before).x)
        g_array_append_val(before, edge[0]);
    if (before)
        g_array_append_val(before, edge[1]);
    return before != NULL;
}

/* Finishes those that end too far left of `x` for any later edge. */
static void finish_chains(LdgOutlineList *list, LdgOutlineRow row, GPtrArray *chains, LdgFixed x)
{
    guint kept = 0;
    for (guint i = 0; i < chains->len; i++) {
        GArray *chain = chains->pdata[i];
        if (end_of(chain).x + LDG_OUTLINE_SPACING >= x) {
            chains->pdata[kept++] = chain;
            continue;
        }
        ldg_outline_list_add(list, row, ldg_points_in(chain), chain->len);
        g_array_unref(chain);
    }
    g_ptr_array_set_size(chains, (int)kept);
}

void ldg_add_chains(LdgOutlineList *list, LdgOutlineRow row, const LdgWorld *world, GArray *pieces)
{
    g_autoptr(GPtrArray) chains = g_ptr_array_new();
    g_array_sort_with_data(pieces, compare_edges, (void *)world);
    for (guint i = 0; i < pieces->len; i++) {
        const LdgPoint *edge =
            ldg_piece_points(world, ldg_world_piece(world, g_array_index(pieces, uint32_t, i)));
        finish_chains(list, row, chains, edge[0].x);
        if (!join(chains, edge))
            g_ptr_array_add(chains,
                            g_array_append_vals(g_array_new(false, false, sizeof *edge), edge, 2));
    }
    finish_chains(list, row, chains, INT32_MAX);
}
