/* Baking clips: curves become samples or keys, and events are put in order. */
#include "baker.h"

#include "rig_curve.h"

#include <math.h>

#define LEAST_RATE 60.0

/* What samples may cut off a curve at one of its keys, in the channel's baked unit. */
#define CORNER_TOLERANCE 20

/* A straight curve is sampled, which is faster to play, unless that takes so many more rows. */
#define MOST_SAMPLES_PER_KEY 32

/* In the order of a clip's tracks. */
typedef enum {
    FORM_SAMPLED,
    FORM_KEYED,
    FORM_STEPPED,
    FORM_COUNT,
} Form;

/* One curve of one clip. */
typedef struct {
    const LdgRigClip *clip;
    const LdgRigCurve *curve;
    const LdgKey *keys;
    guint count;
    double intervals; /* the clip's */
} Source;

/* Rounded down, as the time of a tick is, so that a key on a tick is never late for it. */
static LdgTime time_of(double seconds)
{
    return (LdgTime)floor((seconds + LDG_RIG_INSTANT) * LDG_SECOND);
}

double ldg_bake_intervals(const LdgRigClip *clip)
{
    const double rounding_error = 1e-6;
    double rate = clip->rate > 0 ? MIN(clip->rate, LDG_SECOND) : LEAST_RATE;
    rate *= ceil(LEAST_RATE / rate - rounding_error);
    return fmax(1, ceil(clip->duration * fmax(rate, LEAST_RATE) - rounding_error));
}

static Source source_of(const LdgRigClip *clip, guint index)
{
    const LdgRigCurve *curve = &g_array_index(clip->curves, LdgRigCurve, index);
    return (Source){clip, curve, &g_array_index(curve->keys, LdgKey, 0), curve->keys->len,
                    ldg_bake_intervals(clip)};
}

static double value_from(const Source *source, double time)
{
    return ldg_rig_curve_value(source->clip, source->curve, time);
}

static double value_before(const Source *source, double time)
{
    return ldg_rig_curve_value_before(source->clip, source->curve, time);
}

static double time_of_sample(const Source *source, double sample)
{
    return source->clip->duration * sample / source->intervals;
}

/* A loop never shows what follows a jump at its very end. */
static double sample_value(const Source *source, double sample)
{
    if (sample >= source->intervals && source->clip->loops)
        return value_before(source, source->clip->duration);
    return value_from(source, time_of_sample(source, sample));
}

/* The way from a key to the next, which for the last is the first. */
static bool is_level(const Source *source, guint key)
{
    const LdgKey *from = &source->keys[key], *to = &source->keys[(key + 1) % source->count];
    bool bulges = from->ease == LDG_EASE_BEZIER && (from->out_value != 0 || to->in_value != 0);
    return from->value == to->value && !bulges;
}

static bool is_constant(const Source *source)
{
    for (guint key = 0; key < source->count; key++)
        if (!is_level(source, key))
            return time_of(source->clip->duration) == 0;
    return true;
}

/* Whether that way takes more than its ends to follow. */
static bool needs_samples(const Source *source, guint key)
{
    LdgEase ease = source->keys[key].ease;
    if (ease == LDG_EASE_HOLD || (key + 1 == source->count && !source->clip->loops))
        return false;
    return !is_level(source, key) &&
           (ease != LDG_EASE_LINEAR || ldg_channel_is_stepped(source->curve->channel));
}

static bool is_straight(const Source *source)
{
    for (guint key = 0; key < source->count; key++)
        if (needs_samples(source, key))
            return false;
    return true;
}

/* Whether a line between the samples on either side does for the curve at that time. */
static bool samples_follow(const Source *source, double time)
{
    const LdgRigClip *clip = source->clip;
    double end = clip->duration + (clip->loops ? -LDG_RIG_INSTANT : LDG_RIG_INSTANT);
    if (time < LDG_RIG_INSTANT || time > end)
        return true;
    double tolerance = (double)CORNER_TOLERANCE / ldg_channel_unit(source->curve->channel);
    double place = time / clip->duration * source->intervals;
    double sample = fmin(floor(place), source->intervals - 1), from = sample_value(source, sample);
    double line = from + (sample_value(source, sample + 1) - from) * (place - sample);
    return fabs(line - value_from(source, time)) <= tolerance &&
           fabs(line - value_before(source, time)) <= tolerance;
}

