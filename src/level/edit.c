#include "edit.h"

#include "edit_check.h"
#include "following.h"
#include "item_list.h"
#include "references.h"

#include <string.h>

struct LdgEdit {
    LdgDocument *base;
    LdgDocument *draft; /* NULL until something is touched */
    GHashTable *own;    /* a set of the items and definitions that only the draft has */
    LdgFollowing *following;
    LdgFinder finder;
};

LdgEdit *ldg_edit_begin(const LdgDocument *document)
{
    LdgEdit *edit = g_new(LdgEdit, 1);
    *edit = (LdgEdit){.base = ldg_document_ref(document),
                      .own = g_hash_table_new(NULL, NULL),
                      .following = ldg_following_new()};
    return edit;
}

void ldg_edit_free(LdgEdit *edit)
{
    ldg_document_unref(edit->base);
    g_clear_pointer(&edit->draft, ldg_document_unref);
    g_hash_table_unref(edit->own);
    ldg_following_free(edit->following);
    g_free(edit);
}

const LdgDocument *ldg_edit_peek(const LdgEdit *edit)
{
    return edit->draft ? edit->draft : edit->base;
}

const LdgDocument *ldg_edit_get_base(const LdgEdit *edit)
{
    return edit->base;
}

static LdgDocument *touch(LdgEdit *edit)
{
    if (!edit->draft)
        edit->draft = ldg_document_copy_lightly(edit->base);
    return edit->draft;
}

static bool have_same_entries(const GPtrArray *a, const GPtrArray *b)
{
    return a->len == b->len &&
           (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof(void *)) == 0);
}

LdgDocument *ldg_edit_finish(LdgEdit *edit, GError **error)
{
    if (!edit->draft)
        return ldg_document_ref(edit->base);
    ldg_following_finish(edit->following, edit);
    for (uint32_t i = 0; i < edit->draft->layers->len; i++)
        ldg_item_list_settle(ldg_document_layer(edit->draft, i)->items);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++) {
        GPtrArray *old = ldg_document_definitions(edit->base, type);
        GPtrArray *now = ldg_document_definitions(edit->draft, type);
        if (now != old && have_same_entries(now, old))
            ldg_document_take_definitions(edit->draft, type, g_ptr_array_ref(old));
    }
    bool sound = ldg_document_check_change(edit->base, edit->draft, error);
    return sound ? ldg_document_ref(edit->draft) : NULL;
}

LdgId ldg_edit_new_id(G_GNUC_UNUSED LdgEdit *edit)
{
    static GMutex lock;
    static LdgId last;
    g_mutex_lock(&lock);
    if (!last)
        last = (LdgId)g_random_int_range(1, INT32_MAX) << 32;
    LdgId id = ++last;
    g_mutex_unlock(&lock);
    return id;
}

/* ---- Items ---- */

const LdgItem *ldg_document_locate(const LdgDocument *document, LdgId id, LdgLocation *location)
{
    for (uint32_t layer = 0; layer < document->layers->len; layer++) {
        const LdgItemList *items = ldg_document_layer(document, layer)->items;
        uint32_t index = ldg_item_list_find(items, id);
        if (index == LDG_NO_INDEX)
            continue;
        if (location)
            *location = (LdgLocation){layer, index};
        return ldg_item_list_get(items, index);
    }
    return NULL;
}

static int compare_locations(const void *first, const void *second)
{
    LdgLocation a = ((const LdgLocatedItem *)first)->location;
    LdgLocation b = ((const LdgLocatedItem *)second)->location;
    return a.layer != b.layer ? (int)a.layer - (int)b.layer : (int)a.index - (int)b.index;
}

GArray *ldg_document_locate_all(const LdgDocument *document, LdgIds items)
{
    GArray *all = g_array_sized_new(FALSE, FALSE, sizeof(LdgLocatedItem), items.count);
    for (uint32_t i = 0; i < items.count; i++) {
        LdgLocatedItem found;
        found.item = ldg_document_locate(document, items.ids[i], &found.location);
        if (found.item)
            g_array_append_val(all, found);
    }
    g_array_sort(all, compare_locations);
    LdgLocatedItem *found = (void *)all->data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->len; i++)
        if (count == 0 || found[i].item != found[count - 1].item)
            found[count++] = found[i];
    return g_array_set_size(all, count);
}

