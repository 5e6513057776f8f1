/* Every dialog. Later versions of GTK and libadwaita deprecate these, so no other file uses them.
 * All text is plain. */
#ifndef LDG_DIALOGS_H
#define LDG_DIALOGS_H

#include "ledgework_types.h"

#include <gtk/gtk.h>
#include <stdbool.h>

void ldg_show_error(GtkWindow *parent, const char *heading, const GError *error);

/* For more lines than fit: they scroll, and can be copied. */
void ldg_show_lines(GtkWindow *parent, const char *heading, const char *body, GStrv lines);

void ldg_show_about(GtkWindow *parent);

typedef enum {
    LDG_ANSWER_CANCEL,
    LDG_ANSWER_DISCARD,
    LDG_ANSWER_ACCEPT,
} LdgAnswer;

typedef void (*LdgAnswered)(GtkWindow *parent, LdgAnswer answer);

typedef struct {
    const char *heading, *body;
    const char *cancel, *discard,
        *accept; /* the buttons' labels; either of the last two may be NULL */
} LdgQuestion;

void ldg_ask(GtkWindow *parent, LdgQuestion question, LdgAnswered answered);
void ldg_ask_about_lines(GtkWindow *parent, LdgQuestion question, GStrv lines,
                         LdgAnswered answered);

/* Gets a name that is not empty. It is not called if the user cancels, or if `owner` has gone. */
typedef void (*LdgNamed)(void *data, const char *name);

typedef struct {
    const char *heading;
    const char *accept; /* the button's label */
    const char *name;   /* to start from */
} LdgNameQuestion;

/* It opens over the window that holds `owner`. */
void ldg_ask_for_name(GtkWidget *owner, LdgNameQuestion question, LdgNamed named, void *data);

/* `path` is NULL if the user cancelled. */
typedef void (*LdgChosen)(GtkWindow *parent, const char *path);

/* Starts in the folder of the file `near`, unless that is NULL. */
void ldg_choose_level(GtkWindow *parent, const char *near, LdgChosen chosen);

/* Gives a path with the ending of one of our forms: that of `suggestion`, if the user typed
 * neither. The user has agreed to replace a file that is there. */
void ldg_choose_destination(GtkWindow *parent, const char *suggestion, LdgChosen chosen);

/* The same for a path that ends in .gif. */
void ldg_choose_gif(GtkWindow *parent, const char *suggestion, LdgChosen chosen);

/* Gets an absolute path. It is not called if the user cancels, or if `owner` has gone by then. */
typedef void (*LdgPathChosen)(const char *path, void *data);

/* Each opens over the window that holds `owner`, and starts in `folder` unless that is NULL. */
void ldg_choose_picture(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data);
void ldg_choose_animation(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data);
void ldg_choose_file(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data);
void ldg_choose_folder(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data);

/* The second gives a path that ends in .ldg.json. A library that is there already is added to. */
void ldg_choose_library(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data);
void ldg_choose_new_library(GtkWidget *owner, const char *folder, LdgPathChosen chosen, void *data);

/* Chooses a colour and its opacity. It emits "color-set" when the user has, and only then. `name`
 * is its tooltip, its accessible name and its dialog's title. */
GtkWidget *ldg_color_button_new(const char *name);
LdgColor ldg_color_button_get(GtkWidget *button);
void ldg_color_button_set(GtkWidget *button, LdgColor color);

LdgColor ldg_color_from_rgba(const GdkRGBA *rgba);

#endif
