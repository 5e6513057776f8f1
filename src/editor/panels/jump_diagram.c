/* Lengths are in px of the world, from the feet at take-off, until `view` is applied. */
#include "jump_diagram.h"

#include "definition_art.h"
#include "editing.h"
#include "handles.h"
#include "leap.h"
#include "likeness.h"
#include "messages.h"
#include "movement.h"

#include <adwaita.h>
#include <math.h>

#define MARGIN 28.0
#define LARGEST_SCALE 3.0
#define AIR_JUMPS 0xc061cbffU
#define GRAB 0x26a269ffU

/* Jumps from level ground to level ground. */
enum {
    RUNNING,
    WALKING,
    STANDING,
    LOWEST,
    WITH_AIR_JUMPS,
    LEAP_COUNT
};

struct _LdgJumpDiagram {
    GtkDrawingArea parent_instance;
    LdgArt *art; /* or NULL */
    LdgPictures *pictures;
    LdgFilter filter;
    LdgMovement movement;
    LdgColor color;
    LdgLeap leaps[LEAP_COUNT];
    double
        lowest_text; /* while it draws: the y of the last height written, which the next avoids */
};

G_DEFINE_FINAL_TYPE(LdgJumpDiagram, ldg_jump_diagram, GTK_TYPE_DRAWING_AREA)

