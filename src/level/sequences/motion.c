#include "motion.h"

#include "fixed.h"
#include "item_geometry.h"
#include "plane.h"
#include "sequence_steps.h"
#include "sequences.h"

#define HALF_TURN (180 * LDG_DEGREE)

/* How far rounding in their own spaces may part the pivots and the axes of a convoy. */
#define PIVOT_SLACK (LDG_PIXEL / 8.0)
#define AXIS_SLACK (LDG_DEGREE / 50)

static LdgFixed to_whole_pixels(LdgFixed length)
{
    return (LdgFixed)(ldg_div_round(length, LDG_PIXEL) * LDG_PIXEL);
}

/* A whole number of pixels, if that is what the own space of a stretched item has rounded. */
static LdgPoint find_pivot(const LdgItem *item)
{
    LdgPoint exact = ldg_item_to_world(item, item->sequence->pivot);
    LdgPoint whole = {to_whole_pixels(exact.x), to_whole_pixels(exact.y)};
    return ldg_point_equal(ldg_item_from_world(item, whole), item->sequence->pivot) ? whole : exact;
}

/* An axis is a line, so half a turn makes no difference. */
static LdgAngle wrap_axis(LdgAngle axis)
{
    return axis - HALF_TURN * (LdgAngle)ldg_div_floor(axis + HALF_TURN / 2 - 1, HALF_TURN);
}

static LdgAngle find_axis(const LdgItem *item)
{
    return wrap_axis(item->sequence->axis + item->transform.rotation);
}

LdgItemSequence *ldg_item_dup_motion(const LdgItem *item)
{
    LdgItemSequence *motion = ldg_item_sequence_copy(item->sequence);
    if (motion) {
        motion->pivot = find_pivot(item);
        motion->axis = find_axis(item);
    }
    return motion;
}

void ldg_item_set_motion(LdgItem *item, const LdgItemSequence *motion)
{
    LdgItemSequence *own = ldg_item_sequence_copy(motion);
    const LdgItemSequence *old = item->sequence;
    if (own && !ldg_sequence_uses_pivot(own)) {
        own->pivot = old ? old->pivot : (LdgPoint){0, 0};
        own->axis = old ? old->axis : 0;
    } else if (own) {
        own->pivot = old && ldg_point_equal(find_pivot(item), motion->pivot)
                         ? old->pivot
                         : ldg_item_from_world(item, motion->pivot);
        own->axis = old && find_axis(item) == motion->axis
                        ? old->axis
                        : wrap_axis(motion->axis - item->transform.rotation);
    }
    ldg_item_sequence_free(item->sequence);
    item->sequence = own;
}

bool ldg_items_move_alike(const LdgItem *a, const LdgItem *b)
{
    if (!ldg_sequences_keep_step(a->sequence, b->sequence))
        return false;
    if (!a->sequence)
        return true;
    bool scales = ldg_sequence_has_action(a->sequence, LDG_ACTION_SCALE);
    if (scales && ldg_abs(wrap_axis(find_axis(a) - find_axis(b))) > AXIS_SLACK)
        return false;
    return !ldg_sequence_uses_pivot(a->sequence) ||
           ldg_point_distance(find_pivot(a), find_pivot(b)) <= PIVOT_SLACK;
}

void ldg_item_map_motion(LdgItem *item, LdgTransform before, LdgAffine map)
{
    LdgItemSequence *sequence = item->sequence;
    LdgPoint pivot =
        ldg_affine_apply(ldg_affine_then(ldg_affine_of(&before), map), sequence->pivot);
    if (ldg_point_distance(pivot, ldg_item_to_world(item, sequence->pivot)) > PIVOT_SLACK / 4)
        sequence->pivot = ldg_item_from_world(item, pivot); /* for a shear */
    int sense = map.xx * map.yy < map.xy * map.yx ? -1 : 1;
    sequence->axis *= sense;
    map.x0 = map.y0 = 0;
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        sequence->steps[i].to = ldg_affine_apply(map, sequence->steps[i].to);
        sequence->steps[i].angle *= sense;
    }
}

LdgShift ldg_motion_shift(const LdgItemSequence *motion, LdgTransform pose)
{
    const LdgSequenceStep steps[] = {
        {.action = LDG_ACTION_MOVE, .to = pose.position},
        {.action = LDG_ACTION_SCALE, .scale_x = pose.scale_x, .scale_y = pose.scale_y},
        {.action = LDG_ACTION_ROTATE, .angle = pose.rotation}};
    LdgSequence at_once = {.steps = steps,
                           .step_count = G_N_ELEMENTS(steps),
                           .pivot = motion->pivot,
                           .axis = motion->axis};
    return ldg_sequence_shift_at(&at_once, 0);
}

LdgShift ldg_item_shift(const LdgItem *item, int64_t tick)
{
    g_autofree LdgSequence *sequence = item->sequence ? ldg_item_dup_sequence(item) : NULL;
    return ldg_sequence_shift(sequence, tick);
}

LdgBox ldg_shift_box(const LdgShift *shift, LdgBox box)
{
    if (ldg_box_is_empty(box))
        return box;
    const LdgPoint corners[] = {ldg_shift_point(shift, (LdgPoint){box.left, box.top}),
                                ldg_shift_point(shift, (LdgPoint){box.right, box.top}),
                                ldg_shift_point(shift, (LdgPoint){box.right, box.bottom}),
                                ldg_shift_point(shift, (LdgPoint){box.left, box.bottom})};
    return ldg_box_around(corners, G_N_ELEMENTS(corners));
}
