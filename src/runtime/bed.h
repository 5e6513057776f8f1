/* The stretch of surface that one print covers. */
#ifndef LDG_BED_H
#define LDG_BED_H

#include "tops.h"

/* Fills in all that a footstep on `top` says of the ground. Its bed follows the surface for half a
 * print to each side, and ends sooner at an edge, a riser or the end of its receiver. */
void ldg_make_bed(const LdgLevel *level, LdgTopSearch *search, LdgTop top, LdgFootstep *step);

#endif
