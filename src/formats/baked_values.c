/* The values that baked JSON is made of. */
#include "baked_private.h"
#include "facts.h"

#include <string.h>

void ldg_baked_pair(GString *out, const char *key, LdgPoint pair, int32_t one)
{
    ldg_out_key(out, key);
    ldg_json_append_pair(out, pair.x, pair.y, one);
}

void ldg_baked_box(GString *out, const char *key, LdgBox box)
{
    const LdgFixed sides[] = {box.left, box.top, box.right, box.bottom};
    ldg_out_open_list(out, key);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        ldg_baked_entry(out, sides[i], LDG_PIXEL);
    g_string_append_c(out, ']');
}

void ldg_baked_switch(GString *out, const char *key, bool is_on)
{
    ldg_out_key(out, key);
    g_string_append(out, is_on ? "true" : "false");
}

void ldg_baked_color(GString *out, const char *key, LdgColor color)
{
    ldg_out_key(out, key);
    ldg_out_color(out, color);
}

void ldg_baked_id(GString *out, const char *key, LdgId id)
{
    ldg_out_key(out, key);
    ldg_out_id(out, id);
}

void ldg_baked_choice(GString *out, const char *key, const LdgField *fields, const char *name,
                      int32_t value)
{
    while (strcmp(fields->name, name) != 0)
        fields++;
    ldg_out_string(out, key, fields->choices[value - fields->least]);
}

void ldg_baked_entry(GString *out, int64_t value, int32_t one)
{
    if (out->str[out->len - 1] != '[')
        g_string_append_c(out, ',');
    ldg_json_append_scaled(out, value, one);
}

void ldg_baked_open_lines(GString *out, const char *key, int depth)
{
    ldg_out_key_at(out, key, depth);
    g_string_append_c(out, '[');
}

void ldg_baked_open_entry(GString *out, int depth)
{
    ldg_out_next_line(out, depth);
    g_string_append_c(out, '{');
}

/* ---- Properties ---- */

static void write_double(GString *out, double value)
{
    g_autofree char *text = ldg_property_dup_number(value);
    g_string_append(out, text);
}

static void write_value(GString *out, LdgPropertyType type, const LdgPropertyValue *value)
{
    switch (type) {
    case LDG_PROPERTY_TEXT:
    case LDG_PROPERTY_CHOICE:
    case LDG_PROPERTY_FILE:
        ldg_json_append_string(out, value->text ? value->text : "");
        break;
    case LDG_PROPERTY_NUMBER:
    case LDG_PROPERTY_OTHER:
        if (value->text)
            g_string_append(out, value->text);
        else
            write_double(out, value->numbers[0]);
        break;
    case LDG_PROPERTY_SWITCH:
        g_string_append(out, value->on ? "true" : "false");
        break;
    case LDG_PROPERTY_COLOR:
        ldg_out_color(out, value->color);
        break;
    case LDG_PROPERTY_POINT:
        g_string_append_c(out, '[');
        write_double(out, value->numbers[0]);
        ldg_out_next_entry(out);
        write_double(out, value->numbers[1]);
        g_string_append_c(out, ']');
        break;
    case LDG_PROPERTY_LINK:
        if (value->link)
            ldg_out_id(out, value->link);
        else
            ldg_json_append_string(out, "");
        break;
    }
}

void ldg_baked_properties(GString *out, const char *text, const char *declares)
{
    if (!text && !declares)
        return;
    g_autoptr(GPtrArray) properties = ldg_properties_read(text, declares);
    size_t start = ldg_out_open_object(out, "properties", 0);
    for (uint32_t i = 0; i < properties->len; i++) {
        const LdgProperty *property = properties->pdata[i];
        ldg_out_key(out, property->name);
        g_string_append(out, property->is_list ? "[" : "");
        for (uint32_t n = 0; n < property->values->len; n++) {
            g_string_append(out, n ? ", " : "");
            write_value(out, property->type, ldg_property_value(property, n));
        }
        g_string_append(out, property->is_list ? "]" : "");
    }
    ldg_out_close_unless_empty(out, start);
}

/* ---- Pictures ---- */

bool ldg_baked_file(LdgBaking *baking, const char *key, const LdgParcelFile *file)
{
    if (!file->bytes)
        return false;
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(baking->numbers, file->path));
    if (number == 0) {
        g_ptr_array_add(baking->pictures, (void *)file);
        number = baking->pictures->len;
        g_hash_table_insert(baking->numbers, file->path, GUINT_TO_POINTER(number));
    }
    ldg_out_number(baking->out, key, number - 1, 1);
    return true;
}

bool ldg_baked_picture(LdgBaking *baking, const char *key, uint32_t picture)
{
    return picture == LDG_NO_INDEX ||
           ldg_baked_file(baking, key,
                          ldg_parcel_add_picture(baking->shipment->parcel,
                                                 &baking->contents->pictures[picture]));
}

void ldg_baked_cell_track(GString *out, const LdgCellTrack *track)
{
    ldg_out_number(out, "ticks", track->ticks, 1);
    ldg_out_open_list(out, "keys");
    for (uint32_t i = 0; i < track->keys->len; i++) {
        LdgCellKey key = g_array_index(track->keys, LdgCellKey, i);
        ldg_baked_entry(out, key.tick, 1);
        ldg_baked_entry(out, key.mirrored ? -1 - (int64_t)key.cell : key.cell, 1);
    }
    g_string_append_c(out, ']');
}
