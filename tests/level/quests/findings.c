/* What `check` says of keys, doors and goals. Each route is replayed by a game. */
#include "dungeon.h"

#include "edit.h"
#include "item_list.h"
#include "proof.h"
#include "scratch.h"

#define WALLS BOX(-20, -400, 0, 420) BOX(800, -400, 820, 420) BOX(-20, -420, 820, -400)
#define HALL WALLS BOX(0, 0, 800, 20)
#define GATE(name, left, right) DOOR(name, left, -400, right, 0)
#define RED HALL GATE("red", 400, 420)

static void test_locked_key(void)
{
    expect_findings("", RED KEY("red", 200, -20) EXIT(700, -10), "");
    const LdgFinding *finding =
        expect_findings("", RED KEY("red", 600, -20) EXIT(700, -10), "locked-key unreachable");
    g_assert_cmpint(finding->place.x, ==, 600000);
    /* Its door is not what keeps it out of reach. */
    expect_findings("", RED KEY("red", 600, -300) EXIT(700, -10), "unreachable");
    /* A spare lets it in. */
    expect_findings("", RED KEY("red", 600, -20) MARKER("spare", 200, -20, OPENS("red")), "");
}

#define GUARD(name, x)                                                                             \
    "{'type': 'character', 'name': '" name "', 'kind': 'k', 'position': [" #x ", 0]},"

/* Each is told of by its own name, whether or not they share a quest. */
static void test_guards(void)
{
    const LdgFinding *findings =
        expect_findings("",
                        RED KEY("red", 600, -20) GUARD("bob", 700) GUARD("cy", 100)
                            MARKER("exit", 760, -10, "'needed_by': ['ada', 'bob', 'cy'], "),
                        "locked-key unreachable unreachable");
    assert_contains(findings[0].message, "\"ada\" can get to");
    assert_contains(findings[1].message, "\"cy\" needs");
    assert_contains(findings[2].message, "\"ada\" needs");
}

static void test_route_to_the_door(void)
{
    g_autoptr(LdgDocument) document = parse_dungeon("", RED KEY("red", 600, -20));
    const LdgFinding *finding = expect_findings("", RED KEY("red", 600, -20), "locked-key");
    g_autoptr(LdgSolution) solution = ldg_prove(document, finding, NULL, NULL, NULL);
    LdgFrame last = g_array_index(solution->track, LdgFrame, solution->track->len - 1);
    g_assert_cmpint(ldg_abs(last.position.x - 388000), <, LDG_PIXEL);
}

/* One room is above the start and one beside it, and each holds the other's key. */
static void test_ring_of_keys(void)
{
#define CELLAR                                                                                     \
    WALLS BOX(0, 0, 200, 20) DOOR("a", 200, 0, 260, 20) BOX(260, 0, 800, 20) BOX(0, 90, 800, 110)  \
        GATE("b", 400, 420) KEY("b", 500, 80)
    expect_findings("", CELLAR KEY("a", 600, -20), "locked-key locked-key");
    expect_findings("", CELLAR KEY("a", 300, -20), "");
}

/* The lower floor is 200 px down, and has the door and the exit. */
#define DROP                                                                                       \
    WALLS BOX(0, 0, 400, 200) BOX(400, 200, 800, 220) DOOR("red", 600, -400, 620, 200)             \
        EXIT(700, 190)

static void test_drop_without_key(void)
{
    const LdgFinding *finding = expect_findings("", DROP KEY("red", 200, -120), "trap");
    assert_contains(finding->message, "can get here without \"red\"");
    g_assert_cmpint(finding->place.y, ==, 200000);
    /* It can be hopped over, unless it fills the way. */
    expect_findings("", DROP KEY("red", 200, -10), "trap");
    expect_findings("", DROP MARKER("red", 200, -200, SIZE(10, 400) OPENS("red")), "");
    expect_findings("'climb_speed': 100", DROP KEY("red", 200, -120) LADDER(400, 0, 420, 200), "");
}

