#include "inspected_level.h"
#include "property_edits.h"
#include "scratch.h"

#define assert_json(text, expected)                                                                \
    do {                                                                                           \
        g_autofree char *wanted = quoted(expected);                                                \
        g_assert_cmpstr(text, ==, wanted);                                                         \
    } while (0)

static const struct {
    const char *json;
    LdgPropertyType type;
    int count; /* of a list, or -1 */
} samples[] = {
    {"'a'", LDG_PROPERTY_TEXT, -1},
    {"[]", LDG_PROPERTY_TEXT, 0},
    {"0.1", LDG_PROPERTY_NUMBER, -1},
    {"[18446744073709551615,1e-7]", LDG_PROPERTY_NUMBER, 2},
    {"{'number':[]}", LDG_PROPERTY_NUMBER, 0},
    {"[true,false]", LDG_PROPERTY_SWITCH, 2},
    {"{'color':'#ff8000'}", LDG_PROPERTY_COLOR, -1},
    {"{'color':['#00000000']}", LDG_PROPERTY_COLOR, 1},
    {"{'choice':'b','of':['a','b']}", LDG_PROPERTY_CHOICE, -1},
    {"{'choice':[],'of':['a']}", LDG_PROPERTY_CHOICE, 0},
    {"{'point':[1,-2.5]}", LDG_PROPERTY_POINT, -1},
    {"{'point':[[1,2],[3,4]]}", LDG_PROPERTY_POINT, 2},
    {"{'file':'a/b.ogg'}", LDG_PROPERTY_FILE, -1},
    {"{'link':''}", LDG_PROPERTY_LINK, -1},
    {"{'link':['0000002a']}", LDG_PROPERTY_LINK, 1},
    {"null", LDG_PROPERTY_OTHER, -1},
    {"{}", LDG_PROPERTY_OTHER, -1},
    {"1e999", LDG_PROPERTY_OTHER, -1},
    {"[1,'a']", LDG_PROPERTY_OTHER, -1},
    {"{'text':'a'}", LDG_PROPERTY_OTHER, -1},
    {"{'color':'red'}", LDG_PROPERTY_OTHER, -1},
    {"{'point':[1]}", LDG_PROPERTY_OTHER, -1},
    {"{'link':'2a','why':1}", LDG_PROPERTY_OTHER, -1},
    {"{'choice':'a','of':[]}", LDG_PROPERTY_OTHER, -1},
};

static void test_any_json_has_a_type_and_is_written_back(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *value = quoted(samples[i].json);
        g_autofree char *text = g_strdup_printf("{\"p\":%s}", value);
        g_autoptr(GPtrArray) properties = ldg_properties_read(text, NULL);
        const LdgProperty *property = ldg_properties_find(properties, "p");
        g_assert_cmpint(property->type, ==, samples[i].type);
        g_assert_cmpint(property->is_list ? (int)property->values->len : -1, ==, samples[i].count);
        g_autofree char *written = NULL;
        ldg_properties_set(&written, NULL, property);
        g_assert_cmpstr(written, ==, text);
    }
}

static void test_a_change_keeps_the_rest(void)
{
    g_autofree char *text = quoted("{'z':{'id':18446744073709551615},'b':1,'a':null}");
    g_autoptr(LdgProperty) property = ldg_property_new("b", LDG_PROPERTY_NUMBER, false, NULL);
    ldg_property_value(property, 0)->numbers[0] = 0.3;
    ldg_properties_set(&text, NULL, property);
    g_assert_false(ldg_properties_rename(&text, "b", "a"));
    g_assert_true(ldg_properties_rename(&text, "b", "c"));
    assert_json(text, "{'z':{'id':18446744073709551615},'c':0.3,'a':null}");
    for (const char *name = "zca"; *name; name++)
        ldg_properties_remove(&text, (char[]){*name, 0});
    g_assert_null(text);
}

