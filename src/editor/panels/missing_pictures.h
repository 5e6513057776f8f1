/* The pictures and animations that a level cannot show, and finding them again. */
#ifndef LDG_MISSING_PICTURES_H
#define LDG_MISSING_PICTURES_H

#include "tool.h"

/* A window with the cause and a button for each. It closes when none is left. */
void ldg_show_missing_pictures(LdgBench *bench);

/* One step: see ldg_edit_relink_picture() and ldg_edit_relink_animation(). */
bool ldg_find_picture_again(LdgBench *bench, const char *lost, const char *file, GError **error);

#endif
