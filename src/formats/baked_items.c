/* Baked JSON's items, and what they collide as. */
#include "baked_private.h"
#include "facts.h"
#include "fixed.h"
#include "item_geometry.h"
#include "item_sequence.h"
#include "ledgework_items.h"
#include "ledgework_sequences.h"
#include "ledgework_shapes.h"

static const char *find_declares(const LdgDocument *document, const LdgItem *item)
{
    if (item->type == LDG_ITEM_CHARACTER)
        return ((const LdgKind *)document->kinds->pdata[item->character->kind])->declares;
    if (ldg_item_has_model(item))
        return ((const LdgModel *)document->models->pdata[ldg_item_model(item)])->declares;
    return NULL;
}

static void write_placement(GString *out, const LdgDocument *document, const LdgItem *item)
{
    const LdgModel *model = document->models->pdata[ldg_item_model(item)];
    const LdgTransform *transform = &item->transform;
    ldg_out_string(out, "model", model->name);
    ldg_baked_pair(out, "position", transform->position, LDG_PIXEL);
    ldg_baked_pair(out, "scale", (LdgPoint){transform->scale_x, transform->scale_y}, LDG_SCALE_ONE);
    ldg_out_number(out, "rotation", transform->rotation, LDG_DEGREE);
}

static void write_step(GString *out, const LdgSequenceStep *step)
{
    ldg_baked_open_entry(out, 4);
    for (LdgStepField field = 0; field < LDG_STEP_FIELD_EVENT; field++) {
        if (ldg_action_has_field(step->action, field)) {
            ldg_out_key(out, ldg_sequence_step_fields[field].name);
            ldg_out_value(out, &ldg_sequence_step_fields[field], step);
        }
    }
    if (step->action == LDG_ACTION_EVENT)
        ldg_out_string(out, "event", step->event);
    ldg_out_number(out, "start", step->start, 1);
    ldg_out_number(out, "ticks", step->ticks, 1);
    ldg_baked_choice(out, "easing", ldg_sequence_step_fields, "easing", (int32_t)step->easing);
    g_string_append_c(out, '}');
}

static void write_sequence(GString *out, const LdgSequence *sequence)
{
    ldg_out_open_object(out, "sequence", 0);
    ldg_baked_choice(out, "play", ldg_sequence_fields, "play", (int32_t)sequence->play);
    ldg_out_number(out, "ticks", sequence->ticks, 1);
    ldg_out_number(out, "offset", ldg_seconds_to_ticks(sequence->offset), 1);
    ldg_baked_pair(out, "pivot", sequence->pivot, LDG_PIXEL);
    ldg_out_number(out, "axis", sequence->axis, LDG_DEGREE);
    ldg_baked_switch(out, "follows", sequence->follows);
    ldg_out_open_list(out, "steps");
    for (uint32_t i = 0; i < sequence->step_count; i++)
        write_step(out, &sequence->steps[i]);
    g_string_append(out, "]}");
}

static void write_pickup(GString *out, const LdgDocument *document, const LdgMarkerItem *marker)
{
    ldg_out_open_list(out, "opens");
    for (char **name = marker->opens; name && *name; name++) {
        ldg_out_next_entry(out);
        ldg_json_append_string(out, *name);
    }
    g_string_append_c(out, ']');
    ldg_out_movement(out, "grants", &marker->grants, marker->granted);
    ldg_out_open_list(out, "granted"); /* since some decoders drop a null */
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        if (marker->granted >> i & 1) {
            ldg_out_next_entry(out);
            ldg_json_append_string(out, ldg_movement_fields[i].name);
        }
    }
    g_string_append_c(out, ']');
    if (marker->becomes != LDG_NO_INDEX)
        ldg_out_string(out, "becomes", ((LdgKind *)document->kinds->pdata[marker->becomes])->name);
}

/* `index` counts the items of its type. */
static void write_item(LdgBaking *baking, const LdgItem *item, uint32_t layer, uint32_t index)
{
    GString *out = baking->out;
    const LdgDocument *document = baking->shipment->document;
    ldg_baked_open_entry(out, 2);
    ldg_baked_id(out, "id", item->id);
    if (item->name && *item->name)
        ldg_out_string(out, "name", item->name);
    ldg_out_number(out, "layer", layer, 1);
    ldg_baked_properties(out, item->properties, find_declares(document, item));
    if (ldg_item_has_model(item))
        write_placement(out, document, item);
    else
        ldg_baked_pair(out, "position", item->transform.position, LDG_PIXEL);
    const LdgLevel *level = baking->shipment->level;
    if (item->door)
        ldg_out_string(out, "door", item->door);
    if (item->sequence)
        write_sequence(out, ldg_item_sequence(level, ldg_level_item_number(level, item->id)));
    if (item->type == LDG_ITEM_MARKER && ldg_marker_is_pickup(item->marker))
        write_pickup(out, document, item->marker);
    if (item->type == LDG_ITEM_MARKER)
        ldg_baked_box(out, "area", ldg_marker_area(level, &baking->contents->markers[index]));
    else if (item->type == LDG_ITEM_CHARACTER &&
             !ldg_progress_cancelled(baking->shipment->progress, NULL))
        ldg_baked_character(baking, index);
    g_string_append_c(out, '}');
}

