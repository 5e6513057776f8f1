#include "property_edits.h"

#include "messages.h"
#include "receiver_edits.h"
#include "wording.h"

typedef struct {
    const char *text, *declares;
} Texts;

const char *ldg_item_declares(const LdgDocument *document, const LdgItem *item)
{
    if (item->type == LDG_ITEM_OBJECT)
        return ((LdgModel *)g_ptr_array_index(document->models, item->object->model))->declares;
    if (item->type == LDG_ITEM_CHARACTER)
        return ((LdgKind *)g_ptr_array_index(document->kinds, item->character->kind))->declares;
    return NULL;
}

static uint32_t count_owners(LdgOwner owner)
{
    return owner.type == LDG_OWNER_ITEMS ? owner.items.count : 1;
}

/* Of the nth of them. Returns false if that is gone. */
static bool get_texts(const LdgDocument *document, LdgOwner owner, uint32_t n, Texts *texts)
{
    *texts = (Texts){0};
    switch (owner.type) {
    case LDG_OWNER_LEVEL:
        texts->text = document->properties;
        return true;
    case LDG_OWNER_LAYER:
        texts->text = ldg_document_layer(document, owner.index)->properties;
        return true;
    case LDG_OWNER_RECEIVER:
        texts->text = ldg_document_receiver(document, owner.index)->properties;
        return true;
    case LDG_OWNER_MODEL:
    case LDG_OWNER_MODEL_ITSELF: {
        const LdgModel *model = document->models->pdata[owner.index];
        texts->text = owner.type == LDG_OWNER_MODEL ? model->declares : model->properties;
        return true;
    }
    case LDG_OWNER_KIND:
    case LDG_OWNER_KIND_ITSELF: {
        const LdgKind *kind = document->kinds->pdata[owner.index];
        texts->text = owner.type == LDG_OWNER_KIND ? kind->declares : kind->properties;
        return true;
    }
    default: {
        const LdgItem *item = ldg_document_locate(document, owner.items.ids[n], NULL);
        if (item)
            *texts = (Texts){item->properties, ldg_item_declares(document, item)};
        return item != NULL;
    }
    }
}

static char **edit_text(LdgEdit *edit, LdgOwner owner, uint32_t n)
{
    switch (owner.type) {
    case LDG_OWNER_LEVEL:
        return &ldg_edit_level(edit)->properties;
    case LDG_OWNER_LAYER:
        return &ldg_edit_layer(edit, owner.index)->properties;
    case LDG_OWNER_MODEL_ITSELF:
        return &ldg_edit_model(edit, owner.index)->properties;
    case LDG_OWNER_KIND_ITSELF:
        return &ldg_edit_kind(edit, owner.index)->properties;
    case LDG_OWNER_RECEIVER:
        return &ldg_edit_receiver(edit, owner.index)->properties;
    case LDG_OWNER_MODEL:
        return &ldg_edit_model(edit, owner.index)->declares;
    case LDG_OWNER_KIND:
        return &ldg_edit_kind(edit, owner.index)->declares;
    default:
        return &ldg_edit_item(edit, owner.items.ids[n])->properties;
    }
}

/* Many items have the same texts, which are then parsed once. */

static guint hash_texts(const void *key)
{
    const Texts *texts = key;
    return (texts->text ? g_str_hash(texts->text) : 0) ^ g_direct_hash(texts->declares);
}

static gboolean texts_equal(const void *first, const void *second)
{
    const Texts *a = first, *b = second;
    return a->declares == b->declares && g_strcmp0(a->text, b->text) == 0;
}

/* ---- Listing ---- */

static void merge(LdgProperty *shared, const LdgProperty *other)
{
    shared->is_declared |= other->is_declared;
    shared->is_stored |= other->is_stored;
    if (!ldg_property_is_like(shared, other)) {
        shared->type = LDG_PROPERTY_OTHER;
        shared->is_list = false;
        g_clear_pointer(&shared->choices, g_strfreev);
        g_array_set_size(shared->values, 1);
    }
    for (int part = 0; part < 2; part++)
        shared->is_mixed[part] |= shared->type == LDG_PROPERTY_POINT && !shared->is_list
                                      ? ldg_property_value(shared, 0)->numbers[part] !=
                                            ldg_property_value(other, 0)->numbers[part]
                                      : !ldg_property_equal(shared, other);
}

typedef struct {
    LdgProperty *property;
    uint32_t count; /* of the different texts that have it */
} Tally;

