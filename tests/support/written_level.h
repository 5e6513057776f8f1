/* Levels from a few lines of text, in which single quotes stand for double ones. */
#ifndef LDG_WRITTEN_LEVEL_H
#define LDG_WRITTEN_LEVEL_H

#include "document.h"

/* The format gives the keys that follow "version". */
char *test_level_text(const char *format, ...) G_GNUC_PRINTF(1, 2);
LdgDocument *test_parse_level(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
