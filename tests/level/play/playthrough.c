/* The default body runs 4 px a tick, is 24 by 48, jumps 96 and falls 240 at most. */
#include "arena.h"
#include "messages.h"
#include "patrols.h"

#define FLOOR BOX(0, 0, 1000, 40, "")
#define GATE BOX(400, -200, 420, 0, ", 'door': 'gate'")
#define LIFT(to)                                                                                   \
    ", 'sequence': {'play': 'back-and-forth', 'steps': [{'do': 'wait', 'time': 1}, {'do': "        \
    "'move', 'to': " to ", 'time': 1}]}"
#define WATCHFUL "'hero': {}, 'guard': {'sight': {'range': 200, 'angle': 60}}"
#define SENTRY(faces_left)                                                                         \
    "{'type': 'character', 'kind': 'guard', 'position': [500, 0], 'patrol': false, "               \
    "'faces_left': " #faces_left "},"

static guint count_gone(const Arena *arena)
{
    g_autoptr(GArray) gone = ldg_playthrough_list_gone(arena->play);
    return gone->len;
}

/* Until a setback, which it gives, or for ten seconds. */
static LdgSetback hold_until_setback(Arena *arena, const char *keys)
{
    for (int i = 0; i < 600 && !arena->now->setback; i++)
        hold(arena, keys, 1);
    return arena->now->setback;
}

static const LdgGuard *first_guard(const Arena *arena)
{
    return &g_array_index(arena->now->guards, LdgGuard, 0);
}

/* ---- Starting ---- */

static void test_runs_and_jumps(void)
{
    g_auto(Arena) arena = arena_open(NULL, FLOOR);
    hold(&arena, ">", 60);
    g_assert_cmpfloat(arena_x(&arena), ==, 290);
    double peak = 0;
    for (int i = 0; i < 60; i++) {
        hold(&arena, "j", 1);
        peak = MIN(peak, arena_y(&arena));
    }
    g_assert_cmpfloat(peak, ==, -96);
    g_assert_cmpint(arena.now->tick, ==, 120);
}

static void test_plays_as_any_kind(void)
{
    g_auto(Arena) arena =
        arena_open("'hero': {}, 'snail': {'movement': {'run_speed': 120}}", FLOOR);
    const struct {
        LdgPlayer player;
        LdgFixed stride;
    } cases[] = {
        {{1, NULL}, 4000}, {{1, "snail"}, 2000}, {{0, "snail"}, 2000}, {{77, "gone"}, 4000}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LdgPlaythrough) play = ldg_playthrough_new(
            arena.document, arena.level,
            (LdgPlayStart){.player = cases[i].player, .place = {300000, -500000}}, NULL);
        ldg_playthrough_step(play, order_of(">"));
        LdgPoint feet = ldg_playthrough_get_situation(play)->avatar.body.position;
        g_assert_cmpint(feet.x, ==, 300000 + cases[i].stride);
        g_assert_cmpint(feet.y, ==, 0);
    }
}

static void test_needs_a_footing(void)
{
    g_auto(Arena) arena =
        arena_open(NULL, FLOOR BOX(200, -400, 300, 0, "") BOX(500, -10, 600, 0, HAZARD));
    const struct {
        LdgPoint place;
        const char *reason;
    } cases[] = {{{250000, -100000}, "inside a solid"},
                 {{550000, -100000}, "hazard"},
                 {{-500000, 0}, "no ground"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ldg_playthrough_new(arena.document, arena.level,
                                          (LdgPlayStart){.place = cases[i].place}, &error));
        g_assert_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT);
        g_assert_nonnull(strstr(error->message, cases[i].reason));
    }
}

static void test_guesses_the_hero(void)
{
    const char *const markers[] = {"", MARKER("exit", 0, 0, ", 'needed_by': ['c']")};
    for (int i = 0; i < 2; i++) {
        g_autofree char *members =
            g_strdup_printf("'kinds': {'k': {}}, 'layers': [{'items': [%s"
                            "{'type': 'character', 'name': 'a', 'kind': 'k'},"
                            "{'type': 'character', 'name': 'b', 'kind': 'k', 'patrol': false},"
                            "{'type': 'character', 'name': 'c', 'kind': 'k'}]}]",
                            markers[i]);
        g_autoptr(LdgDocument) document = parse_members(members);
        g_assert_cmpstr(ldg_document_guess_hero(document)->name, ==, i ? "c" : "b");
    }
}

