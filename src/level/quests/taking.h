/* What comes of a move that touches a pickup. The body changes, or its floor goes, in the very tick
 * in which it does, so only playing it tells. */
#ifndef LDG_TAKING_H
#define LDG_TAKING_H

#include "realm_store.h"

/* One way to come to rest. */
typedef struct {
    LdgPickupSet gained; /* none, if those that it touched had to wait for room */
    LdgRealm *realm;
    uint32_t lane;
    LdgPoint end;
    GArray *runs;       /* LdgInputRun: from the start of the move */
    bool is_as_planned; /* it made the whole move, just as it would with no pickups left */
} LdgOutcome;

typedef struct {
    LdgLockSet minds; /* all that it came near */
    LdgLockSet off;   /* those of them that were taken, or open */
    GArray *outcomes; /* LdgOutcome: one for each room and gain. None if it cannot but be harmed */
    bool is_unsure;   /* a budget ran out, so there may be more */
} LdgTaking;

/* The move keeps it. It takes from `work` the ticks that it plays, unless that is NULL. */
const LdgTaking *ldg_find_taking(LdgRealmStore *store, const LdgRealm *realm, LdgLaneMove *move,
                                 LdgLockSet off, int64_t *work);

#endif
