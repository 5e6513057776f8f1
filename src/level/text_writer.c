#include "document_check.h"
#include "fields.h"
#include "fixed.h"
#include "json_syntax.h"
#include "json_writer.h"
#include "level_limits.h"
#include "messages.h"
#include "overrides.h"
#include "strokes.h"
#include "text_animation.h"
#include "text_form.h"
#include "text_origin.h"
#include "text_out.h"
#include "text_sequence.h"
#include "wording.h"

typedef struct {
    const LdgDocument *document;
    GString *out;
    GHashTable *names; /* LdgId * to the name of a character or marker, where that tells it apart */
} Writer;

/* ---- Patrols ---- */

#define SWITCHED_OFF "\"enabled\": false"

static void write_run(GString *out, const LdgInputRun *run)
{
    int count = LDG_RUN_FIELD_COUNT;
    while (count > 1 && ldg_out_has_default(&ldg_run_fields[count - 1], run))
        count--;
    ldg_out_next_entry(out);
    g_string_append_c(out, '[');
    for (int i = 0; i < count; i++) {
        ldg_out_next_entry(out);
        ldg_out_value(out, &ldg_run_fields[i], run);
    }
    g_string_append_c(out, ']');
}

/* A step that starts at `place`, where the one before it ended, need not say so. */
static void write_step(GString *out, const LdgLap *lap, const LdgStep *step, LdgPoint place)
{
    ldg_out_next_entry(out);
    g_string_append_c(out, '{');
    ldg_out_fields(out, ldg_step_fields + ldg_point_equal(step->from, place), step);
    ldg_out_open_list(out, "inputs");
    for (uint32_t i = 0; i < step->run_count; i++)
        write_run(out, &lap->runs[step->first_run + i]);
    g_string_append(out, "]}");
}

static void write_legs(GString *out, const LdgLap *lap)
{
    ldg_out_open_list(out, "legs");
    for (const LdgStop *stop = lap->stops; stop < lap->stops + lap->stop_count; stop++) {
        ldg_out_next_line(out, 4);
        g_string_append_c(out, '{');
        ldg_out_fields(out, ldg_stop_fields, stop);
        ldg_out_open_list(out, "steps");
        const LdgStep *steps = &lap->steps[stop->first_step];
        for (uint32_t i = 0; i < stop->step_count; i++)
            write_step(out, lap, &steps[i], i ? steps[i - 1].to : stop->place);
        g_string_append(out, "]}");
    }
    ldg_out_close_lines(out, 3, ']');
}

static void write_reference(const Writer *writer, LdgId id)
{
    const char *name = g_hash_table_lookup(writer->names, &id);
    if (name)
        ldg_json_append_string(writer->out, name);
    else
        ldg_out_id(writer->out, id);
}

static void write_references(const Writer *writer, const char *key, const LdgId *ids,
                             uint32_t count)
{
    if (!count)
        return;
    ldg_out_open_list(writer->out, key);
    for (uint32_t i = 0; i < count; i++) {
        ldg_out_next_entry(writer->out);
        write_reference(writer, ids[i]);
    }
    g_string_append_c(writer->out, ']');
}

/* One on a line, so that a change to one is a change to one line. */
static void write_patrol_list(GString *out, const char *key, const LdgField *fields,
                              const void *records, uint32_t count, size_t size)
{
    if (!count)
        return;
    ldg_out_open_list(out, key);
    for (uint32_t i = 0; i < count; i++) {
        ldg_out_next_line(out, 4);
        g_string_append_c(out, '{');
        ldg_out_fields(out, fields, (const char *)records + i * size);
        g_string_append_c(out, '}');
    }
    ldg_out_close_lines(out, 3, ']');
}

/* Field n for each bit n, even with its default, since it replaces a kind's or a library's. */
static void write_chosen(GString *out, const LdgField *fields, const void *record, uint32_t chosen)
{
    for (int i = 0; fields[i].name; i++) {
        if (chosen >> i & 1) {
            ldg_out_key(out, fields[i].name);
            ldg_out_value(out, &fields[i], record);
        }
    }
}

