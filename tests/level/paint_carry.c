/* Paint stays on its item through every other edit. */
#include "painted.h"

#include "arrange.h"
#include "clipboard.h"
#include "item_geometry.h"
#include "library.h"
#include "model_edits.h"
#include "patches.h"
#include "plane.h"
#include "polygons.h"
#include "prefabs.h"
#include "receiver_uses.h"
#include "scratch.h"
#include "storage.h"
#include "vertices.h"

#define SEEDS (g_test_slow() ? 300U : 6U)
#define PROBES 600

/* With a fill or none, typed strokes and brushed ones. */
static LdgId add_painted(LdgEdit *edit, GRand *random, LdgItemType type)
{
    ldg_edit_model(edit, 0)->size = PX(100, 60);
    LdgId id = type == LDG_ITEM_POLYGON ? painted_add_box(edit, -50, -30, 50, 30)
                                        : mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    if (g_rand_boolean(random))
        ldg_edit_fill(edit, MOCKUP_IDS(id), (uint32_t)g_rand_int_range(random, 0, 2), NULL);
    for (uint32_t i = 0; i < 6; i++) {
        LdgPoint from = painted_random_place(random, 45), to = painted_random_place(random, 45);
        if (i < 4)
            ldg_edit_paint(edit, MOCKUP_IDS(id),
                           (LdgSweep){(LdgPoint[]){from, to}, 2, 9 * LDG_PIXEL}, i % RECEIVER_COUNT,
                           NULL);
        else
            painted_type(edit, id, i % RECEIVER_COUNT, from, to, 6);
    }
    ldg_edit_item(edit, id)->transform = painted_random_transform(random);
    return id;
}

/* Whether it is the same all round the place, so that rounding cannot matter. */
static bool is_plain(const LdgDocument *document, LdgPoint place)
{
    for (int i = 0; i < 8; i++) {
        LdgPair way = ldg_pair_turn((LdgPair){LDG_PIXEL / 5.0, 0}, i * 45 * LDG_DEGREE);
        if (painted_at(document, ldg_point_along(place, way, 1)) != painted_at(document, place))
            return false;
    }
    return true;
}

/* Places that `map` takes into `gone` are to be bare. */
static void assert_carried(const LdgDocument *before, const LdgDocument *after, LdgAffine map,
                           LdgBox gone)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    int painted = 0;
    for (int i = 0; i < PROBES; i++) {
        LdgPoint place = painted_random_place(random, 90), mapped = ldg_affine_apply(map, place);
        uint32_t old = painted_at(before, place);
        LdgBox around = ldg_box_centred(mapped, PX(0.1, 0.1));
        if (ldg_box_contains(gone, around))
            g_assert_cmpuint(painted_at(after, mapped), ==, BARE);
        else if (!ldg_boxes_meet(gone, around) && is_plain(before, place))
            g_assert_cmpuint(painted_at(after, mapped), ==, old);
        painted += old != BARE;
    }
    g_assert_cmpint(painted, >, 0);
}

/* `change` gives what it does to the world. */
static void try_change(LdgItemType type, LdgAffine (*change)(LdgEdit **, LdgId, GRand *))
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgEdit) edit = painted_begin("/");
        LdgId id = add_painted(edit, random, type);
        g_autoptr(LdgDocument) before = ldg_document_ref(mockup_step(&edit));
        LdgAffine map = change(&edit, id, random);
        assert_carried(before, mockup_step(&edit), map, LDG_EMPTY_BOX);
    }
}

static LdgAffine stretch(LdgEdit **edit, LdgId id, GRand *random)
{
    LdgTransform wanted = painted_random_transform(random);
    LdgDisplacement motion = {.scale_x = (double)wanted.scale_x / LDG_SCALE_ONE,
                              .scale_y = (double)wanted.scale_y / LDG_SCALE_ONE,
                              .rotation = wanted.rotation,
                              .offset = wanted.position};
    if (mockup_item(*edit, id)->type == LDG_ITEM_OBJECT) {
        motion.scale_y = -motion.scale_x;
        wanted.scale_y = -wanted.scale_x;
    }
    ldg_edit_transform(*edit, MOCKUP_IDS(id), motion);
    return ldg_affine_of(&wanted);
}

