/* Geometry in doubles, for edits, which round their results once. Units are those of LdgFixed. */
#ifndef LDG_PLANE_H
#define LDG_PLANE_H

#include "fixed.h"

#include <glib.h>
#include <math.h>

/* A way from one place to another. */
typedef struct {
    double x, y;
} LdgPair;

/* Held within the world. */
static inline LdgFixed ldg_nearest_fixed(double value)
{
    return (LdgFixed)lround(fmax(-LDG_WORLD_EXTENT, fmin(LDG_WORLD_EXTENT, value)));
}

static inline LdgFixed ldg_whole_pixels(double value)
{
    return ldg_nearest_fixed(round(value / LDG_PIXEL) * LDG_PIXEL);
}

static inline LdgPair ldg_pair_between(LdgPoint from, LdgPoint to)
{
    return (LdgPair){(double)to.x - from.x, (double)to.y - from.y};
}

static inline double ldg_pair_dot(LdgPair a, LdgPair b)
{
    return a.x * b.x + a.y * b.y;
}

static inline LdgPair ldg_pair_turn(LdgPair way, LdgAngle angle)
{
    double sine = (double)ldg_sine(angle) / LDG_SINE_ONE;
    double cosine = (double)ldg_cosine(angle) / LDG_SINE_ONE;
    return (LdgPair){way.x * cosine - way.y * sine, way.x * sine + way.y * cosine};
}

static inline LdgPoint ldg_point_along(LdgPoint from, LdgPair way, double times)
{
    return (LdgPoint){ldg_nearest_fixed(from.x + way.x * times),
                      ldg_nearest_fixed(from.y + way.y * times)};
}

static inline LdgPoint ldg_point_plus(LdgPoint point, LdgPoint shift)
{
    return ldg_point_along(point, (LdgPair){shift.x, shift.y}, 1);
}

static inline LdgPoint ldg_point_minus(LdgPoint to, LdgPoint from)
{
    return ldg_point_along(to, (LdgPair){from.x, from.y}, -1);
}

static inline double ldg_point_distance(LdgPoint a, LdgPoint b)
{
    return hypot((double)b.x - a.x, (double)b.y - a.y);
}

/* How far along a segment its nearest point to `place` is, from 0 to 1. */
static inline double ldg_segment_share(LdgPoint from, LdgPoint to, LdgPoint place)
{
    LdgPair way = ldg_pair_between(from, to);
    double share =
        ldg_pair_dot(ldg_pair_between(from, place), way) / fmax(ldg_pair_dot(way, way), 1);
    return fmax(0, fmin(1, share));
}

static inline double ldg_segment_distance(LdgPoint from, LdgPoint to, LdgPoint place)
{
    double share = ldg_segment_share(from, to, place);
    return ldg_point_distance(ldg_point_along(from, ldg_pair_between(from, to), share), place);
}

/* A point on a seam between two rings is in just one of them. */
static inline bool ldg_ring_holds(const LdgPoint *ring, uint32_t count, LdgPoint point)
{
    bool is_inside = false;
    for (uint32_t i = 0; i < count; i++) {
        LdgPoint from = ring[i > 0 ? i - 1 : count - 1], to = ring[i];
        if ((from.y > point.y) != (to.y > point.y))
            is_inside ^= ldg_sign(ldg_turn(from, to, point)) == (to.y > from.y ? 1 : -1);
    }
    return is_inside;
}

static inline LdgPoint *ldg_points_in(const GArray *points)
{
    return (LdgPoint *)(void *)points->data;
}

/* For a table whose keys point to LdgPoints. */
static inline guint ldg_point_hash(gconstpointer key)
{
    const LdgPoint *point = key;
    return (guint)point->x * 0x9e3779b1U + (guint)point->y;
}

static inline gboolean ldg_point_matches(gconstpointer a, gconstpointer b)
{
    return ldg_point_equal(*(const LdgPoint *)a, *(const LdgPoint *)b);
}

#endif
