#include "scene.h"

#include "drawn.h"
#include "scratch.h"

#define SQUARE "'type': 'polygon', 'points': [[0, 0], [10, 0], [10, 10], [0, 10]]"

static Image *draw(const LdgLevel *level, int width, int height, LdgView view)
{
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(scratch_path("."));
    Image *image = image_new(width, height);
    ldg_draw_scene(image, level, pictures, 0, view);
    return image;
}

static Image *draw_members(const char *members, LdgView view)
{
    g_autoptr(LdgLevel) level = compile_members(members);
    return draw(level, 20, 20, view);
}

static void test_background(void)
{
    const char *sky = "'background': {'top_color': '#000000', 'bottom_color': '#0000c8', "
                      "'top': 4.5, 'bottom': 14.5}, 'layers': []";
    g_autoptr(Image) image = draw_members(sky, (LdgView){{0, 0}, 1});
    g_assert_cmphex(image_pixel(image, 0, 0), ==, 0xff000000);
    g_assert_cmphex(image_pixel(image, 19, 9), ==, 0xff000064);
    g_assert_cmphex(image_pixel(image, 5, 19), ==, 0xff0000c8);

    g_autoptr(Image) none = draw_members("'layers': []", (LdgView){{0, 0}, 1});
    g_assert_cmpint(image_inked(none).width, ==, 0);
}

static void test_layers(void)
{
    g_autoptr(Image) image = draw_members(
        "'layers': [{'items': [{" SQUARE ", 'color': '#0000ff'}]},"
        " {'tint': '#ff0000', 'opacity': 0.2, 'items': [{" SQUARE ", 'color': '#ffffff'}]},"
        " {'visible': false, 'items': [{" SQUARE ", 'color': '#00ff00'}]}]",
        (LdgView){{0, 0}, 1});
    g_assert_cmphex(image_pixel(image, 5, 5), ==, 0xff3300cc);
}

static void test_parallax(void)
{
    /* The camera is at 20, 10, so the layer is drawn 10 further right. */
    g_autoptr(Image) image = draw_members(
        "'layers': [{'parallax': [0.5, 1], 'items': [{" SQUARE "}]}]", (LdgView){{10, 0}, 1});
    cairo_rectangle_int_t inked = image_inked(image), wanted = {0, 0, 10, 10};
    g_assert_cmpmem(&inked, sizeof inked, &wanted, sizeof wanted);
}

static void test_character_order(void)
{
    const char *wall = "{'items': [{" SQUARE ", 'collision': 'none', 'color': '#0000ff'}]}";
    const char *guard = "{'items': [{'type': 'character', 'kind': 'k', 'position': [5, 25]}]}";
    for (int behind = 0; behind < 2; behind++) {
        g_autofree char *members = g_strdup_printf("'kinds': {'k': {}}, 'layers': [%s, %s]",
                                                   behind ? guard : wall, behind ? wall : guard);
        g_autoptr(Image) image = draw_members(members, (LdgView){{0, 0}, 1});
        g_assert_cmpint(image_pixel(image, 5, 5) == 0xff0000ff, ==, behind);
    }
}

static void test_adjoining_objects(void)
{
    g_autoptr(GString) members =
        g_string_new("'models': {'m': {'size': [3, 3], 'color': '#ff000080'}}, 'layers': [");
    for (int i = 0; i < 100; i++)
        g_string_append_printf(members,
                               "%s{'items': [{'type': 'object', 'model': 'm', "
                               "'position': [%d, %d], 'scale': [%d, 1]}]}",
                               i ? "," : "", i % 10 * 3, i / 10 * 3, i % 3 ? 1 : -1);
    g_string_append(members, "]");
    g_autoptr(Image) image = draw_members(members->str, (LdgView){{0.37, 0.81}, 0.83});
    for (int i = 0; i < 400; i++)
        g_assert_cmphex(image_pixel(image, i % 20, i / 20), ==, 0x80800000);
}

/* Their texture is missing, so they show the placeholder's pattern. */
static LdgLevel *compile_heap(const char *filter, int x, int y)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(5);
    g_autoptr(GString) members = g_string_new(NULL);
    g_string_printf(members, "'filter': '%s', 'layers': [{'items': [", filter);
    for (int i = 0; i < 40; i++) {
        g_string_append_printf(members, "%s{'type': 'polygon', 'position': [%d, %d], 'points': [",
                               i ? "," : "", x, y);
        for (int corner = 0; corner < 3; corner++)
            g_string_append_printf(members, "%s[%d, %d]", corner ? "," : "",
                                   g_rand_int_range(rand, 0, 300), g_rand_int_range(rand, 0, 300));
        g_string_append_printf(members,
                               "], 'texture': 'gone.png', 'colors': ['#%08x', '#ff8040', "
                               "'#2060ff80']}",
                               g_rand_int(rand));
    }
    g_string_append(members, "]}]");
    return compile_members(members->str);
}

