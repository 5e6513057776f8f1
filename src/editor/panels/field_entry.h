/* An entry that shows a value of the level, and offers what is typed in its place. That happens on
 * Enter, on leaving it, and before a shortcut or a click elsewhere.
 *
 * The signal "entered" (const char *) makes the offer. The entry then goes back to its value,
 * unless the handler shows another. In one that steps, "stepped" (int) tells of Up, Down, Page Up
 * and Page Down. */
#ifndef LDG_FIELD_ENTRY_H
#define LDG_FIELD_ENTRY_H

#include <gtk/gtk.h>
#include <stdbool.h>

#define LDG_TYPE_FIELD_ENTRY (ldg_field_entry_get_type())
G_DECLARE_FINAL_TYPE(LdgFieldEntry, ldg_field_entry, LDG, FIELD_ENTRY, GtkEntry)

LdgFieldEntry *ldg_field_entry_new(bool steps);

/* NULL stands for mixed values. While it is being typed in, the value waits. */
void ldg_field_entry_show(LdgFieldEntry *self, const char *value);

void ldg_field_entry_drop_typing(LdgFieldEntry *self);

#endif
