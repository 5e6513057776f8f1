#include "convoys.h"

#include "arrange.h"
#include "clipboard.h"
#include "fixed.h"
#include "item_geometry.h"
#include "model_edits.h"
#include "plane.h"
#include "polygons.h"
#include "prefabs.h"
#include "sequence_steps.h"
#include "settings.h"
#include "text_form.h"

#include "drawn.h"

#define IDS(...) ((LdgIds){(const LdgId[]){__VA_ARGS__}, G_N_ELEMENTS(((LdgId[]){__VA_ARGS__}))})

enum {
    DECK = 1,
    RAIL,
    GROUND,
    SIGN
};

/* A deck and a turned, stretched rail on it, ground that touches the deck, and a marker. */
static LdgDocument *make_yard(void)
{
    return parse_members(
        "'models': {'m': {'size': [40, 20]}, 'n': {'size': [10, 70]}}, 'layers': [{'items': ["
        "{'type': 'polygon', 'id': '1', 'points': [[0, 0], [100, 0], [100, 20], [0, 20]]},"
        "{'type': 'object', 'id': '2', 'model': 'm', 'position': [20, -20], 'scale': [2, -0.5],"
        " 'rotation': 90},"
        "{'type': 'polygon', 'id': '3', 'points': [[-99, 20], [300, 20], [300, 90], [-99, 90]]},"
        "{'type': 'marker', 'id': '4', 'position': [0, -50]}]}]");
}

static const LdgItem *get(const LdgEdit *edit, LdgId id)
{
    return ldg_document_locate(ldg_edit_peek(edit), id, NULL);
}

/* The deck and its rail move, turn and scale about the deck's right end. */
static LdgDocument *make_ferry(void)
{
    g_autoptr(LdgDocument) yard = make_yard();
    g_autoptr(LdgEdit) edit = ldg_edit_begin(yard);
    g_autoptr(LdgItemSequence) motion = ldg_convoy_dup_motion(yard, IDS(DECK, RAIL));
    LdgTransform goal = {{200 * LDG_PIXEL, -50 * LDG_PIXEL}, 150000, 80000, 40 * LDG_DEGREE};
    ldg_sequence_add_step(motion, LDG_NO_INDEX, LDG_ACTION_MOVE);
    for (LdgAction action = 0; action < LDG_ACTION_WAIT; action++)
        ldg_sequence_aim_beat(motion, 0, action, goal);
    motion->pivot = (LdgPoint){100 * LDG_PIXEL, 10 * LDG_PIXEL};
    ldg_edit_set_motion(edit, IDS(DECK, RAIL), motion);
    ldg_edit_item(edit, DECK)->door = g_strdup("gate");
    return ldg_edit_finish(edit, NULL);
}

static LdgEdit *begin_ferry(void)
{
    g_autoptr(LdgDocument) ferry = make_ferry();
    return ldg_edit_begin(ferry);
}

static LdgPoint carry(const LdgItem *item, int64_t tick, LdgPoint place)
{
    LdgShift shift = ldg_item_shift(item, tick);
    return ldg_shift_point(&shift, place);
}

/* At every tick, `after` is where `map` takes `before`. */
static void assert_mapped(const LdgItem *before, const LdgItem *after, LdgAffine map)
{
    for (int tick = 0; tick < 240; tick += 35) {
        LdgPoint place = {tick * LDG_PIXEL, 30 * LDG_PIXEL};
        g_assert_cmpfloat(ldg_point_distance(ldg_affine_apply(map, carry(before, tick, place)),
                                             carry(after, tick, ldg_affine_apply(map, place))),
                          <, LDG_PIXEL / 10.0);
    }
}

static void assert_together(const LdgItem *a, const LdgItem *b)
{
    g_assert_true(ldg_items_move_alike(a, b));
    assert_mapped(a, b, ldg_affine_shift(0, 0));
}

static void assert_ids(GArray *taken, LdgIds wanted)
{
    g_autoptr(GArray) ids = taken;
    g_assert_cmpmem(ids->data, ids->len * sizeof(LdgId), wanted.ids, wanted.count * sizeof(LdgId));
}

static void several_items_move_as_one_group(void)
{
    g_autoptr(LdgEdit) edit = begin_ferry();
    assert_together(get(edit, DECK), get(edit, RAIL));
    g_assert_false(ldg_items_move_alike(get(edit, DECK), get(edit, GROUND)));
    g_assert_cmpuint(get(edit, DECK)->group, !=, 0);
    g_assert_cmpuint(get(edit, DECK)->group, ==, get(edit, RAIL)->group);
    LdgPoint pivot = carry(get(edit, RAIL), 120, (LdgPoint){100 * LDG_PIXEL, 10 * LDG_PIXEL});
    g_assert_true(ldg_point_equal(pivot, (LdgPoint){300 * LDG_PIXEL, -40 * LDG_PIXEL}));
}

