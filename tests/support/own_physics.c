#include "own_physics.h"

#include <math.h>

#define SKIN 0.02 /* the box is this much smaller all round, so that it passes an exact fit */
#define GAP 0.002 /* that it keeps from what it hits */
#define TOE 4     /* px */

typedef struct {
    double part; /* of the move that is free */
    Vec normal;
} Hit;

static double dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y;
}

static Vec along(Vec from, Vec move, double part)
{
    return (Vec){from.x + move.x * part, from.y + move.y * part};
}

static Vec normal_of(const Side *side)
{
    Vec run = along(side->to, side->from, -1);
    double length = hypot(run.x, run.y);
    return (Vec){run.y / length, -run.x / length};
}

static bool is_apart(double a, double b, double reach)
{
    return (a > reach && b > reach) || (a < -reach && b < -reach);
}

/* Separating axes, swept. `part` is negative if they overlap from the start. */
static bool sweep_side(const Side *side, Vec middle, Vec half, Vec move, Hit *hit)
{
    if (is_apart(side->from.x - middle.x, side->to.x - middle.x, half.x + fabs(move.x)) ||
        is_apart(side->from.y - middle.y, side->to.y - middle.y, half.y + fabs(move.y)))
        return false;
    const Vec axes[] = {{0, 1}, {1, 0}, normal_of(side)};
    double leave = INFINITY;
    *hit = (Hit){-INFINITY, {0, 0}};
    for (int i = 0; i < 3; i++) {
        Vec axis = axes[i];
        double radius = fabs(axis.x) * half.x + fabs(axis.y) * half.y;
        double a = dot(side->from, axis), b = dot(side->to, axis), speed = dot(move, axis);
        double low = fmin(a, b) - radius - dot(middle, axis);
        double high = fmax(a, b) + radius - dot(middle, axis);
        if (fabs(speed) < 1e-12) {
            if (low >= 0 || high <= 0)
                return false;
            continue;
        }
        double enter = fmin(low / speed, high / speed);
        if (enter > hit->part)
            *hit = (Hit){enter, along((Vec){0, 0}, axis, speed > 0 ? -1 : 1)};
        leave = fmin(leave, fmax(low / speed, high / speed));
    }
    return hit->part < leave && hit->part <= 1 && leave > 0;
}

static bool is_floor(const Physics *physics, Vec normal)
{
    return -normal.y >= physics->flatness;
}

static bool stops(const Actor *actor, const Side *side, const Hit *hit)
{
    if (side->type == SIDE_SOLID)
        return true;
    return side->type == SIDE_PLATFORM && actor->ghost <= 0 && side->to.x > side->from.x &&
           hit->normal.y < 0 && dot(hit->normal, normal_of(side)) > 0;
}

/* Moves as far as it can. The hit's `part` is 1 if that is all the way. */
static Hit push(const Physics *physics, Actor *actor, Vec move)
{
    Vec half = {physics->width / 2 - SKIN, physics->height / 2 - SKIN};
    Vec middle = {actor->at.x, actor->at.y - physics->height / 2};
    Hit first = {1, {0, 0}}, hit;
    for (const Side *side = physics->sides; side < physics->sides + physics->side_count; side++)
        if (sweep_side(side, middle, half, move, &hit) && hit.part >= 0 && hit.part < first.part &&
            stops(actor, side, &hit))
            first = hit;
    double spare = first.part < 1 ? GAP / fabs(dot(move, first.normal)) : 0;
    actor->at = along(actor->at, move, fmax(first.part - spare, 0));
    return first;
}

void physics_settle(const Physics *physics, Actor *actor, double reach)
{
    Actor lowered = *actor;
    actor->stands = is_floor(physics, push(physics, &lowered, (Vec){0, reach}).normal);
    if (actor->stands) {
        actor->at = lowered.at;
        actor->speed.y = 0;
    }
}

/* Up by `lift`, over, and down. */
static Actor stride(const Physics *physics, Actor actor, double dx, double lift, double sink)
{
    double y = actor.at.y;
    push(physics, &actor, (Vec){0, -lift});
    push(physics, &actor, (Vec){dx, 0});
    Actor lifted = actor;
    physics_settle(physics, &actor, y - actor.at.y + sink);
    if (!actor.stands) {
        actor = lifted;
        actor.stands = false;
        push(physics, &actor, (Vec){0, y - actor.at.y});
    }
    return actor;
}

