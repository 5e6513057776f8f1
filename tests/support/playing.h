/* Playing the mover on a stage. */
#ifndef LDG_TEST_PLAYING_H
#define LDG_TEST_PLAYING_H

#include "stage.h"

/* Ground from -1000 to 1000, at y = 0. */
Stage *new_floor(void);

/* Asserts that it finds a footing. */
LdgBody put(const Stage *stage, LdgPoint position);

/* The result has the events of every tick. */
LdgBody hold(const Stage *stage, LdgBody body, LdgInput input, int ticks);

/* Until it lands, or for 10 s. The result has the events of every tick, and the flight's peak. */
LdgBody fly(const Stage *stage, LdgBody body, LdgInput takeoff);

#endif
