/* How a chase behaves, on levels whose answers are known. The default body is 24 by 48 px, runs
 * 4 px in a tick, jumps 96 px and may fall 240 px. */
#include "pursuit.h"

#include "binary_form.h"
#include "for_game.h"
#include "sample_level.h"

#define assert_status(status, expected) g_assert_cmpint(status, ==, LDG_CHASE_##expected)

static Stage *new_floor(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -1000, 0, 1000, 40);
    return stage;
}

/* Ground from -400 to 0 and from 120 to 400, with spikes in the gap. */
static Stage *new_gap(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -400, 0, 0, 40);
    stage_box(stage, SOLID, 120, 0, 400, 40);
    stage_box(stage, HAZARD, 0, 60, 120, 80);
    return stage;
}

/* A ledge from -400 to 0, from which it can drop to a floor but not get back. */
static Stage *new_cliff(void)
{
    Stage *stage = stage_new();
    stage_box(stage, SOLID, -400, 0, 0, 240);
    stage_box(stage, SOLID, 0, 200, 600, 240);
    return stage;
}

static LdgPath read_path(Pursuit *pursuit, LdgPath room)
{
    ldg_chase_path(&pursuit->chase, pursuit->level, pursuit->scene, &pursuit->body,
                   pursuit->scratch, &room);
    return room;
}

static void step_until_airborne(Pursuit *pursuit)
{
    for (int tick = 0; pursuit->body.mode != LDG_MODE_AIR; tick++) {
        g_assert_cmpint(tick, <, 10000);
        pursuit_step(pursuit);
    }
}

/* ---- Going there ---- */

static void test_keeps_its_gait(void)
{
    g_autoptr(Stage) stage = new_floor();
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(0, 0), false);
    assert_status(pursuit_go(pursuit, AT(-240, 0)), ARRIVED);
    assert_at(pursuit->body.position, -240, 0);
    g_assert_cmpint(pursuit->tick, ==, 60 + 1);
    g_assert_cmpint(pursuit->chase.facing, ==, -1);
    pursuit->chase.gait = LDG_GAIT_WALK;
    assert_status(pursuit_go(pursuit, AT(-150, 0)), ARRIVED);
    g_assert_cmpint(pursuit->tick, ==, 2 * (60 + 1));
}

static void test_stops_short(void)
{
    for (int accelerates = 0; accelerates < 2; accelerates++) {
        g_autoptr(Stage) stage = new_floor();
        stage->movement.acceleration = accelerates * PX(600);
        g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(0, 0), false);
        pursuit->chase.distance = PX(30);
        assert_status(pursuit_go(pursuit, AT(500, 0)), ARRIVED);
        assert_at(pursuit->body.position, 470, 0);
        assert_status(pursuit_go(pursuit, AT(450, 0)), ARRIVED);
        assert_at(pursuit->body.position, 470, 0);
        g_assert_cmpint(pursuit->chase.facing, ==, -1);
    }
}

static void test_keeps_its_speed_behind_a_runner(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage->movement.acceleration = PX(600);
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(-900, 0), false);
    for (int tick = 0; tick < 300; tick++) {
        ldg_chase_toward(&pursuit->chase, AT(-700 + 4 * tick, 0));
        assert_status(pursuit_step(pursuit), CLOSING);
        g_assert_true(tick < 30 || pursuit->body.speed_x == PX(4) * LDG_SPEED_UNIT);
    }
}

static void test_jumps_from_where_it_is(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, ONE_WAY, -900, -80, 900, -70);
    stage->movement.drop_through = true;
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(0, 0), false);
    for (int x = -600; x <= 600; x += 600) {
        assert_status(pursuit_go(pursuit, AT(x, 0)), ARRIVED);
        int64_t start = pursuit->tick;
        assert_status(pursuit_go(pursuit, AT(x, -80)), ARRIVED);
        assert_status(pursuit_go(pursuit, AT(x, 0)), ARRIVED);
        g_assert_cmpint(pursuit->tick - start, <, 120);
    }
}

static void test_climbs_to_a_climber(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, LADDER, 200, -400, 220, 0);
    stage->movement.climb_speed = PX(120);
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(0, 0), false);
    assert_status(pursuit_go(pursuit, AT(205, -300)), ARRIVED);
    assert_at(pursuit->body.position, 210, -300);
    g_assert_true(pursuit_comes_back(pursuit));
}

