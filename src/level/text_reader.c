#include "document_check.h"
#include "fixed.h"
#include "messages.h"
#include "text_form.h"
#include "text_values.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

/* What the items of one type can be called. The keys belong to the JSON. */
typedef struct {
    GHashTable *ids;   /* as the file spells them, to the LdgItem */
    GHashTable *names; /* to the LdgItem, or to NULL if several have it */
} Directory;

/* A list of references to items, which may come later in the file. */
typedef struct {
    const cJSON *list;
    LdgItemType type;
    LdgId *ids;
} Pending;

typedef struct {
    const LdgJson *json;
    LdgDocument *document;
    GHashTable *models, *kinds, *receivers, *prefabs; /* name to index. They own their keys */
    Directory characters, markers;
    GArray *pending;
    LdgSupplier supply; /* or NULL */
    void *supply_data;
} Reader;

typedef bool (*ReadValue)(Reader *reader, const cJSON *value, void *into);

/* Calls `read` on a member, if it is there. */
static bool read_optional(Reader *reader, const cJSON *object, const char *key, ReadValue read,
                          void *into)
{
    const cJSON *member = ldg_json_member(object, key);
    return !member || read(reader, member, into);
}

/* Calls `read` on each entry of a member, if it is there. */
static bool read_each(Reader *reader, const cJSON *object, const char *key, int type,
                      ReadValue read, void *into)
{
    const cJSON *member = ldg_json_member(object, key);
    if (member && !ldg_json_expect(reader->json, member, type))
        return false;
    for (const cJSON *entry = member ? member->child : NULL; entry; entry = entry->next)
        if (!read(reader, entry, into))
            return false;
    return true;
}

static size_t count_entries(const cJSON *object, const char *key)
{
    return (size_t)cJSON_GetArraySize(ldg_json_member(object, key));
}

/* ---- References ---- */

static bool fail_for_name(const Reader *reader, const cJSON *value, const char *what,
                          GHashTable *names)
{
    LdgGuess guess = {.word = value->valuestring};
    GHashTableIter known;
    g_hash_table_iter_init(&known, names);
    for (void *name = NULL; g_hash_table_iter_next(&known, &name, NULL);)
        ldg_guess_offer(&guess, name);
    return ldg_fail_for_unknown(reader->json, value, what, &guess);
}

/* `what` is not yet translated, since that takes longer than all the rest. */
static bool look_up(const Reader *reader, const cJSON *value, const char *what, GHashTable *names,
                    uint32_t *index)
{
    void *found = NULL;
    if (!ldg_json_expect(reader->json, value, cJSON_String))
        return false;
    if (!g_hash_table_lookup_extended(names, value->valuestring, NULL, &found))
        return fail_for_name(reader, value, _(what), names);
    *index = GPOINTER_TO_UINT(found);
    return true;
}

static bool read_reference(const Reader *reader, const cJSON *object, const char *key,
                           const char *what, GHashTable *names, uint32_t *index)
{
    const cJSON *value = ldg_json_require(reader->json, object, key, cJSON_String);
    return value && look_up(reader, value, what, names, index);
}

static void clear_directory(const Directory *directory, void (*clear)(GHashTable *))
{
    clear(directory->ids);
    clear(directory->names);
}

static void enter_item(const Directory *directory, const cJSON *object, LdgItem *item)
{
    char *id = cJSON_GetStringValue(ldg_json_member(object, "id"));
    char *name = cJSON_GetStringValue(ldg_json_member(object, "name"));
    if (id)
        g_hash_table_insert(directory->ids, id, item);
    if (name && *name)
        g_hash_table_insert(directory->names, name,
                            g_hash_table_contains(directory->names, name) ? NULL : item);
}

static bool defer_references(Reader *reader, const cJSON *list, LdgItemType type, LdgId **ids,
                             uint32_t *count)
{
    if (!list)
        return true;
    *count = (uint32_t)cJSON_GetArraySize(list);
    *ids = g_new0(LdgId, *count);
    Pending pending = {list, type, *ids};
    g_array_append_val(reader->pending, pending);
    return ldg_json_expect(reader->json, list, cJSON_Array);
}