static void test_moves_turns_flips_and_shears(void)
{
    try_change(LDG_ITEM_POLYGON, stretch);
    try_change(LDG_ITEM_OBJECT, stretch);
}

static LdgAffine duplicate(LdgEdit **edit, LdgId id, GRand *random G_GNUC_UNUSED)
{
    g_array_unref(ldg_edit_duplicate(*edit, MOCKUP_IDS(id), PX(7, 9)));
    ldg_edit_remove_items(*edit, MOCKUP_IDS(id));
    return ldg_affine_shift(7 * LDG_PIXEL, 9 * LDG_PIXEL);
}

static LdgAffine place_as_prefab(LdgEdit **edit, LdgId id, GRand *random)
{
    LdgPoint old = mockup_item(*edit, id)->transform.position;
    uint32_t prefab = ldg_edit_make_prefab(*edit, MOCKUP_IDS(id), "rock");
    const LdgItemList *members = ((LdgPrefab *)ldg_edit_peek(*edit)->prefabs->pdata[prefab])->items;
    LdgPair back = ldg_pair_between(old, ldg_item_list_get(members, 0)->transform.position);
    LdgTransform placement = painted_random_transform(random);
    ldg_edit_remove_items(*edit, MOCKUP_IDS(id));
    g_array_unref(ldg_edit_place_prefab(*edit, prefab, 0, placement));
    return ldg_affine_then(ldg_affine_shift(back.x, back.y), ldg_affine_of(&placement));
}

static void test_is_copied(void)
{
    try_change(LDG_ITEM_OBJECT, duplicate);
    try_change(LDG_ITEM_POLYGON, place_as_prefab);
}

static void test_is_pasted_among_other_receivers(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/"), other = mockup_begin("/");
    LdgId id = painted_add_box(edit, -50, -50, 50, 50);
    ldg_edit_fill(edit, MOCKUP_IDS(id), SAND, NULL);
    painted_brush(edit, MUD, PX(0, 0), PX(0, 0), 10);
    g_autoptr(GBytes) text = ldg_clipboard_print(mockup_step(&edit), MOCKUP_IDS(id), NULL);
    ldg_document_add_receiver(ldg_edit_level(other), "mud");
    g_array_unref(ldg_edit_paste(other, text, 0, NULL));
    const LdgDocument *pasted = mockup_step(&other);
    g_assert_cmpuint(pasted->receivers->len, ==, 2);
    g_assert_cmpuint(painted_at(pasted, PX(0, 0)), ==, 0);
    g_assert_cmpuint(painted_at(pasted, PX(30, 0)), ==, 1);
}

static LdgAffine edit_vertices(LdgEdit **edit, LdgId id, GRand *random G_GNUC_UNUSED)
{
    LdgPoint middle = ldg_edge_place(mockup_item(*edit, id), 0, 0.5);
    g_autoptr(GArray) added = ldg_vertices_insert(*edit, MOCKUP_IDS(id), middle);
    ldg_vertices_move(*edit, added, PX(30, 30));
    ldg_vertices_delete(*edit, added);
    return ldg_affine_shift(0, 0);
}

static void test_stays_through_edits_of_vertices(void)
{
    try_change(LDG_ITEM_POLYGON, edit_vertices);
}

static LdgAffine replace_model(LdgEdit **edit, LdgId id, GRand *random G_GNUC_UNUSED)
{
    uint32_t model = ldg_edit_add_model(*edit, "other");
    ldg_edit_model(*edit, model)->size = PX(40, 200);
    ldg_edit_replace_model(*edit, MOCKUP_IDS(id), model);
    return ldg_affine_shift(0, 0);
}

