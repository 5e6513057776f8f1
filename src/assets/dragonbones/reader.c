#include "reader.h"

#include "messages.h"

#include <math.h>
#include <string.h>

#define MAX_NAME 1024
#define MOST_ALIKE 8 /* warnings of one wording */

/* Translated formats are passed down to here, so the name is put in without printf. */
static char *fill_in(const char *format, const char *name)
{
    g_autofree char *excerpt = ldg_excerpt(name ? name : "");
    GString *text = g_string_new(format);
    g_string_replace(text, "%s", excerpt, 1);
    return g_string_free(text, FALSE);
}

bool ldg_db_fail(LdgDbReader *reader, const cJSON *at, const char *format, const char *name)
{
    g_autofree char *cause = fill_in(format, name);
    if (!reader->failed)
        ldg_json_fail(reader->json, at, "%s", cause);
    reader->failed = true;
    return false;
}

void ldg_db_warn(LdgDbReader *reader, const cJSON *at, const char *format, const char *name)
{
    GHashTable *names = g_hash_table_lookup(reader->warned, format);
    if (!names) {
        names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(reader->warned, (char *)format, names);
    }
    if (reader->failed || g_hash_table_size(names) > MOST_ALIKE ||
        !g_hash_table_add(names, g_strdup(name ? name : "")))
        return;

    g_autofree char *cause = fill_in(format, name);
    g_ptr_array_add(reader->warnings,
                    g_hash_table_size(names) <= MOST_ALIKE
                        ? ldg_json_dup_message(reader->json, at, "%s", cause)
                        : ldg_json_dup_message(reader->json, at,
                                               _("%s; any more like this are not listed"), cause));
}

bool ldg_db_limit(LdgDbReader *reader, const cJSON *at, double count, size_t limit,
                  const char *format)
{
    if (count <= (double)limit)
        return !reader->failed;
    g_autofree char *number = g_strdup_printf("%zu", limit);
    return ldg_db_fail(reader, at, format, number);
}

bool ldg_db_spend(LdgDbReader *reader, const cJSON *at, size_t work)
{
    reader->work += work;
    return ldg_db_limit(reader, at, (double)reader->work, LDG_DB_MAX_WORK,
                        _("the rig has more than %s keys and points, counting every repeat"));
}

static bool expect(LdgDbReader *reader, const cJSON *value, int type)
{
    reader->failed = reader->failed || !ldg_json_expect(reader->json, value, type);
    return !reader->failed;
}

const cJSON *ldg_db_member(const cJSON *object, const char *key)
{
    const cJSON *member = ldg_json_member(object, key);
    return cJSON_IsNull(member) ? NULL : member;
}

const cJSON *ldg_db_typed(LdgDbReader *reader, const cJSON *object, const char *key, int type)
{
    const cJSON *member = ldg_db_member(object, key);
    return member && expect(reader, member, type) ? member : NULL;
}

static bool parse_number(const char *text, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end != text && !*end;
}

static double read_number(LdgDbReader *reader, const cJSON *value, double otherwise)
{
    double number = value->valuedouble;
    bool is_spelt = cJSON_IsString(value) && parse_number(value->valuestring, &number);
    if ((!is_spelt && !expect(reader, value, cJSON_Number)) || isnan(number))
        return otherwise;
    bool fits = ldg_db_limit(reader, value, fabs(number), LDG_DB_MAX_NUMBER,
                             _("the number is further than %s from 0"));
    return fits ? number : otherwise;
}

double ldg_db_number(LdgDbReader *reader, const cJSON *object, const char *key, double otherwise)
{
    const cJSON *member = ldg_db_member(object, key);
    return member ? read_number(reader, member, otherwise) : otherwise;
}

double ldg_db_count(LdgDbReader *reader, const cJSON *object, const char *key, double otherwise)
{
    double count = ldg_db_number(reader, object, key, otherwise);
    if (count >= 0)
        return count;
    ldg_db_fail(reader, ldg_db_member(object, key), _("the number cannot be negative"), NULL);
    return otherwise;
}

