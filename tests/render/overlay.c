#include "overlay.h"

#include "drawn.h"
#include "patrols.h"

/* A guard crosses the gap from 200 to 280 both ways. The ground is at y = 100. */
static LdgLevel *compile_crossing(void)
{
    g_autoptr(LdgDocument) bare = parse_members(
        "'kinds': {'k': {}}, 'layers': [{'items': ["
        "{'type': 'polygon', 'points': [[0, 100], [200, 100], [200, 120], [0, 120]]},"
        "{'type': 'polygon', 'points': [[280, 100], [480, 100], [480, 120], [280, 120]]},"
        "{'type': 'marker', 'name': 'far', 'position': [450, 90]},"
        "{'type': 'character', 'kind': 'k', 'position': [30, 100],"
        " 'patrol': {'via': ['far'], 'lap': 5}}]}]");
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) patrolled =
        ldg_document_make_patrols(bare, 0, LDG_PATROLS_FRESH, NULL, &reports, NULL);
    LdgLevel *level = ldg_document_compile(patrolled, NULL);
    g_assert_cmpuint(ldg_level_contents(level)->characters->track_ticks, >, 0);
    return level;
}

static Image *draw_route(const LdgLevel *level, LdgEmphasis emphasis, LdgView view)
{
    Image *image = image_new(480, 200);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_draw_route(cr, level, 0, emphasis, view);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    return image;
}

/* How many columns of that area have the route's own colour. */
static int count_colored(Image *image, int left, int right, int top, int bottom)
{
    LdgPixel color = 0xff000000 | ldg_route_color(0) >> 8;
    int count = 0;
    for (int x = left; x < right; x++) {
        bool found = false;
        for (int y = top; y < bottom; y++)
            found = found || image_pixel(image, x, y) == color;
        count += found;
    }
    return count;
}

static void test_lap(void)
{
    g_autoptr(LdgLevel) level = compile_crossing();
    g_autoptr(Image) image = draw_route(level, LDG_EMPHASIS_NORMAL, (LdgView){{0, 0}, 1});
    g_assert_cmpint(count_colored(image, 60, 160, 98, 102), >, 70);
    g_assert_cmpint(count_colored(image, 230, 250, 98, 200), ==, 0);
    g_assert_cmpint(count_colored(image, 215, 265, 0, 98), >, 5);
}

static bool is_red(LdgPixel pixel)
{
    return pixel >> 24 == 0xff && (pixel >> 16 & 0xff) > 0xc0 && (pixel >> 8 & 0xff) < 0x70;
}

static int count_red(Image *image, int left, int right)
{
    int count = 0;
    for (int x = left; x < right; x++)
        for (int y = 0; y < 200; y++)
            count += is_red(image_pixel(image, x, y));
    return count;
}

/* A hazard at x = 400 lies across the two legs to the right of x = 200. */
static void test_stale(void)
{
    g_autoptr(LdgDocument) bare =
        parse_members("'kinds': {'k': {}}, 'layers': [{'items': ["
                      "{'type': 'polygon', 'points': [[0, 100], [480, 100], [480, 120], [0, 120]]},"
                      "{'type': 'polygon', 'points': [[400, 500], [410, 500], [410, 510]], "
                      "'collision': 'hazard'},"
                      "{'type': 'marker', 'name': 'a', 'position': [200, 90]},"
                      "{'type': 'marker', 'name': 'b', 'position': [450, 90]},"
                      "{'type': 'marker', 'name': 'c', 'position': [220, 90]},"
                      "{'type': 'character', 'kind': 'k', 'position': [30, 100],"
                      " 'patrol': {'via': ['a', 'b', 'c'], 'lap': 5}}]}]");
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) patrolled =
        ldg_document_make_patrols(bare, 0, LDG_PATROLS_FRESH, NULL, &reports, NULL);
    g_autoptr(GPtrArray) polygons = ldg_document_list_items(patrolled, LDG_ITEM_POLYGON);
    g_autoptr(LdgItem) spike = ldg_item_copy(polygons->pdata[1]);
    spike->transform.position.y = -420 * LDG_PIXEL;
    g_autoptr(LdgDocument) document = ldg_document_replace_items(patrolled, &spike, 1);
    g_autoptr(LdgLevel) level = ldg_document_compile(document, NULL);

    g_autoptr(Image) image = draw_route(level, LDG_EMPHASIS_NORMAL, (LdgView){{0, 0}, 1});
    g_assert_cmpint(count_colored(image, 60, 160, 98, 102), >, 70);
    g_assert_cmpint(count_red(image, 0, 190), ==, 0);
    g_assert_cmpint(count_colored(image, 240, 440, 0, 200), ==, 0);
    g_assert_cmpint(count_red(image, 280, 300), >, 10);
    g_assert_cmpint(count_red(image, 379, 399), >, 70); /* the spot */
}

