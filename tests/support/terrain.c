#include "terrain.h"

#include "vertices.h"

LdgEdit *terrain_begin(void)
{
    g_autoptr(LdgDocument) document = ldg_document_new("/levels");
    ldg_document_add_layer(document, "ground");
    ldg_document_derive_ids(document);
    return ldg_edit_begin(document);
}

void terrain_finish(LdgEdit *edit)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_edit_finish(edit, &error);
    g_assert_no_error(error);
    g_assert_nonnull(document);
}

GArray *terrain_ring(double left, double top, double right, double bottom)
{
    LdgPoint corners[] = {AT(left, top), AT(right, top), AT(right, bottom), AT(left, bottom)};
    return g_array_append_vals(g_array_new(false, false, sizeof(LdgPoint)), corners, 4);
}

LdgItem *terrain_box(LdgEdit *edit, double left, double top, double right, double bottom)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_POLYGON);
    item->polygon->points = (void *)g_array_free(terrain_ring(left, top, right, bottom), false);
    item->polygon->point_count = 4;
    return ldg_edit_item(edit, ldg_edit_add_item(edit, (LdgLocation){0, LDG_NO_INDEX}, item));
}

const LdgItem *terrain_item(const LdgEdit *edit, LdgId id)
{
    return ldg_document_locate(ldg_edit_peek(edit), id, NULL);
}

uint32_t terrain_vertex(const LdgItem *item, LdgPoint place)
{
    for (uint32_t i = 0; i < item->polygon->point_count; i++)
        if (ldg_point_distance(ldg_vertex_place(item, i), place) <= 10)
            return i;
    g_assert_not_reached();
}
