/* The brush, the eraser and the fill, and what they are aimed at. */
#include "painted.h"

#include "compile.h"
#include "item_geometry.h"
#include "paint_aim.h"
#include "patches.h"
#include "plane.h"
#include "text_form.h"

#define ASSERT_AT(edit, x, y, receiver)                                                            \
    g_assert_cmpuint(painted_at(ldg_edit_peek(edit), PX(x, y)), ==, receiver)

static LdgReceiver *edit_receiver(LdgEdit *edit, uint32_t receiver)
{
    return ldg_edit_definition(edit, LDG_DEFINITION_RECEIVER, receiver);
}

/* Patches are small, and together no larger than what they cover. */
static void assert_tidy(const LdgStrokes *strokes)
{
    double sum = 0;
    for (uint32_t i = 0; i < ldg_strokes_count(strokes); i++) {
        const LdgStroke *patch = ldg_strokes_get(strokes, i);
        g_assert_true(patch->is_patch);
        g_assert_cmpuint(patch->point_count, <=, LDG_MOST_PATCH_POINTS);
        g_autoptr(LdgRegion) region = ldg_stroke_region(patch);
        sum += ldg_region_area(region);
    }
    g_autoptr(LdgRegion) all =
        ldg_strokes_region(strokes, ldg_strokes_summary(strokes).box, NULL, NULL);
    g_assert_cmpfloat_with_epsilon(sum, ldg_region_area(all), 3);
}

static void test_covers_the_edges_of_all_that_it_crosses(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId left = painted_add_box(edit, -100, 0, 0, 50);
    painted_add_box(edit, 0, 0, 100, 50);
    LdgId below = painted_add_box(edit, -100, 60, 100, 70);
    g_assert_true(painted_brush(edit, SNOW, PX(-80, -15), PX(80, -15), 16));
    g_autoptr(LdgLevel) level = ldg_document_compile(mockup_step(&edit), NULL);
    for (int x = -80; x <= 80; x += 5)
        g_assert_cmpstr(ldg_level_material_at(level, PX(x, 0)), ==, "snow");
    g_assert_cmpstr(ldg_level_material_at(level, PX(95, 0)), ==, "");
    g_assert_null(mockup_item(edit, below)->paint);
    LdgBox box = ldg_strokes_summary(painted_strokes(edit, left)).box;
    g_assert_cmpint(box.top, ==, -LDG_PAINT_MARGIN);
    g_assert_cmpint(box.right, ==, LDG_PAINT_MARGIN);
}

static void test_stores_nothing_that_shows_nowhere(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId ground = painted_add_box(edit, -100, 0, 100, 50);
    mockup_add(edit, LDG_ITEM_MARKER, 0, -10);
    g_assert_false(painted_brush(edit, SNOW, PX(-80, -10), PX(80, -10), 8));
    g_assert_false(painted_brush(edit, SNOW, PX(-80, -8), PX(80, -8), 8));
    g_assert_true(painted_brush(edit, SNOW, PX(-80, 0), PX(80, 0), 8));
    g_assert_false(painted_brush(edit, SNOW, PX(-80, 0), PX(80, 0), 8));
    g_assert_false(painted_brush(edit, SNOW, PX(-20, 0), PX(20, 0), 5));
    /* What is left above the edge lies on nothing. */
    g_assert_true(painted_erase(edit, BARE, PX(-150, 20), PX(150, 20), 21));
    g_assert_null(mockup_item(edit, ground)->paint);
}

typedef struct {
    LdgPoint from, to;
    int radius;
    uint32_t receiver;
    bool erases;
} Move;

/* Returns false if the place is too near to a rim to tell. */
static bool replay(const Move *moves, int count, LdgPoint place, uint32_t *receiver)
{
    *receiver = BARE;
    for (const Move *move = moves; move < moves + count; move++) {
        double depth = move->radius * LDG_PIXEL - ldg_segment_distance(move->from, move->to, place);
        if (fabs(depth) < LDG_PIXEL / 2.0)
            return false;
        if (depth > 0 && !move->erases)
            *receiver = move->receiver;
        else if (depth > 0 && (move->receiver == BARE || move->receiver == *receiver))
            *receiver = BARE;
    }
    return true;
}

