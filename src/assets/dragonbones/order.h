/* An animation's draw order, as curves. */
#ifndef LDG_DRAGONBONES_ORDER_H
#define LDG_DRAGONBONES_ORDER_H

#include "play.h"

/* After the plays of nested armatures, since it overrules their order where it moves their slot. */
void ldg_db_add_order(const LdgDbPlay *play);

#endif
