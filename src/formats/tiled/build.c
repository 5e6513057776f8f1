/* Lays a level out as a map. Each of its layers gives up to three of Tiled's: the art, the stills
 * of its characters, and the shapes, which are hidden since Tiled would draw them over the art. */
#include "backdrop.h"
#include "facts.h"
#include "fields.h"
#include "fixed.h"
#include "item_geometry.h"
#include "messages.h"
#include "panels.h"
#include "patrols.h"
#include "tiles.h"

#define BACKGROUND_COLUMNS 4
#define BACKGROUND_ROWS 2048 /* at most */

/* How an item shows. */
typedef struct {
    uint32_t first_mesh; /* in its layer's */
    LdgTileFit fit;
    bool is_shown; /* as that tile, and not on a panel */
} Look;

typedef struct {
    const LdgShipment *shipment;
    const LdgDocument *document;
    const LdgContents *contents;
    LdgTiledMap *map;
    LdgTiler *tiler;
    GHashTable *ids;    /* from an item's id to its object's */
    GPtrArray *looks;   /* for each layer, a Look for each item */
    GPtrArray *is_tile; /* for each layer, a bool for each mesh */
    LdgPanelPlan plan;
    uint32_t character; /* the next of the level's */
    GError **error;
} Builder;

static void number_items(Builder *builder)
{
    for (guint at = 0; at < builder->document->layers->len; at++) {
        const LdgItemList *items = ldg_document_layer(builder->document, at)->items;
        for (uint32_t i = 0; i < ldg_item_list_count(items); i++)
            g_hash_table_insert(builder->ids, (void *)&ldg_item_list_get(items, i)->id,
                                GUINT_TO_POINTER(builder->map->next_id++));
    }
}

/* ---- Which objects are tiles ---- */

/* Moves `next` past the item's meshes. A decal that multiplies or adds needs what it falls on in
 * its own picture, since Tiled blends in one way only. */
static bool find_look(Builder *builder, uint32_t index, const LdgItem *item, uint32_t *next,
                      Look *look)
{
    const LdgLayer *layer = &builder->contents->layers[index];
    uint32_t own_count = 0;
    bool blends = false;
    for (look->first_mesh = *next; *next < layer->mesh_count; ++*next) {
        const LdgMesh *mesh = &layer->meshes[*next];
        if (mesh->item != item->id)
            break;
        own_count += !mesh->coat && !mesh->decal;
        blends |= mesh->blend != LDG_BLEND_NORMAL;
    }
    if (item->type != LDG_ITEM_OBJECT || own_count == 0)
        return true;
    LdgCollision collision = ldg_collision_in_layer(
        builder->document, ldg_document_layer(builder->document, index), item);
    if (!ldg_tiler_fit_object(builder->tiler, item, collision, &layer->meshes[look->first_mesh],
                              own_count, &look->fit, builder->error))
        return false;
    look->is_shown = look->fit.gid != 0 && !blends;
    bool *is_tile = builder->is_tile->pdata[index];
    for (uint32_t i = 0; i < own_count; i++)
        is_tile[look->first_mesh + i] = look->is_shown;
    return true;
}

static bool find_looks(Builder *builder, uint32_t index)
{
    const LdgItemList *items = ldg_document_layer(builder->document, index)->items;
    Look *looks = g_new0(Look, ldg_item_list_count(items));
    g_ptr_array_add(builder->looks, looks);
    g_ptr_array_add(builder->is_tile, g_new0(bool, builder->contents->layers[index].mesh_count));
    for (uint32_t i = 0, next = 0; i < ldg_item_list_count(items); i++)
        if (ldg_progress_cancelled(builder->shipment->progress, builder->error) ||
            !find_look(builder, index, ldg_item_list_get(items, i), &next, &looks[i]))
            return false;
    return true;
}