static void test_takes_a_long_way(void)
{
    g_autoptr(Stage) stage = stage_new();
    for (int i = 0; i < 60; i++)
        stage_box(stage, SOLID, i * 160, 0, i * 160 + 60, 20);
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(30, 0), false);
    assert_status(pursuit_go(pursuit, AT(59 * 160 + 30, 0)), ARRIVED);
    g_assert_cmpint(pursuit->longest_stall, ==, 0);
    g_assert_true(pursuit_comes_back(pursuit));
}

static void test_ignores_a_hop(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, ONE_WAY, 500, -90, 700, -80);
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(0, 0), false);
    for (int tick = 0; tick < 300; tick++) {
        LdgFixed x = pursuit->body.position.x;
        ldg_chase_toward(&pursuit->chase, AT(600, -4 * abs(tick % 40 - 20)));
        pursuit_step(pursuit);
        g_assert_cmpint(pursuit->body.position.x, ==, MIN(x + PX(4), PX(600)));
    }
    g_assert_false(pursuit->events & LDG_EVENT_JUMP);
}

static void test_finishes_its_jump(void)
{
    g_autoptr(Stage) stage = new_gap();
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(-200, 0), false);
    ldg_chase_toward(&pursuit->chase, AT(300, 0));
    step_until_airborne(pursuit);
    ldg_chase_toward(&pursuit->chase, AT(-300, 0));
    while (pursuit->body.mode == LDG_MODE_AIR)
        pursuit_step(pursuit);
    g_assert_cmpint(pursuit->body.position.x, >, PX(100));
    assert_status(pursuit_finish(pursuit), ARRIVED);
    g_assert_false(pursuit->events & LDG_EVENTS_HARMFUL);
}

static void test_leaves_its_lap_in_mid_jump(void)
{
    g_autoptr(Stage) stage = new_gap();
    stage->movement.acceleration = stage->movement.air_acceleration = PX(900);
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(-200, 0), true);
    step_until_airborne(pursuit);
    for (int64_t start = pursuit->tick, tick = start - 20; tick < start + 60; tick += 3) {
        pursuit_restart(pursuit, tick);
        assert_status(pursuit_go(pursuit, AT(-300, 0)), ARRIVED);
        g_assert_true(pursuit_comes_back(pursuit));
        g_assert_false(pursuit->events & LDG_EVENTS_HARMFUL);
    }
}

/* ---- Not getting there ---- */

static void test_stays_where_it_can_return(void)
{
    g_autoptr(Stage) stage = new_cliff();
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(-200, 0), true);
    ldg_chase_toward(&pursuit->chase, AT(300, 200));
    assert_status(pursuit_step(pursuit), NEARING);
    assert_status(pursuit_finish(pursuit), OUT_OF_REACH);
    assert_at(pursuit->body.position, -0.1, 0);
    g_assert_true(pursuit_comes_back(pursuit));
}

static void test_may_strand_itself(void)
{
    g_autoptr(Stage) stage = new_cliff();
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(-200, 0), true);
    assert_status(pursuit_go(pursuit, AT(300, 200)), OUT_OF_REACH);
    pursuit->chase.may_strand = true;
    assert_status(pursuit_finish(pursuit), ARRIVED);
    ldg_chase_return(&pursuit->chase);
    assert_status(pursuit_finish(pursuit), STRANDED);
    assert_status(pursuit_go(pursuit, AT(500, 200)), ARRIVED);
}

static void test_waits_under_a_far_target(void)
{
    g_autoptr(Stage) stage = new_floor();
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(0, 0), false);
    assert_status(pursuit_go(pursuit, (LdgPoint){PX(300), INT32_MIN}), OUT_OF_REACH);
    assert_at(pursuit->body.position, 300, 0);
    assert_status(pursuit_go(pursuit, (LdgPoint){INT32_MAX, INT32_MAX}), OUT_OF_REACH);
    assert_at(pursuit->body.position, 999.9, 0);
}

/* ---- Surprises ---- */

static void test_steers_clear_when_thrown(void)
{
    g_autoptr(Stage) stage = new_gap();
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(-200, 0), true);
    pursuit->body = (LdgBody){.position = AT(60, -80), .mode = LDG_MODE_AIR, .peak = PX(-80)};
    assert_status(pursuit_step(pursuit), RETURNING);
    g_assert_true(pursuit_comes_back(pursuit));
    g_assert_false(pursuit->events & LDG_EVENTS_HARMFUL);
}

