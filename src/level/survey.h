/* What the search knows of a document and of one of its characters. */
#ifndef LDG_SURVEY_H
#define LDG_SURVEY_H

#include "document.h"
#include "stages.h"

/* It is counted and never changes, so any thread may hold one. All that it points to lives as long
 * as it does. Two that have the same `world` or `graph` may share whatever is derived from that. */
typedef struct {
    const LdgDocument *document;
    const LdgWorld *world;
    const LdgItem *character; /* NULL in a survey of the world alone, and then so are the rest */
    const LdgGraph *graph;    /* NULL if the movement is past a limit */
    const LdgReach *reach;    /* NULL without a graph, or if the character has no footing */
    const GError *failure;    /* why the character has no reach */
    /* Those above are with every door shut. These two follow pickups: see ldg_survey_take_whole().
     */
    const LdgQuest *quest;
    const LdgStages *stages;
} LdgSurvey;

typedef struct {
    const LdgDocument *document;
    LdgId character;             /* 0, or an id of no character, for the world alone */
    const LdgMovement *movement; /* to try in the place of the character's own, or NULL */
    /* Surveys of any documents, or NULL, from which it takes what still holds. They change only how
     * long it takes. */
    const LdgSurvey *earlier[2];
} LdgSurveyRequest;

/* Fails only when cancelled, or if no world can be made of the document. */
LdgSurvey *ldg_survey_take(const LdgSurveyRequest *request, const LdgProgress *progress,
                           GError **error);

/* The same, with a quest and stages if it has a reach and the level has pickups. */
LdgSurvey *ldg_survey_take_whole(const LdgSurveyRequest *request, const LdgProgress *progress,
                                 GError **error);

/* Of the world alone. */
LdgSurvey *ldg_survey_new(const LdgDocument *document, GError **error);

LdgSurvey *ldg_survey_ref(const LdgSurvey *survey);
void ldg_survey_unref(LdgSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgSurvey, ldg_survey_unref)

LdgScene ldg_survey_scene(const LdgSurvey *survey);

/* `survey` may be NULL. */
static inline bool ldg_survey_has_quest_of(const LdgSurvey *survey, const LdgDocument *document,
                                           LdgId character)
{
    return survey && survey->quest && survey->document == document &&
           survey->character->id == character;
}

/* For one with a reach: whether no budget ran out, and otherwise what to change, as a phrase. */
bool ldg_survey_is_complete(const LdgSurvey *survey);
char *ldg_survey_dup_advice(const LdgSurvey *survey);

bool ldg_character_mover(const LdgDocument *document, const LdgItem *character, LdgMover *mover,
                         GError **error);

/* For going through a document's characters: replaces `*survey` by one of that character, and lends
 * its reach. Fails with LDG_PROBLEM_FALLS_SHORT if the character has no footing. */
const LdgReach *ldg_survey_reach(LdgSurvey **survey, const LdgItem *character,
                                 const LdgProgress *progress, GError **error);

/* The same, which also builds on `earlier` unless that is NULL. */
const LdgReach *ldg_survey_reach_from(LdgSurvey **survey, const LdgSurvey *earlier,
                                      const LdgItem *character, const LdgProgress *progress,
                                      GError **error);

/* The point that stands for a marker: of an area, one that the character can best get to stand
 * over, or if no ground allows that, one that it can touch. */
LdgPoint ldg_marker_goal(const LdgReach *reach, const LdgItem *marker);

/* The track of a character's saved lap, as LdgFrames. Fails with LDG_PROBLEM_FALLS_SHORT if it has
 * none, or that is stale. */
GArray *ldg_survey_track(const LdgSurvey *survey, const LdgItem *character, GError **error);

#endif
