/* Adds to the tables of a network that is being baked. */
#ifndef LDG_NETWORK_TABLES_H
#define LDG_NETWORK_TABLES_H

#include "network.h"

LdgBakedNetwork *ldg_baked_network_new(void);

/* Points its rows at its tables as they now are. */
void ldg_baked_network_seal(LdgBakedNetwork *baked);

uint32_t ldg_baked_network_add_text(LdgBakedNetwork *baked, const char *text);

/* One of the network's own. Fails for a name that is taken. */
bool ldg_baked_network_declare(LdgBakedNetwork *baked, const LdgNetworkParameter *parameter,
                               GError **error);

/* One that the mover supplies is added when it is first asked for. */
bool ldg_baked_network_find_parameter(LdgBakedNetwork *baked, const char *name, uint32_t *index,
                                      GError **error);

/* Fails if the test does not suit the parameter's type. */
bool ldg_bake_condition(LdgBakedNetwork *baked, const LdgNetworkCondition *condition,
                        LdgConditionRow *row, GError **error);

#endif
