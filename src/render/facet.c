#include "facet.h"

#include <string.h>

static double turn(const LdgVertex *a, const LdgVertex *b, const LdgVertex *c)
{
    return ((double)b->x - (double)a->x) * ((double)c->y - (double)a->y) -
           ((double)b->y - (double)a->y) * ((double)c->x - (double)a->x);
}

static bool coincide(const LdgVertex *a, const LdgVertex *b)
{
    return a->x == b->x && a->y == b->y;
}

static bool has_color(const LdgVertex triangle[3], LdgColor color)
{
    return triangle[0].color == color && triangle[1].color == color && triangle[2].color == color;
}

/* From one before the first to two past the last. */
static const LdgVertex *corner_of(const LdgFacet *facet, const LdgVertex *vertices, int at)
{
    at += at < 0 ? facet->count : at >= facet->count ? -facet->count : 0;
    return &vertices[facet->corners[at]];
}

/* Whether it stays convex with `tip` after that corner. `sense` has the sign of its turns. */
static bool has_room(const LdgFacet *facet, const LdgVertex *vertices, int at, const LdgVertex *tip,
                     double sense)
{
    const LdgVertex *from = corner_of(facet, vertices, at),
                    *to = corner_of(facet, vertices, at + 1);
    return turn(from, tip, to) * sense > 0 &&
           turn(corner_of(facet, vertices, at - 1), from, tip) * sense >= 0 &&
           turn(tip, to, corner_of(facet, vertices, at + 2)) * sense >= 0;
}

/* The next triangle, if it lies along one of the facet's edges. */
static bool take_next(LdgFacet *facet, const LdgVertex *vertices, double sense)
{
    const LdgVertex *next = vertices + facet->vertex_count;
    for (int at = facet->count - 1; at >= 0; at--) {
        for (uint32_t i = 0; i < 3; i++) {
            if (!coincide(&next[(i + 2) % 3], corner_of(facet, vertices, at)) ||
                !coincide(&next[(i + 1) % 3], corner_of(facet, vertices, at + 1)) ||
                !has_room(facet, vertices, at, &next[i], sense))
                continue;
            memmove(facet->corners + at + 2, facet->corners + at + 1,
                    (size_t)(facet->count - at - 1));
            facet->corners[at + 1] = (uint8_t)(facet->vertex_count + i);
            facet->count++;
            facet->vertex_count += 3;
            return true;
        }
    }
    return false;
}

LdgFacet ldg_facet_gather(const LdgVertex *vertices, uint32_t count)
{
    LdgFacet facet = {3, {0, 1, 2}, 3};
    double sense = turn(&vertices[0], &vertices[1], &vertices[2]);
    bool grows = has_color(vertices, vertices->color);
    while (grows && facet.vertex_count < count && facet.count < LDG_FACET_MAX_CORNERS)
        grows = has_color(vertices + facet.vertex_count, vertices->color) &&
                take_next(&facet, vertices, sense);
    return facet;
}
