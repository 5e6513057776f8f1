/* What `export` and `convert` share. */
#ifndef LDG_EXPORTING_H
#define LDG_EXPORTING_H

#include "export.h"
#include "importing.h"

typedef LdgExportReport *(*LdgExporter)(const LdgDocument *document, const char *target,
                                        const LdgExportOptions *options,
                                        const LdgProgress *progress, GError **error);

/* Exports the options' source, and prints the warnings or the error. `report` gets NULL on failure.
 */
LdgStatus ldg_command_export(LdgExporter exporter, const char *target, LdgExportOptions options,
                             const LdgImportOptions *import, LdgExportReport **report);

#endif
