/* A little guard with a kettle hat and a spear. All lengths are in the figure's units. */
#include "figure.h"

#include "figure_pose.h"
#include "pen.h"

#include <glib.h>
#include <math.h>

#define INK 0x1d1626ff
#define SKIN 0xf6c9a0ff
#define BLUSH 0xe8846a80
#define STEEL 0xb9c3d6ff
#define SHINE 0xf1f5ffff
#define LEATHER 0x7a4a32ff
#define HOSE 0x4b4560ff
#define GOLD 0xf5c451ff

#define OUTLINE 0.9
#define LEG_BONE 7.0
#define ANKLE 2.0
#define LONGEST_ARM 15.0
#define MIDDLE (-22.0) /* the y that a somersault turns about */

#define SMALLEST_FIGURE 6.0   /* units of the picture; below this height it is a dab of colour */
#define LARGEST_FIGURE 16000. /* cairo fails on much larger shapes */

static LdgColor shaded(LdgColor color)
{
    return ldg_color_mix(color, INK, 0.35);
}

static void fill(cairo_t *cr, LdgColor color)
{
    ldg_pen_set_color(cr, color);
    cairo_fill(cr);
}

static void fill_outlined(cairo_t *cr, LdgColor color)
{
    cairo_close_path(cr);
    ldg_pen_set_color(cr, INK);
    cairo_set_line_width(cr, 2 * OUTLINE);
    cairo_stroke_preserve(cr);
    fill(cr, color);
}

static void stroke_outlined(cairo_t *cr, LdgColor color, double width)
{
    ldg_pen_stroke_cased(cr, color, width, INK, OUTLINE);
}

static void add_disc(cairo_t *cr, double x, double y, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
}

/* `forward` is where the knee and the toes point, from -1 to 1. */
static void draw_leg(cairo_t *cr, LdgVector hips, LdgVector foot, double forward, bool near)
{
    LdgVector ankle = {foot.x, foot.y - ANKLE};
    double dx = ankle.x - hips.x, dy = ankle.y - hips.y, length = fmax(hypot(dx, dy), 1);
    double bend = forward * sqrt(fmax(0, LEG_BONE * LEG_BONE - length * length / 4)) / length;
    LdgVector knee = {hips.x + dx / 2 + dy * bend, hips.y + dy / 2 - dx * bend};
    cairo_move_to(cr, hips.x, hips.y);
    cairo_line_to(cr, knee.x, knee.y);
    cairo_line_to(cr, ankle.x, ankle.y);
    stroke_outlined(cr, near ? HOSE : shaded(HOSE), 3.6);

    cairo_move_to(cr, (knee.x + ankle.x) / 2, (knee.y + ankle.y) / 2);
    cairo_line_to(cr, ankle.x, ankle.y - 0.3);
    cairo_line_to(cr, ankle.x + 2.6 * forward, ankle.y - 0.3);
    stroke_outlined(cr, near ? LEATHER : shaded(LEATHER), 3.6);
}

static void draw_arm(cairo_t *cr, double shoulder, LdgVector hand, LdgColor sleeve)
{
    cairo_move_to(cr, shoulder, -11);
    cairo_line_to(cr, hand.x, hand.y);
    stroke_outlined(cr, sleeve, 3.4);
    add_disc(cr, hand.x, hand.y, 1.9);
    fill_outlined(cr, SKIN);
}

static void draw_spear(cairo_t *cr, LdgVector hold, double angle)
{
    cairo_save(cr);
    cairo_translate(cr, hold.x, hold.y);
    cairo_rotate(cr, angle);
    cairo_move_to(cr, 0, 13);
    cairo_line_to(cr, 0, -20);
    stroke_outlined(cr, 0xc08a54ff, 1.1);
    cairo_move_to(cr, 0, -19);
    cairo_curve_to(cr, -2.6, -21, -1.2, -24, 0, -26.5);
    cairo_curve_to(cr, 1.2, -24, 2.6, -21, 0, -19);
    fill_outlined(cr, SHINE);
    cairo_restore(cr);
}

/* From the hips, and leaning with the body: between where it would swing and what it holds. */
static LdgVector place_hand(const LdgFigurePose *pose, int hand, LdgVector swung)
{
    double x = pose->hands[hand].x - pose->hips.x, y = pose->hands[hand].y - pose->hips.y;
    LdgVector held = {x * cos(pose->lean) + y * sin(pose->lean),
                      y * cos(pose->lean) - x * sin(pose->lean) + 11};
    double share = fmin(1, LONGEST_ARM / fmax(hypot(held.x, held.y), 1));
    return (LdgVector){swung.x + (held.x * share - swung.x) * pose->grip,
                       swung.y + (held.y * share - 11 - swung.y) * pose->grip};
}

