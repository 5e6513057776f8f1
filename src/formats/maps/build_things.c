/* Models of tiles, and objects, polygons and markers of things. */
#include "build_private.h"
#include "conventions.h"
#include "messages.h"
#include "wording.h"

#define SHORT_ID_MASK 0xffffU

/* By LdgCollision. */
static const LdgColor shape_colors[] = {0x7b8494ff, 0x3584e4c0, 0xe01b24c0, 0xe5a50ac0, 0x7b849460};

/* ---- Models ---- */

static LdgPoint in_pixels(int x, int y)
{
    return (LdgPoint){x * LDG_PIXEL, y * LDG_PIXEL};
}

/* A model collides as its tile does by itself, and an object as its layer has it. */
static void add_model(const LdgMapBuild *build, uint32_t cell)
{
    const LdgMapTile *tile = ldg_map_tile(build->map, cell);
    LdgModel *model = ldg_document_add_model(build->document, tile->name);
    model->size = tile->size;
    model->image = g_strdup(tile->image);
    model->color = tile->color;
    model->color_key = tile->color_key;
    model->scaling = tile->scaling;
    model->borders = tile->borders;
    model->animation = ldg_animation_spec_copy(&tile->animation);
    if (tile->frame.width < tile->image_width || tile->frame.height < tile->image_height) {
        model->frame = (LdgImageFrame){in_pixels(tile->frame.x, tile->frame.y),
                                       in_pixels(tile->frame.width, tile->frame.height)};
        model->image_size = in_pixels(tile->image_width, tile->image_height);
    }
    model->declares = ldg_properties_print(tile->properties);
    if (tile->type && !ldg_map_find_property(tile->properties, "type")) {
        g_autoptr(LdgProperty) type = ldg_property_new("type", LDG_PROPERTY_TEXT, false, NULL);
        ldg_property_value(type, 0)->text = g_strdup(tile->type);
        ldg_properties_set(&model->declares, NULL, type);
    }
    LdgRole role = ldg_judge_thing(build->map, build->rules, &(LdgMapLayer){0},
                                   &(LdgMapThing){.cell = cell, .is_tile = true})
                       .role;
    model->collision = ldg_role_collides(role) ? (LdgCollision)role : LDG_COLLISION_NONE;
    GArray *outline = ldg_map_tile_dup_outline(tile);
    if (outline) {
        model->outline_count = outline->len;
        model->outline = (LdgPoint *)(void *)g_array_free(outline, FALSE);
    }
}

void ldg_build_models(const LdgMapBuild *build)
{
    for (uint32_t cell = 1; cell <= build->map->tiles->len; cell++)
        add_model(build, cell);
}

/* ---- Names ---- */

static char *dup_wanted_name(const LdgMap *map, const LdgMapThing *thing)
{
    return thing->name ? g_strdup(thing->name) : ldg_thing_dup_type(map, thing);
}

void ldg_build_count_names(LdgMapBuild *build)
{
    for (guint i = 0; i < build->map->layers->len; i++) {
        const GArray *things = ((const LdgMapLayer *)build->map->layers->pdata[i])->things;
        for (guint k = 0; k < things->len; k++) {
            char *name = dup_wanted_name(build->map, &g_array_index(things, LdgMapThing, k));
            if (name)
                g_hash_table_replace(
                    build->names, name,
                    GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(build->names, name)) +
                                     1));
        }
    }
}

/* A number would shift when another is deleted, so it comes from the source's id: Tiled's own, a
 * tile's cell, or a few digits of an entity's. */
char *ldg_build_dup_name(const LdgMapBuild *build, const LdgMapThing *thing, const char *fallback)
{
    g_autofree char *wanted = dup_wanted_name(build->map, thing);
    if (wanted && !thing->is_tile &&
        GPOINTER_TO_UINT(g_hash_table_lookup(build->names, wanted)) == 1)
        return g_steal_pointer(&wanted);
    const char *stem = wanted ? wanted : fallback;
    const uint32_t cell_mask = (1U << LDG_CELL_BITS) - 1;
    if (thing->is_tile)
        return g_strdup_printf("%s-%d-%d", stem, (int)(thing->id & cell_mask) - LDG_MAX_CELL - 1,
                               (int)(thing->id >> LDG_CELL_BITS & cell_mask) - LDG_MAX_CELL - 1);
    if (ldg_map_find_property(thing->properties, "iid"))
        return g_strdup_printf("%s-%04x", stem, (uint32_t)thing->id & SHORT_ID_MASK);
    return g_strdup_printf("%s-%u", stem, (uint32_t)thing->id);
}

/* ---- Items ---- */

