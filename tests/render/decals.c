/* Each picture is held against that of a level without decals, or against arithmetic. */
#include "scene.h"

#include "drawn.h"
#include "scratch.h"

#include <math.h>

#define SIDE 96
#define ONE_SAMPLE 33 /* of a pixel's eight, where two roundings of one edge differ */

#define RED 0xffff0000
#define BLUE 0xff0000ff

/* The stain is red, and covers the whole picture from anywhere near it. */
#define STAIN "'stain': {'size': [900, 900], 'color': '#ff0000'}"
#define CAST "'models': {" STAIN "}, 'receivers': {'moss': {}, 'snow': {}}, "
#define DECAL "'type': 'decal', 'model': 'stain'"
#define BOX(left, top, right, bottom)                                                              \
    "'type': 'polygon', 'points': [[" #left ", " #top "], [" #right ", " #top "], [" #right        \
    ", " #bottom "], [" #left ", " #bottom "]]"
#define BLUE_BOX(left) BOX(0, 0, 8, 8) ", 'color': '#0000ff', 'position': [" #left ", 0]"

G_GNUC_PRINTF(1, 2) static Image *draw(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *members = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(LdgLevel) level = compile_members(members);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(scratch_path("."));
    Image *image = image_new(SIDE, SIDE);
    ldg_draw_scene(image, level, pictures, 0, (LdgView){{0, 0}, 1});
    return image;
}

/* One letter for each BLUE_BOX, ten apart: whether it is red or blue. */
static void assert_boxes(Image *image, const char *wanted)
{
    g_autofree char *seen = g_strdup(wanted);
    for (int i = 0; seen[i]; i++) {
        LdgPixel pixel = image_pixel(image, 10 * i + 4, 4);
        seen[i] = (char)(pixel == RED ? 'r' : pixel == BLUE ? 'b' : pixel ? '?' : '.');
    }
    g_assert_cmpstr(seen, ==, wanted);
    cairo_surface_destroy(image);
}

/* A concave outline round the origin. */
static char *random_star(GRand *rand)
{
    GString *points = g_string_new("[");
    for (int i = 0, count = g_rand_int_range(rand, 5, 40); i < count; i++) {
        double radius = g_rand_double_range(rand, 8, 36), angle = 2 * G_PI * i / count;
        g_string_append_printf(points, "%s[%.2f, %.2f]", i ? ", " : "", radius * cos(angle),
                               radius * sin(angle));
    }
    return g_string_free(g_string_append(points, "]"), FALSE);
}

static char *random_transform(GRand *rand, double least, double most)
{
    double scales[2];
    for (int i = 0; i < 2; i++)
        scales[i] = g_rand_double_range(rand, least, most) * (g_rand_boolean(rand) ? 1 : -1);
    double x = g_rand_double_range(rand, 40, 56), angle = g_rand_double_range(rand, 0, 360);
    return g_strdup_printf("'position': [%.2f, 48], 'scale': [%.2f, %.2f], 'rotation': %.1f", x,
                           scales[0], scales[1], angle);
}

/* A decal that covers an item gives the picture of that shape in the decal's colour. */
static void test_shapes(const void *form)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (int round = 0; round < 30; round++) {
        g_autofree char *star = random_star(rand), *placed = random_transform(rand, 0.5, 1.3),
                        *turned = random_transform(rand, 1, 2);
        g_autofree char *model =
            g_strdup_printf("'m': {'size': [80, 80], 'color': '#00000000', '%s': %s}",
                            g_str_equal(form, "silhouette") ? "silhouette" : "outline", star);
        g_autofree char *item =
            g_str_equal(form, "polygon")
                ? g_strdup_printf("'type': 'polygon', 'color': '#00000000', 'points': %s", star)
            : g_str_equal(form, "patch")
                ? g_strdup_printf(BOX(-40, -40, 40, 40) ", 'color': '#00000000', "
                                                        "'paint': [{'receiver': 'r', 'area': %s}]",
                                  star)
                : g_strdup("'type': 'object', 'model': 'm'");
        g_autoptr(Image) got = draw(
            "'models': {" STAIN ", %s}, 'receivers': {'r': {}}, 'layers': [{'items': ["
            "{%s, %s %s}, {" DECAL ", 'receiver': 'r', 'opacity': 0.8, %s}]}]",
            model, item, placed, g_str_equal(form, "patch") ? "" : ", 'receives': ['r']", turned);
        g_autoptr(Image) wanted = draw("'layers': [{'items': [{'type': 'polygon', 'points': %s, "
                                       "'color': '#ff0000cc', %s}]}]",
                                       star, placed);
        g_assert_cmpint(image_inked(wanted).width, >, 10);
        g_assert_cmpint(image_difference(wanted, 0, 0, got), <=, 2 * ONE_SAMPLE);
        int strays = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            strays +=
                image_pixel(got, i % SIDE, i / SIDE) != image_pixel(wanted, i % SIDE, i / SIDE);
        /* Paint reaches a fiftieth of a pixel past its outline, which closes hairlines. */
        g_assert_cmpint(strays, <=, g_str_equal(form, "patch") ? 150 : 3);
    }
}