static void test_leaves_prints(void)
{
    g_auto(Arena) arena =
        arena_open(NULL, BOX(0, 0, 300, 40, "") BOX(300, 0, 900, 40, ", 'receives': ['snow']"));
    LdgImprint prints[LDG_MAX_PRINTS];
    run_to(&arena, 250);
    g_assert_cmpuint(ldg_trail_prints(&arena.now->avatar.trail, arena.level, prints), ==, 0);
    run_to(&arena, 600);
    g_assert_cmpuint(ldg_trail_prints(&arena.now->avatar.trail, arena.level, prints), >, 1);
}

/* ---- Setbacks ---- */

static void test_hazard(void)
{
    g_auto(Arena) arena = arena_open(NULL, FLOOR BOX(600, -10, 640, 0, HAZARD));
    g_assert_cmpint(hold_until_setback(&arena, ">"), ==, LDG_SETBACK_HAZARD);
    double hit = arena_x(&arena);
    hold(&arena, "<", LDG_SETBACK_TICKS - 1);
    g_assert_cmpfloat(arena_x(&arena), ==, hit);
    hold(&arena, "", 1);
    g_assert_cmpint(arena.now->setback, ==, LDG_SETBACK_NONE);
    g_assert_cmpfloat(arena_x(&arena), <=, hit - 80);
    g_assert_cmpfloat(arena_x(&arena), >=, hit - 164);
    g_assert_cmpuint(arena.now->setbacks, ==, 1);
}

static void test_falls(void)
{
    g_auto(Arena) safe = arena_open(NULL, BOX(0, 0, 200, 40, "") BOX(0, 240, 9000, 280, ""));
    g_assert_cmpint(hold_until_setback(&safe, ">"), ==, LDG_SETBACK_NONE);
    g_auto(Arena) deep = arena_open(NULL, BOX(0, 0, 200, 40, "") BOX(0, 241, 9000, 280, ""));
    g_assert_cmpint(hold_until_setback(&deep, ">"), ==, LDG_SETBACK_LONG_FALL);
    g_auto(Arena) out =
        arena_open("'hero': {'movement': {'max_fall': null}}", BOX(0, 0, 200, 40, ""));
    g_assert_cmpint(hold_until_setback(&out, ">"), ==, LDG_SETBACK_FELL_OUT);
    hold(&out, "", LDG_SETBACK_TICKS);
    g_assert_cmpfloat(arena_y(&out), ==, 0);
}

/* However long it has stood under the press, it is not sent back there. */
static void test_crushing(void)
{
    g_auto(Arena) arena = arena_open(
        NULL, FLOOR BOX(200, -160, 400, -100,
                        ", 'sequence': {'steps': [{'do': 'wait', 'time': 4}, {'do': 'move', 'to': "
                        "[0, 100], 'time': 1}], 'play': 'once'}"));
    run_to(&arena, 300);
    g_assert_cmpint(hold_until_setback(&arena, ""), ==, LDG_SETBACK_CRUSHED);
    hold(&arena, "", LDG_SETBACK_TICKS);
    g_assert_cmpfloat(arena_x(&arena), <, 188);
    g_assert_cmpint(hold_until_setback(&arena, ""), ==, LDG_SETBACK_NONE);
}

static void test_keeps_only_what_it_had(void)
{
    g_auto(Arena) arena =
        arena_open(NULL, FLOOR GATE MARKER("near", 80, -10, ", 'opens': ['gate']")
                             MARKER("bait", 590, -10, ", 'grants': {'air_jumps': 1}")
                                 BOX(610, -10, 640, 0, HAZARD));
    hold_until_setback(&arena, ">");
    g_assert_cmpuint(count_gone(&arena), ==, 3);
    g_assert_cmpint(arena.now->avatar.mover.movement.air_jumps, ==, 1);
    hold(&arena, "", LDG_SETBACK_TICKS);
    g_assert_cmpuint(count_gone(&arena), ==, 2);
    g_assert_cmpint(arena.now->avatar.mover.movement.air_jumps, ==, 0);
}

