#include "exporting.h"

#include "draw_snapshot.h"
#include "meter.h"

LdgStatus ldg_command_export(LdgExporter exporter, const char *target, LdgExportOptions options,
                             const LdgImportOptions *import, LdgExportReport **report)
{
    *report = NULL;
    g_autoptr(LdgDocument) document = ldg_command_open_by(options.source, import);
    if (!document)
        return LDG_STATUS_BAD_INPUT;
    options.draw = ldg_draw_snapshot;
    g_autoptr(GError) error = NULL;
    LdgMeter meter;
    ldg_meter_start(&meter);
    *report = exporter(document, target, &options, &meter.progress, &error);
    ldg_meter_stop(&meter);
    if (*report) {
        ldg_command_warn(options.source, (*report)->warnings);
        return LDG_STATUS_OK;
    }
    if (!g_error_matches(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT))
        return ldg_command_fail(NULL, error);
    ldg_command_advise(&error, _("nothing was exported. Run \"ledgework patrol\" on the level to "
                                 "repair it, or give --force to export it as it is"));
    return ldg_command_fail(options.source, error);
}
