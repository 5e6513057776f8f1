#include "parcel_pictures.h"

#include "files.h"
#include "ready_pictures.h"

#include <errno.h>
#include <string.h>

/* A larger file holds more than a picture, and is encoded anew. */
#define MOST_BYTES_FOR_A_PIXEL 9
#define MOST_OTHER_BYTES (4 << 20)

#define LEAST_SEEN_DIFFERENCE 16 /* of 255 */

static guchar *pixel_at(const GdkPixbuf *pixbuf, int x, int y)
{
    return gdk_pixbuf_get_pixels(pixbuf) + (gsize)y * (gsize)gdk_pixbuf_get_rowstride(pixbuf) +
           (gsize)x * 4;
}

/* Gives NULL if no pixel has that colour. */
static GdkPixbuf *dup_keyed(const GdkPixbuf *pixbuf, LdgColor color_key)
{
    g_autoptr(GdkPixbuf) keyed = color_key ? gdk_pixbuf_add_alpha(pixbuf, FALSE, 0, 0, 0) : NULL;
    if (!keyed)
        return NULL;
    guint32 key = GUINT32_TO_BE(color_key);
    bool has_key = false;
    for (int y = 0, width = gdk_pixbuf_get_width(keyed); y < gdk_pixbuf_get_height(keyed); y++) {
        guchar *pixel = pixel_at(keyed, 0, y);
        for (int x = 0; x < width; x++, pixel += 4) {
            if (memcmp(pixel, &key, 4) == 0) {
                memset(pixel, 0, 4);
                has_key = true;
            }
        }
    }
    return has_key ? g_steal_pointer(&keyed) : NULL;
}

static void take_color_of_neighbours(guchar *pixel, int x, int y, int width, int height, int stride)
{
    guint sums[3] = {0, 0, 0}, weight = 0;
    for (int down = y > 0 ? -1 : 0; down <= (y + 1 < height); down++) {
        for (int across = x > 0 ? -1 : 0; across <= (x + 1 < width); across++) {
            const guchar *other = pixel + (ptrdiff_t)down * stride + (ptrdiff_t)across * 4;
            weight += other[3];
            for (int i = 0; other[3] && i < 3; i++)
                sums[i] += (guint)other[i] * other[3];
        }
    }
    for (int i = 0; weight && i < 3; i++)
        pixel[i] = (guchar)(sums[i] / weight);
}

void ldg_bleed_colors(GdkPixbuf *pixbuf)
{
    int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    int stride = gdk_pixbuf_get_rowstride(pixbuf);
    for (int y = 0; y < height; y++) {
        guchar *pixel = pixel_at(pixbuf, 0, y);
        for (int x = 0; x < width; x++, pixel += 4)
            if (pixel[3] == 0)
                take_color_of_neighbours(pixel, x, y, width, height, stride);
    }
}

bool ldg_game_picture_encode(const GdkPixbuf *pixbuf, LdgGamePicture *picture, GError **error)
{
    g_autoptr(GdkPixbuf) copy = gdk_pixbuf_copy(pixbuf);
    if (!copy) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, g_strerror(ENOMEM));
        return false;
    }
    if (gdk_pixbuf_get_has_alpha(copy))
        ldg_bleed_colors(copy);
    char *data;
    gsize size;
    if (!gdk_pixbuf_save_to_buffer(copy, &data, &size, "png", error, NULL))
        return false;
    *picture = (LdgGamePicture){g_bytes_new_take(data, size), ".png", gdk_pixbuf_get_width(copy),
                                gdk_pixbuf_get_height(copy)};
    return true;
}

/* By its first bytes, since a name may lie. NULL for any other format. */
static const char *find_ending(GBytes *bytes)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size >= 8 && memcmp(data, "\x89PNG\r\n\x1a\n", 8) == 0)
        return ".png";
    return size >= 3 && memcmp(data, "\xff\xd8\xff", 3) == 0 ? ".jpg" : NULL;
}

static bool take_as_it_is(const char *path, const GdkPixbuf *pixbuf, LdgGamePicture *picture)
{
    int width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    size_t limit = (size_t)width * (size_t)height * MOST_BYTES_FOR_A_PIXEL + MOST_OTHER_BYTES;
    g_autoptr(GBytes) bytes = ldg_ready_picture_stand_in(path);
    if (!bytes)
        bytes = ldg_read_file(path, limit, NULL);
    const char *ending = bytes ? find_ending(bytes) : NULL;
    if (ending)
        *picture = (LdgGamePicture){g_steal_pointer(&bytes), ending, width, height};
    return ending != NULL;
}

static int measure_difference(const GdkPixbuf *one, const GdkPixbuf *other)
{
    int most = 0, width = gdk_pixbuf_get_width(one);
    for (int y = 0; y < gdk_pixbuf_get_height(one); y++) {
        const guchar *a = pixel_at(one, 0, y), *b = pixel_at(other, 0, y);
        for (int x = 0; x < width; x++, a += 4, b += 4) {
            most = MAX(most, abs(a[3] - b[3]));
            for (int i = 0; i < 3; i++)
                most = MAX(most, abs(a[i] * a[3] - b[i] * b[3]) / 255);
        }
    }
    return most;
}

/* A glow or a mist looks the same stretched, and would only cost a game memory. */
static bool gains_by_detail(const char *path, const GdkPixbuf *drawing)
{
    LdgPictureSpan twice = {2.0 * gdk_pixbuf_get_width(drawing),
                            2.0 * gdk_pixbuf_get_height(drawing)};
    g_autoptr(GdkPixbuf) sharp = ldg_picture_file_decode(path, twice, NULL);
    g_autoptr(GdkPixbuf) stretched =
        sharp ? gdk_pixbuf_scale_simple(drawing, gdk_pixbuf_get_width(sharp),
                                        gdk_pixbuf_get_height(sharp), GDK_INTERP_BILINEAR)
              : NULL;
    return stretched && gdk_pixbuf_get_has_alpha(sharp) && gdk_pixbuf_get_has_alpha(stretched) &&
           measure_difference(sharp, stretched) > LEAST_SEEN_DIFFERENCE;
}

static GdkPixbuf *decode(const char *path, LdgPictureSpan span, GError **error)
{
    g_autoptr(GdkPixbuf) pixbuf = ldg_picture_file_decode(path, (LdgPictureSpan){0, 0}, error);
    bool is_stretched = pixbuf && (span.width > gdk_pixbuf_get_width(pixbuf) ||
                                   span.height > gdk_pixbuf_get_height(pixbuf));
    GdkPixbufFormat *format = is_stretched ? gdk_pixbuf_get_file_info(path, NULL, NULL) : NULL;
    if (format && gdk_pixbuf_format_is_scalable(format) && gains_by_detail(path, pixbuf))
        return ldg_picture_file_decode(path, span, error);
    return g_steal_pointer(&pixbuf);
}

bool ldg_game_picture_read(const char *path, LdgColor color_key, LdgPictureSpan span,
                           LdgGamePicture *picture, GError **error)
{
    g_autoptr(GdkPixbuf) pixbuf = decode(path, span, error);
    if (!pixbuf)
        return false;
    g_autoptr(GdkPixbuf) keyed = dup_keyed(pixbuf, color_key);
    if (keyed)
        return ldg_game_picture_encode(keyed, picture, error);
    return take_as_it_is(path, pixbuf, picture) || ldg_game_picture_encode(pixbuf, picture, error);
}