/* ---- Moving things, keys and goals ---- */

static void test_rides(void)
{
    g_auto(Arena) arena = arena_open(NULL, BOX(0, 0, 100, 20, LIFT("[60, -120]")));
    hold(&arena, "", 120);
    g_assert_cmpfloat_with_epsilon(arena_x(&arena), 110, 0.1);
    g_assert_cmpfloat_with_epsilon(arena_y(&arena), -120, 0.1);
    g_assert_cmpuint(arena.now->setbacks, ==, 0);
}

static void test_opens_and_finishes(void)
{
    g_auto(Arena) arena = arena_open(NULL, FLOOR GATE MARKER("key", 10, -10, ", 'opens': ['gate']")
                                               MARKER("exit", 600, -10, ", 'needed_by': ['hero']"));
    hold(&arena, ">", 200);
    g_assert_cmpfloat(arena_x(&arena), ==, 388);
    run_to(&arena, 20);
    g_assert_cmpint(arena.now->news.kind, ==, LDG_NEWS_PICKUP);
    g_assert_cmpuint(count_gone(&arena), ==, 2);
    run_to(&arena, 584);
    g_assert_cmpuint(arena.now->finish, ==, LDG_NO_INDEX);
    run_to(&arena, 588);
    g_assert_cmpuint(arena.now->finish, ==, arena.now->moment);
}

static void test_becomes(void)
{
    g_auto(Arena) arena = arena_open("'hero': {}, 'snail': {'movement': {'run_speed': 120}}",
                                     FLOOR MARKER("shell", 100, -10, ", 'becomes': 'snail'"));
    run_to(&arena, 90);
    hold(&arena, ">", 100);
    g_assert_cmpstr(arena.now->character.kind, ==, "snail");
    g_assert_cmpfloat(arena_x(&arena), ==, 290);
}

static void test_starts_with_pickups(void)
{
    g_auto(Arena) arena = arena_open(
        "'hero': {}, 'snail': {}",
        FLOOR GATE MARKER("key", 900, -10, ", 'opens': ['gate'], 'grants': {'air_jumps': 2}")
            MARKER("shell", 950, -10, ", 'becomes': 'snail'"));
    LdgPlayStart start = {.player = {1, NULL}, .place = {410000, 0}};
    g_assert_null(ldg_playthrough_new(arena.document, arena.level, start, NULL));
    start.rules.has_pickups = true;
    g_autoptr(LdgPlaythrough) play = ldg_playthrough_new(arena.document, arena.level, start, NULL);
    const LdgSituation *now = ldg_playthrough_get_situation(play);
    g_assert_cmpint(now->avatar.mover.movement.air_jumps, ==, 2);
    g_assert_cmpstr(now->character.kind, ==, "hero");
}

/* ---- Guards ---- */

static guint count_alarms(const char *items)
{
    g_auto(Arena) arena = arena_open(WATCHFUL, items);
    run_to(&arena, 290);
    g_assert_cmpuint(arena.now->alarms, ==, 0);
    run_to(&arena, 380);
    hold(&arena, "", 300);
    g_assert_cmpint(first_guard(&arena)->frame.position.x, ==, 500000);
    return arena.now->alarms;
}

static void test_notices(void)
{
    g_assert_cmpuint(count_alarms(FLOOR SENTRY(true)), ==, 1);
    g_assert_cmpuint(count_alarms(FLOOR SENTRY(false)), ==, 0);
    g_assert_cmpuint(count_alarms(FLOOR GATE SENTRY(true)), ==, 0);
    g_assert_cmpuint(
        count_alarms(FLOOR GATE MARKER("key", 99, -9, ", 'opens': ['gate']") SENTRY(true)), ==, 1);
}

