/* Stands in for a file manager: a small window from which the files of its arguments are dragged.
 */
#include <gtk/gtk.h>

int main(int argc G_GNUC_UNUSED, char **argv)
{
    gtk_init();
    GString *uris = g_string_new(NULL);
    for (char **path = argv + 1; *path; path++) {
        g_autofree char *uri = g_filename_to_uri(*path, NULL, NULL);
        g_string_append_printf(uris, "%s\r\n", uri);
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(uris);
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_for_bytes("text/uri-list", bytes);
    GtkWidget *area =
        g_object_new(GTK_TYPE_LABEL, "width-request", 100, "height-request", 60, NULL);
    gtk_widget_add_controller(area, g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
    gtk_window_present(g_object_new(GTK_TYPE_WINDOW, "title", "Files", "decorated", FALSE,
                                    "resizable", FALSE, "child", area, NULL));
    g_main_loop_run(g_main_loop_new(NULL, FALSE));
    return 0;
}
