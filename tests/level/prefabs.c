#include "prefabs.h"

#include "arrange.h"
#include "item_list.h"
#include "mockup.h"

/* Three crates in a row about 0, 0, and a copy at 500, 0 that is twice the size and upright. */
typedef struct {
    LdgEdit *edit;
    LdgId first[3], second[3];
} Row;

static Row make_row(void)
{
    Row row = {.edit = mockup_begin("/level")};
    for (int i = 0; i < 3; i++)
        row.first[i] = mockup_add(row.edit, LDG_ITEM_OBJECT, 20 * i - 20, 0);
    uint32_t prefab = ldg_edit_make_prefab(row.edit, (LdgIds){row.first, 3}, "row");
    LdgTransform placement = {
        {500 * LDG_PIXEL, 0}, 2 * LDG_SCALE_ONE, 2 * LDG_SCALE_ONE, 90 * LDG_DEGREE};
    g_autoptr(GArray) copy = ldg_edit_place_prefab(row.edit, prefab, 1, placement);
    for (int i = 0; i < 3; i++)
        row.second[i] = g_array_index(copy, LdgId, i);
    mockup_step(&row.edit);
    return row;
}

static void update_from(Row *row, LdgIds items)
{
    g_assert_cmpuint(ldg_edit_update_prefab(row->edit, items), ==, 1);
    mockup_step(&row->edit);
}

static void copies_follow_and_keep_their_placement(void)
{
    Row row = make_row();
    mockup_assert_at(row.edit, row.second[0], 500, -40);
    ldg_edit_translate(row.edit, (LdgIds){row.first, 3}, (LdgPoint){0, 100 * LDG_PIXEL});
    ldg_edit_translate(row.edit, (LdgIds){row.first, 1}, (LdgPoint){-5 * LDG_PIXEL, 0});
    ldg_edit_item(row.edit, row.first[1])->object->tint = 0xff0000ff;
    update_from(&row, MOCKUP_IDS(row.first[0]));
    mockup_assert_at(row.edit, row.second[0], 500, -50);
    mockup_assert_at(row.edit, row.second[2], 500, 40);
    const LdgItem *middle = mockup_item(row.edit, row.second[1]);
    g_assert_cmphex(middle->object->tint, ==, 0xff0000ff);
    g_assert_cmpint(middle->transform.scale_x, ==, 2L * LDG_SCALE_ONE);
    g_assert_cmpint(middle->transform.rotation, ==, 90L * LDG_DEGREE);

    ldg_edit_translate(row.edit, MOCKUP_IDS(row.second[2]), (LdgPoint){0, 20 * LDG_PIXEL});
    update_from(&row, MOCKUP_IDS(row.second[2]));
    mockup_assert_at(row.edit, row.first[2], 30, 100);
    ldg_edit_free(row.edit);
}

static void copies_gain_lose_and_reorder_members(void)
{
    Row row = make_row();
    LdgId flag = mockup_add(row.edit, LDG_ITEM_MARKER, 0, -10);
    ldg_edit_remove_items(row.edit, MOCKUP_IDS(row.first[1]));
    ldg_edit_restack(row.edit, MOCKUP_IDS(row.first[0]), LDG_RESTACK_FRONT);
    update_from(&row, MOCKUP_IDS(row.first[0], flag));
    LdgId new_flag =
        ldg_item_list_get(ldg_document_layer(ldg_edit_peek(row.edit), 1)->items, 1)->id;
    mockup_assert_order(row.edit, 1, MOCKUP_IDS(row.second[2], new_flag, row.second[0]));
    mockup_assert_at(row.edit, new_flag, 520, 0);
    ldg_edit_free(row.edit);
}

static void a_copy_keeps_its_references_to_the_level(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId guard = mockup_add(edit, LDG_ITEM_CHARACTER, 0, 0);
    LdgId post = mockup_add(edit, LDG_ITEM_MARKER, 50, 0);
    LdgId gate = mockup_add(edit, LDG_ITEM_MARKER, 90, 0);
    mockup_send_via(edit, guard, MOCKUP_IDS(post, gate));
    uint32_t prefab = ldg_edit_make_prefab(edit, MOCKUP_IDS(guard, post), "watch");
    LdgTransform placement = {{0, 0}, LDG_SCALE_ONE, LDG_SCALE_ONE, 0};
    g_autoptr(GArray) copy = ldg_edit_place_prefab(edit, prefab, 1, placement);
    const LdgId *placed = ldg_ids_of(copy).ids;
    const LdgPatrol *patrol = &mockup_item(edit, placed[0])->character->patrol;
    g_assert_cmpmem(patrol->via, patrol->via_count * sizeof gate, &placed[1], sizeof gate);

    ldg_edit_update_prefab(edit, ldg_ids_of(copy));
    mockup_step(&edit);
    patrol = &mockup_item(edit, guard)->character->patrol;
    g_assert_cmpmem(patrol->via, patrol->via_count * sizeof gate, MOCKUP_IDS(post, gate).ids,
                    2 * sizeof gate);
}

static void detached_copies_stay_as_groups(void)
{
    Row row = make_row();
    LdgIds both = MOCKUP_IDS(row.first[0], row.second[0]);
    g_assert_cmpuint(ldg_document_find_copied_prefab(ldg_edit_peek(row.edit), both), ==,
                     LDG_NO_INDEX);
    ldg_edit_detach_copies(row.edit, MOCKUP_IDS(row.second[1]));
    g_assert_cmpuint(ldg_edit_update_prefab(row.edit, MOCKUP_IDS(row.first[0])), ==, 0);
    ldg_edit_rename_definition(row.edit, LDG_DEFINITION_PREFAB, 0, "line");
    const LdgDocument *renamed = mockup_step(&row.edit);
    g_assert_cmpstr(ldg_document_name_copy(renamed, MOCKUP_IDS(row.first[0], row.first[1])), ==,
                    "line");
    g_assert_null(ldg_document_name_copy(renamed, both));
    ldg_edit_remove_definition(row.edit, LDG_DEFINITION_PREFAB, 0);
    const LdgDocument *document = mockup_step(&row.edit);
    g_assert_false(ldg_document_has(document, LDG_TRAIT_PREFAB, 0));
    g_autoptr(GArray) all = ldg_document_widen_to_groups(document, both);
    g_assert_cmpuint(all->len, ==, 6);
    ldg_edit_free(row.edit);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/prefabs/copies-follow-and-keep-their-placement",
                    copies_follow_and_keep_their_placement);
    g_test_add_func("/prefabs/copies-gain-lose-and-reorder-members",
                    copies_gain_lose_and_reorder_members);
    g_test_add_func("/prefabs/a-copy-keeps-its-references-to-the-level",
                    a_copy_keeps_its_references_to_the_level);
    g_test_add_func("/prefabs/detached-copies-stay-as-groups", detached_copies_stay_as_groups);
    return g_test_run();
}
