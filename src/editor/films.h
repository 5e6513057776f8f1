/* Keeps the coats, the decals and the paint overlay of a sketch that is being made in step with its
 * items. `earlier` is the sketch that it follows, or NULL. */
#ifndef LDG_FILMS_H
#define LDG_FILMS_H

#include "excerpt.h"
#include "sketch.h"

/* One layer's, or its overlay. `changes` has the LdgCutoutChanges from the layer `was` of
 * `earlier`, which is LDG_NO_INDEX for a new one. */
void ldg_follow_coats(LdgSketch *sketch, uint32_t layer, LdgExcerptType type,
                      const LdgSketch *earlier, uint32_t was, const GArray *changes);

/* Those of all layers, and the strays. `changes` has such an array for each layer. */
void ldg_follow_decals(LdgSketch *sketch, const LdgSketch *earlier, const GPtrArray *changes);

#endif
