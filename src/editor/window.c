#include "window_private.h"

#include "file_names.h"
#include "follow.h"
#include "messages.h"

G_DEFINE_FINAL_TYPE(LdgWindow, ldg_window, ADW_TYPE_APPLICATION_WINDOW)

LdgWindow *ldg_window_new(GtkApplication *application)
{
    return g_object_new(LDG_TYPE_WINDOW, "application", application, NULL);
}

bool ldg_window_is_empty(LdgWindow *self)
{
    return !self->page && !self->opening;
}

LdgSession *ldg_window_get_session(LdgWindow *self)
{
    return self->page ? ldg_page_get_session(self->page) : NULL;
}

LdgBench *ldg_window_get_bench(LdgWindow *self)
{
    return self->page ? ldg_page_get_bench(self->page) : NULL;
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

static char *dup_title(LdgSession *session)
{
    if (!session)
        return g_strdup(g_get_application_name());
    g_autofree char *name = g_filename_display_basename(ldg_session_get_path(session));
    return g_strconcat(ldg_session_is_modified(session) ? "• " : "", name, NULL);
}

static char *dup_subtitle(LdgWindow *self)
{
    LdgSession *session = ldg_window_get_session(self);
    if (self->opening) {
        g_autofree char *name = g_filename_display_basename(self->next_path);
        return g_strdup_printf(_("Opening “%s”…"), name);
    }
    if (!session)
        return g_strdup("");
    if (ldg_form_of_path(ldg_session_get_path(session)) == LDG_FORM_OTHER)
        return g_strdup(_("Imported: it will be saved under a new name"));
    return ldg_describe_folder(ldg_session_get_path(session));
}

void ldg_window_refresh(LdgWindow *self)
{
    LdgSession *session = ldg_window_get_session(self);
    g_autofree char *title = dup_title(session);
    g_autofree char *subtitle = dup_subtitle(self);
    gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_subtitle(self->title, subtitle);
    gtk_spinner_set_spinning(self->spinner,
                             self->opening || (session && ldg_session_is_saving(session)));
    GtkWidget *for_levels[] = {self->save, self->sidebar_toggle, self->inspector_toggle, self->undo,
                               self->redo};
    for (size_t i = 0; i < G_N_ELEMENTS(for_levels); i++)
        gtk_widget_set_visible(for_levels[i], session != NULL);
    show_history(self, session);
    gtk_stack_set_visible_child_name(self->stack, ldg_window_is_empty(self) ? "welcome" : "page");
    ldg_window_actions_update(self);
    ldg_window_commands_update(self);
}

void ldg_window_focus_canvas(LdgWindow *self)
{
    if (self->page && !gtk_widget_get_visible(GTK_WIDGET(gtk_menu_button_get_popover(self->menu))))
        gtk_widget_grab_focus(GTK_WIDGET(ldg_page_get_canvas(self->page)));
}

void ldg_window_set_session(LdgWindow *self, LdgSession *session)
{
    self->page = ldg_page_new(session);
    adw_bin_set_child(self->page_slot, GTK_WIDGET(self->page));
    ldg_follow(session, "changed", ldg_window_refresh, self);
    ldg_follow(ldg_page_get_bench(self->page), "changed", ldg_window_commands_update, self);
    ldg_window_actions_attach(self);
    ldg_window_refresh(self);
    ldg_window_focus_canvas(self);
}

static gboolean close_request(GtkWindow *window)
{
    ldg_window_leave(LDG_WINDOW(window), LDG_LEAVING_TO_CLOSE);
    return GDK_EVENT_STOP;
}

static void dispose(GObject *object)
{
    LdgWindow *self = LDG_WINDOW(object);
    LdgSession *session = ldg_window_get_session(self);
    if (session) {
        g_signal_handlers_disconnect_by_data(session, self);
        g_signal_handlers_disconnect_by_data(ldg_window_get_bench(self), self);
    }
    self->page = NULL;
    g_cancellable_cancel(self->opening);
    g_clear_object(&self->opening);
    g_clear_pointer(&self->next_path, g_free);
    g_clear_pointer(&self->catalog, g_array_unref);
    G_OBJECT_CLASS(ldg_window_parent_class)->dispose(object);
}

static void ldg_window_class_init(LdgWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    GTK_WINDOW_CLASS(klass)->close_request = close_request;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/window.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, title);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, spinner);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, menu);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, stack);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, page_slot);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, example);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, save);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, sidebar_toggle);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, inspector_toggle);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, undo);
    gtk_widget_class_bind_template_child(widget_class, LdgWindow, redo);
}

static void ldg_window_init(LdgWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self->example), "^ay", LDG_EXAMPLE);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->example), "win.open-path");
    gtk_widget_set_visible(self->example, g_file_test(LDG_EXAMPLE, G_FILE_TEST_EXISTS));
    ldg_follow(gtk_menu_button_get_popover(self->menu), "closed", ldg_window_focus_canvas, self);
    self->catalog = ldg_catalog_new();
    ldg_window_actions_init(self);
    ldg_window_commands_init(self);
    ldg_window_keys_init(self);
    ldg_window_scripting_init(self);
    ldg_window_refresh(self);
}
