/* Finds a map's subjects, and guesses their roles: from their names, and then from each other. */
#include "conventions.h"
#include "picture_file.h"
#include "roles.h"

#include <string.h>

#define FEW_SOLIDS 2  /* objects, such as crates and lifts, that are not yet a level's ground */
#define SMALL_TILE 32 /* px: one up to this size is taken for pixel art */
#define FEW_COLORS 64 /* and so is one of a sheet with no more than these, and hard edges */

/* Alike cells of a layer, or one thing. */
typedef struct {
    LdgMapThing cell;
    const LdgMapThing *thing; /* NULL for cells */
    uint32_t count;
} Use;

typedef struct {
    const LdgMapLayer *layer;
    LdgMapRule *rule; /* NULL for decor */
    GArray *uses;
    uint32_t ledges; /* cells with nothing above them, or shapes that could be ground */
} Census;

typedef struct {
    const LdgMap *map;
    LdgMapRules *rules;
    GArray *censuses;
    uint32_t *tile_counts; /* by cell, in all layers */
    const Use *use;        /* that is being entered */
} Guessing;

static const LdgMapThing *thing_of(const Use *use)
{
    return use->thing ? use->thing : &use->cell;
}

static Census *census_at(const Guessing *guessing, guint index)
{
    return &g_array_index(guessing->censuses, Census, index);
}

/* ---- Subjects ---- */

static void count_cells(const LdgMap *map, Census *census)
{
    g_autofree uint32_t *counts = g_new0(uint32_t, map->tiles->len + 1);
    for (guint i = 0; i < census->layer->grids->len; i++) {
        const LdgMapGrid *grid = &g_array_index(census->layer->grids, LdgMapGrid, i);
        size_t width = (size_t)grid->width;
        for (size_t at = 0; at < width * (size_t)grid->height; at++) {
            counts[grid->cells[at] & LDG_CELL_TILE]++;
            census->ledges += at >= width && grid->cells[at] && !grid->cells[at - width];
        }
    }
    for (uint32_t cell = 1; cell <= map->tiles->len; cell++)
        if (counts[cell] > 0)
            g_array_append_vals(census->uses,
                                &(Use){{.cell = cell, .is_tile = true}, NULL, counts[cell]}, 1);
}

static Census take_census(const LdgMap *map, const LdgMapLayer *layer)
{
    Census census = {.layer = layer, .uses = g_array_new(FALSE, FALSE, sizeof(Use))};
    if (layer->grids->len > 0)
        count_cells(map, &census);
    for (guint i = 0; layer->sort != LDG_MAP_LAYER_DECOR && i < layer->things->len; i++) {
        const LdgMapThing *thing = &g_array_index(layer->things, LdgMapThing, i);
        g_array_append_vals(census.uses, &(Use){.thing = thing, .count = 1}, 1);
        census.ledges += thing->is_tile
                             ? !layer->is_derived
                             : !thing->cell && !thing->type && thing->shape != LDG_THING_POINT;
    }
    return census;
}

/* Gives it if it is new, and is to be guessed. */
static LdgMapRule *enter(const Guessing *guessing, LdgSubject subject, const char *name)
{
    LdgMapRule *rule = ldg_map_rules_claim(guessing->rules, subject, name);
    bool is_new = !rule->is_guess;
    rule->is_guess = true;
    rule->count += guessing->use->count;
    rule->cell = rule->cell ? rule->cell : thing_of(guessing->use)->cell & LDG_CELL_TILE;
    return is_new ? rule : NULL;
}

static void enter_property(const char *subject, const char *name, const char *value, void *guessing)
{
    LdgMapRule *rule = enter(guessing, LDG_SUBJECT_PROPERTY, subject);
    if (rule)
        rule->role = ldg_role_of_property(name, value);
}

