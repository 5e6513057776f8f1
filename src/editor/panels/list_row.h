/* A row of the list of layers or of items: an icon, a name that can be typed over, a faint detail,
 * and buttons that hide and lock. It emits "hide-clicked", "lock-clicked" and "renamed" (char *).
 */
#ifndef LDG_LIST_ROW_H
#define LDG_LIST_ROW_H

#include <gtk/gtk.h>
#include <stdbool.h>

#define LDG_TYPE_LIST_ROW (ldg_list_row_get_type())
G_DECLARE_FINAL_TYPE(LdgListRow, ldg_list_row, LDG, LIST_ROW, GtkBox)

typedef struct {
    const char *icon; /* or NULL */
    const char *name, *detail;
    bool hidden, locked;
} LdgListRowFace;

void ldg_list_row_show(LdgListRow *self, LdgListRowFace face);

/* A short mark after the name, with a tooltip that spells it out. NULL for none. */
void ldg_list_row_show_badge(LdgListRow *self, const char *text, const char *tip);

/* Enter and leaving the field keep what was typed, and Escape drops it. */
void ldg_list_row_start_renaming(LdgListRow *self);

#endif