void ldg_jump_diagram_show(LdgJumpDiagram *self, const LdgKind *kind)
{
    LdgMover mover;
    if (!ldg_mover_init(&mover, &kind->movement, NULL))
        return;
    const LdgMovement *movement = &kind->movement;
    LdgFixed height = movement->jump_height, run = mover.run_stride;
    const LdgLeapPlan plans[LEAP_COUNT] = {
        [RUNNING] = {.height = height, .stride = run},
        [WALKING] = {.height = height, .stride = mover.walk_stride},
        [STANDING] = {.height = height, .stride = run, .is_standing = true},
        [LOWEST] = {.height = MIN(movement->min_jump_height, height), .stride = run},
        [WITH_AIR_JUMPS] = {.height = height, .stride = run, .air_jumps = movement->air_jumps},
    };
    bool is_known = self->leaps[0].flight && ldg_movement_compare(movement, &self->movement) == 0;
    for (int i = 0; !is_known && i < LEAP_COUNT; i++) {
        ldg_leap_clear(&self->leaps[i]);
        self->leaps[i] = ldg_play_leap(&mover, plans[i]);
    }
    self->movement = *movement;
    self->color = kind->color;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void drop_art(LdgJumpDiagram *self)
{
    g_clear_pointer(&self->art, ldg_art_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
}

void ldg_jump_diagram_show_art(LdgJumpDiagram *self, LdgSession *session, const LdgKind *kind)
{
    const LdgDocument *document = ldg_session_get_document(session);
    drop_art(self);
    self->art = ldg_kind_dup_art(document, kind);
    self->pictures = ldg_pictures_ref(ldg_session_get_pictures(session));
    self->filter = document->filter;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* The highest ledge that the top of its box gets to; 0 if it grabs none. */
static double grab_height(const LdgJumpDiagram *self)
{
    LdgFixed height = self->leaps[WITH_AIR_JUMPS].height;
    return self->movement.ledge_grab && height ? ldg_in_pixels(height + self->movement.height) : 0;
}

char *ldg_jump_diagram_describe(LdgJumpDiagram *self)
{
    const LdgLeap *running = &self->leaps[RUNNING], *most = &self->leaps[WITH_AIR_JUMPS];
    if (running->height == 0)
        return g_strdup(_("It cannot jump."));
    if (g_array_index(most->flight, LdgFrame, most->flight->len - 1).mode != LDG_MODE_GROUND)
        return g_strdup(_("Its jumps go on too long to follow to the end."));
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    _("A full jump rises for %.2f s and falls for %.2f s. It carries %.0f px at a "
                      "run, and %.0f px at a walk."),
                    (double)running->peak / LDG_TICKS_PER_SECOND,
                    (double)(running->flight->len - 1 - running->peak) / LDG_TICKS_PER_SECOND,
                    ldg_in_pixels(running->reach), ldg_in_pixels(self->leaps[WALKING].reach));
    if (running->run_up > 0)
        g_string_append_printf(g_string_append_c(text, ' '),
                               _("A run takes %.0f px to reach; without one it carries %.0f px."),
                               ldg_in_pixels(running->run_up),
                               ldg_in_pixels(self->leaps[STANDING].reach));
    if (most->height > running->height)
        g_string_append_printf(g_string_append_c(text, ' '), _("Air jumps take it %.0f px up."),
                               ldg_in_pixels(most->height));
    if (grab_height(self) > 0)
        g_string_append_printf(g_string_append_c(text, ' '),
                               _("It grabs ledges up to %.0f px high."), grab_height(self));
    return g_string_free(text, FALSE);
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

static LdgPoint place_at(const LdgLeap *leap, guint tick)
{
    return g_array_index(leap->flight, LdgFrame, tick).position;
}

static void draw_arc(cairo_t *cr, LdgView view, const LdgLeap *leap, LdgColor color, bool faint)
{
    for (guint i = 0; i < leap->flight->len; i++)
        line_to(cr, view, ldg_in_pixels(place_at(leap, i).x), -ldg_in_pixels(place_at(leap, i).y));
    ldg_pen_set_color(cr, color);
    cairo_set_line_width(cr, faint ? 1.25 : 2.5);
    cairo_set_dash(cr, (double[]){4, 4}, faint ? 2 : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
    for (guint i = 1; i < leap->flight->len; i++) {
        if (g_array_index(leap->flight, LdgFrame, i).events & LDG_EVENT_AIR_JUMP) {
            LdgVector point = ldg_view_from_point(view, place_at(leap, i - 1));
            cairo_arc(cr, point.x, point.y, 4, 0, 2 * G_PI);
            cairo_fill(cr);
        }
    }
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

/* `across` is 0 for text that starts at `point`, and 1 for text that ends there. `name` may be
 * NULL. */
static void draw_length(LdgJumpDiagram *self, cairo_t *cr, LdgVector point, double across,
                        const char *name, double length)
{
    g_autofree char *text = name ? g_strdup_printf(_("%s %.0f px"), name, length)
                                 : g_strdup_printf(_("%.0f px"), length);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(cr, point.x - width * across, point.y - height / 2.0);
    ldg_pen_set_color(cr, ink(0xd0));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

/* Under the ground. Its text lies at `across` of the way, and reaches outwards from there. */
static void draw_span(LdgJumpDiagram *self, cairo_t *cr, LdgView view, double from, double length,
                      double across, const char *name)
{
    double depth = -5 / view.scale;
    line_to(cr, view, from, 0);
    line_to(cr, view, from, depth);
    line_to(cr, view, from + length, depth);
    line_to(cr, view, from + length, 0);
    ldg_pen_set_color(cr, ink(0x60));
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    LdgVector place = {from + length * across, 16 / view.scale};
    draw_length(self, cr, ldg_view_from_world(view, place), across, name, length);
}

static double right_end(const LdgJumpDiagram *self)
{
    const LdgLeap *most = &self->leaps[WITH_AIR_JUMPS];
    return ldg_in_pixels(most->reach) +
           fmax(ldg_in_pixels(most->braking), ldg_in_pixels(self->movement.width) / 2);
}

/* A level line from `x` to the right of all the jumps, with its text there. */
static void draw_height(LdgJumpDiagram *self, cairo_t *cr, LdgView view, double x, double height,
                        const char *name)
{
    LdgVector end = ldg_view_from_world(view, (LdgVector){right_end(self), -height});
    line_to(cr, view, x, height);
    cairo_line_to(cr, end.x + 6, end.y);
    ldg_pen_set_color(cr, ink(0x48));
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    self->lowest_text = fmax(end.y, self->lowest_text + 17);
    draw_length(self, cr, (LdgVector){end.x + 10, self->lowest_text}, 0, name, height);
}

static double peak_x(const LdgLeap *leap)
{
    return ldg_in_pixels(place_at(leap, leap->peak).x);
}

/* The highest that it catches, beside its box at the peak. */
static void draw_ledge(LdgJumpDiagram *self, cairo_t *cr, LdgView view)
{
    double x = peak_x(&self->leaps[WITH_AIR_JUMPS]) + ldg_in_pixels(self->movement.width) / 2;
    draw_height(self, cr, view, x, grab_height(self), _("grab"));
    LdgVector corner = ldg_view_from_world(view, (LdgVector){x, -grab_height(self)});
    cairo_rectangle(cr, round(corner.x) + 1, round(corner.y), 26, 7);
    ldg_pen_set_color(cr, GRAB);
    cairo_fill(cr);
}

static void draw_jumps(LdgJumpDiagram *self, cairo_t *cr, LdgView view)
{
    const LdgLeap *running = &self->leaps[RUNNING], *most = &self->leaps[WITH_AIR_JUMPS];
    double reach = ldg_in_pixels(running->reach), furthest = ldg_in_pixels(most->reach);
    self->lowest_text = -HUGE_VAL;
    if (grab_height(self) > 0)
        draw_ledge(self, cr, view);
    if (most->height > running->height) {
        draw_height(self, cr, view, peak_x(most), ldg_in_pixels(most->height), _("air jumps"));
        draw_arc(cr, view, most, AIR_JUMPS, false);
    }
    draw_height(self, cr, view, peak_x(running), ldg_in_pixels(running->height), NULL);
    draw_span(self, cr, view, 0, reach, 0.5, NULL);
    if (running->run_up > 0) {
        double run_up = ldg_in_pixels(running->run_up);
        draw_span(self, cr, view, -run_up, run_up, 1, _("run-up"));
        draw_span(self, cr, view, furthest, ldg_in_pixels(most->braking), 0, _("braking"));
    }
    draw_body(self, cr, view, peak_x(most), ldg_in_pixels(most->height));
    draw_body(self, cr, view, furthest, 0);
    for (int i = LOWEST; i >= RUNNING; i--)
        draw_arc(cr, view, &self->leaps[i], LDG_ACCENT, i != RUNNING);
}

/* Behind the figure, the highest step and then the steepest slope. */
static void draw_ground(const LdgJumpDiagram *self, cairo_t *cr, LdgView view, int width,
                        int height)
{
    double wide = ldg_in_pixels(self->movement.width),
           step = ldg_in_pixels(self->movement.step_height);
    double slope = self->movement.max_slope * G_PI / 180 / LDG_DEGREE,
           run = ldg_in_pixels(self->movement.height);
    double start = -ldg_in_pixels(self->leaps[RUNNING].run_up);
    line_to(cr, view, start - wide, 0);
    line_to(cr, view, start - wide, step);
    line_to(cr, view, start - 2 * wide, step);
    line_to(cr, view, start - 2 * wide - run * cos(slope), step + run * sin(slope));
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
    double left = -ldg_in_pixels(self->leaps[RUNNING].run_up) - 2 * wide - tall,
           right = right_end(self);
    double top =
        ldg_in_pixels(MAX(self->leaps[WITH_AIR_JUMPS].height, self->movement.step_height)) + tall;
    double scale = fmin((width - 7 * MARGIN) / (right - left), (height - 1.5 * MARGIN) / top);
    scale = CLAMP(scale, 1e-6, LARGEST_SCALE);
    return (LdgView){
        {(left + right - (width - 4 * MARGIN) / scale) / 2, -(height - MARGIN) / scale}, scale};
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data G_GNUC_UNUSED)
{
    LdgJumpDiagram *self = LDG_JUMP_DIAGRAM(area);
    if (!self->leaps[RUNNING].flight)
        return;
    LdgView view = fit(self, width, height);
    draw_ground(self, cr, view, width, height);
    LdgPoint start = {-self->leaps[RUNNING].run_up, 0};
    draw_body(self, cr, view, ldg_in_pixels(start.x), 0);
    if (self->leaps[RUNNING].height > 0)
        draw_jumps(self, cr, view);
    if (!self->art)
        return;
    g_autofree LdgPose *pose =
        ldg_pose_standing(self->art->animation, &self->movement, self->color, start);
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    ldg_draw_pose(cr, pose, self->pictures, ldg_default_look(self->filter, density), view);
}

static void finalize(GObject *object)
{
    LdgJumpDiagram *self = LDG_JUMP_DIAGRAM(object);
    drop_art(self);
    for (int i = 0; i < LEAP_COUNT; i++)
        ldg_leap_clear(&self->leaps[i]);
    G_OBJECT_CLASS(ldg_jump_diagram_parent_class)->finalize(object);
}

static void ldg_jump_diagram_class_init(LdgJumpDiagramClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ldg_jump_diagram_init(LdgJumpDiagram *self)
{
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
