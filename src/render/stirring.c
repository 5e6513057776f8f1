#include "stirring.h"

#include "fixed.h"
#include "likeness.h"
#include "motion.h"

#include <math.h>

#define TILE 16 /* pixels; smaller ones would shatter the region */

typedef struct {
    const LdgLevel *level;
    const LdgStaging *staging;
    LdgView view;
    LdgArea whole;
    cairo_region_t *region;
} Search;

/* With a pixel to spare for smooth edges. */
static void add_box(const Search *search, LdgBox box, LdgView view)
{
    LdgArea area = ldg_view_from_box(view, box);
    double left = fmax(floor((area.left - 1) / TILE) * TILE, 0);
    double top = fmax(floor((area.top - 1) / TILE) * TILE, 0);
    double right = fmin(ceil((area.right + 1) / TILE) * TILE, search->whole.right);
    double bottom = fmin(ceil((area.bottom + 1) / TILE) * TILE, search->whole.bottom);
    if (ldg_box_is_empty(box) || left >= right || top >= bottom)
        return;
    cairo_rectangle_int_t tiles = {(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
    cairo_region_union_rectangle(search->region, &tiles);
}

/* Gives the view of a layer, and whether anything of it in `bounds` shows. */
static bool shows(const Search *search, uint32_t index, LdgBox bounds, LdgView *view)
{
    const LdgLayer *layer = &ldg_level_contents(search->level)->layers[index];
    LdgVector middle = {search->whole.right / 2, search->whole.bottom / 2};
    *view = ldg_layer_view(layer, search->view, ldg_view_to_world(search->view, middle));
    return layer->visible && ldg_boxes_meet(bounds, ldg_box_in_view(*view, search->whole));
}

static void add_sequence(const Search *search, const LdgSequence *sequence)
{
    LdgView view;
    if (!shows(search, sequence->layer, sequence->bounds, &view))
        return;
    const LdgMesh *meshes = ldg_level_contents(search->level)->layers[sequence->layer].meshes;
    LdgBox placed = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < sequence->mesh_count; i++)
        placed = ldg_box_union(placed, meshes[sequence->first_mesh + i].bounds);
    LdgShift shift = ldg_sequence_shift(sequence, search->staging->tick);
    add_box(search, ldg_shift_box(&shift, placed), view);
}

static void add_object(const Search *search, const LdgAnimatedObject *object)
{
    const LdgSequence *sequence = ldg_find_object_sequence(search->level, object);
    LdgView view;
    if (!shows(search, object->layer, sequence ? sequence->bounds : object->bounds, &view))
        return;
    LdgShift shift = ldg_sequence_shift(sequence, search->staging->tick);
    g_autoptr(LdgPuppet) puppet =
        ldg_puppet_of_object(object, ldg_staged_tick(search->staging, object), NULL);
    add_box(search, ldg_shift_box(&shift, puppet->bounds), view);
}

static void add_character(const Search *search, const LdgCharacter *character)
{
    int64_t tick = search->staging->tick;
    LdgPoint feet = ldg_character_frame(search->level, character, tick).position;
    LdgBox box = ldg_body_box(&character->movement, feet);
    LdgPresence presence =
        ldg_judge_presence(ldg_view_from_box(search->view, box), search->whole, search->view);
    if (presence == LDG_PRESENCE_POSE && character->animation) {
        g_autofree LdgPose *pose = ldg_pose_character(search->level, character, tick, NULL);
        g_autoptr(LdgPuppet) puppet = ldg_puppet_new(pose, NULL);
        box = puppet->bounds;
    }
    add_box(search, box, search->view);
}

static void add_imprints(const Search *search, const LdgCharacter *character)
{
    const LdgLevel *level = search->level;
    LdgImprint found[LDG_MAX_PRINTS];
    for (uint32_t i = ldg_character_prints(level, character, search->staging->tick, found);
         i-- > 0;)
        add_box(search, ldg_print_bounds(level, &found[i]), search->view);
    for (uint32_t i = ldg_character_puffs(level, character, search->staging->tick, found); i-- > 0;)
        add_box(search, ldg_puff_bounds(level, &found[i]), search->view);
}

cairo_region_t *ldg_find_stirring(const LdgLevel *level, const LdgStaging *staging, LdgView view,
                                  int width, int height)
{
    const LdgContents *contents = ldg_level_contents(level);
    Search search = {level, staging, view, {0, 0, width, height}, cairo_region_create()};
    uint32_t sequence_count;
    const LdgSequence *sequences = ldg_level_sequences(level, &sequence_count);
    for (uint32_t i = 0; i < sequence_count; i++)
        add_sequence(&search, &sequences[i]);
    for (uint32_t i = 0; i < contents->animated_object_count; i++)
        add_object(&search, &contents->animated_objects[i]);
    for (uint32_t i = 0; i < contents->character_count; i++) {
        if (!ldg_is_staged(staging, level, &contents->characters[i]))
            continue;
        add_character(&search, &contents->characters[i]);
        add_imprints(&search, &contents->characters[i]);
    }
    return search.region;
}
