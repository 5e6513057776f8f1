/* Tiled has neither lists nor points, so each of those becomes several properties. */
#include "facts.h"
#include "map.h"

typedef struct {
    GArray *properties;
    GHashTable *names; /* those that are taken */
    GHashTable *ids;
} Lister;

static void clear_property(void *data)
{
    LdgTiledProperty *property = data;
    g_free(property->name);
    g_free(property->value);
}

/* Takes `value`. */
static void add(Lister *lister, const char *stem, const char *ending, const char *type, char *value)
{
    GString *name = g_string_append(g_string_new(stem), ending);
    while (g_hash_table_contains(lister->names, name->str))
        g_string_append_c(name, '_');
    bool is_text = g_strv_contains((const char *const[]){"string", "color", "file", NULL}, type);
    LdgTiledProperty property = {g_string_free(name, FALSE), type, value, is_text};
    g_hash_table_add(lister->names, property.name);
    g_array_append_val(lister->properties, property);
}

static void add_value(Lister *lister, const char *name, LdgPropertyType type,
                      const LdgPropertyValue *value)
{
    switch (type) {
    case LDG_PROPERTY_NUMBER:
        add(lister, name, "", "float", ldg_property_dup_number(value->numbers[0]));
        break;
    case LDG_PROPERTY_SWITCH:
        add(lister, name, "", "bool", g_strdup(value->on ? "true" : "false"));
        break;
    case LDG_PROPERTY_COLOR:
        add(lister, name, "", "color",
            g_strdup_printf("#%02x%06x", value->color & 0xff, value->color >> 8));
        break;
    case LDG_PROPERTY_POINT:
        add(lister, name, ".x", "float", ldg_property_dup_number(value->numbers[0]));
        add(lister, name, ".y", "float", ldg_property_dup_number(value->numbers[1]));
        break;
    case LDG_PROPERTY_LINK:
        add(lister, name, "", "object",
            g_strdup_printf("%u",
                            GPOINTER_TO_UINT(g_hash_table_lookup(lister->ids, &value->link))));
        break;
    case LDG_PROPERTY_FILE:
    case LDG_PROPERTY_TEXT:
    case LDG_PROPERTY_CHOICE:
    case LDG_PROPERTY_OTHER:
        add(lister, name, "", type == LDG_PROPERTY_FILE ? "file" : "string",
            g_strdup(value->text ? value->text : ""));
    }
}

static void add_list(Lister *lister, const LdgProperty *list)
{
    add(lister, list->name, ".count", "int", g_strdup_printf("%u", list->values->len));
    for (guint i = 0; i < list->values->len; i++) {
        g_autofree char *name = g_strdup_printf("%s[%u]", list->name, i);
        add_value(lister, name, list->type, ldg_property_value(list, i));
    }
}

static void add_all(Lister *lister, const GPtrArray *properties)
{
    for (guint i = 0; properties && i < properties->len; i++) {
        const LdgProperty *property = properties->pdata[i];
        if (property->is_list)
            add_list(lister, property);
        else
            add_value(lister, property->name, property->type, ldg_property_value(property, 0));
    }
}

GArray *ldg_tiled_properties_new(const GPtrArray *own, const GPtrArray *facts, GHashTable *ids)
{
    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(LdgTiledProperty));
    g_array_set_clear_func(properties, clear_property);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    Lister lister = {properties, names, ids};
    add_all(&lister, facts);
    add_all(&lister, own);
    return properties->len > 0 ? g_steal_pointer(&properties) : NULL;
}
