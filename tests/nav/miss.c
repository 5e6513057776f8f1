/* Why a place is out of reach, and the change that would do. The default body is 24 by 48 px, jumps
 * 96 px, falls 240 px, and covers 240 * 2 * sqrt(2 * 96 / 1800) = 156.8 px on the level. */
#include "movement.h"
#include "remedy.h"
#include "search.h"
#include "way.h"

#define START AT(-100, 0)

static Stage *stage_with_home(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -300, 0, 0, 40);
    return stage;
}

static Stage *stage_with_floor(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -300, 0, 900, 40);
    return stage;
}

typedef struct {
    LdgGap gap;
    guint further_gaps;
    LdgFixed peak; /* of the arc */
    LdgRemedy remedy;
} Answer;

static Answer ask(Stage *stage, LdgPoint point)
{
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, START);
    const LdgReach *reach = search->reach;
    LdgAccess access = ldg_point_access(reach, point);
    g_assert_cmpint(access, !=, LDG_RETURNABLE);
    g_autoptr(LdgMiss) miss =
        access ? ldg_find_miss_back(reach, ldg_reach_stand(reach, point).place.surface, NULL)
               : ldg_find_miss(reach, point, NULL);
    Answer answer = {miss->gap, miss->rest->len, INT32_MAX,
                     ldg_find_remedy(&(LdgTrial){reach, START, point, miss, access, NULL},
                                     &(int64_t){LDG_QUESTION_WORK})};
    for (guint i = 0; i < miss->arc->len; i++)
        answer.peak = MIN(answer.peak, g_array_index(miss->arc, LdgFrame, i).position.y);
    return answer;
}

#define assert_cause(answer, name, pixels, within)                                                 \
    do {                                                                                           \
        g_assert_cmpint((answer).gap.cause, ==, LDG_CAUSE_##name);                                 \
        g_assert_cmpfloat_with_epsilon((answer).gap.amount / 1000.0, pixels, within);              \
    } while (0)

#define assert_remedy(answer, key, value)                                                          \
    do {                                                                                           \
        g_assert_true((answer).remedy.is_found);                                                   \
        g_assert_cmpstr(ldg_movement_fields[(answer).remedy.field].name, ==, key);                 \
        g_assert_cmpint((answer).remedy.to, ==, value);                                            \
    } while (0)

static void measures_a_ledge_that_is_too_high(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, 100, -108, 400, 0);
    Answer answer = ask(stage, AT(250, -120));
    assert_cause(answer, TOO_HIGH, 12, 0.001);
    g_assert_cmpint(answer.peak, ==, PX(-96));
    assert_remedy(answer, "jump_height", PX(108));
}

static void counts_air_jumps_and_ledge_grabs(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage->movement.air_jumps = 1;
    stage->movement.ledge_grab = true;
    stage_box(stage, SOLID, 100, -250, 400, 0);
    Answer answer = ask(stage, AT(250, -260));
    assert_cause(answer, TOO_HIGH, 250 - 2 * 96 - 48, 0.001);
    g_assert_cmpint(answer.peak, ==, PX(-192));
}

static void measures_a_gap_that_is_too_far(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage_box(stage, SOLID, 220, 0, 500, 40);
    Answer answer = ask(stage, AT(400, -10));
    assert_cause(answer, TOO_FAR, 220 - 24 - 156.8, 4);
}

static void measures_a_gap_beyond_the_distance_limit(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage->movement.max_jump_distance = PX(60);
    stage_box(stage, SOLID, 100, 0, 500, 40);
    Answer answer = ask(stage, AT(400, -10));
    assert_cause(answer, TOO_FAR, 100 - 23.8 - 60, 0.01);
    assert_remedy(answer, "max_jump_distance", PX(77));
}

static void measures_a_fall_that_is_too_long(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage_box(stage, SOLID, -300, 271, 600, 300);
    Answer answer = ask(stage, AT(400, 260));
    assert_cause(answer, LONG_FALL, 31, 0.001);
    assert_remedy(answer, "max_fall", PX(271));
}

static void blames_a_ceiling(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage_box(stage, SOLID, 140, 0, 500, 40);
    stage_box(stage, SOLID, -300, -600, 900, -58);
    Answer answer = ask(stage, AT(400, -10));
    assert_cause(answer, CEILING, 0, 0.001);
    g_assert_cmpint(answer.peak, ==, PX(-10));
}

