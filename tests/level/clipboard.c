#include "clipboard.h"

#include "arrange.h"
#include "mockup.h"
#include "prefabs.h"
#include "scratch.h"

static GArray *copy_and_paste(const LdgEdit *from, LdgIds items, LdgEdit **to)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = ldg_clipboard_print(ldg_edit_peek(from), items, &error);
    g_assert_no_error(error);
    GArray *pasted = ldg_edit_paste(*to, text, 1, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(pasted->len, ==, items.count);
    mockup_step(to);
    return pasted;
}

static const LdgItem *nth(const LdgEdit *edit, const GArray *ids, uint32_t n)
{
    return mockup_item(edit, g_array_index(ids, LdgId, n));
}

static void duplicates_refer_to_each_other_and_to_the_rest(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId guard = mockup_add(edit, LDG_ITEM_CHARACTER, 0, 0);
    LdgId post = mockup_add(edit, LDG_ITEM_MARKER, 0, 0);
    LdgId gate = mockup_add(edit, LDG_ITEM_MARKER, 0, 0);
    mockup_send_via(edit, guard, MOCKUP_IDS(post, gate));
    LdgId group = ldg_edit_group(edit, MOCKUP_IDS(guard, post));
    g_autoptr(GArray) copies =
        ldg_edit_duplicate(edit, MOCKUP_IDS(post, guard), (LdgPoint){8 * LDG_PIXEL, 0});
    mockup_step(&edit);

    const LdgItem *new_guard = nth(edit, copies, 0), *new_post = nth(edit, copies, 1);
    mockup_assert_order(edit, 0, MOCKUP_IDS(guard, post, new_guard->id, new_post->id, gate));
    mockup_assert_at(edit, new_post->id, 8, 0);
    g_assert_cmphex(new_guard->character->patrol.via[0], ==, new_post->id);
    g_assert_cmphex(new_guard->character->patrol.via[1], ==, gate);
    g_assert_true(new_guard->group && new_guard->group != group);
    g_assert_cmphex(new_guard->group, ==, new_post->group);
}

static void duplicates_a_layer_with_its_look(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId crate = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    ldg_edit_layer(edit, 0)->opacity = 123;
    g_assert_cmpuint(ldg_edit_duplicate_layer(edit, 0, "Twin"), ==, 1);
    const LdgDocumentLayer *twin = ldg_document_layer(mockup_step(&edit), 1);
    g_assert_cmpstr(twin->name, ==, "Twin");
    g_assert_cmpint(twin->opacity, ==, 123);
    g_assert_cmphex(ldg_item_list_get(twin->items, 0)->id, !=, crate);
}

static void reuses_equal_definitions_and_numbers_clashes(void)
{
    g_autoptr(LdgEdit) from = mockup_begin("/game/caves");
    g_autoptr(LdgEdit) to = mockup_begin("/game/town/inn");
    ldg_edit_model(from, 0)->image = g_strdup("art/crate.png");
    ldg_edit_add_model(from, "unused");
    LdgIds items = MOCKUP_IDS(mockup_add(from, LDG_ITEM_OBJECT, 3, 4));
    LdgId guard = mockup_add(from, LDG_ITEM_CHARACTER, 0, 0);
    ldg_edit_make_prefab(from, MOCKUP_IDS(items.ids[0], guard), "post");
    for (int round = 0; round < 2; round++) {
        g_autoptr(GArray) pasted = copy_and_paste(from, MOCKUP_IDS(items.ids[0], guard), &to);
        const LdgDocument *document = ldg_edit_peek(to);
        g_assert_cmpuint(document->models->len, ==, 2);
        g_assert_cmpuint(document->kinds->len, ==, 1);
        g_assert_cmpuint(document->prefabs->len, ==, 1);
        const LdgModel *model = document->models->pdata[nth(to, pasted, 0)->object->model];
        g_assert_cmpstr(model->name, ==, "crate 2");
        g_assert_cmpstr(model->image, ==, "../../caves/art/crate.png");
        g_assert_cmpuint(nth(to, pasted, 0)->prefab, ==, 0);
        mockup_assert_at(to, nth(to, pasted, 0)->id, 3, 4);
    }
    g_autoptr(GArray) part = copy_and_paste(from, items, &to);
    g_assert_true(nth(to, part, 0)->prefab == LDG_NO_INDEX && !nth(to, part, 0)->group);
}

static char *link_to(LdgId id)
{
    return g_strdup_printf("{\"opens\":{\"link\":\"" LDG_ID_FORMAT "\"}}", id);
}

static void remaps_links_and_keeps_others_only_in_their_level(void)
{
    g_autoptr(LdgEdit) from = mockup_begin("/level");
    g_autoptr(LdgEdit) to = mockup_begin("/other");
    LdgId lever = mockup_add(from, LDG_ITEM_MARKER, 0, 0);
    LdgId door = mockup_add(from, LDG_ITEM_OBJECT, 0, 0);
    ldg_edit_item(from, lever)->properties = link_to(door);
    g_autofree char *old_link = link_to(door);

    g_autoptr(GArray) both = copy_and_paste(from, MOCKUP_IDS(lever, door), &to);
    g_autofree char *new_link = link_to(nth(to, both, 1)->id);
    g_assert_cmpstr(nth(to, both, 0)->properties, ==, new_link);
    g_autoptr(GArray) away = copy_and_paste(from, MOCKUP_IDS(lever), &to);
    g_assert_cmpstr(nth(to, away, 0)->properties, !=, old_link);
    g_autoptr(GArray) home = copy_and_paste(from, MOCKUP_IDS(lever), &from);
    g_assert_cmpstr(nth(from, home, 0)->properties, ==, old_link);
}

static void refuses_rubbish(void)
{
    static const char *const cases[][2] = {
        {"", "nothing that was copied"},
        {"Dear <b>all</b>,\xff", "nothing that was copied"},
        {"{\"format\": \"ledgework-level\", \"vers", "The clipboard"},
        {"{\"format\": \"ledgework-level\", \"version\": 1, \"layers\": []}", "no items"},
    };
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    const LdgDocument *before = ldg_edit_peek(edit);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) text = g_bytes_new_static(cases[i][0], strlen(cases[i][0]));
        g_assert_null(ldg_edit_paste(edit, text, 0, &error));
        assert_contains(error->message, cases[i][1]);
    }
    g_assert_true(mockup_step(&edit) == before);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/clipboard/duplicates-refer-to-each-other-and-to-the-rest",
                    duplicates_refer_to_each_other_and_to_the_rest);
    g_test_add_func("/clipboard/duplicates-a-layer-with-its-look",
                    duplicates_a_layer_with_its_look);
    g_test_add_func("/clipboard/reuses-equal-definitions-and-numbers-clashes",
                    reuses_equal_definitions_and_numbers_clashes);
    g_test_add_func("/clipboard/remaps-links-and-keeps-others-only-in-their-level",
                    remaps_links_and_keeps_others_only_in_their_level);
    g_test_add_func("/clipboard/refuses-rubbish", refuses_rubbish);
    return g_test_run();
}