static LdgItemList *touch_items(LdgEdit *edit, uint32_t layer)
{
    return ldg_edit_layer(edit, layer)->items;
}

static LdgItem *set_item(LdgEdit *edit, LdgLocation location, LdgItem *item)
{
    LdgItemList *items = touch_items(edit, location.layer);
    g_hash_table_remove(edit->own, ldg_item_list_get(items, location.index));
    g_hash_table_add(edit->own, item);
    ldg_item_list_set(items, location.index, item);
    ldg_item_list_unsettle(items, location.index);
    return item;
}

static LdgItem *own_item(LdgEdit *edit, LdgLocation location)
{
    const LdgItem *item = ldg_item_list_get(touch_items(edit, location.layer), location.index);
    ldg_following_note(edit->following, item);
    return g_hash_table_contains(edit->own, item) ? (LdgItem *)item
                                                  : set_item(edit, location, ldg_item_copy(item));
}

void ldg_edit_replace_item(LdgEdit *edit, LdgItem *item)
{
    LdgLocation location;
    const LdgItem *old = ldg_document_locate(ldg_edit_peek(edit), item->id, &location);
    g_return_if_fail(old);
    ldg_following_note(edit->following, old);
    ldg_following_pin(edit->following, item);
    set_item(edit, location, item);
}

LdgItem *ldg_edit_item(LdgEdit *edit, LdgId id)
{
    LdgLocation location;
    if (!ldg_document_locate(ldg_edit_peek(edit), id, &location))
        g_return_val_if_reached(NULL);
    return own_item(edit, location);
}

bool ldg_edit_has_added(const LdgEdit *edit, LdgId id)
{
    return !ldg_document_locate(edit->base, id, NULL);
}

static void insert_item(LdgEdit *edit, LdgLocation location, LdgItem *item)
{
    LdgItemList *items = touch_items(edit, location.layer);
    uint32_t index = MIN(location.index, ldg_item_list_count(items));
    g_hash_table_add(edit->own, item);
    ldg_item_list_insert(items, index, item);
    ldg_item_list_unsettle(items, index);
}

LdgId ldg_edit_add_item(LdgEdit *edit, LdgLocation location, LdgItem *item)
{
    if (!item->id)
        item->id = ldg_edit_new_id(edit);
    ldg_following_pin(edit->following, item);
    insert_item(edit, location, item);
    return item->id;
}

/* Gives whether any of `ids` is gone from `items`, or else from `document`. With `drop`, takes
 * those out. */
static bool find_gone(const LdgDocument *document, const LdgItemList *items, LdgId *ids,
                      uint32_t *count, bool drop)
{
    uint32_t kept = 0, all = *count;
    for (uint32_t i = 0; i < all; i++) {
        bool is_there = items ? ldg_item_list_find(items, ids[i]) != LDG_NO_INDEX
                              : ldg_document_locate(document, ids[i], NULL) != NULL;
        if (is_there && drop)
            ids[kept] = ids[i];
        kept += is_there;
    }
    if (drop)
        *count = kept;
    return kept < all;
}

static bool find_gone_in(const LdgDocument *document, const LdgItemList *items, const LdgItem *item,
                         bool drop)
{
    bool any = false;
    LdgReferences own;
    for (LdgReferenceList list = 0; list < LDG_LIST_COUNT; list++)
        if (ldg_item_references(item, list, &own))
            any |= find_gone(document, items, *own.ids, own.count, drop);
    return any;
}

static void drop_references(LdgEdit *edit, LdgItemType holder)
{
    g_autoptr(GPtrArray) holders = ldg_document_search(edit->draft, LDG_TRAIT_TYPE, holder);
    for (uint32_t i = 0; i < holders->len; i++) {
        const LdgItem *item = holders->pdata[i];
        if (find_gone_in(edit->draft, NULL, item, false))
            find_gone_in(edit->draft, NULL, ldg_edit_item(edit, item->id), true);
    }
}

