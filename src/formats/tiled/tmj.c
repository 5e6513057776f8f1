/* The map as JSON, with an object on each line. */
#include "facts.h"
#include "fields.h"
#include "json_writer.h"
#include "map.h"
#include "messages.h"
#include "text_out.h"
#include "tiled.h"

static void put_color(GString *out, const char *key, LdgColor color)
{
    g_autofree char *text = ldg_tiled_dup_color(color);
    ldg_out_string(out, key, text);
}

static void open_entry(GString *out, int depth)
{
    if (depth > 0)
        ldg_out_next_line(out, depth);
    else
        ldg_out_next_entry(out);
    g_string_append_c(out, '{');
}

static void put_properties(GString *out, const GArray *properties)
{
    if (!properties)
        return;
    ldg_out_open_list(out, "properties");
    for (guint i = 0; i < properties->len; i++) {
        const LdgTiledProperty *property = &g_array_index(properties, LdgTiledProperty, i);
        open_entry(out, 0);
        ldg_out_string(out, "name", property->name);
        ldg_out_string(out, "type", property->type);
        ldg_out_key(out, "value");
        if (property->is_text)
            ldg_json_append_string(out, property->value);
        else
            g_string_append(out, property->value);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void put_points(GString *out, const LdgTiledObject *object)
{
    ldg_out_open_list(out, object->shape == LDG_TILED_POLYGON ? "polygon" : "polyline");
    for (guint i = 0; i < object->points->len; i++) {
        LdgTiledPair point = g_array_index(object->points, LdgTiledPair, i);
        open_entry(out, 0);
        ldg_out_number(out, "x", point.x, LDG_PIXEL);
        ldg_out_number(out, "y", point.y, LDG_PIXEL);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void put_object(GString *out, const LdgTiledObject *object)
{
    ldg_out_number(out, "id", object->id, 1);
    ldg_out_key(out, "name");
    ldg_json_append_string(out, object->name ? object->name : "");
    ldg_out_string(out, "type", object->type);
    if (object->gid)
        ldg_out_number(out, "gid", object->gid, 1);
    ldg_out_number(out, "x", object->place.x, LDG_PIXEL);
    ldg_out_number(out, "y", object->place.y, LDG_PIXEL);
    ldg_out_number(out, "width", object->size.x, LDG_PIXEL);
    ldg_out_number(out, "height", object->size.y, LDG_PIXEL);
    ldg_out_number(out, "rotation", object->rotation, LDG_DEGREE);
    g_string_append(out, ", \"visible\": true");
    if (object->shape == LDG_TILED_POINT)
        g_string_append(out, ", \"point\": true");
    if (object->points)
        put_points(out, object);
    put_properties(out, object->properties);
}

/* The members that end any group of objects. */
static void put_objects(GString *out, const GArray *objects, int depth)
{
    g_string_append(out,
                    ", \"type\": \"objectgroup\", \"draworder\": \"index\", \"x\": 0, \"y\": 0");
    ldg_out_open_list(out, "objects");
    for (guint i = 0; i < objects->len; i++) {
        open_entry(out, depth);
        put_object(out, &g_array_index(objects, LdgTiledObject, i));
        g_string_append_c(out, '}');
    }
    g_string_append(out, "]}");
}

static void put_tile(GString *out, const LdgTiledTile *tile, guint number)
{
    open_entry(out, 2);
    ldg_out_number(out, "id", number, 1);
    ldg_out_string(out, "image", tile->file->path);
    ldg_out_number(out, "imagewidth", tile->file->width, 1);
    ldg_out_number(out, "imageheight", tile->file->height, 1);
    put_properties(out, tile->properties);
    if (tile->shapes->len > 0) {
        g_string_append(out,
                        ", \"objectgroup\": {\"name\": \"\", \"visible\": true, \"opacity\": 1");
        put_objects(out, tile->shapes, 0);
    }
    g_string_append_c(out, '}');
}

static void put_tileset(GString *out, const LdgTiledMap *map)
{
    LdgTiledPair largest = ldg_tiled_largest_tile(map);
    g_string_append(out, "{\"firstgid\": 1, \"name\": \"" LDG_TILED_TILESET "\", \"columns\": 0, "
                         "\"margin\": 0, \"spacing\": 0, \"grid\": {\"orientation\": "
                         "\"orthogonal\", \"width\": 1, \"height\": 1}");
    ldg_out_number(out, "tilewidth", largest.x, 1);
    ldg_out_number(out, "tileheight", largest.y, 1);
    ldg_out_number(out, "tilecount", map->tiles->len, 1);
    ldg_out_open_list(out, "tiles");
    for (guint i = 0; i < map->tiles->len; i++)
        put_tile(out, &g_array_index(map->tiles, LdgTiledTile, i), i);
    g_string_append(out, "]}");
}

static void put_layer(GString *out, const LdgTiledLayer *layer, guint number)
{
    open_entry(out, 2);
    ldg_out_number(out, "id", number + 1, 1);
    ldg_out_key(out, "name");
    ldg_json_append_string(out, layer->name);
    g_string_append_printf(out, ", \"visible\": %s", layer->visible ? "true" : "false");
    ldg_out_number(out, "opacity", layer->opacity, LDG_SCALE_ONE);
    if (layer->tint != LDG_WHITE)
        put_color(out, "tintcolor", layer->tint);
    if (layer->offset.x || layer->offset.y) {
        ldg_out_number(out, "offsetx", layer->offset.x, LDG_PIXEL);
        ldg_out_number(out, "offsety", layer->offset.y, LDG_PIXEL);
    }
    if (layer->parallax_x != LDG_SCALE_ONE || layer->parallax_y != LDG_SCALE_ONE) {
        ldg_out_number(out, "parallaxx", layer->parallax_x, LDG_SCALE_ONE);
        ldg_out_number(out, "parallaxy", layer->parallax_y, LDG_SCALE_ONE);
    }
    put_properties(out, layer->properties);
    put_objects(out, layer->objects, 3);
}

static void put_head(GString *out, const LdgTiledMap *map)
{
    g_string_append(out, "{\"type\": \"map\", \"version\": \"" LDG_TILED_VERSION "\", "
                         "\"tiledversion\": \"" LDG_TILED_VERSION ".0\", "
                         "\"orientation\": \"orthogonal\", \"renderorder\": \"right-down\", "
                         "\"infinite\": false");
    ldg_out_number(out, "width", map->width, 1);
    ldg_out_number(out, "height", map->height, 1);
    ldg_out_number(out, "tilewidth", LDG_TILED_GRID, 1);
    ldg_out_number(out, "tileheight", LDG_TILED_GRID, 1);
    ldg_out_number(out, "nextlayerid", map->layers->len + 1, 1);
    ldg_out_number(out, "nextobjectid", map->next_id, 1);
    if (map->background)
        put_color(out, "backgroundcolor", map->background);
    put_properties(out, map->properties);
}

static GBytes *write_tmj(const LdgShipment *shipment, GError **error)
{
    g_autoptr(LdgTiledMap) map = ldg_tiled_map_build(shipment, error);
    if (!map)
        return NULL;
    GString *out = g_string_new(NULL);
    put_head(out, map);
    g_string_append(out, ",\n  \"tilesets\": [");
    if (map->tiles->len > 0)
        put_tileset(out, map);
    g_string_append(out, "],\n  \"layers\": [");
    for (guint i = 0; i < map->layers->len; i++)
        put_layer(out, &g_array_index(map->layers, LdgTiledLayer, i), i);
    return g_string_free_to_bytes(g_string_append(out, "]\n}\n"));
}

const LdgWriter ldg_tmj_writer = {
    .name = "tmj",
    .title = N_("Tiled map (JSON)"),
    .summary = N_("For Tiled, and for engines that load its maps"),
    .ending = ".tmj",
    .mark = LDG_FACT_MARK,
    .write = write_tmj,
};