static void plan_panels(Builder *builder)
{
    builder->plan = ldg_plan_panels(builder->contents, builder->is_tile);
    if (builder->plan.pixel > LDG_PIXEL)
        ldg_parcel_warn(builder->shipment->parcel,
                        _("the level is so large that its polygons are drawn at 1/%d of their "
                          "size, and stretched"),
                        builder->plan.pixel / LDG_PIXEL);
    if (!builder->plan.keeps_tiles)
        ldg_parcel_warn(builder->shipment->parcel,
                        _("objects and polygons take turns so often that they are drawn together, "
                          "and the tile objects are in the hidden layers"));
}

/* ---- Items ---- */

static LdgTiledObject *add_item(Builder *builder, GArray *objects, const LdgDocumentLayer *layer,
                                const LdgItem *item, const char *type)
{
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(builder->ids, &item->id));
    LdgTiledObject *object = ldg_tiled_add_object(objects, id, type);
    g_autoptr(GPtrArray) own = ldg_item_read_properties(builder->document, item);
    g_autoptr(GPtrArray) facts = ldg_item_facts(builder->document, layer, item);
    object->name = item->name;
    object->properties = ldg_tiled_properties_new(own, facts, builder->ids);
    return object;
}

static void set_shape(const LdgDocument *document, LdgTiledObject *object, const LdgItem *item)
{
    LdgPoint place = item->transform.position;
    if (item->type == LDG_ITEM_MARKER && (item->marker->size.x || item->marker->size.y)) {
        LdgBox area = ldg_box_centred(place, item->marker->size);
        object->place = (LdgTiledPair){area.left, area.top};
        object->size = (LdgTiledPair){item->marker->size.x, item->marker->size.y};
    } else if (item->type == LDG_ITEM_MARKER || item->type == LDG_ITEM_CHARACTER) {
        object->shape = LDG_TILED_POINT;
        object->place = (LdgTiledPair){place.x, place.y};
    } else {
        g_autoptr(GArray) outline = ldg_item_collision_outline(document, item);
        ldg_tiled_set_points(object, LDG_TILED_POLYGON, (void *)outline->data, outline->len);
    }
}

static void add_shape(Builder *builder, GArray *objects, const LdgDocumentLayer *layer,
                      const LdgItem *item, const Look *look)
{
    const char *type =
        item->type == LDG_ITEM_POLYGON
            ? ldg_collision_word(ldg_collision_in_layer(builder->document, layer, item))
            : ldg_item_classes[item->type].name;
    LdgTiledObject *object = add_item(builder, objects, layer, item, type);
    if (look->fit.gid)
        ldg_tiled_place_tile(object, item, look->fit);
    else
        set_shape(builder->document, object, item);
}

/* ---- Layers ---- */

static void add_picture(Builder *builder, GArray *objects, const char *type, LdgTileFit fit)
{
    if (fit.gid)
        ldg_tiled_set_picture(ldg_tiled_add_object(objects, builder->map->next_id++, type), fit.gid,
                              fit.box);
}

static bool add_panel(Builder *builder, GArray *objects, const LdgLayer *layer,
                      const LdgPanel *panel)
{
    g_autofree LdgMesh *meshes = g_new(LdgMesh, panel->meshes->len);
    for (guint i = 0; i < panel->meshes->len; i++)
        meshes[i] = layer->meshes[g_array_index(panel->meshes, uint32_t, i)];
    LdgTileFit fit = {0, panel->box};
    LdgTiledPair pixels = {((int64_t)fit.box.right - fit.box.left) / builder->plan.pixel,
                           ((int64_t)fit.box.bottom - fit.box.top) / builder->plan.pixel};
    if (ldg_progress_cancelled(builder->shipment->progress, builder->error) ||
        !ldg_tiler_draw(builder->tiler, "panel", meshes, panel->meshes->len, pixels, &fit,
                        builder->error))
        return false;
    add_picture(builder, objects, "panel", fit);
    return true;
}

/* Those of a layer, from `next` on, that go behind its mesh of the number `place`. */
static bool add_panels(Builder *builder, GArray *objects, uint32_t index, guint *next,
                       uint32_t place)
{
    const GArray *panels = builder->plan.layers->pdata[index];
    for (; *next < panels->len && g_array_index(panels, LdgPanel, *next).place <= place; ++*next) {
        ldg_progress_report(builder->shipment->progress, _("Drawing pictures"),
                            (index + (double)*next / panels->len) / builder->contents->layer_count);
        if (!add_panel(builder, objects, &builder->contents->layers[index],
                       &g_array_index(panels, LdgPanel, *next)))
            return false;
    }
    return true;
}

