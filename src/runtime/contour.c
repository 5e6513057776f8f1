#include "contour.h"

#include <float.h>

#define LEVEL 0.05F /* px: nearer than this is the same height */

static LdgFixed fixed_of(float pixels)
{
    return ldg_nearest_whole(pixels * LDG_PIXEL);
}

/* How far it is above or below the feet, at its nearest to them. */
static float remoteness_of(LdgContourEdge edge)
{
    return fabsf(ldg_contour_edge_y(edge, fminf(fmaxf(0, edge.left), edge.right)));
}

/* Among many small tiles there is room only for those that are nearest to the level of the feet. */
static void keep_edge(LdgContour *contour, LdgContourEdge edge)
{
    if (contour->edge_count < LDG_CONTOUR_EDGES) {
        contour->edges[contour->edge_count++] = edge;
        return;
    }
    LdgContourEdge *furthest = contour->edges;
    for (int i = 1; i < LDG_CONTOUR_EDGES; i++)
        if (remoteness_of(contour->edges[i]) > remoteness_of(*furthest))
            furthest = &contour->edges[i];
    if (remoteness_of(edge) < remoteness_of(*furthest))
        *furthest = edge;
}

static void add_tops(LdgContour *contour, const LdgWorld *world, const LdgPiece *piece,
                     LdgPoint feet, float steepest)
{
    const LdgPoint *points = ldg_piece_points(world, piece);
    float right = contour->first_x + contour->spacing * (LDG_CONTOUR_POSTS - 1);
    for (uint32_t i = 0; i < piece->point_count; i++) {
        LdgPoint a = points[i], b = points[(i + 1) % piece->point_count];
        if (b.x <= a.x)
            continue;
        double slope = ((double)b.y - a.y) / ((double)b.x - a.x);
        double left = ((double)a.x - feet.x) / LDG_PIXEL;
        LdgContourEdge edge = {(float)left, (float)(((double)b.x - feet.x) / LDG_PIXEL),
                               (float)(((double)a.y - feet.y) / LDG_PIXEL - slope * left),
                               (float)slope};
        if (fabsf(edge.slope) <= steepest && edge.right >= contour->first_x && edge.left <= right)
            keep_edge(contour, edge);
    }
}

static void gather_tops(LdgContour *contour, LdgScene scene, LdgPoint feet, float reach,
                        float steepest)
{
    LdgBox near = ldg_box_grow(ldg_box_between(feet, feet), fixed_of(reach), fixed_of(reach));
    uint32_t cursor = 0;
    contour->edge_count = 0;
    contour->work = 0;
    for (const LdgPiece *piece; (piece = ldg_scene_next(scene, near, &cursor, NULL));) {
        contour->work += piece->point_count;
        if (ldg_piece_is_firm(piece))
            add_tops(contour, scene.world, piece, feet, steepest);
    }
}

/* Where the bottom of the box touches the ground, or comes nearest to it. */
static bool find_support(const LdgContour *contour, float half_width, LdgVector *support)
{
    *support = (LdgVector){0, contour->step};
    for (int i = 0; i < contour->edge_count; i++) {
        LdgContourEdge edge = contour->edges[i];
        float left = fmaxf(edge.left, -half_width), right = fminf(edge.right, half_width);
        float x = edge.slope > 0 ? left : edge.slope < 0 ? right : fminf(fmaxf(0, left), right);
        float y = ldg_contour_edge_y(edge, x), gain = fabsf(support->y) - fabsf(y);
        if (left <= right && (gain > LEVEL || (gain > -LEVEL && fabsf(x) < fabsf(support->x))))
            *support = (LdgVector){x, y};
    }
    return support->y < contour->step;
}

/* The highest ground at `x` within a step of `y`, or else level with `y`. */
static LdgContourEdge ground_near(const LdgContour *contour, float x, float y)
{
    LdgContourEdge found = {x, x, y, 0};
    float highest = y + contour->step;
    for (int i = 0; i < contour->edge_count; i++) {
        LdgContourEdge edge = contour->edges[i];
        float there = ldg_contour_edge_y(edge, x);
        if (edge.left <= x && x <= edge.right && there <= highest && there >= y - contour->step) {
            found = edge;
            highest = there;
        }
    }
    return found;
}

static float post_x(const LdgContour *contour, int post)
{
    return contour->first_x + contour->spacing * (float)post;
}

/* The last at or to the left of `x`, short of the very last. */
static int post_before(const LdgContour *contour, float x)
{
    float posts = (x - contour->first_x) / contour->spacing;
    return (int)fminf(fmaxf(posts, 0), LDG_CONTOUR_POSTS - 2);
}

