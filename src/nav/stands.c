#include "stands.h"

#include "lap.h"
#include "messages.h"

LdgBox ldg_mark_places(const LdgMovement *movement, const LdgLandmark *mark)
{
    LdgBox area = ldg_box_centred(mark->position, mark->size);
    return ldg_box_union(ldg_covering_places(movement, (LdgPoint){area.left, area.top}),
                         ldg_covering_places(movement, (LdgPoint){area.right, area.bottom}));
}

bool ldg_stands_at_mark(const LdgMovement *movement, const LdgLandmark *mark, LdgPoint feet)
{
    return ldg_boxes_meet(ldg_mark_places(movement, mark), ldg_box_between(feet, feet));
}

/* One that the ground has risen over comes up, by as much as the body's height. */
bool ldg_pin_footing(const LdgMover *mover, LdgScene scene, const LdgPin *pin, LdgPoint *footing)
{
    LdgFooting found = LDG_FOOTING_BURIED;
    for (int quarters = 0; quarters <= 4 && found == LDG_FOOTING_BURIED; quarters++) {
        LdgPoint start = {pin->place.x, pin->place.y - mover->movement.height / 4 * quarters};
        LdgBody body;
        found = ldg_mover_place(mover, scene, start, &body);
        *footing = body.position;
    }
    return found == LDG_FOOTING_FOUND;
}

bool ldg_stands_at_pin(const LdgMover *mover, LdgScene scene, const LdgPin *pin, LdgPoint feet)
{
    LdgPoint footing;
    return ldg_point_equal(pin->place, feet) ||
           (ldg_pin_footing(mover, scene, pin, &footing) &&
            ldg_boxes_meet(ldg_start_bounds(mover, footing), ldg_box_between(feet, feet)));
}

/* The best place so far. Any on the beat is better than any off it. */
typedef struct {
    const LdgBeat *beat;
    LdgPlace place;
    int rank; /* -1 for none; an LdgAccess off the beat; or ON_BEAT */
    int64_t distance;
} Best;

#define ON_BEAT (LDG_RETURNABLE + 1)

static int rank_of(const LdgBeat *beat, LdgPlace place)
{
    return ldg_beat_has(beat, place) ? ON_BEAT : beat->reach->access[place.surface];
}

static void offer(Best *best, LdgPlace place, int rank, int64_t distance)
{
    if (rank > best->rank || (rank == best->rank && distance < best->distance))
        *best = (Best){best->beat, place, rank, distance};
}

static LdgGrounding conclude(const Best *best, LdgPlace *place)
{
    *place = best->place;
    return best->rank == ON_BEAT ? LDG_ON_BEAT : best->rank < 0 ? LDG_NO_GROUND : LDG_OFF_BEAT;
}

LdgGrounding ldg_stand_exactly(const LdgBeat *beat, LdgPoint feet, LdgPlace *place)
{
    Best best = {.beat = beat, .rank = -1};
    LdgBox around = ldg_box_grow(ldg_box_between(feet, feet), 0, LDG_PIXEL);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ldg_beat_ground(beat), around, &cursor));) {
        LdgPlace here = {feet, span->surface};
        if (ldg_span_holds(span, feet))
            offer(&best, here, rank_of(beat, here),
                  ldg_abs(ldg_face_y(span->face, feet.x) - feet.y));
    }
    return conclude(&best, place);
}

static void offer_upright(Best *best, const LdgSpan *span, LdgRange range, LdgPoint point)
{
    if (range.left > range.right)
        return;
    LdgPlace place = {ldg_span_place(span, ldg_clamp(point.x, range.left, range.right)),
                      span->surface};
    offer(best, place, rank_of(best->beat, place),
          ldg_abs(place.point.x - point.x) + (int64_t)ldg_abs(place.point.y - point.y) / 4);
}