static bool resolve(const Reader *reader, const cJSON *value, LdgItemType type, LdgId *id)
{
    if (!ldg_json_expect(reader->json, value, cJSON_String))
        return false;
    bool is_marker = type == LDG_ITEM_MARKER;
    const Directory *directory = is_marker ? &reader->markers : &reader->characters;
    void *item = g_hash_table_lookup(directory->ids, value->valuestring);
    if (!item && !g_hash_table_lookup_extended(directory->names, value->valuestring, NULL, &item))
        return fail_for_name(reader, value,
                             is_marker ? _("unknown marker") : _("unknown character"),
                             directory->names);
    if (!item) {
        g_autofree char *name = ldg_excerpt(value->valuestring);
        return ldg_json_fail(reader->json, value,
                             _("several items are named \"%s\"; rename one, or give its id here"),
                             name);
    }
    *id = ((LdgItem *)item)->id;
    return true;
}

static bool resolve_pending(const Reader *reader)
{
    for (uint32_t i = 0; i < reader->pending->len; i++) {
        Pending pending = g_array_index(reader->pending, Pending, i);
        for (const cJSON *value = pending.list->child; value; value = value->next)
            if (!resolve(reader, value, pending.type, pending.ids++))
                return false;
    }
    return true;
}

/* ---- Items ---- */

static bool read_points(const Reader *reader, const cJSON *object, LdgPoint **points,
                        uint32_t *count)
{
    const cJSON *list = ldg_json_require(reader->json, object, "points", cJSON_Array);
    return list && ldg_read_points(reader->json, list, points, count);
}

static bool read_receive(Reader *reader, const cJSON *value, void *into)
{
    LdgPaint *paint = into;
    return look_up(reader, value, N_("unknown receiver"), reader->receivers,
                   &paint->receives[paint->receive_count++]);
}

static bool read_stroke(Reader *reader, const cJSON *object, void *into)
{
    LdgPaint *paint = into;
    LdgStroke *stroke = &paint->strokes[paint->stroke_count++];
    ldg_fields_init(ldg_stroke_fields, stroke);
    return ldg_read_record(reader->json, object, ldg_stroke_fields, stroke) &&
           read_reference(reader, object, "receiver", N_("unknown receiver"), reader->receivers,
                          &stroke->receiver) &&
           read_points(reader, object, &stroke->points, &stroke->point_count);
}

static bool read_paint(Reader *reader, const cJSON *object, LdgItem *item)
{
    size_t receives = count_entries(object, "receives"), strokes = count_entries(object, "paint");
    if (receives || strokes) {
        item->paint = g_new0(LdgPaint, 1);
        item->paint->receives = g_new0(uint32_t, receives);
        item->paint->strokes = g_new0(LdgStroke, strokes);
    }
    return read_each(reader, object, "receives", cJSON_Array, read_receive, item->paint) &&
           read_each(reader, object, "paint", cJSON_Array, read_stroke, item->paint);
}

static bool expect_one_for_each_point(const Reader *reader, const cJSON *list,
                                      const LdgPolygonItem *polygon)
{
    if (!cJSON_IsArray(list) || (uint32_t)cJSON_GetArraySize(list) != polygon->point_count)
        return ldg_json_fail(reader->json, list,
                             _("expected a list with one entry for each point"));
    return true;
}

static bool read_colors(Reader *reader, const cJSON *list, void *into)
{
    LdgPolygonItem *polygon = into;
    if (!expect_one_for_each_point(reader, list, polygon))
        return false;
    LdgColor *color = polygon->colors = g_new(LdgColor, polygon->point_count);
    for (const cJSON *value = list->child; value; value = value->next)
        if (!ldg_read_color(reader->json, value, color++))
            return false;
    return true;
}

static bool read_uvs(Reader *reader, const cJSON *list, void *into)
{
    LdgPolygonItem *polygon = into;
    return expect_one_for_each_point(reader, list, polygon) &&
           ldg_read_uvs(reader->json, list, &polygon->uvs);
}

