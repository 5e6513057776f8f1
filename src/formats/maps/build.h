/* Makes a level of a map, by rules. */
#ifndef LDG_MAP_BUILD_H
#define LDG_MAP_BUILD_H

#include "rules.h"

/* `rules` has every subject of the map. The level lies in the map's folder, and has it as its
 * origin. `warnings` gets translated lines, beyond those of the map. An error names the map. */
LdgDocument *ldg_map_build(const LdgMap *map, const LdgMapRules *rules, GPtrArray *warnings,
                           GError **error);

#endif
