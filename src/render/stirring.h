/* The parts of a scene that may differ from tick to tick. Any thread may call this. */
#ifndef LDG_STIRRING_H
#define LDG_STIRRING_H

#include "scene.h"

/* Whole tiles of an image of that size, which cover its characters, their prints and puffs, and its
 * scenery that is animated or moves. */
cairo_region_t *ldg_find_stirring(const LdgLevel *level, const LdgStaging *staging, LdgView view,
                                  int width, int height);

#endif
