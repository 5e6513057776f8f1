#include "selectable.h"

static void add_object(LdgDocumentLayer *layer, LdgId id, uint32_t model)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
    item->object->model = model;
    item->id = id;
    item->locked = id == 4;
    item->hidden = id == 5;
    ldg_item_list_append(layer->items, item);
}

/* Crates but for 2. Of them 4 is locked, 5 is hidden, and the layer of 6 is locked. */
static LdgDocument *new_yard(void)
{
    LdgDocument *document = ldg_document_new("/");
    ldg_document_add_model(document, "crate");
    ldg_document_add_model(document, "barrel");
    LdgDocumentLayer *open = ldg_document_add_layer(document, "Open");
    for (LdgId id = 1; id <= 5; id++)
        add_object(open, id, id == 2);
    LdgDocumentLayer *locked = ldg_document_add_layer(document, "Locked");
    locked->locked = true;
    add_object(locked, 6, 0);
    return document;
}

static void assert_ids(GArray *taken, const char *digits)
{
    g_autoptr(GArray) ids = taken;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < ids->len; i++)
        g_string_append_printf(text, "%d", (int)g_array_index(ids, LdgId, i));
    g_assert_cmpstr(text->str, ==, digits);
}

static void leaves_out_what_is_locked_or_hidden(void)
{
    g_autoptr(LdgDocument) yard = new_yard();
    const LdgId ids[] = {3, 4, 5, 6};
    assert_ids(ldg_document_list_selectable(yard, (LdgIds){0}), "123");
    assert_ids(ldg_document_list_selectable(yard, (LdgIds){ids, 1}), "12");
    assert_ids(ldg_document_list_same_model(yard, (LdgIds){ids, 1}), "13");
    assert_ids(ldg_document_list_unlocked(yard, (LdgIds){ids, 4}), "35");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/selectable/leaves-out-what-is-locked-or-hidden",
                    leaves_out_what_is_locked_or_hidden);
    return g_test_run();
}
