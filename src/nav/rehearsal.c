#include "rehearsal.h"

#include "messages.h"

const char *ldg_mishap_describe(LdgMishap mishap)
{
    switch (mishap) {
    case LDG_MISHAP_DISPLACED:
        return _("it no longer stands where its lap starts");
    case LDG_MISHAP_BLOCKED:
        return _("something is in the way");
    case LDG_MISHAP_NO_GROUND:
        return _("the ground is no longer there");
    case LDG_MISHAP_NO_HOLD:
        return _("there is nothing to climb");
    case LDG_MISHAP_HAZARD:
        return _("it runs into a hazard");
    case LDG_MISHAP_CRUSHED:
        return _("it is crushed");
    case LDG_MISHAP_OUT_OF_TIME:
        return _("it is not in time with something that moves there");
    case LDG_MISHAP_TOO_DEEP:
        return _("the fall is longer than its max_fall");
    case LDG_MISHAP_TOO_FAR:
        return _("the jump is longer than its max_jump_distance");
    default:
        return _("the ground or its movement has changed");
    }
}

typedef struct {
    LdgProbe probe; /* of what stands still */
    LdgRunner runner;
    LdgBody body;
    GArray *frames;
    int32_t lap_ticks;
    /* The first sign of trouble in a step. A sound step may show one too, as when it slides up a
     * wall, so it counts only if the step fails. */
    LdgLegTrial sign;
} Actor;

static void record_frame(Actor *actor, int facing)
{
    const LdgBody *body = &actor->body;
    LdgFrame frame = {body->position, (uint16_t)body->events, (uint8_t)body->mode, (int8_t)facing};
    g_array_append_val(actor->frames, frame);
}

static void note_sign(Actor *actor, LdgMishap mishap, LdgPoint spot)
{
    if (mishap && !actor->sign.mishap)
        actor->sign = (LdgLegTrial){.mishap = mishap, .spot = spot, .last = actor->frames->len - 1};
}

static bool is_on_foot(const LdgStep *step)
{
    return step->kind == LDG_STEP_WALK || step->kind == LDG_STEP_RUN;
}

static LdgMishap read_tick(const LdgStep *step, const LdgBody *before, const LdgBody *body,
                           bool is_last)
{
    if (body->events & LDG_EVENT_CRUSHED)
        return LDG_MISHAP_CRUSHED;
    if (body->events & LDG_EVENT_HAZARD)
        return LDG_MISHAP_HAZARD;
    if (body->events & (LDG_EVENT_WALL | LDG_EVENT_CEILING | LDG_EVENT_WEDGED))
        return LDG_MISHAP_BLOCKED;
    if (body->mode == LDG_MODE_AIR &&
        (is_on_foot(step) || step->kind == LDG_STEP_WAIT || step->kind == LDG_STEP_RIDE))
        return LDG_MISHAP_NO_GROUND;
    if (step->kind == LDG_STEP_CLIMB && !is_last &&
        (body->mode == LDG_MODE_AIR ||
         (body->mode == LDG_MODE_GROUND && ldg_point_equal(before->position, body->position))))
        return LDG_MISHAP_NO_HOLD;
    bool lands_early = body->events & LDG_EVENT_LAND && body->position.y < step->to.y;
    return lands_early && !is_last ? LDG_MISHAP_BLOCKED : LDG_MISHAP_NONE;
}

/* For a step that came to the right place, or that showed no sign on the way to a wrong one. */
static LdgMishap read_end(const Actor *actor, const LdgStep *step, const LdgStep *next)
{
    const LdgBody *body = &actor->body;
    if (ldg_probe_overlaps(&actor->probe, LDG_COLLISION_SOLID, step->to, step->to))
        return LDG_MISHAP_BLOCKED;
    if (body->events & LDG_EVENT_TOO_FAR)
        return LDG_MISHAP_TOO_FAR;
    /* A landing would have cut the last tick short. */
    bool is_over_the_place =
        ldg_abs(body->position.x - step->to.x) <= actor->probe.mover->run_stride &&
        body->position.y >= step->to.y;
    if (body->mode == LDG_MODE_AIR && is_over_the_place && next && next->kind != LDG_STEP_JUMP)
        return next->kind == LDG_STEP_CLIMB ? LDG_MISHAP_NO_HOLD : LDG_MISHAP_NO_GROUND;
    return body->events & LDG_EVENT_TOO_DEEP ? LDG_MISHAP_TOO_DEEP : LDG_MISHAP_ASTRAY;
}

/* Whether no tick was harmful. */
static bool play_runs(Actor *actor, const LdgLap *lap, const LdgStep *step)
{
    const LdgInputRun *runs = lap->runs + step->first_run;
    int32_t left = step->ticks;
    for (uint32_t i = 0; i < step->run_count; i++) {
        for (int32_t tick = 0; tick < runs[i].ticks; tick++) {
            LdgBody before = actor->body, *body = &actor->body;
            ldg_runner_step(&actor->runner, body, runs[i].input);
            record_frame(actor, step->to.x < step->from.x ? -1 : 1);
            note_sign(actor, read_tick(step, &before, body, --left == 0), body->position);
            if (!ldg_rhythm_suits(actor->runner.rhythm, actor->lap_ticks)) {
                actor->sign.mishap = LDG_MISHAP_NONE;
                note_sign(actor, LDG_MISHAP_OUT_OF_TIME, body->position);
                return false;
            }
            if (body->events & LDG_EVENTS_HARMFUL)
                return false;
        }
    }
    return true;
}

