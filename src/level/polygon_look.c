#include "polygon_look.h"

#include "fields.h"
#include "item_geometry.h"
#include "plane.h"

/* A taller picture is art at a higher resolution, and not a taller strip. */
#define TALLEST_STRIP (96.0 * LDG_PIXEL)

static const LdgPolygonItem *peek_polygon(const LdgEdit *edit, LdgId id)
{
    const LdgItem *item = ldg_document_locate(ldg_edit_peek(edit), id, NULL);
    return item->type == LDG_ITEM_POLYGON ? item->polygon : NULL;
}

static void set_path(char **field, const char *path)
{
    char *copy = g_strdup(path);
    g_free(*field);
    *field = copy;
}

static LdgFixed to_length(double length)
{
    return ldg_max(ldg_nearest_fixed(length), 1);
}

static LdgPoint scale_size(LdgPoint size, double x, double y)
{
    return (LdgPoint){to_length(size.x * fabs(x)), to_length(size.y * fabs(y))};
}

/* ---- Repeats, in the polygon's own space ---- */

static LdgPair count_repeats(const LdgPolygonItem *polygon, LdgPoint point)
{
    LdgPair way =
        ldg_pair_turn(ldg_pair_between(polygon->texture_offset, point), -polygon->texture_rotation);
    return (LdgPair){way.x / polygon->texture_size.x, way.y / polygon->texture_size.y};
}

static LdgPoint go_repeats(const LdgPolygonItem *polygon, double across, double down)
{
    LdgPair way = {across * polygon->texture_size.x, down * polygon->texture_size.y};
    return ldg_point_along(polygon->texture_offset, ldg_pair_turn(way, polygon->texture_rotation),
                           1);
}

/* The same picture, by the smallest numbers. */
static void tidy_offset(LdgPolygonItem *polygon)
{
    LdgPair repeats = count_repeats(polygon, (LdgPoint){0, 0});
    polygon->texture_offset = go_repeats(polygon, round(repeats.x), round(repeats.y));
}

LdgRepeat ldg_polygon_find_repeat(const LdgItem *item, LdgPoint place)
{
    LdgPair repeats = count_repeats(item->polygon, ldg_item_from_world(item, place));
    double x = floor(repeats.x), y = floor(repeats.y);
    return (LdgRepeat){ldg_item_to_world(item, go_repeats(item->polygon, x, y)),
                       ldg_item_to_world(item, go_repeats(item->polygon, x + 1, y)),
                       ldg_item_to_world(item, go_repeats(item->polygon, x, y + 1))};
}

/* ---- Textures ---- */

static double undo_scale(LdgScale scale)
{
    return scale ? (double)LDG_SCALE_ONE / scale : 1;
}

static void set_texture(LdgItem *item, const char *path, LdgPoint size)
{
    LdgPolygonItem *polygon = item->polygon;
    if (!polygon->texture) /* the colour that stood in for a texture would now tint it */
        polygon->color |= 0xffffff00;
    set_path(&polygon->texture, path);
    g_clear_pointer(&polygon->uvs, g_free);
    polygon->texture_size =
        scale_size(size, undo_scale(item->transform.scale_x), undo_scale(item->transform.scale_y));
    polygon->texture_offset = ldg_item_from_world(item, (LdgPoint){0, 0});
    polygon->texture_rotation = 0;
    tidy_offset(polygon);
}

void ldg_polygons_set_texture(LdgEdit *edit, LdgIds items, const char *path, LdgPoint size)
{
    for (uint32_t i = 0; i < items.count; i++)
        if (peek_polygon(edit, items.ids[i]))
            set_texture(ldg_edit_item(edit, items.ids[i]), path, size);
}

void ldg_polygons_remove_texture(LdgEdit *edit, LdgIds items)
{
    g_autoptr(LdgItem) fresh = ldg_item_new(LDG_ITEM_POLYGON);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgPolygonItem *old = peek_polygon(edit, items.ids[i]);
        if (!old || !old->texture)
            continue;
        LdgPolygonItem *polygon = ldg_edit_item(edit, items.ids[i])->polygon;
        g_clear_pointer(&polygon->texture, g_free);
        g_clear_pointer(&polygon->uvs, g_free);
        polygon->texture_size = fresh->polygon->texture_size;
        polygon->texture_offset = fresh->polygon->texture_offset;
        polygon->texture_rotation = fresh->polygon->texture_rotation;
        if (polygon->color == LDG_WHITE && !polygon->colors)
            polygon->color = LDG_BARE_COLOR;
    }
}

