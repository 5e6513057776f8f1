#include "ledgework_controls.h"

#include "fixed.h"

#define JUMPS (LDG_EVENT_JUMP | LDG_EVENT_AIR_JUMP | LDG_EVENT_WALL_JUMP | LDG_EVENT_DROP_THROUGH)

static LdgFixed share_of(LdgFixed stride, LdgScale share)
{
    return (LdgFixed)((int64_t)stride * ldg_clamp(share, -LDG_SCALE_ONE, LDG_SCALE_ONE) /
                      LDG_SCALE_ONE);
}

LdgInput ldg_controls_input(LdgControls *controls, const LdgMover *mover, const LdgBody *body,
                            LdgPad pad)
{
    const LdgMovement *movement = &mover->movement;
    bool is_aloft = body->mode == LDG_MODE_AIR;
    if (body->events & JUMPS)
        controls->wanted = controls->grace = 0;
    if (pad.jump && !controls->jump)
        controls->wanted = 1 + ldg_seconds_to_ticks(movement->jump_buffer);
    controls->jump = pad.jump;

    LdgInput input = {.move = share_of(mover->run_stride, pad.across),
                      .buttons = LDG_BUTTON_GRAB | (pad.jump ? 0 : LDG_BUTTON_CUT_JUMP)};
    if (!is_aloft || body->speed_y >= 0) /* or it could never jump off a ladder */
        input.climb = share_of(mover->climb_stride, pad.down);
    if (pad.jump && pad.down > LDG_SCALE_ONE / 2 &&
        (movement->drop_through || body->mode > LDG_MODE_AIR))
        input = (LdgInput){.move = input.move, .buttons = LDG_BUTTON_DROP};
    else if (controls->wanted > 0)
        input.jump = movement->jump_height;
    if (input.jump && is_aloft && controls->grace > 0)
        input.buttons |= LDG_BUTTON_LATE_JUMP;

    controls->wanted -= controls->wanted > 0;
    controls->grace -= controls->grace > 0;
    if (body->mode == LDG_MODE_GROUND)
        controls->grace = ldg_seconds_to_ticks(movement->jump_grace);
    return input;
}
