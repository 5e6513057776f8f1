/* In the header bar: an export's progress, or that the last one was refused. */
#ifndef LDG_EXPORT_STATUS_H
#define LDG_EXPORT_STATUS_H

#include "exporter.h"

#include <adwaita.h>

#define LDG_TYPE_EXPORT_STATUS (ldg_export_status_get_type())
G_DECLARE_FINAL_TYPE(LdgExportStatus, ldg_export_status, LDG, EXPORT_STATUS, AdwBin)

/* Call it whenever the exporter changes. It may be NULL. */
void ldg_export_status_show(LdgExportStatus *self, LdgExporter *exporter);

#endif
