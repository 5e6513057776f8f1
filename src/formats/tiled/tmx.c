/* The map as XML. */
#include "facts.h"
#include "fields.h"
#include "json_writer.h"
#include "map.h"
#include "messages.h"
#include "tiled.h"

#define REPLACEMENT 0xfffd

/* GLib's escaping will not do. A parser turns a bare line break in an attribute into a space, and
 * refuses a whole file for any other control character, even as a reference. */
static void put_text(GString *out, const char *key, const char *text)
{
    g_string_append_printf(out, " %s=\"", key);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        const char *entity = letter == '&'   ? "&amp;"
                             : letter == '<' ? "&lt;"
                             : letter == '>' ? "&gt;"
                             : letter == '"' ? "&quot;"
                                             : NULL;
        if (entity)
            g_string_append(out, entity);
        else if (letter == '\t' || letter == '\n' || letter == '\r')
            g_string_append_printf(out, "&#%u;", letter);
        else if (letter < ' ' || letter == 0xfffe || letter == 0xffff)
            g_string_append_unichar(out, REPLACEMENT);
        else
            g_string_append_unichar(out, letter);
    }
    g_string_append_c(out, '"');
}

static void put_number(GString *out, const char *key, int64_t value, int32_t one)
{
    g_string_append_printf(out, " %s=\"", key);
    ldg_json_append_scaled(out, value, one);
    g_string_append_c(out, '"');
}

static void put_unless(GString *out, const char *key, int64_t value, int32_t one, int64_t usual)
{
    if (value != usual)
        put_number(out, key, value, one);
}

static void put_color(GString *out, const char *key, LdgColor color)
{
    g_autofree char *text = ldg_tiled_dup_color(color);
    put_text(out, key, text);
}

static void begin_line(GString *out, int depth, const char *text)
{
    g_string_append_printf(out, "\n%*s%s", depth, "", text);
}

static void put_properties(GString *out, const GArray *properties, int depth)
{
    if (!properties)
        return;
    begin_line(out, depth, "<properties>");
    for (guint i = 0; i < properties->len; i++) {
        const LdgTiledProperty *property = &g_array_index(properties, LdgTiledProperty, i);
        begin_line(out, depth + 1, "<property");
        put_text(out, "name", property->name);
        if (!g_str_equal(property->type, "string"))
            put_text(out, "type", property->type);
        put_text(out, "value", property->value);
        g_string_append(out, "/>");
    }
    begin_line(out, depth, "</properties>");
}

static void put_points(GString *out, const LdgTiledObject *object, int depth)
{
    begin_line(out, depth, object->shape == LDG_TILED_POLYGON ? "<polygon" : "<polyline");
    for (guint i = 0; i < object->points->len; i++) {
        LdgTiledPair point = g_array_index(object->points, LdgTiledPair, i);
        g_string_append(out, i == 0 ? " points=\"" : " ");
        ldg_json_append_scaled(out, point.x, LDG_PIXEL);
        g_string_append_c(out, ',');
        ldg_json_append_scaled(out, point.y, LDG_PIXEL);
    }
    g_string_append(out, "\"/>");
}

static void put_object(GString *out, const LdgTiledObject *object, int depth)
{
    begin_line(out, depth, "<object");
    put_number(out, "id", object->id, 1);
    if (object->name && *object->name)
        put_text(out, "name", object->name);
    put_text(out, "type", object->type);
    put_unless(out, "gid", object->gid, 1, 0);
    put_number(out, "x", object->place.x, LDG_PIXEL);
    put_number(out, "y", object->place.y, LDG_PIXEL);
    put_unless(out, "width", object->size.x, LDG_PIXEL, 0);
    put_unless(out, "height", object->size.y, LDG_PIXEL, 0);
    put_unless(out, "rotation", object->rotation, LDG_DEGREE, 0);
    if (!object->properties && object->shape == LDG_TILED_RECTANGLE) {
        g_string_append(out, "/>");
        return;
    }
    g_string_append_c(out, '>');
    put_properties(out, object->properties, depth + 1);
    if (object->shape == LDG_TILED_POINT)
        begin_line(out, depth + 1, "<point/>");
    if (object->points)
        put_points(out, object, depth + 1);
    begin_line(out, depth, "</object>");
}

