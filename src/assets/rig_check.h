/* Holds a rig from any reader to what rig.h promises, and to what can be baked. */
#ifndef LDG_RIG_CHECK_H
#define LDG_RIG_CHECK_H

#include "rig.h"
#include "rig_rows.h"

#define LDG_MAX_RIG_LENGTH 1e6 /* pixels, and degrees too */
#define LDG_MAX_RIG_SECONDS (LDG_MAX_BAKED_DURATION / 1e6)
#define LDG_MAX_RIG_RATE 1000
#define LDG_MAX_RIG_KEYS (1 << 21) /* in all clips */

/* The error names the node, frame, clip or aim at fault, but not the file. */
bool ldg_rig_check(const LdgRig *rig, GError **error);

/* Only that parents and limbs exist and form no cycle, for a reader that has to follow them. */
bool ldg_rig_check_nodes(const LdgRig *rig, GError **error);

#endif
