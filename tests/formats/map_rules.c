/* Guessing what is solid, and remembering it. */
#include "mapped.h"
#include "scratch.h"

#define LAYER(id, name, cells)                                                                     \
    "<layer id='" #id "' name='" name "' width='2' height='2'><data encoding='csv'>" cells         \
    "</data></layer>"
#define FLOOR(id, name) LAYER(id, name, "0,0,1,1")
#define OBJECTS(name, objects) "<objectgroup id='9' name='" name "'>" objects "</objectgroup>"
#define BOX(id, type, side)                                                                        \
    "<object id='" #id "' class='" type "' x='0' y='0' width='" #side "' height='" #side "'/>"

static LdgRole role_of(const LdgImport *import, LdgSubject subject, const char *name)
{
    const LdgMapRule *rule = ldg_map_rules_find(import->rules, subject, name);
    g_assert_nonnull(rule);
    return rule->role;
}

static void assert_guess(const char *members, LdgSubject subject, const char *name, LdgRole role)
{
    g_autofree char *whole = g_strconcat(MAP_TILESET, members, NULL);
    g_autoptr(LdgImport) import = map_import(map_write(whole));
    if (role_of(import, subject, name) != role)
        g_error("%s is %s in %s", name, ldg_role_words[role_of(import, subject, name)], members);
}

/* As a refresh does, through the level's own note of them. */
static LdgImport *import_again(const LdgImport *earlier, const char *path)
{
    g_autoptr(LdgImport) built = ldg_import_by_rules(earlier->map, earlier->rules, NULL);
    g_autoptr(LdgMapRules) remembered = ldg_origin_dup_rules(built->document, NULL);
    return ldg_import_map(path, remembered, NULL, NULL);
}

static const char *write_world(const char *old, const char *new)
{
    g_autofree char *project = read_whole(map_fixture("world.ldtk"));
    g_autofree char *level = read_whole(map_fixture("world/Second.ldtkl"));
    g_autoptr(GString) text = g_string_new(project);
    g_string_replace(text, old, new, 0);
    scratch_write("world/Second.ldtkl", level, -1);
    return json_write("world.ldtk", text->str);
}

static void finds_the_ground_among_other_things(void)
{
    assert_guess(FLOOR(1, "Main") FLOOR(2, "OneWay"), LDG_SUBJECT_LAYER, "Main", LDG_ROLE_SOLID);
    assert_guess(FLOOR(1, "Main") OBJECTS("Things", BOX(1, "MovingPlatform", 9) BOX(2, "Player", 9)
                                                        BOX(3, "Mob", 9)),
                 LDG_SUBJECT_LAYER, "Main", LDG_ROLE_SOLID);
    assert_guess("<group name='Background'>" FLOOR(1, "Walls") "</group>", LDG_SUBJECT_LAYER,
                 "Background/Walls", LDG_ROLE_SCENERY);
    assert_guess(LAYER(1, "Tiles", "1,1,1,1") FLOOR(2, "Tiles"), LDG_SUBJECT_LAYER, "Tiles (2)",
                 LDG_ROLE_SOLID);
}

static void reads_a_name_whole(void)
{
    assert_guess(OBJECTS("Things", BOX(1, "BossDoor", 9)), LDG_SUBJECT_TYPE, "BossDoor",
                 LDG_ROLE_MARKER);
    assert_guess(OBJECTS("Things", BOX(1, "CameraBounds", 9)), LDG_SUBJECT_TYPE, "CameraBounds",
                 LDG_ROLE_MARKER);
    assert_guess(OBJECTS("Things", BOX(1, "LevelBounds", 128)), LDG_SUBJECT_TYPE, "LevelBounds",
                 LDG_ROLE_MARKER);
}

static void a_frame_round_the_map_is_no_wall(void)
{
    g_autoptr(LdgImport) import = map_import(
        map_write(OBJECTS("Bounds", "<object id='1' name='all' width='128' height='128'/><object "
                                    "id='2' name='side' width='8' height='128'/>")));
    g_assert_cmpint(item_named(import->document, "all")->type, ==, LDG_ITEM_MARKER);
    g_assert_cmpint(item_named(import->document, "side")->polygon->collision, ==,
                    LDG_COLLISION_SOLID);
}

static void where_most_tiles_have_shapes_the_rest_do_not_collide(void)
{
#define SHAPED                                                                                     \
    MAP_TILESET_START "<tile id='0'><objectgroup><object id='1' width='16' "                       \
                      "height='8'/></objectgroup></tile></tileset>"
    g_autoptr(LdgImport) most = map_import(map_write(SHAPED LAYER(1, "Ground", "0,2,1,1")));
    g_autoptr(LdgImport) few = map_import(map_write(SHAPED LAYER(1, "Ground", "0,1,2,2")));
    g_assert_cmpint(role_of(most, LDG_SUBJECT_LAYER, "Ground"), ==, LDG_ROLE_AUTO);
    g_assert_cmpint(role_of(few, LDG_SUBJECT_LAYER, "Ground"), ==, LDG_ROLE_SOLID);
}

