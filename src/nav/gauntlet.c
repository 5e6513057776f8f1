/* A search in breadth over places and ticks, both coarse. */
#include "gauntlet.h"

#define STRIDE_TICKS 6 /* for which an input is held */
#define MOST_NODES 20000
#define RUN_UP (48 * LDG_PIXEL) /* of its own surface that it may use */

typedef struct {
    LdgTrip trip;
    uint32_t before; /* LDG_NO_INDEX at a start */
    LdgFixed move;   /* that led here */
} Node;

typedef struct {
    LdgFerry *ferry;
    uint32_t own; /* berth */
    GArray *nodes;
    GHashTable *seen; /* of their keys */
} Search;

static void add_node(Search *search, Node node)
{
    const LdgWorks *works = search->ferry->works;
    const LdgMover *mover = &works->ground->mover;
    const LdgBody *body = &node.trip.body;
    int64_t place = ldg_div_floor(body->position.x, mover->run_stride * STRIDE_TICKS / 2);
    int64_t speed =
        mover->ground_rate ? body->speed_x / (mover->run_stride * LDG_SPEED_UNIT / 2) : 0;
    int64_t key =
        (place * 8 + speed) * (works->horizon + 1) + node.trip.tick % works->horizon / STRIDE_TICKS;
    if (g_hash_table_add(search->seen, g_memdup2(&key, sizeof key)))
        g_array_append_val(search->nodes, node);
}

static bool stride(Search *search, Node *node)
{
    for (int tick = 0; tick < STRIDE_TICKS; tick++)
        if (!ldg_ferry_step(search->ferry, &node->trip, (LdgInput){.move = node->move}) ||
            node->trip.body.mode != LDG_MODE_GROUND)
            return false;
    return true;
}

/* Puts the inputs that led to `last` before those in the ferry, and gives where they began. */
static LdgTrip trace_back(const Search *search, Node last)
{
    for (; last.before != LDG_NO_INDEX; last = g_array_index(search->nodes, Node, last.before))
        for (int tick = 0; tick < STRIDE_TICKS; tick++)
            g_array_prepend_vals(search->ferry->inputs, &(LdgInput){.move = last.move}, 1);
    return last.trip;
}

uint32_t ldg_run_gauntlet(LdgFerry *ferry, LdgTrip *start, LdgTrip *end)
{
    const LdgWorks *works = ferry->works;
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(Node));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Search search = {ferry, ldg_find_berth(works, &start->body, start->tick), nodes, seen};
    for (Node node = {*start, LDG_NO_INDEX, 0}; node.trip.tick < start->tick + works->horizon;
         node.trip.tick += STRIDE_TICKS)
        add_node(&search, node);
    for (uint32_t i = 0; i < 3 * nodes->len && nodes->len < MOST_NODES; i++) {
        Node node = {g_array_index(nodes, Node, i / 3).trip, i / 3,
                     ((LdgFixed)(i + 1) % 3 - 1) * works->ground->mover.run_stride};
        if (!stride(&search, &node))
            continue;
        uint32_t berth = ldg_find_berth(works, &node.trip.body, node.trip.tick);
        bool is_near = ldg_abs(node.trip.body.position.x - start->body.position.x) < RUN_UP;
        if (berth == LDG_NO_INDEX || (berth == search.own && is_near)) {
            add_node(&search, node);
        } else if (berth != search.own && !ldg_berth_deck(works, berth)) {
            *end = node.trip;
            if (!ldg_ferry_transfer(ferry, (LdgTransfer){.to = berth}, end))
                continue;
            *start = trace_back(&search, node);
            return berth;
        }
    }
    return LDG_NO_INDEX;
}
