/* A quest is a graph without circles. Its nodes are situations: a kit of pickups, and rooms that
 * lead to each other while that is all that the character has. */
#ifndef LDG_QUEST_PRIVATE_H
#define LDG_QUEST_PRIVATE_H

#include "quest.h"
#include "taking.h"

typedef struct {
    LdgLockSet off; /* what is taken, and what is open */
    LdgRealm *realm;
    /* For each room: its situation, or LDG_NO_INDEX. NULL if the budget left the kit untried. */
    uint32_t *situations;
    GArray *entries;    /* uint32_t: the rooms that it begins in, until it is tried */
    LdgPickupSet gains; /* what can be taken next */
    uint32_t stage;
} LdgKit;

typedef struct {
    LdgKit *kit;
    uint32_t room;
} LdgKitArc;

typedef struct {
    LdgKit *kit;
    uint32_t first_arc, arc_count; /* each leads to a later situation, or to an untried kit */
    /* Of the best way to it. That is the shortest, as the crow flies from pickup to pickup. */
    uint32_t before; /* LDG_NO_INDEX at the start */
    LdgPoint last;
    int64_t length;
    bool is_doubtful; /* it leads to where a budget ran out */
    bool returns;     /* it leads to the start */
} LdgSituation;

struct LdgQuest {
    LdgRealmStore *store;
    bool borrows_store;
    LdgLaneMove start;    /* a tick of standing still, in which it takes what it starts on */
    LdgBarrierSet given;  /* open from the start */
    int64_t work;         /* its budget */
    GHashTable *all_kits; /* a set of LdgKits */
    GPtrArray *kits;      /* those that were tried: the fewest pickups first */
    GArray *situations;   /* LdgSituation, kit by kit */
    GArray *arcs;         /* LdgKitArc */
    LdgPickupSet taken;   /* in any playthrough */
    LdgBarrierSet met;    /* those that may ever have been in its way */
    bool *reached[LDG_MOST_REALMS]; /* for each room, with any kit; NULL for a realm of none */
    LdgPickupSet found[LDG_MOST_LOCKS + 1]; /* for each stage: those that it may have taken */
    uint32_t stage_count;
    bool is_complete, is_cut_short;
};

static inline LdgSituation *ldg_quest_situation(const LdgQuest *quest, uint32_t situation)
{
    return &g_array_index(quest->situations, LdgSituation, situation);
}

static inline const LdgKitArc *ldg_situation_arcs(const LdgQuest *quest,
                                                  const LdgSituation *situation)
{
    return &g_array_index(quest->arcs, LdgKitArc, situation->first_arc);
}

/* LDG_NO_INDEX for an untried kit. */
static inline uint32_t ldg_arc_situation(LdgKitArc arc)
{
    return arc.kit->situations ? arc.kit->situations[arc.room] : LDG_NO_INDEX;
}

/* LDG_NO_INDEX if it cannot get there with that kit. */
static inline uint32_t ldg_kit_situation(const LdgKit *kit, uint32_t lane)
{
    return kit->situations[ldg_realm_lane(kit->realm, lane)->room];
}

/* Whether a move has to be played, to know what comes of it. */
static inline bool ldg_kit_may_take(const LdgKit *kit, const LdgLaneMove *move)
{
    return move->terms.touches & ~kit->off.pickups;
}

/* Where an outcome leads from a kit, or LDG_NO_INDEX. */
uint32_t ldg_quest_find_situation(const LdgQuest *quest, const LdgKit *from,
                                  const LdgOutcome *outcome);

/* The kit of before the first tick. */
LdgKit ldg_quest_first_kit(const LdgQuest *quest);

/* For whoever is in it. */
static inline LdgVerdict ldg_judge_situation(const LdgQuest *quest, uint32_t situation)
{
    const LdgSituation *own = ldg_quest_situation(quest, situation);
    if (own->returns)
        return LDG_VERDICT_RETURNS;
    return own->is_doubtful ? LDG_VERDICT_MAY_RETURN : LDG_VERDICT_ONE_WAY;
}

/* Fills in the stages, once each situation has its best way. */
void ldg_quest_rank(LdgQuest *quest);

/* The first stage that may have taken all of those, each of which some playthrough takes. */
uint32_t ldg_quest_stage_of(const LdgQuest *quest, LdgPickupSet taken);

/* Marks each situation that leads to a marked one. */
void ldg_quest_spread(const LdgQuest *quest, bool *marks);

/* Whether it would get to take `pickup` if those barriers were open from the start. */
bool ldg_quest_would_take(const LdgQuest *quest, LdgBarrierSet given, LdgPickupSet pickup,
                          const LdgProgress *progress);

/* To be held while anything is asked of its realms. */
#define LDG_HOLD_QUEST(quest)                                                                      \
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&(quest)->store->mutex)

#endif
