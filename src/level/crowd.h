/* The ground that a level's guards have between them, so that a new lap can keep off it. */
#ifndef LDG_CROWD_H
#define LDG_CROWD_H

#include "survey.h"
#include "wish.h"

typedef struct LdgCrowd LdgCrowd;

/* Each that patrols has the ground of its lap, if that plays and `keeps_laps`; and otherwise it is
 * a rival for the ground around its start. */
LdgCrowd *ldg_crowd_new(const LdgSurvey *survey, bool keeps_laps);
void ldg_crowd_free(LdgCrowd *crowd);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgCrowd, ldg_crowd_free)

/* Takes a character out, and lends the others to its wish until the crowd next changes. */
void ldg_crowd_leave(LdgCrowd *crowd, LdgId character, LdgWish *wish);

/* Puts one in, in the place of what it had. */
void ldg_crowd_join(LdgCrowd *crowd, const LdgSurvey *survey, const LdgItem *character);

/* Of its lap, or NULL if that does not play. */
LdgTread *ldg_character_tread(const LdgSurvey *survey, const LdgItem *character);

#endif