/* To free its hands, it slings the spear on its back. */
static void draw_spear_arm(cairo_t *cr, const LdgFigurePose *pose)
{
    double swing = pose->arms[0], slung = pose->grip;
    LdgVector hand = {9.2 + 0.8 * swing, -6.5 - 1.5 * swing};
    draw_spear(cr, (LdgVector){hand.x + (-6 - hand.x) * slung, hand.y},
               0.06 + 0.05 * swing - 0.4 * slung);
    draw_arm(cr, -0.8, place_hand(pose, 0, hand), shaded(STEEL));
}

static void draw_cape(cairo_t *cr, double wind, LdgColor color)
{
    LdgVector tip = {-10 - 2.5 * wind, 3 - 8 * fmax(wind, -0.2)};
    cairo_move_to(cr, -2.5, -14.5);
    cairo_curve_to(cr, -7, -13, -7.5, -6, tip.x, tip.y);
    cairo_curve_to(cr, tip.x + 2, tip.y + 2, -4, 4, -1, 2);
    fill_outlined(cr, shaded(color));
}

static void draw_tunic(cairo_t *cr, LdgColor color)
{
    cairo_move_to(cr, -4, -14.5);
    cairo_curve_to(cr, -6, -11, -5.2, -4, -6.4, 2.4);
    cairo_curve_to(cr, -2, 3.8, 2, 3.8, 6.4, 2.4);
    cairo_curve_to(cr, 6, -4, 6.8, -11, 4, -14.5);
    fill_outlined(cr, color);
    cairo_rectangle(cr, -5.8, -3.6, 12, 2.4);
    fill(cr, shaded(LEATHER));
    cairo_rectangle(cr, 2.2, -3.9, 2.8, 3);
    fill(cr, GOLD);
}

static void draw_face(cairo_t *cr, double gaze, bool blinks)
{
    add_disc(cr, 0, 0, 6.8);
    fill_outlined(cr, SKIN);
    add_disc(cr, 1.6 * gaze - 3.2, 3.1, 1.15);
    add_disc(cr, 1.6 * gaze + 3.2, 3.1, 1.15);
    fill(cr, BLUSH);
    for (int side = -1; side <= 1; side += 2) {
        double x = 2.5 * gaze + 2.1 * side;
        cairo_move_to(cr, x - (blinks ? 0.5 : 0), blinks ? 1.3 : 0.3);
        cairo_line_to(cr, x + (blinks ? 0.5 : 0), 1.3);
    }
    ldg_pen_set_color(cr, INK);
    cairo_set_line_width(cr, blinks ? 0.8 : 1.6);
    cairo_stroke(cr);
}

static void draw_hat(cairo_t *cr, double gaze, double wind, LdgColor plume)
{
    LdgVector tip = {-10.5 * gaze, -7.5 - 4 * wind};
    cairo_move_to(cr, 0.5 * gaze, -9);
    cairo_curve_to(cr, gaze, -14.5, -8 * gaze, -14.5 - wind, tip.x, tip.y);
    cairo_curve_to(cr, -6 * gaze, -9.5 - wind, -4 * gaze, -10, -2 * gaze, -8.5);
    fill_outlined(cr, plume);

    cairo_move_to(cr, -6.8, -2.5);
    cairo_curve_to(cr, -7, -12, 7, -12, 6.8, -2.5);
    fill_outlined(cr, STEEL);
    cairo_move_to(cr, 1, -8);
    cairo_curve_to(cr, 3, -7.6, 4.2, -6.5, 4.6, -5.2);
    ldg_pen_set_color(cr, SHINE);
    cairo_set_line_width(cr, 1.2);
    cairo_stroke(cr);

    cairo_move_to(cr, -8.2, -1.7);
    cairo_curve_to(cr, -3, -3.2, 3, -3.4, 8.2, -2.3);
    stroke_outlined(cr, ldg_color_mix(STEEL, SHINE, 0.4), 1.5);
}

