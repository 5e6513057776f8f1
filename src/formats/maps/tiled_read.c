/* A Tiled map, and its tree of layers. */
#include "level_limits.h"
#include "messages.h"
#include "readers.h"
#include "thing_shapes.h"
#include "tiled_private.h"
#include "tiling.h"

#define SPARE_VIEW (1280.0 * LDG_PIXEL) /* that a repeated picture covers beyond the map */

/* What a group hands down to its layers. */
typedef struct {
    const char *path;
    LdgPoint offset;
    double opacity, parallax_x, parallax_y;
    LdgColor tint;
    bool visible, locked;
    GPtrArray *properties;
} Setting;

static LdgScale to_factor(double value)
{
    return (LdgScale)lround(CLAMP(value, -20000, 20000) * LDG_SCALE_ONE);
}

/* The caller frees its properties. */
static Setting read_setting(const LdgTiled *tiled, LdgNode node, const Setting *group,
                            const char *path)
{
    LdgPoint offset = ldg_node_point(node, "offsetx", "offsety");
    if (offset.x == 0 && offset.y == 0 && ldg_node_is(node, "type", "imagelayer"))
        offset = ldg_node_point(node, "x", "y"); /* before Tiled 0.15 */
    double opacity = ldg_node_number(node, "opacity", 1);
    Setting setting = {
        .path = path,
        .offset = ldg_point_plus(group->offset, offset),
        .opacity = group->opacity * CLAMP(opacity, 0, 1),
        .parallax_x =
            fmax(fmin(group->parallax_x * ldg_node_number(node, "parallaxx", 1), 1e6), -1e6),
        .parallax_y =
            fmax(fmin(group->parallax_y * ldg_node_number(node, "parallaxy", 1), 1e6), -1e6),
        .tint = ldg_multiply_colors(group->tint, ldg_node_color(node, "tintcolor", 0xffffffff)),
        .visible = group->visible && ldg_node_switch(node, "visible", true),
        .locked = group->locked || ldg_node_switch(node, "locked", false),
    };
    for (guint i = 0; group->properties && i < group->properties->len; i++)
        ldg_map_set_property(&setting.properties, ldg_property_copy(group->properties->pdata[i]));
    if (ldg_node_text(node, "class"))
        ldg_map_set_text(&setting.properties, "class", ldg_node_text(node, "class"));
    ldg_tiled_read_properties(tiled, node, &setting.properties);
    return setting;
}

/* Widens one side of a picture by whole repeats, over all that a camera in the map can see. */
static void repeat_over(LdgFixed *from, LdgFixed *to, LdgFixed start, double map, double parallax)
{
    double length = *to - *from, seen = map * parallax;
    double before = ceil((start - fmin(seen, 0) + SPARE_VIEW) / length);
    double after = ceil((fmax(seen, 0) + SPARE_VIEW - start) / length);
    *from = ldg_nearest_fixed(-before * length);
    *to = ldg_nearest_fixed(after * length);
}

