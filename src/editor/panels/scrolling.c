#include "scrolling.h"

#define CLEARANCE 6

typedef struct {
    GtkWidget *last;
    int frames; /* a tick comes before its frame's layout, so the first is too early */
} Wish;

static void free_wish(void *data)
{
    g_object_unref(((Wish *)data)->last);
    g_free(data);
}

static gboolean scroll(GtkWidget *first, GdkFrameClock *clock G_GNUC_UNUSED, void *data)
{
    Wish *wish = data;
    if (wish->frames++ == 0)
        return G_SOURCE_CONTINUE;
    GtkWidget *viewport = gtk_widget_get_ancestor(first, GTK_TYPE_VIEWPORT);
    GtkWidget *content = viewport ? gtk_viewport_get_child(GTK_VIEWPORT(viewport)) : NULL;
    graphene_rect_t top, bottom;
    if (content && gtk_widget_get_mapped(wish->last) &&
        gtk_widget_compute_bounds(first, content, &top) &&
        gtk_widget_compute_bounds(wish->last, content, &bottom))
        gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)),
                                  (double)top.origin.y - CLEARANCE,
                                  (double)(bottom.origin.y + bottom.size.height) + CLEARANCE);
    return G_SOURCE_REMOVE;
}

void ldg_scroll_into_view(GtkWidget *first, GtkWidget *last)
{
    Wish wish = {g_object_ref(last), 0};
    gtk_widget_add_tick_callback(first, scroll, g_memdup2(&wish, sizeof wish), free_wish);
}

void ldg_lay_out_sidebar(GtkWidget *part)
{
    GtkWidget *viewport = gtk_widget_get_ancestor(part, GTK_TYPE_VIEWPORT);
    GtkWidget *content = gtk_viewport_get_child(GTK_VIEWPORT(viewport));
    int width = 0, height = 0;
    gtk_widget_measure(content, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    width = MAX(width, gtk_widget_get_width(viewport));
    gtk_widget_measure(content, GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
    double scrolled =
        gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)));
    gtk_widget_size_allocate(content, &(GtkAllocation){0, -(int)scrolled, width, height}, -1);
    gtk_widget_queue_resize(content);
}