/* Paint that runs over an item's edges, under a decal, a coat, and a coat with soft rims. */
static void test_paint_stays_inside(void)
{
    static const char *const coats[] = {"", "'color': '#ff0000', 'feather': 0",
                                        "'color': '#ff0000', 'feather': 6",
                                        "'color': '#ff0000', 'depth': 12"};
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (int round = 0; round < 24; round++) {
        g_autofree char *star = random_star(rand), *placed = random_transform(rand, 0.7, 1.3);
        g_autoptr(Image) bare =
            draw("'layers': [{'items': [{'type': 'polygon', 'points': %s, %s}]}]", star, placed);
        g_autoptr(Image) got =
            draw("'models': {" STAIN "}, 'receivers': {'r': {'coat': {%s}}}, 'layers': [{'items': ["
                 "{'type': 'polygon', 'points': %s, %s, 'color': '#0000ff', 'paint': [{'receiver': "
                 "'r', 'radius': 20, 'points': [[-50, -9], [0, 4], [50, -9]]}]}%s]}]",
                 coats[round % 4], star, placed, round % 4 ? "" : ", {" DECAL ", 'receiver': 'r'}");
        int red = 0, strays = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            LdgPixel pixel = image_pixel(got, i % SIDE, i / SIDE);
            red += (pixel >> 16 & 0xff) > 0x80;
            strays += pixel >> 24 > image_pixel(bare, i % SIDE, i / SIDE) >> 24;
        }
        g_assert_cmpint(red, >, 50);
        g_assert_cmpint(strays, <=, 2);
    }
}

static void test_later_paint(void)
{
    const char *wall = BOX(0, 0, 60, 8) ", 'color': '#0000ff', 'paint': ["
                                        "{'receiver': 'moss', 'points': [[14, 4], [44, 4]], "
                                        "'radius': 4}, {'receiver': 'snow', 'points': [[34, 4]], "
                                        "'radius': 4}]";
    assert_boxes(draw(CAST "'layers': [{'items': [{%s}, {" DECAL ", 'receiver': 'moss'}]}]", wall),
                 "brrbrb.");
    assert_boxes(draw(CAST "'layers': [{'items': [{%s, 'receives': ['moss']}, {" DECAL
                           ", 'receiver': 'moss'}]}]",
                      wall),
                 "rrrrrr.");
}

static void test_receiver_in_layers(void)
{
    /* clang-format off */
    const char *layers =
        "{'items': [{" BLUE_BOX(0) ", 'receives': ['moss']}, {" BLUE_BOX(10) "},"
        "           {" BLUE_BOX(20) ", 'receives': ['snow']}]},"
        "{'parallax': [1, 0.999], 'items': [{" BLUE_BOX(30) ", 'receives': ['moss']}]}";
    /* clang-format on */
    for (int shown = 0; shown < 2; shown++)
        assert_boxes(draw(CAST "'layers': [%s, {'visible': %s, 'items': [{" DECAL
                               ", 'receiver': 'moss'}]}]",
                          layers, shown ? "true" : "false"),
                     shown ? "rbbb." : "bbbb.");
}

