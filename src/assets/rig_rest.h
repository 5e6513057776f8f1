/* Where a rig's nodes lie at rest, before any limb reaches. */
#ifndef LDG_RIG_REST_H
#define LDG_RIG_REST_H

#include "ledgework_pose.h"
#include "rig.h"

/* From each node's space to the rig's. Fails for nodes that cannot be baked. Free the result with
 * g_free(). */
LdgMatrix *ldg_rig_dup_rest_spaces(const LdgRig *rig, GError **error);

#endif
