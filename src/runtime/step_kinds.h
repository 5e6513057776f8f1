/* How the ticks of a route are told apart into steps. */
#ifndef LDG_STEP_KINDS_H
#define LDG_STEP_KINDS_H

#include "mover.h"

/* Each begins a step. */
#define LDG_EVENTS_JUMPS (LDG_EVENT_JUMP | LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP)

/* In px/s, of a jump to `height` whose first tick goes `dx` sideways. */
static inline LdgPoint ldg_launch_velocity(const LdgMover *mover, LdgFixed dx, LdgFixed height)
{
    LdgBody body = ldg_body_standing((LdgPoint){0, 0});
    ldg_body_launch(
        mover, &body,
        ldg_clamp(height, mover->movement.min_jump_height, mover->movement.jump_height));
    return (LdgPoint){dx * LDG_TICKS_PER_SECOND,
                      (LdgFixed)((int64_t)body.speed_y * LDG_TICKS_PER_SECOND / LDG_SPEED_UNIT)};
}

/* What a tick counts as, where the one before counted as `so_far`, and one on the ground does as
 * `on_foot`. */
static inline LdgStepKind ldg_kind_of_tick(LdgStepKind so_far, LdgStepKind on_foot, LdgMode before,
                                           const LdgBody *after)
{
    if (after->events & LDG_EVENTS_JUMPS)
        return LDG_STEP_JUMP;
    if (before == LDG_MODE_AIR)
        return so_far;
    if (after->mode == LDG_MODE_AIR)
        return LDG_STEP_DROP;
    return before == LDG_MODE_GROUND && after->mode == LDG_MODE_GROUND ? on_foot : LDG_STEP_CLIMB;
}

#endif
