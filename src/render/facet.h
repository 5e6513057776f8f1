/* Triangles of one colour that follow each other in a mesh, joined into a convex shape. That covers
 * the same samples, and is filled several times as fast as its slivers are. */
#ifndef LDG_FACET_H
#define LDG_FACET_H

#include "ledgework_level.h"

#define LDG_FACET_MAX_CORNERS 64

typedef struct {
    int count;
    uint8_t corners[LDG_FACET_MAX_CORNERS]; /* in turn, as places among the vertices */
    uint32_t vertex_count;                  /* of the triangles that it stands for */
} LdgFacet;

/* Of the first triangle and as many of the next as fit. With 3 corners, it is that triangle alone,
 * whatever its colours. */
LdgFacet ldg_facet_gather(const LdgVertex *vertices, uint32_t count);

#endif
