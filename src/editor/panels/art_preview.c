/* The feet are at the origin, and lengths are px of the world until `view` is applied. */
#include "art_preview.h"

#include "definition_art.h"
#include "fixed.h"
#include "follow.h"
#include "handles.h"
#include "messages.h"
#include "puppet.h"

#include <adwaita.h>
#include <math.h>

#define GROUND 34.0   /* of the widget's height */
#define HEADROOM 1.25 /* since clips reach further than the rest pose */
#define MARK_GAP 40.0 /* between the ground's marks, in the widget */
#define REST 0.6      /* s before a clip that does not loop plays again */

struct _LdgArtPreview {
    GtkDrawingArea parent_instance;
    LdgArt *art;
    LdgPictures *pictures;
    LdgMovement movement;
    LdgPlacement placement;
    LdgColor color;
    LdgFilter filter;
    LdgPoint offset;
    double top, side; /* how far up and sideways the body or the resting art reaches */

    uint32_t clip;
    LdgFixed speed;
    double clock; /* s for which it has played */
    gint64 last_frame;
    guint ticker;
    bool is_paused;

    bool is_dragged;
    LdgVector pressed_at, dragged_by; /* in the widget */
};

G_DEFINE_FINAL_TYPE(LdgArtPreview, ldg_art_preview, GTK_TYPE_DRAWING_AREA)

static guint shifted_signal;

/* ---- What shows ---- */

static void measure(LdgArtPreview *self)
{
    LdgBox art = ldg_clip_bounds(self->art->animation, self->placement, LDG_NO_INDEX);
    if (ldg_box_is_empty(art))
        art = (LdgBox){0};
    self->top = ldg_in_pixels(MAX(self->movement.height, -art.top));
    self->side = ldg_in_pixels(MAX(self->movement.width, MAX(-art.left, art.right)));
}

void ldg_art_preview_show(LdgArtPreview *self, LdgSession *session, uint32_t index)
{
    const LdgDocument *document = ldg_session_get_document(session);
    const LdgKind *kind = g_ptr_array_index(document->kinds, index);
    LdgArt *art = ldg_kind_dup_art(document, kind);
    LdgPictures *pictures = ldg_pictures_ref(ldg_session_get_pictures(session));
    g_clear_pointer(&self->art, ldg_art_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    self->art = art;
    self->pictures = pictures;
    self->movement = kind->movement;
    self->placement = ldg_animation_place(art->animation, &kind->movement, (LdgPoint){0}, 1);
    self->placement.dye = self->color = kind->color;
    self->filter = document->filter;
    self->offset = kind->animation.offset;
    measure(self);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), art->origin == LDG_ART_READ ? "move" : NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ldg_art_preview_play(LdgArtPreview *self, uint32_t clip, LdgFixed speed)
{
    if (clip != self->clip)
        self->clock = 0;
    self->clip = clip;
    self->speed = speed;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *frames, void *data G_GNUC_UNUSED)
{
    LdgArtPreview *self = LDG_ART_PREVIEW(widget);
    gint64 now = gdk_frame_clock_get_frame_time(frames);
    if (self->last_frame)
        self->clock += (double)(now - self->last_frame) / G_USEC_PER_SEC;
    self->last_frame = now;
    gtk_widget_queue_draw(widget);
    return G_SOURCE_CONTINUE;
}

static void keep_time(LdgArtPreview *self)
{
    bool rests = self->is_paused || !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->ticker)
        gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->ticker);
    self->last_frame = 0;
    self->ticker = rests ? 0 : gtk_widget_add_tick_callback(GTK_WIDGET(self), on_frame, NULL, NULL);
}

void ldg_art_preview_set_paused(LdgArtPreview *self, bool is_paused)
{
    self->is_paused = is_paused;
    keep_time(self);
}

/* ---- Drawing ---- */

static double get_distance(const LdgArtPreview *self)
{
    return self->clock * ldg_in_pixels(self->speed);
}

static LdgTime get_time(const LdgArtPreview *self, uint32_t clip)
{
    const LdgAnimation *animation = self->art->animation;
    LdgClipInfo info = ldg_animation_clip(animation, clip);
    double stride = ldg_in_pixels(ldg_clip_stride(animation, clip, &self->movement));
    if (self->speed > 0 && stride > 0)
        return ldg_clip_time_at_stride(animation, clip,
                                       (float)fmod(get_distance(self) / stride, 1));
    double period = (double)info.duration / LDG_SECOND + (info.loops ? 0 : REST);
    return period > 0 ? (LdgTime)fmin(fmod(self->clock, period) * LDG_SECOND, info.duration) : 0;
}

static LdgView get_view(LdgArtPreview *self)
{
    double width = gtk_widget_get_width(GTK_WIDGET(self));
    double height = fmax(gtk_widget_get_height(GTK_WIDGET(self)) - GROUND, 1);
    double scale =
        fmin(height / (self->top * HEADROOM), fmax(width, 1) / (2 * self->side * HEADROOM));
    return (LdgView){{-round(width / 2) / scale, -height / scale}, scale};
}