static void a_selection_stands_for_its_convoy(void)
{
    g_autoptr(LdgDocument) yard = make_yard();
    assert_ids(ldg_document_list_convoy(yard, IDS(SIGN, GROUND, DECK)), IDS(GROUND, DECK));
    g_autoptr(LdgEdit) edit = begin_ferry();
    ldg_edit_group(edit, IDS(DECK, RAIL, GROUND, SIGN));
    const LdgDocument *document = ldg_edit_peek(edit);
    g_assert_null(get(edit, GROUND)->sequence);
    assert_ids(ldg_document_list_convoy(document, IDS(GROUND, RAIL)), IDS(RAIL, DECK));
    assert_ids(ldg_document_list_stragglers(document, IDS(SIGN, GROUND, RAIL), IDS(RAIL, DECK)),
               IDS(GROUND));
    assert_ids(ldg_document_widen_to_convoy(document, DECK), IDS(DECK, RAIL));
    assert_ids(ldg_document_widen_to_convoy(document, GROUND), IDS(GROUND));
    assert_ids(ldg_document_widen_to_convoy(document, SIGN), (LdgIds){0});
    ldg_edit_set_motion(edit, IDS(DECK, RAIL), NULL);
    assert_ids(ldg_document_widen_to_convoy(ldg_edit_peek(edit), GROUND), IDS(GROUND, DECK, RAIL));
}

static void the_same_motion_touches_nothing(void)
{
    g_autoptr(LdgDocument) ferry = make_ferry();
    g_autoptr(LdgEdit) edit = ldg_edit_begin(ferry);
    g_autoptr(LdgItemSequence) motion = ldg_convoy_dup_motion(ferry, IDS(RAIL, DECK));
    ldg_edit_set_motion(edit, IDS(RAIL, DECK), motion);
    g_autoptr(LdgDocument) after = ldg_edit_finish(edit, NULL);
    g_assert_true(after == ferry);
}

static void flips_and_turns_take_the_motion_along(void)
{
    g_autoptr(LdgDocument) ferry = make_ferry();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 40; round++) {
        double size = round < 20 ? 1 : g_rand_double_range(random, 0.5, 3);
        LdgDisplacement how = {.scale_x = round & 1 ? -size : size,
                               .scale_y = round & 2 ? -size : size,
                               .rotation = g_rand_int_range(random, -180, 180) * LDG_DEGREE};
        LdgAffine map = ldg_affine_then(ldg_affine_scale(how.scale_x, how.scale_y),
                                        ldg_affine_turn(how.rotation));
        g_autoptr(LdgEdit) edit = ldg_edit_begin(ferry);
        ldg_edit_transform(edit, round < 20 ? IDS(DECK, RAIL) : IDS(DECK, RAIL, GROUND), how);
        for (LdgId id = DECK; id <= RAIL; id++)
            assert_mapped(ldg_document_locate(ferry, id, NULL), get(edit, id), map);
    }
}

static void only_a_room_stretches_the_way(void)
{
    LdgDisplacement wider = {.scale_x = -3, .scale_y = 1};
    g_autoptr(LdgEdit) alone = begin_ferry(), room = begin_ferry();
    ldg_edit_transform(alone, IDS(DECK, RAIL), wider);
    ldg_edit_transform(room, IDS(DECK, RAIL, GROUND), wider);
    g_assert_cmpint(get(alone, DECK)->sequence->steps->to.x, ==, -200 * LDG_PIXEL);
    g_assert_cmpint(get(room, DECK)->sequence->steps->to.x, ==, -600 * LDG_PIXEL);
    g_assert_cmpint(get(room, DECK)->sequence->steps->to.y, ==, -50 * LDG_PIXEL);
    assert_together(get(alone, DECK), get(alone, RAIL));
}

static void a_shear_keeps_a_convoy_together(void)
{
    g_autoptr(LdgEdit) edit = begin_ferry();
    ldg_edit_transform(edit, IDS(DECK, RAIL, GROUND),
                       (LdgDisplacement){.scale_x = 3, .scale_y = 1, .axes = 30 * LDG_DEGREE});
    assert_together(get(edit, DECK), get(edit, RAIL));
}

