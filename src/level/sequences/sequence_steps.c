#include "sequence_steps.h"

#include "sequence.h"

#include <string.h>

#define TURN (360 * LDG_DEGREE)
#define USUAL_WAY (128 * LDG_PIXEL)
#define USUAL_TIME 2000 /* ms, like the next two */
#define USUAL_WAIT 1000
#define SPIN_TIME 4000
#define USUAL_EVENT "event"

/* ---- Reading ---- */

bool ldg_sequence_has_action(const LdgItemSequence *sequence, LdgAction action)
{
    return ldg_beat_find_step(sequence, (LdgBeat){0, sequence->step_count}, action) != LDG_NO_INDEX;
}

bool ldg_sequence_uses_pivot(const LdgItemSequence *sequence)
{
    return ldg_sequence_has_action(sequence, LDG_ACTION_SCALE) ||
           ldg_sequence_has_action(sequence, LDG_ACTION_ROTATE);
}

LdgTransform ldg_sequence_pose_before(const LdgItemSequence *sequence, uint32_t end)
{
    LdgTransform pose = LDG_IDENTITY;
    for (uint32_t i = 0; i < end; i++) {
        const LdgSequenceStep *step = &sequence->steps[i];
        if (step->action == LDG_ACTION_MOVE) {
            pose.position = step->to;
        } else if (step->action == LDG_ACTION_SCALE) {
            pose.scale_x = step->scale_x;
            pose.scale_y = step->scale_y;
        } else if (step->action == LDG_ACTION_ROTATE) {
            pose.rotation = step->angle;
        }
    }
    return pose;
}

uint32_t ldg_beat_find_step(const LdgItemSequence *sequence, LdgBeat beat, LdgAction action)
{
    for (uint32_t i = beat.end; i-- > beat.first;)
        if (sequence->steps[i].action == action)
            return i;
    return LDG_NO_INDEX;
}

LdgBeat ldg_sequence_find_beat(const LdgItemSequence *sequence, uint32_t step)
{
    LdgBeat beat = {0, 1};
    for (; beat.end < sequence->step_count; beat.end++) {
        const LdgSequenceStep *next = &sequence->steps[beat.end];
        if (next->together && ldg_beat_find_step(sequence, beat, next->action) == LDG_NO_INDEX)
            continue;
        if (beat.end > step)
            break;
        beat.first = beat.end;
    }
    return beat;
}

int32_t ldg_sequence_schedule(LdgItemSequence *sequence)
{
    return ldg_schedule_steps(sequence->steps, sequence->step_count);
}

static bool is_away(LdgTransform pose, LdgAction action)
{
    if (action == LDG_ACTION_MOVE)
        return pose.position.x || pose.position.y;
    if (action == LDG_ACTION_SCALE)
        return pose.scale_x != LDG_SCALE_ONE || pose.scale_y != LDG_SCALE_ONE;
    return pose.rotation % TURN != 0;
}

bool ldg_sequence_jumps_back(const LdgItemSequence *sequence)
{
    LdgTransform end = ldg_sequence_pose_before(sequence, sequence->step_count);
    return sequence->play == LDG_PLAY_LOOP &&
           (is_away(end, LDG_ACTION_MOVE) || is_away(end, LDG_ACTION_SCALE) ||
            is_away(end, LDG_ACTION_ROTATE));
}

/* ---- Adding ---- */

static int32_t held(int64_t value, LdgStepField field)
{
    return ldg_clamp(value, ldg_sequence_step_fields[field].least,
                     ldg_sequence_step_fields[field].most);
}

static void aim(LdgSequenceStep *step, LdgTransform goal)
{
    if (step->action == LDG_ACTION_MOVE) {
        step->to = (LdgPoint){held(goal.position.x, LDG_STEP_FIELD_TO),
                              held(goal.position.y, LDG_STEP_FIELD_TO)};
    } else if (step->action == LDG_ACTION_SCALE) {
        step->scale_x = held(goal.scale_x, LDG_STEP_FIELD_SCALE);
        step->scale_y = held(goal.scale_y, LDG_STEP_FIELD_SCALE);
    } else if (step->action == LDG_ACTION_ROTATE) {
        step->angle = held(goal.rotation, LDG_STEP_FIELD_ANGLE);
    }
}

