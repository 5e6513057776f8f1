#include "aseprite_picture.h"

#include "byte_stream.h"
#include "fixed.h"
#include "messages.h"
#include "picture_file.h"
#include "wording.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

#define HEADER_SIZE 128
#define PALETTE_SIZE 256
#define MOST_PIXELS (4 * (int64_t)LDG_MAX_PICTURE_PIXELS) /* in all cels */

enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_PALETTE = 0x2019,
};
enum {
    LAYER_VISIBLE = 1,
    LAYER_BACKGROUND = 8,
    LAYER_REFERENCE = 64
};
enum {
    CEL_RAW = 0,
    CEL_DEFLATED = 2
};

typedef struct {
    uint32_t depth; /* among the groups */
    uint32_t opacity;
    bool shows, is_background;
} Layer;

typedef struct {
    GdkPixbuf *canvas;
    GArray *layers;
    uint8_t palette[PALETTE_SIZE][4];
    uint32_t pixel_size, clear_index;
    bool layers_fade, has_palette;
    int64_t pixels;
} Sprite;

static uint32_t take(LdgByteReader *reader, unsigned size)
{
    return (uint32_t)ldg_read_uint(reader, size);
}

static int take_signed(LdgByteReader *reader)
{
    return (int)(take(reader, 2) ^ 0x8000) - 0x8000;
}

bool ldg_is_aseprite(const void *start, size_t size)
{
    return size >= 6 && memcmp((const char *)start + 4, "\xe0\xa5", 2) == 0;
}

bool ldg_aseprite_measure(const char *path, int *width, int *height)
{
    uint8_t start[12];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t size = fread(start, 1, sizeof start, file);
    if (fclose(file) != 0 || size < sizeof start || !ldg_is_aseprite(start, size))
        return false;
    *width = start[8] | start[9] << 8;
    *height = start[10] | start[11] << 8;
    return true;
}

