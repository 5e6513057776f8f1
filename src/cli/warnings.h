/* What is amiss in a level, and does not stop a command. */
#ifndef LDG_WARNINGS_H
#define LDG_WARNINGS_H

#include "document.h"

/* Each prints a line for each fault on standard error. `path` is the level's. */
void ldg_warn_of_libraries(const char *path, const LdgDocument *document);

/* Of pictures and libraries. */
void ldg_warn_of_missing_files(const char *path, const LdgDocument *document);

#endif
