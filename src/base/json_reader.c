#define _POSIX_C_SOURCE 200809L

#include "json_reader.h"

#include "json_syntax.h"
#include "messages.h"

#include <float.h>
#include <locale.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define FEW_KEYS 16 /* up to here, comparing each pair is quicker than hashing */

struct LdgJson {
    char *name;
    GBytes *bytes;
    const char *text, *end;
    cJSON *root;
    const cJSON *repeated; /* the first key that is given twice, or NULL */
    GError **error;
};

/* Both count from 1. */
static int find_line(const LdgJson *json, size_t offset, long *column)
{
    int line = 1;
    const char *start = json->text, *place = json->text + offset;
    for (const char *at = start; at < place; at++) {
        if (*at == '\n' || (*at == '\r' && at + 1 < json->end && at[1] != '\n')) {
            line++;
            start = at + 1;
        }
    }
    *column = g_utf8_strlen(start, place - start) + 1;
    return line;
}

/* Values lie in the order of their starts, which leads from the root to any of them. */
static char *dup_path(const LdgJson *json, const cJSON *target)
{
    GString *path = g_string_new(NULL);
    for (const cJSON *value = json->root; value != target;) {
        int index = 0;
        for (value = value->child; value->next && value->next->valueint <= target->valueint;
             index++)
            value = value->next;
        if (value->string) {
            g_autofree char *key = ldg_excerpt(value->string);
            g_string_append_printf(path, "%s%s", path->len ? "." : "", key);
        } else {
            g_string_append_printf(path, "[%d]", index);
        }
    }
    return g_string_free(path, FALSE);
}

bool ldg_json_fail_on_line(const LdgJson *json, const cJSON *at, const char *message)
{
    long column = 0;
    return ldg_refuse(json->error, "%s:%d: %s", json->name,
                      find_line(json, (size_t)at->valueint, &column), message);
}

G_GNUC_PRINTF(3, 0)
static char *dup_message(const LdgJson *json, const cJSON *at, const char *format,
                         va_list arguments)
{
    long column = 0;
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    g_autofree char *path = dup_path(json, at);
    return g_strdup_printf("%s:%d: %s%s%s", json->name,
                           find_line(json, (size_t)at->valueint, &column), path, *path ? ": " : "",
                           cause);
}

char *ldg_json_dup_message(const LdgJson *json, const cJSON *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = dup_message(json, at, format, arguments);
    va_end(arguments);
    return message;
}

bool ldg_json_fail(const LdgJson *json, const cJSON *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = dup_message(json, at, format, arguments);
    va_end(arguments);
    return ldg_refuse(json->error, "%s", message);
}

bool ldg_json_fail_for_unknown(const LdgJson *json, const cJSON *at, const char *what,
                               const LdgGuess *guess)
{
    g_autofree char *complaint = ldg_guess_dup_complaint(guess, what);
    return ldg_json_fail(json, at, "%s", complaint);
}

static const cJSON *find_repeated_key(const cJSON *object)
{
    if (cJSON_GetArraySize(object) <= FEW_KEYS) {
        for (const cJSON *member = object->child; member; member = member->next)
            if (ldg_json_member(object, member->string) != member)
                return member;
        return NULL;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const cJSON *member = object->child; member; member = member->next)
        if (!g_hash_table_add(seen, member->string))
            return member;
    return NULL;
}

/* A double cannot hold every number: users' own data may have 64-bit ids. */
static void keep_spelling(const LdgJson *json, cJSON *number)
{
    const char *start = json->text + number->valueint, *end = start;
    bool has_exponent = false;
    for (; end < json->end && (g_ascii_isalnum(*end) || strchr("+-.", *end)); end++)
        has_exponent |= g_ascii_isalpha(*end);
    if (has_exponent || end - start > DBL_DIG)
        number->valuestring = g_strndup(start, (size_t)(end - start));
}

/* Gives each value its start, and finds the first key that an object repeats. */
static void finish_value(const LdgJson *json, cJSON *value, const int **start,
                         const cJSON **repeated)
{
    value->valueint = *(*start)++;
    if (cJSON_IsNumber(value))
        keep_spelling(json, value);
    if (cJSON_IsObject(value) && !*repeated)
        *repeated = find_repeated_key(value);
    for (cJSON *member = value->child; member; member = member->next)
        finish_value(json, member, start, repeated);
}

