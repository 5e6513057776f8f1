/* Where a character that a designer put down comes to stand. */
#include "mover.h"

/* A feather lands where a stone does, so every body is dropped at least this briskly. */
#define BRISK_GRAVITY (LDG_PIXEL * LDG_SPEED_UNIT / 10)
#define BRISK_FALL (6 * LDG_PIXEL * LDG_SPEED_UNIT)

/* As a probe counts it. It is enough to fall through the whole world. */
#define MOST_WORK 64000000
#define TICK_WORK 16

/* Feet put on a slope's line sink a corner of the box into it. Deeper than that, or than a step, is
 * no slip of the hand. */
static bool lift_out(const LdgProbe *probe, LdgPoint *place)
{
    const LdgMover *mover = probe->mover;
    LdgFixed step = mover->movement.step_height;
    bool sunk = ldg_probe_overlaps(probe, LDG_COLLISION_SOLID, *place, *place);
    LdgFixed depth = ldg_max(step, ldg_mover_climb(mover, mover->movement.width / 2)) + LDG_PIXEL;
    depth = sunk ? ldg_min(depth, mover->movement.height) : step;
    LdgContact ground;
    if (!ldg_probe_ground(probe, place->x, place->y - depth, place->y, NULL, NULL, &ground))
        return !sunk;
    *place = ground.place;
    return true;
}

/* Until it stands still: on landing, it may yet step up to a platform. */
static LdgFooting settle(LdgProbe *probe, LdgBody *body)
{
    LdgBox ground = ldg_box_tree_bounds(&probe->scene.world->tree);
    const LdgWorld *moved = probe->scene.world->moved;
    for (uint32_t i = 0; moved && i < moved->pieces.count; i++)
        ground = ldg_box_union(ground, ldg_world_piece(moved, i)->bounds);
    for (; !ldg_probe_is_spent(probe) && body->position.y <= ground.bottom;
         *probe->work -= TICK_WORK) {
        LdgBody before = *body;
        ldg_mover_advance(probe, body, (LdgInput){0});
        if (body->events & LDG_EVENT_WEDGED)
            return LDG_FOOTING_WEDGED;
        if (body->events & LDG_EVENT_OUTSIDE)
            break;
        if (before.mode == LDG_MODE_GROUND && ldg_point_equal(before.position, body->position))
            return body->events & LDG_EVENT_HAZARD ? LDG_FOOTING_HAZARD : LDG_FOOTING_FOUND;
    }
    return LDG_FOOTING_NONE;
}

LdgFooting ldg_find_footing(const LdgMover *mover, LdgScene scene, LdgPoint position, LdgBody *body,
                            int64_t *work)
{
    LdgMover brisk = *mover;
    brisk.fall_gravity = ldg_max(brisk.fall_gravity, BRISK_GRAVITY);
    brisk.max_fall_speed = ldg_max(brisk.max_fall_speed, BRISK_FALL);
    LdgProbe probe;
    ldg_probe_init(&probe, &brisk, scene, LDG_FORESIGHT);
    int64_t left = MOST_WORK;
    probe.work = &left;

    position.x = ldg_clamp(position.x, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
    position.y = ldg_clamp(position.y, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
    *body = ldg_body_standing(position);
    LdgFooting footing =
        lift_out(&probe, &body->position) ? settle(&probe, body) : LDG_FOOTING_BURIED;
    *work -= MOST_WORK - left;
    footing = left < 0 ? LDG_FOOTING_WEDGED : footing;
    if (footing != LDG_FOOTING_FOUND) {
        *body = ldg_body_standing(position);
        ldg_body_launch(mover, body, 0);
    }
    return footing;
}

LdgFooting ldg_mover_place(const LdgMover *mover, LdgScene scene, LdgPoint position, LdgBody *body)
{
    return ldg_find_footing(mover, scene, position, body, &(int64_t){0});
}
