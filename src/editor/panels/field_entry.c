#include "field_entry.h"

#include "messages.h"

#define LARGE_STEP 10

struct _LdgFieldEntry {
    GtkEntry parent;
    char *value;
    bool steps, is_typed_in;
};

G_DEFINE_FINAL_TYPE(LdgFieldEntry, ldg_field_entry, GTK_TYPE_ENTRY)

static guint entered_signal, stepped_signal;

void ldg_field_entry_drop_typing(LdgFieldEntry *self)
{
    const char *text = self->value ? self->value : "";
    if (!g_str_equal(gtk_editable_get_text(GTK_EDITABLE(self)), text))
        gtk_editable_set_text(GTK_EDITABLE(self), text);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self), self->value ? "" : _("Mixed"));
    self->is_typed_in = false;
}

void ldg_field_entry_show(LdgFieldEntry *self, const char *value)
{
    if (g_strcmp0(self->value, value) == 0)
        return;
    g_free(self->value);
    self->value = g_strdup(value);
    if (!self->is_typed_in)
        ldg_field_entry_drop_typing(self);
}

static void enter(LdgFieldEntry *self)
{
    if (!self->is_typed_in)
        return;
    g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self)));
    g_object_ref(self); /* a handler may take it out of its panel */
    self->is_typed_in = false;
    if (g_strcmp0(typed, self->value) != 0)
        g_signal_emit(self, entered_signal, 0, typed);
    ldg_field_entry_drop_typing(self);
    g_object_unref(self);
}

static void on_activated(LdgFieldEntry *self)
{
    g_object_ref(self);
    enter(self);
    gtk_editable_select_region(GTK_EDITABLE(self), 0, -1);
    g_object_unref(self);
}

static gboolean deselect(void *self)
{
    if (!(gtk_widget_get_state_flags(self) & GTK_STATE_FLAG_FOCUS_WITHIN))
        gtk_editable_select_region(self, 0, 0);
    return G_SOURCE_REMOVE;
}

/* It deselects a moment later. On X11, giving up the primary selection just as the next field takes
 * it can deselect that one too, and what is typed is then added to its value. */
static void on_left(LdgFieldEntry *self)
{
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, deselect, g_object_ref(self), g_object_unref);
    enter(self);
}

static void on_changed(LdgFieldEntry *self)
{
    self->is_typed_in = true;
}

static GtkWidget *find_focused(GtkWidget *window)
{
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window));
    return focus ? gtk_widget_get_ancestor(focus, LDG_TYPE_FIELD_ENTRY) : NULL;
}

/* With Ctrl, these edit the text. */
static bool is_editing_letter(gunichar letter)
{
    return letter == 'a' || letter == 'c' || letter == 'v' || letter == 'x';
}

static bool is_command(guint key, GdkModifierType modifiers)
{
    gunichar letter = gdk_keyval_to_unicode(gdk_keyval_to_lower(key));
    return (key >= GDK_KEY_F1 && key <= GDK_KEY_F12) ||
           (modifiers & GDK_CONTROL_MASK && g_unichar_isgraph(letter) &&
            !is_editing_letter(letter));
}

static gboolean on_window_key(GtkWidget *window, guint key, guint code G_GNUC_UNUSED,
                              GdkModifierType modifiers)
{
    GtkWidget *entry = find_focused(window);
    if (entry && is_command(key, modifiers))
        enter(LDG_FIELD_ENTRY(entry));
    return GDK_EVENT_PROPAGATE;
}

static void on_window_pressed(GtkWidget *window, int clicks G_GNUC_UNUSED, double x, double y)
{
    GtkWidget *entry = find_focused(window);
    GtkWidget *target = gtk_widget_pick(window, x, y, GTK_PICK_DEFAULT);
    if (entry && target && target != entry && !gtk_widget_is_ancestor(target, entry))
        enter(LDG_FIELD_ENTRY(entry));
}

/* Many buttons and keys, such as Save's, leave the focus where it is, and must act on what the user
 * sees. */
static void watch_window(GtkWidget *self)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(self));
    if (g_object_get_data(G_OBJECT(window), "field-entry-watch"))
        return;
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_window_pressed), window);
    gtk_widget_add_controller(window, click);
    g_object_set_data(G_OBJECT(window), "field-entry-watch", click);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_window_key), window);
    gtk_widget_add_controller(window, keys);
}

static int count_steps(guint key, GdkModifierType modifiers)
{
    int step = modifiers & GDK_SHIFT_MASK ? LARGE_STEP : 1;
    return key == GDK_KEY_Up          ? step
           : key == GDK_KEY_Down      ? -step
           : key == GDK_KEY_Page_Up   ? LARGE_STEP
           : key == GDK_KEY_Page_Down ? -LARGE_STEP
                                      : 0;
}

static gboolean on_key_pressed(GtkEventController *keys G_GNUC_UNUSED, guint key,
                               guint code G_GNUC_UNUSED, GdkModifierType modifiers,
                               LdgFieldEntry *self)
{
    if (key == GDK_KEY_Escape && self->is_typed_in) {
        ldg_field_entry_drop_typing(self);
        return GDK_EVENT_STOP;
    }
    int steps = self->steps ? count_steps(key, modifiers) : 0;
    if (steps) {
        enter(self);
        g_signal_emit(self, stepped_signal, 0, steps);
    }
    return steps != 0;
}

static void finalize(GObject *object)
{
    g_free(LDG_FIELD_ENTRY(object)->value);
    G_OBJECT_CLASS(ldg_field_entry_parent_class)->finalize(object);
}

static void ldg_field_entry_class_init(LdgFieldEntryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    entered_signal = g_signal_new("entered", LDG_TYPE_FIELD_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    stepped_signal = g_signal_new("stepped", LDG_TYPE_FIELD_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_INT);
}

static void ldg_field_entry_init(LdgFieldEntry *self)
{
    self->value = g_strdup("");
    g_signal_connect(self, "activate", G_CALLBACK(on_activated), NULL);
    g_signal_connect(self, "realize", G_CALLBACK(watch_window), NULL);
    g_signal_connect(self, "changed", G_CALLBACK(on_changed), NULL);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_left), self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}

LdgFieldEntry *ldg_field_entry_new(bool steps)
{
    /* Without an undo of its own, Ctrl+Z is the level's. */
    LdgFieldEntry *self =
        g_object_new(LDG_TYPE_FIELD_ENTRY, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER,
                     "width-chars", 2, "max-width-chars", 2, "enable-undo", FALSE, NULL);
    GtkWidget *text = GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(self)));
    gtk_widget_action_set_enabled(text, "text.undo", FALSE);
    gtk_widget_action_set_enabled(text, "text.redo", FALSE);
    self->steps = steps;
    return self;
}
