/* Finds transitions that would go round for ever within one tick. */
#ifndef LDG_NETWORK_LOOPS_H
#define LDG_NETWORK_LOOPS_H

#include "network.h"

/* For a layer of verified rows. The error names the states of the loop. */
bool ldg_network_check_loops(const LdgNetworkRows *network, const LdgRigRows *rig, uint32_t layer,
                             GError **error);

#endif
