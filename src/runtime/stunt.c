/* Every stunt is rehearsed with the mover first, from the very body that is to play it. */
#include "chaser.h"

#define MOST_IMPROVISED_TICKS 240
#define MOST_OVERTIME_TICKS 120      /* in the air, after a link's runs */
#define TICK_REACH (400 * LDG_PIXEL) /* further than any body goes in a tick */

/* What is held against an improvised stunt. */
#define HARM_COST 2 /* for each tick */
#define ASTRAY_COST 1

uint32_t ldg_chaser_footing(LdgChaser *chaser, const LdgBody *body, uint32_t likely)
{
    if (body->mode == LDG_MODE_AIR)
        return LDG_NO_INDEX;
    uint32_t surface = ldg_graph_locate(chaser->graph, body, likely);
    if (surface == LDG_NO_INDEX || ldg_body_is_still(&chaser->graph->mover, body))
        return surface;
    LdgBody braking = *body;
    while (braking.speed_x != 0)
        if (!ldg_try_tick(&chaser->probe, &braking, (LdgInput){0}) ||
            braking.mode != LDG_MODE_GROUND || braking.events & LDG_EVENTS_HARMFUL)
            return LDG_NO_INDEX;
    return ldg_graph_locate(chaser->graph, &braking, surface) == surface ? surface : LDG_NO_INDEX;
}

bool ldg_chaser_try_tick(LdgChaser *chaser, int32_t later, LdgBody *body, LdgInput input)
{
    LdgScene scene = chaser->probe.scene;
    if (!scene.world->moved)
        return ldg_try_tick(&chaser->probe, body, input);
    if (later && chaser->scratch) {
        LdgBox near = ldg_box_between(body->position, body->position);
        LdgFixed reach =
            chaser->graph->mover.movement.height + chaser->graph->mover.movement.width + TICK_REACH;
        *chaser->probe.work -= scene.world->parts->pieces.count;
        scene.world = ldg_world_near(scene.world, scene.world->tick + later,
                                     ldg_box_grow(near, reach, reach), chaser->scratch);
    }
    LdgProbe probe;
    ldg_probe_init(&probe, chaser->probe.mover, scene, 0);
    probe.work = chaser->probe.work;
    uint32_t events = ldg_shove(&probe, body);
    bool has_played = ldg_try_tick(&probe, body, input);
    body->events |= events;
    return has_played;
}

static bool has_runs_left(const LdgBakedGraph *graph, const LdgStunt *stunt)
{
    return stunt->link < graph->link_count &&
           stunt->cursor.run < graph->links[stunt->link].run_count;
}

LdgInput ldg_stunt_play(const LdgBakedGraph *graph, LdgStunt *stunt, const LdgBody *body)
{
    LdgInput input = stunt->held;
    if (has_runs_left(graph, stunt))
        input =
            ldg_run_cursor_take(&stunt->cursor, graph->runs + graph->links[stunt->link].first_run);
    else if (body->events & LDG_EVENT_LAND && stunt->cursor.played)
        input = (LdgInput){0};
    else
        stunt->cursor.played = 1;
    /* A climber's `move` goes on, but a jump or a drop is asked for once. */
    stunt->held = (LdgInput){input.move, 0, input.buttons & LDG_BUTTON_GRAB, input.climb};
    return input;
}

/* Plays a copy until it has a footing, and gives how many of its ticks did harm; or -1. */
static int32_t rehearse(LdgChaser *chaser, LdgStunt *stunt, LdgBody body)
{
    const LdgBakedGraph *graph = chaser->graph;
    bool is_link = stunt->link < graph->link_count;
    uint32_t wanted = is_link ? graph->links[stunt->link].surface : LDG_NO_INDEX;
    int32_t spare = is_link ? MOST_OVERTIME_TICKS : MOST_IMPROVISED_TICKS, harm = 0;
    LdgStunt copy = *stunt;
    for (int32_t ticks = 1;; ticks++) {
        if (!has_runs_left(graph, &copy) &&
            (spare-- == 0 || (is_link && body.mode == LDG_MODE_GROUND && body.speed_x == 0)))
            return -1;
        if (!ldg_chaser_try_tick(chaser, ticks - 1, &body, ldg_stunt_play(graph, &copy, &body)))
            return -1;
        harm += (body.events & LDG_EVENTS_HARMFUL) != 0;
        if ((harm && is_link) || body.events & (LDG_EVENT_WEDGED | LDG_EVENT_OUTSIDE))
            return -1;
        if (body.mode == LDG_MODE_AIR ||
            (is_link && ldg_graph_locate(graph, &body, wanted) != wanted))
            continue;
        stunt->surface = ldg_chaser_footing(chaser, &body, wanted);
        if (stunt->surface != LDG_NO_INDEX) {
            stunt->ticks = ticks;
            stunt->end_x = body.position.x;
            return harm;
        }
    }
}

bool ldg_stunt_resume(LdgChaser *chaser, LdgStunt *stunt, const LdgBody *body)
{
    stunt->ticks = 0;
    return stunt->link < chaser->graph->link_count && rehearse(chaser, stunt, *body) == 0;
}

bool ldg_stunt_begin(LdgChaser *chaser, LdgStunt *stunt, uint32_t link, const LdgBody *body)
{
    *stunt = (LdgStunt){.link = link};
    return ldg_stunt_resume(chaser, stunt, body);
}

static bool is_safe_at_rest(LdgChaser *chaser)
{
    LdgBody body = chaser->body;
    ldg_chaser_try_tick(chaser, 0, &body, (LdgInput){0});
    return !(body.events & LDG_EVENTS_HARMFUL) && body.mode != LDG_MODE_AIR &&
           (body.events & LDG_EVENT_RIDE || ldg_point_equal(body.position, chaser->body.position));
}

bool ldg_stunt_improvise(LdgChaser *chaser)
{
    static const int8_t eighths[] = {0, 2, -2, 4, -4, 8, -8};
    const LdgBakedGraph *graph = chaser->graph;
    const LdgMover *mover = &graph->mover;
    const LdgInput acts[] = {{.buttons = LDG_BUTTON_GRAB},
                             {.climb = -mover->climb_stride},
                             {.jump = mover->movement.jump_height, .buttons = LDG_BUTTON_GRAB},
                             {.buttons = LDG_BUTTON_DROP}};
    uint32_t home = graph->surfaces[chaser->state.home.surface].district;
    const int32_t too_much = is_safe_at_rest(chaser) ? HARM_COST : INT32_MAX;
    int32_t least = too_much;
    for (size_t i = 0; i < sizeof eighths * (sizeof acts / sizeof *acts) && least > 0; i++) {
        LdgStunt stunt = {.link = LDG_NO_INDEX, .held = acts[i / sizeof eighths]};
        stunt.held.move = eighths[i % sizeof eighths] * mover->run_stride / 8;
        int32_t harm = rehearse(chaser, &stunt, chaser->body);
        if (harm < 0)
            continue;
        int32_t cost =
            harm * HARM_COST + (graph->surfaces[stunt.surface].district != home) * ASTRAY_COST;
        if (cost < least) {
            least = cost;
            chaser->state.stunt = stunt;
        }
    }
    return least < too_much;
}
