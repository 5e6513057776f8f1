/* Lays a level out as a map. Each of its layers gives up to three of Tiled's: the art, the stills
 * of its characters, and the shapes, which are hidden since Tiled would draw them over the art. */
#include "backdrop.h"
#include "facts.h"
#include "fields.h"
#include "fixed.h"
#include "item_geometry.h"
#include "ledgework_sequences.h"
#include "messages.h"
#include "movers.h"
#include "panels.h"
#include "patrols.h"
#include "tiles.h"

#include <math.h>

#define BACKGROUND_COLUMNS 4
#define BACKGROUND_ROWS 2048 /* at most */

/* Of the pictures of doors and moving things that are no tiles: in all, and to a side. */
#define MOST_APART_PIXELS (32.0 * (1 << 20))
#define LONGEST_APART_SIDE 4096

/* How an item shows. */
typedef struct {
    uint32_t first_mesh, end_mesh; /* in its layer's */
    uint32_t tile_meshes;          /* the first so many are its own */
    LdgTileFit fit;
    bool is_shown; /* as that tile, and not on a panel */
} Look;

typedef struct {
    const LdgShipment *shipment;
    const LdgDocument *document;
    const LdgContents *contents;
    LdgTiledMap *map;
    LdgTiler *tiler;
    GHashTable *ids;      /* from an item's id to its object's */
    GPtrArray *looks;     /* for each layer, a Look for each item */
    GPtrArray *shown;     /* for each layer, an LdgShown for each mesh */
    uint32_t apart_count; /* of the items that move or are doors */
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

static bool is_apart(const LdgItem *item)
{
    return item->door || item->sequence;
}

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
    look->end_mesh = *next;
    look->tile_meshes = own_count;
    LdgShown *shown = builder->shown->pdata[index];
    for (uint32_t i = look->first_mesh; is_apart(item) && i < look->end_mesh; i++)
        shown[i] = LDG_SHOWN_APART;
    builder->apart_count += is_apart(item);
    if (item->type != LDG_ITEM_OBJECT || own_count == 0)
        return true;
    LdgCollision collision = ldg_collision_in_layer(
        builder->document, ldg_document_layer(builder->document, index), item);
    if (!ldg_tiler_fit_object(builder->tiler, item, collision, &layer->meshes[look->first_mesh],
                              own_count, &look->fit, builder->error))
        return false;
    look->is_shown = look->fit.gid != 0 && !blends;
    for (uint32_t i = 0; look->is_shown && !is_apart(item) && i < own_count; i++)
        shown[look->first_mesh + i] = LDG_SHOWN_AS_TILE;
    return true;
}

static bool find_looks(Builder *builder, uint32_t index)
{
    const LdgItemList *items = ldg_document_layer(builder->document, index)->items;
    Look *looks = g_new0(Look, ldg_item_list_count(items));
    g_ptr_array_add(builder->looks, looks);
    g_ptr_array_add(builder->shown, g_new0(LdgShown, builder->contents->layers[index].mesh_count));
    for (uint32_t i = 0, next = 0; i < ldg_item_list_count(items); i++)
        if (ldg_progress_cancelled(builder->shipment->progress, builder->error) ||
            !find_look(builder, index, ldg_item_list_get(items, i), &next, &looks[i]))
            return false;
    return true;
}

