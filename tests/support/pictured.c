#include "pictured.h"

#include "scratch.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

const char *picture_write(const char *name, int width, int height, bool (*is_opaque)(int x, int y))
{
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height);
    gdk_pixbuf_fill(pixbuf, 0x80604000);
    for (int i = 0; i < width * height; i++)
        gdk_pixbuf_get_pixels(pixbuf)[4 * i + 3] = is_opaque(i % width, i / width) ? 255 : 0;
    const char *path = scratch_path(name);
    g_assert_true(gdk_pixbuf_save(pixbuf, path, "png", NULL, NULL));
    return path;
}

static const char *current_rows;

static bool is_marked(int x, int y)
{
    return current_rows[y * ((int)strcspn(current_rows, "|") + 1) + x] != '.';
}

const char *picture_write_rows(const char *name, const char *rows)
{
    int width = (int)strcspn(rows, "|");
    current_rows = rows;
    return picture_write(name, width, (int)strlen(rows) / (width + 1), is_marked);
}
