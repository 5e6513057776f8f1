/* Soldat's maps. docs/soldat.md says what an import gives. */
#ifndef LDG_SOLDAT_H
#define LDG_SOLDAT_H

#include "document.h"

/* Every error begins with the file's name. */
LdgDocument *ldg_soldat_import(const char *path, GError **error);

#endif
