/* A picture that is open to be cut into frames or traced. Every measure is in the picture's own
 * pixels, whatever its texture has. It is counted, and never changes. */
#ifndef LDG_SHEET_H
#define LDG_SHEET_H

#include "silhouette.h"

#define LDG_MAX_GRID_FRAMES 16384

typedef struct {
    int width, height;
    LdgTexture *texture;
} LdgSheet;

/* As ldg_picture_file_read(), but an error names the file. */
LdgSheet *ldg_sheet_open(const char *path, LdgColor color_key, GError **error);
LdgSheet *ldg_sheet_ref(const LdgSheet *sheet);
void ldg_sheet_unref(LdgSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgSheet, ldg_sheet_unref)

typedef struct {
    int width, height; /* of a cell; at least 1 */
    int margin;        /* before the first cell */
    int spacing;       /* between cells */
} LdgSheetGrid;

/* Each gives LdgPatches in reading order. The first leaves out cells that are clear or cut off,
 * and stops at LDG_MAX_GRID_FRAMES. For the second, see ldg_find_islands(). */
GArray *ldg_sheet_cut_grid(const LdgSheet *sheet, LdgSheetGrid grid);
GArray *ldg_sheet_cut_islands(const LdgSheet *sheet, int gap);

/* The part of its texture that shows a frame. One of no width stands for the whole picture. */
LdgPatch ldg_sheet_locate(const LdgSheet *sheet, LdgPatch frame);

#endif
