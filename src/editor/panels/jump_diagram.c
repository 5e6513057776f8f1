/* Lengths are in px of the world, from the feet at take-off, until `view` is applied. */
#include "jump_diagram.h"

#include "characters.h"
#include "compile.h"
#include "figure.h"
#include "handles.h"
#include "messages.h"

#include <adwaita.h>
#include <math.h>

#define MARGIN 28.0
#define LARGEST_SCALE 3.0

/* A jump from level ground to level ground, as far as the kind may go at one speed. */
typedef struct {
    GArray *heights;
    double peak, reach;
} Arc;

struct _LdgJumpDiagram {
    GtkDrawingArea parent_instance;
    LdgLevel *nowhere; /* for the figure to stand in */
    LdgMovement movement;
    LdgColor color;
    Arc running, walking, lowest;
};

G_DEFINE_FINAL_TYPE(LdgJumpDiagram, ldg_jump_diagram, GTK_TYPE_DRAWING_AREA)

static void set_arc(Arc *arc, const LdgMover *mover, LdgFixed height, LdgFixed stride)
{
    g_clear_pointer(&arc->heights, g_array_unref);
    arc->heights = ldg_jump_heights(mover, height);
    arc->peak = ldg_in_pixels(height);
    arc->reach = ldg_in_pixels(stride) * (arc->heights->len - 1);
    if (mover->movement.max_jump_distance > 0)
        arc->reach = fmin(arc->reach, ldg_in_pixels(mover->movement.max_jump_distance));
}

