/* Prints and puffs in a scene. */
#include "pictured.h"
#include "scene.h"
#include "scratch.h"
#include "snowfield.h"
#include "stirring.h"

#define WIDTH 400
#define HEIGHT 100
#define VIEW ((LdgView){{-200, -80}, 1})
#define SURFACE 80 /* the row of y = 0 */

#define BLUE_PRINTS "'tint': '#0000ff', 'intensity': 1, 'fade': 20"
#define WHITE_SNOW SNOWY ", 'color': '#ffffff'"
#define GAP SLAB(-200, 0, 0, 40, WHITE_SNOW) SLAB(80, 0, 200, 40, WHITE_SNOW)

static Image *draw(const LdgLevel *level, int64_t tick)
{
    g_autofree char *folder = g_path_get_dirname(scratch_path("toe.png"));
    g_autoptr(LdgPictures) pictures = ldg_pictures_new(folder);
    Image *image = image_new(WIDTH, HEIGHT);
    ldg_draw_scene(image, level, pictures, tick, VIEW);
    return image;
}

static int64_t find_new_print(const LdgLevel *level, int64_t tick, int facing, LdgImprint *print)
{
    for (;; tick++) {
        LdgImprint prints[LDG_MAX_PRINTS];
        *print = prints[ldg_character_prints(level, snowfield_guard(level), tick, prints) - 1];
        if (print->age == 0 && print->step.facing == facing && !print->step.lands)
            return tick;
    }
}

/* 2 px under the surface, and so far ahead of the middle of a new print. */
static LdgPixel find_color_ahead(const LdgLevel *level, int facing, int ahead)
{
    LdgImprint print;
    g_autoptr(Image) image = draw(level, find_new_print(level, 30, facing, &print));
    return image_pixel(image, print.step.position.x / LDG_PIXEL + 200 + facing * ahead,
                       SURFACE + 2);
}

static void a_dent_has_its_tint_and_lies_behind_what_is_in_front(void)
{
    g_autoptr(LdgLevel) open = snowfield_new(BLUE_PRINTS, "", GAP PACER(-150, 0, 150, -20));
    g_assert_cmphex(find_color_ahead(open, 1, 0), ==, 0xff0000ff);
    g_assert_cmphex(find_color_ahead(open, 1, 9), ==, 0xffffffff);
    g_autoptr(LdgLevel) covered =
        snowfield_new(BLUE_PRINTS, "",
                      GAP SLAB(-200, 1, 200, 9, ", 'collision': 'none', 'color': '#00ff00'")
                          PACER(-150, 0, 150, -20));
    g_assert_cmphex(find_color_ahead(covered, 1, 0), ==, 0xff00ff00);
}

static void a_picture_points_the_way_of_travel(void)
{
    picture_write_rows("toe.png", "....####|....####|");
    g_autoptr(LdgLevel) level = snowfield_new(BLUE_PRINTS ", 'left': 'toe.png'", "'prints': 2",
                                              GAP PACER(-150, 0, 150, -20));
    for (int facing = -1; facing <= 1; facing += 2) {
        g_assert_cmphex(find_color_ahead(level, facing, 4) & 0xffff00, ==, 0);
        g_assert_cmphex(find_color_ahead(level, facing, -4), ==, 0xffffffff);
    }
}

/* As a recording does it, over the end of the lap. */
static void redrawing_what_stirs_keeps_a_scene_whole(void)
{
    g_autoptr(LdgLevel) level = snowfield_new(BLUE_PRINTS ", 'puff': {'size': 12, 'time': 1}", "",
                                              GAP PACER(-150, 0, 150, -20));
    g_autoptr(LdgPictures) pictures = ldg_pictures_new("/");
    g_autoptr(Image) image = draw(level, 0);
    int64_t lap = snowfield_guard(level)->track_ticks, stride = 17;
    for (int64_t tick = stride; tick < lap + stride; tick += stride) {
        LdgStaging now = {.tick = tick}, before = {.tick = tick - stride};
        cairo_region_t *stale = ldg_find_stirring(level, &before, VIEW, WIDTH, HEIGHT);
        cairo_region_t *stirring = ldg_find_stirring(level, &now, VIEW, WIDTH, HEIGHT);
        cairo_region_union(stale, stirring);
        for (int i = 0; i < cairo_region_num_rectangles(stale); i++) {
            cairo_rectangle_int_t part;
            cairo_region_get_rectangle(stale, i, &part);
            ldg_redraw_staged_part(image, part, level, pictures, &now, VIEW);
        }
        cairo_region_destroy(stirring);
        cairo_region_destroy(stale);
        g_autoptr(Image) whole = draw(level, tick - lap);
        g_assert_cmpint(image_difference(whole, 0, 0, image), <=, 2);
    }
}

static void a_landing_throws_up_a_puff(void)
{
    g_autoptr(LdgLevel) level = snowfield_new("", "", GAP PACER(-150, 0, 150, -20));
    g_autoptr(LdgLevel) calm =
        snowfield_new("'puff': {'count': 0}", "", GAP PACER(-150, 0, 150, -20));
    int tick = 0;
    while (!(ldg_character_frame(level, snowfield_guard(level), tick).events & LDG_EVENT_LAND))
        tick++;
    for (int since = -10; since <= 10; since += 20) {
        g_autoptr(Image) with = draw(level, tick + since);
        g_autoptr(Image) without = draw(calm, tick + since);
        g_assert_true((image_difference(with, 0, 0, without) > 30) == (since > 0));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/render/imprints/a-dent-has-its-tint-and-lies-behind-what-is-in-front",
                    a_dent_has_its_tint_and_lies_behind_what_is_in_front);
    g_test_add_func("/render/imprints/a-picture-points-the-way-of-travel",
                    a_picture_points_the_way_of_travel);
    g_test_add_func("/render/imprints/redrawing-what-stirs-keeps-a-scene-whole",
                    redrawing_what_stirs_keeps_a_scene_whole);
    g_test_add_func("/render/imprints/a-landing-throws-up-a-puff", a_landing_throws_up_a_puff);
    return g_test_run();
}
