#include "facts.h"

#include "fields.h"
#include "item_geometry.h"
#include "property_edits.h"

#include <float.h>

GPtrArray *ldg_facts_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)ldg_property_free);
}

static LdgPropertyValue *add(GPtrArray *facts, const char *name, LdgPropertyType type)
{
    g_autofree char *whole = g_strconcat(LDG_FACT_PREFIX, name, NULL);
    LdgProperty *fact = ldg_property_new(whole, type, false, NULL);
    g_ptr_array_add(facts, fact);
    return ldg_property_value(fact, 0);
}

void ldg_facts_add_text(GPtrArray *facts, const char *name, const char *text)
{
    if (!text)
        return;
    LdgPropertyValue *value = add(facts, name, LDG_PROPERTY_TEXT);
    g_free(value->text);
    value->text = g_strdup(text);
}

void ldg_facts_add_texts(GPtrArray *facts, const char *name, char *const *texts)
{
    if (!texts)
        return;
    g_autofree char *whole = g_strconcat(LDG_FACT_PREFIX, name, NULL);
    LdgProperty *list = ldg_property_new(whole, LDG_PROPERTY_TEXT, true, NULL);
    g_ptr_array_add(facts, list);
    for (; *texts; texts++) {
        LdgPropertyValue *value = ldg_property_append(list);
        g_free(value->text);
        value->text = g_strdup(*texts);
    }
}

void ldg_facts_add_switch(GPtrArray *facts, const char *name, bool is_on)
{
    add(facts, name, LDG_PROPERTY_SWITCH)->on = is_on;
}

void ldg_facts_add_number(GPtrArray *facts, const char *name, double number)
{
    add(facts, name, LDG_PROPERTY_NUMBER)->numbers[0] = number;
}

void ldg_facts_add_pixels(GPtrArray *facts, const char *name, LdgFixed length)
{
    ldg_facts_add_number(facts, name, (double)length / LDG_PIXEL);
}

void ldg_facts_add_link(GPtrArray *facts, const char *name, LdgId item)
{
    add(facts, name, LDG_PROPERTY_LINK)->link = item;
}

GPtrArray *ldg_level_facts(const LdgDocument *document, LdgBox bounds)
{
    GPtrArray *facts = ldg_facts_new();
    ldg_facts_add_text(facts, "name", document->name);
    ldg_facts_add_text(facts, "filter",
                       document->filter == LDG_FILTER_NEAREST ? "nearest" : "smooth");
    ldg_facts_add_pixels(facts, "screen_width", document->screen.x);
    ldg_facts_add_pixels(facts, "screen_height", document->screen.y);
    ldg_facts_add_pixels(facts, "left", bounds.left);
    ldg_facts_add_pixels(facts, "top", bounds.top);
    ldg_facts_add_pixels(facts, "right", bounds.right);
    ldg_facts_add_pixels(facts, "bottom", bounds.bottom);
    return facts;
}

/* Field n, for each bit n of `chosen`. No limit is no fact, or -1 after a prefix. */
static void add_movement(GPtrArray *facts, const char *prefix, const LdgMovement *movement,
                         uint32_t chosen)
{
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        const LdgMovementField *field = &ldg_movement_fields[i];
        int32_t value = ldg_movement_get(movement, field);
        if (!(chosen >> i & 1))
            continue;
        g_autofree char *name = g_strconcat(prefix, field->name, NULL);
        if (field->quantity == LDG_QUANTITY_SWITCH)
            ldg_facts_add_switch(facts, name, value != 0);
        else if (field->quantity == LDG_QUANTITY_COUNT)
            ldg_facts_add_number(facts, name, value);
        else if (field->quantity == LDG_QUANTITY_FIXED || value != LDG_NO_LIMIT)
            ldg_facts_add_pixels(facts, name, value);
        else if (*prefix)
            ldg_facts_add_number(facts, name, -1);
    }
}

static void add_character(GPtrArray *facts, const LdgDocument *document, const LdgItem *item)
{
    const LdgKind *kind = document->kinds->pdata[item->character->kind];
    LdgMovement movement = ldg_character_movement(document, item);
    ldg_facts_add_text(facts, "kind", kind->name);
    add_movement(facts, "", &movement, UINT32_MAX);
    if (kind->sight.range == 0)
        return;
    ldg_facts_add_pixels(facts, "sight_range", kind->sight.range);
    ldg_facts_add_number(facts, "sight_angle", (double)kind->sight.angle / LDG_DEGREE);
}

static void add_pickup(GPtrArray *facts, const LdgDocument *document, const LdgMarkerItem *marker)
{
    ldg_facts_add_texts(facts, "opens", marker->opens);
    add_movement(facts, "grants_", &marker->grants, marker->granted);
    if (marker->becomes == LDG_NO_INDEX)
        return;
    const LdgKind *kind = document->kinds->pdata[marker->becomes];
    ldg_facts_add_text(facts, "becomes", kind->name);
    add_movement(facts, "becomes_", &kind->movement, UINT32_MAX);
}

GPtrArray *ldg_item_facts(const LdgDocument *document, const LdgDocumentLayer *layer,
                          const LdgItem *item)
{
    GPtrArray *facts = ldg_facts_new();
    g_autofree char *id = g_strdup_printf(LDG_ID_FORMAT, item->id);
    ldg_facts_add_text(facts, "id", id);
    if (ldg_item_has_model(item)) {
        const LdgModel *model = document->models->pdata[ldg_item_model(item)];
        ldg_facts_add_text(facts, "model", model->name);
    }
    if (ldg_item_has_face(item))
        ldg_facts_add_text(facts, "collision",
                           ldg_collision_word(ldg_collision_in_layer(document, layer, item)));
    if (item->type == LDG_ITEM_CHARACTER)
        add_character(facts, document, item);
    if (item->type == LDG_ITEM_MARKER)
        add_pickup(facts, document, item->marker);
    ldg_facts_add_text(facts, "door", item->door);
    return facts;
}

GPtrArray *ldg_item_read_properties(const LdgDocument *document, const LdgItem *item)
{
    return ldg_properties_read(item->properties, ldg_item_declares(document, item));
}

LdgCollision ldg_collision_in_layer(const LdgDocument *document, const LdgDocumentLayer *layer,
                                    const LdgItem *item)
{
    return ldg_layer_has_parallax(layer) ? LDG_COLLISION_NONE : ldg_item_collision(document, item);
}

const char *ldg_collision_word(LdgCollision collision)
{
    const LdgField *field = ldg_model_fields;
    while (field->offset != offsetof(LdgModel, collision))
        field++;
    return field->choices[collision];
}

char *ldg_property_dup_number(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    number = CLAMP(number, -DBL_MAX, DBL_MAX);
    g_ascii_formatd(text, sizeof text, "%.15g", number);
    return g_strdup(
        g_ascii_strtod(text, NULL) == number ? text : g_ascii_dtostr(text, sizeof text, number));
}
