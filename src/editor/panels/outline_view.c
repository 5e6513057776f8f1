#include "outline_view.h"

#include "compile.h"
#include "fixed.h"
#include "follow.h"
#include "handles.h"
#include "messages.h"
#include "picking.h"
#include "puppet.h"

#include <math.h>

#define MARGIN 28.0
#define CHECKER 12
#define BORDER_COLOR 0xffb02effU
#define FILL_COLOR 0x3d9bff20U

typedef enum {
    PART_NONE,
    PART_POINT,
    PART_EDGE,
    PART_BORDER
} PartSort;

typedef struct {
    PartSort sort;
    guint index; /* borders count as in an LdgBox: left, top, right, bottom */
} Part;

struct _LdgOutlineView {
    GtkDrawingArea parent_instance;
    LdgSession *session;
    uint32_t model;
    LdgSheet *sheet;
    LdgLevel *specimen; /* one object of it, if that is animated */
    guint ticker;
    LdgVector pointer, pressed_at;
    Part hovered, held;
    bool has_moved;
    GArray *held_outline; /* LdgPoint: as it was at the press, with any point that that added */
    GArray *drawn;        /* LdgPoint, while a new outline is drawn; otherwise NULL */
};

G_DEFINE_FINAL_TYPE(LdgOutlineView, ldg_outline_view, GTK_TYPE_DRAWING_AREA)

static const LdgModel *get_model(LdgOutlineView *self)
{
    return g_ptr_array_index(ldg_session_get_document(self->session)->models, self->model);
}

static bool has_picture(const LdgModel *model)
{
    return model->image || model->animation.file;
}

static LdgView get_view(LdgOutlineView *self)
{
    double width = gtk_widget_get_width(GTK_WIDGET(self));
    double height = gtk_widget_get_height(GTK_WIDGET(self));
    LdgPoint size = get_model(self)->size;
    double scale = MIN(MAX(width - 2 * MARGIN, 1) / ldg_in_pixels(MAX(size.x, 1)),
                       MAX(height - 2 * MARGIN, 1) / ldg_in_pixels(MAX(size.y, 1)));
    return (LdgView){{-width / 2 / scale, -height / 2 / scale}, scale};
}

/* No points if it does not collide, and is not drawn as its outline either. */
static GArray *dup_outline(const LdgModel *model)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    LdgBox box = ldg_model_get_box(model);
    LdgPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    if (model->collision == LDG_COLLISION_NONE && has_picture(model))
        return points;
    return model->outline_count > 0
               ? g_array_append_vals(points, model->outline, model->outline_count)
               : g_array_append_vals(points, corners, 4);
}

/* Each reaches beyond the picture, where its handle is. */
static void locate_border(LdgOutlineView *self, guint index, LdgVector ends[2])
{
    LdgBox box = ldg_model_get_box(get_model(self)), borders = get_model(self)->borders;
    LdgFixed x = index == 0 ? box.left + borders.left : box.right - borders.right;
    LdgFixed y = index == 1 ? box.top + borders.top : box.bottom - borders.bottom;
    bool upright = index % 2 == 0;
    ends[0] = ldg_view_from_point(get_view(self),
                                  upright ? (LdgPoint){x, box.top} : (LdgPoint){box.left, y});
    ends[1] = ldg_view_from_point(get_view(self),
                                  upright ? (LdgPoint){x, box.bottom} : (LdgPoint){box.right, y});
    *(upright ? &ends[0].y : &ends[0].x) -= MARGIN / 2;
    *(upright ? &ends[1].y : &ends[1].x) += MARGIN / 2;
}

static LdgVector locate_point(LdgOutlineView *self, const GArray *points, guint index)
{
    return ldg_view_from_point(get_view(self),
                               g_array_index(points, LdgPoint, index % points->len));
}

static Part find_part(LdgOutlineView *self, LdgVector point)
{
    g_autoptr(GArray) outline = dup_outline(get_model(self));
    for (guint i = 0; i < outline->len; i++)
        if (ldg_hits_handle(locate_point(self, outline, i), point))
            return (Part){PART_POINT, i};
    for (guint i = 0; get_model(self)->scaling == LDG_SCALING_NINE_SLICE && i < 4; i++) {
        LdgVector ends[2];
        locate_border(self, i, ends);
        if (ldg_distance_to_line(point, ends[0], ends[1]) <= LDG_HANDLE_REACH)
            return (Part){PART_BORDER, i};
    }
    for (guint i = 0; i < outline->len; i++)
        if (ldg_distance_to_line(point, locate_point(self, outline, i),
                                 locate_point(self, outline, i + 1)) <= LDG_HANDLE_REACH)
            return (Part){PART_EDGE, i};
    return (Part){PART_NONE, 0};
}

