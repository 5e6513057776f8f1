/* How a body gets along the ground to an exact place. Patrols and chases both walk by this. */
#ifndef LDG_GLIDE_H
#define LDG_GLIDE_H

#include "graph_rows.h"
#include "mover.h"

/* Where faces coincide, the mover may stand on the other one, so far up or down. */
#define LDG_GROUND_TOLERANCE 4

/* Mends that rounding error, as the mover would stand there. */
LdgPoint ldg_exact_place(LdgProbe *probe, LdgPoint point);

/* A tick that is only tried. It counts against the probe's work even in empty air, and fails once
 * that is spent. */
bool ldg_try_tick(LdgProbe *probe, LdgBody *body, LdgInput input);

/* The spans of one surface; at least one. */
typedef struct {
    const LdgSpanRow *spans;
    uint32_t count;
} LdgChain;

/* The span that holds `x`; or the one to the left of it, or else the first. */
const LdgSpanRow *ldg_chain_span(LdgChain chain, LdgFixed x);

/* Its place nearest to `x`. */
LdgPoint ldg_span_row_place(const LdgSpanRow *span, LdgFixed x);

/* Whether a standing body is on it. */
bool ldg_chain_holds(LdgChain chain, LdgPoint feet);

/* A move that ends at rest at `x`. For a body that does not accelerate, it is one stride. */
typedef struct {
    LdgFixed x;
    LdgFixed pace; /* the most px in a tick */
} LdgGlide;

/* The fastest with which it still stops there. */
LdgInput ldg_glide_input(const LdgMover *mover, const LdgBody *body, LdgGlide glide);

/* At rest, or able to stop at once. */
static inline bool ldg_body_is_still(const LdgMover *mover, const LdgBody *body)
{
    return mover->ground_rate == 0 || body->speed_x == 0;
}

/* Finds one that takes a body towards `goal` and that the mover plays without meeting or leaving
 * anything. There is always one from rest, in the scene that the chain was made for. */
bool ldg_choose_glide(LdgProbe *probe, LdgChain chain, const LdgBody *body, LdgGlide goal,
                      LdgGlide *glide);

#endif
