/* Exports one session's level, in the order of asking and one export at a time. Its signals are:
 *
 *   "changed"                                anything changed that a getter tells, but for progress
 *   "exported" (LdgExportReport *, gboolean) with whether it was a save that asked for it
 *   "refused" (GError *, gboolean)           likewise. A cancelled export gives neither
 *   "rested"                                 the last export has ended, in whatever way */
#ifndef LDG_EXPORTER_H
#define LDG_EXPORTER_H

#include "export_job.h"
#include "session.h"

#define LDG_TYPE_EXPORTER (ldg_exporter_get_type())
G_DECLARE_FINAL_TYPE(LdgExporter, ldg_exporter, LDG, EXPORTER, GObject)

LdgExporter *ldg_exporter_new(LdgSession *session);

/* They are remembered for the level's file, and follow it when it is saved under another name. */
const LdgExportSettings *ldg_exporter_get_settings(LdgExporter *self);
void ldg_exporter_set_settings(LdgExporter *self, const LdgExportSettings *settings);

/* The level as it is now, without any preview. Both need settings with a folder. */
void ldg_exporter_export(LdgExporter *self, bool force);

/* Has the session repair its patrols, and exports unless that is cancelled. */
void ldg_exporter_repair_and_export(LdgExporter *self);

/* For the document that was just saved. It exports that if the settings say so. */
void ldg_exporter_note_save(LdgExporter *self, const LdgDocument *saved);

/* Drops those that wait, too. The one under way ends a moment later. */
void ldg_exporter_cancel(LdgExporter *self);

/* The export under way, or NULL. */
LdgExportJob *ldg_exporter_get_job(LdgExporter *self);

/* Why the last export did not happen, or NULL. */
const GError *ldg_exporter_get_refusal(LdgExporter *self);

/* Whether the last export had warnings that the one before it had not. Whoever forces one has
 * been warned. */
bool ldg_exporter_has_new_warnings(LdgExporter *self);

#endif
