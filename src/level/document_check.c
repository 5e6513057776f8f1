#include "document_check.h"

#include "fields.h"
#include "fixed.h"
#include "json_syntax.h"
#include "lap_check.h"
#include "level_limits.h"
#include "messages.h"
#include "shape.h"
#include "tiling.h"
#include "wording.h"

#include <string.h>

static const struct {
    uint32_t most;
    const char *what;
} limits[LDG_TOTAL_COUNT] = {
    [LDG_TOTAL_LAYERS] = {LDG_MAX_LAYERS, N_("layers")},
    [LDG_TOTAL_MODELS] = {LDG_MAX_MODELS, N_("models")},
    [LDG_TOTAL_KINDS] = {LDG_MAX_KINDS, N_("kinds")},
    [LDG_TOTAL_RECEIVERS] = {LDG_MAX_RECEIVERS, N_("receivers")},
    [LDG_TOTAL_PREFABS] = {LDG_MAX_PREFABS, N_("prefabs")},
    [LDG_TOTAL_LIBRARIES] = {LDG_MAX_LIBRARIES, N_("libraries")},
    [LDG_TOTAL_PICTURES] = {LDG_MAX_PICTURES, N_("pictures")},
    [LDG_TOTAL_ITEMS] = {LDG_MAX_ITEMS, N_("items")},
    [LDG_TOTAL_CHARACTERS] = {LDG_MAX_CHARACTERS, N_("characters")},
    [LDG_TOTAL_POINTS] = {LDG_MAX_POINTS, N_("points in polygons and objects")},
    [LDG_TOTAL_OUTLINE_POINTS] = {LDG_MAX_POINTS, N_("points in models")},
    [LDG_TOTAL_STROKE_POINTS] = {LDG_MAX_POINTS, N_("points in strokes")},
    [LDG_TOTAL_STROKES] = {LDG_MAX_ENTRIES, N_("strokes")},
    [LDG_TOTAL_RECEIVES] = {LDG_MAX_ENTRIES, N_("entries of \"receives\"")},
    [LDG_TOTAL_VIA] = {LDG_MAX_ENTRIES, N_("entries of \"via\"")},
    [LDG_TOTAL_NEEDED_BY] = {LDG_MAX_ENTRIES, N_("entries of \"needed_by\"")},
    [LDG_TOTAL_RUNS] = {LDG_MAX_ENTRIES, N_("inputs in laps")},
    [LDG_TOTAL_TICKS] = {LDG_MAX_TRACK_TICKS, N_("ticks in laps")},
};

typedef struct {
    const LdgDocument *document;
    LdgCulprit at;
    const char *name; /* of the definition in hand, or NULL */
    LdgTotals totals;
    GHashTable *ids;      /* LdgId * to the LdgItem, or to NULL for a layer. NULL for one record */
    GHashTable *textures; /* a set of paths */
    GArray *scratch;      /* LdgPoint */
    GError **error;
} Checker;

/* `field` may be "", for the record as a whole. */
static bool fail(const Checker *checker, const char *field, const char *cause)
{
    const LdgCulprit *at = &checker->at;
    g_autoptr(GString) path = g_string_new(at->list);
    if (checker->name) {
        g_autofree char *name = ldg_excerpt(checker->name);
        g_string_append_printf(path, ".%s", name);
    } else if (at->list) {
        g_string_append_printf(path, "[%u]", at->index);
    }
    if (at->item != LDG_NO_INDEX)
        g_string_append_printf(path, ".items[%u]", at->item);
    g_string_append_printf(path, "%s%s", path->len && *field ? "." : "", field);
    return ldg_refuse(checker->error, "%s: %s", path->str, cause);
}

/* The same, and frees `cause`. */
static bool fail_with(const Checker *checker, const char *field, char *cause)
{
    fail(checker, field, cause);
    g_free(cause);
    return false;
}

static bool count(Checker *checker, LdgTotal total, uint64_t more)
{
    checker->totals.of[total] += more;
    return checker->totals.of[total] <= limits[total].most ||
           fail_with(checker, "",
                     g_strdup_printf(_("the level has more %s than the limit of %u"),
                                     _(limits[total].what), limits[total].most));
}

/* ---- Fields ---- */

