#include "audit.h"

#include "drawn.h"
#include "edit.h"
#include "patrols.h"
#include "scratch.h"
#include "storage.h"

#define SHAPE(name, collision, l, t, r, b)                                                         \
    "{'type': 'polygon', 'name': '" name "', 'collision': '" collision "', 'points': [[" #l        \
    ", " #t "], [" #r ", " #t "], [" #r ", " #b "], [" #l ", " #b "]]},"
#define BOX(l, t, r, b) SHAPE("box", "solid", l, t, r, b)
#define NEEDED(name, x, y)                                                                         \
    "{'type': 'marker', 'name': '" name "', 'position': [" #x ", " #y "], 'needed_by': ['ada']},"
#define ADA(x, y, patrol)                                                                          \
    "{'type': 'character', 'name': 'ada', 'kind': 'k', 'position': [" #x ", " #y                   \
    "], 'patrol': " patrol "}"

/* Its top is at y = 0, and a wall shuts its left end. */
#define FLOOR BOX(0, 0, 400, 20) BOX(-20, -900, 0, 20)
/* 200 px down, to the right of the floor. A jump is 96 px. */
#define PIT BOX(400, 200, 900, 220) BOX(380, 20, 400, 220)

static LdgDocument *parse_level(const char *movement, const char *items)
{
    g_autofree char *members = g_strdup_printf(
        "'kinds': {'k': {'movement': {%s}}}, 'layers': [{'items': [%s]}]", movement, items);
    return parse_members(members);
}

static LdgAudit *audit_after(const LdgDocument *document, const LdgAudit *earlier)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    LdgAudit *audit = ldg_audit_whole(document, pictures, earlier, NULL, NULL);
    g_assert_nonnull(audit);
    return audit;
}

static char *describe(const LdgAudit *audit, bool in_full)
{
    GString *text = g_string_new(NULL);
    const GArray *findings = ldg_audit_findings(audit);
    for (guint i = 0; i < findings->len; i++) {
        const LdgFinding *finding = &g_array_index(findings, LdgFinding, i);
        g_string_append_printf(text, i ? " %s" : "%s", ldg_rule_name(finding->rule));
        if (in_full)
            g_string_append_printf(text, " %d %d %s", finding->place.x, finding->place.y,
                                   finding->message);
    }
    return g_string_free(text, FALSE);
}

/* Asserts the rules of the findings, and gives the first, which lasts as long as the test. */
static const LdgFinding *expect_of(const LdgDocument *document, const char *rules)
{
    LdgAudit *audit = audit_after(document, NULL);
    g_test_queue_destroy((GDestroyNotify)ldg_audit_unref, audit);
    g_autofree char *found = describe(audit, false);
    g_assert_cmpstr(found, ==, rules);
    return (const LdgFinding *)(void *)ldg_audit_findings(audit)->data;
}

static const LdgFinding *expect(const char *items, const char *rules)
{
    g_autoptr(LdgDocument) document = parse_level("", items);
    return expect_of(document, rules);
}

/* ---- Markers ---- */

static void test_sound(void)
{
    expect(FLOOR NEEDED("gate", 300, -10) ADA(50, 0, "{}"), "");
    expect(FLOOR PIT "{'type': 'marker', 'position': [300, -800]}," ADA(50, 0, "{}"), "");
}

static void test_unreachable(void)
{
    const LdgFinding *finding = expect(
        FLOOR BOX(200, -110, 300, -100) NEEDED("loft", 250, -120) ADA(50, 0, "{}"), "unreachable");
    g_assert_cmpint(finding->place.y, ==, -120 * LDG_PIXEL);
    g_assert_cmpuint(finding->item, ==, finding->marker);
    /* The head gets to 96 + 48 px. */
    expect(FLOOR NEEDED("coin", 200, -140) ADA(50, 0, "{}"), "");
    finding = expect(FLOOR NEEDED("coin", 200, -150) ADA(50, 0, "{}"), "unreachable");
    assert_contains(finding->message, "flight");
}