static Move make_move(LdgEdit *edit, GRand *random)
{
    Move move = {.from = painted_random_place(random, 90)};
    move.to = ldg_point_plus(move.from, painted_random_place(random, 60));
    move.radius = g_rand_int_range(random, 2, 25);
    move.erases = g_rand_int_range(random, 0, 4) == 0;
    move.receiver = (uint32_t)g_rand_int_range(random, -move.erases, RECEIVER_COUNT);
    (move.erases ? painted_erase : painted_brush)(edit, move.receiver, move.from, move.to,
                                                  move.radius);
    return move;
}

static void test_the_last_stroke_wins_under_any_transform(void)
{
    for (guint32 seed = 0; seed < (g_test_slow() ? 400U : 8U); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgEdit) edit = painted_begin("/");
        ldg_edit_model(edit, 0)->size = PX(100, 60);
        LdgId id = seed % 2 ? painted_add_box(edit, -50, -30, 50, 30)
                            : mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
        ldg_edit_item(edit, id)->transform = painted_random_transform(random);
        g_autoptr(GBytes) first = ldg_document_print(mockup_step(&edit), NULL);
        Move moves[40];
        for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
            moves[i] = make_move(edit, random);
        mockup_step(&edit);
        assert_tidy(painted_strokes(edit, id));
        for (int i = 0; i < 1000; i++) {
            LdgPoint own = painted_random_place(random, 50);
            LdgPoint place = ldg_item_to_world(mockup_item(edit, id), (LdgPoint){own.x, own.y / 2});
            uint32_t expected;
            if (replay(moves, G_N_ELEMENTS(moves), place, &expected))
                g_assert_cmpuint(ldg_item_receiver_at(mockup_item(edit, id), place), ==, expected);
        }
        for (int y = -250; y <= 250; y += 25)
            painted_erase(edit, BARE, PX(-300, y), PX(300, y), 14);
        g_autoptr(GBytes) last = ldg_document_print(mockup_step(&edit), NULL);
        g_assert_true(g_bytes_equal(first, last));
    }
}

static void test_strokes_do_not_pile_up(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId id = painted_add_box(edit, -40, -40, 40, 40);
    for (int i = 0; i < 200; i++)
        painted_brush(edit, SNOW, painted_random_place(random, 60),
                      painted_random_place(random, 60), 12);
    g_assert_cmpuint(ldg_strokes_summary(painted_strokes(edit, id)).point_count, <=, 24);
}

static void test_converts_only_the_typed_strokes_that_it_touches(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId id = painted_add_box(edit, -200, -100, 200, 100);
    painted_type(edit, id, SAND, PX(150, -50), PX(150, 50), 10);
    painted_type(edit, id, MUD, PX(50, -50), PX(50, 50), 10);
    painted_type(edit, id, SNOW, PX(-100, 0), PX(160, 0), 10);
    painted_type(edit, id, MUD, PX(0, -50), PX(0, 50), 10);
    painted_brush(edit, SNOW, PX(-100, 0), PX(-100, 60), 10);
    painted_brush(edit, MUD, PX(0, 40), PX(50, 40), 5);
    painted_brush(edit, SNOW, PX(-50, 0), PX(-50, 60), 10);
    ASSERT_AT(edit, 0, 0, MUD);
    ASSERT_AT(edit, 50, 0, SNOW);
    ASSERT_AT(edit, 150, 0, SNOW);
    ASSERT_AT(edit, 25, 40, MUD);
    ASSERT_AT(edit, -50, 50, SNOW);
    const LdgStrokes *strokes = painted_strokes(edit, id);
    for (uint32_t i = 0; i < ldg_strokes_count(strokes); i++)
        g_assert_cmpint(ldg_strokes_get(strokes, i)->is_patch, ==,
                        ldg_strokes_get(strokes, i)->receiver != SAND);
}