static void one_member_changes_within_its_convoy(void)
{
    g_autoptr(LdgDocument) ferry = make_ferry();
    g_autoptr(GArray) settings = ldg_settings_list(0);
    const LdgSetting *rotation = (const void *)settings->data;
    while (!g_str_equal(rotation->key, "rotation"))
        rotation++;
    for (int way = 0; way < 4; way++) {
        g_autoptr(LdgEdit) edit = ldg_edit_begin(ferry);
        if (way == 0)
            ldg_edit_translate(edit, IDS(RAIL), (LdgPoint){50 * LDG_PIXEL, 0});
        else if (way == 1)
            ldg_edit_flip(edit, IDS(RAIL), LDG_AXIS_X);
        else if (way == 2)
            ldg_edit_replace_model(edit, IDS(RAIL), 1);
        else
            ldg_edit_set(edit, IDS(RAIL), rotation, 0, (LdgSettingValue){.numbers = {7000}}, NULL);
        g_assert_true(get(edit, RAIL) != ldg_document_locate(ferry, RAIL, NULL));
        assert_together(ldg_document_locate(ferry, DECK, NULL), get(edit, RAIL));
    }
}

static void assert_copy(const LdgEdit *edit, GArray *taken, LdgAffine map)
{
    g_autoptr(GArray) ids = taken;
    g_assert_cmpuint(ids->len, ==, 2);
    const LdgItem *deck = get(edit, g_array_index(ids, LdgId, 0));
    assert_mapped(get(edit, DECK), deck, map);
    assert_together(deck, get(edit, g_array_index(ids, LdgId, 1)));
    g_assert_cmpuint(deck->group, !=, get(edit, DECK)->group);
    g_assert_cmpstr(deck->door, ==, "gate");
}

static void a_copy_moves_from_where_it_is(void)
{
    g_autoptr(LdgEdit) edit = begin_ferry();
    g_autoptr(GBytes) text = ldg_clipboard_print(ldg_edit_peek(edit), IDS(DECK, RAIL), NULL);
    assert_copy(edit, ldg_edit_duplicate(edit, IDS(DECK, RAIL), (LdgPoint){9000, 7000}),
                ldg_affine_shift(9000, 7000));
    GArray *pasted = ldg_edit_paste(edit, text, 0, NULL);
    ldg_edit_translate(edit, ldg_ids_of(pasted), (LdgPoint){0, 90000});
    assert_copy(edit, pasted, ldg_affine_shift(0, 90000));
}

static void a_prefab_has_its_motion(void)
{
    g_autoptr(LdgEdit) edit = begin_ferry();
    LdgBox box = ldg_items_bounds(ldg_edit_peek(edit), IDS(DECK, RAIL));
    uint32_t prefab = ldg_edit_make_prefab(edit, IDS(DECK, RAIL), "ferry");
    LdgTransform placement = {{500 * LDG_PIXEL, 0}, -2 * LDG_SCALE_ONE, 2 * LDG_SCALE_ONE, 30000};
    LdgAffine map = ldg_affine_then(
        ldg_affine_shift(-(box.left + box.right) / 2.0, -(box.top + box.bottom) / 2.0),
        ldg_affine_of(&placement));
    GArray *copy = ldg_edit_place_prefab(edit, prefab, 0, placement);
    assert_copy(edit, g_array_ref(copy), map);

    g_autoptr(LdgItemSequence) motion = ldg_convoy_dup_motion(ldg_edit_peek(edit), IDS(DECK, RAIL));
    motion->steps->to.y = 70 * LDG_PIXEL;
    ldg_edit_set_motion(edit, IDS(DECK, RAIL), motion);
    g_assert_cmpuint(ldg_edit_update_prefab(edit, IDS(DECK, RAIL)), ==, 1);
    assert_copy(edit, copy, map);
}

static GArray *make_ring(int left, int top, int right, int bottom)
{
    const LdgPoint corners[] = {{left * LDG_PIXEL, top * LDG_PIXEL},
                                {right * LDG_PIXEL, top * LDG_PIXEL},
                                {right * LDG_PIXEL, bottom * LDG_PIXEL},
                                {left * LDG_PIXEL, bottom * LDG_PIXEL}};
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(LdgPoint)), corners, 4);
}

static void carved_parts_stay_one_thing(void)
{
    g_autoptr(LdgEdit) edit = begin_ferry();
    ldg_edit_ungroup(edit, IDS(DECK, RAIL));
    g_autoptr(GArray) gap = make_ring(40, -5, 60, 25);
    g_autoptr(GArray) parts = ldg_polygons_carve(edit, IDS(DECK), gap);
    g_assert_cmpuint(parts->len, ==, 2);
    const LdgItem *other = get(edit, g_array_index(parts, LdgId, 1));
    assert_together(get(edit, RAIL), other);
    g_assert_cmpstr(other->door, ==, "gate");
    assert_ids(ldg_document_widen_to_convoy(ldg_edit_peek(edit), DECK), ldg_ids_of(parts));

    g_autoptr(GArray) patch = make_ring(30, 0, 70, 20);
    g_autoptr(GArray) whole = ldg_polygons_extend(edit, ldg_ids_of(parts), patch);
    g_assert_cmpuint(whole->len, ==, 1);
    assert_together(get(edit, RAIL), get(edit, g_array_index(whole, LdgId, 0)));
}

