#include "select_options.h"

#include "catalog.h"
#include "messages.h"

/* One with no action is a line. */
static const struct {
    const char *action, *icon;
} buttons[] = {
    {"win.flip-horizontally", "ldg-flip-across-symbolic"},
    {"win.flip-vertically", "ldg-flip-down-symbolic"},
    {"win.rotate-right", "ldg-turn-right-symbolic"},
    {0},
    {"win.raise", "ldg-raise-symbolic"},
    {"win.lower", "ldg-lower-symbolic"},
    {0},
    {"win.align-left", "ldg-align-left-symbolic"},
    {"win.align-center", "ldg-align-center-symbolic"},
    {"win.align-right", "ldg-align-right-symbolic"},
    {"win.align-top", "ldg-align-top-symbolic"},
    {"win.align-middle", "ldg-align-middle-symbolic"},
    {"win.align-bottom", "ldg-align-bottom-symbolic"},
    {"win.distribute-horizontally", "ldg-distribute-across-symbolic"},
    {"win.distribute-vertically", "ldg-distribute-down-symbolic"},
    {0},
    {"win.group", "ldg-group-symbolic"},
    {"win.ungroup", "ldg-ungroup-symbolic"},
};

static GtkWidget *new_button(const LdgCatalogEntry *entry, const char *icon)
{
    g_autofree char *keys = ldg_keys_dup_label(entry->keys);
    g_autofree char *tooltip =
        keys ? g_strdup_printf("%s (%s)", entry->label, keys) : g_strdup(entry->label);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "action-name", entry->action,
                     "tooltip-text", tooltip, "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   entry->label, -1);
    return button;
}

GtkWidget *ldg_select_options_new(void)
{
    g_autoptr(GArray) catalog = ldg_catalog_new();
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        if (!buttons[i].action)
            gtk_box_append(row, g_object_new(GTK_TYPE_SEPARATOR, "margin-start", 3, "margin-end", 3,
                                             "margin-top", 6, "margin-bottom", 6, NULL));
        for (guint j = 0; j < catalog->len; j++) {
            const LdgCatalogEntry *entry = &g_array_index(catalog, LdgCatalogEntry, j);
            if (g_strcmp0(entry->action, buttons[i].action) == 0)
                gtk_box_append(row, new_button(entry, buttons[i].icon));
        }
    }
    return GTK_WIDGET(row);
}
