#include "checker.h"
#include "json_syntax.h"
#include "level_limits.h"
#include "messages.h"
#include "shape.h"

#include <string.h>

bool ldg_check_text(const LdgChecker *checker, const char *field, const char *text, size_t longest)
{
    if (text && strlen(text) > longest)
        return ldg_checker_fail_with(
            checker, field,
            g_strdup_printf(_("it is longer than the limit of %zu bytes"), longest));
    return !text || g_utf8_validate(text, -1, NULL) ||
           ldg_checker_fail(checker, field, _("it is not UTF-8"));
}

bool ldg_check_path(const LdgChecker *checker, const char *field, const char *path)
{
    bool has_drive = path && g_ascii_isalpha(path[0]) && path[1] == ':';
    if (has_drive || (path && (path[0] == '/' || strchr(path, '\\'))))
        return ldg_checker_fail(checker, field,
                                _("expected a path from the level's folder, with forward slashes"));
    return ldg_check_text(checker, field, path, LDG_MAX_PATH_LENGTH);
}

static bool check_properties(const LdgChecker *checker, const char *field, const char *text)
{
    LdgJsonFault fault;
    if (text && (*text != '{' || !ldg_json_check_syntax(text, strlen(text), NULL, &fault)))
        return ldg_checker_fail(checker, field, _("it is not a JSON object"));
    return ldg_check_text(checker, field, text, LDG_MAX_STRING_LENGTH);
}

static bool check_range(const LdgChecker *checker, const LdgField *field, int32_t value)
{
    return (value >= field->least && value <= field->most) ||
           ldg_checker_fail_with(checker, field->name, ldg_field_describe_range(field));
}

bool ldg_check_field(const LdgChecker *checker, const LdgField *field, const void *value)
{
    const int32_t *numbers = value;
    switch (field->type) {
    case LDG_FIELD_TEXT:
        return ldg_check_text(checker, field->name, *(char *const *)value, LDG_MAX_STRING_LENGTH);
    case LDG_FIELD_PATH:
        return ldg_check_path(checker, field->name, *(char *const *)value);
    case LDG_FIELD_PROPERTIES:
        return check_properties(checker, field->name, *(char *const *)value);
    case LDG_FIELD_NUMBER:
        return numbers[0] == field->initial || check_range(checker, field, numbers[0]);
    case LDG_FIELD_PAIR:
        return check_range(checker, field, numbers[0]) && check_range(checker, field, numbers[1]);
    case LDG_FIELD_CHOICE:
        return numbers[0] == field->initial ||
               (uint32_t)numbers[0] - (uint32_t)field->least <
                   g_strv_length((char **)field->choices) ||
               ldg_checker_fail(checker, field->name, _("the value is out of range"));
    default:
        return true;
    }
}

bool ldg_check_fields(const LdgChecker *checker, const LdgField *fields, const void *record)
{
    for (const LdgField *field = fields; field->name; field++)
        if (!ldg_check_field(checker, field, ldg_field_in(field, record)))
            return false;
    return true;
}

static bool check_entry(LdgChecker *checker, const char *part, uint32_t entry,
                        const LdgField *fields, const void *record)
{
    checker->part = part;
    checker->entry = entry;
    bool sound = ldg_check_fields(checker, fields, record);
    checker->part = NULL;
    return sound;
}

bool ldg_check_part(LdgChecker *checker, const char *part, const LdgField *fields,
                    const void *record)
{
    return check_entry(checker, part, LDG_NO_INDEX, fields, record);
}

bool ldg_check_list(LdgChecker *checker, const char *part, const LdgField *fields,
                    const void *records, uint32_t count, size_t size)
{
    for (uint32_t i = 0; i < count; i++)
        if (!check_entry(checker, part, i, fields, (const char *)records + i * size))
            return false;
    return true;
}

bool ldg_check_points(const LdgChecker *checker, const LdgPoint *points, uint32_t point_count)
{
    for (uint32_t i = 0; i < point_count; i++)
        if (!ldg_check_field(checker, &ldg_point_field, &points[i]))
            return false;
    return true;
}

bool ldg_check_outline(const LdgChecker *checker, const char *field, const LdgPoint *points,
                       uint32_t point_count)
{
    if (point_count < 3 || point_count > LDG_MAX_OUTLINE_POINTS)
        return ldg_checker_fail_with(
            checker, field,
            g_strdup_printf(_("an outline has from 3 to %d points, but this has %u"),
                            LDG_MAX_OUTLINE_POINTS, point_count));
    return ldg_check_points(checker, points, point_count);
}

bool ldg_check_index(const LdgChecker *checker, const char *field, uint32_t index,
                     const GPtrArray *definitions)
{
    return index < definitions->len ||
           ldg_checker_fail(checker, field, _("the level does not define it"));
}

bool ldg_check_movement(const LdgChecker *checker, const LdgMovement *movement)
{
    LdgError fault;
    return ldg_movement_check(movement, &fault) ||
           ldg_checker_fail_in_part(checker, "movement.", &fault);
}
