#ifndef LDG_GOAL_PRIVATE_H
#define LDG_GOAL_PRIVATE_H

#include "goal.h"
#include "plan.h"

/* What it takes to play an LdgLoss. */
typedef struct {
    uint32_t situation; /* before it */
    LdgDeed deed;
} LdgMisstep;

struct LdgGoal {
    const LdgQuest *quest;
    LdgPickupSet pickup;       /* that it is, or none */
    GPtrArray *claims;         /* for each realm: a GPtrArray of the LdgLaneMoves that get to it */
    GPtrArray *stands, *lures; /* what owns those */
    bool *is_at;               /* for each situation: it has got there, or one claim does */
    bool *is_doubtful;         /* likewise: a search for a flight from it ran out of budget */
    bool is_in_air, ran_out;
    LdgVerdict verdict;
    uint32_t stage;
    uint32_t fullest;          /* the last situation that getting there leads to, or LDG_NO_INDEX */
    LdgPickupSet spared;       /* those that some playthrough does without */
    GArray *losses, *missteps; /* NULL until they are asked for */
    bool has_unsure_loss;
};

#endif
