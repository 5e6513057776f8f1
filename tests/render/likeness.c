#include "likeness.h"
#include "scene.h"

#include "drawn.h"
#include "marionette.h"
#include "pictured.h"
#include "scratch.h"

#define RED 0xffff0000
#define GREEN 0xff00ff00

/* One character of a blue kind with these further members, on a floor at the origin. */
static LdgLevel *stand(const char *kind, const char *level)
{
    g_autofree char *members = g_strdup_printf(
        "%s 'kinds': {'k': {'color': '#0000ff', %s}}, 'layers': [{'items': ["
        "{'type': 'character', 'kind': 'k', 'position': [0, 0], 'patrol': false},"
        "{'type': 'polygon', 'points': [[-500, 0], [500, 0], [500, 90], [-500, 90]]}]}]",
        level, kind);
    return compile_members(members);
}

/* With its feet at 100, 150 of the image. */
static Image *draw(const LdgLevel *level, int64_t tick, double scale)
{
    const LdgCharacter *character = ldg_level_contents(level)->characters;
    LdgPoint at = ldg_character_frame(level, character, tick).position;
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    Image *image = image_new(200, 200);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_draw_character(
        cr, level, pictures, character, tick,
        (LdgView){{at.x / 1000.0 - 100 / scale, at.y / 1000.0 - 150 / scale}, scale});
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    return image;
}

static int count_pixels(Image *image, bool (*counts)(LdgPixel pixel))
{
    int count = 0;
    for (int i = 0; i < 200 * 200; i++)
        count += counts(image_pixel(image, i % 200, i / 200));
    return count;
}

static bool is_blue(LdgPixel pixel)
{
    return pixel >> 8 == 0xff0000 && (pixel & 0xff) > 0x80;
}

static bool is_partly_clear(LdgPixel pixel)
{
    return pixel >> 24 != 0 && pixel >> 24 != 0xff;
}

static void test_repeats(void)
{
    g_autoptr(LdgLevel) level = compile_course();
    int64_t lap = ldg_level_contents(level)->characters->track_ticks;
    g_autoptr(Image) start = draw(level, 0, 1);
    int unlike_start = 0, moments = 0;
    for (int64_t tick = 0; tick < lap; tick += 97, moments++) {
        g_autoptr(Image) now = draw(level, tick, 1);
        g_autoptr(Image) earlier = draw(level, tick - 1000000007 * lap, 1);
        g_assert_cmpint(image_difference(now, 0, 0, earlier), ==, 0);
        unlike_start += image_difference(now, 0, 0, start) > 0;
    }
    g_assert_cmpint(unlike_start, ==, moments - 1);
}

static void test_figure_fits(void)
{
    for (int height = 20; height <= 120; height += 50) {
        g_autofree char *kind =
            g_strdup_printf("'movement': {'width': %d, 'height': %d}", height / 2, height);
        g_autoptr(LdgLevel) level = stand(kind, "");
        g_autoptr(Image) image = draw(level, 0, 100.0 / height);
        cairo_rectangle_int_t inked = image_inked(image);
        g_assert_cmpfloat_with_epsilon(inked.y + inked.height, 150, 3);
        g_assert_cmpfloat_with_epsilon(inked.height, 100, 12);
        g_assert_cmpfloat_with_epsilon(inked.width, 50, 20);
        g_assert_cmpint(count_pixels(image, is_blue), >, 200);
    }
}

static void test_any_scale(void)
{
    g_autoptr(LdgLevel) level = stand("'movement': {}", "");
    const double scales[] = {0.05, 0.2, 20, 1000};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        g_autoptr(Image) image = image_new(200, 200);
        g_autoptr(cairo_t) cr = cairo_create(image);
        ldg_draw_character(cr, level, NULL, ldg_level_contents(level)->characters, 0,
                           (LdgView){{-100 / scales[i], -24 - 100 / scales[i]}, scales[i]});
        g_assert_cmpint(image_inked(image).width, >, 0);
    }
}

static void test_has_no_seams(void)
{
    g_autofree char *kind =
        g_strdup_printf("'animation': {'file': '%s'}", scratch_write("m.rig.json", MARIONETTE, -1));
    g_autoptr(LdgLevel) level = stand(kind, "");
    g_autoptr(Image) image = draw(level, 0, 1.87);
    for (int y = 62; y < 149; y++)
        for (int x = 79; x < 121; x++)
            g_assert_cmphex(image_pixel(image, x, y), ==, RED);
    g_assert_cmphex(image_pixel(image, 160, 75), ==, GREEN);
}

