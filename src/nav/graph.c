#include "graph.h"

#include "messages.h"

#define MAX_BATCHES 512

/* Threads take batches of surfaces in turn, and each batch has a list of its own. */
typedef struct {
    const LdgGround *ground;
    const LdgProgress *progress;
    GThread *reporter;
    LdgLinkList *lists;
    uint32_t batch_count, batch_size;
    gint next_batch;
} Search;

static void *search_batches(void *data)
{
    Search *search = data;
    g_autoptr(LdgLinkFinder) finder = ldg_link_finder_new(search->ground);
    for (uint32_t batch;
         (batch = (uint32_t)g_atomic_int_add(&search->next_batch, 1)) < search->batch_count;) {
        if (g_thread_self() == search->reporter)
            ldg_progress_report(search->progress, _("Finding jumps"),
                                (double)batch / search->batch_count);
        uint32_t end = MIN((batch + 1) * search->batch_size, search->ground->surfaces->len);
        ldg_link_list_init(&search->lists[batch]);
        for (uint32_t surface = batch * search->batch_size; surface < end; surface++)
            if (!ldg_progress_cancelled(search->progress, NULL))
                ldg_find_links(finder, surface, &search->lists[batch]);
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

static void move_links(LdgGraph *graph, LdgLinkList *batch)
{
    LdgLinkList *all = &graph->found;
    for (guint i = 0; i < batch->links->len; i++) {
        LdgLink link = g_array_index(batch->links, LdgLink, i);
        const LdgInputRun *runs = &g_array_index(batch->runs, LdgInputRun, link.first_run);
        link.first_run = all->runs->len;
        g_array_append_vals(all->runs, runs, link.run_count);
        g_array_append_val(all->links, link);
        graph->first_link[link.from.surface + 1]++;
    }
    g_array_append_vals(all->unsure, batch->unsure->data, batch->unsure->len);
    ldg_link_list_clear(batch);
}

LdgGraph *ldg_graph_build(const LdgMover *mover, LdgScene scene, const LdgProgress *progress,
                          GError **error)
{
    g_autoptr(LdgGraph) graph = g_new0(LdgGraph, 1);
    ldg_progress_report(progress, _("Finding ground"), 0);
    ldg_ground_init(&graph->ground, mover, scene);

    uint32_t count = ldg_graph_surface_count(graph), batch_size = count / MAX_BATCHES + 1;
    uint32_t batch_count = (count + batch_size - 1) / batch_size;
    g_autofree LdgLinkList *lists = g_new0(LdgLinkList, batch_count);
    Search search = {&graph->ground, progress, g_thread_self(), lists, batch_count, batch_size, 0};
    search_on_every_core(&search);

    ldg_link_list_init(&graph->found);
    graph->first_link = g_new0(uint32_t, count + 1);
    for (uint32_t i = 0; i < batch_count; i++)
        move_links(graph, &lists[i]);
    for (uint32_t i = 0; i < count; i++)
        graph->first_link[i + 1] += graph->first_link[i];
    return ldg_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&graph);
}

void ldg_graph_free(LdgGraph *graph)
{
    ldg_ground_clear(&graph->ground);
    ldg_link_list_clear(&graph->found);
    g_free(graph->first_link);
    g_free(graph);
}
