/* Random painted items, and what wins on them, worked out without the runtime. Numbers are px. */
#ifndef LDG_TEST_DAUBS_H
#define LDG_TEST_DAUBS_H

#include "drawn.h"

#define DAUB_RECEIVERS 3
#define DAUB_REACH 400 /* every one lies within so much of the origin */

/* Its receivers are "a", "b" and "c", and the first two have `coat`, the text of an object. Its one
 * item is a concave polygon, turned, stretched and often mirrored, with strokes and patches. */
char *daub_members(uint32_t seed, const char *coat);

typedef enum {
    DAUB_NONE = -1,   /* on the face, where nothing wins */
    DAUB_OFF = -2,    /* off the face */
    DAUB_UNSURE = -3, /* on the edge of the face, or within `margin` of that of some paint */
} DaubAnswer;

/* The receiver that wins at a place of the world on such a level, or a DaubAnswer. */
int daub_winner(uint32_t seed, double x, double y, double margin);

#endif
