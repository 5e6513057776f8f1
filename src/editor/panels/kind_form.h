/* The window in which kinds of character are edited, and the kind that is in hand. */
#ifndef LDG_KIND_FORM_H
#define LDG_KIND_FORM_H

#include "tool.h"

/* Opens the window, or raises it. `kind` may be LDG_NO_INDEX. */
void ldg_edit_kind_in_window(LdgBench *bench, uint32_t kind);

/* The same, at its page for the animation. */
void ldg_edit_kind_animation(LdgBench *bench, uint32_t kind);

/* The kind that the window shows and the character tool places; LDG_NO_INDEX only for a level that
 * has none. */
uint32_t ldg_get_chosen_kind(LdgBench *bench);
void ldg_choose_kind(LdgBench *bench, uint32_t kind);

/* Lent. It emits "notify::state" when another kind is chosen. */
GSimpleAction *ldg_kind_choice_of(LdgBench *bench);

/* Brings a list of the kinds' names up to date, and touches it only where it differs. */
void ldg_list_kinds(GtkStringList *names, LdgBench *bench);

#endif
