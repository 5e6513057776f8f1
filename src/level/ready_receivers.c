#include "ready_receivers.h"

#include "messages.h"
#include "ready_pictures.h"

#define PICTURE(name) ((char *)LDG_READY_FOLDER "/" name ".png")
#define PX(count) ((count)*LDG_PIXEL)
#define PERCENT(count) ((count) * (LDG_SCALE_ONE / 100))

/* A game picks sounds by the material, so that stays when the receiver is renamed. */
#define NAMED(word) .name = (char *)(word), .material = (char *)(word)

/* Times are in thousandths of a second. */
static const LdgReceiver receivers[LDG_READY_RECEIVER_COUNT] = {
    [LDG_READY_SNOW] = {NAMED("snow"), .left = PICTURE("snow-left"), .right = PICTURE("snow-right"),
                        .size = {PX(18), PX(8)}, .tint = 0x5878b8ff, .intensity = PERCENT(90),
                        .fade = 6000, .puff = {9, PICTURE("snow-puff"), 0xffffffff, PX(9), 600},
                        .coat = {PICTURE("snow-coat"), {PX(128), PX(128)}, 0xffffffff, PX(6), 0},
                        .color = 0x4aa8ffff},
    [LDG_READY_MUD] = {NAMED("mud"), .left = PICTURE("mud-left"), .right = PICTURE("mud-right"),
                       .size = {PX(17), PX(7)}, .tint = 0x22130aff, .intensity = PERCENT(90),
                       .fade = 10000, .puff = {6, PICTURE("mud-puff"), 0x573b24ff, PX(6), 400},
                       .coat = {PICTURE("mud-coat"), {PX(128), PX(128)}, 0xffffffff, PX(5), 0},
                       .color = 0xe0662cff},
    [LDG_READY_SAND] = {NAMED("sand"), .left = PICTURE("sand-left"), .right = PICTURE("sand-right"),
                        .size = {PX(19), PX(7)}, .tint = 0x7c5424ff, .intensity = PERCENT(85),
                        .fade = 4000, .puff = {8, PICTURE("sand-puff"), 0xe6c88eff, PX(9), 450},
                        .coat = {PICTURE("sand-coat"), {PX(128), PX(128)}, 0xffffffff, PX(6), 0},
                        .color = 0xf5c829ff},
    [LDG_READY_DUST] = {NAMED("dust"), .left = PICTURE("dust-left"), .right = PICTURE("dust-right"),
                        .size = {PX(16), PX(5)}, .tint = 0x40362eff, .intensity = PERCENT(70),
                        .fade = 8000, .puff = {6, PICTURE("dust-puff"), 0xcfc4b4b0, PX(14), 900},
                        .coat = {PICTURE("dust-coat"), {PX(128), PX(128)}, 0xffffffd0, PX(8), 0},
                        .color = 0xb57edcff},
};

const char *ldg_ready_receiver_label(LdgReadyReceiver ready)
{
    static const char *const labels[LDG_READY_RECEIVER_COUNT] = {N_("Snow"), N_("Mud"), N_("Sand"),
                                                                 N_("Dust")};
    return _(labels[ready]);
}

const LdgReceiver *ldg_ready_receiver(LdgReadyReceiver ready)
{
    return &receivers[ready];
}

uint32_t ldg_edit_add_ready_receiver(LdgEdit *edit, LdgReadyReceiver ready)
{
    return ldg_edit_add_definition(edit, LDG_DEFINITION_RECEIVER, &receivers[ready]);
}