static void write_patrol(const Writer *writer, const LdgPatrol *patrol)
{
    GString *out = writer->out;
    size_t start = ldg_out_open_object(out, "patrol", 0), inside = out->len;
    if (!patrol->enabled)
        g_string_append(out, SWITCHED_OFF);
    write_chosen(out, ldg_wish_fields, &patrol->changes, patrol->changed);
    ldg_out_fields(out, ldg_patrol_fields + 1, patrol);
    write_references(writer, "via", patrol->via, patrol->via_count);
    write_references(writer, "stay_in", patrol->stay_in, patrol->stay_in_count);
    write_references(writer, "keep_out", patrol->keep_out, patrol->keep_out_count);
    write_patrol_list(out, "stops", ldg_pin_fields, patrol->stops, patrol->stop_count,
                      sizeof(LdgPin));
    write_patrol_list(out, "banned", ldg_link_choice_fields, patrol->banned, patrol->banned_count,
                      sizeof(LdgLinkChoice));
    write_patrol_list(out, "preferred", ldg_link_choice_fields, patrol->preferred,
                      patrol->preferred_count, sizeof(LdgLinkChoice));
    if (patrol->lap)
        write_legs(out, patrol->lap);
    if (g_str_equal(out->str + inside, SWITCHED_OFF))
        g_string_append(g_string_truncate(out, inside - 1), "false");
    else
        ldg_out_close_unless_empty(out, start);
}

/* ---- Items ---- */

static const char *receiver_name(const Writer *writer, uint32_t index)
{
    return ((LdgReceiver *)g_ptr_array_index(writer->document->receivers, index))->name;
}

static bool has_patch(const LdgStrokes *strokes)
{
    for (uint32_t i = 0; i < ldg_strokes_count(strokes); i++)
        if (ldg_strokes_get(strokes, i)->is_patch)
            return true;
    return false;
}

/* Patches get a line each, so that painting changes only the lines of those that it touches. */
static void write_strokes(const Writer *writer, const LdgStrokes *strokes)
{
    GString *out = writer->out;
    bool in_lines = has_patch(strokes);
    ldg_out_open_list(out, "paint");
    for (uint32_t i = 0; i < ldg_strokes_count(strokes); i++) {
        const LdgStroke *stroke = ldg_strokes_get(strokes, i);
        if (in_lines)
            ldg_out_next_line(out, 4);
        else
            ldg_out_next_entry(out);
        g_string_append_c(out, '{');
        ldg_out_string(out, "receiver", receiver_name(writer, stroke->receiver));
        ldg_out_fields(out, stroke->is_patch ? ldg_patch_fields : ldg_stroke_fields, stroke);
        ldg_out_points(out, stroke->is_patch ? "area" : "points", stroke->points,
                       stroke->point_count);
        g_string_append_c(out, '}');
    }
    if (in_lines)
        ldg_out_close_lines(out, 3, ']');
    else
        g_string_append_c(out, ']');
}

static void write_paint(const Writer *writer, const LdgPaint *paint)
{
    GString *out = writer->out;
    if (paint->receive_count) {
        ldg_out_open_list(out, "receives");
        for (uint32_t i = 0; i < paint->receive_count; i++) {
            ldg_out_next_entry(out);
            ldg_json_append_string(out, receiver_name(writer, paint->receives[i]));
        }
        g_string_append_c(out, ']');
    }
    if (paint->strokes)
        write_strokes(writer, paint->strokes);
}

static void write_polygon(GString *out, const LdgPolygonItem *polygon)
{
    ldg_out_points(out, "points", polygon->points, polygon->point_count);
    if (polygon->rounds) {
        ldg_out_open_list(out, "rounds");
        for (uint32_t i = 0; i < polygon->point_count; i++) {
            ldg_out_next_entry(out);
            ldg_json_append_scaled(out, polygon->rounds[i], LDG_PIXEL);
        }
        g_string_append_c(out, ']');
    }
    if (polygon->bends)
        ldg_out_points(out, "bends", polygon->bends, polygon->point_count);
    if (polygon->colors) {
        ldg_out_open_list(out, "colors");
        for (uint32_t i = 0; i < polygon->point_count; i++) {
            ldg_out_next_entry(out);
            ldg_out_color(out, polygon->colors[i]);
        }
        g_string_append_c(out, ']');
    }
    if (polygon->uvs) {
        ldg_out_open_list(out, "uvs");
        for (uint32_t i = 0; i < polygon->point_count; i++) {
            ldg_out_next_entry(out);
            ldg_json_append_pair(out, polygon->uvs[i].u, polygon->uvs[i].v, LDG_SCALE_ONE);
        }
        g_string_append_c(out, ']');
    }
}

