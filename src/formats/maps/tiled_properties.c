#include "facts.h"
#include "json_writer.h"
#include "messages.h"
#include "tiled_private.h"

#define MOST_PROPERTIES 1000 /* of one owner */

static LdgPropertyType type_named(const char *name, LdgNode value)
{
    static const struct {
        const char *name;
        LdgPropertyType type;
    } types[] = {
        {"int", LDG_PROPERTY_NUMBER},  {"float", LDG_PROPERTY_NUMBER},
        {"bool", LDG_PROPERTY_SWITCH}, {"color", LDG_PROPERTY_COLOR},
        {"file", LDG_PROPERTY_FILE},   {"object", LDG_PROPERTY_LINK},
        {"class", LDG_PROPERTY_OTHER}, {"list", LDG_PROPERTY_OTHER},
    };
    if (cJSON_IsArray(value.value) || cJSON_IsObject(value.value))
        return LDG_PROPERTY_OTHER;
    LdgPropertyType plain = cJSON_IsBool(value.value)     ? LDG_PROPERTY_SWITCH
                            : cJSON_IsNumber(value.value) ? LDG_PROPERTY_NUMBER
                                                          : LDG_PROPERTY_TEXT;
    for (size_t i = 0; name && i < G_N_ELEMENTS(types); i++)
        if (g_str_equal(name, types[i].name))
            return types[i].type;
    return plain;
}

/* A class or a list as the plain JSON that Tiled's own JSON form has for a class. */
static void append_plain(GString *out, LdgNode property)
{
    LdgNode value = ldg_node_member(property, "value");
    const char *name = ldg_node_text(property, "type");
    LdgPropertyType type = type_named(name, value);
    bool is_list = g_strcmp0(name, "list") == 0;
    if (cJSON_IsObject(value.value) || cJSON_IsNumber(value.value) || cJSON_IsBool(value.value)) {
        ldg_json_append_value(out, value.value);
    } else if (type == LDG_PROPERTY_OTHER) {
        g_string_append_c(out, is_list ? '[' : '{');
        const char *key = !is_list ? "properties" : cJSON_IsArray(value.value) ? "value" : "items";
        g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
        size_t start = out->len;
        LDG_FOR_EACH_NODE (member, property, key) {
            const char *member_name = ldg_node_text(member, "name");
            if (!is_list && (!member_name || !g_hash_table_add(names, (void *)member_name)))
                continue;
            g_string_append(out, out->len > start ? "," : "");
            if (!is_list) {
                ldg_json_append_string(out, member_name);
                g_string_append_c(out, ':');
            }
            append_plain(out, member);
        }
        g_string_append_c(out, is_list ? ']' : '}');
    } else if (type == LDG_PROPERTY_SWITCH) {
        g_string_append(out, ldg_node_switch(value, NULL, false) ? "true" : "false");
    } else if (type == LDG_PROPERTY_NUMBER || type == LDG_PROPERTY_LINK) {
        g_autofree char *text = ldg_property_dup_number(ldg_node_number(value, NULL, 0));
        g_string_append(out, text);
    } else {
        const char *text = ldg_node_text(value, NULL);
        ldg_json_append_string(out, text ? text : "");
    }
}

/* `whole` is absent in the old form, which has only values. */
static void read_value(const LdgTiled *tiled, LdgNode whole, LdgNode node, LdgProperty *property)
{
    LdgPropertyValue *value = ldg_property_value(property, 0);
    if (property->type == LDG_PROPERTY_TEXT) {
        value->text = g_strdup(ldg_node_text(node, NULL));
    } else if (property->type == LDG_PROPERTY_NUMBER) {
        value->numbers[0] = ldg_node_number(node, NULL, 0);
    } else if (property->type == LDG_PROPERTY_SWITCH) {
        value->on = ldg_node_switch(node, NULL, false);
    } else if (property->type == LDG_PROPERTY_COLOR) {
        value->color = ldg_node_color(node, NULL, 0);
    } else if (property->type == LDG_PROPERTY_FILE) {
        value->text = ldg_node_dup_path(node, NULL);
    } else if (property->type == LDG_PROPERTY_LINK) {
        LdgId number = (LdgId)ldg_node_whole(node, NULL, 0, UINT32_MAX, 0);
        value->link = number ? tiled->object_key | number : 0;
    } else {
        GString *out = g_string_new(NULL);
        if (whole.value)
            append_plain(out, whole);
        else
            ldg_json_append_value(out, node.value);
        value->text = g_string_free(out, FALSE);
    }
}

void ldg_tiled_read_property_list(const LdgTiled *tiled, LdgNode list, LdgNode types,
                                  GPtrArray **properties)
{
    if (cJSON_GetArraySize(list.value) > MOST_PROPERTIES)
        ldg_node_fail(list, _("there are more than the limit of %d"), MOST_PROPERTIES);
    bool is_old = cJSON_IsObject(list.value);
    LDG_FOR_EACH_NODE (entry, list, NULL) {
        const char *name = is_old ? entry.value->string : ldg_node_text(entry, "name");
        const char *type = is_old ? ldg_node_text(types, name) : ldg_node_text(entry, "type");
        LdgNode value = ldg_node_member(entry, is_old ? NULL : "value");
        LdgPropertyType own = is_old && !value.value ? LDG_PROPERTY_TEXT : type_named(type, value);
        LdgProperty *property = ldg_property_new(name ? name : "", own, false, NULL);
        read_value(tiled, (LdgNode){entry.file, is_old ? NULL : entry.value}, value, property);
        ldg_map_set_property(properties, property);
    }
}

void ldg_tiled_read_properties(const LdgTiled *tiled, LdgNode owner, GPtrArray **properties)
{
    LdgNode list = ldg_node_member(owner, "properties");
    if (list.value)
        ldg_tiled_read_property_list(tiled, list, ldg_node_member(owner, "propertytypes"),
                                     properties);
}