static void only_what_behaves_alike_merges(void)
{
    g_autoptr(LdgEdit) edit = begin_ferry();
    g_clear_pointer(&ldg_edit_item(edit, DECK)->door, g_free);
    g_assert_null(ldg_polygons_merge(edit, IDS(DECK, GROUND)));
    ldg_edit_set_motion(edit, IDS(DECK), NULL);
    ldg_edit_item(edit, DECK)->door = g_strdup("gate");
    g_assert_null(ldg_polygons_merge(edit, IDS(DECK, GROUND)));
    ldg_edit_item(edit, GROUND)->door = g_strdup("gate");
    assert_ids(ldg_polygons_merge(edit, IDS(DECK, GROUND)), IDS(GROUND));
}

static void change_at_random(LdgItemSequence *motion, GRand *random)
{
    uint32_t count = motion->step_count;
    uint32_t step = count ? (uint32_t)g_rand_int_range(random, 0, (int)count) : LDG_NO_INDEX;
    LdgAction action = (LdgAction)g_rand_int_range(random, 0, LDG_ACTION_EVENT + 1);
    LdgTransform goal = {{(int32_t)g_rand_int(random), 5000},
                         (int32_t)g_rand_int(random),
                         70000,
                         (int32_t)g_rand_int(random)};
    int way = count ? g_rand_int_range(random, 0, 7) : 0;
    if (way < 2)
        ldg_sequence_add_step(motion, step, action);
    else if (way == 2)
        ldg_sequence_aim_beat(motion, step, action % LDG_ACTION_WAIT, goal);
    else if (way == 3)
        ldg_sequence_place_step(motion, step, (LdgPlacing)(action % 3), count / 2);
    else if (way == 4)
        ldg_sequence_set_action(motion, step, action);
    else if (way == 5)
        ldg_sequence_add_way_back(motion);
    else
        ldg_sequence_remove_step(motion, step);
}

/* Undo goes back to the earlier document, so that must keep its bytes. */
static void any_edit_can_be_saved_and_undone(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(LdgDocument) document = make_ferry();
    for (int round = 0; round < 150; round++) {
        g_autoptr(LdgDocument) before = g_steal_pointer(&document);
        g_autoptr(GBytes) old = ldg_document_print(before, NULL);
        g_autoptr(LdgEdit) edit = ldg_edit_begin(before);
        g_autoptr(LdgItemSequence) motion = ldg_convoy_dup_motion(before, IDS(DECK, RAIL));
        change_at_random(motion, random);
        ldg_edit_set_motion(edit, IDS(DECK, RAIL), motion);
        g_assert_true(ldg_items_move_alike(get(edit, DECK), get(edit, RAIL)));
        g_autoptr(GError) error = NULL;
        document = ldg_edit_finish(edit, &error);
        g_assert_no_error(error);

        g_autoptr(GBytes) kept = ldg_document_print(before, NULL);
        g_assert_true(g_bytes_equal(old, kept));
        g_autoptr(GBytes) text = ldg_document_print(document, NULL);
        g_autoptr(LdgDocument) read = ldg_document_parse(text, "test", document->folder, &error);
        g_assert_no_error(error);
        g_assert_true(ldg_sequences_keep_step(ldg_document_locate(read, DECK, NULL)->sequence,
                                              ldg_document_locate(document, DECK, NULL)->sequence));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/convoys/several-items-move-as-one-group",
                    several_items_move_as_one_group);
    g_test_add_func("/level/convoys/a-selection-stands-for-its-convoy",
                    a_selection_stands_for_its_convoy);
    g_test_add_func("/level/convoys/the-same-motion-touches-nothing",
                    the_same_motion_touches_nothing);
    g_test_add_func("/level/convoys/flips-and-turns-take-the-motion-along",
                    flips_and_turns_take_the_motion_along);
    g_test_add_func("/level/convoys/only-a-room-stretches-the-way", only_a_room_stretches_the_way);
    g_test_add_func("/level/convoys/a-shear-keeps-a-convoy-together",
                    a_shear_keeps_a_convoy_together);
    g_test_add_func("/level/convoys/one-member-changes-within-its-convoy",
                    one_member_changes_within_its_convoy);
    g_test_add_func("/level/convoys/a-copy-moves-from-where-it-is", a_copy_moves_from_where_it_is);
    g_test_add_func("/level/convoys/a-prefab-has-its-motion", a_prefab_has_its_motion);
    g_test_add_func("/level/convoys/carved-parts-stay-one-thing", carved_parts_stay_one_thing);
    g_test_add_func("/level/convoys/only-what-behaves-alike-merges",
                    only_what_behaves_alike_merges);
    g_test_add_func("/level/convoys/any-edit-can-be-saved-and-undone",
                    any_edit_can_be_saved_and_undone);
    return g_test_run();
}
