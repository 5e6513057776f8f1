#include "edit.h"
#include "fields.h"
#include "item_list.h"
#include "ledger.h"
#include "paths.h"
#include "properties.h"
#include "ready_pictures.h"
#include "scores.h"

/* Definitions are counted, so that documents share them. */

static void clear_definition(const LdgField *fields, void *record)
{
    LdgDefinition *definition = record;
    g_free(definition->name);
    g_free(definition->library);
    ldg_fields_clear(fields, record);
}

static void clear_model(void *model)
{
    g_free(((LdgModel *)model)->outline);
    g_free(((LdgModel *)model)->silhouette);
    ldg_animation_spec_clear(&((LdgModel *)model)->animation);
    clear_definition(ldg_model_fields, model);
}

static void clear_kind(void *kind)
{
    ldg_animation_spec_clear(&((LdgKind *)kind)->animation);
    clear_definition(ldg_kind_fields, kind);
}

static void clear_receiver(void *receiver)
{
    ldg_fields_clear(ldg_puff_fields, &((LdgReceiver *)receiver)->puff);
    ldg_fields_clear(ldg_coat_fields, &((LdgReceiver *)receiver)->coat);
    clear_definition(ldg_receiver_fields, receiver);
}

static void clear_prefab(void *prefab)
{
    ldg_item_list_free(((LdgPrefab *)prefab)->items);
    clear_definition(ldg_prefab_fields, prefab);
}

static void unref_model(void *model)
{
    g_atomic_rc_box_release_full(model, clear_model);
}

static void unref_kind(void *kind)
{
    g_atomic_rc_box_release_full(kind, clear_kind);
}

static void unref_receiver(void *receiver)
{
    g_atomic_rc_box_release_full(receiver, clear_receiver);
}

static void unref_prefab(void *prefab)
{
    g_atomic_rc_box_release_full(prefab, clear_prefab);
}

static const struct {
    size_t list, size;
    const LdgField *fields;
    GDestroyNotify unref;
} definition_classes[LDG_DEFINITION_TYPE_COUNT] = {
    {offsetof(LdgDocument, models), sizeof(LdgModel), ldg_model_fields, unref_model},
    {offsetof(LdgDocument, kinds), sizeof(LdgKind), ldg_kind_fields, unref_kind},
    {offsetof(LdgDocument, receivers), sizeof(LdgReceiver), ldg_receiver_fields, unref_receiver},
    {offsetof(LdgDocument, prefabs), sizeof(LdgPrefab), ldg_prefab_fields, unref_prefab},
};

GPtrArray *ldg_document_definitions(const LdgDocument *document, LdgDefinitionType type)
{
    return G_STRUCT_MEMBER(GPtrArray *, document, definition_classes[type].list);
}

void ldg_document_take_definitions(LdgDocument *document, LdgDefinitionType type, GPtrArray *array)
{
    g_ptr_array_unref(ldg_document_definitions(document, type));
    G_STRUCT_MEMBER(GPtrArray *, document, definition_classes[type].list) = array;
}

LdgAnimationSpec *ldg_definition_animation(LdgDefinitionType type, const void *definition)
{
    if (type == LDG_DEFINITION_MODEL)
        return &((LdgModel *)definition)->animation;
    return type == LDG_DEFINITION_KIND ? &((LdgKind *)definition)->animation : NULL;
}

static void *ref_definition(const void *definition, G_GNUC_UNUSED void *data)
{
    return g_atomic_rc_box_acquire((void *)definition);
}