LdgGrounding ldg_stand_within(const LdgBeat *beat, LdgBox feet, LdgPoint point, LdgPlace *place)
{
    Best best = {.beat = beat, .rank = -1};
    /* A little less than all, so that a place rounded onto a slope is still within. */
    feet = ldg_box_grow(feet, 0, -LDG_BRINK / 2);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ldg_beat_ground(beat), feet, &cursor));) {
        LdgRange range = {MAX(span->bounds.left, feet.left), MIN(span->bounds.right, feet.right)};
        range = ldg_face_range(span->face, range, feet.top, feet.bottom);
        offer_upright(&best, span, range, point);
        for (uint32_t i = beat->first_stretch[span->surface];
             i < beat->first_stretch[span->surface + 1]; i++)
            offer_upright(&best, span, ldg_range_overlap(range, ldg_beat_stretch(beat, i)->range),
                          point);
    }
    return conclude(&best, place);
}

/* ---- Near the pointer ---- */

/* The x of the foot of the perpendicular. */
static LdgFixed project(const LdgSpan *span, LdgPoint point)
{
    LdgPoint a = ldg_span_place(span, span->bounds.left);
    LdgPoint b = ldg_span_place(span, span->bounds.right);
    double dx = (double)b.x - a.x, dy = (double)b.y - a.y;
    if (a.y == b.y)
        return point.x;
    double along =
        (((double)point.x - a.x) * dx + ((double)point.y - a.y) * dy) / (dx * dx + dy * dy);
    return a.x + (LdgFixed)(CLAMP(along, 0, 1) * dx);
}

static void offer_nearest(Best *best, const LdgSpan *span, LdgRange range, LdgPoint point)
{
    range = ldg_range_overlap(range, (LdgRange){span->bounds.left, span->bounds.right});
    if (range.left > range.right)
        return;
    LdgPoint feet = ldg_span_place(span, ldg_clamp(project(span, point), range.left, range.right));
    offer(best, (LdgPlace){feet, span->surface}, 0,
          ldg_length((int64_t)feet.x - point.x, (int64_t)feet.y - point.y));
}

/* Leaves the middle of the feet over the ledge. */
static LdgRange without_edges(const LdgBeat *beat, const LdgStretch *stretch)
{
    int64_t inset = ldg_beat_ground(beat)->mover.movement.width / 2;
    LdgBox bounds = ldg_ground_surface(ldg_beat_ground(beat), stretch->surface)->bounds;
    LdgRange range = stretch->range;
    inset = MIN(inset, ldg_range_width(range) / 2);
    return (LdgRange){ldg_clamp(bounds.left + inset, range.left, range.right),
                      ldg_clamp(bounds.right - inset, range.left, range.right)};
}

bool ldg_stand_near(const LdgBeat *beat, LdgPoint point, LdgFixed range, LdgPlace *place,
                    const char **excuse)
{
    const LdgGround *ground = ldg_beat_ground(beat);
    point = (LdgPoint){ldg_clamp(point.x, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                       ldg_clamp(point.y, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
    Best any = {.beat = beat, .rank = -1}, best = any;
    LdgBox around = ldg_box_grow(ldg_box_between(point, point), range, range);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, around, &cursor));) {
        offer_nearest(&any, span, (LdgRange){span->bounds.left, span->bounds.right}, point);
        for (uint32_t i = beat->first_stretch[span->surface];
             i < beat->first_stretch[span->surface + 1]; i++)
            if (ldg_beat_stretch(beat, i)->access == LDG_RETURNABLE)
                offer_nearest(&best, span, without_edges(beat, ldg_beat_stretch(beat, i)), point);
    }
    bool found = best.rank == 0 && best.distance <= range;
    *excuse = any.rank == 0 && !ldg_beat_has(beat, any.place) ? ldg_beat_excuse(beat, any.place)
              : found                                         ? NULL
                      : _("there is no ground to stand on there");
    if (found) {
        LdgProbe probe;
        ldg_probe_init(&probe, &ground->mover, ground->scene, 0);
        *place = (LdgPlace){ldg_exact_place(&probe, best.place.point), best.place.surface};
    }
    return found;
}
