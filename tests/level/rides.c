/* Reach and patrols by way of what moves. Every way that is found is played. */
#include "audit.h"
#include "binary_form.h"
#include "compile.h"
#include "ledgework.h"
#include "machines.h"
#include "patrols.h"
#include "way.h"

#define GROUNDED "'jump_height': 0"
#define START ADA(-100, 0, "{'via': ['goal']}")
#define WEST SLAB(-300, 0, 0, 40, "")

static LdgSurvey *survey_of(const LdgDocument *document, const LdgSurvey *earlier)
{
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    LdgSurveyRequest request = {document, ((LdgItem *)characters->pdata[0])->id, NULL, {earlier}};
    LdgSurvey *survey = ldg_survey_take(&request, NULL, NULL);
    g_assert_nonnull(survey->reach);
    return survey;
}

/* To the first marker. Gives the ticks of the way in `ticks`, unless that is NULL. */
static LdgAccess access_in(const char *members, guint *ticks)
{
    g_autoptr(LdgDocument) document = parse_members(members);
    g_autoptr(LdgSurvey) survey = survey_of(document, NULL);
    g_autoptr(GPtrArray) markers = ldg_document_list_items(document, LDG_ITEM_MARKER);
    LdgPoint goal = ((LdgItem *)markers->pdata[0])->transform.position;
    LdgAccess access = ldg_point_access(survey->reach, goal);
    g_assert_true(access == LDG_RETURNABLE || survey->reach->complete);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) way = access ? ldg_play_way(survey->reach, goal, &error) : NULL;
    g_assert_no_error(error);
    if (ticks)
        *ticks = way ? way->len : 0;
    return access;
}

#define assert_access(members, expected)                                                           \
    do {                                                                                           \
        LdgAccess access = access_in(members, NULL);                                               \
        g_assert_cmpint(access, ==, expected);                                                     \
    } while (0)

#define SHAFT(movement, lift)                                                                      \
    MACHINES(movement, WEST SLAB(0, 0, 100, 20, lift) SLAB(100, -400, 400, -360, "")               \
                           MARKER("goal", 300, -410, "") START)

static void test_lift(void)
{
    assert_access(SHAFT(GROUNDED, LIFT(0, -400, 3)), LDG_RETURNABLE);
    assert_access(SHAFT(GROUNDED, AS("one-way") LIFT(0, -400, 3)), LDG_RETURNABLE);
    assert_access(SHAFT(GROUNDED ", 'acceleration': 500", LIFT(0, -400, 3)), LDG_RETURNABLE);
    assert_access(SHAFT(GROUNDED, SHUTTLES(GO(0, -400, 3))), LDG_RETURNABLE);
    assert_access(SHAFT(GROUNDED, LIFT(0, -389, 3)), LDG_RETURNABLE);
    assert_access(SHAFT(GROUNDED, LIFT(0, -387, 3)), LDG_OUT_OF_REACH);
}

static void test_jump_off_a_lift(void)
{
    assert_access(SHAFT("", LIFT(0, -306, 3)), LDG_RETURNABLE);
    assert_access(SHAFT("", LIFT(0, -302, 3)), LDG_OUT_OF_REACH);
    assert_access(SHAFT("'air_jumps': 1", LIFT(0, -215, 3)), LDG_RETURNABLE);
    assert_access(SHAFT("'ledge_grab': true", LIFT(0, -265, 3)), LDG_RETURNABLE);
}

#define FERRY(movement, way, far)                                                                  \
    MACHINES(movement, WEST SLAB(100, 0, 180, 10, SHUTTLES(GO(way, 0, 4)))                         \
                           SLAB(far, 0, 1300, 40, "") MARKER("goal", 1250, -10, "") START)

static void test_ferry(void)
{
    assert_access(FERRY("", 700, 1030), LDG_RETURNABLE);
    assert_access(FERRY("'acceleration': 900, 'air_acceleration': 600", 700, 1000), LDG_RETURNABLE);
    assert_access(FERRY("", 700, 1070), LDG_OUT_OF_REACH);
}

