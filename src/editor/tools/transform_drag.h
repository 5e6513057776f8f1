/* One drag that moves, scales or rotates the selection. */
#ifndef LDG_TRANSFORM_DRAG_H
#define LDG_TRANSFORM_DRAG_H

#include "selection_shape.h"

typedef enum {
    LDG_DRAG_MOVE,
    LDG_DRAG_SCALE,
    LDG_DRAG_ROTATE,
} LdgDragKind;

/* How the pointer took hold of the selection. */
typedef struct {
    LdgDragKind kind;
    LdgGrip grip;    /* for scaling */
    LdgId item;      /* for moving: the one under the pointer, or 0 */
    LdgVector point; /* on the canvas */
} LdgHold;

typedef struct LdgTransformDrag LdgTransformDrag;

/* Takes over `shape`, whose count is not 0. */
LdgTransformDrag *ldg_transform_drag_new(LdgBench *bench, LdgSelectionShape *shape, LdgHold hold);
void ldg_transform_drag_free(LdgTransformDrag *drag);

/* The first previews it, and the second makes it a step. */
void ldg_transform_drag_update(LdgTransformDrag *drag, const LdgPointer *pointer);
void ldg_transform_drag_finish(LdgTransformDrag *drag);

void ldg_transform_drag_draw(const LdgTransformDrag *drag, cairo_t *cr);
const char *ldg_transform_drag_get_cursor(const LdgTransformDrag *drag);

#endif
