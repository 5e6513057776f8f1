/* The reach, patrol and trace commands. */
#include "scratch.h"

/* Two ledges a jump apart, a pit with no way back, and an island in the sky. */
static const char *write_level(const char *characters)
{
    g_autofree char *text = g_strdup_printf(
        "{\"format\": \"ledgework-level\", \"version\": 1, \"kinds\": {\"guard\": {}}, \"layers\": "
        "[{\"items\": [\n"
        "{\"type\": \"polygon\", \"points\": [[0, 0], [300, 0], [300, 20], [0, 20]]},\n"
        "{\"type\": \"polygon\", \"points\": [[400, 0], [700, 0], [700, 20], [400, 20]]},\n"
        "{\"type\": \"polygon\", \"points\": [[0, 200], [700, 200], [700, 220], [0, 220]]},\n"
        "{\"type\": \"polygon\", \"points\": [[0, -500], [99, -500], [99, -490], [0, -490]]},\n"
        "{\"type\": \"marker\", \"name\": \"gate \\\"B\\\"\", \"position\": [600, -10]},\n"
        "{\"type\": \"marker\", \"name\": \"pit\", \"position\": [600, 190]},\n"
        "{\"type\": \"marker\", \"name\": \"island\", \"position\": [50, -510]},\n%s]}]}",
        characters);
    return scratch_write("yard.ldg.json", text, -1);
}

#define CHARACTER(name, rest)                                                                      \
    "{\"type\": \"character\", \"kind\": \"guard\", \"name\": \"" name "\", " rest "}"
#define ADA CHARACTER("ada", "\"position\": [50, -30]")

static void reach_answers_for_each_marker(void)
{
    const char *path = write_level(ADA);
    g_autoptr(Outcome) json = run_ledgework("reach", path, "--json", NULL);
    g_assert_cmpint(json->status, ==, 0);
    g_assert_true(
        g_pattern_match_simple("*\"gate \\\"B\\\"\"*\"reachable\": true, \"returnable\": true}*"
                               "\"pit\"*\"reachable\": true, \"returnable\": false}*"
                               "\"island\"*\"reachable\": false, \"returnable\": false}*",
                               json->out));
    g_autoptr(Outcome) plain = run_ledgework("reach", path, "--character", "ada", NULL);
    g_assert_cmpstr(plain->out, ==,
                    "ada can get to 3 of 4 surfaces, and back from 2.\n\n"
                    "Can go and return:\n  gate \"B\"\n\n"
                    "Can go, but not return:\n  pit\n\nOut of reach:\n  island\n");
}

/* A head gets up to -144. */
static void any_part_of_an_area_in_the_air_counts(void)
{
    const char *path = write_level(ADA ", {\"type\": \"marker\", \"name\": \"cloud\", "
                                       "\"position\": [200, -240], \"size\": [50, 200]}");
    g_autoptr(Outcome) reach = run_ledgework("reach", path, "--json", NULL);
    g_assert_true(g_pattern_match_simple("*\"cloud\"*\"reachable\": true*", reach->out));
    g_autoptr(Outcome) way = run_ledgework("trace", path, "--to", "cloud", NULL);
    g_assert_nonnull(strstr(way->out, ",air,jump"));
}

static void reach_explains_markers_and_places(void)
{
    const char *path = write_level(ADA);
    g_autoptr(Outcome) pit = run_ledgework("reach", path, "--explain", "--to", "pit", NULL);
    g_assert_true(
        g_pattern_match_simple("*  pit\n    The way there: *Why not back: 104 px too high\n"
                               "*Would do: jump_height 96 * 200 px\n",
                               pit->out));
    g_autoptr(Outcome) json =
        run_ledgework("reach", path, "--explain", "--at=50,-500", "--json", NULL);
    g_assert_cmpint(json->status, ==, 0);
    assert_contains(json->out,
                    "\"places\": [\n    {\"position\": [50, -500], \"reachable\": false");
    assert_contains(json->out,
                    "\"cause\": \"too-high\", \"message\": \"404 px too high\", \"amount\": 404,");
    assert_contains(json->out,
                    "\"change\": {\"field\": \"jump_height\", \"from\": 96, \"to\": 500}");

    g_autoptr(Outcome) bad = run_ledgework("reach", path, "--at", "50", NULL);
    g_assert_cmpint(bad->status, ==, 2);
    assert_contains(bad->err, "--at takes X,Y");
    g_autoptr(Outcome) unknown = run_ledgework("reach", path, "--to", "pot", NULL);
    g_assert_cmpint(unknown->status, ==, 2);
    assert_contains(unknown->err, "pot");
}

static void trace_gives_the_saved_lap_or_the_way_to_a_marker(void)
{
    const char *path = write_level(ADA);
    g_autoptr(Outcome) none = run_ledgework("trace", path, NULL);
    g_assert_cmpint(none->status, ==, 1);
    assert_contains(none->err, "character \"ada\": it has no patrol");

    g_autoptr(Outcome) made = run_ledgework("patrol", path, NULL);
    assert_contains(made->out, "ada: made a lap");
    g_autoptr(Outcome) lap = run_ledgework("trace", path, NULL);
    g_assert_true(g_pattern_match_simple(
        "tick,x,y,mode,event,facing\n0,50.000,0.000,ground,,*,air,jump,*", lap->out));
    assert_contains(lap->out + strlen(lap->out) - 32, ",50.000,0.000,ground,,");

    g_autoptr(Outcome) way = run_ledgework("trace", path, "--to", "pit", NULL);
    g_assert_true(g_str_has_suffix(way->out, ",600.000,200.000,ground,,right\n"));
    g_autoptr(Outcome) no_way = run_ledgework("trace", path, "--to", "island", NULL);
    g_assert_cmpint(no_way->status, ==, 1);
    assert_contains(no_way->err, "cannot go to \"island\": it is out of reach");
}

