/* A level's pieces, merged into outlines for physics engines. docs/queries.md has the rules. */
#ifndef LDG_OUTLINES_H
#define LDG_OUTLINES_H

#include "progress.h"
#include "source.h"

/* Gives a verified source those of its own world. */
bool ldg_source_add_outlines(LdgSource *source, const LdgWorld *world, const LdgProgress *progress,
                             GError **error);

#endif
