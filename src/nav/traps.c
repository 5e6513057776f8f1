#include "traps.h"

#include "touch.h"

#include <string.h>

struct LdgTrapFinder {
    const LdgReach *reach;
    uint32_t count;     /* of surfaces */
    uint32_t *first_in; /* for each surface, and one past the last: in `links_in` */
    uint32_t *links_in; /* those that leave reachable surfaces, by where they end */
    bool *is_unsure;

    /* For one goal */
    uint8_t *lost; /* LDG_REACHABLE for a reachable surface with no known way to it, and else 0 */
    uint32_t lost_count;
    uint32_t *pit; /* for each lost surface: the first of its trap, or LDG_NO_INDEX */
    uint32_t *queue;
    bool ran_out;
};

static void index_links(LdgTrapFinder *finder)
{
    const LdgGraph *graph = finder->reach->graph;
    uint32_t link_count = graph->first_link[finder->count];
    uint32_t *first = finder->first_in = g_new0(uint32_t, finder->count + 1);
    finder->links_in = g_new(uint32_t, link_count + 1);
    for (uint32_t i = 0; i < link_count; i++) {
        const LdgLink *link = ldg_graph_link(graph, i);
        first[link->to.surface] += finder->reach->access[link->from.surface] != LDG_OUT_OF_REACH;
    }
    for (uint32_t i = 0; i < finder->count; i++)
        first[i + 1] += first[i];
    for (uint32_t i = 0; i < link_count; i++) {
        const LdgLink *link = ldg_graph_link(graph, i);
        if (finder->reach->access[link->from.surface])
            finder->links_in[--first[link->to.surface]] = i;
    }
}

LdgTrapFinder *ldg_trap_finder_new(const LdgReach *reach)
{
    uint32_t count = ldg_graph_surface_count(reach->graph);
    LdgTrapFinder *finder = g_new(LdgTrapFinder, 1);
    *finder = (LdgTrapFinder){.reach = reach,
                              .count = count,
                              .is_unsure = g_new0(bool, count),
                              .lost = g_new(uint8_t, count),
                              .pit = g_new(uint32_t, count),
                              .queue = g_new(uint32_t, count)};
    index_links(finder);
    const GArray *unsure = reach->graph->found.unsure;
    for (guint i = 0; i < unsure->len; i++)
        finder->is_unsure[g_array_index(unsure, uint32_t, i)] = true;
    return finder;
}

void ldg_trap_finder_free(LdgTrapFinder *finder)
{
    g_free(finder->first_in);
    g_free(finder->links_in);
    g_free(finder->is_unsure);
    g_free(finder->lost);
    g_free(finder->pit);
    g_free(finder->queue);
    g_free(finder);
}

static const LdgLink *link_in(const LdgTrapFinder *finder, uint32_t index)
{
    return ldg_graph_link(finder->reach->graph, finder->links_in[index]);
}

/* ---- Where the goal is in reach from ---- */

/* The goal is in reach from that surface, and so from all that lead to it. Says if that is news. */
static bool rescue(LdgTrapFinder *finder, uint32_t surface)
{
    if (!finder->lost[surface])
        return false;
    uint32_t count = 0;
    finder->queue[count++] = surface;
    finder->lost[surface] = 0;
    for (uint32_t done = 0; done < count; done++) {
        uint32_t here = finder->queue[done];
        for (uint32_t i = finder->first_in[here]; i < finder->first_in[here + 1]; i++) {
            uint32_t source = link_in(finder, i)->from.surface;
            if (finder->lost[source])
                finder->queue[count++] = source;
            finder->lost[source] = 0;
        }
    }
    finder->lost_count -= count;
    return true;
}

/* Asks for a flight from the surfaces that are still lost, until none has one. */
static void rescue_by_flights(LdgTrapFinder *finder, LdgBox goal)
{
    LdgReach lost = *finder->reach;
    lost.access = finder->lost;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    LdgLink flight;
    while (finder->lost_count > 0 &&
           ldg_reach_touch_area(&lost, goal, &flight, runs, &finder->ran_out))
        if (!rescue(finder, flight.from.surface))
            return;
}

/* ---- Traps ---- */

typedef struct {
    uint32_t first, count; /* its first surface, and how many are in the queue */
    const LdgLink *entry;
} Pit;

static void join(LdgTrapFinder *finder, Pit *pit, uint32_t surface)
{
    if (finder->lost[surface] && finder->pit[surface] == LDG_NO_INDEX) {
        finder->pit[surface] = pit->first;
        finder->queue[pit->count++] = surface;
    }
}

static LdgTrap explore(LdgTrapFinder *finder, uint32_t first)
{
    const LdgGraph *graph = finder->reach->graph;
    Pit pit = {.first = first};
    bool is_sure = !finder->ran_out;
    join(finder, &pit, first);
    for (uint32_t done = 0; done < pit.count; done++) {
        uint32_t here = finder->queue[done];
        is_sure = is_sure && !finder->is_unsure[here];
        for (uint32_t i = graph->first_link[here]; i < graph->first_link[here + 1]; i++)
            join(finder, &pit, ldg_graph_link(graph, i)->to.surface);
        for (uint32_t i = finder->first_in[here]; i < finder->first_in[here + 1]; i++) {
            const LdgLink *link = link_in(finder, i);
            join(finder, &pit, link->from.surface);
            if (!finder->lost[link->from.surface] && (!pit.entry || link->ticks < pit.entry->ticks))
                pit.entry = link;
        }
    }
    g_assert(pit.entry); /* it is reachable, and the start is not lost */
    return (LdgTrap){pit.entry->to, is_sure};
}

static void list_traps(LdgTrapFinder *finder, GArray *traps)
{
    memset(finder->pit, 0xff, finder->count * sizeof *finder->pit);
    for (uint32_t i = 0; i < finder->count; i++) {
        if (finder->lost[i] && finder->pit[i] == LDG_NO_INDEX) {
            LdgTrap trap = explore(finder, i);
            g_array_append_val(traps, trap);
        }
    }
}

LdgGoalVerdict ldg_find_traps(LdgTrapFinder *finder, LdgBox goal, GArray *traps)
{
    const LdgReach *reach = finder->reach;
    finder->ran_out = false;
    finder->lost_count = 0;
    for (uint32_t i = 0; i < finder->count; i++) {
        finder->lost[i] = reach->access[i] ? LDG_REACHABLE : 0;
        finder->lost_count += reach->access[i] != LDG_OUT_OF_REACH;
    }
    g_autoptr(GArray) covering = ldg_list_covering_surfaces(&reach->graph->ground, goal);
    for (guint i = 0; i < covering->len; i++)
        rescue(finder, g_array_index(covering, uint32_t, i));
    if (covering->len == 0)
        rescue_by_flights(finder, goal);

    if (!finder->lost[reach->start.surface]) {
        list_traps(finder, traps);
        return LDG_GOAL_REACHED;
    }
    if (!reach->complete || finder->ran_out)
        return LDG_GOAL_BEYOND_BUDGET;
    return covering->len ? LDG_GOAL_MISSED : LDG_GOAL_MISSED_IN_AIR;
}