/* ---- Drawing ---- */

static void draw_checkers(cairo_t *cr, int width, int height)
{
    cairo_set_source_rgb(cr, 0.45, 0.46, 0.48);
    cairo_paint(cr);
    for (int y = 0; y < height; y += CHECKER)
        for (int x = y % (2 * CHECKER); x < width; x += 2 * CHECKER)
            cairo_rectangle(cr, x, y, CHECKER, CHECKER);
    cairo_set_source_rgb(cr, 0.49, 0.5, 0.52);
    cairo_fill(cr);
}

static int64_t get_tick(LdgOutlineView *self)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(self));
    return gdk_frame_clock_get_frame_time(clock) * LDG_TICKS_PER_SECOND / G_USEC_PER_SEC;
}

static void draw_animation(LdgOutlineView *self, cairo_t *cr)
{
    const LdgContents *contents = ldg_level_contents(self->specimen);
    g_autoptr(LdgPuppet) puppet = ldg_puppet_of_object(contents->animated_objects, get_tick(self),
                                                       ldg_session_get_pictures(self->session));
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    ldg_draw_puppet(cr, puppet, ldg_default_look(contents->filter, density), get_view(self));
}

static void draw_picture(LdgOutlineView *self, cairo_t *cr)
{
    const LdgModel *model = get_model(self);
    LdgView view = get_view(self);
    LdgBox box = ldg_model_get_box(model);
    LdgVector corner = ldg_view_from_point(view, (LdgPoint){box.left, box.top});
    double width = ldg_in_pixels(model->size.x) * view.scale;
    double height = ldg_in_pixels(model->size.y) * view.scale;
    cairo_save(cr);
    cairo_translate(cr, corner.x, corner.y);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.15);
    cairo_fill(cr);
    if (self->sheet && !self->specimen)
        ldg_paint_frame(cr, self->sheet, ldg_model_get_frame(model), width, height);
    cairo_restore(cr);
    if (self->specimen)
        draw_animation(self, cr);
}

static LdgHandleState get_state(LdgOutlineView *self, PartSort sort, guint index)
{
    Part part = self->held.sort ? self->held : self->hovered;
    if (part.sort != sort || part.index != index)
        return LDG_HANDLE_PLAIN;
    return self->held.sort ? LDG_HANDLE_SELECTED : LDG_HANDLE_HOVERED;
}

static void draw_borders(LdgOutlineView *self, cairo_t *cr)
{
    for (guint i = 0; i < 4; i++) {
        LdgVector ends[2];
        locate_border(self, i, ends);
        ldg_add_lines(cr, ends, 2, false);
        ldg_pen_stroke_cased(cr, BORDER_COLOR, 1, 0x00000080, 1);
        ldg_draw_round_handle(cr, ends[i / 2], get_state(self, PART_BORDER, i));
    }
    LdgBox borders = get_model(self)->borders;
    LdgFixed widths[] = {borders.left, borders.top, borders.right, borders.bottom};
    if (self->held.sort == PART_BORDER)
        ldg_draw_label(cr, self->pointer, _("%.10g px"),
                       ldg_label_number(widths[self->held.index]));
}

static void draw_outline(LdgOutlineView *self, cairo_t *cr, const GArray *outline)
{
    const LdgModel *model = get_model(self);
    ldg_add_outline(cr, get_view(self), (LdgPoint *)outline->data, outline->len, true);
    ldg_pen_set_color(cr, has_picture(model) ? FILL_COLOR : model->color);
    cairo_fill_preserve(cr);
    ldg_stroke_outline(cr, LDG_OUTLINE_PLAIN);
    for (guint i = 0; i < outline->len; i++)
        ldg_draw_square_handle(cr, locate_point(self, outline, i), get_state(self, PART_POINT, i));
    if (!self->held.sort && self->hovered.sort == PART_EDGE)
        ldg_draw_round_handle(cr, self->pointer, LDG_HANDLE_HOVERED);
}

