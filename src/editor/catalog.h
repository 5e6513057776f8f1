/* All that a user can ask of the window by name, in one list: its own actions, the tools, and every
 * family of commands. The keys, the menus, the shortcuts window and the palette are made from it.
 */
#ifndef LDG_CATALOG_H
#define LDG_CATALOG_H

#include <gtk/gtk.h>
#include <stdbool.h>

/* Its texts are translated. */
typedef struct {
    const char *group;
    unsigned section; /* neighbours in a menu have a line between them if this differs */
    char *label;
    char *action;     /* detailed, as in "win.tool::select" */
    const char *keys; /* a GtkShortcutTrigger, or NULL */
    bool in_context_menu;
} LdgCatalogEntry;

/* Of LdgCatalogEntry. Those of one group follow each other. */
GArray *ldg_catalog_new(void);

/* The first of its keys as an accelerator, or NULL. */
char *ldg_keys_dup_accelerator(const char *keys);

/* The first of its keys as a user would name it, or NULL. */
char *ldg_keys_dup_label(const char *keys);

#endif
