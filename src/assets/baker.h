/* What the stages of ldg_rig_bake() share. */
#ifndef LDG_BAKER_H
#define LDG_BAKER_H

#include "animation.h"
#include "bake.h"

typedef struct {
    const LdgRig *rig;
    LdgBakedRig *baked;
    GHashTable *names;    /* the offset in the text of each string */
    uint32_t *row_of;     /* for each of the rig's nodes */
    uint32_t *shown_by;   /* for each frame: the row of a quad that shows it, or LDG_NO_INDEX */
    const char *subject;  /* the name of what is being baked */
    const char *too_much; /* the first subject with a number that is out of range */
} LdgBaker;

#define LDG_BAKED(baker, table, type) ((type *)(void *)(baker)->baked->tables[table]->data)

static inline uint32_t ldg_baker_count(const LdgBaker *baker, LdgRigTable table)
{
    return baker->baked->tables[table]->len;
}

static inline void ldg_baker_add(LdgBaker *baker, LdgRigTable table, const void *row)
{
    g_array_append_vals(baker->baked->tables[table], row, 1);
}

/* NULL is "". */
uint32_t ldg_baker_name(LdgBaker *baker, const char *name);

/* Rounds value * unit. One beyond LDG_MAX_BAKED_VALUE gives 0, and the bake will fail. */
int32_t ldg_baker_number(LdgBaker *baker, double value, double unit);
LdgPoint ldg_baker_point(LdgBaker *baker, double x, double y);

/* A value of a channel. A frame that the rig lacks becomes the nearest that it has, or none. */
int32_t ldg_baker_value(LdgBaker *baker, LdgChannel channel, double value);

/* ---- The stages, in order ---- */

bool ldg_bake_check_limits(const LdgRig *rig, GError **error);
void ldg_bake_nodes(LdgBaker *baker);
bool ldg_bake_check_measuring(const LdgBaker *baker, GError **error);
void ldg_bake_frames(LdgBaker *baker);
void ldg_bake_clips(LdgBaker *baker);
void ldg_bake_quads(LdgBaker *baker);

/* These play the rows, which have been verified, and write what they find into them. `memory` is
 * for a pose. */
void ldg_bake_measure(LdgBaker *baker, const LdgAnimation *animation, void *memory);
void ldg_bake_strides(LdgBaker *baker, const LdgAnimation *animation, void *memory);

/* ---- What the stages will need, for the limits ---- */

/* Adds at least as many rows as the clip will take to `counts`, which has a count for each table.
 */
void ldg_bake_count_clip(const LdgRigClip *clip, uint64_t *counts);

/* Even steps of time: a whole number for each of the clip's frames, and 60 or more a second. */
double ldg_bake_intervals(const LdgRigClip *clip);

/* How many poses it takes to measure a clip's stride; 0 if it cannot have one. */
uint32_t ldg_bake_stride_steps(const LdgRigClip *clip);

/* A finished pose in the rig's own space. With LDG_NO_INDEX for a clip it is the rest pose. */
LdgPose *ldg_bake_pose(const LdgAnimation *animation, void *memory, uint32_t clip, LdgTime time);

#endif
