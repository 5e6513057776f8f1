/* Gives a character a played path as its patrol. */
#ifndef LDG_TRAIL_PATROL_H
#define LDG_TRAIL_PATROL_H

#include "survey.h"
#include "trail_lap.h"

typedef struct {
    const LdgDocument *document;
    const LdgPlayTrail *trail;
    LdgId character;          /* which keeps its post; or 0 for a new one of the kind played */
    const LdgSurvey *earlier; /* any, to save time; or NULL */
} LdgTrailPatrolRequest;

typedef struct {
    LdgId character;
    LdgTrailFit fit;
} LdgTrailPatrolNote;

/* The document with a lap that replays, whose stops are pinned. The character's markers, areas and
 * bans give way to the trail. Fails with LDG_PROBLEM_FALLS_SHORT and the reason, or when cancelled.
 * Any thread may call it. */
LdgDocument *ldg_document_patrol_trail(const LdgTrailPatrolRequest *request,
                                       const LdgProgress *progress, LdgTrailPatrolNote *note,
                                       GError **error);

#endif
