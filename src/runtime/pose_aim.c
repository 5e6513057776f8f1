/* Aims: choosing among poses by the direction to a target. */
#include "pose_state.h"

#include <string.h>

#define MOST_TRIES 6
#define NEAR_ENOUGH 0.02F /* degrees */

static float degrees_of(LdgAngle angle)
{
    return (float)angle / LDG_DEGREE;
}

/* From straight ahead, and negative upwards. */
static float elevation_of(const LdgPose *pose, LdgVector way)
{
    return ldg_vector_angle((LdgVector){pose->rig->head->faces_left ? -way.x : way.x, way.y});
}

/* Where an angle lies from the least, 0, to the most, 1. One beyond them goes to the nearer. */
static float part_of_range(const LdgAimRow *aim, float angle)
{
    float range = degrees_of(aim->most - aim->least), middle = degrees_of(aim->least) + range / 2;
    return ldg_saturate(0.5F + ldg_short_turn(angle - middle) / range);
}

static LdgPlay play_in_step(const LdgPose *pose, uint32_t clip, float weight)
{
    double time = (double)ldg_saturate(pose->phase) * pose->rig->clips[clip].duration;
    LdgPlay play = ldg_default_play(clip, (LdgTime)(time + 0.5));
    play.weight = weight;
    return play;
}

static void play_part(LdgPose *pose, const LdgAimRow *aim, float part, float weight)
{
    float place = part * (float)(aim->clip_count - 1);
    uint32_t lower = (uint32_t)place < aim->clip_count - 1 ? (uint32_t)place : aim->clip_count - 2;
    const uint32_t *clips = pose->rig->aim_clips + aim->first_clip + lower;
    float share = (place - (float)lower) * weight;
    LdgPlay plays[] = {play_in_step(pose, clips[0], weight - share),
                       play_in_step(pose, clips[1], share)};
    ldg_pose_play_unwrapped(pose, plays, 2);
}

static LdgMatrix find_node(LdgPose *pose, uint32_t node)
{
    ldg_pose_locate(pose);
    ldg_pose_reach(pose);
    return pose->spaces[node];
}

/* How much further the line of fire has to turn. That is seen from beside the point that it turns
 * about, since from the muzzle a target that is nearer than the muzzle lies behind. */
static float measure_miss(LdgPose *pose, const LdgAimRow *aim, float part, LdgVector target)
{
    play_part(pose, aim, part, 1);
    LdgMatrix space = find_node(pose, aim->node);
    memcpy(pose->values, pose->saved, sizeof(float) * pose->value_count);
    LdgVector line = ldg_vector_unit(ldg_matrix_carry(space, ldg_direction(degrees_of(aim->bore))));
    float arm = ldg_pixels(aim->arm);
    LdgVector pivot = {space.x - line.x * arm, space.y - line.y * arm};
    return ldg_short_turn(elevation_of(pose, ldg_vector_between(pivot, target)) -
                          elevation_of(pose, line));
}

/* The layers below may lean the body, and poses do not blend evenly, so the aim is tried out. */
static float steer(LdgPose *pose, const LdgAimRow *aim, LdgVector target)
{
    memcpy(pose->saved, pose->values, sizeof(float) * pose->value_count);
    float range = degrees_of(aim->most - aim->least), part = 0.5F;
    for (int i = 0; i < MOST_TRIES; i++) {
        float step = measure_miss(pose, aim, part, target) / range, tried = part;
        part = ldg_saturate(part + step);
        if (fabsf(part - tried) * range < NEAR_ENOUGH)
            break;
    }
    return part;
}

static float look(LdgPose *pose, const LdgAimRow *aim, LdgVector target)
{
    LdgVector eye = ldg_matrix_origin(find_node(pose, aim->node));
    return part_of_range(aim, elevation_of(pose, ldg_vector_between(eye, target)));
}

void ldg_pose_aim(LdgPose *pose, uint32_t aim, LdgPoint target, float weight)
{
    weight = ldg_saturate(weight);
    if (aim >= pose->rig->counts[LDG_RIG_AIMS] || weight == 0)
        return;
    const LdgAimRow *row = &pose->rig->aims[aim];
    LdgMatrix placed = pose->placement.matrix;
    LdgVector way = ldg_vector_between(ldg_matrix_origin(placed), ldg_vector_of(target));
    LdgVector place = ldg_matrix_carry(ldg_matrix_invert(placed), way);
    play_part(pose, row, row->steers ? steer(pose, row, place) : look(pose, row, place), weight);
}
