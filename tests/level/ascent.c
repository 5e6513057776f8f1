#include "ascent.h"
#include "plane.h"
#include "stage.h"

static LdgMovement random_movement(GRand *random)
{
    LdgMovement movement = ldg_default_movement();
    movement.width = g_rand_int_range(random, PX(2), PX(120));
    movement.height = g_rand_int_range(random, PX(4), PX(200));
    movement.run_speed = g_rand_int_range(random, PX(60), PX(1500));
    movement.walk_speed = g_rand_int_range(random, PX(30), PX(200));
    movement.step_height = g_rand_int_range(random, PX(1), PX(60));
    movement.max_slope = g_rand_int_range(random, 5 * LDG_DEGREE, 85 * LDG_DEGREE);
    return movement;
}

/* It never leaves the ground, and is never held up. */
static void assert_walks(const Stage *stage, LdgPoint from, LdgPoint to, LdgFixed speed)
{
    int direction = ldg_sign(to.x - from.x);
    from.x -= direction * stage->movement.width;
    to.x += direction * stage->movement.width;
    LdgBody body;
    g_assert_cmpint(ldg_mover_place(&stage->mover, stage->scene, from, &body), ==,
                    LDG_FOOTING_FOUND);
    LdgInput input = {.move = direction * speed / LDG_TICKS_PER_SECOND};
    while (ldg_sign(to.x - body.position.x) == direction) {
        body = ldg_mover_step(&stage->mover, stage->scene, body, input);
        g_assert_cmpint(body.mode, ==, LDG_MODE_GROUND);
        g_assert_cmpuint(body.events, ==, 0);
    }
    g_assert_cmpint(body.position.y, ==, to.y);
}

static void add_floor(Stage *stage, LdgPoint end, int direction)
{
    LdgFixed far = end.x + direction * PX(100000);
    stage_polygon(stage, SOLID, end, {far, end.y}, {far, end.y + PX(1)}, {end.x, end.y + PX(1)});
}

static void is_walked_both_ways(const void *style)
{
    for (guint32 seed = 0; seed < 150; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Stage) stage = stage_new();
        stage->movement = random_movement(random);
        LdgFixed unit = seed % 2 ? 1 : LDG_PIXEL, far = PX(200) / unit;
        LdgPoint ends[2];
        for (int i = 0; i < 2; i++)
            ends[i] = (LdgPoint){g_rand_int_range(random, -far, far) * unit,
                                 g_rand_int_range(random, -far, far) * unit};
        if (ldg_abs(ends[0].y - ends[1].y) < LDG_PIXEL)
            continue;
        g_autoptr(LdgAscent) ascent =
            ldg_ascent_new(&stage->movement, GPOINTER_TO_INT(style), ends[0], ends[1], NULL);
        g_assert_true(ldg_point_equal(ascent->top, ends[ends[1].y < ends[0].y]));

        int up = ldg_sign(ascent->top.x - ascent->foot.x);
        stage_add(stage, SOLID, ldg_points_in(ascent->outline), ascent->outline->len);
        add_floor(stage, (LdgPoint){ascent->top.x, ascent->foot.y}, -up);
        add_floor(stage, ascent->top, up);
        stage_open(stage);
        LdgFixed speeds[] = {stage->movement.walk_speed, stage->movement.run_speed};
        for (int i = 0; i < 2; i++) {
            assert_walks(stage, ascent->foot, ascent->top, speeds[i]);
            assert_walks(stage, ascent->top, ascent->foot, speeds[i]);
        }
    }
}

static void moves_the_foot_of_one_too_steep(void)
{
    LdgMovement movement = ldg_default_movement();
    movement.max_slope = 45 * LDG_DEGREE;
    g_autoptr(LdgAscent) fits =
        ldg_ascent_new(&movement, LDG_ASCENT_RAMP, AT(0, 0), AT(60, -60), NULL);
    g_autoptr(LdgAscent) steep =
        ldg_ascent_new(&movement, LDG_ASCENT_RAMP, AT(0, 0), AT(20, -60), NULL);
    g_autoptr(LdgAscent) stairs =
        ldg_ascent_new(&movement, LDG_ASCENT_STAIRS, AT(0, -60), AT(1, 0), NULL);
    g_assert_true(!fits->lengthened && steep->lengthened && stairs->lengthened);
    assert_at(steep->foot, -40, 0);
    g_assert_cmpuint(stairs->steps, ==, 5);
    assert_at(stairs->foot, 25, 0);
}

static void says_why_there_is_none(void)
{
    LdgMovement movement = ldg_default_movement();
    movement.max_slope = movement.step_height = 0;
    const char *causes[] = {"This kind walks up no step", "This kind walks up no slope"};
    for (int style = LDG_ASCENT_STAIRS; style <= LDG_ASCENT_RAMP; style++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(ldg_ascent_new(&movement, style, AT(0, 0), AT(90, -9), &error));
        g_assert_cmpstr(error->message, ==, causes[style]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/level/ascent/stairs-are-walked-both-ways",
                         GINT_TO_POINTER(LDG_ASCENT_STAIRS), is_walked_both_ways);
    g_test_add_data_func("/level/ascent/a-ramp-is-walked-both-ways",
                         GINT_TO_POINTER(LDG_ASCENT_RAMP), is_walked_both_ways);
    g_test_add_func("/level/ascent/moves-the-foot-of-one-too-steep",
                    moves_the_foot_of_one_too_steep);
    g_test_add_func("/level/ascent/says-why-there-is-none", says_why_there_is_none);
    return g_test_run();
}
