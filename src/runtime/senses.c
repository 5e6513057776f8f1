#include "senses.h"

#include "fixed.h"

#define TICKS LDG_TICKS_PER_SECOND

#define DROP_TICKS 5 /* a drop shows only after this, so a stair is no fall */
#define GAIT_TICKS 4 /* and so does a change of gait, or a pause */
#define AIM_TICKS 8  /* to take up an aim, or lower it */

#define SHORTEST_SKID 9             /* ticks from a run to rest, for braking to show */
#define NO_JUMP (1000 * 1000)       /* `jump_in` if none is known: 1000 s */
#define FASTEST (INT32_MAX / TICKS) /* px in a tick */

static LdgFixed magnitude(int64_t speed)
{
    return ldg_clamp(speed < 0 ? -speed : speed, 0, FASTEST);
}

LdgMotion ldg_default_motion(void)
{
    return (LdgMotion){
        .mode = LDG_MODE_GROUND, .facing = 1, .jump_in = LDG_NO_LIMIT, .action = LDG_NO_INDEX};
}

LdgMotion ldg_body_motion(const LdgBody *before, const LdgBody *after, int facing)
{
    LdgPoint at = after->position;
    LdgMotion motion = ldg_default_motion();
    if (!(after->events & LDG_EVENT_RIDE))
        motion.moved = (LdgPoint){at.x - before->position.x, at.y - before->position.y};
    motion.speed = ldg_abs(motion.moved.x);
    motion.mode = after->mode;
    motion.events = after->events;
    motion.facing = facing < 0 ? -1 : 1;
    if (after->mode == LDG_MODE_HANG)
        motion.to_ledge = ldg_abs(after->ledge.x - at.x) + ldg_abs(after->ledge.y - at.y);
    return motion;
}

static void sense_mode(LdgAnimatorSenses *senses, const LdgMotion *motion)
{
    int32_t mode = motion->mode <= LDG_MODE_HANG ? (int32_t)motion->mode : LDG_MODE_AIR;
    bool stumbles = senses->facing != 0 && senses->mode == LDG_MODE_GROUND &&
                    mode == LDG_MODE_AIR && !(motion->events & LDG_ANY_JUMP) &&
                    senses->doubt < DROP_TICKS;
    senses->doubt = stumbles ? senses->doubt + 1 : 0;
    if (stumbles || mode == senses->mode) {
        senses->is_new = false;
        return;
    }
    if (senses->mode != LDG_MODE_AIR)
        senses->fall = 0;
    senses->mode = mode;
    senses->is_new = true;
}

/* A run is a third of the way from the walking speed to the top speed. */
static int32_t gait_at(const LdgMovement *movement, LdgFixed speed)
{
    int64_t walk = movement->walk_speed, run = movement->run_speed;
    if (speed == 0)
        return LDG_SENSED_STILL;
    return run * 10 > walk * 11 && (int64_t)speed * TICKS * 3 > 2 * walk + run ? LDG_SENSED_RUNNING
                                                                               : LDG_SENSED_WALKING;
}

static void sense_braking(LdgAnimatorSenses *senses, const LdgMovement *movement, LdgFixed speed)
{
    int64_t rate = movement->acceleration;
    bool can_skid = rate > 0 && (int64_t)movement->run_speed * TICKS >= rate * SHORTEST_SKID;
    bool slows = ((int64_t)senses->speed - speed) * TICKS * TICKS * 2 >= rate;
    bool skids = can_skid && slows && speed > 0 && senses->mode == LDG_MODE_GROUND &&
                 (senses->slowing > 0 || senses->gait == LDG_SENSED_RUNNING);
    bool is_sure = senses->slowing > 0 || senses->is_new;
    senses->slowing = skids ? 1 + is_sure : 0;
}