static void test_erases_a_hole_in_a_fill(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId id = painted_add_box(edit, -100, -100, 100, 100);
    painted_brush(edit, SAND, PX(0, 0), PX(0, 0), 30);
    g_assert_true(ldg_edit_fill(edit, MOCKUP_IDS(id), SNOW, NULL));
    g_assert_false(ldg_edit_fill(edit, MOCKUP_IDS(id), SNOW, NULL));
    g_assert_false(painted_brush(edit, SNOW, PX(0, 0), PX(0, 0), 30));
    g_assert_null(painted_strokes(edit, id));

    painted_brush(edit, MUD, PX(-50, 50), PX(50, 50), 20);
    g_assert_false(painted_erase(edit, SNOW, PX(0, 50), PX(0, 50), 10));
    painted_erase(edit, MUD, PX(0, 50), PX(0, 50), 10);
    ASSERT_AT(edit, 0, 50, SNOW);
    g_assert_cmpuint(mockup_item(edit, id)->paint->receive_count, ==, 1);

    painted_erase(edit, SNOW, PX(0, 0), PX(0, 0), 10);
    g_assert_cmpuint(mockup_item(edit, id)->paint->receive_count, ==, 0);
    ASSERT_AT(edit, 0, 0, BARE);
    ASSERT_AT(edit, 0, 11, SNOW);
    ASSERT_AT(edit, 40, 50, MUD);
    assert_tidy(painted_strokes(edit, id));
}

static void test_spares_locked_and_hidden_receivers(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId id = painted_add_box(edit, -100, -100, 100, 100);
    painted_brush(edit, MUD, PX(-50, 0), PX(-50, 0), 10);
    painted_type(edit, id, SAND, PX(50, 0), PX(50, 0), 10);
    edit_receiver(edit, MUD)->locked = edit_receiver(edit, SAND)->hidden = true;
    g_autoptr(GBytes) first = ldg_document_print(mockup_step(&edit), NULL);
    g_assert_false(painted_brush(edit, MUD, PX(0, 50), PX(0, 50), 10));
    painted_brush(edit, SNOW, PX(-90, 0), PX(90, 0), 20);
    ASSERT_AT(edit, -50, 0, MUD);
    ASSERT_AT(edit, 50, 0, SAND);
    ASSERT_AT(edit, 0, 0, SNOW);
    ldg_edit_fill(edit, MOCKUP_IDS(id), SNOW, NULL);
    painted_erase(edit, BARE, PX(0, 0), PX(0, 0), 200);
    g_autoptr(GBytes) last = ldg_document_print(mockup_step(&edit), NULL);
    g_assert_true(g_bytes_equal(first, last));
}

/* ---- Aiming ---- */

static void assert_takes(const LdgEdit *edit, LdgPaintAim aim, LdgIds all, LdgIds expected)
{
    g_autoptr(GArray) taken = ldg_paint_aim_filter(ldg_edit_peek(edit), &aim, all);
    g_assert_cmpmem(taken->data, taken->len * sizeof(LdgId), expected.ids,
                    expected.count * sizeof(LdgId));
}

