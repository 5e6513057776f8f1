#include "snap_geometry.h"

#include <glib.h>

#define AT(x, y) ((LdgPoint){(x)*LDG_PIXEL, (y)*LDG_PIXEL})

static const LdgSnapRules everything = {
    .reach = 8 * LDG_PIXEL, .to_vertices = true, .to_edges = true};

/* Beside a right triangle with a level top at y = 3 and an upright side at x = 103. */
static LdgSnap snap(LdgSnapRules rules, LdgPoint place)
{
    const LdgPoint outline[] = {AT(3, 3), AT(103, 3), AT(103, 103)};
    LdgSnap best = ldg_snap_to_grid(&rules, place);
    ldg_snap_to_outline(&rules, place, outline, G_N_ELEMENTS(outline), &best);
    return best;
}

static void assert_snap(LdgSnap found, LdgSnapKind kind, LdgPoint place)
{
    g_assert_cmpint(found.kind, ==, kind);
    g_assert_cmpint(found.place.x, ==, place.x);
    g_assert_cmpint(found.place.y, ==, place.y);
}

static void prefers_a_vertex_to_a_nearer_edge(void)
{
    assert_snap(snap(everything, AT(98, 2)), LDG_SNAPPED_TO_VERTEX, AT(103, 3));
    assert_snap(snap(everything, AT(90, 2)), LDG_SNAPPED_TO_EDGE, AT(90, 3));
    assert_snap(snap(everything, AT(48, 52)), LDG_SNAPPED_TO_EDGE, AT(50, 50));
    assert_snap(snap(everything, AT(50, -6)), LDG_SNAPPED_NOT, AT(50, -6));
}

static void obeys_its_switches(void)
{
    LdgSnapRules rules = everything;
    rules.to_vertices = false;
    assert_snap(snap(rules, AT(98, 2)), LDG_SNAPPED_TO_EDGE, AT(98, 3));
    rules.to_edges = false;
    assert_snap(snap(rules, AT(98, 2)), LDG_SNAPPED_NOT, AT(98, 2));
}

static void keeps_to_the_grid_along_a_level_edge(void)
{
    LdgSnapRules rules = everything;
    rules.grid = 16 * LDG_PIXEL;
    assert_snap(snap(rules, AT(-25, -39)), LDG_SNAPPED_TO_GRID, AT(-32, -32));
    assert_snap(snap(rules, AT(51, 1)), LDG_SNAPPED_TO_EDGE, AT(48, 3));
}

static void stays_on_a_rail(void)
{
    LdgSnapRules rules = everything;
    rules.on_rail = true;
    assert_snap(snap(rules, AT(46, 50)), LDG_SNAPPED_TO_EDGE, AT(50, 50));
    assert_snap(snap(rules, AT(50, 1)), LDG_SNAPPED_NOT, AT(50, 1));
    assert_snap(snap(rules, AT(100, 1)), LDG_SNAPPED_TO_VERTEX, AT(103, 1));
    rules.grid = 16 * LDG_PIXEL;
    rules.rail = 90 * LDG_DEGREE;
    assert_snap(snap(rules, AT(201, 30)), LDG_SNAPPED_TO_GRID, AT(201, 32));
}

static void rounds_an_angle(void)
{
    LdgAngle angle;
    LdgPoint place = ldg_snap_to_angle(AT(10, 10), AT(108, -92), LDG_ROUND_ANGLE, &angle);
    g_assert_cmpint(angle, ==, -45 * LDG_DEGREE);
    assert_snap((LdgSnap){.place = place}, LDG_SNAPPED_NOT, AT(110, -90));
}

static void stays_within_the_world(void)
{
    LdgSnapRules rules = {.grid = 600000 * LDG_PIXEL};
    assert_snap(snap(rules, AT(1000000, -1000000)), LDG_SNAPPED_TO_GRID, AT(1000000, -1000000));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/level/snap/prefers-a-vertex-to-a-nearer-edge",
                    prefers_a_vertex_to_a_nearer_edge);
    g_test_add_func("/level/snap/obeys-its-switches", obeys_its_switches);
    g_test_add_func("/level/snap/keeps-to-the-grid-along-a-level-edge",
                    keeps_to_the_grid_along_a_level_edge);
    g_test_add_func("/level/snap/stays-on-a-rail", stays_on_a_rail);
    g_test_add_func("/level/snap/rounds-an-angle", rounds_an_angle);
    g_test_add_func("/level/snap/stays-within-the-world", stays_within_the_world);
    return g_test_run();
}
