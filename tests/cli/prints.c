/* The prints command. */
#include "scratch.h"
#include "snowfield.h"

#include <cJSON.h>

static const char *write_field(void)
{
    g_autofree char *text = level_text(
        "'receivers': {'snow': {'material': 'crisp', 'intensity': 0.5}}, 'kinds': {'guard': {}}, "
        "'layers': [{'items': [" SLAB(-400, 7, 400, 40, SNOWY) PACER(-300, 0, 300, -20) "]}]");
    return scratch_write("field.ldg.json", text, -1);
}

static const char *write_walked_field(void)
{
    const char *path = write_field();
    g_autoptr(Outcome) outcome = run_ledgework("patrol", path, NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    return path;
}

static void json_gives_each_print_with_an_unwrapped_tick(void)
{
    g_autoptr(Outcome) outcome =
        run_ledgework("prints", write_walked_field(), "--tick=-100000", "--json", NULL);
    cJSON *root = cJSON_Parse(outcome->out), *print;
    g_assert_cmpint(cJSON_GetArraySize(cJSON_GetObjectItem(root, "prints")), >, 0);
    cJSON_ArrayForEach (print, cJSON_GetObjectItem(root, "prints")) {
        double age = -100000 - cJSON_GetObjectItem(print, "tick")->valuedouble;
        double opacity = cJSON_GetObjectItem(print, "opacity")->valuedouble;
        g_assert_true(age >= 0 && age < 600 && opacity > 0 && opacity <= 0.5);
        g_assert_cmpfloat(cJSON_GetObjectItem(print, "y")->valuedouble, ==, 7);
        g_assert_cmpstr(cJSON_GetObjectItem(print, "character")->valuestring, ==, "Ada");
        g_assert_cmpstr(cJSON_GetObjectItem(print, "receiver")->valuestring, ==, "snow");
        g_assert_cmpstr(cJSON_GetObjectItem(print, "material")->valuestring, ==, "crisp");
    }
    cJSON_Delete(root);
}

static void people_get_a_line_for_each(void)
{
    g_autoptr(Outcome) outcome =
        run_ledgework("prints", write_walked_field(), "--tick", "100", "-c", "Ada", NULL);
    g_assert_true(
        g_pattern_match_simple("Ada\n  tick *left foot*% *on snow (crisp)\n", outcome->out));
}

static void it_says_why_there_are_none(void)
{
    g_autoptr(Outcome) outcome = run_ledgework("prints", write_field(), NULL);
    g_assert_cmpint(outcome->status, ==, 0);
    g_assert_cmpstr(outcome->out, ==, "No prints show at tick 0.\n");
    assert_contains(outcome->err, "\"Ada\" has no lap");
}

static void bad_options_are_refused(void)
{
    g_autoptr(Outcome) tick = run_ledgework("prints", write_field(), "--tick", "1.5", NULL);
    g_assert_cmpint(tick->status, ==, 2);
    assert_contains(tick->err, "--tick takes a whole number");
    g_autoptr(Outcome) name = run_ledgework("prints", write_field(), "-c", "Adda", NULL);
    g_assert_cmpint(name->status, ==, 2);
    assert_contains(name->err, "did you mean \"Ada\"?");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/prints/json-gives-each-print-with-an-unwrapped-tick",
                    json_gives_each_print_with_an_unwrapped_tick);
    g_test_add_func("/cli/prints/people-get-a-line-for-each", people_get_a_line_for_each);
    g_test_add_func("/cli/prints/it-says-why-there-are-none", it_says_why_there_are_none);
    g_test_add_func("/cli/prints/bad-options-are-refused", bad_options_are_refused);
    return g_test_run();
}
