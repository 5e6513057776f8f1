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

typedef struct {
    const char *name;                 /* of its submenu and its group of shortcuts */
    const LdgEditorCommand *commands; /* ends with one that has no id */
} LdgCommandFamily;

/* In the order of the menus, and then NULL. */
extern const LdgCommandFamily *const ldg_command_families[];

#endif
