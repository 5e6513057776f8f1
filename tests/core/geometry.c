#include "box_tree.h"
#include "shape.h"
#include "stage.h"

#include <math.h>

static void sine_is_exact_at_quarter_turns_and_close_elsewhere(void)
{
    for (int quarter = -8; quarter <= 8; quarter++) {
        int32_t expected[] = {0, LDG_SINE_ONE, 0, -LDG_SINE_ONE};
        g_assert_cmpint(ldg_sine(quarter * 90 * LDG_DEGREE), ==, expected[(quarter + 8) % 4]);
    }
    g_assert_cmpint(ldg_sine(45 * LDG_DEGREE), ==, ldg_cosine(45 * LDG_DEGREE));
    for (LdgAngle angle = -720000; angle <= 720000; angle += 997) {
        double radians = angle * G_PI / 180000;
        g_assert_cmpfloat_with_epsilon(ldg_sine(angle), sin(radians) * LDG_SINE_ONE, 4);
        g_assert_cmpfloat_with_epsilon(ldg_cosine(angle), cos(radians) * LDG_SINE_ONE, 4);
    }
}

static void many_sines_are_those_of_single_angles(void)
{
    int32_t sines[LDG_MOST_SINES];
    for (int i = 0; i < LDG_MOST_SINES; i++)
        sines[i] = (i - 50) * 7500;
    ldg_take_sines(sines, LDG_MOST_SINES);
    for (int i = 0; i < LDG_MOST_SINES; i++)
        g_assert_cmpint(sines[i], ==, ldg_sine((i - 50) * 7500));
}

static void portion_is_exact_beyond_64_bits(void)
{
    int64_t third = INT64_C(3000000000000000000);
    g_assert_cmpint(ldg_portion(2000000001, third, 3 * third), ==, 666666667);
    g_assert_cmpint(ldg_portion(2000000001, third - 1, 3 * third), ==, 666666666);
    g_assert_cmpint(ldg_portion(INT32_MAX, third, third), ==, INT32_MAX);
    g_assert_cmpint(ldg_portion(10, 1, 3), ==, 3);
}

static void transform_scales_then_turns_then_moves(void)
{
    LdgTransform transform = {AT(100, 50), 2 * LDG_SCALE_ONE, -LDG_SCALE_ONE, 90 * LDG_DEGREE};
    LdgPoint point = AT(10, 3);
    g_assert_true(ldg_transform_points(&transform, &point, 1, &point));
    assert_at(point, 103, 70);

    transform.scale_x = INT32_MAX;
    point = AT(1000000, 0);
    g_assert_false(ldg_transform_points(&transform, &point, 1, &point));
}

static void tree_finds_what_a_scan_finds(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    LdgBox boxes[300];
    for (int i = 0; i < 300; i++) {
        LdgPoint corner = {g_rand_int_range(random, -40, 40), g_rand_int_range(random, -40, 40)};
        boxes[i] =
            i % 10 == 1 ? boxes[0] : ldg_box_grow(ldg_box_between(corner, corner), i % 7, i % 3);
    }
    LdgBoxTree tree;
    g_assert_true(ldg_box_tree_build(&tree, boxes, sizeof *boxes, 300, NULL));
    for (int query = 0; query < 300; query++) {
        int found[300] = {0};
        for (uint32_t cursor = 0, i;
             (i = ldg_box_tree_next(&tree, boxes[query], &cursor)) != LDG_NO_INDEX;)
            found[i]++;
        for (int i = 0; i < 300; i++)
            g_assert_cmpint(found[i], ==, ldg_boxes_meet(boxes[i], boxes[query]));
    }
    ldg_box_tree_release(&tree, NULL);
}

/* Asserts that every part is convex and clockwise. In px^2. */
static double area_of_parts(const LdgShape *shape)
{
    const LdgCorner *corner = shape->corners.data;
    const uint32_t *size = shape->sizes.data;
    double area = 0;
    for (uint32_t part = 0; part < shape->sizes.count; corner += size[part++]) {
        uint32_t count = size[part];
        g_assert_cmpuint(count, <=, LDG_MAX_PIECE_POINTS);
        for (uint32_t i = 0; i < count; i++)
            g_assert_cmpint(ldg_turn(corner[i].place, corner[(i + 1) % count].place,
                                     corner[(i + 2) % count].place),
                            >, 0);
        for (uint32_t i = 2; i < count; i++)
            area += (double)ldg_turn(corner[0].place, corner[i - 1].place, corner[i].place) / 2e6;
    }
    return area;
}

/* From every starting point, in both directions, by both cuts. */
static void check_area(const LdgPoint *outline, uint32_t count, double area)
{
    LdgShape shape = {0};
    g_autofree LdgPoint *turned = g_new(LdgPoint, count);
    for (uint32_t start = 0; start < 2 * count; start++) {
        for (uint32_t i = 0; i < count; i++)
            turned[i] = outline[(start < count ? start + i : start + count - i) % count];
        g_assert_true(ldg_shape_triangulate(&shape, turned, count, NULL));
        g_assert_cmpfloat_with_epsilon(area_of_parts(&shape), area, 0.1);
        g_assert_true(ldg_shape_cut_convex(&shape, turned, count, NULL));
        g_assert_cmpfloat_with_epsilon(area_of_parts(&shape), area, 0.1);
    }
    ldg_shape_release(&shape, NULL);
}

