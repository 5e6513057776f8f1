/* What can be asked of an open level, described once: for the window's actions, the keys, the
 * menus, the shortcuts window and the command palette. Each family has a table in its own file. */
#ifndef LDG_COMMANDS_H
#define LDG_COMMANDS_H

#include "tool.h"

/* Texts are marked with N_(). */
typedef struct {
    const char *id;    /* its action is "win.ID" */
    const char *label; /* as in a menu */
    const char *keys;  /* a GtkShortcutTrigger, or NULL. They yield to a field that is typed in */
    void (*run)(LdgBench *bench);
    bool (*is_enabled)(LdgBench *bench); /* NULL for always. It must be quick */
    bool (*is_on)(LdgBench *bench);      /* for a switch; otherwise NULL */
    bool in_context_menu;                /* of the canvas, while it is enabled */
} LdgEditorCommand;

/* A command's two functions for one of the switches of view_settings.h. */
#define LDG_DEFINE_VIEW_SWITCH(field)                                                              \
    static bool is_on_##field(LdgBench *bench G_GNUC_UNUSED)                                       \
    {                                                                                              \
        return ldg_view_options()->field;                                                          \
    }                                                                                              \
    static void toggle_##field(LdgBench *bench)                                                    \
    {                                                                                              \
        g_object_set(ldg_view_settings_get_default(), #field, !is_on_##field(bench), NULL);        \
    }

typedef struct {
    const char *name;                 /* of its submenu and its group of shortcuts */
    const LdgEditorCommand *commands; /* ends with one that has no id */
} LdgCommandFamily;

GMenuModel *ldg_command_family_new_menu(const LdgCommandFamily *family);

/* In the order of the menus, and then NULL. */
extern const LdgCommandFamily *const ldg_command_families[];

#endif
