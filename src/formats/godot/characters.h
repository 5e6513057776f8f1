/* Characters, with their patrols as animations. */
#ifndef LDG_GODOT_CHARACTERS_H
#define LDG_GODOT_CHARACTERS_H

#include "sprites.h"

/* The properties of the latest node, which is that character's. */
void ldg_tscn_put_character(LdgTscn *tscn, const LdgCharacter *character);

/* Its children. `index` is its number in the level. */
bool ldg_tscn_add_character_parts(LdgTscn *tscn, LdgTscnParent parent, uint32_t index,
                                  const LdgFlipbooks *flipbooks, GError **error);

#endif