static void test_ceiling_over_a_lift(void)
{
#define LOW_SHAFT(ceiling)                                                                         \
    MACHINES(GROUNDED, WEST SLAB(0, 0, 100, 20, LIFT(0, -400, 3)) SLAB(100, -400, 400, -360, "")   \
                           SLAB(-50, -600, 400, ceiling, "") MARKER("goal", 300, -410, "") START)
    assert_access(LOW_SHAFT(-448), LDG_RETURNABLE);
    assert_access(LOW_SHAFT(-447), LDG_OUT_OF_REACH);
}

#define PRESS(width, rest)                                                                         \
    MACHINES(GROUNDED, SLAB(-300, 0, 900, 40, "")                                                  \
                           SLAB(0, -400, width, -60, SHUTTLES(REST(rest) "," GO(0, 60, 0.1)))      \
                               MARKER("goal", 800, -10, "") START)

static void test_press(void)
{
    assert_access(PRESS(200, 0.6), LDG_RETURNABLE);
    assert_access(PRESS(200, 0.4), LDG_OUT_OF_REACH);
}

static void test_saw(void)
{
#define SAW(movement)                                                                              \
    MACHINES(movement,                                                                             \
             SLAB(-300, 0, 900, 40, "") SLAB(0, -24, 24, 0, AS("hazard") SHUTTLES(GO(500, 0, 4)))  \
                 MARKER("goal", 800, -10, "") START)
    assert_access(SAW(""), LDG_RETURNABLE);
    assert_access(SAW(GROUNDED), LDG_OUT_OF_REACH);
}

#define RELAY(first, second, offset)                                                               \
    MACHINES("", WEST SLAB(40, 0, 120, 10, SHUTTLES(GO(500, 0, first)))                            \
                     SLAB(1200, 0, 1280, 10,                                                       \
                          ", 'sequence': {'play': 'back-and-forth', 'offset': " #offset            \
                          ", 'steps': [" GO(-570, 0, second) "]}") SLAB(1320, 0, 1600, 40, "")     \
                         MARKER("goal", 1500, -10, "") START)

static void test_change_of_decks(void)
{
    assert_access(RELAY(3, 3, 0), LDG_RETURNABLE);
    assert_access(RELAY(3, 3, 3), LDG_OUT_OF_REACH);
    guint ticks;
    g_assert_cmpint(access_in(RELAY(2.05, 2.65, 0.7), &ticks), ==, LDG_RETURNABLE);
    g_assert_cmpuint(ticks, <, 40 * LDG_TICKS_PER_SECOND);
}

static void test_ladder(void)
{
#define LADDERED(movement, way)                                                                    \
    MACHINES(movement,                                                                             \
             WEST SLAB(20, 0, 100, 14, LIFT(way, 0, 3)) SLAB(620, -400, 640, 0, AS("ladder"))      \
                 SLAB(640, -400, 840, -380, "") MARKER("goal", 750, -410, "") START)
    assert_access(LADDERED("'climb_speed': 90", 400), LDG_RETURNABLE);
    assert_access(LADDERED("'climb_speed': 90", 250), LDG_OUT_OF_REACH);
    assert_access(LADDERED("", 400), LDG_OUT_OF_REACH);
}

/* Each press is up only while its neighbours are down, but for a moment. */
static void test_gauntlet(void)
{
#define STAMP(left, right, offset, rest)                                                           \
    SLAB(left, -400, right, -60,                                                                   \
         ", 'sequence': {'play': 'back-and-forth', 'offset': " #offset                             \
         ", 'steps': [" REST(rest) "," GO(0, 60, 0.1) ", {'do': 'wait', 'time': 0.4}]}")
#define GAUNTLET(rest, half)                                                                       \
    MACHINES(GROUNDED, SLAB(-300, 0, 900, 40, "") STAMP(0, 60, 0, rest) STAMP(60, 120, half, rest) \
                           STAMP(120, 180, 0, rest) STAMP(180, 240, half, rest)                    \
                               MARKER("goal", 800, -10, "") START)
    assert_access(GAUNTLET(0.7, 1.2), LDG_RETURNABLE);
    assert_access(GAUNTLET(0.4, 0.9), LDG_OUT_OF_REACH);
}