/* A line, or a shape among other collisions, that is called a platform is one to jump through. */
static void enter_type(const Guessing *guessing, const LdgMapLayer *layer, const LdgMapThing *thing)
{
    g_autofree char *type = ldg_thing_dup_type(guessing->map, thing);
    LdgMapRule *rule = type ? enter(guessing, LDG_SUBJECT_TYPE, type) : NULL;
    if (!rule)
        return;
    rule->id = thing->type_id ? g_strdup_printf("%u", thing->type_id) : NULL;
    rule->role = ldg_role_of_type_name(type);
    if (thing->is_frame && ldg_role_collides(rule->role))
        rule->role = LDG_ROLE_MARKER;
    if (rule->role == LDG_ROLE_SOLID && ldg_names_a_platform(type) &&
        (thing->shape == LDG_THING_POLYLINE || ldg_names_collision(layer->name)))
        rule->role = LDG_ROLE_ONE_WAY;
    /* A bare "Spawn" among the enemies is one of them. */
    if (rule->role == LDG_ROLE_PLAYER &&
        ldg_role_of_layer_name(layer->name) == LDG_ROLE_CHARACTER &&
        ldg_role_of_layer_name(type) != LDG_ROLE_PLAYER)
        rule->role = LDG_ROLE_AUTO;
    /* What a picture is called says less than its layer does of whether it is in the way. */
    if (ldg_role_collides(rule->role) && thing->cell && !thing->type && thing->name &&
        ldg_names_a_backdrop(layer->name))
        rule->role = LDG_ROLE_AUTO;
}

static void enter_value(const Guessing *guessing, uint32_t cell)
{
    const char *name = ldg_map_tile(guessing->map, cell)->name, *own = strchr(name, '/') + 1;
    LdgMapRule *rule = enter(guessing, LDG_SUBJECT_VALUE, name);
    if (!rule)
        return;
    rule->cell = cell & LDG_CELL_TILE;
    rule->id = g_strdup(ldg_map_tile(guessing->map, cell)->source_id);
    rule->role = ldg_names_a_platform(own) ? LDG_ROLE_ONE_WAY : ldg_role_of_type_name(own);
}

/* Only a picture of its own has a name that tells of it. */
static void enter_tile(const Guessing *guessing, const LdgMapLayer *layer, uint32_t cell)
{
    const LdgMapTile *tile = ldg_map_tile(guessing->map, cell);
    bool is_new = enter(guessing, LDG_SUBJECT_TILE, tile->name) != NULL;
    LdgMapRule *rule = ldg_map_rules_find(guessing->rules, LDG_SUBJECT_TILE, tile->name);
    if (is_new && tile->image)
        rule->id = g_strdup_printf("%d %d %s", tile->frame.x, tile->frame.y, tile->image);
    bool is_first_here = guessing->tile_counts[cell & LDG_CELL_TILE] == 0 || !guessing->use->thing;
    if (is_first_here && rule->role == LDG_ROLE_AUTO && !tile->type && !tile->properties &&
        tile->frame.width == tile->image_width && tile->frame.height == tile->image_height &&
        layer->sort == LDG_MAP_LAYER_TILES && ldg_role_of_layer_name(layer->name) == LDG_ROLE_SOLID)
        rule->role = ldg_role_of_picture_name(tile->image);
}

static void enter_subjects(Guessing *guessing, Census *census)
{
    for (guint i = 0; census->rule && i < census->uses->len; i++) {
        guessing->use = &g_array_index(census->uses, Use, i);
        const LdgMapThing *thing = thing_of(guessing->use);
        census->rule->count += guessing->use->count;
        if (thing->value)
            enter_value(guessing, thing->value);
        if (thing->cell && ldg_map_tile(guessing->map, thing->cell)->is_value)
            enter_value(guessing, thing->cell);
        else if (thing->cell)
            enter_tile(guessing, census->layer, thing->cell);
        guessing->tile_counts[thing->cell & LDG_CELL_TILE] += guessing->use->count;
        enter_type(guessing, census->layer, thing);
        ldg_thing_visit_properties(guessing->map, thing, enter_property, guessing);
    }
}

/* ---- Layers ---- */

