#include "stance.h"

#include "baker.h"
#include "ink.h"
#include "rig_check.h"

#include <math.h>

#define FOOT "(?i:foot|feet|ankle|heel)(?![a-z])"
#define LEG "(?i:foot|feet|ankle|heel|calf|shin|leg)(?![a-z])"
#define LEFT "(?i:left)|(?<![A-Za-z])l(?![a-z])|(?<![A-Z])L(?![A-Za-z])"
#define RIGHT "(?i:right)|(?<![A-Za-z])r(?![a-z])|(?<![A-Z])R(?![A-Za-z])"
#define FRONT "(?i:eye|nose|mouth|beak|snout|jaw)s?(?![a-z])"
#define BACK "(?i:tail|cape|cloak|backpack)(?![a-z])"
#define IDLE "(?i:idle|stand)(?![a-z])"
#define WALK "(?i:walk|run)(?![a-z])"

#define WALK_STEPS 32
#define MOST_FEET 16

/* Parts of its height. */
#define MOST_SUNK 0.1    /* an origin so little above the soles is meant as the ground */
#define LEAST_LOOP 0.005 /* squared */
#define LEAST_LEAN 0.01

static bool matches(const char *pattern, const char *name)
{
    return g_regex_match_simple(pattern, name, 0, 0);
}

/* One whose name has no side takes the side that has fewer. */
static void add_foot(const LdgDbReader *reader, GArray *feet, uint32_t node, const char *name)
{
    int surplus = 0;
    for (guint i = 0; i < feet->len; i++)
        surplus +=
            ldg_db_node(reader, g_array_index(feet, uint32_t, i))->foot == LDG_FOOT_LEFT ? 1 : -1;
    bool is_left = matches(LEFT, name) || (!matches(RIGHT, name) && surplus <= 0);
    ldg_db_node(reader, node)->foot = is_left ? LDG_FOOT_LEFT : LDG_FOOT_RIGHT;
    g_array_append_val(feet, node);
}

static void find_handles(const LdgDbReader *reader, const LdgDbArmature *armature, GArray *feet)
{
    for (uint32_t i = 0; i < reader->rig->nodes->len && feet->len < MOST_FEET; i++) {
        const LdgRigNode *node = ldg_db_node(reader, i);
        if (node->type != LDG_NODE_HANDLE || node->chain != 2 ||
            node->limb >= g_hash_table_size(armature->bones))
            continue;
        g_autofree char *names =
            g_strjoin(" ", node->name, ldg_db_node(reader, node->limb)->name, NULL);
        if (matches(LEG, names))
            add_foot(reader, feet, i, names);
    }
}

/* Without IK, a foot is the last bone of a leg; or its tip, if the bone is not named as a foot. */
static void find_leg_ends(LdgDbReader *reader, const LdgDbArmature *armature, GArray *feet)
{
    uint32_t count = g_hash_table_size(armature->bones);
    g_autofree bool *carries_a_leg = g_new0(bool, count + 1);
    for (uint32_t i = 0; i < count; i++)
        if (matches(LEG, ldg_db_node(reader, i)->name))
            for (uint32_t up = ldg_db_node(reader, i)->parent; up != LDG_NO_INDEX;
                 up = ldg_db_node(reader, up)->parent)
                carries_a_leg[up] = true;

    for (uint32_t i = 0; i < count && feet->len < MOST_FEET; i++) {
        const char *name = ldg_db_node(reader, i)->name;
        double length = ldg_db_node(reader, i)->length;
        if (carries_a_leg[i] || !matches(LEG, name))
            continue;
        uint32_t foot = i;
        if (!matches(FOOT, name) && length > 0 && reader->rig->nodes->len < LDG_MAX_BAKED_NODES) {
            foot = ldg_db_add_node(reader, armature, name, ".tip", LDG_NODE_JOINT, i);
            ldg_db_node(reader, foot)->rest[LDG_CHANNEL_X] = length;
        }
        add_foot(reader, feet, foot, name);
    }
}

/* The rig with only the clips that matter here, baked to be looked at. */
typedef struct {
    LdgAnimation animation;
    void *memory;
    uint32_t idle, walk; /* or LDG_NO_INDEX */
} Trial;