void ldg_jump_diagram_show(LdgJumpDiagram *self, const LdgKind *kind)
{
    LdgMover mover;
    if (!ldg_mover_init(&mover, &kind->movement, NULL))
        return;
    const LdgMovement *movement = &kind->movement;
    self->movement = *movement;
    self->color = kind->color;
    set_arc(&self->running, &mover, movement->jump_height, mover.run_stride);
    set_arc(&self->walking, &mover, movement->jump_height,
            MIN(mover.walk_stride, mover.run_stride));
    set_arc(&self->lowest, &mover, MIN(movement->min_jump_height, movement->jump_height),
            mover.run_stride);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

char *ldg_jump_diagram_describe(LdgJumpDiagram *self)
{
    if (self->running.peak == 0)
        return g_strdup(_("It cannot jump."));
    return g_strdup_printf(
        _("A full jump lasts %.2f s. It carries %.0f px at a run, and %.0f px at a walk."),
        (double)(self->running.heights->len - 1) / LDG_TICKS_PER_SECOND, self->running.reach,
        self->walking.reach);
}

static LdgColor ink(unsigned opacity)
{
    return (adw_style_manager_get_dark(adw_style_manager_get_default()) ? 0xffffff00 : 0) | opacity;
}

static void line_to(cairo_t *cr, LdgView view, double x, double height)
{
    LdgVector point = ldg_view_from_world(view, (LdgVector){x, -height});
    cairo_line_to(cr, point.x, point.y);
}

static void draw_arc(cairo_t *cr, LdgView view, const Arc *arc, bool faint)
{
    guint ticks = arc->heights->len - 1;
    for (guint i = 0; ticks && i <= ticks; i++)
        line_to(cr, view, arc->reach * i / ticks,
                ldg_in_pixels(g_array_index(arc->heights, LdgFixed, i)));
    ldg_pen_set_color(cr, LDG_ACCENT);
    cairo_set_line_width(cr, faint ? 1.25 : 2.5);
    cairo_set_dash(cr, (double[]){4, 4}, faint ? 2 : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

static void draw_body(const LdgJumpDiagram *self, cairo_t *cr, LdgView view, double x,
                      double height)
{
    double wide = ldg_in_pixels(self->movement.width), tall = ldg_in_pixels(self->movement.height);
    LdgVector corner = ldg_view_from_world(view, (LdgVector){x - wide / 2, -height - tall});
    cairo_rectangle(cr, round(corner.x) + 0.5, round(corner.y) + 0.5, round(wide * view.scale),
                    round(tall * view.scale));
    ldg_pen_set_color(cr, (self->color & 0xffffff00) | 0x24);
    cairo_fill_preserve(cr);
    ldg_pen_set_color(cr, self->color | 0xff);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

/* `across` is 0 for text that starts at `point`, and 0.5 for text that is centred on it. */
static void draw_length(LdgJumpDiagram *self, cairo_t *cr, LdgVector point, double across,
                        double length)
{
    g_autofree char *text = g_strdup_printf(_("%.0f px"), length);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(cr, point.x - width * across, point.y - height / 2.0);
    ldg_pen_set_color(cr, ink(0xd0));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void draw_measures(LdgJumpDiagram *self, cairo_t *cr, LdgView view, double peak_x)
{
    const Arc *arc = &self->running;
    double side = arc->reach + ldg_in_pixels(self->movement.width) / 2 + 10 / view.scale;
    line_to(cr, view, peak_x, arc->peak);
    line_to(cr, view, side, arc->peak);
    line_to(cr, view, side, 0);
    cairo_new_sub_path(cr);
    line_to(cr, view, 0, 0);
    line_to(cr, view, 0, -5 / view.scale);
    line_to(cr, view, arc->reach, -5 / view.scale);
    line_to(cr, view, arc->reach, 0);
    ldg_pen_set_color(cr, ink(0x60));
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    draw_length(self, cr,
                ldg_view_from_world(view, (LdgVector){side + 6 / view.scale, -arc->peak / 2}), 0,
                arc->peak);
    draw_length(self, cr, ldg_view_from_world(view, (LdgVector){arc->reach / 2, 16 / view.scale}),
                0.5, arc->reach);
}

/* Behind the figure, the highest step and then the steepest slope. */
static void draw_ground(const LdgJumpDiagram *self, cairo_t *cr, LdgView view, int width,
                        int height)
{
    double wide = ldg_in_pixels(self->movement.width),
           step = ldg_in_pixels(self->movement.step_height);
    double slope = self->movement.max_slope * G_PI / 180 / LDG_DEGREE,
           run = ldg_in_pixels(self->movement.height);
    line_to(cr, view, -wide, 0);
    line_to(cr, view, -wide, step);
    line_to(cr, view, -2 * wide, step);
    line_to(cr, view, -2 * wide - run * cos(slope), step + run * sin(slope));
    double x, y;
    cairo_get_current_point(cr, &x, &y);
    cairo_line_to(cr, 0, y);
    cairo_line_to(cr, 0, height);
    cairo_line_to(cr, width, height);
    cairo_line_to(cr, width, height - MARGIN);
    ldg_pen_set_color(cr, ink(0x1c));
    cairo_fill(cr);
}

static LdgView fit(const LdgJumpDiagram *self, int width, int height)
{
    double wide = ldg_in_pixels(self->movement.width), tall = ldg_in_pixels(self->movement.height);
    double left = -2 * wide - tall, right = self->running.reach + wide / 2;
    double top = fmax(self->running.peak, ldg_in_pixels(self->movement.step_height)) + tall;
    double scale = fmin((width - 4 * MARGIN) / (right - left), (height - 1.5 * MARGIN) / top);
    scale = CLAMP(scale, 1e-6, LARGEST_SCALE);
    return (LdgView){
        {(left + right - (width - 2 * MARGIN) / scale) / 2, -(height - MARGIN) / scale}, scale};
}

static double find_peak_x(const Arc *arc)
{
    const LdgFixed *heights = (const void *)arc->heights->data;
    guint tick = 0;
    while (heights[tick + 1] > heights[tick])
        tick++;
    return arc->reach * tick / (arc->heights->len - 1);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data G_GNUC_UNUSED)
{
    LdgJumpDiagram *self = LDG_JUMP_DIAGRAM(area);
    if (!self->running.heights)
        return;
    LdgView view = fit(self, width, height);
    draw_ground(self, cr, view, width, height);
    draw_body(self, cr, view, 0, 0);
    if (self->running.peak > 0) {
        double peak_x = find_peak_x(&self->running);
        draw_measures(self, cr, view, peak_x);
        draw_body(self, cr, view, peak_x, self->running.peak);
        draw_body(self, cr, view, self->running.reach, 0);
        draw_arc(cr, view, &self->walking, true);
        draw_arc(cr, view, &self->lowest, true);
        draw_arc(cr, view, &self->running, false);
    }
    if (self->nowhere)
        ldg_draw_standing_figure(cr, self->nowhere, &self->movement, self->color, (LdgPoint){0, 0},
                                 view);
}

static void finalize(GObject *object)
{
    LdgJumpDiagram *self = LDG_JUMP_DIAGRAM(object);
    ldg_level_free(self->nowhere);
    g_clear_pointer(&self->running.heights, g_array_unref);
    g_clear_pointer(&self->walking.heights, g_array_unref);
    g_clear_pointer(&self->lowest.heights, g_array_unref);
    G_OBJECT_CLASS(ldg_jump_diagram_parent_class)->finalize(object);
}

static void ldg_jump_diagram_class_init(LdgJumpDiagramClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ldg_jump_diagram_init(LdgJumpDiagram *self)
{
    g_autoptr(LdgDocument) empty = ldg_document_new("/");
    self->nowhere = ldg_document_compile(empty, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
