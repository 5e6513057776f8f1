/* How an object's picture is cut into quads, along each of its sides. */
#ifndef LDG_TILING_H
#define LDG_TILING_H

#include "ledgework_types.h"

/* Of one object. Where more would be needed, the picture is laid at twice its size, or four times.
 */
#define LDG_MAX_TILES 4096

/* The values of LdgModelRow's `scaling`. */
enum {
    LDG_ROW_STRETCH,
    LDG_ROW_REPEAT,
    LDG_ROW_NINE_SLICE,
};

typedef struct {
    uint32_t count;
    int64_t step; /* for a picture that repeats: the size of each tile, as a scale */
} LdgTileSide;

typedef struct {
    LdgTileSide across, down;
} LdgTiling;

LdgTiling ldg_tiling_of(int scaling, const LdgTransform *transform);

/* What an object adds to a level's count of points: its outline, and each quad but the first. */
uint32_t ldg_count_object_points(uint32_t outline_count, int scaling,
                                 const LdgTransform *transform);

#endif
