#include "pickup_edits.h"

#include "clipboard.h"
#include "item_links.h"
#include "settings.h"
#include "text_form.h"

#include "drawn.h"

#define IDS(...) ((LdgIds){(const LdgId[]){__VA_ARGS__}, G_N_ELEMENTS(((LdgId[]){__VA_ARGS__}))})

enum {
    LEFT = 1,
    RIGHT,
    HATCH,
    KEY,
    PLAIN
};

/* A gate of two halves with its key, a hatch without any, and a marker that does nothing. */
static LdgEdit *begin(void)
{
    g_autoptr(LdgDocument) document = parse_members(
        "'models': {'m': {'size': [20, 90]}}, 'kinds': {'guard': {}, 'frog': {}},"
        "'layers': [{'items': [{'type': 'object', 'id': '1', 'model': 'm', 'door': 'gate'},"
        "{'type': 'object', 'id': '2', 'model': 'm', 'door': 'gate'},"
        "{'type': 'object', 'id': '3', 'model': 'm', 'door': 'a hatch'},"
        "{'type': 'marker', 'id': '4', 'position': [0, 0], 'opens': ['gate']},"
        "{'type': 'marker', 'id': '5', 'position': [0, 0]}]}]");
    return ldg_edit_begin(document);
}

static const LdgMarkerItem *get(const LdgEdit *edit, LdgId id)
{
    return ldg_document_locate(ldg_edit_peek(edit), id, NULL)->marker;
}

static uint32_t find_field(const char *name)
{
    uint32_t field = 0;
    while (!g_str_equal(ldg_movement_fields[field].name, name))
        field++;
    return field;
}

static void name_door(LdgEdit *edit, LdgIds items, const char *name)
{
    g_autoptr(GArray) settings = ldg_settings_list(0);
    const LdgSetting *door = (const void *)settings->data;
    while (!g_str_equal(door->key, "door"))
        door++;
    g_assert_true(ldg_edit_set(edit, items, door, 0, (LdgSettingValue){.text = name}, NULL));
}

static void lists_each_door_once(void)
{
    g_autoptr(LdgEdit) edit = begin();
    g_auto(GStrv) doors = ldg_document_list_doors(ldg_edit_peek(edit));
    g_assert_cmpstrv(doors, ((const char *[]){"a hatch", "gate", NULL}));
}

static void adds_keys_with_names_of_their_own(void)
{
    g_autoptr(LdgEdit) edit = begin();
    ldg_edit_add_key(edit, HATCH);
    ldg_edit_add_key(edit, HATCH);
    g_autoptr(GPtrArray) keys = ldg_document_list_keys(ldg_edit_peek(edit), "a hatch");
    g_assert_cmpuint(keys->len, ==, 2);
    g_assert_cmpstr(((LdgItem *)keys->pdata[0])->name, ==, "a hatch key");
    g_assert_cmpstr(((LdgItem *)keys->pdata[1])->name, ==, "a hatch key 2");
}

static void keys_follow_a_door_that_is_renamed_whole(void)
{
    g_autoptr(LdgEdit) whole = begin(), half = begin(), none = begin();
    name_door(whole, IDS(LEFT, RIGHT), "portal");
    g_assert_cmpstrv(get(whole, KEY)->opens, ((const char *[]){"portal", NULL}));
    name_door(half, IDS(LEFT), "portal");
    g_assert_cmpstrv(get(half, KEY)->opens, ((const char *[]){"gate", NULL}));
    name_door(none, IDS(LEFT, RIGHT), NULL);
    g_assert_cmpstrv(get(none, KEY)->opens, ((const char *[]){"gate", NULL}));
}

static void a_door_with_keys_gets_no_others(void)
{
    g_autoptr(LdgEdit) first = begin();
    ldg_edit_add_key(first, HATCH);
    g_autoptr(LdgDocument) document = ldg_edit_finish(first, NULL);
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    name_door(edit, IDS(LEFT, RIGHT), "a hatch");
    g_assert_false(ldg_marker_opens(get(edit, KEY), "a hatch"));
}

static void taking_it_all_back_gives_the_same_bytes(void)
{
    g_autoptr(LdgEdit) edit = begin();
    g_autoptr(GBytes) before = ldg_document_print(ldg_edit_get_base(edit), NULL);
    uint32_t field = find_field("air_jumps");
    ldg_edit_set_opens(edit, IDS(LEFT, KEY, PLAIN, 99), "a hatch", true);
    ldg_edit_set_opens(edit, IDS(KEY), "a hatch", true);
    ldg_edit_grant(edit, IDS(PLAIN), field, 2);
    ldg_edit_set_becomes(edit, IDS(PLAIN), 1);
    g_assert_cmpstrv(get(edit, KEY)->opens, ((const char *[]){"gate", "a hatch", NULL}));
    g_assert_cmpint(get(edit, PLAIN)->grants.air_jumps, ==, 2);
    g_assert_cmpuint(get(edit, PLAIN)->becomes, ==, 1);

    ldg_edit_set_opens(edit, IDS(KEY, PLAIN), "a hatch", false);
    ldg_edit_revoke(edit, IDS(KEY, PLAIN), field);
    ldg_edit_set_becomes(edit, IDS(PLAIN), LDG_NO_INDEX);
    g_assert_false(ldg_marker_is_pickup(get(edit, PLAIN)));
    g_autoptr(LdgDocument) document = ldg_edit_finish(edit, NULL);
    g_autoptr(GBytes) after = ldg_document_print(document, NULL);
    g_assert_true(g_bytes_equal(before, after));
}

