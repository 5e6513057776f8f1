/* The least change to one limit of a movement that gets a character to a place. */
#ifndef LDG_REMEDY_H
#define LDG_REMEDY_H

#include "trial.h"

typedef struct {
    bool is_found;
    bool is_sure; /* no change was passed over for want of budget */
    int field;    /* in ldg_movement_fields */
    int32_t from, to;
} LdgRemedy;

static inline bool ldg_cause_may_be_mended(LdgCause cause)
{
    return cause != LDG_CAUSE_BUDGET && cause != LDG_CAUSE_BURIED && cause != LDG_CAUSE_PICKUP;
}

/* It takes its work from `*budget`, and once that is spent gives the best so far. If it is
 * cancelled, the result is of no use. */
LdgRemedy ldg_find_remedy(const LdgTrial *trial, int64_t *budget);

#endif
