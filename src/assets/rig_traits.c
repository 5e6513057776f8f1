#include "rig_traits.h"

#include "animation.h"
#include "footwork.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#define PHASES 100 /* of a walk that are tried */

bool ldg_rig_is_skeletal(const LdgRigRows *rig)
{
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_CLIPS]; i++)
        if (rig->clips[i].sampled_count > 0 && !rig->clips[i].ambient)
            return true;
    return rig->counts[LDG_RIG_LIMBS] > 0;
}

static bool carries_foot(const LdgRigRows *rig, uint32_t node)
{
    for (uint32_t i = node; i < rig->nodes[node].end; i++)
        if (rig->nodes[i].foot)
            return true;
    return false;
}

const char *ldg_rig_find_trunk(const LdgRigRows *rig)
{
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_LIMBS]; i++) {
        const LdgLimbRow *limb = &rig->limbs[i];
        if (!rig->nodes[limb->handle].foot || carries_foot(rig, limb->joint))
            continue;
        const LdgNodeRow *top = &rig->nodes[limb->joint];
        while (top->parent >= 0 && !carries_foot(rig, (uint32_t)top->parent))
            top = &rig->nodes[top->parent];
        return rig->text + top->name;
    }
    return NULL;
}

static bool is_footstep(const LdgRigRows *rig, const LdgEventRow *event)
{
    return strcmp(rig->text + event->name, "footstep") == 0;
}

double ldg_rig_find_leap(const LdgRigRows *rig, uint32_t walk)
{
    const LdgClipRow *clip = &rig->clips[walk];
    for (uint32_t i = 0; i < clip->event_count && clip->duration > 0; i++) {
        const LdgEventRow *event = &rig->events[clip->first_event + i];
        /* A little later, so that rounding cannot give the frame before. */
        if (is_footstep(rig, event))
            return (double)event->time / clip->duration + 1.0 / PHASES;
    }
    return 0;
}

/* The feet pass each other half-way between two steps. */
static double between_footsteps(const LdgRigRows *rig, const LdgClipRow *clip)
{
    double sum = 0;
    int count = 0;
    for (uint32_t i = 0; i < clip->event_count && count < 2; i++) {
        const LdgEventRow *event = &rig->events[clip->first_event + i];
        if (is_footstep(rig, event)) {
            sum += event->time;
            count++;
        }
    }
    return count == 2 && clip->duration > 0 ? sum / 2 / clip->duration : 0;
}

static LdgPose *pose_clip(void *memory, const LdgAnimation *animation, uint32_t clip, LdgTime time)
{
    LdgPose *pose = ldg_pose_begin(memory, animation, ldg_default_placement());
    LdgPlay play = ldg_default_play(clip, time);
    ldg_pose_play(pose, &play, 1);
    ldg_pose_finish(pose);
    return pose;
}

/* How far the feet have to go. It is the lowest that matters, since it would slide. */
static float compare_feet(const LdgRigRows *rig, const LdgPose *stand, const LdgPose *walk)
{
    float all = 0, planted = 0, deepest = -G_MAXFLOAT;
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_NODES]; i++) {
        if (!rig->nodes[i].foot)
            continue;
        LdgMatrix from = ldg_pose_node(stand, i), to = ldg_pose_node(walk, i);
        all += fabsf(to.x - from.x);
        if (to.y - from.y > deepest) {
            deepest = to.y - from.y;
            planted = fabsf(to.x - from.x);
        }
    }
    return planted + all / 4;
}

double ldg_rig_find_passing(const LdgRigRows *rig, uint32_t walk, uint32_t idle)
{
    if (!ldg_rig_has_feet(rig))
        return between_footsteps(rig, &rig->clips[walk]);
    LdgAnimation animation = {.rig = *rig};
    g_autofree void *standing = g_malloc(ldg_pose_size(&animation));
    g_autofree void *walking = g_malloc(ldg_pose_size(&animation));
    const LdgPose *stand = pose_clip(standing, &animation, idle, 0);
    double best = 0, least = G_MAXDOUBLE;
    for (int i = 0; i < PHASES; i++) {
        LdgTime time = ldg_clip_time_at_stride(&animation, walk, (float)i / PHASES);
        double cost = (double)compare_feet(rig, stand, pose_clip(walking, &animation, walk, time));
        if (cost < least) {
            least = cost;
            best = (double)i / PHASES;
        }
    }
    return best;
}
