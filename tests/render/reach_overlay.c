#include "reach_overlay.h"

#include "arcs.h"
#include "bands.h"
#include "drawn.h"
#include "link_track.h"
#include "stage_badges.h"
#include "survey.h"

static const LdgView plain_view = {{0, 0}, 1};

/* The guard's floor is at y = 200. Its pit is at 320, the frog's shelf at 60, and a ladder that
 * only the frog climbs stands at x = 250. Nobody gets to the island at x = 540. */
static LdgDocument *parse_yard(void)
{
    return parse_members(
        "'kinds': {'guard': {}, 'frog': {'movement': {'width': 40, 'jump_height': 150,"
        " 'max_jump_distance': 100, 'max_fall': 100, 'climb_speed': 60}}}, 'layers': [{'items': ["
        "{'type': 'character', 'id': '1', 'kind': 'guard', 'position': [200, 200]},"
        "{'type': 'polygon', 'points': [[0, 200], [300, 200], [300, 340], [0, 340]]},"
        "{'type': 'polygon', 'points': [[300, 320], [600, 320], [600, 340], [300, 340]]},"
        "{'type': 'polygon', 'points': [[20, 60], [120, 60], [120, 80], [20, 80]]},"
        "{'type': 'polygon', 'points': [[480, 30], [600, 30], [600, 40], [480, 40]]},"
        "{'type': 'polygon', 'collision': 'ladder',"
        " 'points': [[240, 80], [260, 80], [260, 200], [240, 200]]}]}]");
}

static LdgSurvey *survey_as(const LdgDocument *document, guint kind)
{
    const LdgKind *chosen = document->kinds->pdata[kind];
    LdgSurveyRequest request = {
        .document = document, .character = 1, .movement = &chosen->movement};
    LdgSurvey *survey = ldg_survey_take(&request, NULL, NULL);
    g_assert_nonnull(survey->reach);
    return survey;
}

static Image *draw(LdgReachOverlay overlay, LdgView view, LdgLinkCount *count)
{
    Image *image = image_new(600, 360);
    g_autoptr(cairo_t) cr = cairo_create(image);
    LdgLinkCount links = ldg_draw_reach(cr, &overlay, view);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    if (count)
        *count = links;
    return image;
}

static bool has_color(Image *image, int x, int y, LdgColor color)
{
    for (int i = 0; i < 24 * 24; i++)
        if (image_pixel(image, x - 12 + i % 24, y - 8 + i / 24) == (0xff000000 | color >> 8))
            return true;
    return false;
}

/* That band is there, and no other. */
static void assert_band(Image *image, int x, int y, LdgVerdict wanted)
{
    for (int verdict = LDG_VERDICT_OUT; verdict < LDG_VERDICT_COUNT; verdict++)
        if (has_color(image, x, y, ldg_verdict_color((LdgVerdict)verdict)) !=
            (verdict == (int)wanted))
            g_error("at %d, %d: verdict %d is wrong, where %d is wanted", x, y, verdict, wanted);
}

static void test_verdicts(void)
{
    g_autoptr(LdgDocument) document = parse_yard();
    g_autoptr(LdgSurvey) guard = survey_as(document, 0);
    g_autoptr(Image) image = draw((LdgReachOverlay){.reach = guard->reach}, plain_view, NULL);
    assert_band(image, 100, 200, LDG_VERDICT_RETURNS);
    assert_band(image, 450, 320, LDG_VERDICT_ONE_WAY);
    assert_band(image, 70, 60, LDG_VERDICT_OUT);
    assert_band(image, 250, 140, LDG_VERDICT_NONE);
    g_autoptr(LdgSurvey) frog = survey_as(document, 1);
    g_autoptr(Image) climbed = draw((LdgReachOverlay){.reach = frog->reach}, plain_view, NULL);
    assert_band(climbed, 250, 140, LDG_VERDICT_RETURNS);
}

static void test_comparison(void)
{
    g_autoptr(LdgDocument) document = parse_yard();
    g_autoptr(LdgSurvey) guard = survey_as(document, 0);
    g_autoptr(LdgSurvey) frog = survey_as(document, 1);
    g_autoptr(Image) image =
        draw((LdgReachOverlay){guard->reach, frog->reach, false, NULL}, plain_view, NULL);
    assert_band(image, 100, 200, LDG_VERDICT_BOTH);
    assert_band(image, 312, 200, LDG_VERDICT_BOTH); /* though the wider one stands further out */
    assert_band(image, 450, 320, LDG_VERDICT_ONLY_FIRST);
    assert_band(image, 70, 60, LDG_VERDICT_ONLY_SECOND);
    assert_band(image, 250, 140, LDG_VERDICT_ONLY_SECOND);
    assert_band(image, 540, 30, LDG_VERDICT_OUT);
}

