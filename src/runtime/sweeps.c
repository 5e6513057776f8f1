#include "sweeps.h"

#include <stdlib.h>

/* A step that turns or scales is swept in this many slices. */
#define SLICES 24

static int compare_points(const void *first, const void *second)
{
    const LdgPoint *a = first, *b = second;
    return a->x != b->x ? ldg_sign((int64_t)a->x - b->x) : ldg_sign((int64_t)a->y - b->y);
}

/* Andrew's monotone chain. `hull` has room for one more than the points. */
static uint32_t wrap(LdgPoint *points, uint32_t count, LdgPoint *hull)
{
    qsort(points, count, sizeof *points, compare_points);
    uint32_t size = 0;
    for (uint32_t half = 0; half < 2; half++) {
        uint32_t first = size;
        for (uint32_t i = 0; i < count; i++) {
            LdgPoint next = points[half ? count - 1 - i : i];
            while (size >= first + 2 && ldg_turn(hull[size - 2], hull[size - 1], next) <= 0)
                size--;
            hull[size++] = next;
        }
        size--;
    }
    return size;
}

static bool is_under_way(const LdgSequenceStep *step, int32_t time)
{
    return step->start <= time && time < step->start + step->ticks;
}

/* The end of the stretch from `time` on that one hull serves. A straight move needs no more than
 * its ends, and anything else is `is_curved`. */
static int32_t end_of_stretch(const LdgSequence *sequence, int32_t time, bool *is_curved)
{
    int32_t end = sequence->ticks;
    *is_curved = false;
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        const LdgSequenceStep *step = &sequence->steps[i];
        if (step->action >= LDG_ACTION_WAIT)
            continue;
        if (step->start > time)
            end = ldg_min(end, step->start);
        if (!is_under_way(step, time))
            continue;
        end = ldg_min(end, step->start + step->ticks);
        if (step->action != LDG_ACTION_MOVE) {
            *is_curved = true;
            end = ldg_min(end, time + step->ticks / SLICES + 1);
        }
    }
    return end;
}

typedef struct {
    LdgWorld *world;
    const LdgSequence *sequence;
    LdgId id;
    LdgArray points; /* scratch */
} Sweeper;

/* Along either axis. */
static LdgFixed distance_to_segment(LdgPoint point, LdgPoint from, LdgPoint to)
{
    int64_t x = (int64_t)to.x - from.x, y = (int64_t)to.y - from.y, whole = x * x + y * y;
    int64_t part = ((int64_t)point.x - from.x) * x + ((int64_t)point.y - from.y) * y;
    if (part > 0) {
        part = part < whole ? part : whole;
        from.x += ldg_sign(x) * ldg_portion(ldg_abs((int32_t)x), part, whole);
        from.y += ldg_sign(y) * ldg_portion(ldg_abs((int32_t)y), part, whole);
    }
    return ldg_max(ldg_abs(point.x - from.x), ldg_abs(point.y - from.y)) + 1;
}

/* The furthest that a corner strays from the straight way between its `ends`. */
static LdgFixed measure_bulge(const Sweeper *sweeper, const LdgPiece *part, const LdgPoint *ends,
                              int32_t from, int32_t to)
{
    const LdgPoint *corners = ldg_piece_points(sweeper->world->parts, part);
    LdgFixed most = 0;
    for (int32_t time = from + 1; time < to; time++) {
        LdgShift shift = ldg_sequence_shift_at(sweeper->sequence, time);
        for (uint32_t i = 0; i < part->point_count; i++)
            most = ldg_max(most, distance_to_segment(ldg_shift_point(&shift, corners[i]), ends[i],
                                                     ends[part->point_count + i]));
    }
    return most;
}

