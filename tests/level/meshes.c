#include "compile.h"
#include "drawn.h"
#include "fixed.h"

#include <math.h>

#define SQUARE "'type': 'polygon', 'points': [[0, 0], [100, 0], [100, 100], [0, 100]]"
#define FRAME                                                                                      \
    "'image': 'a.png', 'frame_origin': [16, 0], 'frame_size': [16, 16], 'image_size': [64, 16]"
#define MODELS                                                                                     \
    "'models': {'frame': {" FRAME "}, 'tiles': {" FRAME ", 'scaling': 'repeat'},"                  \
    "'panel': {'image': 'a.png', 'size': [40, 40], 'scaling': 'nine-slice', 'border_left': 10,"    \
    "'border_right': 4, 'border_top': 8, 'border_bottom': 8}}"

static LdgLevel *compile_item(const char *item)
{
    g_autofree char *members = g_strdup_printf(MODELS ", 'layers': [{'items': [{%s}]}]", item);
    return compile_members(members);
}

static const LdgMesh *mesh_of(const LdgLevel *level, uint32_t index)
{
    g_assert_cmpuint(index, <, ldg_level_contents(level)->layers->mesh_count);
    return &ldg_level_contents(level)->layers->meshes[index];
}

/* Asserts that no triangle is anticlockwise. */
static double area_of(const LdgMesh *mesh)
{
    double area = 0;
    for (const LdgVertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v += 3) {
        double twice =
            (double)((v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[1].y - v[0].y) * (v[2].x - v[0].x));
        g_assert_cmpfloat(twice, >=, -1e-2);
        area += twice / 2;
    }
    return area;
}