static void test_only_overrides_are_stored(void)
{
    g_autofree char *declares = quoted("{'team':{'choice':'red','of':['red','blue']}}");
    g_autoptr(GPtrArray) defaults = ldg_properties_read(NULL, declares);
    g_autoptr(LdgProperty) team = ldg_property_copy(ldg_properties_find(defaults, "team"));
    g_assert_true(team->is_declared && !team->is_stored);

    g_free(ldg_property_value(team, 0)->text);
    ldg_property_value(team, 0)->text = g_strdup("blue");
    g_autofree char *text = NULL;
    ldg_properties_set(&text, declares, team);
    assert_json(text, "{'team':'blue'}");
    g_autoptr(GPtrArray) stored = ldg_properties_read(text, declares);
    g_assert_true(ldg_property_equal(ldg_properties_find(stored, "team"), team));

    ldg_properties_set(&text, declares, ldg_properties_find(defaults, "team"));
    g_assert_null(text);
}

static LdgId swap_two_for_ten(LdgId id, void *data G_GNUC_UNUSED)
{
    return id == 2 ? 10 : id;
}

static void test_links_and_files_follow_a_move(void)
{
    g_autofree char *text = quoted("{'a':{'link':['2','3']},'b':'2','c':{'file':['x.ogg','']}}");
    g_assert_true(ldg_properties_remap_links(&text, swap_two_for_ten, NULL));
    g_assert_false(ldg_properties_remap_links(&text, swap_two_for_ten, NULL));
    g_assert_true(ldg_properties_rebase(&text, "/game", "/game/levels"));
    assert_json(text, "{'a':{'link':['0000000a','3']},'b':'2','c':{'file':['../x.ogg','']}}");
}

#define CRATES ((LdgOwner){LDG_OWNER_ITEMS, 0, IDS(CRATE, OTHER_CRATE)})

static void test_many_items_show_what_differs(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    g_autoptr(GPtrArray) all = ldg_owner_list_properties(ldg_edit_peek(edit), CRATES);
    g_assert_cmpuint(all->len, ==, 4);
    g_assert_true(ldg_properties_find(all, "coins")->is_mixed[0]);
    g_assert_true(ldg_properties_find(all, "key")->is_mixed[0]);
    g_assert_cmpint(ldg_properties_find(all, "odd")->type, ==, LDG_PROPERTY_OTHER);

    LdgProperty *aim = ldg_properties_find(all, "aim");
    g_assert_true(!aim->is_mixed[0] && aim->is_mixed[1]);
    ldg_property_value(aim, 0)->numbers[0] = 8;
    ldg_edit_set_property(edit, CRATES, aim, 0);
    assert_contains(item_in(edit, CRATE)->properties, "[8,2]");
    assert_contains(item_in(edit, OTHER_CRATE)->properties, "[8,4]");
    assert_can_be_saved(edit);
}

static void test_adding_never_replaces(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    g_autoptr(LdgProperty) key = ldg_property_new("key", LDG_PROPERTY_SWITCH, false, NULL);
    g_autoptr(GError) error = NULL;
    g_assert_true(ldg_edit_add_property(edit, CRATES, key, NULL));
    assert_contains(item_in(edit, CRATE)->properties, "\"key\":false");
    assert_contains(item_in(edit, OTHER_CRATE)->properties, "link");
    g_assert_false(ldg_edit_add_property(edit, CRATES, key, &error));
    assert_contains(error->message, "already a property named “key”");
}

static void test_a_renamed_declaration_keeps_its_values(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    LdgOwner model = {.type = LDG_OWNER_MODEL};
    g_assert_true(ldg_edit_rename_property(edit, model, "coins", "gold", NULL));
    assert_json(ldg_item_declares(ldg_edit_peek(edit), item_in(edit, CRATE)), "{'gold':1}");
    assert_contains(item_in(edit, CRATE)->properties, "\"gold\":5");
    const LdgPrefab *pile = ldg_edit_peek(edit)->prefabs->pdata[0];
    assert_json(ldg_item_list_get(pile->items, 0)->properties, "{'gold':7}");
    g_assert_false(ldg_edit_rename_property(edit, model, "gold", "odd", NULL));
}

static void test_a_declared_name_is_taken(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    LdgOwner crate = {LDG_OWNER_ITEMS, 0, IDS(OTHER_CRATE)};
    g_assert_true(ldg_edit_rename_property(edit, crate, "odd", "even", NULL));
    g_assert_false(ldg_edit_rename_property(edit, crate, "even", "coins", NULL));
}