static bool check_text(const Checker *checker, const char *field, const char *text, size_t longest)
{
    if (text && strlen(text) > longest)
        return fail_with(checker, field,
                         g_strdup_printf(_("it is longer than the limit of %zu bytes"), longest));
    return !text || g_utf8_validate(text, -1, NULL) || fail(checker, field, _("it is not UTF-8"));
}

static bool check_path(const Checker *checker, const char *field, const char *path)
{
    bool has_drive = path && g_ascii_isalpha(path[0]) && path[1] == ':';
    if (has_drive || (path && (path[0] == '/' || strchr(path, '\\'))))
        return fail(checker, field,
                    _("expected a path from the level's folder, with forward slashes"));
    return check_text(checker, field, path, LDG_MAX_PATH_LENGTH);
}

static bool check_properties(const Checker *checker, const char *field, const char *text)
{
    LdgJsonFault fault;
    if (text && (*text != '{' || !ldg_json_check_syntax(text, strlen(text), NULL, &fault)))
        return fail(checker, field, _("it is not a JSON object"));
    return check_text(checker, field, text, LDG_MAX_STRING_LENGTH);
}

static bool check_range(const Checker *checker, const LdgField *field, int32_t value)
{
    return (value >= field->least && value <= field->most) ||
           fail_with(checker, field->name, ldg_field_describe_range(field));
}

static bool check_field(const Checker *checker, const LdgField *field, const void *value)
{
    const int32_t *numbers = value;
    switch (field->type) {
    case LDG_FIELD_TEXT:
        return check_text(checker, field->name, *(char *const *)value, LDG_MAX_STRING_LENGTH);
    case LDG_FIELD_PATH:
        return check_path(checker, field->name, *(char *const *)value);
    case LDG_FIELD_PROPERTIES:
        return check_properties(checker, field->name, *(char *const *)value);
    case LDG_FIELD_NUMBER:
        return check_range(checker, field, numbers[0]);
    case LDG_FIELD_PAIR:
        return check_range(checker, field, numbers[0]) && check_range(checker, field, numbers[1]);
    case LDG_FIELD_CHOICE:
        return numbers[0] == field->initial ||
               (uint32_t)numbers[0] < g_strv_length((char **)field->choices) ||
               fail(checker, field->name, _("the value is out of range"));
    default:
        return true;
    }
}

static bool check_fields(const Checker *checker, const LdgField *fields, const void *record)
{
    for (const LdgField *field = fields; field->name; field++)
        if (!check_field(checker, field, ldg_field_in(field, record)))
            return false;
    return true;
}

static bool check_points(const Checker *checker, const LdgPoint *points, uint32_t point_count)
{
    for (uint32_t i = 0; i < point_count; i++)
        if (!check_field(checker, &ldg_point_field, &points[i]))
            return false;
    return true;
}

static bool check_outline(const Checker *checker, const char *field, const LdgPoint *points,
                          uint32_t point_count)
{
    if (point_count < 3 || point_count > LDG_MAX_OUTLINE_POINTS)
        return fail_with(checker, field,
                         g_strdup_printf(_("an outline has from 3 to %d points, but this has %u"),
                                         LDG_MAX_OUTLINE_POINTS, point_count));
    return check_points(checker, points, point_count);
}

static bool check_index(const Checker *checker, const char *field, uint32_t index,
                        const GPtrArray *definitions)
{
    return index < definitions->len || fail(checker, field, _("the level does not define it"));
}

static bool fail_in_part(const Checker *checker, const char *part, const LdgError *fault)
{
    g_autofree char *field = g_strconcat(part, fault->place, NULL);
    return fail(checker, field, _(fault->cause));
}

static bool check_movement(const Checker *checker, const LdgMovement *movement)
{
    LdgError fault;
    return ldg_movement_check(movement, &fault) || fail_in_part(checker, "movement.", &fault);
}

/* ---- Items ---- */

static bool check_in_world(const Checker *checker, const char *field, const LdgItem *item,
                           const LdgPoint *points, uint32_t point_count)
{
    g_array_set_size(checker->scratch, point_count);
    return ldg_transform_points(&item->transform, points, point_count,
                                (void *)checker->scratch->data) ||
           fail(checker, field,
                _("once scaled, rotated and moved, the item reaches beyond the world's 1,000,000 "
                  "px"));
}

