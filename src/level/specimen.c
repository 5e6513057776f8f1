#include "specimen.h"

#include "fixed.h"
#include "item_geometry.h"

static void share(GPtrArray **own, GPtrArray *other)
{
    g_ptr_array_unref(*own);
    *own = g_ptr_array_ref(other);
}

static LdgDocument *new_specimen(const LdgDocument *document, LdgItemList **items)
{
    LdgDocument *specimen = ldg_document_new(document->folder);
    specimen->filter = document->filter;
    ldg_animations_unref(specimen->animations);
    specimen->animations = ldg_animations_ref(document->animations);
    share(&specimen->libraries, document->libraries);
    share(&specimen->models, document->models);
    share(&specimen->kinds, document->kinds);
    share(&specimen->receivers, document->receivers);
    share(&specimen->prefabs, document->prefabs);
    *items = ldg_document_add_layer(specimen, NULL)->items;
    return specimen;
}

LdgDocument *ldg_specimen_of_model(const LdgDocument *document, uint32_t model, LdgScale scale_x,
                                   LdgScale scale_y)
{
    LdgItemList *items;
    LdgDocument *specimen = new_specimen(document, &items);
    LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
    item->object->model = model;
    item->transform.scale_x = scale_x;
    item->transform.scale_y = scale_y;
    ldg_item_list_append(items, item);
    ldg_document_derive_ids(specimen);
    return specimen;
}

LdgDocument *ldg_specimen_of_prefab(const LdgDocument *document, uint32_t index)
{
    const LdgPrefab *prefab = g_ptr_array_index(document->prefabs, index);
    LdgItemList *items;
    LdgDocument *specimen = new_specimen(document, &items);
    for (uint32_t i = 0; i < ldg_item_list_count(prefab->items); i++)
        ldg_item_list_append(items, ldg_item_ref(ldg_item_list_get(prefab->items, i)));
    ldg_document_derive_ids(specimen);
    return specimen;
}

LdgDocument *ldg_specimen_of_artwork(const LdgDocument *document, LdgArtwork artwork,
                                     GError **error)
{
    g_autoptr(LdgEdit) edit = ldg_edit_begin(document);
    uint32_t model = ldg_edit_adopt_artwork(edit, artwork, LDG_FIT_BOX, LDG_COLLISION_NONE, error);
    g_autoptr(LdgDocument) adopted = model != LDG_NO_INDEX ? ldg_edit_finish(edit, error) : NULL;
    return adopted ? ldg_specimen_of_model(adopted, model, LDG_SCALE_ONE, LDG_SCALE_ONE) : NULL;
}

const LdgItemList *ldg_specimen_get_items(const LdgDocument *specimen)
{
    return ((const LdgDocumentLayer *)g_ptr_array_index(specimen->layers, 0))->items;
}

LdgBox ldg_specimen_bounds(const LdgDocument *specimen)
{
    const LdgItemList *items = ldg_specimen_get_items(specimen);
    LdgBox bounds = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
        bounds = ldg_box_union(bounds, ldg_item_bounds(specimen, ldg_item_list_get(items, i)));
    return ldg_box_is_empty(bounds) ? (LdgBox){0} : bounds;
}

static const char *get_name(const GPtrArray *definitions, uint32_t index)
{
    return ((const LdgDefinition *)g_ptr_array_index(definitions, index))->name;
}

uint32_t ldg_track_definition(const GPtrArray *before, uint32_t index, const GPtrArray *after)
{
    for (uint32_t i = 0; i < after->len; i++)
        if (g_str_equal(get_name(after, i), get_name(before, index)))
            return i;
    return after->len == before->len ? index : LDG_NO_INDEX;
}
