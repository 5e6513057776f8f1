#include "text_values.h"

#include "json_writer.h"
#include "messages.h"
#include "paths.h"

#include <math.h>
#include <string.h>

bool ldg_fail_for_unknown(const LdgJson *json, const cJSON *at, const char *what,
                          const LdgGuess *guess)
{
    if (guess->nearest)
        return ldg_json_fail_for_unknown(json, at, what, guess);
    g_autofree char *word = ldg_excerpt(guess->word);
    return ldg_json_fail(json, at, _("%s \"%s\"; the level has none"), what, word);
}

static bool fail_for_key(const LdgJson *json, const cJSON *member, const LdgGuess *guess,
                         bool has_properties)
{
    if (!has_properties || ldg_guess_is_close(guess))
        return ldg_fail_for_unknown(json, member, _("unknown key"), guess);
    g_autofree char *key = ldg_excerpt(guess->word);
    return ldg_json_fail(json, member,
                         _("unknown key \"%s\"; the nearest known one is \"%s\", and your own data "
                           "goes under \"properties\""),
                         key, guess->nearest);
}

bool ldg_read_number(const LdgJson *json, const cJSON *value, const LdgField *field,
                     int32_t *number)
{
    if (!ldg_json_expect(json, value, cJSON_Number))
        return false;
    double scaled = round(value->valuedouble * field->one);
    if (scaled < field->least || scaled > field->most) {
        g_autofree char *cause = ldg_field_describe_range(field);
        return ldg_json_fail(json, value, "%s", cause);
    }
    if (field->one == 1 && scaled != value->valuedouble)
        return ldg_json_fail(json, value, _("expected a whole number"));
    *number = (int32_t)scaled;
    return true;
}

static bool read_pair(const LdgJson *json, const cJSON *value, const LdgField *field, int32_t *x,
                      int32_t *y)
{
    if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) != 2)
        return ldg_json_fail(json, value, _("expected two numbers, as [x, y]"));
    return ldg_read_number(json, value->child, field, x) &&
           ldg_read_number(json, value->child->next, field, y);
}

static bool read_seed(const LdgJson *json, const cJSON *value, uint32_t *seed)
{
    double number = cJSON_IsNumber(value) ? value->valuedouble : -1;
    if (number < 0 || number > UINT32_MAX || number != floor(number))
        return ldg_json_fail(json, value, _("expected a whole number from 0 to %u"), UINT32_MAX);
    *seed = (uint32_t)number;
    return true;
}

static bool read_id(const LdgJson *json, const cJSON *value, LdgId *id)
{
    const char *text = cJSON_GetStringValue(value);
    size_t digits = text ? ldg_count_hex_digits(text) : 0;
    *id = digits > 0 && digits <= 16 ? g_ascii_strtoull(text, NULL, 16) : 0;
    return *id || ldg_json_fail(json, value,
                                _("expected an id: a string of 1 to 16 hexadecimal digits, not all "
                                  "zeros. Words go under \"name\""));
}

static bool read_choice(const LdgJson *json, const cJSON *value, const LdgField *field,
                        int32_t *choice)
{
    if (!ldg_json_expect(json, value, cJSON_String))
        return false;
    for (int32_t i = 0; field->choices[i]; i++) {
        if (g_str_equal(value->valuestring, field->choices[i])) {
            *choice = field->least + i;
            return true;
        }
    }
    g_autofree char *word = ldg_excerpt(value->valuestring);
    g_autofree char *known = g_strjoinv("\", \"", (char **)field->choices);
    return ldg_json_fail(json, value, _("\"%s\" is not one of \"%s\""), word, known);
}

static bool read_text(const LdgJson *json, const cJSON *value, char **text)
{
    if (!ldg_json_expect(json, value, cJSON_String))
        return false;
    *text = *value->valuestring ? g_strdup(value->valuestring) : NULL;
    return true;
}

bool ldg_read_path(const LdgJson *json, const cJSON *value, const char *folder, char **path)
{
    if (!read_text(json, value, path))
        return false;
    if (*path && g_path_is_absolute(g_strdelimit(*path, "\\", '/'))) {
        g_autofree char *absolute = *path;
        *path = ldg_path_rebase(absolute, folder, folder);
    }
    return true;
}

static bool read_properties(const LdgJson *json, const cJSON *value, char **properties)
{
    if (!ldg_json_expect(json, value, cJSON_Object))
        return false;
    if (value->child) {
        g_autoptr(GString) text = g_string_new(NULL);
        ldg_json_append_value(text, value);
        *properties = g_strdup(text->str);
    }
    return true;
}