static bool check_box(const Checker *checker, const char *field, const LdgItem *item, LdgPoint size)
{
    LdgFixed x = (size.x + 1) / 2, y = (size.y + 1) / 2;
    LdgPoint corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    return check_in_world(checker, field, item, corners, 4);
}

static bool count_picture(Checker *checker, char *path)
{
    return count(checker, LDG_TOTAL_PICTURES, path && g_hash_table_add(checker->textures, path));
}

static bool check_curves(Checker *checker, const LdgItem *item)
{
    g_autoptr(GArray) outline = ldg_polygon_outline(item->polygon);
    if (outline->len > LDG_MAX_OUTLINE_POINTS)
        return fail_with(checker, "points",
                         g_strdup_printf(_("its curves take %u points, and the limit is %d"),
                                         outline->len, LDG_MAX_OUTLINE_POINTS));
    return count(checker, LDG_TOTAL_POINTS, outline->len) &&
           check_in_world(checker, "points", item, (void *)outline->data, outline->len);
}

static bool check_polygon(Checker *checker, const LdgItem *item)
{
    const LdgPolygonItem *polygon = item->polygon;
    for (uint32_t i = 0; i < polygon->point_count; i++)
        if ((polygon->uvs && !check_field(checker, &ldg_uv_field, &polygon->uvs[i])) ||
            (polygon->rounds && !check_field(checker, &ldg_round_field, &polygon->rounds[i])) ||
            (polygon->bends && !check_field(checker, &ldg_bend_field, &polygon->bends[i])))
            return false;
    return count_picture(checker, polygon->texture) &&
           count_picture(checker, polygon->strip.picture) &&
           check_outline(checker, "points", polygon->points, polygon->point_count) &&
           count(checker, LDG_TOTAL_POINTS, polygon->point_count) &&
           check_in_world(checker, "points", item, polygon->points, polygon->point_count) &&
           (!(polygon->rounds || polygon->bends) || check_curves(checker, item));
}

static bool check_object(Checker *checker, const LdgItem *item)
{
    if (!check_index(checker, "model", item->object->model, checker->document->models))
        return false;
    const LdgModel *model = g_ptr_array_index(checker->document->models, item->object->model);
    return count(checker, LDG_TOTAL_POINTS,
                 ldg_count_object_points(model->outline_count, (int)model->scaling,
                                         &item->transform)) &&
           check_box(checker, "", item, model->size) &&
           check_in_world(checker, "", item, model->outline, model->outline_count);
}

static bool check_references(const Checker *checker, const char *field, const LdgId *ids,
                             uint32_t id_count, LdgItemType type)
{
    for (uint32_t i = 0; checker->ids && i < id_count; i++) {
        const LdgItem *item = g_hash_table_lookup(checker->ids, &ids[i]);
        if (!item || item->type != type)
            return fail(checker, field,
                        type == LDG_ITEM_MARKER ? _("the level has no such marker")
                                                : _("the level has no such character"));
    }
    return true;
}

/* A stop's marker may be gone: that leaves the lap stale, and the level sound. */
static bool check_lap(Checker *checker, const LdgLap *lap)
{
    LdgError fault;
    if (!ldg_lap_check(lap, &fault))
        return fail_in_part(checker, "patrol.legs: ", &fault);
    return count(checker, LDG_TOTAL_RUNS, lap->run_count) &&
           count(checker, LDG_TOTAL_TICKS, (uint64_t)ldg_lap_ticks(lap));
}

static bool check_character(Checker *checker, const LdgItem *item)
{
    if (!check_index(checker, "kind", item->character->kind, checker->document->kinds))
        return false;
    LdgMovement movement = ldg_character_movement(checker->document, item);
    const LdgPatrol *patrol = &item->character->patrol;
    return count(checker, LDG_TOTAL_CHARACTERS, 1) && check_movement(checker, &movement) &&
           check_fields(checker, ldg_patrol_fields, patrol) &&
           count(checker, LDG_TOTAL_VIA, patrol->via_count) &&
           check_references(checker, "patrol.via", patrol->via, patrol->via_count,
                            LDG_ITEM_MARKER) &&
           (!patrol->lap || check_lap(checker, patrol->lap));
}