/* For a step that is to be number `at`. */
static LdgSequenceStep suggest_step(const LdgItemSequence *sequence, uint32_t at, LdgAction action)
{
    LdgSequenceStep step = ldg_default_sequence_step(action);
    uint32_t like = ldg_beat_find_step(sequence, (LdgBeat){0, at}, action);
    if (action == LDG_ACTION_EVENT) {
        step.event = g_strdup(USUAL_EVENT);
    } else if (like != LDG_NO_INDEX) {
        step.time = sequence->steps[like].time;
        step.easing = sequence->steps[like].easing;
    } else if (action == LDG_ACTION_WAIT) {
        step.time = USUAL_WAIT;
    } else {
        step.time = USUAL_TIME;
        step.easing = LDG_EASING_IN_OUT;
    }
    LdgTransform goal = ldg_sequence_pose_before(sequence, at);
    goal.position.x += USUAL_WAY;
    goal.rotation += TURN / 4;
    goal.scale_x = goal.scale_y = (is_away(goal, LDG_ACTION_SCALE) ? 1 : 2) * LDG_SCALE_ONE;
    aim(&step, goal);
    return step;
}

/* Takes over its event. */
static uint32_t insert(LdgItemSequence *sequence, uint32_t at, LdgSequenceStep step)
{
    size_t count = sequence->step_count++;
    sequence->steps = g_realloc_n(sequence->steps, count + 1, sizeof step);
    memmove(&sequence->steps[at + 1], &sequence->steps[at], (count - at) * sizeof step);
    sequence->steps[at] = step;
    return at;
}

static bool has_room(const LdgItemSequence *sequence, uint32_t more)
{
    return sequence->step_count + more <= LDG_MAX_SEQUENCE_STEPS;
}

uint32_t ldg_sequence_add_step(LdgItemSequence *sequence, uint32_t after, LdgAction action)
{
    if (!has_room(sequence, 1))
        return LDG_NO_INDEX;
    uint32_t at =
        after == LDG_NO_INDEX ? sequence->step_count : ldg_sequence_find_beat(sequence, after).end;
    LdgSequenceStep step = suggest_step(sequence, at, action);
    if (sequence->step_count == 0)
        sequence->play = action == LDG_ACTION_ROTATE ? LDG_PLAY_LOOP : LDG_PLAY_BACK_AND_FORTH;
    if (sequence->step_count == 0 && action == LDG_ACTION_ROTATE) {
        step.angle = TURN;
        step.time = SPIN_TIME;
        step.easing = LDG_EASING_LINEAR;
    }
    return insert(sequence, at, step);
}

static uint32_t join_beat(LdgItemSequence *sequence, LdgBeat beat, LdgAction action)
{
    LdgSequenceStep step = suggest_step(sequence, beat.end, action);
    step.together = true;
    for (uint32_t i = beat.end; i-- > beat.first;) {
        const LdgSequenceStep *other = &sequence->steps[i];
        if (ldg_action_has_field(other->action, LDG_STEP_FIELD_TIME))
            step.time = other->time;
        if (ldg_action_has_field(other->action, LDG_STEP_FIELD_EASING))
            step.easing = other->easing;
    }
    return insert(sequence, beat.end, step);
}

uint32_t ldg_sequence_aim_beat(LdgItemSequence *sequence, uint32_t step, LdgAction action,
                               LdgTransform goal)
{
    LdgBeat beat = ldg_sequence_find_beat(sequence, step);
    uint32_t index = ldg_beat_find_step(sequence, beat, action);
    if (index == LDG_NO_INDEX && has_room(sequence, 1))
        index = join_beat(sequence, beat, action);
    if (index != LDG_NO_INDEX)
        aim(&sequence->steps[index], goal);
    return index;
}