static void tally_texts(GPtrArray *all, GHashTable *tallies, const Texts *texts)
{
    g_autoptr(GPtrArray) properties = ldg_properties_read(texts->text, texts->declares);
    for (uint32_t i = 0; i < properties->len; i++) {
        const LdgProperty *property = g_ptr_array_index(properties, i);
        Tally *tally = g_hash_table_lookup(tallies, property->name);
        if (tally) {
            merge(tally->property, property);
        } else {
            tally = g_memdup2(&(Tally){ldg_property_copy(property), 0}, sizeof *tally);
            g_hash_table_insert(tallies, tally->property->name, tally);
            g_ptr_array_add(all, tally->property);
        }
        tally->count++;
    }
}

GPtrArray *ldg_owner_list_properties(const LdgDocument *document, LdgOwner owner)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_property_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(hash_texts, texts_equal, g_free, NULL);
    g_autoptr(GHashTable) tallies = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (uint32_t n = 0; n < count_owners(owner); n++) {
        Texts texts;
        if (!get_texts(document, owner, n, &texts) || g_hash_table_contains(seen, &texts))
            continue;
        g_hash_table_add(seen, g_memdup2(&texts, sizeof texts));
        tally_texts(all, tallies, &texts);
    }
    for (uint32_t i = 0; i < all->len; i++) {
        LdgProperty *property = g_ptr_array_index(all, i);
        const Tally *tally = g_hash_table_lookup(tallies, property->name);
        if (tally->count < g_hash_table_size(seen))
            property->is_mixed[0] = property->is_mixed[1] = true;
    }
    return all;
}

/* ---- Changing ---- */

typedef struct {
    const LdgProperty *property;
    int part;
    const char *name, *new_name;
    const char *const *choices;
    bool has_added, is_taken;
} Request;

typedef void (*Change)(char **text, const char *declares, Request *request);

/* Touches only those that it makes a difference to. */
static void change_each(LdgEdit *edit, LdgOwner owner, Change change, Request *request)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    g_autoptr(GHashTable) results = g_hash_table_new_full(hash_texts, texts_equal, g_free, g_free);
    for (uint32_t n = 0; n < count_owners(owner); n++) {
        Texts texts;
        if (!get_texts(ldg_edit_peek(edit), owner, n, &texts))
            continue;
        char *result = g_hash_table_lookup(results, &texts);
        if (!result && !g_hash_table_contains(results, &texts)) {
            result = g_strdup(texts.text);
            change(&result, texts.declares, request);
            texts.text = texts.text ? g_string_chunk_insert(strings, texts.text) : NULL;
            g_hash_table_insert(results, g_memdup2(&texts, sizeof texts), result);
        }
        if (g_strcmp0(result, texts.text) != 0) {
            char **text = edit_text(edit, owner, n);
            g_free(*text);
            *text = g_strdup(result);
        }
    }
}

static LdgProperty *dup_property(const char *text, const char *declares, const char *name)
{
    g_autoptr(GPtrArray) properties = ldg_properties_read(text, declares);
    const LdgProperty *found = ldg_properties_find(properties, name);
    return found ? ldg_property_copy(found) : NULL;
}

static bool check_name(const char *name, GError **error)
{
    return (name && *name) || ldg_refuse(error, _("A property needs a name."));
}

static bool check_choices(const char *const *choices, GError **error)
{
    return (choices && *choices) ||
           ldg_refuse(error, _("List what may be chosen, with commas in between."));
}

static bool refuse_taken(const char *name, GError **error)
{
    return ldg_refuse(error, _("There is already a property named “%s”."), name);
}

static void add(char **text, const char *declares, Request *request)
{
    g_autoptr(LdgProperty) own = dup_property(*text, declares, request->property->name);
    if (!own)
        ldg_properties_set(text, declares, request->property);
    request->has_added |= !own;
}

bool ldg_edit_add_property(LdgEdit *edit, LdgOwner owner, const LdgProperty *property,
                           GError **error)
{
    if (!check_name(property->name, error) ||
        (property->type == LDG_PROPERTY_CHOICE &&
         !check_choices((const char *const *)property->choices, error)))
        return false;
    Request request = {.property = property};
    change_each(edit, owner, add, &request);
    return request.has_added || refuse_taken(property->name, error);
}

