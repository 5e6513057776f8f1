#include "raster.h"
#include "facet.h"

#include <glib.h>
#include <math.h>

#define SIDE 64
#define WHITE 0xffffffff

typedef struct {
    LdgRaster *raster;
    LdgPixel pixels[SIDE][SIDE];
} Sheet;

static void begin(Sheet *sheet, LdgFilter filter)
{
    *sheet = (Sheet){.raster = ldg_raster_new(filter)};
    ldg_raster_begin(sheet->raster, (LdgBlock){&sheet->pixels[0][0], SIDE, SIDE, SIDE});
}

static void end(Sheet *sheet)
{
    ldg_raster_end(sheet->raster);
    ldg_raster_free(sheet->raster);
}

/* From the sheet's corner, with `span` of the texture along each side. */
static void fill_square(Sheet *sheet, double side, const LdgTexture *texture, double span,
                        LdgColor color)
{
    LdgRasterCorner corners[] = {{0, 0, 0, 0, color},
                                 {side, 0, span, 0, color},
                                 {side, side, span, span, color},
                                 {0, side, 0, span, color}};
    ldg_raster_fill_quad(sheet->raster, corners, texture, span > 1);
}

static LdgTexture *new_chequer(void)
{
    LdgTexture *texture = ldg_texture_new(2, 2);
    texture->pixels[0] = texture->pixels[3] = 0xff000000;
    texture->pixels[1] = texture->pixels[2] = 0xffc8c8c8;
    g_assert_true(ldg_texture_add_halves(texture));
    return texture;
}

static void assert_all(const Sheet *sheet, LdgPixel wanted)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmphex(sheet->pixels[i / SIDE][i % SIDE], ==, wanted);
}

static void fill_jittered_grid(Sheet *sheet, GRand *rand, LdgColor color)
{
    enum {
        POINTS = 12
    };
    LdgRasterCorner grid[POINTS][POINTS];
    for (int y = 0; y < POINTS; y++)
        for (int x = 0; x < POINTS; x++)
            grid[y][x] = (LdgRasterCorner){.x = 8 * x - 8 + g_rand_int_range(rand, -24, 24) / 16.0,
                                           .y = 8 * y - 8 + g_rand_int_range(rand, -24, 24) / 16.0,
                                           .color = color};
    for (int y = 1; y < POINTS; y++)
        for (int x = 1; x < POINTS; x++)
            ldg_raster_fill_quad(
                sheet->raster,
                (LdgRasterCorner[]){grid[y - 1][x - 1], grid[y - 1][x], grid[y][x], grid[y][x - 1]},
                NULL, false);
}

static void test_no_seams(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int round = 0; round < 40; round++) {
        bool translucent = round & 1;
        Sheet sheet;
        begin(&sheet, round & 2 ? LDG_FILTER_NEAREST : LDG_FILTER_SMOOTH);
        fill_jittered_grid(&sheet, rand, translucent ? 0xff000080 : 0xff0000ff);
        end(&sheet);
        assert_all(&sheet, translucent ? 0x80800000 : 0xffff0000);
    }
}

static void test_edges(void)
{
    Sheet smooth, sharp;
    begin(&smooth, LDG_FILTER_SMOOTH);
    fill_square(&smooth, 10.25, NULL, 1, WHITE);
    end(&smooth);
    g_assert_cmphex(smooth.pixels[5][9], ==, WHITE);
    g_assert_cmphex(smooth.pixels[5][10], ==, 0x40404040);
    g_assert_cmphex(smooth.pixels[10][5], ==, 0x40404040);
    g_assert_cmphex(smooth.pixels[5][11], ==, 0);

    begin(&sharp, LDG_FILTER_NEAREST);
    fill_square(&sharp, 10.25, NULL, 1, WHITE);
    end(&sharp);
    g_assert_cmphex(sharp.pixels[5][9], ==, WHITE);
    g_assert_cmphex(sharp.pixels[5][10], ==, 0);
}

static void test_area(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (int round = 0; round < 200; round++) {
        LdgRasterCorner c[3];
        for (int i = 0; i < 3; i++)
            c[i] = (LdgRasterCorner){g_rand_double(rand) * SIDE, g_rand_double(rand) * SIDE, 0, 0,
                                     WHITE};
        Sheet sheet;
        begin(&sheet, LDG_FILTER_SMOOTH);
        ldg_raster_fill(sheet.raster, c, NULL, false);
        end(&sheet);
        double covered = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            covered += (sheet.pixels[i / SIDE][i % SIDE] >> 24) / 255.0;
        double area =
            fabs((c[1].x - c[0].x) * (c[2].y - c[0].y) - (c[1].y - c[0].y) * (c[2].x - c[0].x)) / 2;
        g_assert_cmpfloat_with_epsilon(covered, area, 4);
    }
}