static bool check_marker(Checker *checker, const LdgItem *item)
{
    const LdgMarkerItem *marker = item->marker;
    return check_box(checker, "size", item, marker->size) &&
           count(checker, LDG_TOTAL_NEEDED_BY, marker->needed_by_count) &&
           check_references(checker, "needed_by", marker->needed_by, marker->needed_by_count,
                            LDG_ITEM_CHARACTER);
}

static bool check_stroke(Checker *checker, const LdgStroke *stroke)
{
    return check_index(checker, "paint", stroke->receiver, checker->document->receivers) &&
           check_fields(checker, ldg_stroke_fields, stroke) &&
           (stroke->point_count > 0 || fail(checker, "paint", _("a stroke needs a point"))) &&
           count(checker, LDG_TOTAL_STROKE_POINTS, stroke->point_count) &&
           check_points(checker, stroke->points, stroke->point_count);
}

static bool check_paint(Checker *checker, const LdgPaint *paint)
{
    for (uint32_t i = 0; i < paint->receive_count; i++)
        if (!check_index(checker, "receives", paint->receives[i], checker->document->receivers))
            return false;
    for (uint32_t i = 0; i < paint->stroke_count; i++)
        if (!check_stroke(checker, &paint->strokes[i]))
            return false;
    return count(checker, LDG_TOTAL_RECEIVES, paint->receive_count) &&
           count(checker, LDG_TOTAL_STROKES, paint->stroke_count);
}

/* A member that its prefab no longer has is harmless. */
static bool check_copy(const Checker *checker, const LdgItem *item)
{
    return item->prefab == LDG_NO_INDEX ||
           check_index(checker, "prefab", item->prefab, checker->document->prefabs);
}

static bool check_item(Checker *checker, const LdgItem *item)
{
    static bool (*const check_own[LDG_ITEM_TYPE_COUNT])(Checker *, const LdgItem *) = {
        [LDG_ITEM_POLYGON] = check_polygon,
        [LDG_ITEM_OBJECT] = check_object,
        [LDG_ITEM_CHARACTER] = check_character,
        [LDG_ITEM_MARKER] = check_marker,
    };
    const LdgItemClass *class = &ldg_item_classes[item->type];
    return check_fields(checker, class->common, item) &&
           check_fields(checker, class->own, ldg_item_own(item)) &&
           check_own[item->type](checker, item) && check_copy(checker, item) &&
           (!item->paint || check_paint(checker, item->paint));
}

static bool enter_id(const Checker *checker, const LdgId *id, const LdgItem *item)
{
    if (!*id)
        return fail(checker, "id", _("it has none"));
    if (g_hash_table_insert(checker->ids, (void *)id, (void *)item))
        return true;
    g_autofree char *text = g_strdup_printf(LDG_ID_FORMAT, *id);
    return fail_with(checker, "id",
                     g_strdup_printf(_("an earlier item or layer has the id \"%s\" too; leave this "
                                       "one out to get a new one"),
                                     text));
}

static bool enter_layer(Checker *checker, const LdgDocumentLayer *layer)
{
    return count(checker, LDG_TOTAL_LAYERS, 1) &&
           count(checker, LDG_TOTAL_ITEMS, ldg_item_list_count(layer->items)) &&
           enter_id(checker, &layer->id, NULL);
}

static bool enter_item(Checker *checker, const LdgItem *item)
{
    return enter_id(checker, &item->id, item);
}

static bool check_layer(Checker *checker, const LdgDocumentLayer *layer)
{
    return check_fields(checker, ldg_layer_fields, layer);
}

static bool visit_items(Checker *checker, const LdgItemList *items,
                        bool (*visit)(Checker *, const LdgItem *))
{
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
        checker->at.item = i;
        if (!visit(checker, ldg_item_list_get(items, i)))
            return false;
    }
    return true;
}

