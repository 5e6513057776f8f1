/* An LDtk project: which levels are wanted, where each lies, and their layers. The instances of one
 * layer in all those levels make one layer of the map. */
#include "ldtk_private.h"
#include "level_limits.h"
#include "messages.h"
#include "readers.h"
#include "thing_shapes.h"

#define LEVEL_GAP 2 /* cells between the levels of a linear world */

/* What one of the project's layers becomes. Either may be NULL. */
typedef struct {
    LdgMapLayer *values, *rest;
    bool is_met; /* an instance has given its look */
} Layers;

typedef struct {
    LdgLdtk ldtk;
    GHashTable *layers; /* from a definition's cJSON to its Layers */
    LdgMapLayer *backdrop, *frames;
} Project;

/* ---- Layers ---- */

static bool is_dressed_by_another(const LdgLdtk *ldtk, LdgNode definition)
{
    LDG_FOR_EACH_NODE (other, ldg_node_member(ldtk->project, "defs"), "layers")
        if (ldg_ldtk_definition(ldtk, other, "autoSourceLayerDefUid").value == definition.value)
            return true;
    return false;
}

static LdgMapLayer *add_layer(const LdgLdtk *ldtk, LdgNode definition, LdgMapLayerSort sort,
                              const char *name)
{
    g_autofree char *key = g_strdup_printf(
        "layer %d %d", (int)ldg_node_whole(definition, "uid", 0, INT32_MAX, 0), (int)sort);
    LdgMapLayer *layer = ldg_map_add_layer(ldtk->map, sort, key, name);
    double x = ldg_node_number(definition, "parallaxFactorX", 0);
    double y = ldg_node_number(definition, "parallaxFactorY", 0);
    layer->parallax_x = (LdgScale)lround((1 - CLAMP(x, -1, 1)) * LDG_SCALE_ONE);
    layer->parallax_y = (LdgScale)lround((1 - CLAMP(y, -1, 1)) * LDG_SCALE_ONE);
    g_autofree char *shown = ldg_excerpt(ldg_ldtk_name(definition, "identifier"));
    if ((x != 0 || y != 0) && ldg_node_switch(definition, "parallaxScaling", false))
        ldg_map_warn(ldtk->map, _("the layer \"%s\" keeps its parallax, but is not scaled by it"),
                     shown);
    return layer;
}

static Layers *add_layers(const LdgLdtk *ldtk, LdgNode definition)
{
    Layers *layers = g_new0(Layers, 1);
    const char *name = ldg_ldtk_name(definition, "identifier");
    bool has_values = ldg_node_is(definition, "__type", "IntGrid");
    bool has_tiles = ldg_ldtk_definition(ldtk, definition, "tilesetDefUid").value ||
                     ldg_ldtk_definition(ldtk, definition, "autoTilesetDefUid").value;
    if (has_values) {
        g_autofree char *own = g_strconcat(name, has_tiles ? " values" : "", NULL);
        layers->values = add_layer(ldtk, definition, LDG_MAP_LAYER_VALUES, own);
        layers->values->subject = has_tiles ? g_strdup(name) : NULL;
        layers->values->visible = !has_tiles && !is_dressed_by_another(ldtk, definition);
    }
    if (ldg_node_is(definition, "__type", "Entities")) {
        layers->rest = add_layer(ldtk, definition, LDG_MAP_LAYER_OBJECTS, name);
    } else if (!has_values || has_tiles) {
        layers->rest = add_layer(ldtk, definition, LDG_MAP_LAYER_TILES, name);
        layers->rest->is_derived = !ldg_node_is(definition, "__type", "Tiles");
    }
    return layers;
}

/* LDtk lists the front one first. */
static void define_layers(Project *project)
{
    LdgNode list = ldg_node_member(ldg_node_member(project->ldtk.project, "defs"), "layers");
    g_autoptr(GPtrArray) definitions = g_ptr_array_new();
    LDG_FOR_EACH_NODE (definition, list, NULL)
        g_ptr_array_add(definitions, (void *)definition.value);
    if (definitions->len > LDG_MAX_LAYERS / 10)
        ldg_node_fail(list, _("there are more than the limit of %d"), LDG_MAX_LAYERS / 10);
    for (guint i = definitions->len; i-- > 0 && ldg_node_is_sound(list);)
        g_hash_table_insert(
            project->layers, definitions->pdata[i],
            add_layers(&project->ldtk, (LdgNode){list.file, definitions->pdata[i]}));
}

static void take_look(LdgNode instance, LdgMapLayer *layer)
{
    double opacity = ldg_node_number(instance, "__opacity", 1);
    if (layer) {
        layer->visible &= ldg_node_switch(instance, "visible", true);
        layer->opacity = (LdgScale)lround(CLAMP(opacity, 0, 1) * LDG_SCALE_ONE);
    }
}