static LdgAngle own_turn(const LdgItem *item, LdgAngle turn)
{
    return (item->transform.scale_x < 0) != (item->transform.scale_y < 0) ? -turn : turn;
}

static LdgAngle add_angles(LdgAngle a, LdgAngle b)
{
    return (LdgAngle)remainder((double)a + b, 360 * LDG_DEGREE);
}

static void move_texture(LdgItem *item, LdgTextureMove move)
{
    LdgPolygonItem *polygon = item->polygon;
    LdgPair repeats = count_repeats(polygon, ldg_item_from_world(item, move.pivot));
    polygon->texture_size = scale_size(polygon->texture_size, move.scale_x, move.scale_y);
    polygon->texture_rotation = add_angles(polygon->texture_rotation, own_turn(item, move.turn));
    polygon->texture_offset = ldg_item_from_world(item, ldg_point_plus(move.pivot, move.shift));
    polygon->texture_offset = go_repeats(polygon, -repeats.x, -repeats.y);
    tidy_offset(polygon);
}

void ldg_polygons_move_texture(LdgEdit *edit, LdgIds items, LdgTextureMove move)
{
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgPolygonItem *polygon = peek_polygon(edit, items.ids[i]);
        if (polygon && polygon->texture && !polygon->uvs)
            move_texture(ldg_edit_item(edit, items.ids[i]), move);
    }
}

/* ---- Strips ---- */

void ldg_polygons_set_strip(LdgEdit *edit, LdgIds items, const char *path, LdgPoint size)
{
    double scale = fmin(1, TALLEST_STRIP / size.y);
    size = scale_size(size, scale, scale);
    for (uint32_t i = 0; i < items.count; i++) {
        if (!peek_polygon(edit, items.ids[i]))
            continue;
        LdgStrip *strip = &ldg_edit_item(edit, items.ids[i])->polygon->strip;
        set_path(&strip->picture, path);
        strip->length = size.x;
        strip->height = size.y;
        strip->offset = -size.y / 4; /* a quarter stands above the ground, as blades of grass do */
    }
}

void ldg_polygons_remove_strip(LdgEdit *edit, LdgIds items)
{
    g_autoptr(LdgItem) fresh = ldg_item_new(LDG_ITEM_POLYGON);
    for (uint32_t i = 0; i < items.count; i++) {
        const LdgPolygonItem *old = peek_polygon(edit, items.ids[i]);
        if (!old || !old->strip.picture)
            continue;
        LdgStrip *strip = &ldg_edit_item(edit, items.ids[i])->polygon->strip;
        g_free(strip->picture);
        *strip = fresh->polygon->strip;
    }
}

/* ---- Taking after another ---- */

/* The colour that it had before it was painted, if that says anything; or else their mean. */
static LdgColor overall_color(const LdgPolygonItem *polygon)
{
    if (!polygon->colors || (polygon->color != LDG_WHITE && polygon->color != LDG_BARE_COLOR))
        return polygon->color;
    LdgColor mean = 0xff;
    for (int shift = 8; shift < 32; shift += 8) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < polygon->point_count; i++)
            sum += polygon->colors[i] >> shift & 0xff;
        mean |= sum / MAX(polygon->point_count, 1) << shift;
    }
    return mean;
}

void ldg_polygon_take_look(LdgItem *item, const LdgItem *like)
{
    LdgPolygonItem *polygon = item->polygon;
    const LdgPolygonItem *other = like->polygon;
    polygon->color = overall_color(other);
    g_free(polygon->strip.picture);
    polygon->strip = other->strip;
    polygon->strip.picture = g_strdup(other->strip.picture);
    set_path(&polygon->texture, other->texture);
    if (!other->texture)
        return;
    polygon->texture_size = scale_size(other->texture_size, 1 / undo_scale(like->transform.scale_x),
                                       1 / undo_scale(like->transform.scale_y));
    polygon->texture_rotation =
        add_angles(like->transform.rotation, own_turn(like, other->texture_rotation));
    polygon->texture_offset =
        ldg_item_from_world(item, ldg_item_to_world(like, other->texture_offset));
    tidy_offset(polygon);
}
