/* Every dialog. Later versions of GTK and libadwaita deprecate these, so no other file uses them.
 * All text is plain. */
#ifndef LDG_DIALOGS_H
#define LDG_DIALOGS_H

#include <gtk/gtk.h>
#include <stdbool.h>

void ldg_show_error(GtkWindow *parent, const char *heading, const GError *error);

/* For more lines than fit: they scroll, and can be copied. */
void ldg_show_lines(GtkWindow *parent, const char *heading, const char *body, GStrv lines);

void ldg_show_about(GtkWindow *parent);

typedef enum {
    LDG_ANSWER_CANCEL,
    LDG_ANSWER_DISCARD,
    LDG_ANSWER_SAVE,
} LdgAnswer;

typedef void (*LdgAnswered)(GtkWindow *parent, LdgAnswer answer);

void ldg_ask_to_save(GtkWindow *parent, const char *name, LdgAnswered answered);

/* `path` is NULL if the user cancelled. */
typedef void (*LdgChosen)(GtkWindow *parent, const char *path);

/* Starts in the folder of the file `near`, unless that is NULL. */
void ldg_choose_level(GtkWindow *parent, const char *near, LdgChosen chosen);

/* Gives a path with the ending of one of our forms: that of `suggestion`, if the user typed
 * neither. The user has agreed to replace a file that is there. */
void ldg_choose_destination(GtkWindow *parent, const char *suggestion, LdgChosen chosen);

#endif
