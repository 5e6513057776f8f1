/* Who gets a key: the widget with the focus, then the tool, then the commands, and last the camera.
 * They are taken at the window, so that they work wherever the focus is. A playtest comes before
 * them all. */
#include "window_private.h"

#include "follow.h"
#include "trail_adoption.h"
#include "tweaker.h"

static bool is_typing(LdgWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    return GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus);
}

static bool is_in_popover(LdgWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    GtkWidget *popover = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER) : NULL;
    return popover && gtk_widget_get_visible(popover);
}

static bool level_takes_keys(LdgWindow *self)
{
    return self->page && !ldg_window_get_play_view(self) && !is_typing(self) &&
           !is_in_popover(self);
}

/* ---- A playtest's keys ---- */

static LdgPlaytest *get_playtest(LdgWindow *self)
{
    return ldg_session_get_playtest(ldg_window_get_session(self));
}

/* One that is still down when the playtest ends repeats, and must not then nudge the selection. */
static bool offer_to_playtest(LdgWindow *self, guint key, guint code, GdkModifierType modifiers)
{
    LdgPlayView *view = ldg_window_get_play_view(self);
    if (!view)
        return code == self->played_key;
    if (is_typing(self) || is_in_popover(self) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return false;
    if (key == GDK_KEY_Escape)
        ldg_playtest_stop(get_playtest(self));
    else if (!ldg_play_view_press_key(view, key, code))
        return false;
    self->played_key = code;
    return true;
}

void ldg_window_interrupt_playtest(LdgWindow *self)
{
    self->played_key = 0;
    ldg_playtest_let_go(get_playtest(self));
    ldg_playtest_pause(get_playtest(self));
}

/* ---- Keys that are held ---- */

static GdkModifierType modifier_of(guint key)
{
    if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
        return GDK_SHIFT_MASK;
    if (key == GDK_KEY_Control_L || key == GDK_KEY_Control_R)
        return GDK_CONTROL_MASK;
    bool is_alt = key == GDK_KEY_Alt_L || key == GDK_KEY_Alt_R || key == GDK_KEY_Meta_L ||
                  key == GDK_KEY_Meta_R; /* as which Alt comes after Shift */
    return is_alt ? GDK_ALT_MASK : 0;
}

/* A button or a switch that was reached with Tab keeps Space for itself. */
static bool level_takes_space(LdgWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    bool is_control = GTK_IS_BUTTON(focus) || GTK_IS_CHECK_BUTTON(focus) || GTK_IS_SWITCH(focus);
    return level_takes_keys(self) &&
           (!is_control || ldg_bench_get_pointer(ldg_window_get_bench(self)));
}

static gboolean on_key_down(LdgWindow *self, guint key, guint code, GdkModifierType modifiers)
{
    if (offer_to_playtest(self, key, code, modifiers))
        return GDK_EVENT_STOP;
    if (self->page && modifier_of(key))
        ldg_bench_set_modifiers(ldg_window_get_bench(self), modifiers | modifier_of(key));
    if (key != GDK_KEY_space || !level_takes_space(self))
        return GDK_EVENT_PROPAGATE;
    ldg_navigation_hold_space(ldg_page_get_navigation(self->page));
    return GDK_EVENT_STOP;
}

static void on_key_up(LdgWindow *self, guint key, guint code, GdkModifierType modifiers)
{
    if (code == self->played_key)
        self->played_key = 0;
    if (!self->page)
        return;
    ldg_playtest_release(get_playtest(self), code);
    if (modifier_of(key))
        ldg_bench_set_modifiers(ldg_window_get_bench(self), modifiers & ~modifier_of(key));
    if (key == GDK_KEY_space && ldg_navigation_release_space(ldg_page_get_navigation(self->page)))
        g_action_group_activate_action(G_ACTION_GROUP(self), "play", NULL);
}

/* A key that is let go in another window is never heard of. */
static void forget_held_keys(LdgWindow *self)
{
    if (!self->page || gtk_window_is_active(GTK_WINDOW(self)))
        return;
    ldg_window_interrupt_playtest(self);
    ldg_navigation_release_space(ldg_page_get_navigation(self->page));
    ldg_bench_set_modifiers(ldg_window_get_bench(self), 0);
}

/* ---- Keys that the focus has left unused ---- */

static void back_out(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    if (ldg_session_get_selected(session).count > 0)
        ldg_session_set_selected(session, (LdgIds){0});
    else if (ldg_tools[0] && ldg_bench_get_tool_class(bench) != ldg_tools[0])
        ldg_bench_choose_tool(bench, ldg_tools[0]->id);
}

/* Each press gives up one thing, the most passing first. */
static void escape(LdgWindow *self)
{
    LdgBench *bench = ldg_window_get_bench(self);
    LdgSession *session = ldg_bench_get_session(bench);
    if (is_typing(self))
        ldg_window_focus_canvas(self);
    else if (ldg_bench_cancel(bench) || ldg_tweaker_cancel(ldg_session_get_tweaker(session)))
        return;
    else if (ldg_session_cancel_adoption(session))
        ldg_bench_refresh(bench);
    else if (ldg_session_get_patrol_job(session))
        ldg_session_cancel_patrols(session);
    else if (!ldg_bench_offer_key(bench, GDK_KEY_Escape, 0))
        back_out(bench);
}

static gboolean offer_to_tool(LdgWindow *self, guint key, guint code G_GNUC_UNUSED,
                              GdkModifierType modifiers)
{
    if (!self->page || ldg_window_get_play_view(self) || is_in_popover(self))
        return GDK_EVENT_PROPAGATE;
    if (key == GDK_KEY_Escape) {
        escape(self);
        return GDK_EVENT_STOP;
    }
    return !is_typing(self) && ldg_bench_offer_key(ldg_window_get_bench(self), key, modifiers);
}

static gboolean offer_to_camera(LdgWindow *self, guint key, guint code G_GNUC_UNUSED,
                                GdkModifierType modifiers)
{
    return self->page && gtk_widget_is_focus(GTK_WIDGET(ldg_page_get_canvas(self->page))) &&
           ldg_navigation_offer_key(ldg_page_get_navigation(self->page), key, modifiers);
}

/* A field lets some plain keys through, such as Up, which must not reach the level. */
static bool is_plain_key(GtkEventController *controller)
{
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    guint key = gdk_key_event_get_keyval(event);
    return !(gdk_event_get_modifier_state(event) & (GDK_CONTROL_MASK | GDK_ALT_MASK)) &&
           (key < GDK_KEY_F1 || key > GDK_KEY_F12);
}

static gboolean run_shortcut(GtkWidget *widget, GVariant *arguments G_GNUC_UNUSED, void *data)
{
    LdgWindow *self = LDG_WINDOW(widget);
    const LdgCatalogEntry *entry = data;
    if ((is_typing(self) || is_in_popover(self)) && is_plain_key(self->shortcuts))
        return FALSE;
    if (!ldg_window_can_run(self, entry->action))
        return FALSE;
    ldg_window_run(self, entry->action);
    return TRUE;
}

static gboolean show_context_menu(GtkWidget *widget, GVariant *arguments G_GNUC_UNUSED,
                                  void *data G_GNUC_UNUSED)
{
    if (!level_takes_keys(LDG_WINDOW(widget)))
        return FALSE;
    ldg_window_show_context_menu(LDG_WINDOW(widget));
    return TRUE;
}

static GtkEventController *new_shortcuts(LdgWindow *self)
{
    GtkEventController *controller = gtk_shortcut_controller_new();
    for (guint i = 0; i < self->catalog->len; i++) {
        LdgCatalogEntry *entry = &g_array_index(self->catalog, LdgCatalogEntry, i);
        if (entry->keys)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(controller),
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(entry->keys),
                                 gtk_callback_action_new(run_shortcut, entry, NULL)));
    }
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Menu|<Shift>F10"),
                         gtk_callback_action_new(show_context_menu, NULL, NULL)));
    return controller;
}

static GtkEventController *add_keys(LdgWindow *self, GCallback pressed)
{
    GtkEventController *controller = gtk_event_controller_key_new();
    ldg_follow(controller, "key-pressed", pressed, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

void ldg_window_keys_init(LdgWindow *self)
{
    /* The controller that is added last is asked first. */
    add_keys(self, G_CALLBACK(offer_to_camera));
    self->shortcuts = new_shortcuts(self);
    gtk_widget_add_controller(GTK_WIDGET(self), self->shortcuts);
    add_keys(self, G_CALLBACK(offer_to_tool));

    GtkEventController *held = add_keys(self, G_CALLBACK(on_key_down));
    gtk_event_controller_set_propagation_phase(held, GTK_PHASE_CAPTURE);
    ldg_follow(held, "key-released", on_key_up, self);
    g_signal_connect(self, "notify::is-active", G_CALLBACK(forget_held_keys), NULL);
}
