/* Bakes one layer of a network: its groups, priorities and "into" and "out" clips become plain
 * states and transitions. */
#ifndef LDG_NETWORK_LAYER_H
#define LDG_NETWORK_LAYER_H

#include "network.h"

/* Adds rows to the tables of states, transitions and conditions, and fills in the states and the
 * start of `row`. */
bool ldg_bake_states(LdgBakedNetwork *baked, const LdgNetworkLayer *layer, const LdgRigRows *rig,
                     LdgNetworkLayerRow *row, GError **error);

#endif
