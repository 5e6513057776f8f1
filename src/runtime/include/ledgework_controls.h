/* From a player's buttons to the mover's input, as the editor's playtest has it. */
#ifndef LEDGEWORK_CONTROLS_H
#define LEDGEWORK_CONTROLS_H

#include "ledgework_mover.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- A player's controls ---- */

/* What a player holds in one tick. */
typedef struct {
    LdgScale across; /* from -LDG_SCALE_ONE for a run to the left, to as much to the right */
    LdgScale down;   /* likewise, for ladders. With `jump`, more than half of it drops */
    bool jump;       /* letting go cuts a jump short */
} LdgPad;

/* What the controls remember. Start from all zeros, and copy it to save it. */
typedef struct {
    int32_t wanted; /* ticks for which the latest press of the jump button still counts */
    int32_t grace;  /* ticks for which it may still jump, having left the ground without one */
    bool jump;      /* was held in the latest tick */
} LdgControls;

/* The input for the body's next step. It heeds the movement's jump_grace and jump_buffer. */
LDG_API LdgInput ldg_controls_input(LdgControls *controls, const LdgMover *mover,
                                    const LdgBody *body, LdgPad pad);

#ifdef __cplusplus
}
#endif

#endif
