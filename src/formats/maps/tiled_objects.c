#include "messages.h"
#include "thing_shapes.h"
#include "tiled_private.h"

#define MOST_TEMPLATES 8
#define FRAME_SHARE 0.8 /* of the map, each way */

/* An object, and then its templates in turn. */
typedef struct {
    LdgNode nodes[1 + MOST_TEMPLATES];
    LdgNode roots[1 + MOST_TEMPLATES]; /* of the templates */
    int count;
} Lineage;

static bool add_template(Lineage *lineage, const char *file)
{
    LdgNode last = lineage->nodes[lineage->count - 1];
    g_autofree char *shown = ldg_printable(file);
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        ldg_node_fail(last, _("the template \"%s\" is missing"), shown);
    else if (lineage->count > MOST_TEMPLATES)
        ldg_node_fail(last, _("its templates lead round in a circle, through \"%s\""), shown);
    LdgNode root = ldg_map_open_file(last.file->reading, file);
    LdgNode object = ldg_node_member(root, "object");
    if (!object.value)
        ldg_node_fail(root, _("this is not a template"));
    if (!ldg_node_is_sound(object))
        return false;
    lineage->roots[lineage->count] = root;
    lineage->nodes[lineage->count++] = object;
    return true;
}

static void trace_lineage(LdgNode object, Lineage *lineage)
{
    lineage->nodes[0] = object;
    lineage->count = 1;
    for (;;) {
        g_autofree char *file = ldg_node_dup_file(lineage->nodes[lineage->count - 1], "template");
        if (!file || !add_template(lineage, file))
            return;
    }
}

/* The first that has the key, or else the last. */
static int find_giver(const Lineage *lineage, const char *key)
{
    int at = 0;
    while (at + 1 < lineage->count && !ldg_node_member(lineage->nodes[at], key).value)
        at++;
    return at;
}

static LdgNode inherit(const Lineage *lineage, const char *key)
{
    return ldg_node_member(lineage->nodes[find_giver(lineage, key)], key);
}

static bool read_points(LdgNode list, LdgMapThing *thing)
{
    if (!list.value)
        return false;
    thing->points = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    LDG_FOR_EACH_NODE (point, list, NULL) {
        LdgPoint place = ldg_node_point(point, "x", "y");
        g_array_append_val(thing->points, place);
    }
    if (thing->points->len > LDG_MAX_THING_POINTS)
        ldg_node_fail(list, _("there are more than the limit of %d"), LDG_MAX_THING_POINTS);
    if (thing->points->len > 0)
        thing->box = ldg_box_around(ldg_points_in(thing->points), thing->points->len);
    return true;
}

static LdgThingShape read_shape(const Lineage *lineage, LdgMapThing *thing)
{
    LdgPoint size = {ldg_node_length(inherit(lineage, "width"), NULL),
                     ldg_node_length(inherit(lineage, "height"), NULL)};
    thing->position = ldg_node_point(lineage->nodes[0], "x", "y");
    thing->rotation = (LdgAngle)lround(
        fmod(ldg_node_number(inherit(lineage, "rotation"), NULL, 0), 360) * LDG_DEGREE);
    thing->box = ldg_box_between((LdgPoint){0, 0}, size);
    if (read_points(inherit(lineage, "polygon"), thing))
        return thing->points->len > 2 ? LDG_THING_POLYGON : ldg_shape_of_line(thing->points);
    if (read_points(inherit(lineage, "polyline"), thing))
        return ldg_shape_of_line(thing->points);
    if (ldg_node_switch(inherit(lineage, "point"), NULL, false) || (size.x == 0 && size.y == 0))
        return LDG_THING_POINT;
    if (ldg_node_switch(inherit(lineage, "ellipse"), NULL, false))
        return LDG_THING_ELLIPSE;
    return ldg_node_switch(inherit(lineage, "capsule"), NULL, false) ? LDG_THING_CAPSULE
                                                                     : LDG_THING_BOX;
}

/* A template's gid counts in the template's own tileset. */
static void read_art(LdgTiled *tiled, const Lineage *lineage, LdgMapThing *thing)
{
    int giver = find_giver(lineage, "gid");
    uint32_t gid = (uint32_t)ldg_node_whole(lineage->nodes[giver], "gid", INT32_MIN, UINT32_MAX, 0);
    if ((gid & LDG_CELL_TILE) == 0)
        return;
    LdgGidRange own = {0};
    LdgNode mention = ldg_node_member(lineage->roots[giver], "tileset");
    if (mention.value)
        own = ldg_tiled_read_range(tiled, mention);
    const LdgGidRange *range = mention.value ? &own : ldg_tiled_find_range(tiled, gid);
    thing->cell = ldg_tiled_find_cell(tiled, range, gid);
    const LdgMapTile *tile = thing->cell ? ldg_map_tile(tiled->map, thing->cell) : NULL;
    LdgPair size = {thing->box.right - thing->box.left, thing->box.bottom - thing->box.top};
    LdgPair anchor = {0, 1};
    if (tile) {
        size = (LdgPair){size.x > 0 ? size.x : tile->size.x, size.y > 0 ? size.y : tile->size.y};
        ldg_tileset_get_anchor(range->tileset, &anchor.x, &anchor.y);
        thing->shape = LDG_THING_BOX;
    }
    thing->box = ldg_box_from_corner((LdgPair){-size.x * anchor.x, -size.y * anchor.y}, size);
    if (tile)
        thing->art = ldg_map_tile_art(tile, thing->box);
}