static void test_coin(void)
{
#define COIN(movement, y)                                                                          \
    MACHINES(movement, WEST SLAB(0, 0, 100, 20, LIFT(0, -400, 3)) MARKER("goal", 50, y, "") START)
    assert_access(COIN(GROUNDED, -447), LDG_RETURNABLE);
    assert_access(COIN(GROUNDED, -450), LDG_OUT_OF_REACH);
    assert_access(COIN("", -540), LDG_RETURNABLE);
    assert_access(COIN("", -548), LDG_OUT_OF_REACH);
}

/* ---- Laps ---- */

static LdgDocument *with_patrols(const LdgDocument *document, LdgPatrolOutcome expected)
{
    g_autoptr(GArray) reports = NULL;
    LdgDocument *patrolled =
        ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
    const LdgPatrolReport *report = &g_array_index(reports, LdgPatrolReport, 0);
    if (expected != LDG_PATROL_FAILED)
        g_assert_cmpstr(report->reason, ==, NULL);
    g_assert_cmpint(report->outcome, ==, expected);
    return patrolled;
}

/* As a game would, from the file and by its inputs alone. Gives its period. */
static int32_t replay_laps(const LdgDocument *document, int laps)
{
    g_autoptr(GBytes) file = ldg_document_encode(document, NULL);
    g_autoptr(LdgLevel) level =
        ldg_level_load_with(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, NULL);
    const LdgCharacter *guard = ldg_level_contents(level)->characters;
    g_autofree void *memory = g_malloc(ldg_world_size(ldg_level_world(level)));
    g_assert_cmpuint(guard->track_ticks, >, 0);
    LdgMover mover;
    ldg_mover_init(&mover, &guard->movement, NULL);
    int64_t tick = -guard->offset;
    LdgBody body = ldg_character_body(level, guard, tick);
    for (uint32_t i = 0; i < (uint32_t)laps * guard->lap.run_count; i++) {
        const LdgInputRun *run = &guard->lap.runs[i % guard->lap.run_count];
        for (int32_t held = 0; held < run->ticks; held++) {
            LdgScene scene = {ldg_world_at(ldg_level_world(level), ++tick, memory), NULL};
            body = ldg_mover_step(&mover, scene, body, run->input);
            g_assert_false(body.events & LDG_EVENTS_HARMFUL);
            g_assert_true(
                ldg_point_equal(body.position, ldg_character_frame(level, guard, tick).position));
        }
    }
    return guard->period;
}

/* Up one lift and on up another, which are the only ways. */
#define TWO_LIFTS(movement, first, second, patrol)                                                 \
    MACHINES(movement,                                                                             \
             WEST SLAB(0, 0, 100, 20, LIFT(0, -300, first)) SLAB(100, -300, 400, -260, "")         \
                 SLAB(400, -300, 500, -280, LIFT(0, -300, second)) SLAB(500, -600, 800, -560, "")  \
                     MARKER("goal", 700, -610, "") ADA(-100, 0, "{'via': ['goal']" patrol "}"))

static void test_two_lifts_for_ten_laps(void)
{
    const struct {
        const char *members;
        int32_t period;
    } cases[] = {
        {TWO_LIFTS("", 1.5, 2.5, ""), 12 * 60},
        {TWO_LIFTS("'acceleration': 600", 1.5, 2.5, ", 'gait': 'run', 'offset': 17"), 12 * 60},
        {TWO_LIFTS(GROUNDED, 1.55, 2.15, ", 'route': 'there-and-back'"), 246 * 318 / 6},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LdgDocument) document = parse_members(cases[i].members);
        g_autoptr(LdgDocument) patrolled = with_patrols(document, LDG_PATROL_MADE);
        g_assert_cmpint(replay_laps(patrolled, 10), ==, cases[i].period);
        ldg_document_unref(with_patrols(patrolled, LDG_PATROL_KEPT));
    }
}