static void test_takes_the_ground_and_not_the_scenery(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId sky = painted_add_box(edit, 0, 0, 9, 9), ground = painted_add_box(edit, 0, 0, 9, 9);
    LdgId hills = painted_add_box(edit, 0, 0, 9, 9), locked = painted_add_box(edit, 0, 0, 9, 9);
    LdgId guard = mockup_add(edit, LDG_ITEM_CHARACTER, 0, 0);
    ldg_edit_item(edit, sky)->polygon->collision = LDG_COLLISION_NONE;
    ldg_edit_item(edit, locked)->locked = true;
    ldg_edit_move_items(edit, MOCKUP_IDS(hills), (LdgLocation){1, 0});
    ldg_edit_layer(edit, 1)->parallax_x = LDG_SCALE_ONE / 2;
    LdgIds all = MOCKUP_IDS(sky, ground, hills, locked, guard);
    assert_takes(edit, (LdgPaintAim){.scope = LDG_SCOPE_GROUND, .layer = 1}, all,
                 MOCKUP_IDS(ground));
    assert_takes(edit, (LdgPaintAim){.scope = LDG_SCOPE_LAYER}, all, MOCKUP_IDS(sky, ground));
    assert_takes(edit, (LdgPaintAim){.scope = LDG_SCOPE_LAYER, .layer = 1}, all, MOCKUP_IDS(hills));
    assert_takes(edit,
                 (LdgPaintAim){.scope = LDG_SCOPE_SELECTED, .selected = MOCKUP_IDS(sky, hills)},
                 all, MOCKUP_IDS(sky));
}

static void assert_excuse(const LdgEdit *edit, uint32_t receiver, LdgPoint place, const char *part)
{
    LdgPaintAim aim = {.scope = LDG_SCOPE_GROUND, .receiver = receiver};
    g_autofree char *excuse =
        ldg_paint_aim_dup_excuse(ldg_edit_peek(edit), &aim, (LdgSweep){&place, 1, LDG_PIXEL});
    g_assert_nonnull(strstr(excuse, part));
}

static void test_says_why_nothing_happens(void)
{
    g_autoptr(LdgEdit) edit = painted_begin("/");
    LdgId id = painted_add_box(edit, -50, -50, 50, 50);
    ldg_edit_fill(edit, MOCKUP_IDS(id), MUD, NULL);
    assert_excuse(edit, BARE, PX(0, 0), "Choose what to paint");
    assert_excuse(edit, SNOW, PX(0, -90), "no ground here");
    assert_excuse(edit, MUD, PX(0, 0), "already");
    edit_receiver(edit, MUD)->locked = true;
    assert_excuse(edit, SNOW, PX(0, 0), "“mud” is locked");
    ldg_edit_item(edit, id)->hidden = true;
    assert_excuse(edit, SNOW, PX(0, 0), "item here is hidden");
    ldg_edit_layer(edit, 0)->visible = false;
    assert_excuse(edit, SNOW, PX(0, 0), "“Back” is hidden");
    ldg_edit_layer(edit, 0)->locked = true;
    assert_excuse(edit, SNOW, PX(0, 0), "“Back” is locked");
    ldg_edit_item(edit, id)->polygon->collision = LDG_COLLISION_NONE;
    assert_excuse(edit, SNOW, PX(0, 0), "To paint scenery");
    edit_receiver(edit, SNOW)->hidden = true;
    assert_excuse(edit, SNOW, PX(0, 0), "“snow” is hidden");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/paint/covers-the-edges-of-all-that-it-crosses",
                    test_covers_the_edges_of_all_that_it_crosses);
    g_test_add_func("/level/paint/stores-nothing-that-shows-nowhere",
                    test_stores_nothing_that_shows_nowhere);
    g_test_add_func("/level/paint/the-last-stroke-wins-under-any-transform",
                    test_the_last_stroke_wins_under_any_transform);
    g_test_add_func("/level/paint/strokes-do-not-pile-up", test_strokes_do_not_pile_up);
    g_test_add_func("/level/paint/converts-only-the-typed-strokes-that-it-touches",
                    test_converts_only_the_typed_strokes_that_it_touches);
    g_test_add_func("/level/paint/erases-a-hole-in-a-fill", test_erases_a_hole_in_a_fill);
    g_test_add_func("/level/paint/spares-locked-and-hidden-receivers",
                    test_spares_locked_and_hidden_receivers);
    g_test_add_func("/level/paint/takes-the-ground-and-not-the-scenery",
                    test_takes_the_ground_and_not_the_scenery);
    g_test_add_func("/level/paint/says-why-nothing-happens", test_says_why_nothing_happens);
    return g_test_run();
}
