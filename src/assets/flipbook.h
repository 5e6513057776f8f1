/* Makes a rig of a sheet: a quad whose frame steps, standing on 0, 0. */
#ifndef LDG_FLIPBOOK_H
#define LDG_FLIPBOOK_H

#include "atlas.h"

#define LDG_FLIPBOOK_QUAD 0 /* the node that shows the frames */

/* The rig is empty, or has only what this added. Its first node is the quad, and the sheet's frames
 * follow its earlier ones in order. The clips of any sheet but the first are named "SHEET/CLIP". An
 * error names the sheet's file. */
bool ldg_flipbook_add(LdgRig *rig, const LdgAtlas *atlas, GError **error);

#endif
