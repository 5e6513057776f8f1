#include "json_reader.h"
#include "scratch.h"

/* Two laps of standing still: one where its character is, and one elsewhere. */
static const char *write_level(void)
{
    g_autofree char *text =
        g_strdup("{'format': 'ledgework-level', 'version': 1, 'name': 'Höhle \\u001b', 'kinds': "
                 "{'guard': {}},"
                 "'layers': [{'name': 'Ground', 'visible': false, 'items': ["
                 "{'type': 'polygon', 'texture': 'gone.png', 'points': [[-100, -300], [-100, 50], "
                 "[400, 50], [400, 0], [-90, 0]]},"
                 "{'type': 'marker'},"
                 "{'type': 'character', 'name': 'ada', 'kind': 'guard', 'position': [50, 0], "
                 "'patrol': false},"
                 "{'type': 'character', 'name': 'bo', 'kind': 'guard', 'position': [50, 0]},"
                 "{'type': 'character', 'name': 'cy', 'kind': 'guard', 'position': [90, 0], "
                 "'patrol': {'legs': "
                 "[{'from': [50, 0], 'wait': 90, 'steps': [{'do': 'wait', 'ticks': 90, 'inputs': "
                 "[[90]]}]}]}},"
                 "{'type': 'character', 'name': 'di', 'kind': 'guard', 'position': [50, 0], "
                 "'patrol': {'legs': "
                 "[{'from': [50, 0], 'wait': 90, 'steps': [{'do': 'wait', 'ticks': 90, 'inputs': "
                 "[[90]]}]}]}}]}]}");
    return scratch_write("a.ldg.json", g_strdelimit(text, "'", '"'), -1);
}

static void tells_people_the_state_of_each_patrol(void)
{
    g_autoptr(Outcome) outcome = run_ledgework("info", write_level(), NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    assert_contains(outcome->out, "Name: Höhle \\u001b\nSize: 500 x 350 px, from -100, -300\n");
    assert_contains(outcome->out, "Ground: 6 items, hidden\n");
    assert_contains(outcome->out, "ada (guard): does not patrol\n");
    assert_contains(outcome->out, "bo (guard): no patrol yet");
    assert_contains(outcome->out, "cy (guard): its patrol no longer plays");
    assert_contains(outcome->out, "di (guard): a lap of 1.5 s with 1 stop\n");
    assert_contains(outcome->err, "gone.png");
}

static void gives_programs_strict_json(void)
{
    g_autoptr(Outcome) outcome = run_ledgework("info", write_level(), "--json", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new(outcome->out, strlen(outcome->out));
    g_autoptr(LdgJson) json = ldg_json_parse(bytes, "output", NULL);
    g_assert_cmpstr(ldg_json_member(ldg_json_root(json), "name")->valuestring, ==, "Höhle \x1b");
    assert_contains(outcome->out,
                    "\"polygons\": 1, \"objects\": 0, \"characters\": 4, \"markers\": 1");
    assert_contains(outcome->out, "\"patrol\": \"stale\"}");
    assert_contains(outcome->out, "\"patrol\": \"ready\", \"ticks\": 90, \"stops\": 1}");
    assert_contains(outcome->out, "\"missing_pictures\": [\"gone.png\"]");
}

static void an_empty_level_has_no_bounds(void)
{
    const char *path =
        scratch_write("a.ldg.json", "{\"format\": \"ledgework-level\", \"version\": 1}", -1);
    g_autoptr(Outcome) outcome = run_ledgework("info", "--json", path, NULL);
    assert_contains(outcome->out, "\"bounds\": null");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/info/tells-people-the-state-of-each-patrol",
                    tells_people_the_state_of_each_patrol);
    g_test_add_func("/cli/info/gives-programs-strict-json", gives_programs_strict_json);
    g_test_add_func("/cli/info/an-empty-level-has-no-bounds", an_empty_level_has_no_bounds);
    return g_test_run();
}
