#include "map.h"

#include "fields.h"

static void clear_object(void *data)
{
    LdgTiledObject *object = data;
    g_clear_pointer(&object->points, g_array_unref);
    g_clear_pointer(&object->properties, g_array_unref);
}

static void clear_tile(void *data)
{
    LdgTiledTile *tile = data;
    g_array_unref(tile->shapes);
    g_clear_pointer(&tile->properties, g_array_unref);
}

static void clear_layer(void *data)
{
    LdgTiledLayer *layer = data;
    g_free(layer->name);
    g_array_unref(layer->objects);
    g_clear_pointer(&layer->properties, g_array_unref);
}

static GArray *new_list(guint size, GDestroyNotify clear)
{
    GArray *list = g_array_new(FALSE, FALSE, size);
    g_array_set_clear_func(list, clear);
    return list;
}

LdgTiledMap *ldg_tiled_map_new(void)
{
    LdgTiledMap *map = g_new0(LdgTiledMap, 1);
    map->next_id = 1;
    map->tiles = new_list(sizeof(LdgTiledTile), clear_tile);
    map->layers = new_list(sizeof(LdgTiledLayer), clear_layer);
    return map;
}

void ldg_tiled_map_free(LdgTiledMap *map)
{
    g_array_unref(map->tiles);
    g_array_unref(map->layers);
    g_clear_pointer(&map->properties, g_array_unref);
    g_free(map);
}

LdgTiledLayer *ldg_tiled_add_layer(LdgTiledMap *map, char *name, bool visible)
{
    LdgTiledLayer layer = {.name = name,
                           .visible = visible,
                           .opacity = LDG_SCALE_ONE,
                           .parallax_x = LDG_SCALE_ONE,
                           .parallax_y = LDG_SCALE_ONE,
                           .tint = LDG_WHITE,
                           .objects = new_list(sizeof(LdgTiledObject), clear_object)};
    g_array_append_val(map->layers, layer);
    return &g_array_index(map->layers, LdgTiledLayer, map->layers->len - 1);
}

LdgTiledTile *ldg_tiled_add_tile(LdgTiledMap *map, const LdgParcelFile *file)
{
    LdgTiledTile tile = {file, new_list(sizeof(LdgTiledObject), clear_object), NULL};
    g_array_append_val(map->tiles, tile);
    return &g_array_index(map->tiles, LdgTiledTile, map->tiles->len - 1);
}

LdgTiledObject *ldg_tiled_add_object(GArray *objects, uint32_t id, const char *type)
{
    LdgTiledObject object = {.id = id, .type = type};
    g_array_append_val(objects, object);
    return &g_array_index(objects, LdgTiledObject, objects->len - 1);
}

void ldg_tiled_set_points(LdgTiledObject *object, LdgTiledShape shape, const LdgPoint *places,
                          uint32_t count)
{
    object->shape = shape;
    object->place = (LdgTiledPair){places->x, places->y};
    object->points = g_array_sized_new(FALSE, FALSE, sizeof(LdgTiledPair), count);
    for (uint32_t i = 0; i < count; i++) {
        LdgTiledPair point = {places[i].x - object->place.x, places[i].y - object->place.y};
        g_array_append_val(object->points, point);
    }
}

void ldg_tiled_set_picture(LdgTiledObject *object, uint32_t gid, LdgBox box)
{
    object->gid = gid;
    object->place = (LdgTiledPair){box.left, box.bottom};
    object->size = (LdgTiledPair){(int64_t)box.right - box.left, (int64_t)box.bottom - box.top};
}

LdgTiledPair ldg_tiled_largest_tile(const LdgTiledMap *map)
{
    LdgTiledPair largest = {1, 1};
    for (guint i = 0; i < map->tiles->len; i++) {
        const LdgParcelFile *file = g_array_index(map->tiles, LdgTiledTile, i).file;
        largest = (LdgTiledPair){MAX(largest.x, file->width), MAX(largest.y, file->height)};
    }
    return largest;
}

char *ldg_tiled_dup_color(LdgColor color)
{
    return (color & 0xff) == 0xff ? g_strdup_printf("#%06x", color >> 8)
                                  : g_strdup_printf("#%02x%06x", color & 0xff, color >> 8);
}
