#include "mockup.h"

#include "document_check.h"

LdgEdit *mockup_begin(const char *folder)
{
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    ldg_document_add_model(document, "crate")->size = (LdgPoint){20 * LDG_PIXEL, 10 * LDG_PIXEL};
    ldg_document_add_kind(document, "guard");
    ldg_document_add_layer(document, "Back");
    ldg_document_add_layer(document, "Front");
    ldg_document_derive_ids(document);
    return ldg_edit_begin(document);
}

LdgId mockup_add(LdgEdit *edit, LdgItemType type, int x, int y)
{
    static const LdgPoint triangle[] = {{0, 0}, {40 * LDG_PIXEL, 0}, {0, 30 * LDG_PIXEL}};
    LdgItem *item = ldg_item_new(type);
    item->transform.position = (LdgPoint){x * LDG_PIXEL, y * LDG_PIXEL};
    if (type == LDG_ITEM_POLYGON) {
        item->polygon->points = g_memdup2(triangle, sizeof triangle);
        item->polygon->point_count = G_N_ELEMENTS(triangle);
    }
    return ldg_edit_add_item(edit, (LdgLocation){0, LDG_NO_INDEX}, item);
}

const LdgDocument *mockup_step(LdgEdit **edit)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_edit_finish(*edit, &error);
    g_assert_no_error(error);
    ldg_document_check(document, NULL, &error);
    g_assert_no_error(error);
    ldg_edit_free(*edit);
    *edit = ldg_edit_begin(document);
    return ldg_edit_peek(*edit);
}

const LdgItem *mockup_item(const LdgEdit *edit, LdgId id)
{
    return ldg_document_locate(ldg_edit_peek(edit), id, NULL);
}

void mockup_send_via(LdgEdit *edit, LdgId character, LdgIds markers)
{
    LdgPatrol *patrol = &ldg_edit_item(edit, character)->character->patrol;
    g_free(patrol->via);
    patrol->via = g_memdup2(markers.ids, markers.count * sizeof(LdgId));
    patrol->via_count = markers.count;
}

void mockup_assert_at(const LdgEdit *edit, LdgId id, int x, int y)
{
    LdgPoint place = mockup_item(edit, id)->transform.position;
    g_assert_cmpint(place.x, ==, (int64_t)x * LDG_PIXEL);
    g_assert_cmpint(place.y, ==, (int64_t)y * LDG_PIXEL);
}

void mockup_assert_order(const LdgEdit *edit, uint32_t layer, LdgIds items)
{
    const LdgItemList *list = ldg_document_layer(ldg_edit_peek(edit), layer)->items;
    g_assert_cmpuint(ldg_item_list_count(list), ==, items.count);
    for (uint32_t i = 0; i < items.count; i++)
        g_assert_cmphex(ldg_item_list_get(list, i)->id, ==, items.ids[i]);
}