static void test_unsure(void)
{
    g_autoptr(LdgDocument) document = parse_yard();
    g_autoptr(LdgSurvey) guard = survey_as(document, 0);
    g_autoptr(LdgSurvey) frog = survey_as(document, 1);
    LdgReach cut_short = *guard->reach;
    cut_short.complete = false;
    g_autoptr(Image) alone = draw((LdgReachOverlay){.reach = &cut_short}, plain_view, NULL);
    assert_band(alone, 100, 200, LDG_VERDICT_RETURNS);
    assert_band(alone, 70, 60, LDG_VERDICT_UNSURE);
    g_autoptr(Image) compared =
        draw((LdgReachOverlay){frog->reach, &cut_short, false, NULL}, plain_view, NULL);
    assert_band(compared, 70, 60, LDG_VERDICT_UNSURE);
    assert_band(compared, 450, 320, LDG_VERDICT_ONLY_SECOND);
}

/* How many pixels are solid in only one of the two. */
static int count_other_shape(Image *a, Image *b)
{
    int count = 0, width = cairo_image_surface_get_width(a);
    for (int i = 0; i < width * cairo_image_surface_get_height(a); i++)
        count += (image_pixel(a, i % width, i / width) >> 31) !=
                 (image_pixel(b, i % width, i / width) >> 31);
    return count;
}

static Image *draw_sample(LdgVerdict verdict)
{
    Image *image = image_new(120, 24);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_draw_band_sample(cr, verdict, ldg_verdict_color(verdict), (LdgArea){0, 0, 120, 24});
    return image;
}

static void test_band_shapes(void)
{
    const LdgVerdict together[][4] = {
        {LDG_VERDICT_RETURNS, LDG_VERDICT_ONE_WAY, LDG_VERDICT_OUT, LDG_VERDICT_UNSURE},
        {LDG_VERDICT_BOTH, LDG_VERDICT_ONLY_FIRST, LDG_VERDICT_ONLY_SECOND, LDG_VERDICT_OUT}};
    for (int i = 0; i < 2 * 4 * 4; i++) {
        g_autoptr(Image) a = draw_sample(together[i / 16][i / 4 % 4]);
        g_autoptr(Image) b = draw_sample(together[i / 16][i % 4]);
        g_assert_cmpint(count_other_shape(a, b) > 60, ==, i / 4 % 4 != i % 4);
    }
}

static void test_any_zoom(void)
{
    g_autoptr(LdgDocument) document = parse_yard();
    g_autoptr(LdgSurvey) guard = survey_as(document, 0);
    g_autoptr(LdgSurvey) frog = survey_as(document, 1);
    for (int i = 0; i < 8; i++) {
        double scale = (const double[]){0.0001, 0.3, 8, 1000}[i / 2];
        LdgView view = {{100 - 300 / scale, 200 - 180 / scale}, scale};
        g_autoptr(Image) image = draw(
            (LdgReachOverlay){guard->reach, i % 2 ? frog->reach : NULL, true, NULL}, view, NULL);
        g_assert_cmpint(image_inked(image).width, >, 0);
        if (scale > 0.1)
            assert_band(image, 300, 180, i % 2 ? LDG_VERDICT_BOTH : LDG_VERDICT_RETURNS);
    }
}

/* 12 by 10 platforms, a jump apart. */
static LdgDocument *parse_crowd(void)
{
    g_autoptr(GString) text = g_string_new(
        "'kinds': {'guard': {}}, 'models': {'m': {'size': [40, 10]}}, 'layers': [{'items': ["
        "{'type': 'character', 'id': '1', 'kind': 'guard', 'position': [0, -5]}");
    for (int i = 0; i < 12 * 10; i++)
        g_string_append_printf(text, ", {'type': 'object', 'model': 'm', 'position': [%d, %d]}",
                               i % 12 * 150, i / 12 * 90);
    return parse_members(g_string_append(text, "]}]")->str);
}

