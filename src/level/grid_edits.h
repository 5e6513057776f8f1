/* The cells and the clips of a plain grid sheet. Each changes a copy of a spec: see
 * animation_edits.h. */
#ifndef LDG_GRID_EDITS_H
#define LDG_GRID_EDITS_H

#include "animation_spec.h"
#include "sheet.h"

void ldg_spec_set_grid(LdgAnimationSpec *spec, LdgSheetGrid grid);

/* Lists the clips that it has for want of a list, so that they can be changed. `grid` is the one
 * that cuts `sheet`, its picture. */
void ldg_spec_list_grid_clips(LdgAnimationSpec *spec, const LdgSheet *sheet, LdgSheetGrid grid);

/* Adds a clip of one cell at the end, named for the first movement that has none. */
void ldg_spec_add_grid_clip(LdgAnimationSpec *spec, int32_t cell);

/* The table of movements and a model's clip follow both. A name has to be the clip's alone. */
bool ldg_spec_rename_grid_clip(LdgAnimationSpec *spec, uint32_t index, const char *name,
                               GError **error);
void ldg_spec_remove_grid_clip(LdgAnimationSpec *spec, uint32_t index);

#endif
