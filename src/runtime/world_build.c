/* A collision world apart from any level, for the editor. Games never link this. */
#include "level_build.h"
#include "sweeps.h"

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
                (shape.sequence && !ldg_world_add_sweeps(world, shape.item->id, shape.sequence,
                                                         first_part, is_searched)))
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
          ldg_world_finish(world) && ldg_world_finish_sweeps(world))) {
        ldg_world_free(world);
        world = NULL;
    }
    ldg_placed_curve_release(&scratch, source->allocator);
    return world;
}