/* Returns whether any of the posts is off the level of the feet. */
static bool walk_out(LdgContour *contour, int post, int way, float y)
{
    bool is_uneven = false;
    for (; post >= 0 && post < LDG_CONTOUR_POSTS; post += way) {
        float x = post_x(contour, post);
        LdgContourEdge ground = ground_near(contour, x, y);
        y = contour->posts[post] = ldg_contour_edge_y(ground, x);
        contour->slopes[post] = ground.slope;
        is_uneven |= fabsf(y) > LEVEL;
    }
    return is_uneven;
}

static bool is_all_level(const LdgContour *contour)
{
    for (int i = 0; i < contour->edge_count; i++) {
        float off = fabsf(contour->edges[i].y);
        if (contour->edges[i].slope != 0 || (off > LEVEL && off <= contour->step))
            return false;
    }
    return true;
}

static bool has_ground_at(const LdgContour *contour, float x)
{
    LdgContourEdge ground = ground_near(contour, x, 0);
    return ground.left < ground.right;
}

bool ldg_contour_trace(LdgContour *contour, LdgScene scene, const LdgMovement *movement,
                       LdgVector feet)
{
    float half_width = ldg_pixels(movement->width) / 2;
    float reach = fmaxf(half_width * 1.25F, ldg_pixels(movement->height) * 0.75F);
    LdgVector rise = ldg_direction((float)movement->max_slope / LDG_DEGREE + 0.5F);
    float steepest = rise.y / rise.x;
    contour->spacing = 2 * reach / (LDG_CONTOUR_POSTS - 1);
    contour->first_x = -reach - fmodf(feet.x, contour->spacing);
    gather_tops(contour, scene, (LdgPoint){fixed_of(feet.x), fixed_of(feet.y)},
                reach + contour->spacing, steepest);
    /* No more than this, or feet would go on a platform that the body passes under. */
    float climb = 0;
    for (int i = 0; i < contour->edge_count; i++)
        climb = fmaxf(climb, fabsf(contour->edges[i].slope) * contour->spacing);
    contour->step = ldg_pixels(movement->step_height) + climb + LEVEL;

    LdgVector support;
    bool is_at_brink = !has_ground_at(contour, -half_width) || !has_ground_at(contour, half_width);
    if ((is_all_level(contour) && !is_at_brink) ||
        !find_support(contour, half_width + LEVEL, &support))
        return false;
    int post = post_before(contour, support.x);
    bool to_the_left = walk_out(contour, post, -1, support.y);
    bool to_the_right = walk_out(contour, post + 1, 1, support.y);
    return to_the_left || to_the_right || is_at_brink;
}

static float height_near(const LdgContour *contour, float x)
{
    return contour->posts[post_before(contour, x + contour->spacing / 2)];
}

LdgContourEdge ldg_contour_at(const LdgContour *contour, float x)
{
    return ground_near(contour, x, height_near(contour, x));
}

float ldg_contour_nearest(const LdgContour *contour, float x)
{
    float nearest = x, least = FLT_MAX;
    for (int i = 0; i < contour->edge_count; i++) {
        LdgContourEdge edge = contour->edges[i];
        float at = fminf(fmaxf(x, edge.left), edge.right);
        if (fabsf(at - x) < least &&
            fabsf(ldg_contour_edge_y(edge, at) - height_near(contour, at)) <= contour->step) {
            nearest = at;
            least = fabsf(at - x);
        }
    }
    return nearest;
}

LdgContourEdge ldg_contour_tread(const LdgContour *contour, float x, float toe)
{
    LdgContourEdge ground = ldg_contour_at(contour, x), tread = ground;
    float highest = contour->spacing;
    for (int i = 0; i < contour->edge_count; i++) {
        LdgContourEdge edge = contour->edges[i];
        float nose = toe > x ? edge.left : edge.right;
        float rise = ldg_contour_edge_y(ground, nose) - ldg_contour_edge_y(edge, nose);
        if ((nose - x) * (nose - toe) < 0 && rise > highest && rise <= contour->step) {
            tread = edge;
            highest = rise;
        }
    }
    return tread;
}

static float blur(const LdgContour *contour, const float *values, float x, float radius)
{
    radius = fmaxf(radius, contour->spacing);
    float sum = 0, weights = 0;
    for (int post = post_before(contour, x - radius); post <= post_before(contour, x + radius) + 1;
         post++) {
        float weight = fmaxf(1 - fabsf(post_x(contour, post) - x) / radius, 1e-6F);
        sum += weight * values[post];
        weights += weight;
    }
    return sum / weights;
}

float ldg_contour_mean(const LdgContour *contour, float x, float radius)
{
    return blur(contour, contour->posts, x, radius);
}

float ldg_contour_mean_slope(const LdgContour *contour, float x, float radius)
{
    return blur(contour, contour->slopes, x, radius);
}
