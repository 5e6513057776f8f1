/* What is left of a playthrough: what the player did in each tick, and where that led. */
#ifndef LDG_PLAY_TRAIL_H
#define LDG_PLAY_TRAIL_H

#include "ledgework_controls.h"
#include "player.h"

/* What is asked of the player in one tick. */
typedef struct {
    bool is_planned; /* it is a route's `input`, and not a person's `pad` */
    LdgPad pad;
    LdgInput input;
} LdgPlayOrder;

/* Why the player is sent back. */
typedef enum {
    LDG_SETBACK_NONE,
    LDG_SETBACK_HAZARD,
    LDG_SETBACK_LONG_FALL,
    LDG_SETBACK_FELL_OUT, /* of the level */
    LDG_SETBACK_CRUSHED,
    LDG_SETBACK_WEDGED,
    LDG_SETBACK_CAUGHT, /* by a guard that gave chase */
} LdgSetback;

/* The player after one tick. */
typedef struct {
    LdgFrame frame;
    LdgPoint size;      /* of its body */
    LdgInput input;     /* that the mover got */
    LdgSetback setback; /* from the tick in which it happened until the player is sent back */
    uint32_t back_to;   /* the earlier moment that it was just sent back to, or LDG_NO_INDEX */
    uint32_t finds;     /* how many pickups and goals it has */
    bool is_seen;
} LdgPlayMoment;

/* It is counted and never changes, so any thread may hold one. */
typedef struct {
    LdgPlayStart start;
    GArray *orders;  /* LdgPlayOrder */
    GArray *moments; /* LdgPlayMoment: the start, and one after each order */
} LdgPlayTrail;

/* Takes over both arrays. */
LdgPlayTrail *ldg_play_trail_new(LdgPlayStart start, GArray *orders, GArray *moments);
LdgPlayTrail *ldg_play_trail_ref(const LdgPlayTrail *trail);
void ldg_play_trail_unref(LdgPlayTrail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgPlayTrail, ldg_play_trail_unref)

static inline const LdgPlayMoment *ldg_play_trail_at(const LdgPlayTrail *trail, uint32_t moment)
{
    return &g_array_index(trail->moments, LdgPlayMoment, moment);
}

/* Whether the player ever left its first place. */
bool ldg_play_trail_goes_anywhere(const LdgPlayTrail *trail);

/* The first moment of both at which the player is elsewhere, fares otherwise or has other finds; or
 * LDG_NO_INDEX. */
uint32_t ldg_play_trails_find_parting(const LdgPlayTrail *a, const LdgPlayTrail *b);

/* The LdgPlayMoments that remain when each attempt that was sent back is left out. */
GArray *ldg_play_trail_list_kept(const LdgPlayTrail *trail);

#endif
