#include "loose_marks.h"

#include "door_colors.h"
#include "fixed.h"
#include "item_geometry.h"

#include <math.h>

#define CASING 0x14101cc0
#define PATH_COLOR 0xffffffd0
#define PATH_CASING 0x14101c80
#define SCENERY_OPACITY 0xffffff90
#define WAYPOINT_RADIUS 2.5
#define TEXT_SIZE 11
#define WIDEST_NAME 140
#define PLATE_RADIUS 8.0
#define SMALLEST_NAMED 14.0 /* a door that shows smaller has only its outline */
#define MOST_PLATES 100
#define MOST_PATHS 300 /* more would only be a haze */

/* Items that are one thing to look at. */
typedef struct {
    const LdgItem *first;
    LdgBox bounds;
    uint32_t count;
} Thing;

typedef bool (*Kinship)(const Thing *thing, const LdgItem *item, LdgBox bounds);

static void add_to_things(GArray *things, const LdgItem *item, LdgBox bounds, Kinship belongs)
{
    for (guint i = things->len; i-- > 0;) {
        Thing *thing = &g_array_index(things, Thing, i);
        if (belongs(thing, item, bounds)) {
            thing->bounds = ldg_box_union(thing->bounds, bounds);
            thing->count++;
            return;
        }
    }
    g_array_append_vals(things, &(Thing){item, bounds, 1}, 1);
}

static void add_outline(cairo_t *cr, const LdgSketch *sketch, const LdgItem *item, LdgView view)
{
    g_autoptr(GArray) outline = ldg_item_outline(sketch->document, item);
    ldg_pen_add_outline(cr, ldg_pen_area(cr, 4), (LdgPoint *)(void *)outline->data, outline->len,
                        view);
}

/* ---- Doors ---- */

static bool is_same_door(const Thing *thing, const LdgItem *item, LdgBox bounds)
{
    return ldg_boxes_meet(thing->bounds, bounds) && g_str_equal(thing->first->door, item->door);
}

static void add_keyhole(cairo_t *cr, LdgVector at)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, at.x, at.y - 2, 2.75, 0, 2 * G_PI);
    cairo_move_to(cr, at.x - 1, at.y - 1);
    cairo_line_to(cr, at.x + 1, at.y - 1);
    cairo_line_to(cr, at.x + 2.25, at.y + 5);
    cairo_line_to(cr, at.x - 2.25, at.y + 5);
    cairo_close_path(cr);
}

/* At the middle of the part of the door that shows. */
static void draw_plate(cairo_t *cr, PangoLayout *layout, const char *name, LdgArea door)
{
    LdgArea shown = ldg_pen_area(cr, 0);
    double left = fmax(door.left, shown.left), right = fmin(door.right, shown.right);
    double top = fmax(door.top, shown.top), bottom = fmin(door.bottom, shown.bottom);
    if (left > right || top > bottom ||
        fmax(door.right - door.left, door.bottom - door.top) < SMALLEST_NAMED)
        return;
    int width, height;
    pango_layout_set_text(layout, name, -1);
    pango_layout_get_pixel_size(layout, &width, &height);
    LdgVector hole = {round((left + right - width - 3) / 2), round((top + bottom) / 2)};
    cairo_new_path(cr);
    cairo_arc(cr, hole.x, hole.y, PLATE_RADIUS, G_PI / 2, -G_PI / 2);
    cairo_arc(cr, hole.x + width + 3, hole.y, PLATE_RADIUS, -G_PI / 2, G_PI / 2);
    cairo_close_path(cr);
    ldg_pen_set_color(cr, ldg_door_color(name));
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, CASING | 0xff);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    add_keyhole(cr, hole);
    cairo_fill(cr);
    cairo_move_to(cr, hole.x + 6, hole.y - round(height / 2.0));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

