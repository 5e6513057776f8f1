#include "footwork.h"

#include "pose_state.h"

#include <string.h>

#define MOST_FEET 8
#define HIGHEST_STEP 0.05F /* of the rig's height */
#define TAKING_WEIGHT 2.5F /* how much sooner than the rest a walk takes over the feet */

typedef struct {
    float x, y, rotation;
} Foothold;

typedef struct {
    uint32_t count;
    uint32_t handles[MOST_FEET];
} Feet;

static void find_feet(const LdgRigRows *rig, Feet *feet)
{
    feet->count = 0;
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_LIMBS] && feet->count < MOST_FEET; i++)
        if (rig->nodes[rig->limbs[i].handle].foot != LDG_FOOT_NONE)
            feet->handles[feet->count++] = rig->limbs[i].handle;
}

bool ldg_rig_has_feet(const LdgRigRows *rig)
{
    Feet feet;
    find_feet(rig, &feet);
    return feet.count > 0;
}

/* Where a play alone would put the feet. The pose is left as it was. */
static void try_out(LdgPose *pose, LdgPlay play, const Feet *feet, Foothold *holds)
{
    play.weight = 1;
    memcpy(pose->saved, pose->values, pose->value_count * sizeof(float));
    ldg_pose_play_unwrapped(pose, &play, 1);
    for (uint32_t i = 0; i < feet->count; i++) {
        const float *values = ldg_pose_channels(pose, feet->handles[i]);
        holds[i] =
            (Foothold){values[LDG_CHANNEL_X], values[LDG_CHANNEL_Y], values[LDG_CHANNEL_ROTATION]};
    }
    memcpy(pose->values, pose->saved, pose->value_count * sizeof(float));
}

/* The side that bears the weight. */
static int32_t find_planted_side(const LdgRigRows *rig, const Feet *feet, const Foothold *holds)
{
    uint32_t lowest = 0;
    float deepest = 0;
    for (uint32_t i = 0; i < feet->count; i++) {
        int32_t rest = rig->rest[(size_t)feet->handles[i] * LDG_CHANNEL_COUNT + LDG_CHANNEL_Y];
        float depth = holds[i].y - ldg_pixels(rest);
        if (i == 0 || depth > deepest) {
            lowest = i;
            deepest = depth;
        }
    }
    return rig->nodes[feet->handles[lowest]].foot;
}

/* To halt, the foot in the air comes down before the planted one is drawn up to it. From one gait
 * to another, both skip at once. */
static float part_of_step(bool walked, bool walks, bool is_planted, float faded)
{
    if (walked && !walks)
        return ldg_saturate(2 * faded - (is_planted ? 1.0F : 0.0F));
    return walks && !walked ? ldg_saturate(TAKING_WEIGHT * faded) : faded;
}

static Foothold step(Foothold from, Foothold to, float part, float highest)
{
    float eased = part * part * (3 - 2 * part), lift = fminf(fabsf(to.x - from.x) / 2, highest);
    return (Foothold){from.x + (to.x - from.x) * eased,
                      from.y + (to.y - from.y) * eased - lift * 4 * part * (1 - part),
                      from.rotation + ldg_short_turn(to.rotation - from.rotation) * eased};
}

/* From the oldest play on, so that a step which is broken off goes on from where it had got. */
static void find_holds(LdgPose *pose, const LdgPlay *plays, const bool *walks, uint32_t count,
                       const Feet *feet, Foothold *holds)
{
    const LdgRigRows *rig = pose->rig;
    float total = plays[count - 1].weight, highest = HIGHEST_STEP * ldg_pixels(rig->head->height);
    try_out(pose, plays[count - 1], feet, holds);
    for (uint32_t n = count - 1; n-- > 0;) {
        Foothold next[MOST_FEET];
        try_out(pose, plays[n], feet, next);
        total += plays[n].weight;
        int32_t planted = find_planted_side(rig, feet, holds);
        for (uint32_t i = 0; i < feet->count; i++) {
            bool is_planted = rig->nodes[feet->handles[i]].foot == planted;
            float part = part_of_step(walks[n + 1], walks[n], is_planted, plays[n].weight / total);
            holds[i] = step(holds[i], next[i], part, highest);
        }
    }
}

void ldg_pose_play_stepping(LdgPose *pose, const LdgPlay *plays, const bool *walks, uint32_t count)
{
    Feet feet;
    Foothold holds[MOST_FEET];
    find_feet(pose->rig, &feet);
    if (feet.count > 0)
        find_holds(pose, plays, walks, count, &feet, holds);
    ldg_pose_play(pose, plays, count);
    for (uint32_t i = 0; i < feet.count; i++) {
        float *values = ldg_pose_channels(pose, feet.handles[i]);
        values[LDG_CHANNEL_X] = holds[i].x;
        values[LDG_CHANNEL_Y] = holds[i].y;
        values[LDG_CHANNEL_ROTATION] = holds[i].rotation;
    }
}
