/* The brush, the eraser and the fill. They pass over items that have no face, and leave alone the
 * paint of a receiver that is locked or hidden. Each returns whether it changed anything. */
#ifndef LDG_PAINT_H
#define LDG_PAINT_H

#include "face.h"
#include "region.h"

/* In the world. Paint reaches so far beyond an item, so that it surely covers the edge. */
#define LDG_PAINT_MARGIN (4 * LDG_PIXEL)

/* A round brush on its way through the world. */
typedef struct {
    const LdgPoint *path;
    uint32_t count; /* 1 for a dab */
    LdgFixed radius;
} LdgSweep;

/* `pictures` are as face.h has them. */
bool ldg_edit_paint(LdgEdit *edit, LdgIds items, LdgSweep sweep, uint32_t receiver,
                    LdgPictures *pictures);

/* LDG_NO_INDEX erases every receiver. */
bool ldg_edit_erase(LdgEdit *edit, LdgIds items, LdgSweep sweep, uint32_t receiver,
                    LdgPictures *pictures);

/* Each item receives it all over, and has no other paint. */
bool ldg_edit_fill(LdgEdit *edit, LdgIds items, uint32_t receiver, LdgPictures *pictures);

/* ---- Reading ---- */

/* Whether it is locked or hidden. */
bool ldg_receiver_is_guarded(const LdgDocument *document, uint32_t receiver);

/* The one that wins at a place of the world, which is taken to be on the item; or LDG_NO_INDEX. */
uint32_t ldg_item_receiver_at(const LdgItem *item, LdgPoint place);

/* The one that wins where there is no stroke, or LDG_NO_INDEX. */
uint32_t ldg_item_base_receiver(const LdgItem *item);

/* What paint can lie on, in its own space: its face, and what it collides as. */
LdgRegion *ldg_item_ground(const LdgDocument *document, const LdgItem *item);

/* Round that, in the world. */
LdgBox ldg_item_paint_bounds(const LdgDocument *document, const LdgItem *item);

/* Some of its ground, with the margin round it. */
LdgRegion *ldg_item_reach(const LdgItem *item, const LdgRegion *ground);

LdgRegion *ldg_sweep_region(LdgSweep sweep);

/* ---- For other edits ---- */

/* It copies the first and counts the second. With neither, the item has no paint. */
void ldg_item_set_paint(LdgItem *item, const uint32_t *receives, uint32_t receive_count,
                        const LdgStrokes *strokes);

#endif