/* How many things in the layer have that role, as the rules now stand. */
static uint32_t count_role(const Guessing *guessing, const Census *census, LdgRole role)
{
    uint32_t count = 0;
    for (guint i = 0; i < census->uses->len; i++) {
        const Use *use = &g_array_index(census->uses, Use, i);
        if (ldg_judge_thing(guessing->map, guessing->rules, census->layer, thing_of(use)).role ==
            role)
            count += use->count;
    }
    return count;
}

static void note_solid_property(G_GNUC_UNUSED const char *subject, const char *name,
                                const char *value, void *is_found)
{
    *(bool *)is_found |= ldg_role_of_property(name, value) == LDG_ROLE_SOLID;
}

/* Where properties say what is solid, or most tiles have shapes, what lacks them is not. */
static bool marks_its_solids(const LdgMap *map, const Census *census)
{
    bool is_found = false;
    uint64_t shaped = 0;
    for (guint i = 0; i < census->uses->len; i++) {
        const Use *use = &g_array_index(census->uses, Use, i);
        ldg_thing_visit_properties(map, thing_of(use), note_solid_property, &is_found);
        shaped += !use->thing && ldg_map_tile(map, use->cell.cell)->shapes ? use->count : 0;
    }
    return is_found || 2 * shaped > census->rule->count;
}

static bool has_only_points(const LdgMapLayer *layer)
{
    for (guint i = 0; i < layer->things->len; i++)
        if (g_array_index(layer->things, LdgMapThing, i).shape != LDG_THING_POINT)
            return false;
    return layer->sort == LDG_MAP_LAYER_OBJECTS;
}

static bool can_collide(const LdgMapLayer *layer)
{
    return layer->parallax_x == LDG_SCALE_ONE && layer->parallax_y == LDG_SCALE_ONE;
}

static void note_layer_property(G_GNUC_UNUSED const char *subject, const char *name,
                                const char *value, void *role)
{
    LdgRole own = ldg_role_of_property(name, value);
    if (own <= LDG_ROLE_SCENERY && (*(LdgRole *)role == LDG_ROLE_AUTO || own != LDG_ROLE_SOLID))
        *(LdgRole *)role = own;
}

static LdgRole guess_layer(const Guessing *guessing, const Census *census)
{
    const LdgMapLayer *layer = census->layer;
    LdgRole role = LDG_ROLE_AUTO;
    ldg_thing_visit_properties(guessing->map, &(LdgMapThing){.properties = layer->properties},
                               note_layer_property, &role);
    if (!can_collide(layer) || role != LDG_ROLE_AUTO)
        return can_collide(layer) ? role : LDG_ROLE_SCENERY;
    role = ldg_role_of_layer_name(layer->name);
    if (layer->sort == LDG_MAP_LAYER_VALUES)
        return role == LDG_ROLE_SCENERY ? role : LDG_ROLE_AUTO;
    if (layer->sort == LDG_MAP_LAYER_TILES) {
        /* A hidden one is a draft, unless it is there only to collide. */
        bool is_draft = !layer->visible && role != LDG_ROLE_HAZARD && role != LDG_ROLE_LADDER &&
                        role != LDG_ROLE_ONE_WAY && !ldg_names_collision(layer->name);
        if (layer->is_derived || is_draft || role == LDG_ROLE_MARKER)
            return LDG_ROLE_SCENERY;
    }
    /* The player's layer often holds other things too. */
    if (role == LDG_ROLE_PLAYER && count_role(guessing, census, role) > 0)
        return LDG_ROLE_AUTO;
    if (ldg_role_collides(role) && has_only_points(layer))
        return LDG_ROLE_AUTO;
    return role == LDG_ROLE_SOLID && !ldg_names_collision(layer->name) &&
                   marks_its_solids(guessing->map, census)
               ? LDG_ROLE_AUTO
               : role;
}

static bool has_ground(const Guessing *guessing, const Census *census)
{
    return census->rule && can_collide(census->layer) &&
           count_role(guessing, census, LDG_ROLE_SOLID) +
                   count_role(guessing, census, LDG_ROLE_ONE_WAY) >
               0;
}

