#include "navigation.h"

#include <math.h>

#define KEY_STEP 64.0  /* units that an arrow key pans by */
#define EDGE_SPEED 8.0 /* units a second, for each unit that a drag is past the edge */
#define EDGE_REACH 100.0

typedef enum {
    DRAG_NONE,
    DRAG_PANS,
    DRAG_IS_THE_TOOLS,
} Drag;

struct LdgNavigation {
    LdgBench *bench;
    LdgCanvas *canvas;
    LdgVector pointer;
    Drag drag;
    LdgVector dragged; /* how much of the pan has been applied */
    LdgCamera pinched; /* as the pinch found it */
    LdgVector pinched_at;
    guint edge_scroll;     /* a tick callback, while a tool's drag is past the edge */
    int64_t scrolled_when; /* µs */
    bool holds_space, has_used_space;

    LdgVector pressed_at;
    uint32_t pressed_when; /* ms */
    int clicks;
};

static void pan(LdgNavigation *self, double x, double y)
{
    LdgCamera camera = ldg_canvas_get_camera(self->canvas);
    ldg_canvas_set_camera(self->canvas, ldg_camera_pan(camera, (LdgVector){x, y}));
}

static void on_motion(LdgNavigation *self, double x, double y, GtkEventController *controller)
{
    self->pointer = (LdgVector){x, y};
    if (self->drag != DRAG_PANS && !ldg_bench_is_dragging(self->bench))
        ldg_bench_move(self->bench, self->pointer,
                       gtk_event_controller_get_current_event_state(controller));
}

static void on_leave(LdgNavigation *self)
{
    ldg_bench_leave(self->bench);
}

static void show_cursor(LdgNavigation *self)
{
    const char *ready = self->holds_space ? "grab" : NULL;
    ldg_bench_override_cursor(self->bench, self->drag == DRAG_PANS ? "grabbing" : ready);
}

/* ---- Dragging past the edge ---- */

static double overshoot(double point, double size)
{
    return CLAMP(point - CLAMP(point, 0, size), -EDGE_REACH, EDGE_REACH);
}

static LdgVector find_overshoot(LdgNavigation *self)
{
    if (!ldg_bench_is_dragging(self->bench))
        return (LdgVector){0, 0};
    LdgVector point = ldg_bench_get_pointer(self->bench)->point;
    LdgVector size = ldg_canvas_get_camera(self->canvas).size;
    return (LdgVector){overshoot(point.x, size.x), overshoot(point.y, size.y)};
}

static gboolean scroll_at_edge(GtkWidget *canvas G_GNUC_UNUSED, GdkFrameClock *clock, void *data)
{
    LdgNavigation *self = data;
    LdgVector past = find_overshoot(self);
    if (past.x == 0 && past.y == 0) {
        self->edge_scroll = 0;
        return G_SOURCE_REMOVE;
    }
    int64_t now = gdk_frame_clock_get_frame_time(clock);
    double seconds = CLAMP((double)(now - self->scrolled_when) / G_USEC_PER_SEC, 0, 0.1);
    self->scrolled_when = now;
    pan(self, -past.x * EDGE_SPEED * seconds, -past.y * EDGE_SPEED * seconds);
    return G_SOURCE_CONTINUE;
}

static void follow_past_edge(LdgNavigation *self)
{
    LdgVector past = find_overshoot(self);
    if (self->edge_scroll || (past.x == 0 && past.y == 0))
        return;
    self->scrolled_when = g_get_monotonic_time();
    self->edge_scroll =
        gtk_widget_add_tick_callback(GTK_WIDGET(self->canvas), scroll_at_edge, self, NULL);
}

/* ---- Dragging and clicking ---- */

