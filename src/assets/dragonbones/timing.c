#include "timing.h"

#include "easing.h"
#include "messages.h"

#include <math.h>

#define LEAST_SCALE 0.01
#define HAIR 1e-7 /* times within this many seconds are one */

/* Takes the frames of a track, counted over all its rounds, to the clip's time. */
typedef struct {
    double origin, seconds;
} Clock;

static void add_spans(LdgDbReader *reader, GArray *spans, const cJSON *json, LdgDbSpan whole,
                      double rate)
{
    double frames = whole.end - whole.start;
    g_autoptr(GArray) shares = ldg_db_dup_easing(reader, json, frames, rate);
    guint steps = shares->len - 1;
    for (guint i = 0; i < steps && ldg_db_spend(reader, json, 1); i++) {
        LdgDbSpan span = {.start = whole.start + frames * i / steps,
                          .end = whole.start + frames * (i + 1) / steps,
                          .from = g_array_index(shares, double, i),
                          .to = g_array_index(shares, double, i + 1),
                          .key = whole.key,
                          .enters = i == 0};
        g_array_append_val(spans, span);
    }
}

/* The spans of one round, in frames. Only the last may reach beyond its end. */
static GArray *dup_round(const LdgDbPlay *play, const GPtrArray *keys)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(LdgDbSpan));
    double start = 0;
    for (guint i = 0; i < keys->len && start <= play->frames; i++) {
        const cJSON *json = keys->pdata[i];
        double length = i + 1 < keys->len ? ldg_db_count(play->reader, json, "duration", 1)
                                          : play->frames - start;
        LdgDbSpan whole = {.start = start, .end = start + length, .key = i, .enters = true};
        if (length > 0 && keys->len > 1)
            add_spans(play->reader, spans, json, whole, play->rate);
        else
            g_array_append_val(spans, whole);
        start += length;
    }
    return spans;
}

static double share_at(LdgDbSpan span, double time)
{
    double length = span.end - span.start;
    return span.from + (span.to - span.from) * (length > 0 ? (time - span.start) / length : 0);
}

/* Whether anything is left of it, be that only an instant. */
static bool cut(LdgDbSpan *span, double start, double end)
{
    if (span->end < start - HAIR || span->start > end + HAIR)
        return false;
    LdgDbSpan whole = *span;
    span->start = whole.start > start + HAIR ? MIN(whole.start, end) : start;
    span->end = whole.end < end - HAIR ? MAX(whole.end, span->start) : end;
    span->from = share_at(whole, span->start);
    span->to = share_at(whole, span->end);
    span->enters = whole.enters && whole.start >= start - HAIR;
    return true;
}

static void add_round(const LdgDbPlay *play, LdgDbTiming *timing, const GArray *round, Clock clock,
                      double number)
{
    bool is_final = number + 1 == play->rounds || play->frames == 0;
    for (guint i = 0; i < round->len; i++) {
        LdgDbSpan span = g_array_index(round, LdgDbSpan, i);
        if (is_final && span.key + 1 == timing->keys->len) /* nothing follows for it to head for */
            span.from = span.to = 0;
        if (!cut(&span, 0, play->frames))
            continue;
        span.start = clock.origin + (number * play->frames + span.start) * clock.seconds;
        span.end = clock.origin + (number * play->frames + span.end) * clock.seconds;
        if (cut(&span, play->start, play->end))
            g_array_append_val(timing->spans, span);
    }
}

double ldg_db_read_slowness(LdgDbReader *reader, const cJSON *json)
{
    double scale = ldg_db_number(reader, json, "scale", 1);
    if (scale >= LEAST_SCALE && scale <= 1 / LEAST_SCALE)
        return scale;
    ldg_db_warn(reader, json,
                _("a time scale has to be from 0.01 to 100, so \"%s\" plays at its usual speed"),
                ldg_db_text(reader, json, "name", ""));
    return 1;
}

/* The track of events is the animation itself, whose scale is in the play's rate already. */
static Clock read_clock(const LdgDbPlay *play, const cJSON *track)
{
    if (track == play->animation)
        return (Clock){play->origin, 1 / play->rate};
    double seconds = ldg_db_read_slowness(play->reader, track) / play->rate;
    double offset = ldg_db_number(play->reader, track, "offset", 0);
    return (Clock){play->origin - offset * play->frames * seconds, seconds};
}

static void add_rounds(const LdgDbPlay *play, LdgDbTiming *timing, const cJSON *track)
{
    g_autoptr(GArray) round = dup_round(play, timing->keys);
    Clock clock = read_clock(play, track);
    double period = play->frames * clock.seconds, first = 0, last = 0;
    if (period > HAIR) {
        first = floor((play->start - clock.origin + HAIR) / period);
        last = MAX(first, ceil((play->end - clock.origin - HAIR) / period) - 1);
        last = play->rounds > 0 ? MIN(last, play->rounds - 1) : last;
        first = MIN(first, last);
    }
    double work = MIN((last - first + 1) * round->len, LDG_DB_MAX_WORK + 1);
    if (!ldg_db_spend(play->reader, track, (size_t)work))
        return;
    for (int i = 0; i <= last - first; i++)
        add_round(play, timing, round, clock, first + i);

    /* Once it has ended, it stays as it ended. */
    if (!timing->spans->len) {
        LdgDbPlay whole = *play;
        whole.start = whole.end = clock.origin + (last + 1) * period;
        add_round(&whole, timing, round, clock, last);
        LdgDbSpan end = g_array_index(timing->spans, LdgDbSpan, timing->spans->len - 1);
        LdgDbSpan held = {play->start, play->end, end.to, end.to, end.key, false};
        g_array_append_val(g_array_set_size(timing->spans, 0), held);
    }
}

LdgDbTiming ldg_db_timing_read(const LdgDbPlay *play, const cJSON *track, const char *name)
{
    LdgDbTiming timing = {g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(LdgDbSpan))};
    LDG_DB_EACH (key, play->reader, track, name)
        g_ptr_array_add(timing.keys, (cJSON *)key);
    if (timing.keys->len)
        add_rounds(play, &timing, track);
    return timing;
}

void ldg_db_timing_clear(LdgDbTiming *timing)
{
    g_ptr_array_unref(timing->keys);
    g_array_unref(timing->spans);
}
