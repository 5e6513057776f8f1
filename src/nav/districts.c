/* Tarjan's search, with stacks of its own since a level may be a chain of any length. */
#include "districts.h"

typedef struct {
    uint32_t order; /* in which it was entered, from 1 */
    uint32_t low;   /* the least order of the open surfaces that it is known to lead to */
    uint32_t next_link;
    uint32_t parent;
} Visit;

typedef struct {
    const uint32_t *first_link, *ends;
    Visit *visits;
    uint32_t *districts;
    uint32_t *open; /* entered, and in no district yet */
    uint32_t open_count, entered, district_count;
} Search;

static uint32_t enter(Search *search, uint32_t surface, uint32_t parent)
{
    search->entered++;
    search->visits[surface] =
        (Visit){search->entered, search->entered, search->first_link[surface], parent};
    search->districts[surface] = LDG_NO_INDEX;
    search->open[search->open_count++] = surface;
    return surface;
}

static uint32_t leave(Search *search, uint32_t surface)
{
    const Visit *visit = &search->visits[surface];
    if (visit->low < visit->order) {
        search->visits[visit->parent].low = MIN(search->visits[visit->parent].low, visit->low);
        return visit->parent;
    }
    while (search->districts[surface] == LDG_NO_INDEX)
        search->districts[search->open[--search->open_count]] = search->district_count;
    search->district_count++;
    return visit->parent;
}

/* Gives the surface to go on from. */
static uint32_t advance(Search *search, uint32_t surface)
{
    Visit *visit = &search->visits[surface];
    if (visit->next_link == search->first_link[surface + 1])
        return leave(search, surface);
    uint32_t next = search->ends[visit->next_link++];
    if (search->visits[next].order == 0)
        return enter(search, next, surface);
    if (search->districts[next] == LDG_NO_INDEX)
        visit->low = MIN(visit->low, search->visits[next].order);
    return surface;
}

uint32_t *ldg_find_districts_of(uint32_t count, const uint32_t *first_link, const uint32_t *ends)
{
    g_autofree Visit *visits = g_new0(Visit, count + 1);
    g_autofree uint32_t *open = g_new0(uint32_t, count + 1);
    Search search = {.first_link = first_link,
                     .ends = ends,
                     .visits = visits,
                     .districts = g_new0(uint32_t, count + 1),
                     .open = open};
    for (uint32_t root = 0; root < count; root++)
        if (visits[root].order == 0)
            for (uint32_t at = enter(&search, root, LDG_NO_INDEX); at != LDG_NO_INDEX;)
                at = advance(&search, at);
    return search.districts;
}

uint32_t *ldg_find_districts(const LdgGraph *graph)
{
    g_autofree uint32_t *ends = g_new(uint32_t, graph->found.links->len + 1);
    for (uint32_t i = 0; i < graph->found.links->len; i++)
        ends[i] = ldg_graph_link(graph, i)->to.surface;
    return ldg_find_districts_of(ldg_graph_surface_count(graph), graph->first_link, ends);
}
