#include "properties.h"

#include "fields.h"
#include "json_reader.h"
#include "json_writer.h"
#include "paths.h"

#include <math.h>
#include <string.h>

/* The key under which each type's value is stored, where JSON alone cannot tell the type. */
static const char *const tags[LDG_PROPERTY_OTHER] = {"text",   "number", "switch", "color",
                                                     "choice", "point",  "file",   "link"};

/* ---- One property ---- */

static void clear_value(void *value)
{
    g_free(((LdgPropertyValue *)value)->text);
}

static LdgProperty *new_empty(const char *name, LdgPropertyType type, bool is_list,
                              const char *const *choices)
{
    LdgProperty *property = g_new(LdgProperty, 1);
    *property = (LdgProperty){.name = g_strdup(name),
                              .type = type,
                              .is_list = is_list,
                              .values = g_array_new(FALSE, TRUE, sizeof(LdgPropertyValue)),
                              .choices = g_strdupv((char **)choices)};
    g_array_set_clear_func(property->values, clear_value);
    return property;
}

LdgPropertyValue *ldg_property_append(LdgProperty *property)
{
    LdgPropertyValue blank = {.color = LDG_WHITE};
    if (property->choices)
        blank.text = g_strdup(property->choices[0]);
    g_array_append_val(property->values, blank);
    return ldg_property_value(property, property->values->len - 1);
}

LdgProperty *ldg_property_new(const char *name, LdgPropertyType type, bool is_list,
                              const char *const *choices)
{
    LdgProperty *property = new_empty(name, type, is_list, choices);
    if (!is_list)
        ldg_property_append(property);
    return property;
}

LdgProperty *ldg_property_copy(const LdgProperty *property)
{
    LdgProperty *copy = g_memdup2(property, sizeof *property);
    copy->name = g_strdup(property->name);
    copy->choices = g_strdupv(property->choices);
    copy->values = g_array_copy(property->values);
    g_array_set_clear_func(copy->values, clear_value);
    for (uint32_t i = 0; i < copy->values->len; i++)
        ldg_property_value(copy, i)->text = g_strdup(ldg_property_value(property, i)->text);
    return copy;
}

void ldg_property_free(LdgProperty *property)
{
    g_free(property->name);
    g_strfreev(property->choices);
    g_array_unref(property->values);
    g_free(property);
}

bool ldg_property_is_like(const LdgProperty *a, const LdgProperty *b)
{
    return a->type == b->type && a->is_list == b->is_list &&
           (a->type != LDG_PROPERTY_CHOICE ||
            g_strv_equal((const char *const *)a->choices, (const char *const *)b->choices));
}

static bool values_equal(const LdgPropertyValue *a, const LdgPropertyValue *b)
{
    return g_str_equal(a->text ? a->text : "", b->text ? b->text : "") &&
           a->numbers[0] == b->numbers[0] && a->numbers[1] == b->numbers[1] && a->on == b->on &&
           a->color == b->color && a->link == b->link;
}

bool ldg_property_equal(const LdgProperty *a, const LdgProperty *b)
{
    if (!ldg_property_is_like(a, b) || a->values->len != b->values->len)
        return false;
    for (uint32_t i = 0; i < a->values->len; i++)
        if (!values_equal(ldg_property_value(a, i), ldg_property_value(b, i)))
            return false;
    return true;
}

GStrv ldg_property_split_choices(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text ? text : "", ",", -1);
    GStrv choices = g_new0(char *, g_strv_length(words) + 1);
    for (size_t i = 0, count = 0; words[i]; i++)
        if (*g_strstrip(words[i]) && !g_strv_contains((const char *const *)choices, words[i]))
            choices[count++] = g_strdup(words[i]);
    return choices;
}

/* ---- Reading ---- */

/* NULL for no properties. */
static LdgJson *parse(const char *text)
{
    if (!text)
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return ldg_json_parse(bytes, "", NULL);
}

static const cJSON *first_member(const LdgJson *json)
{
    return json ? ldg_json_root(json)->child : NULL;
}

static const cJSON *find_member(const LdgJson *json, const char *name)
{
    return json ? ldg_json_member(ldg_json_root(json), name) : NULL;
}

static bool parse_link(const char *text, LdgId *id)
{
    guint64 number = 0;
    bool is_id = g_ascii_string_to_unsigned(text, 16, 1, G_MAXUINT64, &number, NULL);
    *id = number;
    return is_id;
}

