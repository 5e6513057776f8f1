#include "rig_rows.h"

#define EACH_TABLE(X)                                                                              \
    X(LDG_RIG_HEAD, head)                                                                          \
    X(LDG_RIG_TEXT, text)                                                                          \
    X(LDG_RIG_NODES, nodes)                                                                        \
    X(LDG_RIG_REST, rest)                                                                          \
    X(LDG_RIG_LIMBS, limbs)                                                                        \
    X(LDG_RIG_QUADS, quads)                                                                        \
    X(LDG_RIG_FRAMES, frames)                                                                      \
    X(LDG_RIG_VERTICES, vertices)                                                                  \
    X(LDG_RIG_CORNERS, corners)                                                                    \
    X(LDG_RIG_WEIGHTS, weights)                                                                    \
    X(LDG_RIG_CLIPS, clips)                                                                        \
    X(LDG_RIG_TRACKS, tracks)                                                                      \
    X(LDG_RIG_SAMPLES, samples)                                                                    \
    X(LDG_RIG_KEYS, keys)                                                                          \
    X(LDG_RIG_EVENTS, events)                                                                      \
    X(LDG_RIG_PACES, paces)                                                                        \
    X(LDG_RIG_AIMS, aims)                                                                          \
    X(LDG_RIG_AIM_CLIPS, aim_clips)

size_t ldg_rig_row_size(LdgRigTable table)
{
#define SIZE(name, member) [name] = sizeof *((LdgRigRows *)NULL)->member,
    static const size_t sizes[LDG_RIG_TABLE_COUNT] = {EACH_TABLE(SIZE)};
    return sizes[table];
}

const void *ldg_rig_table(const LdgRigRows *rig, LdgRigTable table)
{
#define ROWS(name, member) [name] = rig->member,
    const void *tables[LDG_RIG_TABLE_COUNT] = {EACH_TABLE(ROWS)};
    return tables[table];
}

void ldg_rig_set_table(LdgRigRows *rig, LdgRigTable table, const void *rows, uint32_t count)
{
#define SET(name, member)                                                                          \
    if (table == (name))                                                                           \
        rig->member = rows;
    EACH_TABLE(SET)
    rig->counts[table] = count;
}

uint32_t ldg_rig_row_limit(LdgRigTable table)
{
    switch (table) {
    case LDG_RIG_HEAD:
        return 1;
    case LDG_RIG_NODES:
    case LDG_RIG_QUADS:
        return LDG_MAX_BAKED_NODES;
    case LDG_RIG_LIMBS:
        return LDG_MAX_BAKED_LIMBS;
    case LDG_RIG_FRAMES:
        return LDG_MAX_BAKED_FRAMES;
    case LDG_RIG_VERTICES:
        return LDG_MAX_BAKED_VERTICES;
    case LDG_RIG_CLIPS:
    case LDG_RIG_AIMS:
        return LDG_MAX_BAKED_CLIPS;
    default:
        return LDG_MAX_BAKED_ROWS;
    }
}