static Form choose_form(const Source *source)
{
    if (ldg_channel_is_stepped(source->curve->channel))
        return FORM_STEPPED;
    if (is_constant(source) ||
        (is_straight(source) && source->intervals > (double)MOST_SAMPLES_PER_KEY * source->count))
        return FORM_KEYED;
    for (guint key = 0; key < source->count; key++)
        if (!samples_follow(source, source->keys[key].time))
            return FORM_KEYED;
    return FORM_SAMPLED;
}

void ldg_bake_count_clip(const LdgRigClip *clip, uint64_t *counts)
{
    counts[LDG_RIG_TRACKS] += clip->curves->len;
    counts[LDG_RIG_EVENTS] += clip->events->len;
    for (guint i = 0; i < clip->curves->len; i++) {
        Source source = source_of(clip, i);
        uint64_t samples = (uint64_t)source.intervals + 1;
        if (is_constant(&source))
            counts[LDG_RIG_KEYS]++;
        else if (choose_form(&source) == FORM_SAMPLED)
            counts[LDG_RIG_SAMPLES] += samples;
        else
            counts[LDG_RIG_KEYS] +=
                2 * (source.count + 1ULL) + (is_straight(&source) ? 0 : samples);
    }
}

/* Leaves out a key that says nothing new, and draws out a level stretch instead of adding to it. */
static void add_key(LdgBaker *baker, const Source *source, LdgTrackRow *track, double time,
                    double value)
{
    LdgKeyRow key = {time_of(time), ldg_baker_value(baker, source->curve->channel, value)};
    if (track->key_count > 0) {
        LdgKeyRow *last =
            LDG_BAKED(baker, LDG_RIG_KEYS, LdgKeyRow) + track->first_key + track->key_count - 1;
        bool repeats = last->value == key.value;
        if (repeats && (last->time == key.time || ldg_channel_is_stepped(source->curve->channel)))
            return;
        if (repeats && track->key_count > 1 && last[-1].value == key.value) {
            last->time = key.time;
            return;
        }
    }
    ldg_baker_add(baker, LDG_RIG_KEYS, &key);
    track->key_count++;
}

/* The keys after `from`, up to and including `to`, on the way that starts at the source's `key`. */
static void add_stretch(LdgBaker *baker, const Source *source, LdgTrackRow *track, guint key,
                        double from, double to)
{
    const LdgRigClip *clip = source->clip;
    if (needs_samples(source, key)) {
        uint32_t sample = (uint32_t)((from + LDG_RIG_INSTANT) / clip->duration * source->intervals);
        while (time_of_sample(source, ++sample) < to - LDG_RIG_INSTANT)
            add_key(baker, source, track, time_of_sample(source, sample),
                    sample_value(source, sample));
    }
    if (!ldg_channel_is_stepped(source->curve->channel))
        add_key(baker, source, track, to, value_before(source, to));
    if (!clip->loops || to < clip->duration - LDG_RIG_INSTANT)
        add_key(baker, source, track, to, value_from(source, to));
}

static void add_keys(LdgBaker *baker, const Source *source, LdgTrackRow *track)
{
    double duration = source->clip->duration, reached = 0;
    add_key(baker, source, track, 0, value_from(source, 0));
    if (is_constant(source))
        return;
    for (guint next = 0; next <= source->count; next++) {
        double time = next < source->count ? MIN(source->keys[next].time, duration) : duration;
        if (time > reached + LDG_RIG_INSTANT) {
            add_stretch(baker, source, track, (next > 0 ? next : source->count) - 1, reached, time);
            reached = time;
        }
    }
}

/* A deform's track holds its frame in place of a node, until the quads are known. */
static LdgTrackRow start_track(LdgBaker *baker, const LdgRigCurve *curve)
{
    LdgTrackRow track = {.first_key = ldg_baker_count(baker, LDG_RIG_KEYS)};
    if (curve->frame == LDG_NO_INDEX) {
        track.node = baker->row_of[curve->node];
        track.slot = track.node * LDG_CHANNEL_COUNT + curve->channel;
        return track;
    }
    uint32_t first = LDG_BAKED(baker, LDG_RIG_FRAMES, LdgRigFrameRow)[curve->frame].first_vertex;
    LdgVertexRow *vertex = &LDG_BAKED(baker, LDG_RIG_VERTICES, LdgVertexRow)[first + curve->vertex];
    if (vertex->deform < 0)
        vertex->deform = (int32_t)LDG_BAKED(baker, LDG_RIG_HEAD, LdgRigRow)->deform_count++;
    track.node = curve->frame;
    track.slot = ldg_baker_count(baker, LDG_RIG_REST) + 2 * (uint32_t)vertex->deform +
                 (curve->channel == LDG_CHANNEL_Y);
    return track;
}

