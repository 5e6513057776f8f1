/* The ways of leaving a surface that the thorough search tries. */
#ifndef LDG_TAKEOFFS_H
#define LDG_TAKEOFFS_H

#include "flight.h"

/* All that leave from one level stretch in one manner share their vertical motion. */
typedef struct {
    uint32_t surface;
    LdgRange range;
    LdgFixed y;
    LdgInput input; /* a jump, or the drop button; or for walking off an end, the way in `move` */
} LdgTakeoff;

/* Replaces `takeoffs` with a surface's: drops first, and then jumps from low to high. */
void ldg_list_takeoffs(const LdgGround *ground, uint32_t surface, GArray *takeoffs);

/* How many heights of jump are tried from the ground; and from poles, walls and the air, where
 * there are many heights to start from. */
#define LDG_HEIGHT_COUNT 4
#define LDG_FEW_HEIGHTS 2

/* Gives up to `count`, from low to high, and says how many. */
int ldg_list_heights(const LdgMovement *movement, int count, LdgFixed *heights);

static inline LdgBox ldg_takeoff_bounds(const LdgTakeoff *takeoff)
{
    return (LdgBox){takeoff->range.left, takeoff->y, takeoff->range.right, takeoff->y};
}

#endif