/* Walls that are hidden, or drawn as plain shapes or values, leave the tile layers to be their art.
 */
static void defer_to_collision_layer(const Guessing *guessing)
{
    bool has_one = false;
    for (guint i = 0; i < guessing->censuses->len; i++) {
        const Census *census = census_at(guessing, i);
        const LdgMapLayer *layer = census->layer;
        bool is_bare = layer->sort == LDG_MAP_LAYER_TILES ? !layer->visible
                                                          : ldg_names_collision_alone(layer->name);
        has_one |= (is_bare || layer->is_derived || layer->sort == LDG_MAP_LAYER_VALUES) &&
                   has_ground(guessing, census);
    }
    for (guint i = 0; has_one && i < guessing->censuses->len; i++) {
        const Census *census = census_at(guessing, i);
        const LdgMapLayer *layer = census->layer;
        if (layer->sort == LDG_MAP_LAYER_TILES && !layer->is_derived && layer->visible &&
            census->rule->role == LDG_ROLE_SOLID && !ldg_names_collision_alone(layer->name))
            census->rule->role = LDG_ROLE_SCENERY;
    }
}

/* Values that no name explains are solid in a layer that has or is named for solids. */
static void settle_values(const Guessing *guessing, const Census *census, bool is_ground)
{
    g_autofree char *prefix = g_strconcat(census->rule->name, "/", NULL);
    LdgRole named = ldg_role_of_layer_name(census->rule->name);
    for (guint i = 0; i < guessing->rules->rules->len; i++) {
        LdgMapRule *rule = guessing->rules->rules->pdata[i];
        if (rule->subject == LDG_SUBJECT_VALUE && rule->role == LDG_ROLE_AUTO &&
            g_str_has_prefix(rule->name, prefix))
            rule->role = ldg_role_collides(named) ? named
                         : is_ground              ? LDG_ROLE_SOLID
                                                  : LDG_ROLE_SCENERY;
    }
}

static bool has_solid_value(const LdgMapRules *rules, const char *layer)
{
    g_autofree char *prefix = layer ? g_strconcat(layer, "/", NULL) : g_strdup("");
    for (guint i = 0; i < rules->rules->len; i++) {
        const LdgMapRule *rule = rules->rules->pdata[i];
        if (rule->subject == LDG_SUBJECT_VALUE && rule->role == LDG_ROLE_SOLID &&
            g_str_has_prefix(rule->name, prefix))
            return true;
    }
    return false;
}

/* With nothing else to go by, the layer with the most to stand on is the ground. */
static void choose_ground(const Guessing *guessing)
{
    const Census *best = NULL;
    double most = 0;
    for (guint i = 0; i < guessing->censuses->len; i++) {
        const Census *census = census_at(guessing, i);
        const LdgMapLayer *layer = census->layer;
        if (has_ground(guessing, census) &&
            count_role(guessing, census, LDG_ROLE_SOLID) >
                (layer->sort == LDG_MAP_LAYER_OBJECTS ? FEW_SOLIDS : 0))
            return;
        if (!census->rule || !can_collide(layer) || ldg_names_a_backdrop(layer->name) ||
            (layer->sort == LDG_MAP_LAYER_OBJECTS && has_ground(guessing, census)) ||
            (census->rule->role != LDG_ROLE_AUTO && census->rule->role != LDG_ROLE_SCENERY) ||
            (ldg_role_of_layer_name(layer->name) == LDG_ROLE_MARKER))
            continue;
        double worth = (census->ledges + (layer->grids->len > 0 && census->rule->count > 0)) *
                       (layer->visible ? 1 : 0.5);
        best = worth > most ? census : best;
        most = MAX(most, worth);
    }
    if (best && best->rule->is_guess)
        best->rule->role = LDG_ROLE_SOLID;
}