#define AREA(x, y, width, height)                                                                  \
    "{'type': 'marker', 'name': 'zone', 'position': [" #x ", " #y "], 'size': [" #width            \
    ", " #height "], 'needed_by': ['ada']},"

static void test_areas(void)
{
    expect(FLOOR AREA(200, -240, 40, 200) ADA(50, 0, "{}"), "");
    expect(FLOOR AREA(200, -250, 40, 200) ADA(50, 0, "{}"), "unreachable");
    expect(FLOOR PIT AREA(400, 100, 200, 220) ADA(50, 0, "{}"), "");
    expect(FLOOR PIT AREA(200, 0, 200, 20) ADA(50, 0, "{}"), "trap");
}

static void test_one_trap_for_a_pit(void)
{
    const LdgFinding *finding =
        expect(FLOOR PIT BOX(500, 150, 560, 155) BOX(700, 160, 760, 165) NEEDED("gate", 100, -10)
                   NEEDED("well", 200, -10) NEEDED("bones", 850, 190) ADA(50, 0, "{}"),
               "trap");
    g_assert_cmpint(finding->place.y, >=, 150 * LDG_PIXEL);
    g_assert_cmpuint(finding->item, ==, finding->character);
    g_assert_cmpstr(finding->message, ==,
                    "\"ada\" can get here, and then has no way to \"gate\" or 1 other marker");
    expect(BOX(0, 0, 400, 900) BOX(400, 200, 600, 220) BOX(-200, 200, 0, 220)
               NEEDED("gate", 100, -10) ADA(50, 0, "{}"),
           "trap trap");
}

static void test_no_trap(void)
{
    expect(FLOOR PIT NEEDED("bones", 850, 190) ADA(50, 0, "{}"), "");
    expect(FLOOR PIT BOX(400, 70, 440, 200) BOX(440, 140, 480, 200) NEEDED("gate", 100, -10)
               ADA(50, 0, "{}"),
           "");
    expect(FLOOR PIT SHAPE("spikes", "hazard", 400, 190, 920, 200) NEEDED("gate", 100, -10)
               ADA(50, 0, "{}"),
           "");
}

static void test_trap_for_a_coin(void)
{
    expect(FLOOR PIT NEEDED("coin", 200, -120) ADA(50, 0, "{}"), "trap");
    /* It can be touched on the way down, and also by a jump from below. */
    expect(FLOOR PIT NEEDED("coin", 450, 80) ADA(50, 0, "{}"), "");
    /* Only on the way down, so whoever misses it has lost it. */
    expect(FLOOR PIT NEEDED("coin", 450, 20) ADA(50, 0, "{}"), "trap");
}

/* The search follows a flight for a minute, and this fall takes eight. */
static void test_budget(void)
{
    const char *feather = "'max_fall': null, 'max_fall_speed': 10";
    g_autoptr(LdgDocument) shaft = parse_level(
        feather, FLOOR BOX(0, 5000, 900, 5020) NEEDED("bottom", 800, 4990) ADA(50, 0, "false"));
    assert_contains(expect_of(shaft, "undecided")->message, "ran out of budget");
    g_autoptr(LdgDocument) ledge = parse_level(
        feather, FLOOR PIT BOX(0, 5000, 2000, 5020) NEEDED("gate", 100, -10) ADA(50, 0, "false"));
    assert_contains(expect_of(ledge, "undecided")->message, "from here");
}

/* ---- Characters ---- */

static void test_footing(void)
{
    expect(FLOOR BOX(0, -200, 100, 0) NEEDED("gate", 300, -10) ADA(50, -60, "false"), "buried");
    expect(FLOOR ADA(50, 4, "{}"), "");
    expect(FLOOR ADA(900, 0, "{}"), "no-footing");
    expect(FLOOR ADA(900, 0, "false"), "");
    expect(FLOOR NEEDED("gate", 300, -10) ADA(900, 0, "false"), "no-footing");
    assert_contains(
        expect(FLOOR SHAPE("fire", "hazard", 0, -9, 99, 0) ADA(50, 0, "{}"), "no-footing")->message,
        "hazard");
}