static void blames_a_wall_that_no_change_gets_past(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, 50, -2000, 60, 0);
    Answer answer = ask(stage, AT(400, -10));
    assert_cause(answer, WALL, 0, 0.001);
    g_assert_cmpint(answer.gap.spot.x, ==, PX(38));
    g_assert_false(answer.remedy.is_found);
    g_assert_true(answer.remedy.is_sure);
}

static void measures_a_low_opening(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, 0, -600, 200, -43);
    Answer answer = ask(stage, AT(400, -10));
    assert_cause(answer, LOW_OPENING, 5, 0.01);
    assert_remedy(answer, "height", PX(43));
}

static void measures_a_narrow_opening(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage_box(stage, SOLID, 21, 0, 300, 40);
    stage_box(stage, SOLID, -320, -600, -300, 300);
    stage_box(stage, SOLID, 300, -600, 320, 300);
    stage_box(stage, SOLID, -300, 160, 300, 200);
    Answer answer = ask(stage, AT(150, 150));
    assert_cause(answer, NARROW_OPENING, 3, 0.01);
}

static void measures_a_steep_slope(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_polygon(stage, SOLID, AT(0, 0), AT(200, -346.41), AT(500, -346.41), AT(500, 0));
    Answer answer = ask(stage, AT(400, -360));
    assert_cause(answer, STEEP_SLOPE, 10, 0.02);
    g_assert_cmpint(answer.peak, <, PX(-335)); /* it shows the walk up */
    assert_remedy(answer, "max_slope", 60 * LDG_DEGREE);
}

static void blames_a_hazard(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, HAZARD, 0, -8, 200, 0);
    Answer answer = ask(stage, AT(600, -10));
    assert_cause(answer, HAZARD, 224 - 150.1, 4); /* the flight that is more than 8 px up */

    g_autoptr(Stage) tall = stage_with_floor();
    stage_box(tall, HAZARD, 0, -300, 10, 0);
    answer = ask(tall, AT(600, -10));
    assert_cause(answer, HAZARD, 0, 0.001);
}

static void blames_the_floor_over_a_cellar(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, -320, -2000, -300, 200);
    stage_box(stage, SOLID, 300, -2000, 320, 200);
    stage_box(stage, SOLID, -300, 160, 300, 200);
    Answer answer = ask(stage, AT(0, 150));
    assert_cause(answer, FLOOR, 0, 0.001);
    g_assert_false(answer.remedy.is_found);
}

/* The search finds this jump. Had it not, nothing else would be to blame. */
static void blames_the_search_for_a_jump_that_works(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage_box(stage, SOLID, 100, 0, 500, 40);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, START);
    const LdgGround *ground = &search->graph->ground;
    LdgGap gap = ldg_judge_gap(ground, ldg_shore_of(ground, 0), ldg_shore_of(ground, 1), NULL);
    g_assert_cmpint(gap.cause, ==, LDG_CAUSE_TOO_EXACT);
}

static void counts_a_fall_from_the_top_of_a_parapet(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage_box(stage, SOLID, -20, -60, 0, 0);
    stage_box(stage, SOLID, -320, -2000, -300, 400);
    stage_box(stage, SOLID, -300, 271, 600, 300);
    Answer answer = ask(stage, AT(400, 260));
    assert_cause(answer, LONG_FALL, 271 + 60 - 240, 0.001);
    assert_remedy(answer, "max_fall", PX(331));
}

/* The 126.2 px take 193 px/s for 0.653 s, and so 193^2 / (2 * 200) = 93 px of run-up. */
static void measures_a_short_run_up(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage->movement.acceleration = PX(200);
    stage->movement.air_acceleration = PX(0.1);
    stage_box(stage, SOLID, -110, 0, -90, 40);
    stage_box(stage, SOLID, 60, 0, 500, 40);
    Answer answer = ask(stage, AT(400, -10));
    assert_cause(answer, NO_RUN_UP, 93 - 43.8, 5);
}

/* To stop takes the same 93 px, and a little more since it lands well on. */
static void measures_a_short_landing(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage->movement.acceleration = PX(200);
    stage->movement.air_acceleration = PX(0.1);
    stage_box(stage, SOLID, 150, 0, 160, 40);
    Answer answer = ask(stage, AT(155, -10));
    assert_cause(answer, NO_BRAKING, 93 - 33.8, 6);
}

static void offers_climbing_for_a_ladder(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, 100, -400, 400, 0);
    stage_box(stage, LADDER, 68, -404, 100, 0);
    Answer answer = ask(stage, AT(250, -410));
    assert_cause(answer, CANNOT_CLIMB, 0, 0.001);
    assert_remedy(answer, "climb_speed", PX(90));
}

