/* Reading clips, and mixing them into a pose's values. */
#include "pose_state.h"

/* A play, made ready to read. */
typedef struct {
    const LdgClipRow *clip;
    const LdgTrackRow *tracks;
    const LdgKeyRow *keys; /* the rig's */
    LdgTime time;          /* within the clip */
    uint32_t first, end;   /* the nodes under its mask */
    float weight;
    uint32_t sampled_count;
    const int32_t *before, *after; /* the runs of samples on either side of the time */
    float between;
} Reading;

LdgPlay ldg_default_play(uint32_t clip, LdgTime time)
{
    return (LdgPlay){.clip = clip, .time = time, .weight = 1, .mask = LDG_NO_INDEX, .adds = false};
}

static LdgTime time_within(const LdgClipRow *clip, int64_t time)
{
    if (time >= 0 && time < clip->duration)
        return (LdgTime)time;
    if (!clip->loops || clip->duration == 0)
        return time < 0 ? 0 : clip->duration;
    time %= clip->duration;
    return (LdgTime)(time < 0 ? time + clip->duration : time);
}

/* 0 for a play that names no clip or no node. */
static float weight_of(const LdgPose *pose, const LdgPlay *play)
{
    bool is_known = play->clip < pose->rig->counts[LDG_RIG_CLIPS] &&
                    (play->mask == LDG_NO_INDEX || play->mask < pose->node_count);
    return is_known ? ldg_saturate(play->weight) : 0;
}

static void find_samples(const LdgRigRows *rig, Reading *reading)
{
    const LdgClipRow *clip = reading->clip;
    double place = (double)reading->time * clip->intervals / clip->duration;
    uint32_t run = place < clip->intervals ? (uint32_t)place : clip->intervals - 1;
    reading->before = rig->samples + clip->first_sample + (size_t)run * clip->sampled_count;
    reading->after = reading->before + clip->sampled_count;
    reading->sampled_count = clip->sampled_count;
    reading->between = (float)(place - run);
}

/* False if the play changes nothing. */
static bool start_reading(const LdgPose *pose, const LdgPlay *play, Reading *reading)
{
    const LdgRigRows *rig = pose->rig;
    float weight = weight_of(pose, play);
    if (weight == 0 || rig->counts[LDG_RIG_TRACKS] == 0)
        return false;
    const LdgClipRow *clip = &rig->clips[play->clip];
    bool is_masked = play->mask != LDG_NO_INDEX;
    *reading = (Reading){
        .clip = clip,
        .tracks = rig->tracks + clip->first_track,
        .keys = rig->keys,
        .time = time_within(clip, play->time),
        .first = is_masked ? play->mask : 0,
        .end = is_masked ? rig->nodes[play->mask].end : pose->node_count,
        .weight = weight,
    };
    if (clip->sampled_count > 0)
        find_samples(rig, reading);
    return true;
}

static bool is_under_mask(const Reading *reading, uint32_t track)
{
    return reading->tracks[track].node - reading->first < reading->end - reading->first;
}

static uint32_t count_smooth_tracks(const Reading *reading)
{
    return reading->clip->sampled_count + reading->clip->keyed_count;
}

/* The last key that is no later than the time, or else the first. */
static const LdgKeyRow *find_key(const Reading *reading, const LdgTrackRow *track)
{
    const LdgKeyRow *key = reading->keys + track->first_key;
    for (uint32_t count = track->key_count; count > 1; count -= count / 2)
        key += key[count / 2].time <= reading->time ? count / 2 : 0;
    return key;
}

static float follow_keys(const Reading *reading, const LdgTrackRow *track)
{
    const LdgKeyRow *key = find_key(reading, track);
    if (key == reading->keys + track->first_key + track->key_count - 1 ||
        reading->time <= key->time)
        return (float)key->value;
    float part = (float)(reading->time - key->time) / (float)(key[1].time - key->time);
    return (float)key->value + (float)(key[1].value - key->value) * part;
}

/* A deform is a length, as x is. */
static LdgChannel channel_of(const LdgPose *pose, uint32_t slot)
{
    bool is_deform = slot >= pose->node_count * LDG_CHANNEL_COUNT;
    return is_deform ? LDG_CHANNEL_X : (LdgChannel)(slot % LDG_CHANNEL_COUNT);
}

