/* Paths that cannot lead out of a level's folder. docs/loading.md gives the rule. */
#ifndef LDG_CONFINED_PATH_H
#define LDG_CONFINED_PATH_H

#include <stdbool.h>

/* Whether a path, joined to a folder, stays within it on every system. It judges the text alone, so
 * it knows nothing of links. The empty path does, and so does a path if each of its names does. */
bool ldg_path_is_confined(const char *path);

#endif