static bool read_rounds(Reader *reader, const cJSON *list, void *into)
{
    LdgPolygonItem *polygon = into;
    if (!expect_one_for_each_point(reader, list, polygon))
        return false;
    LdgFixed *radius = polygon->rounds = g_new(LdgFixed, polygon->point_count);
    for (const cJSON *value = list->child; value; value = value->next)
        if (!ldg_read_number(reader->json, value, &ldg_round_field, radius++))
            return false;
    return true;
}

static bool read_bends(Reader *reader, const cJSON *list, void *into)
{
    LdgPolygonItem *polygon = into;
    uint32_t count = 0;
    return expect_one_for_each_point(reader, list, polygon) &&
           ldg_read_points(reader->json, list, &polygon->bends, &count);
}

static bool read_polygon(Reader *reader, const cJSON *object, LdgPolygonItem *polygon)
{
    return read_points(reader, object, &polygon->points, &polygon->point_count) &&
           read_optional(reader, object, "rounds", read_rounds, polygon) &&
           read_optional(reader, object, "bends", read_bends, polygon) &&
           read_optional(reader, object, "colors", read_colors, polygon) &&
           read_optional(reader, object, "uvs", read_uvs, polygon);
}

static bool read_patrol(Reader *reader, const cJSON *value, void *into)
{
    LdgPatrol *patrol = into;
    if (cJSON_IsBool(value)) {
        patrol->enabled = cJSON_IsTrue(value);
        return true;
    }
    const cJSON *legs = ldg_json_member(value, "legs");
    return ldg_read_wishes(reader->json, value, patrol) &&
           defer_references(reader, ldg_json_member(value, "via"), LDG_ITEM_MARKER, &patrol->via,
                            &patrol->via_count) &&
           defer_references(reader, ldg_json_member(value, "stay_in"), LDG_ITEM_MARKER,
                            &patrol->stay_in, &patrol->stay_in_count) &&
           defer_references(reader, ldg_json_member(value, "keep_out"), LDG_ITEM_MARKER,
                            &patrol->keep_out, &patrol->keep_out_count) &&
           (!legs || ldg_read_lap(reader->json, legs, &patrol->lap));
}

static bool read_character(Reader *reader, const cJSON *object, LdgCharacterItem *character)
{
    const cJSON *changes = ldg_json_member(object, "movement");
    return read_reference(reader, object, "kind", N_("unknown kind"), reader->kinds,
                          &character->kind) &&
           (!changes ||
            ldg_read_movement(reader->json, changes, &character->changes, &character->changed)) &&
           read_optional(reader, object, "patrol", read_patrol, &character->patrol);
}

static bool read_item_parts(Reader *reader, const cJSON *object, LdgItem *item)
{
    switch (item->type) {
    case LDG_ITEM_POLYGON:
        return read_polygon(reader, object, item->polygon) && read_paint(reader, object, item);
    case LDG_ITEM_OBJECT:
        return read_reference(reader, object, "model", N_("unknown model"), reader->models,
                              &item->object->model) &&
               read_paint(reader, object, item);
    case LDG_ITEM_CHARACTER:
        enter_item(&reader->characters, object, item);
        return read_character(reader, object, item->character);
    case LDG_ITEM_MARKER:
        enter_item(&reader->markers, object, item);
        return defer_references(reader, ldg_json_member(object, "needed_by"), LDG_ITEM_CHARACTER,
                                &item->marker->needed_by, &item->marker->needed_by_count);
    }
    g_assert_not_reached();
}

/* NULL on failure. */
static LdgItem *new_item_of_type(const Reader *reader, const cJSON *value)
{
    for (int type = 0; type < LDG_ITEM_TYPE_COUNT; type++)
        if (g_str_equal(value->valuestring, ldg_item_classes[type].name))
            return ldg_item_new((LdgItemType)type);
    LdgGuess guess = {.word = value->valuestring};
    for (int type = 0; type < LDG_ITEM_TYPE_COUNT; type++)
        ldg_guess_offer(&guess, ldg_item_classes[type].name);
    ldg_fail_for_unknown(reader->json, value, _("unknown type"), &guess);
    return NULL;
}

