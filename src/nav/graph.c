#include "graph.h"

#include "ground_build.h"
#include "messages.h"

#define MAX_BATCHES 512

/* ---- Searching ---- */

/* Threads take batches of surfaces in turn, and each batch has a list of its own. */
typedef struct {
    LdgGraph *graph;
    const uint32_t *surfaces; /* `search_count` of them, in order */
    const LdgProgress *progress;
    GThread *reporter;
    LdgLinkList *lists;
    uint32_t batch_count, batch_size;
    gint next_batch;
} Search;

static void *search_batches(void *data)
{
    Search *search = data;
    LdgGraph *graph = search->graph;
    g_autoptr(LdgLinkFinder) finder = ldg_link_finder_new(&graph->ground);
    for (uint32_t batch;
         (batch = (uint32_t)g_atomic_int_add(&search->next_batch, 1)) < search->batch_count;) {
        if (g_thread_self() == search->reporter)
            ldg_progress_report(search->progress, _("Finding jumps"),
                                (double)batch / search->batch_count);
        uint32_t end = MIN((batch + 1) * search->batch_size, graph->search_count);
        ldg_link_list_init(&search->lists[batch]);
        for (uint32_t i = batch * search->batch_size; i < end; i++)
            if (!ldg_progress_cancelled(search->progress, NULL))
                graph->searched[search->surfaces[i]] =
                    ldg_find_links(finder, search->surfaces[i], &search->lists[batch]);
    }
    return NULL;
}

/* A thread that cannot be started leaves its share to the others. */
static void search_on_every_core(Search *search)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < MIN(g_get_num_processors(), search->batch_count / 4); i++) {
        GThread *thread = g_thread_try_new("links", search_batches, search, NULL);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    search_batches(search);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}

/* Leaves out the runs of links that were replaced. */
static void move_links(LdgLinkList *all, LdgLinkList *batch)
{
    for (guint i = 0; i < batch->links->len; i++) {
        LdgLink link = g_array_index(batch->links, LdgLink, i);
        const LdgInputRun *runs = &g_array_index(batch->runs, LdgInputRun, link.first_run);
        link.first_run = all->runs->len;
        g_array_append_vals(all->runs, runs, link.run_count);
        g_array_append_val(all->links, link);
    }
    g_array_append_vals(all->unsure, batch->unsure->data, batch->unsure->len);
    ldg_link_list_clear(batch);
}

/* Gives the links of each surface that has no earlier one in `was`, or of all for NULL. */
static LdgLinkList search_surfaces(LdgGraph *graph, const uint32_t *was,
                                   const LdgProgress *progress)
{
    g_autofree uint32_t *surfaces = g_new(uint32_t, ldg_graph_surface_count(graph) + 1);
    for (uint32_t i = 0; i < ldg_graph_surface_count(graph); i++)
        if (!was || was[i] == LDG_NO_INDEX)
            surfaces[graph->search_count++] = i;
    graph->searched = g_new(LdgBox, ldg_graph_surface_count(graph) + 1);

    uint32_t batch_size = graph->search_count / MAX_BATCHES + 1;
    uint32_t batch_count = (graph->search_count + batch_size - 1) / batch_size;
    g_autofree LdgLinkList *lists = g_new0(LdgLinkList, batch_count);
    Search search = {graph, surfaces, progress, g_thread_self(), lists, batch_count, batch_size, 0};
    search_on_every_core(&search);

    LdgLinkList found;
    ldg_link_list_init(&found);
    for (uint32_t i = 0; i < batch_count; i++)
        move_links(&found, &lists[i]);
    return found;
}

static void index_links(LdgGraph *graph)
{
    uint32_t count = ldg_graph_surface_count(graph);
    graph->first_link = g_new0(uint32_t, count + 1);
    for (uint32_t i = 0; i < graph->found.links->len; i++)
        graph->first_link[ldg_graph_link(graph, i)->from.surface + 1]++;
    for (uint32_t i = 0; i < count; i++)
        graph->first_link[i + 1] += graph->first_link[i];
}

LdgGraph *ldg_graph_build(const LdgMover *mover, LdgScene scene, const LdgProgress *progress,
                          GError **error)
{
    g_autoptr(LdgGraph) graph = g_new0(LdgGraph, 1);
    ldg_progress_report(progress, _("Finding ground"), 0);
    ldg_ground_init(&graph->ground, mover, scene);
    graph->found = search_surfaces(graph, NULL, progress);
    index_links(graph);
    return ldg_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&graph);
}

/* ---- Following a change ---- */

typedef struct {
    LdgGraph *graph;
    const LdgGraph *earlier;
    uint32_t *was;    /* for each surface: the earlier one whose links it takes, or LDG_NO_INDEX */
    uint32_t *became; /* for each earlier surface: the one like it, or LDG_NO_INDEX */
} Follower;

