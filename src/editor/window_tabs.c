/* The window's levels: adding them, finding them, and closing them without losing anything. */
#include "window_private.h"

#include "dialogs.h"
#include "file_names.h"
#include "follow.h"
#include "messages.h"
#include "paths.h"
#include "spotlight.h"

char *ldg_dup_level_name(const char *path)
{
    return path ? g_filename_display_basename(path) : g_strdup(_("Untitled Level"));
}

char *ldg_dup_level_title(LdgSession *session)
{
    g_autofree char *name = ldg_dup_level_name(ldg_session_get_path(session));
    return g_strconcat(ldg_session_is_modified(session) ? "• " : "", name, NULL);
}

/* ---- Finding ---- */

LdgPage *ldg_window_get_nth_page(LdgWindow *self, int index)
{
    if (index >= adw_tab_view_get_n_pages(self->tabs))
        return NULL;
    return LDG_PAGE(adw_tab_page_get_child(adw_tab_view_get_nth_page(self->tabs, index)));
}

static char *dup_true_path(const char *path)
{
    g_autofree char *target = ldg_path_follow_links(path);
    g_autofree char *folder = ldg_path_dup_folder(target);
    g_autofree char *name = g_path_get_basename(target);
    return g_build_filename(folder, name, NULL);
}

LdgPage *ldg_window_find_page(LdgWindow *self, const char *path)
{
    g_autofree char *wanted = dup_true_path(path);
    LdgPage *page;
    for (int i = 0; (page = ldg_window_get_nth_page(self, i)); i++) {
        const char *own = ldg_session_get_path(ldg_page_get_session(page));
        g_autofree char *found = own ? dup_true_path(own) : NULL;
        if (g_strcmp0(found, wanted) == 0)
            return page;
    }
    return NULL;
}

void ldg_window_show_page(LdgWindow *self, LdgPage *page)
{
    adw_tab_view_set_selected_page(self->tabs, adw_tab_view_get_page(self->tabs, GTK_WIDGET(page)));
}

/* ---- Closing ---- */

static bool is_exporting(LdgPage *page)
{
    return ldg_exporter_get_job(ldg_page_get_exporter(page)) != NULL;
}

static bool is_safe_to_close(LdgPage *page)
{
    LdgSession *session = ldg_page_get_session(page);
    return !ldg_session_is_modified(session) && !ldg_session_is_saving(session) &&
           !is_exporting(page);
}

void ldg_window_close_page(LdgWindow *self, LdgPage *page)
{
    adw_tab_view_close_page(self->tabs, adw_tab_view_get_page(self->tabs, GTK_WIDGET(page)));
}

static void on_answered(GtkWindow *window, LdgAnswer answer)
{
    LdgWindow *self = LDG_WINDOW(window);
    LdgPage *page = g_steal_pointer(&self->asked);
    if (!page || answer == LDG_ANSWER_CANCEL) {
        self->closing = LDG_CLOSING_NOTHING;
    } else if (answer == LDG_ANSWER_ACCEPT) {
        ldg_window_save(self, page);
    } else {
        if (self->closing == LDG_CLOSING_TAB)
            self->closing = LDG_CLOSING_NOTHING;
        self->given_up = page;
        ldg_window_close_page(self, page);
        self->given_up = NULL;
        ldg_window_continue_closing(self);
    }
}

static void ask_to_save(LdgWindow *self, LdgPage *page)
{
    LdgSession *session = ldg_page_get_session(page);
    if (ldg_session_is_saving(session))
        return; /* the end of the save carries on */
    if (is_exporting(page)) {
        ldg_window_show_page(self, page);
        ldg_page_announce(page, _("Closing when the export has ended"));
        return;
    }
    self->asked = page;
    ldg_window_show_page(self, page);
    g_autofree char *name = ldg_dup_level_name(ldg_session_get_path(session));
    g_autofree char *body = g_strdup_printf(
        ldg_file_watch_is_outdated(ldg_page_get_watch(page))
            ? _("“%s” has changes that will be lost unless you save them. Another program has "
                "changed its file too, and saving replaces that version.")
            : _("“%s” has changes that will be lost unless you save them."),
        name);
    LdgQuestion question = {_("Save Changes?"), body, _("_Cancel"), _("_Discard"), _("_Save")};
    ldg_ask(GTK_WINDOW(self), question, on_answered);
}

static void continue_closing_window(LdgWindow *self)
{
    LdgPage *page;
    for (int i = 0; (page = ldg_window_get_nth_page(self, i)); i++) {
        if (!is_safe_to_close(page)) {
            ask_to_save(self, page);
            return;
        }
    }
    gtk_window_destroy(GTK_WINDOW(self));
}

void ldg_window_continue_closing(LdgWindow *self)
{
    if (self->asked || self->closing == LDG_CLOSING_NOTHING)
        return;
    if (self->closing == LDG_CLOSING_WINDOW) {
        continue_closing_window(self);
    } else if (is_safe_to_close(self->page)) {
        self->closing = LDG_CLOSING_NOTHING;
        ldg_window_close_page(self, self->page);
    } else {
        ask_to_save(self, self->page);
    }
}

void ldg_window_close_all(LdgWindow *self)
{
    if (self->asked)
        return;
    self->closing = LDG_CLOSING_WINDOW;
    ldg_window_continue_closing(self);
}

