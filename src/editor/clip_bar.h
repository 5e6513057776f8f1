/* The bar on the canvas for the selected character: what it plays, its state, and what shows of it.
 */
#ifndef LDG_CLIP_BAR_H
#define LDG_CLIP_BAR_H

#include "playback.h"
#include "tool.h"

GtkWidget *ldg_clip_bar_new(LdgBench *bench, LdgPlayback *playback);

#endif
