/* Characters, and the markers of their routes. A map's places are seldom exact, so these are tried
 * against the ground near them. */
#include "box_tree.h"
#include "build_private.h"
#include "characters.h"
#include "compile.h"
#include "item_geometry.h"
#include "item_list.h"
#include "messages.h"
#include "wording.h"

#define MOST_STOPS 64
#define NEAR_BODIES 3 /* how far round a character or a stop the ground is looked at */
#define NUDGES 4      /* to each side, by an eighth of its width */
#define FIRST_STOP_PART 16

typedef struct {
    const LdgMapBuild *build;
    GPtrArray *characters; /* LdgItem, for each part */
    GPtrArray *routes;
    LdgWorld *world; /* or NULL */
} Cast;

static LdgItem *new_character(const LdgMapBuild *build, const LdgPart *part, uint32_t index)
{
    const LdgKind *kind = build->document->kinds->pdata[index];
    LdgFigureBox figure = ldg_part_measure(part);
    LdgItem *item = ldg_item_new(LDG_ITEM_CHARACTER);
    LdgCharacterItem *character = item->character;
    item->id = part->thing.id;
    item->transform.position = figure.feet;
    item->name = ldg_build_dup_name(build, &part->thing, kind->name);
    ldg_build_take_data(item, &part->thing);
    character->kind = index;
    character->faces_left = part->thing.cell & LDG_FLIP_X;
    character->patrol.enabled = part->ruling.role == LDG_ROLE_CHARACTER;
    if (figure.size.y > 0)
        ldg_character_set_size(character, kind, figure.size);
    return item;
}

/* ---- The ground nearby ---- */

static void add_zone(GArray *zones, LdgPoint place, const LdgMovement *movement)
{
    LdgFixed reach = NEAR_BODIES * ldg_max(movement->width, movement->height);
    LdgBox zone = ldg_box_grow(ldg_box_between(place, place), reach, reach);
    g_array_append_val(zones, zone);
}

static GArray *list_zones(const Cast *cast)
{
    GArray *zones = g_array_new(FALSE, FALSE, sizeof(LdgBox));
    for (guint i = 0; i < cast->characters->len; i++) {
        const LdgItem *item = cast->characters->pdata[i];
        const GArray *route = cast->routes->pdata[i];
        LdgMovement movement = ldg_character_movement(cast->build->document, item);
        add_zone(zones, item->transform.position, &movement);
        for (guint k = 0; route && k < route->len; k++)
            add_zone(zones, ldg_points_in(route)[k], &movement);
    }
    return zones;
}

/* Quick for a plain tile. */
static LdgBox bound_roughly(const LdgDocument *document, const LdgItem *item)
{
    const LdgTransform *at = &item->transform;
    if (item->type != LDG_ITEM_OBJECT || ldg_abs(at->scale_x) != LDG_SCALE_ONE ||
        ldg_abs(at->scale_y) != LDG_SCALE_ONE)
        return ldg_item_bounds(document, item);
    LdgPoint size = ((const LdgModel *)document->models->pdata[item->object->model])->size;
    return ldg_box_grow(ldg_box_between(at->position, at->position), ldg_max(size.x, size.y),
                        ldg_max(size.x, size.y));
}

static LdgWorld *build_world_near(const LdgDocument *document, const GArray *zones)
{
    LdgBoxTree tree;
    if (!ldg_box_tree_build(&tree, (const LdgBox *)(void *)zones->data, sizeof(LdgBox), zones->len,
                            NULL))
        g_error("no memory for a map");
    g_autoptr(GPtrArray) near = g_ptr_array_new();
    for (uint32_t i = 0; i < document->layers->len; i++) {
        const LdgDocumentLayer *layer = ldg_document_layer(document, i);
        for (uint32_t k = 0;
             !ldg_layer_has_parallax(layer) && k < ldg_item_list_count(layer->items); k++) {
            const LdgItem *item = ldg_item_list_get(layer->items, k);
            if (ldg_item_collision(document, item) != LDG_COLLISION_NONE &&
                ldg_box_tree_next(&tree, bound_roughly(document, item), &(uint32_t){0}) !=
                    LDG_NO_INDEX)
                g_ptr_array_add(near, (void *)item);
        }
    }
    ldg_box_tree_release(&tree, NULL);
    return ldg_document_build_world_of(document, near, NULL);
}

