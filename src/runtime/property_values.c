/* A game's look-ups of properties and their values. */
#include "json_text.h"
#include "level_build.h"

#include <math.h>
#include <string.h>

typedef struct {
    const LdgPropertyEntry *entries;
    uint32_t count;
} Set;

static Set open_set(const LdgLevel *level, uint32_t set)
{
    if (!level)
        return (Set){NULL, 0};
    const LdgPropertyEntry *head = ldg_store_entry(&level->catalog.store, set);
    return (Set){head + 1, head->count};
}

static const char *name_of(const LdgLevel *level, const LdgPropertyEntry *entry)
{
    return ldg_store_text(&level->catalog.store, entry->name);
}

static const LdgPropertyEntry *find_entry(const LdgLevel *level, uint32_t index, const char *name)
{
    Set set = open_set(level, index);
    for (uint32_t i = 0; name && i < set.count; i++)
        if (strcmp(name_of(level, &set.entries[i]), name) == 0)
            return &set.entries[i];
    return NULL;
}

/* A declared choice, and an empty declared list, are stored without their tags. */
static bool takes_declared_type(const LdgPropertyEntry *stored, const LdgPropertyEntry *declared)
{
    return stored->type == LDG_VALUE_TEXT && !stored->is_tagged &&
           (declared->type == LDG_VALUE_CHOICE ||
            (declared->type <= LDG_VALUE_SWITCH && stored->count == 0));
}

LdgPropertyInfo ldg_get_property(LdgProperties properties, const char *name)
{
    const LdgLevel *level = properties.level;
    const LdgPropertyEntry *stored = find_entry(level, properties.stored, name);
    const LdgPropertyEntry *declared = find_entry(level, properties.declared, name);
    const LdgPropertyEntry *values = stored ? stored : declared;
    if (!values)
        return (LdgPropertyInfo){.name = "", .type = LDG_VALUE_NONE};
    const LdgPropertyEntry *typed =
        stored && declared && takes_declared_type(stored, declared) ? declared : values;
    return (LdgPropertyInfo){.name = name_of(level, values),
                             .type = (LdgValueType)typed->type,
                             .count = values->count,
                             .choice_count = typed->choice_count,
                             .is_list = values->is_list,
                             .is_declared = declared != NULL,
                             .is_stored = stored != NULL,
                             .level = level,
                             .first_value = values->first_value,
                             .first_choice = typed->first_choice};
}

bool ldg_next_property(LdgProperties properties, uint32_t *cursor, LdgPropertyInfo *property)
{
    Set declared = open_set(properties.level, properties.declared);
    Set stored = open_set(properties.level, properties.stored);
    while (cursor && property && *cursor < declared.count + stored.count) {
        uint32_t index = (*cursor)++;
        bool is_declared = index < declared.count;
        const LdgPropertyEntry *entry =
            is_declared ? &declared.entries[index] : &stored.entries[index - declared.count];
        *property = ldg_get_property(properties, name_of(properties.level, entry));
        if (property->is_declared == is_declared)
            return true;
    }
    return false;
}

static const char *cell_of(const LdgPropertyInfo *property, uint32_t cell)
{
    return ldg_store_cell(&property->level->catalog.store, cell);
}

static LdgColor parse_color(const char *text)
{
    uint64_t number;
    ldg_parse_hexadecimal(text + 1, &number);
    return (LdgColor)(strlen(text) == strlen("#rrggbb") ? number << 8 | 0xff : number);
}

LdgValue ldg_get_value(const LdgPropertyInfo *property, uint32_t index)
{
    LdgValue value = {.text = "", .item = LDG_NO_INDEX};
    if (!property || index >= property->count)
        return value;
    if (property->type == LDG_VALUE_POINT) {
        ldg_scan_number(cell_of(property, property->first_value + 2 * index), &value.x);
        ldg_scan_number(cell_of(property, property->first_value + 2 * index + 1), &value.y);
        return value;
    }
    value.text = cell_of(property, property->first_value + index);
    if (property->type == LDG_VALUE_NUMBER) {
        ldg_scan_number(value.text, &value.number);
    } else if (property->type == LDG_VALUE_SWITCH) {
        value.on = value.text[0] == 't';
    } else if (property->type == LDG_VALUE_COLOR) {
        value.color = parse_color(value.text);
    } else if (property->type == LDG_VALUE_LINK) {
        ldg_parse_hexadecimal(value.text, &value.link);
        value.item = ldg_level_item_number(property->level, value.link);
    }
    return value;
}

const char *ldg_get_choice(const LdgPropertyInfo *property, uint32_t index)
{
    return property && index < property->choice_count
               ? cell_of(property, property->first_choice + index)
               : "";
}

/* ---- One value by name ---- */

/* Whether there is a single one, of a type whose bit is in `types`. */
static bool get(LdgProperties properties, const char *name, uint32_t types, LdgValue *value)
{
    LdgPropertyInfo property = ldg_get_property(properties, name);
    *value = ldg_get_value(&property, 0);
    return types >> property.type & 1 && !property.is_list;
}

static int32_t round_within(double number, int32_t least, int32_t most)
{
    return number < least ? least : number > most ? most : (int32_t)lround(number);
}

const char *ldg_get_text(LdgProperties properties, const char *name, const char *fallback)
{
    LdgValue value;
    uint32_t types = 1 << LDG_VALUE_TEXT | 1 << LDG_VALUE_CHOICE;
    return get(properties, name, types, &value) ? value.text : fallback;
}

const char *ldg_get_file(LdgProperties properties, const char *name, const char *fallback)
{
    LdgValue value;
    return get(properties, name, 1 << LDG_VALUE_FILE, &value) && *value.text ? value.text
                                                                             : fallback;
}

double ldg_get_number(LdgProperties properties, const char *name, double fallback)
{
    LdgValue value;
    return get(properties, name, 1 << LDG_VALUE_NUMBER, &value) ? value.number : fallback;
}

int32_t ldg_get_integer(LdgProperties properties, const char *name, int32_t fallback)
{
    return round_within(ldg_get_number(properties, name, fallback), INT32_MIN, INT32_MAX);
}

bool ldg_get_switch(LdgProperties properties, const char *name, bool fallback)
{
    LdgValue value;
    return get(properties, name, 1 << LDG_VALUE_SWITCH, &value) ? value.on : fallback;
}

LdgColor ldg_get_color(LdgProperties properties, const char *name, LdgColor fallback)
{
    LdgValue value;
    return get(properties, name, 1 << LDG_VALUE_COLOR, &value) ? value.color : fallback;
}

LdgPoint ldg_get_point(LdgProperties properties, const char *name, LdgPoint fallback)
{
    LdgValue value;
    if (!get(properties, name, 1 << LDG_VALUE_POINT, &value))
        return fallback;
    return (LdgPoint){round_within(value.x * LDG_PIXEL, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                      round_within(value.y * LDG_PIXEL, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
}

uint32_t ldg_get_link(LdgProperties properties, const char *name, uint32_t fallback)
{
    LdgValue value;
    bool leads = get(properties, name, 1 << LDG_VALUE_LINK, &value) && value.item != LDG_NO_INDEX;
    return leads ? value.item : fallback;
}