static uint32_t *invert(const uint32_t *was, uint32_t count, uint32_t earlier_count)
{
    uint32_t *became = g_new(uint32_t, earlier_count + 1);
    for (uint32_t i = 0; i < earlier_count; i++)
        became[i] = LDG_NO_INDEX;
    for (uint32_t i = 0; i < count; i++)
        if (was[i] != LDG_NO_INDEX)
            became[was[i]] = i;
    return became;
}

static void add_unmatched(GArray *boxes, const LdgGround *ground, const uint32_t *matches)
{
    for (uint32_t i = 0; i < ground->surfaces->len; i++)
        if (matches[i] == LDG_NO_INDEX)
            g_array_append_val(boxes, ldg_ground_surface(ground, i)->bounds);
}

/* LdgBoxes around the places of the feet at which a search would find anything different. */
static GArray *list_differences(const Follower *follower, const LdgWorldChange *change)
{
    const LdgGround *ground = &follower->graph->ground, *earlier = &follower->earlier->ground;
    GArray *boxes = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    for (guint i = 0; i < change->boxes->len; i++) {
        LdgBox grown =
            ldg_grown_bounds(&ground->mover.movement, g_array_index(change->boxes, LdgBox, i));
        g_array_append_val(boxes, grown);
    }
    add_unmatched(boxes, ground, follower->was);
    add_unmatched(boxes, earlier, follower->became);
    LdgFixed floor = ldg_ground_floor(ground), earlier_floor = ldg_ground_floor(earlier);
    LdgBox depths = {INT32_MIN, ldg_min(floor, earlier_floor), INT32_MAX, INT32_MAX};
    if (floor != earlier_floor)
        g_array_append_val(boxes, depths);
    return boxes;
}

/* Takes out of `was` each surface whose search got to a difference. */
static void drop_outdated(const Follower *follower, const LdgWorldChange *change)
{
    g_autoptr(GArray) differences = list_differences(follower, change);
    LdgBoxTree tree;
    ldg_index_spans(&tree, differences);
    for (uint32_t i = 0; i < ldg_graph_surface_count(follower->graph); i++) {
        uint32_t was = follower->was[i], cursor = 0;
        if (was != LDG_NO_INDEX &&
            ldg_box_tree_next(&tree, follower->earlier->searched[was], &cursor) != LDG_NO_INDEX)
            follower->was[i] = LDG_NO_INDEX;
    }
    ldg_box_tree_release(&tree, NULL);
}

/* Appends links from `first` to before `end` with their runs, which lie in a row too. `became`
 * renumbers their surfaces, unless it is NULL. */
static void copy_links(LdgLinkList *to, const LdgLinkList *from, uint32_t first, uint32_t end,
                       const uint32_t *became)
{
    if (first == end)
        return;
    const LdgLink *links = &g_array_index(from->links, LdgLink, first);
    const LdgLink *last = links + (end - first - 1);
    uint32_t at = to->links->len, shift = to->runs->len - links->first_run;
    g_array_append_vals(to->runs, &g_array_index(from->runs, LdgInputRun, links->first_run),
                        last->first_run + last->run_count - links->first_run);
    g_array_set_size(to->links, at + (end - first));
    for (LdgLink *copy = &g_array_index(to->links, LdgLink, at); links <= last; copy++) {
        *copy = *links++;
        copy->first_run += shift;
        if (became) {
            copy->from.surface = became[copy->from.surface];
            copy->to.surface = became[copy->to.surface];
        }
    }
}

static void merge_links(const Follower *follower, const LdgLinkList *fresh)
{
    LdgGraph *graph = follower->graph;
    const LdgGraph *earlier = follower->earlier;
    uint32_t count = ldg_graph_surface_count(graph), next = 0;
    graph->found.links = g_array_sized_new(FALSE, FALSE, sizeof(LdgLink),
                                           earlier->found.links->len + fresh->links->len);
    graph->found.runs = g_array_sized_new(FALSE, FALSE, sizeof(LdgInputRun),
                                          earlier->found.runs->len + fresh->runs->len);
    graph->first_link = g_new0(uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t was = follower->was[i], first = next;
        if (was != LDG_NO_INDEX) {
            graph->searched[i] = earlier->searched[was];
            copy_links(&graph->found, &earlier->found, earlier->first_link[was],
                       earlier->first_link[was + 1], follower->became);
        }
        while (next < fresh->links->len &&
               g_array_index(fresh->links, LdgLink, next).from.surface == i)
            next++;
        copy_links(&graph->found, fresh, first, next, NULL);
        graph->first_link[i + 1] = graph->found.links->len;
    }
}

