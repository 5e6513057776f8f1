/* The commands that import maps: convert, rules and refresh. */
#include "files.h"
#include "mapped.h"
#include "scratch.h"
#include "storage.h"

#include <glib/gstdio.h>

#define FLOOR "........|........|........|00000000|"
#define GUARD "<object id='1' name='Gus' class='enemy' x='16' y='32' width='10' height='16'/>"

static void expect_status(Outcome *outcome, int status)
{
    if (outcome->status != status)
        g_error("status %d, not %d: %s%s", outcome->status, status, outcome->out, outcome->err);
    outcome_free(outcome);
}

static GBytes *render_as(const char *role)
{
    g_autofree char *rules = g_strdup_printf("{'types': {'enemy': '%s'}}", role);
    const char *map = map_write_rows(
        FLOOR,
        "<object id='1' class='enemy' gid='2147483651' x='16' y='45' width='16' height='16'/>");
    expect_status(run_ledgework("convert", map, scratch_path("level.ldg"), "--rules",
                                json_write("rules.json", rules), NULL),
                  0);
    expect_status(run_ledgework("render", scratch_path("level.ldg"), scratch_path("level.png"),
                                "--region", "0,0,64,64", NULL),
                  0);
    return ldg_read_file(scratch_path("level.png"), 1 << 20, NULL);
}

static void says_what_it_guessed(void)
{
    g_autoptr(Outcome) outcome =
        run_ledgework("convert", map_write_rows(FLOOR, GUARD), scratch_path("level.ldg"), NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    assert_contains(outcome->err, "Ground");
    assert_contains(outcome->err, "enemy");
}

static void takes_rules_from_a_file_and_remembers_them(void)
{
    const char *map = map_write_rows(FLOOR, GUARD), *level = scratch_path("out/level.ldg");
    const char *rules =
        json_write("rules.json", "{'layers': {'Ground': 'one-way', 'Nowhere': 'solid'},"
                                 " 'types': {'enemy': {'role': 'character', 'kind': 'brute'}}}");
    g_autoptr(Outcome) converted = run_ledgework("convert", map, level, "--rules", rules, NULL);
    g_assert_cmpint(converted->status, ==, 0);
    assert_contains(converted->err, "Nowhere");
    map_write_rows("........|........|.......1|00000000|", GUARD);
    expect_status(run_ledgework("refresh", level, NULL), 0);
    g_autoptr(LdgDocument) document = ldg_document_load(level, NULL);
    const LdgItem *added = ldg_item_list_get(ldg_document_layer(document, 0)->items, 0);
    g_assert_cmpint(added->object->collision, ==, LDG_COLLISION_ONE_WAY);
    g_assert_cmpstr(
        ((LdgKind *)document->kinds->pdata[item_named(document, "Gus")->character->kind])->name, ==,
        "brute");
    g_autoptr(Outcome) printed = run_ledgework("rules", level, NULL);
    assert_contains(printed->out, "\"Ground\": \"one-way\"");
}

static void its_own_rules_change_nothing(void)
{
    const char *map = map_fixture("world.ldtk");
    g_autoptr(Outcome) printed = run_ledgework("rules", map, NULL);
    expect_status(run_ledgework("convert", map, scratch_path("a.ldg.json"), NULL), 0);
    expect_status(run_ledgework("convert", map, scratch_path("b.ldg.json"), "--rules",
                                scratch_write("rules.json", printed->out, -1), NULL),
                  0);
    g_autofree char *guessed = read_whole(scratch_path("a.ldg.json")),
                    *told = read_whole(scratch_path("b.ldg.json"));
    g_assert_cmpstr(told, ==, guessed);
}

static void refuses_bad_rules(void)
{
    g_autoptr(Outcome) outcome =
        run_ledgework("convert", map_write_rows(FLOOR, ""), scratch_path("level.ldg"), "--rules",
                      json_write("rules.json", "{'layers':\n{'Ground': 'hard'}}"), NULL);
    g_assert_cmpint(outcome->status, ==, 2);
    assert_contains(outcome->err, "rules.json:2");
    assert_contains(outcome->err, "hard");
    g_assert_false(g_file_test(scratch_path("level.ldg"), G_FILE_TEST_EXISTS));
}

static void reports_a_path_that_cannot_be_walked(void)
{
    const char *map = map_write_rows(
        FLOOR, "<object id='1' name='Gus' class='enemy' x='16' y='32' width='10' height='16'>"
               "<properties><property name='path' type='object' value='2'/></properties></object>"
               "<object id='2' x='20' y='48'><polyline points='0,0 600,-400'/></object>");
    g_autoptr(Outcome) outcome = run_ledgework("convert", map, scratch_path("level.ldg"), NULL);
    assert_contains(outcome->err, "\"Gus\" cannot walk its path");
}

static void flags_a_patrol_that_a_refresh_breaks(void)
{
    const char *level = scratch_path("level.ldg.json");
    expect_status(run_ledgework("patrol", map_write_rows(FLOOR, GUARD), "-o", level, NULL), 0);
    expect_status(run_ledgework("refresh", level, NULL), 0);
    g_autofree char *before = read_whole(level);
    map_write_rows("...1....|...1....|...1....|00000000|", GUARD);
    expect_status(run_ledgework("refresh", level, "--dry-run", NULL), 1);
    g_autofree char *after = read_whole(level);
    g_assert_cmpstr(after, ==, before);
    g_autoptr(Outcome) refreshed = run_ledgework("refresh", level, NULL);
    assert_contains(refreshed->out, "items added: 3");
    assert_contains(refreshed->out, "Gus");
    expect_status(run_ledgework("patrol", level, NULL), 0);
    expect_status(run_ledgework("check", level, NULL), 0);
}

static void follows_a_map_that_has_moved(void)
{
    const char *map = map_write_rows(FLOOR, GUARD), *level = scratch_path("level.ldg");
    expect_status(run_ledgework("convert", map, level, NULL), 0);
    g_assert_cmpint(g_rename(map, scratch_path("moved.tmx")), ==, 0);
    g_autoptr(Outcome) lost = run_ledgework("refresh", level, NULL);
    g_assert_cmpint(lost->status, ==, 2);
    assert_contains(lost->err, "map.tmx");
    expect_status(run_ledgework("refresh", level, "--source", scratch_path("moved.tmx"), NULL), 0);
    expect_status(run_ledgework("refresh", level, NULL), 0);
}

static void a_character_without_a_lap_looks_as_the_map_drew_it(void)
{
    g_autoptr(GBytes) character = render_as("character"), scenery = render_as("none");
    g_assert_true(g_bytes_equal(character, scenery));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/importing/says-what-it-guessed", says_what_it_guessed);
    g_test_add_func("/cli/importing/takes-rules-from-a-file-and-remembers-them",
                    takes_rules_from_a_file_and_remembers_them);
    g_test_add_func("/cli/importing/its-own-rules-change-nothing", its_own_rules_change_nothing);
    g_test_add_func("/cli/importing/refuses-bad-rules", refuses_bad_rules);
    g_test_add_func("/cli/importing/reports-a-path-that-cannot-be-walked",
                    reports_a_path_that_cannot_be_walked);
    g_test_add_func("/cli/importing/flags-a-patrol-that-a-refresh-breaks",
                    flags_a_patrol_that_a_refresh_breaks);
    g_test_add_func("/cli/importing/follows-a-map-that-has-moved", follows_a_map_that_has_moved);
    g_test_add_func("/cli/importing/a-character-without-a-lap-looks-as-the-map-drew-it",
                    a_character_without_a_lap_looks_as_the_map_drew_it);
    return g_test_run();
}
