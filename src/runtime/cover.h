/* How much of a coat shows where, on a grid of the world.
 *
 * Cover follows from how far a place is from where other paint wins, and from the top of the
 * ground. So it does not depend on how the paint was cut into patches, or the ground into items. */
#ifndef LDG_COVER_H
#define LDG_COVER_H

#include "brows.h"

#define LDG_CELL (64 * LDG_PIXEL)
#define LDG_FINEST_STEP (2 * LDG_PIXEL)
#define LDG_SIDE_KNOTS (LDG_CELL / LDG_FINEST_STEP + 1)
#define LDG_CELL_KNOTS (LDG_SIDE_KNOTS * LDG_SIDE_KNOTS)

/* Paint is looked at in square spots, of which a feather has four, and up to eleven from a knot. */
#define LDG_FINEST_SPOT (3 * LDG_PIXEL / 4)
#define LDG_SIGHT_SPOTS 11
#define LDG_SIDE_SPOTS (LDG_CELL / LDG_FINEST_SPOT + 2 * LDG_SIGHT_SPOTS + 2)

/* A coat at a point depends on nothing that is farther away: on the paint of its item and of the
 * others in its layer, and, if it has a depth, on the solids there. */
static inline LdgFixed ldg_coat_reach(LdgFixed feather, LdgFixed depth)
{
    return 4 * feather + 2 * depth + 4 * LDG_PIXEL;
}

/* A narrower rim would fall between the knots of the grid, so it is cut sharp instead. */
static inline bool ldg_coat_is_sharp(const LdgCoatRow *coat)
{
    return coat->feather < LDG_FINEST_STEP;
}

/* One receiver's coat on one item. */
typedef struct {
    const LdgPaintwork *paintwork;
    const LdgBrows *brows;
    const LdgReceiverRow *receivers;
    const LdgPainted *painted;
    uint32_t receiver;
    int64_t *work; /* what is left */
} LdgCoatJob;

/* What paint is to a coat. It runs on under the rim of a later coat, so that no bare line shows. */
typedef enum {
    LDG_GROUND_OWN,
    LDG_GROUND_BARE,
    LDG_GROUND_HIDDEN, /* by an opaque coat, or one with a much wider rim */
    LDG_GROUND_VEILED, /* by another */
    LDG_GROUND_SORTS,
} LdgGroundSort;

/* A part of the world's grid, with a knot at each step. */
typedef struct {
    LdgBox box;
    LdgFixed step;
    int32_t columns, rows; /* in knots */
    /* Row by row: the coat is absent below 0 and whole above 1. It runs on past both, so that a
     * fade may be narrower than a step. */
    float cover[LDG_CELL_KNOTS];
    /* Scratch: how far each knot is from each sort of ground, and from a brow. */
    float ways[LDG_GROUND_SORTS][LDG_CELL_KNOTS], brow[LDG_CELL_KNOTS];
    /* Scratch: a grid of the world that holds the cell and what is in sight of it. */
    LdgPoint first_spot;
    LdgFixed spot_size, sight;
    int32_t spot_columns, spot_rows;
    uint64_t spots[LDG_SIDE_SPOTS * LDG_SIDE_SPOTS];
} LdgCell;

/* False if the coat is sure to be absent from a box. */
bool ldg_cover_may_meet(const LdgCoatJob *job, LdgBox box);

/* True only if it fades nowhere in a box. A sharp one may still end there. */
bool ldg_cover_is_even(const LdgCoatJob *job, LdgBox box);

/* `box` lies within one square of LDG_CELL. The cell gets the steps that it touches. */
void ldg_cover_measure(const LdgCoatJob *job, LdgBox box, LdgCell *cell);

#endif
