/* What the score needs to know of the animator's workings. */
#ifndef LDG_ANIMATOR_H
#define LDG_ANIMATOR_H

#include "playhead.h"

/* Makes `head` the layer's state, and has what it was showing fade out in so many ticks. */
void ldg_layer_fade_to(LdgAnimatorLayer *layer, LdgPlayhead head, int32_t ticks);

/* Whether a layer will leave its state by itself, if the parameters stay as they are. */
bool ldg_animator_is_restless(const LdgAnimator *animator, const LdgAnimation *animation,
                              uint32_t layer);

#endif
