/* The bands that show verdicts along ground and ladders. Each has a shape of its own besides its
 * colour, and a dark casing, to show over any art. Lengths are in the picture's units. */
#ifndef LDG_BANDS_H
#define LDG_BANDS_H

#include "pen.h"
#include "verdict.h"

/* No band reaches further from its line. */
#define LDG_BAND_REACH 32.0

/* It goes to the right, or straight down. */
typedef struct {
    LdgVector from, to;
    bool is_whole; /* all of its surface, so it has an ornament however short it is */
} LdgBand;

/* `bands` holds LdgBands. Ornaments keep their distance from the world's origin, so that they move
 * with the level; and bands are thinner far out. */
void ldg_draw_bands(cairo_t *cr, const GArray *bands, LdgVerdict verdict, LdgView view);

/* The same shapes in another colour. */
void ldg_draw_tinted_bands(cairo_t *cr, const GArray *bands, LdgVerdict verdict, LdgColor color,
                           LdgView view);

/* For a legend: across the middle of `area`. */
void ldg_draw_band_sample(cairo_t *cr, LdgVerdict verdict, LdgColor color, LdgArea area);

LdgColor ldg_verdict_color(LdgVerdict verdict);

#endif
