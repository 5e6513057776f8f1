/* Where a rig's nodes lie at rest, before any limb reaches. */
#ifndef LDG_RIG_REST_H
#define LDG_RIG_REST_H

#include "rig.h"

typedef struct LdgRigRest LdgRigRest;

/* The rig has passed ldg_rig_check_nodes(). Free the result with g_free(). */
LdgRigRest *ldg_rig_rest_new(const LdgRig *rig);

/* Takes a point from the rig's space to a node's. A node without area has it at its origin. */
void ldg_rig_rest_take_into(const LdgRigRest *rest, uint32_t node, double *x, double *y);

#endif
