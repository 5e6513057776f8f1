/* Compact labelled rows for a narrow sidebar. A row's signals are:
 *
 *   "edited" (int part)   the user gave it a value. `part` is 1 for a pair's second number, else 0
 *   "released" (gboolean) a drag of its number ended, at another one or not
 *   "reset"               the user asked for its default: see ldg_row_set_overridden()
 *
 * What is typed counts on Enter, on leaving the field, and before a shortcut; Escape drops it. Up
 * and Down step a number, as does dragging its label, and the wheel never does. The setters emit
 * nothing, cost little when nothing changes, and leave alone a field that is being typed in. So a
 * panel may call them all whenever the level changes. All texts are translated, and plain. */
#ifndef LDG_ROWS_H
#define LDG_ROWS_H

#include "fields.h"

#include <gtk/gtk.h>

#define LDG_ROW_SPACING 3 /* px between two rows */

#define LDG_TYPE_ROW (ldg_row_get_type())
G_DECLARE_FINAL_TYPE(LdgRow, ldg_row, LDG, ROW, GtkBox)

/* A number outside the range is refused, with the cause. */
typedef struct {
    double least, most, step;
    const char *unit; /* or NULL */
} LdgRowRange;

/* In the field's own unit: a row's number times the field's `one` is what is stored. */
LdgRowRange ldg_row_range_of_field(const LdgField *field);

/* `tip` is the tooltip; NULL repeats the label. */
LdgRow *ldg_row_new_number(const char *label, const char *tip, LdgRowRange range);
LdgRow *ldg_row_new_pair(const char *label, const char *tip, LdgRowRange range);
LdgRow *ldg_row_new_switch(const char *label, const char *tip);
LdgRow *ldg_row_new_color(const char *label, const char *tip);
LdgRow *ldg_row_new_choice(const char *label, const char *tip, const char *const *choices);
LdgRow *ldg_row_new_text(const char *label, const char *tip);
LdgRow *ldg_row_new_picture(const char *label, const char *tip);
LdgRow *ldg_row_new_file(const char *label, const char *tip);

/* With a control of the caller's, or NULL for none. */
LdgRow *ldg_row_new(const char *label, const char *tip, GtkWidget *control);

double ldg_row_get_number(LdgRow *self, int part);
void ldg_row_set_number(LdgRow *self, int part, double number);

/* Puts a slider under a number. It ends at `usual_most`, or further on for a larger number. */
void ldg_row_add_slider(LdgRow *self, double usual_most);

/* Whether its label or its slider is being dragged. */
bool ldg_row_is_held(LdgRow *self);

/* Lets a number be HUGE_VAL, for no limit. The user empties the field for that. */
void ldg_row_allow_unlimited(LdgRow *self);

bool ldg_row_get_switch(LdgRow *self);
void ldg_row_set_switch(LdgRow *self, bool on);

LdgColor ldg_row_get_color(LdgRow *self);
void ldg_row_set_color(LdgRow *self, LdgColor color);

/* The list ends with NULL, and is copied. A long one can be searched. */
void ldg_row_set_choices(LdgRow *self, const char *const *choices);
uint32_t ldg_row_get_choice(LdgRow *self);
void ldg_row_set_choice(LdgRow *self, uint32_t choice);

/* Of a text, or the path of a picture or a file. NULL is an empty one. */
const char *ldg_row_get_text(LdgRow *self);
void ldg_row_set_text(LdgRow *self, const char *text);

/* The absolute folders that a picture's or a file's path starts from: as it is set and got, and as
 * it is shown and typed. Call it before setting the path. */
void ldg_row_set_folders(LdgRow *self, const char *folder, const char *shown_folder);

/* Shows that the things it stands for differ, until that part is set again. */
void ldg_row_set_mixed(LdgRow *self, int part);

/* Whether its value replaces a default. If so its label is bold, and a button resets it. */
void ldg_row_set_overridden(LdgRow *self, bool overridden);

/* Says under the row why its value was not taken, until the next edit. NULL takes that away. */
void ldg_row_refuse(LdgRow *self, const char *cause);

/* A faint remark under the row, or NULL for none. */
void ldg_row_set_note(LdgRow *self, const char *note);

/* Drops what is being typed and any refusal: for when it comes to stand for something else. */
void ldg_row_drop_typing(LdgRow *self);

/* Narrows its label, for a numbered entry of a list. */
void ldg_row_indent(LdgRow *self);

/* Adds a widget at its end. */
void ldg_row_append(LdgRow *self, GtkWidget *widget);

void ldg_set_accessible_name(GtkWidget *widget, const char *name);

/* Gives a widget its tooltip and its accessible name. */
void ldg_name_control(GtkWidget *widget, const char *name);

/* A small flat button, named so. */
GtkWidget *ldg_icon_button_new(const char *icon, const char *name);

/* For any list of strings, which would otherwise be as wide as the one that is chosen. */
void ldg_shorten_choices(GtkDropDown *drop_down);

#endif
