#include "messages.h"
#include "search.h"

#include <string.h>

/* A yard with a block on either side, and a shelf between them that makes a circuit. */
static Stage *new_yard(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -700, 0, 700, 40);
    stage_box(stage, SOLID, -700, -70, -400, 0);
    stage_box(stage, SOLID, 400, -70, 700, 0);
    stage_box(stage, SOLID, -340, -140, 340, -124);
    return stage;
}

static LdgBox bounds_of(const LdgLap *lap)
{
    LdgBox bounds = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < lap->step_count; i++)
        bounds = ldg_box_union(bounds, ldg_box_between(lap->steps[i].from, lap->steps[i].to));
    return bounds;
}

static bool equal_laps(const LdgLap *a, const LdgLap *b)
{
    return a->step_count == b->step_count &&
           memcmp(a->steps, b->steps, a->step_count * sizeof *a->steps) == 0;
}

/* For the markers alone. */
static LdgWish wish_via(LdgPoint position, const LdgLandmark *via, uint32_t count)
{
    LdgWish wish = ldg_wish_at(position);
    wish.via = via;
    wish.via_count = count;
    wish.ticks = 60;
    return wish;
}

static bool is_current(const LdgLap *lap, const Stage *stage, const LdgWish *wish)
{
    return ldg_lap_meets(lap, &stage->mover, stage->scene, NULL, wish, NULL);
}

static void paces_a_lone_ledge_from_end_to_end(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -300, 0, 300, 40);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(0, -50));
    g_autoptr(LdgLap) lap = search_plan(search);
    g_assert_cmpuint(lap->stop_count, ==, 3);
    g_assert_cmpuint(count_steps(lap, LDG_STEP_WALK), ==, 3);
    g_assert_cmpuint(count_steps(lap, LDG_STEP_JUMP), ==, 0);
    for (int i = 1; i <= 2; i++) /* wholly on the ledge, and looking out */
        g_assert_cmpint(lap->stops[i].place.x * lap->stops[i].facing, ==, PX(287.9));
}

static void walks_under_a_shelf_and_does_not_hop_over_it(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -500, 0, 500, 40);
    stage_box(stage, ONE_WAY, -40, -60, 40, -50);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(-400, 0));
    LdgLandmark via = {7, "far", AT(400, -10), {0, 0}};
    search->wish = wish_via(AT(-400, 0), &via, 1);
    g_autoptr(LdgLap) lap = search_plan(search);
    g_assert_cmpuint(lap->step_count, ==, 4);
    g_assert_cmpuint(count_steps(lap, LDG_STEP_WALK), ==, 2);
}

static void prefers_a_circuit_to_pacing(void)
{
    g_autoptr(Stage) stage = new_yard();
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(0, 0));
    search->wish.ticks = 25 * 60;
    for (search->wish.seed = 1; search->wish.seed <= 5; search->wish.seed++) {
        g_autoptr(LdgLap) lap = search_plan(search);
        LdgFixed along_shelf = 0;
        for (uint32_t i = 0; i < lap->step_count; i++)
            if (lap->steps[i].kind == LDG_STEP_WALK && lap->steps[i].from.y == PX(-140))
                along_shelf += lap->steps[i].to.x - lap->steps[i].from.x;
        g_assert_cmpint(ABS(along_shelf), >, PX(600));
    }
}

static void lasts_about_as_long_as_wished_and_varies_with_the_seed(void)
{
    g_autoptr(Stage) stage = stage_new();
    for (int i = 0; i < 200; i++) {
        int row = i / 20;
        stage_box(stage, SOLID, i % 20 * 300 + row % 2 * 150, row * 80,
                  i % 20 * 300 + row % 2 * 150 + 220, row * 80 + 12);
    }
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(3100, 320));
    for (int seconds = 10; seconds <= 160; seconds *= 2) {
        search->wish.ticks = seconds * 60;
        search->wish.seed = 1;
        g_autoptr(LdgLap) lap = search_plan(search);
        g_autoptr(LdgLap) again = search_plan(search);
        search->wish.seed = 2;
        g_autoptr(LdgLap) other = search_plan(search);
        g_assert_cmpfloat_with_epsilon(ldg_lap_ticks(lap), seconds * 60, seconds * 60 / 5.0);
        g_assert_true(equal_laps(lap, again));
        g_assert_false(equal_laps(lap, other));
    }
}

static void never_drops_where_it_cannot_return_from(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -100, 0, 100, 40);
    stage_box(stage, SOLID, -2000, 200, 2000, 240);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(0, 0));
    g_autoptr(LdgLap) lap = search_plan(search);
    g_assert_cmpint(bounds_of(lap).bottom, ==, 0);

    const struct {
        LdgLandmark via;
        const char *reason;
    } cases[] = {
        {{1, "pit", AT(500, 190), {0, 0}},
         "cannot go via \"pit\": it can be reached, but there is no way back from it"},
        {{1, "coin", AT(0, -100), {0, 0}},
         "cannot go via \"coin\": there is no ground to stand on there"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        LdgWish wish = wish_via(AT(0, 0), &cases[i].via, 1);
        g_assert_null(ldg_plan_lap(search->reach, &wish, NULL, &error));
        g_assert_error(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT);
        g_assert_cmpstr(error->message, ==, cases[i].reason);
    }
}

static void stands_sentry_with_nowhere_to_go(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -2, 0, 2, 400);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(0, 0));
    g_autoptr(LdgLap) lap = search_plan(search);
    g_assert_cmpuint(lap->step_count, ==, 1);
    g_assert_cmpint(lap->steps[0].kind, ==, LDG_STEP_WAIT);
}

