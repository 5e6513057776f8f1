#include "json_reader.h"
#include "json_writer.h"
#include "scratch.h"
#include "wording.h"

#include <math.h>

static LdgJson *parse(const char *text, size_t size, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, size);
    return ldg_json_parse(bytes, "a.json", error);
}

static void assert_refused(const char *text, size_t size, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(parse(text, size, &error));
    assert_contains(error->message, message);
}

static void assert_rewritten(const char *text, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgJson) json = parse(text, strlen(text), &error);
    g_assert_no_error(error);
    g_autoptr(GString) out = g_string_new(NULL);
    ldg_json_append_value(out, ldg_json_root(json));
    g_assert_cmpstr(out->str, ==, expected);
}

static void names_the_place_and_cause_of_a_fault(void)
{
    static const char *const cases[][2] = {
        {" \n", "a.json:1:1: the file is empty"},
        {"{\"a\": 1\n \"b\": 2}", "a.json:2:2: expected a comma or }"},
        {"[1,\r\n2,\r3 4]", "a.json:3:3: expected a comma or ]"},
        {"[1,\n2,\n]", "a.json:2:2: JSON has no comma after the last"},
        {"[\"洞窟\" 1]", "a.json:1:7: "},
        {"{\"a\" 1}", ":1:6: expected a colon"},
        {"{a: 1}", ":1:2: expected a key"},
        {"{'a': 1}", "straight double quotes"},
        {"{“a”: 1}", "straight double quotes"},
        {"[1,\u00a02]", "invisible character"},
        {"// note\n{}", ":1:1: JSON has no comments"},
        {"{}\n}", ":2:1: there is more text after the end"},
        {"[1, [2", "ends too soon"},
        {"[\"a\n\"]", ":1:2: the string has no closing quote"},
        {"[\"a\tb\"]", "needs an escape"},
        {"[\"art\\wall.png\"]", "a backslash is written"},
        {"[\"a\\u0000b\"]", "cannot hold \\u0000"},
        {"[\"\\ud83d\"]", "surrogate"},
        {"[\"\\ude00\\ud83d\"]", "surrogate"},
        {"[01]", "expected a number"},
        {"[1.]", "expected a number"},
        {"[.5]", "expected a number"},
        {"[NaN]", ":1:2: expected a number, a string"},
        {"[\n\"H\xf6hle\"]", ":2:3: this is not UTF-8"},
        {"{\"a\": {\"b\": 1,\n\"b\": 2}}", "a.json:2: a.b: the key is given twice"},
        {"[1\n<<<<<<< HEAD\n,2\n=======\n,3\n>>>>>>> x\n]", ":2:1: a merge conflict"},
        {"[1 2\n>>>>>>> x\n]", ":2:1: a merge conflict"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

static void refuses_utf16_with_or_without_a_mark(void)
{
    assert_refused("\xff\xfe{\0}\0", 6, "UTF-8");
    assert_refused("{\0}\0", 4, "UTF-8");
}

static void finds_a_repeated_key_among_many(void)
{
    g_autoptr(GString) text = g_string_new("{");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "\"k%d\": 0,\n", i);
    g_string_append(text, "\"k7\": 0}");
    assert_refused(text->str, text->len, "a.json:1001: k7: ");
}

static void nests_as_deep_as_the_limit(void)
{
    g_autofree char *open = g_strnfill(100, '['), *close = g_strnfill(100, ']');
    g_autofree char *deepest = g_strconcat(open, close, NULL);
    assert_rewritten(deepest, deepest);
    g_autofree char *too_deep = g_strconcat("[", deepest, "]", NULL);
    assert_refused(too_deep, strlen(too_deep), ":1:101: the nesting is deeper");
}

static void keeps_every_value(void)
{
    assert_rewritten("\xef\xbb\xbf{ \"b\": [true, false, null], \"B\": {} }\r\n",
                     "{\"b\":[true,false,null],\"B\":{}}");
    assert_rewritten("[0.10, 1.0, 18446744073709551615, 0.30000000000000004, 1e999]",
                     "[0.1,1,18446744073709551615,0.30000000000000004,1e999]");
    assert_rewritten("\"\\ud83d\\ude00 \\u00e9\\/\\\\\\\"\\n\\u001b\"",
                     "\"😀 é/\\\\\\\"\\n\\u001b\"");
}

static void gives_the_line_and_path_of_a_value(void)
{
    const char *text = "{\"a\": [1],\n\"b\": [[], {\"c\": 2},\n{\"c\": \"x\"}], \"d\": 3}";
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgJson) json = parse(text, strlen(text), &error);
    const cJSON *entry = cJSON_GetArrayItem(ldg_json_member(ldg_json_root(json), "b"), 2);
    g_assert_null(ldg_json_require(json, entry, "c", cJSON_Number));
    g_assert_cmpstr(error->message, ==, "a.json:3: b[2].c: expected a number, but found a string");
}

static void writes_scaled_numbers_shortest(void)
{
    g_autoptr(GString) out = g_string_new(NULL);
    ldg_json_append_pair(out, 0, -5, 1000);
    ldg_json_append_pair(out, 1500, -20000, 1000);
    ldg_json_append_pair(out, INT64_MIN, 100, 1);
    g_assert_cmpstr(out->str, ==, "[0, -0.005][1.5, -20][-9223372036854775808, 100]");
}

static void scaled_numbers_come_back_exactly(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 20000; i++) {
        int32_t value = (int32_t)g_rand_int(random) >> i % 32, one = i % 3 ? 1000 : 100000;
        g_autoptr(GString) out = g_string_new(NULL);
        ldg_json_append_scaled(out, value, one);
        g_assert_cmpint(llround(g_ascii_strtod(out->str, NULL) * one), ==, value);
    }
}

