/* Doors, and the markers that open them or change how a character moves. What is open and what is
 * taken is the game's own: bits in a scene's `switched_off`. docs/keys.md has the rules. */
#ifndef LEDGEWORK_PICKUPS_H
#define LEDGEWORK_PICKUPS_H

#include "ledgework_level.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Doors and pickups ---- */

/* A marker that is a key, an ability, or both. */
typedef struct {
    uint32_t item;            /* its number */
    const char *name;         /* its own */
    LdgBox area;              /* a body takes it when its box is over any part of this */
    const char *const *opens; /* names of doors */
    uint32_t open_count;
    uint32_t granted;            /* the library's own: which fields of `grants` count */
    LdgMovement grants;          /* these replace those of the movement */
    const LdgCharacter *becomes; /* one of the kind that it turns the taker into, or NULL */
} LdgPickup;

/* All of a level's, by their items' numbers. The level owns them. `count` gets how many. */
LDG_API const LdgDoor *ldg_level_doors(const LdgLevel *level, uint32_t *count);
LDG_API const LdgPickup *ldg_level_pickups(const LdgLevel *level, uint32_t *count);

/* Whether the item of that number is off: a door that is open, or a pickup that is taken. */
LDG_API bool ldg_scene_is_off(LdgScene scene, uint32_t item);

/* Switches off every item that is a door of that name. `switched_off` has a bit for each item. */
LDG_API void ldg_level_open_door(const LdgLevel *level, const char *name, uint8_t *switched_off);

/* Takes the first pickup that is still on and that the body at `feet` touches: switches it off,
 * opens its doors, and changes `character`, which is the game's own copy. Returns it, or NULL, so
 * call it after each tick until it does. One that would leave the body in a solid waits. */
LDG_API const LdgPickup *ldg_level_take_pickup(const LdgLevel *level, uint8_t *switched_off,
                                               LdgCharacter *character, LdgPoint feet);

#ifdef __cplusplus
}
#endif

#endif