static bool read_copy(Reader *reader, const cJSON *value, void *prefab)
{
    return look_up(reader, value, N_("unknown prefab"), reader->prefabs, prefab);
}

static bool read_item(Reader *reader, const cJSON *object, void *items)
{
    if (!ldg_json_expect(reader->json, object, cJSON_Object))
        return false;
    const cJSON *type = ldg_json_require(reader->json, object, "type", cJSON_String);
    LdgItem *item = type ? new_item_of_type(reader, type) : NULL;
    if (!item)
        return false;
    ldg_item_list_append(items, item);
    const LdgItemClass *class = &ldg_item_classes[item->type];
    LdgTarget targets[] = {{class->common, item}, {class->own, ldg_item_own(item)}};
    return ldg_read_records(reader->json, object, targets, 2, reader->document->folder) &&
           read_optional(reader, object, "prefab", read_copy, &item->prefab) &&
           read_item_parts(reader, object, item);
}

static bool read_layer(Reader *reader, const cJSON *object, void *document)
{
    LdgDocumentLayer *layer = ldg_document_add_layer(document, NULL);
    return ldg_read_record(reader->json, object, ldg_layer_fields, layer) &&
           read_each(reader, object, "items", cJSON_Array, read_item, layer->items);
}

/* ---- Definitions ---- */

static bool read_library(Reader *reader, const cJSON *value, void *path)
{
    return ldg_read_path(reader->json, value, reader->document->folder, path);
}

static bool measure_image(const Reader *reader, const cJSON *object, const char *key,
                          const char *image, LdgPoint *size)
{
    g_autofree char *path = g_build_filename(reader->document->folder, image, NULL);
    int width = 0, height = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !gdk_pixbuf_get_file_info(path, &width, &height))
        return ldg_json_fail(reader->json, object,
                             _("\"%s\" is missing, and the image cannot be read to give it"), key);
    *size = (LdgPoint){ldg_clamp((int64_t)width * LDG_PIXEL, 0, INT32_MAX),
                       ldg_clamp((int64_t)height * LDG_PIXEL, 0, INT32_MAX)};
    return true;
}

static bool has_frame(const LdgModel *model)
{
    return model->image && model->frame.size.x > 0 && model->frame.size.y > 0;
}

/* For a model that gives none. */
static bool find_size(const Reader *reader, const cJSON *object, LdgModel *model)
{
    if (has_frame(model)) {
        model->size = model->frame.size;
    } else if (model->image) {
        return measure_image(reader, object, "size", model->image, &model->size);
    } else if (model->outline_count) {
        LdgBox box = ldg_box_around(model->outline, model->outline_count);
        model->size = (LdgPoint){2 * MAX(-box.left, box.right), 2 * MAX(-box.top, box.bottom)};
    }
    return true;
}

static bool read_model(Reader *reader, const cJSON *object, void *document)
{
    LdgModel *model = ldg_document_add_model(document, object->string);
    const cJSON *outline = ldg_json_member(object, "outline");
    return ldg_read_records(reader->json, object, &(LdgTarget){ldg_model_fields, model}, 1,
                            reader->document->folder) &&
           read_optional(reader, object, "library", read_library, &model->library) &&
           (!outline ||
            ldg_read_points(reader->json, outline, &model->outline, &model->outline_count)) &&
           (ldg_json_member(object, "size") || find_size(reader, object, model)) &&
           (!has_frame(model) || ldg_json_member(object, "image_size") ||
            measure_image(reader, object, "image_size", model->image, &model->image_size));
}

static bool read_default_wishes(Reader *reader, const cJSON *object, void *wishes)
{
    return ldg_read_default_wishes(reader->json, object, wishes);
}

static bool read_sight(Reader *reader, const cJSON *object, void *sight)
{
    return ldg_read_record(reader->json, object, ldg_sight_fields, sight);
}

static bool read_kind(Reader *reader, const cJSON *object, void *document)
{
    LdgKind *kind = ldg_document_add_kind(document, object->string);
    const cJSON *movement = ldg_json_member(object, "movement");
    uint32_t given = 0;
    return ldg_read_record(reader->json, object, ldg_kind_fields, kind) &&
           read_optional(reader, object, "library", read_library, &kind->library) &&
           read_optional(reader, object, "patrol", read_default_wishes, &kind->patrol) &&
           read_optional(reader, object, "sight", read_sight, &kind->sight) &&
           (!movement || ldg_read_movement(reader->json, movement, &kind->movement, &given));
}

