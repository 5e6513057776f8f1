#include "collision_overlay.h"

#include "item_geometry.h"
#include "picking.h"

#include <math.h>

#define PERIOD 8
#define CASING 0x101018d0
#define SMALLEST_PATTERNED 6.0 /* a smaller shape is a dab of its colour */

static const LdgColor colors[LDG_COLLISION_NONE] = {
    [LDG_COLLISION_SOLID] = 0x4db8ffff,
    [LDG_COLLISION_ONE_WAY] = 0xffd633ff,
    [LDG_COLLISION_HAZARD] = 0xff5252ff,
    [LDG_COLLISION_LADDER] = 0x5ce68aff,
};

static void add_stroke(cairo_t *cr, double x, double y, double width, double height)
{
    cairo_move_to(cr, x, y);
    cairo_rel_line_to(cr, width, height);
}

/* Slanted lines for a solid, arrows up for a one-way, crosses for a hazard, rungs for a ladder. */
static cairo_pattern_t *new_pattern(cairo_t *target, LdgCollision collision)
{
    cairo_surface_t *cell = cairo_surface_create_similar(cairo_get_target(target),
                                                         CAIRO_CONTENT_COLOR_ALPHA, PERIOD, PERIOD);
    cairo_t *cr = cairo_create(cell);
    ldg_pen_set_color(cr, ldg_color_mix(colors[collision], CASING, 0.7));
    cairo_paint_with_alpha(cr, 0.5);
    if (collision == LDG_COLLISION_SOLID || collision == LDG_COLLISION_HAZARD)
        add_stroke(cr, 0, PERIOD, PERIOD, -PERIOD);
    if (collision == LDG_COLLISION_HAZARD)
        add_stroke(cr, 0, 0, PERIOD, PERIOD);
    if (collision == LDG_COLLISION_LADDER)
        add_stroke(cr, 0, PERIOD / 2.0 + 0.5, PERIOD, 0);
    if (collision == LDG_COLLISION_ONE_WAY) {
        add_stroke(cr, 1.5, 5.5, 2.5, -3);
        cairo_rel_line_to(cr, 2.5, 3);
    }
    ldg_pen_set_color(cr, colors[collision]);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    cairo_destroy(cr);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(cell);
    cairo_pattern_set_extend(pattern, CAIRO_EXTEND_REPEAT);
    cairo_surface_destroy(cell);
    return pattern;
}

