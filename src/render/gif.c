#include "gif.h"

#include "messages.h"
#include "wording.h"

#include <cgif.h>
#include <string.h>

#define RUN 64 /* pixels that are compared with the last image at once */

struct LdgGif {
    CGIF *encoder; /* NULL once it is closed, or if it never opened */
    LdgPalette *palette;
    GByteArray *bytes;
    bool is_too_large;
    uint32_t *pixels; /* of the last image */
    size_t pixel_count;
    uint8_t *held, *next; /* a frame is held until it is known how long it lasts */
    int held_for;
};

static int take_bytes(void *data, const uint8_t *bytes, const size_t count)
{
    LdgGif *gif = data;
    gif->is_too_large |= gif->bytes->len + count > LDG_GIF_MAX_BYTES;
    if (!gif->is_too_large)
        g_byte_array_append(gif->bytes, bytes, (guint)count);
    return 0;
}

LdgGif *ldg_gif_new(int width, int height, LdgPalette *palette)
{
    size_t pixel_count = (size_t)width * (size_t)height;
    LdgGif *gif = g_new(LdgGif, 1);
    *gif = (LdgGif){.palette = palette,
                    .bytes = g_byte_array_new(),
                    .pixel_count = pixel_count,
                    .pixels = g_new(uint32_t, pixel_count),
                    .held = g_malloc(pixel_count),
                    .next = g_malloc(pixel_count)};
    int count = 0;
    const uint8_t *colors = ldg_palette_get_colors(palette, &count);
    CGIF_Config config = {.pGlobalPalette = (uint8_t *)colors,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)width,
                          .height = (uint16_t)height,
                          .numGlobalPaletteEntries = (uint16_t)count,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = take_bytes,
                          .pContext = gif};
    gif->encoder = cgif_newgif(&config);
    return gif;
}

void ldg_gif_free(LdgGif *gif)
{
    g_clear_pointer(&gif->encoder, cgif_close);
    g_clear_pointer(&gif->bytes, g_byte_array_unref);
    g_free(gif->pixels);
    g_free(gif->held);
    g_free(gif->next);
    g_free(gif);
}

static bool check(const LdgGif *gif, bool has_worked, GError **error)
{
    if (gif->is_too_large)
        return ldg_refuse(error, _("it would be larger than %d MB; make it smaller or shorter"),
                          LDG_GIF_MAX_BYTES / 1000000);
    return has_worked || ldg_refuse(error, _("there is not enough memory"));
}

static bool write_held(LdgGif *gif, GError **error)
{
    CGIF_FrameConfig frame = {
        .pImageData = gif->held,
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = (uint16_t)gif->held_for,
    };
    return check(gif, gif->encoder && cgif_addframe(gif->encoder, &frame) == CGIF_OK, error);
}

/* Fills `next`. An ARGB32 surface has no gaps between its rows. */
static void take_image(LdgGif *gif, cairo_surface_t *image)
{
    cairo_surface_flush(image);
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
    bool is_first = gif->held_for == 0;
    for (size_t i = 0; i < gif->pixel_count; i += RUN) {
        size_t count = MIN(RUN, gif->pixel_count - i);
        if (!is_first && memcmp(gif->pixels + i, pixels + i, count * sizeof *pixels) == 0) {
            memcpy(gif->next + i, gif->held + i, count);
            continue;
        }
        memcpy(gif->pixels + i, pixels + i, count * sizeof *pixels);
        ldg_palette_apply(gif->palette, pixels + i, count, gif->next + i);
    }
}

bool ldg_gif_add(LdgGif *gif, cairo_surface_t *image, int hundredths, GError **error)
{
    take_image(gif, image);
    if (gif->held_for > 0 && memcmp(gif->held, gif->next, gif->pixel_count) == 0) {
        gif->held_for += hundredths;
        return true;
    }
    if (gif->held_for > 0 && !write_held(gif, error))
        return false;
    uint8_t *spare = gif->held;
    gif->held = gif->next;
    gif->next = spare;
    gif->held_for = hundredths;
    return true;
}

GBytes *ldg_gif_finish(LdgGif *gif, GError **error)
{
    if (!write_held(gif, error) ||
        !check(gif, cgif_close(g_steal_pointer(&gif->encoder)) == CGIF_OK, error))
        return NULL;
    return g_byte_array_free_to_bytes(g_steal_pointer(&gif->bytes));
}
