/* What the Assets sidebar remembers between runs. Paths are absolute. */
#ifndef LDG_ASSET_MEMORY_H
#define LDG_ASSET_MEMORY_H

#include "memory_file.h"
#include "sheet.h"

/* The folder that was chosen for a level. With NULL for an untitled one, the last that was chosen
 * for any. It gives NULL if there is none, or if that has gone. */
char *ldg_recall_asset_folder(const char *level);
void ldg_remember_asset_folder(const char *level, const char *folder);

#define LDG_MAX_CUTTING_GAP 1024 /* px: the most for a margin, a spacing or a gap */

typedef struct {
    bool by_grid; /* or else by islands */
    LdgSheetGrid grid;
    int gap; /* see ldg_sheet_cut_islands() */
} LdgCutting;

/* Leaves `cutting` alone, and returns false, if it knows none for the sheet. */
bool ldg_recall_cutting(const char *sheet, LdgCutting *cutting);
void ldg_remember_cutting(const char *sheet, LdgCutting cutting);

#endif
