/* Characters and markers, as options name them and messages speak of them. */
#ifndef LDG_CHOICE_H
#define LDG_CHOICE_H

#include "command.h"

/* The character or the marker with that name, or else that id. For a NULL name, the level's only
 * one. `name` is as it came from the command line. */
const LdgItem *ldg_choose_item(const LdgDocument *document, LdgItemType type, const char *name,
                               GError **error);

const LdgKind *ldg_choose_kind_named(const LdgDocument *document, const char *name, GError **error);

/* Its label, fit for a terminal. */
char *ldg_dup_shown_label(const LdgItem *item);

/* Puts "character "NAME": " before the message, and then does as ldg_command_fail(). */
LdgStatus ldg_character_fail(const char *path, const LdgItem *character, GError **error);

#endif
