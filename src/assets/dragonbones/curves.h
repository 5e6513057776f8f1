/* Writes the curves of one clip, each from its start to its end. */
#ifndef LDG_DRAGONBONES_CURVES_H
#define LDG_DRAGONBONES_CURVES_H

#include "timing.h"

/* A channel of a node; or with a vertex, the X or the Y of that vertex of frame `index`. */
typedef struct {
    uint32_t index, vertex;
    LdgChannel channel;
} LdgDbTarget;

static inline LdgDbTarget ldg_db_target(uint32_t node, LdgChannel channel)
{
    return (LdgDbTarget){node, LDG_NO_INDEX, channel};
}

/* No other clip may be added to the rig until these are finished. */
LdgDbCurves *ldg_db_curves_begin(LdgDbReader *reader, LdgRigClip *clip);

/* Drops the curves that change nothing, and frees the rest of it. */
void ldg_db_curves_finish(LdgDbCurves *curves);

LdgRigClip *ldg_db_curves_clip(const LdgDbCurves *curves);

/* `values` has one for each key and one for the first again, `stride` apart. With `steps`, keys
 * hold whatever their easing. */
void ldg_db_put(const LdgDbPlay *play, const LdgDbTiming *timing, LdgDbTarget target,
                const double *values, size_t stride, bool steps);

/* It is at rest from the play's start. */
void ldg_db_put_rest(const LdgDbPlay *play, LdgDbTarget target);

/* For the reader's `ambient`. */
GHashTable *ldg_db_new_target_table(void);

#endif
