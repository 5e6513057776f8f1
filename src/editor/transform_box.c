#include "transform_box.h"

#include "fixed.h"

#include <math.h>

#define SMALLEST_HALF 11.0 /* on the canvas, as are the next four */
#define CORNER_REACH 7.0
#define SIDE_REACH 4.5
#define STALK 24.0
#define INSET 12.0    /* handles that slide keep this far from the canvas's edge */
#define THINNEST 0.25 /* px: no drag makes a box thinner, so that it can be pulled open again */

static LdgVector rotate(LdgVector vector, LdgAngle angle)
{
    double sine = (double)ldg_sine(angle) / LDG_SINE_ONE;
    double cosine = (double)ldg_cosine(angle) / LDG_SINE_ONE;
    return (LdgVector){vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

LdgVector ldg_transform_box_to_world(LdgTransformBox box, LdgVector own)
{
    LdgVector turned = rotate(own, box.rotation);
    return (LdgVector){box.middle.x + turned.x, box.middle.y + turned.y};
}

LdgVector ldg_transform_box_from_world(LdgTransformBox box, LdgVector place)
{
    return rotate((LdgVector){place.x - box.middle.x, place.y - box.middle.y}, -box.rotation);
}

LdgTransformBox ldg_transform_box_around(const LdgPoint *places, size_t count, LdgAngle rotation)
{
    LdgVector low = {G_MAXDOUBLE, G_MAXDOUBLE}, high = {-G_MAXDOUBLE, -G_MAXDOUBLE};
    for (size_t i = 0; i < count; i++) {
        LdgVector own =
            rotate((LdgVector){ldg_in_pixels(places[i].x), ldg_in_pixels(places[i].y)}, -rotation);
        low = (LdgVector){fmin(low.x, own.x), fmin(low.y, own.y)};
        high = (LdgVector){fmax(high.x, own.x), fmax(high.y, own.y)};
    }
    return (LdgTransformBox){
        rotate((LdgVector){(low.x + high.x) / 2, (low.y + high.y) / 2}, rotation),
        {(high.x - low.x) / 2, (high.y - low.y) / 2},
        rotation,
    };
}

static LdgVector place_of(LdgTransformBox box, double x, double y)
{
    return ldg_transform_box_to_world(box, (LdgVector){x * box.half.x, y * box.half.y});
}

void ldg_transform_box_get_corners(LdgTransformBox box, LdgVector corners[4])
{
    for (int i = 0; i < 4; i++)
        corners[i] = place_of(box, i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1);
}

LdgTransformBox ldg_transform_box_show(LdgTransformBox box, LdgView view)
{
    box.middle = ldg_view_from_world(view, box.middle);
    box.half.x = fmax(box.half.x * view.scale, SMALLEST_HALF);
    box.half.y = fmax(box.half.y * view.scale, SMALLEST_HALF);
    return box;
}

static LdgArea shrink(LdgArea area, double by)
{
    return (LdgArea){area.left + by, area.top + by, area.right - by, area.bottom - by};
}

LdgVector ldg_transform_box_place_grip(LdgTransformBox shown, LdgGrip grip, LdgArea canvas)
{
    LdgVector middle = place_of(shown, grip.x, grip.y);
    LdgArea room = shrink(canvas, INSET);
    if ((grip.x && grip.y) || ldg_area_holds(room, middle))
        return middle;
    LdgVector from = place_of(shown, grip.x ? grip.x : -1, grip.y ? grip.y : -1);
    LdgVector to = place_of(shown, grip.x ? grip.x : 1, grip.y ? grip.y : 1);
    if (!ldg_area_cut_line(room, &from, &to))
        return middle;
    return (LdgVector){(from.x + to.x) / 2, (from.y + to.y) / 2};
}

LdgGrip ldg_transform_box_find_grip(LdgTransformBox shown, LdgVector point)
{
    LdgVector own = ldg_transform_box_from_world(shown, point);
    LdgVector beyond = {fabs(own.x) - shown.half.x, fabs(own.y) - shown.half.y};
    LdgGrip nearest = {own.x < 0 ? -1 : 1, own.y < 0 ? -1 : 1};
    if (fabs(beyond.x) <= CORNER_REACH && fabs(beyond.y) <= CORNER_REACH)
        return nearest;
    return (LdgGrip){fabs(beyond.x) <= SIDE_REACH && beyond.y < 0 ? nearest.x : 0,
                     fabs(beyond.y) <= SIDE_REACH && beyond.x < 0 ? nearest.y : 0};
}

LdgVector ldg_transform_box_place_knob(LdgTransformBox shown, LdgArea canvas, LdgVector *root)
{
    static const LdgGrip sides[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        *root = ldg_transform_box_place_grip(shown, sides[i], canvas);
        LdgVector out = rotate((LdgVector){sides[i].x * STALK, sides[i].y * STALK}, shown.rotation);
        LdgVector knob = {root->x + out.x, root->y + out.y};
        if (ldg_area_holds(shrink(canvas, CORNER_REACH), knob))
            return knob;
    }

    LdgVector top = {(canvas.left + canvas.right) / 2, canvas.top + 2 * STALK};
    LdgVector own = ldg_transform_box_from_world(shown, top);
    bool fills_canvas = fabs(own.x) < shown.half.x && fabs(own.y) < shown.half.y;
    *root = fills_canvas ? top : place_of(shown, 0, -1);
    return (LdgVector){root->x, root->y - STALK};
}

const char *ldg_transform_box_get_cursor(LdgTransformBox box, LdgGrip grip)
{
    static const char *const names[] = {"ew-resize", "nwse-resize", "ns-resize", "nesw-resize"};
    LdgVector out = rotate((LdgVector){grip.x, grip.y}, box.rotation);
    return names[(lround(atan2(out.y, out.x) / G_PI_4) + 4) % 4];
}

static double factor_along(int grip, double half, double own, double pivot)
{
    return grip && half > 0 ? (own - pivot) / (grip * half - pivot) : 1;
}

static double keep_open(double factor, double half)
{
    return half > 0 ? copysign(fmax(fabs(factor), fmin(THINNEST / (2 * half), 1)), factor) : factor;
}

LdgStretch ldg_transform_box_stretch(LdgTransformBox box, LdgGrip grip, LdgVector place,
                                     bool in_proportion, bool from_middle)
{
    LdgVector own = ldg_transform_box_from_world(box, place), pivot = {0, 0};
    if (!from_middle)
        pivot = (LdgVector){-grip.x * box.half.x, -grip.y * box.half.y};
    LdgVector factors = {factor_along(grip.x, box.half.x, own.x, pivot.x),
                         factor_along(grip.y, box.half.y, own.y, pivot.y)};
    if (in_proportion) {
        double size = fmax(grip.x ? fabs(factors.x) : 0, grip.y ? fabs(factors.y) : 0);
        size = keep_open(size, fmin(box.half.x, box.half.y));
        factors = (LdgVector){copysign(size, factors.x), copysign(size, factors.y)};
    }
    factors = (LdgVector){keep_open(factors.x, box.half.x), keep_open(factors.y, box.half.y)};

    LdgVector middle = {pivot.x * (1 - factors.x), pivot.y * (1 - factors.y)};
    LdgTransformBox result = {ldg_transform_box_to_world(box, middle),
                              {box.half.x * fabs(factors.x), box.half.y * fabs(factors.y)},
                              box.rotation};
    return (LdgStretch){ldg_transform_box_to_world(box, pivot), factors, result};
}