/* By whole pixels of the art, which may be mirrored. */
static LdgPoint get_shift(LdgArtPreview *self)
{
    double scale = get_view(self).scale;
    LdgMatrix matrix = self->placement.matrix;
    double x = round(self->dragged_by.x / scale / fabs((double)matrix.a));
    double y = round(self->dragged_by.y / scale / fabs((double)matrix.d));
    return (LdgPoint){ldg_clamp(llround(x * LDG_PIXEL), -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT),
                      ldg_clamp(llround(y * LDG_PIXEL), -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT)};
}

static void draw_ground(LdgArtPreview *self, cairo_t *cr, int width, int height)
{
    LdgColor ink = adw_style_manager_get_dark(adw_style_manager_get_default()) ? 0xffffff00 : 0;
    double level = height - GROUND;
    cairo_rectangle(cr, 0, level, width, GROUND);
    ldg_pen_set_color(cr, ink | 0x1c);
    cairo_fill(cr);
    double passed = fmod(get_distance(self) * get_view(self).scale, MARK_GAP);
    for (int i = 0; i * MARK_GAP - passed < width; i++)
        cairo_rectangle(cr, i * MARK_GAP - passed, level, 2, 6);
    ldg_pen_set_color(cr, ink | 0x48);
    cairo_fill(cr);
}

/* Over the art, which is often wider. */
static void draw_body(LdgArtPreview *self, cairo_t *cr, LdgView view)
{
    LdgFixed half = self->movement.width / 2, top = -self->movement.height;
    const LdgPoint box[] = {{-half, top}, {half, top}, {half, 0}, {-half, 0}};
    ldg_add_outline(cr, view, box, G_N_ELEMENTS(box), true);
    ldg_pen_stroke_cased(cr, self->color | 0xff, 1, 0x14101c40, 0.5);
}

static void draw_art(LdgArtPreview *self, cairo_t *cr, LdgView view)
{
    const LdgAnimation *animation = self->art->animation;
    LdgPlacement placement = self->placement;
    LdgPoint shift = get_shift(self);
    placement.matrix.x += (float)ldg_in_pixels(shift.x) * fabsf(placement.matrix.a);
    placement.matrix.y += (float)ldg_in_pixels(shift.y) * fabsf(placement.matrix.d);
    bool plays = self->clip < ldg_animation_rig(animation).clip_count;
    g_autofree LdgPose *pose =
        ldg_pose_clip(animation, placement, plays ? self->clip : LDG_NO_INDEX,
                      plays ? get_time(self, self->clip) : 0);
    g_autoptr(LdgPuppet) puppet = ldg_puppet_new(pose, self->pictures);
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    ldg_draw_puppet(cr, puppet, ldg_default_look(self->filter, density), view);
}

static LdgPoint get_offset(LdgArtPreview *self)
{
    LdgPoint shift = get_shift(self);
    return (LdgPoint){self->offset.x + shift.x, self->offset.y + shift.y};
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data G_GNUC_UNUSED)
{
    LdgArtPreview *self = LDG_ART_PREVIEW(area);
    if (!self->art)
        return;
    LdgView view = get_view(self);
    draw_ground(self, cr, width, height);
    draw_art(self, cr, view);
    draw_body(self, cr, view);
    LdgVector pointer = {self->pressed_at.x + self->dragged_by.x,
                         self->pressed_at.y + self->dragged_by.y};
    if (self->is_dragged)
        ldg_draw_label(cr, pointer, _("Offset %.10g, %.10g"), ldg_label_number(get_offset(self).x),
                       ldg_label_number(get_offset(self).y));
}

/* ---- Dragging. Only its end is an edit, since each offset is baked anew ---- */

static void on_press(LdgArtPreview *self, double x, double y)
{
    self->is_dragged = self->art && self->art->origin == LDG_ART_READ;
    self->pressed_at = (LdgVector){x, y};
}

static void on_drag(LdgArtPreview *self, double x, double y)
{
    if (self->is_dragged)
        self->dragged_by = (LdgVector){x, y};
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

bool ldg_art_preview_cancel(LdgArtPreview *self)
{
    bool was_dragged = self->is_dragged;
    self->is_dragged = false;
    self->dragged_by = (LdgVector){0};
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return was_dragged;
}

static void on_release(LdgArtPreview *self)
{
    if (!self->is_dragged)
        return;
    LdgPoint offset = get_offset(self);
    ldg_art_preview_cancel(self);
    g_signal_emit(self, shifted_signal, 0, offset.x, offset.y);
}

static void finalize(GObject *object)
{
    LdgArtPreview *self = LDG_ART_PREVIEW(object);
    g_clear_pointer(&self->art, ldg_art_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    G_OBJECT_CLASS(ldg_art_preview_parent_class)->finalize(object);
}

static void ldg_art_preview_class_init(LdgArtPreviewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
    shifted_signal = g_signal_new("shifted", LDG_TYPE_ART_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
}

static void ldg_art_preview_init(LdgArtPreview *self)
{
    self->clip = LDG_NO_INDEX;
    g_signal_connect_after(self, "map", G_CALLBACK(keep_time), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(keep_time), NULL);
    GtkGesture *drag = gtk_gesture_drag_new();
    ldg_follow(drag, "drag-begin", on_press, self);
    ldg_follow(drag, "drag-update", on_drag, self);
    ldg_follow(drag, "drag-end", on_release, self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