static void guesses_the_word_that_was_meant(void)
{
    const char *const words[] = {"jump_hieght", "Width", "hp"};
    const char *const meant[] = {"jump_height", "width", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        LdgGuess guess = {.word = words[i]};
        ldg_guess_offer(&guess, "min_jump_height");
        ldg_guess_offer(&guess, "jump_height");
        ldg_guess_offer(&guess, "width");
        g_assert_cmpstr(ldg_guess_is_close(&guess) ? guess.nearest : NULL, ==, meant[i]);
    }
}

static void shows_users_text_short_and_on_one_line(void)
{
    g_autofree char *escaped = ldg_excerpt("ö\n\x1b[2J");
    g_assert_cmpstr(escaped, ==, "ö\\u000a\\u001b[2J");
    g_autofree char *long_word = g_strnfill(1000, 'x');
    g_autofree char *shown = ldg_excerpt(long_word);
    g_assert_cmpint(g_utf8_strlen(shown, -1), ==, 65);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/json/names-the-place-and-cause-of-a-fault",
                    names_the_place_and_cause_of_a_fault);
    g_test_add_func("/base/json/refuses-utf16-with-or-without-a-mark",
                    refuses_utf16_with_or_without_a_mark);
    g_test_add_func("/base/json/finds-a-repeated-key-among-many", finds_a_repeated_key_among_many);
    g_test_add_func("/base/json/nests-as-deep-as-the-limit", nests_as_deep_as_the_limit);
    g_test_add_func("/base/json/keeps-every-value", keeps_every_value);
    g_test_add_func("/base/json/gives-the-line-and-path-of-a-value",
                    gives_the_line_and_path_of_a_value);
    g_test_add_func("/base/json/writes-scaled-numbers-shortest", writes_scaled_numbers_shortest);
    g_test_add_func("/base/json/scaled-numbers-come-back-exactly",
                    scaled_numbers_come_back_exactly);
    g_test_add_func("/base/json/guesses-the-word-that-was-meant", guesses_the_word_that_was_meant);
    g_test_add_func("/base/json/shows-users-text-short-and-on-one-line",
                    shows_users_text_short_and_on_one_line);
    return g_test_run();
}
