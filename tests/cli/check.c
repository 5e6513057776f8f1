#include "drawn.h"
#include "json_reader.h"
#include "scratch.h"

static const char *write_level(const char *name, const char *members)
{
    g_autofree char *text = level_text(members);
    return scratch_write(name, text, -1);
}

static const char *write_yard(const char *name, int marker_y)
{
    g_autofree char *members = g_strdup_printf(
        "'kinds': {'k': {}}, 'layers': [{'items': ["
        "{'type': 'polygon', 'points': [[0, 0], [400, 0], [400, 20], [0, 20]]},"
        "{'type': 'marker', 'name': 'é\\n<b>', 'position': [200.5, %d], 'needed_by': ['ada']},"
        "{'type': 'character', 'name': 'ada', 'kind': 'k', 'position': [50, 0]}]}]",
        marker_y);
    return write_level(name, members);
}

static void test_sound(void)
{
    const char *path = write_yard("sound.ldg.json", -10);
    g_autoptr(Outcome) plain = run_ledgework("check", path, NULL);
    g_assert_cmpint(plain->status, ==, 0);
    g_assert_true(g_str_has_suffix(plain->out, "sound.ldg.json: no problems\n"));
    g_autoptr(Outcome) json = run_ledgework("check", "--json", "--", path, NULL);
    g_assert_cmpstr(json->out, ==, "{\n  \"findings\": [],\n  \"errors\": []\n}\n");
    g_autoptr(Outcome) none = run_ledgework("check", "--json", NULL);
    g_assert_cmpint(none->status, ==, 2);
}

static const char *text_of(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static void test_several(void)
{
    const char *sound = write_yard("sound.ldg.json", -10),
               *high = write_yard("high.ldg.json", -500);
    const char *bad = scratch_write("bad.ldg", "nonsense", -1);
    g_autoptr(Outcome) plain = run_ledgework("check", sound, high, NULL);
    g_assert_cmpint(plain->status, ==, 1);
    assert_contains(plain->out,
                    "high.ldg.json: unreachable at 201, -500: \"ada\" needs \"é\\u000a<b>\"");

    g_autoptr(Outcome) json = run_ledgework("check", bad, high, sound, "--json", NULL);
    g_assert_cmpint(json->status, ==, 2);
    assert_contains(json->err, "bad.ldg: ");
    assert_contains(json->out, "\"position\": [200.5, -500]");
    cJSON *root = cJSON_Parse(json->out);
    const cJSON *finding = cJSON_GetObjectItem(root, "findings")->child;
    g_assert_null(finding->next);
    g_assert_cmpstr(text_of(finding, "rule"), ==, "unreachable");
    g_assert_cmpstr(text_of(finding, "file"), ==, high);
    g_assert_cmpstr(text_of(finding, "item"), ==, "é\n<b>");
    g_assert_cmpstr(text_of(finding, "character"), ==, "ada");
    g_assert_cmpstr(text_of(cJSON_GetObjectItem(root, "errors")->child, "file"), ==, bad);
    cJSON_Delete(root);
}

static void test_files(void)
{
    scratch_write("broken.png", "no picture", -1);
    write_level("cast.ldg.json", "'models': {'spare': {'size': [8, 8], 'image': 'unused.png'}}");
    const char *path = write_level(
        "level.ldg.json",
        "'libraries': ['gone.ldg.json', 'cast.ldg.json'],"
        "'models': {'m': {'size': [8, 8], 'image': 'broken.png'}}, 'layers': [{'items': ["
        "{'type': 'polygon', 'name': 'hill', 'points': [[5, 6], [9, 0], [9, 9]], 'texture': "
        "'a.png'},"
        "{'type': 'polygon', 'points': [[0, 0], [9, 0], [9, 9]], 'texture': 'a.png'},"
        "{'type': 'object', 'name': 'box', 'model': 'm', 'position': [70, 80]}]}]");
    g_autoptr(Outcome) json = run_ledgework("check", path, "--json", NULL);
    g_assert_cmpint(json->status, ==, 1);
    g_assert_true(g_pattern_match_simple(
        "*\"missing-file\", \"item\": null*\"position\": null, \"path\": \"gone.ldg.json\"*"
        "\"hill\"*[5, 6], \"path\": \"a.png\"*\"box\"*[70, 80], \"path\": \"broken.png\"*",
        json->out));
    g_auto(GStrv) parts = g_strsplit(json->out, "\"rule\"", -1);
    g_assert_cmpuint(g_strv_length(parts), ==, 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/check/a-sound-level-has-no-findings", test_sound);
    g_test_add_func("/cli/check/a-bad-file-does-not-hide-the-others", test_several);
    g_test_add_func("/cli/check/names-each-missing-file-once", test_files);
    return g_test_run();
}
