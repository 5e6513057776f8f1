/* The lie of the ground around a body's feet. A body is a box, so on a slope or on stairs only its
 * corner touches. Lengths are in px from the middle of its feet, and down is positive. */
#ifndef LDG_CONTOUR_H
#define LDG_CONTOUR_H

#include "pose_math.h"
#include "world.h"

#define LDG_CONTOUR_POSTS 33
#define LDG_CONTOUR_EDGES 64

typedef struct {
    float left, right;
    float y, slope; /* at x = 0 */
} LdgContourEdge;

typedef struct {
    LdgContourEdge edges[LDG_CONTOUR_EDGES]; /* gentle tops, which may lie over each other */
    int edge_count;
    uint32_t work; /* the corners that were looked at to find those */
    /* The ground that a walker would come to, at places that are fixed in the world. Past a drop or
     * a wall it carries on level. */
    float posts[LDG_CONTOUR_POSTS];
    float slopes[LDG_CONTOUR_POSTS];
    float first_x, spacing;
    float step; /* how far it can rise or fall from one post to the next */
} LdgContour;

/* Returns false if there is nothing to follow: the ground is out of reach, or it is level with the
 * feet and lies under the whole body. */
bool ldg_contour_trace(LdgContour *contour, LdgScene scene, const LdgMovement *movement,
                       LdgVector feet);

/* The ground at `x`, as a line. */
LdgContourEdge ldg_contour_at(const LdgContour *contour, float x);

/* The nearest place to `x` that has ground under it, or `x` if none has. */
float ldg_contour_nearest(const LdgContour *contour, float x);

/* The highest stair that begins between `x` and `toe`, or else the ground at `x`. */
LdgContourEdge ldg_contour_tread(const LdgContour *contour, float x, float toe);

/* Its height and its slope at `x`, blurred over `radius` to either side, so that they have no
 * jumps. Stairs have no slope. */
float ldg_contour_mean(const LdgContour *contour, float x, float radius);
float ldg_contour_mean_slope(const LdgContour *contour, float x, float radius);

static inline float ldg_contour_edge_y(LdgContourEdge edge, float x)
{
    return edge.y + edge.slope * x;
}

#endif