static int count_click(LdgNavigation *self, LdgVector point, uint32_t time)
{
    int distance, interval;
    g_object_get(gtk_widget_get_settings(GTK_WIDGET(self->canvas)), "gtk-double-click-distance",
                 &distance, "gtk-double-click-time", &interval, NULL);
    bool follows = time - self->pressed_when <= (uint32_t)interval &&
                   hypot(point.x - self->pressed_at.x, point.y - self->pressed_at.y) <= distance;
    self->pressed_at = point;
    self->pressed_when = time;
    self->clicks = follows ? self->clicks + 1 : 1;
    return self->clicks;
}

static void on_drag_begin(LdgNavigation *self, double x, double y, GtkEventController *drag)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
    bool is_primary = gtk_gesture_single_get_button(GTK_GESTURE_SINGLE(drag)) == GDK_BUTTON_PRIMARY;
    self->drag = is_primary && !self->holds_space ? DRAG_IS_THE_TOOLS : DRAG_PANS;
    self->dragged = (LdgVector){0, 0};
    self->has_used_space = true;
    show_cursor(self);
    if (self->drag == DRAG_PANS)
        return;
    LdgVector point = {x, y};
    int clicks = count_click(self, point, gtk_event_controller_get_current_event_time(drag));
    ldg_bench_press(self->bench, point, gtk_event_controller_get_current_event_state(drag), clicks);
}

static LdgVector dragged_to(LdgNavigation *self, double x, double y)
{
    return (LdgVector){self->pressed_at.x + x, self->pressed_at.y + y};
}

static void on_drag_update(LdgNavigation *self, double x, double y, GtkEventController *drag)
{
    if (self->drag == DRAG_PANS) {
        pan(self, x - self->dragged.x, y - self->dragged.y);
        self->dragged = (LdgVector){x, y};
    } else if (ldg_bench_is_dragging(self->bench)) {
        ldg_bench_move(self->bench, dragged_to(self, x, y),
                       gtk_event_controller_get_current_event_state(drag));
        follow_past_edge(self);
    }
}

static void on_drag_end(LdgNavigation *self, double x, double y, GtkEventController *drag)
{
    self->drag = DRAG_NONE;
    show_cursor(self);
    if (ldg_bench_is_dragging(self->bench))
        ldg_bench_release(self->bench, dragged_to(self, x, y),
                          gtk_event_controller_get_current_event_state(drag));
}

/* Another button or a second finger has come down. */
static void on_drag_cancel(LdgNavigation *self)
{
    if (ldg_bench_is_dragging(self->bench))
        ldg_bench_cancel(self->bench);
}

/* ---- Scrolling and pinching ---- */

static gboolean on_scroll(LdgNavigation *self, double x, double y, GtkEventController *controller)
{
    GdkModifierType keys = gtk_event_controller_get_current_event_state(controller);
    GdkDevice *device = gtk_event_controller_get_current_event_device(controller);
    bool in_notches = gtk_event_controller_scroll_get_unit(
                          GTK_EVENT_CONTROLLER_SCROLL(controller)) == GDK_SCROLL_UNIT_WHEEL;
    LdgScroll scroll = {
        .amount = {x, y},
        .in_notches = in_notches, /* as X11 counts a touchpad too */
        .is_wheel = in_notches && !(device && gdk_device_get_source(device) == GDK_SOURCE_TOUCHPAD),
        .control = keys & GDK_CONTROL_MASK,
        .shift = keys & GDK_SHIFT_MASK,
        .pointer = self->pointer,
    };
    LdgCamera camera = ldg_camera_scroll(ldg_canvas_get_camera(self->canvas), scroll);
    (scroll.is_wheel ? ldg_canvas_glide : ldg_canvas_set_camera)(self->canvas, camera);
    return GDK_EVENT_STOP;
}

static LdgVector find_middle(LdgNavigation *self, GtkGesture *pinch)
{
    LdgVector middle;
    return gtk_gesture_get_bounding_box_center(pinch, &middle.x, &middle.y) ? middle
                                                                            : self->pointer;
}

static void on_pinch_begin(LdgNavigation *self, GdkEventSequence *sequence G_GNUC_UNUSED,
                           GtkGesture *pinch)
{
    self->pinched = ldg_canvas_get_camera(self->canvas);
    self->pinched_at = find_middle(self, pinch);
    on_drag_cancel(self);
}