static void test_pit_is_one_trap(void)
{
#define PITTED                                                                                     \
    WALLS BOX(0, 0, 300, 400) BOX(300, 200, 380, 400) BOX(380, 0, 800, 400) GATE("a", 500, 520)    \
        GATE("b", 600, 620) KEY("a", 100, -120) KEY("b", 200, -120) EXIT(700, -10)
    const LdgFinding *finding = expect_findings("", PITTED, "trap");
    g_assert_cmpstr(finding->message, ==, "\"ada\" can get here, and then has no way to \"exit\"");
    expect_findings("", PITTED MARKER("boots", 340, 190, GRANTS("'air_jumps': 2")), "");
}

static void test_fatal_pickup(void)
{
#define STEP BOX(600, -80, 800, 0) EXIT(700, -90)
    const LdgFinding *finding = expect_findings(
        "", HALL STEP MARKER("curse", 300, -10, GRANTS("'jump_height': 40")), "trap");
    assert_contains(finding->message, "can take \"curse\"");
    expect_findings("", HALL STEP MARKER("curse", 300, -10, GRANTS("'jump_height': 85")), "");
}

/* The shut door is the step up out of the pit. */
static void test_door_as_step(void)
{
#define STEPPED                                                                                    \
    WALLS BOX(0, 0, 400, 200) BOX(400, 180, 800, 220) DOOR("red", 400, 90, 440, 180) EXIT(20, -10)
    const LdgFinding *finding = expect_findings("", STEPPED KEY("red", 200, -120), "trap");
    assert_contains(finding->message, "can get here with \"red\"");
    expect_findings("", STEPPED KEY("red", 200, -300), "");
}

/* What is in hand cannot be lost. */
static void test_pickup_as_goal(void)
{
#define LAST_DROP WALLS BOX(0, 0, 400, 200) BOX(400, 200, 800, 220) GATE("red", 700, 720)
    expect_findings("", LAST_DROP MARKER("red", 200, -200, SIZE(10, 400) OPENS("red") NEEDED), "");
    expect_findings("", LAST_DROP MARKER("red", 200, -120, OPENS("red") NEEDED), "trap");
}

static void test_shortcut(void)
{
#define GUARDED(top)                                                                               \
    HALL DOOR("red", 400, top, 420, 0) KEY("red", 200, -120)                                       \
        MARKER("exit", 700, -10, NEEDED NEEDS("red"))
    expect_findings("", GUARDED(-100), "");
    const LdgFinding *finding = expect_findings("", GUARDED(-90), "shortcut");
    assert_contains(finding->message, "can get to \"exit\" without \"red\"");
    expect_findings("", GUARDED(-100) MARKER("boots", 100, -10, GRANTS("'air_jumps': 1")),
                    "shortcut");
}

/* A marker that does nothing can be needed too, and a goal that nobody is named for. */
static void test_needs_plain_marker(void)
{
    expect_findings("", HALL MARKER("flag", 300, -10, ) MARKER("exit", 700, -10, NEEDS("flag")),
                    "shortcut");
    expect_findings(
        "", HALL MARKER("flag", 300, -200, SIZE(10, 400)) MARKER("exit", 700, -10, NEEDS("flag")),
        "");
}

static void test_plain_trap_has_a_route(void)
{
    const char *items = WALLS BOX(0, 0, 400, 200) BOX(400, 200, 800, 220) EXIT(100, -10);
    g_autoptr(LdgDocument) document = parse_dungeon("", items);
    g_assert_false(ldg_document_has_pickups(document));
    expect_findings("", items, "trap");
}

static void test_names(void)
{
    const LdgFinding *finding = expect_findings("", RED GATE("red", 500, 520), "door-without-key");
    g_assert_cmpint(finding->place.x, ==, 410000);
    expect_findings("", HALL KEY("red", 200, -20), "key-without-door");
    expect_findings("", RED KEY("Red", 200, -20), "door-without-key key-without-door");
}