void ldg_edit_remove_items(LdgEdit *edit, LdgIds items)
{
    g_autoptr(GArray) all = ldg_document_locate_all(ldg_edit_peek(edit), items);
    bool characters = false, markers = false;
    for (uint32_t i = all->len; i-- > 0;) {
        LdgLocatedItem found = g_array_index(all, LdgLocatedItem, i);
        characters |= found.item->type == LDG_ITEM_CHARACTER;
        markers |= found.item->type == LDG_ITEM_MARKER;
        g_hash_table_remove(edit->own, found.item);
        ldg_item_list_remove(touch_items(edit, found.location.layer), found.location.index);
    }
    if (characters || markers)
        drop_references(edit, LDG_ITEM_MARKER);
    if (markers)
        drop_references(edit, LDG_ITEM_CHARACTER);
}

void ldg_edit_move_items(LdgEdit *edit, LdgIds items, LdgLocation location)
{
    const LdgDocument *document = ldg_edit_peek(edit);
    g_autoptr(GArray) all = ldg_document_locate_all(document, items);
    LdgLocatedItem *found = (void *)all->data;
    uint32_t before = MIN(location.index,
                          ldg_item_list_count(ldg_document_layer(document, location.layer)->items));
    location.index = before;
    for (uint32_t i = 0; i < all->len; i++)
        location.index -=
            found[i].location.layer == location.layer && found[i].location.index < before;
    bool stay = true;
    for (uint32_t i = 0; i < all->len; i++)
        stay &= found[i].location.layer == location.layer &&
                found[i].location.index == location.index + i;
    if (stay)
        return;

    for (uint32_t i = all->len; i-- > 0;) {
        found[i].item = ldg_item_ref(own_item(edit, found[i].location));
        ldg_item_list_remove(touch_items(edit, found[i].location.layer), found[i].location.index);
    }
    for (uint32_t i = 0; i < all->len; i++, location.index++)
        insert_item(edit, location, (LdgItem *)found[i].item);
}

/* ---- Decals ---- */

void ldg_edit_catch_up_decals(LdgEdit *edit)
{
    ldg_following_catch_up(edit->following, edit);
}

void ldg_edit_rehost(LdgEdit *edit, LdgId decal)
{
    touch(edit);
    ldg_following_unsettle(edit->following, decal);
}

void ldg_edit_set_finder(LdgEdit *edit, LdgFinder finder)
{
    edit->finder = finder;
}

LdgFinder ldg_edit_get_finder(const LdgEdit *edit)
{
    return edit->finder;
}

/* ---- Layers ---- */

LdgDocumentLayer *ldg_edit_layer(LdgEdit *edit, uint32_t layer)
{
    g_assert(layer < ldg_edit_peek(edit)->layers->len);
    return g_ptr_array_index(touch(edit)->layers, layer);
}

LdgDocumentLayer *ldg_edit_add_layer(LdgEdit *edit, uint32_t at, const char *name)
{
    LdgDocumentLayer *layer = ldg_document_add_layer(touch(edit), name);
    layer->id = ldg_edit_new_id(edit);
    ldg_edit_move_layer(edit, edit->draft->layers->len - 1, at);
    return layer;
}

void ldg_edit_remove_layer(LdgEdit *edit, uint32_t layer)
{
    const LdgItemList *items = touch_items(edit, layer);
    for (uint32_t i = 0; g_hash_table_size(edit->own) && i < ldg_item_list_count(items); i++)
        g_hash_table_remove(edit->own, ldg_item_list_get(items, i));
    g_ptr_array_remove_index(edit->draft->layers, layer);
    drop_references(edit, LDG_ITEM_MARKER);
    drop_references(edit, LDG_ITEM_CHARACTER);
}

void ldg_edit_move_layer(LdgEdit *edit, uint32_t from, uint32_t to)
{
    to = MIN(to, ldg_edit_peek(edit)->layers->len - 1);
    if (from == to)
        return;
    GPtrArray *layers = touch(edit)->layers;
    g_ptr_array_insert(layers, (int)to, g_ptr_array_steal_index(layers, from));
}

