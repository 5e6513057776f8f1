#include "passes.h"

#include <string.h>

#define MOST_STEP_TICKS 600

typedef struct {
    const LdgStretches *stretches;
    LdgDoorStates *doors;
    uint32_t state;
    const LdgGround *ground; /* of that state */
    GArray *passes;
    GHashTable *known; /* GBytes: all that tells each of those from another */
} Lister;

static void init_probe(const Lister *lister, LdgProbe *probe)
{
    ldg_probe_init(probe, &lister->ground->mover,
                   ldg_door_states_scene(lister->doors, lister->state), LDG_FORESIGHT);
}

/* ---- What a pass needs ---- */

typedef struct {
    LdgBody body;  /* with the harmful events of the whole way */
    LdgBox bounds; /* of the feet */
} Outcome;

static Outcome play(const Lister *lister, LdgPlace from, const LdgInputRun *runs, uint32_t count)
{
    LdgProbe probe;
    init_probe(lister, &probe);
    Outcome outcome = {ldg_ground_body_at(lister->ground, from),
                       ldg_box_between(from.point, from.point)};
    uint32_t events = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            ldg_mover_advance(&probe, &outcome.body, runs[i].input);
            LdgPoint feet = outcome.body.position;
            outcome.bounds = ldg_box_union(outcome.bounds, ldg_box_between(feet, feet));
            events |= outcome.body.events;
        }
    }
    outcome.body.events = events & LDG_EVENTS_HARMFUL;
    return outcome;
}

/* Whether it ends otherwise with that door the other way. */
static bool depends_on(const Lister *lister, uint32_t door, const LdgLink *link,
                       const LdgInputRun *runs, const LdgBody *end)
{
    ldg_door_states_toggle(lister->doors, lister->state, door);
    LdgBody other = play(lister, link->from, runs, link->run_count).body;
    ldg_door_states_toggle(lister->doors, lister->state, door);
    return !ldg_point_equal(other.position, end->position) || other.mode != end->mode ||
           other.events != end->events;
}

static bool is_open_in(const LdgDoorStates *doors, uint32_t state, uint32_t door)
{
    return ldg_scene_is_off(ldg_door_states_scene(doors, state), ldg_door_states_item(doors, door));
}

/* Whether a door is the same in all the states that have a stretch. */
static bool decides(const LdgDoorStates *doors, uint32_t door, const LdgStretch *stretch)
{
    for (uint32_t state = 0; state < doors->count; state++)
        if (stretch->states >> state & 1 &&
            is_open_in(doors, state, door) != is_open_in(doors, stretch->state, door))
            return false;
    return true;
}

static void add_need(const Lister *lister, GArray *needs, uint32_t door)
{
    LdgLinkDoorRow need;
    memset(&need, 0, sizeof need); /* lists are compared as bytes */
    need.item = (int32_t)ldg_door_states_item(lister->doors, door);
    need.is_open = is_open_in(lister->doors, lister->state, door);
    for (uint32_t i = 0; i < needs->len; i++)
        if (g_array_index(needs, LdgLinkDoorRow, i).item == need.item)
            return;
    g_array_append_val(needs, need);
}

/* The doors without which the stretch that it leads to is not there, and those on its way. */
static GArray *list_needs(const Lister *lister, const LdgLink *link, const LdgInputRun *runs,
                          const LdgStretch *end)
{
    GArray *needs = g_array_new(FALSE, FALSE, sizeof(LdgLinkDoorRow));
    const LdgDoorStates *doors = lister->doors;
    const LdgMovement *movement = &lister->ground->mover.movement;
    if (doors->count == 1)
        return needs;
    if (end->states + 1 != 1U << doors->count) {
        g_autoptr(GArray) spans = ldg_stretch_list_spans(lister->stretches, end);
        LdgBox bounds = LDG_EMPTY_BOX;
        for (uint32_t i = 0; i < spans->len; i++)
            bounds = ldg_box_union(bounds, g_array_index(spans, LdgSpanRow, i).bounds);
        g_autoptr(GArray) around = ldg_door_states_near(doors, movement, bounds);
        for (uint32_t i = 0; i < around->len; i++)
            if (decides(doors, g_array_index(around, uint32_t, i), end))
                add_need(lister, needs, g_array_index(around, uint32_t, i));
    }
    Outcome outcome = play(lister, link->from, runs, link->run_count);
    g_autoptr(GArray) near = ldg_door_states_near(doors, movement, outcome.bounds);
    for (uint32_t i = 0; i < near->len; i++)
        if (depends_on(lister, g_array_index(near, uint32_t, i), link, runs, &outcome.body))
            add_need(lister, needs, g_array_index(near, uint32_t, i));
    return needs;
}

/* ---- Passes ---- */

static void clear_pass(void *data)
{
    LdgPass *pass = data;
    g_bytes_unref(pass->runs);
    g_array_unref(pass->doors);
}

/* Most links are found in every state. */
static bool is_new(Lister *lister, const LdgPass *pass)
{
    GByteArray *key = g_byte_array_new();
    g_byte_array_append(key, (const void *)&pass->row, sizeof pass->row);
    g_byte_array_append(key, g_bytes_get_data(pass->runs, NULL),
                        (guint)g_bytes_get_size(pass->runs));
    for (uint32_t i = 0; i < pass->doors->len; i++)
        g_byte_array_append(key, (const void *)&g_array_index(pass->doors, LdgLinkDoorRow, i),
                            sizeof(LdgLinkDoorRow));
    return g_hash_table_add(lister->known, g_byte_array_free_to_bytes(key));
}

