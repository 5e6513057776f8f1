/* The first stage of the search: every stretch of a face that a body can stand on. */
#ifndef LDG_SPANS_H
#define LDG_SPANS_H

#include "mover.h"
#include "range.h"

#include <glib.h>

/* The part of `range` where a top face lies from `top` to `bottom`, to within rounding. */
LdgRange ldg_face_range(LdgFace face, LdgRange range, LdgFixed top, LdgFixed bottom);

/* Ground that lies within a step under a platform. It is no span, but a body that lands on it steps
 * up, so a jump that falls short of the platform may still get there. */
typedef struct {
    LdgBox bounds; /* empty for none */
    LdgFace face;
} LdgSill;

/* A stretch of a gentle face that is clear of solids and hazards, and that no higher ground within
 * a step would take the walker from. So the mover goes from any place on it to any other. */
typedef struct {
    LdgBox bounds; /* it runs from `left` to `right` */
    LdgFace face;
    uint32_t surface;
    bool one_way;
    uint32_t piece; /* in the world */
    LdgSill sill;   /* the lowest under it */
} LdgSpan;

/* LdgSpan, in no surface yet and in the order of their pieces: of all, or of those that are marked.
 */
GArray *ldg_find_spans(const LdgMover *mover, LdgScene scene, const bool *marked);

/* Marks the pieces whose spans may differ, now that pieces with these LdgBoxes have come or gone.
 */
bool *ldg_find_disturbed(const LdgMover *mover, const LdgWorld *world, const GArray *boxes);

/* Over an array whose elements begin with a box, as spans do. */
void ldg_index_spans(LdgBoxTree *tree, GArray *spans);

/* Where a body may come down to get onto it. */
static inline LdgBox ldg_span_landings(const LdgSpan *span)
{
    return ldg_box_union(span->bounds, span->sill.bounds);
}

/* Its place nearest to `x`. */
static inline LdgPoint ldg_span_place(const LdgSpan *span, LdgFixed x)
{
    x = ldg_clamp(x, span->bounds.left, span->bounds.right);
    return (LdgPoint){x, ldg_face_y(span->face, x)};
}

#endif