static void read_instance(const Project *project, LdgNode instance, const char *level, LdgBox place)
{
    const LdgLdtk *ldtk = &project->ldtk;
    Layers *layers = g_hash_table_lookup(project->layers,
                                         ldg_ldtk_definition(ldtk, instance, "layerDefUid").value);
    LdgFixed step = ldg_node_length(instance, "__gridSize");
    if (!layers || step < LDG_PIXEL) {
        ldg_node_fail(instance, layers ? _("the layer's cells have no size")
                                       : _("the project does not define this layer"));
        return;
    }
    if (!layers->is_met) {
        take_look(instance, layers->values);
        take_look(instance, layers->rest);
        layers->is_met = true;
    }
    /* A layer with parallax lies in its place while the view is in the middle of its level. */
    const LdgMapLayer *any = layers->rest ? layers->rest : layers->values;
    LdgPair drift = {
        (1 - (double)any->parallax_x / LDG_SCALE_ONE) * ((double)place.left + place.right) / 2,
        (1 - (double)any->parallax_y / LDG_SCALE_ONE) * ((double)place.top + place.bottom) / 2};
    LdgPoint origin =
        ldg_point_plus((LdgPoint){place.left, place.top},
                       ldg_node_point(instance, "__pxTotalOffsetX", "__pxTotalOffsetY"));
    g_autofree char *key = g_strdup_printf("%s " LDG_ID_FORMAT, level, any->id);
    LdgLdtkSheet sheet = {instance, key, ldg_point_along(origin, drift, -1), step};
    if (any->sort == LDG_MAP_LAYER_OBJECTS)
        ldg_ldtk_read_entities(ldtk, &sheet, layers->rest);
    else
        ldg_ldtk_read_cells(ldtk, &sheet, layers->values, layers->rest);
    if (any->sort != LDG_MAP_LAYER_OBJECTS && (layers->values || ldtk->map->cell.x == 0))
        ldtk->map->cell = (LdgPoint){step, step};
}

/* ---- Levels ---- */

static LdgMapThing *add_decor(LdgMapLayer *layer, LdgId id, LdgBox place)
{
    LdgMapThing *thing = ldg_map_add_thing(layer, id);
    thing->is_decor = true;
    thing->box = thing->art = place;
    return thing;
}

static void add_color(const Project *project, LdgNode level, LdgId id, LdgBox place)
{
    LdgMapThing *thing = add_decor(project->backdrop, id, place);
    LdgMapTile *tile;
    thing->cell = ldg_ldtk_claim_tile(&project->ldtk, "Background", &tile);
    thing->tint = ldg_node_color(level, "__bgColor", 0);
    if (tile)
        tile->size = (LdgPoint){100 * LDG_PIXEL, 100 * LDG_PIXEL};
}

static void add_picture(const Project *project, LdgNode level, LdgId id, LdgBox place)
{
    const LdgMapPicture *picture =
        ldg_node_picture((LdgNode){project->ldtk.project.file, level.value}, "bgRelPath");
    LdgNode laid = ldg_node_member(level, "__bgPos");
    if (!picture)
        return;
    double crop[4];
    for (int i = 0; i < 4; i++)
        crop[i] = fmin(fabs(ldg_node_entry(laid, "cropRect", i)), G_MAXINT16);
    bool repeats = ldg_node_is(level, "bgPos", "Repeat"), is_cut = crop[2] >= 1 && crop[3] >= 1;
    LdgMapThing *thing = add_decor(project->backdrop, id, place);
    g_autofree char *name = g_strconcat(ldg_ldtk_name(level, "identifier"), " background", NULL);
    thing->cell = ldg_map_add_tile(project->ldtk.map, name);
    LdgMapTile *tile = ldg_map_tile(project->ldtk.map, thing->cell);
    tile->image = g_strdup(picture->path);
    tile->image_width = MAX(picture->width, (int)(crop[0] + crop[2]));
    tile->image_height = MAX(picture->height, (int)(crop[1] + crop[3]));
    tile->frame = is_cut && !repeats
                      ? (LdgPatch){(int)crop[0], (int)crop[1], (int)crop[2], (int)crop[3]}
                      : (LdgPatch){0, 0, tile->image_width, tile->image_height};
    tile->size =
        (LdgPoint){MAX(tile->frame.width, 1) * LDG_PIXEL, MAX(tile->frame.height, 1) * LDG_PIXEL};
    tile->scaling = repeats ? LDG_SCALING_REPEAT : LDG_SCALING_STRETCH;
    if (is_cut && !repeats)
        thing->box = thing->art = ldg_box_from_corner(
            (LdgPair){place.left + ldg_node_entry(laid, "topLeftPx", 0) * LDG_PIXEL,
                      place.top + ldg_node_entry(laid, "topLeftPx", 1) * LDG_PIXEL},
            (LdgPair){crop[2] * fabs(ldg_node_entry(laid, "scale", 0)) * LDG_PIXEL,
                      crop[3] * fabs(ldg_node_entry(laid, "scale", 1)) * LDG_PIXEL});
}

