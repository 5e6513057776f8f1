#include "bench.h"

#include "cursors.h"
#include "follow.h"
#include "messages.h"
#include "scenery.h"

#include <math.h>

#define SHAKE 4.0 /* units that the pointer may stray during a click */
#define MODIFIERS (GDK_SHIFT_MASK | GDK_CONTROL_MASK | GDK_ALT_MASK)

struct _LdgBench {
    GObject parent_instance;
    LdgSession *session;
    LdgPlayback *playback;
    LdgCanvas *canvas;
    GtkBox *slot;

    const LdgToolClass *tool_class;
    void *tool;
    GtkWidget *options;

    LdgPointer pointer;
    LdgVector pressed_at;
    bool is_inside, is_dragging, left_for_menu;
    bool is_busy; /* the tool is handling input, and may move the camera or make a step */
    const char *cursor_override;
};

G_DEFINE_FINAL_TYPE(LdgBench, ldg_bench, G_TYPE_OBJECT)

static guint tool_changed_signal, refreshed_signal, changed_signal, announced_signal;

/* Stands in before the first tool and after the last, and takes no input. */
static const LdgToolClass no_tool = {.id = ""};

/* ---- What it offers ---- */

LdgSession *ldg_bench_get_session(LdgBench *self)
{
    return self->session;
}

GtkWidget *ldg_bench_get_canvas(LdgBench *self)
{
    return GTK_WIDGET(self->canvas);
}

LdgCamera ldg_bench_get_camera(LdgBench *self)
{
    return ldg_canvas_get_camera(self->canvas);
}

int64_t ldg_bench_get_tick(LdgBench *self)
{
    return ldg_playback_get_tick(self->playback);
}

static const LdgDocumentLayer *get_layer(LdgBench *self, uint32_t layer)
{
    return g_ptr_array_index(ldg_session_get_document(self->session)->layers, layer);
}

LdgView ldg_bench_get_view(LdgBench *self, uint32_t layer)
{
    const LdgDocumentLayer *source = get_layer(self, layer);
    LdgLayer shown = {.parallax_x = source->parallax_x, .parallax_y = source->parallax_y};
    LdgCamera camera = ldg_bench_get_camera(self);
    return ldg_layer_view(&shown, ldg_camera_view(camera), camera.middle);
}

void ldg_bench_announce(LdgBench *self, const char *text)
{
    g_signal_emit(self, announced_signal, 0, text);
}

uint32_t ldg_bench_claim_layer(LdgBench *self)
{
    uint32_t index = ldg_session_get_layer(self->session);
    const LdgDocumentLayer *layer = get_layer(self, index);
    if (layer->visible && !layer->locked)
        return index;
    ldg_bench_announce(self, layer->locked
                                 ? _("The active layer is locked: unlock it, or choose another")
                                 : _("The active layer is hidden: show it, or choose another"));
    return LDG_NO_INDEX;
}

const char *ldg_bench_get_hint(LdgBench *self)
{
    const char *hint = self->tool_class->describe ? self->tool_class->describe(self->tool) : NULL;
    return hint && *hint ? _(hint) : "";
}

const LdgPointer *ldg_bench_get_pointer(LdgBench *self)
{
    return self->is_inside || self->is_dragging ? &self->pointer : NULL;
}

LdgVector ldg_bench_get_target(LdgBench *self)
{
    LdgVector size = ldg_bench_get_camera(self).size;
    return ldg_bench_get_pointer(self) || self->left_for_menu ? self->pointer.point
                                                              : (LdgVector){size.x / 2, size.y / 2};
}

void ldg_bench_note_context_menu(LdgBench *self)
{
    self->left_for_menu = true;
}

const char *ldg_bench_offer_menu(LdgBench *self, LdgVector point)
{
    return self->tool_class->claim_menu ? self->tool_class->claim_menu(self->tool, point) : NULL;
}

/* ---- Showing the tool ---- */

static void paint(void *data, cairo_t *cr)
{
    LdgBench *self = data;
    if (self->tool_class->draw)
        self->tool_class->draw(self->tool, cr);
}

static void show_cursor(LdgBench *self)
{
    const char *name = self->cursor_override;
    if (!name && self->tool_class->get_cursor)
        name = self->tool_class->get_cursor(self->tool);
    ldg_show_cursor(GTK_WIDGET(self->canvas), name);
}

