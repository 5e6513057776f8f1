/* A character controller such as a game might have: doubles, px and seconds, its own length of a
 * step, and its own collision. It uses nothing of Ledgework's. */
#ifndef LDG_TEST_OWN_PHYSICS_H
#define LDG_TEST_OWN_PHYSICS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double x, y;
} Vec;

typedef enum {
    SIDE_SOLID,
    SIDE_PLATFORM,
    SIDE_HAZARD
} SideType;

/* Of an outline that runs clockwise on screen. */
typedef struct {
    Vec from, to;
    SideType type;
} Side;

typedef struct {
    const Side *sides;
    size_t side_count;
    double width, height, step_height;
    double flatness; /* the cosine of the steepest slope that it stands on */
    double gravity, fall_gravity, max_fall_speed;
    double acceleration, air_acceleration;
    double dt;
} Physics;

typedef struct {
    Vec at, speed; /* of the middle of its feet */
    bool stands;
    double ghost; /* s for which platforms let it through */
} Actor;

/* Accelerates towards `wanted` px/s sideways, and walks or flies for one step. */
void physics_step(const Physics *physics, Actor *actor, double wanted);

/* One step of an actor that holds on: no gravity, and only solids stop it. */
void physics_climb(const Physics *physics, Actor *actor, Vec speed);

/* Stands it on ground that is within `reach` px below. */
void physics_settle(const Physics *physics, Actor *actor, double reach);

/* Whether its box, grown by `by` px, meets a side of that type. */
bool physics_touches(const Physics *physics, const Actor *actor, SideType type, double by);

#endif
