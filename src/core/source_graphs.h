/* The part of ldg_source_verify() that is about graphs. */
#ifndef LDG_SOURCE_GRAPHS_H
#define LDG_SOURCE_GRAPHS_H

#include "source.h"

/* For a source whose columns and counts are sound. Fills in the derived fields. */
bool ldg_source_link_graphs(LdgSource *source, LdgError *error);

#endif
