/* A saved lap, played leg by leg in a level that may have changed: which legs still work, and where
 * and why each of the others fails. It never searches. */
#ifndef LDG_REHEARSAL_H
#define LDG_REHEARSAL_H

#include "lap.h"

typedef enum {
    LDG_MISHAP_NONE,
    LDG_MISHAP_DISPLACED, /* the character is no longer where its lap starts */
    LDG_MISHAP_BLOCKED,
    LDG_MISHAP_NO_GROUND,
    LDG_MISHAP_NO_HOLD,
    LDG_MISHAP_HAZARD,
    LDG_MISHAP_TOO_DEEP,
    LDG_MISHAP_TOO_FAR,
    LDG_MISHAP_ASTRAY, /* nothing stops it, but it ends elsewhere */
    LDG_MISHAP_CRUSHED,
    LDG_MISHAP_OUT_OF_TIME,
} LdgMishap;

/* Translated, such as "something is in the way". */
const char *ldg_mishap_describe(LdgMishap mishap);

typedef struct {
    LdgMishap mishap;
    LdgPoint spot;        /* where the feet are when it fails, or should have been */
    uint32_t step;        /* the one of the lap's steps that fails */
    uint32_t first, last; /* in the frames: as far as it plays, both ends included */
} LdgLegTrial;

/* It is counted, and never changes. */
typedef struct {
    LdgLap *lap;           /* a copy */
    GArray *frames;        /* LdgFrame */
    LdgLegTrial start;     /* only its mishap and its spot count */
    LdgLegTrial *legs;     /* for each of the lap's stops */
    uint32_t broken_count; /* of the legs */
} LdgRehearsal;

/* For a character put at `position`. */
LdgRehearsal *ldg_rehearse(const LdgLap *lap, const LdgMover *mover, LdgScene scene,
                           LdgPoint position);
LdgRehearsal *ldg_rehearsal_ref(const LdgRehearsal *rehearsal);
void ldg_rehearsal_unref(LdgRehearsal *rehearsal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgRehearsal, ldg_rehearsal_unref)

/* The same as whether ldg_lap_replay() succeeds. */
static inline bool ldg_rehearsal_holds(const LdgRehearsal *rehearsal)
{
    return !rehearsal->start.mishap && rehearsal->broken_count == 0;
}

#endif
