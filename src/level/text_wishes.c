/* Reads what a patrol wishes for, but for its references to markers. */
#include "messages.h"
#include "text_values.h"

static bool read_pin(const LdgJson *json, const cJSON *value, LdgPin *pin)
{
    *pin = ldg_pin_at((LdgPoint){0, 0});
    if (cJSON_IsArray(value))
        return ldg_read_point(json, value, &pin->place);
    if (!cJSON_IsObject(value))
        return ldg_json_fail(json, value, _("expected a stop, as [x, y] or {\"at\": [x, y]}"));
    return ldg_read_record(json, value, ldg_pin_fields, pin) &&
           ldg_json_require(json, value, "at", cJSON_Array);
}

static bool read_pins(const LdgJson *json, const cJSON *list, LdgPatrol *patrol)
{
    if (!list)
        return true;
    if (!ldg_json_expect(json, list, cJSON_Array))
        return false;
    patrol->stops = g_new(LdgPin, (size_t)cJSON_GetArraySize(list));
    for (const cJSON *value = list->child; value; value = value->next)
        if (!read_pin(json, value, &patrol->stops[patrol->stop_count++]))
            return false;
    return true;
}

static bool read_choices(const LdgJson *json, const cJSON *list, LdgLinkChoice **choices,
                         uint32_t *count)
{
    if (!list)
        return true;
    if (!ldg_json_expect(json, list, cJSON_Array))
        return false;
    *choices = g_new0(LdgLinkChoice, (size_t)cJSON_GetArraySize(list));
    for (const cJSON *value = list->child; value; value = value->next) {
        if (!cJSON_IsObject(value))
            return ldg_json_fail(json, value,
                                 _("expected a link, as {\"from\": [x, y], \"to\": [x, y]}"));
        if (!ldg_read_record(json, value, ldg_link_choice_fields, &(*choices)[(*count)++]) ||
            !ldg_json_require(json, value, "from", cJSON_Array) ||
            !ldg_json_require(json, value, "to", cJSON_Array))
            return false;
    }
    return true;
}

bool ldg_read_wishes(const LdgJson *json, const cJSON *object, LdgPatrol *patrol)
{
    LdgTarget targets[] = {{ldg_patrol_fields, patrol}, {ldg_wish_fields, &patrol->changes}};
    if (!ldg_read_records(json, object, targets, G_N_ELEMENTS(targets), NULL))
        return false;
    for (LdgWishField field = 0; field < LDG_WISH_COUNT; field++)
        if (ldg_json_member(object, ldg_wish_fields[field].name))
            patrol->changed |= 1U << field;
    return read_pins(json, ldg_json_member(object, "stops"), patrol) &&
           read_choices(json, ldg_json_member(object, "banned"), &patrol->banned,
                        &patrol->banned_count) &&
           read_choices(json, ldg_json_member(object, "preferred"), &patrol->preferred,
                        &patrol->preferred_count);
}

bool ldg_read_default_wishes(const LdgJson *json, const cJSON *object, LdgWishes *wishes)
{
    for (const LdgField *field = ldg_patrol_fields; field->name; field++) {
        const cJSON *member = ldg_json_member(object, field->name);
        if (member)
            return ldg_json_fail(json, member,
                                 _("a kind has no \"%s\"; it goes in a character's \"patrol\""),
                                 field->name);
    }
    return ldg_read_record(json, object, ldg_wish_fields, wishes);
}
