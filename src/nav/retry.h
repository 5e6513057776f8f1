/* A second chance for a landing that a wave saw and the pilot could not fly. A wave knows little of
 * momentum, or of faces that turn a body aside, so the way may well be there, a little off its
 * corridor. This plays a scatter of simple flights around it. */
#ifndef LDG_RETRY_H
#define LDG_RETRY_H

#include "wave.h"

typedef struct {
    LdgLaunch launch;
    LdgLanding landing; /* on ground */
} LdgDoubt;

/* Adds a landing of the wave's latest run to the LdgDoubts, unless a retry could do no better:
 * among boxes and without momentum, the corridor is exact. */
void ldg_doubt_landing(const LdgWave *wave, const LdgLanding *landing, GArray *doubts);

/* Plays one flight of the scatter, which `number` decides. It may land elsewhere. The wave must not
 * have forgotten since the doubt. */
bool ldg_retry(const LdgWave *wave, const LdgDoubt *doubt, uint32_t number, LdgPilot *pilot,
               LdgLink *link);

#endif