static inline float read_track(const Reading *reading, uint32_t track, LdgChannel channel)
{
    float value;
    if (track < reading->sampled_count) {
        int32_t before = reading->before[track];
        value = (float)before + (float)(reading->after[track] - before) * reading->between;
    } else {
        value = follow_keys(reading, &reading->tracks[track]);
    }
    return value / ldg_pose_units()[channel];
}

static bool is_size(LdgChannel channel)
{
    return channel == LDG_CHANNEL_WIDTH || channel == LDG_CHANNEL_HEIGHT;
}

/* A size of 0 stands for the frame's own, so it is from there that a blend has to go. */
static float spell_out_size(const LdgPose *pose, uint32_t slot, float value)
{
    uint32_t frame = ldg_pose_frame(pose, slot / LDG_CHANNEL_COUNT);
    if (value != 0 || frame == LDG_NO_INDEX)
        return value;
    LdgPoint size = pose->rig->frames[frame].size;
    return ldg_pixels(slot % LDG_CHANNEL_COUNT == LDG_CHANNEL_WIDTH ? size.x : size.y);
}

static inline float blend(const LdgPose *pose, uint32_t slot, float from, float to, float part,
                          bool wraps)
{
    LdgChannel channel = channel_of(pose, slot);
    if (wraps && (channel == LDG_CHANNEL_ROTATION || channel == LDG_CHANNEL_SKEW))
        return from + ldg_short_turn(to - from) * part;
    if (is_size(channel)) {
        from = spell_out_size(pose, slot, from);
        to = spell_out_size(pose, slot, to);
    }
    return from + (to - from) * part;
}

static void replace_values(LdgPose *pose, const Reading *reading)
{
    for (uint32_t i = 0, count = count_smooth_tracks(reading); i < count; i++) {
        uint32_t slot = reading->tracks[i].slot;
        if (is_under_mask(reading, i))
            pose->values[slot] = read_track(reading, i, channel_of(pose, slot));
    }
}

/* The plays of a layer are mixed with each other first, so that a cross-fade between two clips
 * takes its short way whatever lies below them. */
static void mix_values(LdgPose *pose, const Reading *reading, bool wraps)
{
    for (uint32_t i = 0, count = count_smooth_tracks(reading); i < count; i++) {
        if (!is_under_mask(reading, i))
            continue;
        uint32_t slot = reading->tracks[i].slot;
        float value = read_track(reading, i, channel_of(pose, slot));
        float share = pose->shares[slot] + reading->weight;
        if (pose->shares[slot] > 0)
            value = blend(pose, slot, pose->mixed[slot], value, reading->weight / share, wraps);
        pose->mixed[slot] = value;
        pose->shares[slot] = share;
    }
}

static void settle_mix(LdgPose *pose, const Reading *reading)
{
    const float nearly_all = 0.99999F;
    for (uint32_t i = 0, count = count_smooth_tracks(reading); i < count; i++) {
        uint32_t slot = reading->tracks[i].slot;
        float share = pose->shares[slot];
        if (share > nearly_all)
            pose->values[slot] = pose->mixed[slot];
        else if (share > 0)
            pose->values[slot] =
                blend(pose, slot, pose->values[slot], pose->mixed[slot], share, true);
        pose->shares[slot] = 0;
    }
}

static float rest_value(const LdgPose *pose, uint32_t slot)
{
    if (slot >= pose->rig->counts[LDG_RIG_REST])
        return 0;
    return (float)pose->rig->rest[slot] / ldg_pose_units()[slot % LDG_CHANNEL_COUNT];
}

static void add_values(LdgPose *pose, const Reading *reading)
{
    for (uint32_t i = 0, count = count_smooth_tracks(reading); i < count; i++) {
        if (!is_under_mask(reading, i))
            continue;
        uint32_t slot = reading->tracks[i].slot;
        LdgChannel channel = channel_of(pose, slot);
        float value = read_track(reading, i, channel), rest = rest_value(pose, slot);
        if (is_size(channel)) {
            value = spell_out_size(pose, slot, value);
            rest = spell_out_size(pose, slot, rest);
            pose->values[slot] = spell_out_size(pose, slot, pose->values[slot]);
        }
        pose->values[slot] += (value - rest) * reading->weight;
    }
}