static void goes_by_an_entitys_tags(void)
{
    g_autoptr(LdgImport) import =
        map_import(write_world("\"__identifier\": \"Mob\"",
                               "\"__identifier\": \"Knight\", \"__tags\": [\"actor\", \"enemy\"]"));
    g_assert_cmpint(item_named(import->document, "Knight")->type, ==, LDG_ITEM_CHARACTER);
}

static void a_rule_follows_a_new_name(void)
{
    g_autoptr(LdgImport) tiled = map_import(map_write(MAP_TILESET FLOOR(1, "A") FLOOR(2, "B")));
    ldg_map_rules_find(tiled->rules, LDG_SUBJECT_LAYER, "A")->role = LDG_ROLE_ONE_WAY;
    ldg_map_rules_find(tiled->rules, LDG_SUBJECT_LAYER, "B")->role = LDG_ROLE_HAZARD;
    g_autoptr(LdgImport) swapped =
        import_again(tiled, map_write(MAP_TILESET FLOOR(1, "B") FLOOR(2, "C") FLOOR(3, "A")));
    g_assert_cmpint(role_of(swapped, LDG_SUBJECT_LAYER, "B"), ==, LDG_ROLE_ONE_WAY);
    g_assert_cmpint(role_of(swapped, LDG_SUBJECT_LAYER, "C"), ==, LDG_ROLE_HAZARD);

    g_autoptr(LdgImport) world = map_import(map_fixture("world.ldtk"));
    g_autoptr(LdgImport) knighted = import_again(world, write_world("Mob", "Knight"));
    g_autoptr(LdgImport) roped = import_again(world, write_world("ladder", "lava"));
    g_assert_cmpint(role_of(knighted, LDG_SUBJECT_TYPE, "Knight"), ==, LDG_ROLE_CHARACTER);
    g_assert_cmpint(role_of(roped, LDG_SUBJECT_VALUE, "Walls/lava"), ==, LDG_ROLE_LADDER);
}

static void a_rule_outlasts_its_subject(void)
{
    g_autoptr(LdgImport) first = map_import(map_write(OBJECTS("Things", BOX(1, "Knight", 9))));
    ldg_map_rules_find(first->rules, LDG_SUBJECT_TYPE, "Knight")->role = LDG_ROLE_CHARACTER;
    g_autoptr(LdgImport) without = import_again(first, map_write(OBJECTS("Things", "")));
    g_autoptr(LdgImport) back =
        import_again(without, map_write(OBJECTS("Things", BOX(2, "Knight", 9))));
    g_assert_cmpint(role_of(back, LDG_SUBJECT_TYPE, "Knight"), ==, LDG_ROLE_CHARACTER);
}

static void a_new_layer_is_no_second_ground(void)
{
    g_autoptr(LdgImport) first = map_import(map_write(MAP_TILESET LAYER(1, "A", "0,0,1,0")));
    g_autoptr(LdgImport) next =
        import_again(first, map_write(MAP_TILESET LAYER(1, "A", "0,0,1,0") FLOOR(2, "B")));
    g_assert_cmpint(role_of(next, LDG_SUBJECT_LAYER, "A"), ==, LDG_ROLE_SOLID);
    g_assert_cmpint(role_of(next, LDG_SUBJECT_LAYER, "B"), ==, LDG_ROLE_AUTO);
}

static void a_level_is_known_by_its_id(void)
{
    g_autoptr(LdgMapRules) wished = ldg_map_rules_new();
    wished->level = g_strdup("First");
    g_autoptr(LdgImport) first = ldg_import_map(map_fixture("world.ldtk"), NULL, wished, NULL);
    g_autoptr(LdgImport) renamed = import_again(first, write_world("First", "Start"));
    g_assert_cmpstr(renamed->rules->level, ==, "Start");
    g_assert_null(import_again(first, write_world("level-1", "level-9")));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/map-rules/finds-the-ground-among-other-things",
                    finds_the_ground_among_other_things);
    g_test_add_func("/formats/map-rules/reads-a-name-whole", reads_a_name_whole);
    g_test_add_func("/formats/map-rules/a-frame-round-the-map-is-no-wall",
                    a_frame_round_the_map_is_no_wall);
    g_test_add_func("/formats/map-rules/where-most-tiles-have-shapes-the-rest-do-not-collide",
                    where_most_tiles_have_shapes_the_rest_do_not_collide);
    g_test_add_func("/formats/map-rules/goes-by-an-entitys-tags", goes_by_an_entitys_tags);
    g_test_add_func("/formats/map-rules/a-rule-follows-a-new-name", a_rule_follows_a_new_name);
    g_test_add_func("/formats/map-rules/a-rule-outlasts-its-subject", a_rule_outlasts_its_subject);
    g_test_add_func("/formats/map-rules/a-new-layer-is-no-second-ground",
                    a_new_layer_is_no_second_ground);
    g_test_add_func("/formats/map-rules/a-level-is-known-by-its-id", a_level_is_known_by_its_id);
    return g_test_run();
}