static bool parse_color(const char *text, LdgColor *color)
{
    size_t length = strlen(text);
    guint64 number = 0;
    if (*text != '#' || (length != strlen("#rrggbb") && length != strlen("#rrggbbaa")) ||
        !g_ascii_string_to_unsigned(text + 1, 16, 0, G_MAXUINT32, &number, NULL))
        return false;
    *color = (LdgColor)(length == strlen("#rrggbb") ? number << 8 | 0xff : number);
    return true;
}

static bool read_number(const cJSON *json, double *number)
{
    *number = json->valuedouble;
    return cJSON_IsNumber(json) && isfinite(*number);
}

/* Whether `json` is a value of the property's type. */
static bool read_value(LdgProperty *property, const cJSON *json)
{
    LdgPropertyValue *value = ldg_property_append(property);
    switch (property->type) {
    case LDG_PROPERTY_SWITCH:
        value->on = cJSON_IsTrue(json);
        return cJSON_IsBool(json);
    case LDG_PROPERTY_NUMBER:
        value->text = g_strdup(json->valuestring);
        return read_number(json, &value->numbers[0]);
    case LDG_PROPERTY_POINT:
        return cJSON_IsArray(json) && json->child && cJSON_GetArraySize(json) == 2 &&
               read_number(json->child, &value->numbers[0]) &&
               read_number(json->child->next, &value->numbers[1]);
    case LDG_PROPERTY_COLOR:
        return cJSON_IsString(json) && parse_color(json->valuestring, &value->color);
    case LDG_PROPERTY_LINK:
        return cJSON_IsString(json) &&
               (!*json->valuestring || parse_link(json->valuestring, &value->link));
    default:
        g_free(value->text);
        value->text = g_strdup(json->valuestring);
        return cJSON_IsString(json);
    }
}

/* NULL unless `json` is one value of that type, or a list of them. */
static LdgProperty *read_as(const char *name, LdgPropertyType type, GStrv choices,
                            const cJSON *json)
{
    bool is_list =
        cJSON_IsArray(json) && !(type == LDG_PROPERTY_POINT && cJSON_IsNumber(json->child));
    g_autoptr(LdgProperty) property = new_empty(name, type, is_list, (const char *const *)choices);
    for (const cJSON *entry = is_list ? json->child : json; entry;
         entry = is_list ? entry->next : NULL)
        if (!read_value(property, entry))
            return NULL;
    return g_steal_pointer(&property);
}

static LdgProperty *read_choice(const cJSON *member)
{
    const cJSON *chosen = ldg_json_member(member, "choice"), *of = ldg_json_member(member, "of");
    if (!chosen || !cJSON_IsArray(of) || !of->child)
        return NULL;
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    for (const cJSON *choice = of->child; choice; choice = choice->next) {
        if (!cJSON_IsString(choice))
            return NULL;
        g_ptr_array_add(choices, choice->valuestring);
    }
    g_ptr_array_add(choices, NULL);
    return read_as(member->string, LDG_PROPERTY_CHOICE, (GStrv)choices->pdata, chosen);
}

static LdgProperty *read_tagged(const cJSON *member)
{
    int count = cJSON_GetArraySize(member);
    for (LdgPropertyType type = 0; count == 1 && type < LDG_PROPERTY_OTHER; type++) {
        bool is_plain = type <= LDG_PROPERTY_SWITCH; /* tagged only as an empty list */
        if (type != LDG_PROPERTY_CHOICE && g_str_equal(member->child->string, tags[type]) &&
            (!is_plain || (cJSON_IsArray(member->child) && !member->child->child)))
            return read_as(member->string, type, NULL, member->child);
    }
    return count == 2 ? read_choice(member) : NULL;
}

static LdgProperty *read_member(const cJSON *member)
{
    LdgProperty *property = cJSON_IsObject(member) ? read_tagged(member) : NULL;
    for (LdgPropertyType type = 0; !property && type <= LDG_PROPERTY_SWITCH; type++)
        property = read_as(member->string, type, NULL, member);
    if (property)
        return property;
    GString *json = g_string_new(NULL);
    ldg_json_append_value(json, member);
    property = ldg_property_new(member->string, LDG_PROPERTY_OTHER, false, NULL);
    ldg_property_value(property, 0)->text = g_string_free(json, FALSE);
    return property;
}

/* A link or a file always has its tag, so that it is found without its declaration. */
static bool may_go_bare(const LdgProperty *declared)
{
    return declared->type <= LDG_PROPERTY_SWITCH || declared->type == LDG_PROPERTY_CHOICE;
}

