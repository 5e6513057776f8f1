/* Properties as a node's metadata. Godot reads a string with JSON's escapes. */
#include "facts.h"
#include "json_writer.h"
#include "tscn.h"

/* Holds those of the user's whose names are no good for metadata. */
#define OTHERS LDG_FACT_PREFIX "properties"

/* With a point in it, or Godot would make it an integer. */
static void put_number(GString *out, double number)
{
    g_autofree char *text = ldg_property_dup_number(number);
    g_string_append(g_string_append(out, text), strpbrk(text, ".e") ? "" : ".0");
}

/* Up to the root and down again. */
static void put_link(const LdgTscn *tscn, const char *from, LdgId item)
{
    const char *to = g_hash_table_lookup(tscn->paths, &item);
    g_string_append(tscn->nodes, "NodePath(\"");
    for (const char *step = from; to && step && !g_str_equal(from, ".");
         step = strchr(step + 1, '/'))
        g_string_append(tscn->nodes, "../");
    g_string_append_printf(tscn->nodes, "%s\")", to ? to : "");
}

static void put_value(const LdgTscn *tscn, const char *path, LdgPropertyType type,
                      const LdgPropertyValue *value)
{
    GString *out = tscn->nodes;
    switch (type) {
    case LDG_PROPERTY_NUMBER:
        put_number(out, value->numbers[0]);
        break;
    case LDG_PROPERTY_SWITCH:
        g_string_append(out, value->on ? "true" : "false");
        break;
    case LDG_PROPERTY_COLOR:
        ldg_tscn_color(out, value->color);
        break;
    case LDG_PROPERTY_POINT:
        put_number(g_string_append(out, "Vector2("), value->numbers[0]);
        put_number(g_string_append(out, ", "), value->numbers[1]);
        g_string_append_c(out, ')');
        break;
    case LDG_PROPERTY_LINK:
        put_link(tscn, path, value->link);
        break;
    case LDG_PROPERTY_TEXT:
    case LDG_PROPERTY_CHOICE:
    case LDG_PROPERTY_FILE:
    case LDG_PROPERTY_OTHER:
        ldg_json_append_string(out, value->text ? value->text : "");
    }
}

static void put_values(const LdgTscn *tscn, const char *path, const LdgProperty *property)
{
    g_string_append(tscn->nodes, property->is_list ? "[" : "");
    for (guint i = 0; i < property->values->len; i++) {
        g_string_append(tscn->nodes, i > 0 ? ", " : "");
        put_value(tscn, path, property->type, ldg_property_value(property, i));
    }
    g_string_append(tscn->nodes, property->is_list ? "]" : "");
}

static void begin_entry(GString *out, const char *name)
{
    ldg_tscn_comma(out);
    ldg_json_append_string(out, name);
    g_string_append(out, ": ");
}

static void begin_metadatum(const LdgTscn *tscn, const char *name)
{
    if (tscn->dialect->is_4)
        g_string_append_printf(tscn->nodes, "\nmetadata/%s = ", name);
    else
        begin_entry(tscn->nodes, name);
}

/* Godot 4 takes only identifiers, and its editor keeps those that begin with "_" to itself. */
static bool suits_metadata(const char *name)
{
    const char *letters = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_";
    return g_ascii_isalpha(*name) && name[strspn(name, letters)] == '\0' &&
           !g_str_has_prefix(name, LDG_FACT_PREFIX);
}

static void put_others(const LdgTscn *tscn, const char *path, const GPtrArray *others)
{
    begin_metadatum(tscn, OTHERS);
    g_string_append_c(tscn->nodes, '{');
    for (guint i = 0; i < others->len; i++) {
        begin_entry(tscn->nodes, ((const LdgProperty *)others->pdata[i])->name);
        put_values(tscn, path, others->pdata[i]);
    }
    g_string_append_c(tscn->nodes, '}');
}

void ldg_tscn_put_metadata(LdgTscn *tscn, const char *path, const GPtrArray *own,
                           const GPtrArray *facts)
{
    if (own->len + facts->len == 0)
        return;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_string_append(tscn->nodes, tscn->dialect->is_4 ? "" : "\n__meta__ = {");
    for (guint i = 0; i < own->len + facts->len; i++) {
        LdgProperty *property = i < own->len ? own->pdata[i] : facts->pdata[i - own->len];
        if (i < own->len && !suits_metadata(property->name)) {
            g_ptr_array_add(others, property);
            continue;
        }
        begin_metadatum(tscn, property->name);
        put_values(tscn, path, property);
    }
    if (others->len > 0)
        put_others(tscn, path, others);
    g_string_append(tscn->nodes, tscn->dialect->is_4 ? "" : "}");
}
