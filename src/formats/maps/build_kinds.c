/* Kinds that suit the map's scale and its entities. */
#include "build_private.h"
#include "characters.h"
#include "level_limits.h"
#include "movement.h"

#define DEFAULT_KIND "guard"
#define LEAST_BODY (14 * LDG_PIXEL) /* high: a smaller cell is half a character's */
#define BODY_IN_CELL 0.9            /* so that it gets through a gap of one */
#define BODY_WIDTH 0.6              /* of its height */
#define JUMP_CELLS 3.25
#define JUMP_BODIES 2
#define BEAT_SHAPE 2.5 /* a bare box that is so many times wider than high is a beat */

static LdgFixed get_length(const LdgMapThing *thing, const char *name)
{
    const LdgProperty *property = ldg_map_find_property(thing->properties, name);
    if (!property || property->is_list)
        return 0;
    const LdgPropertyValue *value = ldg_property_value(property, 0);
    return ldg_nearest_fixed((value->text ? g_ascii_strtod(value->text, NULL) : value->numbers[0]) *
                             LDG_PIXEL);
}

LdgFigureBox ldg_part_measure(const LdgPart *part)
{
    const LdgMapThing *thing = &part->thing;
    LdgBox bounds = ldg_thing_bounds(thing);
    LdgPair size = ldg_box_extent(bounds);
    LdgFigureBox figure = {
        {ldg_nearest_fixed(bounds.left + size.x / 2), bounds.bottom}, {0, 0}, bounds, false};
    if (thing->points && thing->points->len > 0)
        figure.feet = ldg_thing_to_world(thing, ldg_points_in(thing->points)[0]);
    if (thing->points || size.x < LDG_PIXEL || size.y < LDG_PIXEL)
        return figure;
    figure.is_beat = !thing->cell && !thing->route && part->ruling.role == LDG_ROLE_CHARACTER &&
                     size.x >= BEAT_SHAPE * size.y &&
                     !ldg_map_find_property(thing->properties, "iid");
    if (figure.is_beat)
        size.x =
            get_length(thing, "framewidth") >= LDG_PIXEL ? get_length(thing, "framewidth") : size.y;
    figure.size = (LdgPoint){ldg_nearest_fixed(fmin(size.x, ldg_movement_fields[0].most)),
                             ldg_nearest_fixed(fmin(size.y, ldg_movement_fields[1].most))};
    return figure;
}

/* It keeps the default's timing, so that a jump takes as long at any scale. */
static LdgMovement size_movement(const LdgMapBuild *build, LdgPoint body, LdgFixed usual_height)
{
    LdgMovement movement = ldg_default_movement();
    double cell = fmin(build->map->cell.y, 2.0 * usual_height);
    double scale = fmax(JUMP_CELLS * cell, JUMP_BODIES * usual_height) / movement.jump_height;
    LdgFixed *lengths[] = {&movement.walk_speed,     &movement.run_speed,   &movement.gravity,
                           &movement.max_fall_speed, &movement.jump_height, &movement.max_fall};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++)
        *lengths[i] = ldg_whole_pixels(*lengths[i] * scale);
    movement.width = body.x;
    movement.height = body.y;
    movement.step_height = ldg_whole_pixels(fmin(usual_height, body.y) / 4);
    movement.climb_speed = build->collisions >> LDG_COLLISION_LADDER & 1 ? movement.walk_speed : 0;
    movement.drop_through = build->collisions >> LDG_COLLISION_ONE_WAY & 1;
    for (int i = 0; i < LDG_MOVEMENT_FIELD_COUNT; i++) {
        const LdgMovementField *field = &ldg_movement_fields[i];
        ldg_movement_set(&movement, field,
                         ldg_clamp(ldg_movement_get(&movement, field), field->least, field->most));
    }
    return movement;
}

