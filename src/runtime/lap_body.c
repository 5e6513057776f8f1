/* A patrolling character's whole body, which its track does not hold. */
#include "chaser.h"
#include "level_build.h"

#define MOST_WORK 200000000 /* of the probe: enough for the longest leg */

LdgRunCursor ldg_lap_cursor(const LdgCharacter *character, uint32_t lap_tick)
{
    const LdgStep *step = character->lap.steps;
    int32_t left = (int32_t)lap_tick;
    for (; left >= step->ticks; step++)
        left -= step->ticks;
    uint32_t run = step->first_run;
    for (; left >= character->lap.runs[run].ticks; run++)
        left -= character->lap.runs[run].ticks;
    return (LdgRunCursor){run, left};
}

uint32_t ldg_lap_arrival(const LdgCharacter *character, LdgPoint place)
{
    const LdgLap *lap = &character->lap;
    uint32_t end = 0;
    for (uint32_t leg = 0, step = 0; leg < lap->stop_count; leg++) {
        for (uint32_t i = 0; i < lap->stops[leg].step_count; i++)
            end += (uint32_t)lap->steps[step++].ticks;
        const LdgStep *last = &lap->steps[step - 1];
        if (ldg_point_equal(last->to, place))
            return (end - (last->kind == LDG_STEP_WAIT ? (uint32_t)last->ticks : 0)) %
                   character->track_ticks;
    }
    return LDG_NO_INDEX;
}

/* The latest tick before `lap_tick` from which the lap can be played with a body at rest. */
static uint32_t find_rest(const LdgCharacter *character, const LdgMover *mover, uint32_t lap_tick)
{
    uint32_t rest = 0;
    if (mover->ground_rate == 0) {
        for (rest = lap_tick - 1; rest > 0 && character->track[rest].mode != LDG_MODE_GROUND;)
            rest--;
        return rest;
    }
    const LdgStep *step = character->lap.steps;
    for (uint32_t tick = 0; tick < lap_tick; tick += (uint32_t)step++->ticks)
        if (step->kind == LDG_STEP_WALK || step->kind == LDG_STEP_WAIT)
            rest = tick;
    return rest;
}

LdgBody ldg_character_body(const LdgLevel *level, const LdgCharacter *character, int64_t tick)
{
    LdgBody body = ldg_body_standing((LdgPoint){0, 0});
    LdgMover mover;
    if (!level || !character || !ldg_mover_init(&mover, &character->movement, NULL))
        return body;
    LdgScene scene = {level->world, NULL};
    if (character->track_ticks == 0) {
        ldg_mover_place(&mover, scene, character->position, &body);
        return body;
    }

    uint32_t lap_tick = ldg_character_lap_tick(character, tick);
    uint32_t end = lap_tick ? lap_tick : character->track_ticks;
    uint32_t rest = find_rest(character, &mover, end);
    LdgRunCursor cursor = ldg_lap_cursor(character, rest);
    LdgProbe probe;
    ldg_probe_init(&probe, &mover, scene, LDG_FORESIGHT);
    probe.work = &(int64_t){MOST_WORK};
    body.position = character->track[rest].position;
    for (; rest < end && !ldg_probe_is_spent(&probe); rest++)
        ldg_mover_advance(&probe, &body, ldg_run_cursor_take(&cursor, character->lap.runs));
    /* The track has the last word: on a ride, or should a later mover play the lap otherwise. */
    LdgFrame frame = character->track[lap_tick];
    if (!ldg_point_equal(body.position, frame.position) || body.mode != frame.mode) {
        LdgPoint before = character->track[end - 1].position;
        body = ldg_body_standing(frame.position);
        if (frame.mode == LDG_MODE_AIR) {
            ldg_body_launch(&mover, &body, 0);
            body.speed_y =
                ldg_clamp(((int64_t)frame.position.y - before.y) * LDG_SPEED_UNIT + mover.gravity,
                          -400 * LDG_PIXEL * LDG_SPEED_UNIT, mover.max_fall_speed);
        }
    }
    return body;
}
