/* Asks the search about a document's characters. */
#ifndef LDG_SURVEY_H
#define LDG_SURVEY_H

#include "document.h"
#include "reach.h"

/* A document's collision world, and the graph of the movement that was last asked about. */
typedef struct LdgSurvey LdgSurvey;

LdgSurvey *ldg_survey_new(const LdgDocument *document, GError **error);
void ldg_survey_free(LdgSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgSurvey, ldg_survey_free)

LdgScene ldg_survey_scene(const LdgSurvey *survey);

bool ldg_character_mover(const LdgDocument *document, const LdgItem *character, LdgMover *mover,
                         GError **error);

/* Lent until the next call. Fails with LDG_PROBLEM_FALLS_SHORT if the character has no footing. */
const LdgReach *ldg_survey_reach(LdgSurvey *survey, const LdgItem *character,
                                 const LdgProgress *progress, GError **error);

/* The point that stands for a marker: of an area, one that the character can best get to stand
 * over, or its middle if no ground allows that. */
LdgPoint ldg_marker_goal(const LdgReach *reach, const LdgItem *marker);

/* The track of a character's saved lap, as LdgFrames. Fails with LDG_PROBLEM_FALLS_SHORT if it has
 * none, or that is stale. */
GArray *ldg_survey_track(const LdgSurvey *survey, const LdgItem *character, GError **error);

#endif
