#include "affine.h"

#include "fixed.h"
#include "motion.h"
#include "paint_carry.h"

#include <math.h>

#define HALF_TURN (180 * LDG_DEGREE)

/* A shear below this comes from rounding. */
#define LEAST_SHEAR 1e-6

LdgAffine ldg_affine_shift(double x, double y)
{
    return (LdgAffine){1, 0, 0, 1, x, y};
}

LdgAffine ldg_affine_scale(double x, double y)
{
    return (LdgAffine){x, 0, 0, y, 0, 0};
}

LdgAffine ldg_affine_turn(LdgAngle angle)
{
    double sine = (double)ldg_sine(angle) / LDG_SINE_ONE;
    double cosine = (double)ldg_cosine(angle) / LDG_SINE_ONE;
    return (LdgAffine){cosine, -sine, sine, cosine, 0, 0};
}

static double to_factor(LdgScale scale)
{
    return (double)(scale ? scale : 1) / LDG_SCALE_ONE;
}

LdgAffine ldg_affine_of(const LdgTransform *transform)
{
    LdgAffine map = ldg_affine_then(
        ldg_affine_scale(to_factor(transform->scale_x), to_factor(transform->scale_y)),
        ldg_affine_turn(transform->rotation));
    map.x0 = transform->position.x;
    map.y0 = transform->position.y;
    return map;
}

LdgAffine ldg_affine_then(LdgAffine first, LdgAffine second)
{
    const LdgAffine *a = &second, *b = &first;
    return (LdgAffine){
        a->xx * b->xx + a->xy * b->yx,         a->xx * b->xy + a->xy * b->yy,
        a->yx * b->xx + a->yy * b->yx,         a->yx * b->xy + a->yy * b->yy,
        a->xx * b->x0 + a->xy * b->y0 + a->x0, a->yx * b->x0 + a->yy * b->y0 + a->y0};
}

static double determinant(LdgAffine map)
{
    return map.xx * map.yy - map.xy * map.yx;
}

LdgAffine ldg_affine_invert(LdgAffine map)
{
    double area = determinant(map);
    return ldg_affine_then(
        ldg_affine_shift(-map.x0, -map.y0),
        (LdgAffine){map.yy / area, -map.xy / area, -map.yx / area, map.xx / area, 0, 0});
}

static int32_t to_whole(double value)
{
    return (int32_t)lround(fmax(-2.0 * LDG_WORLD_EXTENT, fmin(value, 2.0 * LDG_WORLD_EXTENT)));
}

LdgPoint ldg_affine_apply(LdgAffine map, LdgPoint point)
{
    return (LdgPoint){to_whole(map.xx * point.x + map.xy * point.y + map.x0),
                      to_whole(map.yx * point.x + map.yy * point.y + map.y0)};
}

/* ---- Items ---- */

/* Above minus a half turn, and up to one. */
static LdgAngle wrap(LdgAngle angle)
{
    return angle + 2 * HALF_TURN * (LdgAngle)ldg_div_floor(HALF_TURN - angle, 2 * HALF_TURN);
}

/* The rotation that comes nearest to where `axes` has an item's own. A mirror image has two, and
 * the one that a flip of the item's own X or Y would give is taken. */
static LdgAngle fit_rotation(LdgAffine axes, LdgAngle old)
{
    bool mirrors = determinant(axes) < 0;
    double radians = mirrors ? atan2(axes.yx + axes.xy, axes.xx - axes.yy)
                             : atan2(axes.yx - axes.xy, axes.xx + axes.yy);
    LdgAngle angle = to_whole(radians / G_PI * HALF_TURN);
    if (mirrors && ldg_abs(wrap(angle + old)) > HALF_TURN / 2)
        angle += HALF_TURN;
    return wrap(angle - old) == 0 ? old : wrap(angle);
}

static void map_points(LdgAffine map, LdgPoint *points, uint32_t count)
{
    for (uint32_t i = 0; points && i < count; i++)
        points[i] = ldg_affine_apply(map, points[i]);
}

static void reshape_polygon(LdgItem *item, LdgAffine map)
{
    map.x0 = map.y0 = 0;
    map_points(map, item->polygon->points, item->polygon->point_count);
    map_points(map, item->polygon->bends, item->polygon->point_count);
    ldg_item_map_paint(item, map);
}

static void scale_and_rotate(LdgItem *item, LdgAffine map)
{
    LdgTransform *transform = &item->transform;
    LdgAffine wanted = ldg_affine_then(ldg_affine_of(transform), map);
    LdgAffine axes = ldg_affine_then(ldg_affine_turn(transform->rotation), map);
    transform->rotation = fit_rotation(axes, transform->rotation);
    LdgAffine stretch = ldg_affine_then(axes, ldg_affine_turn(-transform->rotation));
    transform->scale_x = to_whole(transform->scale_x * stretch.xx);
    transform->scale_y = to_whole(transform->scale_y * stretch.yy);

    bool shears = fabs(axes.xx * axes.xy + axes.yx * axes.yy) > LEAST_SHEAR;
    if (shears && item->type == LDG_ITEM_POLYGON && transform->scale_x && transform->scale_y)
        reshape_polygon(item, ldg_affine_then(wanted, ldg_affine_invert(ldg_affine_of(transform))));
}

/* An area stays upright, so it turns only by quarters. */
static void scale_area(LdgPoint *size, LdgAffine map)
{
    LdgPoint scaled = {to_whole(size->x * hypot(map.xx, map.yx)),
                       to_whole(size->y * hypot(map.xy, map.yy))};
    *size = fabs(map.yx) > fabs(map.xx) ? (LdgPoint){scaled.y, scaled.x} : scaled;
}

void ldg_item_apply_affine(LdgItem *item, LdgAffine map)
{
    LdgTransform before = item->transform;
    item->transform.position = ldg_affine_apply(map, item->transform.position);
    if (map.xx == 1 && map.yy == 1 && map.xy == 0 && map.yx == 0)
        return;
    if (item->type == LDG_ITEM_MARKER)
        scale_area(&item->marker->size, map);
    else if (item->type != LDG_ITEM_CHARACTER)
        scale_and_rotate(item, map);
    if (item->sequence)
        ldg_item_map_motion(item, before, map);
}

static bool map_place(LdgPoint *place, LdgAffine map, LdgBox within)
{
    if (!ldg_boxes_meet(within, ldg_box_between(*place, *place)))
        return false;
    *place = ldg_affine_apply(map, *place);
    return true;
}

static void map_choices(LdgLinkChoice *choices, uint32_t count, LdgAffine map, LdgBox within)
{
    for (uint32_t i = 0; i < count; i++) {
        map_place(&choices[i].from, map, within);
        map_place(&choices[i].to, map, within);
    }
}

void ldg_patrol_apply_affine(LdgPatrol *patrol, LdgAffine map, LdgBox within)
{
    for (uint32_t i = 0; i < patrol->stop_count; i++)
        if (map_place(&patrol->stops[i].place, map, within) && map.xx < 0)
            patrol->stops[i].facing *= -1;
    map_choices(patrol->banned, patrol->banned_count, map, within);
    map_choices(patrol->preferred, patrol->preferred_count, map, within);
}

void ldg_item_carry(LdgItem *item, LdgAffine map)
{
    ldg_item_apply_affine(item, map);
    if (item->type == LDG_ITEM_CHARACTER)
        ldg_patrol_apply_affine(&item->character->patrol, map,
                                (LdgBox){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX});
}