static LdgTiledLayer *add_layer(Builder *builder, const LdgDocumentLayer *layer, const char *ending,
                                bool visible)
{
    char *name = g_strconcat(layer->name ? layer->name : "", ending, NULL);
    LdgTiledLayer *added = ldg_tiled_add_layer(builder->map, g_strchug(name), visible);
    added->parallax_x = layer->parallax_x;
    added->parallax_y = layer->parallax_y;
    return added;
}

static void drop_layer_if_empty(Builder *builder)
{
    GArray *layers = builder->map->layers;
    if (g_array_index(layers, LdgTiledLayer, layers->len - 1).objects->len == 0)
        g_array_remove_index(layers, layers->len - 1);
}

static bool add_art(Builder *builder, uint32_t index)
{
    const LdgDocumentLayer *layer = ldg_document_layer(builder->document, index);
    const Look *looks = builder->looks->pdata[index];
    LdgTiledLayer *art = add_layer(builder, layer, "", layer->visible);
    g_autoptr(GPtrArray) own = ldg_properties_read(layer->properties, NULL);
    art->properties = ldg_tiled_properties_new(own, NULL, builder->ids);
    art->tint = layer->tint | 0xff;
    art->opacity = (LdgScale)((int64_t)layer->opacity * (layer->tint & 0xff) / 0xff);

    guint next = 0;
    for (uint32_t i = 0; builder->plan.keeps_tiles && i < ldg_item_list_count(layer->items); i++) {
        if (!looks[i].is_shown)
            continue;
        uint32_t end = i + 1 < ldg_item_list_count(layer->items)
                           ? looks[i + 1].first_mesh
                           : builder->contents->layers[index].mesh_count;
        if (!add_panels(builder, art->objects, index, &next, end - 1))
            return false;
        add_shape(builder, art->objects, layer, ldg_item_list_get(layer->items, i), &looks[i]);
    }
    return add_panels(builder, art->objects, index, &next, UINT32_MAX);
}

static bool add_stills(Builder *builder, uint32_t index)
{
    const LdgContents *contents = builder->contents;
    const LdgDocumentLayer *layer = ldg_document_layer(builder->document, index);
    LdgTiledLayer *added = add_layer(builder, layer, " characters", layer->visible);
    added->parallax_x = added->parallax_y = LDG_SCALE_ONE; /* characters have none */
    GArray *stills = added->objects;
    for (; builder->character < contents->character_count &&
           contents->characters[builder->character].layer == index;
         builder->character++) {
        LdgTileFit fit;
        if (!ldg_tiler_fit_character(builder->tiler, &contents->characters[builder->character],
                                     &fit, builder->error))
            return false;
        add_picture(builder, stills, "still", fit);
    }
    drop_layer_if_empty(builder);
    return true;
}

static void add_shapes(Builder *builder, uint32_t index)
{
    const LdgDocumentLayer *layer = ldg_document_layer(builder->document, index);
    const Look *looks = builder->looks->pdata[index];
    GArray *shapes = add_layer(builder, layer, " shapes", false)->objects;
    for (uint32_t i = 0; i < ldg_item_list_count(layer->items); i++)
        if (!looks[i].is_shown || !builder->plan.keeps_tiles)
            add_shape(builder, shapes, layer, ldg_item_list_get(layer->items, i), &looks[i]);
    drop_layer_if_empty(builder);
}

static void add_patrols(Builder *builder)
{
    GArray *objects = ldg_tiled_add_layer(builder->map, g_strdup("Patrols"), false)->objects;
    for (uint32_t i = 0; i < builder->contents->character_count; i++)
        if (builder->contents->characters[i].track_ticks > 0)
            ldg_tiled_add_patrol(builder->map, objects, builder->shipment->level,
                                 &builder->contents->characters[i], builder->ids);
    drop_layer_if_empty(builder);
}