static void test_climb(void)
{
    g_autoptr(LdgDocument) bare = parse_members(
        "'kinds': {'k': {'movement': {'climb_speed': 90, 'jump_height': 0, 'max_fall': 20}}},"
        "'layers': [{'items': ["
        "{'type': 'polygon', 'points': [[0, 190], [300, 190], [300, 200], [0, 200]]},"
        "{'type': 'polygon', 'points': [[190, 20], [210, 20], [210, 190], [190, 190]],"
        " 'collision': 'ladder'},"
        "{'type': 'marker', 'name': 'top', 'position': [200, 10]},"
        "{'type': 'character', 'kind': 'k', 'position': [30, 190],"
        " 'patrol': {'via': ['top'], 'lap': 5}}]}]");
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) patrolled =
        ldg_document_make_patrols(bare, 0, LDG_PATROLS_FRESH, NULL, &reports, NULL);
    g_autoptr(LdgLevel) level = ldg_document_compile(patrolled, NULL);
    g_autoptr(Image) image = draw_route(level, LDG_EMPHASIS_NORMAL, (LdgView){{0, 0}, 1});
    int rungs = 0, gaps = 0;
    for (int y = 80; y < 130; y++) {
        int width = 0;
        for (int x = 170; x < 230; x++)
            width += (image_pixel(image, x, y) >> 16 & 0xff) > 0x80;
        rungs += width >= 7;
        gaps += width > 0 && width <= 4;
    }
    g_assert_cmpint(rungs, >=, 7);
    g_assert_cmpint(gaps, >=, 7);
}

static void test_close_up(void)
{
    g_autoptr(LdgLevel) level = compile_crossing();
    const LdgView view = {{100.3, 100 - 0.001}, 100000};
    g_autoptr(Image) normal = draw_route(level, LDG_EMPHASIS_NORMAL, view);
    g_assert_cmpint(count_colored(normal, 0, 480, 99, 101), >, 400);

    g_autoptr(Image) faint = draw_route(level, LDG_EMPHASIS_FAINT, view);
    g_autoptr(Image) strong = draw_route(level, LDG_EMPHASIS_STRONG, view);
    g_assert_cmphex(image_pixel(faint, 10, 100) >> 24, <, 0xc0);
    g_assert_cmpint(image_inked(normal).height, <, 16);
    g_assert_cmphex(image_pixel(strong, 10, 102) >> 24, >, image_pixel(normal, 10, 102) >> 24);
}

static int marker_width(const char *name)
{
    g_autofree char *members = g_strdup_printf(
        "'layers': [{'items': [{'type': 'marker', 'name': '%s', 'position': [999000, 0]}]}]", name);
    g_autoptr(LdgLevel) level = compile_members(members);
    g_autoptr(Image) image = image_new(400, 100);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_draw_markers(cr, level, (LdgView){{998900, -25}, 2});
    g_assert_cmphex(image_pixel(image, 200, 46), !=, 0);
    return image_inked(image).width;
}

static void test_names(void)
{
    g_assert_cmpint(marker_width("<small>a</small>"), >, marker_width("a") + 50);
    g_autofree char *endless = g_strnfill(200, 'w');
    g_assert_cmpint(marker_width(endless), <, 200);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/overlay/a-lap-follows-the-ground-and-arcs-over-a-gap", test_lap);
    g_test_add_func("/render/overlay/a-stale-lap-shows-broken-only-where-it-is", test_stale);
    g_test_add_func("/render/overlay/a-climb-has-rungs", test_climb);
    g_test_add_func("/render/overlay/lines-keep-their-width-close-up", test_close_up);
    g_test_add_func("/render/overlay/names-are-plain-text-of-limited-width", test_names);
    return g_test_run();
}
