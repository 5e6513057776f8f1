#include "outline_list.h"

#include "ledgework_shapes.h"
#include "plane.h"

/* A run of points that stays this near to a line comes from rounding, as along turned tiles. */
#define STRAIGHT 10.0

LdgOutlineList ldg_outline_list_new(void)
{
    return (LdgOutlineList){g_array_new(false, false, sizeof(LdgOutlineRow)),
                            g_array_new(false, false, sizeof(LdgPoint))};
}

void ldg_outline_list_clear(LdgOutlineList *list)
{
    g_clear_pointer(&list->rows, g_array_unref);
    g_clear_pointer(&list->points, g_array_unref);
}

static bool is_straight(const LdgPoint *points, uint32_t first, uint32_t last)
{
    for (uint32_t i = first + 1; i < last; i++)
        if (ldg_segment_distance(points[first], points[last], points[i]) > STRAIGHT)
            return false;
    return true;
}

/* By doubling and then halving, since the usual splitting is quadratic on a long row of teeth. */
static uint32_t find_end_of_run(const LdgPoint *points, uint32_t first, uint32_t count)
{
    uint32_t last = first + 1, step = 1;
    for (; last + step < count && is_straight(points, first, last + step); step *= 2)
        last += step;
    while (step /= 2)
        if (last + step < count && is_straight(points, first, last + step))
            last += step;
    return last;
}

/* Each of these three works in place on a line, keeps its ends, and returns how many are left. */
static uint32_t straighten(LdgPoint *points, uint32_t count)
{
    uint32_t kept = 1;
    for (uint32_t at = 0; at + 1 < count;) {
        at = find_end_of_run(points, at, count);
        points[kept++] = points[at];
    }
    return kept;
}

static bool are_near(LdgPoint a, LdgPoint b)
{
    return ldg_point_distance(a, b) < LDG_OUTLINE_SPACING;
}

/* Of two that are too near, it keeps the sharper corner. A point takes the place of only one other,
 * so that a fine curve is not worn away. */
static uint32_t space_out(LdgPoint *points, uint32_t count)
{
    uint32_t kept = 1;
    bool is_settled = true;
    for (uint32_t i = 1; i + 1 < count; i++) {
        LdgPoint point = points[i], next = points[i + 1], *latest = &points[kept - 1];
        if (!are_near(*latest, point)) {
            points[kept++] = point;
            is_settled = false;
        } else if (!is_settled && !are_near(latest[-1], point) &&
                   ldg_segment_distance(latest[-1], point, *latest) <
                       ldg_segment_distance(*latest, next, point)) {
            *latest = point;
            is_settled = true;
        }
    }
    while (kept > 0 && are_near(points[kept - 1], points[count - 1]))
        kept--;
    points[kept] = points[count - 1];
    return kept + 1;
}

static uint32_t tidy_line(LdgPoint *points, uint32_t count)
{
    for (uint32_t before = 0; count != before && count >= 2;) {
        before = count;
        count = space_out(points, straighten(points, count));
    }
    return count;
}

/* A loop is a line from its sharpest corner back to there. */
static uint32_t find_sharpest(const LdgPoint *ring, uint32_t count)
{
    uint32_t sharpest = 0;
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        double offset =
            ldg_segment_distance(ring[(i + count - 1) % count], ring[(i + 1) % count], ring[i]);
        sharpest = offset > most ? i : sharpest;
        most = fmax(most, offset);
    }
    return sharpest;
}

/* That corner may itself turn out straight, so it goes round again. */
static uint32_t tidy_loop(LdgPoint *ring, uint32_t count)
{
    g_autofree LdgPoint *line = g_new(LdgPoint, count + 1);
    for (uint32_t before = 0; count != before && count >= 3;) {
        uint32_t first = find_sharpest(ring, count);
        for (uint32_t i = 0; i <= count; i++)
            line[i] = ring[(first + i) % count];
        before = count;
        count = tidy_line(line, count + 1) - 1;
        memcpy(ring, line, count * sizeof *ring);
    }
    return count;
}

bool ldg_outline_list_add(LdgOutlineList *list, LdgOutlineRow row, const LdgPoint *points,
                          uint32_t count)
{
    guint first = list->points->len;
    g_array_append_vals(list->points, points, count);
    LdgPoint *added = ldg_points_in(list->points) + first;
    for (uint32_t i = 0; i < count; i++)
        added[i] = (LdgPoint){ldg_nearest_fixed(added[i].x), ldg_nearest_fixed(added[i].y)};
    bool is_loop = row.collision != LDG_COLLISION_ONE_WAY;
    row.point_count = is_loop ? tidy_loop(added, count) : tidy_line(added, count);
    bool is_kept = row.point_count >= 2U + is_loop &&
                   (!is_loop || ldg_is_anticlockwise(added, row.point_count) ==
                                    ldg_is_anticlockwise(points, count));
    g_array_set_size(list->points, first + (is_kept ? row.point_count : 0));
    if (is_kept)
        g_array_append_val(list->rows, row);
    return is_kept;
}
