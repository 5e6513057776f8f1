/* Tells whether a file has changed, without reading it. */
#ifndef LDG_FILE_STAMP_H
#define LDG_FILE_STAMP_H

#include <glib.h>
#include <stdbool.h>

/* All zeros for a file that is not there. */
typedef struct {
    gint64 changed; /* ns since 1970: its contents, or its permissions */
    gint64 size;
    guint64 inode;
} LdgFileStamp;

/* For a file that was read after `since`, a g_get_real_time(). If it has changed since then, the
 * reader may have missed that, and the stamp never holds. */
LdgFileStamp ldg_file_stamp_take(const char *path, gint64 since);

bool ldg_file_stamp_holds(LdgFileStamp stamp, const char *path);

#endif