static bool reaches(const LdgPose *pose, const LdgPlay *play, uint32_t node)
{
    return play->mask == LDG_NO_INDEX ||
           (node >= play->mask && node < pose->rig->nodes[play->mask].end);
}

/* Whether it is the heaviest of the plays of its sort on a node, and those make up half or more.
 * Of equals the later one leads, which in a cross-fade is the one that is coming. */
static bool leads(const LdgPose *pose, const LdgPlay *plays, uint32_t count, uint32_t play,
                  uint32_t node)
{
    float own = weight_of(pose, &plays[play]), total = 0;
    for (uint32_t i = 0; i < count; i++) {
        float weight = weight_of(pose, &plays[i]);
        if (weight == 0 || plays[i].adds != plays[play].adds || !reaches(pose, &plays[i], node))
            continue;
        if (weight > own || (weight == own && i > play))
            return false;
        total += weight;
    }
    return total >= 0.5F;
}

static void step_values(LdgPose *pose, const Reading *reading, const LdgPlay *plays, uint32_t count,
                        uint32_t play)
{
    uint32_t first = count_smooth_tracks(reading);
    for (uint32_t i = first; i < first + reading->clip->stepped_count; i++) {
        const LdgTrackRow *track = &reading->tracks[i];
        if (!is_under_mask(reading, i) || !leads(pose, plays, count, play, track->node))
            continue;
        int32_t value = find_key(reading, track)->value;
        if (!plays[play].adds || value != pose->rig->rest[track->slot])
            pose->values[track->slot] = (float)value;
    }
}

static void play_layer(LdgPose *pose, const LdgPlay *plays, uint32_t count, bool wraps)
{
    Reading reading;
    bool is_mixed = false;
    for (uint32_t i = 0; i < count; i++) {
        if (plays[i].adds || !start_reading(pose, &plays[i], &reading))
            continue;
        step_values(pose, &reading, plays, count, i);
        if (count == 1 && reading.weight == 1) {
            replace_values(pose, &reading);
        } else {
            mix_values(pose, &reading, wraps);
            is_mixed = true;
        }
    }
    for (uint32_t i = 0; is_mixed && i < count; i++)
        if (!plays[i].adds && start_reading(pose, &plays[i], &reading))
            settle_mix(pose, &reading);
    for (uint32_t i = 0; i < count; i++) {
        if (!plays[i].adds || !start_reading(pose, &plays[i], &reading))
            continue;
        step_values(pose, &reading, plays, count, i);
        add_values(pose, &reading);
    }
}

/* An ambient clip sets no step, even when the caller plays it as a layer. */
static void note_gait(LdgPose *pose, const LdgPlay *plays, uint32_t count)
{
    float heaviest = 0;
    for (uint32_t i = 0; i < count; i++) {
        float weight = weight_of(pose, &plays[i]);
        if (weight == 0 || pose->rig->clips[plays[i].clip].ambient)
            continue;
        const LdgClipRow *clip = &pose->rig->clips[plays[i].clip];
        pose->striding += clip->stride > 0 ? weight : 0;
        if (weight < heaviest)
            continue;
        float time = (float)time_within(clip, plays[i].time);
        pose->phase = clip->duration > 0 ? time / (float)clip->duration : 0;
        heaviest = weight;
    }
}

void ldg_pose_play(LdgPose *pose, const LdgPlay *plays, uint32_t count)
{
    if (pose->phase < 0)
        note_gait(pose, plays, count);
    play_layer(pose, plays, count, true);
}

void ldg_pose_play_unwrapped(LdgPose *pose, const LdgPlay *plays, uint32_t count)
{
    play_layer(pose, plays, count, false);
}

void ldg_pose_play_ambient(LdgPose *pose, int64_t time)
{
    for (uint32_t i = 0; i < pose->rig->counts[LDG_RIG_CLIPS]; i++) {
        const LdgClipRow *clip = &pose->rig->clips[i];
        if (clip->ambient) {
            LdgPlay play = ldg_default_play(i, time_within(clip, time));
            play_layer(pose, &play, 1, true);
        }
    }
}
