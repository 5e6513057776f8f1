#include "minimap.h"

#include "canvas.h"
#include "fixed.h"
#include "follow.h"
#include "messages.h"
#include "view_settings.h"

#include <math.h>

#define WIDTH 200
#define HEIGHT 120
#define PAUSE_MS 250 /* it is drawn anew by a thread, and only when edits pause */

/* The level, drawn. */
typedef struct {
    LdgSketch *sketch;
    int density;
    LdgView view; /* in the widget's units */
    cairo_surface_t *image;
} Map;

#define LDG_TYPE_MINIMAP (ldg_minimap_get_type())
G_DECLARE_FINAL_TYPE(LdgMinimap, ldg_minimap, LDG, MINIMAP, GtkWidget)

struct _LdgMinimap {
    GtkWidget parent_instance;
    LdgSession *session;
    LdgCanvas *canvas;
    Map *map; /* NULL until the first is drawn */
    guint timer;
    bool is_drawing;
    LdgVector grip; /* px: the camera's middle, less the place at which a drag holds the map */
};

G_DEFINE_FINAL_TYPE(LdgMinimap, ldg_minimap, GTK_TYPE_WIDGET)

/* ---- The picture ---- */

static void free_map(Map *map)
{
    ldg_sketch_unref(map->sketch);
    cairo_surface_destroy(map->image);
    g_free(map);
}

/* Parallax layers are left out: they lie nowhere in particular. */
static void draw_map(GTask *task, void *source G_GNUC_UNUSED, void *data,
                     GCancellable *cancellable G_GNUC_UNUSED)
{
    Map *map = data;
    const LdgSketch *sketch = map->sketch;
    LdgCamera camera = {.size = {WIDTH + 24, HEIGHT + 24}, .density = map->density};
    LdgBox least =
        ldg_box_grow((LdgBox){0}, sketch->document->screen.x / 2, sketch->document->screen.y / 2);
    LdgBox bounds = ldg_sketch_bounds(sketch);
    camera = ldg_camera_fit(camera, ldg_box_is_empty(bounds) ? least : bounds);
    camera.size = (LdgVector){WIDTH, HEIGHT}; /* which takes back most of the fit's margin */
    map->view = ldg_camera_view(camera);
    map->image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH * map->density,
                                            HEIGHT * map->density);
    LdgView pixels = ldg_camera_pixel_view(camera);
    ldg_draw_background(map->image, &sketch->document->background, pixels);
    for (uint32_t i = 0; i < sketch->document->layers->len; i++)
        if (ldg_sketch_layer_is_fixed(sketch, i))
            ldg_sketch_draw_layers(sketch, i, 1, map->image, pixels);
    cairo_surface_set_device_scale(map->image, map->density, map->density);
    g_task_return_pointer(task, map, (GDestroyNotify)free_map);
}

static void update_soon(LdgMinimap *self);

static void on_drawn(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgMinimap *self = LDG_MINIMAP(source);
    g_clear_pointer(&self->map, free_map);
    self->map = g_task_propagate_pointer(G_TASK(result), NULL);
    self->is_drawing = false;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    update_soon(self);
}

static void update(void *minimap)
{
    LdgMinimap *self = minimap;
    self->timer = 0;
    const LdgSketch *sketch = ldg_session_get_sketch(self->session);
    int density = gtk_widget_get_scale_factor(GTK_WIDGET(self));
    if (self->map && self->map->sketch == sketch && self->map->density == density)
        return;
    Map *map = g_new(Map, 1);
    *map = (Map){.sketch = ldg_sketch_ref(sketch), .density = density};
    self->is_drawing = true;
    g_autoptr(GTask) task = g_task_new(self, NULL, on_drawn, NULL);
    g_task_set_task_data(task, map, NULL);
    g_task_run_in_thread(task, draw_map);
}

