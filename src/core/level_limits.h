/* The most that a level may hold, in any form. docs/binary-format.md states them. See also
 * LDG_MAX_OUTLINE_POINTS in shape.h and LDG_MAX_LAP_TICKS in ledgework_types.h. */
#ifndef LDG_LEVEL_LIMITS_H
#define LDG_LEVEL_LIMITS_H

#define LDG_MAX_ITEMS 4000000
#define LDG_MAX_CHARACTERS 100000
#define LDG_MAX_LAYERS 10000
#define LDG_MAX_MODELS 1000000
#define LDG_MAX_KINDS 10000
#define LDG_MAX_RECEIVERS 10000
#define LDG_MAX_PICTURES 1000000
#define LDG_MAX_PREFABS 100000
#define LDG_MAX_LIBRARIES 1000
#define LDG_MAX_ANIMATIONS 100000

/* Of each table of baked rows, in all animations together. */
#define LDG_MAX_ANIMATION_ROWS 20000000

/* Of an edge strip, and of its offset either way. */
#define LDG_MAX_STRIP_HEIGHT (10000 * LDG_PIXEL)

#define LDG_MAX_SIGHT (10000 * LDG_PIXEL)

/* Prints that show at once behind one character, and particles in one puff. */
#define LDG_MAX_PRINTS 64
#define LDG_MAX_PUFF_COUNT 32

/* Of a print's sides, a particle's size, and a coat's feather. */
#define LDG_MAX_MARK_SIZE (1000 * LDG_PIXEL)
#define LDG_MAX_PUFF_TIME 10000 /* ms */

/* In all polygons and objects together. A polygon counts the points of its curves too, and an
 * object as tiling.h says. The models' own outlines, and the strokes, may each have as many again.
 */
#define LDG_MAX_POINTS 20000000

/* Each of these in all: strokes, `receives`, `via` and `needed_by`; laps' stops, steps and runs;
 * and patrols' pins, links and areas together. */
#define LDG_MAX_ENTRIES 8000000

/* In all laps together. */
#define LDG_MAX_TRACK_TICKS 20000000

/* Of working out how all characters animate: see score_work.h. It is enough for the longest laps
 * with a built-in figure. */
#define LDG_MAX_SCORE_WORK 25000000

/* Of projecting all decals: about one for each corner that is looked at, and more for each triangle
 * that is made. What would come after that is left out, so no edit keeps a level from loading. */
#define LDG_MAX_DECAL_WORK 200000000
#define LDG_DECAL_TRIANGLE_WORK 100

/* Bytes of UTF-8. */
#define LDG_MAX_STRING_LENGTH (1 << 20)
#define LDG_MAX_PATH_LENGTH 1024

/* Bytes of a .ldg file, and of all its chunks once inflated. */
#define LDG_MAX_FILE_SIZE (1 << 29)
#define LDG_MAX_UNPACKED_SIZE (1 << 30)

#endif
