/* Sets a pose, which was made for a flat floor, down on the ground as it lies. */
#include "contour.h"
#include "pose_state.h"

/* As parts of the body's height. */
#define SWING (1.0F / 16)     /* a foot that is lifted so far no longer follows every corner */
#define FORESIGHT (1.0F / 10) /* how far ahead of a step it begins to rise */
#define CROUCH (1.0F / 6)     /* the hips follow the lower of the ground so far to each side */
#define DEEPEST_BEND 0.25F    /* how far the hips sink for a foot that could not reach */

typedef struct {
    LdgContour contour;
    LdgVector feet; /* the middle of the body's, in the world */
    float height, weight;
} Stance;

static LdgVector find_feet(const LdgPose *pose)
{
    const LdgRigRow *head = pose->rig->head;
    return ldg_matrix_apply(
        pose->placement.matrix,
        ldg_vector_between(ldg_vector_of(head->offset), ldg_vector_of(head->origin)));
}

static bool is_leg(const LdgPose *pose, const LdgLimbRow *limb)
{
    return pose->rig->nodes[limb->handle].foot != LDG_FOOT_NONE;
}

/* How far a handle is above its place in the rest pose, in the world. */
static float lift_of(const LdgPose *pose, uint32_t handle)
{
    const int32_t *rest = pose->rig->rest + (size_t)handle * LDG_CHANNEL_COUNT;
    LdgVector down =
        ldg_vector_between(ldg_matrix_origin(pose->locals[handle]),
                           ldg_vector_of((LdgPoint){rest[LDG_CHANNEL_X], rest[LDG_CHANNEL_Y]}));
    int32_t parent = pose->rig->nodes[handle].parent;
    if (parent >= 0)
        down = ldg_matrix_carry(pose->spaces[parent], down);
    return fmaxf(ldg_matrix_carry(pose->placement.matrix, down).y, 0);
}

/* A planted foot lies on the ground. A swinging one follows a smooth line that clears its steps. */
static void set_down(LdgPose *pose, const Stance *stance, uint32_t handle)
{
    LdgMatrix to_world = pose->placement.matrix, to_rig = ldg_matrix_invert(to_world);
    LdgVector ankle = ldg_vector_between(
        stance->feet, ldg_matrix_apply(to_world, ldg_matrix_origin(pose->spaces[handle])));
    float lift = lift_of(pose, handle), swing = ldg_saturate(lift / (SWING * stance->height));
    float ahead = FORESIGHT * stance->height;
    float clear = fminf(ldg_contour_mean(&stance->contour, ankle.x - ahead, ahead),
                        ldg_contour_mean(&stance->contour, ankle.x + ahead, ahead));
    LdgContourEdge ground = ldg_contour_at(&stance->contour, ankle.x);
    float exact = ldg_contour_edge_y(ground, ankle.x);
    float y = exact + (clear - exact) * swing;

    /* A tilted foot keeps its ankle as far from the ground, measured square to it. */
    LdgVector along = {1, ground.slope * (1 - swing)};
    y += fminf(ankle.y + lift, 0) * (ldg_vector_length(along) - 1);
    LdgVector level = ldg_matrix_carry(to_rig, (LdgVector){1, 0});
    float tilt = ldg_vector_angle(ldg_matrix_carry(to_rig, along)) - ldg_vector_angle(level);
    ldg_pose_turn(pose, handle, ldg_short_turn(tilt) * stance->weight);
    ldg_pose_shift(pose, handle, ldg_matrix_carry(to_rig, (LdgVector){0, y * stance->weight}));
}

static uint32_t hip_of(const LdgPose *pose, const LdgLimbRow *limb)
{
    return limb->chain == 2 ? (uint32_t)pose->rig->nodes[limb->joint].parent : limb->joint;
}

static LdgVector hip_to_foot(const LdgPose *pose, const LdgLimbRow *limb)
{
    return ldg_vector_between(ldg_matrix_origin(pose->spaces[hip_of(pose, limb)]),
                              ldg_matrix_origin(pose->spaces[limb->handle]));
}

static float length_of(const LdgPose *pose, const LdgLimbRow *limb)
{
    LdgVector hip = ldg_matrix_origin(pose->spaces[hip_of(pose, limb)]);
    LdgVector knee = ldg_matrix_origin(pose->spaces[limb->joint]);
    return ldg_vector_length(ldg_vector_between(hip, knee)) +
           ldg_vector_length(ldg_vector_between(knee, ldg_pose_tip(pose, limb->joint)));
}

/* Returns how far the hip has to come down in the world for the leg to reach, or if that is
 * negative, how far it may rise. */
static float place_leg(LdgPose *pose, const Stance *stance, const LdgLimbRow *limb)
{
    float length = fmaxf(length_of(pose, limb), ldg_vector_length(hip_to_foot(pose, limb)));
    set_down(pose, stance, limb->handle);
    LdgVector way = hip_to_foot(pose, limb);
    float short_by = way.y - sqrtf(fmaxf(length * length - way.x * way.x, 0));
    return ldg_matrix_carry(pose->placement.matrix, (LdgVector){0, short_by}).y;
}

/* Moves all of the pose but its feet. */
static void sink(LdgPose *pose, float by)
{
    LdgVector back =
        ldg_matrix_carry(ldg_matrix_invert(pose->placement.matrix), (LdgVector){0, -by});
    pose->placement.matrix.y += by;
    for (uint32_t i = 0; i < pose->rig->counts[LDG_RIG_LIMBS]; i++)
        if (is_leg(pose, &pose->rig->limbs[i]))
            ldg_pose_shift(pose, pose->rig->limbs[i].handle, back);
}

void ldg_pose_stand(LdgPose *pose, LdgScene scene, const LdgMovement *movement, float weight)
{
    Stance stance;
    stance.feet = find_feet(pose);
    stance.height = ldg_pixels(movement->height);
    stance.weight = ldg_saturate(weight);
    if (stance.weight == 0 || !ldg_contour_trace(&stance.contour, scene, movement, stance.feet))
        return;

    /* The box goes up stairs in jerks, and the hips glide. On legs they keep low over a slope, or
     * else the foot that is downhill would pull them down at every step. */
    float blur = stance.height / 3, aside = CROUCH * stance.height;
    float glide = stance.weight * ldg_contour_mean(&stance.contour, 0, blur);
    float low = stance.weight * fmaxf(ldg_contour_mean(&stance.contour, -aside, blur),
                                      ldg_contour_mean(&stance.contour, aside, blur));
    float hips = glide;
    ldg_pose_locate(pose);
    for (uint32_t i = 0; i < pose->rig->counts[LDG_RIG_LIMBS]; i++)
        if (is_leg(pose, &pose->rig->limbs[i]))
            hips = fmaxf(fmaxf(hips, low), place_leg(pose, &stance, &pose->rig->limbs[i]));
    sink(pose, fminf(hips, glide + DEEPEST_BEND * stance.height));
}
