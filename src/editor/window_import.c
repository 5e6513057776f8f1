/* Importing a map, and refreshing a level from it: the commands, and the questions on the way. */
#include "window_private.h"

#include "dialogs.h"
#include "follow.h"
#include "import_window.h"
#include "messages.h"
#include "session_import.h"

static LdgPage *find_page_of(LdgWindow *self, const void *session)
{
    LdgPage *page;
    for (int i = 0; (page = ldg_window_get_nth_page(self, i)); i++)
        if (ldg_page_get_session(page) == session)
            break;
    return page;
}

static void begin_reading(LdgWindow *self)
{
    self->opening++;
    ldg_window_refresh(self);
}

/* Gives whether it went well. If it was cancelled, the window may be gone. */
static bool end_reading(void *window, const GError *error, const char *heading)
{
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return false;
    LdgWindow *self = window;
    self->opening--;
    ldg_window_refresh(self);
    if (error)
        ldg_show_error(GTK_WINDOW(self), heading, error);
    return !error;
}

/* ---- The first time ---- */

static void on_imported(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSession) session = ldg_session_open_finish(result, &error);
    if (!end_reading(self, error, _("Could Not Import the Map")))
        return;
    ldg_window_add_tab(self, session, NULL);
    if (ldg_window_can_run(self, "win.generate"))
        ldg_window_run(self, "win.generate");
}

static void import(LdgWindow *self, LdgImportDraft *draft)
{
    begin_reading(self);
    ldg_session_import_async(ldg_import_draft_get_map(draft), ldg_import_draft_get_rules(draft),
                             self->reading, on_imported, self);
}

static void on_map_read(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgImportDraft) draft = ldg_import_draft_open_finish(result, &error);
    if (end_reading(self, error, _("Could Not Import the Map")))
        ldg_follow(ldg_show_import_window(self, draft, _("_Import")), "accepted", import, self);
}

void ldg_window_import(LdgWindow *self, const char *path)
{
    begin_reading(self);
    ldg_import_draft_open_async(path, NULL, self->reading, on_map_read, self);
}

/* ---- Refreshing ---- */

static void on_refreshed(GObject *session, GAsyncResult *result, void *data);

static void start_refresh(LdgWindow *self, LdgPage *page, const char *source,
                          const LdgMapRules *rules)
{
    begin_reading(self);
    ldg_file_watch_accept_source(ldg_page_get_watch(page));
    ldg_session_refresh_async(ldg_page_get_session(page), source, rules, self->reading,
                              on_refreshed, self);
}

static void announce(LdgPage *page, const LdgRefreshOffer *refresh, LdgWinner winner)
{
    g_autofree char *name = g_filename_display_basename(refresh->source);
    g_autofree char *summary = ldg_refresh_report_dup_summary(&refresh->report);
    g_autoptr(GString) text = g_string_new(NULL);
    if (ldg_refresh_offer_is_empty(refresh))
        g_string_printf(text, _("“%s” has nothing new"), name);
    else if (winner == LDG_WINNER_SOURCE)
        g_string_printf(text, _("Refreshed from “%s”"), name);
    else
        g_string_printf(text, _("Refreshed from “%s”: %s"), name, summary);
    guint count = refresh->warnings->len;
    if (count > 0)
        g_string_append_printf(text,
                               g_dngettext(GETTEXT_PACKAGE, "\nImport Rules lists %u warning",
                                           "\nImport Rules lists %u warnings", count),
                               count);
    ldg_page_announce(page, text->str);
}

static void take(LdgWindow *self, LdgPage *page, const LdgRefreshOffer *refresh, LdgWinner winner)
{
    if (ldg_session_take_refresh(ldg_page_get_session(page), refresh, winner))
        announce(page, refresh, winner);
    else
        start_refresh(self, page, refresh->source, refresh->rules);
}

static void on_clashes_answered(GtkWindow *window, LdgAnswer answer)
{
    LdgWindow *self = LDG_WINDOW(window);
    LdgPage *page = g_steal_pointer(&self->asked);
    g_autoptr(LdgRefreshOffer) refresh = g_object_steal_data(G_OBJECT(self), "refresh");
    if (page && answer != LDG_ANSWER_CANCEL)
        take(self, page, refresh,
             answer == LDG_ANSWER_ACCEPT ? LDG_WINNER_LEVEL : LDG_WINNER_SOURCE);
}

/* Takes over `refresh`. */
static void ask_about_clashes(LdgWindow *self, LdgPage *page, LdgRefreshOffer *refresh)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < refresh->report.clashes->len; i++)
        g_strv_builder_add(builder, g_array_index(refresh->report.clashes, LdgClash, i).message);
    g_auto(GStrv) lines = g_strv_builder_end(builder);
    g_autofree char *name = g_filename_display_basename(refresh->source);
    g_autofree char *body =
        g_strdup_printf(_("Some changes in “%s” clash with yours, and the list says what Keep Mine "
                          "does about each. Its other changes come in either way."),
                        name);
    self->asked = page;
    g_object_set_data_full(G_OBJECT(self), "refresh", refresh,
                           (GDestroyNotify)ldg_refresh_offer_free);
    LdgQuestion question = {_("Whose Changes Stand?"), body, _("_Cancel"), _("_Take the Map’s"),
                            _("_Keep Mine")};
    ldg_ask_about_lines(GTK_WINDOW(self), question, lines, on_clashes_answered);
}