/* For each update, since fingers that move together change no scale. */
static void on_pinch(LdgNavigation *self, GdkEventSequence *sequence G_GNUC_UNUSED,
                     GtkGesture *pinch)
{
    double scale = gtk_gesture_zoom_get_scale_delta(GTK_GESTURE_ZOOM(pinch));
    if (!isnormal(scale))
        return; /* the fingers are, or began, at one point */
    self->pinched.size = ldg_canvas_get_camera(self->canvas).size;
    ldg_canvas_set_camera(self->canvas, ldg_camera_pinch(self->pinched, self->pinched_at,
                                                         find_middle(self, pinch), scale));
}

/* ---- Keys ---- */

void ldg_navigation_hold_space(LdgNavigation *self)
{
    if (!self->holds_space)
        self->has_used_space = self->drag != DRAG_NONE;
    self->holds_space = true;
    show_cursor(self);
}

bool ldg_navigation_release_space(LdgNavigation *self)
{
    bool was_tap = self->holds_space && !self->has_used_space;
    self->holds_space = false;
    show_cursor(self);
    return was_tap;
}

bool ldg_navigation_offer_key(LdgNavigation *self, guint key, GdkModifierType modifiers)
{
    int x = (key == GDK_KEY_Left) - (key == GDK_KEY_Right);
    int y = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (x == 0 && y == 0)
        return false;
    double step = modifiers & GDK_SHIFT_MASK ? 4 * KEY_STEP : KEY_STEP;
    LdgCamera camera = ldg_canvas_get_camera(self->canvas);
    ldg_canvas_glide(self->canvas, ldg_camera_pan(camera, (LdgVector){x * step, y * step}));
    return true;
}

/* ---- Wiring ---- */

static void *add(LdgNavigation *self, void *controller)
{
    gtk_widget_add_controller(GTK_WIDGET(self->canvas), controller);
    return controller;
}

/* The canvas may outlive the bench for a moment. */
static void listen_to(LdgNavigation *self, void *controller, const char *signal, GCallback handler)
{
    GClosure *closure = g_cclosure_new_swap(handler, self, NULL);
    g_object_watch_closure(G_OBJECT(self->bench), closure);
    g_signal_connect_closure(controller, signal, closure, FALSE);
}

static void add_drag(LdgNavigation *self, guint button)
{
    GtkGestureSingle *drag = add(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, button);
    listen_to(self, drag, "drag-begin", G_CALLBACK(on_drag_begin));
    listen_to(self, drag, "drag-update", G_CALLBACK(on_drag_update));
    listen_to(self, drag, "drag-end", G_CALLBACK(on_drag_end));
    listen_to(self, drag, "cancel", G_CALLBACK(on_drag_cancel));
}

LdgNavigation *ldg_add_navigation(LdgBench *bench)
{
    LdgNavigation *self = g_new0(LdgNavigation, 1);
    self->bench = bench;
    self->canvas = LDG_CANVAS(ldg_bench_get_canvas(bench));
    g_object_set_data_full(G_OBJECT(self->canvas), "navigation", self, g_free);

    add_drag(self, GDK_BUTTON_PRIMARY);
    add_drag(self, GDK_BUTTON_MIDDLE);
    GtkEventController *motion = add(self, gtk_event_controller_motion_new());
    listen_to(self, motion, "enter", G_CALLBACK(on_motion));
    listen_to(self, motion, "motion", G_CALLBACK(on_motion));
    listen_to(self, motion, "leave", G_CALLBACK(on_leave));
    GtkEventController *scroll =
        add(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
    listen_to(self, scroll, "scroll", G_CALLBACK(on_scroll));
    GtkGesture *pinch = add(self, gtk_gesture_zoom_new());
    listen_to(self, pinch, "begin", G_CALLBACK(on_pinch_begin));
    listen_to(self, pinch, "update", G_CALLBACK(on_pinch));
    return self;
}
