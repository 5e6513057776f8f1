#include "sequence_steps.h"

#include "sequence.h"

#include <string.h>

static const char letters[] = "msrwe"; /* by LdgAction */

/* A letter for each step, which is a capital unless it starts with the one before. */
static LdgItemSequence *spell(const char *word)
{
    LdgItemSequence *sequence = g_new0(LdgItemSequence, 1);
    for (; *word; word++) {
        LdgAction action = (LdgAction)(strchr(letters, g_ascii_tolower(*word)) - letters);
        uint32_t step = ldg_sequence_add_step(sequence, LDG_NO_INDEX, action);
        sequence->steps[step].together = g_ascii_islower(*word);
    }
    return sequence;
}

static void assert_spelling(const LdgItemSequence *sequence, const char *wanted)
{
    g_autoptr(GString) word = g_string_new("");
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        char letter = letters[sequence->steps[i].action];
        g_string_append_c(word, sequence->steps[i].together ? letter : g_ascii_toupper(letter));
    }
    g_assert_cmpstr(word->str, ==, wanted);
}

static void a_first_step_chooses_how_it_plays(void)
{
    g_autoptr(LdgItemSequence) lift = spell("M");
    g_assert_cmpint(lift->play, ==, LDG_PLAY_BACK_AND_FORTH);
    g_assert_cmpint(lift->steps->to.x, !=, 0);
    g_autoptr(LdgItemSequence) wheel = spell("R");
    g_assert_cmpint(wheel->play, ==, LDG_PLAY_LOOP);
    g_assert_cmpint(wheel->steps->easing, ==, LDG_EASING_LINEAR);
    g_assert_false(ldg_sequence_jumps_back(wheel));
    ldg_sequence_add_step(lift, 0, LDG_ACTION_ROTATE);
    g_assert_cmpint(lift->play, ==, LDG_PLAY_BACK_AND_FORTH);
}

static void a_new_step_comes_after_the_beat(void)
{
    g_autoptr(LdgItemSequence) sequence = spell("MrW");
    sequence->steps[0].time = 700;
    g_assert_cmpuint(ldg_sequence_add_step(sequence, 0, LDG_ACTION_MOVE), ==, 2);
    assert_spelling(sequence, "MrMW");
    g_assert_cmpint(sequence->steps[2].time, ==, 700);
    g_assert_cmpint(sequence->steps[2].to.x, >, sequence->steps[0].to.x);
}

static void a_beat_has_each_action_once(void)
{
    g_autoptr(LdgItemSequence) sequence = spell("MrmsW");
    static const LdgBeat beats[] = {{0, 2}, {0, 2}, {2, 4}, {2, 4}, {4, 5}};
    for (uint32_t i = 0; i < G_N_ELEMENTS(beats); i++) {
        g_assert_cmpuint(ldg_sequence_find_beat(sequence, i).first, ==, beats[i].first);
        g_assert_cmpuint(ldg_sequence_find_beat(sequence, i).end, ==, beats[i].end);
    }
}

static void aiming_joins_a_beat_only_if_it_must(void)
{
    g_autoptr(LdgItemSequence) sequence = spell("MM");
    sequence->steps[0].time = 500;
    LdgTransform goal = {{7, 8}, 0, INT32_MAX, 30 * LDG_DEGREE};
    g_assert_cmpuint(ldg_sequence_aim_beat(sequence, 0, LDG_ACTION_MOVE, goal), ==, 0);
    assert_spelling(sequence, "MM");
    g_assert_cmpuint(ldg_sequence_aim_beat(sequence, 0, LDG_ACTION_SCALE, goal), ==, 1);
    assert_spelling(sequence, "MsM");
    g_assert_cmpint(sequence->steps[1].time, ==, 500);
    LdgTransform pose = ldg_sequence_pose_before(sequence, 2);
    g_assert_cmpint(pose.position.y, ==, 8);
    g_assert_cmpint(pose.scale_x, ==, LDG_LEAST_STEP_SCALE);
    g_assert_cmpint(pose.scale_y, ==, LDG_MOST_STEP_SCALE);
    g_assert_cmpint(pose.rotation, ==, 0);
}

static void the_way_back_ends_a_jump(void)
{
    g_autoptr(LdgItemSequence) sequence = spell("MRS");
    g_assert_false(ldg_sequence_jumps_back(sequence));
    sequence->play = LDG_PLAY_LOOP;
    sequence->steps[1].angle = 300 * LDG_DEGREE;
    g_assert_true(ldg_sequence_jumps_back(sequence));
    g_assert_cmpuint(ldg_sequence_add_way_back(sequence), ==, 3);
    assert_spelling(sequence, "MRSMsr");
    g_assert_cmpint(sequence->steps[5].angle, ==, 360 * LDG_DEGREE);
    g_assert_false(ldg_sequence_jumps_back(sequence));
    g_assert_cmpuint(ldg_sequence_add_way_back(sequence), ==, LDG_NO_INDEX);
}

static void removing_keeps_the_beats_apart(void)
{
    static const char *const left[] = {"RsE", "WRsE", "WMsE", "WMrE", "WMrs"};
    for (uint32_t i = 1; i < G_N_ELEMENTS(left); i++) {
        g_autoptr(LdgItemSequence) sequence = spell("WMrsE");
        ldg_sequence_remove_step(sequence, i);
        assert_spelling(sequence, left[i]);
    }
    g_autoptr(LdgItemSequence) sequence = spell("MrsE");
    ldg_sequence_remove_step(sequence, 0);
    assert_spelling(sequence, left[0]);
}

