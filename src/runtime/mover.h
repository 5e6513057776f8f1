/* The mover's parts that the search shares. */
#ifndef LDG_MOVER_H
#define LDG_MOVER_H

#include "probe.h"

/* Of a game's step, as a probe counts it. A body among n pieces may take n^3, so a heap of them
 * could stop a game. One on a rough one-way slope may take 18 n^2, for n edges under it. */
#define LDG_MOST_STEP_WORK 16000000

/* ldg_mover_step() where nothing moves, with a probe that may be kept from tick to tick. */
void ldg_mover_advance(LdgProbe *probe, LdgBody *body, LdgInput input);

/* What the moving things of a world at a tick do to a body, before its own move. The probe must be
 * fresh. Gives LDG_EVENT_CRUSHED, or LDG_EVENT_RIDE if they moved it at all. */
uint32_t ldg_shove(LdgProbe *probe, LdgBody *body);

/* ldg_mover_place(), which also takes what it did from `work`. */
LdgFooting ldg_find_footing(const LdgMover *mover, LdgScene scene, LdgPoint position, LdgBody *body,
                            int64_t *work);

/* At rest on the ground, over no item in particular. */
LdgBody ldg_body_standing(LdgPoint place);

/* These two are the whole of a flight's vertical motion. The first sets off for a jump of exactly
 * `height`, or for 0 a fall; the second gives the next tick's dy. */
void ldg_body_launch(const LdgMover *mover, LdgBody *body, LdgFixed height);
LdgFixed ldg_body_fall(const LdgMover *mover, LdgBody *body);

/* The two halves of a tick. Each moves the body, and may change its mode. */
void ldg_walk(const LdgProbe *probe, LdgBody *body, const LdgContact *underfoot, LdgFixed dx);
void ldg_fly(const LdgProbe *probe, LdgBody *body, LdgPoint move, bool through_one_ways);

/* The same for a body that holds on. Those that give a bool say whether it took hold: from the
 * ground, or in flight. */
void ldg_climb(const LdgProbe *probe, LdgBody *body, LdgInput input);
void ldg_pull_up(const LdgProbe *probe, LdgBody *body);
void ldg_let_go(const LdgProbe *probe, LdgBody *body);
bool ldg_mount_ladder(const LdgProbe *probe, LdgBody *body, LdgInput input);
bool ldg_catch_hold(const LdgProbe *probe, LdgBody *body, LdgInput input);

/* Whether one who climbs down goes through that platform. */
bool ldg_climber_passes(const LdgProbe *probe, const LdgContact *platform);

/* Where a body in flight would pull itself up to, if it grabbed to that side. */
bool ldg_find_ledge(const LdgProbe *probe, LdgPoint from, int side, LdgPoint *ledge);

/* The whole of the sideways motion: changes the speed towards `move` by at most `rate`, or for 0 at
 * once, and gives the tick's dx. */
static inline LdgFixed ldg_body_drive(LdgBody *body, LdgFixed move, int32_t rate)
{
    int32_t wanted = move * LDG_SPEED_UNIT;
    if (rate == 0) {
        body->speed_x = wanted;
        body->carry_x = 0;
        return move;
    }
    body->speed_x = ldg_clamp(wanted, body->speed_x - rate, body->speed_x + rate);
    int32_t distance = body->speed_x + body->carry_x;
    body->carry_x = body->speed_x ? distance % LDG_SPEED_UNIT : 0;
    return distance / LDG_SPEED_UNIT;
}

/* What a flight can still gain after that many air jumps, counting one wall jump. */
static inline LdgFixed ldg_height_in_hand(const LdgMovement *movement, int32_t air_jumps)
{
    return (movement->air_jumps - air_jumps + movement->wall_jump) * movement->jump_height;
}

static inline bool ldg_mover_accelerates(const LdgMover *mover)
{
    return mover->ground_rate > 0 || mover->air_rate > 0;
}

void ldg_body_stand_on(LdgBody *body, const LdgContact *ground);

/* How far a slope of max_slope rises over `run`, rounded up. */
static inline LdgFixed ldg_mover_climb(const LdgMover *mover, LdgFixed run)
{
    return (LdgFixed)ldg_div_ceil((int64_t)ldg_abs(run) * mover->slope_rise, mover->slope_run);
}

/* Never quite 0, since faces that meet differ by rounding errors; and never over the body's head.
 */
static inline LdgFixed ldg_mover_step_height(const LdgMover *mover)
{
    return ldg_clamp(mover->movement.step_height, LDG_BRINK / 4, mover->movement.height);
}

#endif