static void explains_the_way_back(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, -320, -600, -300, 0);
    stage_box(stage, SOLID, 300, -600, 320, 0);
    stage_box(stage, ONE_WAY, -300, -80, 300, -74);
    Answer answer = ask(stage, AT(0, -90));
    assert_cause(answer, CANNOT_DROP, 0, 0.001);
    assert_remedy(answer, "drop_through", 1);
}

/* With 16.2 px to spare, a take-off in the middle may be off by half of that. */
static void measures_a_small_margin(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage->movement.min_margin = PX(20);
    stage_box(stage, SOLID, 164.4, 0, 500, 40);
    Answer answer = ask(stage, AT(400, -10));
    assert_cause(answer, MARGIN, 20 - 8.1, 4);
    g_assert_cmpstr(ldg_movement_fields[answer.remedy.field].name, ==, "min_margin");
}

static void finds_nothing_to_stand_on(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    Answer answer = ask(stage, AT(150, -20));
    assert_cause(answer, NO_FOOTING, 0, 0.001);

    g_autoptr(Stage) rock = stage_with_home();
    answer = ask(rock, AT(-100, 20));
    assert_cause(answer, BURIED, 0, 0.001);
}

static void measures_a_point_in_the_air(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    Answer answer = ask(stage, AT(200, -154));
    assert_cause(answer, TOO_HIGH, 154 - 48 - 96, 0.3);
    assert_remedy(answer, "jump_height", PX(106));
}

/* The goal is just behind a wall, but its room is entered far away, by a stair that starts too
 * high.
 */
static void finds_the_way_into_the_room(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -1200, 0, 300, 40);
    stage_box(stage, SOLID, 0, -110, 20, 0);
    stage_box(stage, SOLID, -900, -110, 0, -100);
    Answer answer = ask(stage, AT(60, -10));
    assert_cause(answer, TOO_HIGH, 14, 0.001);
    g_assert_cmpint(answer.gap.to.x, <, PX(-900));
    g_assert_cmpuint(answer.further_gaps, ==, 0);
}

static void tells_of_the_first_gap_and_mends_them_all(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, 100, -100, 900, 0);
    stage_box(stage, SOLID, 600, -210, 900, -100);
    Answer answer = ask(stage, AT(800, -220));
    assert_cause(answer, TOO_HIGH, 4, 0.001);
    g_assert_cmpuint(answer.further_gaps, ==, 1);
    assert_remedy(answer, "jump_height", PX(110));
}

/* One jump from the floor to the top would miss by 110 px, and by way of the ledge each is 7 px. */
static void prefers_small_gaps_of_one_cause_to_a_great_one(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, 100, -103, 200, 0);
    stage_box(stage, SOLID, -40, -206, 40, -196);
    Answer answer = ask(stage, AT(0, -216));
    assert_cause(answer, TOO_HIGH, 7, 0.001);
    g_assert_cmpuint(answer.further_gaps, ==, 1);
}

static void counts_no_gap_from_a_ledge_to_a_coin_over_it(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, 100, -100, 400, 0);
    Answer answer = ask(stage, AT(110, -180));
    assert_cause(answer, TOO_HIGH, 4, 0.001);
    g_assert_cmpuint(answer.further_gaps, ==, 0);
}

static void measures_a_jump_round_an_overhang(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage_box(stage, SOLID, -340, -600, -300, 0);
    stage_box(stage, SOLID, -300, -108, 12, -98);
    Answer answer = ask(stage, AT(-100, -120));
    assert_cause(answer, TOO_HIGH, 12, 0.001);
    g_assert_cmpint(answer.peak, ==, PX(-96));
}

static void says_when_the_search_ran_out_of_budget(void)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, 100, -108, 400, 0);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, START);
    g_array_append_val(search->graph->found.unsure, search->reach->start.surface);
    g_autoptr(LdgMiss) miss = ldg_find_miss(search->reach, AT(250, -120), NULL);
    g_assert_cmpint(miss->gap.cause, ==, LDG_CAUSE_BUDGET);
}

/* The remedy for a ledge that is 12 px too high. */
static LdgRemedy find_remedy_within(int64_t *budget, const LdgProgress *progress)
{
    g_autoptr(Stage) stage = stage_with_floor();
    stage_box(stage, SOLID, 100, -108, 400, 0);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, START);
    g_autoptr(LdgMiss) miss = ldg_find_miss(search->reach, AT(250, -120), NULL);
    return ldg_find_remedy(&(LdgTrial){search->reach, START, AT(250, -120), miss, false, progress},
                           budget);
}