static void add_samples(LdgBaker *baker, const GArray *sources, LdgClipRow *row)
{
    row->first_sample = ldg_baker_count(baker, LDG_RIG_SAMPLES);
    if (sources->len == 0)
        return;
    row->intervals = (uint32_t)g_array_index(sources, Source, 0).intervals;
    for (uint32_t sample = 0; sample <= row->intervals; sample++) {
        for (guint i = 0; i < sources->len; i++) {
            const Source *source = &g_array_index(sources, Source, i);
            int32_t value =
                ldg_baker_value(baker, source->curve->channel, sample_value(source, sample));
            ldg_baker_add(baker, LDG_RIG_SAMPLES, &value);
        }
    }
}

static bool has_effect(const LdgRig *rig, const LdgRigCurve *curve)
{
    return rig->nodes->len > 0 && (curve->channel != LDG_CHANNEL_FRAME ||
                                   ldg_rig_node(rig, curve->node)->type == LDG_NODE_QUAD);
}

static void add_tracks(LdgBaker *baker, const LdgRigClip *clip, LdgClipRow *row)
{
    GArray *sources[FORM_COUNT];
    for (int form = 0; form < FORM_COUNT; form++)
        sources[form] = g_array_new(FALSE, FALSE, sizeof(Source));
    for (guint i = 0; i < clip->curves->len; i++) {
        Source source = source_of(clip, i);
        if (has_effect(baker->rig, source.curve))
            g_array_append_val(sources[choose_form(&source)], source);
    }
    row->first_track = ldg_baker_count(baker, LDG_RIG_TRACKS);
    row->sampled_count = sources[FORM_SAMPLED]->len;
    row->keyed_count = sources[FORM_KEYED]->len;
    row->stepped_count = sources[FORM_STEPPED]->len;
    add_samples(baker, sources[FORM_SAMPLED], row);
    for (int form = 0; form < FORM_COUNT; form++) {
        for (guint i = 0; i < sources[form]->len; i++) {
            const Source *source = &g_array_index(sources[form], Source, i);
            LdgTrackRow track = start_track(baker, source->curve);
            if (form != FORM_SAMPLED)
                add_keys(baker, source, &track);
            ldg_baker_add(baker, LDG_RIG_TRACKS, &track);
        }
        g_array_unref(sources[form]);
    }
}

static int compare_events(const void *a, const void *b)
{
    return ((const LdgEventRow *)a)->time - ((const LdgEventRow *)b)->time;
}

/* The end of a loop is its start, so that an event there happens once in each round. */
static void add_events(LdgBaker *baker, const LdgRigClip *clip, LdgClipRow *row)
{
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(LdgEventRow));
    for (guint i = 0; i < clip->events->len; i++) {
        const LdgRigEvent *event = &g_array_index(clip->events, LdgRigEvent, i);
        LdgEventRow baked = {.name = ldg_baker_name(baker, event->name)};
        baked.payload = ldg_baker_name(baker, event->payload);
        baked.time = time_of(fmin(fmax(event->time, 0), clip->duration));
        baked.node = event->node == LDG_NO_INDEX ? -1 : (int32_t)baker->row_of[event->node];
        if (clip->loops && baked.time == row->duration)
            baked.time = 0;
        g_array_append_val(events, baked);
    }
    g_array_sort(events, compare_events);
    row->first_event = ldg_baker_count(baker, LDG_RIG_EVENTS);
    row->event_count = events->len;
    g_array_append_vals(baker->baked->tables[LDG_RIG_EVENTS], events->data, events->len);
}

void ldg_bake_clips(LdgBaker *baker)
{
    for (guint i = 0; i < baker->rig->clips->len; i++) {
        const LdgRigClip *clip = &g_array_index(baker->rig->clips, LdgRigClip, i);
        baker->subject = clip->name;
        LdgClipRow row = {
            .name = ldg_baker_name(baker, clip->name),
            .duration = time_of(clip->duration),
            .loops = clip->loops,
            .ambient = clip->ambient,
            .stride = ldg_baker_number(baker, fmax(clip->stride, 0), LDG_PIXEL),
        };
        add_tracks(baker, clip, &row);
        add_events(baker, clip, &row);
        ldg_baker_add(baker, LDG_RIG_CLIPS, &row);
    }
}
