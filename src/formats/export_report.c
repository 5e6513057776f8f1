#include "export.h"

#include "messages.h"
#include "wording.h"

void ldg_export_report_free(LdgExportReport *report)
{
    g_free(report->file);
    g_strfreev(report->kinds_with_paths);
    g_strfreev(report->warnings);
    g_free(report);
}

char *ldg_export_report_dup_summary(const LdgExportReport *report)
{
    g_autofree char *name = g_filename_display_basename(report->file);
    g_autofree char *size = g_format_size(report->size);
    if (report->picture_count == 0)
        return g_strdup_printf(_("%s, %s"), name, size);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s and %u picture, %s",
                                       "%s and %u pictures, %s", report->picture_count),
                           name, report->picture_count, size);
}

char *ldg_export_report_dup_paths(const LdgExportReport *report)
{
    if (!report->kinds_with_paths)
        return NULL;
    if (!report->kinds_with_paths[0])
        return g_strdup(_("No kind has paths for chasing"));
    g_autofree char *kinds = g_strjoinv(", ", report->kinds_with_paths);
    g_autofree char *shown = ldg_printable(kinds);
    return g_strdup_printf(_("Kinds with paths for chasing: %s"), shown);
}