static void update_soon(LdgMinimap *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    if (!self->is_drawing && gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->timer = g_timeout_add_once(self->map ? PAUSE_MS : 0, update, self);
}

/* It keeps to the edge where the camera has left the level, and never shrinks to nothing. */
static void draw_camera(cairo_t *cr, LdgCamera camera, LdgView view)
{
    const double least = 3;
    LdgVector middle = ldg_view_from_world(view, camera.middle);
    double x = fmax(camera.size.x / camera.zoom * view.scale / 2, least);
    double y = fmax(camera.size.y / camera.zoom * view.scale / 2, least);
    double left = round(CLAMP(middle.x - x, 1, WIDTH - 2 * least));
    double top = round(CLAMP(middle.y - y, 1, HEIGHT - 2 * least));
    double right = round(CLAMP(middle.x + x, 2 * least, WIDTH - 1));
    double bottom = round(CLAMP(middle.y + y, 2 * least, HEIGHT - 1));
    cairo_rectangle(cr, left + 0.5, top + 0.5, right - left - 1, bottom - top - 1);
    cairo_set_source_rgba(cr, 1, 1, 1, 0.12);
    cairo_fill_preserve(cr);
    ldg_pen_stroke_cased(cr, 0xffffffff, 1, 0x14101ca0, 1);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    LdgMinimap *self = LDG_MINIMAP(widget);
    if (!self->map)
        return;
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, WIDTH, HEIGHT));
    cairo_set_source_surface(cr, self->map->image, 0, 0);
    cairo_paint(cr);
    draw_camera(cr, ldg_canvas_get_camera(self->canvas), self->map->view);
    cairo_destroy(cr);
}

/* ---- Dragging ---- */

static void on_drag_update(LdgMinimap *self, double x, double y, GtkGestureDrag *drag)
{
    LdgVector start;
    if (!self->map || !gtk_gesture_drag_get_start_point(drag, &start.x, &start.y))
        return;
    LdgVector place = ldg_view_to_world(self->map->view, (LdgVector){start.x + x, start.y + y});
    LdgCamera camera = ldg_canvas_get_camera(self->canvas);
    LdgVector offset = {(camera.middle.x - place.x - self->grip.x) * camera.zoom,
                        (camera.middle.y - place.y - self->grip.y) * camera.zoom};
    ldg_canvas_set_camera(self->canvas, ldg_camera_pan(camera, offset));
}

/* A press within the frame takes hold of it, and one elsewhere brings it there. */
static void on_drag_begin(LdgMinimap *self, double x, double y, GtkGestureDrag *drag)
{
    if (!self->map)
        return;
    LdgCamera camera = ldg_canvas_get_camera(self->canvas);
    LdgVector place = ldg_view_to_world(self->map->view, (LdgVector){x, y});
    self->grip = (LdgVector){camera.middle.x - place.x, camera.middle.y - place.y};
    if (fabs(self->grip.x) * camera.zoom > camera.size.x / 2 ||
        fabs(self->grip.y) * camera.zoom > camera.size.y / 2)
        self->grip = (LdgVector){0, 0};
    on_drag_update(self, 0, 0, drag);
}

/* ---- The type ---- */

GtkWidget *ldg_minimap_new(LdgBench *bench)
{
    LdgMinimap *self = g_object_new(LDG_TYPE_MINIMAP, NULL);
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->canvas = g_object_ref(LDG_CANVAS(ldg_bench_get_canvas(bench)));
    ldg_follow(self->session, "revised", update_soon, self);
    ldg_follow(self->canvas, "moved", gtk_widget_queue_draw, self);
    ldg_follow(self->canvas, "resized", gtk_widget_queue_draw, self);
    g_object_bind_property(ldg_view_settings_get_default(), "show-minimap", self, "visible",
                           G_BINDING_SYNC_CREATE);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    LdgMinimap *self = LDG_MINIMAP(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->map, free_map);
    g_object_unref(self->canvas);
    g_object_unref(self->session);
    G_OBJECT_CLASS(ldg_minimap_parent_class)->finalize(object);
}

static void ldg_minimap_class_init(LdgMinimapClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "minimap");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ldg_minimap_init(LdgMinimap *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_set_halign(widget, GTK_ALIGN_END);
    gtk_widget_set_valign(widget, GTK_ALIGN_END);
    gtk_widget_set_cursor_from_name(widget, "move");
    gtk_widget_set_tooltip_text(widget, _("Drag to Look Elsewhere"));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Minimap"), -1);
    GtkGesture *drag = gtk_gesture_drag_new();
    ldg_follow(drag, "drag-begin", on_drag_begin, self);
    ldg_follow(drag, "drag-update", on_drag_update, self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    g_signal_connect_after(self, "map", G_CALLBACK(update_soon), NULL);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(update_soon), NULL);
}
