/* The paths that a map's enemies have. Tiled has no rule for them, so a line is an enemy's if, in
 * this order: one links to or names the other; or it collides with nothing and passes by the enemy.
 */
#include "build_private.h"
#include "conventions.h"

#define NEAR_BODIES 1.0 /* how far from an enemy's middle its path may pass */
#define MOST_COMPARISONS 20000000

typedef struct {
    const LdgMapBuild *build;
    GHashTable *by_id, *by_name; /* the LdgMapThings that could be a path or a stop */
    GHashTable *by_owner;        /* from an id to the line that links to it */
    GPtrArray *loose;            /* open lines, and those that are called paths */
    uint64_t comparisons;
} Paths;

static const LdgPropertyValue *get_value(const LdgMapThing *thing, guint index,
                                         LdgPropertyType type)
{
    const LdgProperty *property = thing->properties->pdata[index];
    return property->type == type && !property->is_list ? ldg_property_value(property, 0) : NULL;
}

static guint count_properties(const LdgMapThing *thing)
{
    return thing->properties ? thing->properties->len : 0;
}

static void enter(Paths *paths, const LdgMapLayer *layer, LdgMapThing *thing)
{
    const LdgMapBuild *build = paths->build;
    LdgRole role = ldg_judge_thing(build->map, build->rules, layer, thing).role;
    if (role != LDG_ROLE_SCENERY && role != LDG_ROLE_MARKER)
        return;
    g_hash_table_insert(paths->by_id, &thing->id, thing);
    if (thing->name)
        g_hash_table_insert(paths->by_name, thing->name, thing);
    if (!thing->points)
        return;
    for (guint i = 0; i < count_properties(thing); i++) {
        const LdgPropertyValue *link = get_value(thing, i, LDG_PROPERTY_LINK);
        if (link)
            g_hash_table_insert(paths->by_owner, (void *)&link->link, thing);
    }
    g_autofree char *type = ldg_thing_dup_type(build->map, thing);
    if (thing->shape == LDG_THING_POLYLINE || ldg_names_a_path(layer->name) ||
        (type && ldg_names_a_path(type)))
        g_ptr_array_add(paths->loose, thing);
}

static const LdgMapThing *find_named(const Paths *paths, const LdgMapThing *enemy)
{
    for (guint i = 0; i < count_properties(enemy); i++) {
        const LdgPropertyValue *link = get_value(enemy, i, LDG_PROPERTY_LINK);
        const LdgPropertyValue *text = get_value(enemy, i, LDG_PROPERTY_TEXT);
        bool is_path = ldg_names_a_path(((const LdgProperty *)enemy->properties->pdata[i])->name);
        const LdgMapThing *found = link ? g_hash_table_lookup(paths->by_id, &link->link) : NULL;
        if (is_path && text && text->text)
            found = g_hash_table_lookup(paths->by_name, text->text);
        if (found && (found->points || is_path))
            return found;
    }
    return g_hash_table_lookup(paths->by_owner, &enemy->id);
}

static double measure_distance(const LdgMapThing *line, LdgPoint place)
{
    const LdgPoint *points = ldg_points_in(line->points);
    double least = HUGE_VAL;
    for (guint i = 1; i < line->points->len; i++)
        least = fmin(least, ldg_segment_distance(ldg_thing_to_world(line, points[i - 1]),
                                                 ldg_thing_to_world(line, points[i]), place));
    return least;
}

static const LdgMapThing *find_nearby(Paths *paths, LdgFigureBox figure)
{
    LdgPair size = ldg_box_extent(figure.bounds);
    LdgPoint middle = ldg_point_along((LdgPoint){figure.bounds.left, figure.bounds.top}, size, 0.5);
    double least = NEAR_BODIES * fmax(fmax(size.x, size.y), paths->build->map->cell.y);
    const LdgMapThing *nearest = NULL;
    for (guint i = 0; i < paths->loose->len && paths->comparisons < MOST_COMPARISONS; i++) {
        const LdgMapThing *line = paths->loose->pdata[i];
        double distance = measure_distance(line, middle);
        paths->comparisons += line->points->len;
        nearest = distance <= least ? line : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

static GArray *new_route(void)
{
    return g_array_new(FALSE, FALSE, sizeof(LdgPoint));
}

static GArray *dup_stops(const LdgMapThing *path)
{
    GArray *stops = new_route();
    if (!path->points) {
        LdgBox box = ldg_thing_bounds(path);
        LdgPoint middle = ldg_point_along((LdgPoint){box.left, box.top}, ldg_box_extent(box), 0.5);
        return g_array_append_val(stops, middle);
    }
    for (guint i = 0; i < path->points->len; i++) {
        LdgPoint stop = ldg_thing_to_world(path, ldg_points_in(path->points)[i]);
        g_array_append_val(stops, stop);
    }
    return stops;
}

static bool get_bound(const LdgMapThing *thing, const char *name, LdgFixed *bound)
{
    const LdgProperty *property = ldg_map_find_property(thing->properties, name);
    if (!property || property->type != LDG_PROPERTY_NUMBER || property->is_list)
        return false;
    *bound = ldg_nearest_fixed(ldg_property_value(property, 0)->numbers[0] * LDG_PIXEL);
    return true;
}

/* Its two ends: those of its own wide box, or the boundaries that lie on either side of it. */
static GArray *dup_beat(const LdgMapThing *enemy, LdgFigureBox figure)
{
    LdgFixed left = figure.bounds.left, right = figure.bounds.right;
    if (!figure.is_beat &&
        !(get_bound(enemy, "boundary_left", &left) && get_bound(enemy, "boundary_right", &right) &&
          left <= figure.feet.x && figure.feet.x <= right))
        return NULL;
    LdgFixed y = figure.feet.y - figure.size.y / 2, half = figure.size.x / 2;
    return g_array_append_vals(new_route(), (LdgPoint[]){{right - half, y}, {left + half, y}}, 2);
}

static GArray *dup_route(Paths *paths, const LdgPart *part)
{
    const LdgMapThing *enemy = &part->thing;
    if (enemy->route)
        return g_array_copy(enemy->route);
    const LdgMapThing *path = enemy->points ? enemy : find_named(paths, enemy);
    GArray *beat = path ? NULL : dup_beat(enemy, ldg_part_measure(part));
    if (!path && !beat)
        path = find_nearby(paths, ldg_part_measure(part));
    return path ? dup_stops(path) : beat;
}

static void free_route(void *route)
{
    if (route)
        g_array_unref(route);
}

GPtrArray *ldg_build_find_routes(const LdgMapBuild *build)
{
    g_autoptr(GHashTable) by_id = ldg_id_table_new();
    g_autoptr(GHashTable) by_owner = ldg_id_table_new();
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    Paths paths = {build, by_id, by_name, by_owner, loose, 0};
    for (guint i = 0; i < build->map->layers->len; i++) {
        const LdgMapLayer *layer = build->map->layers->pdata[i];
        for (guint k = 0; layer->sort == LDG_MAP_LAYER_OBJECTS && k < layer->things->len; k++)
            if (!g_array_index(layer->things, LdgMapThing, k).cell)
                enter(&paths, layer, &g_array_index(layer->things, LdgMapThing, k));
    }
    GPtrArray *routes = g_ptr_array_new_with_free_func(free_route);
    for (guint i = 0; i < build->parts->len; i++) {
        const LdgPart *part = &g_array_index(build->parts, LdgPart, i);
        g_ptr_array_add(routes,
                        part->ruling.role == LDG_ROLE_CHARACTER ? dup_route(&paths, part) : NULL);
    }
    return routes;
}