static void test_empty_step(void)
{
#define MOVING(steps) HALL SHAPE("'sequence': {'steps': [" steps "]}, ", 500, -200, 560, -190)
    const LdgFinding *finding = expect_findings(
        "", MOVING("{'do': 'wait', 'time': 1}, {'do': 'move', 'to': [9, 0], 'time': 0}"),
        "empty-step");
    assert_contains(finding->message, "step 2");
    expect_findings("", MOVING("{'do': 'wait', 'time': 0.02}, {'do': 'event', 'event': 'x'}"), "");
}

static void test_start_in_a_sweep(void)
{
    const LdgFinding *finding = expect_findings(
        "",
        HALL EXIT(700, -10)
            SHAPE("'sequence': {'steps': [{'do': 'move', 'to': [0, 180], 'time': 1}]}, ", 20, -200,
                  80, -190),
        "no-footing");
    assert_contains(finding->message, "in the way of something that moves");
}

/* ---- Kinds ---- */

static void test_removed_kind(void)
{
    g_autoptr(LdgDocument) document =
        parse_dungeon("", HALL MARKER("small", 200, -10, "'becomes': 'mouse', ")
                              MARKER("large", 300, -10, "'becomes': 'giant', "));
    uint32_t mouse = marker_named(document, "small")->marker->becomes;
    g_assert_true(ldg_document_has(document, LDG_TRAIT_KIND, mouse));
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_remove_kind(edit, mouse);
    g_autoptr(LdgDocument) after = ldg_edit_finish(edit, NULL);
    g_assert_cmpuint(marker_named(after, "small")->marker->becomes, ==, LDG_NO_INDEX);
    const LdgKind *kind = after->kinds->pdata[marker_named(after, "large")->marker->becomes];
    g_assert_cmpstr(kind->name, ==, "giant");
}

static void test_removed_need(void)
{
    g_autoptr(LdgDocument) document =
        parse_dungeon("", RED KEY("red", 200, -20) MARKER("exit", 700, -10, NEEDS("red")));
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_remove_items(edit, (LdgIds){&marker_named(document, "red")->id, 1});
    g_autoptr(LdgDocument) after = ldg_edit_finish(edit, NULL);
    g_assert_cmpuint(marker_named(after, "exit")->marker->need_count, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/findings/locked-key/is-behind-its-own-door", test_locked_key);
    g_test_add_func("/findings/locked-key/a-guard-behind-the-door-is-no-help", test_guards);
    g_test_add_func("/findings/locked-key/its-route-ends-at-the-door", test_route_to_the_door);
    g_test_add_func("/findings/locked-key/two-lock-each-other-in", test_ring_of_keys);
    g_test_add_func("/findings/trap/a-drop-without-the-key", test_drop_without_key);
    g_test_add_func("/findings/trap/a-pit-is-one-with-any-keys", test_pit_is_one_trap);
    g_test_add_func("/findings/trap/a-pickup-that-loses-the-goal", test_fatal_pickup);
    g_test_add_func("/findings/trap/an-open-door-is-no-step", test_door_as_step);
    g_test_add_func("/findings/trap/a-goal-in-hand-is-safe", test_pickup_as_goal);
    g_test_add_func("/findings/trap/has-a-route-without-pickups", test_plain_trap_has_a_route);
    g_test_add_func("/findings/shortcut/goes-round-the-key", test_shortcut);
    g_test_add_func("/findings/shortcut/goes-round-any-marker", test_needs_plain_marker);
    g_test_add_func("/findings/names/doors-and-keys-must-match", test_names);
    g_test_add_func("/findings/sequence/a-step-has-no-length", test_empty_step);
    g_test_add_func("/findings/sequence/a-start-is-in-its-way", test_start_in_a_sweep);
    g_test_add_func("/findings/kind/a-marker-outlives-its-kind", test_removed_kind);
    g_test_add_func("/findings/needs/a-marker-outlives-its-need", test_removed_need);
    return g_test_run();
}
