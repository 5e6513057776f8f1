/* Items, properties and shapes. */
#include "level_tour.h"

#include "confined_path.h"
#include "ledgework_items.h"
#include "ledgework_shapes.h"

#include <math.h>

#define MOST_OF_EACH 16

static void read_values(Tour *tour, const LdgPropertyInfo *property)
{
    for (uint32_t i = 0; i <= MIN(property->count, MOST_OF_EACH); i++) {
        LdgValue value = ldg_get_value(property, i);
        tour_note_text(tour, value.text);
        g_assert_true(isfinite(value.number) && isfinite(value.x) && isfinite(value.y));
        g_assert_true(value.item == LDG_NO_INDEX || value.item < tour->contents->item_count);
    }
    tour_note_text(tour, ldg_get_choice(property, tour_index(tour, property->choice_count)));
}

static void read_properties(Tour *tour, LdgProperties properties)
{
    LdgPropertyInfo property;
    uint32_t cursor = 0;
    for (int i = 0; i < MOST_OF_EACH && ldg_next_property(properties, &cursor, &property); i++) {
        const char *name = property.name;
        tour_note_text(tour, name);
        read_values(tour, &property);
        g_assert_cmpint(ldg_get_property(properties, name).type, !=, LDG_VALUE_NONE);
        tour_note_text(tour, ldg_get_text(properties, name, ""));
        g_assert_true(ldg_path_is_confined(ldg_get_file(properties, name, "")));
        g_assert_true(isfinite(ldg_get_number(properties, name, 0)));
        tour_note(tour, ldg_get_integer(properties, name, 0));
        tour_note(tour, ldg_get_switch(properties, name, false));
        tour_note(tour, ldg_get_color(properties, name, 0));
        tour_note_point(tour, ldg_get_point(properties, name, (LdgPoint){0, 0}));
        tour_note(tour, ldg_get_link(properties, name, LDG_NO_INDEX));
    }
}

void tour_items(Tour *tour)
{
    const LdgLevel *level = tour->level;
    uint32_t number = tour_index(tour, tour->contents->item_count);
    LdgItemInfo item = ldg_level_item(level, number);
    g_assert_true((item.type != LDG_TYPE_NONE) == (number < tour->contents->item_count));
    tour_note_text(tour, item.name);
    tour_note_text(tour, item.model);
    tour_note_text(tour, item.kind);
    g_assert_cmpuint(ldg_level_item(level, ldg_level_item_number(level, item.id)).id, ==, item.id);
    tour_note(tour, ldg_level_find_item(level, item.name, tour_index(tour, 4)));
    tour_note(tour, ldg_level_find_item_of(level, item.model, tour_index(tour, 4)));
    read_properties(tour, ldg_level_properties(level));
    read_properties(tour,
                    ldg_layer_properties(level, tour_index(tour, tour->contents->layer_count)));
    read_properties(tour, ldg_item_properties(level, number));
    read_properties(tour, ldg_model_properties(level, item.model));
    read_properties(tour, ldg_kind_properties(level, item.kind));
}

static void read_points(Tour *tour, const LdgPoint *points, uint32_t count, LdgBox bounds)
{
    for (uint32_t i = 0; i < count; i++)
        g_assert_true(points[i].x >= bounds.left && points[i].x <= bounds.right &&
                      points[i].y >= bounds.top && points[i].y <= bounds.bottom);
    tour_note(tour, count);
}

static void read_piece(Tour *tour, const LdgPieceInfo *piece, uint32_t mask)
{
    g_assert_true(mask >> piece->collision & 1);
    g_assert_cmpuint(piece->item, <, tour->contents->item_count);
    read_points(tour, piece->points, piece->point_count, piece->bounds);
}

static void read_outline(Tour *tour)
{
    uint32_t count;
    const LdgOutline *outlines = ldg_level_outlines(tour->level, &count);
    g_assert_true(count == 0 || ldg_level_has_outlines(tour->level));
    if (count == 0)
        return;
    const LdgOutline *outline = &outlines[tour_pick(tour, count)];
    g_assert_cmpuint(outline->point_count, >=, outline->is_loop ? 3 : 2);
    g_assert_cmpint(outline->collision, <, LDG_COLLISION_NONE);
    g_assert_true(outline->item == LDG_NO_INDEX || outline->item < tour->contents->item_count);
    read_points(tour, outline->points, outline->point_count, outline->bounds);
}

static void read_hit(Tour *tour, bool is_hit, const LdgHit *hit)
{
    g_assert_true(is_hit ? hit->item < tour->contents->item_count : hit->item == LDG_NO_INDEX);
    g_assert_true(hit->fraction >= 0 && hit->fraction <= LDG_SCALE_ONE);
    tour_note_point(tour, hit->point);
}

void tour_shapes(Tour *tour)
{
    LdgPoint from = tour_point(tour), to = tour_point(tour), half = tour_point(tour);
    uint32_t mask = tour_pick(tour, 2) ? LDG_MASK_ALL : tour_pick(tour, UINT32_MAX);
    LdgPieceInfo piece;
    uint32_t cursor = 0;
    for (int i = 0; i < MOST_OF_EACH && ldg_scene_next_piece(tour->scene, mask, &cursor, &piece);
         i++)
        read_piece(tour, &piece, mask);
    LdgBox box = {from.x, from.y, to.x, to.y};
    cursor = 0;
    for (int i = 0;
         i < MOST_OF_EACH && ldg_scene_next_piece_in(tour->scene, box, mask, &cursor, &piece); i++)
        read_piece(tour, &piece, mask);
    read_outline(tour);

    LdgHit hit;
    read_hit(tour, ldg_scene_cast_ray(tour->scene, from, to, mask, &hit), &hit);
    half = tour_pick(tour, 4) ? (LdgPoint){8 * LDG_PIXEL, 20 * LDG_PIXEL} : half;
    read_hit(tour, ldg_scene_cast_box(tour->scene, half, from, to, mask, &hit), &hit);
}
