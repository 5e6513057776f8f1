#include "figure.h"
#include "figure_pose.h"

#include "drawn.h"

#include <math.h>

#define WALK_TICKS 120
#define WAIT_TICKS 100
#define LAP_TICKS (2 * (WALK_TICKS + WAIT_TICKS))

/* A character that walks right, waits, walks back and waits. */
typedef struct {
    LdgLevel *level;
    LdgCharacter character;
    LdgFrame track[LAP_TICKS];
} Pacer;

/* The ground sinks by `drop` px over its 1000, from 0, 0. */
static void begin_pacing(Pacer *pacer, int height, int drop)
{
    g_autofree char *members = g_strdup_printf(
        "'kinds': {'k': {'color': '#0000ff', 'movement': {'width': %d, 'height': %d}}},"
        "'layers': [{'items': [{'type': 'character', 'kind': 'k', 'position': [100, -50]},"
        "{'type': 'polygon', 'points': [[0, 0], [1000, %d], [1000, 900], [0, 900]]}]}]",
        height / 2, height, drop);
    pacer->level = compile_members(members);
    pacer->character = ldg_level_contents(pacer->level)->characters[0];
    pacer->character.track = pacer->track;
    pacer->character.track_ticks = LAP_TICKS;

    LdgMover mover;
    LdgBody body;
    LdgScene scene = {.world = ldg_level_world(pacer->level)};
    g_assert_true(ldg_mover_init(&mover, &pacer->character.movement, NULL));
    g_assert_cmpint(ldg_mover_place(&mover, scene, pacer->character.position, &body), ==,
                    LDG_FOOTING_FOUND);
    for (int tick = 0; tick < LAP_TICKS; tick++) {
        int8_t facing = tick < LAP_TICKS / 2 ? 1 : -1;
        pacer->track[tick] = (LdgFrame){.position = body.position, .facing = facing};
        bool walks = tick % (LAP_TICKS / 2) < WALK_TICKS;
        body = ldg_mover_step(&mover, scene, body,
                              (LdgInput){.move = walks ? facing * mover.walk_stride : 0});
    }
}

static LdgVector foot_in_world(const Pacer *pacer, int tick, int foot)
{
    LdgFrame frame = pacer->track[tick];
    LdgVector at = ldg_figure_pose(pacer->level, &pacer->character, tick).feet[foot];
    double unit = pacer->character.movement.height / 1000.0 / LDG_FIGURE_HEIGHT;
    return (LdgVector){frame.position.x / 1000.0 + at.x * frame.facing * unit,
                       frame.position.y / 1000.0 + at.y * unit};
}

static void assert_planted_feet_stay(const Pacer *pacer, int first_tick, double slope)
{
    for (int foot = 0; foot < 2; foot++) {
        int planted = 0;
        for (int tick = first_tick + 1; tick < first_tick + WALK_TICKS; tick++) {
            LdgVector a = foot_in_world(pacer, tick, foot),
                      b = foot_in_world(pacer, tick + 1, foot);
            /* The ground is found with a thin box, which rests on its uphill corner. */
            double half_probe = pacer->character.movement.width / 1000.0 / 16;
            double ground_a = (a.x - half_probe) * slope, ground_b = (b.x - half_probe) * slope;
            if (fabs(a.y - ground_a) < 0.01 && fabs(b.y - ground_b) < 0.01) {
                g_assert_cmpfloat_with_epsilon(a.x, b.x, 0.05);
                planted++;
            }
        }
        g_assert_cmpint(planted, >, WALK_TICKS / 8);
    }
}

static void test_feet(void)
{
    const int heights[] = {20, 48, 120};
    for (int i = 0; i < 6; i++) {
        Pacer pacer;
        int drop = i < 3 ? 0 : 300;
        begin_pacing(&pacer, heights[i % 3], drop);
        assert_planted_feet_stay(&pacer, 0, drop / 1000.0);
        assert_planted_feet_stay(&pacer, LAP_TICKS / 2, drop / 1000.0);
        ldg_level_free(pacer.level);
    }
}

