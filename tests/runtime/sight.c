#include "sight.h"

#include "stage.h"

#include <math.h>

/* The default body at the origin, whose eye is at 0, -36. */
static LdgCone cone_of(int facing, double range, int degrees)
{
    LdgMovement movement = ldg_default_movement();
    return ldg_cone_at(&movement, (LdgSight){PX(range), degrees * LDG_DEGREE},
                       (LdgFrame){.facing = (int8_t)facing});
}

static void reaches_its_range_and_its_angle(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_open(stage);
    LdgScene scene = stage->scene;
    assert_at(cone_of(1, 100, 90).eye, 0, -36);
    g_assert_true(ldg_cone_sees(scene, cone_of(1, 100, 90), AT(80, 24)));
    g_assert_false(ldg_cone_sees(scene, cone_of(1, 100, 90), AT(80.001, 24)));
    g_assert_true(ldg_cone_sees(scene, cone_of(1, 100, 90), AT(30, -66)));
    g_assert_false(ldg_cone_sees(scene, cone_of(1, 100, 90), AT(30, -66.001)));
    g_assert_false(ldg_cone_sees(scene, cone_of(1, 100, 90), AT(-30, -36)));
    g_assert_true(ldg_cone_sees(scene, cone_of(-1, 100, 90), AT(-30, -36)));
    g_assert_true(ldg_cone_sees(scene, cone_of(1, 100, 270), AT(-30, -67)));
    g_assert_false(ldg_cone_sees(scene, cone_of(1, 100, 270), AT(-30, -65)));
    g_assert_true(ldg_cone_sees(scene, cone_of(1, 100, 360), AT(-30, -36)));
    g_assert_false(ldg_cone_sees(scene, cone_of(1, 0, 90), AT(0, -36)));
}

static void only_solids_block_it(void)
{
    for (LdgCollision collision = 0; collision <= LDG_COLLISION_NONE; collision++) {
        g_autoptr(Stage) stage = stage_new();
        stage_box(stage, collision, 40, -30, 60, 50);
        stage_open(stage);
        LdgCone cone = cone_of(1, 200, 90);
        g_assert_cmpint(ldg_cone_sees(stage->scene, cone, AT(100, 0)), ==, collision != SOLID);
        g_assert_true(ldg_cone_sees(stage->scene, cone, AT(40, 0)));
        stage->scene.switched_off = (uint8_t[]){1};
        g_assert_true(ldg_cone_sees(stage->scene, cone, AT(100, 0)));
    }
}

static void does_not_slip_between_tiles(void)
{
    g_autoptr(Stage) stage = stage_new();
    stage_box(stage, SOLID, 40, -68, 72, -36);
    stage_box(stage, SOLID, 40, -36, 72, -4);
    stage_open(stage);
    g_assert_false(ldg_cone_sees(stage->scene, cone_of(1, 200, 60), AT(100, -36)));
    g_assert_false(ldg_line_is_clear(stage->scene, AT(50, -50), AT(51, -50)));
}

/* By more than `depth` px, which may be negative. */
static bool is_in_solid(const LdgWorld *world, double x, double y, double depth)
{
    for (uint32_t n = 0; n < world->pieces.count; n++) {
        const LdgPiece *piece = ldg_world_piece(world, n);
        const LdgPoint *points = ldg_piece_points(world, piece);
        bool is_in = piece->collision == SOLID && x >= piece->bounds.left - 1000 &&
                     x <= piece->bounds.right + 1000;
        for (uint32_t i = 0; is_in && i < piece->point_count; i++) {
            LdgPoint a = points[i], b = points[(i + 1) % piece->point_count];
            is_in = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x) >
                    depth * LDG_PIXEL * hypot(b.x - a.x, b.y - a.y);
        }
        if (is_in)
            return true;
    }
    return false;
}

static bool marches_into_solid(const LdgWorld *world, LdgPoint from, LdgPoint to, double depth)
{
    const int steps = 500; /* of under a px each */
    for (int i = 0; i <= steps; i++)
        if (is_in_solid(world, from.x + (double)(to.x - from.x) * i / steps,
                        from.y + (double)(to.y - from.y) * i / steps, depth))
            return true;
    return false;
}

static void agrees_with_marching_rays(void)
{
    int seen = 0, hidden = 0;
    for (uint32_t seed = 1; seed <= 40; seed++) {
        g_autoptr(Stage) stage = stage_new_agile(seed);
        g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
        for (int i = 0; i < 60; i++) {
            LdgCone cone = cone_of(i % 2 ? 1 : -1, 300, g_rand_int_range(rand, 1, 361));
            cone.eye.x = g_rand_int_range(rand, PX(-500), PX(500));
            cone.eye.y = g_rand_int_range(rand, PX(-300), 0);
            LdgPoint way = {g_rand_int_range(rand, -250000, 250000),
                            g_rand_int_range(rand, -250000, 250000)};
            LdgPoint place = {cone.eye.x + way.x, cone.eye.y + way.y};
            bool is_within =
                hypot(way.x, way.y) <= cone.sight.range &&
                fabs(atan2(way.y, way.x * cone.facing)) * 360000 / G_PI <= cone.sight.angle;
            if (ldg_cone_sees(stage->scene, cone, place)) {
                g_assert_true(is_within && !marches_into_solid(stage->world, cone.eye, place, 0));
                g_assert_true(
                    ldg_box_contains(ldg_cone_bounds(cone), ldg_box_between(place, place)));
                seen++;
            } else if (is_within) {
                g_assert_true(marches_into_solid(stage->world, cone.eye, place, -0.5));
                hidden++;
            }
        }
    }
    g_assert_cmpint(MIN(seen, hidden), >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runtime/sight/reaches-its-range-and-its-angle",
                    reaches_its_range_and_its_angle);
    g_test_add_func("/runtime/sight/only-solids-block-it", only_solids_block_it);
    g_test_add_func("/runtime/sight/does-not-slip-between-tiles", does_not_slip_between_tiles);
    g_test_add_func("/runtime/sight/agrees-with-marching-rays", agrees_with_marching_rays);
    return g_test_run();
}