static bool read_receiver(Reader *reader, const cJSON *object, void *document)
{
    LdgReceiver *receiver = ldg_document_add_receiver(document, object->string);
    return ldg_read_record(reader->json, object, ldg_receiver_fields, receiver) &&
           read_optional(reader, object, "library", read_library, &receiver->library);
}

/* They refer only to each other, so they start and end with empty directories. */
static bool read_members(Reader *reader, const cJSON *list, void *items)
{
    if (!ldg_json_expect(reader->json, list, cJSON_Array))
        return false;
    for (const cJSON *entry = list->child; entry; entry = entry->next)
        if (!read_item(reader, entry, items))
            return false;
    ldg_item_list_derive_ids(items);
    bool resolved = resolve_pending(reader);
    g_array_set_size(reader->pending, 0);
    clear_directory(&reader->characters, g_hash_table_remove_all);
    clear_directory(&reader->markers, g_hash_table_remove_all);
    return resolved;
}

static bool read_prefab(Reader *reader, const cJSON *object, void *document)
{
    LdgPrefab *prefab = ldg_document_add_prefab(document, object->string);
    return ldg_read_record(reader->json, object, ldg_prefab_fields, prefab) &&
           read_optional(reader, object, "library", read_library, &prefab->library) &&
           read_optional(reader, object, "items", read_members, prefab->items);
}

static void enter_definitions(GHashTable *names, const GPtrArray *definitions)
{
    for (uint32_t i = 0; i < definitions->len; i++) {
        const LdgDefinition *definition = g_ptr_array_index(definitions, i);
        if (definition->name)
            g_hash_table_insert(names, g_strdup(definition->name), GUINT_TO_POINTER(i));
    }
}

static bool read_definitions(Reader *reader, const cJSON *root, const char *key,
                             LdgDefinitionType type, ReadValue read, GHashTable *names)
{
    if (!read_each(reader, root, key, cJSON_Object, read, reader->document))
        return false;
    if (reader->supply)
        reader->supply(reader->document, type, reader->supply_data);
    enter_definitions(names, ldg_document_definitions(reader->document, type));
    return true;
}

/* ---- The level ---- */

static bool read_background(Reader *reader, const cJSON *object, void *background)
{
    return ldg_read_record(reader->json, object, ldg_background_fields, background);
}

static bool read_listed_library(Reader *reader, const cJSON *value, void *libraries)
{
    char *path = NULL;
    if (!read_library(reader, value, &path))
        return false;
    g_ptr_array_add(libraries, path ? path : g_strdup(""));
    return true;
}

/* Before all else, so that a newer file is not blamed for its new keys. */
static bool check_version(const LdgJson *json, const cJSON *root)
{
    if (g_strcmp0(cJSON_GetStringValue(ldg_json_member(root, "format")), LDG_TEXT_FORMAT) != 0)
        return ldg_json_fail(json, root,
                             _("this is not a Ledgework level: it lacks \"format\": \"%s\""),
                             LDG_TEXT_FORMAT);
    const cJSON *value = ldg_json_require(json, root, "version", cJSON_Number);
    const LdgField range = {.one = 1, .unit = "", .least = 1, .most = INT32_MAX};
    int32_t version = 0;
    if (!value || !ldg_read_number(json, value, &range, &version))
        return false;
    if (version > LDG_TEXT_VERSION)
        return ldg_json_fail(
            json, value, _("version %d needs a newer Ledgework; this one reads up to version %d"),
            version, LDG_TEXT_VERSION);
    return true;
}

static const cJSON *entry_of(const cJSON *object, const char *key, uint32_t index)
{
    return cJSON_GetArrayItem(ldg_json_member(object, key), (int)index);
}