static void patrol_keeps_what_works_and_repairs_what_does_not(void)
{
    const char *path = write_level(ADA);
    g_autoptr(Outcome) made = run_ledgework("patrol", path, NULL);
    g_assert_cmpint(made->status, ==, 0);
    g_autofree char *first = read_whole(path);
    g_autoptr(Outcome) kept = run_ledgework("patrol", path, NULL);
    assert_contains(kept->out, "ada: kept its lap");
    g_autoptr(Outcome) fresh = run_ledgework("patrol", path, "--fresh", NULL);
    assert_contains(fresh->out, "ada: made a lap");
    g_autofree char *second = read_whole(path);
    g_assert_cmpstr(first, ==, second);

    g_autoptr(GString) edited = g_string_new(first);
    g_assert_cmpuint(g_string_replace(edited, "[400, 0], [700, 0]", "[400, -9], [700, -9]", 1), ==,
                     1);
    scratch_write("yard.ldg.json", edited->str, -1);
    g_autoptr(Outcome) stale = run_ledgework("trace", path, NULL);
    g_assert_cmpint(stale->status, ==, 1);
    assert_contains(stale->err, "stale");
    g_autoptr(Outcome) repaired = run_ledgework("patrol", path, NULL);
    assert_contains(repaired->out, "ada: repaired its lap");
}

static void one_failure_does_not_cost_the_others_their_patrols(void)
{
    const char *path = write_level(CHARACTER("lost", "\"position\": [900, 0]") "," CHARACTER(
        "keen",
        "\"position\": [50, 0], \"patrol\": {\"via\": [\"pit\"]}") "," CHARACTER("idle",
                                                                                 "\"position\": "
                                                                                 "[900, 0], "
                                                                                 "\"patrol\": "
                                                                                 "false") "," ADA);
    const char *out = scratch_path("out.ldg");
    g_autoptr(Outcome) done = run_ledgework("patrol", path, "-o", out, NULL);
    g_assert_cmpint(done->status, ==, 1);
    assert_contains(done->err, "yard.ldg.json: character \"lost\": it has no ground under it\n");
    assert_contains(done->err, "character \"keen\": cannot go via \"pit\": it can be reached, but");
    g_assert_null(strstr(done->err, "idle"));
    g_autoptr(Outcome) lap = run_ledgework("trace", out, "--character", "ada", NULL);
    g_assert_cmpint(lap->status, ==, 0);
}

static void bad_usage_gets_status_2_and_a_hint(void)
{
    const char *path = write_level(ADA "," CHARACTER("bob", "\"position\": [50, 0]"));
    const char *cases[][5] = {
        {"reach", path, NULL, NULL, "several characters"},
        {"reach", path, "--character", "adda", "did you mean \"ada\"?"},
        {"trace", path, "--character=ada", "--to=pti", "no marker \"pti\"; did you mean \"pit\"?"},
        {"patrol", "map.pms", NULL, NULL, "never written back"},
        {"patrol", path, "-o", "out.png", "must end in .ldg"},
        {"patrol", NULL, NULL, NULL, "expected LEVEL"},
        {"petrol", NULL, NULL, NULL, "no command \"petrol\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) done =
            run_ledgework(cases[i][0], cases[i][1], cases[i][2], cases[i][3], NULL);
        g_assert_cmpint(done->status, ==, 2);
        g_assert_cmpstr(done->out, ==, "");
        assert_contains(done->err, cases[i][4]);
    }
}

static void every_command_has_help_with_an_example(void)
{
    const char *commands[] = {"convert", "info", "reach", "patrol", "trace", "render"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) done = run_ledgework(commands[i], "--help", NULL);
        g_autofree char *pattern = g_strdup_printf("*Example*  ledgework %s *", commands[i]);
        g_assert_cmpint(done->status, ==, 0);
        g_assert_true(g_pattern_match_simple(pattern, done->out));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/routes/reach-answers-for-each-marker", reach_answers_for_each_marker);
    g_test_add_func("/cli/routes/any-part-of-an-area-in-the-air-counts",
                    any_part_of_an_area_in_the_air_counts);
    g_test_add_func("/cli/routes/explains-markers-and-places", reach_explains_markers_and_places);
    g_test_add_func("/cli/routes/trace-gives-the-saved-lap-or-the-way-to-a-marker",
                    trace_gives_the_saved_lap_or_the_way_to_a_marker);
    g_test_add_func("/cli/routes/patrol-keeps-what-works-and-repairs-what-does-not",
                    patrol_keeps_what_works_and_repairs_what_does_not);
    g_test_add_func("/cli/routes/one-failure-does-not-cost-the-others-their-patrols",
                    one_failure_does_not_cost_the_others_their_patrols);
    g_test_add_func("/cli/routes/bad-usage-gets-status-2-and-a-hint",
                    bad_usage_gets_status_2_and_a_hint);
    g_test_add_func("/cli/routes/every-command-has-help-with-an-example",
                    every_command_has_help_with_an_example);
    return g_test_run();
}
