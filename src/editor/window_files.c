/* Opening, saving, reloading and recovering, and the questions on the way. */
#include "window_private.h"

#include "dialogs.h"
#include "file_names.h"
#include "library.h"
#include "map_import.h"
#include "messages.h"
#include "tweaker.h"
#include "welcome.h"

/* The window may then be gone. */
static bool is_cancelled(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void announce_file(LdgPage *page, const char *verb)
{
    g_autofree char *name = ldg_dup_level_name(ldg_session_get_path(ldg_page_get_session(page)));
    /* Translators: what happened, such as "Saved", and the name of a file. */
    g_autofree char *text = g_strdup_printf(_("%s: %s"), verb, name);
    ldg_page_announce(page, text);
}

/* ---- Opening ---- */

void ldg_window_new_level(LdgWindow *self)
{
    g_autoptr(LdgSession) session = ldg_session_new();
    ldg_window_add_tab(self, session, NULL);
}

static bool show_if_open(LdgWindow *self, const char *path)
{
    LdgPage *page = ldg_window_find_page(self, path);
    if (page)
        ldg_window_show_page(self, page);
    return page != NULL;
}

static void warn_of_libraries(LdgWindow *self, LdgSession *session)
{
    g_auto(GStrv) faults = ldg_document_list_library_faults(ldg_session_get_document(session));
    if (faults[0])
        ldg_show_lines(GTK_WINDOW(self), _("Libraries Are Missing"),
                       _("The level keeps what it last took from them."), faults);
}

static void on_opened(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSession) session = ldg_session_open_finish(result, &error);
    if (is_cancelled(error))
        return;
    LdgWindow *self = data;
    self->opening--;
    if (!session) {
        ldg_show_error(GTK_WINDOW(self), _("Could Not Open the Level"), error);
    } else if (!show_if_open(self, ldg_session_get_path(session))) {
        ldg_window_add_tab(self, session, NULL);
        ldg_note_recent_level(ldg_session_get_path(session));
        warn_of_libraries(self, session);
        ldg_mention_newer_map(self->page);
    }
    ldg_window_refresh(self);
}

void ldg_window_open(LdgWindow *self, const char *path)
{
    if (show_if_open(self, path))
        return;
    if (ldg_is_map_file(path)) {
        ldg_window_import(self, path);
        return;
    }
    self->opening++;
    ldg_session_open_async(path, self->reading, on_opened, self);
    ldg_window_refresh(self);
}

static void on_level_chosen(GtkWindow *window, const char *path)
{
    if (path)
        ldg_window_open(LDG_WINDOW(window), path);
}

void ldg_window_choose_level(LdgWindow *self)
{
    LdgSession *session = ldg_window_get_session(self);
    ldg_choose_level(GTK_WINDOW(self), session ? ldg_session_get_path(session) : NULL,
                     on_level_chosen);
}

/* ---- Saving ---- */

/* The page is still there, since none closes during a save. */
/* Some edits reach a library unasked, as painting on its sprite does. */
static void announce_libraries(LdgPage *page, const char *const *libraries)
{
    g_autofree char *name = ldg_dup_level_name(ldg_session_get_path(ldg_page_get_session(page)));
    g_autofree char *paths = g_strjoinv(", ", (char **)libraries);
    g_autofree char *text =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Saved %s, and its changes to the library %s",
                                    "Saved %s, and its changes to the libraries %s",
                                    g_strv_length((char **)libraries)),
                        name, paths);
    ldg_page_announce(page, text);
}

static void on_saved(GObject *session, GAsyncResult *result, void *data)
{
    LdgPage *page = data;
    LdgWindow *self = LDG_WINDOW(gtk_widget_get_root(data));
    g_autoptr(GError) error = NULL;
    if (!ldg_session_save_finish(result, &error)) {
        self->closing = LDG_CLOSING_NOTHING;
        ldg_show_error(GTK_WINDOW(self), _("Could Not Save the Level"), error);
        return;
    }
    ldg_file_watch_accept(ldg_page_get_watch(page));
    ldg_note_recent_level(ldg_session_get_path(LDG_SESSION(session)));
    bool is_behind = ldg_session_is_modified(LDG_SESSION(session)) ||
                     ldg_tweaker_is_busy(ldg_session_get_tweaker(LDG_SESSION(session)));
    const char *const *libraries = ldg_session_list_saved_libraries(result);
    if (is_behind)
        announce_file(page, _("Saved without the latest change, which was not ready"));
    else if (*libraries)
        announce_libraries(page, libraries);
    else
        announce_file(page, _("Saved"));
    ldg_exporter_note_save(ldg_page_get_exporter(page), ldg_session_get_saved_document(result));
    ldg_window_continue_closing(self);
}

void ldg_save_page_to(LdgPage *page, const char *path)
{
    LdgSession *session = ldg_page_get_session(page);
    if (!ldg_session_is_saving(session))
        ldg_session_save_async(session, path, on_saved, page);
}

static void on_destination_chosen(GtkWindow *window, const char *path)
{
    LdgWindow *self = LDG_WINDOW(window);
    LdgPage *page = g_steal_pointer(&self->asked);
    if (path && page)
        ldg_save_page_to(page, path);
    else
        self->closing = LDG_CLOSING_NOTHING;
}

/* Beside its file, or else in the folder of its pictures. Examples go to the home folder. */
static char *dup_suggestion(LdgSession *session, LdgForm form)
{
    const char *path = ldg_session_get_path(session);
    if (path && !ldg_is_installed_example(path))
        return ldg_path_in_form(path, form);
    /* Translators: the name of a new level's file. */
    g_autofree char *name = path ? g_path_get_basename(path) : g_strdup(_("level"));
    const char *folder = path ? g_get_home_dir() : ldg_session_get_document(session)->folder;
    g_autofree char *whole = g_build_filename(folder, name, NULL);
    return ldg_path_in_form(whole, form);
}

