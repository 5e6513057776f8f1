/* The few states of a level's doors for which a chase's graph is searched. Doors that are far apart
 * have no part in the same jump, so they open together. Near ones are tried in turn. */
#ifndef LDG_DOOR_STATES_H
#define LDG_DOOR_STATES_H

#include "source.h"
#include "world.h"

#include <glib.h>

#define LDG_MAX_DOOR_STATES 16

/* A door here is all the items of one name that collide. */
typedef struct {
    const LdgWorld *world;
    uint32_t *door_of; /* for each item, or LDG_NO_INDEX */
    GPtrArray *items;  /* for each door, a GArray of its items' numbers */
    uint32_t count;    /* of states. In the first, all doors are closed */
    uint8_t *switched_off[LDG_MAX_DOOR_STATES];
} LdgDoorStates;

/* It borrows `world`, which is the source's. */
LdgDoorStates *ldg_door_states_new(const LdgSource *source, const LdgWorld *world,
                                   const LdgMovement *movement);
void ldg_door_states_free(LdgDoorStates *states);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgDoorStates, ldg_door_states_free)

static inline LdgScene ldg_door_states_scene(const LdgDoorStates *states, uint32_t state)
{
    return (LdgScene){states->world, states->switched_off[state]};
}

/* The item that stands for a door. */
static inline uint32_t ldg_door_states_item(const LdgDoorStates *states, uint32_t door)
{
    return g_array_index((GArray *)states->items->pdata[door], uint32_t, 0);
}

/* Opens a door that is closed in that state, or closes one that is open. */
void ldg_door_states_toggle(LdgDoorStates *states, uint32_t state, uint32_t door);

/* The doors that a body could touch, or step onto, with its feet in a box: uint32_t, in order. */
GArray *ldg_door_states_near(const LdgDoorStates *states, const LdgMovement *movement, LdgBox feet);

#endif
