#include "brute_force.h"

typedef struct {
    LdgBody body;
    guint before; /* in the queue */
} State;

typedef struct {
    const LdgReach *reach;
    const LdgMover *mover;
    LdgProbe probe;
    LdgFixed cell;
    GHashTable *cells;
    GArray *queue; /* State */
    bool *found;   /* for each surface */
    MissedWay missed;
} Flood;

static gsize cell_of(const Flood *flood, const LdgBody *body)
{
    const LdgMover *mover = flood->mover;
    int64_t top = (int64_t)mover->run_stride * LDG_SPEED_UNIT;
    bool has_momentum = body->mode == LDG_MODE_AIR ? mover->air_rate : mover->ground_rate;
    LdgFixed cell = body->mode == LDG_MODE_AIR ? flood->cell : 1;
    /* Away from flight, each tick's progress counts, or it would stall within a cell. */
    const int64_t parts[] = {ldg_div_floor(body->position.x, MAX(cell, mover->run_stride / 2)),
                             ldg_div_floor(body->position.y, MAX(cell, LDG_PIXEL / 2)),
                             ldg_div_floor(body->speed_y, 2 * LDG_PIXEL * LDG_SPEED_UNIT),
                             has_momentum ? body->speed_x * 2 / top : 0,
                             body->mode,
                             body->air_jumps,
                             body->wall};
    gsize key = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        key = key * 1000003 + (gsize)parts[i];
    return key;
}

static bool step(Flood *flood, LdgBody *body, LdgInput input)
{
    ldg_mover_advance(&flood->probe, body, input);
    return !(body->events & LDG_EVENTS_HARMFUL) &&
           body->position.y <= ldg_ground_floor(&flood->reach->graph->ground);
}

static bool come_to_rest(Flood *flood, LdgBody *body)
{
    while (body->mode == LDG_MODE_HANG || (body->mode == LDG_MODE_GROUND && body->speed_x != 0))
        if (!step(flood, body, (LdgInput){0}))
            return false;
    return body->mode == LDG_MODE_GROUND;
}

static void report_way(const Flood *flood, State state)
{
    g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(LdgBody));
    g_array_append_val(way, state.body);
    do {
        state = g_array_index(flood->queue, State, state.before);
        g_array_prepend_val(way, state.body);
    } while (state.body.mode != LDG_MODE_GROUND);
    const LdgSpan *left = ldg_ground_locate(&flood->reach->graph->ground, state.body.position);
    if (!left || flood->reach->access[left->surface])
        flood->missed(way);
}

static void note_ground(Flood *flood, State state)
{
    const LdgGround *ground = &flood->reach->graph->ground;
    const LdgSpan *span = ldg_ground_locate(ground, state.body.position);
    if (!span || flood->found[span->surface] || !come_to_rest(flood, &state.body) ||
        !(span = ldg_ground_locate(ground, state.body.position)))
        return;
    if (flood->missed && !flood->reach->access[span->surface])
        report_way(flood, state);
    flood->found[span->surface] = true;
}

/* Holds an input until the body is in another cell. */
static void try_input(Flood *flood, State state, LdgInput input)
{
    gsize first = cell_of(flood, &state.body), key = first;
    for (int tick = 0; tick < 30 && key == first; tick++, input.jump = 0) {
        uint32_t mode = state.body.mode;
        if (!step(flood, &state.body, input))
            return;
        bool has_landed = mode == LDG_MODE_AIR &&
                          (state.body.mode == LDG_MODE_GROUND || state.body.mode == LDG_MODE_HANG);
        if (has_landed && !come_to_rest(flood, &state.body))
            return;
        key = cell_of(flood, &state.body);
        if (mode == LDG_MODE_GROUND && state.body.mode == mode && input.move == 0 &&
            state.body.speed_x == 0)
            break;
    }
    if (!g_hash_table_add(flood->cells, GSIZE_TO_POINTER(key)))
        return;
    if (state.body.mode == LDG_MODE_GROUND)
        note_ground(flood, state);
    g_array_append_val(flood->queue, state);
}

static void try_inputs(Flood *flood, State state, LdgFixed move)
{
    const LdgMovement *movement = &flood->mover->movement;
    bool flies = state.body.mode == LDG_MODE_AIR;
    try_input(flood, state, (LdgInput){.move = move});
    if (!flies || state.body.air_jumps < movement->air_jumps || movement->wall_jump)
        for (int thirds = 3; thirds > 0; thirds--)
            try_input(flood, state,
                      (LdgInput){.move = move, .jump = movement->jump_height * thirds / 3});
    if (!flies || movement->ledge_grab)
        try_input(flood, state,
                  (LdgInput){.move = move, .buttons = flies ? LDG_BUTTON_GRAB : LDG_BUTTON_DROP});
    for (int way = -1; movement->climb_speed && move == 0 && way <= 1; way += 2)
        try_input(flood, state, (LdgInput){.climb = way * flood->mover->climb_stride});
}

Recall measure_recall(const LdgReach *reach, LdgFixed cell, MissedWay missed)
{
    const LdgGround *ground = &reach->graph->ground;
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(State));
    g_autofree bool *found = g_new0(bool, ground->surfaces->len);
    Flood flood = {.reach = reach,
                   .mover = &ground->mover,
                   .cell = cell,
                   .cells = cells,
                   .queue = queue,
                   .found = found,
                   .missed = missed};
    ldg_probe_init(&flood.probe, &ground->mover, ground->scene, 0);
    State start = {ldg_body_standing(reach->start.point), 0};
    g_array_append_val(queue, start);
    for (guint i = 0; i < queue->len; i++)
        for (int way = -1; way <= 1; way++)
            try_inputs(&flood, (State){g_array_index(queue, State, i).body, i},
                       way * ground->mover.run_stride);

    Recall recall = {0};
    for (uint32_t surface = 0; surface < ground->first_pole; surface++) {
        recall.found += found[surface];
        recall.missed += found[surface] && !reach->access[surface];
    }
    return recall;
}
