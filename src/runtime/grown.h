/* A piece grown by a body's box: the places where the middle of the feet must not be. The body is
 * then a point. A piece grows as it is asked about, so one world serves bodies of every size. */
#ifndef LDG_GROWN_H
#define LDG_GROWN_H

#include "world.h"

/* A box stands on a corner only if that lies this far inside its width. */
#define LDG_BRINK (LDG_PIXEL / 10)

#define LDG_MAX_TOP_FACES (LDG_MAX_PIECE_POINTS + 1)

/* An edge of a grown piece, clockwise: the piece is on its right, and a top runs left to right. */
typedef struct {
    LdgPoint from, to;
} LdgFace;

/* The faces of a grown piece that are gentle enough to stand on, from left to right. */
typedef struct {
    LdgFace faces[LDG_MAX_TOP_FACES];
    int count;
    LdgFixed left, right; /* their ends: the brinks */
    int runs_on;          /* -1 or 1 for an end that is none, since its platform rises on from it */
} LdgTop;

/* Where a line is inside a grown piece: strictly between these. Rounded outward. */
typedef struct {
    int32_t enter; /* -1 if it starts inside */
    int32_t leave; /* one more than its span if it ends inside */
    LdgFace face;  /* that it enters by */
} LdgCrossing;

/* The box around a body whose feet are anywhere in `feet`. */
static inline LdgBox ldg_body_bounds(const LdgMovement *movement, LdgBox feet)
{
    return (LdgBox){feet.left - movement->width / 2, feet.top - movement->height,
                    feet.right + (movement->width + 1) / 2, feet.bottom};
}

/* The places of the feet at which the body meets `box`. */
static inline LdgBox ldg_grown_bounds(const LdgMovement *movement, LdgBox box)
{
    return (LdgBox){box.left - (movement->width + 1) / 2, box.top, box.right + movement->width / 2,
                    box.bottom + movement->height};
}

/* The y of a face at an x within it, rounded out of the piece. */
static inline LdgFixed ldg_face_y(LdgFace face, LdgFixed x)
{
    int64_t run = (int64_t)face.to.x - face.from.x, rise = (int64_t)face.to.y - face.from.y;
    if (rise == 0 || run == 0)
        return face.from.y;
    int64_t product = rise * ((int64_t)x - face.from.x);
    return (LdgFixed)(face.from.y +
                      (run > 0 ? ldg_div_floor(product, run) : ldg_div_ceil(-product, -run)));
}

/* How far x changes along a face that is not level, as y changes by `dy`; rounded outward. */
int64_t ldg_face_run(LdgFace face, LdgFixed dy);

/* Whether it slopes by at most max_slope, as a floor or as a ceiling. */
bool ldg_face_is_gentle(const LdgMover *mover, LdgFace face);

/* Whether a one-way piece stops a body at that face. The side of a leaning ladder is no wall. */
static inline bool ldg_platform_holds(const LdgMover *mover, const LdgPiece *piece, LdgFace face)
{
    return face.to.x > face.from.x && (!piece->tops_ladder || ldg_face_is_gentle(mover, face));
}

/* False if there is none. */
bool ldg_grown_top(const LdgMover *mover, const LdgWorld *world, const LdgPiece *piece,
                   LdgTop *top);

/* The face at an x from one brink to the other. */
LdgFace ldg_top_face(const LdgTop *top, LdgFixed x);

/* Whether the line from `a` to `b` gets inside, and where, with `a` at 0 and `b` at `span`. To
 * touch is not to be inside. A line that enters exactly at a corner enters by the upper face. */
bool ldg_grown_cross(const LdgMovement *movement, const LdgWorld *world, const LdgPiece *piece,
                     LdgPoint a, LdgPoint b, int32_t span, LdgCrossing *crossing);

#endif