static void *copy_definition(LdgDefinitionType type, const void *definition)
{
    LdgDefinition *copy = g_atomic_rc_box_dup(definition_classes[type].size, (void *)definition);
    copy->name = g_strdup(copy->name);
    copy->library = g_strdup(copy->library);
    ldg_fields_detach(definition_classes[type].fields, copy);
    LdgAnimationSpec *animation = ldg_definition_animation(type, copy);
    if (animation)
        *animation = ldg_animation_spec_copy(animation);
    if (type == LDG_DEFINITION_MODEL) {
        LdgModel *model = (LdgModel *)copy;
        model->outline = g_memdup2(model->outline, model->outline_count * sizeof(LdgPoint));
        model->silhouette =
            g_memdup2(model->silhouette, model->silhouette_count * sizeof(LdgPoint));
    } else if (type == LDG_DEFINITION_RECEIVER) {
        ldg_fields_detach(ldg_puff_fields, &((LdgReceiver *)copy)->puff);
        ldg_fields_detach(ldg_coat_fields, &((LdgReceiver *)copy)->coat);
    } else if (type == LDG_DEFINITION_PREFAB) {
        LdgPrefab *prefab = (LdgPrefab *)copy;
        prefab->items = ldg_item_list_copy(prefab->items);
    }
    return copy;
}

void *ldg_document_detach_definition(LdgDocument *document, LdgDefinitionType type, uint32_t index)
{
    void **place = &ldg_document_definitions(document, type)->pdata[index];
    void *shared = *place;
    *place = copy_definition(type, shared);
    definition_classes[type].unref(shared);
    return *place;
}

void *ldg_document_add_copy(LdgDocument *document, LdgDefinitionType type, const void *definition)
{
    void *copy = copy_definition(type, definition);
    g_ptr_array_add(ldg_document_definitions(document, type), copy);
    return copy;
}

static void *copy_path(const void *path, G_GNUC_UNUSED void *data)
{
    return g_strdup(path);
}

static void *copy_layer(const void *layer, G_GNUC_UNUSED void *data)
{
    LdgDocumentLayer *copy = g_memdup2(layer, sizeof *copy);
    copy->items = ldg_item_list_copy(copy->items);
    ldg_fields_detach(ldg_layer_fields, copy);
    return copy;
}

static void free_layer(void *layer)
{
    ldg_item_list_free(((LdgDocumentLayer *)layer)->items);
    ldg_fields_clear(ldg_layer_fields, layer);
    g_free(layer);
}

LdgDocument *ldg_document_new(const char *folder)
{
    LdgDocument *document = g_atomic_rc_box_new0(LdgDocument);
    document->folder = g_canonicalize_filename(folder, NULL);
    document->animations = ldg_animations_new();
    document->scores = ldg_scores_new();
    document->models = g_ptr_array_new_with_free_func(unref_model);
    document->kinds = g_ptr_array_new_with_free_func(unref_kind);
    document->receivers = g_ptr_array_new_with_free_func(unref_receiver);
    document->prefabs = g_ptr_array_new_with_free_func(unref_prefab);
    document->libraries = g_ptr_array_new_with_free_func(g_free);
    document->layers = g_ptr_array_new_with_free_func(free_layer);
    ldg_fields_init(ldg_level_fields, document);
    ldg_fields_init(ldg_background_fields, &document->background);
    return document;
}

LdgDocument *ldg_document_copy_lightly(const LdgDocument *document)
{
    LdgDocument *copy = g_atomic_rc_box_dup(sizeof *document, (LdgDocument *)document);
    copy->folder = g_strdup(document->folder);
    copy->totals = NULL;
    ldg_animations_ref(copy->animations);
    ldg_scores_ref(copy->scores);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        g_ptr_array_ref(ldg_document_definitions(copy, type));
    copy->libraries = g_ptr_array_copy(document->libraries, copy_path, NULL);
    copy->layers = g_ptr_array_copy(document->layers, copy_layer, NULL);
    ldg_fields_detach(ldg_level_fields, copy);
    ldg_fields_detach(ldg_origin_fields, &copy->origin);
    if (copy->origin.ledger)
        ldg_ledger_ref(copy->origin.ledger);
    return copy;
}