static void a_step_goes_before_with_or_after(void)
{
    static const struct {
        uint32_t step, other;
        LdgPlacing placing;
        uint32_t index;
        const char *word;
    } cases[] = {
        {3, 1, LDG_PLACING_BEFORE, 0, "SMrW"}, {3, 0, LDG_PLACING_WITH, 2, "MrsW"},
        {3, 0, LDG_PLACING_AFTER, 2, "MrSW"},  {0, 3, LDG_PLACING_AFTER, 3, "RWSM"},
        {0, 2, LDG_PLACING_WITH, 2, "RWmS"},   {0, 0, LDG_PLACING_AFTER, 1, "RMWS"},
        {1, 0, LDG_PLACING_BEFORE, 0, "RMWS"}, {1, 0, LDG_PLACING_WITH, 1, "MrWS"},
        {2, 2, LDG_PLACING_AFTER, 2, "MrWS"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LdgItemSequence) sequence = spell("MrWS");
        g_assert_cmpuint(
            ldg_sequence_place_step(sequence, cases[i].step, cases[i].placing, cases[i].other), ==,
            cases[i].index);
        assert_spelling(sequence, cases[i].word);
    }
}

static void swapping_twice_changes_nothing(void)
{
    g_autoptr(LdgItemSequence) sequence = spell("MrW"), before = spell("MrW");
    ldg_sequence_swap_step(sequence, 0, 1);
    assert_spelling(sequence, "RmW");
    ldg_sequence_swap_step(sequence, 1, -1);
    g_assert_true(ldg_sequences_keep_step(sequence, before));
}

static void another_action_keeps_only_what_it_uses(void)
{
    g_autoptr(LdgItemSequence) sequence = spell("M");
    sequence->steps->time = 700;
    ldg_sequence_set_action(sequence, 0, LDG_ACTION_WAIT);
    g_assert_cmpint(sequence->steps->time, ==, 700);
    g_assert_cmpint(sequence->steps->to.x, ==, 0);
    g_assert_cmpint(sequence->steps->easing, ==, LDG_EASING_LINEAR);
    ldg_sequence_set_action(sequence, 0, LDG_ACTION_EVENT);
    g_assert_nonnull(sequence->steps->event);
    ldg_sequence_set_action(sequence, 0, LDG_ACTION_SCALE);
    g_assert_null(sequence->steps->event);
}

static void any_number_of_ticks_can_be_had(void)
{
    g_autoptr(LdgItemSequence) sequence = spell("W");
    for (int ticks = -1; ticks < 200; ticks++) {
        ldg_sequence_set_ticks(sequence, 0, ticks);
        g_assert_cmpint(ldg_sequence_schedule(sequence), ==, MAX(ticks, 1));
    }
    ldg_sequence_set_ticks(sequence, 0, INT64_MAX);
    g_assert_cmpint(sequence->steps->time, ==, LDG_MAX_STEP_TIME);
}

static void a_full_one_takes_no_more(void)
{
    g_autofree char *word = g_strnfill(LDG_MAX_SEQUENCE_STEPS, 'M');
    g_autoptr(LdgItemSequence) sequence = spell(word);
    g_assert_cmpuint(ldg_sequence_add_step(sequence, 0, LDG_ACTION_WAIT), ==, LDG_NO_INDEX);
    g_assert_cmpuint(ldg_sequence_add_way_back(sequence), ==, LDG_NO_INDEX);
    g_assert_cmpuint(ldg_sequence_aim_beat(sequence, 0, LDG_ACTION_ROTATE, LDG_IDENTITY), ==,
                     LDG_NO_INDEX);
    g_assert_cmpuint(ldg_sequence_aim_beat(sequence, 0, LDG_ACTION_MOVE, LDG_IDENTITY), ==, 0);
    assert_spelling(sequence, word);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/sequence-steps/a-first-step-chooses-how-it-plays",
                    a_first_step_chooses_how_it_plays);
    g_test_add_func("/level/sequence-steps/a-new-step-comes-after-the-beat",
                    a_new_step_comes_after_the_beat);
    g_test_add_func("/level/sequence-steps/a-beat-has-each-action-once",
                    a_beat_has_each_action_once);
    g_test_add_func("/level/sequence-steps/aiming-joins-a-beat-only-if-it-must",
                    aiming_joins_a_beat_only_if_it_must);
    g_test_add_func("/level/sequence-steps/the-way-back-ends-a-jump", the_way_back_ends_a_jump);
    g_test_add_func("/level/sequence-steps/removing-keeps-the-beats-apart",
                    removing_keeps_the_beats_apart);
    g_test_add_func("/level/sequence-steps/a-step-goes-before-with-or-after",
                    a_step_goes_before_with_or_after);
    g_test_add_func("/level/sequence-steps/swapping-twice-changes-nothing",
                    swapping_twice_changes_nothing);
    g_test_add_func("/level/sequence-steps/another-action-keeps-only-what-it-uses",
                    another_action_keeps_only_what_it_uses);
    g_test_add_func("/level/sequence-steps/any-number-of-ticks-can-be-had",
                    any_number_of_ticks_can_be_had);
    g_test_add_func("/level/sequence-steps/a-full-one-takes-no-more", a_full_one_takes_no_more);
    return g_test_run();
}
