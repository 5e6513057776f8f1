#include "follower.h"

#include "ledgework_shapes.h"

#include <math.h>

#define TICK (1.0 / LDG_TICKS_PER_SECOND)
#define LOOK_AHEAD (2 * TICK)
#define PATIENCE 2.0   /* s that a step may run over */
#define OVERSHOOT 24.0 /* px by which it may miss a landing, and walk the rest */
#define REACH 4.0      /* px from which it catches hold, or jumps again */

static double px(LdgFixed fixed)
{
    return fixed / (double)LDG_PIXEL;
}

static Vec vec(LdgPoint point)
{
    return (Vec){px(point.x), px(point.y)};
}

static GArray *list_sides(const LdgLevel *level)
{
    static const SideType types[] = {[LDG_COLLISION_SOLID] = SIDE_SOLID,
                                     [LDG_COLLISION_ONE_WAY] = SIDE_PLATFORM,
                                     [LDG_COLLISION_HAZARD] = SIDE_HAZARD};
    GArray *sides = g_array_new(FALSE, FALSE, sizeof(Side));
    LdgScene scene = {ldg_level_world(level), NULL};
    LdgPieceInfo piece;
    for (uint32_t cursor = 0;
         ldg_scene_next_piece(scene, LDG_MASK_ALL & ~LDG_MASK_LADDER, &cursor, &piece);) {
        for (uint32_t i = 0; i < piece.point_count; i++) {
            Side side = {vec(piece.points[i]), vec(piece.points[(i + 1) % piece.point_count]),
                         types[piece.collision]};
            g_array_append_val(sides, side);
        }
    }
    return sides;
}

Follower *follower_new(const LdgLevel *level, const LdgCharacter *character)
{
    const LdgMovement *movement = &character->movement;
    Follower *follower = g_new0(Follower, 1);
    follower->character = character;
    follower->steers = true;
    follower->sides = list_sides(level);
    follower->physics = (Physics){
        .sides = (const Side *)(void *)follower->sides->data,
        .side_count = follower->sides->len,
        .width = px(movement->width),
        .height = px(movement->height),
        .step_height = px(movement->step_height),
        .flatness = cos((px(movement->max_slope) + 0.01) * G_PI / 180),
        .gravity = px(movement->gravity),
        .fall_gravity = px(movement->fall_gravity ? movement->fall_gravity : movement->gravity),
        .max_fall_speed = px(movement->max_fall_speed),
        .acceleration = 2000,
        .air_acceleration = 4000,
        .dt = 1.0 / 144,
    };
    follower_place(follower, -(int64_t)character->offset);
    return follower;
}

void follower_free(Follower *follower)
{
    g_array_unref(follower->sides);
    g_free(follower);
}

void follower_place(Follower *follower, int64_t tick)
{
    LdgTrackPoint point = ldg_character_track_point(follower->character, tick, 0);
    follower->actor = (Actor){.at = {point.x, point.y}};
    follower->is_harmed = false;
    physics_settle(&follower->physics, &follower->actor, 0.5);
}

static void move(Follower *follower, double wanted)
{
    double most = 1.25 * px(follower->character->movement.run_speed); /* to catch up with */
    physics_step(&follower->physics, &follower->actor, fmax(-most, fmin(most, wanted)));
    follower->is_harmed |= physics_touches(&follower->physics, &follower->actor, SIDE_HAZARD, -1);
}

static bool is_near(const Follower *follower, Vec place, double reach)
{
    return hypot(follower->actor.at.x - place.x, follower->actor.at.y - place.y) <= reach;
}

/* Brakes in time to stand there. */
static bool walk_to(Follower *follower, Vec goal, double pace)
{
    const Physics *physics = &follower->physics;
    const Actor *actor = &follower->actor;
    double seconds = fabs(goal.x - actor->at.x) / pace + PATIENCE;
    for (int i = 0; i * physics->dt < seconds; i++) {
        double left = fabs(goal.x - actor->at.x);
        if (left < 0.005 && fabs(actor->speed.x) < 1 && actor->stands)
            break;
        double speed = fmin(pace, fmin(sqrt(physics->acceleration * left), left / physics->dt));
        move(follower, copysign(speed, goal.x - actor->at.x));
    }
    return actor->stands && is_near(follower, goal, 1);
}

/* The speed that gets it back onto the track a moment from now. */
static Vec pursue(const Follower *follower, int64_t tick, double seconds, double until)
{
    double ahead = fmax(fmin(LOOK_AHEAD, until - seconds - TICK / 2), follower->physics.dt);
    LdgTrackPoint goal =
        ldg_character_track_point(follower->character, tick, fmin(seconds + LOOK_AHEAD, until));
    return (Vec){(goal.x - follower->actor.at.x) / ahead, (goal.y - follower->actor.at.y) / ahead};
}

static bool fly(Follower *follower, int64_t tick, const LdgArc *arc)
{
    const Physics *physics = &follower->physics;
    Actor *actor = &follower->actor;
    Vec end = {arc->to_x, arc->to_y};
    *actor = (Actor){.at = actor->at, .speed = {arc->speed_x, arc->speed_y}};
    /* Half a pixel to spare, for a ledge that is level with the peak. */
    if (arc->events & (LDG_EVENT_JUMP | LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP))
        actor->speed.y = -sqrt(arc->speed_y * arc->speed_y + physics->gravity);
    if (arc->events & LDG_EVENT_DROP_THROUGH)
        actor->ghost = TICK;
    bool lands = arc->events & LDG_EVENT_LAND;
    for (int i = 0; i * physics->dt < arc->seconds + PATIENCE; i++) {
        double seconds = i * physics->dt;
        if (seconds + physics->dt / 2 >= arc->seconds - (lands ? TICK : 0) &&
            (!lands || actor->stands))
            break;
        move(follower,
             follower->steers ? pursue(follower, tick, seconds, arc->seconds).x : arc->speed_x);
    }
    if (!lands)
        return is_near(follower, end, REACH);
    return fabs(actor->at.x - end.x) < OVERSHOOT &&
           walk_to(follower, end, px(follower->character->movement.run_speed));
}

/* Up a ladder or onto a ledge, along the track. */
static bool climb(Follower *follower, int64_t tick, const LdgStep *step)
{
    const Physics *physics = &follower->physics;
    double until = step->ticks * TICK;
    for (int i = 0; i * physics->dt < until + 0.25; i++)
        physics_climb(physics, &follower->actor, pursue(follower, tick, i * physics->dt, until));
    physics_settle(physics, &follower->actor, 0.1);
    return is_near(follower, vec(step->to), 1);
}

static bool take_step(Follower *follower, int64_t tick)
{
    const LdgCharacter *character = follower->character;
    const LdgStep *step = ldg_character_step(character, tick, NULL);
    LdgArc arc;
    if (ldg_character_arc(character, tick, &arc))
        return fly(follower, tick, &arc);
    if (step->kind == LDG_STEP_CLIMB)
        return climb(follower, tick, step);
    if (step->kind == LDG_STEP_WAIT)
        return is_near(follower, vec(step->to), REACH);
    const LdgMovement *movement = &character->movement;
    return walk_to(follower, vec(step->to),
                   px(step->kind == LDG_STEP_RUN ? movement->run_speed : movement->walk_speed));
}

bool follower_take_step(Follower *follower, int64_t tick)
{
    return take_step(follower, tick) && !follower->is_harmed;
}
