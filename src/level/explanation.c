#include "explanation.h"

#include "characters.h"
#include "movement.h"
#include "way.h"

LdgExplanation *ldg_explain(const LdgSurvey *survey, LdgPoint point, const LdgProgress *progress)
{
    const LdgReach *reach = survey->reach;
    uint32_t surface;
    g_autoptr(LdgExplanation) explanation = g_atomic_rc_box_new0(LdgExplanation);
    explanation->survey = ldg_survey_ref(survey);
    explanation->point = point;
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
    return ldg_progress_cancelled(progress, NULL) ? NULL : g_steal_pointer(&explanation);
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
    ldg_survey_unref((LdgSurvey *)explanation->survey);
}

void ldg_explanation_unref(LdgExplanation *explanation)
{
    g_atomic_rc_box_release_full(explanation, clear_explanation);
}

LdgRemedy ldg_explanation_find_remedy(const LdgExplanation *explanation, int64_t *budget,
                                      const LdgProgress *progress)
{
    const LdgSurvey *survey = explanation->survey;
    return ldg_find_remedy(&(LdgTrial){.reach = survey->reach,
                                       .position = survey->character->transform.position,
                                       .point = explanation->point,
                                       .miss = explanation->miss,
                                       .returns = explanation->verdict == LDG_VERDICT_ONE_WAY,
                                       .progress = progress},
                           budget);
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
