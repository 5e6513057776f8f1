/* Sets a pose, which was made for a flat floor, down on the ground as it lies. */
#include "contour.h"
#include "pose_state.h"

/* As parts of the body's height. */
#define SWING (1.0F / 16)     /* a foot that is lifted so far no longer follows every corner */
#define FORESIGHT (1.0F / 10) /* how far ahead of a step it begins to rise */
#define CROUCH (1.0F / 6)     /* the hips follow the lower of the ground so far to each side */
#define TOE (1.0F / 12)       /* a foot rests on a stair that is so near ahead */
#define DEEPEST_BEND 0.25F    /* how far the hips sink for a foot that could not reach */

/* px. Strides and stairs are often round numbers, and a planted foot that was right on a stair's
 * edge would be rounded on and off it. */
#define OFF_GRID 0.137F

typedef struct {
    LdgContour contour;
    LdgVector feet; /* the middle of the body's, in the world */
    float height, weight;
    float striding; /* from 0 as it stands to 1 as it walks */
    float toe;      /* from an ankle, in the world */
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

/* A smooth line that clears the stairs on either side of `x`, and lies on a plain slope. */
static float clearance_at(const Stance *stance, float x)
{
    const LdgContour *contour = &stance->contour;
    float ahead = FORESIGHT * stance->height;
    float fall = ahead * ldg_contour_mean_slope(contour, x, ahead);
    return fminf(ldg_contour_mean(contour, x - ahead, ahead) + fall,
                 ldg_contour_mean(contour, x + ahead, ahead) - fall);
}

/* Where a foot goes, from where it would be on a flat floor. */
typedef struct {
    LdgVector shift;
    float slope;
    float hop; /* how much of its rise is only to clear a stair */
} Foothold;

/* A planted foot lies on the ground, and a swinging one clears it. One over a drop comes back to
 * the ledge, unless it is striding off. */
static Foothold find_foothold(const Stance *stance, float ankle_x, float lift)
{
    const LdgContour *contour = &stance->contour;
    float probe = ankle_x + OFF_GRID, firm = ldg_contour_nearest(contour, probe);
    float back = (firm - probe) * (1 - stance->striding), x = ankle_x + back;
    LdgContourEdge ground = ldg_contour_tread(contour, firm, firm + stance->toe);
    float mean = ldg_contour_mean(contour, x, 2 * FORESIGHT * stance->height);

    /* It lets go of the corners soon after it lifts, or it would jerk as it crossed one. */
    float swing = ldg_saturate(lift / (SWING * stance->height));
    float grip = (1 - swing) * (1 - swing) * (1 - swing);
    float hop = (mean - clearance_at(stance, x)) * swing;
    float y = mean + (ldg_contour_edge_y(ground, x) - mean) * grip - hop;
    return (Foothold){{back, y}, ground.slope * (1 - swing), fmaxf(hop, 0)};
}

/* Returns the foot's hop. */
static float set_down(LdgPose *pose, const Stance *stance, uint32_t handle)
{
    LdgMatrix to_world = pose->placement.matrix, to_rig = ldg_matrix_invert(to_world);
    LdgVector ankle = ldg_vector_between(
        stance->feet, ldg_matrix_apply(to_world, ldg_matrix_origin(pose->spaces[handle])));
    float lift = lift_of(pose, handle), weight = stance->weight;
    Foothold hold = find_foothold(stance, ankle.x, lift);

    /* A tilted foot keeps its ankle as far from the ground, measured square to it. */
    LdgVector along = {1, hold.slope};
    hold.shift.y += fminf(ankle.y + lift, 0) * (ldg_vector_length(along) - 1);
    LdgVector level = ldg_matrix_carry(to_rig, (LdgVector){1, 0});
    float tilt = ldg_vector_angle(ldg_matrix_carry(to_rig, along)) - ldg_vector_angle(level);
    ldg_pose_turn(pose, handle, ldg_short_turn(tilt) * weight);
    LdgVector shift = {hold.shift.x * weight, hold.shift.y * weight};
    ldg_pose_shift(pose, handle, ldg_matrix_carry(to_rig, shift));
    return hold.hop * weight;
}

static LdgVector hip_of(const LdgPose *pose, const LdgLimbRow *limb)
{
    return ldg_matrix_origin(pose->spaces[ldg_limb_root(pose->rig->nodes, limb)]);
}

static LdgVector hip_to_foot(const LdgPose *pose, const LdgLimbRow *limb)
{
    return ldg_vector_between(hip_of(pose, limb), ldg_matrix_origin(pose->spaces[limb->handle]));
}

static float length_of(const LdgPose *pose, const LdgLimbRow *limb)
{
    LdgVector hip = hip_of(pose, limb);
    LdgVector knee = ldg_matrix_origin(pose->spaces[limb->joint]);
    return ldg_vector_length(ldg_vector_between(hip, knee)) +
           ldg_vector_length(ldg_vector_between(knee, ldg_pose_tip(pose, limb->joint)));
}

/* Returns how far the hip has to come down in the world for the leg to reach, or if that is
 * negative, how far it may rise. It does not bob up with a foot that hops over a stair. */
static float place_leg(LdgPose *pose, const Stance *stance, const LdgLimbRow *limb)
{
    float length = fmaxf(length_of(pose, limb), ldg_vector_length(hip_to_foot(pose, limb)));
    float hop = set_down(pose, stance, limb->handle);
    LdgVector way = hip_to_foot(pose, limb);
    float short_by = way.y - sqrtf(fmaxf(length * length - way.x * way.x, 0));
    return ldg_matrix_carry(pose->placement.matrix, (LdgVector){0, short_by}).y + hop;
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
    stance.striding = ldg_saturate(pose->striding);
    bool faces_left = (pose->placement.matrix.a < 0) != (pose->rig->head->faces_left != 0);
    stance.toe = (faces_left ? -TOE : TOE) * stance.height;
    if (stance.weight == 0 || !ldg_contour_trace(&stance.contour, scene, movement, stance.feet))
        return;

    /* The box goes up stairs in jerks, and the hips glide. A walker's keep low over a slope, or
     * else the foot that is downhill would pull them down at every stride. */
    float blur = stance.height / 3, aside = CROUCH * stance.height * stance.striding;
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
