#include "draw_snapshot.h"

#include "image.h"
#include "scenery.h"

static GdkPixbuf *dup_pixbuf(cairo_surface_t *image)
{
    int width = cairo_image_surface_get_width(image);
    int height = cairo_image_surface_get_height(image);
    guchar *bytes = g_malloc_n((gsize)width * (gsize)height, 4), *out = bytes;
    cairo_surface_flush(image);
    for (int y = 0; y < height; y++) {
        const LdgPixel *row = (const void *)(cairo_image_surface_get_data(image) +
                                             (ptrdiff_t)y * cairo_image_surface_get_stride(image));
        for (int x = 0; x < width; x++) {
            LdgPixel alpha = row[x] >> 24;
            for (int shift = 16; shift >= 0; shift -= 8)
                *out++ =
                    (guchar)(alpha ? MIN(((row[x] >> shift & 0xff) * 255 + alpha / 2) / alpha, 255)
                                   : 0);
            *out++ = (guchar)alpha;
        }
    }
    g_autoptr(GBytes) pixels = g_bytes_new_take(bytes, (gsize)(out - bytes));
    return gdk_pixbuf_new_from_bytes(pixels, GDK_COLORSPACE_RGB, TRUE, 8, width, height, width * 4);
}

GdkPixbuf *ldg_draw_snapshot(const LdgContents *contents, LdgPictures *pictures,
                             const LdgMesh *meshes, uint32_t count, LdgSnapshotFrame frame,
                             GError **error)
{
    cairo_surface_t *image = ldg_image_new(frame.width, frame.height, error);
    if (!image)
        return NULL;
    g_autofree LdgTexturedMesh *textured = g_new0(LdgTexturedMesh, count);
    g_autofree LdgTintedMesh *tinted = g_new(LdgTintedMesh, count);
    for (uint32_t i = 0; i < count; i++) {
        textured[i].mesh = meshes[i];
        if (meshes[i].picture != LDG_NO_INDEX)
            textured[i].texture = ldg_pictures_get(pictures, &contents->pictures[meshes[i].picture],
                                                   meshes[i].repeats);
        tinted[i] = (LdgTintedMesh){&textured[i], 0xffffffff};
    }
    ldg_draw_meshes(image, tinted, count, contents->filter,
                    (LdgView){{frame.x, frame.y}, frame.scale});
    GdkPixbuf *pixbuf = dup_pixbuf(image);
    cairo_surface_destroy(image);
    return pixbuf;
}
