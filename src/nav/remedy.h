/* The least change to one limit of a movement that gets a character to a place. */
#ifndef LDG_REMEDY_H
#define LDG_REMEDY_H

#include "trial.h"

typedef struct {
    bool is_found;
    bool is_sure; /* if none is found: that is not for want of budget */
    int field;    /* in ldg_movement_fields */
    int32_t from, to;
} LdgRemedy;

/* If it is cancelled, the result is of no use. */
LdgRemedy ldg_find_remedy(const LdgTrial *trial);

#endif
