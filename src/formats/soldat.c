#include "soldat.h"

#include "compile.h"
#include "document_check.h"
#include "files.h"
#include "fixed.h"
#include "paths.h"
#include "pms.h"
#include "soldat_pictures.h"
#include "world.h"

#include <math.h>
#include <string.h>

#define LARGEST_FILE (64 << 20) /* the game's limits allow about 3 MiB */
#define GREEN_KEY 0x00ff00ffU
#define HALF_A_SCREEN 240 /* px */
#define FURTHEST_POST 320 /* px from its spawn */
#define TEAM_COUNT 5      /* the first kinds of spawn */

/* Soldat's order of drawing. Names are data, which games look up, and so are not translated. */
enum {
    BACKGROUND,
    BACK_SCENERY,
    PLAYERS,
    MIDDLE_SCENERY,
    TERRAIN,
    FRONT_SCENERY,
    LAYER_COUNT
};
static const char *const layer_names[LAYER_COUNT] = {
    "Background", "Back scenery", "Players", "Middle scenery", "Terrain", "Front scenery",
};

static const char *const spawn_names[] = {
    "player-spawn", "alpha-spawn",    "bravo-spawn", "charlie-spawn", "delta-spawn",
    "alpha-flag",   "bravo-flag",     "grenades",    "medikit",       "cluster-grenades",
    "vest",         "flamer",         "berserker",   "predator",      "pointmatch-flag",
    "bow",          "stationary-gun",
};
static const char *const team_names[TEAM_COUNT] = {"player", "alpha", "bravo", "charlie", "delta"};

typedef struct {
    const LdgPms *map;
    LdgDocument *document;
    LdgItemList *layers[LAYER_COUNT];
    GHashTable *models; /* each model's name to its index */
} Import;

static int32_t scaled(double value, int32_t one)
{
    return ldg_clamp(llround(value * one), INT32_MIN, INT32_MAX);
}

static LdgPoint point_at(double x, double y)
{
    return (LdgPoint){scaled(x, LDG_PIXEL), scaled(y, LDG_PIXEL)};
}

/* The game draws it opaque, whatever the alpha in the file. */
static LdgBackground sky_of(const LdgPms *map)
{
    LdgFixed reach = ldg_clamp((int64_t)map->sector_size * 25 * LDG_PIXEL,
                               HALF_A_SCREEN * LDG_PIXEL, LDG_WORLD_EXTENT);
    return (LdgBackground){map->sky_top | 0xff, map->sky_bottom | 0xff, -reach, reach};
}

/* ---- Polygons ---- */

static LdgCollision collision_of(uint8_t type)
{
    switch (type) {
    case 0:  /* normal */
    case 2:  /* stops only players */
    case 4:  /* ice */
    case 8:  /* heals */
    case 18: /* bouncy */
    case 20: /* hurts flag carriers */
    case 22: /* stops those without a flag */
    case 24: /* background */
        return LDG_COLLISION_SOLID;
    case 5:  /* deadly */
    case 6:  /* bloody deadly */
    case 7:  /* hurts */
    case 9:  /* lava */
    case 19: /* explodes */
        return LDG_COLLISION_HAZARD;
    default:
        return LDG_COLLISION_NONE;
    }
}

static void add_polygon(const Import *import, const LdgPmsPolygon *source, const char *texture)
{
    LdgItem *item = ldg_item_new(LDG_ITEM_POLYGON);
    item->properties = g_strdup_printf("{\"soldat_type\":%u}", source->type);
    LdgPolygonItem *polygon = item->polygon;
    polygon->collision = collision_of(source->type);
    polygon->texture = g_strdup(texture);
    polygon->point_count = 3;
    polygon->points = g_new(LdgPoint, 3);
    polygon->colors = g_new(LdgColor, 3);
    polygon->uvs = g_new(LdgUv, 3);
    for (int i = 0; i < 3; i++) {
        const LdgPmsVertex *vertex = &source->vertices[i];
        polygon->points[i] = point_at(vertex->x, vertex->y);
        polygon->colors[i] = vertex->color;
        polygon->uvs[i] =
            (LdgUv){scaled(vertex->u, LDG_SCALE_ONE), scaled(vertex->v, LDG_SCALE_ONE)};
    }
    bool is_behind = source->type == 24 || source->type == 25;
    ldg_item_list_append(import->layers[is_behind ? BACKGROUND : TERRAIN], item);
}

static void add_polygons(const Import *import)
{
    const LdgPms *map = import->map;
    g_autofree char *texture = ldg_soldat_find_texture(import->document->folder, map->texture);
    for (uint32_t i = 0; i < map->polygons->len; i++)
        add_polygon(import, &g_array_index(map->polygons, LdgPmsPolygon, i), texture);
}

/* ---- Scenery ---- */

