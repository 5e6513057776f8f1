#include "picture_file.h"

#include "aseprite_picture.h"
#include "messages.h"
#include "ready_pictures.h"
#include "wording.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

/* A drawing (SVG) gets up to this many pixels for each of its own, to stay sharp when zoomed, but
 * is not enlarged past this side. */
#define DRAWING_DETAIL 4
#define DRAWING_SIDE 1024
#define SPAN_SLACK 0.01 /* spans come from floats, so an exact fit may seem a little more */

typedef enum {
    SORT_UNFIT,
    SORT_PIXELS,
    SORT_DRAWING,
    SORT_ASEPRITE,
} Sort;

static Sort read_header(const char *path, int *width, int *height)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) /* opening a pipe would wait for ever */
        return SORT_UNFIT;
    if (ldg_aseprite_measure(path, width, height))
        return SORT_ASEPRITE;
    GdkPixbufFormat *format = gdk_pixbuf_get_file_info(path, width, height);
    return !format                                 ? SORT_UNFIT
           : gdk_pixbuf_format_is_scalable(format) ? SORT_DRAWING
                                                   : SORT_PIXELS;
}

/* Gives its size, from the header alone. */
static Sort inspect(const char *path, int *width, int *height, GError **error)
{
    if (g_access(path, R_OK) != 0) {
        ldg_refuse(error, "%s", g_strerror(errno));
        return SORT_UNFIT;
    }
    Sort sort = read_header(path, width, height);
    if (sort == SORT_UNFIT || *width < 1 || *height < 1)
        ldg_refuse(error, _("it is damaged, or not in a known format"));
    else if (MAX(*width, *height) > LDG_MAX_PICTURE_SIDE ||
             (int64_t)*width * *height > LDG_MAX_PICTURE_PIXELS)
        ldg_refuse(error, _("it has %d by %d pixels; the limit is %d on a side and %d in all"),
                   *width, *height, LDG_MAX_PICTURE_SIDE, LDG_MAX_PICTURE_PIXELS);
    else
        return sort;
    return SORT_UNFIT;
}

static GdkPixbuf *decode_stand_in(const char *path)
{
    g_autoptr(GBytes) bytes = ldg_ready_picture_stand_in(path);
    g_autoptr(GInputStream) stream = bytes ? g_memory_input_stream_new_from_bytes(bytes) : NULL;
    return stream ? gdk_pixbuf_new_from_stream(stream, NULL, NULL) : NULL;
}

bool ldg_picture_file_measure(const char *path, int *width, int *height, GError **error)
{
    g_autoptr(GdkPixbuf) stand_in = decode_stand_in(path);
    if (!stand_in)
        return inspect(path, width, height, error) != SORT_UNFIT;
    *width = gdk_pixbuf_get_width(stand_in);
    *height = gdk_pixbuf_get_height(stand_in);
    return true;
}

static int choose_detail(int width, int height, LdgPictureSpan span)
{
    int side = MAX(width, height);
    double needed = ceil(fmax(span.width / width, span.height / height) - SPAN_SLACK);
    int detail = (int)fmin(needed, floor((double)LDG_MAX_DRAWING_SIDE / side));
    return MAX(detail, CLAMP(DRAWING_SIDE / side, 1, DRAWING_DETAIL));
}

GdkPixbuf *ldg_picture_file_decode(const char *path, LdgPictureSpan span, GError **error)
{
    GdkPixbuf *stand_in = decode_stand_in(path);
    if (stand_in)
        return stand_in;
    int width = 0, height = 0;
    Sort sort = inspect(path, &width, &height, error);
    if (sort == SORT_UNFIT)
        return NULL;
    if (sort == SORT_ASEPRITE)
        return ldg_aseprite_decode(path, error);
    if (sort == SORT_PIXELS)
        return gdk_pixbuf_new_from_file(path, error);
    int detail = choose_detail(width, height, span);
    return gdk_pixbuf_new_from_file_at_scale(path, width * detail, height * detail, FALSE, error);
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
    g_autoptr(GdkPixbuf) pixbuf = ldg_picture_file_decode(path, (LdgPictureSpan){0, 0}, error);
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
    ldg_refuse(error, _("there is not enough memory"));
    return NULL;
}