static void test_links(void)
{
    g_autoptr(LdgDocument) document = parse_crowd();
    g_autoptr(LdgSurvey) guard = survey_as(document, 0);
    LdgReachOverlay overlay = {guard->reach, NULL, true, NULL};
    LdgLinkCount far, near, none, away;
    G_GNUC_UNUSED g_autoptr(Image) whole = draw(overlay, (LdgView){{-50, -100}, 0.3}, &far);
    g_assert_cmpuint(far.in_view, >, 400);
    g_assert_cmpuint(far.drawn, >, 20);
    g_assert_cmpuint(far.drawn, <=, 11 * 7);
    g_autoptr(Image) part = draw(overlay, (LdgView){{-50, -100}, 3}, &near);
    g_assert_cmpuint(near.drawn, >, 0);
    g_assert_cmpuint(near.drawn, ==, near.in_view);
    g_autoptr(Image) empty = draw(overlay, (LdgView){{9000, 0}, 1}, &away);
    g_assert_cmpuint(away.in_view + (uint32_t)image_inked(empty).width, ==, 0);
    overlay.has_links = false;
    g_autoptr(Image) bare = draw(overlay, (LdgView){{-50, -100}, 3}, &none);
    g_assert_cmpuint(none.drawn, ==, 0);
    g_assert_cmpint(count_other_shape(part, bare), >, 500);
}

static Image *draw_arc(const GArray *track, LdgArcStyle style)
{
    Image *image = image_new(600, 360);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_draw_arc(cr, track, style, LDG_EMPHASIS_NORMAL, plain_view);
    return image;
}

static void test_arcs(void)
{
    g_autoptr(LdgDocument) document = parse_yard();
    g_autoptr(LdgSurvey) guard = survey_as(document, 0);
    const LdgGraph *graph = guard->graph;
    const LdgLink *link = ldg_graph_link(graph, graph->first_link[guard->reach->start.surface]);
    g_autoptr(GArray) track = ldg_link_track(&graph->ground, link, ldg_graph_runs(graph, link));
    LdgPoint end = g_array_index(track, LdgFrame, track->len - 1).position;
    g_assert_true(ldg_point_equal(end, link->to.point));
    LdgVector under = {ldg_in_pixels(end.x), ldg_in_pixels(end.y) + 7};
    g_assert_cmpfloat_with_epsilon(ldg_arc_distance(track, plain_view, under), 7, 0.01);
    for (int a = 0; a <= LDG_ARC_MISS; a++) {
        for (int b = 0; b < a; b++) {
            g_autoptr(Image) first = draw_arc(track, (LdgArcStyle)a);
            g_autoptr(Image) second = draw_arc(track, (LdgArcStyle)b);
            g_assert_cmpint(count_other_shape(first, second), >, 40);
        }
    }
}

/* Two doors stand on the floor, and only the first has its key in reach. */
static void test_stages(void)
{
    g_autoptr(LdgDocument) document = parse_members(
        "'kinds': {'k': {}}, 'layers': [{'items': ["
        "{'type': 'character', 'id': '1', 'kind': 'k', 'position': [50, 300]},"
        "{'type': 'polygon', 'points': [[0, 300], [600, 300], [600, 340], [0, 340]]},"
        "{'type': 'polygon', 'door': 'a', 'points': [[200, 0], [210, 0], [210, 300], [200, 300]]},"
        "{'type': 'polygon', 'door': 'b', 'points': [[400, 0], [410, 0], [410, 300], [400, 300]]},"
        "{'type': 'marker', 'position': [100, 200], 'opens': ['a']},"
        "{'type': 'marker', 'position': [500, 200], 'opens': ['b']}]}]");
    g_autoptr(LdgSurvey) survey = ldg_survey_take_whole(
        &(LdgSurveyRequest){.document = document, .character = 1}, NULL, NULL);
    g_autoptr(Image) image = draw(ldg_reach_overlay_of(survey, NULL, true), plain_view, NULL);
    g_assert_true(has_color(image, 50, 300, ldg_stage_color(0)));
    g_assert_true(has_color(image, 360, 300, ldg_stage_color(1)));
    g_assert_false(has_color(image, 360, 300, ldg_stage_color(0)));
    g_assert_true(has_color(image, 130, 196, ldg_stage_color(1))); /* the key's badge */
    assert_band(image, 500, 300, LDG_VERDICT_OUT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/reach/ground-and-ladders-show-their-verdicts", test_verdicts);
    g_test_add_func("/render/reach/compares-bodies-of-two-sizes", test_comparison);
    g_test_add_func("/render/reach/a-search-cut-short-is-unsure-and-never-out", test_unsure);
    g_test_add_func("/render/reach/bands-differ-without-their-colours", test_band_shapes);
    g_test_add_func("/render/reach/shows-at-any-zoom", test_any_zoom);
    g_test_add_func("/render/reach/thins-out-links-only-in-a-crowd", test_links);
    g_test_add_func("/render/reach/arcs-differ-without-their-colours", test_arcs);
    g_test_add_func("/reach-overlay/colours-the-ground-by-its-stage", test_stages);
    return g_test_run();
}
