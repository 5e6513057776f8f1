/* A guard's beat: the part of its reach that its wishes leave it. Areas cut surfaces into
 * stretches, and bans and a refusal to jump take links away. */
#ifndef LDG_BEAT_H
#define LDG_BEAT_H

#include "fence.h"
#include "passage.h"
#include "reach.h"

typedef struct {
    LdgRange range; /* of x, or on a pole of y */
    uint32_t surface;
    LdgAccess access;
} LdgStretch;

/* It borrows the reach and the wish. It judges links as it is asked, so it is for one thread. */
typedef struct {
    const LdgReach *reach;
    const LdgWish *wish;
    LdgFence fence;
    GArray *stretches;          /* LdgStretch, by surface and then along it */
    uint32_t *first_stretch;    /* for each surface, and one past the last */
    uint8_t *access;            /* for each surface, the best LdgAccess of its stretches */
    GArray *banned, *preferred; /* see ldg_chosen_pairs() */
    uint8_t *verdicts;          /* for each link; NULL if the wishes forbid nothing */
    LdgPassage passage;
} LdgBeat;

LdgBeat *ldg_beat_new(const LdgReach *reach, const LdgWish *wish);
void ldg_beat_free(LdgBeat *beat);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgBeat, ldg_beat_free)

static inline const LdgGround *ldg_beat_ground(const LdgBeat *beat)
{
    return &beat->reach->graph->ground;
}

static inline const LdgStretch *ldg_beat_stretch(const LdgBeat *beat, uint32_t index)
{
    return &g_array_index(beat->stretches, LdgStretch, index);
}

/* The number of the stretch that a place is on, or LDG_NO_INDEX. */
uint32_t ldg_beat_locate(const LdgBeat *beat, LdgPlace place);

/* Whether it can go there and return. */
bool ldg_beat_has(const LdgBeat *beat, LdgPlace place);

bool ldg_beat_allows(LdgBeat *beat, uint32_t link);

/* ---- Why a place is not on it: translated plain text, to follow a colon ---- */

/* Static, and quick. */
const char *ldg_beat_excuse(const LdgBeat *beat, LdgPlace place);

/* Names the wish that stands in the way, which it finds by leaving wishes out. */
char *ldg_beat_explain(const LdgBeat *beat, LdgPlace place);

#endif
