/* Finds where to stand, on a beat: for a marker, for a pin, or near the pointer. */
#ifndef LDG_STANDS_H
#define LDG_STANDS_H

#include "beat.h"

/* The places of the feet at which a body is over some part of a marker. */
LdgBox ldg_mark_places(const LdgMovement *movement, const LdgLandmark *mark);
bool ldg_stands_at_mark(const LdgMovement *movement, const LdgLandmark *mark, LdgPoint feet);

/* A pin is where a character would land that was put there. Fails if it would not. */
bool ldg_pin_footing(const LdgMover *mover, LdgScene scene, const LdgPin *pin, LdgPoint *footing);
bool ldg_stands_at_pin(const LdgMover *mover, LdgScene scene, const LdgPin *pin, LdgPoint feet);

typedef enum {
    LDG_NO_GROUND,
    LDG_OFF_BEAT, /* the place is the one that came closest */
    LDG_ON_BEAT,
} LdgGrounding;

/* Exactly there. */
LdgGrounding ldg_stand_exactly(const LdgBeat *beat, LdgPoint feet, LdgPlace *place);

/* With the feet in a box, as straight above or below `point` as may be. */
LdgGrounding ldg_stand_within(const LdgBeat *beat, LdgBox feet, LdgPoint point, LdgPlace *place);

#define LDG_SNAP_RANGE (512 * LDG_PIXEL)

/* The nearest place of the beat within `range`, and not on its very edge. `excuse` is NULL, or says
 * why nearer ground will not do, or why there is no place. */
bool ldg_stand_near(const LdgBeat *beat, LdgPoint point, LdgFixed range, LdgPlace *place,
                    const char **excuse);

#endif