static void gives_the_best_change_so_far_when_its_budget_ends(void)
{
    int64_t left = LDG_QUESTION_WORK;
    g_assert_true(find_remedy_within(&left, NULL).is_sure);
    int64_t needed = LDG_QUESTION_WORK - left;
    for (int tenths = 0; tenths < 8; tenths++) {
        int64_t budget = needed * tenths / 10;
        LdgRemedy remedy = find_remedy_within(&budget, NULL);
        g_assert_false(remedy.is_sure);
        g_assert_true(remedy.is_found ? remedy.to >= PX(108) : tenths < 5);
        g_assert_cmpint(budget, >, -needed / 4);
    }
}

static void does_no_work_once_cancelled(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    int64_t budget = LDG_QUESTION_WORK;
    g_assert_false(find_remedy_within(&budget, &(LdgProgress){.cancellable = cancellable}).is_sure);
    g_assert_cmpint(budget, ==, LDG_QUESTION_WORK);
}

/* Of two pits, one had its search cut short. */
static void doubts_only_the_ways_back_that_ran_out_of_budget(void)
{
    g_autoptr(Stage) stage = stage_with_home();
    stage_box(stage, SOLID, -300, 40, 0, 240);
    stage_box(stage, SOLID, -600, 200, -300, 240);
    stage_box(stage, SOLID, 0, 200, 300, 240);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, START);
    uint32_t pit = ldg_reach_stand(search->reach, AT(150, 190)).place.surface;
    g_array_append_val(search->graph->found.unsure, pit);
    g_autoptr(LdgReach) reach = ldg_reach_new(search->graph, START, NULL);
    g_assert_cmpint(ldg_judge_point(reach, AT(150, 190), NULL), ==, LDG_VERDICT_MAY_RETURN);
    g_assert_cmpint(ldg_judge_point(reach, AT(-450, 190), NULL), ==, LDG_VERDICT_ONE_WAY);
    g_assert_cmpint(ldg_judge_point(reach, AT(0, -900), NULL), ==, LDG_VERDICT_UNSURE);
}

static void advises_on_the_limits_that_are_extreme(void)
{
    LdgMovement movement = ldg_default_movement();
    movement.air_jumps = 10;
    movement.gravity = PX(10);
    g_autofree char *advice = ldg_dup_budget_advice(&movement, false);
    g_assert_cmpstr(advice, ==, "try fewer air_jumps, more gravity");
}

/* By a whole search. */
static bool gets_there(const Stage *stage, LdgPoint start, LdgPoint point, int field, int32_t value)
{
    Stage changed = *stage;
    ldg_movement_set(&changed.movement, &ldg_movement_fields[field], value);
    if (!ldg_mover_init(&changed.mover, &changed.movement, NULL))
        return false;
    g_autoptr(Search) search = search_new(&changed, start);
    return search->reach && ldg_point_access(search->reach, point);
}

static bool find_unreached_point(const LdgReach *reach, LdgPoint *point)
{
    const LdgGround *ground = &reach->graph->ground;
    for (uint32_t i = 0; i < ground->first_pole; i++) {
        LdgBox bounds = ldg_ground_surface(ground, i)->bounds;
        *point = ldg_ground_place(ground, i, (bounds.left + bounds.right) / 2);
        if (!ldg_reach_stand(reach, *point).access)
            return true;
    }
    return false;
}

