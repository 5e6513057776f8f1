/* Turns an authored rig into the rows that a game plays. The same rig gives the same rows. */
#ifndef LDG_BAKE_H
#define LDG_BAKE_H

#include "rig.h"
#include "rig_rows.h"

/* How the art is put on a body. All zeros fits its height. */
typedef struct {
    LdgScale scale;  /* 0 to fit */
    LdgPoint offset; /* moves the art from where it would stand, in its own pixels */
    bool flipped;    /* it faces the other way than the rig says */
    LdgFixed width;  /* above 0, the rig is drawn for a body so wide, and is stretched to others */
} LdgRigFit;

/* Owns its rows. Clips, frames, aims and pictures are numbered as in the rig, but nodes are not. */
typedef struct {
    LdgRigRows rows; /* verified */
    GArray *tables[LDG_RIG_TABLE_COUNT];
} LdgBakedRig;

/* The rig has to have passed its checks. Fails, before the work, for one beyond the limits of
 * rig_rows.h; the message does not name the file. */
LdgBakedRig *ldg_rig_bake(const LdgRig *rig, LdgRigFit fit, GError **error);
void ldg_baked_rig_free(LdgBakedRig *baked);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgBakedRig, ldg_baked_rig_free)

#endif