static LdgDocument *retimed(const LdgDocument *document, uint32_t index, LdgFixed time)
{
    g_autoptr(LdgItem) lift =
        ldg_item_copy(ldg_item_list_get(ldg_document_layer(document, 0)->items, index));
    lift->sequence->steps[1].time = time;
    return ldg_document_replace_items(document, &lift, 1);
}

static void test_a_retimed_lift_is_repaired(void)
{
    g_autoptr(LdgDocument) document = parse_members(TWO_LIFTS("", 1.5, 2.5, ""));
    g_autoptr(LdgDocument) patrolled = with_patrols(document, LDG_PATROL_MADE);
    g_autoptr(LdgDocument) slower = retimed(patrolled, 3, 3500);
    g_autoptr(LdgLevel) stale = ldg_document_compile(slower, NULL);
    g_assert_cmpuint(ldg_level_contents(stale)->characters->track_ticks, ==, 0);
    g_autoptr(LdgDocument) repaired = with_patrols(slower, LDG_PATROL_REPAIRED);
    g_assert_cmpint(replay_laps(repaired, 2), ==, 8 * 60);
}

/* The press is up for all of the first lap. */
static void test_a_lap_out_of_time_is_stale(void)
{
    g_autoptr(LdgDocument) document = parse_members(MACHINES(
        "", SLAB(-300, 0, 900, 40, "") SLAB(0, -400, 50, -200, SHUTTLES(REST(200) "," GO(0, 0, 1)))
                MARKER("goal", 200, -10, "") START));
    g_autoptr(LdgDocument) patrolled = with_patrols(document, LDG_PATROL_MADE);
    g_assert_cmpint(replay_laps(patrolled, 1), ==, 0);
    g_autoptr(LdgItem) press =
        ldg_item_copy(ldg_item_list_get(ldg_document_layer(patrolled, 0)->items, 1));
    press->sequence->steps[1].to.y = PX(200);
    g_autoptr(LdgDocument) pressed = ldg_document_replace_items(patrolled, &press, 1);
    g_autoptr(LdgLevel) level = ldg_document_compile(pressed, NULL);
    g_assert_cmpuint(ldg_level_contents(level)->characters->track_ticks, ==, 0);
}

static void test_drawbridge(void)
{
    const char *members = MACHINES(
        GROUNDED,
        WEST SLAB(0, 0, 300, 10,
                  ", 'rotation': -90" MOVES("once", REST(5) ", {'do': 'rotate', 'angle': 90}"))
            SLAB(300, 0, 600, 40, "") MARKER("goal", 500, -10, "") START);
    guint ticks;
    g_assert_cmpint(access_in(members, &ticks), ==, LDG_RETURNABLE);
    g_assert_cmpuint(ticks, >, 6 * LDG_TICKS_PER_SECOND);
    g_autoptr(LdgDocument) document = parse_members(members);
    ldg_document_unref(with_patrols(document, LDG_PATROL_FAILED));
}

#define NEEDED(x, y) MARKER("goal", x, y, ", 'needed_by': ['Ada']")
#define IDLER(x, y)                                                                                \
    "{'type': 'character', 'name': 'Ada', 'kind': 'guard', 'position': [" #x ", " #y "]}"