static void read_text(const LdgTiled *tiled, LdgNode text, LdgMapThing *thing)
{
    if (!text.value)
        return;
    ldg_map_set_text(&thing->properties, "text", ldg_node_text(text, "text"));
    ldg_map_warn(tiled->map,
                 _("text objects are not drawn; each is a marker with the property \"text\""));
}

static void read_data(const LdgTiled *tiled, const Lineage *lineage, LdgMapThing *thing)
{
    thing->name = g_strdup(ldg_node_text(inherit(lineage, "name"), NULL));
    for (int i = 0; i < lineage->count && !thing->type; i++)
        thing->type = g_strdup(ldg_tiled_type(lineage->nodes[i]));
    for (int i = lineage->count; i-- > 0;)
        ldg_tiled_read_properties(tiled, lineage->nodes[i], &thing->properties);
    read_text(tiled, inherit(lineage, "text"), thing);
    double opacity = ldg_node_number(inherit(lineage, "opacity"), NULL, 1) *
                     ldg_node_switch(inherit(lineage, "visible"), NULL, true);
    thing->tint =
        ldg_fade_color(thing->tint, (LdgScale)lround(CLAMP(opacity, 0, 1) * LDG_SCALE_ONE));
}

/* Maps from before Tiled 0.11 have none, and a merge may give two objects the same. */
static LdgId claim_id(const LdgTiled *tiled, LdgNode object, const LdgMapLayer *layer)
{
    uint32_t number = (uint32_t)ldg_node_whole(object, "id", 0, UINT32_MAX, 0);
    if (number && g_hash_table_add(tiled->object_numbers, GUINT_TO_POINTER(number)))
        return tiled->object_key | number;
    return layer->id | (layer->things->len + 1);
}

static int compare_heights(const void *first, const void *second)
{
    LdgFixed a = ((const LdgMapThing *)first)->position.y;
    LdgFixed b = ((const LdgMapThing *)second)->position.y;
    return (a > b) - (a < b);
}

static bool is_frame(const LdgTiled *tiled, const LdgMapThing *thing)
{
    LdgPair size = ldg_box_extent(thing->box);
    return thing->shape == LDG_THING_BOX && !thing->cell && tiled->size.x > 0 &&
           size.x >= FRAME_SHARE * tiled->size.x && size.y >= FRAME_SHARE * tiled->size.y;
}

void ldg_tiled_read_objects(LdgTiled *tiled, LdgNode node, LdgPoint origin, LdgMapLayer *layer)
{
    Lineage lineage = {0};
    LDG_FOR_EACH_NODE (object, node, "objects") {
        trace_lineage(object, &lineage);
        LdgMapThing *thing = ldg_map_add_thing(layer, claim_id(tiled, object, layer));
        thing->shape = read_shape(&lineage, thing);
        thing->position = ldg_point_plus(thing->position, origin);
        read_art(tiled, &lineage, thing);
        read_data(tiled, &lineage, thing);
        thing->is_frame = is_frame(tiled, thing);
    }
    if (!ldg_node_is(node, "draworder", "index"))
        g_array_sort(layer->things, compare_heights);
}

GPtrArray *ldg_tiled_read_shapes(LdgTiled *tiled, LdgNode group, char **type)
{
    GPtrArray *shapes = NULL;
    const char *first = NULL;
    Lineage lineage = {0};
    LDG_FOR_EACH_NODE (object, group, "objects") {
        trace_lineage(object, &lineage);
        LdgMapThing thing = {0};
        thing.shape = read_shape(&lineage, &thing);
        G_GNUC_UNUSED g_autoptr(GArray) points = thing.points;
        if (thing.shape == LDG_THING_POINT || inherit(&lineage, "gid").value) {
            ldg_map_warn(tiled->map, _("points and tiles among a tile's shapes are left out"));
            continue;
        }
        if (!shapes)
            shapes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        g_ptr_array_add(shapes, ldg_thing_dup_placed_outline(&thing));
        if (shapes->len > 1 && g_strcmp0(ldg_tiled_type(object), first) != 0)
            ldg_map_warn(tiled->map,
                         _("a tile has shapes of several types, and they all collide alike"));
        first = shapes->len == 1 ? ldg_tiled_type(object) : first;
        if (!*type)
            *type = g_strdup(ldg_tiled_type(object));
    }
    return shapes;
}
