/* Puts an export on disk, among other levels' and the user's own files. Errors name the file. */
#ifndef LDG_EXPORT_FOLDER_H
#define LDG_EXPORT_FOLDER_H

#include "export_writer.h"

typedef struct {
    const char *file;      /* the level's */
    const char *source;    /* the file that it comes from, or NULL */
    const char *subfolder; /* beside it: the parcel's */
    GBytes *bytes;
    const GPtrArray *files; /* LdgParcelFile */
    GHashTable *spared;     /* the real paths of pictures that the source needs */
} LdgDelivery;

/* Lends the parcel's files that a level's text names, or all of them for NULL. */
GPtrArray *ldg_export_list_files_used(const LdgParcel *parcel, const char *subfolder, GBytes *text);

/* Absolute, and through no link. */
char *ldg_export_dup_real_path(const char *path);

/* Whether there is no file at `path`, or only one that a writer with that ending wrote. */
bool ldg_export_may_replace(const char *path);

/* The file that the export at `path` came from, if that still exists and is in another folder than
 * `source`, which may be NULL; or else NULL. In one folder, a name means one level in any of its
 * forms. An export remembers this in an extended attribute, so that its bytes depend on the level
 * alone. Where a file system has none, it forgets. */
char *ldg_export_dup_other_source(const char *path, const char *source);

/* Writes the parcel's files, then the level, and then removes the pictures that only its last
 * export used, counting them in `removed`. So the level on disk always has its pictures. If it
 * fails, the folder is as it was. Deliveries to one folder take turns, also between programs. */
bool ldg_export_deliver(const LdgDelivery *delivery, const LdgProgress *progress, guint *removed,
                        GError **error);

#endif
