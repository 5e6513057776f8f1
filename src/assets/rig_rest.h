/* Where a rig's nodes lie at rest, before any limb reaches. */
#ifndef LDG_RIG_REST_H
#define LDG_RIG_REST_H

#include "ledgework_pose.h"
#include "rig.h"

/* From each node's space to the rig's. The rig has passed ldg_rig_check_nodes(). Free the result
 * with g_free(). */
LdgMatrix *ldg_rig_dup_rest_spaces(const LdgRig *rig, GError **error);

#endif
