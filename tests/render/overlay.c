#include "overlay.h"

#include "drawn.h"
#include "patrols.h"

/* A guard crosses the gap from 200 to 280 both ways. The ground is at y = 100. */
static LdgLevel *compile_crossing(bool stale)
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
    g_autoptr(GPtrArray) polygons = ldg_document_list_items(patrolled, LDG_ITEM_POLYGON);
    g_autoptr(LdgItem) bank = ldg_item_copy(polygons->pdata[1]);
    bank->transform.position.x = stale ? 100 * LDG_PIXEL : 0;
    g_autoptr(LdgDocument) document = ldg_document_replace_items(patrolled, &bank, 1);

    LdgLevel *level = ldg_document_compile(document, NULL);
    const LdgCharacter *guard = ldg_level_contents(level)->characters;
    g_assert_cmpuint(guard->lap.stop_count, >, 1);
    g_assert_cmpint(guard->track_ticks == 0, ==, stale);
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
    g_autoptr(LdgLevel) level = compile_crossing(false);
    g_autoptr(Image) image = draw_route(level, LDG_EMPHASIS_NORMAL, (LdgView){{0, 0}, 1});
    g_assert_cmpint(count_colored(image, 60, 160, 98, 102), >, 70);
    g_assert_cmpint(count_colored(image, 230, 250, 98, 200), ==, 0);
    g_assert_cmpint(count_colored(image, 215, 265, 0, 98), >, 5);
}

static void test_stale(void)
{
    g_autoptr(LdgLevel) level = compile_crossing(true);
    g_autoptr(Image) image = draw_route(level, LDG_EMPHASIS_NORMAL, (LdgView){{0, 0}, 1});
    g_assert_cmpint(count_colored(image, 0, 480, 0, 200), ==, 0);
    g_assert_cmpint(image_inked(image).width, >, 400);
    g_assert_cmpint(image_inked(image).y, <, 90);
    int gaps = 0;
    for (int x = 60; x < 160; x++)
        gaps += image_pixel(image, x, 100) >> 24 < 0xff;
    g_assert_cmpint(gaps, >, 10);
}

static void test_close_up(void)
{
    g_autoptr(LdgLevel) level = compile_crossing(false);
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
    g_test_add_func("/render/overlay/a-stale-lap-shows-as-broken", test_stale);
    g_test_add_func("/render/overlay/lines-keep-their-width-close-up", test_close_up);
    g_test_add_func("/render/overlay/names-are-plain-text-of-limited-width", test_names);
    return g_test_run();
}
