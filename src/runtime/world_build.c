/* A collision world apart from any level, for the editor. Games never link this. */
#include "level_build.h"
#include "sequences.h"

#include <stdlib.h>

/* A turning or scaling item's sweep has a piece for each such part of its steps' ticks. */
#define SLICES 24

/* ---- Sweeps ---- */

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

/* Its top is a hair higher than the part ever is, since a body that only stands on that is carried.
 */
static bool add_hull(Sweeper *sweeper, const LdgPiece *part, int32_t from, int32_t to,
                     bool is_curved)
{
    LdgWorld *world = sweeper->world;
    const LdgPoint *corners = ldg_piece_points(world->parts, part);
    int32_t stride = is_curved ? 1 : ldg_max(to - from, 1);
    uint32_t count = 2U * part->point_count * (uint32_t)((to - from) / stride + 1);
    sweeper->points.count = 0;
    LdgPoint *points = ldg_array_extend(&sweeper->points, &world->allocator, 2 * (size_t)count + 1,
                                        sizeof *points);
    if (!points)
        return false;
    for (int32_t time = from, at = 0; time <= to; time += stride) {
        LdgShift shift = ldg_sequence_shift_at(sweeper->sequence, time);
        for (uint32_t j = 0; j < part->point_count; j++, at += 2) {
            points[at] = points[at + 1] = ldg_shift_point(&shift, corners[j]);
            points[at].y -= points[at].y > -LDG_WORLD_EXTENT;
        }
    }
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

static bool add_sweeps(LdgWorld *world, const LdgItemShape *shape, uint32_t first_part,
                       bool is_searched)
{
    world->sweeps = world->sweeps ? world->sweeps : ldg_world_new(&world->allocator);
    if (!world->sweeps)
        return false;
    const LdgSequence *sequence = shape->sequence;
    uint32_t first = world->sweeps->pieces.count;
    Sweeper sweeper = {
        world, sequence, fingerprint(world->parts, first_part, sequence, shape->item->id), {0}};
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

/* ---- The world ---- */

static bool copy_sequences(LdgWorld *world, const LdgSource *source)
{
    uint32_t count = ldg_source_count(source, LDG_TABLE_SEQUENCES);
    uint32_t step_count = ldg_source_count(source, LDG_TABLE_SEQUENCE_STEPS);
    if (count == 0)
        return true;
    LdgSequence *sequences = ldg_allocate(
        &world->allocator, 1, count * sizeof(LdgSequence) + step_count * sizeof(LdgSequenceStep));
    if (!sequences)
        return false;
    world->sequences = world->own_sequences = sequences;
    world->sequence_count = count;
    LdgSequenceStep *step = (void *)(sequences + count);
    for (uint32_t i = 0; i < count; i++) {
        const LdgSequenceRow *row = ldg_source_row(source, LDG_TABLE_SEQUENCES, i);
        sequences[i] = row->sequence;
        sequences[i].steps = step;
        for (uint32_t j = 0; j < row->sequence.step_count; j++, step++) {
            *step = row->sequence.steps[j];
            step->event = "";
        }
    }
    return true;
}

static bool add_colliders(LdgWorld *world, const LdgSource *source, bool is_searched,
                          LdgPlacedCurve *scratch)
{
    LdgWalk walk = {.source = source};
    uint32_t number = 0;
    for (uint32_t i = 0; i < ldg_source_count(source, LDG_TABLE_LAYERS); i++) {
        const LdgLayerRow *layer = ldg_walk_take(&walk, LDG_TABLE_LAYERS, 1);
        for (uint32_t end = number + layer->item_count; number < end; number++) {
            LdgItemShape shape;
            ldg_walk_take_shape(&walk, &shape);
            if (shape.collision == LDG_COLLISION_NONE || ldg_layer_row_has_parallax(layer))
                continue;
            uint32_t first_part = world->parts ? world->parts->pieces.count : 0;
            if (!ldg_world_add_item(world, &shape, number, scratch) ||
                (shape.sequence && !add_sweeps(world, &shape, first_part, is_searched)))
                return false;
        }
    }
    return true;
}

LdgWorld *ldg_world_build(const LdgSource *source, bool is_searched)
{
    LdgWorld *world = ldg_world_new(source->allocator);
    LdgPlacedCurve scratch = {0};
    if (world &&
        !(copy_sequences(world, source) && add_colliders(world, source, is_searched, &scratch) &&
          ldg_world_finish(world) && (!world->sweeps || ldg_world_finish(world->sweeps)))) {
        ldg_world_free(world);
        world = NULL;
    }
    ldg_placed_curve_release(&scratch, source->allocator);
    return world;
}
