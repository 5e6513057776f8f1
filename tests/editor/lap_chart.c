#include "lap_strip.h"

#include "drawn.h"

static LdgCharacter rogue; /* who has every move */

#define MARK(marks, i) (&g_array_index(marks, LdgMark, i))

static void assert_shows(const LdgCharacter *character, const LdgMark *mark)
{
    static const struct {
        LdgMode mode;
        unsigned events;
    } signs[] = {
        [LDG_MARK_JUMP] = {LDG_MODE_AIR, LDG_EVENT_JUMP},
        [LDG_MARK_AIR_JUMP] = {LDG_MODE_AIR, LDG_EVENT_AIR_JUMP},
        [LDG_MARK_WALL_JUMP] = {LDG_MODE_AIR, LDG_EVENT_WALL_JUMP},
        [LDG_MARK_DROP] = {LDG_MODE_AIR, 0},
        [LDG_MARK_CLIMB] = {LDG_MODE_CLIMB, 0},
        [LDG_MARK_PULL_UP] = {LDG_MODE_HANG, 0},
    };
    LdgFrame first = ldg_character_frame(NULL, character, mark->start);
    LdgFrame next = ldg_character_frame(NULL, character, mark->start + 1);
    LdgFrame last = ldg_character_frame(NULL, character, mark->start + mark->ticks);
    g_assert_true(ldg_point_equal(first.position, mark->from));
    g_assert_true(ldg_point_equal(last.position, mark->to));
    if (mark->kind == LDG_MARK_STOP) {
        g_assert_cmpint(mark->ticks, ==, character->lap.stops[mark->stop].wait);
    } else {
        g_assert_cmpint(next.mode, ==, signs[mark->kind].mode);
        g_assert_cmphex(next.events & signs[mark->kind].events, ==, signs[mark->kind].events);
    }
}

static void marks_are_where_the_character_is_at_any_offset(void)
{
    LdgCharacter character = rogue;
    for (character.offset = -5000; character.offset < 5000; character.offset += 625) {
        g_autoptr(GArray) marks = ldg_chart_lap(&character);
        unsigned kinds = 0, stops = 0;
        for (guint i = 0; i < marks->len; i++) {
            assert_shows(&character, MARK(marks, i));
            kinds |= 1U << MARK(marks, i)->kind;
            stops += MARK(marks, i)->kind == LDG_MARK_STOP;
        }
        g_assert_cmpuint(stops, ==, character.lap.stop_count);
        g_assert_cmphex(kinds, ==, (2 << LDG_MARK_PULL_UP) - 1);
    }
}

/* A lap of 600 ticks, with a jump at 100 and a stop from 550 to 30 of the next lap. */
static GArray *new_marks(void)
{
    const LdgMark marks[] = {
        {.kind = LDG_MARK_JUMP, .start = 100, .ticks = 30, .to = {120000, -32000}},
        {.kind = LDG_MARK_STOP, .start = 550, .ticks = 80}};
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(LdgMark)), marks, 2);
}

static void skips_from_mark_to_mark_across_laps(void)
{
    g_autoptr(GArray) marks = new_marks();
    g_assert_cmpint(ldg_chart_next(marks, 600, 0, 1), ==, 100);
    g_assert_cmpint(ldg_chart_next(marks, 600, 100, 1), ==, 550);
    g_assert_cmpint(ldg_chart_next(marks, 600, 550, 1), ==, 700);
    g_assert_cmpint(ldg_chart_next(marks, 600, 700, -1), ==, 550);
    g_assert_cmpint(ldg_chart_next(marks, 600, 100, -1), <, 0);
}

static void picks_both_parts_of_a_mark_that_runs_over_the_end(void)
{
    g_autoptr(GArray) marks = new_marks();
    LdgLapStrip strip = {marks, 600, 700, NULL};
    g_assert_true(ldg_strip_pick(strip, ldg_strip_x(strip, 115), 12) == MARK(marks, 0));
    g_assert_true(ldg_strip_pick(strip, ldg_strip_x(strip, 580), 17) == MARK(marks, 1));
    g_assert_true(ldg_strip_pick(strip, ldg_strip_x(strip, 20), 17) == MARK(marks, 1));
    g_assert_null(ldg_strip_pick(strip, ldg_strip_x(strip, 300), 17));
    g_assert_null(ldg_strip_pick(strip, ldg_strip_x(strip, 580), LDG_STRIP_HEIGHT - 4));
    g_assert_cmpint(ldg_strip_tick(strip, ldg_strip_x(strip, 123)), ==, 123);
    g_assert_cmpint(ldg_strip_tick(strip, 1e9), ==, 599);
}

static void tells_of_a_mark_in_words(void)
{
    g_autoptr(GArray) marks = new_marks();
    LdgStop stop = {.facing = -1, .pinned = true, .clip = "<yawn>"};
    LdgCharacter character = {.lap = {.stops = &stop, .stop_count = 1}};
    g_autofree char *jump = ldg_describe_mark(MARK(marks, 0), &character);
    g_assert_cmpstr(jump, ==, "Jump at 0:01.66\n120 px across and 32 px up, in 0.50 s");
    g_autofree char *wait = ldg_describe_mark(MARK(marks, 1), &character);
    g_assert_cmpstr(wait, ==,
                    "Stop 1, pinned, at 0:09.16\nWaits 1.33 s, facing left\nClip “<yawn>”");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(LdgLevel) level = compile_course();
    rogue = ldg_level_contents(level)->characters[0];
    g_test_add_func("/editor/lap-chart/marks-are-where-the-character-is-at-any-offset",
                    marks_are_where_the_character_is_at_any_offset);
    g_test_add_func("/editor/lap-chart/skips-from-mark-to-mark-across-laps",
                    skips_from_mark_to_mark_across_laps);
    g_test_add_func("/editor/lap-chart/picks-both-parts-of-a-mark-that-runs-over-the-end",
                    picks_both_parts_of_a_mark_that_runs_over_the_end);
    g_test_add_func("/editor/lap-chart/tells-of-a-mark-in-words", tells_of_a_mark_in_words);
    return g_test_run();
}