static void fill_and_edge(cairo_t *cr, LdgCollision collision, cairo_pattern_t *pattern)
{
    cairo_set_source(cr, pattern);
    cairo_fill_preserve(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    ldg_pen_stroke_cased(cr, colors[collision], 1.5, CASING, 0.75);
}

void ldg_draw_collision_sample(cairo_t *cr, LdgCollision collision, LdgArea area)
{
    cairo_pattern_t *pattern = new_pattern(cr, collision);
    cairo_rectangle(cr, area.left, area.top, area.right - area.left, area.bottom - area.top);
    ldg_pen_set_color(cr, CASING);
    cairo_fill_preserve(cr);
    fill_and_edge(cr, collision, pattern);
    cairo_pattern_destroy(pattern);
}

typedef struct {
    cairo_t *cr;
    const LdgDocument *document;
    LdgView view;
    LdgArea area;
    cairo_pattern_t *patterns[LDG_COLLISION_NONE]; /* each is NULL until it is needed */
} Overlay;

/* `shift` may be NULL. */
static void draw_cutout(Overlay *overlay, const LdgCutout *cutout, const LdgShift *shift)
{
    LdgCollision collision = ldg_item_collision(overlay->document, cutout->item);
    if (collision == LDG_COLLISION_NONE)
        return;
    cairo_t *cr = overlay->cr;
    LdgArea at = ldg_view_from_box(overlay->view,
                                   shift ? ldg_shift_box(shift, cutout->bounds) : cutout->bounds);
    if (fmax(at.right - at.left, at.bottom - at.top) < SMALLEST_PATTERNED) {
        cairo_rectangle(cr, at.left, at.top, at.right - at.left, at.bottom - at.top);
        ldg_pen_set_color(cr, colors[collision]);
        cairo_fill(cr);
        return;
    }
    g_autoptr(GArray) outline = ldg_item_collision_outline(overlay->document, cutout->item);
    if (shift)
        ldg_shift_points(shift, outline);
    if (!overlay->patterns[collision])
        overlay->patterns[collision] = new_pattern(cr, collision);
    const LdgPoint *points = (LdgPoint *)(void *)outline->data;
    ldg_pen_add_outline(cr, overlay->area, points, outline->len, overlay->view);
    fill_and_edge(cr, collision, overlay->patterns[collision]);
}

static Overlay start_overlay(cairo_t *cr, const LdgSketch *sketch, LdgView view)
{
    return (Overlay){cr, sketch->document, view, ldg_pen_area(cr, LDG_COLLISION_RIM), {NULL}};
}

static void finish_overlay(Overlay *overlay)
{
    for (LdgCollision i = 0; i < LDG_COLLISION_NONE; i++)
        cairo_pattern_destroy(overlay->patterns[i]);
}

void ldg_draw_tile_collision(cairo_t *cr, const LdgSketch *sketch, LdgView view)
{
    Overlay overlay = start_overlay(cr, sketch, view);
    for (uint32_t layer = 0; layer < sketch->document->layers->len; layer++) {
        if (!ldg_sketch_layer_is_fixed(sketch, layer))
            continue;
        g_autoptr(GPtrArray) cutouts =
            ldg_cutout_tree_list(sketch->trees[layer], ldg_box_in_view(view, overlay.area));
        for (guint i = 0; i < cutouts->len; i++)
            if (!((const LdgCutout *)cutouts->pdata[i])->is_loose)
                draw_cutout(&overlay, cutouts->pdata[i], NULL);
    }
    finish_overlay(&overlay);
}

/* Those that move, at `tick`; or for NULL the others. */
static void draw_loose(cairo_t *cr, const LdgSketch *sketch, LdgLooseState state,
                       const int64_t *tick, LdgView view)
{
    Overlay overlay = start_overlay(cr, sketch, view);
    for (uint32_t layer = 0; layer < sketch->document->layers->len; layer++) {
        if (!ldg_sketch_layer_is_fixed(sketch, layer))
            continue;
        g_autoptr(GPtrArray) cutouts =
            ldg_sketch_list_loose(sketch, layer, ldg_box_in_view(view, overlay.area));
        for (guint i = 0; i < cutouts->len; i++) {
            const LdgCutout *cutout = cutouts->pdata[i];
            if (!cutout->item->sequence != !tick || ldg_loose_is_gone(state, cutout->item->id))
                continue;
            LdgShift shift = ldg_item_shift(cutout->item, tick ? *tick : 0);
            draw_cutout(&overlay, cutout, state.holds_still ? NULL : &shift);
        }
    }
    finish_overlay(&overlay);
}

void ldg_draw_door_collision(cairo_t *cr, const LdgSketch *sketch, LdgLooseState state,
                             LdgView view)
{
    draw_loose(cr, sketch, state, NULL, view);
}

void ldg_draw_moving_collision(cairo_t *cr, const LdgSketch *sketch, LdgLooseState state,
                               int64_t tick, LdgView view)
{
    draw_loose(cr, sketch, state, &tick, view);
}

void ldg_draw_collision(cairo_t *cr, const LdgSketch *sketch, LdgView view)
{
    LdgLooseState placed = {.holds_still = true};
    ldg_draw_tile_collision(cr, sketch, view);
    ldg_draw_door_collision(cr, sketch, placed, view);
    ldg_draw_moving_collision(cr, sketch, placed, 0, view);
}
