#include "camera.h"

#include "fixed.h"
#include "pen.h"

#include <glib.h>
#include <math.h>

#define MARGIN 16.0         /* units left free around a box that is fitted or revealed */
#define MAX_FIT_ZOOM 4.0    /* so that a level of one marker is not all marker */
#define NOTCHES_TO_DOUBLE 3 /* of zooming with a wheel */
#define NOTCH 48.0          /* units that one notch of a wheel pans by */

static double allowed_zoom(double zoom)
{
    return CLAMP(zoom, LDG_MIN_ZOOM, LDG_MAX_ZOOM);
}

static LdgCamera look_at(LdgCamera camera, double x, double y)
{
    double extent = ldg_in_pixels(LDG_WORLD_EXTENT);
    camera.middle = (LdgVector){CLAMP(x, -extent, extent), CLAMP(y, -extent, extent)};
    return camera;
}

LdgView ldg_camera_pixel_view(LdgCamera camera)
{
    double scale = camera.zoom * camera.density;
    double left = round(camera.middle.x * scale - camera.size.x * camera.density / 2);
    double top = round(camera.middle.y * scale - camera.size.y * camera.density / 2);
    return (LdgView){{left / scale, top / scale}, scale};
}

LdgView ldg_camera_view(LdgCamera camera)
{
    return (LdgView){ldg_camera_pixel_view(camera).origin, camera.zoom};
}

bool ldg_camera_equal(LdgCamera a, LdgCamera b)
{
    return a.middle.x == b.middle.x && a.middle.y == b.middle.y && a.zoom == b.zoom &&
           a.size.x == b.size.x && a.size.y == b.size.y && a.density == b.density;
}

LdgCamera ldg_camera_pan(LdgCamera camera, LdgVector offset)
{
    return look_at(camera, camera.middle.x - offset.x / camera.zoom,
                   camera.middle.y - offset.y / camera.zoom);
}

LdgCamera ldg_camera_zoom_about(LdgCamera camera, double zoom, LdgVector point)
{
    double change = 1 / camera.zoom - 1 / allowed_zoom(zoom);
    camera.zoom = allowed_zoom(zoom);
    return look_at(camera, camera.middle.x + (point.x - camera.size.x / 2) * change,
                   camera.middle.y + (point.y - camera.size.y / 2) * change);
}

/* Pixel art is even only at exactly 100%, 200% and so on, which rounding errors would miss. */
static double zoom_by_notches(double zoom, double notches)
{
    double doublings = log2(zoom) + notches / NOTCHES_TO_DOUBLE;
    return exp2(fabs(doublings - round(doublings)) < 1e-9 ? round(doublings) : doublings);
}

LdgCamera ldg_camera_scroll(LdgCamera camera, LdgScroll scroll)
{
    double unit = scroll.in_notches ? NOTCH : 1;
    double x = scroll.amount.x * unit, y = scroll.amount.y * unit;
    if (scroll.control || (scroll.is_wheel && x == 0 && !scroll.shift))
        return ldg_camera_zoom_about(camera, zoom_by_notches(camera.zoom, -y / NOTCH),
                                     scroll.pointer);
    return ldg_camera_pan(camera, scroll.is_wheel ? (LdgVector){-x - y, 0} : (LdgVector){-x, -y});
}

LdgCamera ldg_camera_pinch(LdgCamera camera, LdgVector from, LdgVector to, double scale)
{
    camera = ldg_camera_zoom_about(camera, camera.zoom * scale, from);
    return ldg_camera_pan(camera, (LdgVector){to.x - from.x, to.y - from.y});
}

/* Rung 0 is 100%, and every second one doubles. */
static double zoom_of_rung(int rung)
{
    return ldexp(rung % 2 ? 1.5 : 1, (int)ldg_div_floor(rung, 2));
}

double ldg_camera_next_zoom(LdgCamera camera, int direction)
{
    const double least_change = 0.05; /* a smaller step would seem to do nothing */
    int rung = (int)lround(2 * log2(camera.zoom)) - direction;
    while ((zoom_of_rung(rung) / camera.zoom - 1) * direction < least_change)
        rung += direction;
    return allowed_zoom(zoom_of_rung(rung));
}

static double zoom_to_fit(LdgCamera camera, LdgBox box)
{
    double width = fmax(ldg_in_pixels(box.right) - ldg_in_pixels(box.left), 1);
    double height = fmax(ldg_in_pixels(box.bottom) - ldg_in_pixels(box.top), 1);
    return allowed_zoom(
        fmin((camera.size.x - 2 * MARGIN) / width, (camera.size.y - 2 * MARGIN) / height));
}

LdgCamera ldg_camera_fit(LdgCamera camera, LdgBox box)
{
    if (ldg_box_is_empty(box)) {
        camera.zoom = 1;
        return look_at(camera, 0, 0);
    }
    camera.zoom = fmin(zoom_to_fit(camera, box), MAX_FIT_ZOOM);
    return look_at(camera, (ldg_in_pixels(box.left) + ldg_in_pixels(box.right)) / 2,
                   (ldg_in_pixels(box.top) + ldg_in_pixels(box.bottom)) / 2);
}

/* The nearest middle from which both ends lie within `reach`. */
static double slide_to_show(double middle, double reach, LdgFixed low, LdgFixed high)
{
    return fmin(fmax(middle, ldg_in_pixels(high) - reach), ldg_in_pixels(low) + reach);
}

LdgCamera ldg_camera_reveal(LdgCamera camera, LdgBox box)
{
    camera.zoom = fmin(camera.zoom, zoom_to_fit(camera, box));
    double reach_x = (camera.size.x / 2 - MARGIN) / camera.zoom;
    double reach_y = (camera.size.y / 2 - MARGIN) / camera.zoom;
    return look_at(camera, slide_to_show(camera.middle.x, reach_x, box.left, box.right),
                   slide_to_show(camera.middle.y, reach_y, box.top, box.bottom));
}

LdgCamera ldg_camera_between(LdgCamera from, LdgCamera to, double progress)
{
    double rest = 1 - progress;
    to.middle.x += (from.middle.x - to.middle.x) * rest;
    to.middle.y += (from.middle.y - to.middle.y) * rest;
    /* Written so that an unchanged zoom keeps its bits, and with them its tiles. */
    to.zoom /= 1 + (to.zoom / from.zoom - 1) * rest;
    return to;
}