static Image *draw_cut(const char *shapes)
{
    picture_write_rows("skin.png",
                       "#.#.#.#.|.##..##.|#..##..#|.#.#.#.#|##..##..|..#..#.#|#.##.#..|.#..###.|");
    g_autofree char *rig =
        g_strdup_printf("{\"ledgework_rig\": 1, \"height\": 8, \"nodes\": {\"skin\": {\"frame\":"
                        "{\"picture\": \"skin.png\", \"pivot\": [4, 8]%s}}}}",
                        shapes);
    g_autofree char *kind =
        g_strdup_printf("'animation': {'file': '%s'}", scratch_write("skin.rig.json", rig, -1));
    g_autoptr(LdgLevel) level = stand(kind, "");
    return draw(level, 0, 2);
}

static void test_mesh_has_no_seams(void)
{
    g_autoptr(Image) whole = draw_cut("");
    g_autoptr(Image) cut = draw_cut(", \"vertices\": [[-4, -8], [4, -8], [4, 0], [-4, 0], [1, -3]],"
                                    "\"triangles\": [[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]]");
    g_assert_cmpint(image_inked(whole).width, ==, 96);
    g_assert_cmpint(image_difference(whole, 0, 0, cut), <=, 3);
}

static void test_pixel_art(void)
{
    g_autofree char *kind = g_strdup_printf(
        "'animation': {'file': '%s', 'cell_width': 4, 'cell_height': 4, 'scale': 20}",
        picture_write_rows("cell.png", "#.#.|.#.#|#.#.|####|"));
    g_autoptr(LdgLevel) sharp = stand(kind, "'filter': 'nearest',");
    g_autoptr(Image) image = draw(sharp, 0, 1.37);
    g_assert_cmpint(count_pixels(image, is_partly_clear), ==, 0);
    g_assert_cmpfloat_with_epsilon(image_inked(image).width, 80 * 1.37, 1);
    LdgBox box = ldg_character_box(sharp, ldg_level_contents(sharp)->characters, 0);
    g_assert_cmpfloat_with_epsilon(ldg_in_pixels(box.top), -80, 0.01);

    g_autoptr(LdgLevel) smooth = stand(kind, "");
    g_autoptr(Image) blurred = draw(smooth, 0, 1.37);
    g_assert_cmpint(count_pixels(blurred, is_partly_clear), >, 0);
}

/* The marionette as scenery, whose flag passes behind a blue bar when it is low. */
static void test_scenery(void)
{
    g_autofree char *members = g_strdup_printf(
        "'models': {'m': {'size': [56, 48], 'animation': {'file': '%s', 'clip': 'wave'}}},"
        "'layers': [{'tint': '#80ffff', 'items': [{'type': 'object', 'model': 'm', 'position': "
        "[28, 24]}, {'type': 'polygon', 'color': '#0000ff', 'points': [[50, 24], [56, 24], "
        "[56, 48], [50, 48]]}]}]",
        scratch_write("m.rig.json", MARIONETTE, -1));
    g_autoptr(LdgLevel) level = compile_members(members);
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    int low = 0;
    for (int tick = 0; tick < 60; tick++) {
        g_autoptr(Image) image = image_new(56, 48);
        ldg_draw_scene(image, level, pictures, tick, (LdgView){{0, 0}, 1});
        low += image_pixel(image, 44, 38) == GREEN;
        g_assert_false(image_pixel(image, 44, 38) == GREEN && image_pixel(image, 44, 8) == GREEN);
        g_assert_cmphex(image_pixel(image, 53, 38), ==, 0xff0000ff);
        g_assert_cmphex(image_pixel(image, 10, 24), ==, 0xff800000);
    }
    g_assert_cmpfloat_with_epsilon(low, 30, 1.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/likeness/moves-and-repeats-with-the-lap", test_repeats);
    g_test_add_func("/render/likeness/the-figure-fills-its-box-in-its-colour", test_figure_fits);
    g_test_add_func("/render/likeness/shows-at-any-scale", test_any_scale);
    g_test_add_func("/render/likeness/has-no-seams", test_has_no_seams);
    g_test_add_func("/render/likeness/a-picture-cut-into-triangles-looks-whole",
                    test_mesh_has_no_seams);
    g_test_add_func("/render/likeness/pixel-art-stays-crisp", test_pixel_art);
    g_test_add_func("/render/likeness/scenery-plays-tinted-in-its-place", test_scenery);
    return g_test_run();
}
