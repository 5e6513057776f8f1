/* Art that is dropped on a kind or a model: files from another program, or a picture from the
 * assets. */
#ifndef LDG_ART_DROPS_H
#define LDG_ART_DROPS_H

#include "tool.h"

/* Lets a widget take such drops. Its signal "drop" has a value for the next function. */
GtkDropTarget *ldg_add_art_target(GtkWidget *widget);

/* Absolute. It is empty for an asset that is no whole picture. */
GStrv ldg_drop_dup_paths(const GValue *value);

/* Makes it the kind's art, and says on the canvas how that went. The kind's form opens if the art
 * needs the designer's hand. False if the value has no files. */
bool ldg_drop_art_on_kind(LdgBench *bench, uint32_t kind, const GValue *value);

/* The kind of a character, or LDG_NO_INDEX for any other id. */
uint32_t ldg_find_kind_of(LdgBench *bench, LdgId item);

#endif