uint32_t ldg_document_find_layer(const LdgDocument *document, LdgId id)
{
    for (uint32_t i = 0; i < document->layers->len; i++)
        if (ldg_document_layer(document, i)->id == id)
            return i;
    return LDG_NO_INDEX;
}

/* ---- Definitions ---- */

static void *ref_definition(const void *definition, G_GNUC_UNUSED void *data)
{
    return g_atomic_rc_box_acquire((void *)definition);
}

static GPtrArray *touch_definitions(LdgEdit *edit, LdgDefinitionType type)
{
    GPtrArray *shared = ldg_document_definitions(edit->base, type);
    if (ldg_document_definitions(touch(edit), type) == shared)
        ldg_document_take_definitions(edit->draft, type,
                                      g_ptr_array_copy(shared, ref_definition, NULL));
    return ldg_document_definitions(edit->draft, type);
}

void *ldg_edit_definition(LdgEdit *edit, LdgDefinitionType type, uint32_t index)
{
    GPtrArray *definitions = touch_definitions(edit, type);
    g_assert(index < definitions->len);
    if (!g_hash_table_contains(edit->own, definitions->pdata[index]))
        g_hash_table_add(edit->own, ldg_document_detach_definition(edit->draft, type, index));
    return definitions->pdata[index];
}

void ldg_edit_rename_definition(LdgEdit *edit, LdgDefinitionType type, uint32_t index,
                                const char *name)
{
    const GPtrArray *definitions = touch_definitions(edit, type);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < definitions->len; i++) {
        char *other = ((LdgDefinition *)definitions->pdata[i])->name;
        if (i != index && other && g_str_has_prefix(other, name))
            g_hash_table_add(taken, other);
    }
    char *free_name = g_strdup(name);
    for (uint32_t number = 2; g_hash_table_contains(taken, free_name); number++) {
        g_free(free_name);
        free_name = g_strdup_printf("%s %u", name, number);
    }
    LdgDefinition *definition = ldg_edit_definition(edit, type, index);
    g_free(definition->name);
    definition->name = free_name;
}

static uint32_t adopt_last(LdgEdit *edit, LdgDefinitionType type, void *definition)
{
    uint32_t index = ldg_document_definitions(edit->draft, type)->len - 1;
    g_hash_table_add(edit->own, definition);
    ldg_edit_rename_definition(edit, type, index, ((LdgDefinition *)definition)->name);
    return index;
}

uint32_t ldg_edit_add_definition(LdgEdit *edit, LdgDefinitionType type, const void *definition)
{
    touch_definitions(edit, type);
    return adopt_last(edit, type, ldg_document_add_copy(edit->draft, type, definition));
}

/* Where an item says which definition of this type it uses, or NULL. */
static uint32_t *find_use(const LdgItem *item, LdgDefinitionType type)
{
    if (type == LDG_DEFINITION_MODEL && item->type == LDG_ITEM_OBJECT)
        return &item->object->model;
    if (type == LDG_DEFINITION_MODEL && item->type == LDG_ITEM_DECAL)
        return &item->decal->model;
    if (type == LDG_DEFINITION_KIND && item->type == LDG_ITEM_CHARACTER)
        return &item->character->kind;
    if (type == LDG_DEFINITION_KIND && item->type == LDG_ITEM_MARKER &&
        item->marker->becomes != LDG_NO_INDEX)
        return &item->marker->becomes;
    if (type == LDG_DEFINITION_PREFAB && item->prefab != LDG_NO_INDEX)
        return (uint32_t *)&item->prefab;
    return NULL;
}

static void withdraw_from_layers(LdgEdit *edit, LdgDefinitionType type, uint32_t index)
{
    g_autoptr(GArray) users = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (LdgLocation at = {0}; at.layer < edit->draft->layers->len; at.layer++) {
        const LdgItemList *items = touch_items(edit, at.layer);
        for (at.index = 0; at.index < ldg_item_list_count(items); at.index++) {
            const LdgItem *item = ldg_item_list_get(items, at.index);
            const uint32_t *use = find_use(item, type);
            if (!use || *use < index)
                continue;
            if (*use > index) {
                --*find_use(own_item(edit, at), type);
            } else if (type == LDG_DEFINITION_PREFAB) {
                own_item(edit, at)->prefab = LDG_NO_INDEX;
                own_item(edit, at)->member = 0;
            } else if (item->type == LDG_ITEM_MARKER) {
                own_item(edit, at)->marker->becomes = LDG_NO_INDEX;
            } else {
                g_array_append_val(users, item->id);
            }
        }
    }
    ldg_edit_remove_items(edit, ldg_ids_of(users));
}

