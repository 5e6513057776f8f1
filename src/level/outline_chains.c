#include "outline_chains.h"

#include "ledgework_shapes.h"
#include "plane.h"
#include "world.h"

typedef struct {
    GArray *points;       /* LdgPoint */
    const LdgPoint *edge; /* the two ends of its latest */
} Chain;

/* From left to right, and the longer first. */
static int compare_edges(const void *first, const void *second, void *world)
{
    LdgBox a = ldg_world_piece(world, *(const uint32_t *)first)->bounds;
    LdgBox b = ldg_world_piece(world, *(const uint32_t *)second)->bounds;
    return ldg_sign(a.left != b.left ? (int64_t)a.left - b.left : (int64_t)b.right - a.right);
}

static bool lies_on(const LdgPoint *edge, LdgPoint point)
{
    return ldg_segment_distance(edge[0], edge[1], point) < LDG_OUTLINE_SPACING;
}

static void extend(Chain *chain, const LdgPoint *edge)
{
    if (chain->points->len == 0 || edge[0].x > chain->edge[1].x)
        g_array_append_val(chain->points, edge[0]);
    g_array_append_val(chain->points, edge[1]);
    chain->edge = edge;
}

/* Whether one of the chains holds the edge, or has now taken it. */
static bool join(GArray *chains, const LdgPoint *edge)
{
    Chain *before = NULL;
    for (guint i = 0; i < chains->len; i++) {
        Chain *chain = &g_array_index(chains, Chain, i);
        if (!lies_on(chain->edge, edge[0]))
            continue;
        if (lies_on(chain->edge, edge[1]))
            return true;
        if (!before && edge[1].x > chain->edge[1].x && lies_on(edge, chain->edge[1]))
            before = chain;
    }
    if (before)
        extend(before, edge);
    return before != NULL;
}

/* Finishes those that end too far left of `x` for any later edge. */
static void finish_chains(LdgOutlineList *list, LdgOutlineRow row, GArray *chains, LdgFixed x)
{
    guint kept = 0;
    for (guint i = 0; i < chains->len; i++) {
        Chain chain = g_array_index(chains, Chain, i);
        if (chain.edge[1].x + LDG_OUTLINE_SPACING >= x) {
            g_array_index(chains, Chain, kept++) = chain;
            continue;
        }
        ldg_outline_list_add(list, row, ldg_points_in(chain.points), chain.points->len);
        g_array_unref(chain.points);
    }
    g_array_set_size(chains, kept);
}

void ldg_add_chains(LdgOutlineList *list, LdgOutlineRow row, const LdgWorld *world, GArray *pieces)
{
    g_autoptr(GArray) chains = g_array_new(false, false, sizeof(Chain));
    g_array_sort_with_data(pieces, compare_edges, (void *)world);
    for (guint i = 0; i < pieces->len; i++) {
        const LdgPoint *edge =
            ldg_piece_points(world, ldg_world_piece(world, g_array_index(pieces, uint32_t, i)));
        finish_chains(list, row, chains, edge[0].x);
        if (join(chains, edge))
            continue;
        Chain chain = {g_array_new(false, false, sizeof(LdgPoint)), edge};
        extend(&chain, edge);
        g_array_append_val(chains, chain);
    }
    finish_chains(list, row, chains, INT32_MAX);
}