static LdgDocument *with_patrols(LdgDocument *bare)
{
    g_autoptr(LdgDocument) old = bare;
    g_autoptr(GArray) reports = NULL;
    return ldg_document_make_patrols(old, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
}

#define WALKER "{'type': 'character', 'kind': 'guard', 'position': [700, 0]},"

static void test_lends_sight(void)
{
    g_auto(Arena) blind = arena_play(
        with_patrols(arena_document("'hero': {}, 'guard': {}", FLOOR WALKER SENTRY(true))), false);
    g_assert_cmpuint(blind.now->guards->len, ==, 1);
    g_auto(Arena) other = arena_play(
        with_patrols(arena_document("'hero': {'sight': {'range': 9}}, 'guard': {}", FLOOR WALKER)),
        false);
    g_assert_cmpuint(other.now->guards->len, ==, 0);
}

static void test_chases(void)
{
    g_auto(Arena) arena = arena_play(arena_document(WATCHFUL, FLOOR SENTRY(true)), true);
    run_to(&arena, 320);
    g_assert_cmpint(hold_until_setback(&arena, ""), ==, LDG_SETBACK_CAUGHT);
    hold(&arena, "", 600);
    g_assert_cmpfloat(arena_x(&arena), <, 300);
    g_assert_cmpuint(arena.now->setbacks, ==, 1);
    g_assert_cmpint(first_guard(&arena)->frame.position.x, ==, 500000);
}

/* ---- Rewinding and replaying ---- */

#define BUSY                                                                                       \
    BOX(-300, 0, 1000, 40, ", 'receives': ['snow']")                                               \
    GATE WALKER BOX(-100, -10, -80, 0, HAZARD) BOX(120, -20, 200, -10, LIFT("[0, -100]"))          \
        MARKER("key", 300, -10, ", 'opens': ['gate'], 'grants': {'air_jumps': 1}")

static void mash(Arena *arena, GRand *random, int ticks)
{
    const char *const keys[] = {"", ">", ">", ">j", "<", "<j", "j"};
    for (int held; ticks > 0; ticks -= held) {
        held = g_rand_int_range(random, 1, MIN(ticks, 40) + 1);
        hold(arena, keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))], held);
    }
}

static void assert_same(const Arena *a, const Arena *b)
{
    g_assert_cmpint(a->now->tick, ==, b->now->tick);
    g_assert_cmpmem(&a->now->avatar.body, sizeof(LdgBody), &b->now->avatar.body, sizeof(LdgBody));
    g_assert_cmpmem(&a->now->avatar.trail, sizeof(LdgTrail), &b->now->avatar.trail,
                    sizeof(LdgTrail));
    g_assert_cmpmem(&first_guard(a)->frame, sizeof(LdgFrame), &first_guard(b)->frame,
                    sizeof(LdgFrame));
    g_assert_cmpint(a->now->character.movement.air_jumps, ==, b->now->character.movement.air_jumps);
    g_assert_cmpuint(a->now->setbacks, ==, b->now->setbacks);
    g_assert_cmpuint(a->now->alarms, ==, b->now->alarms);
    g_assert_cmpuint(count_gone(a), ==, count_gone(b));
}

/* It is long enough for old states to be thinned out. */
static void test_rewinding_leaves_no_trace(const void *has_chases)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    g_auto(Arena) arena = arena_play(with_patrols(arena_document(WATCHFUL, BUSY)), has_chases);
    mash(&arena, random, 5000);
    g_assert_cmpuint(arena.now->setbacks, >, 0);
    g_assert_cmpuint(arena.now->alarms, >, 0);
    for (int round = 0; round < 12; round++) {
        ldg_playthrough_rewind(arena.play, arena.now->moment * (uint32_t)(11 - round) / 12);
        mash(&arena, random, round % 2 * 200);
        g_autoptr(LdgPlayTrail) trail = ldg_playthrough_dup_trail(arena.play);
        g_auto(Arena) straight = arena_play(ldg_document_ref(arena.document), has_chases);
        for (guint i = 0; i < trail->orders->len; i++)
            ldg_playthrough_step(straight.play, g_array_index(trail->orders, LdgPlayOrder, i));
        assert_same(&arena, &straight);
        g_autoptr(LdgPlayTrail) other = ldg_playthrough_dup_trail(straight.play);
        g_assert_cmpuint(trail->moments->len, ==, other->moments->len);
        g_assert_cmpuint(ldg_play_trails_find_parting(trail, other), ==, LDG_NO_INDEX);
    }
}