/* Where it comes to stand from there, or from a little to one side, if that is nearby. */
static LdgFooting settle(const Cast *cast, const LdgMovement *movement, LdgPoint *place)
{
    LdgFooting footing = cast->world ? LDG_FOOTING_BURIED : LDG_FOOTING_NONE;
    for (int i = 0; i <= 2 * NUDGES && footing == LDG_FOOTING_BURIED; i++) {
        LdgPoint tried = {place->x + (i % 2 ? 1 : -1) * ((i + 1) / 2) * (movement->width / 8),
                          place->y};
        footing = ldg_settle(movement, cast->world, &tried);
        if (footing == LDG_FOOTING_FOUND &&
            tried.y - place->y > (NEAR_BODIES - 1) * movement->height)
            footing = LDG_FOOTING_NONE;
        else if (footing == LDG_FOOTING_FOUND)
            *place = tried;
    }
    return footing;
}

/* One that the map draws in the air stays there until it has a lap, so the map looks the same. */
static void stand(const Cast *cast, LdgItem *item, bool is_drawn)
{
    LdgMovement movement = ldg_character_movement(cast->build->document, item);
    LdgPoint place = item->transform.position;
    LdgFooting footing = settle(cast, &movement, &place);
    item->character->hovers =
        is_drawn && footing != LDG_FOOTING_BURIED &&
        (footing != LDG_FOOTING_FOUND || place.y > item->transform.position.y);
    item->transform.position.x = place.x;
    if (!item->character->hovers)
        item->transform.position.y = place.y;
}

/* ---- Routes ---- */

/* It lies in the middle of a body that stands there, if one can. */
static LdgItem *new_stop(const Cast *cast, const LdgItem *character, LdgPoint place,
                         uint32_t number)
{
    LdgMovement movement = ldg_character_movement(cast->build->document, character);
    LdgPoint feet = {place.x, ldg_nearest_fixed(place.y + movement.height / 2.0)};
    LdgItem *marker = ldg_item_new(LDG_ITEM_MARKER);
    marker->id = ldg_map_part_id(character->id, FIRST_STOP_PART + number);
    marker->name = g_strdup_printf("%s-stop-%u", character->name, number + 1);
    marker->transform.position = settle(cast, &movement, &feet) == LDG_FOOTING_FOUND
                                     ? (LdgPoint){feet.x, feet.y - movement.height / 2}
                                     : place;
    return marker;
}

/* Its markers go from `index` on. */
static void add_route(const Cast *cast, LdgItem *character, const GArray *route, LdgItemList *items,
                      uint32_t index)
{
    LdgPatrol *patrol = &character->character->patrol;
    patrol->via_count = MIN(route->len, MOST_STOPS);
    ldg_patrol_set_wish(patrol, LDG_WISH_LAP, LDG_LAP_OF_STOPS);
    patrol->via = g_new(LdgId, patrol->via_count);
    for (uint32_t i = 0; i < patrol->via_count; i++) {
        guint at = route->len > MOST_STOPS ? i * (route->len - 1) / (MOST_STOPS - 1) : i;
        LdgItem *stop = new_stop(cast, character, ldg_points_in(route)[at], i);
        patrol->via[i] = stop->id;
        ldg_item_list_insert(items, index + i, stop);
    }
    g_autofree char *name = ldg_excerpt(character->name);
    if (route->len > MOST_STOPS)
        ldg_build_warn(cast->build,
                       g_strdup_printf(_("the path of \"%s\" has %u points, of which %d are kept"),
                                       name, route->len, MOST_STOPS));
}

void ldg_build_cast(const LdgMapBuild *build)
{
    g_autofree uint32_t *kinds = ldg_build_kinds(build);
    if (build->parts->len == 0)
        return;
    g_autoptr(GPtrArray) characters = g_ptr_array_new();
    g_autoptr(GPtrArray) routes = ldg_build_find_routes(build);
    Cast cast = {build, characters, routes, NULL};
    for (guint i = 0; i < build->parts->len; i++)
        g_ptr_array_add(characters,
                        new_character(build, &g_array_index(build->parts, LdgPart, i), kinds[i]));
    g_autoptr(GArray) zones = list_zones(&cast);
    cast.world = build_world_near(build->document, zones);

    /* From the last, so that the places of the others hold. */
    for (guint i = build->parts->len; i-- > 0;) {
        const LdgPart *part = &g_array_index(build->parts, LdgPart, i);
        LdgItem *item = characters->pdata[i];
        stand(&cast, item, part->thing.cell != 0);
        if (routes->pdata[i])
            add_route(&cast, item, routes->pdata[i], part->items, part->index);
        ldg_item_list_insert(part->items, part->index, item);
    }
    ldg_world_free(cast.world);
}
