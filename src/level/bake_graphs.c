#include "bake_graphs.h"

#include "districts.h"
#include "movement.h"

static LdgFixed along(const LdgGround *ground, LdgPlace place)
{
    return ldg_ground_is_pole(ground, place.surface) ? place.point.y : place.point.x;
}

static int compare_links(const void *first, const void *second)
{
    const LdgGraphLinkRow *a = first, *b = second;
    return ldg_sign((int64_t)a->from - b->from);
}

/* Both give how many they add. */
static uint32_t add_links(LdgSource *source, const LdgGraph *graph, uint32_t surface)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(LdgGraphLinkRow));
    for (uint32_t i = graph->first_link[surface]; i < graph->first_link[surface + 1]; i++) {
        const LdgLink *link = ldg_graph_link(graph, i);
        LdgGraphLinkRow row = {.from = along(&graph->ground, link->from),
                               .to = along(&graph->ground, link->to),
                               .surface = link->to.surface,
                               .run_count = link->run_count,
                               .doors = -1,
                               .first_run = link->first_run};
        if (row.surface != surface && link->period == 0)
            g_array_append_val(rows, row);
    }
    g_array_sort(rows, compare_links);
    for (guint i = 0; i < rows->len; i++) {
        const LdgGraphLinkRow *row = &g_array_index(rows, LdgGraphLinkRow, i);
        ldg_source_append(source, LDG_TABLE_LINKS, row, 1);
        ldg_source_append(source, LDG_TABLE_LINK_RUNS,
                          &g_array_index(graph->found.runs, LdgInputRun, row->first_run),
                          row->run_count);
    }
    return rows->len;
}

static uint32_t add_spans(LdgSource *source, const LdgGround *ground, uint32_t surface)
{
    g_autoptr(GArray) rows = ldg_ground_list_span_rows(ground, surface);
    ldg_source_append(source, LDG_TABLE_SPANS, rows->data, rows->len);
    return rows->len;
}

static void add_graph(LdgSource *source, const LdgGraph *graph)
{
    g_autofree uint32_t *districts = ldg_find_districts(graph);
    LdgGraphRow row = {.surface_count = ldg_graph_surface_count(graph)};
    ldg_source_append(source, LDG_TABLE_GRAPHS, &row, 1);
    for (uint32_t i = 0; i < row.surface_count; i++) {
        LdgSurfaceRow surface = {.span_count = add_spans(source, &graph->ground, i),
                                 .link_count = add_links(source, graph, i),
                                 .district = districts[i],
                                 .is_pole = ldg_ground_is_pole(&graph->ground, i)};
        ldg_source_append(source, LDG_TABLE_SURFACES, &surface, 1);
    }
}

static int compare_movements(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
    return ldg_movement_compare(a, b);
}

/* Gives each character that is to have a graph its number, and lists their LdgMovements. */
static GArray *number_graphs(LdgSource *source, bool for_all)
{
    GArray *movements = g_array_new(FALSE, FALSE, sizeof(LdgMovement));
    g_autoptr(GTree) numbers = g_tree_new_full(compare_movements, NULL, g_free, NULL);
    LdgWalk walk = {.source = source};
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_CHARACTERS); i++) {
        LdgCharacterRow *character = ldg_walk_take(&walk, LDG_TABLE_CHARACTERS, 1);
        const LdgKindRow *kind = ldg_source_row(source, LDG_TABLE_KINDS, character->kind);
        LdgMovement movement = kind->movement;
        ldg_walk_take_settings(&walk, LDG_TABLE_CHARACTER_SETTINGS, character->setting_count,
                               &movement);
        if (!for_all && !kind->paths)
            continue;
        if (!g_tree_lookup(numbers, &movement)) {
            g_array_append_val(movements, movement);
            g_tree_insert(numbers, g_memdup2(&movement, sizeof movement),
                          GUINT_TO_POINTER(movements->len));
        }
        character->graph = GPOINTER_TO_INT(g_tree_lookup(numbers, &movement)) - 1;
    }
    return movements;
}

/* One of several searches, as a part of the whole job. */
typedef struct {
    const LdgProgress *whole;
    guint index, count;
} Share;

static void report_share(const char *stage, double fraction, void *data)
{
    const Share *share = data;
    ldg_progress_report(share->whole, stage, (share->index + fraction) / share->count);
}

bool ldg_source_add_graphs(LdgSource *source, const LdgWorld *world, bool for_all,
                           const LdgProgress *progress, GError **error)
{
    g_autoptr(GArray) movements = number_graphs(source, for_all);
    for (Share share = {progress, 0, movements->len}; share.index < share.count; share.index++) {
        LdgProgress part = {progress ? progress->cancellable : NULL, report_share, &share};
        LdgMover mover;
        ldg_mover_init(&mover, &g_array_index(movements, LdgMovement, share.index), NULL);
        g_autoptr(LdgGraph) graph = ldg_graph_build(&mover, (LdgScene){world, NULL}, &part, error);
        if (!graph)
            return false;
        add_graph(source, graph);
    }
    return true;
}