static void write_model_name(const Writer *writer, const LdgItem *item)
{
    const LdgModel *model = g_ptr_array_index(writer->document->models, ldg_item_model(item));
    ldg_out_string(writer->out, "model", model->name);
}

/* Its item goes by its id, so that renaming that changes one line, and not one for each decal. */
static void write_decal(const Writer *writer, const LdgDecalItem *decal)
{
    if (decal->receiver != LDG_NO_INDEX)
        ldg_out_string(writer->out, "receiver", receiver_name(writer, decal->receiver));
    if (decal->on_count) {
        ldg_out_key(writer->out, "on");
        ldg_out_id(writer->out, *decal->on);
    }
}

static void write_marker(const Writer *writer, const LdgMarkerItem *marker)
{
    GString *out = writer->out;
    write_references(writer, "needed_by", marker->needed_by, marker->needed_by_count);
    write_references(writer, "needs", marker->needs, marker->need_count);
    if (marker->opens) {
        ldg_out_open_list(out, "opens");
        for (char **name = marker->opens; *name; name++) {
            ldg_out_next_entry(out);
            ldg_json_append_string(out, *name);
        }
        g_string_append_c(out, ']');
    }
    ldg_out_movement(out, "grants", &marker->grants, marker->granted);
    if (marker->becomes != LDG_NO_INDEX)
        ldg_out_string(out, "becomes",
                       ((LdgKind *)writer->document->kinds->pdata[marker->becomes])->name);
}

static void write_item_parts(const Writer *writer, const LdgItem *item)
{
    const LdgDocument *document = writer->document;
    GString *out = writer->out;
    switch (item->type) {
    case LDG_ITEM_POLYGON:
        write_polygon(out, item->polygon);
        break;
    case LDG_ITEM_OBJECT:
        write_model_name(writer, item);
        break;
    case LDG_ITEM_DECAL:
        write_model_name(writer, item);
        write_decal(writer, item->decal);
        break;
    case LDG_ITEM_CHARACTER:
        ldg_out_string(out, "kind",
                       ((LdgKind *)document->kinds->pdata[item->character->kind])->name);
        ldg_out_movement(out, "movement", &item->character->changes, item->character->changed);
        if (item->character->aim_count) {
            ldg_out_key(out, "aim");
            write_reference(writer, *item->character->aim);
        }
        write_patrol(writer, &item->character->patrol);
        break;
    case LDG_ITEM_MARKER:
        write_marker(writer, item->marker);
        break;
    }
}

static void write_item(const Writer *writer, const LdgItem *item)
{
    GString *out = writer->out;
    const LdgItemClass *class = &ldg_item_classes[item->type];
    ldg_out_next_line(out, 3);
    g_string_append_c(out, '{');
    ldg_out_string(out, "type", class->name);
    ldg_out_fields(out, class->common, item);
    if (item->prefab != LDG_NO_INDEX)
        ldg_out_string(out, "prefab",
                       ((LdgPrefab *)writer->document->prefabs->pdata[item->prefab])->name);
    ldg_out_fields(out, class->own, ldg_item_own(item));
    write_item_parts(writer, item);
    if (item->paint)
        write_paint(writer, item->paint);
    if (item->sequence)
        ldg_out_sequence(out, item->sequence);
    g_string_append_c(out, '}');
}

/* Into a list that has been opened. */
static void write_items(const Writer *writer, const LdgItemList *items)
{
    for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
        write_item(writer, ldg_item_list_get(items, i));
    ldg_out_close_lines(writer->out, 2, ']');
}