static gboolean on_close_page(LdgWindow *self, AdwTabPage *tab)
{
    LdgPage *page = LDG_PAGE(adw_tab_page_get_child(tab));
    if (page == self->given_up || (page != self->asked && is_safe_to_close(page))) {
        ldg_recovery_discard(ldg_page_get_recovery(page));
        ldg_page_stop(page);
        return GDK_EVENT_PROPAGATE;
    }
    adw_tab_view_close_page_finish(self->tabs, tab, FALSE);
    if (!self->asked && self->closing == LDG_CLOSING_NOTHING) {
        ldg_window_show_page(self, page);
        self->closing = LDG_CLOSING_TAB;
        ldg_window_continue_closing(self);
    }
    return GDK_EVENT_STOP;
}

/* ---- The one in front ---- */

static void on_tab_selected(LdgWindow *self)
{
    if (self->page) {
        ldg_window_interrupt_playtest(self);
        ldg_navigation_release_space(ldg_page_get_navigation(self->page));
        if (ldg_bench_is_dragging(ldg_window_get_bench(self)))
            ldg_bench_cancel(ldg_window_get_bench(self));
    }
    if (self->closing == LDG_CLOSING_TAB)
        self->closing = LDG_CLOSING_NOTHING; /* it is no longer the one that was meant */
    AdwTabPage *tab = adw_tab_view_get_selected_page(self->tabs);
    self->page = tab ? LDG_PAGE(adw_tab_page_get_child(tab)) : NULL;
    ldg_window_apply_view_options(self);
    ldg_window_refresh(self);
    ldg_window_focus_canvas(self);
    ldg_window_reload_if_outdated(self);
    ldg_window_refresh_if_outdated(self);
}

/* ---- Adding ---- */

static void show_title(AdwTabPage *tab, LdgSession *session)
{
    const char *path = ldg_session_get_path(session);
    g_autofree char *title = ldg_dup_level_title(session);
    g_autofree char *place = path ? g_filename_display_name(path) : g_strdup(title);
    g_autofree char *tooltip = g_markup_escape_text(place, -1);
    adw_tab_page_set_title(tab, title);
    adw_tab_page_set_tooltip(tab, tooltip);
}

void ldg_window_add_tab(LdgWindow *self, LdgSession *session, LdgRecovery *recovery)
{
    LdgPage *page = ldg_page_new(session, recovery);
    AdwTabPage *tab = adw_tab_view_append(self->tabs, GTK_WIDGET(page));
    show_title(tab, session);
    ldg_follow(session, "changed", show_title, tab);
    ldg_follow(session, "changed", ldg_window_refresh, self);
    ldg_follow(ldg_page_get_bench(page), "changed", ldg_window_commands_update, self);
    ldg_follow(ldg_page_get_playback(page), "notify", ldg_window_actions_update, self);
    ldg_follow(ldg_session_get_spotlight(session), "changed", ldg_window_actions_update, self);
    ldg_follow(ldg_session_get_spotlight(session), "changed", ldg_window_commands_update, self);
    ldg_follow(ldg_page_get_canvas(page), "moved", ldg_window_actions_update, self);
    ldg_follow(ldg_page_get_watch(page), "outdated", ldg_window_reload_if_outdated, self);
    ldg_follow(ldg_page_get_watch(page), "source-changed", ldg_window_refresh_if_outdated, self);
    ldg_follow(ldg_page_get_auditor(page), "audited", ldg_window_show_problems, self);
    ldg_follow(page, "panel-changed", ldg_window_show_problems, self);
    ldg_follow(page, "view-changed", ldg_window_apply_view_options, self);
    ldg_follow(ldg_session_get_playtest(session), "changed", ldg_window_commands_update, self);
    ldg_follow(page, "view-changed", ldg_window_refresh, self);
    ldg_follow(page, "view-changed", ldg_window_reload_if_outdated, self);
    ldg_follow(page, "view-changed", ldg_window_refresh_if_outdated, self);
    ldg_window_follow_exports(page);
    ldg_window_add_context_menu(self, page);
    adw_tab_view_set_selected_page(self->tabs, tab);
}

/* Ends a tab's drag where it leaves the bar: there is no other window to take it. */
static void keep_tab_in_bar(GtkGestureDrag *drag, double dx, double dy, GtkWidget *bar)
{
    double x, y;
    if (gtk_gesture_drag_get_start_point(drag, &x, &y) && !gtk_widget_contains(bar, x + dx, y + dy))
        gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
}

static gboolean on_drop(LdgWindow *self, const GValue *value)
{
    for (const GSList *link = g_value_get_boxed(value); link; link = link->next) {
        g_autofree char *path = ldg_file_dup_path(link->data);
        ldg_window_open(self, path);
    }
    return TRUE;
}

void ldg_window_tabs_init(LdgWindow *self)
{
    /* The others are with Home and End, which fields need. */
    adw_tab_view_set_shortcuts(
        self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_TAB | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_TAB |
                        ADW_TAB_VIEW_SHORTCUT_CONTROL_PAGE_UP |
                        ADW_TAB_VIEW_SHORTCUT_CONTROL_PAGE_DOWN | ADW_TAB_VIEW_SHORTCUT_ALT_DIGITS);
    ldg_follow(self->tabs, "notify::selected-page", on_tab_selected, self);
    ldg_follow(self->tabs, "close-page", on_close_page, self);
    /* A file may change while a dialog is open. */
    g_signal_connect(self, "notify::is-active", G_CALLBACK(ldg_window_reload_if_outdated), NULL);
    g_signal_connect(self, "notify::is-active", G_CALLBACK(ldg_window_refresh_if_outdated), NULL);

    GtkWidget *bar = gtk_widget_get_prev_sibling(GTK_WIDGET(self->tabs));
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    g_signal_connect(drag, "drag-update", G_CALLBACK(keep_tab_in_bar), bar);
    gtk_widget_add_controller(bar, drag);

    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    ldg_follow(target, "drop", on_drop, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}
