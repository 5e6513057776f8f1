#include "paint_overlay.h"

#include <math.h>
#include <stdlib.h>

#define STRIPE_PERIOD 10 /* in lines' widths */
#define STRIPE_WIDTH 3
#define BAND_HEIGHT 256 /* rows that are drawn at once, so that a huge image needs no twin */

/* How much of a colour, and how much cover, in 256ths. */
typedef struct {
    uint32_t light, alpha;
} Ink;

static const Ink casing = {64, 216}, line = {256, 256}, stripe = {104, 144}, wash = {80, 80};

static uint32_t apply(Ink ink, uint32_t pixel)
{
    return ((pixel >> 24) * ink.alpha >> 8 << 24) |
           ((pixel & 0xff00ff) * ink.light >> 8 & 0xff00ff) |
           ((pixel & 0xff00) * ink.light >> 8 & 0xff00);
}

static Ink mix(Ink from, Ink to, uint32_t share)
{
    return (Ink){(from.light * (255 - share) + to.light * share) / 255,
                 (from.alpha * (255 - share) + to.alpha * share) / 255};
}

/* From 0 to 255. Two receivers may have close colours, so a difference in those counts for more. */
static uint32_t contrast(uint32_t a, uint32_t b)
{
    int cover = abs((int)(a >> 24) - (int)(b >> 24)), most = 0;
    for (int shift = 0; a != b && cover == 0 && shift < 24; shift += 8)
        most = MAX(most, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
    return (uint32_t)MIN(cover + 3 * most, 255);
}

/* How surely the paint ends within so many pixels. */
static uint32_t find_rim(const uint32_t *pixel, ptrdiff_t stride, ptrdiff_t distance)
{
    const ptrdiff_t ways[] = {-1, 1, -stride, stride};
    uint32_t most = 0;
    for (int i = 0; i < 4; i++)
        if (pixel[ways[i] * distance] != *pixel)
            most = MAX(most, contrast(*pixel, pixel[ways[i] * distance]));
    return most;
}

/* `phase` is how far the first pixel is into the stripes' period. */
static void ink_row(uint32_t *inked, const uint32_t *flat, int width, ptrdiff_t stride, int density,
                    int phase)
{
    for (int x = 0; x < width; x++, flat++) {
        if (!*flat)
            continue;
        bool is_stripe = (phase + x) % (STRIPE_PERIOD * density) < STRIPE_WIDTH * density;
        Ink ink = is_stripe ? stripe : wash;
        uint32_t near = find_rim(flat, stride, (ptrdiff_t)LDG_PAINT_RIM * density);
        if (near > 0)
            ink = mix(mix(ink, line, near), casing, find_rim(flat, stride, density));
        inked[x] = apply(ink, *flat);
    }
}

static uint32_t *row_of(cairo_surface_t *image, int y)
{
    return (uint32_t *)(void *)(cairo_image_surface_get_data(image) +
                                (ptrdiff_t)y * cairo_image_surface_get_stride(image));
}

/* The stripes belong to the world, so that they run on from one picture to the next. */
static cairo_surface_t *draw_band(const LdgTintedMesh *meshes, uint32_t count, int width,
                                  int height, int density, LdgView view)
{
    int rim = LDG_PAINT_RIM * density, period = STRIPE_PERIOD * density;
    cairo_surface_t *flat =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width + 2 * rim, height + 2 * rim);
    cairo_surface_t *inked = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    ldg_draw_meshes(flat, meshes, count, LDG_FILTER_SMOOTH,
                    (LdgView){ldg_view_to_world(view, (LdgVector){-rim, -rim}), view.scale});
    int phase = (int)fmod(round((view.origin.x + view.origin.y) * view.scale), period) + period;
    for (int y = 0; y < height; y++)
        ink_row(row_of(inked, y), row_of(flat, y + rim) + rim, width,
                cairo_image_surface_get_stride(flat) / 4, density, phase + y);
    cairo_surface_mark_dirty(inked);
    cairo_surface_destroy(flat);
    return inked;
}

void ldg_draw_paint(cairo_surface_t *image, const LdgTintedMesh *meshes, uint32_t count,
                    int density, LdgView view)
{
    int width = cairo_image_surface_get_width(image);
    int height = cairo_image_surface_get_height(image);
    cairo_t *cr = cairo_create(image);
    for (int top = 0; count > 0 && top < height; top += BAND_HEIGHT) {
        cairo_surface_t *band =
            draw_band(meshes, count, width, MIN(BAND_HEIGHT, height - top), density,
                      (LdgView){ldg_view_to_world(view, (LdgVector){0, top}), view.scale});
        cairo_set_source_surface(cr, band, 0, top);
        cairo_paint(cr);
        cairo_surface_destroy(band);
    }
    cairo_destroy(cr);
}

static void add_coats(GArray *coats, const LdgLayer *layer)
{
    for (uint32_t i = 0; layer->visible && i < layer->mesh_count; i++)
        if (layer->meshes[i].coat)
            g_array_append_vals(coats, &(LdgTexturedMesh){layer->meshes[i], NULL}, 1);
}

static void draw_coats(cairo_surface_t *image, const GArray *coats, LdgView view)
{
    g_autofree LdgTintedMesh *meshes = g_new(LdgTintedMesh, coats->len);
    for (guint i = 0; i < coats->len; i++)
        meshes[i] = (LdgTintedMesh){&g_array_index(coats, LdgTexturedMesh, i), 0xffffffff};
    ldg_draw_paint(image, meshes, coats->len, 1, view);
}

/* Layers that move as one are drawn as one, so that no line parts the paint of one receiver. */
void ldg_draw_paint_overlay(cairo_surface_t *image, const LdgLevel *overlay, LdgView view)
{
    const LdgContents *contents = ldg_level_contents(overlay);
    LdgVector camera =
        ldg_view_to_world(view, (LdgVector){cairo_image_surface_get_width(image) / 2.0,
                                            cairo_image_surface_get_height(image) / 2.0});
    g_autoptr(GArray) coats = g_array_new(FALSE, FALSE, sizeof(LdgTexturedMesh));
    for (uint32_t i = 0; i < contents->layer_count; i++) {
        const LdgLayer *layer = &contents->layers[i];
        add_coats(coats, layer);
        if (i + 1 < contents->layer_count && layer[1].parallax_x == layer->parallax_x &&
            layer[1].parallax_y == layer->parallax_y)
            continue;
        draw_coats(image, coats, ldg_layer_view(layer, view, camera));
        g_array_set_size(coats, 0);
    }
}