void ldg_window_save_as(LdgWindow *self, LdgPage *page, LdgForm form)
{
    if (self->asked)
        return;
    g_autofree char *suggestion = dup_suggestion(ldg_page_get_session(page), form);
    self->asked = page;
    ldg_choose_destination(GTK_WINDOW(self), suggestion, on_destination_chosen);
}

LdgForm ldg_get_level_form(LdgSession *session)
{
    const char *path = ldg_session_get_path(session);
    return !path || ldg_form_of_path(path) == LDG_FORM_TEXT ? LDG_FORM_TEXT : LDG_FORM_BINARY;
}

void ldg_window_save(LdgWindow *self, LdgPage *page)
{
    LdgSession *session = ldg_page_get_session(page);
    const char *path = ldg_session_get_path(session);
    if (!path || ldg_form_of_path(path) == LDG_FORM_OTHER || ldg_is_installed_example(path))
        ldg_window_save_as(self, page, ldg_get_level_form(session));
    else
        ldg_save_page_to(page, path);
}

/* ---- Reloading ---- */

static void on_reloaded(GObject *session, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    bool reloaded = ldg_session_reload_finish(result, &error);
    if (is_cancelled(error))
        return;
    LdgWindow *self = data;
    if (!reloaded)
        ldg_show_error(GTK_WINDOW(self), _("Could Not Reload the Level"), error);
    else if (ldg_window_get_session(self) == LDG_SESSION(session))
        announce_file(self->page, _("Reloaded"));
}

static void reload(LdgWindow *self, LdgPage *page)
{
    ldg_file_watch_accept(ldg_page_get_watch(page));
    ldg_session_reload_async(ldg_page_get_session(page), self->reading, on_reloaded, self);
}

static void on_reload_answered(GtkWindow *window, LdgAnswer answer)
{
    LdgWindow *self = LDG_WINDOW(window);
    LdgPage *page = g_steal_pointer(&self->asked);
    if (page && answer == LDG_ANSWER_DISCARD)
        reload(self, page);
    else if (page)
        ldg_file_watch_accept(ldg_page_get_watch(page));
}

/* A level behind others waits until it comes to the front. */
void ldg_window_reload_if_outdated(LdgWindow *self)
{
    if (!self->page || self->asked || self->closing != LDG_CLOSING_NOTHING ||
        !ldg_file_watch_is_outdated(ldg_page_get_watch(self->page)))
        return;
    LdgSession *session = ldg_window_get_session(self);
    if (!ldg_session_is_modified(session)) {
        reload(self, self->page);
        return;
    }
    g_autofree char *name = ldg_dup_level_name(ldg_session_get_path(session));
    g_autofree char *body = g_strdup_printf(
        _("Another program has changed “%s”. Reloading replaces your unsaved changes, and Undo "
          "brings them back."),
        name);
    self->asked = self->page;
    LdgQuestion question = {_("Reload the Level?"), body, _("_Keep Mine"), _("_Reload"), NULL};
    ldg_ask(GTK_WINDOW(self), question, on_reload_answered);
}

/* ---- Recovering ---- */

static void on_restored(GObject *recovery, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSession) session = ldg_recovery_restore_finish(result, &error);
    if (is_cancelled(error))
        return;
    LdgWindow *self = data;
    self->opening--;
    if (session) {
        const char *path = ldg_session_get_path(session);
        LdgPage *older = path ? ldg_window_find_page(self, path) : NULL;
        ldg_window_add_tab(self, session, LDG_RECOVERY(recovery));
        if (older && !ldg_session_is_modified(ldg_page_get_session(older)))
            ldg_window_close_page(self, older);
    } else {
        ldg_show_error(GTK_WINDOW(self), _("Could Not Recover the Level"), error);
    }
    ldg_window_refresh(self);
}

static void on_recovery_answered(GtkWindow *window, LdgAnswer answer)
{
    LdgWindow *self = LDG_WINDOW(window);
    g_autoptr(GPtrArray) abandoned = g_steal_pointer(&self->abandoned);
    for (guint i = 0; abandoned && i < abandoned->len; i++) {
        if (answer == LDG_ANSWER_DISCARD) {
            ldg_recovery_discard(abandoned->pdata[i]);
        } else if (answer == LDG_ANSWER_ACCEPT) {
            self->opening++;
            ldg_recovery_restore_async(abandoned->pdata[i], self->reading, on_restored, self);
        }
    }
}

bool ldg_window_offer_recovery(LdgWindow *self)
{
    if (self->asked || (self->page && ldg_session_is_in_gesture(ldg_window_get_session(self))))
        return false;
    g_autoptr(GPtrArray) abandoned = ldg_recovery_claim_all();
    if (abandoned->len == 0)
        return false;
    g_autoptr(GString) body = g_string_new(_("Ledgework ended with unsaved changes in:"));
    g_string_append_c(body, '\n');
    for (guint i = 0; i < abandoned->len; i++) {
        g_autofree char *name = ldg_dup_level_name(ldg_recovery_get_path(abandoned->pdata[i]));
        g_string_append_printf(body, "\n%s", name);
    }
    self->abandoned = g_steal_pointer(&abandoned);
    LdgQuestion question = {_("Recover Unsaved Work?"), body->str, _("_Later"), _("_Discard"),
                            _("_Recover")};
    ldg_ask(GTK_WINDOW(self), question, on_recovery_answered);
    return true;
}