static LdgProperty *read_declared(const cJSON *declaration, const cJSON *stored)
{
    LdgProperty *property = read_member(declaration);
    if (stored) {
        g_autoptr(LdgProperty) declared = property;
        property = may_go_bare(declared)
                       ? read_as(declared->name, declared->type, declared->choices, stored)
                       : NULL;
        if (!property)
            property = read_member(stored);
    }
    property->is_declared = true;
    property->is_stored = stored != NULL;
    return property;
}

GPtrArray *ldg_properties_read(const char *text, const char *declares)
{
    g_autoptr(LdgJson) stored = parse(text);
    g_autoptr(LdgJson) declared = parse(declares);
    GPtrArray *properties = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_property_free);
    for (const cJSON *member = first_member(declared); member; member = member->next)
        g_ptr_array_add(properties, read_declared(member, find_member(stored, member->string)));
    for (const cJSON *member = first_member(stored); member; member = member->next) {
        if (find_member(declared, member->string))
            continue;
        LdgProperty *property = read_member(member);
        property->is_stored = true;
        g_ptr_array_add(properties, property);
    }
    return properties;
}

LdgProperty *ldg_properties_find(const GPtrArray *properties, const char *name)
{
    for (uint32_t i = 0; i < properties->len; i++) {
        LdgProperty *property = g_ptr_array_index(properties, i);
        if (g_str_equal(property->name, name))
            return property;
    }
    return NULL;
}

/* ---- Writing ---- */

static void write_number(GString *out, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", number);
    if (g_ascii_strtod(text, NULL) != number)
        g_ascii_dtostr(text, sizeof text, number);
    g_string_append(out, text);
}

static void write_value(GString *out, LdgPropertyType type, const LdgPropertyValue *value)
{
    if (type == LDG_PROPERTY_OTHER || (type == LDG_PROPERTY_NUMBER && value->text)) {
        g_string_append(out, value->text);
    } else if (type == LDG_PROPERTY_NUMBER) {
        write_number(out, value->numbers[0]);
    } else if (type == LDG_PROPERTY_SWITCH) {
        g_string_append(out, value->on ? "true" : "false");
    } else if (type == LDG_PROPERTY_COLOR && (value->color & 0xff) == 0xff) {
        g_string_append_printf(out, "\"#%06x\"", value->color >> 8);
    } else if (type == LDG_PROPERTY_COLOR) {
        g_string_append_printf(out, "\"#%08x\"", value->color);
    } else if (type == LDG_PROPERTY_POINT) {
        for (int i = 0; i < 2; i++) {
            g_string_append_c(out, "[,"[i]);
            write_number(out, value->numbers[i]);
        }
        g_string_append_c(out, ']');
    } else if (type == LDG_PROPERTY_LINK && value->link) {
        g_string_append_printf(out, "\"" LDG_ID_FORMAT "\"", value->link);
    } else {
        ldg_json_append_string(out, value->text ? value->text : "");
    }
}

static void write_values(GString *out, const LdgProperty *property)
{
    g_string_append(out, property->is_list ? "[" : "");
    for (uint32_t i = 0; i < property->values->len; i++) {
        g_string_append(out, i ? "," : "");
        write_value(out, property->type, ldg_property_value(property, i));
    }
    g_string_append(out, property->is_list ? "]" : "");
}

static void write_tagged(GString *out, const LdgProperty *property)
{
    g_string_append_printf(out, "{\"%s\":", tags[property->type]);
    write_values(out, property);
    for (size_t i = 0; property->choices && property->choices[i]; i++) {
        g_string_append(out, i ? "," : ",\"of\":[");
        ldg_json_append_string(out, property->choices[i]);
    }
    g_string_append(out, property->choices ? "]}" : "}");
}

static bool needs_tag(const LdgProperty *property, const LdgProperty *declared)
{
    if (declared && may_go_bare(declared) && ldg_property_is_like(property, declared))
        return false;
    if (property->type == LDG_PROPERTY_NUMBER || property->type == LDG_PROPERTY_SWITCH)
        return property->values->len == 0;
    return property->type != LDG_PROPERTY_TEXT && property->type != LDG_PROPERTY_OTHER;
}

static void write_key(GString *out, const char *name)
{
    g_string_append_c(out, out->len ? ',' : '{');
    ldg_json_append_string(out, name);
    g_string_append_c(out, ':');
}

char *ldg_properties_print(const GPtrArray *properties)
{
    if (!properties || properties->len == 0)
        return NULL;
    GString *out = g_string_new(NULL);
    for (uint32_t i = 0; i < properties->len; i++) {
        const LdgProperty *property = properties->pdata[i];
        write_key(out, property->name);
        (needs_tag(property, NULL) ? write_tagged : write_values)(out, property);
    }
    return g_string_free(g_string_append_c(out, '}'), FALSE);
}