bool ldg_db_switch(LdgDbReader *reader, const cJSON *object, const char *key, bool otherwise)
{
    static const char *const OFF[] = {"false", "0", "", "null", "NaN", "undefined", NULL};
    const cJSON *member = ldg_db_member(object, key);
    if (cJSON_IsString(member))
        return !g_strv_contains(OFF, member->valuestring);
    if (cJSON_IsNumber(member))
        return member->valuedouble != 0;
    return member && expect(reader, member, cJSON_True) ? cJSON_IsTrue(member) : otherwise;
}

const char *ldg_db_text(LdgDbReader *reader, const cJSON *object, const char *key,
                        const char *otherwise)
{
    const cJSON *member = ldg_db_typed(reader, object, key, cJSON_String);
    size_t length = member ? strlen(member->valuestring) : 0;
    bool fits = ldg_db_limit(reader, member, (double)length, MAX_NAME,
                             _("the name is longer than %s bytes"));
    return length > 0 && fits ? member->valuestring : otherwise;
}

bool ldg_db_is_of_type(const cJSON *object, const char *key, const char *name, int number)
{
    const cJSON *type = ldg_db_member(object, key);
    if (cJSON_IsString(type))
        return g_ascii_strcasecmp(type->valuestring, name) == 0;
    return (type ? type->valuedouble : 0) == number;
}

GArray *ldg_db_dup_numbers(LdgDbReader *reader, const cJSON *object, const char *key, guint group)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    const cJSON *list = ldg_db_typed(reader, object, key, cJSON_Array);
    for (const cJSON *item = list ? list->child : NULL; item && ldg_db_spend(reader, list, 1);
         item = item->next) {
        double number = read_number(reader, item, 0);
        g_array_append_val(numbers, number);
    }
    if (numbers->len % group) {
        g_autofree char *size = g_strdup_printf("%u", group);
        ldg_db_fail(reader, list, _("expected numbers in groups of %s"), size);
    }
    return reader->failed ? g_array_set_size(numbers, 0) : numbers;
}

const cJSON *ldg_db_first(LdgDbReader *reader, const cJSON *object, const char *key)
{
    const cJSON *list = ldg_db_typed(reader, object, key, cJSON_Array);
    if (!list)
        return NULL;
    for (const cJSON *item = list->child; item; item = item->next)
        if (!ldg_db_spend(reader, list, 1) ||
            (!cJSON_IsNull(item) && !expect(reader, item, cJSON_Object)))
            return NULL;
    return list->child;
}

void ldg_db_read_transform(LdgDbReader *reader, const cJSON *owner, double *values)
{
    const cJSON *transform = ldg_db_typed(reader, owner, "transform", cJSON_Object);
    double rotation = ldg_db_number(reader, transform, "skY", 0);
    double skew = ldg_db_number(reader, transform, "skX", 0) - rotation;
    if (ldg_db_member(transform, "rotate") || ldg_db_member(transform, "skew")) {
        rotation = ldg_db_number(reader, transform, "rotate", 0);
        skew = ldg_db_number(reader, transform, "skew", 0);
    }
    values[LDG_CHANNEL_X] = ldg_db_number(reader, transform, "x", 0);
    values[LDG_CHANNEL_Y] = ldg_db_number(reader, transform, "y", 0);
    values[LDG_CHANNEL_ROTATION] = remainder(rotation, 360);
    values[LDG_CHANNEL_SKEW] = remainder(skew, 360);
    values[LDG_CHANNEL_SCALE_X] = ldg_db_number(reader, transform, "scX", 1);
    values[LDG_CHANNEL_SCALE_Y] = ldg_db_number(reader, transform, "scY", 1);
}

void ldg_db_read_color(LdgDbReader *reader, const cJSON *color, const char *slot, double *values)
{
    static const char *const KEYS[][2] = {{"rM", "rO"}, {"gM", "gO"}, {"bM", "bO"}, {"aM", "aO"}};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        double percent = ldg_db_number(reader, color, KEYS[i][0], 100);
        values[LDG_CHANNEL_RED + i] = CLAMP(percent / 100, 0, 1);
        if (percent > 100 || ldg_db_number(reader, color, KEYS[i][1], 0) != 0)
            ldg_db_warn(reader, color,
                        _("colour offsets and multipliers above 100 are not supported, so slot "
                          "\"%s\" is drawn without them"),
                        slot);
    }
}
