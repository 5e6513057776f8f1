/* A level's pieces, merged into outlines for physics engines. docs/queries.md has the rules. */
#ifndef LDG_OUTLINES_H
#define LDG_OUTLINES_H

#include "progress.h"
#include "source.h"

/* A verified source's world in which what moves stands still, as it was placed. */
LdgWorld *ldg_source_build_placed_world(const LdgSource *source, GError **error);

/* Gives a verified source its outlines. `world` is its own. */
bool ldg_source_add_outlines(LdgSource *source, const LdgWorld *world, const LdgProgress *progress,
                             GError **error);

#endif