static void show_tool(LdgBench *self)
{
    show_cursor(self);
    gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
    g_signal_emit(self, refreshed_signal, 0);
}

void ldg_bench_refresh(LdgBench *self)
{
    show_tool(self);
    g_signal_emit(self, changed_signal, 0);
}

void ldg_bench_override_cursor(LdgBench *self, const char *cursor)
{
    self->cursor_override = cursor;
    show_cursor(self);
}

/* ---- The pointer ---- */

static LdgFixed to_fixed(double px)
{
    return (LdgFixed)CLAMP(round(px * LDG_PIXEL), -LDG_WORLD_EXTENT, LDG_WORLD_EXTENT);
}

static void send(LdgBench *self, void (*handle)(void *tool, const LdgPointer *pointer))
{
    LdgView view = ldg_bench_get_view(self, ldg_session_get_layer(self->session));
    LdgVector place = ldg_view_to_world(view, self->pointer.point);
    self->pointer.place = (LdgPoint){to_fixed(place.x), to_fixed(place.y)};
    if (handle) {
        LdgPointer pointer = self->pointer;
        self->is_busy = true;
        handle(self->tool, &pointer);
        self->is_busy = false;
    }
    show_tool(self);
}

static void repeat_motion(LdgBench *self)
{
    if (self->is_busy)
        return;
    if (self->is_dragging)
        send(self, self->tool_class->drag);
    else
        send(self, self->is_inside ? self->tool_class->hover : NULL);
}

static void track(LdgBench *self, LdgVector point, GdkModifierType modifiers)
{
    self->pointer.point = point;
    self->left_for_menu = false;
    self->pointer.modifiers = modifiers & MODIFIERS;
    if (self->is_dragging)
        self->pointer.has_moved |=
            hypot(point.x - self->pressed_at.x, point.y - self->pressed_at.y) > SHAKE;
}

void ldg_bench_move(LdgBench *self, LdgVector point, GdkModifierType modifiers)
{
    /* GTK repeats the last motion after each layout, which a preview may itself have caused. */
    if (ldg_bench_get_pointer(self) && point.x == self->pointer.point.x &&
        point.y == self->pointer.point.y)
        return;
    self->is_inside |= !self->is_dragging;
    track(self, point, modifiers);
    repeat_motion(self);
}

void ldg_bench_leave(LdgBench *self)
{
    self->is_inside = false;
    if (!self->is_dragging && self->tool_class->hover)
        self->tool_class->hover(self->tool, NULL);
    show_tool(self);
}

void ldg_bench_press(LdgBench *self, LdgVector point, GdkModifierType modifiers, int clicks)
{
    track(self, point, modifiers);
    self->pressed_at = point;
    self->pointer.clicks = clicks;
    self->pointer.has_moved = false;
    self->is_inside = self->is_dragging = true;
    ldg_session_set_pressed(self->session, true);
    send(self, self->tool_class->press);
}

void ldg_bench_release(LdgBench *self, LdgVector point, GdkModifierType modifiers)
{
    ldg_bench_move(self, point, modifiers);
    if (!self->is_dragging)
        return;
    track(self, point, modifiers);
    self->is_dragging = false;
    send(self, self->tool_class->release);
    self->pointer.has_moved = false;
    ldg_session_set_pressed(self->session, false);
    if (self->is_inside)
        repeat_motion(self);
    else
        ldg_bench_leave(self);
    ldg_bench_refresh(self);
}

void ldg_bench_set_modifiers(LdgBench *self, GdkModifierType modifiers)
{
    if (self->pointer.modifiers == (modifiers & MODIFIERS))
        return;
    self->pointer.modifiers = modifiers & MODIFIERS;
    repeat_motion(self);
}

bool ldg_bench_is_dragging(LdgBench *self)
{
    return self->is_dragging;
}

/* ---- Keys ---- */

bool ldg_bench_offer_key(LdgBench *self, guint key, GdkModifierType modifiers)
{
    self->is_busy = true;
    bool used = self->tool_class->key_pressed &&
                self->tool_class->key_pressed(self->tool, key, modifiers & MODIFIERS);
    self->is_busy = false;
    if (used)
        ldg_bench_refresh(self);
    return used;
}