static bool gets_there(const Actor *from, const Actor *to, double dx)
{
    return to->stands && fabs(to->at.x - from->at.x) > fabs(dx) - 1e-9;
}

/* The highest ground within a step. Under an overhang, a lower step may get further. */
static Actor best_stride(const Physics *physics, const Actor *actor, double dx)
{
    double slope = fabs(dx) * tan(acos(physics->flatness)) + 2 * SKIN;
    double step = slope + physics->step_height;
    Actor best = stride(physics, *actor, dx, step, step);
    for (int quarters = 3; quarters >= 0 && !gets_there(actor, &best, dx); quarters--) {
        Actor low = stride(physics, *actor, dx, slope + physics->step_height * quarters / 4, step);
        if (!best.stands || gets_there(actor, &low, best.at.x - actor->at.x))
            best = low;
    }
    return best;
}

/* It looks a toe's length on for ground, so that a short steep face or a crack does not stop it. */
static void walk(const Physics *physics, Actor *actor)
{
    double dx = actor->speed.x * physics->dt;
    Actor next = best_stride(physics, actor, dx);
    if (!gets_there(actor, &next, dx)) {
        for (int toe = 1; toe <= TOE; toe++) {
            Actor further = best_stride(physics, actor, dx + copysign(toe, dx));
            if (gets_there(actor, &further, dx + copysign(toe, dx))) {
                *actor = further;
                return;
            }
        }
        next.speed.x = (next.at.x - actor->at.x) / physics->dt;
    }
    *actor = next;
}

/* Walls and steep faces turn it aside, and leave its rise or fall alone. */
static void slide(const Physics *physics, Actor *actor, Vec move)
{
    for (int i = 0; i < 4 && !actor->stands; i++) {
        Hit hit = push(physics, actor, move);
        if (hit.part >= 1)
            return;
        move = along((Vec){0, 0}, move, 1 - hit.part);
        if (is_floor(physics, hit.normal)) {
            actor->stands = true;
            actor->speed.y = 0;
        } else if (move.y < 0 && hit.normal.y >= physics->flatness) {
            move.y = actor->speed.y = 0;
        } else if (hit.normal.x != 0) {
            move.x = -move.y * hit.normal.y / hit.normal.x;
        }
    }
}

static void fly(const Physics *physics, Actor *actor)
{
    double before = actor->speed.y;
    double gravity = before < 0 ? physics->gravity : physics->fall_gravity;
    actor->speed.y = fmin(before + gravity * physics->dt, physics->max_fall_speed);
    slide(physics, actor,
          (Vec){actor->speed.x * physics->dt, (before + actor->speed.y) / 2 * physics->dt});
}

void physics_step(const Physics *physics, Actor *actor, double wanted)
{
    double most = (actor->stands ? physics->acceleration : physics->air_acceleration) * physics->dt;
    actor->speed.x += fmax(-most, fmin(most, wanted - actor->speed.x));
    if (!actor->stands)
        fly(physics, actor);
    else if (actor->speed.x != 0)
        walk(physics, actor);
    actor->ghost -= physics->dt;
}

void physics_climb(const Physics *physics, Actor *actor, Vec speed)
{
    *actor = (Actor){.at = actor->at, .ghost = 1};
    push(physics, actor, (Vec){0, speed.y * physics->dt});
    push(physics, actor, (Vec){speed.x * physics->dt, 0});
    actor->ghost = 0;
}

bool physics_touches(const Physics *physics, const Actor *actor, SideType type, double by)
{
    Vec half = {physics->width / 2 + by, physics->height / 2 + by};
    Vec middle = {actor->at.x, actor->at.y - physics->height / 2};
    Hit hit;
    for (const Side *side = physics->sides; side < physics->sides + physics->side_count; side++)
        if (side->type == type && sweep_side(side, middle, half, (Vec){0, 0}, &hit))
            return true;
    return false;
}
