/* Moving things, pickups and a player's controls. */
#include "level_tour.h"

#include "ledgework.h"

#define TICKS 12

static void visit_sequence(Tour *tour, const LdgSequence *sequence)
{
    g_assert_true(ldg_item_sequence(tour->level, sequence->item) == sequence);
    int64_t tick = tour_tick(tour);
    LdgShift shift = ldg_sequence_shift(sequence, tick);
    tour_note_point(tour, ldg_shift_point(&shift, tour_point(tour)));
    tour_note_point(tour, ldg_sequence_progress(sequence, tick).position);
    uint32_t cursor = 0;
    for (const LdgSequenceStep *step; (step = ldg_sequence_next_ending(sequence, tick, &cursor));)
        tour_note_text(tour, step->event);
    const LdgLayer *layer = &tour->contents->layers[sequence->layer];
    g_assert_cmpuint(sequence->first_mesh + sequence->mesh_count, <=, layer->mesh_count);
    if (sequence->mesh_count > 0) {
        LdgVertex vertex = ldg_shift_vertex(&shift, *layer->meshes[sequence->first_mesh].vertices);
        tour_draw(tour, &(LdgMesh){.vertices = (LdgVertex[]){vertex, vertex, vertex},
                                   .vertex_count = 3,
                                   .picture = LDG_NO_INDEX});
    }
}

static void play_from(Tour *tour, LdgPoint place)
{
    const LdgWorld *world = ldg_level_world(tour->level);
    g_autofree void *moved = g_malloc(ldg_world_size(world));
    g_autofree void *memory = g_malloc(tour->contents->pose_size);
    g_autofree uint8_t *switched_off = g_malloc0(tour->contents->item_count / 8 + 1);
    LdgCharacter character = *tour->contents->characters;
    LdgAvatar avatar;
    LdgControls controls = {0};
    ldg_avatar_start(&avatar, tour->level, &character, 0, NULL);
    avatar.body.position = place;
    int64_t first = tour_tick(tour);
    first = MIN(first, INT64_MAX - TICKS);
    for (int64_t tick = first; tick < first + TICKS; tick++) {
        LdgScene scene = {ldg_world_at(world, tick, moved), switched_off};
        LdgPad pad = {tour_input(tour).move % 8000 * 50, tour_pick(tour, 4) ? 0 : INT32_MAX,
                      tour_pick(tour, 2)};
        ldg_avatar_step_in(&avatar, tour->level, &character, scene,
                           ldg_controls_input(&controls, &avatar.mover, &avatar.body, pad), memory);
        const LdgPickup *pickup =
            ldg_avatar_take_pickup(&avatar, tour->level, &character, switched_off);
        g_assert_true(!pickup || ldg_scene_is_off(scene, pickup->item));
        tour_note(tour, ldg_scene_cast_ray(scene, place, tour_point(tour), LDG_MASK_ALL, NULL));
    }
    tour_note_point(tour, avatar.body.position);
    tour_note_text(tour, character.kind);
}

void tour_machines(Tour *tour)
{
    uint32_t sequence_count, pickup_count, door_count;
    const LdgSequence *sequences = ldg_level_sequences(tour->level, &sequence_count);
    const LdgPickup *pickups = ldg_level_pickups(tour->level, &pickup_count);
    const LdgDoor *doors = ldg_level_doors(tour->level, &door_count);
    bool can_play = tour->contents->character_count > 0;
    if (door_count > 0)
        tour_note_text(tour, doors[tour_pick(tour, door_count)].name);
    if (sequence_count > 0) {
        const LdgSequence *sequence = &sequences[tour_pick(tour, sequence_count)];
        visit_sequence(tour, sequence);
        if (can_play)
            play_from(tour, tour_pick(tour, 4) ? sequence->pivot : tour_point(tour));
    }
    if (pickup_count > 0 && can_play) {
        LdgBox area = pickups[tour_pick(tour, pickup_count)].area;
        play_from(tour, (LdgPoint){area.left, area.bottom});
    }
}