static LdgFixed in_world(int64_t place)
{
    return ldg_clamp(place, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
}

/* Its top is a hair higher than the part ever is, since a body that only stands on that is carried.
 */
static bool add_hull(Sweeper *sweeper, const LdgPiece *part, int32_t from, int32_t to,
                     bool is_curved)
{
    LdgWorld *world = sweeper->world;
    const LdgPoint *corners = ldg_piece_points(world->parts, part);
    uint32_t end_count = 2U * part->point_count, count = 4 * end_count;
    sweeper->points.count = 0;
    LdgPoint *ends = ldg_array_extend(&sweeper->points, &world->allocator,
                                      end_count + 2 * (size_t)count + 1, sizeof *ends);
    if (!ends)
        return false;
    LdgShift shifts[] = {ldg_sequence_shift_at(sweeper->sequence, from),
                         ldg_sequence_shift_at(sweeper->sequence, to)};
    for (uint32_t i = 0; i < end_count; i++)
        ends[i] = ldg_shift_point(&shifts[i / part->point_count], corners[i % part->point_count]);
    int64_t bulge = is_curved ? measure_bulge(sweeper, part, ends, from, to) : 0;
    LdgPoint *points = ends + end_count;
    for (uint32_t i = 0; i < count; i++)
        points[i] = (LdgPoint){in_world(ends[i / 4].x + (i & 1 ? bulge : -bulge)),
                               in_world(ends[i / 4].y + (i & 2 ? bulge : -bulge - 1))};
    uint32_t size = wrap(points, count, points + count), first = world->sweeps->pieces.count;
    if (size >= 3 && !ldg_world_add(world->sweeps, sweeper->id, part->item, LDG_COLLISION_HAZARD,
                                    points + count, size))
        return false;
    for (uint32_t i = first; i < world->sweeps->pieces.count; i++)
        ((LdgPiece *)world->sweeps->pieces.data)[i].is_sweep = true;
    return true;
}

static LdgId mix(LdgId hash, const int32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ (uint32_t)values[i]) * UINT64_C(0x100000001b3);
    return hash;
}

#define MIX(hash, ...)                                                                             \
    mix(hash, (const int32_t[]){__VA_ARGS__},                                                      \
        sizeof(const int32_t[]){__VA_ARGS__} / sizeof(int32_t))

/* Its sweeps go by this id. It differs as soon as the item does at any tick, so that whatever
 * follows changes to pieces sees that too. */
static LdgId fingerprint(const LdgWorld *parts, uint32_t first_part, const LdgSequence *sequence,
                         LdgId id)
{
    id = MIX(id, (int32_t)sequence->play, sequence->offset, sequence->pivot.x, sequence->pivot.y,
             sequence->axis);
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        const LdgSequenceStep *step = &sequence->steps[i];
        id = MIX(id, (int32_t)step->action, step->to.x, step->to.y, step->scale_x, step->scale_y,
                 step->angle, (int32_t)step->easing, step->start, step->ticks);
    }
    for (uint32_t i = first_part; i < parts->pieces.count; i++) {
        const LdgPiece *part = ldg_world_piece(parts, i);
        const LdgPoint *points = ldg_piece_points(parts, part);
        for (uint32_t j = 0; j < part->point_count; j++)
            id = MIX(id, points[j].x, points[j].y, part->collision);
    }
    return id;
}

bool ldg_world_add_sweeps(LdgWorld *world, LdgId id, const LdgSequence *sequence,
                          uint32_t first_part, bool is_searched)
{
    world->sweeps = world->sweeps ? world->sweeps : ldg_world_new(&world->allocator);
    if (!world->sweeps)
        return false;
    uint32_t first = world->sweeps->pieces.count;
    Sweeper sweeper = {world, sequence, fingerprint(world->parts, first_part, sequence, id), {0}};
    bool has_memory = true, is_curved;
    int32_t time = 0;
    do {
        int32_t end = end_of_stretch(sequence, time, &is_curved);
        for (uint32_t i = first_part; has_memory && i < world->parts->pieces.count; i++)
            has_memory = add_hull(&sweeper, ldg_world_piece(world->parts, i), time, end, is_curved);
        time = end;
    } while (has_memory && time < sequence->ticks);
    ldg_array_release(&sweeper.points, &world->allocator);
    return has_memory && (!is_searched || ldg_world_copy(world, world->sweeps, first,
                                                         world->sweeps->pieces.count - first, 0));
}

bool ldg_world_finish_sweeps(LdgWorld *world)
{
    if (!world->sweeps)
        return true;
    uint32_t count = 0;
    LdgBox *boxes =
        ldg_allocate(&world->allocator, world->pieces.count, sizeof(LdgBox) + sizeof(uint32_t));
    if (!boxes)
        return false;
    uint32_t *pieces = (void *)(boxes + world->pieces.count);
    for (uint32_t i = 0; i < world->pieces.count; i++) {
        boxes[count] = ldg_world_piece(world, i)->bounds;
        pieces[count] = i;
        count += !ldg_world_piece(world, i)->is_sweep;
    }
    bool has_memory =
        ldg_box_tree_build(&world->unswept, boxes, sizeof *boxes, count, &world->allocator);
    ldg_box_tree_renumber(&world->unswept, pieces);
    ldg_release(&world->allocator, boxes);
    return has_memory && (world->sweeps->tree.nodes || ldg_world_finish(world->sweeps));
}