void ldg_build_take_data(LdgItem *item, const LdgMapThing *thing)
{
    item->name = item->name ? item->name : g_strdup(thing->name);
    g_autoptr(GPtrArray) all =
        thing->properties ? g_ptr_array_copy(thing->properties, NULL, NULL) : NULL;
    if (all)
        g_ptr_array_set_free_func(all, NULL);
    g_autoptr(LdgProperty) type = NULL;
    if (thing->type) {
        bool is_taken = ldg_map_find_property(thing->properties, "type");
        type = ldg_property_new(is_taken ? "class" : "type", LDG_PROPERTY_TEXT, false, NULL);
        ldg_property_value(type, 0)->text = g_strdup(thing->type);
        all = all ? all : g_ptr_array_new();
        if (!ldg_properties_find(all, type->name))
            g_ptr_array_insert(all, 0, type);
    }
    item->properties = ldg_properties_print(all);
}

LdgItem *ldg_build_new_object(const LdgMapBuild *build, const LdgMapThing *thing,
                              LdgCollision collision)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
    item->transform = ldg_thing_art_transform(build->map, thing);
    item->object->model = (thing->cell & LDG_CELL_TILE) - 1;
    const LdgModel *model = build->document->models->pdata[item->object->model];
    item->object->collision = collision == model->collision ? -1 : (int32_t)collision;
    item->object->tint = thing->tint;
    return item;
}

static LdgItem *new_polygon(const LdgMapThing *thing, LdgCollision collision)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_POLYGON);
    GArray *outline = ldg_thing_dup_outline(thing);
    item->transform.position = thing->position;
    item->transform.rotation = thing->rotation;
    item->polygon->point_count = outline->len;
    item->polygon->points = (LdgPoint *)(void *)g_array_free(outline, FALSE);
    item->polygon->collision = collision;
    item->polygon->color = shape_colors[collision];
    return item;
}

static LdgItem *new_marker(const LdgMapBuild *build, const LdgMapThing *thing)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_MARKER);
    LdgBox area = ldg_thing_bounds(thing);
    LdgPair size = ldg_box_extent(area);
    item->transform.position = ldg_point_along((LdgPoint){area.left, area.top}, size, 0.5);
    if (thing->shape != LDG_THING_POINT)
        item->marker->size = (LdgPoint){ldg_nearest_fixed(size.x), ldg_nearest_fixed(size.y)};
    item->name = ldg_build_dup_name(build, thing, "marker");
    return item;
}

static void add(LdgItemList *items, LdgItem *item, LdgId id)
{
    item->id = id;
    ldg_item_list_append(items, item);
}

/* A marker is only an upright box or a point, so any art or other shape is an item beside it. */
static void add_marker(const LdgMapBuild *build, const LdgMapTarget *target,
                       const LdgMapThing *thing)
{
    LdgItem *marker = new_marker(build, thing);
    ldg_build_take_data(marker, thing);
    if (thing->cell) {
        LdgItem *art = ldg_build_new_object(build, thing, LDG_COLLISION_NONE);
        art->group = marker->group = ldg_map_part_id(thing->id, 2);
        add(target->items, art, ldg_map_part_id(thing->id, 1));
    } else if (thing->shape > LDG_THING_POINT || thing->rotation % (90 * LDG_DEGREE)) {
        add(target->shapes, new_polygon(thing, LDG_COLLISION_NONE), ldg_map_part_id(thing->id, 1));
    }
    add(target->items, marker, thing->id);
}

static void warn_of_flyer(const LdgMapBuild *build, const LdgMapThing *thing)
{
    g_autofree char *type = ldg_thing_dup_type(build->map, thing);
    const LdgMapRule *rule = ldg_map_rules_find(build->rules, LDG_SUBJECT_TYPE, type);
    if (!rule || !rule->is_guess || !ldg_names_a_flyer(type))
        return;
    g_autofree char *shown = ldg_excerpt(type);
    ldg_build_warn(build, g_strdup_printf(_("\"%s\" seems not to walk, so it is a marker"), shown));
}

void ldg_build_thing(LdgMapBuild *build, const LdgMapTarget *target, const LdgMapThing *thing,
                     LdgRuling ruling)
{
    LdgRole role = ruling.role;
    bool is_spot = !thing->cell && (thing->shape == LDG_THING_POINT ||
                                    (role == LDG_ROLE_SCENERY && thing->shape == LDG_THING_BOX));
    if (ldg_role_has_kind(role)) {
        LdgPart part = {*thing, ruling, target->layer, target->items,
                        ldg_item_list_count(target->items)};
        g_array_append_val(build->parts, part);
    } else if (role == LDG_ROLE_MARKER || is_spot) {
        warn_of_flyer(build, thing);
        add_marker(build, target, thing);
    } else {
        LdgItem *item = thing->cell ? ldg_build_new_object(build, thing, (LdgCollision)role)
                                    : new_polygon(thing, (LdgCollision)role);
        ldg_build_take_data(item, thing);
        add(thing->cell ? target->items : target->shapes, item, thing->id);
        ldg_build_note_collision(build, target->layer, role);
    }
}
