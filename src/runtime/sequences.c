/* Where a moving item is at a tick. All in integers, since bodies collide with it. */
#include "sequences.h"

#define WHOLE (1 << 24) /* of a step */

const LdgSequence *ldg_find_sequence(const LdgSequence *sequences, uint32_t count, uint32_t item)
{
    for (uint32_t first = 0; first < count;) {
        uint32_t middle = (first + count) / 2;
        if (sequences[middle].item == item)
            return &sequences[middle];
        if (sequences[middle].item < item)
            first = middle + 1;
        else
            count = middle;
    }
    return NULL;
}

/* ---- Time ---- */

/* Ticks into its period. One that has none is held to just outside its steps. */
static int32_t phase_at(const LdgSequence *sequence, int64_t tick)
{
    int32_t period = ldg_sequence_period(sequence), offset = ldg_seconds_to_ticks(sequence->offset);
    if (period == 0)
        return ldg_clamp((int64_t)ldg_clamp(tick, INT32_MIN, INT32_MAX) + offset, -1,
                         sequence->ticks + 1);
    return (int32_t)(((tick % period + offset) % period + period) % period);
}

/* Ticks into its steps. */
static int32_t time_of(const LdgSequence *sequence, int32_t phase)
{
    bool returns = sequence->play == LDG_PLAY_BACK_AND_FORTH && phase > sequence->ticks;
    return returns ? 2 * sequence->ticks - phase : phase;
}

const LdgSequenceStep *ldg_sequence_next_ending(const LdgSequence *sequence, int64_t tick,
                                                uint32_t *cursor)
{
    int32_t phase = phase_at(sequence, tick), period = ldg_sequence_period(sequence);
    while (!sequence->follows && *cursor < sequence->step_count) {
        const LdgSequenceStep *step = &sequence->steps[(*cursor)++];
        int32_t end = step->start + step->ticks;
        if (phase == (period ? end % period : end) ||
            (period && period > sequence->ticks && phase == (period - step->start) % period))
            return step;
    }
    return NULL;
}

/* ---- Progress ---- */

static int64_t ease(LdgEasing easing, int64_t part)
{
    int64_t square = part * part / WHOLE;
    if (easing == LDG_EASING_IN_OUT)
        return 3 * square - 2 * square * part / WHOLE;
    return easing == LDG_EASING_IN ? square : easing == LDG_EASING_OUT ? 2 * part - square : part;
}

static void approach(int32_t *value, int32_t goal, int64_t part)
{
    *value += (int32_t)ldg_div_round(((int64_t)goal - *value) * part, WHOLE);
}

static LdgTransform progress_at(const LdgSequence *sequence, int32_t time)
{
    LdgTransform progress = LDG_IDENTITY;
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        const LdgSequenceStep *step = &sequence->steps[i];
        int64_t spent = time - step->start;
        if (spent < 0)
            continue;
        int64_t part =
            spent < step->ticks ? ease(step->easing, spent * WHOLE / step->ticks) : WHOLE;
        if (step->action == LDG_ACTION_MOVE) {
            approach(&progress.position.x, step->to.x, part);
            approach(&progress.position.y, step->to.y, part);
        } else if (step->action == LDG_ACTION_SCALE) {
            approach(&progress.scale_x, step->scale_x, part);
            approach(&progress.scale_y, step->scale_y, part);
        } else if (step->action == LDG_ACTION_ROTATE) {
            approach(&progress.rotation, step->angle, part);
        }
    }
    return progress;
}

LdgTransform ldg_sequence_progress(const LdgSequence *sequence, int64_t tick)
{
    return progress_at(sequence, time_of(sequence, phase_at(sequence, tick)));
}

/* ---- Shifts ---- */

static LdgPoint add_in_world(LdgPoint point, int64_t x, int64_t y)
{
    return (LdgPoint){ldg_clamp(point.x + x, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                      ldg_clamp(point.y + y, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
}

/* In the units of a shift. */
static int64_t ratio_of(LdgScale to, LdgScale from)
{
    return ldg_clamp((int64_t)to * LDG_SHIFT_ONE / from, 0, 100 * LDG_SHIFT_ONE);
}

/* Of the matrix: a ratio times two sines. */
static int32_t term(int64_t ratio, int64_t first, int64_t second)
{
    return (int32_t)ldg_div_round(ratio * (first * second / LDG_SINE_ONE), LDG_SINE_ONE);
}

/* Turns back to the axes of the scale, scales, and turns forth. */
static LdgShift shift_between(const LdgSequence *sequence, LdgTransform from, LdgTransform to)
{
    int64_t x = ratio_of(to.scale_x, from.scale_x), y = ratio_of(to.scale_y, from.scale_y);
    LdgShift shift = {add_in_world(sequence->pivot, from.position.x, from.position.y),
                      add_in_world(sequence->pivot, to.position.x, to.position.y),
                      (int32_t)x,
                      0,
                      0,
                      (int32_t)y};
    if (x == y && from.rotation == to.rotation)
        return shift;
    LdgAngle back = from.rotation + sequence->axis, forth = to.rotation + sequence->axis;
    int32_t sines[] = {forth, ldg_complement(forth), back, ldg_complement(back)};
    ldg_take_sines(sines, 4);
    shift.xx = term(x, sines[1], sines[3]) + term(y, sines[0], sines[2]);
    shift.xy = term(x, sines[1], sines[2]) - term(y, sines[0], sines[3]);
    shift.yx = term(x, sines[0], sines[3]) - term(y, sines[1], sines[2]);
    shift.yy = term(x, sines[0], sines[2]) + term(y, sines[1], sines[3]);
    return shift;
}

LdgShift ldg_sequence_shift_at(const LdgSequence *sequence, int32_t time)
{
    return shift_between(sequence, LDG_IDENTITY, progress_at(sequence, time));
}

LdgShift ldg_sequence_shift(const LdgSequence *sequence, int64_t tick)
{
    if (!sequence)
        return (LdgShift){.xx = LDG_SHIFT_ONE, .yy = LDG_SHIFT_ONE};
    return ldg_sequence_shift_at(sequence, time_of(sequence, phase_at(sequence, tick)));
}

LdgPoint ldg_shift_point(const LdgShift *shift, LdgPoint point)
{
    int64_t x = (int64_t)point.x - shift->from.x, y = (int64_t)point.y - shift->from.y;
    return add_in_world(shift->to, ldg_div_round(shift->xx * x + shift->xy * y, LDG_SHIFT_ONE),
                        ldg_div_round(shift->yx * x + shift->yy * y, LDG_SHIFT_ONE));
}

LdgVertex ldg_shift_vertex(const LdgShift *shift, LdgVertex vertex)
{
    double x = ((double)vertex.x * LDG_PIXEL - shift->from.x) / LDG_SHIFT_ONE;
    double y = ((double)vertex.y * LDG_PIXEL - shift->from.y) / LDG_SHIFT_ONE;
    vertex.x = (float)((shift->to.x + shift->xx * x + shift->xy * y) / LDG_PIXEL);
    vertex.y = (float)((shift->to.y + shift->yx * x + shift->yy * y) / LDG_PIXEL);
    return vertex;
}

LdgPoint ldg_sequence_carry(const LdgSequence *sequence, int64_t tick, LdgPoint point)
{
    int32_t now = phase_at(sequence, tick), period = ldg_sequence_period(sequence);
    int32_t before = period ? (now + period - 1) % period : now - 1;
    LdgShift shift = shift_between(sequence, progress_at(sequence, time_of(sequence, before)),
                                   progress_at(sequence, time_of(sequence, before + 1)));
    return ldg_shift_point(&shift, point);
}
