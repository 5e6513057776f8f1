/* Loose items that follow each other in the order and move alike, so that they are drawn as one
 * and no seam shows between them. */
#ifndef LDG_LOOSE_RUN_H
#define LDG_LOOSE_RUN_H

#include "loose.h"

/* It borrows from its sketch. */
typedef struct {
    const LdgSketch *sketch;
    uint32_t layer;
    GPtrArray *cutouts;     /* its items', each followed by its films */
    const LdgCutout *front; /* its last item's */
    LdgSequence *sequence;  /* or NULL */
    LdgBox extent, cover;   /* see ldg_cutout_extent() */
    bool has_clips;
} LdgLooseRun;

/* The LdgLooseRuns of a layer that ever meet `box`, from back to front. The caller frees each. */
GPtrArray *ldg_sketch_list_runs(const LdgSketch *sketch, uint32_t layer, LdgBox box,
                                LdgLooseState state);
void ldg_loose_run_free(LdgLooseRun *run);

/* Draws over the whole of an ARGB32 image surface, with its clips as they are at that tick. */
void ldg_loose_run_draw(const LdgLooseRun *run, const LdgShift *shift, int64_t tick,
                        cairo_surface_t *image, LdgView view);

#endif
