/* What the inspector's row for a door has besides its name: who opens it, and a way to add a key.
 */
#ifndef LDG_DOOR_ROW_H
#define LDG_DOOR_ROW_H

#include "rows.h"
#include "tool.h"

/* For a text row. */
void ldg_door_row_equip(LdgRow *row, LdgBench *bench);

/* After the row has been given the door of the selection. `door` is NULL for none, or for several.
 */
void ldg_door_row_show(LdgRow *row, const LdgDocument *document, const char *door);

#endif
