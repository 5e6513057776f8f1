/* What a character sees. Only solids block sight. It is exact, in integers, and allocates nothing.
 */
#ifndef LDG_SIGHT_H
#define LDG_SIGHT_H

#include "world.h"

/* A character's sight at one moment. It is level, and includes its own border. */
typedef struct {
    LdgPoint eye;
    int32_t facing; /* -1 left, 1 right */
    LdgSight sight;
} LdgCone;

/* The eye is in the middle of the body, three quarters of the way up. */
LdgCone ldg_cone_at(const LdgMovement *movement, LdgSight sight, LdgFrame frame);

/* Around all that it could see, within the world. */
LdgBox ldg_cone_bounds(LdgCone cone);

/* A line that grazes a solid is blocked, so none slips between two tiles. It may end on one. */
bool ldg_line_is_clear(LdgScene scene, LdgPoint from, LdgPoint to);

bool ldg_cone_sees(LdgScene scene, LdgCone cone, LdgPoint place);

/* The next solid piece whose bounds meet `box`, or NULL. `cursor` starts at 0. */
const LdgPiece *ldg_next_solid(LdgScene scene, LdgBox box, uint32_t *cursor);

#endif
