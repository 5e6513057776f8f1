/* Opening, saving and closing, and the questions on the way. */
#include "window_private.h"

#include "dialogs.h"
#include "file_names.h"
#include "messages.h"

/* ---- Opening ---- */

static void on_opened(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSession) session = ldg_session_open_finish(result, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return; /* and the window may be gone */
    LdgWindow *self = data;
    g_clear_object(&self->opening);
    if (session) {
        ldg_window_set_session(self, session);
    } else {
        ldg_window_refresh(self);
        ldg_show_error(GTK_WINDOW(self), _("Could Not Open the Level"), error);
    }
}

static void start_opening(LdgWindow *self)
{
    self->opening = g_cancellable_new();
    ldg_session_open_async(self->next_path, self->opening, on_opened, self);
    ldg_window_refresh(self);
}

void ldg_window_open(LdgWindow *self, const char *path)
{
    g_free(self->next_path);
    self->next_path = g_strdup(path);
    ldg_window_leave(self, LDG_LEAVING_TO_OPEN);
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

/* ---- Leaving a level ---- */

static void finish_leaving(LdgWindow *self)
{
    LdgLeaving leaving = self->leaving;
    self->leaving = LDG_LEAVING_NOT;
    g_cancellable_cancel(self->opening);
    g_clear_object(&self->opening);
    if (leaving == LDG_LEAVING_TO_OPEN)
        start_opening(self);
    else
        gtk_window_destroy(GTK_WINDOW(self));
}

static void on_answered(GtkWindow *window, LdgAnswer answer)
{
    LdgWindow *self = LDG_WINDOW(window);
    if (self->leaving == LDG_LEAVING_NOT)
        return; /* a script saved the level while the question was open */
    if (answer == LDG_ANSWER_SAVE)
        ldg_window_save(self);
    else if (answer == LDG_ANSWER_DISCARD)
        finish_leaving(self);
    else
        self->leaving = LDG_LEAVING_NOT;
}

static void continue_leaving(LdgWindow *self)
{
    LdgSession *session = ldg_window_get_session(self);
    if (session && ldg_session_is_saving(session))
        return; /* the end of the save comes back here */
    if (!session || !ldg_session_is_modified(session)) {
        finish_leaving(self);
        return;
    }
    g_autofree char *name = g_filename_display_basename(ldg_session_get_path(session));
    ldg_ask_to_save(GTK_WINDOW(self), name, on_answered);
}

void ldg_window_leave(LdgWindow *self, LdgLeaving leaving)
{
    bool was_leaving = self->leaving != LDG_LEAVING_NOT;
    self->leaving = leaving;
    if (!was_leaving)
        continue_leaving(self);
}

/* ---- Saving ---- */

/* The window is still there, since it does not leave a level during a save. */
static void on_saved(GObject *session, GAsyncResult *result, void *data)
{
    LdgWindow *self = data;
    g_autoptr(GError) error = NULL;
    if (!ldg_session_save_finish(result, &error)) {
        self->leaving = LDG_LEAVING_NOT;
        ldg_show_error(GTK_WINDOW(self), _("Could Not Save the Level"), error);
    } else if (self->leaving != LDG_LEAVING_NOT) {
        continue_leaving(self);
    } else {
        g_autofree char *name =
            g_filename_display_basename(ldg_session_get_path(LDG_SESSION(session)));
        g_autofree char *text = g_strdup_printf(_("Saved “%s”"), name);
        ldg_page_announce(self->page, text);
    }
}

void ldg_window_save_to(LdgWindow *self, const char *path)
{
    ldg_session_save_async(ldg_window_get_session(self), path, on_saved, self);
}

static void on_destination_chosen(GtkWindow *window, const char *path)
{
    if (path)
        ldg_window_save_to(LDG_WINDOW(window), path);
    else
        LDG_WINDOW(window)->leaving = LDG_LEAVING_NOT;
}

void ldg_window_save_as(LdgWindow *self, LdgForm form)
{
    g_autofree char *suggestion =
        ldg_path_in_form(ldg_session_get_path(ldg_window_get_session(self)), form);
    ldg_choose_destination(GTK_WINDOW(self), suggestion, on_destination_chosen);
}

LdgForm ldg_window_get_form(LdgWindow *self)
{
    LdgForm form = ldg_form_of_path(ldg_session_get_path(ldg_window_get_session(self)));
    return form == LDG_FORM_OTHER ? LDG_FORM_BINARY : form;
}

void ldg_window_save(LdgWindow *self)
{
    const char *path = ldg_session_get_path(ldg_window_get_session(self));
    if (ldg_form_of_path(path) == LDG_FORM_OTHER)
        ldg_window_save_as(self, ldg_window_get_form(self));
    else
        ldg_window_save_to(self, path);
}
