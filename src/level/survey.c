#include "survey.h"

#include "edit.h"
#include "messages.h"
#include "movement.h"
#include "touch.h"
#include "world_patch.h"

/* Of the time that a survey with a quest takes, roughly. */
#define GRAPH_SHARE 0.2

/* Each of these two is counted, so that surveys can share it. */
typedef struct {
    LdgWorld *world;
} SharedWorld;

typedef struct {
    LdgGraph *graph;
} SharedGraph;

typedef struct {
    LdgSurvey shown;
    SharedWorld *world;
    SharedGraph *graph; /* of that world, or NULL */
} Survey;

static void clear_world(void *shared)
{
    ldg_world_free(((SharedWorld *)shared)->world);
}

static void clear_graph(void *shared)
{
    ldg_graph_free(((SharedGraph *)shared)->graph);
}

static void clear_survey(void *data)
{
    Survey *survey = data;
    if (survey->shown.stages)
        ldg_stages_free((LdgStages *)survey->shown.stages);
    if (survey->shown.quest)
        ldg_quest_free((LdgQuest *)survey->shown.quest);
    if (survey->shown.reach)
        ldg_reach_free((LdgReach *)survey->shown.reach);
    if (survey->shown.failure)
        g_error_free((GError *)survey->shown.failure);
    if (survey->graph)
        g_atomic_rc_box_release_full(survey->graph, clear_graph);
    if (survey->world)
        g_atomic_rc_box_release_full(survey->world, clear_world);
    ldg_document_unref((LdgDocument *)survey->shown.document);
}

LdgSurvey *ldg_survey_ref(const LdgSurvey *survey)
{
    return g_atomic_rc_box_acquire((LdgSurvey *)survey);
}

void ldg_survey_unref(LdgSurvey *survey)
{
    g_atomic_rc_box_release_full(survey, clear_survey);
}

static SharedWorld *take_world(const LdgSurveyRequest *request, GError **error)
{
    const Survey *earlier = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(request->earlier); i++)
        if (request->earlier[i] && (!earlier || request->earlier[i]->document == request->document))
            earlier = (const Survey *)request->earlier[i];
    SharedWorld shared = {earlier ? ldg_world_patch(earlier->world->world, earlier->shown.document,
                                                    request->document, error)
                                  : ldg_document_build_world(request->document, error)};
    if (earlier && shared.world == earlier->world->world)
        return g_atomic_rc_box_acquire(earlier->world);
    return shared.world ? g_atomic_rc_box_dup(sizeof shared, &shared) : NULL;
}

static bool has_graph_for(const LdgSurvey *survey, const LdgMover *mover)
{
    return survey && survey->graph &&
           ldg_movement_compare(&survey->graph->ground.mover.movement, &mover->movement) == 0;
}

static SharedGraph *take_graph(const LdgSurveyRequest *request, const LdgMover *mover,
                               LdgScene scene, const LdgProgress *progress, GError **error)
{
    const LdgSurvey *earlier = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(request->earlier); i++)
        if (has_graph_for(request->earlier[i], mover) &&
            (!earlier || request->earlier[i]->world == scene.world))
            earlier = request->earlier[i];
    if (earlier && earlier->world == scene.world)
        return g_atomic_rc_box_acquire(((const Survey *)earlier)->graph);
    SharedGraph shared = {earlier ? ldg_graph_follow(earlier->graph, scene, progress, error)
                                  : ldg_graph_build(mover, scene, progress, error)};
    return shared.graph ? g_atomic_rc_box_dup(sizeof shared, &shared) : NULL;
}

static bool add_reach(Survey *survey, const LdgSurveyRequest *request, const LdgProgress *progress,
                      GError **error)
{
    LdgSurvey *shown = &survey->shown;
    LdgMovement movement = request->movement
                               ? *request->movement
                               : ldg_character_movement(shown->document, shown->character);
    LdgMover mover;
    LdgError cause;
    GError *failure = NULL;
    if (ldg_mover_init(&mover, &movement, &cause)) {
        survey->graph = take_graph(request, &mover, ldg_survey_scene(shown), progress, error);
        if (!survey->graph)
            return false;
        shown->graph = survey->graph->graph;
        shown->reach = ldg_reach_new(shown->graph, shown->character->transform.position, &failure);
    } else {
        ldg_set_runtime_error(&failure, &cause);
    }
    shown->failure = failure;
    return true;
}