static void test_looks_around(void)
{
    Pacer pacer;
    begin_pacing(&pacer, 48, 0);
    double furthest = 1;
    for (int tick = 0; tick < LAP_TICKS / 2; tick++) {
        double gaze = ldg_figure_pose(pacer.level, &pacer.character, tick).gaze;
        if (tick <= WALK_TICKS)
            g_assert_cmpfloat(gaze, ==, 1);
        furthest = fmin(furthest, gaze);
    }
    g_assert_cmpfloat(furthest, ==, -1);
    ldg_level_free(pacer.level);
}

/* With its feet at 100, 150 of the image. */
static Image *draw(const Pacer *pacer, int64_t tick, double scale)
{
    LdgPoint at = ldg_character_frame(pacer->level, &pacer->character, tick).position;
    Image *image = image_new(200, 200);
    g_autoptr(cairo_t) cr = cairo_create(image);
    ldg_draw_character(
        cr, pacer->level, &pacer->character, tick,
        (LdgView){{at.x / 1000.0 - 100 / scale, at.y / 1000.0 - 150 / scale}, scale});
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    return image;
}

static void test_loops(void)
{
    Pacer pacer;
    begin_pacing(&pacer, 48, 0);
    for (int tick = 0; tick < LAP_TICKS; tick += 31) {
        g_autoptr(Image) first = draw(&pacer, tick, 1);
        g_autoptr(Image) earlier = draw(&pacer, tick - INT64_C(1000000007) * LAP_TICKS, 1);
        g_assert_cmpint(image_difference(first, 0, 0, earlier), ==, 0);
    }
    ldg_level_free(pacer.level);
}

static void test_fits(void)
{
    for (int height = 20; height <= 120; height += 50) {
        Pacer pacer;
        begin_pacing(&pacer, height, 0);
        g_autoptr(Image) image = draw(&pacer, WALK_TICKS + 12, 100.0 / height);
        cairo_rectangle_int_t inked = image_inked(image);
        g_assert_cmpfloat_with_epsilon(inked.y + inked.height, 150, 3);
        g_assert_cmpfloat_with_epsilon(inked.height, 100, 8);
        g_assert_cmpfloat_with_epsilon(inked.width, 50, 8);
        g_assert_cmphex(image_pixel(image, 108, 100), ==, 0xff0000ff);
        ldg_level_free(pacer.level);
    }
}

static void test_any_scale(void)
{
    Pacer pacer;
    begin_pacing(&pacer, 48, 0);
    const double scales[] = {0.05, 0.2, 20, 300};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        g_autoptr(Image) image = draw(&pacer, WALK_TICKS + 12, scales[i]);
        g_assert_cmpint(image_inked(image).width, >, 0);
    }
    ldg_level_free(pacer.level);
}

static void test_holds(void)
{
    g_autoptr(LdgLevel) level = compile_course();
    const LdgCharacter *rogue = ldg_level_contents(level)->characters;
    int spins = 0, skids = 0, hangs = 0;
    for (uint32_t tick = 0; tick < rogue->track_ticks; tick++) {
        LdgFrame frame = rogue->track[tick];
        LdgFigurePose pose = ldg_figure_pose(level, rogue, tick);
        if (frame.mode == LDG_MODE_CLIMB)
            g_assert_true(pose.shows_back && pose.grip == 1);
        if (frame.mode == LDG_MODE_HANG) {
            double hand = frame.position.y / 1000.0 + pose.hands[1].y;
            g_assert_cmpfloat(fmin(fabs(hand + 400), fmin(fabs(hand + 175), fabs(hand + 500))), <,
                              2);
            hangs++;
        }
        g_assert_true(pose.spin == 0 || frame.mode == LDG_MODE_AIR);
        g_assert_true(pose.dust == 0 || frame.mode == LDG_MODE_GROUND);
        spins += pose.spin > 0;
        skids += pose.dust > 0;
    }
    g_assert_cmpint(MIN(hangs, MIN(spins, skids)), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/figure/planted-feet-do-not-slide", test_feet);
    g_test_add_func("/render/figure/looks-around-only-at-stops", test_looks_around);
    g_test_add_func("/render/figure/repeats-with-the-lap", test_loops);
    g_test_add_func("/render/figure/fills-its-box-in-its-colour", test_fits);
    g_test_add_func("/render/figure/shows-at-any-scale", test_any_scale);
    g_test_add_func("/render/figure/holds-on-spins-and-skids-where-it-should", test_holds);
    return g_test_run();
}
