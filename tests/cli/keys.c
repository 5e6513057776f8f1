/* The commands, on a level with pickups. */
#include "drawn.h"
#include "json_reader.h"
#include "scratch.h"

/* A door of that height shuts off the exit, which should need the key. */
static const char *write_hall(const char *name, int door, int key_x)
{
    g_autofree char *members = g_strdup_printf(
        "'kinds': {'k': {}}, 'layers': [{'items': ["
        "{'type': 'polygon', 'points': [[0, 0], [600, 0], [600, 20], [0, 20]]},"
        "{'type': 'polygon', 'door': 'red', 'points': [[300, -%d], [320, -%d], [320, 0], [300, "
        "0]]},"
        "{'type': 'marker', 'name': '=a,\\'b', 'position': [%d, -100], 'opens': ['red']},"
        "{'type': 'marker', 'name': 'exit', 'position': [550, -10], 'needed_by': ['ada'], "
        "'needs': ['=a,\\'b']},"
        "{'type': 'character', 'name': 'ada', 'kind': 'k', 'position': [50, 0]}]}]",
        door, door, key_x);
    g_autofree char *text = level_text(members);
    return scratch_write(name, text, -1);
}

#define KEY "=a,\"b"

static const cJSON *get(const cJSON *object, const char *key)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    g_assert_nonnull(found);
    return found;
}

static cJSON *parse(const Outcome *outcome)
{
    cJSON *root = cJSON_Parse(outcome->out);
    g_assert_nonnull(root);
    g_test_queue_destroy((GDestroyNotify)cJSON_Delete, root);
    return root;
}

static void test_reach(void)
{
    const char *path = write_hall("hall.ldg.json", 200, 150);
    g_autoptr(Outcome) json = run_ledgework("reach", path, "--json", NULL);
    const cJSON *root = parse(json), *exit = get(root, "markers")->child->next;
    g_assert_true(cJSON_IsTrue(get(root, "complete")));
    g_assert_cmpint(get(get(root, "surfaces"), "all")->valueint, ==, 3);
    g_assert_cmpint(get(get(root, "surfaces"), "returnable")->valueint, ==, 2);
    g_assert_true(cJSON_IsTrue(get(exit, "returnable")));
    g_assert_cmpint(get(exit, "stage")->valueint, ==, 1);
    const cJSON *stage = get(root, "stages")->child->next;
    g_assert_cmpstr(get(get(stage, "after")->child, "name")->valuestring, ==, KEY);
    g_assert_null(stage->next);

    g_autoptr(Outcome) plain = run_ledgework("reach", path, "--explain", "--to", "exit", NULL);
    assert_contains(plain->out, "  1  After " KEY "\n");
    assert_contains(plain->out, "exit, in stage 1\n");
    assert_contains(plain->out, "It takes: " KEY "\n");

    g_autoptr(Outcome) shut =
        run_ledgework("reach", write_hall("shut.ldg.json", 200, 450), "--json", NULL);
    g_assert_true(cJSON_IsNull(get(get(parse(shut), "markers")->child->next, "stage")));
}

static void test_trace(void)
{
    const char *path = write_hall("hall.ldg.json", 200, 150);
    g_autoptr(Outcome) way = run_ledgework("trace", path, "--to", "exit", NULL);
    g_assert_cmpint(way->status, ==, 0);
    g_assert_true(g_str_has_prefix(way->out, "tick,x,y,mode,event,facing,takes\n0,50.000,0.000,"));
    assert_contains(way->out, ",\"'=a,\"\"b\"\n");
    g_assert_true(g_str_has_suffix(way->out, ",550.000,0.000,ground,,right,\n"));

    g_autoptr(Outcome) none = run_ledgework("trace", path, "--to", "exit", "--without", KEY, NULL);
    g_assert_cmpint(none->status, ==, 1);
    assert_contains(none->err, "cannot go to \"exit\" without");
    g_autoptr(Outcome) odd =
        run_ledgework("trace", path, "--to", "exit", "--without", "exit", NULL);
    g_assert_cmpint(odd->status, ==, 2);
    assert_contains(odd->err, "is no pickup");
}

static void test_route(void)
{
    const char *path = write_hall("low door.ldg.json", 80, 150);
    g_autoptr(Outcome) json = run_ledgework("check", path, "--json", NULL);
    const cJSON *finding = get(parse(json), "findings")->child;
    g_assert_cmpstr(get(finding, "rule")->valuestring, ==, "shortcut");
    g_assert_cmpstr(get(finding, "pickup")->valuestring, ==, KEY);
    g_assert_cmpint(get(finding, "route")->valueint, ==, 1);
    g_autoptr(Outcome) plain = run_ledgework("check", path, NULL);
    g_assert_cmpint(plain->status, ==, 1);
    assert_contains(plain->out, "low door.ldg.json' --route 1\n");

    g_autoptr(Outcome) route = run_ledgework("trace", path, "--route", "1", NULL);
    g_assert_true(g_str_has_suffix(route->out, ",550.000,0.000,ground,,right,\n"));
    g_assert_null(strstr(route->out, "=a"));
    g_autoptr(Outcome) beyond = run_ledgework("trace", path, "--route", "2", NULL);
    g_assert_cmpint(beyond->status, ==, 1);
    assert_contains(beyond->err, "finds 1 problem with a route");
    g_autoptr(Outcome) misuse = run_ledgework("trace", path, "--route", "0", NULL);
    g_assert_cmpint(misuse->status, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keys/reach-gives-the-stages", test_reach);
    g_test_add_func("/keys/trace-gives-a-solution", test_trace);
    g_test_add_func("/keys/a-finding-has-a-route", test_route);
    return g_test_run();
}