/* The rest of a group, after its own attributes. */
static void put_objects(GString *out, const GArray *objects, const GArray *properties, int depth)
{
    g_string_append(out, " draworder=\"index\">");
    put_properties(out, properties, depth + 1);
    for (guint i = 0; i < objects->len; i++)
        put_object(out, &g_array_index(objects, LdgTiledObject, i), depth + 1);
    begin_line(out, depth, "</objectgroup>");
}

static void put_tile(GString *out, const LdgTiledTile *tile, guint number)
{
    begin_line(out, 2, "<tile");
    put_number(out, "id", number, 1);
    g_string_append_c(out, '>');
    put_properties(out, tile->properties, 3);
    begin_line(out, 3, "<image");
    put_text(out, "source", tile->file->path);
    put_number(out, "width", tile->file->width, 1);
    put_number(out, "height", tile->file->height, 1);
    g_string_append(out, "/>");
    if (tile->shapes->len > 0) {
        begin_line(out, 3, "<objectgroup");
        put_objects(out, tile->shapes, NULL, 3);
    }
    begin_line(out, 2, "</tile>");
}

static void put_tileset(GString *out, const LdgTiledMap *map)
{
    LdgTiledPair largest = ldg_tiled_largest_tile(map);
    begin_line(out, 1, "<tileset firstgid=\"1\" name=\"" LDG_TILED_TILESET "\" columns=\"0\"");
    put_number(out, "tilewidth", largest.x, 1);
    put_number(out, "tileheight", largest.y, 1);
    put_number(out, "tilecount", map->tiles->len, 1);
    g_string_append_c(out, '>');
    begin_line(out, 2, "<grid orientation=\"orthogonal\" width=\"1\" height=\"1\"/>");
    for (guint i = 0; i < map->tiles->len; i++)
        put_tile(out, &g_array_index(map->tiles, LdgTiledTile, i), i);
    begin_line(out, 1, "</tileset>");
}

static void put_layer(GString *out, const LdgTiledLayer *layer, guint number)
{
    begin_line(out, 1, "<objectgroup");
    put_number(out, "id", number + 1, 1);
    put_text(out, "name", layer->name);
    put_unless(out, "visible", layer->visible, 1, 1);
    put_unless(out, "opacity", layer->opacity, LDG_SCALE_ONE, LDG_SCALE_ONE);
    if (layer->tint != LDG_WHITE)
        put_color(out, "tintcolor", layer->tint);
    put_unless(out, "offsetx", layer->offset.x, LDG_PIXEL, 0);
    put_unless(out, "offsety", layer->offset.y, LDG_PIXEL, 0);
    put_unless(out, "parallaxx", layer->parallax_x, LDG_SCALE_ONE, LDG_SCALE_ONE);
    put_unless(out, "parallaxy", layer->parallax_y, LDG_SCALE_ONE, LDG_SCALE_ONE);
    put_objects(out, layer->objects, layer->properties, 1);
}

static GBytes *write_tmx(const LdgShipment *shipment, GError **error)
{
    g_autoptr(LdgTiledMap) map = ldg_tiled_map_build(shipment, error);
    if (!map)
        return NULL;
    GString *out =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<map version=\"" LDG_TILED_VERSION "\" "
                     "tiledversion=\"" LDG_TILED_VERSION ".0\" orientation=\"orthogonal\" "
                     "renderorder=\"right-down\" infinite=\"0\"");
    put_number(out, "width", map->width, 1);
    put_number(out, "height", map->height, 1);
    put_number(out, "tilewidth", LDG_TILED_GRID, 1);
    put_number(out, "tileheight", LDG_TILED_GRID, 1);
    if (map->background)
        put_color(out, "backgroundcolor", map->background);
    put_number(out, "nextlayerid", map->layers->len + 1, 1);
    put_number(out, "nextobjectid", map->next_id, 1);
    g_string_append_c(out, '>');
    put_properties(out, map->properties, 1);
    if (map->tiles->len > 0)
        put_tileset(out, map);
    for (guint i = 0; i < map->layers->len; i++)
        put_layer(out, &g_array_index(map->layers, LdgTiledLayer, i), i);
    return g_string_free_to_bytes(g_string_append(out, "\n</map>\n"));
}

const LdgWriter ldg_tmx_writer = {
    .name = "tmx",
    .title = N_("Tiled map (XML)"),
    .summary = N_("The same, for loaders that read only XML"),
    .ending = ".tmx",
    .mark = LDG_FACT_MARK,
    .write = write_tmx,
};
