#include "messages.h"
#include "search.h"
#include "way.h"

/* The default body is 24 by 48, and its full jump of 96 spans 156 px on the flat. */

static void chains_seams_slopes_and_steps_into_one_surface(void)
{
    g_autoptr(Stage) stage = new_home();
    stage_box(stage, SOLID, -100, 0, 16, 16);
    stage_box(stage, SOLID, 16.1, 0.01, 100, 16);
    stage_polygon(stage, SOLID, AT(100, 0), AT(200, -80), AT(300, -80), AT(300, 0));
    stage_box(stage, ONE_WAY, 280, -92, 400, -90);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(-100, 0));
    g_assert_cmpuint(ldg_graph_surface_count(search->graph), ==, 1);
    LdgBox bounds = ldg_ground_surface(&search->graph->ground, 0)->bounds;
    g_assert_cmpint(bounds.left, ==, PX(-311.9));
    g_assert_cmpint(bounds.right, ==, PX(411.9));
}

static void clears_a_gap_within_its_range(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_home();
        stage_box(stage, SOLID, beyond ? 186 : 178, 0, 500, 40);
        g_assert_cmpint(access_to(stage, AT(400, -10)), ==,
                        beyond ? LDG_OUT_OF_REACH : LDG_RETURNABLE);
    }
}

static void keeps_to_max_jump_distance(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_home();
        stage->movement.max_jump_distance = PX(60);
        stage_box(stage, SOLID, beyond ? 84 : 80, 0, 500, 40);
        g_assert_cmpint(access_to(stage, AT(400, -10)), ==,
                        beyond ? LDG_OUT_OF_REACH : LDG_RETURNABLE);
    }
}

static void gets_onto_a_ledge_of_exactly_its_jump_height(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_home();
        stage_box(stage, SOLID, 0, beyond ? -96.01 : -96, 300, 40);
        g_assert_cmpint(access_to(stage, AT(200, -110)), ==,
                        beyond ? LDG_OUT_OF_REACH : LDG_RETURNABLE);
    }
}

static void drops_exactly_max_fall_with_no_way_back(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_home();
        stage_box(stage, SOLID, -300, beyond ? 240.01 : 240, 300, 300);
        g_assert_cmpint(access_to(stage, AT(200, 230)), ==,
                        beyond ? LDG_OUT_OF_REACH : LDG_REACHABLE);
    }
}

static void drops_down_a_shaft_of_exactly_its_width(void)
{
    for (int beyond = 0; beyond <= 1; beyond++) {
        g_autoptr(Stage) stage = new_home();
        stage_box(stage, SOLID, beyond ? 23.9 : 24, 0, 300, 40);
        stage_box(stage, SOLID, -320, -500, -300, 200);
        stage_box(stage, SOLID, 300, -500, 320, 200);
        stage_box(stage, SOLID, -300, 150, 300, 200);
        g_assert_cmpint(access_to(stage, AT(200, 140)), ==,
                        beyond ? LDG_OUT_OF_REACH : LDG_REACHABLE);
    }
}

static void steers_out_and_back_around_an_overhang(void)
{
    g_autoptr(Stage) stage = new_home();
    stage_box(stage, SOLID, -300, -80, 0, -74);
    g_assert_cmpint(access_to(stage, AT(-150, -90)), ==, LDG_RETURNABLE);
}

static void steers_into_a_window_on_the_way_down(void)
{
    g_autoptr(Stage) stage = new_home();
    stage_box(stage, SOLID, 60, -300, 200, 90);
    stage_box(stage, SOLID, 60, 160, 200, 400);
    g_assert_cmpint(access_to(stage, AT(150, 150)), ==, LDG_REACHABLE);
}

static void bumps_along_under_a_ceiling_with_a_jump_of_one_height(void)
{
    g_autoptr(Stage) stage = new_home();
    stage->movement.min_jump_height = stage->movement.jump_height;
    stage_box(stage, SOLID, -400, -200, 600, -78);
    stage_box(stage, SOLID, 76, 0, 500, 40);
    g_assert_cmpint(access_to(stage, AT(400, -10)), ==, LDG_RETURNABLE);
}

static void jumps_into_a_hole_of_exactly_its_height(void)
{
    for (int thin = 0; thin <= 1; thin++) {
        g_autoptr(Stage) stage = new_home();
        stage_box(stage, SOLID, -40, -61, 200, thin ? -55 : 0);
        stage_box(stage, SOLID, thin ? -300 : -40, -400, 200, -109);
        g_assert_cmpint(access_to(stage, AT(100, -70)), ==, LDG_RETURNABLE);
    }
}

