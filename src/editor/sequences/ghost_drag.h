/* One drag of a ghost, of one of its handles, or of the pivot. Each moment is a preview. */
#ifndef LDG_GHOST_DRAG_H
#define LDG_GHOST_DRAG_H

#include "step_ghosts.h"
#include "tool.h"

typedef struct LdgGhostDrag LdgGhostDrag;

/* The button went down at `place`. `pose` is that of what it took hold of, which for the start may
 * be the convoy as it shows at the tick. A drag of the start adds a last step, and one with `adds`
 * a step after the ghost's. */
LdgGhostDrag *ldg_ghost_drag_new(LdgBench *bench, const LdgStepGhosts *ghosts, LdgGhostHit hit,
                                 LdgTransform pose, LdgPoint place, bool adds);
void ldg_ghost_drag_free(LdgGhostDrag *drag);

void ldg_ghost_drag_update(LdgGhostDrag *drag, const LdgPointer *pointer);

/* Makes its preview a step to undo. */
void ldg_ghost_drag_finish(LdgGhostDrag *drag);

/* What it snaps to, and the goal in words. */
void ldg_ghost_drag_draw(const LdgGhostDrag *drag, cairo_t *cr);

#endif
