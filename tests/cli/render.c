#include "drawn.h"
#include "scratch.h"

#define SLAB(right)                                                                                \
    "{'type': 'polygon', 'color': '#ff0000', 'points': [[-10, 20], [" #right ", 20], [" #right     \
    ", 60], [-10, 60]]}"

static const char *write_level(const char *members)
{
    g_autofree char *text = level_text(members);
    return scratch_write("level.ldg.json", text, -1);
}

/* Either option may be NULL, the second first. */
static Image *render(const char *level, const char *option, const char *other)
{
    const char *out = scratch_path("out.png");
    g_autoptr(Outcome) outcome = run_ledgework("render", level, out, option, other, NULL);
    g_assert_cmpstr(outcome->err, ==, "");
    g_assert_cmpint(outcome->status, ==, 0);
    return cairo_image_surface_create_from_png(out);
}

static void assert_size(Image *image, int width, int height)
{
    g_assert_cmpint(cairo_image_surface_get_width(image), ==, width);
    g_assert_cmpint(cairo_image_surface_get_height(image), ==, height);
}

static void test_defaults(void)
{
    g_autoptr(Image) small =
        render(write_level("'layers': [{'items': [" SLAB(90) "]}]"), NULL, NULL);
    assert_size(small, 100, 40);
    g_assert_cmphex(image_pixel(small, 0, 0), ==, 0xffff0000);
    g_autoptr(Image) large =
        render(write_level("'layers': [{'items': [" SLAB(16374) "]}]"), NULL, NULL);
    assert_size(large, 4096, 10);
    g_autoptr(Image) empty = render(write_level("'layers': []"), NULL, NULL);
    g_assert_cmpint(cairo_image_surface_get_width(empty), >, 0);
    g_assert_cmpint(image_inked(empty).width, ==, 0);
}

static void test_region(void)
{
    g_autoptr(Image) image = render(write_level("'layers': [{'items': [" SLAB(90) "]}]"),
                                    "--region=-20, 10.0,40,20", "--scale=2.5");
    assert_size(image, 100, 50);
    cairo_rectangle_int_t inked = image_inked(image), wanted = {25, 25, 75, 25};
    g_assert_cmpmem(&inked, sizeof inked, &wanted, sizeof wanted);
}

static void test_markers(void)
{
    const char *level = write_level(
        "'layers': [{'items': [{'type': 'marker', 'name': '<b>&', 'position': [50, 50]}]}]");
    g_autoptr(Image) plain = render(level, "--region=0,0,100,100", NULL);
    g_assert_cmpint(image_inked(plain).width, ==, 0);
    g_autoptr(Image) marked = render(level, "--region=0,0,100,100", "--markers");
    g_assert_cmpint(image_inked(marked).width, >, 30);
}

static void test_reach(void)
{
    const char *level = write_level("'kinds': {'guard': {}}, 'layers': [{'items': [" SLAB(
        400) ", "
             "{'type': 'character', 'name': 'ada', 'kind': 'guard', 'position': [50, 20]},"
             "{'type': 'character', 'name': 'lost', 'kind': 'guard', 'position': [900, 20]}]}]");
    g_autoptr(Image) plain = render(level, NULL, NULL);
    g_autoptr(Image) reach = render(level, "--reach=ada", NULL);
    g_autoptr(Image) compared = render(level, "--reach=ada", "--compare=guard");
    g_assert_cmpint(image_difference(plain, 0, 0, reach), >, 100);
    g_assert_cmpint(image_difference(reach, 0, 0, compared), >, 100);

    const char *out = scratch_path("refused.png");
    g_autoptr(Outcome) lost = run_ledgework("render", level, out, "--reach=lost", NULL);
    g_assert_cmpint(lost->status, ==, 1);
    assert_contains(lost->err, "character \"lost\": it has no ground under it");
    g_autoptr(Outcome) typo =
        run_ledgework("render", level, out, "--reach=ada", "--compare=gaurd", NULL);
    g_assert_cmpint(typo->status, ==, 2);
    assert_contains(typo->err, "did you mean \"guard\"?");
    g_autoptr(Outcome) alone = run_ledgework("render", level, out, "--links", NULL);
    g_assert_cmpint(alone->status, ==, 2);
    assert_contains(alone->err, "need --reach");
}