static bool visit_layers(Checker *checker, bool (*visit_layer)(Checker *, const LdgDocumentLayer *),
                         bool (*visit_item)(Checker *, const LdgItem *))
{
    for (uint32_t i = 0; i < checker->document->layers->len; i++) {
        const LdgDocumentLayer *layer = g_ptr_array_index(checker->document->layers, i);
        checker->at = (LdgCulprit){"layers", i, LDG_NO_INDEX};
        if (!visit_layer(checker, layer) || !visit_items(checker, layer->items, visit_item))
            return false;
    }
    return true;
}

/* ---- Definitions ---- */

static bool check_frame(const Checker *checker, const LdgModel *model)
{
    const LdgImageFrame *frame = &model->frame;
    if (frame->size.x == 0 || frame->size.y == 0)
        return true;
    return (frame->origin.x + frame->size.x <= model->image_size.x &&
            frame->origin.y + frame->size.y <= model->image_size.y) ||
           fail(checker, "frame_size", _("the frame has to lie within \"image_size\""));
}

static bool check_model(Checker *checker, const void *definition)
{
    const LdgModel *model = definition;
    return count(checker, LDG_TOTAL_MODELS, 1) &&
           count(checker, LDG_TOTAL_PICTURES, model->image != NULL) &&
           check_fields(checker, ldg_model_fields, model) && check_frame(checker, model) &&
           (!model->outline_count ||
            check_outline(checker, "outline", model->outline, model->outline_count)) &&
           count(checker, LDG_TOTAL_OUTLINE_POINTS, model->outline_count);
}

static bool check_kind(Checker *checker, const void *definition)
{
    const LdgKind *kind = definition;
    return count(checker, LDG_TOTAL_KINDS, 1) && check_fields(checker, ldg_kind_fields, kind) &&
           check_movement(checker, &kind->movement);
}

static bool check_receiver(Checker *checker, const void *receiver)
{
    return count(checker, LDG_TOTAL_RECEIVERS, 1) &&
           check_fields(checker, ldg_receiver_fields, receiver);
}

static bool check_member(Checker *checker, const LdgItem *item)
{
    if (item->prefab != LDG_NO_INDEX)
        return fail(checker, "prefab", _("a prefab cannot hold a copy of a prefab"));
    return check_item(checker, item);
}

/* A prefab's ids are apart from the level's. */
static bool check_prefab(Checker *checker, const void *definition)
{
    const LdgPrefab *prefab = definition;
    GHashTable *level_ids = checker->ids;
    checker->ids = ldg_id_table_new();
    bool sound = count(checker, LDG_TOTAL_PREFABS, 1) &&
                 count(checker, LDG_TOTAL_ITEMS, ldg_item_list_count(prefab->items)) &&
                 visit_items(checker, prefab->items, enter_item) &&
                 visit_items(checker, prefab->items, check_member);
    g_hash_table_unref(checker->ids);
    checker->ids = level_ids;
    return sound;
}

static const struct {
    const char *list;
    bool (*check)(Checker *, const void *);
} definition_checks[LDG_DEFINITION_TYPE_COUNT] = {
    [LDG_DEFINITION_MODEL] = {"models", check_model},
    [LDG_DEFINITION_KIND] = {"kinds", check_kind},
    [LDG_DEFINITION_RECEIVER] = {"receivers", check_receiver},
    [LDG_DEFINITION_PREFAB] = {"prefabs", check_prefab},
};

static bool check_library(const Checker *checker, const char *library)
{
    return !library ||
           g_ptr_array_find_with_equal_func(checker->document->libraries, library, g_str_equal,
                                            NULL) ||
           fail(checker, "library", _("it is not one of the level's \"libraries\""));
}

/* `names` is the set of those before it, or NULL. */
static bool check_definition(Checker *checker, LdgDefinitionType type, uint32_t index,
                             GHashTable *names)
{
    const LdgDefinition *definition =
        ldg_document_definitions(checker->document, type)->pdata[index];
    char *name = definition->name;
    checker->at = (LdgCulprit){definition_checks[type].list, index, LDG_NO_INDEX};
    if (!check_text(checker, "", name, LDG_MAX_STRING_LENGTH))
        return false;
    if (!name || !*name || (names && !g_hash_table_add(names, name)))
        return fail(checker, "", _("it needs a name of its own"));
    checker->name = name;
    bool sound = check_library(checker, definition->library) &&
                 definition_checks[type].check(checker, definition);
    checker->name = NULL;
    return sound;
}

