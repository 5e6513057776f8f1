#include "text_out.h"

#include "json_writer.h"

/* ---- Layout ---- */

static bool is_first(const GString *out)
{
    return out->str[out->len - 1] == '{' || out->str[out->len - 1] == '[';
}

void ldg_out_next_entry(GString *out)
{
    if (!is_first(out))
        g_string_append(out, ", ");
}

static void break_line(GString *out, int depth)
{
    g_string_append_c(out, '\n');
    for (int i = 0; i < depth; i++)
        g_string_append(out, "  ");
}

void ldg_out_next_line(GString *out, int depth)
{
    if (!is_first(out))
        g_string_append_c(out, ',');
    break_line(out, depth);
}

void ldg_out_close_lines(GString *out, int depth, char closer)
{
    if (!is_first(out))
        break_line(out, depth);
    g_string_append_c(out, closer);
}

void ldg_out_key_at(GString *out, const char *key, int depth)
{
    if (depth)
        ldg_out_next_line(out, depth);
    else
        ldg_out_next_entry(out);
    ldg_json_append_string(out, key);
    g_string_append(out, ": ");
}

void ldg_out_key(GString *out, const char *key)
{
    ldg_out_key_at(out, key, 0);
}

void ldg_out_open_list(GString *out, const char *key)
{
    ldg_out_key(out, key);
    g_string_append_c(out, '[');
}

size_t ldg_out_open_object(GString *out, const char *key, int depth)
{
    size_t start = out->len;
    ldg_out_key_at(out, key, depth);
    g_string_append_c(out, '{');
    return start;
}

void ldg_out_close_unless_empty(GString *out, size_t start)
{
    if (is_first(out))
        g_string_truncate(out, start);
    else
        g_string_append_c(out, '}');
}

/* ---- Fields ---- */

static void write_hex(GString *out, uint64_t value, int least_digits)
{
    int digits = least_digits;
    while (digits < 16 && value >> digits * 4)
        digits++;
    while (digits-- > 0)
        g_string_append_c(out, "0123456789abcdef"[value >> digits * 4 & 15]);
}

void ldg_out_id(GString *out, LdgId id)
{
    g_string_append_c(out, '"');
    write_hex(out, id, 8);
    g_string_append_c(out, '"');
}

void ldg_out_color(GString *out, LdgColor color)
{
    bool opaque = (color & 0xff) == 0xff;
    g_string_append(out, "\"#");
    write_hex(out, opaque ? color >> 8 : color, opaque ? 6 : 8);
    g_string_append_c(out, '"');
}

bool ldg_out_has_default(const LdgField *field, const void *record)
{
    const void *value = ldg_field_in(field, record);
    const int32_t *numbers = value;
    switch (field->type) {
    case LDG_FIELD_TEXT:
    case LDG_FIELD_PATH:
    case LDG_FIELD_PROPERTIES:
        return !*(char *const *)value || !**(char *const *)value;
    case LDG_FIELD_ID:
        return *(const LdgId *)value == 0;
    case LDG_FIELD_SWITCH:
        return *(const bool *)value == field->initial;
    case LDG_FIELD_NUMBER:
    case LDG_FIELD_SEED:
    case LDG_FIELD_CHOICE:
        return numbers[0] == field->initial;
    case LDG_FIELD_PAIR:
        return numbers[0] == field->initial && numbers[1] == ldg_field_initial_y(field);
    case LDG_FIELD_COLOR:
    case LDG_FIELD_FILL:
        return *(const LdgColor *)value == ldg_field_default_color(field, record);
    case LDG_FIELD_PART:
        break;
    }
    return true;
}

void ldg_out_value(GString *out, const LdgField *field, const void *record)
{
    const void *value = ldg_field_in(field, record);
    const int32_t *numbers = value;
    switch (field->type) {
    case LDG_FIELD_TEXT:
    case LDG_FIELD_PATH:
        ldg_json_append_string(out, *(char *const *)value);
        break;
    case LDG_FIELD_PROPERTIES:
        g_string_append(out, *(char *const *)value);
        break;
    case LDG_FIELD_ID:
        ldg_out_id(out, *(const LdgId *)value);
        break;
    case LDG_FIELD_SWITCH:
        g_string_append(out, *(const bool *)value ? "true" : "false");
        break;
    case LDG_FIELD_NUMBER:
        ldg_json_append_scaled(out, numbers[0], field->one);
        break;
    case LDG_FIELD_PAIR:
        ldg_json_append_pair(out, numbers[0], numbers[1], field->one);
        break;
    case LDG_FIELD_SEED:
        ldg_json_append_scaled(out, *(const uint32_t *)value, 1);
        break;
    case LDG_FIELD_COLOR:
    case LDG_FIELD_FILL:
        ldg_out_color(out, *(const LdgColor *)value);
        break;
    case LDG_FIELD_CHOICE:
        ldg_json_append_string(out, field->choices[numbers[0] - field->least]);
        break;
    case LDG_FIELD_PART:
        break;
    }
}

void ldg_out_fields_at(GString *out, const LdgField *fields, const void *record, int depth)
{
    for (const LdgField *field = fields; field->name; field++) {
        if (field->always || !ldg_out_has_default(field, record)) {
            ldg_out_key_at(out, field->name, depth);
            ldg_out_value(out, field, record);
        }
    }
}

void ldg_out_fields(GString *out, const LdgField *fields, const void *record)
{
    ldg_out_fields_at(out, fields, record, 0);
}

void ldg_out_record(GString *out, const char *key, int depth, const LdgField *fields,
                    const void *record)
{
    size_t start = ldg_out_open_object(out, key, depth);
    ldg_out_fields(out, fields, record);
    ldg_out_close_unless_empty(out, start);
}

void ldg_out_number(GString *out, const char *key, int64_t value, int32_t one)
{
    ldg_out_key(out, key);
    ldg_json_append_scaled(out, value, one);
}

void ldg_out_string(GString *out, const char *key, const char *text)
{
    ldg_out_key(out, key);
    ldg_json_append_string(out, text);
}

void ldg_out_points(GString *out, const char *key, const LdgPoint *points, uint32_t count)
{
    ldg_out_open_list(out, key);
    for (uint32_t i = 0; i < count; i++) {
        ldg_out_next_entry(out);
        ldg_json_append_pair(out, points[i].x, points[i].y, LDG_PIXEL);
    }
    g_string_append_c(out, ']');
}

void ldg_out_movement(GString *out, const char *key, const LdgMovement *movement, uint32_t chosen)
{
    size_t start = ldg_out_open_object(out, key, 0);
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        if (!(chosen >> i & 1))
            continue;
        LdgField field = ldg_field_of_movement(&ldg_movement_fields[i]);
        ldg_out_key(out, field.name);
        if (ldg_movement_get(movement, &ldg_movement_fields[i]) == LDG_NO_LIMIT)
            g_string_append(out, "null");
        else
            ldg_out_value(out, &field, movement);
    }
    ldg_out_close_unless_empty(out, start);
}
