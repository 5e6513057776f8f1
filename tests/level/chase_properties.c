/* What a chase promises, on seeded random levels. `-m slow` tries 200 of each sort. */
#include "pursuit.h"

static void assert_perfect(PursuitScore score)
{
    g_assert_cmpint(score.passed, ==, score.tried);
}

/* Agile levels whose graphs are quick to search. */
static const uint32_t agile_seeds[] = {1, 10, 14, 15, 26, 34, 35, 3, 33};

/* Takes seeds from 1, unless they are given. Gives the events that came about. */
static uint32_t try_stages(Stage *(*new_stage)(uint32_t seed), const uint32_t *seeds,
                           uint32_t count)
{
    PursuitTally tally = {0};
    for (uint32_t i = 0; i < (g_test_slow() ? 200 : count); i++) {
        uint32_t seed = seeds && !g_test_slow() ? seeds[i] : i + 1;
        g_test_message("seed %u", seed);
        g_autoptr(Stage) stage = new_stage(seed);
        g_autoptr(LdgDocument) document = pursuit_document(stage, AT(0, 0), seed % 8 != 0);
        pursuit_try_out(document, seed, g_test_slow() ? UINT32_MAX : 16, &tally);
        assert_perfect(tally.arrivals);
        assert_perfect(tally.nearings);
        assert_perfect(tally.hunts);
        assert_perfect(tally.fidgets);
        assert_perfect(tally.returns);
        assert_perfect(tally.shoves);
        g_assert_cmpint(tally.harmed, ==, 0);
        g_assert_cmpint(tally.longest_stall, <=, LDG_TICKS_PER_SECOND / 2);
    }
    g_test_message("%d arrivals, %d hunts, %d returns, %d shoves", tally.arrivals.tried,
                   tally.hunts.tried, tally.returns.tried, tally.shoves.tried);
    g_assert_cmpint(tally.arrivals.tried, >, 3 * (int)count);
    g_assert_cmpint(tally.shoves.tried, >, (int)count);
    return tally.events;
}

static void test_plain(void)
{
    g_assert_true(try_stages(stage_new_random, NULL, 16) & LDG_EVENT_JUMP);
}

static void test_agile(void)
{
    uint32_t wanted =
        LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP | LDG_EVENT_CATCH | LDG_EVENT_DROP_THROUGH;
    g_assert_cmphex(try_stages(stage_new_agile, agile_seeds, G_N_ELEMENTS(agile_seeds)) & wanted,
                    ==, wanted);
}

static void test_body_is_that_of_the_whole_lap(void)
{
    uint32_t modes = 0;
    for (int i = 0; i < 6; i++) {
        g_autoptr(Stage) stage = stage_new_agile(agile_seeds[i]);
        g_autoptr(Pursuit) pursuit = pursuit_on(stage, AT(0, 0), true);
        for (uint32_t tick = 1; tick <= pursuit->guard->track_ticks + 7; tick++) {
            pursuit_step(pursuit);
            modes |= 1U << pursuit->body.mode;
            if (tick % 7 != 0 || pursuit->guard->track_ticks == 0)
                continue;
            LdgBody body = ldg_character_body(pursuit->level, pursuit->guard, tick);
            g_assert_cmpmem(&body, sizeof body, &pursuit->body, sizeof body);
        }
    }
    g_assert_true(modes & 1U << LDG_MODE_AIR);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chase/properties/plain-movers-arrive-and-return", test_plain);
    g_test_add_func("/chase/properties/agile-movers-arrive-and-return", test_agile);
    g_test_add_func("/chase/properties/a-body-is-that-of-playing-the-whole-lap",
                    test_body_is_that_of_the_whole_lap);
    return g_test_run();
}