static void write_layers(const Writer *writer)
{
    GString *out = writer->out;
    ldg_out_key_at(out, "layers", 1);
    g_string_append_c(out, '[');
    for (uint32_t i = 0; i < writer->document->layers->len; i++) {
        const LdgDocumentLayer *layer = g_ptr_array_index(writer->document->layers, i);
        ldg_out_next_line(out, 2);
        g_string_append_c(out, '{');
        ldg_out_fields(out, ldg_layer_fields, layer);
        ldg_out_open_list(out, "items");
        write_items(writer, layer->items);
        g_string_append_c(out, '}');
    }
    ldg_out_close_lines(out, 1, ']');
}

/* ---- The level ---- */

static void write_model(const Writer *writer, const void *definition)
{
    const LdgModel *model = definition;
    ldg_out_fields(writer->out, ldg_model_fields, model);
    ldg_out_animation(writer->out, &model->animation);
    if (model->outline_count)
        ldg_out_points(writer->out, "outline", model->outline, model->outline_count);
    if (model->silhouette_count)
        ldg_out_points(writer->out, "silhouette", model->silhouette, model->silhouette_count);
}

static void write_kind(const Writer *writer, const void *definition)
{
    const LdgKind *kind = definition;
    ldg_out_fields(writer->out, ldg_kind_fields, kind);
    uint32_t changed = 0;
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++)
        if (ldg_movement_get(&kind->movement, &ldg_movement_fields[i]) !=
            ldg_movement_fields[i].initial)
            changed |= 1U << i;
    ldg_out_movement(writer->out, "movement", &kind->movement, changed);
    ldg_out_record(writer->out, "patrol", 0, ldg_wish_fields, &kind->patrol);
    ldg_out_record(writer->out, "sight", 0, ldg_sight_fields, &kind->sight);
    ldg_out_animation(writer->out, &kind->animation);
}

static void write_receiver(const Writer *writer, const void *definition)
{
    GString *out = writer->out;
    const LdgReceiver *receiver = definition;
    LdgReceiver shared = *receiver;
    ldg_receiver_inherit_all(&shared);
    ldg_out_fields(out, ldg_receiver_fields, &shared);
    ldg_out_record(out, "puff", 0, ldg_puff_fields, &receiver->puff);
    ldg_out_record(out, "coat", 0, ldg_coat_fields, &receiver->coat);
    size_t start = ldg_out_open_object(out, "override", 0);
    write_chosen(out, ldg_override_fields, receiver, receiver->overridden);
    ldg_out_close_unless_empty(out, start);
}

/* They refer to each other by their ids, which may be those of other items in the level. */
static void write_members(const LdgDocument *document, GString *out, const LdgPrefab *prefab)
{
    g_autoptr(GHashTable) no_names = ldg_id_table_new();
    write_items(&(Writer){document, out, no_names}, prefab->items);
}

static void write_prefab(const Writer *writer, const void *prefab)
{
    ldg_out_open_list(writer->out, "items");
    write_members(writer->document, writer->out, prefab);
}

static void write_definition(const Writer *writer, LdgDefinitionType type,
                             const LdgDefinition *definition, bool with_library)
{
    static void (*const write_own[LDG_DEFINITION_TYPE_COUNT])(const Writer *, const void *) = {
        [LDG_DEFINITION_MODEL] = write_model,
        [LDG_DEFINITION_KIND] = write_kind,
        [LDG_DEFINITION_RECEIVER] = write_receiver,
        [LDG_DEFINITION_PREFAB] = write_prefab,
    };
    ldg_out_open_object(writer->out, definition->name, 2);
    if (with_library && definition->library)
        ldg_out_string(writer->out, "library", definition->library);
    write_own[type](writer, definition);
    g_string_append_c(writer->out, '}');
}

static void write_definitions(const Writer *writer, const char *key, LdgDefinitionType type)
{
    ldg_out_open_object(writer->out, key, 1);
    const GPtrArray *definitions = ldg_document_definitions(writer->document, type);
    for (uint32_t i = 0; i < definitions->len; i++)
        write_definition(writer, type, definitions->pdata[i], true);
    ldg_out_close_lines(writer->out, 1, '}');
}

