/* The shapes that a picture's alpha makes: its outline, and the frames of a sheet. */
#ifndef LDG_SILHOUETTE_H
#define LDG_SILHOUETTE_H

#include "ledgework_types.h"
#include "texture.h"

#include <glib.h>

/* A part of a texture, in its pixels. */
typedef struct {
    int x, y, width, height;
} LdgPatch;

/* LdgPoints round what is opaque in `patch`, which spans 0, 0 to `size`: clockwise on screen, with
 * one at each corner of a pixel. Holes are filled and specks are ignored. Pieces that lie apart
 * are joined from left to right. There are no points if all is clear. */
GArray *ldg_trace_silhouette(const LdgTexture *texture, LdgPatch patch, LdgPoint size);

/* An LdgPatch round each island of pixels that are not clear, in reading order. Those whose boxes
 * overlap, or have no more than `gap` pixels between them, count as one. */
GArray *ldg_find_islands(const LdgTexture *texture, int gap);

bool ldg_patch_is_clear(const LdgTexture *texture, LdgPatch patch);

#endif
