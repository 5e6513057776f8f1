/* What a change would look like, shown over the canvas without being made. It is the pixels in
 * which two sketches differ, so it is clipped, blended and covered just as the change will be. */
#ifndef LDG_GHOST_H
#define LDG_GHOST_H

#include "pen.h"
#include "sketch.h"

typedef struct LdgGhost LdgGhost;

/* Only within `area` of the canvas. */
LdgGhost *ldg_ghost_new(const LdgSketch *before, const LdgSketch *after, LdgCamera camera,
                        LdgArea area);
void ldg_ghost_free(LdgGhost *ghost);

void ldg_ghost_draw(const LdgGhost *ghost, cairo_t *cr);

#endif