static void jumps_a_gap_just_under_spikes(void)
{
    for (int lower = 0; lower <= 1; lower++) {
        g_autoptr(Stage) stage = new_home();
        stage_box(stage, HAZARD, -400, -200, 600, lower ? -78 : -93);
        stage_box(stage, SOLID, 124, 0, 500, 40);
        g_assert_cmpint(access_to(stage, AT(400, -10)), ==,
                        lower ? LDG_OUT_OF_REACH : LDG_RETURNABLE);
    }
}

static void steps_up_to_a_platform_from_a_ledge_just_under_it(void)
{
    g_autoptr(Stage) stage = new_home();
    double ledge = 2 - stage->movement.jump_height / 1000.0;
    stage->movement.step_height = PX(8);
    stage_box(stage, SOLID, -40, ledge, -20, ledge + 10);
    stage_box(stage, ONE_WAY, -100, ledge - 6, 300, ledge - 4);
    g_assert_cmpint(access_to(stage, AT(250, ledge - 16)), ==, LDG_RETURNABLE);
}

static void steps_up_from_any_of_the_ledges_under_a_platform(void)
{
    for (int side = -1; side <= 1; side += 2) {
        g_autoptr(Stage) stage = new_home();
        stage_box(stage, SOLID, -40, -94, -20, -84);
        stage_box(stage, SOLID, side * 900, -92, side * 900 + 20, -84);
        stage_box(stage, ONE_WAY, -1000, -100, 1000, -98);
        g_assert_cmpint(access_to(stage, AT(250, -110)), !=, LDG_OUT_OF_REACH);
    }
}

static Stage *new_platform_over_a_ledge(double ledge)
{
    Stage *stage = new_home();
    stage_box(stage, ONE_WAY, -100, -100, 3000, -98);
    stage_box(stage, SOLID, 2900, ledge, 2920, ledge + 10);
    stage_open(stage);
    return stage;
}

/* The far ledge makes the platform a target of jumps from home, so home is searched again too. */
static void follows_a_change_of_the_ledge_under_a_platform(void)
{
    g_autoptr(Stage) before = new_platform_over_a_ledge(-50);
    g_autoptr(Stage) after = new_platform_over_a_ledge(-92);
    g_autoptr(LdgGraph) earlier = ldg_graph_build(&before->mover, before->scene, NULL, NULL);
    g_autoptr(LdgGraph) followed = ldg_graph_follow(earlier, after->scene, NULL, NULL);
    g_assert_cmpuint(followed->search_count, ==, ldg_graph_surface_count(followed));
}

/* A wave passes through the steep face, which stops a body that comes down on it. */
static void jumps_past_a_leaning_platform(void)
{
    g_autoptr(Stage) stage = new_home();
    stage_polygon(stage, ONE_WAY, AT(70, -50), AT(80, -120), AT(90, -120), AT(80, -50));
    stage_box(stage, SOLID, 110, -20, 130, -10);
    g_assert_cmpint(access_to(stage, AT(120, -25)), !=, LDG_OUT_OF_REACH);
}

static void swings_in_under_spikes_with_momentum(void)
{
    g_autoptr(Stage) stage = new_home();
    stage->movement.jump_height = 0;
    stage->movement.acceleration = PX(500);
    stage->movement.air_acceleration = PX(600);
    stage_box(stage, HAZARD, -300, 100, 50, 110);
    stage_box(stage, SOLID, -50, 160, 70, 200);
    g_assert_cmpint(access_to(stage, AT(50, 155)), ==, LDG_REACHABLE);
}

static void turns_back_under_the_end_of_a_platform(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage->movement.step_height = 0;
    stage_box(stage, ONE_WAY, -300, 0, 0, 16);
    stage_polygon(stage, SOLID, AT(-40, 4), AT(-12, 4), AT(-4, 34), AT(-40, 34));
    g_assert_cmpint(access_to(stage, AT(-20, 3)), !=, LDG_OUT_OF_REACH);
}

static void walks_under_a_point_as_high_as_its_step(void)
{
    g_autoptr(Stage) stage = new_home();
    stage->movement.step_height = stage->movement.height;
    stage_polygon(stage, SOLID, AT(-230, -78), AT(-200, -48), AT(-230, -48));
    g_assert_cmpint(access_to(stage, AT(-290, -10)), ==, LDG_RETURNABLE);
}

static void finds_every_platform_over_a_long_floor(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, -300, 0, 800000, 40);
    for (int i = 0; i < 2000; i++)
        stage_box(stage, SOLID, i * 400, -70, i * 400 + 60, -60);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(-100, 0));
    g_assert_true(search->reach->complete);
    for (uint32_t i = 0; i < 2001; i++)
        g_assert_cmpint(search->reach->access[i], ==, LDG_RETURNABLE);
}

static void passes_a_steep_platform_only_from_below(void)
{
    for (int side = -1; side <= 1; side += 2) {
        g_autoptr(Stage) stage = new_home();
        stage->movement.jump_height = 0;
        stage_polygon(stage, ONE_WAY, AT(-200, 10), AT(-200 + side * 40, -200),
                      AT(-200 + side * 45, -200));
        g_assert_cmpint(access_to(stage, AT(-290, -10)), ==,
                        side > 0 ? LDG_REACHABLE : LDG_OUT_OF_REACH);
    }
}