static void draw_from_the_side(cairo_t *cr, const LdgFigurePose *pose, LdgColor color)
{
    for (int i = 0; i < 2; i++)
        draw_leg(cr, (LdgVector){pose->hips.x + (i ? -1.5 : 1.5), pose->hips.y}, pose->feet[i], 1,
                 i);

    cairo_translate(cr, pose->hips.x, pose->hips.y);
    cairo_rotate(cr, pose->lean);
    draw_spear_arm(cr, pose);
    draw_cape(cr, pose->wind, color);
    draw_tunic(cr, color);

    cairo_save(cr);
    cairo_translate(cr, 0.3, -20);
    cairo_rotate(cr, -0.6 * pose->lean);
    draw_face(cr, pose->gaze, pose->blinks);
    draw_hat(cr, pose->gaze, pose->wind, ldg_color_mix(color, SHINE, 0.15));
    cairo_restore(cr);
    LdgVector swung = {-0.8 + 8 * sin(pose->arms[1]), -11 + 8 * cos(pose->arms[1])};
    draw_arm(cr, -0.8, place_hand(pose, 1, swung), STEEL);
}

static void draw_from_behind(cairo_t *cr, const LdgFigurePose *pose, LdgColor color)
{
    for (int i = 0; i < 2; i++) {
        double side = i ? -1 : 1;
        draw_leg(cr, (LdgVector){pose->hips.x + 3 * side, pose->hips.y}, pose->feet[i], 0.5 * side,
                 true);
    }
    cairo_translate(cr, pose->hips.x, pose->hips.y);
    cairo_rotate(cr, pose->lean);
    for (int i = 0; i < 2; i++)
        draw_arm(cr, i ? -5 : 5, place_hand(pose, i, (LdgVector){i ? -8 : 8, -4}), STEEL);
    draw_tunic(cr, color);

    double hem = 3 * pose->wind;
    cairo_move_to(cr, -4, -14.5);
    cairo_line_to(cr, hem - 5.5, 0);
    cairo_curve_to(cr, hem - 2, 1.5, hem + 2, 1.5, hem + 5.5, 0);
    cairo_line_to(cr, 4, -14.5);
    fill_outlined(cr, shaded(color));

    cairo_save(cr);
    cairo_translate(cr, 0, -20);
    add_disc(cr, 0, 0, 6.8);
    fill_outlined(cr, shaded(STEEL));
    draw_hat(cr, 0.45, 0, ldg_color_mix(color, SHINE, 0.15));
    cairo_restore(cr);
    draw_spear(cr, (LdgVector){-1.5, -6}, -0.6);
}

static void draw_dust(cairo_t *cr, LdgVector heel, double amount)
{
    for (int i = 0; i < 3; i++)
        add_disc(cr, heel.x + 5.5 + 2.4 * i, heel.y - 1.5 - 1.7 * i, amount * (2.4 - 0.5 * i));
    fill(cr, 0xd8ccb4e0);
}

static void draw_figure(cairo_t *cr, const LdgFigurePose *pose, LdgColor color)
{
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (pose->dust > 0)
        draw_dust(cr, pose->feet[1], pose->dust);
    cairo_translate(cr, 0, MIDDLE);
    cairo_rotate(cr, pose->spin);
    cairo_translate(cr, 0, -MIDDLE);
    (pose->shows_back ? draw_from_behind : draw_from_the_side)(cr, pose, color);
}

void ldg_draw_character(cairo_t *cr, const LdgLevel *level, const LdgCharacter *character,
                        int64_t tick, LdgView view)
{
    LdgFrame frame = ldg_character_frame(level, character, tick);
    LdgVector feet = ldg_view_from_point(view, frame.position);
    double width = ldg_in_pixels(character->movement.width) * view.scale;
    double height = ldg_in_pixels(character->movement.height) * view.scale;
    double size = fmax(width, height);
    if (size > LARGEST_FIGURE ||
        !ldg_area_holds(ldg_pen_area(cr, size + 1), (LdgVector){feet.x, feet.y - height / 2}))
        return;

    cairo_save(cr);
    cairo_new_path(cr);
    if (height < SMALLEST_FIGURE) {
        cairo_rectangle(cr, feet.x - width / 2, feet.y - height, width, height);
        fill(cr, character->color);
    } else {
        LdgFigurePose pose = ldg_figure_pose(level, character, tick);
        cairo_translate(cr, feet.x, feet.y);
        cairo_scale(cr, (frame.facing < 0 ? -width : width) / LDG_FIGURE_WIDTH,
                    height / LDG_FIGURE_HEIGHT);
        draw_figure(cr, &pose, character->color);
    }
    cairo_restore(cr);
}

void ldg_draw_standing_figure(cairo_t *cr, const LdgLevel *level, const LdgMovement *movement,
                              LdgColor color, LdgPoint feet, LdgView view)
{
    LdgFrame still = {.position = feet, .mode = LDG_MODE_GROUND, .facing = 1};
    LdgCharacter character = {
        .color = color, .movement = *movement, .position = feet, .track = &still, .track_ticks = 1};
    ldg_draw_character(cr, level, &character, 0, view);
}
