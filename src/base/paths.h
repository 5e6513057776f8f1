/* The paths that files keep of other files: relative, and with forward slashes. */
#ifndef LDG_PATHS_H
#define LDG_PATHS_H

#include <glib.h>
#include <stdbool.h>

/* The file that `path` leads to, which need not exist. */
char *ldg_path_follow_links(const char *path);

/* The absolute folder that holds a file. Links are resolved, so that ".." from there means what it
 * says. */
char *ldg_path_dup_folder(const char *path);

/* What leads from the absolute folder `to` to where `path` leads from the absolute folder `from`.
 */
char *ldg_path_rebase(const char *path, const char *from, const char *to);

/* Whatever the letter case. `ending` is in lower case. */
bool ldg_path_has_ending(const char *path, const char *ending);

/* The relative `path` as the disk spells it under `folder`, or NULL. */
char *ldg_path_find_in_any_case(const char *folder, const char *path);

#endif