static void merge_unsure(const Follower *follower, const LdgLinkList *fresh)
{
    const GArray *earlier = follower->earlier->found.unsure;
    GArray *unsure = follower->graph->found.unsure = g_array_copy(fresh->unsure);
    for (guint i = 0; i < earlier->len; i++) {
        uint32_t surface = follower->became[g_array_index(earlier, uint32_t, i)];
        if (surface != LDG_NO_INDEX && follower->was[surface] != LDG_NO_INDEX)
            g_array_append_val(unsure, surface);
    }
    ldg_sort_surfaces(unsure);
}

/* Fills in the links, once the graph has its ground. */
static void search_the_rest(const Follower *follower, const LdgProgress *progress)
{
    LdgLinkList fresh = search_surfaces(follower->graph, follower->was, progress);
    merge_links(follower, &fresh);
    merge_unsure(follower, &fresh);
    ldg_link_list_clear(&fresh);
}

LdgGraph *ldg_graph_follow(const LdgGraph *earlier, LdgScene scene, const LdgProgress *progress,
                           GError **error)
{
    g_autoptr(LdgGraph) graph = g_new0(LdgGraph, 1);
    g_auto(LdgWorldChange) change = {0};
    ldg_progress_report(progress, _("Finding ground"), 0);
    ldg_world_change_init(&change, earlier->ground.scene, scene);
    g_autofree uint32_t *was = ldg_ground_follow(&graph->ground, &earlier->ground, scene, &change);
    g_autofree uint32_t *became =
        invert(was, ldg_graph_surface_count(graph), ldg_graph_surface_count(earlier));
    Follower follower = {graph, earlier, was, became};
    drop_outdated(&follower, &change);
    search_the_rest(&follower, progress);
    return ldg_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&graph);
}

static bool meets_ladder(const LdgGround *ground, LdgBox feet)
{
    LdgBox near = ldg_body_bounds(&ground->mover.movement, feet);
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_scene_next(ground->scene, near, &cursor, NULL));)
        if (piece->collision == LDG_COLLISION_LADDER || piece->is_sweep)
            return true;
    return false;
}

LdgGraph *ldg_graph_add_climbing(const LdgGraph *earlier, const LdgMover *mover,
                                 const LdgProgress *progress, GError **error)
{
    g_autoptr(LdgGraph) graph = g_new0(LdgGraph, 1);
    ldg_ground_init(&graph->ground, mover, earlier->ground.scene);
    uint32_t count = ldg_graph_surface_count(graph), known = ldg_graph_surface_count(earlier);
    g_assert(graph->ground.first_pole == known);
    LdgFixed further = 3 * ldg_pole_reach(mover); /* at most, that a climber's search looks */
    g_autofree uint32_t *was = g_new(uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++)
        was[i] = i < known ? i : LDG_NO_INDEX;
    g_autofree uint32_t *became = invert(was, count, known);
    for (uint32_t i = 0; i < known; i++)
        if (meets_ladder(&graph->ground, ldg_box_grow(earlier->searched[i], further, 0)))
            was[i] = LDG_NO_INDEX;
    search_the_rest(&(Follower){graph, earlier, was, became}, progress);
    for (uint32_t i = 0; i < known; i++)
        if (was[i] != LDG_NO_INDEX)
            graph->searched[i] = ldg_box_grow(graph->searched[i], further, 0);
    return ldg_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&graph);
}

LdgGraph *ldg_graph_vary(const LdgGraph *earlier, LdgScene scene, LdgSearchFilter is_wanted,
                         const void *data, const LdgProgress *progress, GError **error)
{
    g_autoptr(LdgGraph) graph = g_new0(LdgGraph, 1);
    g_auto(LdgWorldChange) change = {0};
    ldg_world_change_init(&change, earlier->ground.scene, scene);
    g_autofree uint32_t *was = ldg_ground_follow(&graph->ground, &earlier->ground, scene, &change);
    for (uint32_t i = 0; i < ldg_graph_surface_count(graph); i++)
        if (was[i] != LDG_NO_INDEX && is_wanted(earlier, was[i], data))
            was[i] = LDG_NO_INDEX;
    graph->found = search_surfaces(graph, was, progress);
    index_links(graph);
    for (uint32_t i = 0; i < ldg_graph_surface_count(graph); i++)
        if (was[i] != LDG_NO_INDEX)
            graph->searched[i] = earlier->searched[was[i]];
    return ldg_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&graph);
}

void ldg_graph_free(LdgGraph *graph)
{
    ldg_ground_clear(&graph->ground);
    ldg_link_list_clear(&graph->found);
    g_free(graph->first_link);
    g_free(graph->searched);
    g_free(graph);
}
