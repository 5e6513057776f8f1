#include "survey.h"

#include "compile.h"
#include "messages.h"
#include "movement.h"
#include "world.h"

struct LdgSurvey {
    LdgDocument *document;
    LdgWorld *world;
    LdgGraph *graph;
    LdgReach *reach;
};

LdgSurvey *ldg_survey_new(const LdgDocument *document, GError **error)
{
    LdgWorld *world = ldg_document_build_world(document, error);
    if (!world)
        return NULL;
    LdgSurvey *survey = g_new(LdgSurvey, 1);
    *survey = (LdgSurvey){ldg_document_ref(document), world, NULL, NULL};
    return survey;
}

void ldg_survey_free(LdgSurvey *survey)
{
    g_clear_pointer(&survey->reach, ldg_reach_free);
    g_clear_pointer(&survey->graph, ldg_graph_free);
    ldg_world_free(survey->world);
    ldg_document_unref(survey->document);
    g_free(survey);
}

LdgScene ldg_survey_scene(const LdgSurvey *survey)
{
    return (LdgScene){survey->world, NULL};
}

bool ldg_character_mover(const LdgDocument *document, const LdgItem *character, LdgMover *mover,
                         GError **error)
{
    LdgMovement movement = ldg_character_movement(document, character);
    LdgError cause;
    return ldg_mover_init(mover, &movement, &cause) || ldg_set_runtime_error(error, &cause);
}

const LdgReach *ldg_survey_reach(LdgSurvey *survey, const LdgItem *character,
                                 const LdgProgress *progress, GError **error)
{
    LdgMover mover;
    if (!ldg_character_mover(survey->document, character, &mover, error))
        return NULL;
    g_clear_pointer(&survey->reach, ldg_reach_free);
    if (!survey->graph ||
        ldg_movement_compare(&survey->graph->ground.mover.movement, &mover.movement) != 0) {
        g_clear_pointer(&survey->graph, ldg_graph_free);
        survey->graph = ldg_graph_build(&mover, ldg_survey_scene(survey), progress, error);
    }
    if (survey->graph)
        survey->reach = ldg_reach_new(survey->graph, character->transform.position, error);
    return survey->reach;
}

LdgPoint ldg_marker_goal(const LdgReach *reach, const LdgItem *marker)
{
    const LdgGround *ground = &reach->graph->ground;
    const LdgMovement *movement = &ground->mover.movement;
    LdgPoint middle = marker->transform.position, goal = middle;
    LdgBox area = ldg_box_centred(middle, marker->marker->size);
    LdgBox feet = ldg_grown_bounds(movement, area);
    LdgStand best = ldg_reach_stand(reach, middle);
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, feet, &cursor));) {
        LdgRange range = {MAX(span->bounds.left, feet.left), MIN(span->bounds.right, feet.right)};
        range = ldg_face_range(span->face, range, feet.top, feet.bottom);
        if (range.left > range.right)
            continue;
        LdgPoint place = ldg_span_place(span, ldg_clamp(middle.x, range.left, range.right));
        LdgPoint point = {ldg_clamp(place.x, area.left, area.right),
                          ldg_clamp(place.y - movement->height / 2, area.top, area.bottom)};
        LdgStand stand = ldg_reach_stand(reach, point);
        if (stand.has_ground && (!best.has_ground || stand.access > best.access)) {
            best = stand;
            goal = point;
        }
    }
    return goal;
}

GArray *ldg_survey_track(const LdgSurvey *survey, const LdgItem *character, GError **error)
{
    const LdgPatrol *patrol = &character->character->patrol;
    const LdgLap *lap = patrol->enabled ? patrol->lap : NULL;
    LdgMover mover;
    if (!ldg_character_mover(survey->document, character, &mover, error))
        return NULL;
    GArray *track =
        lap ? ldg_lap_replay(lap, &mover, ldg_survey_scene(survey), character->transform.position)
            : NULL;
    if (!track)
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            lap ? _("its patrol is stale: the level or the character has changed")
                                : _("it has no patrol"));
    return track;
}