static LdgNode open_level(LdgNode level)
{
    g_autofree char *file = ldg_node_dup_file(level, "externalRelPath");
    if (!file || ldg_node_member(level, "layerInstances").value)
        return level;
    g_autofree char *shown = ldg_printable(file);
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        ldg_node_fail(level, _("the level's file \"%s\" is missing"), shown);
    return ldg_map_open_file(level.file->reading, file);
}

/* In a world, each level has its own colour, and a marker with its fields. */
static void read_level(const Project *project, LdgNode mention, LdgBox place)
{
    LdgMap *map = project->ldtk.map;
    LdgNode level = open_level(mention);
    const char *name = ldg_ldtk_name(mention, "identifier"), *iid = ldg_node_text(mention, "iid");
    LdgId key = ldg_map_claim_key(map, iid ? iid : name);
    GPtrArray **properties = &map->properties;
    if (project->frames) {
        add_color(project, level, key | 1, place);
        LdgMapThing *frame = add_decor(project->frames, key | 2, place);
        frame->name = g_strdup(name);
        properties = &frame->properties;
    } else {
        map->name = g_strdup(name);
        map->background = ldg_node_color(level, "__bgColor", 0);
    }
    LdgLdtkSheet own = {level,
                        NULL,
                        {place.left, place.top},
                        ldg_node_length(project->ldtk.project, "defaultGridSize")};
    ldg_ldtk_read_fields(&project->ldtk, level, &own, properties);
    add_picture(project, level, key | 3, place);
    g_autofree char *spelt = g_strdup_printf(LDG_ID_FORMAT, key);
    LDG_FOR_EACH_NODE (instance, level, "layerInstances")
        read_instance(project, instance, spelt, place);
}

static LdgBox box_of(LdgNode level, LdgPoint corner)
{
    LdgPoint size = ldg_node_point(level, "pxWid", "pxHei");
    return ldg_box_from_corner((LdgPair){corner.x, corner.y},
                               (LdgPair){ldg_abs(size.x), ldg_abs(size.y)});
}

/* Levels at other depths would lie on top of each other. */
static double choose_depth(LdgNode world)
{
    double nearest = HUGE_VAL;
    LDG_FOR_EACH_NODE (level, world, "levels")
        if (fabs(ldg_node_number(level, "worldDepth", 0)) < fabs(nearest))
            nearest = ldg_node_number(level, "worldDepth", 0);
    return nearest;
}

static void read_world(const Project *project, LdgNode world)
{
    LdgMap *map = project->ldtk.map;
    bool in_row = ldg_node_is(world, "worldLayout", "LinearHorizontal");
    bool in_column = ldg_node_is(world, "worldLayout", "LinearVertical");
    double depth = choose_depth(world);
    double gap = LEVEL_GAP * (double)ldg_node_length(project->ldtk.project, "defaultGridSize");
    LdgPoint next = {0, 0};
    map->background = ldg_node_color(project->ldtk.project, "bgColor", 0);
    LDG_FOR_EACH_NODE (level, world, "levels") {
        g_autofree char *shown = ldg_excerpt(ldg_ldtk_name(level, "identifier"));
        if (!in_row && !in_column && ldg_node_number(level, "worldDepth", 0) != depth) {
            ldg_map_warn(
                map,
                _("the level \"%s\" lies at another depth, and is left out; import it by itself"),
                shown);
            continue;
        }
        LdgBox place =
            box_of(level, in_row || in_column ? next : ldg_node_point(level, "worldX", "worldY"));
        next = in_row ? (LdgPoint){ldg_nearest_fixed(place.right + gap), 0}
                      : (LdgPoint){0, ldg_nearest_fixed(place.bottom + gap)};
        read_level(project, level, place);
    }
}

/* ---- The project ---- */

typedef struct {
    const char *name; /* that is asked for, or NULL */
    const char *id;   /* or NULL. It comes before the name, which LDtk may have given to another */
    LdgNode world, level;
} Choice;

