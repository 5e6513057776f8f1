#include "import_preview.h"

#include "cast.h"
#include "collision_overlay.h"
#include "follow.h"
#include "item_geometry.h"

#define VEIL 0x00000040U /* over the art, so that what collides stands out */
#define MARKER_COLOR 0xffffffffU
#define CHARACTER_COLOR 0xff5fd2ffU
#define PLAYER_COLOR 0x5fffa0ffU
#define LEAST_MARK 3.0

/* A picture of a sketch, or the order for one. */
typedef struct {
    LdgSketch *sketch;
    LdgCamera camera;
    cairo_surface_t *image;
} Shot;

struct _LdgImportPreview {
    GtkDrawingArea parent_instance;
    LdgSketch *sketch;
    LdgCamera camera, dragged;
    LdgVector pointer;
    Shot *shot; /* the latest, or NULL */
    bool is_moved, is_drawing;
};

G_DEFINE_FINAL_TYPE(LdgImportPreview, ldg_import_preview, GTK_TYPE_DRAWING_AREA)

/* ---- On a thread ---- */

static void free_shot(void *data)
{
    g_autofree Shot *shot = data;
    ldg_sketch_unref(shot->sketch);
    cairo_surface_destroy(shot->image);
}

static LdgColor get_color(const LdgItem *item)
{
    if (item->type == LDG_ITEM_MARKER)
        return MARKER_COLOR;
    return item->character->patrol.enabled ? CHARACTER_COLOR : PLAYER_COLOR;
}

static void draw_marks(cairo_t *cr, const LdgDocument *document, LdgItemType type, LdgView view)
{
    g_autoptr(GPtrArray) items = ldg_document_list_items(document, type);
    for (guint i = 0; i < items->len; i++) {
        const LdgItem *item = items->pdata[i];
        LdgArea area = ldg_view_from_box(view, ldg_item_bounds(document, item));
        double width = MAX(area.right - area.left, LEAST_MARK),
               height = MAX(area.bottom - area.top, LEAST_MARK);
        cairo_rectangle(cr, (area.left + area.right - width) / 2,
                        (area.top + area.bottom - height) / 2, width, height);
        ldg_pen_set_color(cr,
                          (get_color(item) & 0xffffff00) | (type == LDG_ITEM_MARKER ? 0x20 : 0x90));
        cairo_fill_preserve(cr);
        ldg_pen_stroke_cased(cr, get_color(item), 1.5, 0x000000a0, 1);
    }
}

static void take_shot(GTask *task, void *source G_GNUC_UNUSED, void *data,
                      GCancellable *cancellable G_GNUC_UNUSED)
{
    Shot *shot = data;
    const LdgDocument *document = shot->sketch->document;
    LdgCamera camera = shot->camera;
    shot->image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)camera.size.x * camera.density,
                                   (int)camera.size.y * camera.density);
    ldg_draw_background(shot->image, &document->background, ldg_camera_pixel_view(camera));
    for (uint32_t i = 0; i < document->layers->len; i++)
        ldg_sketch_draw_layers(shot->sketch, i, 1, shot->image,
                               ldg_sketch_pixel_view(shot->sketch, i, camera));
    cairo_surface_set_device_scale(shot->image, camera.density, camera.density);
    cairo_t *cr = cairo_create(shot->image);
    ldg_pen_set_color(cr, VEIL);
    cairo_paint(cr);
    ldg_draw_collision(cr, shot->sketch, ldg_camera_view(camera));
    draw_marks(cr, document, LDG_ITEM_MARKER, ldg_camera_view(camera));
    draw_marks(cr, document, LDG_ITEM_CHARACTER, ldg_camera_view(camera));
    cairo_destroy(cr);
    g_task_return_pointer(task, shot, free_shot);
}

/* ---- Drawing ---- */

static void on_shot(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgImportPreview *self = LDG_IMPORT_PREVIEW(source);
    g_clear_pointer(&self->shot, free_shot);
    self->shot = g_task_propagate_pointer(G_TASK(result), NULL);
    self->is_drawing = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void order_shot(LdgImportPreview *self)
{
    Shot *shot = g_new(Shot, 1);
    *shot = (Shot){ldg_sketch_ref(self->sketch), self->camera, NULL};
    self->is_drawing = true;
    g_autoptr(GTask) task = g_task_new(self, NULL, on_shot, NULL);
    g_task_set_task_data(task, shot, NULL);
    g_task_run_in_thread(task, take_shot);
}

/* The last picture stands in, moved to where the camera has gone. */
static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data G_GNUC_UNUSED)
{
    LdgImportPreview *self = LDG_IMPORT_PREVIEW(area);
    if (!self->sketch)
        return;
    self->camera.size = (LdgVector){width, height};
    self->camera.density = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    if (!self->is_moved)
        self->camera = ldg_camera_fit(self->camera, ldg_sketch_bounds(self->sketch));
    const Shot *shot = self->shot;
    if (!self->is_drawing &&
        (!shot || shot->sketch != self->sketch || !ldg_camera_equal(shot->camera, self->camera)))
        order_shot(self);
    if (!shot)
        return;
    LdgView then = ldg_camera_view(shot->camera), now = ldg_camera_view(self->camera);
    LdgVector corner = ldg_view_from_world(now, then.origin);
    cairo_translate(cr, corner.x, corner.y);
    cairo_scale(cr, now.scale / then.scale, now.scale / then.scale);
    cairo_set_source_surface(cr, shot->image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
}

void ldg_import_preview_show(LdgImportPreview *self, const LdgSketch *sketch)
{
    G_GNUC_UNUSED g_autoptr(LdgSketch) old = self->sketch;
    self->sketch = sketch ? ldg_sketch_ref(sketch) : NULL;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ldg_import_preview_fit(LdgImportPreview *self)
{
    self->is_moved = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* ---- Moving ---- */

static void move_to(LdgImportPreview *self, LdgCamera camera)
{
    self->camera = camera;
    self->is_moved = self->shot != NULL;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_motion(LdgImportPreview *self, double x, double y)
{
    self->pointer = (LdgVector){x, y};
}

static gboolean on_scroll(LdgImportPreview *self, double x, double y,
                          GtkEventControllerScroll *wheel)
{
    bool in_notches = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL;
    move_to(self,
            ldg_camera_scroll(self->camera,
                              (LdgScroll){{x, y}, in_notches, true, false, false, self->pointer}));
    return GDK_EVENT_STOP;
}

static void on_drag_begin(LdgImportPreview *self)
{
    self->dragged = self->camera;
}

static void on_drag_update(LdgImportPreview *self, double x, double y)
{
    move_to(self, ldg_camera_pan(self->dragged, (LdgVector){x, y}));
}

/* ---- The type ---- */

static void finalize(GObject *object)
{
    LdgImportPreview *self = LDG_IMPORT_PREVIEW(object);
    g_clear_pointer(&self->sketch, ldg_sketch_unref);
    g_clear_pointer(&self->shot, free_shot);
    G_OBJECT_CLASS(ldg_import_preview_parent_class)->finalize(object);
}

static void ldg_import_preview_class_init(LdgImportPreviewClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void ldg_import_preview_init(LdgImportPreview *self)
{
    self->camera = (LdgCamera){.zoom = 1, .size = {1, 1}, .density = 1};
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    ldg_follow(motion, "motion", on_motion, self);
    ldg_follow(wheel, "scroll", on_scroll, self);
    ldg_follow(drag, "drag-begin", on_drag_begin, self);
    ldg_follow(drag, "drag-update", on_drag_update, self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_add_controller(GTK_WIDGET(self), wheel);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
}