static void every_suggestion_can_be_saved(void)
{
    for (uint32_t field = 0; field < LDG_MOVEMENT_FIELD_COUNT; field++) {
        g_autoptr(LdgEdit) edit = begin();
        ldg_edit_grant(edit, IDS(PLAIN), field, ldg_suggest_grant(field));
        g_autoptr(GError) error = NULL;
        g_autoptr(LdgDocument) document = ldg_edit_finish(edit, &error);
        g_assert_no_error(error);
        g_assert_cmpuint(ldg_document_locate(document, PLAIN, NULL)->marker->granted, ==,
                         1U << field);
    }
    g_assert_cmpint(ldg_suggest_grant(find_field("air_jumps")), ==, 1);
    g_assert_cmpint(ldg_suggest_grant(find_field("climb_speed")), >, 0);
}

static void a_pasted_pickup_brings_its_kind(void)
{
    g_autoptr(LdgEdit) source = begin();
    ldg_edit_set_becomes(source, IDS(KEY), 1);
    ldg_edit_grant(source, IDS(KEY), find_field("wall_jump"), true);
    g_autoptr(GBytes) text = ldg_clipboard_print(ldg_edit_peek(source), IDS(KEY), NULL);
    g_autoptr(LdgDocument) other = parse_members("'layers': [{}]");
    g_autoptr(LdgEdit) edit = ldg_edit_begin(other);
    g_autoptr(GArray) ids = ldg_edit_paste(edit, text, 0, NULL);
    const LdgMarkerItem *marker = get(edit, g_array_index(ids, LdgId, 0));
    g_assert_true(ldg_marker_opens(marker, "gate"));
    g_assert_true(marker->grants.wall_jump);
    g_assert_cmpstr(((LdgKind *)ldg_edit_peek(edit)->kinds->pdata[marker->becomes])->name, ==,
                    "frog");
}

static void a_marker_outlives_its_kind(void)
{
    g_autoptr(LdgEdit) edit = begin();
    ldg_edit_set_becomes(edit, IDS(KEY), 0);
    ldg_edit_set_becomes(edit, IDS(PLAIN), 1);
    ldg_edit_remove_kind(edit, 0);
    g_assert_cmpuint(get(edit, KEY)->becomes, ==, LDG_NO_INDEX);
    g_assert_cmpuint(get(edit, PLAIN)->becomes, ==, 0);
}

static void a_key_that_is_removed_is_not_needed(void)
{
    g_autoptr(LdgEdit) edit = begin();
    ldg_edit_set_links(edit, IDS(PLAIN), LDG_LIST_NEEDS, IDS(KEY));
    g_assert_cmpuint(get(edit, PLAIN)->need_count, ==, 1);
    ldg_edit_remove_items(edit, IDS(KEY));
    g_assert_cmpuint(get(edit, PLAIN)->need_count, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/pickup-edits/lists-each-door-once", lists_each_door_once);
    g_test_add_func("/level/pickup-edits/adds-keys-with-names-of-their-own",
                    adds_keys_with_names_of_their_own);
    g_test_add_func("/level/pickup-edits/keys-follow-a-door-that-is-renamed-whole",
                    keys_follow_a_door_that_is_renamed_whole);
    g_test_add_func("/level/pickup-edits/a-door-with-keys-gets-no-others",
                    a_door_with_keys_gets_no_others);
    g_test_add_func("/level/pickup-edits/taking-it-all-back-gives-the-same-bytes",
                    taking_it_all_back_gives_the_same_bytes);
    g_test_add_func("/level/pickup-edits/every-suggestion-can-be-saved",
                    every_suggestion_can_be_saved);
    g_test_add_func("/level/pickup-edits/a-pasted-pickup-brings-its-kind",
                    a_pasted_pickup_brings_its_kind);
    g_test_add_func("/level/pickup-edits/a-marker-outlives-its-kind", a_marker_outlives_its_kind);
    g_test_add_func("/level/pickup-edits/a-key-that-is-removed-is-not-needed",
                    a_key_that_is_removed_is_not_needed);
    return g_test_run();
}