static void test_quad(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    for (int round = 0; round < 100; round++) {
        LdgRasterCorner c[4] = {0};
        for (int i = 0; i < 3; i++)
            c[i] = (LdgRasterCorner){g_rand_int_range(rand, -8, 72),
                                     g_rand_int_range(rand, 0, 8) * 9, 0, 0, 0xffffff80};
        c[3] =
            (LdgRasterCorner){c[0].x + c[2].x - c[1].x, c[0].y + c[2].y - c[1].y, 0, 0, c[0].color};
        Sheet whole, halves;
        begin(&whole, LDG_FILTER_SMOOTH);
        ldg_raster_fill_quad(whole.raster, c, NULL, false);
        end(&whole);
        begin(&halves, LDG_FILTER_SMOOTH);
        ldg_raster_fill(halves.raster, c, NULL, false);
        ldg_raster_fill(halves.raster, (LdgRasterCorner[]){c[3], c[2], c[0]}, NULL, false);
        end(&halves);
        g_assert_cmpmem(whole.pixels, sizeof whole.pixels, halves.pixels, sizeof halves.pixels);
    }
}

static void test_colors(void)
{
    LdgTexture *texture = ldg_texture_new(1, 1);
    texture->pixels[0] = 0xff80ffff;
    const LdgRasterCorner corners[] = {{0.5, 0, 0, 0, 0xff00ffff},
                                       {40.5, 0, 1, 0, 0xffff00ff},
                                       {40.5, 40, 1, 1, 0xffff00ff},
                                       {0.5, 40, 0, 1, 0xff00ffff}};
    Sheet sheet;
    begin(&sheet, LDG_FILTER_SMOOTH);
    ldg_raster_fill_quad(sheet.raster, corners, texture, false);
    end(&sheet);
    g_assert_cmphex(sheet.pixels[3][8], ==, 0xff8033cc);
    g_assert_cmphex(sheet.pixels[38][32], ==, 0xff80cc33);
    ldg_texture_free(texture);
}

static void test_nearest(void)
{
    LdgTexture *texture = new_chequer();
    Sheet sheet;
    begin(&sheet, LDG_FILTER_NEAREST);
    fill_square(&sheet, SIDE, texture, 4, WHITE);
    end(&sheet);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            g_assert_cmphex(sheet.pixels[y][x], ==, (x / 8 + y / 8) % 2 ? 0xffc8c8c8 : 0xff000000);
    ldg_texture_free(texture);
}

static void test_smooth(void)
{
    LdgTexture *texture = new_chequer();
    Sheet sheet;
    begin(&sheet, LDG_FILTER_SMOOTH);
    fill_square(&sheet, 4, texture, 1, WHITE);
    end(&sheet);
    const LdgPixel clamped[] = {0xff000000, 0xff323232, 0xff969696, 0xffc8c8c8};
    g_assert_cmpmem(sheet.pixels[0], sizeof clamped, clamped, sizeof clamped);

    begin(&sheet, LDG_FILTER_SMOOTH);
    fill_square(&sheet, SIDE, texture, SIDE / 2.0, WHITE);
    end(&sheet);
    for (int x = 0; x < SIDE; x++)
        g_assert_cmphex(sheet.pixels[2][x], ==, texture->pixels[x % 2]);

    begin(&sheet, LDG_FILTER_SMOOTH);
    fill_square(&sheet, SIDE, texture, 333, WHITE);
    end(&sheet);
    assert_all(&sheet, 0xff646464);
    ldg_texture_free(texture);
}

static double wild_number(GRand *rand)
{
    return g_rand_double_range(rand, -1, 1) * pow(10, g_rand_int_range(rand, -6, 14));
}

static void test_wild(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    LdgTexture *texture = new_chequer();
    for (int round = 0; round < 2000; round++) {
        LdgRasterCorner c[3];
        for (int i = 0; i < 3; i++)
            c[i] = (LdgRasterCorner){wild_number(rand), wild_number(rand), wild_number(rand),
                                     wild_number(rand), g_rand_int(rand)};
        Sheet sheet;
        begin(&sheet, round & 1 ? LDG_FILTER_NEAREST : LDG_FILTER_SMOOTH);
        ldg_raster_fill(sheet.raster, c, texture, round & 2);
        end(&sheet);
        for (int i = 0; i < SIDE * SIDE; i++) {
            LdgPixel p = sheet.pixels[i / SIDE][i % SIDE];
            g_assert_cmpuint(MAX(p & 0xff, MAX(p >> 8 & 0xff, p >> 16 & 0xff)), <=, p >> 24);
        }
    }
    ldg_texture_free(texture);
}