static void write_items(LdgBaking *baking, const char *key, LdgItemType type)
{
    const LdgDocument *document = baking->shipment->document;
    ldg_baked_open_lines(baking->out, key, 1);
    for (uint32_t layer = 0, index = 0; layer < document->layers->len; layer++) {
        const LdgItemList *items = ldg_document_layer(document, layer)->items;
        for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
            if (ldg_item_list_get(items, i)->type == type)
                write_item(baking, ldg_item_list_get(items, i), layer, index++);
    }
    ldg_out_close_lines(baking->out, 1, ']');
}

static void write_collision(GString *out, LdgCollision collision)
{
    ldg_out_string(out, "collision", ldg_collision_word(collision));
}

static void make_clockwise(LdgPoint *points, uint32_t count)
{
    if (!ldg_is_anticlockwise(points, count))
        return;
    for (uint32_t i = 0; i < count / 2; i++) {
        LdgPoint point = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = point;
    }
}

static void write_shape(LdgBaking *baking, const LdgDocumentLayer *layer, const LdgItem *item)
{
    const LdgDocument *document = baking->shipment->document;
    g_autoptr(GArray) points = ldg_item_collision_outline(document, item);
    make_clockwise((LdgPoint *)points->data, points->len);
    ldg_baked_open_entry(baking->out, 2);
    ldg_baked_id(baking->out, "item", item->id);
    write_collision(baking->out, ldg_collision_in_layer(document, layer, item));
    ldg_out_points(baking->out, "points", (const LdgPoint *)points->data, points->len);
    g_string_append_c(baking->out, '}');
}

static void write_shapes(LdgBaking *baking)
{
    const LdgDocument *document = baking->shipment->document;
    ldg_baked_open_lines(baking->out, "shapes", 1);
    for (uint32_t n = 0; n < document->layers->len; n++) {
        const LdgDocumentLayer *layer = ldg_document_layer(document, n);
        for (uint32_t i = 0; i < ldg_item_list_count(layer->items); i++)
            if (ldg_item_has_face(ldg_item_list_get(layer->items, i)))
                write_shape(baking, layer, ldg_item_list_get(layer->items, i));
    }
    ldg_out_close_lines(baking->out, 1, ']');
}

static void write_definitions(GString *out, const LdgDocument *document)
{
    ldg_baked_open_lines(out, "models", 1);
    for (uint32_t i = 0; i < document->models->len; i++) {
        const LdgModel *model = document->models->pdata[i];
        ldg_baked_open_entry(out, 2);
        ldg_out_string(out, "name", model->name);
        ldg_baked_pair(out, "size", model->size, LDG_PIXEL);
        ldg_baked_properties(out, model->properties, NULL);
        g_string_append_c(out, '}');
    }
    ldg_out_close_lines(out, 1, ']');
    ldg_baked_open_lines(out, "kinds", 1);
    for (uint32_t i = 0; i < document->kinds->len; i++) {
        const LdgKind *kind = document->kinds->pdata[i];
        ldg_baked_open_entry(out, 2);
        ldg_out_string(out, "name", kind->name);
        ldg_out_movement(out, "movement", &kind->movement, UINT32_MAX);
        ldg_baked_properties(out, kind->properties, NULL);
        g_string_append_c(out, '}');
    }
    ldg_out_close_lines(out, 1, ']');
}

void ldg_baked_items(LdgBaking *baking)
{
    write_definitions(baking->out, baking->shipment->document);
    write_items(baking, "markers", LDG_ITEM_MARKER);
    write_items(baking, "characters", LDG_ITEM_CHARACTER);
    write_items(baking, "polygons", LDG_ITEM_POLYGON);
    write_items(baking, "objects", LDG_ITEM_OBJECT);
    write_items(baking, "decals", LDG_ITEM_DECAL);
    write_shapes(baking);
}

void ldg_baked_outlines(LdgBaking *baking, const GArray *outlines)
{
    GString *out = baking->out;
    ldg_baked_open_lines(out, "outlines", 1);
    for (uint32_t i = 0; i < outlines->len; i++) {
        const LdgOutline *outline = &g_array_index(outlines, LdgOutline, i);
        ldg_baked_open_entry(out, 2);
        if (outline->item != LDG_NO_INDEX)
            ldg_baked_id(out, "item", ((const LdgItem *)baking->items->pdata[outline->item])->id);
        write_collision(out, outline->collision);
        ldg_baked_switch(out, "loop", outline->is_loop);
        ldg_baked_switch(out, "hole", outline->is_hole);
        ldg_out_points(out, "points", outline->points, outline->point_count);
        g_string_append_c(out, '}');
    }
    ldg_out_close_lines(out, 1, ']');
}
