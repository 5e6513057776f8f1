#include "lap_chart.h"

#include "messages.h"
#include "pen.h"

#include <math.h>

static int32_t wrap(int64_t tick, int64_t period)
{
    return (int32_t)((tick % period + period) % period);
}

/* `first` is the track's tick at which the step begins. */
static LdgMarkKind kind_of_step(const LdgCharacter *character, const LdgStep *step, int32_t first)
{
    LdgFrame frame = character->track[wrap(first + 1, character->track_ticks)];
    if (step->kind == LDG_STEP_DROP)
        return LDG_MARK_DROP;
    if (step->kind == LDG_STEP_CLIMB)
        return frame.mode == LDG_MODE_HANG ? LDG_MARK_PULL_UP : LDG_MARK_CLIMB;
    return frame.events & LDG_EVENT_AIR_JUMP    ? LDG_MARK_AIR_JUMP
           : frame.events & LDG_EVENT_WALL_JUMP ? LDG_MARK_WALL_JUMP
                                                : LDG_MARK_JUMP;
}

/* The leg and the stop that it arrives at. Gives the track's tick at its end. */
static int32_t chart_leg(GArray *marks, const LdgCharacter *character, uint32_t leg, int32_t tick)
{
    const LdgLap *lap = &character->lap;
    const LdgStep *step = lap->steps + lap->stops[leg].first_step;
    int32_t wait = 0;
    for (uint32_t i = 0; i < lap->stops[leg].step_count; i++, tick += step++->ticks) {
        wait = step->kind == LDG_STEP_WAIT ? step->ticks : 0;
        if (step->kind != LDG_STEP_JUMP && step->kind != LDG_STEP_DROP &&
            step->kind != LDG_STEP_CLIMB)
            continue;
        LdgMark mark = {
            kind_of_step(character, step, tick), tick, step->ticks, leg, step->from, step->to};
        g_array_append_val(marks, mark);
    }
    uint32_t next = (leg + 1) % lap->stop_count;
    LdgPoint place = lap->stops[next].place;
    LdgMark stop = {LDG_MARK_STOP, tick - wait, wait, next, place, place};
    g_array_append_val(marks, stop);
    return tick;
}

static int compare_starts(const void *a, const void *b)
{
    return ((const LdgMark *)a)->start - ((const LdgMark *)b)->start;
}

GArray *ldg_chart_lap(const LdgCharacter *character)
{
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(LdgMark));
    int32_t tick = 0, length = (int32_t)character->track_ticks;
    if (length == 0)
        return marks;
    for (uint32_t leg = 0; leg < character->lap.stop_count; leg++)
        tick = chart_leg(marks, character, leg, tick);
    for (guint i = 0; i < marks->len; i++) {
        LdgMark *mark = &g_array_index(marks, LdgMark, i);
        mark->start = wrap((int64_t)mark->start - character->offset, length);
    }
    g_array_sort(marks, compare_starts);
    return marks;
}

int64_t ldg_chart_next(const GArray *marks, int32_t lap_ticks, int64_t tick, int direction)
{
    int64_t nearest = lap_ticks;
    for (guint i = 0; i < marks->len; i++) {
        int64_t way = (g_array_index(marks, LdgMark, i).start - tick) * direction;
        nearest = MIN(nearest, wrap(way - 1, lap_ticks) + 1);
    }
    return marks->len ? tick + direction * nearest : -1;
}

char *ldg_format_time(int64_t tick, int decimals)
{
    const int minute = 60 * LDG_TICKS_PER_SECOND;
    double parts = pow(10, decimals);
    double seconds = floor((double)(tick % minute) * parts / LDG_TICKS_PER_SECOND) / parts;
    /* Translators: minutes, and seconds. */
    return g_strdup_printf(_("%ld:%0*.*f"), (long)(tick / minute), decimals ? decimals + 3 : 2,
                           decimals, seconds);
}

static void describe_stop(GString *text, const LdgStop *stop, double seconds)
{
    if (seconds > 0)
        g_string_append_printf(text,
                               stop->facing < 0 ? _("Waits %.2f s, facing left")
                                                : _("Waits %.2f s, facing right"),
                               seconds);
    else
        g_string_append(text, _("Does not wait"));
    if (stop->clip && *stop->clip)
        g_string_append_printf(g_string_append_c(text, '\n'), _("Clip “%s”"), stop->clip);
    if (stop->event && *stop->event)
        g_string_append_printf(g_string_append_c(text, '\n'), _("Event “%s”"), stop->event);
}

char *ldg_describe_mark(const LdgMark *mark, const LdgCharacter *character)
{
    static const char *const moves[] = {
        [LDG_MARK_JUMP] = N_("Jump at %s"),           [LDG_MARK_AIR_JUMP] = N_("Air jump at %s"),
        [LDG_MARK_WALL_JUMP] = N_("Wall jump at %s"), [LDG_MARK_DROP] = N_("Drop at %s"),
        [LDG_MARK_CLIMB] = N_("Climb at %s"),         [LDG_MARK_PULL_UP] = N_("Pull-up at %s"),
    };
    g_autofree char *time = ldg_format_time(mark->start, 2);
    double seconds = (double)mark->ticks / LDG_TICKS_PER_SECOND;
    GString *text = g_string_new(NULL);
    if (mark->kind == LDG_MARK_STOP) {
        const LdgStop *stop = &character->lap.stops[mark->stop];
        g_string_printf(text, stop->pinned ? _("Stop %u, pinned, at %s") : _("Stop %u at %s"),
                        mark->stop + 1, time);
        describe_stop(g_string_append_c(text, '\n'), stop, seconds);
    } else {
        double across = fabs(ldg_in_pixels(mark->to.x - mark->from.x));
        double down = ldg_in_pixels(mark->to.y - mark->from.y);
        g_string_assign(text, _(moves[mark->kind]));
        g_string_replace(text, "%s", time, 1);
        g_string_append_printf(g_string_append_c(text, '\n'),
                               down > 0 ? _("%.0f px across and %.0f px down, in %.2f s")
                                        : _("%.0f px across and %.0f px up, in %.2f s"),
                               across, fabs(down), seconds);
    }
    return g_string_free(text, FALSE);
}
