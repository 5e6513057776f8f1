/* Finds a flipbook's aims from the names of its clips. */
#ifndef LDG_FLIPBOOK_AIMS_H
#define LDG_FLIPBOOK_AIMS_H

#include "rig.h"

/* Clips such as "aim up", "aim" and "aim 45" make the aim "aim". It is taken from a node named
 * "shoulder", which is added at the height of one if the rig has none. */
void ldg_flipbook_add_aims(LdgRig *rig);

#endif
