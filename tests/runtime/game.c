/* What a game does, with nothing of ours but ledgework.h. */
#include "ledgework_level.h"
#include "sample_level.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgLevel, ldg_level_free)

static LdgLevel *load_sample(void)
{
    LdgLevel *level = ldg_level_load_file(test_sample_path(TEST_SAMPLE_LEVEL), NULL, NULL);
    g_assert_nonnull(level);
    return level;
}

static void assert_at(LdgPoint point, LdgPoint expected)
{
    g_assert_cmpint(point.x, ==, expected.x);
    g_assert_cmpint(point.y, ==, expected.y);
}

static void test_contents(void)
{
    g_autoptr(LdgLevel) level = load_sample();
    const LdgContents *contents = ldg_level_contents(level);
    g_assert_cmpstr(contents->name, ==, "Façade");
    g_assert_cmpint(contents->filter, ==, LDG_FILTER_NEAREST);
    g_assert_cmphex(contents->background.top_color, ==, 0x102040ff);
    g_assert_cmpstr(contents->layers[1].name, ==, "Ground");
    g_assert_cmpstr(contents->pictures[0].path, ==, "art/crate.png");
    g_assert_cmphex(contents->pictures[0].color_key, ==, 0x00ff00ff);
    assert_at(ldg_level_find_marker(level, "gate")->position, (LdgPoint){380000, -60000});
    g_assert_null(ldg_level_find_marker(level, "ada"));
    g_assert_null(ldg_level_find_character(level, "gate"));

    const LdgCharacter *ada = ldg_level_find_character(level, "ada");
    g_assert_cmpstr(ada->kind, ==, "guard");
    g_assert_cmpuint(ada->layer, ==, 1);
    g_assert_cmpint(ada->movement.jump_height, ==, 80000);
    g_assert_cmpint(ada->movement.walk_speed, ==, 180000);
}

static void test_inputs_follow_track(void)
{
    g_autoptr(LdgLevel) level = load_sample();
    const LdgCharacter *ada = ldg_level_find_character(level, "ada");
    LdgScene scene = {ldg_level_world(level), NULL};
    LdgMover mover;
    LdgBody body;
    g_assert_true(ldg_mover_init(&mover, &ada->movement, NULL));
    g_assert_cmpint(ldg_mover_place(&mover, scene, ada->position, &body), ==, LDG_FOOTING_FOUND);

    int64_t tick = 0;
    uint32_t events = 0;
    for (uint32_t i = 0; i < ada->lap.run_count; i++) {
        for (int64_t end = tick + ada->lap.runs[i].ticks; tick < end;) {
            body = ldg_mover_step(&mover, scene, body, ada->lap.runs[i].input);
            LdgFrame frame = ldg_character_frame(level, ada, ++tick);
            assert_at(frame.position, body.position);
            g_assert_cmpuint(frame.mode, ==, body.mode);
            events |= frame.events;
        }
    }
    g_assert_cmpint(tick, ==, ada->track_ticks);
    g_assert_true(events & LDG_EVENT_JUMP);
    assert_at(body.position, ada->lap.stops[0].place);
}

static void test_lap_repeats(void)
{
    g_autoptr(LdgLevel) level = load_sample();
    const LdgCharacter *ada = ldg_level_find_character(level, "ada");
    const int64_t laps[] = {1, -1, INT64_MIN / ada->track_ticks, INT64_MAX / ada->track_ticks - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(laps); i++)
        for (uint32_t tick = 0; tick < ada->track_ticks; tick++)
            assert_at(ldg_character_frame(level, ada, laps[i] * ada->track_ticks + tick).position,
                      ada->track[tick].position);
}

static void test_stands_without_patrol(void)
{
    g_autoptr(LdgLevel) level = load_sample();
    const LdgCharacter *sentry = ldg_level_find_character(level, "sentry");
    LdgFrame frame = ldg_character_frame(level, sentry, 77);
    assert_at(sentry->position, (LdgPoint){120000, -90000});
    assert_at(frame.position, (LdgPoint){120000, 0});
    g_assert_cmpuint(frame.mode, ==, LDG_MODE_GROUND);
}

static void test_offset_and_sight(void)
{
    g_autoptr(LdgLevel) level =
        ldg_level_load_file(test_sample_path(TEST_WISHFUL_SAMPLE_LEVEL), NULL, NULL);
    const LdgCharacter *ada = ldg_level_find_character(level, "ada");
    g_assert_cmpint(ada->sight.range, ==, 320 * LDG_PIXEL);
    g_assert_cmpint(ada->sight.angle, ==, 75 * LDG_DEGREE);
    g_assert_cmpint(ldg_level_find_character(level, "bo")->offset, ==, 120);
    g_assert_cmpint(ada->offset, ==, -30);
    g_assert_cmpuint(ldg_character_lap_tick(ada, 0), ==, 76);
    g_assert_cmpuint(ldg_character_lap_tick(ada, INT64_MIN), <, ada->track_ticks);
    assert_at(ldg_character_frame(level, ada, 40).position, (LdgPoint){65000, 0});
}

/* Its lap walks 20 ticks, waits 60, runs 6 to a stop without a wait, walks 10 and waits 10. */
static void test_stops(void)
{
    g_autoptr(LdgLevel) level =
        ldg_level_load_file(test_sample_path(TEST_WISHFUL_SAMPLE_LEVEL), NULL, NULL);
    const LdgCharacter *ada = ldg_level_find_character(level, "ada");
    const LdgStop *stops = ada->lap.stops;
    g_assert_cmpstr(stops[1].clip, ==, "look");
    g_assert_cmpstr(stops[1].event, ==, "bell");
    g_assert_true(stops[1].pinned && stops[1].gait == LDG_GAIT_RUN);
    g_assert_true(!stops[0].pinned && !stops[0].clip && !stops[0].event);

    const int32_t arrivals[] = {96, 20, 86}, stays[] = {10, 60, 1};
    int32_t counts[3] = {0};
    for (int32_t tick = 0; tick < 106; tick++) {
        int32_t waited = -1;
        const LdgStop *stop = ldg_character_stop(ada, tick + 30, &waited);
        if (!stop)
            continue;
        g_assert_cmpint(waited, ==, tick - arrivals[stop - stops]);
        assert_at(ldg_character_frame(level, ada, tick + 30).position, stop->place);
        counts[stop - stops]++;
    }
    g_assert_cmpmem(counts, sizeof counts, stays, sizeof stays);
    g_assert_null(ldg_character_stop(ldg_level_find_character(level, "bo"), 0, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/game/finds-what-the-level-holds", test_contents);
    g_test_add_func("/runtime/game/plays-a-lap-through-the-mover-along-its-track",
                    test_inputs_follow_track);
    g_test_add_func("/runtime/game/sees-a-lap-repeat-both-ways", test_lap_repeats);
    g_test_add_func("/runtime/game/sees-a-character-without-a-patrol-stand",
                    test_stands_without_patrol);
    g_test_add_func("/runtime/game/sees-a-character-s-offset-and-sight", test_offset_and_sight);
    g_test_add_func("/runtime/game/is-told-of-each-stop-once-a-lap", test_stops);
    return g_test_run();
}
