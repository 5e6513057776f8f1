/* A patrol as plain steps. Nothing here allocates. */
#include "ledgework_steps.h"

#include "step_kinds.h"

#include <math.h>

#define TICK (1.0 / LDG_TICKS_PER_SECOND)

static double pixels(int64_t fixed)
{
    return (double)fixed / LDG_PIXEL;
}

static bool has_track(const LdgCharacter *character)
{
    return character && character->track_ticks > 0;
}

static const LdgFrame *frame_at(const LdgCharacter *character, uint32_t lap_tick)
{
    return &character->track[lap_tick % character->track_ticks];
}

const LdgStep *ldg_character_step(const LdgCharacter *character, int64_t tick, int32_t *elapsed)
{
    if (!has_track(character))
        return NULL;
    int32_t left = (int32_t)ldg_character_lap_tick(character, tick);
    const LdgStep *step = character->lap.steps;
    while (left >= step->ticks)
        left -= step++->ticks;
    if (elapsed)
        *elapsed = left;
    return step;
}

/* The mover goes at one speed for a whole tick, which a parabola has in the middle of that tick. */
static double takeoff_speed_y(const LdgCharacter *character, const LdgStep *step)
{
    const LdgMovement *movement = &character->movement;
    LdgInput input = character->lap.runs[step->first_run].input;
    LdgMover mover;
    /* By its input, since a file's `launch` may be that of a jump below min_jump_height. */
    if (step->kind == LDG_STEP_JUMP && ldg_mover_init(&mover, movement, NULL))
        return pixels(ldg_launch_velocity(&mover, 0, input.jump).y) -
               pixels(movement->gravity) * TICK / 2;
    double half =
        pixels(movement->fall_gravity ? movement->fall_gravity : movement->gravity) * TICK / 2;
    /* One that lets go falls at once. Walking off an edge uses up a tick. */
    return input.buttons & LDG_BUTTON_DROP ? half : -half;
}

bool ldg_character_arc(const LdgCharacter *character, int64_t tick, LdgArc *arc)
{
    int32_t elapsed;
    const LdgStep *step = ldg_character_step(character, tick, &elapsed);
    if (!step || !arc || (step->kind != LDG_STEP_JUMP && step->kind != LDG_STEP_DROP))
        return false;
    uint32_t start = ldg_character_lap_tick(character, tick) - (uint32_t)elapsed;
    int64_t stride = (int64_t)frame_at(character, start + 1)->position.x - step->from.x;
    *arc = (LdgArc){
        .x = pixels(step->from.x),
        .y = pixels(step->from.y),
        .speed_x = pixels(stride) / TICK,
        .speed_y = takeoff_speed_y(character, step),
        .to_x = pixels(step->to.x),
        .to_y = pixels(step->to.y),
        .seconds = step->ticks * TICK,
    };
    for (int32_t i = 1; i <= step->ticks; i++) {
        const LdgFrame *frame = frame_at(character, start + (uint32_t)i);
        double off = fabs(pixels(frame->position.x - (step->from.x + stride * i)));
        /* A landing cuts its tick short, and a catch takes the whole of one. */
        if ((i < step->ticks || frame->mode == LDG_MODE_AIR) && off > arc->stray)
            arc->stray = off;
        arc->events |= frame->events;
    }
    if (arc->events & LDG_EVENT_CATCH && step->ticks > 1)
        arc->seconds -= TICK;
    return true;
}

LdgTrackPoint ldg_character_track_point(const LdgCharacter *character, int64_t tick, double seconds)
{
    LdgPoint from = character ? character->position : (LdgPoint){0, 0}, to = from;
    double ticks = seconds > 0 ? seconds * LDG_TICKS_PER_SECOND : 0;
    ticks = ticks < LDG_MAX_LAP_TICKS ? ticks : LDG_MAX_LAP_TICKS;
    uint32_t whole = (uint32_t)ticks;
    if (has_track(character)) {
        uint32_t now = ldg_character_lap_tick(character, tick) + whole;
        from = frame_at(character, now)->position;
        to = frame_at(character, now + 1)->position;
    }
    double dx = pixels((int64_t)to.x - from.x), dy = pixels((int64_t)to.y - from.y);
    return (LdgTrackPoint){pixels(from.x) + dx * (ticks - whole),
                           pixels(from.y) + dy * (ticks - whole), dx / TICK, dy / TICK};
}

uint32_t ldg_character_visits(const LdgCharacter *character, int64_t after, int64_t until,
                              LdgVisit *visits, uint32_t capacity)
{
    if (!has_track(character) || !visits || until <= after)
        return 0;
    const LdgLap *lap = &character->lap;
    uint64_t span = (uint64_t)until - (uint64_t)after;
    int64_t end = -(int64_t)ldg_character_lap_tick(character, after); /* in ticks from `after` */
    uint32_t count = 0;
    for (uint32_t leg = 0; count < capacity;) {
        const LdgStop *from = &lap->stops[leg];
        int64_t start = end;
        for (uint32_t i = 0; i < from->step_count; i++)
            end += lap->steps[from->first_step + i].ticks;
        leg = (leg + 1) % lap->stop_count;
        const LdgStop *to = &lap->stops[leg];
        int64_t arrival = end - start < to->wait ? start : end - to->wait;
        if (arrival > 0 && (uint64_t)arrival > span)
            break;
        if (arrival > 0)
            visits[count++] = (LdgVisit){after + arrival, to};
    }
    return count;
}
