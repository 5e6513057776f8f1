/* What a game asks of a loaded level. Nothing here allocates. */
#include "level_build.h"
#include "mover.h"
#include "sort.h"

#include <string.h>

const LdgContents *ldg_level_contents(const LdgLevel *level)
{
    return &level->contents;
}

const LdgWorld *ldg_level_world(const LdgLevel *level)
{
    return level->world;
}

const LdgCharacter *ldg_level_find_character(const LdgLevel *level, const char *name)
{
    for (uint32_t i = 0; i < level->contents.character_count; i++)
        if (strcmp(level->contents.characters[i].name, name) == 0)
            return &level->contents.characters[i];
    return NULL;
}

const LdgMarker *ldg_level_find_marker(const LdgLevel *level, const char *name)
{
    for (uint32_t i = 0; i < level->contents.marker_count; i++)
        if (strcmp(level->contents.markers[i].name, name) == 0)
            return &level->contents.markers[i];
    return NULL;
}

LdgBox ldg_marker_area(const LdgLevel *level, const LdgMarker *marker)
{
    return level->areas[marker - level->contents.markers];
}

const LdgSequence *ldg_level_sequences(const LdgLevel *level, uint32_t *count)
{
    *count = level->sequence_count;
    return level->sequences;
}

const LdgSequence *ldg_item_sequence(const LdgLevel *level, uint32_t item)
{
    return ldg_find_sequence(level->sequences, level->sequence_count, item);
}

/* Gives the new count. */
static uint32_t note(uint32_t *indices, uint32_t capacity, uint32_t count, uint32_t index)
{
    if (count < capacity)
        indices[count] = index;
    return count + 1;
}

uint32_t ldg_level_find_meshes(const LdgLevel *level, uint32_t layer, LdgBox view,
                               uint32_t *indices, uint32_t capacity)
{
    if (layer >= level->contents.layer_count || ldg_box_is_empty(view))
        return 0;
    uint32_t count = 0, cursor = 0, index;
    while ((index = ldg_box_tree_next(&level->trees[layer], view, &cursor)) != LDG_NO_INDEX)
        if (!level->contents.layers[layer].meshes[index].moves)
            count = note(indices, capacity, count, index);
    for (uint32_t i = 0; i < level->sequence_count; i++) {
        const LdgSequence *sequence = &level->sequences[i];
        for (uint32_t j = 0; sequence->layer == layer && ldg_boxes_meet(sequence->bounds, view) &&
                             j < sequence->mesh_count;
             j++)
            count = note(indices, capacity, count, sequence->first_mesh + j);
    }
    if (count <= capacity)
        ldg_sort(indices, count, NULL);
    return count;
}

LdgFrame ldg_level_stand(const LdgLevel *level, const LdgCharacter *character, int64_t *work)
{
    LdgBody body = {.position = character->position,
                    .mode = character->hovers ? LDG_MODE_GROUND : LDG_MODE_AIR};
    LdgMover mover;
    if (!character->hovers && ldg_mover_init(&mover, &character->movement, NULL))
        ldg_find_footing(&mover, (LdgScene){level->world, NULL}, character->position, &body, work);
    return (LdgFrame){.position = body.position,
                      .mode = (uint8_t)body.mode,
                      .facing = character->faces_left ? -1 : 1};
}

uint32_t ldg_character_lap_tick(const LdgCharacter *character, int64_t tick)
{
    int64_t length = character->track_ticks;
    return length ? (uint32_t)(((tick % length + character->offset) % length + length) % length)
                  : 0;
}

LdgFrame ldg_character_frame(const LdgLevel *level, const LdgCharacter *character, int64_t tick)
{
    if (character->track_ticks)
        return character->track[ldg_character_lap_tick(character, tick)];
    /* A game may ask about a copy that it has changed. */
    size_t index =
        ((uintptr_t)character - (uintptr_t)level->contents.characters) / sizeof *character;
    return level->stands && index < level->contents.character_count
               ? level->stands[index]
               : ldg_level_stand(level, character, &(int64_t){0});
}

const LdgStop *ldg_character_stop(const LdgCharacter *character, int64_t tick, int32_t *waited)
{
    const LdgLap *lap = &character->lap;
    int32_t now = (int32_t)ldg_character_lap_tick(character, tick), end = 0;
    for (uint32_t leg = 0; character->track_ticks && leg < lap->stop_count; leg++) {
        const LdgStop *from = &lap->stops[leg], *to = &lap->stops[(leg + 1) % lap->stop_count];
        int32_t start = end;
        for (uint32_t i = 0; i < from->step_count; i++)
            end += lap->steps[from->first_step + i].ticks;
        int32_t arrival =
            (end - start < to->wait ? start : end - to->wait) % (int32_t)character->track_ticks;
        if (now != arrival && (now < arrival || now >= end || to->wait == 0))
            continue;
        if (waited)
            *waited = now - arrival;
        return to;
    }
    return NULL;
}
