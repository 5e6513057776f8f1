#include "definition_art.h"
#include "document_check.h"
#include "fixed.h"
#include "hosts.h"
#include "messages.h"
#include "overrides.h"
#include "text_animation.h"
#include "text_items.h"
#include "text_origin.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <string.h>

/* ---- Definitions ---- */

static bool read_library(LdgTextReader *reader, const cJSON *value, void *path)
{
    return ldg_read_path(reader->json, value, reader->document->folder, path);
}

static bool read_animation(LdgTextReader *reader, const cJSON *value, void *spec)
{
    return ldg_read_animation(reader->json, value, reader->document->folder, spec);
}

static bool measure_image(const LdgTextReader *reader, const cJSON *object, const char *key,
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

/* For a model that gives none. One that collides takes nothing from its animation, so that no
 * change of art can break a patrol. */
static bool find_size(const LdgTextReader *reader, const cJSON *object, LdgModel *model)
{
    if (model->collision == LDG_COLLISION_NONE &&
        ldg_model_measure_art(reader->document, model, &model->size))
        return true;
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

static bool read_model(LdgTextReader *reader, const cJSON *object, void *document)
{
    LdgModel *model = ldg_document_add_model(document, object->string);
    const cJSON *outline = ldg_json_member(object, "outline");
    const cJSON *silhouette = ldg_json_member(object, "silhouette");
    /* The animation goes first, since the default colour depends on it. */
    return ldg_json_expect(reader->json, object, cJSON_Object) &&
           ldg_text_read_optional(reader, object, "animation", read_animation, &model->animation) &&
           ldg_read_records(reader->json, object, &(LdgTarget){ldg_model_fields, model}, 1,
                            reader->document->folder) &&
           ldg_text_read_optional(reader, object, "library", read_library, &model->library) &&
           (!outline ||
            ldg_read_points(reader->json, outline, &model->outline, &model->outline_count)) &&
           (!silhouette || ldg_read_points(reader->json, silhouette, &model->silhouette,
                                           &model->silhouette_count)) &&
           (ldg_json_member(object, "size") || find_size(reader, object, model)) &&
           (!has_frame(model) || ldg_json_member(object, "image_size") ||
            measure_image(reader, object, "image_size", model->image, &model->image_size));
}

static bool read_default_wishes(LdgTextReader *reader, const cJSON *object, void *wishes)
{
    return ldg_read_default_wishes(reader->json, object, wishes);
}

static bool read_sight(LdgTextReader *reader, const cJSON *object, void *sight)
{
    return ldg_read_record(reader->json, object, ldg_sight_fields, sight);
}

static bool read_kind(LdgTextReader *reader, const cJSON *object, void *document)
{
    LdgKind *kind = ldg_document_add_kind(document, object->string);
    const cJSON *movement = ldg_json_member(object, "movement");
    uint32_t given = 0;
    return ldg_read_record(reader->json, object, ldg_kind_fields, kind) &&
           ldg_text_read_optional(reader, object, "library", read_library, &kind->library) &&
           ldg_text_read_optional(reader, object, "patrol", read_default_wishes, &kind->patrol) &&
           ldg_text_read_optional(reader, object, "sight", read_sight, &kind->sight) &&
           ldg_text_read_optional(reader, object, "animation", read_animation, &kind->animation) &&
           (!movement || ldg_read_movement(reader->json, movement, &kind->movement, &given));
}

static bool read_with_paths(const LdgTextReader *reader, const cJSON *object,
                            const LdgField *fields, void *record)
{
    return ldg_read_records(reader->json, object, &(LdgTarget){fields, record}, 1,
                            reader->document->folder);
}

static bool read_puff(LdgTextReader *reader, const cJSON *object, void *puff)
{
    return read_with_paths(reader, object, ldg_puff_fields, puff);
}

static bool read_coat(LdgTextReader *reader, const cJSON *object, void *coat)
{
    return read_with_paths(reader, object, ldg_coat_fields, coat);
}

static bool read_override(LdgTextReader *reader, const cJSON *object, void *receiver)
{
    for (LdgOverride which = 0; cJSON_IsObject(object) && which < LDG_OVERRIDE_COUNT; which++)
        if (ldg_json_member(object, ldg_override_fields[which].name))
            ldg_receiver_override(receiver, which);
    return ldg_read_record(reader->json, object, ldg_override_fields, receiver);
}

static bool read_receiver(LdgTextReader *reader, const cJSON *object, void *document)
{
    LdgReceiver *receiver = ldg_document_add_receiver(document, object->string);
    return read_with_paths(reader, object, ldg_receiver_fields, receiver) &&
           ldg_text_read_optional(reader, object, "puff", read_puff, &receiver->puff) &&
           ldg_text_read_optional(reader, object, "coat", read_coat, &receiver->coat) &&
           ldg_text_read_optional(reader, object, "override", read_override, receiver) &&
           ldg_text_read_optional(reader, object, "library", read_library, &receiver->library);
}

/* They refer only to each other, so they start and end with empty directories. */
static bool read_members(LdgTextReader *reader, const cJSON *list, void *items)
{
    if (!ldg_json_expect(reader->json, list, cJSON_Array))
        return false;
    for (const cJSON *entry = list->child; entry; entry = entry->next)
        if (!ldg_text_read_item(reader, entry, items))
            return false;
    ldg_item_list_derive_ids(items);
    bool resolved = ldg_text_resolve_pending(reader);
    ldg_item_list_note_hosts(items);
    g_array_set_size(reader->pending, 0);
    ldg_text_clear_directories(reader, g_hash_table_remove_all);
    return resolved;
}

static bool read_prefab(LdgTextReader *reader, const cJSON *object, void *document)
{
    LdgPrefab *prefab = ldg_document_add_prefab(document, object->string);
    return ldg_read_record(reader->json, object, ldg_prefab_fields, prefab) &&
           ldg_text_read_optional(reader, object, "library", read_library, &prefab->library) &&
           ldg_text_read_optional(reader, object, "items", read_members, prefab->items);
}

static void enter_definitions(GHashTable *names, const GPtrArray *definitions)
{
    for (uint32_t i = 0; i < definitions->len; i++) {
        const LdgDefinition *definition = g_ptr_array_index(definitions, i);
        if (definition->name)
            g_hash_table_insert(names, g_strdup(definition->name), GUINT_TO_POINTER(i));
    }
}

static bool read_definitions(LdgTextReader *reader, const cJSON *root, const char *key,
                             LdgDefinitionType type, LdgReadValue read, GHashTable *names)
{
    if (!ldg_text_read_each(reader, root, key, cJSON_Object, read, reader->document))
        return false;
    if (reader->supply)
        reader->supply(reader->document, type, reader->supply_data);
    enter_definitions(names, ldg_document_definitions(reader->document, type));
    return true;
}

/* ---- The level ---- */

static bool read_background(LdgTextReader *reader, const cJSON *object, void *background)
{
    return ldg_read_record(reader->json, object, ldg_background_fields, background);
}

static bool read_listed_library(LdgTextReader *reader, const cJSON *value, void *libraries)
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
static bool check(const LdgTextReader *reader, const cJSON *root)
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

static bool read_level(LdgTextReader *reader, const cJSON *root)
{
    LdgDocument *document = reader->document;
    if (!check_version(reader->json, root) ||
        !ldg_read_record(reader->json, root, ldg_level_fields, document) ||
        !ldg_text_read_optional(reader, root, "background", read_background,
                                &document->background) ||
        !ldg_text_read_each(reader, root, "libraries", cJSON_Array, read_listed_library,
                            document->libraries) ||
        !read_definitions(reader, root, "models", LDG_DEFINITION_MODEL, read_model,
                          reader->models) ||
        !read_definitions(reader, root, "kinds", LDG_DEFINITION_KIND, read_kind, reader->kinds) ||
        !read_definitions(reader, root, "receivers", LDG_DEFINITION_RECEIVER, read_receiver,
                          reader->receivers) ||
        !read_definitions(reader, root, "prefabs", LDG_DEFINITION_PREFAB, read_prefab,
                          reader->prefabs) ||
        !ldg_text_read_each(reader, root, "layers", cJSON_Array, ldg_text_read_layer, document))
        return false;
    ldg_document_derive_ids(document);
    if (!ldg_text_resolve_pending(reader))
        return false;
    for (uint32_t i = 0; i < document->layers->len; i++)
        ldg_item_list_note_hosts(ldg_document_layer(document, i)->items);
    const cJSON *origin = ldg_json_member(root, "origin");
    return check(reader, root) && (!origin || ldg_read_origin(reader->json, origin, document));
}

static GHashTable *new_table(GDestroyNotify free_key)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, free_key, NULL);
}