static void guess_layers(const Guessing *guessing)
{
    guint count = guessing->censuses->len;
    /* The tiles that dress an IntGrid share its rule. */
    for (guint i = 0; i < count; i++) {
        const Census *census = census_at(guessing, i);
        if (census->rule && !census->rule->is_guess) {
            census->rule->role = guess_layer(guessing, census);
            census->rule->is_guess = true;
        }
    }
    for (guint i = count; i-- > 0;) {
        const Census *census = census_at(guessing, i);
        if (census->rule && census->layer->sort == LDG_MAP_LAYER_VALUES)
            settle_values(guessing, census,
                          census->rule->role == LDG_ROLE_AUTO &&
                              (has_solid_value(guessing->rules, census->rule->name) ||
                               !has_solid_value(guessing->rules, NULL)));
    }
    defer_to_collision_layer(guessing);
}

/* ---- All of them ---- */

static bool is_pixel_art(const LdgMap *map, const LdgMapTile *tile)
{
    if (MAX(tile->frame.width, tile->frame.height) <= SMALL_TILE)
        return true;
    g_autofree char *file = g_canonicalize_filename(tile->image, map->folder);
    LdgTexture *texture = ldg_picture_file_read(file, tile->color_key, NULL);
    g_autoptr(GHashTable) colors = g_hash_table_new(NULL, NULL);
    bool is_hard = texture != NULL;
    for (size_t i = 0; is_hard && i < (size_t)texture->width * (size_t)texture->height; i++) {
        LdgPixel pixel = texture->pixels[i];
        if (i == 0 || pixel != texture->pixels[i - 1])
            g_hash_table_add(colors, GUINT_TO_POINTER(pixel));
        is_hard = (pixel == 0 || pixel >= 0xff000000) && g_hash_table_size(colors) <= FEW_COLORS;
    }
    is_hard =
        is_hard && texture->width * texture->height > 4 * tile->frame.width * tile->frame.height;
    ldg_texture_free(texture);
    return is_hard;
}

static LdgFilter guess_filter(const Guessing *guessing)
{
    const LdgMapTile *commonest = NULL;
    uint32_t most = 0;
    for (uint32_t cell = 1; cell <= guessing->map->tiles->len; cell++) {
        if (guessing->tile_counts[cell] > most && ldg_map_tile(guessing->map, cell)->image) {
            most = guessing->tile_counts[cell];
            commonest = ldg_map_tile(guessing->map, cell);
        }
    }
    return !commonest || is_pixel_art(guessing->map, commonest) ? LDG_FILTER_NEAREST
                                                                : LDG_FILTER_SMOOTH;
}

static void clear_census(void *census)
{
    g_array_unref(((Census *)census)->uses);
}

LdgMapRules *ldg_map_guess_rules(const LdgMap *map, const LdgMapRules *remembered)
{
    g_autoptr(GArray) censuses = g_array_new(FALSE, FALSE, sizeof(Census));
    g_array_set_clear_func(censuses, clear_census);
    g_autofree uint32_t *tile_counts = g_new0(uint32_t, map->tiles->len + 1);
    Guessing guessing = {map, ldg_map_rules_new(), censuses, tile_counts, NULL};
    for (guint i = 0; i < map->layers->len; i++) {
        const LdgMapLayer *layer = map->layers->pdata[i];
        Census census = take_census(map, layer);
        if (layer->sort != LDG_MAP_LAYER_DECOR)
            census.rule = ldg_map_rules_claim(guessing.rules, LDG_SUBJECT_LAYER,
                                              ldg_map_layer_subject(layer));
        if (census.rule && !census.rule->id)
            census.rule->id = g_strdup_printf("%" G_GINT64_MODIFIER "x", layer->id);
        enter_subjects(&guessing, &census);
        g_array_append_val(censuses, census);
    }
    guess_layers(&guessing);
    guessing.rules->level = g_strdup(map->level);
    guessing.rules->level_id = g_strdup(map->level_id);
    guessing.rules->filter = (int)guess_filter(&guessing);
    if (remembered)
        ldg_map_rules_recall(guessing.rules, remembered);
    choose_ground(&guessing);
    return guessing.rules;
}
