/* What differs between two scenes. */
#ifndef LDG_WORLD_CHANGE_H
#define LDG_WORLD_CHANGE_H

#include "world.h"

#include <glib.h>

/* A piece is kept if only its item's number differs, and not if it is switched on or off. Those
 * that are kept are in the same order in both worlds, so one that has passed others counts as gone
 * and come. */
typedef struct {
    uint32_t *was; /* for each piece of the new world, its index in the old one, or LDG_NO_INDEX */
    GArray *boxes; /* LdgBox: the bounds of the pieces that went or came, if they were on */
} LdgWorldChange;

void ldg_world_change_init(LdgWorldChange *change, LdgScene before, LdgScene after);
void ldg_world_change_clear(LdgWorldChange *change);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgWorldChange, ldg_world_change_clear)

#endif