static void test_a_definition_has_properties_of_its_own(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    g_autoptr(LdgProperty) coins = ldg_property_new("coins", LDG_PROPERTY_SWITCH, false, NULL);
    LdgOwner model = {.type = LDG_OWNER_MODEL_ITSELF}, kind = {.type = LDG_OWNER_KIND_ITSELF};
    g_assert_true(ldg_edit_add_property(edit, model, coins, NULL));
    g_assert_true(ldg_edit_add_property(edit, kind, coins, NULL));
    g_assert_true(ldg_edit_rename_property(edit, model, "coins", "wood", NULL));
    assert_json(ldg_edit_model(edit, 0)->properties, "{'wood':false}");
    assert_json(ldg_edit_model(edit, 0)->declares, "{'coins':1}");
    assert_json(ldg_edit_kind(edit, 0)->properties, "{'coins':false}");
    assert_contains(item_in(edit, CRATE)->properties, "\"coins\":5");
}

static void test_choices_can_be_changed(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    LdgOwner level = {.type = LDG_OWNER_LEVEL};
    g_auto(GStrv) before = ldg_property_split_choices(" day, night,, day");
    g_autoptr(LdgProperty) time =
        ldg_property_new("time", LDG_PROPERTY_CHOICE, false, (const char *const *)before);
    g_assert_true(ldg_edit_add_property(edit, level, time, NULL));
    assert_json(ldg_edit_peek(edit)->properties, "{'time':{'choice':'day','of':['day','night']}}");
    g_assert_false(ldg_edit_set_choices(edit, level, "time", (const char *[]){NULL}, NULL));
    g_assert_true(ldg_edit_set_choices(edit, level, "time", (const char *[]){"dusk", NULL}, NULL));
    assert_json(ldg_edit_peek(edit)->properties, "{'time':{'choice':'day','of':['dusk']}}");
}

static void test_a_broken_link_does_no_harm(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/");
    ldg_edit_remove_items(edit, IDS(GATE));
    assert_contains(item_in(edit, OTHER_CRATE)->properties, "{\"link\":\"5\"}");
    assert_can_be_saved(edit);
}

static void test_files_are_rebased_with_the_level(void)
{
    g_autoptr(LdgEdit) edit = edit_inspected_level("/game");
    g_autoptr(LdgProperty) sound = ldg_property_new("sound", LDG_PROPERTY_FILE, false, NULL);
    ldg_property_value(sound, 0)->text = g_strdup("a.ogg");
    for (LdgOwnerType type = LDG_OWNER_LEVEL; type <= LDG_OWNER_KIND; type++)
        ldg_edit_set_property(edit, (LdgOwner){type, 0, IDS(GATE)}, sound, 0);
    g_autoptr(LdgDocument) level = ldg_edit_finish(edit, NULL);
    g_autoptr(LdgDocument) moved = ldg_document_rebase(level, "/");
    for (LdgOwnerType type = LDG_OWNER_LEVEL; type <= LDG_OWNER_KIND; type++) {
        g_autoptr(GPtrArray) all = ldg_owner_list_properties(moved, (LdgOwner){type, 0, IDS(GATE)});
        g_assert_cmpstr(ldg_property_value(ldg_properties_find(all, "sound"), 0)->text, ==,
                        "game/a.ogg");
    }
}

#define ADD(name, function) g_test_add_func("/level/properties/" name, function)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD("any-json-has-a-type-and-is-written-back", test_any_json_has_a_type_and_is_written_back);
    ADD("a-change-keeps-the-rest", test_a_change_keeps_the_rest);
    ADD("only-overrides-are-stored", test_only_overrides_are_stored);
    ADD("links-and-files-follow-a-move", test_links_and_files_follow_a_move);
    ADD("many-items-show-what-differs", test_many_items_show_what_differs);
    ADD("adding-never-replaces", test_adding_never_replaces);
    ADD("a-renamed-declaration-keeps-its-values", test_a_renamed_declaration_keeps_its_values);
    ADD("a-declared-name-is-taken", test_a_declared_name_is_taken);
    ADD("a-definition-has-properties-of-its-own", test_a_definition_has_properties_of_its_own);
    ADD("choices-can-be-changed", test_choices_can_be_changed);
    ADD("a-broken-link-does-no-harm", test_a_broken_link_does_no_harm);
    ADD("files-are-rebased-with-the-level", test_files_are_rebased_with_the_level);
    return g_test_run();
}
