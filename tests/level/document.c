#include "document_check.h"
#include "scratch.h"

static LdgItemList *items_of(const LdgDocument *document)
{
    return ((LdgDocumentLayer *)g_ptr_array_index(document->layers, 0))->items;
}

static LdgItem *add_marker(LdgDocument *document, LdgFixed x, LdgId id)
{
    LdgItem *marker = ldg_item_new(LDG_ITEM_MARKER);
    marker->transform.position.x = x;
    marker->id = id;
    ldg_item_list_append(items_of(document), marker);
    return marker;
}

static LdgDocument *new_row_of_markers(int count)
{
    LdgDocument *document = ldg_document_new("/game");
    ldg_document_add_layer(document, "Ground");
    for (int i = 0; i < count; i++)
        add_marker(document, i, 0);
    ldg_document_derive_ids(document);
    return document;
}

static void an_edit_leaves_the_original_and_shares_the_rest(void)
{
    g_autoptr(LdgDocument) before = new_row_of_markers(1000);
    g_autoptr(LdgItem) moved = ldg_item_copy(ldg_item_list_get(items_of(before), 700));
    moved->transform.position.x = -1;
    g_autoptr(LdgDocument) after = ldg_document_replace_items(before, &moved, 1);

    g_assert_true(ldg_document_find_item(after, moved->id) == moved);
    g_assert_cmpint(ldg_document_find_item(before, moved->id)->transform.position.x, ==, 700);
    for (uint32_t i = 0; i < 1000; i++)
        g_assert_true((ldg_item_list_get(items_of(before), i) ==
                       ldg_item_list_get(items_of(after), i)) == (i != 700));
}

static void a_copied_list_grows_alone(void)
{
    g_autoptr(LdgDocument) document = new_row_of_markers(255);
    LdgItemList *copy = ldg_item_list_copy(items_of(document));
    for (int i = 0; i < 2; i++)
        ldg_item_list_append(copy, ldg_item_new(LDG_ITEM_OBJECT));
    add_marker(document, 0, 0);
    g_assert_cmpuint(ldg_item_list_count(copy), ==, 257);
    g_assert_cmpint(ldg_item_list_get(copy, 255)->type, ==, LDG_ITEM_OBJECT);
    g_assert_cmpint(ldg_item_list_get(items_of(document), 255)->type, ==, LDG_ITEM_MARKER);
    ldg_item_list_free(copy);
}

static void derived_ids_count_from_one(void)
{
    g_autoptr(LdgDocument) document = new_row_of_markers(3);
    g_assert_cmpuint(((LdgDocumentLayer *)document->layers->pdata[0])->id, ==, 1);
    for (uint32_t i = 0; i < 3; i++)
        g_assert_cmpuint(ldg_item_list_get(items_of(document), i)->id, ==, i + 2);
}

static LdgId id_of_addition(LdgFixed x, LdgId taken)
{
    g_autoptr(LdgDocument) document = new_row_of_markers(3);
    const LdgItem *added = add_marker(document, x, 0);
    add_marker(document, 0, taken);
    ldg_document_derive_ids(document);
    g_assert_true(ldg_document_check(document, NULL, NULL));
    return added->id;
}

static void additions_get_ids_that_repeat_and_do_not_collide(void)
{
    LdgId id = id_of_addition(500, 99);
    g_assert_cmpuint(id_of_addition(500, 99), ==, id);
    g_assert_cmpuint(id_of_addition(501, 99), !=, id);
    g_assert_cmpuint(id_of_addition(500, id), !=, id);
}

static void assert_unsound(const LdgDocument *document, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(ldg_document_check(document, NULL, &error));
    assert_contains(error->message, message);
}

static void the_check_finds_what_code_can_get_wrong(void)
{
    g_autoptr(LdgDocument) document = new_row_of_markers(1);
    LdgItem *item = add_marker(document, LDG_WORLD_EXTENT + 1, 0);
    assert_unsound(document, "layers[0].items[1].id: it has none");
    item->id = 50;
    assert_unsound(document, "layers[0].items[1].position: the value is out of range");
    item->transform.position.x = LDG_WORLD_EXTENT;
    item->properties = g_strdup("[1]");
    assert_unsound(document, "items[1].properties: it is not a JSON object");
    g_clear_pointer(&item->properties, g_free);
    item->marker->needed_by = g_memdup2(&item->id, sizeof item->id);
    item->marker->needed_by_count = 1;
    assert_unsound(document, "items[1].needed_by: the level has no such character");
    item->marker->needed_by_count = 0;
    g_assert_true(ldg_document_check(document, NULL, NULL));

    ldg_item_list_append(items_of(document), ldg_item_new(LDG_ITEM_OBJECT));
    ldg_document_derive_ids(document);
    assert_unsound(document, "items[2].model: the level does not define it");
    ldg_document_add_model(document, "twin");
    ldg_document_add_model(document, "twin");
    assert_unsound(document, "models[1]: it needs a name of its own");
}

static void the_check_holds_to_a_limit_from_both_sides(void)
{
    g_autoptr(LdgDocument) document = ldg_document_new("/game");
    for (LdgId id = 1; id <= 10000; id++)
        ldg_document_add_layer(document, NULL)->id = id;
    g_assert_true(ldg_document_check(document, NULL, NULL));
    ldg_document_add_layer(document, NULL)->id = 10001;
    assert_unsound(document, "more layers than the limit of 10000");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/document/an-edit-leaves-the-original-and-shares-the-rest",
                    an_edit_leaves_the_original_and_shares_the_rest);
    g_test_add_func("/level/document/a-copied-list-grows-alone", a_copied_list_grows_alone);
    g_test_add_func("/level/document/derived-ids-count-from-one", derived_ids_count_from_one);
    g_test_add_func("/level/document/additions-get-ids-that-repeat-and-do-not-collide",
                    additions_get_ids_that_repeat_and_do_not_collide);
    g_test_add_func("/level/document/the-check-finds-what-code-can-get-wrong",
                    the_check_finds_what_code_can_get_wrong);
    g_test_add_func("/level/document/the-check-holds-to-a-limit-from-both-sides",
                    the_check_holds_to_a_limit_from_both_sides);
    return g_test_run();
}