/* The picture's name without its ending, numbered from the second try on. */
static char *name_model(const char *scenery, int try)
{
    const char *dot = strrchr(scenery, '.');
    g_autofree char *stem = dot && dot > scenery ? g_strndup(scenery, (size_t)(dot - scenery))
                                                 : g_strdup(*scenery ? scenery : "scenery");
    return try == 1 ? g_steal_pointer(&stem) : g_strdup_printf("%s-%d", stem, try);
}

static uint32_t add_model(const Import *import, const char *name, const char *image, LdgPoint size)
{
    uint32_t index = import->document->models->len;
    LdgModel *model = ldg_document_add_model(import->document, name);
    model->size = size;
    model->image = g_strdup(image);
    model->color_key = GREEN_KEY;
    model->collision = LDG_COLLISION_NONE;
    g_hash_table_insert(import->models, model->name, GUINT_TO_POINTER(index));
    return index;
}

/* One for each picture and size. */
static uint32_t find_model(const Import *import, const LdgPmsProp *prop, const char *image)
{
    LdgPoint size = point_at(ldg_abs(prop->width), ldg_abs(prop->height));
    for (int try = 1;; try++) {
        g_autofree char *name = name_model(import->map->sceneries->pdata[prop->scenery], try);
        void *index = NULL;
        if (!g_hash_table_lookup_extended(import->models, name, NULL, &index))
            return add_model(import, name, image, size);
        const LdgModel *model = import->document->models->pdata[GPOINTER_TO_UINT(index)];
        if (ldg_point_equal(model->size, size) && g_str_equal(model->image, image))
            return GPOINTER_TO_UINT(index);
    }
}

/* A prop turns about a point one unit below its top left corner, and a model about its middle. */
static LdgTransform transform_of(const LdgPmsProp *prop)
{
    double right = prop->width * prop->scale_x / 2, down = prop->height * prop->scale_y / 2 - 1;
    double cosine = cos(prop->rotation), sine = sin(prop->rotation);
    return (LdgTransform){
        point_at(prop->x + right * cosine + down * sine,
                 prop->y + 1 - right * sine + down * cosine),
        scaled(prop->width < 0 ? -prop->scale_x : prop->scale_x, LDG_SCALE_ONE),
        scaled(prop->height < 0 ? -prop->scale_y : prop->scale_y, LDG_SCALE_ONE),
        scaled(-remainder(prop->rotation * 180 / G_PI, 360), LDG_DEGREE),
    };
}

static void add_props(const Import *import)
{
    static const int layer_of_level[] = {BACK_SCENERY, MIDDLE_SCENERY, FRONT_SCENERY};
    const LdgPms *map = import->map;
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < map->sceneries->len; i++)
        g_ptr_array_add(
            images, ldg_soldat_find_scenery(import->document->folder, map->sceneries->pdata[i]));
    for (uint32_t i = 0; i < map->props->len; i++) {
        const LdgPmsProp *prop = &g_array_index(map->props, LdgPmsProp, i);
        LdgItem *item = ldg_item_new(LDG_ITEM_OBJECT);
        item->transform = transform_of(prop);
        item->object->model = find_model(import, prop, images->pdata[prop->scenery]);
        item->object->tint = prop->tint;
        ldg_item_list_append(import->layers[layer_of_level[prop->level]], item);
    }
}

/* ---- Spawns ---- */

static void add_spot(const Import *import, LdgItemType type, char *name, LdgPoint place)
{
    LdgItem *item = ldg_item_new(type);
    item->name = name;
    item->transform.position = place;
    ldg_item_list_append(import->layers[PLAYERS], item);
}

static void add_markers(const Import *import)
{
    const size_t unknown = G_N_ELEMENTS(spawn_names);
    uint32_t counts[G_N_ELEMENTS(spawn_names) + 1] = {0};
    for (uint32_t i = 0; i < import->map->spawns->len; i++) {
        const LdgPmsSpawn *spawn = &g_array_index(import->map->spawns, LdgPmsSpawn, i);
        size_t kind = MIN((uint32_t)spawn->kind, unknown);
        add_spot(
            import, LDG_ITEM_MARKER,
            g_strdup_printf("%s-%u", kind < unknown ? spawn_names[kind] : "spawn", ++counts[kind]),
            point_at(spawn->x, spawn->y));
    }
}

static const LdgMovement *add_soldier_kind(LdgDocument *document)
{
    LdgMovement *movement = &ldg_document_add_kind(document, "soldier")->movement;
    movement->width = 10 * LDG_PIXEL;
    movement->height = 20 * LDG_PIXEL;
    movement->walk_speed = 70 * LDG_PIXEL;
    movement->run_speed = 178 * LDG_PIXEL;
    movement->gravity = 600 * LDG_PIXEL;
    movement->max_fall_speed = 360 * LDG_PIXEL;
    movement->jump_height = 85 * LDG_PIXEL;
    movement->max_fall = 260 * LDG_PIXEL;
    movement->step_height = 6 * LDG_PIXEL;
    movement->max_slope = 60 * LDG_DEGREE;
    return movement;
}

