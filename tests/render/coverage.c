#include "coverage.h"
#include "fan.h"

#include "drawn.h"
#include "patrols.h"
#include "stage.h"

#include <math.h>

#define AREA ((LdgArea){-500, -300, 500, 100})

static bool is_marked(cairo_surface_t *mask, LdgView view, double x, double y)
{
    LdgVector cell = ldg_view_from_world(view, (LdgVector){x, y});
    cairo_surface_flush(mask);
    return cairo_image_surface_get_data(
        mask)[(ptrdiff_t)cell.y * cairo_image_surface_get_stride(mask) + (ptrdiff_t)cell.x];
}

static bool is_unseen(const LdgCoverage *coverage, double x, double y)
{
    return is_marked(coverage->unseen, coverage->view, x, y);
}

static bool is_unseen_ground(const LdgCoverage *coverage, double x, double y)
{
    return is_marked(coverage->ground, coverage->view, x, y - 1);
}

/* A floor from -400 to 400 at y = 0, a pillar from 100 to 120 that is too high to get over, and a
 * guard at the origin who sees 200 px. */
static LdgLevel *compile_yard(const char *collision, const char *patrol)
{
    g_autofree char *members = g_strdup_printf(
        "'kinds': {'k': {'sight': {'range': 200, 'angle': 90}}}, 'layers': [{'items': ["
        "{'type': 'polygon', 'points': [[-400, 0], [400, 0], [400, 40], [-400, 40]]},"
        "{'type': 'polygon', 'collision': '%s', 'points': [[100, -200], [120, -200], [120, 0], "
        "[100, 0]]},"
        "{'type': 'marker', 'name': 'west', 'position': [-380, -10]},"
        "{'type': 'character', 'kind': 'k', 'position': [0, 0], 'patrol': %s}]}]",
        collision, patrol);
    g_autoptr(LdgDocument) document = parse_members(members);
    g_autoptr(GArray) reports = NULL;
    g_autoptr(LdgDocument) planned =
        ldg_document_make_patrols(document, 0, LDG_PATROLS_MISSING, NULL, &reports, NULL);
    return ldg_document_compile(planned, NULL);
}

static void a_sentry_sees_only_its_cone(void)
{
    g_autoptr(LdgLevel) level = compile_yard("solid", "false");
    g_autoptr(LdgCoverage) coverage = ldg_coverage_new(level, AREA, 1, LDG_COVERAGE_WORK, NULL);
    g_assert_false(coverage->is_rough);
    g_assert_false(is_unseen(coverage, 60, -90));
    g_assert_true(is_unseen(coverage, 50, -90));
    g_assert_true(is_unseen(coverage, -20, -36));
    g_assert_true(is_unseen(coverage, 150, -36));
    g_assert_false(is_unseen(coverage, 110, -100)); /* in the pillar */
    g_assert_false(is_unseen(coverage, 450, -100)); /* outside the level */

    /* From 36 px up, the cone meets the floor 36 px ahead. */
    g_assert_true(is_unseen_ground(coverage, 32, 0));
    g_assert_false(is_unseen_ground(coverage, 38, 0));
    g_assert_false(is_unseen_ground(coverage, 110, 0));
    g_assert_true(is_unseen_ground(coverage, 110, -200));
    g_assert_false(is_unseen_ground(coverage, -20, -36));
}

static void sight_passes_ladders(void)
{
    g_autoptr(LdgLevel) level = compile_yard("ladder", "false");
    g_autoptr(LdgCoverage) coverage = ldg_coverage_new(level, AREA, 1, LDG_COVERAGE_WORK, NULL);
    g_assert_false(is_unseen(coverage, 198, -36));
    g_assert_true(is_unseen(coverage, 202, -36));
}