static void add_link(Lister *lister, const LdgLink *link, const LdgInputRun *runs)
{
    const LdgStretches *stretches = lister->stretches;
    LdgGraphLinkRow row = {.from = ldg_surface_along(lister->ground, link->from),
                           .to = ldg_surface_along(lister->ground, link->to),
                           .surface = ldg_stretches_find(stretches, lister->state, link->to),
                           .run_count = link->run_count,
                           .origin = ldg_stretches_find(stretches, lister->state, link->from)};
    if (row.surface == row.origin || link->period > 0)
        return;
    LdgPass pass = {row, g_bytes_new(runs, link->run_count * sizeof *runs),
                    list_needs(lister, link, runs, ldg_stretches_unique(stretches, row.surface))};
    if (lister->doors->count == 1 || is_new(lister, &pass))
        g_array_append_val(lister->passes, pass);
    else
        clear_pass(&pass);
}

/* ---- Steps across a cut ---- */

/* One tick at full speed, which a chaser may also hold from further off, and so need not stop. */
static bool stride_across(const Lister *lister, LdgLink *link, const LdgStretch *to, int way,
                          GArray *runs)
{
    const LdgMover *mover = &lister->ground->mover;
    LdgInputRun run = {.ticks = 1};
    LdgFixed from = ldg_surface_along(lister->ground, link->from);
    if (ldg_ground_is_pole(lister->ground, to->surface))
        run.input.climb =
            ldg_clamp(from + way * mover->climb_stride, to->along.left, to->along.right) - from;
    else
        run.input.move = way * mover->run_stride;
    LdgBody body = play(lister, link->from, &run, 1).body;
    LdgFixed along = ldg_surface_along(lister->ground, (LdgPlace){body.position, to->surface});
    if (body.events || body.mode == LDG_MODE_AIR || along < to->along.left ||
        along > to->along.right ||
        ldg_abs(ldg_surface_place_at(lister->ground, to->surface, along).point.y -
                body.position.y) > LDG_GROUND_TOLERANCE)
        return false;
    link->to.point = body.position;
    g_array_append_val(runs, run);
    return true;
}

/* To its very first place, as a chaser goes along any surface. */
static bool glide_across(const Lister *lister, LdgLink *link, const LdgStretch *to, int way,
                         GArray *runs)
{
    const LdgMover *mover = &lister->ground->mover;
    g_autoptr(GArray) spans = ldg_ground_list_span_rows(lister->ground, to->surface);
    LdgChain chain = {(const LdgSpanRow *)spans->data, spans->len};
    LdgGlide goal = {way > 0 ? to->along.left : to->along.right, mover->run_stride}, glide = goal;
    LdgProbe probe;
    init_probe(lister, &probe);
    LdgBody body = ldg_ground_body_at(lister->ground, link->from);
    while (body.position.x != goal.x || !ldg_body_is_still(mover, &body)) {
        if (runs->len == MOST_STEP_TICKS || (ldg_body_is_still(mover, &body) &&
                                             !ldg_choose_glide(&probe, chain, &body, goal, &glide)))
            return false;
        LdgInputRun run = {.ticks = 1, .input = ldg_glide_input(mover, &body, glide)};
        ldg_mover_advance(&probe, &body, run.input);
        g_array_append_val(runs, run);
    }
    link->to.point = body.position;
    return runs->len > 0;
}

static void add_step(Lister *lister, const LdgStretch *from, int way)
{
    const LdgStretch *to = from + way;
    LdgFixed end = way > 0 ? from->along.right : from->along.left;
    LdgLink link = {.from = ldg_surface_place_at(lister->ground, from->surface, end),
                    .to.surface = to->surface};
    bool is_pole = ldg_ground_is_pole(lister->ground, from->surface);
    if (!is_pole) {
        LdgProbe probe;
        init_probe(lister, &probe);
        link.from.point = ldg_exact_place(&probe, link.from.point);
    }
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(LdgInputRun));
    if (!stride_across(lister, &link, to, way, runs) &&
        (is_pole || !glide_across(lister, &link, to, way, runs)))
        return;
    link.run_count = runs->len;
    add_link(lister, &link, (const LdgInputRun *)runs->data);
}

static int compare_passes(const void *first, const void *second)
{
    const LdgGraphLinkRow *a = first, *b = second;
    return ldg_sign(a->origin != b->origin ? (int64_t)a->origin - b->origin
                                           : (int64_t)a->from - b->from);
}

GArray *ldg_list_passes(const LdgStretches *stretches, LdgDoorStates *doors)
{
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Lister lister = {stretches, doors, 0, NULL, g_array_new(FALSE, FALSE, sizeof(LdgPass)), known};
    g_array_set_clear_func(lister.passes, clear_pass);
    const LdgStretch *all = (const LdgStretch *)stretches->all->data;
    for (; lister.state < doors->count; lister.state++) {
        const LdgGraph *graph = stretches->graphs[lister.state];
        const uint32_t *first = stretches->first[lister.state];
        lister.ground = &graph->ground;
        for (uint32_t surface = 0; surface < ldg_graph_surface_count(graph); surface++) {
            for (uint32_t i = graph->first_link[surface]; i < graph->first_link[surface + 1]; i++)
                add_link(&lister, ldg_graph_link(graph, i),
                         ldg_graph_runs(graph, ldg_graph_link(graph, i)));
            for (uint32_t i = first[surface]; i + 1 < first[surface + 1]; i++) {
                add_step(&lister, &all[i], 1);
                add_step(&lister, &all[i + 1], -1);
            }
        }
    }
    g_array_sort(lister.passes, compare_passes);
    return lister.passes;
}
