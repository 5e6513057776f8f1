#include "navigation.h"

#include <math.h>

#define WHEEL_ZOOM 1.25 /* for one notch */
#define NOTCH 48.0      /* units that one notch of a wheel pans by */
#define KEY_STEP 64.0   /* units that an arrow key pans by */

typedef struct {
    LdgCanvas *canvas;
    LdgVector pointer;
    LdgVector dragged; /* how much of the drag has been applied */
    bool is_panning;   /* the drag has gone too far to be a click */
    double pinch_zoom; /* when the pinch began */
} Navigation;

static void pan(Navigation *self, double x, double y)
{
    LdgCamera camera = ldg_canvas_get_camera(self->canvas);
    ldg_canvas_set_camera(self->canvas, ldg_camera_pan(camera, (LdgVector){x, y}));
}

static void on_motion(Navigation *self, double x, double y)
{
    self->pointer = (LdgVector){x, y};
}

/* ---- Dragging and clicking ---- */

static void on_drag_begin(Navigation *self)
{
    self->dragged = (LdgVector){0, 0};
    self->is_panning = false;
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
}

static void on_drag_update(Navigation *self, double x, double y)
{
    GtkWidget *widget = GTK_WIDGET(self->canvas);
    if (!self->is_panning && !gtk_drag_check_threshold(widget, 0, 0, (int)x, (int)y))
        return;
    if (!self->is_panning)
        gtk_widget_set_cursor_from_name(widget, "grabbing");
    self->is_panning = true;
    pan(self, x - self->dragged.x, y - self->dragged.y);
    self->dragged = (LdgVector){x, y};
}

static void on_drag_end(Navigation *self, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                        GtkGestureDrag *drag)
{
    gtk_widget_set_cursor(GTK_WIDGET(self->canvas), NULL);
    LdgVector start;
    if (!self->is_panning && gtk_gesture_drag_get_start_point(drag, &start.x, &start.y) &&
        gtk_gesture_single_get_button(GTK_GESTURE_SINGLE(drag)) == GDK_BUTTON_PRIMARY)
        ldg_canvas_select_at(self->canvas, start);
}

/* ---- Scrolling and pinching ---- */

/* Two fingers pan and a wheel zooms. Ctrl makes either zoom, and Shift makes a wheel pan. */
static gboolean on_scroll(Navigation *self, double x, double y, GtkEventController *controller)
{
    GdkModifierType keys = gtk_event_controller_get_current_event_state(controller);
    GdkDevice *device = gtk_event_controller_get_current_event_device(controller);
    bool in_notches = gtk_event_controller_scroll_get_unit(
                          GTK_EVENT_CONTROLLER_SCROLL(controller)) == GDK_SCROLL_UNIT_WHEEL;
    bool is_wheel = in_notches && gdk_device_get_source(device) != GDK_SOURCE_TOUCHPAD;
    double unit = in_notches ? NOTCH : 1;

    LdgCamera camera = ldg_canvas_get_camera(self->canvas);
    if ((keys & GDK_CONTROL_MASK) || (is_wheel && x == 0 && !(keys & GDK_SHIFT_MASK))) {
        double zoom = camera.zoom * pow(WHEEL_ZOOM, -y * unit / NOTCH);
        camera = ldg_camera_zoom_about(camera, zoom, self->pointer);
    } else if (is_wheel) {
        camera = ldg_camera_pan(camera, (LdgVector){-(x + y) * unit, 0});
    } else {
        camera = ldg_camera_pan(camera, (LdgVector){-x * unit, -y * unit});
    }
    (is_wheel ? ldg_canvas_glide : ldg_canvas_set_camera)(self->canvas, camera);
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(Navigation *self)
{
    self->pinch_zoom = ldg_canvas_get_camera(self->canvas).zoom;
    self->is_panning = true;
}

static void on_pinch(Navigation *self, double scale, GtkGesture *pinch)
{
    LdgVector middle;
    if (!gtk_gesture_get_bounding_box_center(pinch, &middle.x, &middle.y))
        return;
    LdgCamera camera = ldg_canvas_get_camera(self->canvas);
    ldg_canvas_set_camera(self->canvas,
                          ldg_camera_zoom_about(camera, self->pinch_zoom * scale, middle));
}

/* ---- Keys ---- */

static gboolean on_key(Navigation *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType keys)
{
    int x = (key == GDK_KEY_Left) - (key == GDK_KEY_Right);
    int y = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (x == 0 && y == 0)
        return GDK_EVENT_PROPAGATE;
    double step = keys & GDK_SHIFT_MASK ? 4 * KEY_STEP : KEY_STEP;
    LdgCamera camera = ldg_canvas_get_camera(self->canvas);
    ldg_canvas_glide(self->canvas, ldg_camera_pan(camera, (LdgVector){x * step, y * step}));
    return GDK_EVENT_STOP;
}

/* ---- Wiring ---- */

static void *add(Navigation *self, void *controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), controller);
    return controller;
}

static void listen_to(Navigation *self, void *controller, const char *signal, GCallback handler)
{
    g_signal_connect_swapped(controller, signal, handler, self);
}

static void add_drag(Navigation *self, guint button)
{
    GtkGestureSingle *drag = add(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, button);
    listen_to(self, drag, "drag-begin", G_CALLBACK(on_drag_begin));
    listen_to(self, drag, "drag-update", G_CALLBACK(on_drag_update));
    listen_to(self, drag, "drag-end", G_CALLBACK(on_drag_end));
}

void ldg_add_navigation(LdgCanvas *canvas)
{
    Navigation *self = g_new0(Navigation, 1);
    self->canvas = canvas;
    g_object_set_data_full(G_OBJECT(canvas), "navigation", self, g_free);

    add_drag(self, GDK_BUTTON_PRIMARY);
    add_drag(self, GDK_BUTTON_MIDDLE);
    GtkEventController *motion = add(self, gtk_event_controller_motion_new());
    listen_to(self, motion, "enter", G_CALLBACK(on_motion));
    listen_to(self, motion, "motion", G_CALLBACK(on_motion));
    GtkEventController *scroll =
        add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
    listen_to(self, scroll, "scroll", G_CALLBACK(on_scroll));
    GtkGesture *pinch = add(self, gtk_gesture_zoom_new());
    listen_to(self, pinch, "begin", G_CALLBACK(on_pinch_begin));
    listen_to(self, pinch, "scale-changed", G_CALLBACK(on_pinch));
    listen_to(self, add(self, gtk_event_controller_key_new()), "key-pressed", G_CALLBACK(on_key));
}