static const LdgVertex *vertex_at(const LdgMesh *mesh, double x, double y)
{
    for (const LdgVertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        if (hypot((double)v->x - x, (double)v->y - y) < 0.01)
            return v;
    g_error("no vertex at %g, %g", x, y);
}

static void assert_bounds(LdgBox box, int left, int top, int right, int bottom)
{
    LdgBox expected = {left * LDG_PIXEL, top * LDG_PIXEL, right * LDG_PIXEL, bottom * LDG_PIXEL};
    g_assert_cmpmem(&box, sizeof box, &expected, sizeof expected);
}

static void a_fully_rounded_square_is_a_circle(void)
{
    g_autoptr(LdgLevel) level = compile_item(SQUARE ", 'rounds': [900, 900, 900, 900]");
    const LdgMesh *mesh = mesh_of(level, 0);
    for (const LdgVertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        g_assert_cmpfloat_with_epsilon(hypot((double)v->x - 50, (double)v->y - 50), 50, 0.01);
    g_assert_cmpfloat_with_epsilon(area_of(mesh), G_PI * 50 * 50, 2 * G_PI * 50 * 0.2);
}

static void a_bend_is_a_parabola_with_its_edges_colours(void)
{
    g_autoptr(LdgLevel) level = compile_item(
        SQUARE ", 'bends': [[0, -30], [0, 0], [0, 0], [0, 0]], 'texture': 'a.png',"
               "'texture_size': [10, 10], 'colors': ['#000000', '#fefefe', '#000000', '#000000']");
    const LdgVertex *top = vertex_at(mesh_of(level, 0), 50, -30);
    g_assert_cmphex(top->color, ==, 0x7f7f7fff);
    g_assert_cmpfloat_with_epsilon((double)top->v, -3, 1e-4);
    g_assert_cmpfloat_with_epsilon(area_of(mesh_of(level, 0)), 100 * 100 + 2.0 / 3 * 100 * 30, 20);
}

static void paint_keeps_the_area_of_any_outline(void)
{
    for (uint32_t seed = 1; seed <= 100; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) points = g_string_new(NULL);
        g_autoptr(GString) colors = g_string_new(NULL);
        for (int i = 0; i < 30; i++) {
            /* A star for an even seed, and a tangle for an odd one. */
            double angle = seed % 2 ? g_rand_double_range(random, 0, 2 * G_PI) : i * G_PI / 15;
            double radius = g_rand_double_range(random, 20, 100);
            g_string_append_printf(points, ",[%ld, %ld]", lround(radius * cos(angle)),
                                   lround(radius * sin(angle)));
            g_string_append_printf(colors, ",'#%06x'", i);
        }
        g_autofree char *both = g_strdup_printf("'type': 'polygon', 'points': [%s]}, {'type': "
                                                "'polygon', 'points': [%s], 'colors': [%s]",
                                                points->str + 1, points->str + 1, colors->str + 1);
        g_autoptr(LdgLevel) level = compile_item(both);
        g_assert_cmpfloat_with_epsilon(area_of(mesh_of(level, 1)), area_of(mesh_of(level, 0)), 0.5);
    }
}

static void a_body_stands_on_the_curve(void)
{
    g_autoptr(LdgLevel) level =
        compile_item(SQUARE ", 'bends': [[0, -10], [0, 0], [0, 0], [0, 0]]");
    LdgMovement movement = ldg_default_movement();
    LdgMover mover;
    LdgBody body;
    ldg_mover_init(&mover, &movement, NULL);
    ldg_mover_place(&mover, (LdgScene){ldg_level_world(level), NULL}, (LdgPoint){50000, -90000},
                    &body);
    g_assert_cmpint(body.position.y, ==, -10000);
}

/* Saved patrols stand on these points, so they never change. */
static void curves_have_the_same_points_everywhere(void)
{
    g_autoptr(LdgDocument) document = parse_members(
        "'layers': [{'items': [{'type': 'polygon', 'points': [[0, 0], [91.7, 13], [40, 77.3]],"
        "'rounds': [9, 0, 400], 'bends': [[3, -21], [0, 0], [-8.5, 2]]}]}]");
    g_autoptr(GPtrArray) polygons = ldg_document_list_items(document, LDG_ITEM_POLYGON);
    g_autoptr(GArray) outline = ldg_polygon_outline(((LdgItem *)polygons->pdata[0])->polygon);
    uint32_t hash = outline->len;
    for (guint i = 0; i < outline->len; i++) {
        LdgPoint point = g_array_index(outline, LdgPoint, i);
        hash = (hash * 31 + (uint32_t)point.x) * 31 + (uint32_t)point.y;
    }
    g_assert_cmpuint(hash, ==, 42861898);
}

static void a_strip_lies_on_the_faces_that_look_up_in_the_world(void)
{
    static const char *const placings[] = {
        "'rotation': 0", "'position': [100, 0], 'scale': [-1, 1]",
        "'position': [0, 100], 'scale': [1, -1]", "'position': [100, 0], 'rotation': 90"};
    for (size_t i = 0; i < G_N_ELEMENTS(placings); i++) {
        g_autofree char *item = g_strdup_printf(
            SQUARE ", 'strip': 'a.png', 'strip_offset': 2, 'strip_length': 50, %s", placings[i]);
        g_autoptr(LdgLevel) level = compile_item(item);
        const LdgMesh *strip = mesh_of(level, 1);
        g_assert_true(strip->is_strip && strip->item == mesh_of(level, 0)->item);
        assert_bounds(strip->bounds, 0, -10, 100, 6);
        g_assert_cmpfloat_with_epsilon((double)vertex_at(strip, 100, -10)->u, 2, 1e-4);
        g_assert_cmpfloat_with_epsilon((double)vertex_at(strip, 100, -10)->v, 0, 1e-4);
    }
}

static void a_strip_is_mitred_and_leaves_out_steep_faces(void)
{
#define ROOF "'type': 'polygon', 'points': [[0, 50], [50, 0], [50, 0], [100, 50]], 'strip': 'a.png'"
    g_autoptr(LdgLevel) level = compile_item(ROOF ", 'strip_max_slope': 45");
    vertex_at(mesh_of(level, 1), 50, -8 * G_SQRT2);
    vertex_at(mesh_of(level, 1), 50, 8 * G_SQRT2);
    g_assert_cmpfloat_with_epsilon(area_of(mesh_of(level, 1)), 16 * 100 * G_SQRT2, 0.5);
    g_autoptr(LdgLevel) bare = compile_item(ROOF ", 'strip_max_slope': 44");
    g_assert_cmpuint(ldg_level_contents(bare)->layers->mesh_count, ==, 1);
}

#define GRASSY SQUARE ", 'strip': 'a.png'"

/* How much of the top of a square has grass, with another item after it. */
static double grass_beside(const char *other)
{
    g_autofree char *items = g_strdup_printf(GRASSY "}, {%s", other);
    g_autoptr(LdgLevel) level = compile_item(items);
    return mesh_of(level, 1)->is_strip ? round(area_of(mesh_of(level, 1)) / 16) : 0;
}

static void solids_bury_a_strip(void)
{
    g_assert_cmpfloat(grass_beside(SQUARE ", 'position': [0, -100]"), ==, 0);
    g_assert_cmpfloat(grass_beside(SQUARE ", 'position': [70, -100.2]"), ==, 70);
    g_assert_cmpfloat(grass_beside(SQUARE ", 'position': [40, -50], 'scale': [-1, 1]"), ==, 60);
    g_assert_cmpfloat(grass_beside(SQUARE ", 'position': [40, -50], 'scale': [0.2, 1]"), ==, 80);
    g_assert_cmpfloat(
        grass_beside(SQUARE ", 'position': [-80, -50]}, {" SQUARE ", 'position': [-60, -50]"), ==,
        60);
}

static void nothing_else_buries_a_strip(void)
{
    static const char *const others[] = {
        SQUARE ", 'position': [50, 0]",
        SQUARE ", 'position': [100, -50]",
        SQUARE ", 'position': [0, -101]",
        SQUARE ", 'position': [0, -50], 'collision': 'none'",
        SQUARE ", 'position': [0, -50], 'collision': 'one-way'",
        SQUARE ", 'position': [0, -50], 'color': '#00000000'",
        "'type': 'object', 'model': 'panel'",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        g_assert_cmpfloat(grass_beside(others[i]), ==, 100);
}

static void assert_within_frame(const LdgMesh *mesh)
{
    for (const LdgVertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        g_assert_true(v->u * 64 >= 16.5F && v->u * 64 <= 31.5F);
}

static void a_frame_stays_half_a_pixel_from_its_neighbours(void)
{
    g_autoptr(LdgLevel) level = compile_item("'type': 'object', 'model': 'frame'");
    assert_bounds(mesh_of(level, 0)->bounds, -8, -8, 8, 8);
    assert_within_frame(mesh_of(level, 0));
}

static void a_repeat_keeps_its_size_and_cuts_the_last(void)
{
    g_autoptr(LdgLevel) level =
        compile_item("'type': 'object', 'model': 'tiles', 'scale': [2.5, -2]");
    const LdgMesh *mesh = mesh_of(level, 0);
    g_assert_cmpuint(mesh->vertex_count, ==, 3 * 2 * 6);
    g_assert_cmpfloat_with_epsilon(area_of(mesh), 40 * 32, 0.01);
    g_assert_cmpfloat_with_epsilon((double)vertex_at(mesh, 20, 16)->u * 64, 24, 1e-3);
    assert_within_frame(mesh);
}

static void repeats_are_bounded(void)
{
    g_autoptr(LdgLevel) level =
        compile_item("'type': 'object', 'model': 'tiles', 'scale': [20000, 20000]");
    g_assert_cmpuint(mesh_of(level, 0)->vertex_count, <=, 4096 * 6);
    assert_bounds(mesh_of(level, 0)->bounds, -160000, -160000, 160000, 160000);
}

static void nine_slices_keep_their_borders_until_they_meet(void)
{
    g_autoptr(LdgLevel) level =
        compile_item("'type': 'object', 'model': 'panel', 'scale': [5, 0.2]");
    const LdgMesh *mesh = mesh_of(level, 0);
    g_assert_cmpuint(mesh->vertex_count, ==, 3 * 2 * 6);
    g_assert_cmpfloat_with_epsilon(area_of(mesh), 200 * 8, 0.01);
    g_assert_cmpfloat_with_epsilon((double)vertex_at(mesh, -90, -4)->u, 0.25, 1e-5);
    g_assert_cmpfloat_with_epsilon((double)vertex_at(mesh, 96, 0)->u, 0.9, 1e-5);
}

static void a_game_gets_a_markers_area(void)
{
    g_autoptr(LdgLevel) level =
        compile_item("'type': 'marker', 'position': [10, 20], 'size': [40, 8], 'hidden': true");
    assert_bounds(ldg_marker_area(level, ldg_level_contents(level)->markers), -10, 16, 30, 24);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/meshes/a-fully-rounded-square-is-a-circle",
                    a_fully_rounded_square_is_a_circle);
    g_test_add_func("/level/meshes/a-bend-is-a-parabola-with-its-edges-colours",
                    a_bend_is_a_parabola_with_its_edges_colours);
    g_test_add_func("/level/meshes/paint-keeps-the-area-of-any-outline",
                    paint_keeps_the_area_of_any_outline);
    g_test_add_func("/level/meshes/a-body-stands-on-the-curve", a_body_stands_on_the_curve);
    g_test_add_func("/level/meshes/curves-have-the-same-points-everywhere",
                    curves_have_the_same_points_everywhere);
    g_test_add_func("/level/meshes/a-strip-lies-on-the-faces-that-look-up-in-the-world",
                    a_strip_lies_on_the_faces_that_look_up_in_the_world);
    g_test_add_func("/level/meshes/a-strip-is-mitred-and-leaves-out-steep-faces",
                    a_strip_is_mitred_and_leaves_out_steep_faces);
    g_test_add_func("/level/meshes/solids-bury-a-strip", solids_bury_a_strip);
    g_test_add_func("/level/meshes/nothing-else-buries-a-strip", nothing_else_buries_a_strip);
    g_test_add_func("/level/meshes/a-frame-stays-half-a-pixel-from-its-neighbours",
                    a_frame_stays_half_a_pixel_from_its_neighbours);
    g_test_add_func("/level/meshes/a-repeat-keeps-its-size-and-cuts-the-last",
                    a_repeat_keeps_its_size_and_cuts_the_last);
    g_test_add_func("/level/meshes/repeats-are-bounded", repeats_are_bounded);
    g_test_add_func("/level/meshes/nine-slices-keep-their-borders-until-they-meet",
                    nine_slices_keep_their_borders_until_they_meet);
    g_test_add_func("/level/meshes/a-game-gets-a-markers-area", a_game_gets_a_markers_area);
    return g_test_run();
}
