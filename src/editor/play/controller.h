/* What a player holds, on the keyboard and on gamepads at once. */
#ifndef LDG_CONTROLLER_H
#define LDG_CONTROLLER_H

#include "ledgework_controls.h"

typedef enum {
    LDG_CONTROL_NONE,
    /* These are held. */
    LDG_CONTROL_LEFT,
    LDG_CONTROL_RIGHT,
    LDG_CONTROL_UP,
    LDG_CONTROL_DOWN,
    LDG_CONTROL_JUMP,
    LDG_CONTROL_WALK,
    LDG_CONTROL_REWIND,
    /* These act as they are pressed. */
    LDG_CONTROL_PAUSE,
    LDG_CONTROL_RESTART,
    LDG_CONTROL_NEXT_KIND,
    LDG_CONTROL_STEP_BACK,
    LDG_CONTROL_STEP_FORWARD,
    LDG_CONTROL_SLOWER,
    LDG_CONTROL_FASTER,
} LdgControl;

#define LDG_MOST_HELD 16

/* Start from all zeros. */
typedef struct {
    struct {
        uint32_t source;
        LdgControl control;
    } held[LDG_MOST_HELD];
    uint32_t tapped;           /* a bit for each control that was pressed since the latest tick */
    double stick[2], cross[2]; /* across and down, from -1 to 1 */
} LdgController;

/* A source is a key's code, or what this gives for a gamepad's button. */
static inline uint32_t ldg_button_source(uint16_t button)
{
    return 0x10000U | button;
}

/* Buttons and axes have the numbers that Linux gives those of a standard gamepad. */
LdgControl ldg_control_of_button(uint16_t button);
void ldg_controller_tilt(LdgController *self, uint16_t axis, double value);

/* Returns false if that source was down already, as when a key repeats. */
bool ldg_controller_press(LdgController *self, uint32_t source, LdgControl control);
void ldg_controller_release(LdgController *self, uint32_t source);

bool ldg_controller_holds(const LdgController *self, LdgControl control);

/* Whether it asks to go any way. */
bool ldg_controller_steers(const LdgController *self);

/* For one tick. A press counts even if it was over before that. */
LdgPad ldg_controller_take_pad(LdgController *self, const LdgMovement *movement);

#endif
