/* Tarjan's search, with a stack of its own. */
#include "components.h"

#include <glib.h>

#define OPEN UINT32_MAX

typedef struct {
    uint32_t order, low; /* from 1; 0 until it is visited */
    uint32_t next_edge;
    uint32_t caller, below; /* on the two stacks */
} Node;

typedef struct {
    const uint32_t *first, *targets;
    uint32_t *parts;
    Node *nodes;
    uint32_t visited, top, part_count;
} Search;

static uint32_t enter(Search *search, uint32_t node, uint32_t caller)
{
    uint32_t order = ++search->visited;
    search->nodes[node] = (Node){order, order, search->first[node], caller, search->top};
    search->parts[node] = OPEN;
    return search->top = node;
}

static uint32_t leave(Search *search, uint32_t node)
{
    const Node *here = &search->nodes[node];
    if (here->low < here->order) {
        Node *caller = &search->nodes[here->caller];
        caller->low = MIN(caller->low, here->low);
        return here->caller;
    }
    for (; search->top != here->below; search->top = search->nodes[search->top].below)
        search->parts[search->top] = search->part_count;
    search->part_count++;
    return here->caller;
}

static void search_from(Search *search, uint32_t root)
{
    for (uint32_t node = enter(search, root, OPEN); node != OPEN;) {
        Node *here = &search->nodes[node];
        if (here->next_edge == search->first[node + 1]) {
            node = leave(search, node);
            continue;
        }
        uint32_t next = search->targets[here->next_edge++];
        if (!search->nodes[next].order)
            node = enter(search, next, node);
        else if (search->parts[next] == OPEN)
            here->low = MIN(here->low, search->nodes[next].order);
    }
}

uint32_t ldg_find_components(uint32_t count, const uint32_t *first, const uint32_t *targets,
                             uint32_t *parts)
{
    g_autofree Node *nodes = g_new0(Node, count);
    Search search = {first, targets, parts, nodes, 0, OPEN, 0};
    for (uint32_t i = 0; i < count; i++)
        if (!nodes[i].order)
            search_from(&search, i);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = search.part_count - 1 - parts[i];
    return search.part_count;
}
