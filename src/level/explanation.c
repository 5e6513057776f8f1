#include "explanation.h"

#include "characters.h"
#include "movement.h"
#include "way.h"

static void explain_plainly(LdgExplanation *explanation, const LdgProgress *progress)
{
    const LdgReach *reach = explanation->survey->reach;
    LdgPoint point = explanation->point;
    uint32_t surface;
    LdgVerdict verdict = ldg_judge_point(reach, point, &surface);
    if (ldg_verdict_access(verdict))
        explanation->way = ldg_play_way(reach, point, NULL);
    if (!ldg_verdict_is_sure(verdict))
        explanation->miss = ldg_miss_new(LDG_CAUSE_BUDGET, point);
    else if (verdict == LDG_VERDICT_OUT)
        explanation->miss = ldg_find_miss(reach, point, progress);
    else if (verdict == LDG_VERDICT_ONE_WAY)
        explanation->miss = ldg_find_miss_back(reach, surface, progress);
    /* A flight for a coin may land on ground that no link leads to, and yet links lead back. */
    explanation->verdict = explanation->miss ? verdict : LDG_VERDICT_RETURNS;
}

/* A standpoint takes no further pickups, so it may see a way that one of those spoils. */
static LdgMiss *find_miss_from(const LdgStandpoint *standpoint, const LdgExplanation *explanation,
                               const LdgProgress *progress)
{
    if (explanation->verdict == LDG_VERDICT_ONE_WAY)
        return ldg_find_miss_back(standpoint->reach, standpoint->surface, progress);
    return ldg_point_access(standpoint->reach, explanation->point)
               ? NULL
               : ldg_find_miss(standpoint->reach, explanation->point, progress);
}

/* To the search, a shut door is a wall like any other, whose top is the nearest miss. */
static void blame_doors(LdgGap *gap, const LdgStandpoint *standpoint)
{
    if (ldg_standpoint_meets_door(standpoint, ldg_box_between(gap->to, gap->to)) ||
        ldg_standpoint_meets_door(standpoint, ldg_box_between(gap->spot, gap->spot))) {
        gap->cause = LDG_CAUSE_DOOR;
        gap->amount = gap->also_far = 0;
    }
}

static void explain_quest(LdgExplanation *explanation, const LdgProgress *progress)
{
    const LdgQuest *quest = explanation->survey->quest;
    g_autoptr(LdgGoal) goal = explanation->marker ? ldg_goal_new(quest, explanation->marker)
                                                  : ldg_goal_new_at(quest, explanation->point);
    explanation->verdict = ldg_goal_verdict(goal);
    explanation->stage = ldg_goal_stage(goal);
    g_autoptr(LdgSolution) solution = ldg_goal_play(goal, 0, NULL);
    if (solution) {
        explanation->way = g_array_ref(solution->track);
        explanation->order = ldg_solution_dup_order(solution);
    }
    if (explanation->verdict == LDG_VERDICT_RETURNS)
        return;
    bool is_sure = ldg_verdict_is_sure(explanation->verdict);
    explanation->standpoint = is_sure ? ldg_standpoint_new(goal, progress) : NULL;
    if (explanation->standpoint)
        explanation->miss = find_miss_from(explanation->standpoint, explanation, progress);
    if (explanation->miss) {
        blame_doors(&explanation->miss->gap, explanation->standpoint);
        return;
    }
    g_clear_pointer(&explanation->standpoint, ldg_standpoint_free);
    explanation->miss =
        ldg_miss_new(is_sure ? LDG_CAUSE_PICKUP : LDG_CAUSE_BUDGET, explanation->point);
}

/* To the search, all that something passes through is a hazard. */
static void blame_what_moves(LdgGap *gap, const LdgGround *ground)
{
    LdgFixed stride = ground->mover.run_stride;
    LdgBox near = ldg_box_grow(ldg_box_between(gap->spot, gap->spot), stride, stride);
    if (gap->cause == LDG_CAUSE_HAZARD &&
        ldg_meets_only_sweeps(&ground->mover.movement, ground->scene, near)) {
        gap->cause = LDG_CAUSE_MOVING;
        gap->amount = 0;
    }
}

static LdgExplanation *explain(const LdgSurvey *survey, LdgPoint point, const LdgItem *marker,
                               const LdgProgress *progress)
{
    g_autoptr(LdgExplanation) explanation = g_atomic_rc_box_new0(LdgExplanation);
    explanation->survey = ldg_survey_ref(survey);
    explanation->point = point;
    explanation->marker = marker;
    explanation->stage = LDG_NO_INDEX;
    (survey->quest ? explain_quest : explain_plainly)(explanation, progress);
    if (explanation->miss)
        blame_what_moves(&explanation->miss->gap, &survey->graph->ground);
    return ldg_progress_cancelled(progress, NULL) ? NULL : g_steal_pointer(&explanation);
}