static void touches_a_coin_within_a_jump(void)
{
    const struct {
        LdgPoint coin;
        LdgAccess access;
    } cases[] = {
        {AT(-100, -143), LDG_RETURNABLE},
        {AT(-100, -146), LDG_OUT_OF_REACH},
        {AT(80, -130), LDG_RETURNABLE},   /* out over the void, and back */
        {AT(150, -60), LDG_OUT_OF_REACH}, /* it could touch that, but not land */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Stage) stage = new_home();
        g_assert_cmpint(access_to(stage, cases[i].coin), ==, cases[i].access);
    }
}

static void says_when_it_runs_out_of_budget(void)
{
    g_autoptr(Stage) stage = new_home();
    stage->movement.max_fall = LDG_NO_LIMIT;
    stage->movement.max_fall_speed = PX(10);
    stage_box(stage, SOLID, -300, 5000, 300, 5040);
    stage_open(stage);
    g_autoptr(Search) search = search_new(stage, AT(-100, 0));
    g_assert_false(search->reach->complete);
}

static void stops_when_cancelled(void)
{
    g_autoptr(Stage) stage = stage_new_random(1);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_autoptr(GError) error = NULL;
    g_assert_null(ldg_graph_build(&stage->mover, stage->scene,
                                  &(LdgProgress){.cancellable = cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nav/reach/chains-seams-slopes-and-steps-into-one-surface",
                    chains_seams_slopes_and_steps_into_one_surface);
    g_test_add_func("/nav/reach/clears-a-gap-within-its-range", clears_a_gap_within_its_range);
    g_test_add_func("/nav/reach/keeps-to-max-jump-distance", keeps_to_max_jump_distance);
    g_test_add_func("/nav/reach/gets-onto-a-ledge-of-exactly-its-jump-height",
                    gets_onto_a_ledge_of_exactly_its_jump_height);
    g_test_add_func("/nav/reach/drops-exactly-max-fall-with-no-way-back",
                    drops_exactly_max_fall_with_no_way_back);
    g_test_add_func("/nav/reach/drops-down-a-shaft-of-exactly-its-width",
                    drops_down_a_shaft_of_exactly_its_width);
    g_test_add_func("/nav/reach/steers-out-and-back-around-an-overhang",
                    steers_out_and_back_around_an_overhang);
    g_test_add_func("/nav/reach/steers-into-a-window-on-the-way-down",
                    steers_into_a_window_on_the_way_down);
    g_test_add_func("/nav/reach/bumps-along-under-a-ceiling-with-a-jump-of-one-height",
                    bumps_along_under_a_ceiling_with_a_jump_of_one_height);
    g_test_add_func("/nav/reach/passes-a-steep-platform-only-from-below",
                    passes_a_steep_platform_only_from_below);
    g_test_add_func("/nav/reach/touches-a-coin-within-a-jump", touches_a_coin_within_a_jump);
    g_test_add_func("/nav/reach/says-when-it-runs-out-of-budget", says_when_it_runs_out_of_budget);
    g_test_add_func("/nav/reach/stops-when-cancelled", stops_when_cancelled);
    g_test_add_func("/nav/reach/jumps-into-a-hole-of-exactly-its-height",
                    jumps_into_a_hole_of_exactly_its_height);
    g_test_add_func("/nav/reach/jumps-a-gap-just-under-spikes", jumps_a_gap_just_under_spikes);
    g_test_add_func("/nav/reach/steps-up-to-a-platform-from-a-ledge-just-under-it",
                    steps_up_to_a_platform_from_a_ledge_just_under_it);
    g_test_add_func("/nav/reach/steps-up-from-any-of-the-ledges-under-a-platform",
                    steps_up_from_any_of_the_ledges_under_a_platform);
    g_test_add_func("/nav/reach/follows-a-change-of-the-ledge-under-a-platform",
                    follows_a_change_of_the_ledge_under_a_platform);
    g_test_add_func("/nav/reach/jumps-past-a-leaning-platform", jumps_past_a_leaning_platform);
    g_test_add_func("/nav/reach/swings-in-under-spikes-with-momentum",
                    swings_in_under_spikes_with_momentum);
    g_test_add_func("/nav/reach/turns-back-under-the-end-of-a-platform",
                    turns_back_under_the_end_of_a_platform);
    g_test_add_func("/nav/reach/walks-under-a-point-as-high-as-its-step",
                    walks_under_a_point_as_high_as_its_step);
    g_test_add_func("/nav/reach/finds-every-platform-over-a-long-floor",
                    finds_every_platform_over_a_long_floor);
    return g_test_run();
}