LdgDocument *ldg_document_copy(const LdgDocument *document)
{
    LdgDocument *copy = ldg_document_copy_lightly(document);
    for (LdgDefinitionType type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        ldg_document_take_definitions(
            copy, type,
            g_ptr_array_copy(ldg_document_definitions(copy, type), ref_definition, NULL));
    return copy;
}

void ldg_origin_clear(LdgOrigin *origin)
{
    ldg_fields_clear(ldg_origin_fields, origin);
    g_clear_pointer(&origin->ledger, ldg_ledger_unref);
    *origin = (LdgOrigin){0};
}

static void clear_document(void *data)
{
    LdgDocument *document = data;
    g_free(document->folder);
    g_free(document->totals);
    ldg_animations_unref(document->animations);
    ldg_scores_unref(document->scores);
    g_ptr_array_unref(document->models);
    g_ptr_array_unref(document->kinds);
    g_ptr_array_unref(document->receivers);
    g_ptr_array_unref(document->prefabs);
    g_ptr_array_unref(document->libraries);
    g_ptr_array_unref(document->layers);
    ldg_fields_clear(ldg_level_fields, document);
    ldg_origin_clear(&document->origin);
}

LdgDocument *ldg_document_ref(const LdgDocument *document)
{
    return g_atomic_rc_box_acquire((LdgDocument *)document);
}

void ldg_document_unref(LdgDocument *document)
{
    g_atomic_rc_box_release_full(document, clear_document);
}

static void *add_record(GPtrArray *records, const LdgField *fields, void *record)
{
    ldg_fields_init(fields, record);
    g_ptr_array_add(records, record);
    return record;
}

LdgModel *ldg_document_add_model(LdgDocument *document, const char *name)
{
    LdgModel *model = g_atomic_rc_box_new0(LdgModel);
    model->name = g_strdup(name);
    return add_record(document->models, ldg_model_fields, model);
}

LdgKind *ldg_document_add_kind(LdgDocument *document, const char *name)
{
    LdgKind *kind = g_atomic_rc_box_new0(LdgKind);
    kind->name = g_strdup(name);
    kind->movement = ldg_default_movement();
    kind->patrol = ldg_default_wishes();
    ldg_fields_init(ldg_sight_fields, &kind->sight);
    return add_record(document->kinds, ldg_kind_fields, kind);
}

LdgReceiver *ldg_document_add_receiver(LdgDocument *document, const char *name)
{
    LdgReceiver *receiver = g_atomic_rc_box_new0(LdgReceiver);
    receiver->name = g_strdup(name);
    ldg_fields_init(ldg_puff_fields, &receiver->puff);
    ldg_fields_init(ldg_coat_fields, &receiver->coat);
    return add_record(document->receivers, ldg_receiver_fields, receiver);
}

LdgPrefab *ldg_document_add_prefab(LdgDocument *document, const char *name)
{
    LdgPrefab *prefab = g_atomic_rc_box_new0(LdgPrefab);
    prefab->name = g_strdup(name);
    prefab->items = ldg_item_list_new();
    return add_record(document->prefabs, ldg_prefab_fields, prefab);
}

LdgDocumentLayer *ldg_document_add_layer(LdgDocument *document, const char *name)
{
    LdgDocumentLayer *layer = g_new0(LdgDocumentLayer, 1);
    layer->name = g_strdup(name);
    layer->items = ldg_item_list_new();
    return add_record(document->layers, ldg_layer_fields, layer);
}

static LdgItemList *items_of(const LdgDocument *document, uint32_t layer)
{
    return ((LdgDocumentLayer *)g_ptr_array_index(document->layers, layer))->items;
}

GPtrArray *ldg_document_list_items(const LdgDocument *document, LdgItemType type)
{
    return ldg_document_search(document, LDG_TRAIT_TYPE, type);
}

const LdgItem *ldg_document_find_item(const LdgDocument *document, LdgId id)
{
    return ldg_document_locate(document, id, NULL);
}

/* Gives what is to take an item's place, or NULL to keep it. */
typedef LdgItem *(*Replacer)(const LdgItem *item, void *data);

static void replace_in(LdgItemList *items, Replacer replace, void *data)
{
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
        LdgItem *replacement = replace(ldg_item_list_get(items, i), data);
        if (replacement)
            ldg_item_list_set(items, i, replacement);
    }
}

static LdgDocument *copy_replacing(const LdgDocument *document, Replacer replace, void *data)
{
    LdgDocument *copy = ldg_document_copy(document);
    for (uint32_t layer = 0; layer < copy->layers->len; layer++)
        replace_in(items_of(copy, layer), replace, data);
    return copy;
}