/* Puts the line on what the document's check finds. */
static bool check(const Reader *reader, const cJSON *root)
{
    LdgCulprit culprit;
    g_autoptr(GError) fault = NULL;
    if (ldg_document_check(reader->document, &culprit, &fault))
        return true;
    const cJSON *at = culprit.list ? entry_of(root, culprit.list, culprit.index) : root;
    if (culprit.item != LDG_NO_INDEX)
        at = entry_of(at, "items", culprit.item);
    /* What a library supplied has no line of its own. */
    return ldg_json_fail_on_line(reader->json, at ? at : root, fault->message);
}

static bool read_level(Reader *reader, const cJSON *root)
{
    LdgDocument *document = reader->document;
    if (!check_version(reader->json, root) ||
        !ldg_read_record(reader->json, root, ldg_level_fields, document) ||
        !read_optional(reader, root, "background", read_background, &document->background) ||
        !read_each(reader, root, "libraries", cJSON_Array, read_listed_library,
                   document->libraries) ||
        !read_definitions(reader, root, "models", LDG_DEFINITION_MODEL, read_model,
                          reader->models) ||
        !read_definitions(reader, root, "kinds", LDG_DEFINITION_KIND, read_kind, reader->kinds) ||
        !read_definitions(reader, root, "receivers", LDG_DEFINITION_RECEIVER, read_receiver,
                          reader->receivers) ||
        !read_definitions(reader, root, "prefabs", LDG_DEFINITION_PREFAB, read_prefab,
                          reader->prefabs) ||
        !read_each(reader, root, "layers", cJSON_Array, read_layer, document))
        return false;
    ldg_document_derive_ids(document);
    return resolve_pending(reader) && check(reader, root);
}

static GHashTable *new_table(GDestroyNotify free_key)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, free_key, NULL);
}

static Reader start_reading(LdgDocument *document)
{
    return (Reader){
        .document = document,
        .models = new_table(g_free),
        .kinds = new_table(g_free),
        .receivers = new_table(g_free),
        .prefabs = new_table(g_free),
        .characters = {new_table(NULL), new_table(NULL)},
        .markers = {new_table(NULL), new_table(NULL)},
        .pending = g_array_new(FALSE, FALSE, sizeof(Pending)),
    };
}

static void stop_reading(Reader *reader)
{
    g_hash_table_unref(reader->models);
    g_hash_table_unref(reader->kinds);
    g_hash_table_unref(reader->receivers);
    g_hash_table_unref(reader->prefabs);
    clear_directory(&reader->characters, g_hash_table_unref);
    clear_directory(&reader->markers, g_hash_table_unref);
    g_array_unref(reader->pending);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, stop_reading)

LdgDocument *ldg_document_parse_supplied(GBytes *text, const char *name, const char *folder,
                                         LdgSupplier supply, void *data, GError **error)
{
    g_autoptr(LdgJson) json = ldg_json_parse(text, name, error);
    if (!json)
        return NULL;
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    g_auto(Reader) reader = start_reading(document);
    reader.json = json;
    reader.supply = supply;
    reader.supply_data = data;
    return read_level(&reader, ldg_json_root(json)) ? g_steal_pointer(&document) : NULL;
}

LdgDocument *ldg_document_parse(GBytes *text, const char *name, const char *folder, GError **error)
{
    return ldg_document_parse_supplied(text, name, folder, NULL, NULL, error);
}

bool ldg_document_parse_prefab_items(LdgDocument *document, const GPtrArray *texts, GError **error)
{
    g_auto(Reader) reader = start_reading(document);
    enter_definitions(reader.models, document->models);
    enter_definitions(reader.kinds, document->kinds);
    enter_definitions(reader.receivers, document->receivers);
    for (uint32_t i = 0; i < texts->len; i++) {
        g_autofree char *place = g_strdup_printf("prefabs[%u].items", i);
        g_autoptr(GBytes) text = g_bytes_new_static(texts->pdata[i], strlen(texts->pdata[i]));
        g_autoptr(LdgJson) json = ldg_json_parse(text, place, error);
        reader.json = json;
        const LdgPrefab *prefab = g_ptr_array_index(document->prefabs, i);
        if (!json || !read_members(&reader, ldg_json_root(json), prefab->items))
            return false;
    }
    return true;
}
