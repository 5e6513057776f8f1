/* Cuts a plain picture into frames by a grid. Every cell is a frame, in reading order. */
#ifndef LDG_ATLAS_GRID_H
#define LDG_ATLAS_GRID_H

#include "animation_spec.h"
#include "atlas.h"

/* Of `spec`, only the grid and its clips count. With no cell size, the grid is guessed. An error
 * names the file. */
LdgAtlas *ldg_atlas_open_grid(const char *path, const LdgAnimationSpec *spec, LdgRigNotes *notes,
                              GError **error);

/* The LdgGridClips that a grid has when its spec lists none: one for each row that is not clear, or
 * one in all if there is a single row or column. The array frees their names. */
GArray *ldg_grid_default_clips(const LdgSheet *sheet, LdgSheetGrid grid, const char *path);

#endif