static bool read_field(const LdgJson *json, const cJSON *value, const LdgField *field, void *record,
                       const char *folder)
{
    void *target = ldg_field_in(field, record);
    switch (field->type) {
    case LDG_FIELD_TEXT:
        return read_text(json, value, target);
    case LDG_FIELD_PATH:
        return ldg_read_path(json, value, folder, target);
    case LDG_FIELD_PROPERTIES:
        return read_properties(json, value, target);
    case LDG_FIELD_ID:
        return read_id(json, value, target);
    case LDG_FIELD_SWITCH:
        *(bool *)target = cJSON_IsTrue(value);
        return ldg_json_expect(json, value, cJSON_True);
    case LDG_FIELD_NUMBER:
        return ldg_read_number(json, value, field, target);
    case LDG_FIELD_PAIR:
        return read_pair(json, value, field, target, (int32_t *)target + 1);
    case LDG_FIELD_SEED:
        return read_seed(json, value, target);
    case LDG_FIELD_COLOR:
    case LDG_FIELD_FILL:
        return ldg_json_read_color(json, value, target);
    case LDG_FIELD_CHOICE:
        return read_choice(json, value, field, target);
    case LDG_FIELD_PART:
        break;
    }
    return true;
}

static bool read_member(const LdgJson *json, const cJSON *member, const LdgTarget *targets,
                        size_t count, const char *folder)
{
    for (size_t i = 0; i < count; i++)
        for (const LdgField *field = targets[i].fields; field->name; field++)
            if (g_str_equal(field->name, member->string))
                return read_field(json, member, field, targets[i].record, folder);

    LdgGuess guess = {.word = member->string};
    bool has_properties = false;
    for (size_t i = 0; i < count; i++) {
        for (const LdgField *field = targets[i].fields; field->name; field++) {
            ldg_guess_offer(&guess, field->name);
            has_properties |= field->type == LDG_FIELD_PROPERTIES;
        }
    }
    return fail_for_key(json, member, &guess, has_properties);
}

/* A fill's default depends on whether there is a picture, which is known only at the end. */
static void settle_fills(const cJSON *object, const LdgTarget *target)
{
    for (const LdgField *field = target->fields; field->name; field++)
        if (field->type == LDG_FIELD_FILL && !ldg_json_member(object, field->name))
            *(LdgColor *)ldg_field_in(field, target->record) =
                ldg_field_default_color(field, target->record);
}

bool ldg_read_records(const LdgJson *json, const cJSON *object, const LdgTarget *targets,
                      size_t count, const char *folder)
{
    if (!ldg_json_expect(json, object, cJSON_Object))
        return false;
    for (const cJSON *member = object->child; member; member = member->next)
        if (!read_member(json, member, targets, count, folder))
            return false;
    for (size_t i = 0; i < count; i++)
        settle_fills(object, &targets[i]);
    return true;
}

bool ldg_read_record(const LdgJson *json, const cJSON *object, const LdgField *fields, void *record)
{
    return ldg_read_records(json, object, &(LdgTarget){fields, record}, 1, NULL);
}

bool ldg_read_point(const LdgJson *json, const cJSON *value, LdgPoint *point)
{
    return read_pair(json, value, &ldg_point_field, &point->x, &point->y);
}

bool ldg_read_points(const LdgJson *json, const cJSON *list, LdgPoint **points, uint32_t *count)
{
    if (!ldg_json_expect(json, list, cJSON_Array))
        return false;
    *count = (uint32_t)cJSON_GetArraySize(list);
    LdgPoint *point = *points = g_new(LdgPoint, *count);
    for (const cJSON *value = list->child; value; value = value->next, point++)
        if (!ldg_read_point(json, value, point))
            return false;
    return true;
}

bool ldg_read_uvs(const LdgJson *json, const cJSON *list, LdgUv **uvs)
{
    LdgUv *uv = *uvs = g_new(LdgUv, (size_t)cJSON_GetArraySize(list));
    for (const cJSON *value = list->child; value; value = value->next, uv++)
        if (!read_pair(json, value, &ldg_uv_field, &uv->u, &uv->v))
            return false;
    return true;
}

static bool read_move(const LdgJson *json, const cJSON *value, const LdgMovementField *move,
                      LdgMovement *movement)
{
    if (move->quantity == LDG_QUANTITY_LIMIT && cJSON_IsNull(value)) {
        ldg_movement_set(movement, move, LDG_NO_LIMIT);
        return true;
    }
    LdgField field = ldg_field_of_movement(move);
    return read_field(json, value, &field, movement, NULL);
}

bool ldg_read_movement(const LdgJson *json, const cJSON *object, LdgMovement *movement,
                       uint32_t *given)
{
    if (!ldg_json_expect(json, object, cJSON_Object))
        return false;
    for (const cJSON *member = object->child; member; member = member->next) {
        int i = 0;
        while (i < LDG_MOVEMENT_FIELD_COUNT &&
               !g_str_equal(member->string, ldg_movement_fields[i].name))
            i++;
        if (i == LDG_MOVEMENT_FIELD_COUNT) {
            LdgGuess guess = {.word = member->string};
            while (i-- > 0)
                ldg_guess_offer(&guess, ldg_movement_fields[i].name);
            return fail_for_key(json, member, &guess, false);
        }
        if (!read_move(json, member, &ldg_movement_fields[i], movement))
            return false;
        *given |= 1U << i;
    }
    return true;
}
