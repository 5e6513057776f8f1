#include "view_button.h"

#include "collision_overlay.h"
#include "follow.h"
#include "messages.h"
#include "view_settings.h"

static void bind(const char *setting, GtkWidget *widget, const char *property)
{
    g_object_bind_property(ldg_view_settings_get_default(), setting, widget, property,
                           G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
}

static GtkWidget *new_switch(const char *setting, const char *label, const char *tooltip)
{
    GtkWidget *button = gtk_check_button_new_with_label(label);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_widget_set_hexpand(button, TRUE);
    bind(setting, button, "active");
    return button;
}

static void add_heading(GtkBox *box, const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "margin-top", 4,
                                    "margin-start", 4, NULL);
    gtk_widget_add_css_class(label, "heading");
    gtk_box_append(box, label);
}

static GtkWidget *new_grid_row(void)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_box_append(GTK_BOX(row), new_switch("show-grid", _("Grid"), _("Show the Grid (G)")));
    GtkWidget *size = gtk_spin_button_new_with_range(1, LDG_MAX_GRID_SIZE, 1);
    gtk_widget_set_tooltip_text(size, _("Size of the Grid, in Pixels"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(size), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Grid Size"), -1);
    bind("grid-size", size, "value");
    gtk_box_append(GTK_BOX(row), size);
    return row;
}

static void draw_sample(GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                        void *collision)
{
    ldg_draw_collision_sample(cr, GPOINTER_TO_UINT(collision),
                              (LdgArea){1.5, 1.5, width - 1.5, height - 1.5});
}

GtkWidget *ldg_collision_legend_new(int columns)
{
    const char *const names[LDG_COLLISION_NONE] = {_("Solid"), _("One-Way"), _("Hazard"),
                                                   _("Ladder")};
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "row-spacing", 3, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(grid), "caption");
    for (int i = 0; i < LDG_COLLISION_NONE; i++) {
        GtkWidget *sample =
            g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 26, "content-height", 18,
                         "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(sample), draw_sample, GINT_TO_POINTER(i),
                                       NULL);
        gtk_grid_attach(grid, sample, i % columns * 2, i / columns, 1, 1);
        gtk_grid_attach(grid, g_object_new(GTK_TYPE_LABEL, "label", names[i], "xalign", 0.0, NULL),
                        i % columns * 2 + 1, i / columns, 1, 1);
    }
    return GTK_WIDGET(grid);
}

static GtkWidget *new_form(void)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    add_heading(box, _("Show"));
    gtk_box_append(box, new_grid_row());
    gtk_box_append(box, new_switch("show-rulers", _("Rulers"), _("Show Rulers (Shift+R)")));
    gtk_box_append(box, new_switch("show-minimap", _("Minimap"), _("Show the Minimap (Shift+M)")));
    gtk_box_append(
        box, new_switch("show-game-frame", _("Game’s Screen"), _("Frame What the Game Shows (W)")));
    gtk_box_append(box,
                   new_switch("show-collision", _("Collision"), _("Show What Collides (Shift+C)")));
    GtkWidget *legend = ldg_collision_legend_new(2);
    gtk_widget_set_margin_start(legend, 28);
    gtk_box_append(box, legend);
    gtk_box_append(box, new_switch("show-paint", _("Painted Ground"),
                                   _("Always Show Where Each Receiver Is Painted (Shift+O)")));
    gtk_box_append(box, new_switch("show-sight", _("Cones of Sight"),
                                   _("Show What Each Guard Sees Now (Shift+V)")));
    gtk_box_append(
        box,
        new_switch("show-coverage", _("What No Guard Sees"),
                   _("Hatch the Space and Line the Ground That No Guard Ever Sees (Shift+B)")));
    add_heading(box, _("Snap To"));
    gtk_box_append(box, new_switch("snap-to-grid", _("Grid"), _("Snap to the Grid (Shift+G)")));
    gtk_box_append(
        box, new_switch("snap-to-vertices", _("Vertices"), _("Snap to Other Items’ Vertices")));
    gtk_box_append(box, new_switch("snap-to-edges", _("Edges"), _("Snap to Other Items’ Edges")));
    return GTK_WIDGET(box);
}

GtkWidget *ldg_view_button_new(GtkWidget *canvas)
{
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", new_form(), NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "ldg-grid-symbolic", "popover", popover,
                     "direction", GTK_ARROW_UP, "focus-on-click", FALSE, "tooltip-text",
                     _("Grid, Overlays and Snapping"), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Grid, Overlays and Snapping"), -1);
    ldg_follow(popover, "closed", gtk_widget_grab_focus, canvas);
    return button;
}
