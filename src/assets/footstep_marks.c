#include "footstep_marks.h"

#include "baker.h"
#include "messages.h"
#include "wording.h"

#include <math.h>
#include <string.h>

#define SAMPLES 240

/* Parts of the rig's height. */
#define LEAST_SWING 0.05F /* a foot that goes less far only shuffles */
#define TOUCH 0.02F       /* one this near its lowest has come down */

static const char *const payloads[LDG_SIDE_COUNT] = {"left", "right"};
static const int32_t feet[LDG_SIDE_COUNT] = {LDG_FOOT_LEFT, LDG_FOOT_RIGHT};

void ldg_marks_add(LdgFootstepMarks *marks, LdgSide side, LdgScale part)
{
    LdgScale *parts = marks->parts[side];
    uint32_t count = marks->counts[side], at = 0;
    while (at < count && parts[at] < part)
        at++;
    if (count == LDG_MAX_MARKS || (at < count && parts[at] == part))
        return;
    memmove(parts + at + 1, parts + at, (count - at) * sizeof *parts);
    parts[at] = part;
    marks->counts[side]++;
}

LdgScale ldg_part_of_clip(LdgTime time, LdgTime duration)
{
    return duration > 0 ? (LdgScale)(((int64_t)time * LDG_SCALE_ONE + duration - 1) / duration) : 0;
}

/* ---- Into a rig ---- */

/* The new footsteps happen at the nodes that the old ones named. */
static void mark_clip(LdgRigClip *clip, const LdgFootstepMarks *marks)
{
    uint32_t nodes[LDG_SIDE_COUNT] = {LDG_NO_INDEX, LDG_NO_INDEX};
    for (guint i = clip->events->len; i-- > 0;) {
        const LdgRigEvent *event = &g_array_index(clip->events, LdgRigEvent, i);
        if (!g_str_equal(event->name, LDG_FOOTSTEP))
            continue;
        for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++)
            if (event->payload && strstr(event->payload, payloads[side]))
                nodes[side] = event->node;
        g_array_remove_index(clip->events, i);
    }
    for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++)
        for (uint32_t i = 0; i < marks->counts[side]; i++)
            ldg_rig_clip_add_event(clip, clip->duration * marks->parts[side][i] / LDG_SCALE_ONE,
                                   LDG_FOOTSTEP, payloads[side], nodes[side]);
}

static LdgRigClip *find_clip(const LdgRig *rig, const char *name)
{
    for (guint i = 0; i < rig->clips->len; i++)
        if (g_str_equal(g_array_index(rig->clips, LdgRigClip, i).name, name))
            return &g_array_index(rig->clips, LdgRigClip, i);
    return NULL;
}

static void warn_of_lost_clip(const LdgAnimationSpec *spec, const char *clip, LdgRigNotes *notes)
{
    g_autofree char *file =
        spec->file ? g_filename_display_name(spec->file) : g_strdup(_("the built-in figure"));
    g_autofree char *name = ldg_excerpt(clip);
    ldg_rig_notes_warn(
        notes, g_strdup_printf(_("%s: footsteps are marked in \"%s\", but it has no such clip"),
                               file, name));
}

void ldg_rig_mark_footsteps(LdgRig *rig, const LdgAnimationSpec *spec, LdgRigNotes *notes)
{
    for (uint32_t i = 0; i < spec->marked_count; i++) {
        LdgRigClip *clip = find_clip(rig, spec->marked[i].clip);
        if (clip)
            mark_clip(clip, &spec->marked[i].marks);
        else
            warn_of_lost_clip(spec, spec->marked[i].clip, notes);
    }
}

/* ---- Out of an animation ---- */

/* As a game tells them apart: by the payload, by the node, or else by the half of the clip. */
static LdgSide find_side(const LdgAnimation *animation, LdgClipEvent event, LdgTime duration)
{
    for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++)
        if (strstr(event.payload, payloads[side]))
            return side;
    for (LdgSide side = 0; event.node != LDG_NO_INDEX && side < LDG_SIDE_COUNT; side++)
        if (animation->rig.nodes[event.node].foot == feet[side])
            return side;
    return event.time < duration / 2 ? LDG_SIDE_LEFT : LDG_SIDE_RIGHT;
}

