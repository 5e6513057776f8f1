#include "region.h"
#include "fixed.h"
#include "stage.h"

static LdgRegion *make_box(double left, double top, double right, double bottom)
{
    return ldg_region_new(
        (LdgPoint[]){AT(left, top), AT(left, bottom), AT(right, bottom), AT(right, top)}, 4);
}

/* In square px. A ring counts only if it is clockwise, and a hole in one would be counted too. */
static double measure_rings(const LdgRegion *region)
{
    g_autoptr(GPtrArray) rings = ldg_region_list_rings(region);
    double sum = 0;
    for (guint i = 0; i < rings->len; i++) {
        GArray *ring = rings->pdata[i];
        const LdgPoint *points = (void *)ring->data;
        for (guint j = 2; j < ring->len; j++)
            sum += (double)ldg_turn(points[0], points[j - 1], points[j]) / 2e6;
    }
    return sum;
}

static void fills_each_loop(void)
{
    g_autoptr(LdgRegion) bow =
        ldg_region_new((LdgPoint[]){AT(0, 0), AT(20, 20), AT(20, 0), AT(0, 20)}, 4);
    g_autoptr(GPtrArray) rings = ldg_region_list_rings(bow);
    g_assert_cmpuint(rings->len, ==, 2);
    g_assert_cmpfloat(measure_rings(bow), ==, 200);

    g_autoptr(LdgRegion) flat = ldg_region_new((LdgPoint[]){AT(0, 0), AT(5, 5), AT(9, 9)}, 3);
    g_assert_cmpfloat(measure_rings(flat), ==, 0);
}

static void tells_overlapping_from_joining(void)
{
    g_autoptr(LdgRegion) box = make_box(0, 0, 10, 10);
    g_autoptr(LdgRegion) over = make_box(9, 9, 20, 20);
    g_autoptr(LdgRegion) beside = make_box(10, 5, 20, 20);
    g_autoptr(LdgRegion) cornered = make_box(10, 10, 20, 20);
    g_assert_true(ldg_regions_overlap(box, over) && ldg_regions_join(box, over));
    g_assert_true(!ldg_regions_overlap(box, beside) && ldg_regions_join(box, beside));
    g_assert_true(!ldg_regions_overlap(box, cornered) && !ldg_regions_join(box, cornered));
}

static void rings_cover_any_carved_slab(void)
{
    for (guint32 seed = 0; seed < 100; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(LdgRegion) slab = make_box(0, 0, 1000, 400);
        for (int hole = 0; hole < 6; hole++) {
            LdgPoint ring[6];
            LdgPoint at = {g_rand_int_range(random, 0, PX(900)),
                           g_rand_int_range(random, 0, PX(300))};
            for (int i = 0; i < 6; i++)
                ring[i] = (LdgPoint){at.x + g_rand_int_range(random, 0, PX(150)),
                                     at.y + g_rand_int_range(random, 0, PX(150))};
            g_autoptr(LdgRegion) cutter = ldg_region_new(ring, 6);
            ldg_region_subtract(slab, cutter);
            g_assert_false(ldg_regions_overlap(slab, cutter));
        }
        g_assert_cmpfloat_with_epsilon(measure_rings(slab), ldg_region_area(slab), 1);
    }
}

static void simplifies_within_the_tolerance(void)
{
    LdgPoint points[] = {AT(0, 0), AT(50, 1), AT(100, 0), AT(97, 50), AT(100, 100), AT(0, 100)};
    g_autoptr(GArray) line = ldg_simplify_line(points, 6, PX(2));
    g_autoptr(GArray) ring = ldg_simplify_ring(points, 6, PX(4));
    g_autoptr(GArray) least = ldg_simplify_ring(points, 6, PX(1000));
    g_assert_cmpuint(line->len, ==, 5);
    g_assert_cmpuint(ring->len, ==, 4);
    g_assert_cmpuint(least->len, >=, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/region/fills-each-loop", fills_each_loop);
    g_test_add_func("/level/region/tells-overlapping-from-joining", tells_overlapping_from_joining);
    g_test_add_func("/level/region/rings-cover-any-carved-slab", rings_cover_any_carved_slab);
    g_test_add_func("/level/region/simplifies-within-the-tolerance",
                    simplifies_within_the_tolerance);
    return g_test_run();
}
