/* What a game does, with nothing of ours but ledgework.h. */
#include "ledgework.h"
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/game/finds-what-the-level-holds", test_contents);
    g_test_add_func("/runtime/game/plays-a-lap-through-the-mover-along-its-track",
                    test_inputs_follow_track);
    g_test_add_func("/runtime/game/sees-a-lap-repeat-both-ways", test_lap_repeats);
    g_test_add_func("/runtime/game/sees-a-character-without-a-patrol-stand",
                    test_stands_without_patrol);
    return g_test_run();
}
