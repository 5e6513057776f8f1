/* Which receiver wins where, and what a game can ask about that. */
#include "daubs.h"
#include "level_build.h"
#include "stage.h"

#include <math.h>

#define RECEIVERS "'receivers': {'mud': {}, 'snow': {'material': 'crunch'}}, "
#define FLOOR "'type': 'polygon', 'points': [[0, 0], [400, 0], [400, 40], [0, 40]]"

static LdgLevel *compile_items(const char *items)
{
    g_autofree char *members = g_strdup_printf(
        RECEIVERS "'models': {'block': {'size': [32, 32]}, "
                  "'rock': {'size': [32, 32], 'silhouette': [[-16, -13], [16, -13], [0, 16]]}}, "
                  "'layers': [{'items': [%s]}]",
        items);
    return compile_members(members);
}

#define assert_material(level, x, y, name)                                                         \
    g_assert_cmpstr(ldg_level_material_at(level, AT(x, y)), ==, name)

static double area_of(const LdgConvex *convex)
{
    return ldg_convex_area(convex->points, convex->count);
}

static bool has_corner(const LdgConvex *convex, LdgExact point)
{
    for (uint32_t i = 0; i < convex->count; i++)
        if (convex->points[i].x == point.x && convex->points[i].y == point.y)
            return true;
    return false;
}

static void a_cut_gives_neighbours_the_same_corner(void)
{
    const LdgExact a = {17, 3}, b = {90001, 70003}, left = {-5, 80000}, right = {99999, -7};
    for (int i = 1; i < 50; i++) {
        LdgConvex one = {3, {a, b, left}}, other = {3, {b, a, right}}, rest;
        LdgLine line = ldg_line_through((LdgExact){i * 1700.3, 0}, (LdgExact){i * 1700.1, 90000});
        double area = area_of(&one);
        ldg_convex_cut(&one, line, &rest);
        ldg_convex_cut(&other, line, NULL);
        g_assert_cmpfloat_with_epsilon(area_of(&one) + area_of(&rest), area, 0.01);
        int shared = 0;
        for (uint32_t n = 0; n < one.count; n++)
            shared += has_corner(&other, one.points[n]) && has_corner(&rest, one.points[n]);
        g_assert_cmpint(shared, ==, 1);
    }
}

static void the_last_paint_wins(void)
{
    guint checked = 0;
    for (uint32_t seed = 0; seed < 40; seed++) {
        g_autofree char *members = daub_members(seed, "{}");
        g_autoptr(LdgLevel) level = compile_members(members);
        for (int y = -DAUB_REACH; y < DAUB_REACH; y += 11)
            for (int x = -DAUB_REACH; x < DAUB_REACH; x += 13) {
                int winner = daub_winner(seed, x, y, 0.1);
                if (winner < DAUB_NONE)
                    continue;
                g_assert_cmpuint(ldg_paintwork_receiver_at(&level->paintwork, 0, AT(x, y)), ==,
                                 (uint32_t)winner);
                checked++;
            }
    }
    g_assert_cmpuint(checked, >, 10000);
}

typedef struct {
    LdgVisitor visitor;
    uint32_t seed;
    double area;
} Tally;

static bool check_piece(LdgVisitor *visitor, LdgConvex *piece, uint32_t receiver)
{
    Tally *tally = (Tally *)visitor;
    tally->area += area_of(piece);
    for (uint32_t i = 0; i < piece->count; i++) {
        LdgExact a = piece->points[i], b = piece->points[(i + piece->count / 2) % piece->count];
        int winner = daub_winner(tally->seed, (a.x * 2 + b.x) / 3000, (a.y * 2 + b.y) / 3000, 0.15);
        g_assert_true(winner == DAUB_UNSURE || (uint32_t)winner == receiver);
    }
    return true;
}

static double face_area(const LdgParts *faces)
{
    double area = 0;
    const LdgPart *parts = faces->parts.data;
    for (uint32_t i = 0; i < faces->parts.count; i++)
        area += ldg_convex_area(ldg_part_points(faces, &parts[i]), parts[i].point_count);
    return area;
}

static void pieces_make_up_the_face(void)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        g_autofree char *members = daub_members(seed, "{}");
        g_autoptr(LdgLevel) level = compile_members(members);
        const LdgPainted *painted = ldg_paintwork_find(&level->paintwork, 0);
        LdgConvex all;
        ldg_convex_of_box(&all, painted->bounds);
        Tally tally = {{check_piece, INT64_MAX}, seed, 0};
        g_assert_true(ldg_paintwork_visit(&level->paintwork, painted, &all, &tally.visitor));
        g_assert_cmpfloat_with_epsilon(tally.area / face_area(&level->paintwork.faces), 1, 1e-6);
        tally.visitor.work = 100;
        g_assert_false(ldg_paintwork_visit(&level->paintwork, painted, &all, &tally.visitor));
    }
}

