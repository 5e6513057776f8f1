#include "icon_guard.h"

#include <gtk/gtk.h>

static GThread *main_thread;
static void (*own_dispose)(GObject *icon);

/* A reference that is taken here keeps the icon alive. */
static void dispose(GObject *icon)
{
    if (g_thread_self() == main_thread)
        own_dispose(icon);
    else
        g_idle_add_once(g_object_unref, g_object_ref(icon));
}

void ldg_guard_icons(void)
{
    GObjectClass *icons = g_type_class_ref(GTK_TYPE_ICON_PAINTABLE);
    main_thread = g_thread_self();
    own_dispose = icons->dispose;
    icons->dispose = dispose;
}