LdgSurvey *ldg_survey_take(const LdgSurveyRequest *request, const LdgProgress *progress,
                           GError **error)
{
    Survey *survey = g_atomic_rc_box_new0(Survey);
    g_autoptr(LdgSurvey) shown = &survey->shown;
    shown->document = ldg_document_ref(request->document);
    survey->world = take_world(request, error);
    if (!survey->world)
        return NULL;
    shown->world = survey->world->world;
    const LdgItem *item =
        request->character ? ldg_document_locate(shown->document, request->character, NULL) : NULL;
    shown->character = item && item->type == LDG_ITEM_CHARACTER ? item : NULL;
    if (shown->character && !add_reach(survey, request, progress, error))
        return NULL;
    return g_steal_pointer(&shown);
}

LdgSurvey *ldg_survey_take_whole(const LdgSurveyRequest *request, const LdgProgress *progress,
                                 GError **error)
{
    if (!ldg_document_has_pickups(request->document))
        return ldg_survey_take(request, progress, error);
    LdgProgressPart part;
    g_autoptr(LdgSurvey) survey =
        ldg_survey_take(request, ldg_progress_part(&part, progress, 0, GRAPH_SHARE), error);
    if (!survey || !survey->reach)
        return g_steal_pointer(&survey);
    LdgQuestRequest wanted = {.document = survey->document, .reach = survey->reach};
    for (size_t i = 0; i < G_N_ELEMENTS(request->earlier) && !wanted.earlier; i++)
        wanted.earlier = request->earlier[i] ? request->earlier[i]->quest : NULL;
    survey->quest =
        ldg_quest_new(&wanted, ldg_progress_part(&part, progress, GRAPH_SHARE, 1), error);
    if (!survey->quest)
        return NULL;
    survey->stages = ldg_stages_new(survey->quest);
    return g_steal_pointer(&survey);
}

LdgSurvey *ldg_survey_new(const LdgDocument *document, GError **error)
{
    return ldg_survey_take(&(LdgSurveyRequest){.document = document}, NULL, error);
}

LdgScene ldg_survey_scene(const LdgSurvey *survey)
{
    return (LdgScene){survey->world, NULL};
}

bool ldg_survey_is_complete(const LdgSurvey *survey)
{
    return survey->quest ? ldg_quest_is_complete(survey->quest) : survey->reach->complete;
}

char *ldg_survey_dup_advice(const LdgSurvey *survey)
{
    return survey->quest ? ldg_quest_dup_advice(survey->quest)
                         : ldg_graph_dup_advice(survey->graph);
}

bool ldg_character_mover(const LdgDocument *document, const LdgItem *character, LdgMover *mover,
                         GError **error)
{
    LdgMovement movement = ldg_character_movement(document, character);
    LdgError cause;
    return ldg_mover_init(mover, &movement, &cause) || ldg_set_runtime_error(error, &cause);
}

const LdgReach *ldg_survey_reach(LdgSurvey **survey, const LdgItem *character,
                                 const LdgProgress *progress, GError **error)
{
    return ldg_survey_reach_from(survey, NULL, character, progress, error);
}

const LdgReach *ldg_survey_reach_from(LdgSurvey **survey, const LdgSurvey *earlier,
                                      const LdgItem *character, const LdgProgress *progress,
                                      GError **error)
{
    LdgSurveyRequest request = {(*survey)->document, character->id, NULL, {earlier, *survey}};
    LdgSurvey *taken = ldg_survey_take(&request, progress, error);
    if (!taken)
        return NULL;
    ldg_survey_unref(*survey);
    *survey = taken;
    if (taken->failure)
        g_propagate_error(error, g_error_copy(taken->failure));
    return taken->reach;
}

LdgPoint ldg_marker_goal(const LdgReach *reach, const LdgItem *marker)
{
    const LdgGround *ground = &reach->graph->ground;
    const LdgMovement *movement = &ground->mover.movement;
    LdgPoint middle = marker->transform.position, goal = middle;
    LdgBox area = ldg_box_centred(middle, marker->marker->size);
    LdgBox feet = ldg_grown_bounds(movement, area);
    LdgStand best = ldg_reach_stand(reach, middle);
    const LdgSpan *chosen = NULL;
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
        bool wins_tie = chosen && stand.access == best.access && span < chosen;
        if (stand.has_ground && (!best.has_ground || stand.access > best.access || wins_tie)) {
            chosen = span;
            best = stand;
            goal = point;
        }
    }
    bool is_area = area.left < area.right || area.top < area.bottom;
    return is_area && !best.has_ground ? ldg_reach_touched_point(reach, area, middle) : goal;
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