bool ldg_bench_cancel(LdgBench *self)
{
    bool was_dragging = self->is_dragging;
    self->is_dragging = self->pointer.has_moved = false;
    bool used = self->tool_class->cancel && self->tool_class->cancel(self->tool);
    if (was_dragging)
        ldg_session_drop_preview(self->session);
    ldg_session_set_pressed(self->session, false);
    ldg_bench_refresh(self);
    return used || was_dragging;
}

/* A drag holds on to the items that it began with, which an undo may have taken away. */
static void on_stepped(LdgBench *self)
{
    if (self->is_dragging && !self->is_busy)
        ldg_bench_cancel(self);
}

/* ---- Choosing a tool ---- */

static void free_tool(LdgBench *self)
{
    const LdgToolClass *tool_class = self->tool_class;
    self->tool_class = &no_tool;
    self->is_dragging = false;
    if (self->options) {
        if (gtk_widget_get_focus_child(GTK_WIDGET(self->slot)))
            gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
        gtk_box_remove(self->slot, g_steal_pointer(&self->options));
    }
    if (tool_class->free)
        tool_class->free(g_steal_pointer(&self->tool));
    ldg_session_drop_preview(self->session);
    ldg_session_set_pressed(self->session, false);
}

static void take_up(LdgBench *self, const LdgToolClass *tool_class)
{
    free_tool(self);
    self->tool = tool_class->create(self);
    self->tool_class = tool_class;
    ldg_canvas_dim_routes(self->canvas, tool_class->dims_routes);
    ldg_session_hold_still(self->session, tool_class->holds_still);
    self->options = tool_class->create_options ? tool_class->create_options(self->tool) : NULL;
    if (self->options)
        gtk_box_append(self->slot, self->options);
    g_signal_emit(self, tool_changed_signal, 0);
    repeat_motion(self);
    ldg_bench_refresh(self);
}

void ldg_bench_choose_tool(LdgBench *self, const char *id)
{
    for (const LdgToolClass *const *tool = ldg_tools; *tool; tool++) {
        if (g_str_equal((*tool)->id, id))
            take_up(self, *tool);
    }
}

const LdgToolClass *ldg_bench_get_tool_class(LdgBench *self)
{
    return self->tool_class;
}

void ldg_bench_start(LdgBench *self, GtkBox *slot)
{
    self->slot = slot;
    ldg_canvas_set_painter(self->canvas, paint, self);
    ldg_follow(self->session, "changed", ldg_bench_refresh, self);
    ldg_follow(self->session, "stepped", on_stepped, self);
    ldg_follow(self->canvas, "moved", repeat_motion, self);
    if (ldg_tools[0])
        take_up(self, ldg_tools[0]);
}

void ldg_bench_stop(LdgBench *self)
{
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_signal_handlers_disconnect_by_data(self->canvas, self);
    free_tool(self);
    ldg_canvas_set_painter(self->canvas, NULL, NULL);
}

/* ---- The type ---- */

LdgBench *ldg_bench_new(LdgSession *session, LdgPlayback *playback, LdgCanvas *canvas)
{
    LdgBench *self = g_object_new(LDG_TYPE_BENCH, NULL);
    self->session = g_object_ref(session);
    self->playback = g_object_ref(playback);
    self->canvas = g_object_ref(canvas);
    return self;
}

static void finalize(GObject *object)
{
    LdgBench *self = LDG_BENCH(object);
    g_object_unref(self->canvas);
    g_object_unref(self->playback);
    g_object_unref(self->session);
    G_OBJECT_CLASS(ldg_bench_parent_class)->finalize(object);
}

static guint add_signal(const char *name, guint texts)
{
    return g_signal_new(name, LDG_TYPE_BENCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        texts, G_TYPE_STRING);
}

static void ldg_bench_class_init(LdgBenchClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    tool_changed_signal = add_signal("tool-changed", 0);
    refreshed_signal = add_signal("refreshed", 0);
    changed_signal = add_signal("changed", 0);
    announced_signal = add_signal("announced", 1);
}

static void ldg_bench_init(LdgBench *self)
{
    self->tool_class = &no_tool;
}