static LdgAffine resize_model(LdgEdit **edit, LdgId id, GRand *random G_GNUC_UNUSED)
{
    /* By way of a prefab, whose own copy has to follow as well. */
    ldg_edit_make_prefab(*edit, MOCKUP_IDS(id), "rock");
    ldg_edit_resize_model(*edit, 0, PX(200, 30));
    g_autoptr(LdgStrokes) own = ldg_strokes_ref(painted_strokes(*edit, id));
    ldg_edit_revert_copies(*edit, MOCKUP_IDS(id));
    g_assert_cmpint(ldg_strokes_summary(own).box.right, ==,
                    ldg_strokes_summary(painted_strokes(*edit, id)).box.right);
    LdgAffine to_world = ldg_affine_of(&mockup_item(*edit, id)->transform);
    return ldg_affine_then(ldg_affine_invert(to_world),
                           ldg_affine_then(ldg_affine_scale(2, 0.5), to_world));
}

static void test_follows_its_model(void)
{
    try_change(LDG_ITEM_OBJECT, replace_model);
    try_change(LDG_ITEM_OBJECT, resize_model);
}

#define LEVEL(members) "{\"format\": \"ledgework-level\", \"version\": 1, " members "}"

static void test_follows_a_model_that_changed_in_its_library(void)
{
    scratch_write("cast.ldg.json", LEVEL("\"models\": {\"rock\": {\"size\": [20, 20]}}"), -1);
    const char *path = scratch_write(
        "level.ldg.json",
        LEVEL("\"libraries\": [\"cast.ldg.json\"], \"receivers\": {\"snow\": {}}, \"layers\": "
              "[{\"items\": [{\"type\": \"object\", \"model\": \"rock\"}]}]"),
        -1);
    g_autoptr(LdgDocument) opened = ldg_document_load(path, NULL);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(opened);
    painted_brush(edit, SNOW, PX(-10, -10), PX(10, -10), 2);
    g_autoptr(LdgDocument) saved = ldg_document_ref(mockup_step(&edit));
    g_assert_true(ldg_document_save(saved, path, NULL));

    scratch_write("cast.ldg.json", LEVEL("\"models\": {\"rock\": {\"size\": [60, 60]}}"), -1);
    ldg_document_unref(ldg_edit_refresh_libraries(edit, (LdgLibraryBase){saved, NULL}));
    g_autoptr(LdgDocument) reopened = ldg_document_load(path, NULL);
    const LdgDocument *both[] = {mockup_step(&edit), reopened};
    for (int i = 0; i < 2; i++) {
        g_assert_cmpuint(painted_at(both[i], PX(25, -29)), ==, SNOW);
        g_assert_cmpuint(painted_at(both[i], PX(0, -10)), ==, BARE);
    }
}

static GArray *ring_of(LdgBox box)
{
    const LdgPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    return g_array_append_vals(g_array_new(false, false, sizeof(LdgPoint)), corners, 4);
}

static void assert_none_is_stray(const LdgEdit *edit, const GArray *items)
{
    for (guint i = 0; i < items->len; i++) {
        LdgId id = g_array_index(items, LdgId, i);
        g_autoptr(LdgRegion) ground = ldg_item_ground(ldg_edit_peek(edit), mockup_item(edit, id));
        for (uint32_t j = 0; j < ldg_strokes_count(painted_strokes(edit, id)); j++) {
            g_autoptr(LdgRegion) area =
                ldg_stroke_region(ldg_strokes_get(painted_strokes(edit, id), j));
            g_assert_true(ldg_region_meets(ground, area));
        }
    }
}

static void test_is_carved_and_split(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgEdit) edit = painted_begin("/");
        LdgId id = add_painted(edit, random, LDG_ITEM_POLYGON);
        g_autoptr(LdgDocument) before = ldg_document_ref(mockup_step(&edit));
        LdgBox cut = ldg_box_centred(mockup_item(edit, id)->transform.position,
                                     seed % 2 ? PX(12, 900) : PX(12, 12));
        g_autoptr(GArray) ring = ring_of(cut);
        g_autoptr(GArray) pieces = ldg_polygons_carve(edit, MOCKUP_IDS(id), ring);
        g_assert_cmpuint(pieces->len, ==, 2);
        assert_carried(before, mockup_step(&edit), ldg_affine_shift(0, 0), cut);
        assert_none_is_stray(edit, pieces);
    }
}

