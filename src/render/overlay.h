/* What a designer sees over a level, and a player does not. Lines keep their width at any scale. */
#ifndef LDG_OVERLAY_H
#define LDG_OVERLAY_H

#include "ledgework_level.h"
#include "rehearsal.h"
#include "view.h"

#include <cairo.h>

typedef enum {
    LDG_EMPHASIS_NORMAL,
    LDG_EMPHASIS_STRONG,
    LDG_EMPHASIS_FAINT,
} LdgEmphasis;

/* The colour that tells the route of the level's nth character from the others. */
LdgColor ldg_route_color(uint32_t character);

/* The lap of the level's nth character: its walks, the arcs of its jumps and drops, its direction
 * and its stops. Of a stale lap, the legs that fail show as broken, each with the spot. */
void ldg_draw_route(cairo_t *cr, const LdgLevel *level, uint32_t index, LdgEmphasis emphasis,
                    LdgView view);

/* The same for a lap that was played elsewhere. `character` chooses the colour and the lane. */
void ldg_draw_rehearsal(cairo_t *cr, const LdgRehearsal *rehearsal, uint32_t character,
                        LdgEmphasis emphasis, LdgView view);

/* Each marker's place, area and name. */
void ldg_draw_markers(cairo_t *cr, const LdgLevel *level, LdgView view);

#endif