/* It borrows them. */
static GArray *dup_trial_clips(const LdgRig *rig, Trial *trial)
{
    GArray *clips = g_array_new(FALSE, FALSE, sizeof(LdgRigClip));
    for (guint i = 0; i < rig->clips->len; i++) {
        const LdgRigClip *clip = &g_array_index(rig->clips, LdgRigClip, i);
        if (!clip->ambient && trial->walk == LDG_NO_INDEX && matches(WALK, clip->name))
            trial->walk = clips->len;
        else if (!clip->ambient && trial->idle == LDG_NO_INDEX && matches(IDLE, clip->name))
            trial->idle = clips->len;
        else if (!clip->ambient)
            continue;
        g_array_append_vals(clips, clip, 1);
    }
    return clips;
}

/* Twice the area that a foot goes round. It goes back while it is low, so that is clockwise and
 * positive for one who faces right. */
static double measure_loop(const Trial *trial, const char *foot)
{
    uint32_t node = ldg_animation_find_node(&trial->animation, foot);
    int64_t duration = ldg_animation_clip(&trial->animation, trial->walk).duration;
    LdgMatrix last = {0};
    double area = 0;
    for (int i = 0; i <= WALK_STEPS; i++) {
        LdgTime time = (LdgTime)(duration * (i % WALK_STEPS) / WALK_STEPS);
        LdgMatrix at =
            ldg_pose_node(ldg_bake_pose(&trial->animation, trial->memory, trial->walk, time), node);
        area += (double)last.x * (double)at.y - (double)at.x * (double)last.y;
        last = at;
    }
    return area;
}

/* How far its face is to the right of its origin, and its tail to the left, on average. */
static double measure_lean(const LdgRig *rig, const LdgPose *pose)
{
    const LdgAnimation *animation = ldg_pose_animation(pose);
    double sum = 0, count = 0;
    for (uint32_t i = 0; i < rig->nodes->len; i++) {
        LdgNodeInfo node = ldg_animation_node(animation, i);
        int sign =
            node.type == LDG_NODE_QUAD ? 0 : matches(FRONT, node.name) - matches(BACK, node.name);
        LdgMatrix space = ldg_pose_node(pose, i);
        sum += sign * ((double)(space.x + space.a * node.length / 2) - rig->origin_x);
        count += abs(sign);
    }
    return count > 0 ? sum / count : 0;
}

/* By its walk if the feet are clearly lifted, since legs that only swing tell nothing. */
static bool faces_left(const LdgDbReader *reader, const Trial *trial, const GArray *feet)
{
    double area = 0, height = reader->rig->height;
    for (guint i = 0; trial->walk != LDG_NO_INDEX && i < feet->len; i++)
        area += measure_loop(trial, ldg_db_node(reader, g_array_index(feet, uint32_t, i))->name);
    if (fabs(area) > LEAST_LOOP * height * height)
        return area < 0;
    const LdgPose *pose = ldg_bake_pose(&trial->animation, trial->memory, trial->idle, 0);
    return measure_lean(reader->rig, pose) < -LEAST_LEAN * height;
}

/* Some artists put the armature's origin under the feet, and others in the middle of the body. */
static void stand(LdgRig *rig, LdgDbInk ink)
{
    double sunk = ink.bottom / (ink.bottom - ink.top);
    if (sunk < 0 || sunk > MOST_SUNK)
        rig->origin_y = ink.bottom;
    if (ink.left > 0 || ink.right < 0)
        rig->origin_x = (ink.left + ink.right) / 2;
    rig->height = rig->origin_y - ink.top;
}

void ldg_db_find_stance(LdgDbReader *reader, const LdgDbArmature *armature)
{
    g_autoptr(GArray) feet = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    find_handles(reader, armature, feet);
    if (feet->len == 0)
        find_leg_ends(reader, armature, feet);

    Trial trial = {.idle = LDG_NO_INDEX, .walk = LDG_NO_INDEX};
    g_autoptr(GArray) clips = dup_trial_clips(reader->rig, &trial);
    LdgRig part = *reader->rig;
    part.clips = clips;
    /* A fault here is one of the whole rig too, and is reported when that is checked or baked. */
    g_autoptr(LdgBakedRig) baked =
        ldg_rig_check(&part, NULL) ? ldg_rig_bake(&part, (LdgRigFit){0}, NULL) : NULL;
    if (!baked)
        return;
    trial.animation.rig = baked->rows;
    trial.memory = g_malloc(ldg_pose_size(&trial.animation));
    LdgDbInk ink;
    if (ldg_db_measure_ink(&part, ldg_bake_pose(&trial.animation, trial.memory, trial.idle, 0),
                           &ink))
        stand(reader->rig, ink);
    reader->rig->faces_left = faces_left(reader, &trial, feet);
    g_free(trial.memory);
}
