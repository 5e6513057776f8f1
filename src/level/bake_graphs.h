/* Bakes the graphs that characters chase over into a source. */
#ifndef LDG_BAKE_GRAPHS_H
#define LDG_BAKE_GRAPHS_H

#include "document_source.h"
#include "progress.h"

/* One for each movement among the characters whose kind asks for paths, or with `for_all` among all
 * of them. It serves every state of the doors, and keeps clear of whatever moves. `world` is the
 * verified source's own. Fails only when cancelled, or for memory. */
bool ldg_source_add_graphs(LdgSource *source, const LdgWorld *world, bool for_all,
                           const LdgProgress *progress, GError **error);

#endif