static LdgTextReader start_reading(LdgDocument *document)
{
    LdgTextReader reader = {
        .document = document,
        .models = new_table(g_free),
        .kinds = new_table(g_free),
        .receivers = new_table(g_free),
        .prefabs = new_table(g_free),
        .pending = g_array_new(FALSE, FALSE, sizeof(LdgPending)),
    };
    for (int type = 0; type < LDG_ITEM_TYPE_COUNT; type++)
        reader.directories[type] = (LdgDirectory){new_table(NULL), new_table(NULL)};
    return reader;
}

static void stop_reading(LdgTextReader *reader)
{
    g_hash_table_unref(reader->models);
    g_hash_table_unref(reader->kinds);
    g_hash_table_unref(reader->receivers);
    g_hash_table_unref(reader->prefabs);
    ldg_text_clear_directories(reader, g_hash_table_unref);
    g_array_unref(reader->pending);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgTextReader, stop_reading)

LdgDocument *ldg_document_parse_supplied(GBytes *text, const char *name, const char *folder,
                                         LdgSupplier supply, void *data, GError **error)
{
    g_autoptr(LdgJson) json = ldg_json_parse(text, name, error);
    if (!json)
        return NULL;
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    g_auto(LdgTextReader) reader = start_reading(document);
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
    g_auto(LdgTextReader) reader = start_reading(document);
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
