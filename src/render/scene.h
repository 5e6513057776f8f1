/* A whole level as a game shows it. */
#ifndef LDG_SCENE_H
#define LDG_SCENE_H

#include "scenery.h"

/* Draws the background, and each visible layer and then its characters, as they are at that tick,
 * over the whole of an ARGB32 image surface. The camera is at the middle of the image. */
void ldg_draw_scene(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                    int64_t tick, LdgView view);

/* How a scene differs from the game's, for a recording that loops. */
typedef struct {
    int64_t tick;
    const LdgCharacter *alone; /* the only character that shows, or NULL for all */
    /* Scenery is sped up or slowed down by at most a quarter, if it then comes round in
     * `loop_ticks`. With 0 it is left alone. Sequences always are, since characters ride them. */
    int64_t loop_start, loop_ticks;
} LdgStaging;

/* Whether a character shows, and with it its prints and puffs. */
bool ldg_is_staged(const LdgStaging *staging, const LdgLevel *level, const LdgCharacter *character);

void ldg_draw_staged_scene(cairo_surface_t *image, const LdgLevel *level, LdgPictures *pictures,
                           const LdgStaging *staging, LdgView view);

/* Replaces one part of such an image, and leaves the rest as it is. */
void ldg_redraw_staged_part(cairo_surface_t *image, cairo_rectangle_int_t part,
                            const LdgLevel *level, LdgPictures *pictures, const LdgStaging *staging,
                            LdgView view);

/* That of an animated object, or NULL if it stays where it is. */
const LdgSequence *ldg_find_object_sequence(const LdgLevel *level, const LdgAnimatedObject *object);

/* The tick at which an object is shown. */
int64_t ldg_staged_tick(const LdgStaging *staging, const LdgAnimatedObject *object);

#endif