static void read_image(const LdgTiled *tiled, LdgNode node, const Setting *setting, LdgPoint origin,
                       LdgMapLayer *layer)
{
    const LdgMapPicture *picture = ldg_node_picture(node, "image");
    if (!picture)
        return;
    LdgMapThing *thing = ldg_map_add_thing(layer, layer->id | 1);
    thing->cell = ldg_map_add_tile(tiled->map, layer->name);
    LdgMapTile *tile = ldg_map_tile(tiled->map, thing->cell);
    int width = picture->width ? picture->width : ldg_node_pixels(node, "imagewidth", 0);
    int height = picture->width ? picture->height : ldg_node_pixels(node, "imageheight", 0);
    tile->image = g_strdup(picture->path);
    tile->color_key = ldg_node_color(node, "transparentcolor", 0);
    tile->size =
        width && height ? (LdgPoint){width * LDG_PIXEL, height * LDG_PIXEL} : tiled->map->cell;
    thing->is_decor = true;
    thing->position = origin;
    thing->art = (LdgBox){0, 0, tile->size.x, tile->size.y};
    bool repeats_x = ldg_node_switch(node, "repeatx", false);
    bool repeats_y = ldg_node_switch(node, "repeaty", false);
    if (repeats_x)
        repeat_over(&thing->art.left, &thing->art.right, origin.x, tiled->size.x,
                    setting->parallax_x);
    if (repeats_y)
        repeat_over(&thing->art.top, &thing->art.bottom, origin.y, tiled->size.y,
                    setting->parallax_y);
    tile->scaling = repeats_x || repeats_y ? LDG_SCALING_REPEAT : LDG_SCALING_STRETCH;
    thing->box = thing->art;
    LdgPair extent = ldg_box_extent(thing->art);
    g_autofree char *shown = ldg_excerpt(layer->name);
    if (extent.x / tile->size.x * extent.y / tile->size.y > LDG_MAX_TILES)
        ldg_map_warn(tiled->map,
                     _("the picture of \"%s\" repeats more than %d times, so it is enlarged"),
                     shown, LDG_MAX_TILES);
}

static void add_layer(LdgTiled *tiled, LdgNode node, Setting *setting, LdgMapLayerSort sort)
{
    int64_t number = ldg_node_whole(node, "id", 0, UINT32_MAX, 0);
    g_autofree char *key = number ? g_strdup_printf("layer %" G_GINT64_FORMAT, number)
                                  : g_strconcat("layer named ", setting->path, NULL);
    LdgMapLayer *layer = ldg_map_add_layer(tiled->map, sort, key, setting->path);
    layer->visible = setting->visible;
    layer->locked = setting->locked;
    layer->tint = setting->tint;
    layer->opacity = to_factor(setting->opacity);
    layer->parallax_x = to_factor(setting->parallax_x);
    layer->parallax_y = to_factor(setting->parallax_y);
    layer->properties = g_steal_pointer(&setting->properties);
    /* Our parallax has its origin at 0, 0. */
    LdgPoint origin =
        ldg_point_along(setting->offset,
                        (LdgPair){(1 - setting->parallax_x) * tiled->parallax_origin.x,
                                  (1 - setting->parallax_y) * tiled->parallax_origin.y},
                        -1);
    if (sort == LDG_MAP_LAYER_TILES)
        ldg_tiled_read_cells(tiled, node, origin, layer);
    else if (sort == LDG_MAP_LAYER_OBJECTS)
        ldg_tiled_read_objects(tiled, node, origin, layer);
    else
        read_image(tiled, node, setting, origin, layer);
}

static void read_layers(LdgTiled *tiled, LdgNode parent, const Setting *group)
{
    LDG_FOR_EACH_NODE (node, parent, "layers") {
        const char *name = ldg_node_text(node, "name"), *mode = ldg_node_text(node, "mode");
        g_autofree char *path =
            g_strconcat(group->path, *group->path ? "/" : "", name ? name : "Layer", NULL);
        g_autofree char *shown = ldg_excerpt(path);
        Setting setting = read_setting(tiled, node, group, path);
        if (mode && !g_str_equal(mode, "normal"))
            ldg_map_warn(tiled->map, _("the blend mode of the layer \"%s\" is left out"), shown);
        if (tiled->map->layers->len >= LDG_MAX_LAYERS / 2)
            ldg_node_fail(node, _("there are more than the limit of %d"), LDG_MAX_LAYERS / 2);
        else if (ldg_node_is(node, "type", "group"))
            read_layers(tiled, node, &setting);
        else if (ldg_node_is(node, "type", "tilelayer"))
            add_layer(tiled, node, &setting, LDG_MAP_LAYER_TILES);
        else if (ldg_node_is(node, "type", "objectgroup"))
            add_layer(tiled, node, &setting, LDG_MAP_LAYER_OBJECTS);
        else if (ldg_node_is(node, "type", "imagelayer"))
            add_layer(tiled, node, &setting, LDG_MAP_LAYER_DECOR);
        else
            ldg_map_warn(tiled->map, _("the layer \"%s\" is of an unknown type, and is left out"),
                         shown);
        g_clear_pointer(&setting.properties, g_ptr_array_unref);
    }
}

