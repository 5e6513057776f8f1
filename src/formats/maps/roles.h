/* Which rules apply to a tile or a thing, and what they come to. The first of these that says
 * anything decides:
 *
 *   1. its tile's own rule
 *   2. for a tile of a layer that is neither solid nor automatic, the layer
 *   3. its value in an IntGrid
 *   4. its type, but that a property overrules a solid one
 *   5. the strongest of its properties, with those of its tile
 *   6. its layer, unless it is a frame round the map
 *   7. whether its tile has shapes, which are solid */
#ifndef LDG_MAP_ROLES_H
#define LDG_MAP_ROLES_H

#include "rules.h"

typedef struct {
    LdgRole role;     /* never LDG_ROLE_AUTO */
    const char *kind; /* the deciding rule's */
} LdgRuling;

/* `rules` has every subject of the map. */
LdgRuling ldg_judge_thing(const LdgMap *map, const LdgMapRules *rules, const LdgMapLayer *layer,
                          const LdgMapThing *thing);

/* Its own, or its "type" property, or its tile's, or else its name without a number. NULL for none.
 */
char *ldg_thing_dup_type(const LdgMap *map, const LdgMapThing *thing);

/* `subject` is what a rule calls it. `value` is that of a switch, a whole number or a short text.
 */
typedef void (*LdgPropertyVisitor)(const char *subject, const char *name, const char *value,
                                   void *data);
void ldg_thing_visit_properties(const LdgMap *map, const LdgMapThing *thing,
                                LdgPropertyVisitor visit, void *data);

#endif
