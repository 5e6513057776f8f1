/* Opening doors and taking pickups. Nothing here allocates. */
#include "level_build.h"
#include "movement.h"
#include "probe.h"

#include <string.h>

const LdgDoor *ldg_level_doors(const LdgLevel *level, uint32_t *count)
{
    *count = level->door_count;
    return level->doors;
}

const LdgPickup *ldg_level_pickups(const LdgLevel *level, uint32_t *count)
{
    *count = level->pickups.count;
    return level->pickups.data;
}

static void switch_off(uint8_t *switched_off, uint32_t item)
{
    switched_off[item / 8] |= (uint8_t)(1U << item % 8);
}

void ldg_level_open_door(const LdgLevel *level, const char *name, uint8_t *switched_off)
{
    for (uint32_t i = 0; i < level->door_count; i++)
        if (strcmp(level->doors[i].name, name) == 0)
            switch_off(switched_off, level->doors[i].item);
}

/* It stays who and where it is, and leaves its lap. */
static LdgCharacter change(const LdgCharacter *character, const LdgPickup *pickup)
{
    LdgCharacter changed = pickup->becomes ? *pickup->becomes : *character;
    changed.id = character->id;
    changed.name = character->name;
    changed.layer = character->layer;
    changed.position = character->position;
    changed.movement = ldg_movement_grant(&changed.movement, &pickup->grants, pickup->granted);
    return changed;
}

static bool fits(LdgScene scene, const LdgMovement *movement, LdgPoint feet)
{
    LdgProbe probe;
    ldg_probe_init(&probe, &(LdgMover){.movement = *movement}, scene, 0);
    return !ldg_probe_overlaps(&probe, LDG_COLLISION_SOLID, feet, feet);
}

const LdgPickup *ldg_level_take_pickup(const LdgLevel *level, uint8_t *switched_off,
                                       LdgCharacter *character, LdgPoint feet)
{
    LdgScene scene = {level->world, switched_off};
    LdgBox body = ldg_body_bounds(&character->movement,
                                  ldg_box_grow(ldg_box_between(feet, feet), LDG_TOUCH, LDG_TOUCH));
    for (uint32_t i = 0; i < level->pickups.count; i++) {
        const LdgPickup *pickup = (const LdgPickup *)level->pickups.data + i;
        if (!ldg_boxes_meet(body, pickup->area) || ldg_scene_is_off(scene, pickup->item))
            continue;
        LdgCharacter changed = change(character, pickup);
        if (!fits(scene, &changed.movement, feet))
            continue;
        *character = changed;
        switch_off(switched_off, pickup->item);
        for (uint32_t j = 0; j < pickup->open_count; j++)
            ldg_level_open_door(level, pickup->opens[j], switched_off);
        return pickup;
    }
    return NULL;
}