static bool check_definitions(Checker *checker, LdgDefinitionType type)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < ldg_document_definitions(checker->document, type)->len; i++)
        if (!check_definition(checker, type, i, names))
            return false;
    return true;
}

/* ---- The level ---- */

static bool check_libraries(Checker *checker, GPtrArray *libraries)
{
    if (!count(checker, LDG_TOTAL_LIBRARIES, libraries->len))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < libraries->len; i++) {
        char *path = libraries->pdata[i];
        if (!path || !*path || !g_hash_table_add(seen, path))
            return fail(checker, "libraries", _("each needs a path of its own"));
        if (!check_path(checker, "libraries", path))
            return false;
    }
    return true;
}

static bool check_settings(Checker *checker)
{
    const LdgDocument *document = checker->document;
    return check_fields(checker, ldg_level_fields, document) &&
           check_fields(checker, ldg_background_fields, &document->background) &&
           (document->background.top <= document->background.bottom ||
            fail(checker, "background", _("\"top\" lies below \"bottom\"; Y goes down"))) &&
           check_libraries(checker, document->libraries);
}

static bool check_level(Checker *checker)
{
    if (!check_settings(checker))
        return false;
    for (int type = 0; type < LDG_DEFINITION_TYPE_COUNT; type++)
        if (!check_definitions(checker, (LdgDefinitionType)type))
            return false;
    return visit_layers(checker, enter_layer, enter_item) &&
           visit_layers(checker, check_layer, check_item);
}

static Checker start(const LdgDocument *document, GError **error)
{
    return (Checker){
        .document = document,
        .at.item = LDG_NO_INDEX,
        .textures = g_hash_table_new(g_str_hash, g_str_equal),
        .scratch = g_array_new(FALSE, FALSE, sizeof(LdgPoint)),
        .error = error,
    };
}

static bool finish(Checker *checker, bool sound)
{
    g_clear_pointer(&checker->ids, g_hash_table_unref);
    g_hash_table_unref(checker->textures);
    g_array_unref(checker->scratch);
    return sound;
}

bool ldg_document_check(const LdgDocument *document, LdgCulprit *culprit, GError **error)
{
    Checker checker = start(document, error);
    checker.ids = ldg_id_table_new();
    bool sound = check_level(&checker);
    if (culprit)
        *culprit = checker.at;
    return finish(&checker, sound);
}

static bool finish_counting(Checker *checker, bool sound, LdgTotals *totals)
{
    *totals = checker->totals;
    return finish(checker, sound);
}

bool ldg_document_check_and_count(const LdgDocument *document, LdgTotals *totals, GError **error)
{
    Checker checker = start(document, error);
    checker.ids = ldg_id_table_new();
    return finish_counting(&checker, check_level(&checker), totals);
}

bool ldg_document_check_item(const LdgDocument *document, uint32_t layer, uint32_t item,
                             LdgTotals *totals, GError **error)
{
    const LdgDocumentLayer *holder = g_ptr_array_index(document->layers, layer);
    Checker checker = start(document, error);
    checker.at = (LdgCulprit){"layers", layer, item};
    checker.totals = *totals;
    bool sound = count(&checker, LDG_TOTAL_ITEMS, 1) &&
                 check_item(&checker, ldg_item_list_get(holder->items, item));
    return finish_counting(&checker, sound, totals);
}

bool ldg_document_check_layer(const LdgDocument *document, uint32_t layer, GError **error)
{
    Checker checker = start(document, error);
    checker.at = (LdgCulprit){"layers", layer, LDG_NO_INDEX};
    return finish(&checker, check_layer(&checker, g_ptr_array_index(document->layers, layer)));
}

bool ldg_document_check_definition(const LdgDocument *document, LdgDefinitionType type,
                                   uint32_t index, LdgTotals *totals, GError **error)
{
    Checker checker = start(document, error);
    checker.totals = *totals;
    return finish_counting(&checker, check_definition(&checker, type, index, NULL), totals);
}

bool ldg_document_check_settings(const LdgDocument *document, GError **error)
{
    Checker checker = start(document, error);
    return finish(&checker, check_settings(&checker));
}
