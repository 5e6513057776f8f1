/* giflib's median cut sees only five bits of a channel, which bands a sky and shifts flat colours.
 * So its choice is a start, which Lloyd's method then fits to the true colours. */
#include "palette.h"

#include <float.h>
#include <gif_lib.h>
#include <math.h>
#include <string.h>

#define CELL_COUNT (1 << 18) /* colours that agree in six bits of each channel count as one */
#define UNKNOWN LDG_PALETTE_SIZE
#define ROUNDS 5

typedef struct {
    double channels[3]; /* sums over the pixels, or means once it is a shade */
    double weight;
} Cell;

struct LdgPalette {
    Cell cells[CELL_COUNT];
    uint8_t nearest[CELL_COUNT]; /* found when first needed */
    uint8_t colors[LDG_PALETTE_SIZE][3];
    int count;
};

LdgPalette *ldg_palette_new(void)
{
    LdgPalette *palette = g_new0(LdgPalette, 1);
    memset(palette->nearest, UNKNOWN, sizeof palette->nearest);
    return palette;
}

void ldg_palette_free(LdgPalette *palette)
{
    g_free(palette);
}

static uint32_t cell_of(uint32_t pixel)
{
    return (pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f);
}

static void add_to(Cell *cell, const double *channels, double weight)
{
    for (int i = 0; i < 3; i++)
        cell->channels[i] += channels[i] * weight;
    cell->weight += weight;
}

static Cell cell_of_one(uint32_t pixel)
{
    return (Cell){{pixel >> 16 & 0xff, pixel >> 8 & 0xff, pixel & 0xff}, 1};
}

static Cell mean_of(Cell cell)
{
    for (int i = 0; i < 3; i++)
        cell.channels[i] /= cell.weight;
    return cell;
}

/* An ARGB32 surface has no gaps between its rows. */
static const uint32_t *get_pixels(cairo_surface_t *image, size_t *count)
{
    cairo_surface_flush(image);
    *count = (size_t)cairo_image_surface_get_width(image) *
             (size_t)cairo_image_surface_get_height(image);
    return (const void *)cairo_image_surface_get_data(image);
}

void ldg_palette_study(LdgPalette *palette, cairo_surface_t *image)
{
    size_t count = 0;
    const uint32_t *pixels = get_pixels(image, &count);
    for (size_t i = 0; i < count; i++)
        add_to(&palette->cells[cell_of(pixels[i])], cell_of_one(pixels[i]).channels, 1);
}

/* The eye minds green most and blue least. */
static double measure(const uint8_t *color, const Cell *shade)
{
    double red = color[0] - shade->channels[0], green = color[1] - shade->channels[1];
    double blue = color[2] - shade->channels[2];
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

static int find_nearest(const LdgPalette *palette, const Cell *shade)
{
    int nearest = 0;
    double least = DBL_MAX;
    for (int i = 0; i < palette->count; i++) {
        double distance = measure(palette->colors[i], shade);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static void set_color(uint8_t *color, Cell shade)
{
    for (int i = 0; i < 3; i++)
        color[i] = (uint8_t)lround(shade.channels[i]);
}

/* By the root of their area, or a wide sky would leave no colours for a small face. */
static GArray *dup_shades(const LdgPalette *palette)
{
    GArray *shades = g_array_new(FALSE, FALSE, sizeof(Cell));
    for (size_t i = 0; i < CELL_COUNT; i++) {
        if (palette->cells[i].weight == 0)
            continue;
        Cell shade = mean_of(palette->cells[i]);
        shade.weight = sqrt(shade.weight);
        g_array_append_val(shades, shade);
    }
    return shades;
}

/* If giflib has no memory for it, there are no colours yet, and fill_up() chooses them all. */
static void cut_medians(LdgPalette *palette, const GArray *shades)
{
    size_t count = shades->len;
    g_autofree GifByteType *planes = g_new(GifByteType, 4 * count);
    for (size_t i = 0; i < 3 * count; i++)
        planes[i] = (GifByteType)g_array_index(shades, Cell, i % count).channels[i / count];
    GifColorType chosen[LDG_PALETTE_SIZE + 1];
    int size = LDG_PALETTE_SIZE / 2;
    if (GifQuantizeBuffer(shades->len, 1, &size, planes, planes + count, planes + 2 * count,
                          planes + 3 * count, chosen) != GIF_OK)
        return;
    for (; palette->count < size; palette->count++) {
        GifColorType color = chosen[palette->count];
        set_color(palette->colors[palette->count], (Cell){{color.Red, color.Green, color.Blue}, 1});
    }
}

/* Moves each colour to the middle of the shades that it stands for, and drops those with none. */
static void refine(LdgPalette *palette, const GArray *shades)
{
    g_autofree Cell *sums = g_new0(Cell, LDG_PALETTE_SIZE);
    for (guint i = 0; i < shades->len; i++) {
        const Cell *shade = &g_array_index(shades, Cell, i);
        add_to(&sums[find_nearest(palette, shade)], shade->channels, shade->weight);
    }
    palette->count = 0;
    for (int i = 0; i < LDG_PALETTE_SIZE; i++)
        if (sums[i].weight > 0)
            set_color(palette->colors[palette->count++], mean_of(sums[i]));
}

/* Each colour that is to spare goes to the shade that is served worst. */
static void fill_up(LdgPalette *palette, const GArray *shades)
{
    const Cell *list = &g_array_index(shades, Cell, 0);
    g_autofree double *faults = g_new0(double, shades->len);
    for (guint i = 0; i < shades->len; i++)
        faults[i] =
            list[i].weight * measure(palette->colors[find_nearest(palette, &list[i])], &list[i]);
    while (palette->count < MIN(LDG_PALETTE_SIZE, (int)shades->len)) {
        guint worst = 0;
        for (guint i = 0; i < shades->len; i++)
            worst = faults[i] > faults[worst] ? i : worst;
        uint8_t *color = palette->colors[palette->count++];
        set_color(color, list[worst]);
        for (guint i = 0; i < shades->len; i++)
            faults[i] = fmin(faults[i], list[i].weight * measure(color, &list[i]));
        faults[worst] = 0;
    }
}

void ldg_palette_choose(LdgPalette *palette)
{
    g_autoptr(GArray) shades = dup_shades(palette);
    if (shades->len <= LDG_PALETTE_SIZE) {
        for (; palette->count < (int)shades->len; palette->count++)
            set_color(palette->colors[palette->count], g_array_index(shades, Cell, palette->count));
        return;
    }
    cut_medians(palette, shades);
    for (int i = 0; i < ROUNDS; i++) {
        refine(palette, shades);
        fill_up(palette, shades);
    }
}

const uint8_t *ldg_palette_get_colors(const LdgPalette *palette, int *count)
{
    *count = palette->count;
    return (const uint8_t *)palette->colors;
}

void ldg_palette_apply(LdgPalette *palette, const uint32_t *pixels, size_t count, uint8_t *numbers)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = cell_of(pixels[i]);
        if (palette->nearest[cell] == UNKNOWN) {
            bool was_seen = palette->cells[cell].weight > 0;
            Cell shade = was_seen ? mean_of(palette->cells[cell]) : cell_of_one(pixels[i]);
            palette->nearest[cell] = (uint8_t)find_nearest(palette, &shade);
        }
        numbers[i] = palette->nearest[cell];
    }
}
