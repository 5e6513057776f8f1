/* A whole level as a game shows it. */
#ifndef LDG_SCENE_H
#define LDG_SCENE_H

#include "scenery.h"

/* Draws the background, and each visible layer and then its characters, as they are at that tick,
 * over the whole of an ARGB32 image surface. The camera is at the middle of the image. */
void ldg_draw_scene(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                    int64_t tick, LdgView view);

#endif
