#include "aim.h"

#include "rig_curve.h"
#include "rig_rows.h"

#include <math.h>

#define NEARLY 1 /* degree */

static uint32_t find_clip(const LdgRig *rig, const char *pattern)
{
    for (guint i = 0; i < rig->clips->len; i++)
        if (g_regex_match_simple(pattern, g_array_index(rig->clips, LdgRigClip, i).name,
                                 G_REGEX_CASELESS, 0))
            return i;
    return LDG_NO_INDEX;
}

/* Adds to each node's turn how far the clip's start turns it from its rest, times `sign`. */
static void add_turns(const LdgDbReader *reader, uint32_t index, double sign, double *turns)
{
    const LdgRigClip *clip = &g_array_index(reader->rig->clips, LdgRigClip, index);
    for (guint i = 0; i < clip->curves->len; i++) {
        const LdgRigCurve *curve = &g_array_index(clip->curves, LdgRigCurve, i);
        if (curve->channel == LDG_CHANNEL_ROTATION)
            turns[curve->node] += sign * (ldg_rig_curve_value(clip, curve, 0) -
                                          ldg_db_node(reader, curve->node)->rest[curve->channel]);
    }
}

/* The bone that swings furthest between the two; of those that only ride on it, none. */
static uint32_t find_weapon(const LdgDbReader *reader, uint32_t bone_count, uint32_t up,
                            uint32_t down)
{
    g_autofree double *turns = g_new0(double, reader->rig->nodes->len);
    add_turns(reader, up, -1, turns);
    add_turns(reader, down, 1, turns);
    uint32_t weapon = 0;
    double most = 0;
    for (uint32_t bone = 0; bone < bone_count; bone++) {
        double swing = 0;
        for (uint32_t at = bone; at != LDG_NO_INDEX; at = ldg_db_node(reader, at)->parent)
            swing += turns[at];
        if (turns[bone] != 0 && fabs(swing) > most + NEARLY) {
            most = fabs(swing);
            weapon = bone;
        }
    }
    return weapon;
}

void ldg_db_add_aim(LdgDbReader *reader, const LdgDbArmature *armature)
{
    LdgRig *rig = reader->rig;
    uint32_t bone_count = g_hash_table_size(armature->bones);
    uint32_t clips[] = {find_clip(rig, "^aim[ _-]?up$"), find_clip(rig, "^aim[ _-]?ahead$"),
                        find_clip(rig, "^aim[ _-]?down$")};
    if (clips[0] == LDG_NO_INDEX || clips[2] == LDG_NO_INDEX || bone_count == 0 ||
        rig->clips->len == LDG_MAX_BAKED_CLIPS)
        return;
    if (clips[1] == LDG_NO_INDEX) {
        clips[1] = rig->clips->len;
        ldg_rig_add_clip(rig, "aim_ahead");
    }
    LdgRigAim *aim = ldg_rig_add_aim(rig, "aim");
    aim->node = find_weapon(reader, bone_count, clips[0], clips[2]);
    aim->least = -90;
    aim->most = 90;
    g_array_append_vals(aim->clips, clips, G_N_ELEMENTS(clips));
}
