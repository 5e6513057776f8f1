/* Lays a level out as a tree of nodes. An item has a node of its own if a game may ask for it, and
 * the art of all the others is drawn in batches. */
#include "backdrop.h"
#include "batches.h"
#include "bodies.h"
#include "characters.h"
#include "facts.h"
#include "fields.h"
#include "fixed.h"
#include "godot.h"
#include "ledgework_items.h"
#include "ledgework_pickups.h"
#include "ledgework_sequences.h"
#include "messages.h"
#include "movers.h"
#include "property_edits.h"

/* How far the background reaches past the level. */
#define BACKGROUND_MARGIN (16384 * LDG_PIXEL)

/* Godot 3 crashes at 65,536 packed arrays in all. */
#define MOST_ARRAYS_IN_3 60000

/* Godot's ParallaxBackground is drawn before or after all else, and ignores where the level is. */
static const char parallax_script[] =
    "extends Node2D\n"
    "\n"
    "export var parallax = Vector2(1, 1)\n"
    "\n"
    "func _process(_delta):\n"
    "\tvar to_level = get_parent().get_global_transform_with_canvas().affine_inverse()\n"
    "\tposition = (Vector2(1, 1) - parallax) * (to_level * (get_viewport_rect().size / 2))\n";

/* For the root of a level that has doors or pickups. A hidden pickup is one that is taken. */
static const char doors_script[] =
    "extends Node2D\n"
    "\n"
    "func open_door(door, is_open = true):\n"
    "\tfor layer in get_children():\n"
    "\t\tfor item in layer.get_children():\n"
    "\t\t\tif item.is_in_group(\"doors\") and item.get_meta(\"ldg_door\") == door:\n"
    "\t\t\t\t_switch(item, is_open)\n"
    "\n"
    "func take_pickup(pickup):\n"
    "\tif not pickup.visible:\n"
    "\t\treturn false\n"
    "\t_switch(pickup, true)\n"
    "\tif pickup.has_meta(\"ldg_opens\"):\n"
    "\t\tfor door in pickup.get_meta(\"ldg_opens\"):\n"
    "\t\t\topen_door(door)\n"
    "\treturn true\n"
    "\n"
    "func _switch(item, is_off):\n"
    "\titem.visible = not is_off\n"
    "\tfor body in [item] + item.get_children():\n"
    "\t\tfor shape in body.get_children():\n"
    "\t\t\tif shape is CollisionShape2D or shape is CollisionPolygon2D:\n"
    "\t\t\t\tshape.set_deferred(\"disabled\", is_off)\n";

typedef struct {
    LdgTscn *tscn;
    const LdgDocument *document;
    const LdgContents *contents;
    const LdgFlipbooks *flipbooks;
    GPtrArray *layer_paths;
    GPtrArray *cast_paths; /* for each layer, the parent of its characters */
    uint32_t character;    /* the next of the level's */
    GError **error;
} Builder;

/* ---- Which items have nodes ---- */

static LdgId note_link(LdgId id, void *wanted)
{
    g_hash_table_add(wanted, g_memdup2(&id, sizeof id));
    return id;
}

static void note_links(GHashTable *wanted, const char *properties)
{
    g_autofree char *copy = g_strdup(properties);
    ldg_properties_remap_links(&copy, note_link, wanted);
}

/* The ids of the items that something links to, and of those that are animated. */
static GHashTable *list_wanted(const Builder *builder)
{
    const LdgDocument *document = builder->document;
    GHashTable *wanted = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    note_links(wanted, document->properties);
    for (guint at = 0; at < document->layers->len; at++) {
        const LdgDocumentLayer *layer = ldg_document_layer(document, at);
        note_links(wanted, layer->properties);
        for (uint32_t i = 0; i < ldg_item_list_count(layer->items); i++) {
            note_links(wanted, ldg_item_list_get(layer->items, i)->properties);
            note_links(wanted, ldg_item_declares(document, ldg_item_list_get(layer->items, i)));
        }
    }
    for (uint32_t i = 0; i < builder->contents->animated_object_count; i++)
        note_link(builder->contents->animated_objects[i].id, wanted);
    return wanted;
}

static bool has_node(const LdgDocument *document, const LdgItem *item, GHashTable *wanted)
{
    return item->type == LDG_ITEM_CHARACTER || item->type == LDG_ITEM_MARKER ||
           (item->name && *item->name) || item->properties || item->door || item->sequence ||
           ldg_item_declares(document, item) || g_hash_table_contains(wanted, &item->id);
}