/* The player's, or else one that fits the cells. A map of objects alone has no cells to go by. */
static LdgPoint find_usual_body(const LdgMapBuild *build)
{
    LdgPoint other = {0, 0};
    for (guint i = 0; i < build->parts->len; i++) {
        const LdgPart *part = &g_array_index(build->parts, LdgPart, i);
        LdgPoint size = ldg_part_measure(part).size;
        if (size.y > 0 && part->ruling.role == LDG_ROLE_PLAYER)
            return size;
        other = other.y > 0 ? other : size;
    }
    bool has_cells = false;
    for (guint i = 0; i < build->map->layers->len; i++) {
        LdgMapLayerSort sort = ((const LdgMapLayer *)build->map->layers->pdata[i])->sort;
        has_cells |= sort == LDG_MAP_LAYER_TILES || sort == LDG_MAP_LAYER_VALUES;
    }
    if (!has_cells && other.y > 0)
        return other;
    double height = BODY_IN_CELL * build->map->cell.y;
    height *= height < LEAST_BODY || !has_cells ? 2 : 1;
    return (LdgPoint){ldg_whole_pixels(fmax(height * BODY_WIDTH, LDG_PIXEL)),
                      ldg_whole_pixels(height)};
}

/* A picture with a colour key cannot be a kind's. */
static void take_art(LdgKind *kind, const LdgMapTile *tile)
{
    if (tile->animation.frame_count > 0) {
        kind->animation = ldg_animation_spec_copy(&tile->animation);
    } else if (tile->image && !tile->color_key && tile->frame.width > 0) {
        LdgSpecFrame frame = {
            NULL, {tile->frame.x, tile->frame.y}, {tile->frame.width, tile->frame.height}, 100};
        kind->animation = (LdgAnimationSpec){.file = g_strdup(tile->image),
                                             .frames = g_memdup2(&frame, sizeof frame),
                                             .frame_count = 1};
    }
}

typedef struct {
    const LdgMapBuild *build;
    LdgPoint usual;
    GHashTable *kinds; /* from a name to 1 more than its place */
    GArray *cells;     /* uint32_t: the art of each */
} Casting;

static uint32_t add_kind(Casting *casting, const char *name, LdgPoint body, uint32_t cell)
{
    LdgDocument *document = casting->build->document;
    LdgColor color = ldg_choose_kind_color(document->kinds);
    LdgKind *kind = ldg_document_add_kind(document, name);
    kind->color = color;
    kind->movement =
        size_movement(casting->build, body.y > 0 ? body : casting->usual, casting->usual.y);
    if (cell)
        take_art(kind, ldg_map_tile(casting->build->map, cell));
    g_hash_table_insert(casting->kinds, kind->name, GUINT_TO_POINTER(document->kinds->len));
    g_array_append_val(casting->cells, cell);
    return document->kinds->len - 1;
}

/* One for each type, and one more for each further picture that a type has. */
static uint32_t find_kind(Casting *casting, const LdgPart *part)
{
    const LdgMap *map = casting->build->map;
    uint32_t cell = part->thing.cell & LDG_CELL_TILE;
    g_autofree char *name =
        part->ruling.kind ? g_strdup(part->ruling.kind) : ldg_thing_dup_type(map, &part->thing);
    if (!name)
        name = g_strdup(part->ruling.role == LDG_ROLE_PLAYER ? "player" : "enemy");
    uint32_t index = GPOINTER_TO_UINT(g_hash_table_lookup(casting->kinds, name)) - 1;
    if (index != LDG_NO_INDEX && cell && !part->ruling.kind &&
        g_array_index(casting->cells, uint32_t, index) != cell) {
        g_autofree char *type = name;
        name = g_strdup_printf("%s (%s)", type, ldg_map_tile(map, cell)->name);
        index = GPOINTER_TO_UINT(g_hash_table_lookup(casting->kinds, name)) - 1;
    }
    return index != LDG_NO_INDEX ? index
                                 : add_kind(casting, name, ldg_part_measure(part).size, cell);
}

uint32_t *ldg_build_kinds(const LdgMapBuild *build)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Casting casting = {build, find_usual_body(build), known, cells};
    add_kind(&casting, DEFAULT_KIND, casting.usual, 0);
    uint32_t *kinds = g_new0(uint32_t, build->parts->len);
    for (guint i = 0; i < build->parts->len && cells->len <= LDG_MAX_KINDS; i++)
        kinds[i] = find_kind(&casting, &g_array_index(build->parts, LdgPart, i));
    return kinds;
}
