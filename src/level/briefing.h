/* Gathers from a document what a character's lap is planned from. */
#ifndef LDG_BRIEFING_H
#define LDG_BRIEFING_H

#include "survey.h"
#include "wish.h"

/* `wish` borrows from the character. */
typedef struct {
    LdgWish wish;
    GArray *marks; /* LdgLandmark */
} LdgBriefing;

/* From a pointer to an id, to the marker's LdgItem. */
GHashTable *ldg_index_markers(const LdgDocument *document);

/* `markers` is that index, for going through many characters; or NULL. */
void ldg_briefing_init(LdgBriefing *briefing, const LdgDocument *document, const LdgItem *character,
                       GHashTable *markers);
void ldg_briefing_clear(LdgBriefing *briefing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LdgBriefing, ldg_briefing_clear)

/* The survey's ground if it is that of the mover, or else NULL. */
const LdgGround *ldg_survey_ground(const LdgSurvey *survey, const LdgMover *mover);

/* Puts in a lap that was made for it, and takes that over. */
void ldg_patrol_take_lap(LdgPatrol *patrol, LdgLap *lap);

#endif
