/* The paths that files keep of other files: relative, and with forward slashes. */
#ifndef LDG_PATHS_H
#define LDG_PATHS_H

#include <glib.h>

/* The absolute folder that holds a file. Links to folders are resolved, so that ".." from there
 * means what it says. */
char *ldg_path_dup_folder(const char *path);

/* What leads from the absolute folder `to` to where `path` leads from the absolute folder `from`.
 */
char *ldg_path_rebase(const char *path, const char *from, const char *to);

#endif
