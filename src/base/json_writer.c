#include "json_writer.h"

static void append_escaped(GString *out, char letter)
{
    if (letter == '"' || letter == '\\')
        g_string_append_printf(out, "\\%c", letter);
    else if (letter == '\n')
        g_string_append(out, "\\n");
    else if (letter == '\t')
        g_string_append(out, "\\t");
    else if (g_ascii_iscntrl(letter))
        g_string_append_printf(out, "\\u%04x", (unsigned)letter);
    else
        g_string_append_c(out, letter);
}

void ldg_json_append_string(GString *out, const char *text)
{
    if (!text) {
        g_string_append(out, "null");
        return;
    }
    g_string_append_c(out, '"');
    for (; *text; text++)
        append_escaped(out, *text);
    g_string_append_c(out, '"');
}

void ldg_json_append_field(GString *out, const char *key, const char *text)
{
    g_string_append_printf(out, ", \"%s\": ", key);
    ldg_json_append_string(out, text);
}

/* Digit by digit, because a large level has millions of numbers and printf is slow. */
void ldg_json_append_scaled(GString *out, int64_t value, int32_t one)
{
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (; one > 1 && rest % 10 == 0; one /= 10)
        rest /= 10;

    char digits[24];
    char *end = digits + sizeof digits, *start = end;
    for (int32_t place = one; place > 1; place /= 10, rest /= 10)
        *--start = (char)('0' + rest % 10);
    if (one > 1)
        *--start = '.';
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--start = '-';
    g_string_append_len(out, start, end - start);
}

void ldg_json_append_pair(GString *out, int64_t x, int64_t y, int32_t one)
{
    g_string_append_c(out, '[');
    ldg_json_append_scaled(out, x, one);
    g_string_append(out, ", ");
    ldg_json_append_scaled(out, y, one);
    g_string_append_c(out, ']');
}

static void append_number(GString *out, const cJSON *number)
{
    /* The reader keeps the spelling of each number that 15 digits might not give back. */
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, number->valuestring
                             ? number->valuestring
                             : g_ascii_formatd(text, sizeof text, "%.15g", number->valuedouble));
}

static void append_members(GString *out, const cJSON *parent, const char *brackets)
{
    g_string_append_c(out, brackets[0]);
    for (const cJSON *member = parent->child; member; member = member->next) {
        if (member->string) {
            ldg_json_append_string(out, member->string);
            g_string_append_c(out, ':');
        }
        ldg_json_append_value(out, member);
        if (member->next)
            g_string_append_c(out, ',');
    }
    g_string_append_c(out, brackets[1]);
}

void ldg_json_append_value(GString *out, const cJSON *value)
{
    if (cJSON_IsObject(value))
        append_members(out, value, "{}");
    else if (cJSON_IsArray(value))
        append_members(out, value, "[]");
    else if (cJSON_IsNumber(value))
        append_number(out, value);
    else if (cJSON_IsBool(value))
        g_string_append(out, cJSON_IsTrue(value) ? "true" : "false");
    else
        ldg_json_append_string(out, cJSON_GetStringValue(value));
}
