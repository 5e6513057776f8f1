/* What a patrol knows of its own lap, tick by tick, beyond its track. */
#ifndef LDG_CUES_H
#define LDG_CUES_H

#include "ledgework_level.h"

typedef struct {
    LdgFixed speed, to_ledge; /* as in an LdgMotion */
    int16_t action;           /* -1 for none, as are the next two */
    int8_t jump_in;
    int8_t trigger;
    uint8_t mode;
    int8_t facing;
    bool waits, soars;
} LdgCue;

/* One for each frame of the track of a character that has both that and an animation. */
void ldg_cues_fill(const LdgCharacter *character, LdgCue *cues);

/* Into that tick of the lap. */
LdgMotion ldg_cues_motion(const LdgCharacter *character, const LdgCue *cues, uint32_t tick);

#endif
