/* The picture of a charted lap on the timeline, and what lies at a point of it. */
#ifndef LDG_LAP_STRIP_H
#define LDG_LAP_STRIP_H

#include "event_chart.h"
#include "lap_chart.h"

#include <pango/pangocairo.h>

#define LDG_STRIP_HEIGHT 38

typedef struct {
    const GArray *marks; /* LdgMark */
    int32_t ticks;       /* from one end to the other; at least 1 */
    double width;
    const GArray *events; /* LdgEventMark, or NULL */
} LdgLapStrip;

double ldg_strip_x(LdgLapStrip strip, int64_t tick);

/* The nearest, from 0 to the lap's last. */
int32_t ldg_strip_tick(LdgLapStrip strip, double x);

/* The mark that is drawn there, or NULL. */
const LdgMark *ldg_strip_pick(LdgLapStrip strip, double x, double y);

/* Likewise. A footstep yields to any mark, and other events to none. */
const LdgEventMark *ldg_strip_pick_event(LdgLapStrip strip, double x, double y);

/* `layout` has the font. `ink` is the colour of text, and `color` that of the route. */
void ldg_draw_lap_strip(cairo_t *cr, LdgLapStrip strip, PangoLayout *layout, LdgColor ink,
                        LdgColor color);

#endif