static void draw_new_outline(LdgOutlineView *self, cairo_t *cr)
{
    const GArray *drawn = self->drawn;
    if (drawn->len == 0)
        return;
    LdgVector next[] = {locate_point(self, drawn, drawn->len - 1), self->pointer};
    ldg_draw_outline(cr, get_view(self), (LdgPoint *)drawn->data, drawn->len, false,
                     LDG_OUTLINE_PLAIN);
    ldg_add_lines(cr, next, 2, false);
    ldg_stroke_outline(cr, LDG_OUTLINE_GUIDE);
    for (guint i = 0; i < drawn->len; i++)
        ldg_draw_square_handle(cr, locate_point(self, drawn, i),
                               i == 0 ? LDG_HANDLE_SELECTED : LDG_HANDLE_PLAIN);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data G_GNUC_UNUSED)
{
    LdgOutlineView *self = LDG_OUTLINE_VIEW(area);
    g_autoptr(GArray) outline = dup_outline(get_model(self));
    draw_checkers(cr, width, height);
    draw_picture(self, cr);
    if (self->drawn) {
        draw_new_outline(self, cr);
        return;
    }
    if (outline->len > 0)
        draw_outline(self, cr, outline);
    if (get_model(self)->scaling == LDG_SCALING_NINE_SLICE)
        draw_borders(self, cr);
}

/* ---- The pointer ---- */

/* On a whole pixel from the model's corner, unless Ctrl is held. */
static LdgPoint get_place(LdgOutlineView *self, void *controller)
{
    LdgPoint place = ldg_place_at(get_view(self), self->pointer);
    LdgBox box = ldg_model_get_box(get_model(self));
    if (gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK)
        return place;
    return (LdgPoint){box.left + (LdgFixed)lround(ldg_in_pixels(place.x - box.left)) * LDG_PIXEL,
                      box.top + (LdgFixed)lround(ldg_in_pixels(place.y - box.top)) * LDG_PIXEL};
}

static LdgEdit *edit_outline(LdgOutlineView *self, const GArray *points)
{
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_outline_model(edit, self->model, (LdgPoint *)points->data, points->len);
    return edit;
}

static void move_border(LdgOutlineView *self, LdgPoint place)
{
    const LdgModel *model = get_model(self);
    LdgBox box = ldg_model_get_box(model), borders = model->borders;
    switch (self->held.index) {
    case 0:
        borders.left = MIN(place.x, box.right - borders.right) - box.left;
        break;
    case 1:
        borders.top = MIN(place.y, box.bottom - borders.bottom) - box.top;
        break;
    case 2:
        borders.right = box.right - place.x;
        break;
    default:
        borders.bottom = box.bottom - place.y;
    }
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_model_borders(edit, self->model, borders);
    ldg_session_preview(self->session, edit);
}

static void add_drawn_point(LdgOutlineView *self, LdgPoint place)
{
    GArray *drawn = self->drawn;
    bool repeats = drawn->len > 0 &&
                   (ldg_hits_handle(locate_point(self, drawn, 0), self->pointer) ||
                    ldg_hits_handle(locate_point(self, drawn, drawn->len - 1), self->pointer));
    if (!repeats) {
        g_array_append_val(drawn, place);
    } else if (drawn->len >= 3) {
        LdgEdit *edit = edit_outline(self, drawn);
        ldg_edit_make_model_collide(edit, self->model);
        ldg_outline_view_cancel(self);
        ldg_session_commit(self->session, edit, _("Draw Outline"));
    }
}

static void on_press(LdgOutlineView *self, double x, double y, GtkGesture *gesture)
{
    self->pointer = self->pressed_at = (LdgVector){x, y};
    self->has_moved = false;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
    LdgPoint place = get_place(self, gesture);
    if (self->drawn) {
        add_drawn_point(self, place);
        return;
    }
    self->held = find_part(self, self->pointer);
    g_clear_pointer(&self->held_outline, g_array_unref);
    self->held_outline = dup_outline(get_model(self));
    if (self->held.sort == PART_EDGE) {
        self->held = (Part){PART_POINT, self->held.index + 1};
        g_array_insert_val(self->held_outline, self->held.index, place);
        self->has_moved = true;
        ldg_session_preview(self->session, edit_outline(self, self->held_outline));
    }
}

