/* An animation's tracks, as curves: those of bones, slots, IK and meshes. */
#ifndef LDG_DRAGONBONES_TRACKS_H
#define LDG_DRAGONBONES_TRACKS_H

#include "play.h"

/* What nested armatures play is not among them. */
void ldg_db_add_tracks(const LdgDbPlay *play);

/* Undoes whatever an earlier animation did to the play's armature. */
void ldg_db_add_rest(const LdgDbPlay *play);

/* The list of a slot's track that has its display keys, and the display that one of them shows. */
const char *ldg_db_display_keys(const cJSON *track);
int ldg_db_read_shown(LdgDbReader *reader, const cJSON *key);

#endif