static void test_walks_out_of_a_hazard(void)
{
    g_autoptr(Stage) stage = new_floor();
    stage_box(stage, HAZARD, 300, -10, 360, 0);
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(0, 0), true);
    pursuit->body.position = AT(330, 0);
    g_assert_true(pursuit_comes_back(pursuit));
}

static void test_arrives_against_a_wind(void)
{
    g_autoptr(Stage) stage = new_gap();
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(-200, 0), false);
    ldg_chase_toward(&pursuit->chase, AT(300, 0));
    for (int tick = 0; tick < 300; tick++) {
        pursuit_step(pursuit);
        pursuit->body.position.x -= PX(0.1);
    }
    g_assert_cmpint(pursuit->body.position.x, >, PX(299));
    g_assert_false(pursuit->events & LDG_EVENTS_HARMFUL);
}

static void test_goes_round_what_is_switched_off(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, 90, 0, 150, 10);
    stage_box(stage, SOLID, 90, 70, 150, 80);
    stage_box(stage, SOLID, -400, 0, 0, 10);
    stage_box(stage, SOLID, 240, 0, 600, 10);
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(-200, 0), false);
    uint8_t off = 1;
    pursuit->scene.switched_off = &off;
    assert_status(pursuit_go(pursuit, AT(400, 0)), ARRIVED);
    off = 3;
    assert_status(pursuit_go(pursuit, AT(-200, 0)), OUT_OF_REACH);
    g_assert_false(pursuit->events & LDG_EVENTS_HARMFUL);
    off = 0;
    for (int tick = 0; tick < 600; tick++)
        pursuit_step(pursuit);
    assert_status(pursuit->chase.status, ARRIVED);
}

/* ---- Reading a path ---- */

static void test_path_is_what_it_will_do(void)
{
    g_autoptr(Stage) stage = new_gap();
    g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(-200, 0), false);
    ldg_chase_toward(&pursuit->chase, AT(300, 0));
    LdgFrame frames[200];
    LdgStep steps[3];
    LdgPath path = read_path(
        pursuit, (LdgPath){.frames = frames, .steps = steps, .most_ticks = 200, .most_steps = 3});
    assert_status(path.status, ARRIVED);
    g_assert_cmpuint(path.step_count, ==, 3);
    g_assert_true(steps[0].kind == LDG_STEP_RUN && steps[1].kind == LDG_STEP_JUMP);
    g_assert_cmpint(steps[1].launch.y, <, 0);
    assert_at(steps[0].from, -200, 0);
    assert_at(steps[2].to, 300, 0);
    g_assert_cmpint(steps[0].ticks + steps[1].ticks + steps[2].ticks, ==, (int)path.ticks);

    LdgPath part =
        read_path(pursuit, (LdgPath){.steps = steps, .most_ticks = 200, .most_steps = 1});
    assert_status(part.status, CLOSING);
    g_assert_cmpint((int)part.ticks, ==, steps[0].ticks);
    g_assert_cmpuint(read_path(pursuit, (LdgPath){.most_ticks = 10}).ticks, ==, 10);

    for (uint32_t tick = 0; tick < path.ticks; tick++) {
        assert_status(pursuit_step(pursuit), CLOSING);
        g_assert_true(ldg_point_equal(frames[tick].position, pursuit->body.position));
    }
    assert_status(pursuit_step(pursuit), ARRIVED);
}

/* ---- Baking ---- */

static void test_says_that_it_has_no_graph(void)
{
    g_autoptr(Stage) stage = new_gap();
    g_autoptr(LdgDocument) document = pursuit_document(stage, AT(-200, 0), true);
    g_autoptr(GBytes) saved = ldg_document_encode(document, NULL);
    g_autoptr(Pursuit) pursuit = pursuit_new(pursuit_load(saved));
    g_assert_false(ldg_character_has_graph(pursuit->level, pursuit->guard));
    ldg_chase_toward(&pursuit->chase, AT(300, 0));
    while (pursuit->tick < pursuit->guard->track_ticks + 100) {
        assert_status(pursuit_step(pursuit), NO_GRAPH);
        LdgFrame frame = ldg_character_frame(pursuit->level, pursuit->guard, pursuit->tick);
        g_assert_true(ldg_point_equal(frame.position, pursuit->body.position));
    }
    assert_status(read_path(pursuit, (LdgPath){.most_ticks = 10}).status, NO_GRAPH);
}