/* Leaves the mishap in `sign` if it fails. */
static bool play_step(Actor *actor, const LdgLap *lap, const LdgStep *step, const LdgStep *next)
{
    LdgBody *body = &actor->body;
    actor->sign.mishap = LDG_MISHAP_NONE;
    if (ldg_probe_overlaps(&actor->probe, LDG_COLLISION_SOLID, body->position, body->position))
        note_sign(actor, LDG_MISHAP_BLOCKED, body->position);
    bool arrives = ldg_point_equal(body->position, step->from) && play_runs(actor, lap, step) &&
                   ldg_point_equal(body->position, step->to);
    if (arrives && (next || (body->mode == LDG_MODE_GROUND && body->speed_x == 0)))
        return true;
    note_sign(actor, read_end(actor, step, next), step->to);
    return false;
}

static LdgLegTrial try_leg(Actor *actor, const LdgLap *lap, uint32_t leg)
{
    const LdgStop *stop = &lap->stops[leg];
    LdgLegTrial trial = {.first = actor->frames->len};
    actor->body = ldg_body_standing(stop->place);
    actor->runner.tick = ldg_lap_leg_tick(lap, leg);
    actor->runner.rhythm = (LdgRhythm){0};
    record_frame(actor, stop->facing);
    uint32_t end = stop->first_step + stop->step_count;
    for (uint32_t i = stop->first_step; i < end && !trial.mishap; i++) {
        if (play_step(actor, lap, &lap->steps[i], i + 1 < end ? &lap->steps[i + 1] : NULL))
            continue;
        g_array_set_size(actor->frames, actor->sign.last + 1);
        trial = (LdgLegTrial){actor->sign.mishap, actor->sign.spot, i, trial.first, 0};
    }
    trial.last = actor->frames->len - 1;
    return trial;
}

static LdgLegTrial try_start(const LdgRehearsal *rehearsal, const LdgMover *mover, LdgScene scene,
                             LdgPoint position)
{
    LdgPoint start = rehearsal->lap->stops[0].place;
    LdgBody body;
    if (ldg_mover_place(mover, scene, position, &body) != LDG_FOOTING_FOUND ||
        !ldg_boxes_meet(ldg_start_bounds(mover, body.position), ldg_box_between(start, start)))
        return (LdgLegTrial){.mishap = LDG_MISHAP_DISPLACED, .spot = start};
    if (rehearsal->broken_count > 0)
        return (LdgLegTrial){0};
    /* Legs that each play may yet fail to close. */
    g_autoptr(GArray) track = ldg_lap_replay(rehearsal->lap, mover, scene, position);
    return (LdgLegTrial){.mishap = track ? LDG_MISHAP_NONE : LDG_MISHAP_ASTRAY, .spot = start};
}

LdgRehearsal *ldg_rehearse(const LdgLap *lap, const LdgMover *mover, LdgScene scene,
                           LdgPoint position)
{
    LdgRehearsal *rehearsal = g_atomic_rc_box_new0(LdgRehearsal);
    rehearsal->lap = ldg_lap_new(lap);
    rehearsal->frames = g_array_new(FALSE, FALSE, sizeof(LdgFrame));
    rehearsal->legs = g_new(LdgLegTrial, lap->stop_count);
    Actor actor = {.frames = rehearsal->frames, .lap_ticks = ldg_lap_ticks(lap)};
    ldg_probe_init(&actor.probe, mover, scene, LDG_FORESIGHT);
    ldg_runner_init(&actor.runner, mover, scene, 0);
    for (uint32_t leg = 0; leg < lap->stop_count; leg++) {
        rehearsal->legs[leg] = try_leg(&actor, lap, leg);
        rehearsal->broken_count += rehearsal->legs[leg].mishap != LDG_MISHAP_NONE;
    }
    ldg_runner_clear(&actor.runner);
    rehearsal->start = try_start(rehearsal, mover, scene, position);
    return rehearsal;
}

LdgRehearsal *ldg_rehearsal_ref(const LdgRehearsal *rehearsal)
{
    return g_atomic_rc_box_acquire((LdgRehearsal *)rehearsal);
}

static void clear_rehearsal(void *data)
{
    LdgRehearsal *rehearsal = data;
    ldg_lap_unref(rehearsal->lap);
    g_array_unref(rehearsal->frames);
    g_free(rehearsal->legs);
}

void ldg_rehearsal_unref(LdgRehearsal *rehearsal)
{
    g_atomic_rc_box_release_full(rehearsal, clear_rehearsal);
}
