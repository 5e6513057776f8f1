/* Putting characters and markers in a level, and making kinds. */
#ifndef LDG_CHARACTERS_H
#define LDG_CHARACTERS_H

#include "edit.h"

/* Where a body that is let go at `*place` comes to stand. Unless that is LDG_FOOTING_FOUND,
 * `*place` stays. One inside a solid is first lifted out, if that takes no more than its own
 * height. */
LdgFooting ldg_settle(const LdgMovement *movement, const LdgWorld *world, LdgPoint *place);
LdgFooting ldg_settle_in(const LdgMovement *movement, LdgScene scene, LdgPoint *place);

/* For after a move: stands each character among the items on the ground below it. `world` is that
 * of the level before the move, so it does nothing if a polygon or an object is among them. */
void ldg_edit_settle_characters(LdgEdit *edit, LdgIds items, const LdgWorld *world);

#define LDG_FIRST_KIND_COLOR 0xe0563cffU

/* One that none of the kinds has, while there is one. */
LdgColor ldg_choose_kind_color(GPtrArray *kinds);

#define LDG_LAP_OF_STOPS 1000  /* ms: a wish for so short a lap adds no stops to its own */
#define LDG_BODY_SIZE_FIELDS 2 /* a movement begins with its width and its height */

/* Makes its width and its height its own, or its kind's where those are the same. */
void ldg_character_set_size(LdgCharacterItem *character, const LdgKind *kind, LdgPoint size);

/* With such a colour. Gives its place. */
uint32_t ldg_edit_add_new_kind(LdgEdit *edit);
uint32_t ldg_edit_duplicate_kind(LdgEdit *edit, uint32_t kind);

/* Sets field n of ldg_movement_fields, and lowers the lowest jump if it has to. */
void ldg_edit_set_kind_movement(LdgEdit *edit, uint32_t kind, int field, int32_t value);

/* Each goes in front, with a name that no other of its type has. For a kind of LDG_NO_INDEX, a new
 * one is added. An area without width and height is a point. */
LdgId ldg_edit_add_character(LdgEdit *edit, uint32_t layer, uint32_t kind, LdgPoint place);
LdgId ldg_edit_add_marker(LdgEdit *edit, uint32_t layer, LdgBox area);
LdgId ldg_edit_add_named_marker(LdgEdit *edit, uint32_t layer, LdgBox area, const char *name);

void ldg_marker_set_area(LdgItem *marker, LdgBox area);

#endif
