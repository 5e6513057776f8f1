#include "bearer.h"

#include "movement.h"

LdgBearer *ldg_bearer_new(const LdgLocks *locks, const LdgMover *mover, LdgPickupSet taken,
                          LdgBarrierSet open)
{
    LdgBearer *bearer = g_new(LdgBearer, 1);
    bearer->locks = locks;
    bearer->taken = taken;
    bearer->open = open;
    bearer->mover = *mover;
    bearer->switched_off = ldg_locks_dup_switches(locks, taken, open);
    LdgScene scene = {locks->world, bearer->switched_off};
    ldg_probe_init(&bearer->probe, &bearer->mover, scene, LDG_FORESIGHT);
    ldg_runner_init(&bearer->runner, &bearer->mover, scene, 0);
    return bearer;
}

void ldg_bearer_free(LdgBearer *bearer)
{
    ldg_runner_clear(&bearer->runner);
    g_free(bearer->switched_off);
    g_free(bearer);
}

void ldg_bearer_step(LdgBearer *bearer, LdgBody *body, LdgInput input, int64_t tick)
{
    if (tick == LDG_ANY_TICK) {
        ldg_mover_advance(&bearer->probe, body, input);
    } else {
        bearer->runner.tick = tick;
        ldg_runner_step(&bearer->runner, body, input);
    }
}

LdgBearer *ldg_bearer_take(const LdgBearer *bearer, LdgPoint feet)
{
    const LdgLocks *locks = bearer->locks;
    if (!(ldg_locks_touched(locks, &bearer->mover.movement, feet) & ~bearer->taken))
        return NULL;
    g_autofree uint8_t *switched_off = g_memdup2(bearer->switched_off, locks->switch_size);
    LdgCharacter character = {.movement = bearer->mover.movement};
    LdgPickupSet gained = 0;
    for (const LdgPickup *pickup;
         (pickup = ldg_level_take_pickup(&locks->rules, switched_off, &character, feet));)
        gained |= ldg_bit((uint32_t)(pickup - locks->pickups));
    if (!gained)
        return NULL;
    LdgMover mover = bearer->mover; /* which a game keeps too, if the new one is refused */
    ldg_mover_init(&mover, &character.movement, NULL);
    return ldg_bearer_new(locks, &mover, bearer->taken | gained,
                          bearer->open | ldg_locks_opened_by(locks, gained));
}

bool ldg_move_alike(const LdgMovement *a, const LdgMovement *b)
{
    LdgMovement other = *b;
    other.jump_grace = a->jump_grace;
    other.jump_buffer = a->jump_buffer;
    return ldg_movement_compare(a, &other) == 0;
}

bool ldg_pickup_is_gain(const LdgPickup *pickup, const LdgMovement *movement)
{
    LdgMovement after = ldg_movement_grant(pickup->becomes ? &pickup->becomes->movement : movement,
                                           &pickup->grants, pickup->granted);
    LdgMovement least = after;
    least.run_speed = MIN(after.run_speed, movement->run_speed);
    least.jump_height = MIN(after.jump_height, movement->jump_height);
    least.air_jumps = MIN(after.air_jumps, movement->air_jumps);
    least.climb_speed = MIN(after.climb_speed, movement->climb_speed);
    least.wall_jump = after.wall_jump && movement->wall_jump;
    least.ledge_grab = after.ledge_grab && movement->ledge_grab;
    least.drop_through = after.drop_through && movement->drop_through;
    return ldg_move_alike(&least, movement);
}
