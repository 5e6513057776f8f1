#include "stance.h"

#include "baker.h"
#include "rig_check.h"

#include <math.h>

#define FOOT "(?i:foot|feet|ankle|heel)(?![a-z])"
#define LEG "(?i:foot|feet|ankle|heel|calf|shin|leg)(?![a-z])"
#define LEFT "(?i:left)|(?<![A-Za-z])l(?![a-z])|(?<![A-Z])L(?![A-Za-z])"
#define RIGHT "(?i:right)|(?<![A-Za-z])r(?![a-z])|(?<![A-Z])R(?![A-Za-z])"
#define WALK "(?i:walk|run)(?![a-z])"

#define WALK_STEPS 32
#define MOST_FEET 16
#define NEAR_GROUND 0.1 /* of the height: an origin so near the bottom is meant as the ground */
#define LEAST_LOOP 1e-4 /* of the height squared: feet that go round less tell nothing */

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

/* Only the clips that matter here, with the walk first if there is one. It borrows them. */
static GArray *dup_trial_clips(const LdgRig *rig, bool *walks)
{
    GArray *clips = g_array_new(FALSE, FALSE, sizeof(LdgRigClip));
    for (guint i = 0; i < rig->clips->len; i++) {
        const LdgRigClip *clip = &g_array_index(rig->clips, LdgRigClip, i);
        if (!*walks && !clip->ambient && clip->loops && matches(WALK, clip->name)) {
            g_array_prepend_vals(clips, clip, 1);
            *walks = true;
        } else if (clip->ambient || g_ascii_strcasecmp(clip->name, "idle") == 0) {
            g_array_append_vals(clips, clip, 1);
        }
    }
    return clips;
}

/* Twice the area that a foot goes round. It goes back while it is low, so that is clockwise and
 * positive for one who faces right. */
static double measure_loop(const LdgAnimation *animation, void *memory, uint32_t foot)
{
    int64_t duration = ldg_animation_clip(animation, 0).duration;
    LdgMatrix last = {0};
    double area = 0;
    for (int i = 0; i <= WALK_STEPS; i++) {
        LdgTime time = (LdgTime)(duration * (i % WALK_STEPS) / WALK_STEPS);
        LdgMatrix at = ldg_pose_node(ldg_bake_pose(animation, memory, 0, time), foot);
        area += (double)last.x * (double)at.y - (double)at.x * (double)last.y;
        last = at;
    }
    return area;
}

static bool walks_left(const LdgDbReader *reader, const LdgRigRows *rows, const GArray *feet)
{
    LdgAnimation animation = {.rig = *rows};
    g_autofree void *memory = g_malloc(ldg_pose_size(&animation));
    double area = 0,
           height = (double)(rows->head->bounds.bottom - rows->head->bounds.top) / LDG_PIXEL;
    for (guint i = 0; i < feet->len; i++) {
        const char *name = ldg_db_node(reader, g_array_index(feet, uint32_t, i))->name;
        area += measure_loop(&animation, memory, ldg_animation_find_node(&animation, name));
    }
    return area < -LEAST_LOOP * height * height;
}

/* Some artists put the armature's origin under the feet, and others in the middle of the body. */
static void place_origin(LdgRig *rig, LdgBox art)
{
    if (fabs((double)art.bottom) > NEAR_GROUND * ((double)art.bottom - art.top))
        rig->origin_y = (double)art.bottom / LDG_PIXEL;
    if (art.left > 0 || art.right < 0)
        rig->origin_x = ((double)art.left + art.right) / 2 / LDG_PIXEL;
}

void ldg_db_find_stance(LdgDbReader *reader, const LdgDbArmature *armature)
{
    g_autoptr(GArray) feet = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    find_handles(reader, armature, feet);
    if (feet->len == 0)
        find_leg_ends(reader, armature, feet);

    bool walks = false;
    g_autoptr(GArray) clips = dup_trial_clips(reader->rig, &walks);
    LdgRig trial = *reader->rig;
    trial.clips = clips;
    /* A fault here is one of the whole rig too, and is reported when that is checked or baked. */
    g_autoptr(LdgBakedRig) baked =
        ldg_rig_check(&trial, NULL) ? ldg_rig_bake(&trial, (LdgRigFit){0}, NULL) : NULL;
    if (!baked)
        return;
    place_origin(reader->rig, baked->rows.head->bounds);
    reader->rig->faces_left = walks && walks_left(reader, &baked->rows, feet);
}