static const LdgItem *named(const LdgDocument *document, const char *name)
{
    const LdgItemList *items = ldg_document_layer(document, 0)->items;
    for (uint32_t i = 0;; i++)
        if (g_strcmp0(ldg_item_list_get(items, i)->name, name) == 0)
            return ldg_item_list_get(items, i);
}

static LdgDocument *moved(const LdgDocument *document, const char *name, int x, int y)
{
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    ldg_edit_item(edit, named(document, name)->id)->transform.position =
        (LdgPoint){x * LDG_PIXEL, y * LDG_PIXEL};
    return ldg_edit_finish(edit, NULL);
}

static LdgDocument *with_patrols(const LdgDocument *document, LdgPatrolOutcome outcome)
{
    g_autoptr(GArray) reports = NULL;
    LdgDocument *result =
        ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
    g_assert_cmpint(g_array_index(reports, LdgPatrolReport, 0).outcome, ==, outcome);
    return result;
}

/* From x = 50 by way of 200 to 750, over a gap from 400 to 480. The crate and the fire are far. */
static LdgDocument *patrolled_yard(void)
{
    g_autoptr(LdgDocument) bare = parse_level(
        "", FLOOR SHAPE("bank", "solid", 480, 0, 800, 20) SHAPE("crate", "solid", 0, 2960, 30, 3000)
                SHAPE("fire", "hazard", 100, 2990, 110, 3000) NEEDED("a", 200, -10)
                    NEEDED("b", 750, -10) NEEDED("c", 250, -10)
                        ADA(50, 0, "{'via': ['a', 'b', 'c'], 'lap': 5}"));
    return with_patrols(bare, LDG_PATROL_MADE);
}

static void expect_break(const LdgDocument *yard, const char *name, int x, int y, const char *cause,
                         int left, int right)
{
    g_autoptr(LdgDocument) edited = moved(yard, name, x, y);
    g_autoptr(LdgAudit) audit = ldg_audit_glance(edited, NULL, NULL, NULL);
    g_assert_cmpuint(ldg_audit_findings(audit)->len, ==, 1);
    const LdgFinding *finding = &g_array_index(ldg_audit_findings(audit), LdgFinding, 0);
    g_assert_cmpint(finding->rule, ==, LDG_RULE_STALE_PATROL);
    assert_contains(finding->message, cause);
    g_assert_cmpint(finding->place.x, >=, left * LDG_PIXEL);
    g_assert_cmpint(finding->place.x, <=, right * LDG_PIXEL);
}

static void test_breaks(void)
{
    g_autoptr(LdgDocument) yard = patrolled_yard();
    expect_of(yard, "");
    expect_break(yard, "crate", 600, -3000, "after stop 2: something is in the way", 588, 588);
    expect_break(yard, "fire", 500, -3000, "after stop 2: it runs into a hazard", 588, 590);
    expect_break(yard, "bank", 150, 0, "after stop 2: the ground is no longer there", 468, 600);
    expect_break(yard, "bank", -80, 0, "after stop 2: the ground is no longer there", 731, 734);
    expect_break(yard, "ada", 120, 0, "at its start", 50, 50);
}

static bool legs_equal(const LdgLap *a, const LdgLap *b, uint32_t leg)
{
    const LdgStop *one = &a->stops[leg], *other = &b->stops[leg];
    bool equal = one->step_count == other->step_count;
    for (uint32_t i = 0; equal && i < one->step_count; i++) {
        const LdgStep *step = &a->steps[one->first_step + i];
        LdgStep twin = b->steps[other->first_step + i];
        const LdgInputRun *runs = b->runs + twin.first_run;
        twin.first_run = step->first_run;
        equal = memcmp(step, &twin, sizeof twin) == 0 &&
                memcmp(a->runs + step->first_run, runs, step->run_count * sizeof *runs) == 0;
    }
    return equal;
}

