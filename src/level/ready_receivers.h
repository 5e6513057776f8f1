/* The receivers that come with the program. */
#ifndef LDG_READY_RECEIVERS_H
#define LDG_READY_RECEIVERS_H

#include "edit.h"

typedef enum {
    LDG_READY_SNOW,
    LDG_READY_MUD,
    LDG_READY_SAND,
    LDG_READY_DUST,
} LdgReadyReceiver;

#define LDG_READY_RECEIVER_COUNT 4

/* Translated, for a menu. */
const char *ldg_ready_receiver_label(LdgReadyReceiver ready);

/* Its pictures are ready-made ones (ready_pictures.h), so its paths hold in any folder. */
const LdgReceiver *ldg_ready_receiver(LdgReadyReceiver ready);

/* Gives its place. It has a number if its name is taken. */
uint32_t ldg_edit_add_ready_receiver(LdgEdit *edit, LdgReadyReceiver ready);

#endif
