/* What is amiss in a level, and does not stop a command. */
#ifndef LDG_WARNINGS_H
#define LDG_WARNINGS_H

#include "document.h"

/* Prints a line for each on standard error. `path` is the level's. */
void ldg_warn_of_missing_pictures(const char *path, const LdgDocument *document);

#endif