static void test_bakes_for_the_kinds_that_ask(void)
{
    g_autoptr(Stage) stage = new_gap();
    g_autoptr(LdgDocument) document = garrison_document(stage);
    ldg_document_add_kind(document, "chaser")->paths = true;
    LdgKind *sloth = ldg_document_add_kind(document, "sloth");
    sloth->paths = true;
    sloth->movement.jump_height = 0;
    for (uint32_t kind = 0; kind < 3; kind++)
        garrison_add_guard(document, kind, AT(-200, 0));

    for (int all = 0; all < 2; all++) {
        g_autoptr(GBytes) file =
            ldg_document_encode_for_game(document, &(LdgBakeOptions){.all_paths = all}, NULL, NULL);
        g_autoptr(Pursuit) pursuit = pursuit_new(pursuit_load(file));
        g_assert_cmpint(pursuit_go(pursuit, AT(300, 0)), ==,
                        all ? LDG_CHASE_ARRIVED : LDG_CHASE_NO_GRAPH);
        pursuit->guard += 2;
        g_assert_true(ldg_mover_init(&pursuit->mover, &pursuit->guard->movement, NULL));
        pursuit_restart(pursuit, 0);
        assert_status(pursuit_go(pursuit, AT(300, 0)), OUT_OF_REACH);

        g_autoptr(LdgDocument) opened = ldg_document_decode(file, "/", NULL);
        g_autoptr(GBytes) saved = ldg_document_encode(document, NULL);
        g_autoptr(GBytes) saved_again = ldg_document_encode(opened, NULL);
        g_assert_true(g_bytes_equal(saved, saved_again));
    }
}

static void test_chases_in_the_sample(void)
{
    LdgLevel *level = ldg_level_load_file(test_sample_path(TEST_PATHS_SAMPLE_LEVEL), NULL, NULL);
    g_autoptr(Pursuit) pursuit = pursuit_new(level);
    assert_status(pursuit_go(pursuit, AT(310, -200)), ARRIVED);
    g_assert_true(pursuit_comes_back(pursuit));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chase/runs-or-walks", test_keeps_its_gait);
    g_test_add_func("/chase/stops-short-by-its-distance", test_stops_short);
    g_test_add_func("/chase/keeps-its-speed-behind-a-runner", test_keeps_its_speed_behind_a_runner);
    g_test_add_func("/chase/jumps-and-drops-from-where-it-is", test_jumps_from_where_it_is);
    g_test_add_func("/chase/climbs-to-a-climber", test_climbs_to_a_climber);
    g_test_add_func("/chase/takes-a-way-longer-than-it-remembers", test_takes_a_long_way);
    g_test_add_func("/chase/ignores-a-targets-hops", test_ignores_a_hop);
    g_test_add_func("/chase/finishes-its-jump-before-it-turns", test_finishes_its_jump);
    g_test_add_func("/chase/leaves-its-lap-in-mid-jump", test_leaves_its_lap_in_mid_jump);
    g_test_add_func("/chase/stays-where-it-can-return", test_stays_where_it_can_return);
    g_test_add_func("/chase/strands-itself-if-allowed", test_may_strand_itself);
    g_test_add_func("/chase/waits-near-a-far-target", test_waits_under_a_far_target);
    g_test_add_func("/chase/steers-clear-when-thrown", test_steers_clear_when_thrown);
    g_test_add_func("/chase/walks-out-of-a-hazard", test_walks_out_of_a_hazard);
    g_test_add_func("/chase/arrives-against-a-wind", test_arrives_against_a_wind);
    g_test_add_func("/chase/goes-round-what-is-switched-off", test_goes_round_what_is_switched_off);
    g_test_add_func("/chase/a-path-is-what-it-will-do", test_path_is_what_it_will_do);
    g_test_add_func("/chase/patrols-on-without-a-graph", test_says_that_it_has_no_graph);
    g_test_add_func("/chase/is-baked-for-the-kinds-that-ask", test_bakes_for_the_kinds_that_ask);
    g_test_add_func("/chase/plays-the-graph-of-the-first-format", test_chases_in_the_sample);
    return g_test_run();
}