/* Writes `json` anew, with `name` and `value` in the place of the member `old`, or last if that is
 * NULL. Without a name that member is dropped, and without a value it keeps its own. */
static void replace_member(char **text, const LdgJson *json, const cJSON *old, const char *name,
                           const char *value)
{
    GString *out = g_string_new(NULL);
    for (const cJSON *member = first_member(json); member; member = member->next) {
        if (member == old && !name)
            continue;
        write_key(out, member == old ? name : member->string);
        if (member == old && value)
            g_string_append(out, value);
        else
            ldg_json_append_value(out, member);
    }
    if (!old && name && value) {
        write_key(out, name);
        g_string_append(out, value);
    }
    bool is_empty = out->len == 0;
    g_free(*text);
    *text = g_string_free(g_string_append_c(out, '}'), is_empty);
}

void ldg_properties_set(char **text, const char *declares, const LdgProperty *property)
{
    g_autoptr(LdgJson) declarations = parse(declares);
    const cJSON *declaration = find_member(declarations, property->name);
    g_autoptr(LdgProperty) declared = declaration ? read_member(declaration) : NULL;
    if (declared && ldg_property_equal(property, declared)) {
        ldg_properties_remove(text, property->name);
        return;
    }
    g_autoptr(GString) value = g_string_new(NULL);
    (needs_tag(property, declared) ? write_tagged : write_values)(value, property);
    g_autoptr(LdgJson) json = parse(*text);
    replace_member(text, json, find_member(json, property->name), property->name, value->str);
}

void ldg_properties_remove(char **text, const char *name)
{
    g_autoptr(LdgJson) json = parse(*text);
    const cJSON *member = find_member(json, name);
    if (member)
        replace_member(text, json, member, NULL, NULL);
}

bool ldg_properties_rename(char **text, const char *name, const char *new_name)
{
    g_autoptr(LdgJson) json = parse(*text);
    const cJSON *member = find_member(json, name), *taken = find_member(json, new_name);
    if (member && !taken)
        replace_member(text, json, member, new_name, NULL);
    return !member || !taken || member == taken;
}

/* ---- Links and files ---- */

/* Gives the string that takes the place of one, or NULL to keep it. */
typedef char *(*Rewrite)(const char *string, const void *data);

static bool rewrite_string(cJSON *value, Rewrite rewrite, const void *data)
{
    g_autofree char *after =
        cJSON_IsString(value) && *value->valuestring ? rewrite(value->valuestring, data) : NULL;
    return after && !g_str_equal(after, value->valuestring) && cJSON_SetValuestring(value, after);
}

static bool rewrite_tagged(char **text, const char *tag, Rewrite rewrite, const void *data)
{
    g_autoptr(LdgJson) json = *text && strstr(*text, tag) ? parse(*text) : NULL;
    if (!json)
        return false;
    bool changed = false;
    for (cJSON *member = ldg_json_root(json)->child; member; member = member->next) {
        cJSON *tagged = cJSON_GetObjectItemCaseSensitive(member, tag);
        if (!tagged || cJSON_GetArraySize(member) != 1)
            continue;
        changed |= rewrite_string(tagged, rewrite, data);
        for (cJSON *entry = cJSON_IsArray(tagged) ? tagged->child : NULL; entry;
             entry = entry->next)
            changed |= rewrite_string(entry, rewrite, data);
    }
    if (changed)
        replace_member(text, json, NULL, NULL, NULL);
    return changed;
}

typedef struct {
    LdgRemapId new_id;
    void *data;
} Remap;

static char *remap_link(const char *string, const void *data)
{
    const Remap *remap = data;
    LdgId id = 0;
    if (!parse_link(string, &id))
        return NULL;
    LdgId new_id = remap->new_id(id, remap->data);
    return new_id == id ? NULL : g_strdup_printf(LDG_ID_FORMAT, new_id);
}

bool ldg_properties_remap_links(char **text, LdgRemapId new_id, void *data)
{
    return rewrite_tagged(text, "link", remap_link, &(Remap){new_id, data});
}

static char *rebase_path(const char *path, const void *data)
{
    const char *const *folders = data;
    return g_path_is_absolute(path) ? NULL : ldg_path_rebase(path, folders[0], folders[1]);
}

bool ldg_properties_rebase(char **text, const char *from, const char *to)
{
    return !g_str_equal(from, to) &&
           rewrite_tagged(text, "file", rebase_path, (const char *[]){from, to});
}

bool ldg_properties_rewrite_files(char **text, Rewrite rewrite, const void *data)
{
    return rewrite_tagged(text, "file", rewrite, data);
}
