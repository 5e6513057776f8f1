#include "list_row.h"

#include "follow.h"
#include "messages.h"
#include "rows.h"
#include "status_line.h"

struct _LdgListRow {
    GtkBox parent_instance;
    GtkWidget *icon, *name, *detail, *hide, *lock;
    GtkWidget *badge, *entry; /* made when they are first needed */
    bool is_renaming;
};

G_DEFINE_FINAL_TYPE(LdgListRow, ldg_list_row, GTK_TYPE_BOX)

static void show_class(GtkWidget *widget, const char *name, bool on)
{
    (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, name);
}

static void show_button(GtkWidget *button, bool on, const char *icon, const char *name)
{
    if (g_strcmp0(gtk_button_get_icon_name(GTK_BUTTON(button)), icon) == 0)
        return;
    gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    ldg_name_control(button, name);
    show_class(button, "on", on);
}

void ldg_list_row_show(LdgListRow *self, LdgListRowFace face)
{
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(self->icon)), face.icon) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(self->icon), face.icon);
    gtk_widget_set_visible(self->icon, face.icon != NULL);
    ldg_update_label(GTK_LABEL(self->name), face.name);
    ldg_update_label(GTK_LABEL(self->detail), face.detail);
    show_class(self->name, "dim-label", face.hidden);
    show_button(self->hide, face.hidden,
                face.hidden ? "view-conceal-symbolic" : "view-reveal-symbolic",
                face.hidden ? _("Show") : _("Hide"));
    show_button(self->lock, face.locked,
                face.locked ? "changes-prevent-symbolic" : "changes-allow-symbolic",
                face.locked ? _("Unlock") : _("Lock"));
}

void ldg_list_row_show_badge(LdgListRow *self, const char *text, const char *tip)
{
    if (text && !self->badge) {
        self->badge = g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, "css-classes",
                                   (const char *[]){"list-badge", "caption", NULL}, NULL);
        gtk_box_insert_child_after(GTK_BOX(self), self->badge, self->name);
    }
    if (text) {
        ldg_update_label(GTK_LABEL(self->badge), text);
        ldg_name_control(self->badge, tip);
    }
    if (self->badge)
        gtk_widget_set_visible(self->badge, text != NULL);
}

/* ---- Renaming ---- */

static void set_renaming(LdgListRow *self, bool on)
{
    self->is_renaming = on;
    gtk_widget_set_visible(self->name, !on);
    gtk_widget_set_visible(self->detail, !on);
    gtk_widget_set_visible(self->entry, on);
}

static void keep_name(LdgListRow *self)
{
    if (!self->is_renaming)
        return;
    g_autofree char *name = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
    set_renaming(self, false);
    if (*g_strstrip(name) && !g_str_equal(name, gtk_label_get_text(GTK_LABEL(self->name))))
        g_signal_emit_by_name(self, "renamed", name);
}

/* The list's own row takes the focus, which ends the renaming. */
static void leave_entry(LdgListRow *self)
{
    gtk_widget_grab_focus(gtk_widget_get_parent(GTK_WIDGET(self)));
    keep_name(self);
}

static gboolean on_key(LdgListRow *self, guint key, guint code G_GNUC_UNUSED,
                       GdkModifierType modifiers, GtkEventController *keys)
{
    /* A command may put another layer in this row, so the name is taken first. */
    if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) &&
        !gdk_key_event_is_modifier(gtk_event_controller_get_current_event(keys)))
        leave_entry(self);
    if (key != GDK_KEY_Escape)
        return GDK_EVENT_PROPAGATE;
    gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
    leave_entry(self);
    return GDK_EVENT_STOP;
}

static void add_entry(LdgListRow *self)
{
    self->entry = g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 4, NULL);
    ldg_name_control(self->entry, _("Name"));
    ldg_follow(self->entry, "activate", leave_entry, self);
    GtkEventController *focus = gtk_event_controller_focus_new();
    ldg_follow(focus, "leave", keep_name, self);
    gtk_widget_add_controller(self->entry, focus);
    GtkEventController *keys = gtk_event_controller_key_new();
    ldg_follow(keys, "key-pressed", on_key, self);
    gtk_widget_add_controller(self->entry, keys);
    gtk_box_insert_child_after(GTK_BOX(self), self->entry, self->icon);
}

void ldg_list_row_start_renaming(LdgListRow *self)
{
    if (!self->entry)
        add_entry(self);
    gtk_editable_set_text(GTK_EDITABLE(self->entry), gtk_label_get_text(GTK_LABEL(self->name)));
    set_renaming(self, true);
    gtk_widget_grab_focus(self->entry);
}

/* ---- The type ---- */

static void pass_on_click(LdgListRow *self, GtkWidget *button)
{
    g_signal_emit_by_name(self, button == self->hide ? "hide-clicked" : "lock-clicked");
}

/* The buttons act on the press. A quick click often slides before its release, which would leave
 * the button, or start to drag the row. */
static void on_pressed(GtkGesture *click, int count G_GNUC_UNUSED, double x, double y,
                       LdgListRow *self)
{
    GtkWidget *part = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    GtkWidget *button = part ? gtk_widget_get_ancestor(part, GTK_TYPE_BUTTON) : NULL;
    if (button != self->hide && button != self->lock)
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    pass_on_click(self, button);
}

static GtkWidget *add_part(LdgListRow *self, GtkWidget *part)
{
    gtk_box_append(GTK_BOX(self), part);
    return part;
}

static GtkWidget *add_button(LdgListRow *self)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE, NULL);
    ldg_follow(button, "clicked", pass_on_click, self);
    return add_part(self, button);
}

static GtkWidget *new_label(void)
{
    return g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
                        "xalign", 0.0, NULL);
}

static void ldg_list_row_init(LdgListRow *self)
{
    self->icon = add_part(self, gtk_image_new());
    self->name = add_part(self, new_label());
    self->detail = add_part(self, new_label());
    self->hide = add_button(self);
    self->lock = add_button(self);
    gtk_widget_set_hexpand(self->name, TRUE);
    gtk_label_set_max_width_chars(GTK_LABEL(self->detail), 9);
    gtk_widget_set_css_classes(self->detail, (const char *[]){"dim-label", "caption", NULL});
    GtkEventController *click =
        g_object_new(GTK_TYPE_GESTURE_CLICK, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), click);
}

static void ldg_list_row_class_init(LdgListRowClass *klass G_GNUC_UNUSED)
{
    static const char *const signals[] = {"renamed", "hide-clicked", "lock-clicked"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], LDG_TYPE_LIST_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, i == 0, G_TYPE_STRING);
}
