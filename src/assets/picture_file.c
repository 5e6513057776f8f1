#include "picture_file.h"

#include "messages.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* A drawing (SVG) gets up to this many pixels for each of its own, to stay sharp when zoomed, but
 * is not enlarged past this side. */
#define DRAWING_DETAIL 4
#define DRAWING_SIDE 1024

static void choose_size(GdkPixbufLoader *loader, int width, int height, GError **refusal)
{
    int side = MAX(width, height);
    GdkPixbufFormat *format = gdk_pixbuf_loader_get_format(loader);
    if (side > LDG_MAX_PICTURE_SIDE || (int64_t)width * height > LDG_MAX_PICTURE_PIXELS) {
        g_clear_error(refusal);
        g_set_error(refusal, LDG_PROBLEM, LDG_PROBLEM_INPUT,
                    _("it has %d by %d pixels; the limit is %d on a side and %d in all"), width,
                    height, LDG_MAX_PICTURE_SIDE, LDG_MAX_PICTURE_PIXELS);
        gdk_pixbuf_loader_set_size(loader, 0, 0); /* stops the decoder */
    } else if (side > 0 && format && gdk_pixbuf_format_is_scalable(format)) {
        int detail = CLAMP(DRAWING_SIDE / side, 1, DRAWING_DETAIL);
        gdk_pixbuf_loader_set_size(loader, width * detail, height * detail);
    }
}

static GInputStream *open_picture(const char *path, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    /* Opening a pipe would wait for ever. */
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return G_INPUT_STREAM(g_file_read(file, NULL, error));
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_INPUT, _("there is no such file"));
    return NULL;
}

static bool feed(GdkPixbufLoader *loader, GInputStream *stream, GError **error)
{
    guchar bytes[1 << 16];
    gssize count;
    while ((count = g_input_stream_read(stream, bytes, sizeof bytes, NULL, error)) > 0)
        if (!gdk_pixbuf_loader_write(loader, bytes, (gsize)count, error))
            return false;
    return count == 0;
}

static GdkPixbuf *decode(GInputStream *stream, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), &refusal);
    bool fed = feed(loader, stream, &failure);
    bool closed = gdk_pixbuf_loader_close(loader, fed ? &failure : NULL);
    GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf(loader);
    if (fed && closed && pixbuf && !refusal)
        return g_object_ref(pixbuf);

    if (refusal || failure)
        g_propagate_error(error, g_error_copy(refusal ? refusal : failure));
    else
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_INPUT, _("it holds no picture"));
    return NULL;
}

static LdgPixel premultiply(const guchar *rgb, uint32_t alpha, LdgColor color_key)
{
    uint32_t red = rgb[0], green = rgb[1], blue = rgb[2];
    if (alpha == 0 || (red << 24 | green << 16 | blue << 8 | alpha) == color_key)
        return 0;
    if (alpha < 255) {
        red = (red * alpha + 127) / 255;
        green = (green * alpha + 127) / 255;
        blue = (blue * alpha + 127) / 255;
    }
    return alpha << 24 | red << 16 | green << 8 | blue;
}

static void copy_pixels(const GdkPixbuf *pixbuf, LdgColor color_key, LdgTexture *texture)
{
    int channels = gdk_pixbuf_get_n_channels(pixbuf);
    LdgPixel *out = texture->pixels;
    for (int y = 0; y < texture->height; y++) {
        const guchar *in = gdk_pixbuf_read_pixels(pixbuf) + y * gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = texture->width; x > 0; x--, in += channels)
            *out++ = premultiply(in, channels == 4 ? in[3] : 255, color_key);
    }
}

LdgTexture *ldg_picture_file_read(const char *path, LdgColor color_key, GError **error)
{
    g_autoptr(GInputStream) stream = open_picture(path, error);
    g_autoptr(GdkPixbuf) pixbuf = stream ? decode(stream, error) : NULL;
    if (!pixbuf)
        return NULL;

    LdgTexture *texture =
        ldg_texture_new(gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf));
    if (texture) {
        copy_pixels(pixbuf, color_key, texture);
        if (ldg_texture_add_halves(texture))
            return texture;
    }
    ldg_texture_free(texture);
    g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_INPUT, _("there is not enough memory"));
    return NULL;
}