static LdgAffine extend(LdgEdit **edit, LdgId id, GRand *random G_GNUC_UNUSED)
{
    LdgPoint middle = mockup_item(*edit, id)->transform.position;
    bool is_filled = ldg_item_base_receiver(mockup_item(*edit, id)) != BARE;
    g_autoptr(GArray) ring = ring_of(ldg_box_centred(middle, is_filled ? PX(5, 5) : PX(30, 900)));
    g_array_unref(ldg_polygons_extend(*edit, MOCKUP_IDS(id), ring));
    return ldg_affine_shift(0, 0);
}

static void test_is_merged(void)
{
    try_change(LDG_ITEM_POLYGON, extend);
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgEdit) edit = painted_begin("/");
        LdgId ids[] = {add_painted(edit, random, LDG_ITEM_POLYGON),
                       painted_add_box(edit, -42, -42, 42, 42), 0};
        ids[2] = add_painted(edit, random, LDG_ITEM_POLYGON);
        g_autoptr(LdgDocument) before = ldg_document_ref(mockup_step(&edit));
        g_autoptr(GArray) merged = ldg_polygons_merge(edit, (LdgIds){ids, 3});
        assert_carried(before, mockup_step(&edit), ldg_affine_shift(0, 0), LDG_EMPTY_BOX);
        assert_none_is_stray(edit, merged);
    }
}

static void test_a_merge_of_filled_items_is_filled(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId large = painted_add_box(edit, 0, 0, 90, 50),
          small = painted_add_box(edit, 90, 0, 120, 50);
    ldg_edit_fill(edit, MOCKUP_IDS(large, small), MUD, NULL);
    g_array_unref(ldg_polygons_merge(edit, MOCKUP_IDS(large, small)));
    g_assert_cmpuint(ldg_item_base_receiver(mockup_item(edit, large)), ==, MUD);
    g_assert_null(painted_strokes(edit, large));
}

/* Its decals need that, wherever other paint lies on top. */
static void test_a_merge_receives_what_all_its_parts_did(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId large = painted_add_box(edit, 0, 0, 90, 50),
          small = painted_add_box(edit, 90, 0, 120, 50);
    ldg_item_set_paint(ldg_edit_item(edit, large), (uint32_t[]){MUD, SNOW}, 2, NULL);
    ldg_edit_fill(edit, MOCKUP_IDS(small), MUD, NULL);
    g_array_unref(ldg_polygons_merge(edit, MOCKUP_IDS(large, small)));
    g_assert_true(ldg_item_receives(mockup_item(edit, large), MUD));
    g_assert_cmpuint(painted_at(ldg_edit_peek(edit), PX(40, 20)), ==, SNOW);
    g_assert_cmpuint(painted_at(ldg_edit_peek(edit), PX(110, 20)), ==, MUD);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/paint-carry/moves-turns-flips-and-shears",
                    test_moves_turns_flips_and_shears);
    g_test_add_func("/level/paint-carry/is-copied", test_is_copied);
    g_test_add_func("/level/paint-carry/is-pasted-among-other-receivers",
                    test_is_pasted_among_other_receivers);
    g_test_add_func("/level/paint-carry/stays-through-edits-of-vertices",
                    test_stays_through_edits_of_vertices);
    g_test_add_func("/level/paint-carry/follows-its-model", test_follows_its_model);
    g_test_add_func("/level/paint-carry/is-carved-and-split", test_is_carved_and_split);
    g_test_add_func("/level/paint-carry/is-merged", test_is_merged);
    g_test_add_func("/level/paint-carry/a-merge-of-filled-items-is-filled",
                    test_a_merge_of_filled_items_is_filled);
    g_test_add_func("/level/paint-carry/follows-a-model-that-changed-in-its-library",
                    test_follows_a_model_that_changed_in_its_library);
    g_test_add_func("/level/paint-carry/a-merge-receives-what-all-its-parts-did",
                    test_a_merge_receives_what_all_its_parts_did);
    return g_test_run();
}
