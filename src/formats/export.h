/* Exports a level for a game: its file, and beside that a folder with the pictures that it uses.
 * Any thread may call these. */
#ifndef LDG_EXPORT_H
#define LDG_EXPORT_H

#include "export_writer.h"

typedef struct {
    const LdgWriter *writer;
    const char *source; /* the file that the level is kept in or came from; NULL if it has none */
    bool force;         /* although a patrol is stale, or the file is another level's export */
    bool paths;         /* every kind is to have paths, and not only those that ask */
    LdgDrawSnapshot draw;
    LdgParcelCache *cache; /* may be NULL */
} LdgExportOptions;

typedef struct {
    char *file; /* the level's, as the caller's path leads to it */
    guint picture_count, removed_count;
    guint64 size;           /* in bytes, of the level and its pictures */
    GStrv kinds_with_paths; /* NULL for a format that never has any */
    GStrv warnings;         /* translated lines */
} LdgExportReport;

void ldg_export_report_free(LdgExportReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgExportReport, ldg_export_report_free)

/* Both fail with LDG_PROBLEM_FALLS_SHORT only for stale patrols, and that message names the
 * characters. Any other names a file. A failure leaves the disk as it was. */

/* Makes the folder if need be, and names the level's file after its source. It refuses the source's
 * own folder, and replaces no file but an export that is not known to be another level's. */
LdgExportReport *ldg_export_to_folder(const LdgDocument *document, const char *folder,
                                      const LdgExportOptions *options, const LdgProgress *progress,
                                      GError **error);

/* Replaces any file but the source. The pictures go in "NAME-pictures" beside it. */
LdgExportReport *ldg_export_to_file(const LdgDocument *document, const char *file,
                                    const LdgExportOptions *options, const LdgProgress *progress,
                                    GError **error);

/* The file that ldg_export_to_folder() would write, or NULL and why it would refuse that folder,
 * without its name. It is quick, and reads no file. */
char *ldg_export_dup_file(const LdgDocument *document, const char *folder,
                          const LdgExportOptions *options, GError **error);

/* One translated line, such as "keep.ldg and 4 pictures, 81.2 kB". */
char *ldg_export_report_dup_summary(const LdgExportReport *report);

/* A translated line on the kinds that have paths. NULL for a format that never has any. */
char *ldg_export_report_dup_paths(const LdgExportReport *report);

#endif
