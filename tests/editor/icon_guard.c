#include "icon_guard.h"

#include <gtk/gtk.h>

static void note_thread(void *ended_on)
{
    *(GThread **)ended_on = g_thread_self();
}

static void *drop(void *icon)
{
    g_object_unref(icon);
    return NULL;
}

static void ends_an_icon_on_the_main_thread(void)
{
    ldg_guard_icons();
    g_autoptr(GFile) file = g_file_new_for_path("icon.png");
    GtkIconPaintable *icon = gtk_icon_paintable_new_for_file(file, 16, 1);
    GThread *ended_on = NULL;
    g_object_set_data_full(G_OBJECT(icon), "witness", &ended_on, note_thread);

    g_thread_join(g_thread_new("loader", drop, icon));
    g_assert_null(ended_on);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    g_assert_true(ended_on == g_thread_self());
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    g_test_add_func("/editor/icon-guard/ends-an-icon-on-the-main-thread",
                    ends_an_icon_on_the_main_thread);
    return g_test_run();
}