/* Those with names go first, so that they keep them. */
static void name_items(Builder *builder, const LdgItemList *items, const char *layer_path,
                       const char *cast_path, GHashTable *wanted)
{
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < ldg_item_list_count(items); i++) {
            const LdgItem *item = ldg_item_list_get(items, i);
            if ((item->name && *item->name) != (pass == 0) ||
                !has_node(builder->document, item, wanted))
                continue;
            const char *name = item->name;
            if (pass == 1 && ldg_item_has_model(item))
                name = ((LdgModel *)builder->document->models->pdata[ldg_item_model(item)])->name;
            const char *parent = item->type == LDG_ITEM_CHARACTER ? cast_path : layer_path;
            const char *path =
                ldg_tscn_name_child(builder->tscn, parent, name, ldg_item_classes[item->type].name);
            g_hash_table_insert(builder->tscn->paths, (void *)&item->id, (void *)path);
        }
    }
}

static bool has_characters(const LdgDocumentLayer *layer)
{
    for (uint32_t i = 0; i < ldg_item_list_count(layer->items); i++)
        if (ldg_item_list_get(layer->items, i)->type == LDG_ITEM_CHARACTER)
            return true;
    return false;
}

/* Characters have no parallax, so they cannot be under a node that moves with it. */
static const char *name_cast(Builder *builder, const LdgDocumentLayer *layer, const char *path)
{
    if (!ldg_layer_has_parallax(layer) || !has_characters(layer))
        return path;
    g_autofree char *name = g_strconcat(layer->name ? layer->name : "Layer", " characters", NULL);
    return ldg_tscn_name_child(builder->tscn, ".", name, "Layer");
}

static void name_nodes(Builder *builder)
{
    g_autoptr(GHashTable) wanted = list_wanted(builder);
    for (guint i = 0; i < builder->document->layers->len; i++) {
        const LdgDocumentLayer *layer = ldg_document_layer(builder->document, i);
        const char *path = ldg_tscn_name_child(builder->tscn, ".", layer->name, "Layer");
        g_ptr_array_add(builder->layer_paths, (void *)path);
        const char *cast_path = name_cast(builder, layer, path);
        g_ptr_array_add(builder->cast_paths, (void *)cast_path);
        name_items(builder, layer->items, path, cast_path, wanted);
    }
}

/* ---- Items ---- */

static bool is_area(const LdgItem *item)
{
    return item->type == LDG_ITEM_MARKER &&
           (item->marker->size.x || item->marker->size.y || ldg_marker_is_pickup(item->marker));
}

/* A pickup without a size still has to be touched. */
static LdgPoint size_of_area(const LdgMarkerItem *marker)
{
    LdgFixed least = ldg_marker_is_pickup(marker) ? LDG_PIXEL : 0;
    return (LdgPoint){MAX(marker->size.x, least), MAX(marker->size.y, least)};
}

static const char *groups_of(const LdgItem *item)
{
    if (item->type == LDG_ITEM_MARKER)
        return ldg_marker_is_pickup(item->marker) ? "markers pickups" : "markers";
    if (item->sequence)
        return item->door ? "doors movers" : "movers";
    return item->door ? "doors" : NULL;
}

static const LdgSequence *sequence_of(const Builder *builder, const LdgItem *item)
{
    const LdgLevel *level = builder->tscn->shipment->level;
    return ldg_item_sequence(level, ldg_level_item_number(level, item->id));
}

static void begin_item(Builder *builder, const LdgDocumentLayer *layer, const LdgItem *item,
                       const char *path)
{
    LdgTscn *tscn = builder->tscn;
    if (item->type == LDG_ITEM_CHARACTER) {
        ldg_tscn_begin_node(tscn, path, "Node2D", "characters");
        ldg_tscn_put_character(tscn, &builder->contents->characters[builder->character]);
    } else if (item->sequence) {
        ldg_tscn_begin_node(tscn, path, "Node2D", groups_of(item));
        ldg_tscn_put_mover(tscn, sequence_of(builder, item));
    } else {
        bool is_marker = item->type == LDG_ITEM_MARKER;
        const char *type = is_area(item) ? "Area2D" : is_marker ? tscn->dialect->marker : "Node2D";
        ldg_tscn_begin_node(tscn, path, type, groups_of(item));
        ldg_tscn_place(ldg_tscn_key(tscn->nodes, "position"), ldg_affine_shift(0, 0),
                       item->transform.position);
        ldg_tscn_rotate(tscn,
                        item->transform.rotation % (360 * LDG_DEGREE) * G_PI / (180 * LDG_DEGREE));
    }
    g_autoptr(GPtrArray) own = ldg_item_read_properties(builder->document, item);
    g_autoptr(GPtrArray) facts = ldg_item_facts(builder->document, layer, item);
    ldg_facts_add_text(facts, "name", item->name);
    ldg_tscn_put_metadata(tscn, path, own, facts);
}