static void paces_little_ground_and_in_little_time(void)
{
    for (int width = 60; width <= 600; width += 20) {
        g_autoptr(Stage) stage = stage_new();
        stage_box(stage, SOLID, -width / 2.0, 0, width / 2.0, 40);
        stage_open(stage);
        g_autoptr(Search) search = search_new(stage, AT(0, 0));
        search->wish.ticks = width < 300 ? 1800 : 120;
        g_autoptr(LdgLap) lap = search_plan(search);
        g_assert_cmpuint(count_steps(lap, LDG_STEP_WALK), >=, 2);
    }
}

static void does_not_call_it_a_repair_if_most_of_the_lap_is_lost(void)
{
    g_autoptr(LdgLap) old = NULL;
    for (int length = 900; length >= 800; length -= 100) {
        g_autoptr(Stage) stage = stage_new();
        stage_box(stage, SOLID, 0, 0, length, 40);
        stage_open(stage);
        g_autoptr(Search) search = search_new(stage, AT(100, 0));
        if (old)
            g_assert_null(ldg_repair_lap(search->reach, &search->wish, old));
        else
            old = search_plan(search);
    }
}

static const LdgLandmark yard_via[] = {{1, "east", AT(600, -80), {0, 0}},
                                       {2, "shelf", AT(0, -150), {0, 0}},
                                       {3, "west", AT(-600, -80), {0, 0}}};
static const LdgWish yard_wish = {
    .via = yard_via, .via_count = 3, .ticks = 60, .seed = 1, .jumps = LDG_USUAL_JUMPS};

static LdgLap *plan_yard(void)
{
    g_autoptr(Stage) stage = new_yard();
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, yard_wish.position);
    search->wish = yard_wish;
    return search_plan(search);
}

static void stands_at_its_markers_in_order(void)
{
    g_autoptr(LdgLap) lap = plan_yard();
    g_assert_cmpuint(lap->stop_count, ==, 4);
    for (uint32_t i = 0; i < 3; i++) {
        g_assert_cmpuint(lap->stops[i + 1].marker, ==, yard_via[i].id);
        g_assert_cmpint(lap->stops[i + 1].place.x, ==, yard_via[i].position.x);
        g_assert_cmpint(lap->stops[i + 1].place.y, ==, yard_via[i].position.y + PX(10));
    }
}

static void repairs_only_the_leg_that_an_edit_breaks(void)
{
    g_autoptr(LdgLap) old = plan_yard();
    g_autoptr(Stage) stage = new_yard();
    stage_box(stage, SOLID, 150, -30, 180, 0);
    stage_open(stage);
    g_assert_false(is_current(old, stage, &yard_wish));

    g_autoptr(Search) search = search_new(stage, yard_wish.position);
    g_autoptr(LdgLap) lap = ldg_repair_lap(search->reach, &yard_wish, old);
    g_assert_true(is_current(lap, stage, &yard_wish));
    g_assert_cmpuint(lap->stops[0].step_count, >, old->stops[0].step_count);
    uint32_t kept = old->steps[old->stops[1].first_step].first_run, count = old->run_count - kept;
    g_assert_cmpmem(lap->runs + lap->run_count - count, count * sizeof *lap->runs, old->runs + kept,
                    count * sizeof *lap->runs);
}

static void is_current_until_its_pace_or_markers_change(void)
{
    g_autoptr(LdgLap) lap = plan_yard();
    g_autoptr(Stage) stage = new_yard();
    stage_box(stage, SOLID, 0, 3000, 10, 3010);
    stage_open(stage);
    g_assert_true(is_current(lap, stage, &yard_wish));

    LdgWish fewer = yard_wish;
    fewer.via_count--;
    g_assert_false(is_current(lap, stage, &fewer));
    stage->movement.walk_speed /= 2;
    g_assert_true(ldg_mover_init(&stage->mover, &stage->movement, NULL));
    g_assert_false(is_current(lap, stage, &yard_wish));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nav/patrol/paces-a-lone-ledge-from-end-to-end",
                    paces_a_lone_ledge_from_end_to_end);
    g_test_add_func("/nav/patrol/walks-under-a-shelf-and-does-not-hop-over-it",
                    walks_under_a_shelf_and_does_not_hop_over_it);
    g_test_add_func("/nav/patrol/prefers-a-circuit-to-pacing", prefers_a_circuit_to_pacing);
    g_test_add_func("/nav/patrol/lasts-about-as-long-as-wished-and-varies-with-the-seed",
                    lasts_about_as_long_as_wished_and_varies_with_the_seed);
    g_test_add_func("/nav/patrol/never-drops-where-it-cannot-return-from",
                    never_drops_where_it_cannot_return_from);
    g_test_add_func("/nav/patrol/stands-sentry-with-nowhere-to-go",
                    stands_sentry_with_nowhere_to_go);
    g_test_add_func("/nav/patrol/stands-at-its-markers-in-order", stands_at_its_markers_in_order);
    g_test_add_func("/nav/patrol/repairs-only-the-leg-that-an-edit-breaks",
                    repairs_only_the_leg_that_an_edit_breaks);
    g_test_add_func("/nav/patrol/is-current-until-its-pace-or-markers-change",
                    is_current_until_its_pace_or_markers_change);
    g_test_add_func("/nav/patrol/paces-little-ground-and-in-little-time",
                    paces_little_ground_and_in_little_time);
    g_test_add_func("/nav/patrol/does-not-call-it-a-repair-if-most-of-the-lap-is-lost",
                    does_not_call_it_a_repair_if_most_of_the_lap_is_lost);
    return g_test_run();
}
