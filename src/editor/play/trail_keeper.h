/* The trail of a session's latest playtest. After each edit, a thread plays it again. Its signals:
 *
 *   "changed"             anything changed that a getter tells
 *   "announced" (char *)  there is a notice to show */
#ifndef LDG_TRAIL_KEEPER_H
#define LDG_TRAIL_KEEPER_H

#include "play_trail.h"
#include "session.h"

#define LDG_TYPE_TRAIL_KEEPER (ldg_trail_keeper_get_type())
G_DECLARE_FINAL_TYPE(LdgTrailKeeper, ldg_trail_keeper, LDG, TRAIL_KEEPER, GObject)

/* The session owns it. */
LdgTrailKeeper *ldg_session_get_trail_keeper(LdgSession *session);

/* One that was played in `document`. NULL clears it, and ends the work on it. */
void ldg_trail_keeper_keep(LdgTrailKeeper *self, const LdgPlayTrail *trail,
                           const LdgDocument *document);

/* Both are lent until "changed". */
typedef struct {
    const LdgPlayTrail *played; /* or NULL */
    const LdgPlayTrail *now;    /* what it comes to in the level now; NULL if it cannot start */
    uint32_t parting;           /* see ldg_play_trails_find_parting() */
    bool is_late; /* `now` is of an earlier level, while the guards' ways are searched for */
} LdgTrails;

LdgTrails ldg_trail_keeper_get(LdgTrailKeeper *self);

#endif