/* An animated object's sprite takes the place of its still, whose meshes come first. */
static bool add_looks(Builder *builder, LdgTscnParent parent, const GPtrArray *list)
{
    const LdgMesh *const *meshes = (const void *)list->pdata;
    uint32_t skipped = 0;
    if (list->len > 0 && meshes[0]->is_still) {
        const LdgAnimatedObject *object = &builder->contents->animated_objects[meshes[0]->object];
        LdgObjectCells cells =
            g_array_index(builder->flipbooks->objects, LdgObjectCells, meshes[0]->object);
        skipped = cells.flipbook == LDG_NO_INDEX ? 0 : object->mesh_count;
        if (skipped > 0 && !ldg_tscn_add_scenery(builder->tscn, parent,
                                                 &g_array_index(builder->flipbooks->books,
                                                                LdgFlipbook, cells.flipbook),
                                                 object, cells.offset, builder->error))
            return false;
    }
    return list->len == skipped ||
           ldg_tscn_add_meshes(builder->tscn, parent, "Art", meshes + skipped, list->len - skipped,
                               builder->error);
}

static bool add_batch(Builder *builder, const LdgDocumentLayer *layer, LdgTscnParent parent,
                      const LdgBatch *batch)
{
    const LdgItem *item = batch->item;
    if (ldg_progress_cancelled(builder->tscn->shipment->progress, builder->error))
        return false;
    if (!item)
        return add_looks(builder, parent, batch->meshes);
    parent.path = g_hash_table_lookup(builder->tscn->paths, &item->id);
    parent.into = ldg_tscn_into_item(item);
    begin_item(builder, layer, item, parent.path);
    if (is_area(item))
        ldg_tscn_add_rectangle(builder->tscn, parent.path, (LdgPoint){0, 0},
                               size_of_area(item->marker));
    if (item->sequence)
        ldg_tscn_add_motion(builder->tscn, parent.path, sequence_of(builder, item));
    if (item->type == LDG_ITEM_CHARACTER)
        return ldg_tscn_add_character_parts(builder->tscn, parent, builder->character++,
                                            builder->flipbooks, builder->error);
    return add_looks(builder, parent, batch->meshes);
}

/* ---- Layers ---- */

static bool multiplies(const LdgLayer *layer)
{
    for (uint32_t i = 0; i < layer->mesh_count; i++)
        if (layer->meshes[i].blend == LDG_BLEND_MULTIPLY)
            return true;
    return false;
}

/* Neither a character nor a mesh that multiplies is tinted, so a layer that has one leaves its tint
 * to the others. */
static LdgTscnParent begin_layer(Builder *builder, uint32_t index)
{
    LdgTscn *tscn = builder->tscn;
    const LdgDocumentLayer *source = ldg_document_layer(builder->document, index);
    const LdgLayer *layer = &builder->contents->layers[index];
    LdgTscnParent parent = {builder->layer_paths->pdata[index], ldg_affine_shift(0, 0), LDG_WHITE};
    ldg_tscn_begin_node(tscn, parent.path, "Node2D", NULL);
    if (!layer->visible)
        g_string_append(tscn->nodes, "\nvisible = false");
    if (multiplies(layer) || has_characters(source))
        parent.tint = layer->tint;
    else
        ldg_tscn_modulate(tscn, "modulate", layer->tint);
    if (ldg_layer_has_parallax(source)) {
        g_string_append(tscn->nodes, "\nprocess_priority = 1000"); /* after the camera has moved */
        ldg_tscn_attach_script(tscn, parallax_script);
        ldg_tscn_vector(ldg_tscn_key(tscn->nodes, "parallax"),
                        (double)layer->parallax_x / LDG_SCALE_ONE,
                        (double)layer->parallax_y / LDG_SCALE_ONE, LDG_SCALE_ONE);
    }
    g_autoptr(GPtrArray) own = ldg_properties_read(source->properties, NULL);
    g_autoptr(GPtrArray) facts = ldg_facts_new();
    ldg_facts_add_text(facts, "name", source->name);
    ldg_tscn_put_metadata(tscn, parent.path, own, facts);
    return parent;
}

static LdgTscnParent begin_cast(Builder *builder, uint32_t index)
{
    LdgTscnParent parent = {builder->cast_paths->pdata[index], ldg_affine_shift(0, 0), LDG_WHITE};
    if (parent.path != builder->layer_paths->pdata[index]) {
        ldg_tscn_begin_node(builder->tscn, parent.path, "Node2D", NULL);
        if (!builder->contents->layers[index].visible)
            g_string_append(builder->tscn->nodes, "\nvisible = false");
    }
    return parent;
}

