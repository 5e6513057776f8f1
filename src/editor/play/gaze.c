#include "gaze.h"

#include "fixed.h"
#include "pen.h"

#include <math.h>

/* Of the way that is left, in each tick. */
#define ACROSS_EASE 0.14
#define UPRIGHT_EASE 0.08
#define LEAD_EASE 0.025

/* Of the view. */
#define LEAD 0.1
#define HEADROOM 0.06
#define FURTHEST 0.42 /* that the player gets from the middle */

static LdgVector middle_of(const LdgPlayMoment *moment)
{
    LdgPoint feet = moment->frame.position;
    return (LdgVector){ldg_in_pixels(feet.x), ldg_in_pixels(feet.y - moment->size.y / 2)};
}

LdgGaze ldg_gaze_at(const LdgPlayMoment *moment)
{
    return (LdgGaze){middle_of(moment), middle_of(moment), moment->frame.facing};
}

void ldg_gaze_follow(LdgGaze *gaze, const LdgPlayMoment *moment)
{
    gaze->player = middle_of(moment);
    gaze->focus.x += (gaze->player.x - gaze->focus.x) * ACROSS_EASE;
    gaze->focus.y += (gaze->player.y - gaze->focus.y) * UPRIGHT_EASE;
    gaze->lead += (moment->frame.facing - gaze->lead) * LEAD_EASE;
}

static double keep_within(double middle, double size, LdgFixed low, LdgFixed high)
{
    double least = ldg_in_pixels(low) + size / 2, most = ldg_in_pixels(high) - size / 2;
    return least < most ? CLAMP(middle, least, most) : (least + most) / 2;
}

static double keep_near(double middle, double size, double player)
{
    return CLAMP(middle, player - size * FURTHEST, player + size * FURTHEST);
}

/* Pixel art stays sharp at a whole number of the screen's pixels for each of its own. */
static double choose_zoom(LdgCamera camera, const LdgDocument *document, double closeness)
{
    double zoom = closeness * fmin(camera.size.x / ldg_in_pixels(document->screen.x),
                                   camera.size.y / ldg_in_pixels(document->screen.y));
    if (document->filter == LDG_FILTER_NEAREST && zoom * camera.density > 0.75)
        zoom = round(zoom * camera.density) / camera.density;
    return CLAMP(zoom, LDG_MIN_ZOOM, LDG_MAX_ZOOM);
}

LdgCamera ldg_gaze_aim(LdgGaze gaze, LdgCamera camera, const LdgDocument *document, LdgBox bounds,
                       double closeness)
{
    camera.zoom = choose_zoom(camera, document, closeness);
    LdgVector size = {camera.size.x / camera.zoom, camera.size.y / camera.zoom};
    LdgVector middle = {gaze.focus.x + gaze.lead * LEAD * size.x, gaze.focus.y - HEADROOM * size.y};
    if (!ldg_box_is_empty(bounds)) {
        middle.x = keep_within(middle.x, size.x, bounds.left, bounds.right);
        /* There is always more sky. */
        middle.y = fmin(middle.y, ldg_in_pixels(bounds.bottom) - size.y / 2);
    }
    /* In whole pixels of the screen, so that it comes to rest, and its picture can be kept. */
    double scale = camera.zoom * camera.density;
    camera.middle = (LdgVector){round(keep_near(middle.x, size.x, gaze.player.x) * scale) / scale,
                                round(keep_near(middle.y, size.y, gaze.player.y) * scale) / scale};
    return camera;
}
