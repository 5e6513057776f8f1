/* What window.c and the files named window_*.c share. */
#ifndef LDG_WINDOW_PRIVATE_H
#define LDG_WINDOW_PRIVATE_H

#include "catalog.h"
#include "export_status.h"
#include "page.h"
#include "patrol_status.h"
#include "storage.h"
#include "window.h"

/* What the user asked to close, while that waits for an answer, a save or an export. */
typedef enum {
    LDG_CLOSING_NOTHING,
    LDG_CLOSING_TAB, /* the one in front */
    LDG_CLOSING_WINDOW,
} LdgClosing;

struct _LdgWindow {
    AdwApplicationWindow parent_instance;
    LdgPage *page;         /* the one in front, or NULL */
    LdgPage *asked;        /* the one that a dialog is about, or NULL */
    GCancellable *reading; /* for all that threads read */
    unsigned opening;      /* how many levels they are reading */
    LdgClosing closing;
    LdgPage *given_up;    /* whose changes are being discarded */
    GPtrArray *abandoned; /* the LdgRecovery that a dialog offers */
    GArray *catalog;
    GtkEventController *shortcuts;
    guint played_key; /* the code of one that a playtest took, while it is down; or 0 */
    struct {
        GtkPopover *popover;
        GtkEditable *search;
        GtkListBox *list;
    } palette;

    AdwWindowTitle *title;
    GtkSpinner *spinner;
    GtkMenuButton *menu, *palette_button;
    GtkStack *stack;
    AdwTabView *tabs;
    LdgPatrolStatus *patrols;
    LdgExportStatus *exports;
    GtkWidget *warning;
    GtkLabel *warning_label;
    GtkWidget *save, *sidebar_toggle, *inspector_toggle, *undo, *redo, *playtest;
};

/* window.c */
LdgSession *ldg_window_get_session(LdgWindow *self);    /* or NULL */
LdgBench *ldg_window_get_bench(LdgWindow *self);        /* or NULL */
LdgPlayView *ldg_window_get_play_view(LdgWindow *self); /* or NULL */
void ldg_window_refresh(LdgWindow *self);
void ldg_window_focus_canvas(LdgWindow *self);

/* Of a detailed action of the window or of the application. */
bool ldg_window_can_run(LdgWindow *self, const char *action);
void ldg_window_run(LdgWindow *self, const char *action);

/* window_tabs.c */
void ldg_window_tabs_init(LdgWindow *self);
void ldg_window_add_tab(LdgWindow *self, LdgSession *session, LdgRecovery *recovery /* or NULL */);
LdgPage *ldg_window_get_nth_page(LdgWindow *self, int index);     /* NULL after the last */
LdgPage *ldg_window_find_page(LdgWindow *self, const char *path); /* or NULL */
void ldg_window_show_page(LdgWindow *self, LdgPage *page);
void ldg_window_close_page(LdgWindow *self, LdgPage *page);
void ldg_window_close_all(LdgWindow *self);
void ldg_window_continue_closing(LdgWindow *self);
char *ldg_dup_level_name(const char *path /* or NULL */);
char *ldg_dup_level_title(LdgSession *session);

/* window_files.c */
void ldg_window_new_level(LdgWindow *self);
void ldg_window_choose_level(LdgWindow *self);
void ldg_window_save(LdgWindow *self, LdgPage *page);
void ldg_window_save_as(LdgWindow *self, LdgPage *page, LdgForm form);
void ldg_save_page_to(LdgPage *page, const char *path);
void ldg_window_reload_if_outdated(LdgWindow *self);

/* The form of its file, or else that in which it would be saved. */
LdgForm ldg_get_level_form(LdgSession *session);

/* window_import.c */
void ldg_window_import(LdgWindow *self, const char *path);
void ldg_window_refresh_from_map(LdgWindow *self);
void ldg_window_refresh_if_outdated(LdgWindow *self);
void ldg_window_edit_import_rules(LdgWindow *self);
void ldg_mention_newer_map(LdgPage *page);

/* window_export.c */
void ldg_window_export(LdgWindow *self);
void ldg_window_export_again(LdgWindow *self);
void ldg_window_change_export_on_save(LdgWindow *self, GVariant *state);
void ldg_window_cancel_export(LdgWindow *self);
void ldg_window_follow_exports(LdgPage *page);

/* window_actions.c */
void ldg_window_actions_init(LdgWindow *self);
void ldg_window_actions_update(LdgWindow *self);
void ldg_window_apply_view_options(LdgWindow *self);

/* window_commands.c, window_keys.c and window_scripting.c */
void ldg_window_commands_init(LdgWindow *self);
void ldg_window_commands_update(LdgWindow *self);
void ldg_window_keys_init(LdgWindow *self);
void ldg_window_interrupt_playtest(LdgWindow *self);
void ldg_window_scripting_init(LdgWindow *self);

/* window_menus.c */
void ldg_window_menus_init(LdgWindow *self);
void ldg_window_add_context_menu(LdgWindow *self, LdgPage *page);
void ldg_window_show_context_menu(LdgWindow *self); /* for the selection as it is */
void ldg_window_show_shortcuts(LdgWindow *self);

/* window_problems.c */
void ldg_window_problems_init(LdgWindow *self);
void ldg_window_show_problems(LdgWindow *self);

/* window_palette.c */
void ldg_window_palette_init(LdgWindow *self);
void ldg_window_show_palette(LdgWindow *self);

#endif
