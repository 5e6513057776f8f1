/* Judges a lap by the wishes as they are now, without a search. */
#ifndef LDG_FLAWS_H
#define LDG_FLAWS_H

#include "fence.h"
#include "passage.h"

typedef struct {
    uint32_t leg;      /* the first that is at fault, or LDG_NO_INDEX if it is the lap as a whole */
    LdgPoint place;    /* where to look */
    const char *cause; /* translated, and static: "it takes a banned link" */
} LdgLapFlaw;

/* Whether a lap still plays, and meets all the wishes that can be broken: not its length, its seed
 * or its preferences. `ground` saves finding that again, and may be NULL; so may `flaw`. */
bool ldg_lap_meets(const LdgLap *lap, const LdgMover *mover, LdgScene scene,
                   const LdgGround *ground, const LdgWish *wish, LdgLapFlaw *flaw);

/* For one leg at a time. It borrows what it is given. */
typedef struct {
    LdgFence fence;
    LdgPassage passage; /* of the leg that was last judged */
    GArray *banned;
} LdgJudge;

/* `ground` may be NULL if the wish has no bans, and the movement no least margin. */
void ldg_judge_init(LdgJudge *judge, const LdgMover *mover, LdgScene scene, const LdgGround *ground,
                    const LdgWish *wish, LdgPoint home);
void ldg_judge_clear(LdgJudge *judge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgJudge, ldg_judge_clear)

/* Whether a leg does nothing that the wishes forbid. */
bool ldg_judge_allows(LdgJudge *judge, const LdgLap *lap, uint32_t leg, LdgLapFlaw *flaw);

/* Whether it also plays, at the pace of that gait, and with the least margin. */
bool ldg_judge_keeps(LdgJudge *judge, const LdgLap *lap, uint32_t leg, LdgGait gait,
                     LdgLapFlaw *flaw);

/* Whether the leg that was last judged passes the stops from the last but one down to 1. */
bool ldg_judge_retraces(const LdgJudge *judge, const LdgStop *stops, uint32_t count);

/* A wait is a step, and so takes a tick at least. */
static inline int32_t ldg_pin_ticks(const LdgPin *pin)
{
    return ldg_max(ldg_seconds_to_ticks(pin->wait), 1);
}

#endif
