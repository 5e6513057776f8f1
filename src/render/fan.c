/* Places are in px from the eye, with x the way that it faces. Each side that faces the eye
 * shortens the rays that cross it, as in a depth buffer, so solids may overlap as they like. */
#include "fan.h"

#include "pen.h"
#include "scenery.h"

#include <glib.h>
#include <math.h>

#define FEWEST_RAYS 8
#define MOST_RAYS 4096
#define RAYS_IN_A_CHORD 8 /* of the far rim, which is nearly straight */

typedef struct {
    LdgVector way;
    double length;
    const LdgPoint *side; /* where the side that ends it starts, or NULL */
} Ray;

typedef struct {
    LdgCone cone;
    double half, step; /* radians */
    int count;
    Ray *rays;
    uint64_t work;
} Fan;

static LdgVector from_eye(const Fan *fan, LdgPoint place)
{
    return (LdgVector){ldg_in_pixels(place.x - fan->cone.eye.x) * fan->cone.facing,
                       ldg_in_pixels(place.y - fan->cone.eye.y)};
}

static void shorten(Fan *fan, double least, double most, LdgVector a, LdgVector b,
                    const LdgPoint *side)
{
    const double slack = 1e-9; /* so that no ray slips through a corner */
    int first = (int)fmax(ceil((least + fan->half - slack) / fan->step), 0);
    int last = (int)fmin(floor((most + fan->half + slack) / fan->step), fan->count - 1);
    for (int i = first; i <= last; i++, fan->work++) {
        Ray *ray = &fan->rays[i];
        double length =
            (a.x * b.y - a.y * b.x) / (ray->way.x * (b.y - a.y) - ray->way.y * (b.x - a.x));
        if (length >= 0 && length < ray->length) {
            ray->length = length;
            ray->side = side;
        }
    }
}

static void cast_side(Fan *fan, const LdgPoint *from, const LdgPoint *to)
{
    LdgVector a = from_eye(fan, *from), b = from_eye(fan, *to);
    double one = atan2(a.y, a.x), other = atan2(b.y, b.x);
    double least = fmin(one, other), most = fmax(one, other);
    if (most - least <= G_PI) {
        shorten(fan, least, most, a, b, from);
    } else { /* it passes behind the eye */
        shorten(fan, -G_PI, least, a, b, from);
        shorten(fan, most, G_PI, a, b, from);
    }
}

/* Returns false if the eye is in a solid. */
static bool cast(Fan *fan, LdgScene scene, LdgBox box)
{
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_next_solid(scene, box, &cursor));) {
        const LdgPoint *points = ldg_piece_points(scene.world, piece);
        bool is_outside = false;
        for (uint32_t i = 0; i < piece->point_count; i++, fan->work++) {
            const LdgPoint *next = &points[(i + 1) % piece->point_count];
            if (ldg_turn(points[i], *next, fan->cone.eye) < 0) {
                cast_side(fan, &points[i], next);
                is_outside = true;
            }
        }
        if (!is_outside)
            return false;
    }
    return true;
}

static bool is_corner(const Fan *fan, int i)
{
    const Ray *ray = &fan->rays[i];
    return i == 0 || i == fan->count - 1 || ray[-1].side != ray->side || ray[1].side != ray->side ||
           (!ray->side && i % CLAMP(fan->count / FEWEST_RAYS, 1, RAYS_IN_A_CHORD) == 0);
}

static void trace(const Fan *fan, cairo_t *cr, LdgArea area, LdgView view)
{
    LdgVector eye = ldg_view_from_point(view, fan->cone.eye), from = eye;
    cairo_new_sub_path(cr);
    ldg_pen_add_held_edge(cr, area, eye, eye);
    for (int i = 0; i < fan->count; i++) {
        if (!is_corner(fan, i))
            continue;
        const Ray *ray = &fan->rays[i];
        double length = ray->length * view.scale;
        LdgVector to = {eye.x + ray->way.x * length * fan->cone.facing,
                        eye.y + ray->way.y * length};
        ldg_pen_add_held_edge(cr, area, from, to);
        from = to;
    }
    ldg_pen_add_held_edge(cr, area, from, eye);
    cairo_close_path(cr);
}

uint64_t ldg_add_fan(cairo_t *cr, LdgScene scene, LdgCone cone, LdgView view)
{
    LdgArea area = ldg_pen_area(cr, 4);
    LdgBox shown = ldg_box_in_view(view, area), bounds = ldg_cone_bounds(cone);
    if (ldg_box_is_empty(bounds) || cone.sight.angle == 0 || !ldg_boxes_meet(shown, bounds))
        return 0;
    LdgBox between = ldg_box_union(shown, ldg_box_between(cone.eye, cone.eye));
    LdgBox box = {MAX(between.left, bounds.left), MAX(between.top, bounds.top),
                  MIN(between.right, bounds.right), MIN(between.bottom, bounds.bottom)};

    Fan fan = {.cone = cone, .half = cone.sight.angle * G_PI / 360 / LDG_DEGREE};
    double range = ldg_in_pixels(cone.sight.range);
    fan.count = 1 + (int)CLAMP(ceil(2 * fan.half * range * view.scale), FEWEST_RAYS, MOST_RAYS);
    fan.step = 2 * fan.half / (fan.count - 1);
    g_autofree Ray *rays = fan.rays = g_new0(Ray, (gsize)fan.count);
    for (int i = 0; i < fan.count; i++, fan.work++) {
        double angle = i * fan.step - fan.half;
        rays[i] = (Ray){{cos(angle), sin(angle)}, range, NULL};
    }
    if (cast(&fan, scene, box))
        trace(&fan, cr, area, view);
    return fan.work;
}

void ldg_draw_cone(cairo_t *cr, LdgScene scene, LdgCone cone, LdgColor color, bool is_alarmed,
                   LdgView view)
{
    color = is_alarmed ? LDG_ALARM_COLOR : color;
    LdgColor light = ldg_color_mix(color, 0xfff3b0ff, is_alarmed ? 0 : 0.7) & 0xffffff00;
    cairo_save(cr);
    cairo_new_path(cr);
    ldg_add_fan(cr, scene, cone, view);
    ldg_pen_set_color(cr, light | (is_alarmed ? 0x78 : 0x38));
    cairo_fill_preserve(cr);
    /* Darker than the fill, to show on a light background too. */
    ldg_pen_set_color(cr, (ldg_color_mix(color, light, 0.5) & 0xffffff00) | 0x90);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    cairo_restore(cr);
}

void ldg_draw_sight(cairo_t *cr, const LdgLevel *level, const LdgCharacter *character, int64_t tick,
                    LdgView view)
{
    if (character->sight.range == 0)
        return;
    LdgCone cone = ldg_cone_at(&character->movement, character->sight,
                               ldg_character_frame(level, character, tick));
    ldg_draw_cone(cr, (LdgScene){.world = ldg_level_world(level)}, cone, character->color, false,
                  view);
}
