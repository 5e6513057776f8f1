#include "option_row.h"

#include "ledgework_types.h"
#include "messages.h"

#include <math.h>

#define SIZE_STEP 1.25

GtkBox *ldg_option_row_new(void)
{
    return g_object_new(GTK_TYPE_BOX, "spacing", 8, "valign", GTK_ALIGN_CENTER, NULL);
}

static GtkWidget *add_named(GtkBox *row, GtkWidget *control, const char *name)
{
    gtk_widget_set_tooltip_text(control, name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(control), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                   -1);
    gtk_box_append(row, control);
    return control;
}

static void on_choice_toggled(GtkWidget *button, int *value)
{
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)))
        return;
    *value = 0;
    while ((button = gtk_widget_get_prev_sibling(button)))
        ++*value;
}

GtkWidget *ldg_option_add_choice(GtkBox *row, const LdgOptionChoice *choices, int *value)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(box, "linked");
    for (int i = 0; choices[i].label; i++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(choices[i].label), "tooltip-text",
                         _(choices[i].tooltip), "group", gtk_widget_get_first_child(box), "active",
                         i == *value, "focus-on-click", FALSE, NULL);
        g_signal_connect(button, "toggled", G_CALLBACK(on_choice_toggled), value);
        gtk_box_append(GTK_BOX(box), button);
    }
    gtk_box_append(row, box);
    return box;
}

gboolean ldg_option_choice_offer_key(GtkWidget *choice, guint key, GdkModifierType modifiers)
{
    if (gdk_keyval_to_lower(key) != GDK_KEY_q || modifiers)
        return FALSE;
    GtkWidget *first = gtk_widget_get_first_child(choice), *down = first;
    while (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(down)))
        down = gtk_widget_get_next_sibling(down);
    GtkWidget *next = gtk_widget_get_next_sibling(down);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(next ? next : first), TRUE);
    return TRUE;
}

static void on_list_selected(GtkDropDown *list, GParamSpec *property G_GNUC_UNUSED, int *value)
{
    *value = (int)gtk_drop_down_get_selected(list);
}

GtkWidget *ldg_option_add_list(GtkBox *row, const char *name, GtkStringList *entries, int *value)
{
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(entries), NULL);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(list), (guint)*value);
    g_signal_connect(list, "notify::selected", G_CALLBACK(on_list_selected), value);
    return add_named(row, list, name);
}

GtkWidget *ldg_option_add_collision(GtkBox *row, const char *name, int *value)
{
    const char *const sorts[] = {
        [LDG_COLLISION_SOLID] = _("Solid"),       [LDG_COLLISION_ONE_WAY] = _("One-way"),
        [LDG_COLLISION_HAZARD] = _("Hazard"),     [LDG_COLLISION_LADDER] = _("Ladder"),
        [LDG_COLLISION_NONE] = _("No collision"), NULL,
    };
    return ldg_option_add_list(row, name, gtk_string_list_new(sorts), value);
}

static void on_number_changed(GtkSpinButton *number, int *value)
{
    *value = gtk_spin_button_get_value_as_int(number);
}

GtkWidget *ldg_option_add_number(GtkBox *row, const char *label, const char *name, int least,
                                 int most, int *value)
{
    GtkWidget *number = gtk_spin_button_new_with_range(least, most, 5);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(number), *value);
    g_signal_connect(number, "value-changed", G_CALLBACK(on_number_changed), value);
    /* The row has no room for its buttons. The wheel and the arrow keys still step it. */
    for (GtkWidget *part = gtk_widget_get_first_child(number); part;
         part = gtk_widget_get_next_sibling(part))
        gtk_widget_set_visible(part, !GTK_IS_BUTTON(part));
    if (label)
        gtk_box_append(row, gtk_label_new(label));
    return add_named(row, number, name);
}

gboolean ldg_option_size_offer_key(GtkWidget *number, guint key)
{
    if (key != GDK_KEY_bracketleft && key != GDK_KEY_bracketright)
        return FALSE;
    double old = gtk_spin_button_get_value(GTK_SPIN_BUTTON(number));
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(number), key == GDK_KEY_bracketleft
                                                           ? fmin(round(old / SIZE_STEP), old - 1)
                                                           : fmax(round(old * SIZE_STEP), old + 1));
    return TRUE;
}

static void on_check_toggled(GtkCheckButton *check, gboolean *value)
{
    *value = gtk_check_button_get_active(check);
}

GtkWidget *ldg_option_add_check(GtkBox *row, const char *label, const char *name, gboolean *value)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "active", *value,
                                    "focus-on-click", FALSE, NULL);
    g_signal_connect(check, "toggled", G_CALLBACK(on_check_toggled), value);
    return add_named(row, check, name);
}

void ldg_option_show_number(GtkWidget *number, double value)
{
    if (gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(number)) != lround(value))
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(number), round(value));
}

GtkWidget *ldg_option_add_toggle(GtkBox *row, const char *property, const char *value,
                                 const char *name)
{
    return add_named(row,
                     g_object_new(GTK_TYPE_TOGGLE_BUTTON, property, value, "focus-on-click", FALSE,
                                  "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL),
                     name);
}

GtkWidget *ldg_option_add_form(GtkBox *row, const char *name)
{
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_widget_set_size_request(form, 230, -1);
    add_named(row,
              g_object_new(GTK_TYPE_MENU_BUTTON, "popover",
                           g_object_new(GTK_TYPE_POPOVER, "child", form, "has-arrow", FALSE, NULL),
                           "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL),
              name);
    return form;
}

void ldg_option_add_heading(GtkWidget *form, const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(label, "heading");
    gtk_box_append(GTK_BOX(form), label);
}

void ldg_option_add_button(GtkBox *row, const char *label, const char *name, const char *action)
{
    gtk_box_append(row, g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", name,
                                     "action-name", action, "focus-on-click", FALSE, NULL));
}