static void test_tiles(void)
{
    const char *filters[] = {"smooth", "nearest"};
    for (int i = 0; i < 4; i++) {
        g_autoptr(LdgLevel) level = compile_heap(filters[i % 2], 0, 0);
        LdgView view = i < 2 ? (LdgView){{0, 0}, 1} : (LdgView){{20.3, 31.7}, 1.37};
        g_autoptr(Image) whole = draw(level, 300, 300, view);
        g_assert_cmpint(image_inked(whole).width, >, 250);
        for (int tile = 0; tile < 9; tile++) {
            int x = tile % 3 * 100, y = tile / 3 * 100;
            LdgView part = {ldg_view_to_world(view, (LdgVector){x, y}), view.scale};
            g_autoptr(Image) image = draw(level, 100, 100, part);
            g_assert_cmpint(image_difference(whole, x, y, image), <=, 1);
        }
    }
}

static void test_far(void)
{
    g_autoptr(LdgLevel) near = compile_heap("smooth", 0, 0);
    g_autoptr(LdgLevel) far = compile_heap("smooth", 999000, -999000);
    const double scales[] = {0.01, 1, 1000};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        g_autoptr(Image) a = draw(near, 150, 150, (LdgView){{150, 150}, scales[i]});
        g_autoptr(Image) b = draw(far, 150, 150, (LdgView){{999150, -998850}, scales[i]});
        g_assert_cmphex(image_pixel(a, 0, 0), !=, 0);
        g_assert_cmpint(image_difference(a, 0, 0, b), <=, 1);
    }
}

static void test_vast(void)
{
    g_autoptr(Image) image =
        draw_members("'layers': [{'items': [{'type': 'polygon', 'color': '#ffffff', 'points': "
                     "[[-1000000, -1000000], [1000000, 1000000], [-1000000, 1000000]]}]}]",
                     (LdgView){{0, 0}, 1000});
    g_assert_cmphex(image_pixel(image, 9, 10), ==, 0xffffffff);
    g_assert_cmphex(image_pixel(image, 10, 10), ==, 0x80808080);
    g_assert_cmphex(image_pixel(image, 11, 10), ==, 0);
}

/* A red picture between a green and a blue one. */
static void write_sheet(bool stacked)
{
    g_autoptr(Image) sheet = image_new(stacked ? 21 : 63, stacked ? 63 : 21);
    g_autoptr(cairo_t) cr = cairo_create(sheet);
    for (int i = 0; i < 3; i++) {
        cairo_set_source_rgb(cr, i == 1, i == 0, i == 2);
        cairo_rectangle(cr, stacked ? 0 : 21 * i, stacked ? 21 * i : 0, 21, 21);
        cairo_fill(cr);
    }
    cairo_surface_write_to_png(sheet, scratch_path("sheet.png"));
}

static void test_frames(void)
{
    write_sheet(false);
    for (int i = 0; i < 16; i++) {
        g_autofree char *members =
            g_strdup_printf("'filter': '%s', 'models': {'m': {'image': 'sheet.png', "
                            "'frame_origin': [21, 0], 'frame_size': [21, 21],"
                            "'image_size': [63, 21], 'scaling': 'repeat'}}, 'layers': [{'items': "
                            "[{'type': 'object', 'model': 'm',"
                            "'scale': [2.3, 1], 'rotation': 17}]}]",
                            i % 2 ? "smooth" : "nearest");
        double scale = 0.25 + 0.11 * i;
        g_autoptr(Image) image =
            draw_members(members, (LdgView){{-10 / scale, -10 / scale}, scale});
        g_assert_cmphex(image_pixel(image, 10, 10), ==, 0xffff0000);
        for (int at = 0; at < 20 * 20; at++)
            g_assert_cmphex(image_pixel(image, at % 20, at / 20) & 0xffff, ==, 0);
    }
}

static void test_strip_edges(void)
{
    write_sheet(true);
    g_autoptr(Image) image =
        draw_members("'layers': [{'items': [{" SQUARE
                     ", 'color': '#00000000', 'strip': 'sheet.png', 'strip_height': 63}]}]",
                     (LdgView){{0, -32}, 4});
    g_assert_cmphex(image_pixel(image, 10, 2), ==, 0xff00ff00);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/scenery/the-background-is-graded-or-clear", test_background);
    g_test_add_func("/render/scenery/layers-are-tinted-faded-and-hidden", test_layers);
    g_test_add_func("/render/scenery/parallax-shifts-by-the-camera", test_parallax);
    g_test_add_func("/render/scenery/characters-follow-their-layer", test_character_order);
    g_test_add_func("/render/scenery/adjoining-objects-show-no-seam", test_adjoining_objects);
    g_test_add_func("/render/scenery/tiles-equal-the-whole", test_tiles);
    g_test_add_func("/render/scenery/far-looks-like-near", test_far);
    g_test_add_func("/render/scenery/a-vast-edge-is-exact-close-up", test_vast);
    g_test_add_func("/render/scenery/a-frame-never-shows-its-neighbours", test_frames);
    g_test_add_func("/render/scenery/a-strips-foot-never-shows-at-its-top", test_strip_edges);
    return g_test_run();
}