static const LdgLap *lap_of(const LdgDocument *document)
{
    return named(document, "ada")->character->patrol.lap;
}

static void test_repair(void)
{
    g_autoptr(LdgDocument) yard = patrolled_yard();
    g_autoptr(LdgDocument) broken = moved(yard, "crate", 600, -3000);
    g_autoptr(LdgAudit) audit = audit_after(broken, NULL);
    const LdgRehearsal *rehearsal = ldg_audit_rehearsal(audit, named(broken, "ada"));
    g_assert_cmpuint(rehearsal->broken_count, ==, 2);
    g_autoptr(LdgDocument) repaired = with_patrols(broken, LDG_PATROL_REPAIRED);
    expect_of(repaired, "");
    g_assert_cmpuint(lap_of(repaired)->stop_count, ==, lap_of(yard)->stop_count);
    for (uint32_t leg = 0; leg < lap_of(yard)->stop_count; leg++)
        g_assert_cmpint(legs_equal(lap_of(yard), lap_of(repaired), leg), ==,
                        !rehearsal->legs[leg].mishap);
}

static void test_saving(void)
{
    g_autoptr(LdgDocument) yard = patrolled_yard();
    g_autoptr(LdgDocument) broken = moved(yard, "crate", 600, -3000);
    for (int binary = 0; binary <= 1; binary++) {
        const char *path = scratch_path(binary ? "yard.ldg" : "yard.ldg.json");
        g_assert_true(ldg_document_save(broken, path, NULL));
        g_autoptr(LdgDocument) loaded = ldg_document_load(path, NULL);
        expect_of(loaded, "stale-patrol");
        g_assert_cmpuint(lap_of(loaded)->stop_count, ==, lap_of(yard)->stop_count);
        for (uint32_t leg = 0; leg < lap_of(yard)->stop_count; leg++)
            g_assert_true(legs_equal(lap_of(yard), lap_of(loaded), leg));
    }
}

static void test_wishes(void)
{
    g_autoptr(LdgDocument) yard = patrolled_yard();
    g_autoptr(LdgDocument) edited = moved(yard, "b", 650, -10);
    expect_of(edited, "unmet-wish");
    g_autoptr(LdgDocument) repaired = with_patrols(edited, LDG_PATROL_REPAIRED);
    expect_of(repaired, "");

    const LdgFinding *finding = expect(FLOOR NEEDED("gate", 300, -10) AREA(300, -20, 80, 80)
                                           ADA(50, 0, "{'via': ['gate'], 'keep_out': ['zone']}"),
                                       "clashing-wishes");
    assert_contains(finding->message, "\"gate\"");
    assert_contains(finding->message, "\"zone\"");
    g_assert_cmpint(finding->place.x, ==, 300 * LDG_PIXEL);
    expect(FLOOR NEEDED("gate", 150, -10) AREA(300, -20, 80, 80)
               ADA(50, 0, "{'via': ['gate'], 'keep_out': ['zone']}"),
           "");
}

static void test_impossible(void)
{
    const LdgFinding *finding =
        expect(FLOOR "{'type': 'marker', 'name': 'loft', 'position': [250, -320]}," BOX(
                   200, -310, 300, -300) ADA(50, 0, "{'via': ['loft']}"),
               "impossible-patrol");
    assert_contains(finding->message, "\"loft\"");
    g_assert_cmpint(finding->place.y, ==, -320 * LDG_PIXEL);
    expect(FLOOR BOX(200, -310, 300, -300) ADA(50, 0, "{'stops': [[250, -310]]}"),
           "impossible-patrol");
    expect(FLOOR ADA(50, 0, "{'stops': [[250, -10]]}"), "");
}