static void a_lap_sees_what_any_of_its_ticks_does(void)
{
    g_autoptr(LdgLevel) level = compile_yard("solid", "{'via': ['west']}");
    g_autoptr(LdgCoverage) coverage = ldg_coverage_new(level, AREA, 1, LDG_COVERAGE_WORK, NULL);
    const LdgCharacter *guard = ldg_level_contents(level)->characters;
    g_assert_cmpuint(guard->track_ticks, >, 0);
    int differences = 0, seen = 0;
    for (int n = 0; n < 40 * 20; n++) {
        int column = n % 40, row = n / 40;
        LdgPoint place = AT(-395.5 + 20 * column, -3.5 - 10 * row);
        bool is_seen = place.x > PX(100) && place.x < PX(120);
        for (uint32_t tick = 0; !is_seen && tick < guard->track_ticks; tick++)
            is_seen = ldg_cone_sees((LdgScene){.world = ldg_level_world(level)},
                                    ldg_cone_at(&guard->movement, guard->sight, guard->track[tick]),
                                    place);
        seen += is_seen;
        differences += is_seen == is_unseen(coverage, place.x / 1000.0, place.y / 1000.0);
    }
    g_assert_cmpint(seen, >, 300);
    g_assert_cmpint(differences, <=, 2);
}

static void is_bounded(void)
{
    g_autoptr(LdgLevel) level = compile_yard("solid", "{'via': ['west']}");
    g_autoptr(LdgCoverage) huge =
        ldg_coverage_new(level, (LdgArea){-1e6, -1e6, 1e6, 1e6}, 1, LDG_COVERAGE_WORK, NULL);
    g_assert_cmpint(cairo_image_surface_get_width(huge->unseen), <=, 2001);
    g_autoptr(LdgCoverage) rough = ldg_coverage_new(level, AREA, 1, 5000, NULL);
    g_assert_true(rough->is_rough);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_assert_null(ldg_coverage_new(level, AREA, 1, LDG_COVERAGE_WORK, cancellable));
}

/* Whether the exact query gives that answer anywhere within two units of the picture. */
static bool sees_near(LdgScene scene, LdgCone cone, LdgView view, LdgVector point, bool answer)
{
    for (int y = -8; y <= 8; y++) {
        for (int x = -8; x <= 8; x++) {
            LdgVector at =
                ldg_view_to_world(view, (LdgVector){point.x + x / 4.0, point.y + y / 4.0});
            if (ldg_cone_sees(scene, cone, AT(at.x, at.y)) == answer)
                return true;
        }
    }
    return false;
}

static void a_fan_agrees_with_single_rays(void)
{
    int seen = 0;
    for (uint32_t seed = 1; seed <= 60; seed++) {
        g_autoptr(Stage) stage = stage_new_agile(seed);
        LdgCone cone = {AT(seed * 13.0 - 400, -20.0 - seed * 3),
                        seed % 2 ? 1 : -1,
                        {PX(300), (LdgAngle)seed * 6 * LDG_DEGREE}};
        LdgView view = {{ldg_in_pixels(cone.eye.x) - 150, ldg_in_pixels(cone.eye.y) - 100},
                        0.5 + seed % 3};
        g_autoptr(Image) image = image_new(300, 300);
        g_autoptr(cairo_t) cr = cairo_create(image);
        cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
        ldg_add_fan(cr, stage->scene, cone, view);
        cairo_fill(cr);
        for (int y = 0; y < 300; y += 7) {
            for (int x = 0; x < 300; x += 7) {
                bool is_drawn = image_pixel(image, x, y) != 0;
                g_assert_true(
                    sees_near(stage->scene, cone, view, (LdgVector){x + 0.5, y + 0.5}, is_drawn));
                seen += is_drawn;
            }
        }
    }
    g_assert_cmpint(seen, >, 5000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/coverage/a-sentry-sees-only-its-cone", a_sentry_sees_only_its_cone);
    g_test_add_func("/render/coverage/sight-passes-ladders", sight_passes_ladders);
    g_test_add_func("/render/coverage/a-lap-sees-what-any-of-its-ticks-does",
                    a_lap_sees_what_any_of_its_ticks_does);
    g_test_add_func("/render/coverage/is-bounded", is_bounded);
    g_test_add_func("/render/coverage/a-fan-agrees-with-single-rays",
                    a_fan_agrees_with_single_rays);
    return g_test_run();
}
