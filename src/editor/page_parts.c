#include "page_parts.h"

#include "assets_panel.h"
#include "catalog.h"
#include "character_panel.h"
#include "follow.h"
#include "inspector.h"
#include "layers_panel.h"
#include "messages.h"
#include "receivers_panel.h"
#include "tile_kit.h"
#include "tile_palette.h"

static GtkWidget *new_tool_button(const LdgToolClass *tool)
{
    g_autofree char *key = ldg_keys_dup_label(tool->key);
    g_autofree char *tooltip =
        key ? g_strdup_printf("%s (%s)", _(tool->name), key) : g_strdup(_(tool->name));
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", tool->icon, "tooltip-text", tooltip,
                     "focus-on-click", FALSE, "has-frame", FALSE, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", tool->id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.tool");
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(tool->name), -1);
    return button;
}

void ldg_fill_tool_bar(GtkBox *bar)
{
    for (const LdgToolClass *const *tool = ldg_tools; *tool; tool++)
        gtk_box_append(bar, new_tool_button(*tool));
}

void ldg_fill_sidebar(GtkStack *stack, LdgBench *bench)
{
    gtk_stack_add_titled(stack, ldg_layers_panel_new(bench), "layers", _("Layers"));

    gtk_stack_add_titled(stack, ldg_assets_panel_new(bench), "assets", _("Assets"));

    LdgCharacterPanel *characters = g_object_new(LDG_TYPE_CHARACTER_PANEL, NULL);
    ldg_character_panel_bind(characters, bench);
    gtk_stack_add_titled(stack, GTK_WIDGET(characters), "characters", _("Characters"));

    gtk_stack_add_titled(stack, ldg_receivers_panel_new(bench), "receivers", _("Receivers"));
}

/* The Tiles tool is of no use without its palette, so that brings the sidebar back. */
static void follow_tool(GtkStack *stack, LdgBench *bench)
{
    bool shows_tiles = ldg_bench_get_tool_class(bench) == &ldg_tile_tool;
    gtk_stack_set_visible_child_name(stack, shows_tiles ? "tiles" : "inspector");
    if (shows_tiles && !gtk_widget_get_visible(gtk_widget_get_parent(GTK_WIDGET(stack))))
        gtk_widget_activate_action(GTK_WIDGET(stack), "win.inspector", NULL);
}

void ldg_fill_inspector(AdwBin *slot, LdgBench *bench)
{
    GtkStack *stack =
        g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
    gtk_stack_add_named(stack, ldg_inspector_new(bench), "inspector");
    gtk_stack_add_named(stack, ldg_tile_palette_new(bench), "tiles");
    ldg_follow(bench, "tool-changed", follow_tool, stack);
    adw_bin_set_child(slot, GTK_WIDGET(stack));
}
