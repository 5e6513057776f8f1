#include "difference.h"
#include "level_limits.h"
#include "mockup.h"
#include "prefabs.h"
#include "scratch.h"

static LdgEdit *begin_crowd(int count, LdgId *middle)
{
    LdgEdit *edit = mockup_begin("/level");
    for (int i = 0; i < count; i++) {
        LdgId id = mockup_add(edit, LDG_ITEM_OBJECT, i, 0);
        if (i == count / 2)
            *middle = id;
    }
    mockup_step(&edit);
    return edit;
}

static void assert_refused(LdgEdit *edit, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(ldg_edit_finish(edit, &error));
    assert_contains(error->message, cause);
    ldg_edit_free(edit);
}

static void gives_the_same_document_when_nothing_is_touched(void)
{
    LdgId id = 0;
    g_autoptr(LdgEdit) edit = begin_crowd(3, &id);
    const LdgDocument *before = ldg_edit_peek(edit);
    ldg_edit_move_items(edit, MOCKUP_IDS(id), (LdgLocation){0, 2});
    ldg_edit_move_layer(edit, 1, 1);
    g_assert_true(mockup_step(&edit) == before);
}

static void shares_all_but_what_it_changes(void)
{
    LdgId id = 0;
    g_autoptr(LdgEdit) edit = begin_crowd(3000, &id);
    g_autoptr(LdgDocument) before = ldg_document_ref(ldg_edit_peek(edit));
    ldg_edit_level(edit)->name = g_strdup("Keep");
    ldg_edit_move_items(edit, MOCKUP_IDS(id), (LdgLocation){1, 0});
    ldg_edit_move_layer(edit, 1, 0);
    const LdgDocument *after = mockup_step(&edit);

    g_assert_null(before->name);
    g_assert_true(after->models == before->models);
    g_autoptr(GArray) changes = ldg_document_compare_items(before, after);
    g_assert_cmpuint(changes->len, ==, 1);
    LdgItemChange change = g_array_index(changes, LdgItemChange, 0);
    g_assert_true(change.before->id == id && change.after->id == id);
    g_assert_cmpuint(change.from.index, ==, 1500);
    g_assert_cmpuint(change.to.index, ==, 0);
}

static void moves_items_in_their_order(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId ids[5];
    for (int i = 0; i < 5; i++)
        ids[i] = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    ldg_edit_move_items(edit, MOCKUP_IDS(ids[4], ids[0], ids[0]), (LdgLocation){0, 3});
    mockup_assert_order(edit, 0, MOCKUP_IDS(ids[1], ids[2], ids[0], ids[4], ids[3]));
}

static void forgets_references_to_what_it_removes(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId guard = mockup_add(edit, LDG_ITEM_CHARACTER, 0, 0);
    LdgId a = mockup_add(edit, LDG_ITEM_MARKER, 0, 0), b = mockup_add(edit, LDG_ITEM_MARKER, 0, 0);
    mockup_send_via(edit, guard, MOCKUP_IDS(a, b, a));
    ldg_edit_move_items(edit, MOCKUP_IDS(b), (LdgLocation){1, 0});
    mockup_step(&edit);
    ldg_edit_remove_items(edit, MOCKUP_IDS(a));
    const LdgPatrol *patrol = &mockup_item(edit, guard)->character->patrol;
    g_assert_cmpmem(patrol->via, patrol->via_count * sizeof(LdgId), &b, sizeof b);
    ldg_edit_remove_layer(edit, 1);
    mockup_step(&edit);
    g_assert_cmpuint(mockup_item(edit, guard)->character->patrol.via_count, ==, 0);
}

static void removes_a_model_with_its_objects_even_in_prefabs(void)
{
    g_autoptr(LdgEdit) edit = mockup_begin("/level");
    LdgId crate = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    LdgId other = mockup_add(edit, LDG_ITEM_OBJECT, 0, 0);
    ldg_edit_item(edit, other)->object->model = ldg_edit_add_model(edit, "crate");
    ldg_edit_make_prefab(edit, MOCKUP_IDS(crate, other), "pile");
    mockup_step(&edit);
    ldg_edit_remove_model(edit, 0);
    const LdgDocument *document = mockup_step(&edit);
    mockup_assert_order(edit, 0, MOCKUP_IDS(other));
    g_assert_cmpstr(((LdgModel *)document->models->pdata[0])->name, ==, "crate 2");
    g_assert_cmpuint(ldg_item_list_count(((LdgPrefab *)document->prefabs->pdata[0])->items), ==, 1);
}

static void refuses_what_could_not_be_saved(void)
{
    LdgId id = 0;
    g_autoptr(LdgEdit) start = begin_crowd(100, &id);
    LdgId guard = mockup_add(start, LDG_ITEM_CHARACTER, 0, 0);
    mockup_add(start, LDG_ITEM_OBJECT, 999000, 0);
    const LdgDocument *document = mockup_step(&start);

    LdgEdit *edit = ldg_edit_begin(document);
    ldg_edit_item(edit, id)->transform.position.x = LDG_WORLD_EXTENT;
    assert_refused(edit, "beyond the world");
    edit = ldg_edit_begin(document);
    ldg_edit_model(edit, 0)->size.x = 4000 * LDG_PIXEL;
    assert_refused(edit, "beyond the world");
    edit = ldg_edit_begin(document);
    ldg_edit_add_item(edit, (LdgLocation){1, 0}, ldg_item_copy(mockup_item(edit, id)));
    assert_refused(edit, "has the id");
    edit = ldg_edit_begin(document);
    mockup_send_via(edit, guard, MOCKUP_IDS(id));
    assert_refused(edit, "no such marker");
    edit = ldg_edit_begin(document);
    ldg_edit_layer(edit, 0)->opacity = -1;
    assert_refused(edit, "opacity");
}

static void holds_small_edits_to_the_totals(void)
{
    LdgEdit *edit = mockup_begin("/level");
    for (int i = 0; i < LDG_MAX_CHARACTERS - 1; i++)
        mockup_add(edit, LDG_ITEM_CHARACTER, 0, 0);
    mockup_step(&edit);
    LdgId last = mockup_add(edit, LDG_ITEM_CHARACTER, 0, 0);
    mockup_step(&edit);
    ldg_edit_item(edit, last)->transform.position.x++;
    mockup_step(&edit);
    mockup_add(edit, LDG_ITEM_CHARACTER, 0, 0);
    assert_refused(edit, "more characters than the limit");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/gives-the-same-document-when-nothing-is-touched",
                    gives_the_same_document_when_nothing_is_touched);
    g_test_add_func("/edit/shares-all-but-what-it-changes", shares_all_but_what_it_changes);
    g_test_add_func("/edit/moves-items-in-their-order", moves_items_in_their_order);
    g_test_add_func("/edit/forgets-references-to-what-it-removes",
                    forgets_references_to_what_it_removes);
    g_test_add_func("/edit/removes-a-model-with-its-objects-even-in-prefabs",
                    removes_a_model_with_its_objects_even_in_prefabs);
    g_test_add_func("/edit/refuses-what-could-not-be-saved", refuses_what_could_not_be_saved);
    g_test_add_func("/edit/holds-small-edits-to-the-totals", holds_small_edits_to_the_totals);
    return g_test_run();
}