/* Gives how many shapes it took. */
static int fill_facets(Sheet *sheet, const LdgVertex *vertices, uint32_t count, bool joins)
{
    int shapes = 0;
    begin(sheet, LDG_FILTER_SMOOTH);
    for (uint32_t first = 0; first < count; shapes++) {
        LdgFacet facet = ldg_facet_gather(vertices + first, joins ? count - first : 3);
        LdgRasterCorner corners[LDG_FACET_MAX_CORNERS];
        for (int i = 0; i < facet.count; i++) {
            const LdgVertex *vertex = &vertices[first + facet.corners[i]];
            corners[i] =
                (LdgRasterCorner){(double)vertex->x, (double)vertex->y, 0, 0, vertex->color};
        }
        ldg_raster_fill_flat(sheet->raster, corners, facet.count);
        first += facet.vertex_count;
    }
    end(sheet);
    return shapes;
}

/* Fans of ellipses, and of stars that fold over themselves and change their colour. */
static void test_facets(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 300; round++) {
        bool is_convex = round % 2;
        int count = g_rand_int_range(random, 3, 100);
        double start = g_rand_double_range(random, 0, 7),
               step = (round % 4 < 2 ? 2 : -2) * G_PI / count;
        LdgVertex ring[100], vertices[300];
        for (int i = 0; i < count; i++) {
            double reach = is_convex ? 40 : g_rand_double_range(random, 20, 40);
            ring[i] = (LdgVertex){(float)(32 + reach * cos(start + i * step)),
                                  (float)(32 + reach * sin(start + i * step) / 2), 0, 0, 0};
        }
        uint32_t used = 0;
        for (int i = 2; i < count; i++) {
            const int corners[] = {0, i - 1, i};
            for (int n = 0; n < 3; n++) {
                vertices[used] = ring[corners[n]];
                vertices[used++].color = is_convex || i % 7 ? 0xff800090 : 0x0080ffff;
            }
        }
        Sheet apart, joined;
        fill_facets(&apart, vertices, used, false);
        int shapes = fill_facets(&joined, vertices, used, true);
        g_assert_cmpmem(joined.pixels, sizeof joined.pixels, apart.pixels, sizeof apart.pixels);
        if (is_convex)
            g_assert_cmpint(shapes, ==, count > LDG_FACET_MAX_CORNERS ? 2 : 1);
    }
}

static double channel(uint32_t color, int shift)
{
    return (color >> shift & 0xff) / 255.0;
}

/* Of one channel, times the alpha. */
static double blended(LdgBlend blend, LdgColor top, LdgColor under, int shift)
{
    double a = channel(top, 0), c = channel(top, shift);
    double most = channel(under, 0), d = channel(under, shift) * most;
    return blend == LDG_BLEND_MULTIPLY ? d * (1 - a) + d * c * a : fmin(d + c * a, most);
}

static void test_blends(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    for (int round = 0; round < 120; round++) {
        LdgBlend blend = round & 1 ? LDG_BLEND_MULTIPLY : LDG_BLEND_ADD;
        LdgColor under = g_rand_int(rand) | (round & 2 ? 0xff : 0);
        LdgColor top = g_rand_int(rand) | (round & 4 ? 0xff : 0);
        Sheet sheet;
        begin(&sheet, LDG_FILTER_SMOOTH);
        fill_square(&sheet, 20.5, NULL, 1, under);
        ldg_raster_set_blend(sheet.raster, blend);
        fill_jittered_grid(&sheet, rand, top);
        end(&sheet);
        /* The square covers half of its last column, and nothing after that. */
        for (int x = 0; x < 23; x++) {
            double share = x < 20 ? 1 : x == 20 ? 0.5 : 0;
            LdgPixel pixel = sheet.pixels[9][x];
            g_assert_cmpfloat_with_epsilon(channel(pixel, 24), share * channel(under, 0), 0.003);
            for (int shift = 0; shift < 24; shift += 8)
                g_assert_cmpfloat_with_epsilon(
                    channel(pixel, shift), share * blended(blend, top, under, shift + 8), 0.008);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/raster/neighbours-show-no-seam", test_no_seams);
    g_test_add_func("/render/raster/outer-edges-follow-the-filter", test_edges);
    g_test_add_func("/render/raster/a-triangle-covers-its-area", test_area);
    g_test_add_func("/render/raster/a-parallelogram-equals-its-two-triangles", test_quad);
    g_test_add_func("/render/raster/corner-colours-multiply-the-texture", test_colors);
    g_test_add_func("/render/raster/nearest-stays-sharp", test_nearest);
    g_test_add_func("/render/raster/smooth-blends-copies-and-averages", test_smooth);
    g_test_add_func("/render/raster/wild-triangles-give-sound-pixels", test_wild);
    g_test_add_func("/render/raster/a-facet-equals-its-triangles", test_facets);
    g_test_add_func("/render/raster/multiply-and-add-keep-the-alpha-behind", test_blends);
    return g_test_run();
}