static void set(char **text, const char *declares, Request *request)
{
    const LdgProperty *property = request->property;
    g_autoptr(LdgProperty) own = property->type == LDG_PROPERTY_POINT && !property->is_list
                                     ? dup_property(*text, declares, property->name)
                                     : NULL;
    if (own && ldg_property_is_like(own, property)) {
        ldg_property_value(own, 0)->numbers[request->part] =
            ldg_property_value(property, 0)->numbers[request->part];
        property = own;
    }
    ldg_properties_set(text, declares, property);
}

void ldg_edit_set_property(LdgEdit *edit, LdgOwner owner, const LdgProperty *property, int part)
{
    change_each(edit, owner, set, &(Request){.property = property, .part = part});
}

static void drop(char **text, const char *declares G_GNUC_UNUSED, Request *request)
{
    ldg_properties_remove(text, request->name);
}

void ldg_edit_remove_property(LdgEdit *edit, LdgOwner owner, const char *name)
{
    change_each(edit, owner, drop, &(Request){.name = name});
}

static void give_name(char **text, const char *declares G_GNUC_UNUSED, Request *request)
{
    request->is_taken |= !ldg_properties_rename(text, request->name, request->new_name);
}

/* A name that its model or its kind declares is taken too, though the text may lack it. */
static void give_free_name(char **text, const char *declares, Request *request)
{
    g_autoptr(LdgProperty) own = dup_property(*text, NULL, request->name);
    g_autoptr(LdgProperty) declared = dup_property(NULL, declares, request->new_name);
    request->is_taken |= own && declared;
    give_name(text, declares, request);
}

static bool overrides(const LdgItem *item, LdgOwner definition)
{
    return item->properties &&
           (definition.type == LDG_OWNER_MODEL
                ? item->type == LDG_ITEM_OBJECT && item->object->model == definition.index
                : item->type == LDG_ITEM_CHARACTER && item->character->kind == definition.index);
}

static void rename_overrides(LdgEdit *edit, LdgOwner definition, Request *request)
{
    g_autoptr(GPtrArray) items = ldg_document_list_items(
        ldg_edit_peek(edit),
        definition.type == LDG_OWNER_MODEL ? LDG_ITEM_OBJECT : LDG_ITEM_CHARACTER);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(LdgId));
    for (uint32_t i = 0; i < items->len; i++) {
        const LdgItem *item = g_ptr_array_index(items, i);
        if (overrides(item, definition))
            g_array_append_vals(ids, &item->id, 1);
    }
    LdgOwner users = {LDG_OWNER_ITEMS, .items = ldg_ids_of(ids)};
    change_each(edit, users, give_name, request);
}

static void rename_in_prefab(LdgEdit *edit, uint32_t index, LdgOwner definition, Request *request)
{
    const LdgPrefab *prefab = g_ptr_array_index(ldg_edit_peek(edit)->prefabs, index);
    for (uint32_t i = 0; i < ldg_item_list_count(prefab->items); i++) {
        const LdgItem *item = ldg_item_list_get(prefab->items, i);
        if (!overrides(item, definition))
            continue;
        LdgItem *renamed = ldg_item_copy(item);
        give_name(&renamed->properties, NULL, request);
        LdgPrefab *own = ldg_edit_definition(edit, LDG_DEFINITION_PREFAB, index);
        ldg_item_list_set(own->items, i, renamed);
        prefab = own;
    }
}

bool ldg_edit_rename_property(LdgEdit *edit, LdgOwner owner, const char *name, const char *new_name,
                              GError **error)
{
    if (!check_name(new_name, error))
        return false;
    Request request = {.name = name, .new_name = new_name};
    change_each(edit, owner, give_free_name, &request);
    if (owner.type == LDG_OWNER_MODEL || owner.type == LDG_OWNER_KIND) {
        rename_overrides(edit, owner, &request);
        for (uint32_t i = 0; i < ldg_edit_peek(edit)->prefabs->len; i++)
            rename_in_prefab(edit, i, owner, &request);
    }
    return !request.is_taken || refuse_taken(new_name, error);
}

static void offer(char **text, const char *declares, Request *request)
{
    g_autoptr(LdgProperty) own = dup_property(*text, declares, request->name);
    if (!own || own->type != LDG_PROPERTY_CHOICE || own->is_declared)
        return;
    g_strfreev(own->choices);
    own->choices = g_strdupv((char **)request->choices);
    ldg_properties_set(text, declares, own);
}

bool ldg_edit_set_choices(LdgEdit *edit, LdgOwner owner, const char *name,
                          const char *const *choices, GError **error)
{
    if (!check_choices(choices, error))
        return false;
    change_each(edit, owner, offer, &(Request){.name = name, .choices = choices});
    return true;
}