#define CHECK_AREA(area, ...)                                                                      \
    check_area((LdgPoint[]){__VA_ARGS__}, sizeof((LdgPoint[]){__VA_ARGS__}) / sizeof(LdgPoint),    \
               area)

static void cuts_keep_the_area_of_awkward_outlines(void)
{
    /* A U; repeated and straight points; a spike; a line. */
    CHECK_AREA(700, AT(0, 0), AT(10, 0), AT(10, 20), AT(20, 20), AT(20, 0), AT(30, 0), AT(30, 30),
               AT(0, 30));
    CHECK_AREA(100, AT(0, 0), AT(0, 0), AT(5, 0), AT(10, 0), AT(10, 10), AT(0, 10), AT(0, 0));
    CHECK_AREA(100, AT(0, 0), AT(10, 0), AT(10, 5), AT(30, 5), AT(10, 5), AT(10, 10), AT(0, 10));
    CHECK_AREA(0, AT(0, 0), AT(10, 10), AT(30, 30), AT(20, 20));
    /* Bow ties that cross between points, at one point, and at two. */
    CHECK_AREA(200, AT(0, 0), AT(20, 20), AT(20, 0), AT(0, 20));
    CHECK_AREA(200, AT(0, 0), AT(10, 10), AT(20, 20), AT(20, 0), AT(0, 20));
    CHECK_AREA(200, AT(0, 0), AT(10, 10), AT(20, 20), AT(20, 0), AT(10, 10), AT(0, 20));
    /* A hole, at the end of a slit. */
    CHECK_AREA(800, AT(0, 0), AT(30, 0), AT(30, 30), AT(0, 30), AT(0, 0), AT(10, 10), AT(10, 20),
               AT(20, 20), AT(20, 10), AT(10, 10));
    CHECK_AREA(4e12, AT(-1000000, -1000000), AT(1000000, -1000000), AT(1000000, 1000000),
               AT(-1000000, 1000000));
}

static void cuts_keep_the_area_of_random_stars(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (uint32_t count = 3; count < 40; count++) {
        LdgPoint points[40];
        double area = 0;
        for (uint32_t i = 0; i < count; i++) {
            double radius = g_rand_double_range(random, 5, 200), angle = 2 * G_PI * i / count;
            points[i] = AT(radius * cos(angle), radius * sin(angle));
        }
        for (uint32_t i = 0; i < count; i++)
            area += (double)ldg_turn(AT(0, 0), points[i], points[(i + 1) % count]) / 2e6;
        check_area(points, count, area);
    }
}

static void scribbles_give_few_parts_within_their_bounds(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    LdgShape shape = {0};
    for (uint32_t round = 0; round < 2000; round++) {
        LdgPoint points[60];
        uint32_t count = 3 + round % 57;
        int32_t size = round % 2 ? 6 : 100000; /* on a tiny grid, most of it touches or overlaps */
        for (uint32_t i = 0; i < count; i++)
            points[i] =
                (LdgPoint){g_rand_int_range(random, 0, size), g_rand_int_range(random, 0, size)};
        g_assert_true(ldg_shape_cut_convex(&shape, points, count, NULL));
        g_assert_cmpfloat(area_of_parts(&shape), >=, 0);
        g_assert_cmpuint(shape.sizes.count, <=, 2 * count);
        for (uint32_t i = 0; i < shape.corners.count; i++) {
            LdgPoint place = ((LdgCorner *)shape.corners.data)[i].place;
            g_assert_true(
                ldg_box_contains(ldg_box_around(points, count), ldg_box_between(place, place)));
        }
    }
    ldg_shape_release(&shape, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/core/geometry/sine-is-exact-at-quarter-turns-and-close-elsewhere",
                    sine_is_exact_at_quarter_turns_and_close_elsewhere);
    g_test_add_func("/core/geometry/many-sines-are-those-of-single-angles",
                    many_sines_are_those_of_single_angles);
    g_test_add_func("/core/geometry/portion-is-exact-beyond-64-bits",
                    portion_is_exact_beyond_64_bits);
    g_test_add_func("/core/geometry/transform-scales-then-turns-then-moves",
                    transform_scales_then_turns_then_moves);
    g_test_add_func("/core/geometry/tree-finds-what-a-scan-finds", tree_finds_what_a_scan_finds);
    g_test_add_func("/core/geometry/cuts-keep-the-area-of-awkward-outlines",
                    cuts_keep_the_area_of_awkward_outlines);
    g_test_add_func("/core/geometry/cuts-keep-the-area-of-random-stars",
                    cuts_keep_the_area_of_random_stars);
    g_test_add_func("/core/geometry/scribbles-give-few-parts-within-their-bounds",
                    scribbles_give_few_parts_within_their_bounds);
    return g_test_run();
}
