/* Which polygons a tool or a command acts on. None is hidden or locked, or in a layer that is. */
#ifndef LDG_POLYGON_TARGETS_H
#define LDG_POLYGON_TARGETS_H

#include "tool.h"

/* LdgIds. */
GArray *ldg_list_selected_polygons(LdgBench *bench);

/* LdgIds: the items of any sort whose bounds meet a box, as a layer's view shows that. */
GArray *ldg_find_in_view(LdgBench *bench, LdgView view, LdgBox box);

/* LdgIds: those of one layer whose bounds meet a box of that layer. */
GArray *ldg_find_polygons(LdgBench *bench, uint32_t layer, LdgBox box);

/* The one in front at a point of the canvas, or NULL. */
const LdgItem *ldg_pick_polygon(LdgBench *bench, LdgVector point);

/* Selects that one with its group, or nothing. To `toggle` is to keep the rest of the selection. */
void ldg_select_polygon_at(LdgBench *bench, LdgVector point, bool toggle);

/* An item as it shows now, and the view of its layer. `view` may be NULL. */
const LdgItem *ldg_view_item(LdgBench *bench, LdgId id, LdgView *view);

void ldg_draw_item_outline(LdgBench *bench, cairo_t *cr, LdgId id, bool is_selected);

/* Makes an edit one step and selects its results, and takes both over. If the results are NULL, it
 * announces `excuse` instead. */
void ldg_commit_polygons(LdgBench *bench, LdgEdit *edit, GArray *results, const char *name,
                         const char *excuse);

#endif