static void an_offered_change_does_and_half_of_it_does_not(void)
{
    int offers = 0;
    for (uint32_t seed = 1; seed <= (g_test_slow() ? 400u : 14u); seed++) {
        g_autoptr(Stage) stage =
            seed > 14 && seed % 5 == 0 ? stage_new_agile(seed) : stage_new_random(seed);
        g_autoptr(Search) search = search_new(stage, START);
        LdgPoint point;
        if (!search->reach || !find_unreached_point(search->reach, &point))
            continue;
        g_autoptr(LdgMiss) miss = ldg_find_miss(search->reach, point, NULL);
        LdgRemedy remedy =
            ldg_find_remedy(&(LdgTrial){search->reach, START, point, miss, false, NULL},
                            &(int64_t){LDG_QUESTION_WORK});
        g_test_message("seed %u: cause %d, field %d from %d to %d", seed, miss->gap.cause,
                       remedy.field, remedy.from, remedy.to);
        g_assert_cmpint(miss->gap.cause, !=, LDG_CAUSE_NONE);
        if (!remedy.is_found)
            continue;
        offers++;
        g_assert_true(gets_there(stage, START, point, remedy.field, remedy.to));
        const LdgMovementField *field = &ldg_movement_fields[remedy.field];
        bool is_a_step =
            ldg_abs(remedy.to - remedy.from) <= PX(10) || g_str_equal(field->name, "climb_speed");
        if (!is_a_step && remedy.is_sure)
            g_assert_false(
                gets_there(stage, START, point, remedy.field, (remedy.from + remedy.to) / 2));
    }
    g_assert_cmpint(offers, >=, 6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/nav/miss/measures-a-ledge-that-is-too-high",
                    measures_a_ledge_that_is_too_high);
    g_test_add_func("/nav/miss/counts-air-jumps-and-ledge-grabs", counts_air_jumps_and_ledge_grabs);
    g_test_add_func("/nav/miss/measures-a-gap-that-is-too-far", measures_a_gap_that_is_too_far);
    g_test_add_func("/nav/miss/measures-a-gap-beyond-the-distance-limit",
                    measures_a_gap_beyond_the_distance_limit);
    g_test_add_func("/nav/miss/measures-a-fall-that-is-too-long", measures_a_fall_that_is_too_long);
    g_test_add_func("/nav/miss/blames-a-ceiling", blames_a_ceiling);
    g_test_add_func("/nav/miss/blames-a-wall-that-no-change-gets-past",
                    blames_a_wall_that_no_change_gets_past);
    g_test_add_func("/nav/miss/measures-a-low-opening", measures_a_low_opening);
    g_test_add_func("/nav/miss/measures-a-narrow-opening", measures_a_narrow_opening);
    g_test_add_func("/nav/miss/measures-a-steep-slope", measures_a_steep_slope);
    g_test_add_func("/nav/miss/blames-a-hazard", blames_a_hazard);
    g_test_add_func("/nav/miss/blames-the-floor-over-a-cellar", blames_the_floor_over_a_cellar);
    g_test_add_func("/nav/miss/blames-the-search-for-a-jump-that-works",
                    blames_the_search_for_a_jump_that_works);
    g_test_add_func("/nav/miss/counts-a-fall-from-the-top-of-a-parapet",
                    counts_a_fall_from_the_top_of_a_parapet);
    g_test_add_func("/nav/miss/gives-the-best-change-so-far-when-its-budget-ends",
                    gives_the_best_change_so_far_when_its_budget_ends);
    g_test_add_func("/nav/miss/does-no-work-once-cancelled", does_no_work_once_cancelled);
    g_test_add_func("/nav/miss/doubts-only-the-ways-back-that-ran-out-of-budget",
                    doubts_only_the_ways_back_that_ran_out_of_budget);
    g_test_add_func("/nav/miss/advises-on-the-limits-that-are-extreme",
                    advises_on_the_limits_that_are_extreme);
    g_test_add_func("/nav/miss/prefers-small-gaps-of-one-cause-to-a-great-one",
                    prefers_small_gaps_of_one_cause_to_a_great_one);
    g_test_add_func("/nav/miss/counts-no-gap-from-a-ledge-to-a-coin-over-it",
                    counts_no_gap_from_a_ledge_to_a_coin_over_it);
    g_test_add_func("/nav/miss/measures-a-jump-round-an-overhang",
                    measures_a_jump_round_an_overhang);
    g_test_add_func("/nav/miss/measures-a-short-run-up", measures_a_short_run_up);
    g_test_add_func("/nav/miss/measures-a-short-landing", measures_a_short_landing);
    g_test_add_func("/nav/miss/offers-climbing-for-a-ladder", offers_climbing_for_a_ladder);
    g_test_add_func("/nav/miss/explains-the-way-back", explains_the_way_back);
    g_test_add_func("/nav/miss/measures-a-small-margin", measures_a_small_margin);
    g_test_add_func("/nav/miss/finds-nothing-to-stand-on", finds_nothing_to_stand_on);
    g_test_add_func("/nav/miss/measures-a-point-in-the-air", measures_a_point_in_the_air);
    g_test_add_func("/nav/miss/finds-the-way-into-the-room", finds_the_way_into_the_room);
    g_test_add_func("/nav/miss/tells-of-the-first-gap-and-mends-them-all",
                    tells_of_the_first_gap_and_mends_them_all);
    g_test_add_func("/nav/miss/says-when-the-search-ran-out-of-budget",
                    says_when_the_search_ran_out_of_budget);
    g_test_add_func("/nav/miss/an-offered-change-does-and-half-of-it-does-not",
                    an_offered_change_does_and_half_of_it_does_not);
    return g_test_run();
}