static void test_no_receiver(void)
{
    /* clang-format off */
    const char *items =
        "{" BLUE_BOX(0) ", 'id': 'a'}, {" BLUE_BOX(10) "},"
        "{" BLUE_BOX(20) ", 'collision': 'none', 'id': 'b'}, {" BLUE_BOX(30) ", 'collision': 'none'},"
        "{'type': 'object', 'model': 'crate', 'position': [44, 4]},"
        "{'type': 'object', 'model': 'crate', 'position': [54, 4], 'collision': 'none', 'id': 'c'},"
        "{" BOX(60, 0, 68, 8) ", 'color': '#00000000'}";
    const char *const cases[][2] = {{"", "rrrrrb.b"}, {", 'on': 'a'", "rrbbrb.b"},
                                    {", 'on': 'b'", "bbrrbb.b"}, {", 'on': 'c'", "bbrrbr.b"},
                                    {", 'on': 'd'", "rrbbrb.r"}};
    /* clang-format on */
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_boxes(draw("'models': {" STAIN ", 'crate': {'size': [8, 8], 'color': '#0000ff'}}, "
                          "'layers': [{'items': [{" DECAL
                          "%s}, %s]}, {'items': [{%s, 'id': 'd'}]}]",
                          cases[i][0], items, BLUE_BOX(70)),
                     cases[i][1]);
}

static void test_character(void)
{
    const char *wall = BOX(0, 0, 96, 96) ", 'collision': 'none', 'receives': ['moss']";
    const char *guard = "{'type': 'character', 'kind': 'k', 'position': [48, 80]}";
    g_autoptr(Image) got = draw(CAST "'kinds': {'k': {}}, 'layers': [{'items': [{%s}, %s]}, "
                                     "{'items': [{" DECAL ", 'receiver': 'moss'}]}]",
                                wall, guard);
    g_autoptr(Image) wanted =
        draw(CAST "'kinds': {'k': {}}, 'layers': [{'items': [{%s, 'color': '#ff0000'}, %s]}]", wall,
             guard);
    g_assert_cmphex(image_pixel(got, 48, 60), !=, RED);
    g_assert_cmpint(image_difference(wanted, 0, 0, got), ==, 0);
}

static void test_blends(void)
{
    static const struct {
        const char *blend, *layer;
        LdgPixel wanted;
    } cases[] = {
        /* The ground is 200, 100, 40; the decal 100, 200, 255 at an alpha of 0.4. */
        {"normal", "", 0xffa08c7e},
        {"multiply", "", 0xff975b28},
        {"add", "", 0xfff0b48e},
        /* A layer's tint halves each of those once. */
        {"normal", "'tint': '#808080',", 0xff50463f},
        {"multiply", "'tint': '#808080',", 0xff4c2e14},
        {"add", "'tint': '#808080',", 0xff785a47},
        /* Light fades with its layer. */
        {"add", "'opacity': 0.5,", 0x80785a47},
        {"multiply", "'opacity': 0,", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Image) got = draw(
            "'models': {'m': {'size': [900, 900], 'color': '#c8c8ff'}}, 'layers': [{%s 'items': ["
            "{%s, 'color': '#c86428'}, {%s, 'color': '#c86428'}, {'type': 'decal', 'model': 'm', "
            "'tint': '#80ffffcc', 'opacity': 0.5, 'blend': '%s'}]}]",
            cases[i].layer, BOX(0, 0, 20.3, 20),
            strstr(cases[i].layer, "opacity") ? BOX(20.3, 0, 40, 20) : BOX(10.6, 0, 40, 20),
            cases[i].blend);
        g_autoptr(Image) wanted = draw("'layers': []");
        LdgPixel *pixels = (LdgPixel *)cairo_image_surface_get_data(wanted);
        for (int at = 0; at < 20 * SIDE; at++)
            pixels[at] = at % SIDE < 40 ? cases[i].wanted : 0;
        g_assert_cmpint(image_difference(wanted, 0, 0, got), <=, 1);
    }
}