static void write_libraries(GString *out, const GPtrArray *libraries)
{
    ldg_out_key_at(out, "libraries", 1);
    g_string_append_c(out, '[');
    for (uint32_t i = 0; i < libraries->len; i++) {
        ldg_out_next_entry(out);
        ldg_json_append_string(out, g_ptr_array_index(libraries, i));
    }
    g_string_append_c(out, ']');
}

static void write_level(const Writer *writer)
{
    const LdgDocument *document = writer->document;
    GString *out = writer->out;
    g_string_append_printf(out, "{\n  \"format\": \"%s\",\n  \"version\": %d", LDG_TEXT_FORMAT,
                           LDG_TEXT_VERSION);
    ldg_out_fields_at(out, ldg_level_fields, document, 1);
    ldg_out_record(out, "background", 1, ldg_background_fields, &document->background);
    if (document->libraries->len)
        write_libraries(out, document->libraries);
    write_definitions(writer, "models", LDG_DEFINITION_MODEL);
    write_definitions(writer, "kinds", LDG_DEFINITION_KIND);
    if (document->receivers->len)
        write_definitions(writer, "receivers", LDG_DEFINITION_RECEIVER);
    if (document->prefabs->len)
        write_definitions(writer, "prefabs", LDG_DEFINITION_PREFAB);
    write_layers(writer);
    ldg_out_origin(out, document);
    g_string_append(out, "\n}\n");
}

/* Enters each name that the reader would take for its item and no other. */
static void find_telling_names(const Writer *writer, LdgItemType type)
{
    g_autoptr(GPtrArray) items = ldg_document_list_items(writer->document, type);
    g_autoptr(GHashTable) meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < items->len; i++) {
        LdgItem *item = g_ptr_array_index(items, i);
        g_hash_table_insert(meanings, g_strdup_printf(LDG_ID_FORMAT, item->id), NULL);
        if (item->name && *item->name)
            g_hash_table_insert(meanings, g_strdup(item->name),
                                g_hash_table_contains(meanings, item->name) ? NULL : item);
    }
    for (uint32_t i = 0; i < items->len; i++) {
        LdgItem *item = g_ptr_array_index(items, i);
        if (item->name && g_hash_table_lookup(meanings, item->name))
            g_hash_table_insert(writer->names, &item->id, item->name);
    }
}

/* The text has limits of its own, which a level within all the others may still exceed. */
static bool check_text(const GString *text, GError **error)
{
    LdgJsonFault fault;
    if (text->len > LDG_MAX_FILE_SIZE)
        return ldg_refuse(error, _("the level is too large for the text form; save it as .ldg"));
    if (!ldg_json_check_syntax(text->str, text->len, NULL, &fault))
        return ldg_refuse(error, _("the text form cannot hold this level: %s"), fault.cause);
    return true;
}

GBytes *ldg_document_print(const LdgDocument *document, GError **error)
{
    if (!ldg_document_check(document, NULL, error))
        return NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GHashTable) names = ldg_id_table_new();
    Writer writer = {document, out, names};
    find_telling_names(&writer, LDG_ITEM_CHARACTER);
    find_telling_names(&writer, LDG_ITEM_MARKER);
    write_level(&writer);
    return check_text(out, error) ? g_string_free_to_bytes(g_steal_pointer(&out)) : NULL;
}

char *ldg_definition_print(const LdgDocument *document, LdgDefinitionType type, uint32_t index)
{
    GString *out = g_string_new("{");
    const void *definition = ldg_document_definitions(document, type)->pdata[index];
    LdgReceiver shared;
    if (type == LDG_DEFINITION_RECEIVER) {
        shared = *(const LdgReceiver *)definition;
        ldg_receiver_make_shared(&shared);
        definition = &shared;
    }
    write_definition(&(Writer){document, out, NULL}, type, definition, false);
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

char *ldg_prefab_print_items(const LdgDocument *document, const LdgPrefab *prefab)
{
    GString *out = g_string_new("[");
    write_members(document, out, prefab);
    return g_string_free(out, FALSE);
}