/* All that Tiled shows: the level, and whole cells from 0, 0. */
static LdgBox find_sheet(LdgBox extent)
{
    const LdgFixed cell = LDG_TILED_GRID * LDG_PIXEL;
    LdgBox cells = ldg_box_snap_out(ldg_box_union(extent, (LdgBox){0, 0, cell, cell}), cell);
    return (LdgBox){MIN(extent.left, 0), MIN(extent.top, 0), cells.right, cells.bottom};
}

static bool add_background(Builder *builder, LdgBox sheet)
{
    const LdgBackground *background = &builder->contents->background;
    LdgVertex vertices[LDG_BACKDROP_VERTICES];
    LdgMesh mesh = ldg_backdrop_mesh(background, sheet, vertices);
    LdgTileFit fit = {0, sheet};
    int64_t height = ((int64_t)sheet.bottom - sheet.top) / LDG_PIXEL;
    LdgTiledPair pixels = {BACKGROUND_COLUMNS, MIN(height, BACKGROUND_ROWS)};
    if (!ldg_tiler_draw(builder->tiler, "background", &mesh, 1, pixels, &fit, builder->error))
        return false;
    if ((background->top_color & background->bottom_color & 0xff) == 0xff)
        builder->map->background = background->top_color;
    add_picture(builder, ldg_tiled_add_layer(builder->map, g_strdup("Background"), true)->objects,
                "background", fit);
    drop_layer_if_empty(builder);
    return true;
}

/* A map starts at 0, 0, but Tiled widens its picture to take in each layer's offset. So this one
 * layer keeps the left and the top of the level from being cut off, and no object has to move. */
static void add_bounds(Builder *builder, LdgBox extent)
{
    LdgTiledMap *map = builder->map;
    LdgBox sheet = find_sheet(extent);
    map->width = sheet.right / (LDG_TILED_GRID * LDG_PIXEL);
    map->height = sheet.bottom / (LDG_TILED_GRID * LDG_PIXEL);
    if (sheet.left < 0 || sheet.top < 0)
        ldg_tiled_add_layer(map, g_strdup("Top left"), false)->offset =
            (LdgPoint){sheet.left, sheet.top};

    g_autoptr(GPtrArray) own = ldg_properties_read(builder->document->properties, NULL);
    g_autoptr(GPtrArray) facts = ldg_level_facts(builder->document, extent);
    map->properties = ldg_tiled_properties_new(own, facts, builder->ids);
}

static bool build(Builder *builder)
{
    LdgBox extent = ldg_level_extent(builder->shipment->level);
    number_items(builder);
    for (uint32_t i = 0; i < builder->contents->layer_count; i++)
        if (!find_looks(builder, i))
            return false;
    plan_panels(builder);
    if (!add_background(builder, find_sheet(extent)))
        return false;
    for (uint32_t i = 0; i < builder->contents->layer_count; i++) {
        if (!add_art(builder, i) || !add_stills(builder, i))
            return false;
        add_shapes(builder, i);
    }
    add_patrols(builder);
    add_bounds(builder, extent);
    return true;
}

LdgTiledMap *ldg_tiled_map_build(const LdgShipment *shipment, GError **error)
{
    g_autoptr(LdgTiledMap) map = ldg_tiled_map_new();
    g_autoptr(GHashTable) ids = ldg_id_table_new();
    g_autoptr(LdgTiler) tiler = ldg_tiler_new(shipment, map, ids);
    g_autoptr(GPtrArray) looks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) is_tile = g_ptr_array_new_with_free_func(g_free);
    Builder builder = {.shipment = shipment,
                       .document = shipment->document,
                       .contents = ldg_level_contents(shipment->level),
                       .map = map,
                       .tiler = tiler,
                       .ids = ids,
                       .looks = looks,
                       .is_tile = is_tile,
                       .error = error};
    bool is_built = build(&builder);
    g_clear_pointer(&builder.plan.layers, g_ptr_array_unref);
    return is_built ? g_steal_pointer(&map) : NULL;
}