static void read_layer(Sprite *sprite, LdgByteReader *chunk)
{
    uint32_t flags = take(chunk, 2);
    ldg_read_bytes(chunk, 2);
    Layer layer = {.depth = take(chunk, 2),
                   .shows = (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE,
                   .is_background = flags & LAYER_BACKGROUND};
    ldg_read_bytes(chunk, 6);
    layer.opacity = sprite->layers_fade ? take(chunk, 1) : 255;
    for (guint i = sprite->layers->len; layer.depth > 0 && i-- > 0;) {
        const Layer *group = &g_array_index(sprite->layers, Layer, i);
        if (group->depth < layer.depth) {
            layer.shows &= group->shows;
            break;
        }
    }
    chunk->failed |= sprite->layers->len > G_MAXUINT16;
    g_array_append_val(sprite->layers, layer);
}

static void read_palette(Sprite *sprite, LdgByteReader *chunk)
{
    ldg_read_bytes(chunk, 4);
    uint32_t first = take(chunk, 4), last = take(chunk, 4);
    ldg_read_bytes(chunk, 8);
    for (uint32_t i = first; i <= last && i < PALETTE_SIZE; i++) {
        bool has_name = take(chunk, 2) & 1;
        for (int channel = 0; channel < 4; channel++)
            sprite->palette[i][channel] = (uint8_t)take(chunk, 1);
        if (has_name)
            ldg_read_bytes(chunk, take(chunk, 2));
    }
    sprite->has_palette = true;
}

static void read_old_palette(Sprite *sprite, LdgByteReader *chunk)
{
    uint32_t at = 0;
    for (uint32_t packets = take(chunk, 2); packets > 0; packets--) {
        at += take(chunk, 1);
        uint32_t count = take(chunk, 1);
        for (count = count ? count : PALETTE_SIZE; count > 0 && at < PALETTE_SIZE; count--, at++)
            for (int channel = 0; channel < 4; channel++)
                sprite->palette[at][channel] = channel < 3 ? (uint8_t)take(chunk, 1) : 255;
    }
}

/* In place: each pixel of the cel becomes four bytes. */
static void widen(const Sprite *sprite, const Layer *layer, uint8_t *pixels, size_t count)
{
    for (size_t i = count; sprite->pixel_size < 4 && i-- > 0;) {
        uint8_t value = pixels[i * sprite->pixel_size];
        uint8_t color[4] = {value, value, value, pixels[(i + 1) * sprite->pixel_size - 1]};
        if (sprite->pixel_size == 1) {
            memcpy(color, sprite->palette[value], 4);
            color[3] = value == sprite->clear_index && !layer->is_background ? 0 : color[3];
        }
        memcpy(pixels + 4 * i, color, 4);
    }
}

static void lay(GdkPixbuf *cel, int x, int y, int opacity, GdkPixbuf *canvas)
{
    int left = MAX(x, 0), right = MIN(x + gdk_pixbuf_get_width(cel), gdk_pixbuf_get_width(canvas));
    int top = MAX(y, 0),
        bottom = MIN(y + gdk_pixbuf_get_height(cel), gdk_pixbuf_get_height(canvas));
    if (left < right && top < bottom)
        gdk_pixbuf_composite(cel, canvas, left, top, right - left, bottom - top, x, y, 1, 1,
                             GDK_INTERP_NEAREST, opacity);
}

static bool unpack(LdgByteReader *chunk, uint32_t type, uint8_t *pixels, size_t size)
{
    uLongf unpacked = size;
    if (type == CEL_DEFLATED)
        return uncompress(pixels, &unpacked, chunk->at, chunk->left) == Z_OK && unpacked == size;
    return chunk->left >= size && memcpy(pixels, chunk->at, size);
}

static bool refuse_as_damaged(GError **error)
{
    return ldg_refuse(error, _("it is damaged, or not in a known format"));
}

static bool read_cel(Sprite *sprite, LdgByteReader *chunk, GError **error)
{
    uint32_t index = take(chunk, 2);
    int x = take_signed(chunk), y = take_signed(chunk);
    uint32_t opacity = take(chunk, 1), type = take(chunk, 2);
    ldg_read_bytes(chunk, 7);
    int width = (int)take(chunk, 2), height = (int)take(chunk, 2);
    if (chunk->failed || index >= sprite->layers->len)
        return refuse_as_damaged(error);
    const Layer *layer = &g_array_index(sprite->layers, Layer, index);
    size_t count = (size_t)width * (size_t)height;
    if (!layer->shows || count == 0)
        return true;
    if (type != CEL_RAW && type != CEL_DEFLATED)
        return ldg_refuse(error, _("it has a tilemap layer; export it from Aseprite as a PNG"));
    sprite->pixels += (int64_t)count;
    if (count > LDG_MAX_PICTURE_PIXELS || sprite->pixels > MOST_PIXELS)
        return ldg_refuse(error, _("its layers have too many pixels"));
    g_autofree uint8_t *pixels = g_malloc(4 * count);
    if (!unpack(chunk, type, pixels, count * sprite->pixel_size))
        return refuse_as_damaged(error);
    widen(sprite, layer, pixels, count);
    g_autoptr(GdkPixbuf) cel = gdk_pixbuf_new_from_data(pixels, GDK_COLORSPACE_RGB, TRUE, 8, width,
                                                        height, 4 * width, NULL, NULL);
    lay(cel, x, y, (int)(opacity * layer->opacity / 255), sprite->canvas);
    return true;
}

static bool read_frame(Sprite *sprite, LdgByteReader *file, GError **error)
{
    uint32_t size = take(file, 4);
    LdgByteReader frame = {ldg_read_bytes(file, size - 4), size - 4, false};
    if (file->failed)
        return refuse_as_damaged(error);
    ldg_read_bytes(&frame, 12);
    while (frame.left > 0 && !frame.failed) {
        size = take(&frame, 4);
        uint32_t type = take(&frame, 2);
        LdgByteReader chunk = {ldg_read_bytes(&frame, size - 6), size - 6, false};
        if (frame.failed)
            break;
        if (type == CHUNK_LAYER)
            read_layer(sprite, &chunk);
        else if (type == CHUNK_PALETTE)
            read_palette(sprite, &chunk);
        else if (type == CHUNK_OLD_PALETTE && !sprite->has_palette)
            read_old_palette(sprite, &chunk);
        else if (type == CHUNK_CEL && !read_cel(sprite, &chunk, error))
            return false;
        frame.failed = chunk.failed;
    }
    return !frame.failed || refuse_as_damaged(error);
}

GdkPixbuf *ldg_aseprite_decode(const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    LdgByteReader file = {(const uint8_t *)bytes, size, false};
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(Layer));
    Sprite sprite = {.layers = layers};
    ldg_read_bytes(&file, 8);
    int width = (int)take(&file, 2), height = (int)take(&file, 2);
    sprite.pixel_size = take(&file, 2) / 8;
    sprite.layers_fade = take(&file, 4) & 1;
    ldg_read_bytes(&file, 10);
    sprite.clear_index = take(&file, 1);
    ldg_read_bytes(&file, HEADER_SIZE - 29);
    bool has_depth = sprite.pixel_size == 1 || sprite.pixel_size == 2 || sprite.pixel_size == 4;
    g_autoptr(GdkPixbuf) canvas = has_depth && width > 0 && height > 0
                                      ? gdk_pixbuf_new(GDK_COLORSPACE_RGB, TRUE, 8, width, height)
                                      : NULL;
    if (!canvas) {
        refuse_as_damaged(error);
        return NULL;
    }
    gdk_pixbuf_fill(canvas, 0);
    sprite.canvas = canvas;
    return read_frame(&sprite, &file, error) ? g_steal_pointer(&canvas) : NULL;
}