static void on_drag(LdgOutlineView *self, double x, double y, GtkGesture *gesture)
{
    self->pointer = (LdgVector){self->pressed_at.x + x, self->pressed_at.y + y};
    self->has_moved |= hypot(x, y) > 2;
    if (self->has_moved && self->held.sort == PART_BORDER) {
        move_border(self, get_place(self, gesture));
    } else if (self->has_moved && self->held.sort == PART_POINT) {
        g_array_index(self->held_outline, LdgPoint, self->held.index) = get_place(self, gesture);
        ldg_session_preview(self->session, edit_outline(self, self->held_outline));
    }
}

static void on_release(LdgOutlineView *self)
{
    PartSort sort = self->held.sort;
    self->held.sort = self->hovered.sort = PART_NONE;
    if (sort != PART_NONE && self->has_moved)
        ldg_session_keep_preview(self->session,
                                 sort == PART_BORDER ? _("Move Border") : _("Edit Outline"));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_secondary_press(LdgOutlineView *self, int clicks G_GNUC_UNUSED, double x, double y)
{
    g_autoptr(GArray) outline = dup_outline(get_model(self));
    Part part = find_part(self, (LdgVector){x, y});
    if (self->drawn && self->drawn->len > 0)
        g_array_set_size(self->drawn, self->drawn->len - 1);
    else if (!self->drawn && !self->held.sort && part.sort == PART_POINT && outline->len > 3)
        ldg_session_commit(self->session,
                           edit_outline(self, g_array_remove_index(outline, part.index)),
                           _("Edit Outline"));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_motion(LdgOutlineView *self, double x, double y)
{
    self->pointer = (LdgVector){x, y};
    self->hovered = find_part(self, self->pointer);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED,
                         void *data G_GNUC_UNUSED)
{
    gtk_widget_queue_draw(widget);
    return G_SOURCE_CONTINUE;
}

static void animate(LdgOutlineView *self)
{
    g_clear_pointer(&self->specimen, ldg_level_free);
    if (get_model(self)->animation.file) {
        g_autoptr(LdgDocument) specimen = ldg_specimen_of_model(
            ldg_session_get_document(self->session), self->model, LDG_SCALE_ONE, LDG_SCALE_ONE);
        g_autoptr(LdgLevel) level = ldg_document_compile(specimen, NULL);
        if (level && ldg_level_contents(level)->animated_object_count > 0)
            self->specimen = g_steal_pointer(&level);
    }
    if (self->ticker)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->ticker);
    self->ticker =
        self->specimen ? gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL) : 0;
}

void ldg_outline_view_show(LdgOutlineView *self, LdgSession *session, uint32_t model,
                           const LdgSheet *sheet)
{
    g_set_object(&self->session, session);
    self->model = model;
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    self->sheet = sheet ? ldg_sheet_ref(sheet) : NULL;
    animate(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ldg_outline_view_start_drawing(LdgOutlineView *self)
{
    ldg_outline_view_cancel(self);
    self->drawn = g_array_new(FALSE, FALSE, sizeof(LdgPoint));
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "crosshair");
}

bool ldg_outline_view_cancel(LdgOutlineView *self)
{
    bool was_held = self->held.sort != PART_NONE, was_busy = was_held || self->drawn;
    self->held.sort = PART_NONE;
    g_clear_pointer(&self->drawn, g_array_unref);
    gtk_widget_set_cursor(GTK_WIDGET(self), NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (was_held)
        ldg_session_drop_preview(self->session);
    return was_busy;
}

static void finalize(GObject *object)
{
    LdgOutlineView *self = LDG_OUTLINE_VIEW(object);
    g_clear_object(&self->session);
    g_clear_pointer(&self->sheet, ldg_sheet_unref);
    g_clear_pointer(&self->specimen, ldg_level_free);
    g_clear_pointer(&self->held_outline, g_array_unref);
    g_clear_pointer(&self->drawn, g_array_unref);
    G_OBJECT_CLASS(ldg_outline_view_parent_class)->finalize(object);
}

static void ldg_outline_view_class_init(LdgOutlineViewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void ldg_outline_view_init(LdgOutlineView *self)
{
    GtkGesture *drag = gtk_gesture_drag_new(), *secondary = gtk_gesture_click_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(secondary), GDK_BUTTON_SECONDARY);
    ldg_follow(drag, "drag-begin", on_press, self);
    ldg_follow(drag, "drag-update", on_drag, self);
    ldg_follow(drag, "drag-end", on_release, self);
    ldg_follow(secondary, "pressed", on_secondary_press, self);
    ldg_follow(motion, "motion", on_motion, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(secondary));
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