/* Its middle frame is a pattern without green, with one corner in the colour key. */
static void write_sheet(void)
{
    g_autoptr(Image) sheet = image_new(48, 48);
    LdgPixel *pixels = (LdgPixel *)cairo_image_surface_get_data(sheet);
    for (uint32_t y = 0; y < 48; y++)
        for (uint32_t x = 0; x < 48; x++)
            pixels[y * 48 + x] = x / 16 != 1 || y / 16 != 1 ? 0xff00ff00
                                 : x < 20 && y < 22         ? 0xffff00ff
                                                    : 0xff000000 | x % 16 * 15 << 16 | y % 4 * 80;
    cairo_surface_mark_dirty(sheet);
    cairo_surface_write_to_png(sheet, scratch_path("sheet.png"));
}

/* Many small items that cover the picture. */
static char *new_paving(GRand *rand)
{
    GString *items = g_string_new(NULL);
    for (int x = 0; x < SIDE; x += 12)
        for (int y = 0; y < SIDE; y += 12) {
            double dent = g_rand_double_range(rand, 1, 11);
            for (int side = 0; side <= 12; side += 12)
                g_string_append_printf(
                    items,
                    "{'type': 'polygon', 'color': '#000000', 'position': [%d, %d], "
                    "'points': [[%d, 0], [6, 0], [%.2f, 5], [6, 12], [%d, 12]]},",
                    x, y, side, dent, side);
        }
    return g_string_free(items, FALSE);
}

static void test_picture(const void *scaling)
{
    write_sheet();
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    g_autofree char *paving = new_paving(rand);
    for (int round = 0; round < 16; round++) {
        bool is_whole = round == 0 || g_str_equal(scaling, "repeat");
        g_autofree char *placed =
            is_whole    ? g_strdup_printf("'position': [48, 48], 'scale': [5, -4], 'rotation': %d",
                                          23 * round)
            : round & 1 ? random_transform(rand, 1, 5)
                        : random_transform(rand, 0.2, 0.5);
        Image *images[2];
        for (int i = 0; i < 2; i++)
            images[i] = draw("'models': {'m': {'image': 'sheet.png', 'frame_origin': [16, 16], "
                             "'frame_size': [16, 16], 'image_size': [48, 48], 'color': '#c0ffff', "
                             "'color_key': '#ff00ff', 'scaling': '%s'}}, 'layers': [{'items': [%s "
                             "{'type': '%s', 'model': 'm', %s}]}]",
                             (const char *)scaling, paving, i ? "decal" : "object", placed);
        LdgPixel all = 0;
        for (int i = 0; i < SIDE * SIDE; i++)
            all |= image_pixel(images[1], i % SIDE, i / SIDE);
        g_assert_cmphex(all & 0xff00, ==, 0);
        g_assert_cmphex(all & 0xff0000, !=, 0);
        g_assert_cmpint(image_difference(images[0], 0, 0, images[1]), <=, round ? ONE_SAMPLE : 1);
        for (int i = 0; i < 2; i++)
            cairo_surface_destroy(images[i]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/render/decals/keep-to-a-polygon", "polygon", test_shapes);
    g_test_add_data_func("/render/decals/keep-to-an-outline", "outline", test_shapes);
    g_test_add_data_func("/render/decals/keep-to-a-silhouette", "silhouette", test_shapes);
    g_test_add_data_func("/render/decals/keep-to-a-patch-of-paint", "patch", test_shapes);
    g_test_add_func("/render/decals/and-coats-end-at-the-edge-of-a-painted-item",
                    test_paint_stays_inside);
    g_test_add_func("/render/decals/fall-where-their-receiver-wins", test_later_paint);
    g_test_add_func("/render/decals/reach-layers-with-the-same-parallax", test_receiver_in_layers);
    g_test_add_func("/render/decals/without-a-receiver-fall-on-items-like-their-host",
                    test_no_receiver);
    g_test_add_func("/render/decals/never-fall-on-a-character", test_character);
    g_test_add_func("/render/decals/blend-once-where-receivers-overlap", test_blends);
    g_test_add_data_func("/render/decals/look-like-their-model-across-seams", "stretch",
                         test_picture);
    g_test_add_data_func("/render/decals/repeat-as-their-model-does", "repeat", test_picture);
    return g_test_run();
}
