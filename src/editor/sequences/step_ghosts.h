/* A convoy on the canvas: where it starts, and a ghost of it at the end of each beat that takes it
 * somewhere. Points are in the canvas's units. */
#ifndef LDG_STEP_GHOSTS_H
#define LDG_STEP_GHOSTS_H

#include "sequencer.h"
#include "transform_box.h"

typedef struct {
    LdgBeat beat; /* empty for the start */
    LdgTransform pose;
    LdgShift shift;
    LdgTransformBox box;  /* as it shows */
    LdgVector badge;      /* which has the number of its first step */
    cairo_surface_t *art; /* or NULL */
} LdgStepGhost;

/* For one sketch and one camera. */
typedef struct {
    LdgSketch *sketch;
    LdgCamera camera;
    uint32_t layer; /* the first item's */
    LdgView view;   /* of that */
    LdgItemSequence *motion;
    GArray *convoy;        /* LdgId */
    LdgTransformBox frame; /* round it in the world, as it was placed, along the motion's axis */
    GArray *ghosts;        /* LdgStepGhost: the start, and then the others in order */
} LdgStepGhosts;

/* NULL if the sequencer has no convoy. */
LdgStepGhosts *ldg_step_ghosts_new(LdgSequencer *sequencer, const LdgSketch *sketch,
                                   LdgCamera camera);
void ldg_step_ghosts_free(LdgStepGhosts *ghosts);

static inline const LdgStepGhost *ldg_step_ghost(const LdgStepGhosts *ghosts, uint32_t index)
{
    return &g_array_index(ghosts->ghosts, LdgStepGhost, index);
}

typedef enum {
    LDG_GHOST_NOTHING,
    LDG_GHOST_BODY,
    LDG_GHOST_GRIP,
    LDG_GHOST_KNOB,
    LDG_GHOST_PIVOT,
} LdgGhostPart;

typedef struct {
    LdgGhostPart part;
    uint32_t ghost;
    LdgGrip grip;
} LdgGhostHit;

/* The ghost of the `current` step has the handles, or the start does if there is no other. */
LdgGhostHit ldg_step_ghosts_pick(const LdgStepGhosts *ghosts, uint32_t current, LdgVector point);

/* With the way between them. */
void ldg_draw_step_ghosts(cairo_t *cr, const LdgStepGhosts *ghosts, uint32_t current,
                          LdgGhostHit hovered);

#endif