/* cJSON goes by the locale's decimal mark, and fails on one of several bytes. */
static cJSON *parse_in_c_locale(const char *text, size_t size)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t before = uselocale(plain);
    cJSON *root = cJSON_ParseWithLength(text, size);
    uselocale(before);
    freelocale(plain);
    return root;
}

static bool parse(LdgJson *json)
{
    size_t size = (size_t)(json->end - json->text);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(int));
    LdgJsonFault fault;
    if (!ldg_json_check_syntax(json->text, size, starts, &fault)) {
        long column = 0;
        int line = find_line(json, fault.offset, &column);
        return ldg_refuse(json->error, "%s:%d:%ld: %s", json->name, line, column, fault.cause);
    }
    json->root = parse_in_c_locale(json->text, size);
    if (!json->root)
        return ldg_refuse(json->error, _("%s: there is not enough memory to read it"), json->name);

    const int *start = &g_array_index(starts, int, 0);
    finish_value(json, json->root, &start, &json->repeated);
    return true;
}

LdgJson *ldg_json_parse_loosely(GBytes *bytes, const char *name, GError **error)
{
    size_t size = g_bytes_get_size(bytes), mark = strlen(BYTE_ORDER_MARK);
    const char *text = size ? g_bytes_get_data(bytes, NULL) : "";
    bool has_mark = size >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0;
    g_autoptr(LdgJson) json = g_new(LdgJson, 1);
    *json = (LdgJson){.name = g_strdup(name),
                      .bytes = g_bytes_ref(bytes),
                      .text = has_mark ? text + mark : text,
                      .end = text + size,
                      .error = error};
    return parse(json) ? g_steal_pointer(&json) : NULL;
}

bool ldg_json_check_repeats(const LdgJson *json)
{
    return !json->repeated || ldg_json_fail(json, json->repeated, _("the key is given twice"));
}

LdgJson *ldg_json_parse(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(LdgJson) json = ldg_json_parse_loosely(bytes, name, error);
    return json && ldg_json_check_repeats(json) ? g_steal_pointer(&json) : NULL;
}

void ldg_json_free(LdgJson *json)
{
    cJSON_Delete(json->root);
    g_bytes_unref(json->bytes);
    g_free(json->name);
    g_free(json);
}

const cJSON *ldg_json_root(const LdgJson *json)
{
    return json->root;
}

GError **ldg_json_error(const LdgJson *json)
{
    return json->error;
}

static const char *describe_type(int type)
{
    switch (type) {
    case cJSON_Object:
        return _("an object");
    case cJSON_Array:
        return _("a list");
    case cJSON_String:
        return _("a string");
    case cJSON_Number:
        return _("a number");
    case cJSON_NULL:
        return "null";
    default:
        return _("true or false");
    }
}

bool ldg_json_expect(const LdgJson *json, const cJSON *value, int type)
{
    if (value->type == type || (type == cJSON_True && cJSON_IsFalse(value)))
        return true;
    return ldg_json_fail(json, value, _("expected %s, but found %s"), describe_type(type),
                         describe_type(value->type));
}

const cJSON *ldg_json_require(const LdgJson *json, const cJSON *object, const char *key, int type)
{
    const cJSON *member = ldg_json_member(object, key);
    if (!member)
        ldg_json_fail(json, object, _("\"%s\" is missing"), key);
    return member && ldg_json_expect(json, member, type) ? member : NULL;
}

bool ldg_json_check_keys(const LdgJson *json, const cJSON *object, const char *const *known)
{
    if (!ldg_json_expect(json, object, cJSON_Object))
        return false;
    for (const cJSON *member = object->child; member; member = member->next) {
        if (g_strv_contains(known, member->string))
            continue;
        LdgGuess guess = {.word = member->string};
        for (const char *const *key = known; *key; key++)
            ldg_guess_offer(&guess, *key);
        return ldg_json_fail_for_unknown(json, member, _("unknown key"), &guess);
    }
    return true;
}

