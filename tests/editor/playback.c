#include "playback.h"

static void test_keeps_sixty_ticks_a_second_at_any_frame_rate(void)
{
    const int64_t rates[] = {7, 30, 60, 144};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(LdgPlayback) playback = ldg_playback_new();
        ldg_playback_set_playing(playback, true);
        for (int64_t frame = 0; frame <= 10 * rates[i]; frame++)
            ldg_playback_advance(playback, 12345 + frame * G_USEC_PER_SEC / rates[i]);
        g_assert_cmpint(ldg_playback_get_tick(playback), ==, 600);
    }
}

static void test_goes_on_from_where_it_paused(void)
{
    g_autoptr(LdgPlayback) playback = ldg_playback_new();
    ldg_playback_set_playing(playback, true);
    ldg_playback_advance(playback, 0);
    ldg_playback_advance(playback, G_USEC_PER_SEC);
    ldg_playback_set_playing(playback, false);
    ldg_playback_set_playing(playback, true);
    ldg_playback_advance(playback, 50 * G_USEC_PER_SEC);
    ldg_playback_advance(playback, 51 * G_USEC_PER_SEC);
    g_assert_cmpint(ldg_playback_get_tick(playback), ==, 120);
}

static void test_changes_speed_without_a_jump(void)
{
    g_autoptr(LdgPlayback) playback = ldg_playback_new();
    ldg_playback_set_playing(playback, true);
    ldg_playback_advance(playback, 0);
    ldg_playback_advance(playback, G_USEC_PER_SEC);
    ldg_playback_set_speed(playback, 0.25);
    ldg_playback_advance(playback, G_USEC_PER_SEC);
    ldg_playback_advance(playback, 3 * G_USEC_PER_SEC);
    g_assert_cmpint(ldg_playback_get_tick(playback), ==, 90);
    ldg_playback_set_speed(playback, 1e300);
    g_assert_cmpfloat(ldg_playback_get_speed(playback), ==, 8);
    ldg_playback_step(playback, -100);
    g_assert_cmpint(ldg_playback_get_tick(playback), ==, 0);
    g_assert_false(ldg_playback_get_playing(playback));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/playback/keeps-sixty-ticks-a-second-at-any-frame-rate",
                    test_keeps_sixty_ticks_a_second_at_any_frame_rate);
    g_test_add_func("/editor/playback/goes-on-from-where-it-paused",
                    test_goes_on_from_where_it_paused);
    g_test_add_func("/editor/playback/changes-speed-without-a-jump",
                    test_changes_speed_without_a_jump);
    return g_test_run();
}
