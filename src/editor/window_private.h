/* What window.c and the files named window_*.c share. */
#ifndef LDG_WINDOW_PRIVATE_H
#define LDG_WINDOW_PRIVATE_H

#include "catalog.h"
#include "page.h"
#include "storage.h"
#include "window.h"

#define LDG_EXAMPLE LDG_DATA_DIR "/examples/watch/watch.ldg.json"

/* What the user asked for that would lose the level, while it waits for an answer or a save. */
typedef enum {
    LDG_LEAVING_NOT,
    LDG_LEAVING_TO_CLOSE,
    LDG_LEAVING_TO_OPEN,
} LdgLeaving;

struct _LdgWindow {
    AdwApplicationWindow parent_instance;
    LdgPage *page;         /* NULL until a level is open */
    GCancellable *opening; /* while a thread reads `next_path` */
    LdgLeaving leaving;
    char *next_path;
    GArray *catalog;
    GtkEventController *shortcuts;

    AdwWindowTitle *title;
    GtkSpinner *spinner;
    GtkMenuButton *menu;
    GtkStack *stack;
    AdwBin *page_slot;
    GtkWidget *example, *save, *sidebar_toggle, *inspector_toggle, *undo, *redo;
};

/* window.c */
void ldg_window_set_session(LdgWindow *self, LdgSession *session);
LdgSession *ldg_window_get_session(LdgWindow *self); /* or NULL */
LdgBench *ldg_window_get_bench(LdgWindow *self);     /* or NULL */
void ldg_window_refresh(LdgWindow *self);
void ldg_window_focus_canvas(LdgWindow *self);

/* Of a detailed action of the window or of the application. */
bool ldg_window_can_run(LdgWindow *self, const char *action);
void ldg_window_run(LdgWindow *self, const char *action);

/* window_commands.c, window_keys.c and window_scripting.c */
void ldg_window_commands_init(LdgWindow *self);
void ldg_window_commands_update(LdgWindow *self);
void ldg_window_keys_init(LdgWindow *self);
void ldg_window_scripting_init(LdgWindow *self);

/* window_actions.c */
void ldg_window_actions_init(LdgWindow *self);
void ldg_window_actions_attach(LdgWindow *self); /* to a new page */
void ldg_window_actions_update(LdgWindow *self);

/* window_files.c */
void ldg_window_choose_level(LdgWindow *self);
void ldg_window_save(LdgWindow *self);
void ldg_window_save_as(LdgWindow *self, LdgForm form);
void ldg_window_save_to(LdgWindow *self, const char *path);
void ldg_window_leave(LdgWindow *self, LdgLeaving leaving);

/* The form of its file. For an imported map, that in which it would be saved. */
LdgForm ldg_window_get_form(LdgWindow *self);

#endif