LdgFootstepMarks ldg_clip_read_footsteps(const LdgAnimation *animation, uint32_t clip)
{
    LdgFootstepMarks marks = {0};
    LdgClipInfo info = ldg_animation_clip(animation, clip);
    for (uint32_t i = 0; i < info.event_count; i++) {
        LdgClipEvent event = ldg_animation_event(animation, clip, i);
        if (g_str_equal(event.name, LDG_FOOTSTEP))
            ldg_marks_add(&marks, find_side(animation, event, info.duration),
                          ldg_part_of_clip(event.time, info.duration));
    }
    return marks;
}

/* ---- Footfalls ---- */

/* Of one foot through a clip. */
typedef struct {
    float ahead[SAMPLES], down[SAMPLES];
    uint32_t rearmost; /* a sample */
    float back, front, top, ground;
} Path;

static void follow_foot(const LdgAnimation *animation, uint32_t clip, uint32_t node, Path *path)
{
    g_autofree void *memory = g_malloc(ldg_pose_size(animation));
    int64_t duration = animation->rig.clips[clip].duration;
    *path =
        (Path){.back = G_MAXFLOAT, .front = -G_MAXFLOAT, .top = G_MAXFLOAT, .ground = -G_MAXFLOAT};
    for (uint32_t i = 0; i < SAMPLES; i++) {
        LdgMatrix foot = ldg_pose_node(
            ldg_bake_pose(animation, memory, clip, (LdgTime)(duration * i / SAMPLES)), node);
        path->ahead[i] = animation->rig.head->faces_left ? -foot.x : foot.x;
        path->down[i] = foot.y;
        path->rearmost = path->ahead[i] < path->back ? i : path->rearmost;
        path->back = fminf(path->back, path->ahead[i]);
        path->front = fmaxf(path->front, path->ahead[i]);
        path->top = fminf(path->top, foot.y);
        path->ground = fmaxf(path->ground, foot.y);
    }
}

/* A foot is planted once it has swung forward and is going back near the ground, and at the latest
 * as it passes the middle of its swing. It has to get well behind before it can be planted again.
 */
static void mark_footfalls(const Path *path, float height, LdgSide side, LdgFootstepMarks *marks)
{
    float swing = path->front - path->back, middle = path->back + swing / 2;
    float touch = fminf(TOUCH * height, (path->ground - path->top) / 4);
    bool is_planted = false;
    for (uint32_t step = 0; step < SAMPLES && swing >= LEAST_SWING * height; step++) {
        uint32_t i = (path->rearmost + step) % SAMPLES;
        float ahead = path->ahead[i], next = path->ahead[(i + 1) % SAMPLES];
        if (is_planted) {
            is_planted = ahead > path->back + swing / 4;
        } else if (ahead > middle && next < ahead &&
                   (path->ground - path->down[i] <= touch || next <= middle)) {
            ldg_marks_add(marks, side, ldg_part_of_clip((LdgTime)i, SAMPLES));
            is_planted = true;
        }
    }
}

/* The first of that side, which is the one that a game puts a print under. */
static uint32_t find_foot(const LdgRigRows *rig, LdgSide side)
{
    for (uint32_t node = 0; node < rig->counts[LDG_RIG_NODES]; node++)
        if (rig->nodes[node].foot == feet[side])
            return node;
    return LDG_NO_INDEX;
}

LdgFootstepMarks ldg_clip_find_footfalls(const LdgAnimation *animation, uint32_t clip)
{
    LdgFootstepMarks marks = {0};
    for (LdgSide side = 0; side < LDG_SIDE_COUNT; side++) {
        uint32_t node = find_foot(&animation->rig, side);
        if (node == LDG_NO_INDEX)
            continue;
        Path path;
        follow_foot(animation, clip, node, &path);
        mark_footfalls(&path, (float)animation->rig.head->height / LDG_PIXEL, side, &marks);
    }
    return marks;
}
