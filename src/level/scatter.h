/* Where the stamp puts things. */
#ifndef LDG_SCATTER_H
#define LDG_SCATTER_H

#include "edit.h"

#define LDG_MAX_SCATTERED 2000

typedef struct {
    LdgFixed spacing;  /* along the path; above 0 */
    LdgScale scale;    /* each is larger or smaller by up to this share; below 1 */
    LdgAngle rotation; /* and turned either way by up to this */
    bool flips;        /* and half of them are mirrored */
    uint32_t seed;
} LdgScatter;

/* LdgTransforms that vary `base`, from the first point of a path on. A longer path only adds to
 * them, up to LDG_MAX_SCATTERED. */
GArray *ldg_scatter_along(const LdgPoint *path, uint32_t count, LdgTransform base,
                          LdgScatter scatter);

/* A colour that is darker than `tint` by up to `spread`, a share, and a little off its hue. `index`
 * is the place of its copy along the path. */
LdgColor ldg_scatter_tint(LdgColor tint, LdgScale spread, uint32_t seed, uint32_t index);

/* Makes a path of LdgPoints a straight one, at a multiple of 15 degrees, and gives that in radians.
 */
double ldg_straighten_path(GArray *path);

/* Finds the top of the ground that `place` is in or else above, among the solid and one-way shapes
 * in `items`, but for the objects of one model, which may be LDG_NO_INDEX. Ids that the document
 * lacks are passed over. It changes `place` only if there is any. */
bool ldg_drop_to_ground(const LdgDocument *document, LdgIds items, uint32_t ignored_model,
                        LdgPoint *place);

/* Moves `transform` so that the middle of the bottom of `box`, in its own space, is at `place`. */
LdgTransform ldg_stand_at(LdgTransform transform, LdgBox box, LdgPoint place);

#endif
