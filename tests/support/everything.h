/* everything.ldg.json: a small level that uses all that a game can get. */
#ifndef LDG_TEST_EVERYTHING_H
#define LDG_TEST_EVERYTHING_H

#include "document.h"

/* With laps. */
LdgDocument *everything_document(void);

/* As an export, with outlines and a graph for each kind. */
GBytes *everything_export(const LdgDocument *document);

#endif
