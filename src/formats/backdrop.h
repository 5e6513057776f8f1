/* A level's extent and its background, for formats that have no endless one. */
#ifndef LDG_BACKDROP_H
#define LDG_BACKDROP_H

#include "ledgework_level.h"

#define LDG_BACKDROP_VERTICES 18

/* Its bounds and wherever a character goes, out to whole pixels. It is never empty. */
LdgBox ldg_level_extent(const LdgLevel *level);

/* Triangles, in `vertices`, that cover at least `box` with the background. None if it is clear. */
LdgMesh ldg_backdrop_mesh(const LdgBackground *background, LdgBox box,
                          LdgVertex vertices[LDG_BACKDROP_VERTICES]);

/* Out to multiples of `step`. */
LdgBox ldg_box_snap_out(LdgBox box, LdgFixed step);

#endif