static LdgItemList *touch_members(LdgEdit *edit, uint32_t prefab)
{
    return ((LdgPrefab *)ldg_edit_definition(edit, LDG_DEFINITION_PREFAB, prefab))->items;
}

static void withdraw_from_prefab(LdgEdit *edit, uint32_t prefab, LdgDefinitionType type,
                                 uint32_t index)
{
    LdgItemList *items = ((LdgPrefab *)edit->draft->prefabs->pdata[prefab])->items;
    for (uint32_t i = ldg_item_list_count(items); i-- > 0;) {
        const uint32_t *use = find_use(ldg_item_list_get(items, i), type);
        if (!use || *use < index)
            continue;
        items = touch_members(edit, prefab);
        bool is_gone = *use == index;
        if (is_gone && ldg_item_list_get(items, i)->type != LDG_ITEM_MARKER) {
            ldg_item_list_remove(items, i);
            continue;
        }
        LdgItem *copy = ldg_item_copy(ldg_item_list_get(items, i));
        uint32_t *own = find_use(copy, type);
        *own = is_gone ? LDG_NO_INDEX : *own - 1;
        ldg_item_list_set(items, i, copy);
    }
    for (uint32_t i = ldg_item_list_count(items); i-- > 0;) {
        if (!find_gone_in(edit->draft, items, ldg_item_list_get(items, i), false))
            continue;
        items = touch_members(edit, prefab);
        if (ldg_item_list_get(items, i)->type == LDG_ITEM_DECAL) {
            ldg_item_list_remove(items, i);
            continue;
        }
        LdgItem *copy = ldg_item_copy(ldg_item_list_get(items, i));
        find_gone_in(edit->draft, items, copy, true);
        ldg_item_list_set(items, i, copy);
    }
}

void ldg_edit_remove_definition(LdgEdit *edit, LdgDefinitionType type, uint32_t index)
{
    GPtrArray *definitions = touch_definitions(edit, type);
    withdraw_from_layers(edit, type, index);
    for (uint32_t i = 0; i < edit->draft->prefabs->len; i++)
        withdraw_from_prefab(edit, i, type, index);
    g_hash_table_remove(edit->own, definitions->pdata[index]);
    g_ptr_array_remove_index(definitions, index);
}

LdgModel *ldg_edit_model(LdgEdit *edit, uint32_t model)
{
    return ldg_edit_definition(edit, LDG_DEFINITION_MODEL, model);
}

LdgKind *ldg_edit_kind(LdgEdit *edit, uint32_t kind)
{
    return ldg_edit_definition(edit, LDG_DEFINITION_KIND, kind);
}

uint32_t ldg_edit_add_model(LdgEdit *edit, const char *name)
{
    touch_definitions(edit, LDG_DEFINITION_MODEL);
    return adopt_last(edit, LDG_DEFINITION_MODEL, ldg_document_add_model(edit->draft, name));
}

uint32_t ldg_edit_add_kind(LdgEdit *edit, const char *name)
{
    touch_definitions(edit, LDG_DEFINITION_KIND);
    return adopt_last(edit, LDG_DEFINITION_KIND, ldg_document_add_kind(edit->draft, name));
}

void ldg_edit_remove_model(LdgEdit *edit, uint32_t model)
{
    ldg_edit_remove_definition(edit, LDG_DEFINITION_MODEL, model);
}

void ldg_edit_remove_kind(LdgEdit *edit, uint32_t kind)
{
    ldg_edit_remove_definition(edit, LDG_DEFINITION_KIND, kind);
}

LdgDocument *ldg_edit_level(LdgEdit *edit)
{
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        touch_definitions(edit, type);
    return edit->draft;
}