static void test_patrols(void)
{
    const char *level = write_level("'kinds': {'k': {}}, 'layers': [{'items': [" SLAB(
        400) ", "
             "{'type': 'character', 'kind': 'k', 'position': [50, 20]}]}]");
    g_autoptr(Outcome) outcome = run_ledgework("patrol", level, NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    g_autoptr(Image) start = render(level, NULL, NULL);
    g_autoptr(Image) later = render(level, "--tick=100", NULL);
    g_autoptr(Image) routed = render(level, "--routes", NULL);
    int height = cairo_image_surface_get_height(start);
    assert_size(later, cairo_image_surface_get_width(start), height);
    g_assert_cmpfloat_with_epsilon(height, 40 + 48 + 4, 4.5); /* its plume rises over its box */
    g_assert_cmpint(image_difference(start, 0, 0, later), >, 100);
    g_assert_cmphex(image_pixel(start, 250, height - 41), ==, 0);
    g_assert_cmphex(image_pixel(routed, 250, height - 41), !=, 0);
}

static void test_missing_picture(void)
{
    const char *level = write_level("'models': {'m': {'size': [9, 9], 'image': 'gone.png'}},"
                                    "'layers': [{'items': [{'type': 'object', 'model': 'm'}]}]");
    g_autoptr(Outcome) outcome = run_ledgework("render", level, scratch_path("out.png"), NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    assert_contains(outcome->err, "warning: ");
    assert_contains(outcome->err, "gone.png");
}

static void test_refusals(void)
{
    const char *level = write_level("'layers': [{'items': [" SLAB(90) "]}]");
    const char *out = scratch_write("out.png", "old", -1);
    const char *cases[][2] = {
        {"--region=1,2,3", "--region"},    {"--region=0,0,0,5", "--region"},
        {"--region=0,0,5,x", "--region"},  {"--region=1e300,0,5,5", "--region"},
        {"--scale=0", "--scale"},          {"--scale=nan", "--scale"},
        {"--scale=0,5", "--scale"},        {"--tick=1.5", "--tick"},
        {"--scale=400", "40000 by 16000"}, {"--region=0,0,20000,20000", "limit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome = run_ledgework("render", level, out, cases[i][0], NULL);
        g_assert_cmpint(outcome->status, ==, 2);
        assert_contains(outcome->err, cases[i][1]);
    }
    g_autofree char *kept = read_whole(out);
    g_assert_cmpstr(kept, ==, "old");

    g_autoptr(Outcome) over_level = run_ledgework("render", level, level, NULL);
    g_assert_cmpint(over_level->status, ==, 2);
    assert_contains(over_level->err, ".png");
}

static void test_sight(void)
{
    const char *level =
        write_level("'kinds': {'k': {'sight': {'range': 100}}}, 'layers': [{'items': [" SLAB(
            290) ", {'type': 'character', 'kind': 'k', 'position': [10, 20]}]}]");
    g_autoptr(Image) sight = render(level, "--region=0,-100,300,120", "--sight");
    g_autoptr(Image) coverage = render(level, "--region=0,-100,300,120", "--coverage");
    g_assert_cmphex(image_pixel(sight, 80, 84), !=, 0);
    g_assert_cmphex(image_pixel(sight, 150, 84), ==, 0);
    g_assert_cmphex(image_pixel(coverage, 80, 84), ==, 0);
    g_assert_cmphex(image_pixel(coverage, 150, 84), !=, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/render/shows-the-whole-level-by-default", test_defaults);
    g_test_add_func("/cli/render/takes-a-region-and-a-scale", test_region);
    g_test_add_func("/cli/render/draws-markers-only-when-asked", test_markers);
    g_test_add_func("/cli/render/shows-a-tick-and-routes-when-asked", test_patrols);
    g_test_add_func("/cli/render/draws-a-reach-or-says-why-not", test_reach);
    g_test_add_func("/cli/render/a-missing-picture-is-a-warning", test_missing_picture);
    g_test_add_func("/cli/render/bad-options-leave-the-old-picture", test_refusals);
    g_test_add_func("/cli/render/draws-sight-and-what-is-never-seen", test_sight);
    return g_test_run();
}