/* That the level has one finding, of that rule and with those words. */
static void assert_finding(const char *members, LdgRule rule, const char *words)
{
    g_autoptr(LdgDocument) document = parse_members(members);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(document->folder);
    g_autoptr(LdgAudit) audit = ldg_audit_whole(document, pictures, NULL, NULL, NULL);
    const GArray *findings = ldg_audit_findings(audit);
    g_assert_cmpuint(findings->len, ==, 1);
    g_assert_cmpint(g_array_index(findings, LdgFinding, 0).rule, ==, rule);
    g_assert_nonnull(strstr(g_array_index(findings, LdgFinding, 0).message, words));
}

static void test_lift_that_goes_once(void)
{
    assert_finding(MACHINES(GROUNDED,
                            WEST SLAB(0, 0, 100, 20, MOVES("once", REST(3) "," GO(0, -400, 3)))
                                SLAB(100, -400, 400, -360, "") NEEDED(300, -410) IDLER(-100, 0)),
                   LDG_RULE_UNDECIDED, "moving items that repeat");
}

static void test_start_on_a_lift(void)
{
    assert_finding(
        MACHINES("", WEST SLAB(0, 0, 100, 20, LIFT(0, 400, 3)) NEEDED(-100, -10) IDLER(50, 0)),
        LDG_RULE_NO_FOOTING, "in the way of something that moves");
}

static void test_swept_island(void)
{
    assert_access(MACHINES("", WEST SLAB(80, 0, 380, 40, "")
                                   SLAB(60, -24, 84, 0, AS("hazard") SHUTTLES(GO(316, 0, 6))) SLAB(
                                       460, 0, 900, 40, "") MARKER("goal", 800, -10, "") START),
                  LDG_RETURNABLE);
}

static void test_swept_pit(void)
{
    assert_finding(MACHINES("", SLAB(-300, 0, 0, 200, "") SLAB(0, 150, 200, 200, "")
                                    SLAB(200, 0, 500, 200, "")
                                        SLAB(0, 130, 40, 140, AS("one-way") SHUTTLES(GO(160, 0, 3)))
                                            NEEDED(-200, -10) IDLER(-100, 0)),
                   LDG_RULE_UNDECIDED, "no way out");
}

static void test_following_an_edit(void)
{
    g_autoptr(LdgDocument) document = parse_members(TWO_LIFTS("", 1.5, 2.5, ""));
    g_autoptr(LdgSurvey) earlier = survey_of(document, NULL);
    g_autoptr(LdgDocument) slower = retimed(document, 3, 3500);
    g_autoptr(LdgSurvey) followed = survey_of(slower, earlier);
    g_autoptr(LdgSurvey) fresh = survey_of(slower, NULL);
    const GArray *links = fresh->graph->found.links, *runs = fresh->graph->found.runs;
    g_assert_cmpuint(followed->graph->found.links->len, ==, links->len);
    for (guint i = 0; i < links->len; i++) {
        g_assert_cmpint(ldg_graph_link(followed->graph, i)->period, ==,
                        ldg_graph_link(fresh->graph, i)->period);
        g_assert_cmpint(ldg_graph_link(followed->graph, i)->phase, ==,
                        ldg_graph_link(fresh->graph, i)->phase);
    }
    g_assert_cmpmem(followed->graph->found.runs->data,
                    followed->graph->found.runs->len * sizeof(LdgInputRun), runs->data,
                    runs->len * sizeof(LdgInputRun));
}