/* Its characters are in front of all else in it. */
static bool add_layer(Builder *builder, uint32_t index)
{
    const LdgDocumentLayer *layer = ldg_document_layer(builder->document, index);
    g_autoptr(GArray) batches =
        ldg_list_batches(&builder->contents->layers[index], layer->items, builder->tscn->paths);
    for (int pass = 0; pass < 2; pass++) {
        LdgTscnParent parent = pass == 0 ? begin_layer(builder, index) : begin_cast(builder, index);
        for (guint i = 0; i < batches->len; i++) {
            const LdgBatch *batch = &g_array_index(batches, LdgBatch, i);
            bool is_character = batch->item && batch->item->type == LDG_ITEM_CHARACTER;
            if (is_character == (pass == 1) && !add_batch(builder, layer, parent, batch))
                return false;
        }
    }
    return true;
}

static bool add_root(Builder *builder)
{
    LdgTscn *tscn = builder->tscn;
    LdgBox extent = ldg_level_extent(tscn->shipment->level);
    ldg_tscn_begin_root(tscn, tscn->shipment->name);
    if (tscn->dialect->is_4)
        g_string_append(ldg_tscn_key(tscn->nodes, "texture_filter"),
                        builder->contents->filter == LDG_FILTER_NEAREST ? "1" : "2");
    uint32_t doors, pickups;
    ldg_level_doors(tscn->shipment->level, &doors);
    ldg_level_pickups(tscn->shipment->level, &pickups);
    if (doors + pickups > 0)
        ldg_tscn_attach_script(tscn, doors_script);
    g_autoptr(GPtrArray) own = ldg_properties_read(builder->document->properties, NULL);
    g_autoptr(GPtrArray) facts = ldg_level_facts(builder->document, extent);
    ldg_tscn_put_metadata(tscn, ".", own, facts);

    LdgVertex vertices[LDG_BACKDROP_VERTICES];
    LdgMesh mesh =
        ldg_backdrop_mesh(&builder->contents->background,
                          ldg_box_grow(extent, BACKGROUND_MARGIN, BACKGROUND_MARGIN), vertices);
    return ldg_tscn_add_meshes(tscn, (LdgTscnParent){".", ldg_affine_shift(0, 0), LDG_WHITE},
                               "Background", (const LdgMesh *const[]){&mesh}, 1, builder->error);
}

static GBytes *write_scene(const LdgShipment *shipment, const LdgDialect *dialect, GError **error)
{
    g_autoptr(LdgFlipbooks) flipbooks = ldg_flipbooks_new(shipment, error);
    if (!flipbooks || !ldg_flipbooks_add_scenery(flipbooks, shipment, error))
        return NULL;
    g_autoptr(LdgTscn) tscn = ldg_tscn_new(shipment, dialect);
    g_autoptr(GPtrArray) layer_paths = g_ptr_array_new();
    g_autoptr(GPtrArray) cast_paths = g_ptr_array_new();
    Builder builder = {.tscn = tscn,
                       .document = shipment->document,
                       .contents = ldg_level_contents(shipment->level),
                       .flipbooks = flipbooks,
                       .layer_paths = layer_paths,
                       .cast_paths = cast_paths,
                       .error = error};
    const char *bodies[LDG_COLLISION_NONE];
    ldg_tscn_name_bodies(tscn, bodies);
    name_nodes(&builder);
    if (!add_root(&builder))
        return NULL;
    for (uint32_t i = 0; i < builder.contents->layer_count; i++)
        if (!add_layer(&builder, i))
            return NULL;
    if (!ldg_tscn_add_bodies(tscn, bodies, error))
        return NULL;
    if (!dialect->is_4 && tscn->array_count > MOST_ARRAYS_IN_3)
        ldg_parcel_warn(shipment->parcel,
                        _("the scene has more nodes than Godot 3 can hold; give fewer items names "
                          "and properties, or split the level"));
    return ldg_tscn_join(tscn);
}

static GBytes *write_godot3(const LdgShipment *shipment, GError **error)
{
    return write_scene(shipment, &ldg_godot3_dialect, error);
}

static GBytes *write_godot4(const LdgShipment *shipment, GError **error)
{
    return write_scene(shipment, &ldg_godot4_dialect, error);
}

const LdgWriter ldg_godot3_writer = {
    .name = "godot3",
    .title = N_("Godot 3 scene"),
    .summary = N_("Art, collision and patrols as nodes, for Godot 3"),
    .ending = ".tscn",
    .mark = LDG_FACT_MARK,
    .write = write_godot3,
};

const LdgWriter ldg_godot4_writer = {
    .name = "godot4",
    .title = N_("Godot 4 scene"),
    .summary = N_("Art, collision and patrols as nodes, for Godot 4"),
    .ending = ".tscn",
    .mark = LDG_FACT_MARK,
    .write = write_godot4,
};
