#include "controller.h"

#include <glib.h>
#include <math.h>

#define DEAD_ZONE 0.25        /* a worn stick rests this far from the middle */
#define FULL_TILT 0.7         /* so that a diagonal is still a run */
#define UPRIGHT_DEAD_ZONE 0.5 /* or a run would catch every ladder */

/* As in linux/input-event-codes.h. */
enum {
    AXIS_X = 0x00,
    AXIS_Y = 0x01,
    AXIS_HAT_X = 0x10,
    AXIS_HAT_Y = 0x11,
};

static const struct {
    uint16_t button;
    LdgControl control;
} buttons[] = {
    {0x130, LDG_CONTROL_JUMP},      /* south */
    {0x131, LDG_CONTROL_JUMP},      /* east */
    {0x133, LDG_CONTROL_NEXT_KIND}, /* north */
    {0x134, LDG_CONTROL_REWIND},    /* west */
    {0x136, LDG_CONTROL_REWIND},    /* left shoulder */
    {0x137, LDG_CONTROL_WALK},      /* right shoulder */
    {0x13a, LDG_CONTROL_RESTART},   /* select */
    {0x13b, LDG_CONTROL_PAUSE},     /* start */
    {0x220, LDG_CONTROL_UP},        {0x221, LDG_CONTROL_DOWN},
    {0x222, LDG_CONTROL_LEFT},      {0x223, LDG_CONTROL_RIGHT},
};

LdgControl ldg_control_of_button(uint16_t button)
{
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        if (buttons[i].button == button)
            return buttons[i].control;
    return LDG_CONTROL_NONE;
}

static double past_dead_zone(double value, double dead_zone)
{
    double share = (fabs(value) - dead_zone) / (FULL_TILT - dead_zone);
    return share > 0 ? copysign(fmin(share, 1), value) : 0;
}

void ldg_controller_tilt(LdgController *self, uint16_t axis, double value)
{
    if (axis == AXIS_X || axis == AXIS_Y)
        self->stick[axis] = past_dead_zone(value, axis == AXIS_X ? DEAD_ZONE : UPRIGHT_DEAD_ZONE);
    else if (axis == AXIS_HAT_X || axis == AXIS_HAT_Y)
        self->cross[axis - AXIS_HAT_X] = past_dead_zone(value, DEAD_ZONE);
}

bool ldg_controller_press(LdgController *self, uint32_t source, LdgControl control)
{
    int vacant = -1;
    for (int i = 0; i < LDG_MOST_HELD; i++) {
        if (!self->held[i].control)
            vacant = i;
        else if (self->held[i].source == source)
            return false;
    }
    if (vacant >= 0) {
        self->held[vacant].source = source;
        self->held[vacant].control = control;
    }
    self->tapped |= 1U << control;
    return true;
}

void ldg_controller_release(LdgController *self, uint32_t source)
{
    for (int i = 0; i < LDG_MOST_HELD; i++)
        if (self->held[i].source == source)
            self->held[i].control = LDG_CONTROL_NONE;
}

bool ldg_controller_holds(const LdgController *self, LdgControl control)
{
    for (int i = 0; i < LDG_MOST_HELD; i++)
        if (self->held[i].control == control)
            return true;
    return false;
}

static bool counts(const LdgController *self, LdgControl control)
{
    return self->tapped & 1U << control || ldg_controller_holds(self, control);
}

static double read_axis(const LdgController *self, int axis)
{
    int keys = axis == 0 ? counts(self, LDG_CONTROL_RIGHT) - counts(self, LDG_CONTROL_LEFT)
                         : counts(self, LDG_CONTROL_DOWN) - counts(self, LDG_CONTROL_UP);
    return CLAMP(keys + self->stick[axis] + self->cross[axis], -1, 1);
}

bool ldg_controller_steers(const LdgController *self)
{
    return read_axis(self, 0) != 0 || read_axis(self, 1) != 0;
}

LdgPad ldg_controller_take_pad(LdgController *self, const LdgMovement *movement)
{
    double pace = counts(self, LDG_CONTROL_WALK) && movement->walk_speed < movement->run_speed
                      ? (double)movement->walk_speed / movement->run_speed
                      : 1;
    LdgPad pad = {(LdgScale)lround(read_axis(self, 0) * pace * LDG_SCALE_ONE),
                  (LdgScale)lround(read_axis(self, 1) * LDG_SCALE_ONE),
                  counts(self, LDG_CONTROL_JUMP)};
    self->tapped = 0;
    return pad;
}