LdgDocument *ldg_document_replace_items(const LdgDocument *document, LdgItem *const *items,
                                        uint32_t count)
{
    LdgDocument *copy = ldg_document_copy_lightly(document);
    LdgLocation at;
    for (uint32_t i = 0; i < count; i++)
        if (ldg_document_locate(copy, items[i]->id, &at))
            ldg_item_list_set(items_of(copy, at.layer), at.index, ldg_item_ref(items[i]));
    return copy;
}

typedef struct {
    LdgPathVisitor visit;
    void *data;
} Tour;

static void visit_fields(const LdgField *fields, void *record, const Tour *tour)
{
    for (const LdgField *field = fields; field->name; field++)
        if (field->type == LDG_FIELD_PATH || field->type == LDG_FIELD_PROPERTIES)
            tour->visit(ldg_field_in(field, record), field->type == LDG_FIELD_PROPERTIES,
                        tour->data);
}

static LdgItem *visit_item(const LdgItem *item, void *tour)
{
    if (item->type != LDG_ITEM_POLYGON && !item->properties)
        return NULL;
    LdgItem *copy = ldg_item_copy(item);
    visit_fields(ldg_item_classes[item->type].common, copy, tour);
    visit_fields(ldg_item_classes[item->type].own, ldg_item_own(copy), tour);
    return copy;
}

static void visit_definitions(LdgDocument *document, LdgDefinitionType type, Tour *tour)
{
    static const LdgField *const tables[LDG_DEFINITION_TYPE_COUNT] = {
        ldg_model_fields, ldg_kind_fields, ldg_receiver_fields, ldg_prefab_fields};
    for (uint32_t i = 0; i < ldg_document_definitions(document, type)->len; i++) {
        LdgDefinition *definition = ldg_document_detach_definition(document, type, i);
        tour->visit(&definition->library, false, tour->data);
        visit_fields(tables[type], definition, tour);
        LdgAnimationSpec *animation = ldg_definition_animation(type, definition);
        if (animation)
            visit_fields(ldg_animation_fields, animation, tour);
        if (type == LDG_DEFINITION_RECEIVER) {
            visit_fields(ldg_puff_fields, &((LdgReceiver *)definition)->puff, tour);
            visit_fields(ldg_coat_fields, &((LdgReceiver *)definition)->coat, tour);
        }
        if (type == LDG_DEFINITION_PREFAB)
            replace_in(((LdgPrefab *)definition)->items, visit_item, tour);
    }
}

LdgDocument *ldg_document_copy_visiting_paths(const LdgDocument *document, LdgPathVisitor visit,
                                              void *data)
{
    Tour tour = {visit, data};
    LdgDocument *copy = copy_replacing(document, visit_item, &tour);
    visit_fields(ldg_level_fields, copy, &tour);
    visit(&copy->origin.source, false, data);
    for (uint32_t i = 0; i < copy->layers->len; i++)
        visit_fields(ldg_layer_fields, g_ptr_array_index(copy->layers, i), &tour);
    for (uint32_t i = 0; i < copy->libraries->len; i++)
        visit((char **)&copy->libraries->pdata[i], false, data);
    for (int type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        visit_definitions(copy, (LdgDefinitionType)type, &tour);
    return copy;
}

typedef struct {
    const char *from, *to;
} Move;

static void move_paths(char **text, bool is_properties, void *data)
{
    const Move *move = data;
    if (is_properties) {
        ldg_properties_rebase(text, move->from, move->to);
    } else if (*text && !ldg_ready_picture_is_intact(*text, move->from)) {
        g_autofree char *old = *text;
        *text = ldg_path_rebase(old, move->from, move->to);
    }
}

LdgDocument *ldg_document_rebase(const LdgDocument *document, const char *folder)
{
    if (g_str_equal(document->folder, folder))
        return ldg_document_ref(document);
    LdgDocument *copy =
        ldg_document_copy_visiting_paths(document, move_paths, &(Move){document->folder, folder});
    g_free(copy->folder);
    copy->folder = g_strdup(folder);
    return copy;
}
