#include "window_private.h"

#include "file_names.h"
#include "messages.h"
#include "view_settings.h"
#include "welcome.h"

G_DEFINE_FINAL_TYPE(LdgWindow, ldg_window, ADW_TYPE_APPLICATION_WINDOW)

LdgWindow *ldg_window_new(GtkApplication *application)
{
    LdgWindow *self = g_object_new(LDG_TYPE_WINDOW, "application", application, NULL);
    /* No earlier, since constructing a window resets this property. */
    ldg_view_settings_bind("maximized", self, "maximized");
    return self;
}

LdgSession *ldg_window_get_session(LdgWindow *self)
{
    return self->page ? ldg_page_get_session(self->page) : NULL;
}

LdgBench *ldg_window_get_bench(LdgWindow *self)
{
    return self->page ? ldg_page_get_bench(self->page) : NULL;
}

LdgPlayView *ldg_window_get_play_view(LdgWindow *self)
{
    return self->page ? ldg_page_get_play_view(self->page) : NULL;
}

bool ldg_window_can_run(LdgWindow *self, const char *action)
{
    const char *start = strchr(action, '.') + 1;
    g_autofree char *name = g_strndup(start, strcspn(start, ":("));
    void *owner = g_str_has_prefix(action, "app.") ? (void *)g_application_get_default() : self;
    return g_action_group_get_action_enabled(owner, name);
}

void ldg_window_run(LdgWindow *self, const char *action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    if (g_action_parse_detailed_name(action, &name, &target, NULL))
        gtk_widget_activate_action_variant(GTK_WIDGET(self), name, target);
}

static void show_history(LdgWindow *self, LdgSession *session)
{
    const char *undone = session ? ldg_session_get_undo_name(session) : NULL;
    const char *redone = session ? ldg_session_get_redo_name(session) : NULL;
    /* Translators: %s names a step, such as "Move". */
    g_autofree char *undo = undone ? g_strdup_printf(_("Undo %s (Ctrl+Z)"), undone) : NULL;
    g_autofree char *redo = redone ? g_strdup_printf(_("Redo %s (Shift+Ctrl+Z)"), redone) : NULL;
    gtk_widget_set_tooltip_text(self->undo, undo ? undo : _("Nothing to Undo"));
    gtk_widget_set_tooltip_text(self->redo, redo ? redo : _("Nothing to Redo"));
}

static char *dup_subtitle(LdgWindow *self)
{
    const char *path = self->page ? ldg_session_get_path(ldg_window_get_session(self)) : NULL;
    if (self->opening)
        return g_strdup(_("Opening…"));
    if (!path)
        return g_strdup("");
    if (ldg_form_of_path(path) == LDG_FORM_OTHER)
        return g_strdup(_("Imported: it will be saved under a new name"));
    if (ldg_is_installed_example(path))
        return g_strdup(_("Example: it will be saved under a new name"));
    return ldg_describe_folder(path);
}

void ldg_window_refresh(LdgWindow *self)
{
    LdgSession *session = ldg_window_get_session(self);
    g_autofree char *title =
        session ? ldg_dup_level_title(session) : g_strdup(g_get_application_name());
    g_autofree char *subtitle = dup_subtitle(self);
    if (g_strcmp0(title, gtk_window_get_title(GTK_WINDOW(self))) != 0)
        gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_subtitle(self->title, subtitle);
    gtk_spinner_set_spinning(self->spinner,
                             self->opening || (session && ldg_session_is_saving(session)));
    GtkWidget *for_levels[] = {self->save, self->sidebar_toggle, self->inspector_toggle,
                               self->undo, self->redo,           self->playtest};
    for (size_t i = 0; i < G_N_ELEMENTS(for_levels); i++)
        gtk_widget_set_visible(for_levels[i], session != NULL);
    show_history(self, session);
    ldg_window_show_problems(self);
    ldg_patrol_status_show(self->patrols, session);
    ldg_export_status_show(self->exports, self->page ? ldg_page_get_exporter(self->page) : NULL);
    gtk_stack_set_visible_child_name(self->stack,
                                     self->page || self->opening ? "levels" : "welcome");
    ldg_window_actions_update(self);
    ldg_window_commands_update(self);
}

void ldg_window_focus_canvas(LdgWindow *self)
{
    if (self->page &&
        !gtk_widget_get_visible(GTK_WIDGET(gtk_menu_button_get_popover(self->menu))) &&
        !gtk_widget_get_visible(GTK_WIDGET(self->palette.popover)))
        ldg_page_focus_canvas(self->page);
}

static gboolean close_request(GtkWindow *window)
{
    ldg_window_close_all(LDG_WINDOW(window));
    return GDK_EVENT_STOP;
}

static void dispose(GObject *object)
{
    LdgWindow *self = LDG_WINDOW(object);
    if (self->reading) {
        g_signal_handlers_disconnect_by_data(self->tabs, self);
        LdgPage *page;
        for (int i = 0; (page = ldg_window_get_nth_page(self, i)); i++)
            ldg_page_stop(page);
        g_cancellable_cancel(self->reading);
    }
    self->page = self->asked = NULL;
    g_clear_object(&self->reading);
    g_clear_pointer(&self->abandoned, g_ptr_array_unref);
    g_clear_pointer(&self->catalog, g_array_unref);
    G_OBJECT_CLASS(ldg_window_parent_class)->dispose(object);
}

static void ldg_window_class_init(LdgWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    GTK_WINDOW_CLASS(klass)->close_request = close_request;
    g_type_ensure(LDG_TYPE_EXPORT_STATUS);
    g_type_ensure(LDG_TYPE_PATROL_STATUS);
    g_type_ensure(LDG_TYPE_WELCOME);
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/window.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, title);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, spinner);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, menu);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, stack);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, tabs);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, palette_button);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, save);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, sidebar_toggle);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, inspector_toggle);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, undo);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, redo);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, playtest);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, patrols);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, exports);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, warning);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, warning_label);
}

static void ldg_window_init(LdgWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    ldg_view_settings_bind("window-width", self, "default-width");
    ldg_view_settings_bind("window-height", self, "default-height");
    self->reading = g_cancellable_new();
    self->catalog = ldg_catalog_new();
    ldg_window_actions_init(self);
    ldg_window_problems_init(self);
    ldg_window_commands_init(self);
    ldg_window_keys_init(self);
    ldg_window_menus_init(self);
    ldg_window_palette_init(self);
    ldg_window_tabs_init(self);
    ldg_window_scripting_init(self);
    ldg_window_refresh(self);
}
