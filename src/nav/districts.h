/* A district is a set of surfaces that all lead to each other: a strongly connected part. */
#ifndef LDG_DISTRICTS_H
#define LDG_DISTRICTS_H

#include "graph.h"

/* The number of each surface's. The caller frees them. */
uint32_t *ldg_find_districts(const LdgGraph *graph);

#endif