LdgExplanation *ldg_explain(const LdgSurvey *survey, LdgPoint point, const LdgProgress *progress)
{
    return explain(survey, point, NULL, progress);
}

LdgExplanation *ldg_explain_marker(const LdgSurvey *survey, const LdgItem *marker)
{
    return explain(survey, ldg_marker_goal(survey->reach, marker), marker, NULL);
}

LdgExplanation *ldg_explanation_ref(const LdgExplanation *explanation)
{
    return g_atomic_rc_box_acquire((LdgExplanation *)explanation);
}

static void clear_explanation(void *data)
{
    LdgExplanation *explanation = data;
    g_clear_pointer(&explanation->way, g_array_unref);
    g_clear_pointer(&explanation->miss, ldg_miss_free);
    g_clear_pointer(&explanation->standpoint, ldg_standpoint_free);
    g_free(explanation->order);
    ldg_survey_unref((LdgSurvey *)explanation->survey);
}

void ldg_explanation_unref(LdgExplanation *explanation)
{
    g_atomic_rc_box_release_full(explanation, clear_explanation);
}

/* A change to how it starts out may be undone by a pickup, or spoil the way to one. */
static bool works_from_the_start(const LdgExplanation *explanation, LdgRemedy *remedy,
                                 const LdgProgress *progress)
{
    const LdgSurvey *survey = explanation->survey;
    LdgMovement movement = survey->graph->ground.mover.movement;
    remedy->from = ldg_movement_get(&movement, &ldg_movement_fields[remedy->field]);
    ldg_movement_set(&movement, &ldg_movement_fields[remedy->field], remedy->to);
    LdgSurveyRequest request = {survey->document, survey->character->id, &movement, {survey}};
    g_autoptr(LdgSurvey) changed = ldg_survey_take_whole(&request, progress, NULL);
    if (!changed || !changed->quest)
        return false;
    g_autoptr(LdgGoal) goal = explanation->marker
                                  ? ldg_goal_new(changed->quest, explanation->marker)
                                  : ldg_goal_new_at(changed->quest, explanation->point);
    return ldg_verdict_access(ldg_goal_verdict(goal)) > ldg_verdict_access(explanation->verdict);
}

LdgRemedy ldg_explanation_find_remedy(const LdgExplanation *explanation, int64_t *budget,
                                      const LdgProgress *progress)
{
    const LdgSurvey *survey = explanation->survey;
    const LdgStandpoint *standpoint = explanation->standpoint;
    if (survey->quest && !standpoint)
        return (LdgRemedy){0};
    LdgTrial trial = {.reach = standpoint ? standpoint->reach : survey->reach,
                      .position = standpoint ? standpoint->reach->start.point
                                             : survey->character->transform.position,
                      .point = explanation->point,
                      .miss = explanation->miss,
                      .returns = explanation->verdict == LDG_VERDICT_ONE_WAY,
                      .progress = progress};
    LdgRemedy remedy = ldg_find_remedy(&trial, budget);
    bool fails =
        standpoint && remedy.is_found && !works_from_the_start(explanation, &remedy, progress);
    return fails ? (LdgRemedy){0} : remedy;
}

LdgPoint ldg_snap_to_ground(const LdgGround *ground, LdgPoint point, LdgFixed tolerance)
{
    LdgBox near = ldg_box_grow(ldg_box_between(point, point), 0, tolerance);
    LdgPoint best = point;
    LdgFixed least = tolerance + 1;
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(ground, near, &cursor));) {
        LdgPoint place = ldg_span_place(span, point.x);
        if (ldg_abs(place.y - point.y) < least) {
            least = ldg_abs(place.y - point.y);
            best = place;
        }
    }
    return best;
}

bool ldg_remedy_suits_kind(const LdgItem *character, LdgRemedy remedy)
{
    return !(character->character->changed >> remedy.field & 1);
}

void ldg_edit_apply_remedy(LdgEdit *edit, LdgId character, LdgRemedy remedy, bool to_kind)
{
    const LdgItem *before = ldg_document_locate(ldg_edit_peek(edit), character, NULL);
    if (to_kind && ldg_remedy_suits_kind(before, remedy)) {
        ldg_edit_set_kind_movement(edit, before->character->kind, remedy.field, remedy.to);
        return;
    }
    LdgCharacterItem *own = ldg_edit_item(edit, character)->character;
    own->changed |= 1u << remedy.field;
    ldg_movement_set(&own->changes, &ldg_movement_fields[remedy.field], remedy.to);
}
