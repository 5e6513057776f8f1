/* Exporting for a game: the commands, and what the window says and asks when an export ends. */
#include "window_private.h"

#include "dialogs.h"
#include "export_window.h"
#include "file_names.h"
#include "follow.h"
#include "messages.h"

static LdgExporter *get_exporter(LdgWindow *self)
{
    return ldg_page_get_exporter(self->page);
}

/* ---- Commands ---- */

void ldg_window_export(LdgWindow *self)
{
    ldg_show_export_window(ldg_window_get_bench(self), get_exporter(self));
}

void ldg_window_export_again(LdgWindow *self)
{
    if (ldg_exporter_get_settings(get_exporter(self))->folder)
        ldg_exporter_export(get_exporter(self), false);
    else
        ldg_window_export(self);
}

void ldg_window_change_export_on_save(LdgWindow *self, GVariant *state)
{
    LdgExportSettings settings = *ldg_exporter_get_settings(get_exporter(self));
    settings.on_save = g_variant_get_boolean(state);
    ldg_exporter_set_settings(get_exporter(self), &settings);
}

void ldg_window_cancel_export(LdgWindow *self)
{
    ldg_exporter_cancel(get_exporter(self));
}

/* ---- Outcomes ---- */

static LdgWindow *get_window(LdgPage *page)
{
    return LDG_WINDOW(gtk_widget_get_root(GTK_WIDGET(page)));
}

/* A save asks nothing, and nor does a level that is out of sight. */
static bool may_interrupt(LdgPage *page, bool is_on_save)
{
    LdgWindow *self = get_window(page);
    return !is_on_save && page == self->page && !self->asked;
}

static char *describe(const LdgExportReport *report, bool is_on_save)
{
    g_autofree char *folder = ldg_describe_folder(report->file);
    g_autofree char *summary = ldg_export_report_dup_summary(report);
    GString *text = g_string_new(NULL);
    g_string_printf(text, is_on_save ? _("Saved, and exported to %s: %s") : _("Exported to %s: %s"),
                    folder, summary);
    g_autofree char *paths = ldg_export_report_dup_paths(report);
    if (paths && report->kinds_with_paths[0])
        g_string_append_printf(text, "\n%s", paths);
    return g_string_free(text, FALSE);
}

static void on_exported(LdgPage *page, const LdgExportReport *report, gboolean is_on_save)
{
    LdgWindow *self = get_window(page);
    g_autofree char *news = describe(report, is_on_save);
    guint count = g_strv_length(report->warnings);
    if (count == 0) {
        ldg_page_announce(page, news);
    } else if (may_interrupt(page, is_on_save) && self->closing == LDG_CLOSING_NOTHING &&
               ldg_exporter_has_new_warnings(ldg_page_get_exporter(page))) {
        ldg_show_lines(GTK_WINDOW(self), _("Exported With Warnings"), news, report->warnings);
    } else {
        g_autofree char *text =
            count == 1 ? g_strdup_printf(_("%s\nWarning: %s"), news, report->warnings[0])
                       : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s\n%u warning, first: %s",
                                                     "%s\n%u warnings, first: %s", count),
                                         news, count, report->warnings[0]);
        ldg_page_announce(page, text);
    }
}

static void on_stale_answered(GtkWindow *window, LdgAnswer answer)
{
    LdgPage *page = g_steal_pointer(&LDG_WINDOW(window)->asked);
    if (page && answer == LDG_ANSWER_ACCEPT)
        ldg_exporter_repair_and_export(ldg_page_get_exporter(page));
    else if (page && answer == LDG_ANSWER_DISCARD)
        ldg_exporter_export(ldg_page_get_exporter(page), true);
}

static void offer_repair(LdgWindow *self, const GError *error)
{
    g_autofree char *body = g_strdup_printf(_("The level has changed, and %s. A character with a "
                                              "stale patrol stands still in the game."),
                                            error->message);
    self->asked = self->page;
    LdgQuestion question = {_("Repair Patrols First?"), body, _("_Cancel"), _("_Export Anyway"),
                            _("_Repair and Export")};
    ldg_ask(GTK_WINDOW(self), question, on_stale_answered);
}

static void on_refused(LdgPage *page, const GError *error, gboolean is_on_save)
{
    LdgWindow *self = get_window(page);
    if (self->closing == LDG_CLOSING_WINDOW && !self->asked)
        ldg_window_show_page(self, page);
    if (page == self->page && !self->asked)
        self->closing = LDG_CLOSING_NOTHING; /* or nobody would learn of it */
    if (!may_interrupt(page, is_on_save)) {
        g_autofree char *text = g_strdup_printf(
            is_on_save ? _("Saved, but not exported: %s") : _("Not exported: %s"), error->message);
        ldg_page_announce(page, text);
    } else if (g_error_matches(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT)) {
        offer_repair(self, error);
    } else {
        ldg_show_error(GTK_WINDOW(self), _("Could Not Export"), error);
    }
}

static void on_changed(LdgPage *page)
{
    ldg_window_refresh(get_window(page));
}

static void on_rested(LdgPage *page)
{
    ldg_window_continue_closing(get_window(page));
}

void ldg_window_follow_exports(LdgPage *page)
{
    LdgExporter *exporter = ldg_page_get_exporter(page);
    ldg_follow(exporter, "exported", on_exported, page);
    ldg_follow(exporter, "refused", on_refused, page);
    ldg_follow(exporter, "changed", on_changed, page);
    ldg_follow(exporter, "rested", on_rested, page);
}
