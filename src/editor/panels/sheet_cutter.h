/* The settings by which the Assets panel cuts a sheet into frames. It cuts on a thread, and emits
 * "changed" when it opens or closes a sheet, and when it has cut one. */
#ifndef LDG_SHEET_CUTTER_H
#define LDG_SHEET_CUTTER_H

#include "asset.h"

#include <gtk/gtk.h>

#define LDG_TYPE_SHEET_CUTTER (ldg_sheet_cutter_get_type())
G_DECLARE_FINAL_TYPE(LdgSheetCutter, ldg_sheet_cutter, LDG, SHEET_CUTTER, GtkBox)

/* A NULL picture closes the sheet. One that was cut before, in any run, is cut in the same way. */
void ldg_sheet_cutter_open(LdgSheetCutter *self, const LdgAsset *picture);

/* Cuts the open sheet again, if these LdgAssets of a folder have a newer file of it. */
void ldg_sheet_cutter_follow(LdgSheetCutter *self, GListModel *pictures);

/* Of LdgAssets; NULL while no sheet is open. */
GListModel *ldg_sheet_cutter_get_frames(LdgSheetCutter *self);

/* Why there are no frames. */
const char *ldg_sheet_cutter_explain(LdgSheetCutter *self);

#endif
