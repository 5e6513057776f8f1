/* A tiny level that shows off one receiver: the built-in figure walks along that ground, jumps up a
 * step, and drops off it again. */
#ifndef LDG_PROVING_GROUND_H
#define LDG_PROVING_GROUND_H

#include "document.h"

/* px: the part to show, which has its middle at x = 0 and its bottom at this y. */
#define LDG_PROVING_WIDTH 208
#define LDG_PROVING_BOTTOM 22

/* Its pictures' paths are the receiver's. */
LdgLevel *ldg_prove_receiver(const LdgReceiver *receiver, LdgFilter filter, GError **error);

#endif
