#include "gamepads.h"

#ifdef LDG_HAS_MANETTE

#include "follow.h"

#include <libmanette.h>

static LdgPlaytest *get_playtest(GtkWidget *view)
{
    return g_object_get_data(G_OBJECT(view), "gamepads-playtest");
}

/* Unlike keys, a gamepad's events come whichever window is in front. */
static bool is_in_front(GtkWidget *view)
{
    return gtk_widget_get_mapped(view) &&
           gtk_window_is_active(GTK_WINDOW(gtk_widget_get_root(view)));
}

static void on_press(GtkWidget *view, const ManetteEvent *event)
{
    guint16 button;
    if (is_in_front(view) && manette_event_get_button(event, &button))
        ldg_playtest_press(get_playtest(view), ldg_button_source(button),
                           ldg_control_of_button(button));
}

static void on_release(GtkWidget *view, const ManetteEvent *event)
{
    guint16 button;
    if (manette_event_get_button(event, &button))
        ldg_playtest_release(get_playtest(view), ldg_button_source(button));
}

static void on_stick(GtkWidget *view, const ManetteEvent *event)
{
    guint16 axis;
    double value;
    if (is_in_front(view) && manette_event_get_absolute(event, &axis, &value))
        ldg_playtest_tilt(get_playtest(view), axis, value);
}

static void on_hat(GtkWidget *view, const ManetteEvent *event)
{
    guint16 axis;
    gint8 value;
    if (is_in_front(view) && manette_event_get_hat(event, &axis, &value))
        ldg_playtest_tilt(get_playtest(view), axis, value);
}

static void on_unplugged(GtkWidget *view)
{
    ldg_playtest_let_go(get_playtest(view));
}

static void listen_to(GtkWidget *view, ManetteDevice *device)
{
    ldg_follow(device, "button-press-event", on_press, view);
    ldg_follow(device, "button-release-event", on_release, view);
    ldg_follow(device, "absolute-axis-event", on_stick, view);
    ldg_follow(device, "hat-axis-event", on_hat, view);
}

void ldg_listen_to_gamepads(GtkWidget *view, LdgPlaytest *playtest)
{
    static ManetteMonitor *monitor; /* kept, since making one reads every known mapping */
    if (!monitor)
        monitor = manette_monitor_new();
    g_object_set_data(G_OBJECT(view), "gamepads-playtest", playtest);
    g_autoptr(ManetteMonitorIter) devices = manette_monitor_iterate(monitor);
    for (ManetteDevice *device; manette_monitor_iter_next(devices, &device);)
        listen_to(view, device);
    ldg_follow(monitor, "device-connected", listen_to, view);
    ldg_follow(monitor, "device-disconnected", on_unplugged, view);
}

#else

void ldg_listen_to_gamepads(GtkWidget *view G_GNUC_UNUSED, LdgPlaytest *playtest G_GNUC_UNUSED)
{
}

#endif
