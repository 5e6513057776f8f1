#include "step_chart.h"

/* Moves for 2 s, waits for 1 s and rotates for 2 s, and then comes back. */
static LdgItemSequence *make_motion(void)
{
    LdgItemSequence *motion = g_new0(LdgItemSequence, 1);
    ldg_sequence_add_step(motion, LDG_NO_INDEX, LDG_ACTION_MOVE);
    ldg_sequence_add_step(motion, LDG_NO_INDEX, LDG_ACTION_WAIT);
    ldg_sequence_add_step(motion, LDG_NO_INDEX, LDG_ACTION_ROTATE);
    ldg_sequence_schedule(motion);
    return motion;
}

static void picks_a_bar_and_its_end(void)
{
    g_autoptr(LdgItemSequence) motion = make_motion();
    LdgStepChart chart = {motion, ldg_chart_choose_span(motion), 800};
    for (uint32_t step = 0; step < motion->step_count; step++) {
        LdgArea bar = ldg_chart_bar(chart, step);
        LdgChartHit body = ldg_chart_pick(chart, (LdgVector){bar.left + 10, bar.top + 2});
        LdgChartHit end = ldg_chart_pick(chart, (LdgVector){bar.right + 1, bar.top + 2});
        LdgChartHit past = ldg_chart_pick(chart, (LdgVector){bar.right + 10, bar.top + 2});
        g_assert_true(body.step == step && !body.is_end);
        g_assert_true(end.step == step && end.is_end);
        g_assert_cmpuint(past.step, ==, LDG_NO_INDEX);
        g_assert_cmpint(past.lane, ==, (int)motion->steps[step].action);
    }
    g_assert_cmpint(ldg_chart_pick(chart, (LdgVector){100, 2}).lane, ==, -1);
}

static void drops_between_beats_or_on_one(void)
{
    static const struct {
        uint32_t step, tick, other;
        LdgPlacing placing;
    } cases[] = {{2, 10, 0, LDG_PLACING_BEFORE}, {2, 60, 0, LDG_PLACING_WITH},
                 {2, 110, 0, LDG_PLACING_AFTER}, {0, 150, 1, LDG_PLACING_WITH},
                 {0, 900, 2, LDG_PLACING_AFTER}, {LDG_NO_INDEX, 70, 0, LDG_PLACING_AFTER}};
    g_autoptr(LdgItemSequence) motion = make_motion();
    LdgStepChart chart = {motion, ldg_chart_choose_span(motion), 800};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        LdgChartDrop drop =
            ldg_chart_find_drop(chart, cases[i].step, ldg_chart_x(chart, cases[i].tick));
        g_assert_cmpuint(drop.other, ==, cases[i].other);
        g_assert_cmpint(drop.placing, ==, cases[i].placing);
    }
    ldg_sequence_set_action(motion, 2, LDG_ACTION_MOVE);
    g_assert_cmpint(ldg_chart_find_drop(chart, 2, ldg_chart_x(chart, 60)).placing, !=,
                    LDG_PLACING_WITH);
}

static void the_playhead_goes_where_it_is_put(void)
{
    g_autoptr(LdgItemSequence) motion = make_motion();
    g_assert_cmpint(ldg_chart_period(motion), ==, 10 * LDG_TICKS_PER_SECOND);
    for (motion->offset = -1500; motion->offset <= 1500; motion->offset += 1500) {
        for (int32_t phase = 0; phase < 600; phase += 37) {
            int64_t tick = ldg_chart_find_tick(motion, 20, phase);
            g_assert_cmpint(tick, >=, 0);
            g_assert_cmpint(ldg_chart_phase(motion, tick), ==, phase);
        }
    }
    motion->play = LDG_PLAY_ONCE;
    motion->offset = -1000;
    g_assert_cmpint(ldg_chart_phase(motion, 30), ==, 0);
    g_assert_cmpint(ldg_chart_phase(motion, 90), ==, 30);
    g_assert_cmpint(ldg_chart_phase(motion, 9000), ==, 300);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/step-chart/picks-a-bar-and-its-end", picks_a_bar_and_its_end);
    g_test_add_func("/editor/step-chart/drops-between-beats-or-on-one",
                    drops_between_beats_or_on_one);
    g_test_add_func("/editor/step-chart/the-playhead-goes-where-it-is-put",
                    the_playhead_goes_where_it_is_put);
    return g_test_run();
}
