#ifndef LDG_GO_TO_ITEM_H
#define LDG_GO_TO_ITEM_H

#include "tool.h"

/* Brings an item to the middle of the canvas, through its layer's parallax. It zooms out if the
 * item does not fit, and never in. One that is gone is passed over. */
void ldg_go_to_item(LdgBench *bench, LdgId id);

/* The same for a place in the world. It zooms in if the canvas is too far out to show a body. */
void ldg_go_to_place(LdgBench *bench, LdgPoint place);

#endif