void ldg_draw_door_marks(cairo_t *cr, const LdgSketch *sketch, uint32_t layer, LdgLooseState state,
                         bool with_scenery, LdgView view)
{
    g_autoptr(GPtrArray) cutouts =
        ldg_sketch_list_loose(sketch, layer, ldg_box_in_view(view, ldg_pen_area(cr, 4)));
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(Thing));
    for (guint i = 0; i < cutouts->len; i++) {
        const LdgCutout *cutout = cutouts->pdata[i];
        const LdgItem *item = cutout->item;
        bool collides = ldg_item_collision(sketch->document, item) != LDG_COLLISION_NONE;
        if (!ldg_item_is_door(item) || item->hidden || ldg_loose_is_gone(state, item->id) ||
            (!collides && !with_scenery))
            continue;
        add_outline(cr, sketch, item, view);
        if (collides)
            ldg_pen_stroke_cased(cr, ldg_door_color(item->door), 2, CASING, 0.75);
        else
            ldg_pen_stroke_cased(cr, ldg_door_color(item->door) & SCENERY_OPACITY, 1, 0, 0);
        if (collides && doors->len < MOST_PLATES)
            add_to_things(doors, item, cutout->bounds, is_same_door);
    }
    g_autoptr(PangoLayout) layout =
        doors->len > 0 ? ldg_pen_new_layout(cr, TEXT_SIZE, WIDEST_NAME) : NULL;
    for (guint i = 0; i < doors->len; i++) {
        const Thing *door = &g_array_index(doors, Thing, i);
        draw_plate(cr, layout, door->first->door, ldg_view_from_box(view, door->bounds));
    }
}

/* ---- Paths ---- */

static LdgVector find_waypoint(LdgPoint place, LdgPoint way, LdgView view)
{
    return ldg_view_from_world(view, (LdgVector){ldg_in_pixels(place.x) + ldg_in_pixels(way.x),
                                                 ldg_in_pixels(place.y) + ldg_in_pixels(way.y)});
}

void ldg_add_path(cairo_t *cr, const LdgItemSequence *sequence, LdgPoint place, LdgView view)
{
    LdgArea area = ldg_pen_area(cr, 4);
    LdgVector from = ldg_view_from_point(view, place);
    cairo_new_sub_path(cr);
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        if (sequence->steps[i].action != LDG_ACTION_MOVE)
            continue;
        LdgVector to = find_waypoint(place, sequence->steps[i].to, view);
        ldg_pen_add_line(cr, area, from, to);
        from = to;
    }
}

static void add_waypoints(cairo_t *cr, const LdgItemSequence *sequence, LdgPoint place,
                          LdgView view)
{
    for (uint32_t i = 0; i < sequence->step_count; i++) {
        LdgVector at = find_waypoint(place, sequence->steps[i].to, view);
        if (sequence->steps[i].action == LDG_ACTION_MOVE &&
            ldg_area_holds(ldg_pen_area(cr, WAYPOINT_RADIUS), at)) {
            cairo_new_sub_path(cr);
            cairo_arc(cr, at.x, at.y, WAYPOINT_RADIUS, 0, 2 * G_PI);
        }
    }
}

static bool is_in_convoy(const Thing *thing, const LdgItem *item, LdgBox bounds G_GNUC_UNUSED)
{
    return item->group && item->group == thing->first->group &&
           ldg_items_move_alike(thing->first, item);
}

static void draw_path(cairo_t *cr, const LdgSketch *sketch, const Thing *thing, LdgView view)
{
    LdgBox box = thing->bounds;
    const LdgPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    if (thing->count == 1)
        add_outline(cr, sketch, thing->first, view);
    else
        ldg_pen_add_outline(cr, ldg_pen_area(cr, 4), corners, G_N_ELEMENTS(corners), view);
    LdgPoint middle = {box.left / 2 + box.right / 2, box.top / 2 + box.bottom / 2};
    ldg_add_path(cr, thing->first->sequence, middle, view);
    cairo_set_dash(cr, (const double[]){3, 3}, 2, 0);
    ldg_pen_stroke_cased(cr, PATH_COLOR, 1, PATH_CASING, 0.5);
    cairo_set_dash(cr, NULL, 0, 0);
    add_waypoints(cr, thing->first->sequence, middle, view);
    ldg_pen_stroke_cased(cr, PATH_COLOR, 1.5, PATH_CASING, 0.5);
}

void ldg_draw_paths(cairo_t *cr, const LdgSketch *sketch, uint32_t layer, LdgView view)
{
    g_autoptr(GPtrArray) cutouts =
        ldg_sketch_list_loose(sketch, layer, ldg_box_in_view(view, ldg_pen_area(cr, 4)));
    g_autoptr(GArray) things = g_array_new(FALSE, FALSE, sizeof(Thing));
    for (guint i = 0; i < cutouts->len && things->len <= MOST_PATHS; i++) {
        const LdgItem *item = ((const LdgCutout *)cutouts->pdata[i])->item;
        if (item->sequence && !item->hidden)
            add_to_things(things, item, ldg_item_bounds(sketch->document, item), is_in_convoy);
    }
    for (guint i = 0; i < things->len && things->len <= MOST_PATHS; i++)
        draw_path(cr, sketch, &g_array_index(things, Thing, i), view);
}
