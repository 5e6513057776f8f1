#include "text_items.h"

#include "messages.h"
#include "strokes.h"
#include "text_sequence.h"

#include <string.h>

bool ldg_text_read_optional(LdgTextReader *reader, const cJSON *object, const char *key,
                            LdgReadValue read, void *into)
{
    const cJSON *member = ldg_json_member(object, key);
    return !member || read(reader, member, into);
}

bool ldg_text_read_each(LdgTextReader *reader, const cJSON *object, const char *key, int type,
                        LdgReadValue read, void *into)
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

static bool fail_for_name(const LdgTextReader *reader, const cJSON *value, const char *what,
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
static bool look_up(const LdgTextReader *reader, const cJSON *value, const char *what,
                    GHashTable *names, uint32_t *index)
{
    void *found = NULL;
    if (!ldg_json_expect(reader->json, value, cJSON_String))
        return false;
    if (!g_hash_table_lookup_extended(names, value->valuestring, NULL, &found))
        return fail_for_name(reader, value, _(what), names);
    *index = GPOINTER_TO_UINT(found);
    return true;
}

static bool read_reference(const LdgTextReader *reader, const cJSON *object, const char *key,
                           const char *what, GHashTable *names, uint32_t *index)
{
    const cJSON *value = ldg_json_require(reader->json, object, key, cJSON_String);
    return value && look_up(reader, value, what, names, index);
}

void ldg_text_clear_directories(const LdgTextReader *reader, void (*clear)(GHashTable *))
{
    for (int type = 0; type < LDG_ITEM_TYPE_COUNT; type++) {
        clear(reader->directories[type].ids);
        clear(reader->directories[type].names);
    }
}

static void enter_item(const LdgDirectory *directory, const cJSON *object, LdgItem *item)
{
    char *id = cJSON_GetStringValue(ldg_json_member(object, "id"));
    char *name = cJSON_GetStringValue(ldg_json_member(object, "name"));
    if (id)
        g_hash_table_insert(directory->ids, id, item);
    if (name && *name)
        g_hash_table_insert(directory->names, name,
                            g_hash_table_contains(directory->names, name) ? NULL : item);
}

static bool defer_references(LdgTextReader *reader, const cJSON *list, LdgItemType type,
                             LdgId **ids, uint32_t *count)
{
    if (!list)
        return true;
    *count = (uint32_t)cJSON_GetArraySize(list);
    *ids = g_new0(LdgId, *count);
    LdgPending pending = {list->child, *count, type, *ids};
    g_array_append_val(reader->pending, pending);
    return ldg_json_expect(reader->json, list, cJSON_Array);
}

static bool defer_reference(LdgTextReader *reader, const cJSON *value, LdgItemType type,
                            LdgId **ids, uint32_t *count)
{
    if (!value)
        return true;
    *count = 1;
    *ids = g_new0(LdgId, 1);
    LdgPending pending = {value, 1, type, *ids};
    g_array_append_val(reader->pending, pending);
    return true;
}

static bool fail_for_absence(const LdgTextReader *reader, const cJSON *value, LdgItemType wanted)
{
    static const struct {
        const char *unknown, *one;
    } words[LDG_ITEM_TYPE_COUNT] = {
        [LDG_ITEM_POLYGON] = {N_("unknown polygon or object"), N_("a polygon or an object")},
        [LDG_ITEM_CHARACTER] = {N_("unknown character"), N_("a character")},
        [LDG_ITEM_MARKER] = {N_("unknown marker"), N_("a marker")},
        [LDG_ITEM_DECAL] = {NULL, N_("a decal")},
    };
    g_autofree char *name = ldg_excerpt(value->valuestring);
    for (int type = 0; type < LDG_ITEM_TYPE_COUNT; type++)
        if (g_hash_table_contains(reader->directories[type].ids, value->valuestring) ||
            g_hash_table_contains(reader->directories[type].names, value->valuestring))
            return ldg_json_fail(reader->json, value, _("expected %s, but \"%s\" is %s"),
                                 _(words[wanted].one), name, _(words[type].one));
    return fail_for_name(reader, value, _(words[wanted].unknown),
                         reader->directories[wanted].names);
}

static bool resolve(const LdgTextReader *reader, const cJSON *value, LdgItemType type, LdgId *id)
{
    if (!ldg_json_expect(reader->json, value, cJSON_String))
        return false;
    const LdgDirectory *directory = &reader->directories[type];
    void *item = g_hash_table_lookup(directory->ids, value->valuestring);
    if (!item && !g_hash_table_lookup_extended(directory->names, value->valuestring, NULL, &item))
        return fail_for_absence(reader, value, type);
    if (!item) {
        g_autofree char *name = ldg_excerpt(value->valuestring);
        return ldg_json_fail(reader->json, value,
                             _("several items are named \"%s\"; rename one, or give its id here"),
                             name);
    }
    *id = ((LdgItem *)item)->id;
    return true;
}

bool ldg_text_resolve_pending(const LdgTextReader *reader)
{
    for (uint32_t i = 0; i < reader->pending->len; i++) {
        LdgPending pending = g_array_index(reader->pending, LdgPending, i);
        for (const cJSON *value = pending.first; pending.count-- > 0; value = value->next)
            if (!resolve(reader, value, pending.type, pending.ids++))
                return false;
    }
    return true;
}

/* ---- Items ---- */

static bool read_points(const LdgTextReader *reader, const cJSON *object, LdgPoint **points,
                        uint32_t *count)
{
    const cJSON *list = ldg_json_require(reader->json, object, "points", cJSON_Array);
    return list && ldg_read_points(reader->json, list, points, count);
}

static bool look_up_receiver(LdgTextReader *reader, const cJSON *value, void *index)
{
    return look_up(reader, value, N_("unknown receiver"), reader->receivers, index);
}

static bool read_receive(LdgTextReader *reader, const cJSON *value, void *into)
{
    LdgPaint *paint = into;
    return look_up_receiver(reader, value, &paint->receives[paint->receive_count++]);
}

static bool read_stroke(LdgTextReader *reader, const cJSON *object, void *into)
{
    GArray *strokes = into;
    g_array_set_size(strokes, strokes->len + 1);
    LdgStroke *stroke = &g_array_index(strokes, LdgStroke, strokes->len - 1);
    const cJSON *area = cJSON_IsObject(object) ? ldg_json_member(object, "area") : NULL;
    stroke->is_patch = area != NULL;
    if (area && (ldg_json_member(object, "points") || ldg_json_member(object, "radius")))
        return ldg_json_fail(reader->json, area,
                             _("paint has either an \"area\", or \"points\" and a \"radius\""));
    ldg_fields_init(area ? ldg_patch_fields : ldg_stroke_fields, stroke);
    LdgTarget targets[] = {{ldg_stroke_fields, stroke}, {ldg_patch_fields, stroke}};
    return ldg_read_records(reader->json, object, targets, 2, NULL) &&
           read_reference(reader, object, "receiver", N_("unknown receiver"), reader->receivers,
                          &stroke->receiver) &&
           (area ? ldg_read_points(reader->json, area, &stroke->points, &stroke->point_count)
                 : read_points(reader, object, &stroke->points, &stroke->point_count));
}

static void clear_stroke(void *stroke)
{
    g_free(((LdgStroke *)stroke)->points);
}

static bool read_strokes(LdgTextReader *reader, const cJSON *object, LdgPaint *paint)
{
    g_autoptr(GArray) strokes = g_array_new(FALSE, TRUE, sizeof(LdgStroke));
    g_array_set_clear_func(strokes, clear_stroke);
    if (!ldg_text_read_each(reader, object, "paint", cJSON_Array, read_stroke, strokes))
        return false;
    if (strokes->len)
        paint->strokes = ldg_strokes_new((void *)strokes->data, strokes->len);
    return true;
}

static bool read_paint(LdgTextReader *reader, const cJSON *object, LdgItem *item)
{
    size_t receives = count_entries(object, "receives"), strokes = count_entries(object, "paint");
    if (receives || strokes) {
        item->paint = g_new0(LdgPaint, 1);
        item->paint->receives = g_new0(uint32_t, receives);
    }
    return ldg_text_read_each(reader, object, "receives", cJSON_Array, read_receive, item->paint) &&
           (!ldg_json_member(object, "paint") || read_strokes(reader, object, item->paint));
}

static bool expect_one_for_each_point(const LdgTextReader *reader, const cJSON *list,
                                      const LdgPolygonItem *polygon)
{
    if (!cJSON_IsArray(list) || (uint32_t)cJSON_GetArraySize(list) != polygon->point_count)
        return ldg_json_fail(reader->json, list,
                             _("expected a list with one entry for each point"));
    return true;
}

static bool read_colors(LdgTextReader *reader, const cJSON *list, void *into)
{
    LdgPolygonItem *polygon = into;
    if (!expect_one_for_each_point(reader, list, polygon))
        return false;
    LdgColor *color = polygon->colors = g_new(LdgColor, polygon->point_count);
    for (const cJSON *value = list->child; value; value = value->next)
        if (!ldg_json_read_color(reader->json, value, color++))
            return false;
    return true;
}

static bool read_uvs(LdgTextReader *reader, const cJSON *list, void *into)
{
    LdgPolygonItem *polygon = into;
    return expect_one_for_each_point(reader, list, polygon) &&
           ldg_read_uvs(reader->json, list, &polygon->uvs);
}

static bool read_rounds(LdgTextReader *reader, const cJSON *list, void *into)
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

static bool read_bends(LdgTextReader *reader, const cJSON *list, void *into)
{
    LdgPolygonItem *polygon = into;
    uint32_t count = 0;
    return expect_one_for_each_point(reader, list, polygon) &&
           ldg_read_points(reader->json, list, &polygon->bends, &count);
}

static bool read_polygon(LdgTextReader *reader, const cJSON *object, LdgPolygonItem *polygon)
{
    return read_points(reader, object, &polygon->points, &polygon->point_count) &&
           ldg_text_read_optional(reader, object, "rounds", read_rounds, polygon) &&
           ldg_text_read_optional(reader, object, "bends", read_bends, polygon) &&
           ldg_text_read_optional(reader, object, "colors", read_colors, polygon) &&
           ldg_text_read_optional(reader, object, "uvs", read_uvs, polygon);
}

static bool read_patrol(LdgTextReader *reader, const cJSON *value, void *into)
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

static bool read_character(LdgTextReader *reader, const cJSON *object, LdgCharacterItem *character)
{
    const cJSON *changes = ldg_json_member(object, "movement");
    return read_reference(reader, object, "kind", N_("unknown kind"), reader->kinds,
                          &character->kind) &&
           (!changes ||
            ldg_read_movement(reader->json, changes, &character->changes, &character->changed)) &&
           defer_reference(reader, ldg_json_member(object, "aim"), LDG_ITEM_MARKER, &character->aim,
                           &character->aim_count) &&
           ldg_text_read_optional(reader, object, "patrol", read_patrol, &character->patrol);
}

static bool read_decal(LdgTextReader *reader, const cJSON *object, LdgDecalItem *decal)
{
    return read_reference(reader, object, "model", N_("unknown model"), reader->models,
                          &decal->model) &&
           ldg_text_read_optional(reader, object, "receiver", look_up_receiver, &decal->receiver) &&
           defer_reference(reader, ldg_json_member(object, "on"), LDG_ITEM_POLYGON, &decal->on,
                           &decal->on_count);
}

static bool read_opens(LdgTextReader *reader, const cJSON *value, void *into)
{
    if (!ldg_json_expect(reader->json, value, cJSON_String))
        return false;
    if (!*value->valuestring)
        return ldg_json_fail(reader->json, value, _("expected the name of a door"));
    g_ptr_array_add(into, g_strdup(value->valuestring));
    return true;
}

static bool look_up_kind(LdgTextReader *reader, const cJSON *value, void *index)
{
    return look_up(reader, value, N_("unknown kind"), reader->kinds, index);
}

static bool read_marker(LdgTextReader *reader, const cJSON *object, LdgMarkerItem *marker)
{
    g_autoptr(GPtrArray) opens = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    if (!ldg_text_read_each(reader, object, "opens", cJSON_Array, read_opens, opens))
        return false;
    if (opens->len > 0)
        marker->opens = g_strdupv((char **)opens->pdata);
    const cJSON *grants = ldg_json_member(object, "grants");
    return (!grants ||
            ldg_read_movement(reader->json, grants, &marker->grants, &marker->granted)) &&
           ldg_text_read_optional(reader, object, "becomes", look_up_kind, &marker->becomes) &&
           defer_references(reader, ldg_json_member(object, "needed_by"), LDG_ITEM_CHARACTER,
                            &marker->needed_by, &marker->needed_by_count) &&
           defer_references(reader, ldg_json_member(object, "needs"), LDG_ITEM_MARKER,
                            &marker->needs, &marker->need_count);
}

/* What polygons and objects both have. */
static bool read_face(LdgTextReader *reader, const cJSON *object, LdgItem *item)
{
    const cJSON *sequence = ldg_json_member(object, "sequence");
    return read_paint(reader, object, item) &&
           (!sequence || ldg_read_sequence(reader->json, sequence, &item->sequence));
}

static bool read_item_parts(LdgTextReader *reader, const cJSON *object, LdgItem *item)
{
    enter_item(&reader->directories[ldg_item_has_face(item) ? LDG_ITEM_POLYGON : item->type],
               object, item);
    switch (item->type) {
    case LDG_ITEM_POLYGON:
        return read_polygon(reader, object, item->polygon) && read_face(reader, object, item);
    case LDG_ITEM_OBJECT:
        return read_reference(reader, object, "model", N_("unknown model"), reader->models,
                              &item->object->model) &&
               read_face(reader, object, item);
    case LDG_ITEM_CHARACTER:
        return read_character(reader, object, item->character);
    case LDG_ITEM_MARKER:
        return read_marker(reader, object, item->marker);
    case LDG_ITEM_DECAL:
        return read_decal(reader, object, item->decal);
    }
    g_assert_not_reached();
}

/* NULL on failure. */
static LdgItem *new_item_of_type(const LdgTextReader *reader, const cJSON *value)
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

static bool read_copy(LdgTextReader *reader, const cJSON *value, void *prefab)
{
    return look_up(reader, value, N_("unknown prefab"), reader->prefabs, prefab);
}

bool ldg_text_read_item(LdgTextReader *reader, const cJSON *object, void *items)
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
           ldg_text_read_optional(reader, object, "prefab", read_copy, &item->prefab) &&
           read_item_parts(reader, object, item);
}

bool ldg_text_read_layer(LdgTextReader *reader, const cJSON *object, void *document)
{
    LdgDocumentLayer *layer = ldg_document_add_layer(document, NULL);
    return ldg_read_record(reader->json, object, ldg_layer_fields, layer) &&
           ldg_text_read_each(reader, object, "items", cJSON_Array, ldg_text_read_item,
                              layer->items);
}
