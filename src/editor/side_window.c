#include "side_window.h"

#include "follow.h"

GtkWindow *ldg_front_window(LdgBench *bench)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        if (gtk_window_is_active(window) && g_object_get_data(G_OBJECT(window), "side-of") == bench)
            return window;
    }
    return GTK_WINDOW(gtk_widget_get_root(ldg_bench_get_canvas(bench)));
}

void ldg_close_on_escape(GtkWindow *window)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Escape|<Control>w"),
                         gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
}

void ldg_present_side_window(LdgBench *bench, GtkWindow *window, GtkWindow *parent)
{
    g_object_set_data_full(G_OBJECT(window), "side-of", g_object_ref(bench), g_object_unref);
    gtk_window_set_transient_for(window, parent);
    gtk_window_set_destroy_with_parent(window, TRUE);
    ldg_follow(ldg_bench_get_canvas(bench), "unmap", gtk_window_destroy, window);
    ldg_close_on_escape(window);
    gtk_window_present(window);
}
