#include "leap.h"

#include "compile.h"
#include "mover.h"

#define MOST_TICKS (600 * LDG_TICKS_PER_SECOND) /* for each of the three parts */
#define END (LDG_WORLD_EXTENT - 10000 * LDG_PIXEL)

static LdgWorld *new_floor(void)
{
    const LdgPoint outline[] = {{-END, 0}, {END, 0}, {END, LDG_PIXEL}, {-END, LDG_PIXEL}};
    LdgWorld *world = ldg_world_new(NULL);
    if (!world || !ldg_world_add(world, 1, 0, LDG_COLLISION_SOLID, outline, 4) ||
        !ldg_world_finish(world))
        g_error("Out of memory");
    return world;
}

/* Gives how far it went to get to that pace, and puts it back at 0 so that the floor never ends. */
static LdgFixed change_pace(LdgProbe *probe, LdgBody *body, LdgFixed stride)
{
    int64_t way = 0;
    for (int tick = 0; tick < MOST_TICKS && body->speed_x != stride * LDG_SPEED_UNIT; tick++) {
        ldg_mover_advance(probe, body, (LdgInput){.move = stride});
        way += body->position.x;
        body->position.x = 0;
    }
    return probe->mover->ground_rate ? ldg_clamp(way, 0, END) : 0;
}

static void fly(LdgProbe *probe, LdgBody *body, LdgLeapPlan plan, LdgLeap *leap)
{
    LdgFrame frame = {.position = body->position, .mode = LDG_MODE_GROUND, .facing = 1};
    g_array_append_val(leap->flight, frame);
    while (plan.height > 0 && leap->flight->len <= MOST_TICKS && body->position.x < END) {
        bool jumps = body->mode == LDG_MODE_GROUND ||
                     (body->speed_y >= 0 && body->air_jumps < plan.air_jumps);
        ldg_mover_advance(probe, body,
                          (LdgInput){.move = plan.stride, .jump = jumps ? plan.height : 0});
        frame = (LdgFrame){body->position, (uint16_t)body->events, (uint8_t)body->mode, 1};
        if (-frame.position.y > leap->height) {
            leap->height = -frame.position.y;
            leap->peak = leap->flight->len;
        }
        g_array_append_val(leap->flight, frame);
        if (body->mode == LDG_MODE_GROUND)
            break;
    }
    leap->reach = body->position.x;
}

static LdgLeap play(const LdgMover *mover, LdgScene scene, LdgLeapPlan plan)
{
    LdgLeap leap = {.flight = g_array_new(FALSE, FALSE, sizeof(LdgFrame))};
    LdgProbe probe;
    ldg_probe_init(&probe, mover, scene, 0);
    LdgBody body = ldg_body_standing((LdgPoint){0, 0});
    if (!plan.is_standing)
        leap.run_up = change_pace(&probe, &body, plan.stride);
    fly(&probe, &body, plan, &leap);
    body.position.x = 0;
    if (body.mode == LDG_MODE_GROUND)
        leap.braking = change_pace(&probe, &body, 0);
    return leap;
}

LdgLeap ldg_play_leap(const LdgMover *mover, LdgLeapPlan plan)
{
    g_autoptr(LdgWorld) world = new_floor();
    LdgScene scene = {.world = world};
    plan.stride = ldg_clamp(plan.stride, 0, mover->run_stride);
    LdgLeap leap = play(mover, scene, plan);
    LdgFixed limit = mover->movement.max_jump_distance;
    if (limit == 0 || leap.reach <= limit)
        return leap;
    for (LdgFixed too_fast = plan.stride, slow = 0;;) {
        plan.stride = slow + (too_fast - slow) / 2;
        ldg_leap_clear(&leap);
        leap = play(mover, scene, plan);
        if (plan.stride == slow)
            return leap;
        *(leap.reach <= limit ? &slow : &too_fast) = plan.stride;
    }
}

void ldg_leap_clear(LdgLeap *leap)
{
    g_clear_pointer(&leap->flight, g_array_unref);
}
