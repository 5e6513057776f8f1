/* Finds all the ground of a scene, or only what differs from that of an earlier one. */
#ifndef LDG_GROUND_BUILD_H
#define LDG_GROUND_BUILD_H

#include "surfaces.h"
#include "world_change.h"

/* As ldg_ground_init() with the mover of `earlier`. For each surface, it gives the one of `earlier`
 * that is just like it, or LDG_NO_INDEX. Those come in rising order. */
uint32_t *ldg_ground_follow(LdgGround *ground, const LdgGround *earlier, LdgScene scene,
                            const LdgWorldChange *change);

#endif