/* Ledges in a row, each two with a gap that only a machine crosses. */
static char *random_course(GRand *random, const char *movement)
{
    g_autoptr(GString) items = g_string_new(WEST);
    int x = 0, y = 0;
    for (int i = 0; i < 3; i++) {
        int width = g_rand_int_range(random, 40, 140), gap = g_rand_int_range(random, 0, 60);
        int across = g_rand_boolean(random) * g_rand_int_range(random, 100, 500);
        int up = g_rand_int_range(random, across ? -100 : 260, 400),
            time = g_rand_int_range(random, 2, 5);
        const char *collision = g_rand_boolean(random) ? "solid" : "one-way";
        const char *easing = g_rand_boolean(random) ? "linear" : "in-out";
        g_string_append_printf(
            items,
            "{'type': 'polygon', 'position': [%d, %d], 'points': [[0, 0], [%d, 0], [%d, 16], [0, "
            "16]]" AS("%s")
                SHUTTLES("{'do': 'move', 'to': [%d, %d], 'time': %d, 'easing': '%s'}") "},",
            x + gap, y + g_rand_int_range(random, -30, 30), width, width, collision, across, -up,
            time, easing);
        x += 2 * gap + width + across;
        y -= up;
        g_string_append_printf(items,
                               "{'type': 'polygon', 'position': [%d, %d], 'points': [[0, 0], [300, "
                               "0], [300, 30], [0, 30]]},",
                               x, y);
        x += 300;
    }
    return g_strdup_printf(
        MACHINES("%s", "%s{'type': 'marker', 'name': 'goal', 'position': [%d, %d]}," START),
        movement, items->str, x - 50, y - 10);
}

static void test_random_courses(void)
{
    const char *const movements[] = {"", "'acceleration': 1200, 'air_acceleration': 900",
                                     "'air_jumps': 1, 'drop_through': true, 'min_margin': 2",
                                     "'min_jump_height': 96, 'ledge_grab': true, 'width': 14"};
    for (uint32_t seed = 1; seed <= (g_test_slow() ? 200 : 8); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *members = random_course(random, movements[seed % 4]);
        g_test_message("seed %u: %s", seed, members);
        assert_access(members, LDG_RETURNABLE);
        g_autoptr(LdgDocument) document = parse_members(members);
        g_autoptr(LdgDocument) patrolled = with_patrols(document, LDG_PATROL_MADE);
        g_assert_cmpint(replay_laps(patrolled, 2), >, 0);
        ldg_document_unref(with_patrols(patrolled, LDG_PATROL_KEPT));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/rides/a-lift-that-comes-within-a-step", test_lift);
    g_test_add_func("/level/rides/a-lift-that-comes-within-a-jump", test_jump_off_a_lift);
    g_test_add_func("/level/rides/a-ferry-that-comes-within-a-jump", test_ferry);
    g_test_add_func("/level/rides/not-a-lift-that-crushes", test_ceiling_over_a_lift);
    g_test_add_func("/level/rides/under-a-press-that-leaves-time", test_press);
    g_test_add_func("/level/rides/through-a-row-of-presses", test_gauntlet);
    g_test_add_func("/level/rides/to-and-from-a-ladder", test_ladder);
    g_test_add_func("/level/rides/over-a-saw", test_saw);
    g_test_add_func("/level/rides/from-deck-to-deck-if-they-meet", test_change_of_decks);
    g_test_add_func("/level/rides/to-a-coin-over-a-lift", test_coin);
    g_test_add_func("/level/rides/a-lap-on-two-lifts-replays-ten-times",
                    test_two_lifts_for_ten_laps);
    g_test_add_func("/level/rides/a-lap-on-a-retimed-lift-is-repaired",
                    test_a_retimed_lift_is_repaired);
    g_test_add_func("/level/rides/a-lap-that-is-out-of-time-is-stale",
                    test_a_lap_out_of_time_is_stale);
    g_test_add_func("/level/rides/a-drawbridge-suits-a-way-and-no-lap", test_drawbridge);
    g_test_add_func("/level/rides/a-lift-that-goes-once-is-not-decided", test_lift_that_goes_once);
    g_test_add_func("/level/rides/a-start-on-a-lift-is-named", test_start_on_a_lift);
    g_test_add_func("/level/rides/over-an-island-that-a-saw-sweeps", test_swept_island);
    g_test_add_func("/level/rides/a-swept-pit-is-a-dead-end", test_swept_pit);
    g_test_add_func("/level/rides/a-followed-graph-is-a-fresh-one", test_following_an_edit);
    g_test_add_func("/level/rides/random-courses-are-crossed-and-patrolled", test_random_courses);
    return g_test_run();
}
