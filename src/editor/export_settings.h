/* How the user exports a level. It is no part of the level, and is remembered between runs. */
#ifndef LDG_EXPORT_SETTINGS_H
#define LDG_EXPORT_SETTINGS_H

#include "export_writer.h"

typedef struct {
    char *folder; /* absolute; NULL while the level was never exported */
    const LdgWriter *writer;
    bool paths; /* for every kind */
    bool on_save;
} LdgExportSettings;

LdgExportSettings ldg_export_settings_copy(const LdgExportSettings *settings);
void ldg_export_settings_clear(LdgExportSettings *settings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgExportSettings, ldg_export_settings_clear)

/* `level` is the path of its file, or NULL. */
LdgExportSettings ldg_recall_export_settings(const char *level);
void ldg_remember_export_settings(const char *level, const LdgExportSettings *settings);

/* For its first export: as the last level of its folder was exported, or else to a folder beside
 * it.
 */
LdgExportSettings ldg_suggest_export_settings(const char *level, const LdgDocument *document);

#endif
