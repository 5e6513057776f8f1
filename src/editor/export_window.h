/* The dialog that asks where and how to export a level. */
#ifndef LDG_EXPORT_WINDOW_H
#define LDG_EXPORT_WINDOW_H

#include "exporter.h"
#include "tool.h"

#include <adwaita.h>

#define LDG_TYPE_EXPORT_WINDOW (ldg_export_window_get_type())
G_DECLARE_FINAL_TYPE(LdgExportWindow, ldg_export_window, LDG, EXPORT_WINDOW, AdwWindow)

/* It closes as it hands its settings and the work to the exporter. */
void ldg_show_export_window(LdgBench *bench, LdgExporter *exporter);

#endif
