#include "cursors.h"

#define SIZE 24
#define SHOWN "ldg-shown-cursor"

/* Most of a circle, with an arrowhead at its clockwise end. */
static void draw_turning_arrow(cairo_t *cr, double grey, double casing)
{
    cairo_set_source_rgb(cr, grey, grey, grey);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_arc(cr, 0, 0, 7, 0, 1.5 * G_PI);
    cairo_set_line_width(cr, 2 + casing);
    cairo_stroke(cr);
    cairo_move_to(cr, 0, -10.5);
    cairo_line_to(cr, 5.5, -7);
    cairo_line_to(cr, 0, -3.5);
    cairo_close_path(cr);
    cairo_fill_preserve(cr);
    cairo_set_line_width(cr, casing);
    cairo_stroke(cr);
}

static GdkCursor *new_rotate_cursor(void)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIZE, SIZE);
    cairo_t *cr = cairo_create(image);
    cairo_translate(cr, SIZE / 2.0, SIZE / 2.0);
    draw_turning_arrow(cr, 1, 2.5);
    draw_turning_arrow(cr, 0, 0);
    cairo_destroy(cr);
    cairo_surface_flush(image);
    size_t stride = (size_t)cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels = g_bytes_new(cairo_image_surface_get_data(image), stride * SIZE);
    cairo_surface_destroy(image);
    g_autoptr(GdkTexture) texture =
        gdk_memory_texture_new(SIZE, SIZE, GDK_MEMORY_DEFAULT, pixels, stride);
    return gdk_cursor_new_from_texture(texture, SIZE / 2, SIZE / 2, NULL);
}

void ldg_show_cursor(GtkWidget *widget, const char *name)
{
    if (g_strcmp0(name, g_object_get_data(G_OBJECT(widget), SHOWN)) == 0)
        return;
    g_object_set_data_full(G_OBJECT(widget), SHOWN, g_strdup(name), g_free);
    if (g_strcmp0(name, LDG_ROTATE_CURSOR) == 0) {
        g_autoptr(GdkCursor) cursor = new_rotate_cursor();
        gtk_widget_set_cursor(widget, cursor);
    } else {
        gtk_widget_set_cursor_from_name(widget, name);
    }
}