/* Cy can drop to the floor, but the others cannot get up. */
static void test_several_need_one(void)
{
    const LdgFinding *finding = expect(
        FLOOR BOX(
            200, -160, 300,
            -150) "{'type': 'marker', 'name': 'loft', 'position': [250, -170], 'needed_by': "
                  "['ada', 'bo', 'cy']},"
                  "{'type': 'character', 'name': 'cy', 'kind': 'k', 'position': [250, -160]},"
                  "{'type': 'character', 'name': 'bo', 'kind': 'k', 'position': [150, 0]}," ADA(
                      50, 0, "{}"),
        "unreachable unreachable trap");
    assert_contains(finding->message, "\"bo\"");
}

/* ---- From edit to edit ---- */

static void test_far_edit(void)
{
    g_autoptr(LdgDocument) yard = patrolled_yard();
    g_autoptr(LdgAudit) before = audit_after(yard, NULL);
    g_autoptr(LdgDocument) edited = moved(yard, "crate", 600, 0);
    g_autoptr(LdgAudit) after = ldg_audit_glance(edited, before, NULL, NULL);
    g_assert_true(ldg_audits_share_laps(before, after));
}

static void test_any_edits(void)
{
    static const struct {
        const char *name;
        int y;
    } things[] = {{"crate", -3000}, {"fire", -3000}, {"bank", 0}, {"b", -10}, {"ada", 0}};
    g_autoptr(LdgDocument) yard = patrolled_yard();
    g_autoptr(LdgAudit) audit = audit_after(yard, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint stale = 0;
    for (int round = 0; round < 60; round++) {
        int thing = g_rand_int_range(random, 0, G_N_ELEMENTS(things));
        int x = g_rand_int_range(random, -100, 900), y = g_rand_int_range(random, -200, 40);
        g_autoptr(LdgDocument) edited = moved(yard, things[thing].name, x, things[thing].y + y);
        g_autoptr(LdgAudit) earlier = audit;
        g_autoptr(LdgAudit) glance = ldg_audit_glance(edited, earlier, NULL, NULL);
        audit = audit_after(edited, glance);
        g_autoptr(LdgAudit) fresh = audit_after(edited, NULL);
        g_autofree char *found = describe(audit, true), *expected = describe(fresh, true);
        g_assert_cmpstr(found, ==, expected);

        g_autoptr(LdgLevel) level = ldg_document_compile(edited, NULL);
        bool is_stale = ldg_level_contents(level)->characters->track_ticks == 0;
        g_assert_cmpint(strstr(found, "stale-patrol") != NULL, ==, is_stale);
        stale += is_stale;
    }
    g_assert_cmpuint(stale, >, 10);
    g_assert_cmpuint(stale, <, 50);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/audit/advice-is-no-finding", test_sound);
    g_test_add_func("/level/audit/finds-a-marker-out-of-reach", test_unreachable);
    g_test_add_func("/level/audit/any-part-of-an-area-will-do", test_areas);
    g_test_add_func("/level/audit/tells-each-that-needs-a-marker", test_several_need_one);
    g_test_add_func("/level/audit/finds-a-patrol-that-cannot-be-made", test_impossible);
    g_test_add_func("/level/audit/a-pit-is-one-trap", test_one_trap_for_a_pit);
    g_test_add_func("/level/audit/a-goal-a-stair-or-a-death-is-no-trap", test_no_trap);
    g_test_add_func("/level/audit/a-coin-is-lost-where-no-flight-touches-it", test_trap_for_a_coin);
    g_test_add_func("/level/audit/a-spent-budget-is-not-out-of-reach", test_budget);
    g_test_add_func("/level/audit/finds-who-has-no-footing", test_footing);
    g_test_add_func("/level/audit/tells-where-and-why-a-lap-breaks", test_breaks);
    g_test_add_func("/level/audit/a-repair-changes-only-broken-legs", test_repair);
    g_test_add_func("/level/audit/saving-leaves-a-broken-lap-as-it-is", test_saving);
    g_test_add_func("/level/audit/finds-wishes-that-are-unmet-or-clash", test_wishes);
    g_test_add_func("/level/audit/a-far-edit-replays-nothing", test_far_edit);
    g_test_add_func("/level/audit/after-any-edit-it-equals-a-fresh-one", test_any_edits);
    return g_test_run();
}
