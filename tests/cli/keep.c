/* Who gets into which rooms of the example keep. */
#include "scratch.h"

typedef struct {
    const char *name, *returnable, *one_way, *out_of_reach;
} Rooms;

static const Rooms cast[] = {
    {"Wren", "meadow gatehouse hall cellar dungeon treasury roof", "",
     "armoury library bedchamber belfry garden"},
    {"Brand", "meadow gatehouse hall cellar armoury library bedchamber belfry", "dungeon",
     "treasury roof garden"},
    {"Osric", "meadow gatehouse hall cellar armoury library bedchamber belfry", "",
     "dungeon treasury roof garden"},
};

static const char *keep_path(void)
{
    return g_test_get_filename(G_TEST_DIST, "..", "examples", "keep", "keep.ldg.json", NULL);
}

static void assert_rooms(const char *json, const char *rooms, const char *answer)
{
    g_auto(GStrv) names = g_strsplit(rooms, " ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *pattern = g_strdup_printf("\"%s\"[^}]*%s", *name, answer);
        if (!g_regex_match_simple(pattern, json, 0, 0))
            g_error("%s lacks %s in %s", *name, answer, json);
    }
}

static void test_rooms(const void *data)
{
    const Rooms *rooms = data;
    g_autoptr(Outcome) reach =
        run_ledgework("reach", keep_path(), "--character", rooms->name, "--json", NULL);
    assert_rooms(reach->out, rooms->returnable, "\"reachable\": true, \"returnable\": true");
    assert_rooms(reach->out, rooms->one_way, "\"reachable\": true, \"returnable\": false");
    assert_rooms(reach->out, rooms->out_of_reach, "\"reachable\": false");
}

static void test_moves(void)
{
    g_autoptr(Outcome) rogue = run_ledgework("trace", keep_path(), "--character", "Wren", NULL);
    assert_contains(rogue->out, ",wall-jump");
    g_autoptr(Outcome) fighter = run_ledgework("trace", keep_path(), "--character", "Brand", NULL);
    assert_contains(fighter->out, ",climb,");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/cli/keep/the-rogue-goes-up-the-chimney", &cast[0], test_rooms);
    g_test_add_data_func("/cli/keep/the-fighter-climbs-and-stays-in-the-dungeon", &cast[1],
                         test_rooms);
    g_test_add_data_func("/cli/keep/the-watchman-dares-no-drop", &cast[2], test_rooms);
    g_test_add_func("/cli/keep/the-patrols-use-the-moves", test_moves);
    return g_test_run();
}