static void plan_panels(Builder *builder)
{
    builder->plan = ldg_plan_panels(builder->contents, builder->shown);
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

/* Those meshes of a door or a moving item that its tile does not show. */
static bool add_part(Builder *builder, GArray *objects, const LdgLayer *layer, const LdgItem *item,
                     const Look *look)
{
    uint32_t first = look->first_mesh + (look->is_shown ? look->tile_meshes : 0);
    LdgTileFit fit = {0, LDG_EMPTY_BOX};
    for (uint32_t i = first; i < look->end_mesh; i++)
        fit.box = ldg_box_union(fit.box, layer->meshes[i].bounds);
    if (ldg_box_is_empty(fit.box))
        return true;
    fit.box = ldg_box_snap_out(ldg_box_grow(fit.box, LDG_PIXEL, LDG_PIXEL), LDG_PIXEL);
    double width = ((double)fit.box.right - fit.box.left) / LDG_PIXEL,
           height = ((double)fit.box.bottom - fit.box.top) / LDG_PIXEL;
    double density = fmin(fmin(1, LONGEST_APART_SIDE / fmax(width, height)),
                          sqrt(MOST_APART_PIXELS / builder->apart_count / (width * height)));
    LdgTiledPair pixels = {(int64_t)ceil(width * density), (int64_t)ceil(height * density)};
    if (ldg_progress_cancelled(builder->shipment->progress, builder->error) ||
        !ldg_tiler_draw(builder->tiler, "part", &layer->meshes[first], look->end_mesh - first,
                        pixels, &fit, builder->error))
        return false;
    if (fit.gid == 0)
        return true;
    g_autoptr(GPtrArray) facts = ldg_facts_new();
    ldg_facts_add_link(facts, "item", item->id);
    ldg_facts_add_text(facts, "door", item->door);
    add_picture(builder, objects, "part", fit);
    g_array_index(objects, LdgTiledObject, objects->len - 1).properties =
        ldg_tiled_properties_new(NULL, facts, builder->ids);
    return true;
}

/* Whether its tile object is in its layer's art. */
static bool keeps_tile(const Builder *builder, const LdgItem *item, const Look *look)
{
    return look->is_shown && (builder->plan.keeps_tiles || is_apart(item));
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
    for (uint32_t i = 0; i < ldg_item_list_count(layer->items); i++) {
        const LdgItem *item = ldg_item_list_get(layer->items, i);
        if (looks[i].end_mesh == looks[i].first_mesh ||
            !(keeps_tile(builder, item, &looks[i]) || is_apart(item)))
            continue;
        if (!add_panels(builder, art->objects, index, &next,
                        builder->plan.keeps_tiles ? looks[i].end_mesh - 1 : UINT32_MAX))
            return false;
        if (keeps_tile(builder, item, &looks[i]))
            add_shape(builder, art->objects, layer, item, &looks[i]);
        if (is_apart(item) &&
            !add_part(builder, art->objects, &builder->contents->layers[index], item, &looks[i]))
            return false;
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
        if (!keeps_tile(builder, ldg_item_list_get(layer->items, i), &looks[i]))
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

static void add_paths(Builder *builder)
{
    GArray *objects = ldg_tiled_add_layer(builder->map, g_strdup("Paths"), false)->objects;
    uint32_t count;
    const LdgSequence *sequences = ldg_level_sequences(builder->shipment->level, &count);
    for (uint32_t i = 0; i < count; i++)
        ldg_tiled_add_path(builder->map, objects, builder->shipment->level, &sequences[i],
                           builder->ids);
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
    add_paths(builder);
    add_bounds(builder, extent);
    return true;
}

LdgTiledMap *ldg_tiled_map_build(const LdgShipment *shipment, GError **error)
{
    g_autoptr(LdgTiledMap) map = ldg_tiled_map_new();
    g_autoptr(GHashTable) ids = ldg_id_table_new();
    g_autoptr(LdgTiler) tiler = ldg_tiler_new(shipment, map, ids);
    g_autoptr(GPtrArray) looks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    Builder builder = {.shipment = shipment,
                       .document = shipment->document,
                       .contents = ldg_level_contents(shipment->level),
                       .map = map,
                       .tiler = tiler,
                       .ids = ids,
                       .looks = looks,
                       .shown = shown,
                       .error = error};
    bool is_built = build(&builder);
    g_clear_pointer(&builder.plan.layers, g_ptr_array_unref);
    return is_built ? g_steal_pointer(&map) : NULL;
}