static void paint_that_ends_on_an_edge_is_on_it(void)
{
    for (int degrees = -40; degrees <= 40; degrees += 7) {
        g_autofree char *item = g_strdup_printf(
            "{'type': 'object', 'model': 'block', 'scale': [-9, 3], 'rotation': %d, "
            "'paint': [{'receiver': 'mud', 'area': [[-16, -16], [16, -16], [0, 0]]}]}",
            degrees);
        g_autoptr(LdgLevel) level = compile_items(item);
        double sine = sin(degrees * G_PI / 180), cosine = cos(degrees * G_PI / 180);
        for (int x = -144; x <= 144; x += 3) {
            LdgPoint edge = AT(x * cosine + 48 * sine, x * sine - 48 * cosine);
            g_assert_cmpuint(ldg_paintwork_receiver_at(&level->paintwork, 0, edge), ==, 0);
        }
    }
}

static void feet_find_the_paint_on_a_lower_silhouette(void)
{
    g_autoptr(LdgLevel) level =
        compile_items("{'type': 'object', 'model': 'rock', 'paint': "
                      "[{'receiver': 'mud', 'area': [[-16, -13], [0, -13], [0, 16]]}]}");
    assert_material(level, -5, -16, "mud");
    assert_material(level, 5, -16, "");
}

static void an_item_without_area_has_no_material(void)
{
    g_autoptr(LdgLevel) level =
        compile_items("{'type': 'object', 'model': 'block', 'scale': [0, 1], 'receives': ['mud'], "
                      "'paint': [{'receiver': 'snow', 'points': [[0, 0]], 'radius': 9}]}");
    assert_material(level, 0, 0, "");
    g_assert_null(ldg_level_receiver_at(level, (LdgPoint){INT32_MAX, INT32_MAX}));
}

static void ground_comes_before_scenery(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        "{" FLOOR ", 'paint': [{'receiver': 'snow', 'points': [[0, 0], [100, 0]], 'radius': 5}]}, "
        "{'type': 'polygon', 'collision': 'none', 'receives': ['snow', 'mud'], "
        "'points': [[0, -90], [300, -90], [300, 90], [0, 90]]}");
    assert_material(level, 50, 0, "crunch");
    assert_material(level, 50, -1, "crunch");
    assert_material(level, 50, -2, "mud");
    assert_material(level, 50, 20, "");
    assert_material(level, 200, 0, "");
    assert_material(level, 200, 50, "mud");
    assert_material(level, 350, -50, "");
    g_assert_cmpstr(ldg_level_receiver_at(level, AT(50, 0))->name, ==, "snow");
}

static void a_body_has_what_is_under_its_feet(void)
{
    g_autoptr(LdgLevel) level = compile_items(
        "{'type': 'polygon', 'points': [[0, 0], [100, 0], [200, -80], [200, 40], [0, 40]], "
        "'receives': ['mud'], "
        "'paint': [{'receiver': 'snow', 'points': [[150, -40], [200, -80]], 'radius': 1}]}, "
        "{'type': 'polygon', 'collision': 'one-way', 'receives': ['snow'], "
        "'points': [[300, 0], [400, 0], [400, 4], [300, 4]]}");
    LdgMovement movement = ldg_default_movement();
    LdgMover mover;
    g_assert_true(ldg_mover_init(&mover, &movement, NULL));
    const struct {
        int x;
        const char *underfoot, *at_point;
    } stands[] = {{-4, "mud", ""},           {50, "mud", "mud"},  {145, "mud", "mud"},
                  {155, "crunch", "crunch"}, {297, "crunch", ""}, {350, "crunch", "crunch"}};
    LdgBody body;
    for (size_t i = 0; i < G_N_ELEMENTS(stands); i++) {
        ldg_mover_place(&mover, (LdgScene){level->world, NULL}, AT(stands[i].x, -200), &body);
        g_assert_cmpstr(ldg_level_receiver_underfoot(level, &body)->material, ==,
                        stands[i].underfoot);
        g_assert_cmpstr(ldg_level_material_at(level, body.position), ==, stands[i].at_point);
    }
    body = ldg_mover_step(&mover, (LdgScene){level->world, NULL}, body, (LdgInput){.jump = PX(50)});
    g_assert_null(ldg_level_receiver_underfoot(level, &body));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/convex/a-cut-gives-neighbours-the-same-corner",
                    a_cut_gives_neighbours_the_same_corner);
    g_test_add_func("/runtime/paintwork/the-last-paint-wins", the_last_paint_wins);
    g_test_add_func("/runtime/paintwork/pieces-make-up-the-face", pieces_make_up_the_face);
    g_test_add_func("/runtime/paintwork/paint-that-ends-on-an-edge-is-on-it",
                    paint_that_ends_on_an_edge_is_on_it);
    g_test_add_func("/runtime/paintwork/feet-find-the-paint-on-a-lower-silhouette",
                    feet_find_the_paint_on_a_lower_silhouette);
    g_test_add_func("/runtime/materials/an-item-without-area-has-none",
                    an_item_without_area_has_no_material);
    g_test_add_func("/runtime/materials/ground-comes-before-scenery", ground_comes_before_scenery);
    g_test_add_func("/runtime/materials/a-body-has-what-is-under-its-feet",
                    a_body_has_what_is_under_its_feet);
    return g_test_run();
}
