/* The bound on the work of scoring a level's laps. */
#include "score_work.h"
#include "animated_level.h"
#include "animation.h"
#include "level_limits.h"

/* Its first state has so many transitions, which never hold. */
static void write_network(int transitions)
{
    g_autoptr(GString) text =
        g_string_new("{'ledgework_network': 1, 'layers': [{'name': 'body', 'start': 'idle', "
                     "'states': {'idle': {}, 'walk': {}}, 'transitions': [");
    for (int i = 0; i < transitions; i++)
        g_string_append_printf(text,
                               "%s{'from': 'idle', 'to': 'walk', 'when': ['aiming', 'climbing', "
                               "'hanging', 'rising', 'moving'], 'after': %d}",
                               i ? "," : "", i);
    g_string_append(text, "]}]}");
    scratch_write("n.network.json", g_strdelimit(text->str, "'", '"'), -1);
}

/* `count` guards who each wait out a lap of so many ticks. */
static LdgDocument *load_waiter(int transitions, int ticks, int count)
{
    write_network(transitions);
    g_autoptr(GString) members = g_string_new(
        "'kinds': {'k': {'animation': {'network': 'n.network.json'}}}, 'layers': [{'items': ["
        "{'type': 'polygon', 'points': [[0, 0], [120, 0], [120, 20], [0, 20]]}");
    for (int i = 0; i < count; i++)
        g_string_append_printf(members,
                               ", {'type': 'character', 'kind': 'k', 'position': [30, 0], "
                               "'patrol': {'legs': [{'from': [30, 0], 'wait': %d, 'steps': [{'do': "
                               "'wait', 'to': [30, 0], 'ticks': %d, 'inputs': [[%d]]}]}]}}",
                               ticks, ticks, ticks);
    g_string_append(members, "]}]");
    LdgDocument *document = load_members(members->str);
    g_autoptr(LdgArt) art = dup_first_art(document);
    g_assert_cmpstr(art->error, ==, NULL);
    return document;
}

static void test_the_figures_may_have_the_longest_laps(void)
{
    g_autoptr(LdgDocument) document =
        load_members("'kinds': {'a': {}, 'b': {'animation': {'rig': 'heavy'}}}");
    for (guint i = 0; i < document->kinds->len; i++) {
        g_autoptr(LdgArt) art = ldg_kind_dup_art(document, document->kinds->pdata[i]);
        uint64_t ticks = LDG_MAX_TRACK_TICKS + 2 * LDG_LONGEST_IDLE;
        g_assert_cmpuint(ldg_score_tick_work(&art->animation->network) * ticks, <=,
                         LDG_MAX_SCORE_WORK);
    }
}

/* 127 transitions of 5 conditions count for 13, and thrice that since they aim. */
static void test_a_file_pays_for_its_scores_with_its_size(void)
{
    g_autoptr(LdgDocument) document = load_waiter(127, 30000, 1);
    save(document, "level.ldg");
    GStatBuf status;
    g_assert_no_errno(g_stat(scratch_path("level.ldg"), &status));
    g_assert_cmpint(status.st_size, >=, (39 * 30000 - 250000) / 32);
    g_autoptr(LdgLevel) level = ldg_level_load_file(scratch_path("level.ldg"), NULL, NULL);
    g_assert_cmpuint(ldg_level_contents(level)->characters->track_ticks, ==, 30000);
}

static void test_too_much_is_refused_but_saves_as_text(void)
{
    g_autoptr(LdgDocument) document = load_waiter(127, 330000, 2);
    g_autoptr(GError) error = NULL;
    g_assert_false(ldg_document_save(document, scratch_path("level.ldg"), &error));
    assert_contains(error->message, "laps are too long");
    g_assert_null(ldg_document_compile(document, NULL));
    save(document, "level.ldg.json");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/score-work/the-figures-may-have-the-longest-laps",
                    test_the_figures_may_have_the_longest_laps);
    g_test_add_func("/level/score-work/a-file-pays-for-its-scores-with-its-size",
                    test_a_file_pays_for_its_scores_with_its_size);
    g_test_add_func("/level/score-work/too-much-is-refused-but-saves-as-text",
                    test_too_much_is_refused_but_saves_as_text);
    return g_test_run();
}
