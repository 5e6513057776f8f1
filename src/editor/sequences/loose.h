/* The *loose* items of a sketch: those that move, and doors. Tiles leave them out with their films,
 * so that neither playing nor opening a door draws a tile again. */
#ifndef LDG_LOOSE_H
#define LDG_LOOSE_H

#include "motion.h"
#include "pickup_edits.h"
#include "sketch.h"

static inline bool ldg_item_is_loose(const LdgItem *item)
{
    return item->sequence || ldg_item_is_door(item);
}

/* How they show. All zeros is as a game starts. */
typedef struct {
    LdgIds gone; /* open doors */
    bool holds_still;
} LdgLooseState;

bool ldg_loose_is_gone(LdgLooseState state, LdgId item);

/* For a sketch in the making. `changes` are the layer's LdgCutoutChanges since it had the stand-ins
 * `earlier`, or NULL for a new layer. */
void ldg_follow_loose(LdgSketch *sketch, uint32_t layer, const LdgCutoutTree *earlier,
                      const GArray *changes);

/* The LdgCutouts of a layer's loose items that ever meet `box`, lent, from back to front. */
GPtrArray *ldg_sketch_list_loose(const LdgSketch *sketch, uint32_t layer, LdgBox box);

/* An item's cutout and then its films, likewise. */
GPtrArray *ldg_sketch_list_with_films(const LdgSketch *sketch, uint32_t layer,
                                      const LdgCutout *host);

/* Holds all that an item's cutout shows where it was placed, with any clip. */
LdgBox ldg_cutout_extent(const LdgCutout *cutout);

/* The same, wherever it goes. */
LdgBox ldg_cutout_cover(const LdgCutout *cutout);

/* Where an item shows at that tick. */
LdgShift ldg_sketch_shift(const LdgSketch *sketch, const LdgItem *item, int64_t tick);

/* Moves some LdgPoints. */
void ldg_shift_points(const LdgShift *shift, GArray *points);

#endif