/* How far a soldier walks from `start`, to the left and the right together, in ten seconds each. */
static LdgFixed measure_room(const LdgMover *mover, LdgScene scene, LdgBody start)
{
    LdgFixed room = 0;
    for (int side = -1; side <= 1; side += 2) {
        LdgBody body = start;
        for (int tick = 0; tick < 10 * LDG_TICKS_PER_SECOND; tick++) {
            LdgBody next =
                ldg_mover_step(mover, scene, body, (LdgInput){.move = side * mover->walk_stride});
            if (next.mode != LDG_MODE_GROUND || next.events & LDG_EVENTS_HARMFUL)
                break;
            body = next;
        }
        room += ldg_abs(body.position.x - start.position.x);
    }
    return room;
}

/* Lands a soldier from `distance` px off the spawn, in the first direction that works. */
static bool land_near(const LdgMover *mover, LdgScene scene, const LdgPmsSpawn *spawn, int distance,
                      LdgBody *body)
{
    static const LdgPoint directions[] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    for (size_t i = 0; i < (distance ? G_N_ELEMENTS(directions) : 1); i++) {
        LdgPoint place =
            point_at(spawn->x + directions[i].x * distance, spawn->y + directions[i].y * distance);
        if (ldg_mover_place(mover, scene, place, body) == LDG_FOOTING_FOUND)
            return true;
    }
    return false;
}

/* Where a team's soldier lands with the most room to patrol. False if it lands nowhere. */
static bool find_post(const GArray *spawns, const LdgMover *mover, LdgScene scene, int distance,
                      LdgPoint *post)
{
    LdgFixed most = -1;
    for (uint32_t i = 0; i < spawns->len; i++) {
        LdgBody body;
        if (!land_near(mover, scene, &g_array_index(spawns, LdgPmsSpawn, i), distance, &body))
            continue;
        LdgFixed room = measure_room(mover, scene, body);
        if (room > most) {
            *post = body.position;
            most = room;
        }
    }
    return most >= 0;
}

/* The game pushes a player out of a wall, and has jets, so a spawn need not be a place to stand. */
static void add_character(const Import *import, const LdgMover *mover, LdgScene scene, int team)
{
    g_autoptr(GArray) spawns = g_array_new(FALSE, FALSE, sizeof(LdgPmsSpawn));
    for (uint32_t i = 0; i < import->map->spawns->len; i++)
        if (g_array_index(import->map->spawns, LdgPmsSpawn, i).kind == team)
            g_array_append_val(spawns, g_array_index(import->map->spawns, LdgPmsSpawn, i));
    if (spawns->len == 0)
        return;
    const LdgPmsSpawn *first = &g_array_index(spawns, LdgPmsSpawn, 0);
    LdgPoint post = point_at(first->x, first->y);
    int distance = 0;
    while (distance <= FURTHEST_POST && !find_post(spawns, mover, scene, distance, &post))
        distance = MAX(2 * distance, 10);
    add_spot(import, LDG_ITEM_CHARACTER, g_strdup(team_names[team]), post);
}

static bool add_characters(const Import *import, GError **error)
{
    LdgMover mover;
    ldg_mover_init(&mover, add_soldier_kind(import->document), NULL);
    LdgWorld *world = ldg_document_build_world(import->document, error);
    if (!world)
        return false;
    for (int team = 0; team < TEAM_COUNT; team++)
        add_character(import, &mover, (LdgScene){.world = world}, team);
    ldg_world_free(world);
    return true;
}

/* ---- The level ---- */

static LdgDocument *build_level(const LdgPms *map, const char *folder, GError **error)
{
    g_autoptr(LdgDocument) document = ldg_document_new(folder);
    g_autoptr(GHashTable) models = g_hash_table_new(g_str_hash, g_str_equal);
    Import import = {.map = map, .document = document, .models = models};
    document->name = *map->title ? g_strdup(map->title) : NULL;
    document->background = sky_of(map);
    for (int i = 0; i < LAYER_COUNT; i++)
        import.layers[i] = ldg_document_add_layer(document, layer_names[i])->items;
    add_polygons(&import);
    add_props(&import);
    add_markers(&import);
    ldg_document_derive_ids(document);
    if (!ldg_document_check(document, NULL, error) || !add_characters(&import, error))
        return NULL;
    ldg_document_derive_ids(document);
    return g_steal_pointer(&document);
}

LdgDocument *ldg_soldat_import(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = ldg_read_file(path, LARGEST_FILE, error);
    if (!bytes)
        return NULL;
    g_autoptr(LdgPms) map = ldg_pms_parse(bytes, error);
    g_autofree char *folder = ldg_path_dup_folder(path);
    LdgDocument *document = map ? build_level(map, folder, error) : NULL;
    if (!document)
        ldg_blame_file(error, path);
    return document;
}