static void sense_gait(LdgAnimatorSenses *senses, const LdgMovement *movement,
                       const LdgMotion *motion)
{
    LdgFixed speed = magnitude(motion->speed);
    int32_t gait = gait_at(movement, speed);
    if (senses->mode == LDG_MODE_CLIMB || senses->mode == LDG_MODE_HANG)
        gait = motion->moved.x || motion->moved.y ? LDG_SENSED_WALKING : LDG_SENSED_STILL;
    if (senses->mode == LDG_MODE_HANG && senses->is_new)
        gait = LDG_SENSED_WALKING; /* the mover pulls up as soon as it has caught hold */
    if (senses->doubt > 0 && senses->gait != LDG_SENSED_STILL)
        gait = senses->gait; /* it steers as it drops, at any speed */
    bool is_sure = senses->gait == LDG_SENSED_STILL || senses->is_new || motion->waits ||
                   (gait == LDG_SENSED_STILL && senses->slowing > 0) ||
                   senses->gait_doubt >= GAIT_TICKS;
    sense_braking(senses, movement, speed);
    if (is_sure)
        senses->gait = gait;
    senses->gait_doubt = gait == senses->gait ? 0 : senses->gait_doubt + 1;
    if (gait != LDG_SENSED_STILL || senses->gait == LDG_SENSED_STILL)
        senses->speed = speed;
}

static void read_mode(const LdgAnimatorSenses *senses, const LdgMotion *motion, int32_t *values)
{
    bool flies = senses->mode == LDG_MODE_AIR, hangs = senses->mode == LDG_MODE_HANG;
    bool rises = motion->moved.y < 0 || motion->soars || motion->events & LDG_ANY_JUMP;
    values[LDG_SOURCE_ON_GROUND] = senses->mode == LDG_MODE_GROUND;
    values[LDG_SOURCE_RISING] = flies && rises;
    values[LDG_SOURCE_FALLING] = flies && !rises;
    values[LDG_SOURCE_CLIMBING] = senses->mode == LDG_MODE_CLIMB;
    values[LDG_SOURCE_HANGING] = hangs;
    values[LDG_SOURCE_PULLING_UP] = hangs && senses->gait != LDG_SENSED_STILL;
    values[LDG_SOURCE_VERTICAL_SPEED] = ldg_clamp(motion->moved.y, -FASTEST, FASTEST) * TICKS;
    values[LDG_SOURCE_IMPACT] = flies ? 0 : magnitude(senses->fall) * TICKS;
    values[LDG_SOURCE_JUMPED] = (motion->events & LDG_EVENT_JUMP) != 0;
    values[LDG_SOURCE_AIR_JUMPED] = (motion->events & LDG_EVENT_AIR_JUMP) != 0;
    values[LDG_SOURCE_WALL_JUMPED] = (motion->events & LDG_EVENT_WALL_JUMP) != 0;
    values[LDG_SOURCE_JUMP_IN] =
        motion->jump_in < 0 ? NO_JUMP
                            : ldg_clamp((int64_t)motion->jump_in * 1000 / TICKS, 0, NO_JUMP);
}

static void read_gait(const LdgAnimatorSenses *senses, const LdgMotion *motion, int32_t *values)
{
    values[LDG_SOURCE_MOVING] = senses->gait != LDG_SENSED_STILL;
    values[LDG_SOURCE_RUNNING] = senses->gait == LDG_SENSED_RUNNING;
    values[LDG_SOURCE_BRAKING] = senses->slowing > 1;
    values[LDG_SOURCE_SPEED] = magnitude(senses->speed) * TICKS;
    values[LDG_SOURCE_WAITING] =
        motion->waits && senses->gait == LDG_SENSED_STILL && senses->mode == LDG_MODE_GROUND;
    values[LDG_SOURCE_ACTING] = motion->action != LDG_NO_INDEX;
}

void ldg_sense(LdgAnimatorSenses *senses, const LdgMovement *movement, const LdgMotion *motion,
               bool aims, int32_t values[LDG_SOURCE_COUNT])
{
    bool flew = senses->mode == LDG_MODE_AIR, is_first = senses->facing == 0;
    int32_t facing = motion->facing < 0 ? -1 : 1;
    sense_mode(senses, motion);
    sense_gait(senses, movement, motion);
    if (senses->mode == LDG_MODE_AIR)
        senses->fall = ldg_max(motion->moved.y, 0);
    int64_t raise = is_first ? LDG_SCALE_ONE : LDG_SCALE_ONE / AIM_TICKS;
    senses->aim = ldg_clamp(senses->aim + (aims ? raise : -raise), 0, LDG_SCALE_ONE);

    read_mode(senses, motion, values);
    read_gait(senses, motion, values);
    values[LDG_SOURCE_GAME] = 0;
    values[LDG_SOURCE_AIMING] = aims;
    values[LDG_SOURCE_LANDED] = flew && senses->mode == LDG_MODE_GROUND;
    values[LDG_SOURCE_TURNED] = !is_first && facing != senses->facing;
    senses->facing = facing;
}
