/* Gathers the poses of one animation that differ, and draws them side by side. */
#ifndef LDG_CELL_SHEET_H
#define LDG_CELL_SHEET_H

#include "export_writer.h"

#define LDG_MAX_CELLS 512
#define LDG_MAX_SHEET_SIDE 2048 /* pixels, which any graphics card takes */

/* One pose, facing right, with a clear pixel all round. All in the picture's pixels. */
typedef struct {
    int x, y, width, height;
    int feet_x, feet_y; /* from its top left to the character's position, or the rig's origin */
} LdgCell;

typedef struct LdgCellSheet LdgCellSheet;

LdgCellSheet *ldg_cell_sheet_new(const LdgAnimation *animation);
void ldg_cell_sheet_free(LdgCellSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgCellSheet, ldg_cell_sheet_free)

/* Gives the cell for a pose that stands at `feet`: a new one, unless one is within `tolerance` px
 * of it all over. A full sheet gives the nearest that it has. */
uint32_t ldg_cell_sheet_add(LdgCellSheet *sheet, const LdgPose *pose, LdgPoint feet, bool mirrored,
                            float tolerance);
uint32_t ldg_cell_sheet_count(const LdgCellSheet *sheet);

/* Whether a pose has had to make do with such a one. */
bool ldg_cell_sheet_overflows(const LdgCellSheet *sheet);

/* Fills `cells` with LdgCells at `scale` pixels for each px, or at less if they would not fit.
 * Returns the scale that it took: for LDG_FILTER_NEAREST a whole one, if any fits. */
LdgScale ldg_cell_sheet_lay_out(const LdgCellSheet *sheet, LdgScale scale, LdgFilter filter,
                                GArray *cells);

GdkPixbuf *ldg_cell_sheet_draw(const LdgCellSheet *sheet, const LdgShipment *shipment,
                               LdgScale scale, const GArray *cells, GError **error);

#endif
