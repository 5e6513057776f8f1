/* The controls of a tool's options. Each shows a value that outlives it, and keeps that up to date.
 * `name` is translated, and is also the control's tooltip. */
#ifndef LDG_OPTION_ROW_H
#define LDG_OPTION_ROW_H

#include <gtk/gtk.h>

/* Texts are marked with N_(). A list of them ends with one that has no label. */
typedef struct {
    const char *label, *tooltip;
} LdgOptionChoice;

GtkBox *ldg_option_row_new(void);

/* Buttons of which one is down. */
GtkWidget *ldg_option_add_choice(GtkBox *row, const LdgOptionChoice *choices, int *value);

/* If the key is Q, it puts the next of them down and returns true. */
gboolean ldg_option_choice_offer_key(GtkWidget *choice, guint key, GdkModifierType modifiers);

/* It takes over `entries`. */
GtkWidget *ldg_option_add_list(GtkBox *row, const char *name, GtkStringList *entries, int *value);

/* A list whose value is an LdgCollision. */
GtkWidget *ldg_option_add_collision(GtkBox *row, const char *name, int *value);

GtkWidget *ldg_option_add_number(GtkBox *row, const char *label, const char *name, int least,
                                 int most, int *value);
GtkWidget *ldg_option_add_check(GtkBox *row, const char *label, const char *name, gboolean *value);

/* If the key is [ or ], it makes such a number smaller or larger and returns true. */
gboolean ldg_option_size_offer_key(GtkWidget *number, guint key);

/* Shows another value in what ldg_option_add_number() gave, and spares what is being typed. */
void ldg_option_show_number(GtkWidget *number, double value);

/* A flat button that stays down. `property` is "label" or "icon-name". */
GtkWidget *ldg_option_add_toggle(GtkBox *row, const char *property, const char *value,
                                 const char *name);

/* A button that opens a form of further settings. Gives the form, an upright GtkBox. */
GtkWidget *ldg_option_add_form(GtkBox *row, const char *name);
void ldg_option_add_heading(GtkWidget *form, const char *text);

/* For an action of the window. */
void ldg_option_add_button(GtkBox *row, const char *label, const char *name, const char *action);

#endif
