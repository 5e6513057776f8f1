/* A district is a set of surfaces that all lead to each other: a strongly connected part. */
#ifndef LDG_DISTRICTS_H
#define LDG_DISTRICTS_H

#include "graph.h"

/* The number of each surface's. The caller frees them. */
uint32_t *ldg_find_districts(const LdgGraph *graph);

/* The same for so many surfaces with any links. `first_link` is as in a graph, and `ends` has the
 * surface that each link leads to. */
uint32_t *ldg_find_districts_of(uint32_t count, const uint32_t *first_link, const uint32_t *ends);

#endif