bool ldg_json_check_size(const LdgJson *json, const cJSON *list, int most)
{
    int size = cJSON_GetArraySize(list);
    return size <= most ||
           ldg_json_fail(json, list, _("there are %d; the limit is %d"), size, most);
}

bool ldg_json_read_number(const LdgJson *json, const cJSON *value, double least, double most,
                          double *number)
{
    if (!ldg_json_expect(json, value, cJSON_Number))
        return false;
    if (value->valuedouble < least || value->valuedouble > most)
        return ldg_json_fail(json, value, _("expected a number from %.10g to %.10g"), least, most);
    *number = value->valuedouble;
    return true;
}

bool ldg_json_read_whole(const LdgJson *json, const cJSON *value, int least, int most, int *number)
{
    double exact = 0;
    if (!ldg_json_read_number(json, value, least, most, &exact))
        return false;
    *number = (int)exact;
    return *number == exact || ldg_json_fail(json, value, _("expected a whole number"));
}

bool ldg_json_read_numbers(const LdgJson *json, const cJSON *value, int count, double limit,
                           double *numbers)
{
    if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) != count)
        return ldg_json_fail(json, value, _("expected a list of %d numbers"), count);
    for (const cJSON *item = value->child; item; item = item->next)
        if (!ldg_json_read_number(json, item, -limit, limit, numbers++))
            return false;
    return true;
}

bool ldg_json_get_number(const LdgJson *json, const cJSON *object, const char *key, double least,
                         double most, double *number)
{
    const cJSON *value = ldg_json_member(object, key);
    return !value || ldg_json_read_number(json, value, least, most, number);
}

bool ldg_json_get_whole(const LdgJson *json, const cJSON *object, const char *key, int least,
                        int most, int *number)
{
    const cJSON *value = ldg_json_member(object, key);
    return !value || ldg_json_read_whole(json, value, least, most, number);
}

bool ldg_json_get_bool(const LdgJson *json, const cJSON *object, const char *key, bool *is_on)
{
    const cJSON *value = ldg_json_member(object, key);
    if (cJSON_IsBool(value))
        *is_on = cJSON_IsTrue(value);
    return !value || ldg_json_expect(json, value, cJSON_True);
}

bool ldg_json_get_string(const LdgJson *json, const cJSON *object, const char *key,
                         const char **text)
{
    const cJSON *value = ldg_json_member(object, key);
    if (cJSON_IsString(value))
        *text = value->valuestring;
    return !value || ldg_json_expect(json, value, cJSON_String);
}

bool ldg_json_read_word(const LdgJson *json, const cJSON *value, const char *const *words,
                        int *index)
{
    if (!ldg_json_expect(json, value, cJSON_String))
        return false;
    LdgGuess guess = {.word = value->valuestring};
    for (int i = 0; words[i]; i++) {
        if (g_str_equal(words[i], guess.word)) {
            *index = i;
            return true;
        }
        ldg_guess_offer(&guess, words[i]);
    }
    return ldg_json_fail_for_unknown(json, value, _("unknown value"), &guess);
}

bool ldg_json_find_name(const LdgJson *json, GHashTable *names, const cJSON *at, const char *name,
                        const char *what, uint32_t *index)
{
    void *key = NULL, *found = NULL;
    if (g_hash_table_lookup_extended(names, name, NULL, &found)) {
        *index = GPOINTER_TO_UINT(found);
        return true;
    }
    LdgGuess guess = {.word = name};
    GHashTableIter each;
    for (g_hash_table_iter_init(&each, names); g_hash_table_iter_next(&each, &key, NULL);)
        ldg_guess_offer(&guess, key);
    return ldg_json_fail_for_unknown(json, at, what, &guess);
}

bool ldg_json_read_color(const LdgJson *json, const cJSON *value, LdgColor *color)
{
    const char *text = cJSON_GetStringValue(value);
    size_t digits = text && text[0] == '#' ? ldg_count_hex_digits(text + 1) : 0;
    if (digits != 6 && digits != 8)
        return ldg_json_fail(json, value, _("expected a colour, as \"#rrggbb\" or \"#rrggbbaa\""));
    LdgColor bits = (LdgColor)g_ascii_strtoull(text + 1, NULL, 16);
    *color = digits == 6 ? bits << 8 | 0xff : bits;
    return true;
}
