#include "bed.h"

#include "imprint.h"
#include "level_build.h"
#include "pose_math.h"

#define SIDE_POINTS (LDG_BED_POINTS / 2)
#define FINEST 60       /* an end or a bend is found to within this */
#define STRAIGHT 40     /* ground that strays no further from a line goes on along it */
#define SEAM 400        /* a print carries on over a riser that is no higher */
#define MOST_PROBES 100 /* to each side */

typedef struct {
    const LdgPaintwork *paintwork;
    LdgTopSearch *search;
    uint32_t receiver;
    int64_t paint_work; /* of asking for the receiver once */
} Bed;

static uint32_t receiver_on(const Bed *bed, const LdgTop *top)
{
    bed->search->work -= bed->paint_work;
    return top->piece->tops_ladder
               ? LDG_NO_INDEX
               : ldg_paintwork_receiver_at(bed->paintwork, top->piece->item, top->point);
}

/* Tries to go so far to the right along the line of `top`. Only the finest move may leave it. */
static bool move_on(const Bed *bed, const LdgTop *top, LdgFixed by, LdgTop *next)
{
    LdgPoint near = {top->point.x + by, ldg_clamp(top->point.y + (int64_t)(top->slope * by),
                                                  -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
    return ldg_find_top(bed->search, near, SEAM, next) &&
           (ldg_abs(by) <= FINEST || ldg_abs(next->point.y - near.y) <= STRAIGHT) &&
           receiver_on(bed, next) == bed->receiver;
}

/* Writes the bends and then the end, from `points` on in the direction of `way`. With no room for
 * more bends, the last stretch cuts across them. */
static void follow(const Bed *bed, LdgTop top, double length, int way, LdgPoint *points)
{
    LdgFixed stride = (LdgFixed)(length / 2) + 1, longest = stride;
    int bends = 0;
    for (int probe = 0; probe < MOST_PROBES; probe++) {
        double stretch = sqrt(1 + top.slope * top.slope);
        LdgFixed by = ldg_min(stride, (LdgFixed)(length / stretch));
        LdgTop next;
        if (by <= 0)
            break;
        if (!move_on(bed, &top, way * by, &next)) {
            if (by <= FINEST)
                break;
            stride = by / 2;
            continue;
        }
        length -= by * stretch;
        if (fabs(next.slope - top.slope) > 0.02 && bends + 1 < SIDE_POINTS)
            points[(ptrdiff_t)way * bends++] = next.point;
        stride = by <= FINEST ? longest : stride;
        top = next;
    }
    for (; bends < SIDE_POINTS; bends++)
        points[(ptrdiff_t)way * bends] = top.point;
}

static int64_t count_parts(const LdgParts *parts, LdgBox box)
{
    int64_t count = 0;
    for (uint32_t cursor = 0; ldg_parts_next(parts, box, &cursor);)
        count++;
    return count;
}

void ldg_make_bed(const LdgLevel *level, LdgTopSearch *search, LdgTop top, LdgFootstep *step)
{
    Bed bed = {&level->paintwork, search, LDG_NO_INDEX, 0};
    step->position = top.point;
    step->angle =
        ldg_nearest_whole(ldg_vector_angle((LdgVector){1, (float)top.slope}) * LDG_DEGREE);
    step->item = top.piece->item;
    step->receiver = bed.receiver = receiver_on(&bed, &top);
    LdgFixed half = bed.receiver == LDG_NO_INDEX
                        ? 0
                        : ldg_step_size(step, level->contents.receivers[bed.receiver].size.x) / 2;
    LdgBox near = ldg_box_grow(ldg_box_between(top.point, top.point), half, half);
    bed.paint_work =
        count_parts(&bed.paintwork->strokes, near) + count_parts(&bed.paintwork->faces, near);
    search->work -= bed.paint_work;
    follow(&bed, top, half, -1, step->bed + SIDE_POINTS - 1);
    follow(&bed, top, half, 1, step->bed + SIDE_POINTS);
}