static void offer_world(LdgMap *map, LdgNode world, bool is_named, Choice *choice)
{
    const char *name = ldg_ldtk_name(world, "identifier");
    if (is_named)
        g_ptr_array_add(map->levels, g_strdup(name));
    if (choice->name ? is_named && g_str_equal(name, choice->name) : !choice->world.value)
        choice->world = world;
    else if (!choice->name) {
        g_autofree char *shown = ldg_excerpt(name);
        ldg_map_warn(map, _("the world \"%s\" is left out; import it by itself"), shown);
    }
    LDG_FOR_EACH_NODE (level, world, "levels") {
        g_ptr_array_add(map->levels, g_strdup(ldg_ldtk_name(level, "identifier")));
        if (choice->name && !choice->level.value &&
            (ldg_node_is(level, "iid", choice->id ? choice->id : choice->name) ||
             (!choice->id && ldg_node_is(level, "identifier", choice->name))))
            choice->level = level;
    }
}

static void note_choice(LdgMap *map, const Choice *choice)
{
    bool is_level = choice->name && choice->level.value;
    map->level = g_strdup(is_level ? ldg_ldtk_name(choice->level, "identifier") : choice->name);
    map->level_id = g_strdup(is_level ? ldg_node_text(choice->level, "iid") : NULL);
}

static Choice choose(LdgNode root, const char *name, const char *id)
{
    LdgMap *map = ldg_node_map(root);
    Choice choice = {name, id, {root.file, NULL}, {root.file, NULL}};
    if (ldg_node_first(root, "levels").value)
        offer_world(map, root, false, &choice);
    bool are_several = cJSON_GetArraySize(ldg_node_member(root, "worlds").value) > 1;
    LDG_FOR_EACH_NODE (world, root, "worlds")
        offer_world(map, world, are_several, &choice);
    LdgGuess guess = {.word = name};
    for (guint i = 0; name && i < map->levels->len; i++)
        ldg_guess_offer(&guess, map->levels->pdata[i]);
    g_autofree char *complaint = name ? ldg_guess_dup_complaint(&guess, _("unknown level")) : NULL;
    g_autofree char *shown = ldg_excerpt(name ? name : "");
    if (name && id && !choice.level.value)
        ldg_node_fail((LdgNode){root.file, NULL},
                      _("the level that was \"%s\" is no longer in the project"), shown);
    else if (!choice.world.value && !choice.level.value)
        ldg_node_fail((LdgNode){root.file, NULL}, "%s",
                      name ? complaint : _("the project has no levels"));
    note_choice(map, &choice);
    if (!choice.level.value &&
        cJSON_GetArraySize(ldg_node_member(choice.world, "levels").value) == 1)
        choice.level = ldg_node_first(choice.world, "levels");
    return choice;
}

static void index_definitions(const LdgLdtk *ldtk)
{
    static const char *const lists[] = {"layers", "entities", "tilesets"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        LDG_FOR_EACH_NODE (definition, ldg_node_member(ldtk->project, "defs"), lists[i])
            g_hash_table_insert(
                ldtk->definitions,
                GINT_TO_POINTER((int)ldg_node_whole(definition, "uid", 0, INT32_MAX, 0)),
                (void *)definition.value);
}

void ldg_ldtk_read(LdgNode root, const char *level, const char *level_id)
{
    LdgMap *map = ldg_node_map(root);
    if (!ldg_node_member(root, "defs").value)
        ldg_node_fail(root, _("this is not an LDtk project"));
    g_autoptr(GHashTable) definitions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) entities = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) layers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Project project = {{map, root, definitions, cells, entities}, layers, NULL, NULL};
    Choice choice = choose(root, level, level_id);
    index_definitions(&project.ldtk);
    project.backdrop = ldg_map_add_layer(map, LDG_MAP_LAYER_DECOR, "background", "Background");
    define_layers(&project);
    if (choice.level.value) {
        read_level(&project, choice.level, box_of(choice.level, (LdgPoint){0, 0}));
    } else {
        project.frames = ldg_map_add_layer(map, LDG_MAP_LAYER_DECOR, "levels", "Levels");
        project.frames->visible = false;
        read_world(&project, choice.world);
    }
    if (map->cell.x == 0)
        map->cell.x = map->cell.y = ldg_max(ldg_node_length(root, "defaultGridSize"), LDG_PIXEL);
}

/* LDtk keeps such files in a folder that is named for the project, and lies beside it. */
void ldg_ldtk_read_level_file(LdgNode root)
{
    LdgMapReading *reading = root.file->reading;
    g_autofree char *project = g_strconcat(root.file->folder, ".ldtk", NULL);
    g_autofree char *shown = ldg_printable(project);
    if (!g_file_test(project, G_FILE_TEST_EXISTS))
        ldg_node_fail((LdgNode){root.file, NULL}, _("its project \"%s\" is missing"), shown);
    LdgNode opened = ldg_map_open_file(reading, project);
    if (ldg_node_is_sound(opened))
        ldg_ldtk_read(opened, ldg_ldtk_name(root, "identifier"), ldg_node_text(root, "iid"));
}
