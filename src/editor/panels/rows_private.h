/* What the files of the rows share. */
#ifndef LDG_ROWS_PRIVATE_H
#define LDG_ROWS_PRIVATE_H

#include "field_entry.h"
#include "rows.h"

typedef enum {
    LDG_ROW_OTHER,
    LDG_ROW_NUMBER,
    LDG_ROW_COLOR,
    LDG_ROW_TEXT,
    LDG_ROW_PICTURE,
    LDG_ROW_FILE
} LdgRowType;

struct _LdgRow {
    GtkBox parent;
    LdgRowType type;
    GtkWidget *line, *label, *reset, *note, *cause;
    GtkWidget *control; /* a check button, a colour button or a drop-down */
    LdgFieldEntry *entries[2];
    bool is_setting; /* so its control's signal is not the user's doing */

    LdgRowRange range;
    double numbers[2]; /* NAN when mixed */
    double before_drag;
    GtkEventController *drag_keys; /* the window's, while the number is dragged */
    bool is_drag_dropped;          /* by Escape, so the rest of it does nothing */
    GtkRange *slider;              /* or NULL */
    double usual_most;
    bool may_be_unlimited;
    LdgColor color;
    char *text, *folder, *shown_folder;
    GStrv choices;
};

/* Unless a setter is at work. It takes away any refusal. */
void ldg_row_emit_edited(LdgRow *self, int part);

/* Gives it the number that is `steps` from another, held to its range, as the user's doing. */
void ldg_row_step_number(LdgRow *self, int part, double from, double steps);

void ldg_row_drag_by_label(LdgRow *self);
void ldg_row_update_slider(LdgRow *self);

#endif
