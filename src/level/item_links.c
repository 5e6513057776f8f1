#include "item_links.h"

#include "fields.h"
#include "messages.h"

#include <string.h>

static const char *describe(const LdgDocument *document, const LdgItem *item)
{
    switch (item->type) {
    case LDG_ITEM_OBJECT:
    case LDG_ITEM_DECAL:
        return ((LdgModel *)g_ptr_array_index(document->models, ldg_item_model(item)))->name;
    case LDG_ITEM_CHARACTER:
        return ((LdgKind *)g_ptr_array_index(document->kinds, item->character->kind))->name;
    case LDG_ITEM_MARKER:
        return _("Marker");
    default:
        return _("Polygon");
    }
}

char *ldg_item_dup_link_text(const LdgDocument *document, const LdgItem *item)
{
    return item->name ? g_strdup(item->name)
                      : g_strdup_printf("%s " LDG_ID_FORMAT, describe(document, item), item->id);
}

static bool matches(const LdgDocument *document, const LdgItem *item, const char *folded_search)
{
    g_autofree char *text =
        g_strdup_printf("%s\n%s " LDG_ID_FORMAT "\n%s", item->name ? item->name : "",
                        describe(document, item), item->id, ldg_item_classes[item->type].name);
    g_autofree char *folded =
        g_str_is_ascii(text) ? g_ascii_strdown(text, -1) : g_utf8_casefold(text, -1);
    return strstr(folded, folded_search) != NULL;
}

static bool is_of_type(const LdgItem *item, int type)
{
    return type == LDG_ITEM_POLYGON ? ldg_item_has_face(item)
                                    : type == LDG_ANY_ITEM_TYPE || (int)item->type == type;
}

GPtrArray *ldg_document_find_link_targets(const LdgDocument *document, int type, const char *search,
                                          uint32_t limit)
{
    g_autofree char *folded = g_strstrip(g_utf8_casefold(search, -1));
    GPtrArray *found = g_ptr_array_new();
    for (int wants_name = 1; wants_name >= 0; wants_name--) {
        for (uint32_t layer = 0; layer < document->layers->len; layer++) {
            const LdgItemList *items = ((LdgDocumentLayer *)document->layers->pdata[layer])->items;
            for (uint32_t i = 0; i < ldg_item_list_count(items) && found->len < limit; i++) {
                const LdgItem *item = ldg_item_list_get(items, i);
                if ((item->name != NULL) == wants_name && is_of_type(item, type) &&
                    matches(document, item, folded))
                    g_ptr_array_add(found, (void *)item);
            }
        }
    }
    return found;
}

/* False for an item that is gone, or has no such list. */
static bool find_links(const LdgDocument *document, LdgId id, LdgReferenceList list, LdgIds *links)
{
    const LdgItem *item = ldg_document_locate(document, id, NULL);
    LdgReferences own;
    if (!item || !ldg_item_references(item, list, &own))
        return false;
    *links = (LdgIds){*own.ids, *own.count};
    return true;
}

static bool are_equal(LdgIds a, LdgIds b)
{
    return a.count == b.count && (!a.count || memcmp(a.ids, b.ids, a.count * sizeof *a.ids) == 0);
}

bool ldg_items_get_links(const LdgDocument *document, LdgIds items, LdgReferenceList list,
                         LdgIds *links, bool *is_mixed)
{
    bool has_any = *is_mixed = false;
    for (uint32_t i = 0; i < items.count && !*is_mixed; i++) {
        LdgIds its;
        if (!find_links(document, items.ids[i], list, &its))
            continue;
        if (!has_any)
            *links = its;
        has_any = true;
        *is_mixed = !are_equal(*links, its);
    }
    return has_any;
}

void ldg_edit_set_links(LdgEdit *edit, LdgIds items, LdgReferenceList list, LdgIds links)
{
    if ((list == LDG_LIST_AIM || list == LDG_LIST_ON) && links.count > 1)
        links = (LdgIds){&links.ids[links.count - 1], 1};
    for (uint32_t i = 0; i < items.count; i++) {
        LdgIds old;
        LdgReferences own;
        if (!find_links(ldg_edit_peek(edit), items.ids[i], list, &old) || are_equal(links, old) ||
            !ldg_item_references(ldg_edit_item(edit, items.ids[i]), list, &own))
            continue;
        g_free(*own.ids);
        *own.ids = g_memdup2(links.ids, links.count * sizeof *links.ids);
        *own.count = links.count;
    }
}
