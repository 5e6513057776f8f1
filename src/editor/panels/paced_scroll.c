#include "paced_scroll.h"

#define NOTCH 64.0 /* units that one notch of a wheel scrolls by */

typedef struct {
    double distance; /* yet to go */
    guint tick;
} Pace;

static gboolean move(GtkWidget *window, GdkFrameClock *clock G_GNUC_UNUSED, void *data)
{
    Pace *pace = data;
    GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(window));
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment) + pace->distance);
    *pace = (Pace){0};
    return G_SOURCE_REMOVE;
}

static gboolean gather(GtkEventControllerScroll *scroll, double x G_GNUC_UNUSED, double y,
                       Pace *pace)
{
    GtkWidget *window = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(scroll));
    gboolean in_notches = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    pace->distance += in_notches ? y * NOTCH : y;
    if (!pace->tick)
        pace->tick = gtk_widget_add_tick_callback(window, move, pace, NULL);
    return GDK_EVENT_STOP;
}

void ldg_pace_scrolling(GtkScrolledWindow *window)
{
    Pace *pace = g_new0(Pace, 1);
    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    g_object_set_data_full(G_OBJECT(window), "ldg-pace", pace, g_free);
    g_signal_connect(scroll, "scroll", G_CALLBACK(gather), pace);
    gtk_event_controller_set_propagation_phase(scroll, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(window), scroll);
}
