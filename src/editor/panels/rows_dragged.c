/* Dragging a number: by its row's label, or by a slider under it. */
#include "rows_private.h"

#include <math.h>

#define PIXELS_PER_STEP 3 /* of dragging a label */

static gboolean on_key(LdgRow *self, guint key)
{
    if (key != GDK_KEY_Escape)
        return GDK_EVENT_PROPAGATE;
    if (!self->is_drag_dropped && isinf(self->before_drag)) {
        ldg_row_set_number(self, 0, HUGE_VAL);
        ldg_row_emit_edited(self, 0);
    } else if (!self->is_drag_dropped) {
        ldg_row_step_number(self, 0, self->before_drag, 0);
    }
    self->is_drag_dropped = true;
    return GDK_EVENT_STOP;
}

bool ldg_row_is_held(LdgRow *self)
{
    return self->drag_keys != NULL;
}

static void let_go(LdgRow *self)
{
    GtkEventController *keys = g_steal_pointer(&self->drag_keys);
    if (!keys)
        return;
    gtk_widget_remove_controller(gtk_event_controller_get_widget(keys), keys);
    bool has_changed = !self->is_drag_dropped && self->numbers[0] != self->before_drag;
    self->is_drag_dropped = false;
    ldg_row_update_slider(self);
    g_signal_emit_by_name(self, "released", has_changed);
}

/* The focus stays where it was, so the window listens for Escape. */
static void hold(LdgRow *self)
{
    if (ldg_row_is_held(self))
        return;
    self->before_drag = self->numbers[0];
    self->drag_keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(self->drag_keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(self->drag_keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))), self->drag_keys);
}

static void on_label_dragged(LdgRow *self, double across)
{
    if (ldg_row_is_held(self) && !self->is_drag_dropped)
        ldg_row_step_number(self, 0, self->before_drag, trunc(across / PIXELS_PER_STEP));
}

/* `widget` takes the drag, whatever lies in it. */
static GtkGesture *add_drag(LdgRow *self, GtkWidget *widget)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(hold), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(let_go), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    return drag;
}

void ldg_row_drag_by_label(LdgRow *self)
{
    g_signal_connect_swapped(add_drag(self, self->label), "drag-update",
                             G_CALLBACK(on_label_dragged), self);
    g_signal_connect(self, "unmap", G_CALLBACK(let_go), NULL);
    gtk_widget_set_cursor_from_name(self->label, "ew-resize");
}

/* ---- The slider ---- */

/* Its end doubles until the number is short of it, so it suits a game of any scale. */
void ldg_row_update_slider(LdgRow *self)
{
    double number = self->numbers[0], end = self->usual_most;
    if (!self->slider || isnan(number))
        return;
    while (isfinite(number) && end <= number)
        end *= 2;
    if (!ldg_row_is_held(self))
        gtk_range_set_range(self->slider, self->range.least, fmin(end, self->range.most));
    gtk_range_set_value(self->slider, fmin(number, self->range.most));
}

static void on_slid(GtkGestureDrag *drag, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                    LdgRow *self)
{
    double start, offset;
    gtk_gesture_drag_get_start_point(drag, &start, NULL);
    gtk_gesture_drag_get_offset(drag, &offset, NULL);
    GdkRectangle trough;
    gtk_range_get_range_rect(self->slider, &trough);
    double share = CLAMP((start + offset - trough.x) / MAX(trough.width, 1), 0, 1);
    if (gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL)
        share = 1 - share;
    double most = gtk_adjustment_get_upper(gtk_range_get_adjustment(self->slider));
    double number = self->range.least + share * (most - self->range.least);
    if (ldg_row_is_held(self) && !self->is_drag_dropped)
        ldg_row_step_number(self, 0, 0, round(number / self->range.step));
}

/* The scale only shows. It tells of no drag's end, and would take the wheel from the panel. */
void ldg_row_add_slider(LdgRow *self, double usual_most)
{
    const char *name = gtk_label_get_text(GTK_LABEL(self->label));
    self->usual_most = usual_most;
    self->slider = g_object_new(GTK_TYPE_SCALE, "can-target", FALSE, "can-focus", FALSE, "hexpand",
                                TRUE, "tooltip-text", name, NULL);
    ldg_set_accessible_name(GTK_WIDGET(self->slider), name);
    GtkWidget *holder = g_object_new(GTK_TYPE_BOX, "tooltip-text", name, NULL);
    gtk_widget_add_css_class(holder, "row-slider");
    gtk_box_append(GTK_BOX(holder), GTK_WIDGET(self->slider));
    gtk_box_insert_child_after(GTK_BOX(self), holder, self->line);
    GtkGesture *drag = add_drag(self, holder);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_slid), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_slid), self);
    ldg_row_update_slider(self);
}
