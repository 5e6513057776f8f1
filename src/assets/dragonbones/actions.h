/* What keys set off: events and sounds, and the animations of nested armatures. */
#ifndef LDG_DRAGONBONES_ACTIONS_H
#define LDG_DRAGONBONES_ACTIONS_H

#include "play.h"

/* A slot changes its display, or tells the armature that it shows what to play. */
typedef struct {
    double time;
    uint32_t slot;
    int shown;             /* if there is no animation */
    const char *animation; /* or NULL */
    const cJSON *json;     /* the key */
} LdgDbCue;

/* Adds the play's events to its clip. Gives LdgDbCues by slot and time, changes of display first.
 */
GArray *ldg_db_add_actions(const LdgDbPlay *play);

/* The animation that the last of a list of actions plays, or NULL. */
const char *ldg_db_read_played(LdgDbReader *reader, const cJSON *owner, const char *key);

#endif
