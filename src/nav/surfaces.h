/* Surfaces are what a character goes along both ways without leaving it: chains of spans, and
 * poles.
 */
#ifndef LDG_SURFACES_H
#define LDG_SURFACES_H

#include "glide.h"
#include "poles.h"
#include "spans.h"

/* Its spans go from left to right. From the end of one, a single tick gets to the next. A pole
 * has none. */
typedef struct {
    LdgBox bounds;
    uint32_t first_span, span_count;
} LdgSurface;

typedef struct {
    LdgPoint point;
    uint32_t surface;
} LdgPlace;

/* A span as it was found, in the order of the pieces. */
typedef struct {
    uint32_t span;  /* where it is now */
    uint32_t right; /* the next loose one of its surface, or LDG_NO_INDEX */
} LdgLooseSpan;

/* All the ground of one movement in one scene. It borrows the scene. */
typedef struct {
    LdgMover mover;
    LdgScene scene;
    GArray *spans;    /* LdgSpan, surface by surface */
    GArray *surfaces; /* LdgSurface: the poles come last */
    LdgBoxTree tree;  /* over the spans */
    uint32_t first_pole;
    LdgBoxTree pole_tree; /* over the surfaces from there on */
    LdgLooseSpan *loose;  /* for ldg_ground_follow() */
} LdgGround;

void ldg_ground_init(LdgGround *ground, const LdgMover *mover, LdgScene scene);
void ldg_ground_clear(LdgGround *ground);

static inline const LdgSpan *ldg_ground_span(const LdgGround *ground, uint32_t index)
{
    return &g_array_index(ground->spans, LdgSpan, index);
}

static inline const LdgSurface *ldg_ground_surface(const LdgGround *ground, uint32_t index)
{
    return &g_array_index(ground->surfaces, LdgSurface, index);
}

/* The next span whose bounds meet `box`, or NULL. `cursor` starts at 0. */
static inline const LdgSpan *ldg_ground_next(const LdgGround *ground, LdgBox box, uint32_t *cursor)
{
    uint32_t index = ldg_box_tree_next(&ground->tree, box, cursor);
    return index == LDG_NO_INDEX ? NULL : ldg_ground_span(ground, index);
}

static inline bool ldg_ground_is_pole(const LdgGround *ground, uint32_t surface)
{
    return surface >= ground->first_pole;
}

/* The next pole that meets `box`, as a surface; or LDG_NO_INDEX. */
static inline uint32_t ldg_ground_next_pole(const LdgGround *ground, LdgBox box, uint32_t *cursor)
{
    uint32_t index = ldg_box_tree_next(&ground->pole_tree, box, cursor);
    return index == LDG_NO_INDEX ? index : ground->first_pole + index;
}

/* Its place nearest to `y`. */
LdgPlace ldg_ground_pole_place(const LdgGround *ground, uint32_t pole, LdgFixed y);

/* The nearest that a climber gets to by going sideways, or LDG_NO_INDEX. */
uint32_t ldg_ground_nearest_pole(const LdgGround *ground, const LdgProbe *probe, LdgPoint point);

/* At rest there. */
LdgBody ldg_ground_body_at(const LdgGround *ground, LdgPlace place);

/* No flight from below this gets anywhere. */
LdgFixed ldg_ground_floor(const LdgGround *ground);

/* Puts an array of their numbers in order. */
void ldg_sort_surfaces(GArray *surfaces);

/* A surface as the runtime holds it: LdgSpanRows. */
GArray *ldg_ground_list_span_rows(const LdgGround *ground, uint32_t surface);

/* The rest are not for poles. */

/* The span of a surface that holds `x`; or the one to the left of it, or else the first. */
const LdgSpan *ldg_ground_span_at(const LdgGround *ground, uint32_t surface, LdgFixed x);

/* The place on a surface at `x`, or next to it. Its y may be a rounding error from the mover's. */
LdgPoint ldg_ground_place(const LdgGround *ground, uint32_t surface, LdgFixed x);

/* Whether a standing body is on that span. Where spans cross, it may be on two. */
bool ldg_span_holds(const LdgSpan *span, LdgPoint point);

/* The span that a standing body is on, or NULL. */
const LdgSpan *ldg_ground_locate(const LdgGround *ground, LdgPoint point);

/* Where one tick can take a walker from the end of a span, onto another: nearest first. */
typedef struct {
    const LdgSpan *span;
    LdgPoint point;
} LdgStepOver;

void ldg_ground_step_over(const LdgGround *ground, LdgProbe *probe, const LdgSpan *from, int way,
                          GArray *found);

#endif