static void on_refreshed(GObject *session, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgRefreshOffer) refresh = ldg_session_refresh_finish(result, &error);
    if (!end_reading(data, error, _("Could Not Refresh the Level")))
        return;
    LdgWindow *self = data;
    LdgPage *page = find_page_of(self, session);
    if (!page)
        return;
    if (refresh->report.clashes->len == 0 && !ldg_session_is_in_gesture(LDG_SESSION(session)))
        take(self, page, refresh, LDG_WINNER_LEVEL);
    else if (page == self->page && !self->asked && !ldg_session_is_in_gesture(LDG_SESSION(session)))
        ask_about_clashes(self, page, g_steal_pointer(&refresh));
    else
        ldg_file_watch_outdate_source(ldg_page_get_watch(page));
}

static void on_source_found(const char *path, void *page)
{
    start_refresh(LDG_WINDOW(gtk_widget_get_root(page)), page, path, NULL);
}

static void on_search_answered(GtkWindow *window, LdgAnswer answer)
{
    LdgPage *page = g_steal_pointer(&LDG_WINDOW(window)->asked);
    if (page && answer == LDG_ANSWER_ACCEPT)
        ldg_choose_file(GTK_WIDGET(page), ldg_session_get_folder(ldg_page_get_session(page)),
                        on_source_found, page);
}

/* NULL if it is not there, and the user is then asked for it. */
static char *dup_source(LdgWindow *self)
{
    g_autofree char *source = ldg_session_dup_source(ldg_window_get_session(self));
    if (self->asked)
        return NULL;
    if (g_file_test(source, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&source);
    g_autofree char *body =
        g_strdup_printf(_("The level was imported from “%s”, which is no longer there."), source);
    self->asked = self->page;
    ldg_ask(GTK_WINDOW(self),
            (LdgQuestion){_("The Map Has Moved"), body, _("_Cancel"), NULL, _("_Find It…")},
            on_search_answered);
    return NULL;
}

void ldg_window_refresh_from_map(LdgWindow *self)
{
    g_autofree char *source = dup_source(self);
    if (source)
        start_refresh(self, self->page, source, NULL);
}

/* A level behind others waits until it comes to the front. */
void ldg_window_refresh_if_outdated(LdgWindow *self)
{
    if (self->page && self->closing == LDG_CLOSING_NOTHING &&
        ldg_file_watch_has_new_source(ldg_page_get_watch(self->page)))
        ldg_window_refresh_from_map(self);
}

static guint64 get_time(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, G_FILE_ATTRIBUTE_TIME_MODIFIED, G_FILE_QUERY_INFO_NONE, NULL, NULL);
    return info ? g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_TIME_MODIFIED) : 0;
}

void ldg_mention_newer_map(LdgPage *page)
{
    LdgSession *session = ldg_page_get_session(page);
    g_autofree char *source = ldg_session_dup_source(session);
    if (!source || get_time(source) <= get_time(ldg_session_get_path(session)))
        return;
    g_autofree char *name = g_filename_display_basename(source);
    g_autofree char *text =
        g_strdup_printf(_("“%s” is newer than this level. Ctrl+Alt+R brings in its changes"), name);
    ldg_page_announce(page, text);
}

/* ---- Other rules ---- */

static void apply_rules(LdgPage *page, LdgImportDraft *draft)
{
    start_refresh(LDG_WINDOW(gtk_widget_get_root(GTK_WIDGET(page))), page,
                  ldg_import_draft_get_map(draft)->path, ldg_import_draft_get_rules(draft));
}

static void on_map_reread(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgImportDraft) draft = ldg_import_draft_open_finish(result, &error);
    if (!end_reading(data, error, _("Could Not Import the Map")))
        return;
    LdgWindow *self = data;
    g_autofree char *own = self->page ? ldg_session_dup_source(ldg_window_get_session(self)) : NULL;
    if (g_strcmp0(own, ldg_import_draft_get_map(draft)->path) == 0) /* it is still in front */
        ldg_follow(ldg_show_import_window(GTK_WINDOW(self), draft, _("_Apply")), "accepted",
                   apply_rules, self->page);
}

void ldg_window_edit_import_rules(LdgWindow *self)
{
    g_autofree char *source = dup_source(self);
    if (!source)
        return;
    /* Rules that cannot be read are guessed anew, which is how they are mended. */
    g_autoptr(LdgMapRules) rules =
        ldg_origin_dup_rules(ldg_session_get_kept_document(ldg_window_get_session(self)), NULL);
    begin_reading(self);
    ldg_import_draft_open_async(source, rules, self->reading, on_map_reread, self);
}
