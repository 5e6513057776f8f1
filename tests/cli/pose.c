#include "drawn.h"
#include "marionette.h"
#include "scratch.h"

#define ARM                                                                                        \
    "{\"ledgework_rig\": 1, \"nodes\": {\"arm\": {\"position\": [1, 2], \"length\": 10}},"         \
    "\"clips\": {\"swing\": {\"duration\": 2, \"curves\": {\"arm\": {\"rotation\":"                \
    "[[0, 0, \"linear\"], [2, 180]]}}}}}"

static void assert_prints(Outcome *outcome, const char *text)
{
    g_assert_cmpstr(outcome->err, ==, "");
    g_assert_cmpint(outcome->status, ==, 0);
    assert_contains(outcome->out, text);
    outcome_free(outcome);
}

static void assert_refuses(Outcome *outcome, const char *text)
{
    g_assert_cmpstr(outcome->out, ==, "");
    g_assert_cmpint(outcome->status, ==, 2);
    assert_contains(outcome->err, text);
    outcome_free(outcome);
}

static void test_bones(void)
{
    const char *rig = scratch_write("arm.rig.json", ARM, -1);
    const char *upright =
        "{\"bones\": [{\"name\": \"arm\", \"x\": 1, \"y\": 2, \"tip_x\": 1, \"tip_y\": 12}]}\n";
    assert_prints(run_ledgework("pose", rig, "--clip=swing", "--time=1", "--json", NULL), upright);
    assert_prints(run_ledgework("pose", rig, "--clip=swing", "--time=7", "--json", NULL), upright);
    assert_prints(run_ledgework("pose", rig, "--clip=swing", NULL), "11.00       2.00  arm");
}

static void test_lists(void)
{
    const char *rig = scratch_write("m.rig.json", MARIONETTE, -1);
    assert_prints(run_ledgework("pose", rig, NULL), "at 0.500 s: flap low");
    assert_prints(run_ledgework("pose", rig, "--json", NULL), "\"movements\": [\"idle\"");
    assert_prints(run_ledgework("pose", "heavy", NULL), "walk");
    rig = scratch_write(
        "gun.rig.json",
        "{\"ledgework_rig\": 1, \"nodes\": {\"a\": {}}, \"clips\": {\"up\": {}, \"on\": {}},"
        "\"aims\": {\"gun\": {\"node\": \"a\", \"least\": -90, \"most\": 0,"
        "\"clips\": [\"up\", \"on\"]}}}",
        -1);
    assert_prints(run_ledgework("pose", rig, NULL), "gun, from -90 to 0 degrees: up, on");
}

static void test_sheet(void)
{
    const char *rig = scratch_write("m.rig.json", MARIONETTE, -1), *out = scratch_path("out.png");
    assert_prints(run_ledgework("pose", rig, "--sheet", out, "--bones", NULL), "");
    g_autoptr(Image) all = cairo_image_surface_create_from_png(out);
    assert_prints(run_ledgework("pose", rig, "--sheet", out, "--clip=wave", NULL), "");
    g_autoptr(Image) one = cairo_image_surface_create_from_png(out);
    int width = cairo_image_surface_get_width(one), height = cairo_image_surface_get_height(one);
    g_assert_cmpint(cairo_image_surface_get_height(all), >, height);
    int flags = 0;
    for (int i = 0; i < width * height; i++)
        flags += image_pixel(one, i % width, i / width) == 0xff00ff00;
    g_assert_cmpint(flags, >=, 12 * 18 * 6);
}

static void test_refuses(void)
{
    const char *rig = scratch_write("arm.rig.json", ARM, -1);
    assert_refuses(run_ledgework("pose", rig, "--clip=swign", NULL), "did you mean \"swing\"?");
    assert_refuses(run_ledgework("pose", rig, "--clip=swing", "--time=-1", NULL), "--time");
    assert_refuses(run_ledgework("pose", rig, "--clip=swing", "--time=nan", NULL), "--time");
    assert_refuses(run_ledgework("pose", rig, "--bones", NULL), "--sheet");
    assert_refuses(run_ledgework("pose", scratch_path("none.json"), NULL), "none.json");
    assert_refuses(run_ledgework("pose", scratch_write("cut.json", ARM, 40), NULL), "cut.json");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/pose/prints-bones-and-wraps-the-time", test_bones);
    g_test_add_func("/cli/pose/lists-clips-and-events", test_lists);
    g_test_add_func("/cli/pose/draws-a-contact-sheet", test_sheet);
    g_test_add_func("/cli/pose/says-what-is-wrong", test_refuses);
    return g_test_run();
}
