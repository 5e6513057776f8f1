#include "level_tour.h"

#include "ledgework_version.h"

#include <math.h>

#define MOST_OF_EACH 4
#define MOST_MESHES 32

uint32_t tour_pick(Tour *tour, uint32_t count)
{
    tour->random = tour->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((tour->random >> 32) * count >> 32);
}

uint32_t tour_index(Tour *tour, uint32_t count)
{
    return tour_pick(tour, 16) ? tour_pick(tour, count + 1) : LDG_NO_INDEX;
}

int64_t tour_tick(Tour *tour)
{
    static const int64_t extremes[] = {INT64_MIN, INT64_MAX, INT32_MIN, INT32_MAX};
    return tour_pick(tour, 8) ? (int64_t)tour_pick(tour, 20000) - 10000
                              : extremes[tour_pick(tour, G_N_ELEMENTS(extremes))];
}

static LdgFixed pick_between(Tour *tour, LdgFixed least, LdgFixed most)
{
    static const LdgFixed extremes[] = {INT32_MIN, INT32_MAX, -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT};
    if (least > most || tour_pick(tour, 16) == 0)
        return extremes[tour_pick(tour, G_N_ELEMENTS(extremes))];
    return (LdgFixed)(least + (int64_t)tour_pick(tour, (uint32_t)((int64_t)most - least + 1)));
}

LdgPoint tour_point(Tour *tour)
{
    LdgBox bounds = tour->contents->bounds;
    LdgFixed x = pick_between(tour, bounds.left, bounds.right);
    return (LdgPoint){x, pick_between(tour, bounds.top, bounds.bottom)};
}

LdgInput tour_input(Tour *tour)
{
    LdgInput input = {.move = pick_between(tour, -8 * LDG_PIXEL, 8 * LDG_PIXEL)};
    input.jump = tour_pick(tour, 8) ? 0 : pick_between(tour, 0, 200 * LDG_PIXEL);
    input.climb = tour_pick(tour, 4) ? 0 : pick_between(tour, -4 * LDG_PIXEL, 4 * LDG_PIXEL);
    input.buttons = tour_pick(tour, 4) ? 0 : tour_pick(tour, UINT32_MAX);
    return input;
}

void tour_note(Tour *tour, int64_t value)
{
    tour->digest = (tour->digest ^ (uint64_t)value) * 1099511628211U;
}

void tour_note_point(Tour *tour, LdgPoint point)
{
    tour_note(tour, point.x);
    tour_note(tour, point.y);
}

void tour_note_text(Tour *tour, const char *text)
{
    g_assert_true(g_utf8_validate(text, -1, NULL));
    tour_note(tour, g_str_hash(text));
}

void tour_draw(Tour *tour, const LdgMesh *mesh)
{
    g_assert_true(mesh->picture == LDG_NO_INDEX || mesh->picture < tour->contents->picture_count);
    g_assert_cmpuint(mesh->vertex_count % 3, ==, 0);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const LdgVertex *vertex = &mesh->vertices[i];
        g_assert_true(isfinite(vertex->x) && isfinite(vertex->y));
        g_assert_true(isfinite(vertex->u) && isfinite(vertex->v));
        tour_note(tour, (int64_t)fmodf(vertex->x, 1e6F) + vertex->color);
    }
}

static void draw_view(Tour *tour)
{
    LdgPoint a = tour_point(tour), b = tour_point(tour);
    LdgBox view = {MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
    uint32_t layer = tour_index(tour, tour->contents->layer_count), indices[MOST_MESHES];
    uint32_t count = ldg_level_find_meshes(tour->level, layer, view, indices, MOST_MESHES);
    for (uint32_t i = 0; count <= MOST_MESHES && i < count; i++) {
        g_assert_true(i == 0 || indices[i - 1] < indices[i]);
        tour_draw(tour, &tour->contents->layers[layer].meshes[indices[i]]);
    }
    tour_note(tour, ldg_level_receiver_at(tour->level, a) != NULL);
    tour_note_text(tour, ldg_level_material_at(tour->level, b));
}

static void visit_marker(Tour *tour, const LdgMarker *marker)
{
    g_assert_true(ldg_level_find_marker(tour->level, marker->name) <= marker);
    LdgBox area = ldg_marker_area(tour->level, marker);
    g_assert_true(area.left <= marker->position.x && marker->position.x <= area.right);
}

static void visit_character(Tour *tour, const LdgCharacter *character)
{
    g_assert_true(ldg_level_find_character(tour->level, character->name) <= character);
    tour_patrol(tour, character);
    tour_figure(tour, character);
    tour_chase(tour, character);
}

uint64_t test_tour_level(const LdgLevel *level, uint32_t seed)
{
    const LdgContents *contents = ldg_level_contents(level);
    Tour tour = {level, contents, {ldg_level_world(level), NULL}, seed, ldg_version()};
    size_t size = (contents->item_count + 7) / 8;
    g_autofree uint8_t *switched_off = g_malloc0(size);
    if (size > 0 && tour_pick(&tour, 4) == 0) {
        switched_off[tour_pick(&tour, (uint32_t)size)] = (uint8_t)tour_pick(&tour, 256);
        tour.scene.switched_off = switched_off;
    }
    for (uint32_t i = 0; i < MOST_OF_EACH; i++) {
        draw_view(&tour);
        tour_items(&tour);
        tour_shapes(&tour);
        tour_machines(&tour);
        if (i < contents->marker_count)
            visit_marker(&tour, &contents->markers[tour_pick(&tour, contents->marker_count)]);
        if (i < contents->character_count)
            visit_character(&tour,
                            &contents->characters[(i + seed % 1024) % contents->character_count]);
        if (i < contents->animated_object_count)
            tour_scenery(
                &tour,
                &contents->animated_objects[tour_pick(&tour, contents->animated_object_count)]);
    }
    return tour.digest;
}