uint32_t ldg_sequence_add_way_back(LdgItemSequence *sequence)
{
    LdgTransform end = ldg_sequence_pose_before(sequence, sequence->step_count);
    LdgTransform home = LDG_IDENTITY;
    home.rotation = (LdgAngle)ldg_div_round(end.rotation, TURN) * TURN;
    uint32_t first = LDG_NO_INDEX, count = 0;
    for (LdgAction action = 0; action < LDG_ACTION_WAIT; action++)
        count += is_away(end, action);
    for (LdgAction action = 0; action < LDG_ACTION_WAIT && has_room(sequence, count); action++) {
        if (!is_away(end, action))
            continue;
        if (first == LDG_NO_INDEX)
            first = ldg_sequence_add_step(sequence, LDG_NO_INDEX, action);
        ldg_sequence_aim_beat(sequence, first, action, home);
        count--;
    }
    return first;
}

/* ---- Removing and ordering ---- */

/* The caller gets its event. */
static LdgSequenceStep take_out(LdgItemSequence *sequence, uint32_t index)
{
    LdgSequenceStep *steps = sequence->steps, step = steps[index];
    memmove(&steps[index], &steps[index + 1], (--sequence->step_count - index) * sizeof step);
    if (index < sequence->step_count)
        steps[index].together &= step.together && index > 0;
    return step;
}

void ldg_sequence_remove_step(LdgItemSequence *sequence, uint32_t step)
{
    LdgSequenceStep gone = take_out(sequence, step);
    ldg_fields_clear(ldg_sequence_step_fields, &gone);
}

uint32_t ldg_sequence_place_step(LdgItemSequence *sequence, uint32_t step, LdgPlacing placing,
                                 uint32_t other)
{
    LdgBeat beat = ldg_sequence_find_beat(sequence, other);
    bool is_own = step >= beat.first && step < beat.end;
    if (is_own && (placing == LDG_PLACING_WITH || beat.end - beat.first == 1))
        return step;
    LdgSequenceStep moved = take_out(sequence, step);
    uint32_t at = placing == LDG_PLACING_BEFORE ? beat.first : beat.end;
    at -= step < at;
    moved.together = placing == LDG_PLACING_WITH;
    if (!moved.together && at < sequence->step_count)
        sequence->steps[at].together = false;
    return insert(sequence, at, moved);
}

/* Whether a step starts with the one before goes with the place, so the beats keep their sizes. */
void ldg_sequence_swap_step(LdgItemSequence *sequence, uint32_t step, int direction)
{
    LdgSequenceStep *one = &sequence->steps[step], *other = one + direction;
    LdgSequenceStep first = *one, second = *other;
    *one = second;
    *other = first;
    one->together = first.together;
    other->together = second.together;
}

/* ---- Changing one ---- */

void ldg_sequence_set_action(LdgItemSequence *sequence, uint32_t step, LdgAction action)
{
    LdgSequenceStep old = sequence->steps[step];
    if (old.action == action)
        return;
    LdgSequenceStep now = suggest_step(sequence, step, action);
    now.together = old.together;
    if (ldg_action_has_field(old.action, LDG_STEP_FIELD_TIME) &&
        ldg_action_has_field(action, LDG_STEP_FIELD_TIME))
        now.time = old.time;
    if (ldg_action_has_field(old.action, LDG_STEP_FIELD_EASING) &&
        ldg_action_has_field(action, LDG_STEP_FIELD_EASING))
        now.easing = old.easing;
    ldg_fields_clear(ldg_sequence_step_fields, &old);
    sequence->steps[step] = now;
}

void ldg_sequence_set_ticks(LdgItemSequence *sequence, uint32_t step, int64_t ticks)
{
    ticks = ldg_clamp(ticks, 1, INT32_MAX);
    sequence->steps[step].time =
        held(ldg_div_round(ticks * 1000, LDG_TICKS_PER_SECOND), LDG_STEP_FIELD_TIME);
}