static void check_sort(LdgNode root)
{
    const char *orientation = ldg_node_text(root, "orientation");
    g_autofree char *shown = ldg_excerpt(orientation ? orientation : "");
    if (ldg_node_is(root, "type", "tileset") || ldg_node_is(root, "type", "template"))
        ldg_node_fail(root, _("this is a tileset or a template; open a map that uses it"));
    else if (!ldg_node_is(root, "type", "map") &&
             !(orientation && ldg_node_member(root, "layers").value))
        ldg_node_fail(root, _("this is neither a Tiled map nor an LDtk project, and a Ledgework "
                              "level's name ends in .ldg.json"));
    else if (orientation && !g_str_equal(orientation, "orthogonal"))
        ldg_node_fail(root, _("the map is %s, and only orthogonal maps can be imported"),
                      g_str_equal(orientation, "staggered") ? _("isometric (staggered)") : shown);
}

static void read_settings(LdgTiled *tiled, LdgNode root)
{
    LdgMap *map = tiled->map;
    map->cell = ldg_node_point(root, "tilewidth", "tileheight");
    if (map->cell.x < LDG_PIXEL || map->cell.y < LDG_PIXEL)
        ldg_node_fail(root, _("the map's tiles have no size"));
    tiled->size = (LdgPoint){
        ldg_nearest_fixed((double)ldg_node_whole(root, "width", 0, LDG_MAX_CELL, 0) * map->cell.x),
        ldg_nearest_fixed((double)ldg_node_whole(root, "height", 0, LDG_MAX_CELL, 0) *
                          map->cell.y)};
    tiled->parallax_origin = ldg_node_point(root, "parallaxoriginx", "parallaxoriginy");
    const char *order = ldg_node_text(root, "renderorder");
    tiled->leftwards = order && g_str_has_prefix(order, "left");
    tiled->upwards = order && g_str_has_suffix(order, "up");
    map->background = ldg_node_color(root, "backgroundcolor", 0);
    if (ldg_node_text(root, "class"))
        ldg_map_set_text(&map->properties, "class", ldg_node_text(root, "class"));
    ldg_tiled_read_properties(tiled, root, &map->properties);
}

static int compare_ranges(const void *first, const void *second)
{
    return (int)((const LdgGidRange *)first)->first - (int)((const LdgGidRange *)second)->first;
}

void ldg_tiled_read(LdgNode root)
{
    g_autoptr(GHashTable) tilesets = g_hash_table_new_full(NULL, NULL, NULL, ldg_tileset_free);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(LdgGidRange));
    g_autoptr(GArray) cells = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    LdgTiled tiled = {.map = ldg_node_map(root),
                      .tilesets = tilesets,
                      .ranges = ranges,
                      .cells = cells,
                      .object_numbers = numbers,
                      .object_key = ldg_map_claim_key(ldg_node_map(root), "objects")};
    check_sort(root);
    read_settings(&tiled, root);
    LDG_FOR_EACH_NODE (mention, root, "tilesets") {
        LdgGidRange range = ldg_tiled_read_range(&tiled, mention);
        g_array_append_val(ranges, range);
    }
    g_array_sort(ranges, compare_ranges);
    Setting top = {.path = "",
                   .opacity = 1,
                   .parallax_x = 1,
                   .parallax_y = 1,
                   .tint = 0xffffffff,
                   .visible = true};
    read_layers(&tiled, root, &top);
    ldg_tiled_add_spare_tiles(&tiled);
}