static uint32_t find_parting(const LdgPlayTrail *trail, const char *items)
{
    g_auto(Arena) edited = arena_open(NULL, items);
    g_autoptr(LdgPlayTrail) again =
        ldg_play_trail_replay(trail, edited.document, edited.level, NULL, NULL);
    return ldg_play_trails_find_parting(trail, again);
}

static void test_replays_after_an_edit(void)
{
    g_auto(Arena) arena = arena_open(NULL, FLOOR);
    hold(&arena, ">", 100);
    g_autoptr(LdgPlayTrail) trail = ldg_playthrough_dup_trail(arena.play);
    g_assert_cmpuint(find_parting(trail, FLOOR BOX(262, -99, 300, -48, "")), ==, LDG_NO_INDEX);
    g_assert_cmpuint(find_parting(trail, FLOOR BOX(262, -99, 300, -47, "")), ==, 51);
    g_assert_cmpuint(find_parting(trail, FLOOR MARKER("key", 262, -9, ", 'opens': ['x']")), ==, 50);
}

static void test_lists_what_was_kept(void)
{
    g_auto(Arena) arena = arena_open(NULL, FLOOR BOX(600, -10, 640, 0, HAZARD));
    for (int attempt = 0; attempt < 3; attempt++) {
        hold_until_setback(&arena, ">");
        hold(&arena, "", LDG_SETBACK_TICKS);
    }
    run_to(&arena, 570);
    g_autoptr(LdgPlayTrail) trail = ldg_playthrough_dup_trail(arena.play);
    g_autoptr(GArray) kept = ldg_play_trail_list_kept(trail);
    g_assert_cmpuint(kept->len, ==, 131);
    for (guint i = 0; i < kept->len; i++)
        g_assert_cmpint(g_array_index(kept, LdgPlayMoment, i).frame.position.x, ==,
                        50000 + 4000 * (int)i);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/play/runs-and-jumps-as-the-mover-does", test_runs_and_jumps);
    g_test_add_func("/level/play/plays-as-any-kind", test_plays_as_any_kind);
    g_test_add_func("/level/play/says-why-it-has-no-footing", test_needs_a_footing);
    g_test_add_func("/level/play/guesses-the-hero", test_guesses_the_hero);
    g_test_add_func("/level/play/leaves-prints-on-receivers", test_leaves_prints);
    g_test_add_func("/level/play/a-hazard-sends-it-a-little-way-back", test_hazard);
    g_test_add_func("/level/play/so-does-a-fall-past-the-limit", test_falls);
    g_test_add_func("/level/play/so-does-crushing", test_crushing);
    g_test_add_func("/level/play/keeps-only-what-it-had-there", test_keeps_only_what_it_had);
    g_test_add_func("/level/play/rides-a-lift", test_rides);
    g_test_add_func("/level/play/opens-a-door-and-finishes", test_opens_and_finishes);
    g_test_add_func("/level/play/becomes-another-kind", test_becomes);
    g_test_add_func("/level/play/may-start-with-all-pickups", test_starts_with_pickups);
    g_test_add_func("/level/play/guards-notice-what-is-in-sight", test_notices);
    g_test_add_func("/level/play/lends-sight-only-where-there-is-none", test_lends_sight);
    g_test_add_func("/level/play/a-guard-chases-catches-and-returns", test_chases);
    g_test_add_data_func("/level/play/rewinding-leaves-no-trace", NULL,
                         test_rewinding_leaves_no_trace);
    g_test_add_data_func("/level/play/rewinding-a-chase-leaves-no-trace", "chases",
                         test_rewinding_leaves_no_trace);
    g_test_add_func("/level/play/a-replay-parts-where-an-edit-matters", test_replays_after_an_edit);
    g_test_add_func("/level/play/failed-attempts-are-not-kept", test_lists_what_was_kept);
    return g_test_run();
}
