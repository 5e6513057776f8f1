#include "patrol_change.h"

#define LONGEST_OFFER 600 /* s: no longer lap is offered unasked */
#define NOVEL_PERCENT 115 /* of the ground of those before, that a longer lap has to cover */

/* ---- Trials ---- */

LdgTrial *ldg_trial_new(const LdgSurvey *survey, const LdgItem *character)
{
    const LdgLap *lap = character->character->patrol.lap;
    const LdgMover *mover = &survey->graph->ground.mover;
    LdgScene scene = ldg_survey_scene(survey);
    LdgTrial *trial = g_atomic_rc_box_new(LdgTrial);
    *trial = (LdgTrial){ldg_item_ref(character),
                        ldg_rehearse(lap, mover, scene, character->transform.position),
                        ldg_lap_replay(lap, mover, scene, character->transform.position)};
    return trial;
}

LdgTrial *ldg_trial_ref(const LdgTrial *trial)
{
    return g_atomic_rc_box_acquire((LdgTrial *)trial);
}

static void clear_trial(void *data)
{
    LdgTrial *trial = data;
    ldg_item_unref(trial->character);
    ldg_rehearsal_unref(trial->rehearsal);
    g_array_unref(trial->track);
}

void ldg_trial_unref(LdgTrial *trial)
{
    g_atomic_rc_box_release_full(trial, clear_trial);
}

static LdgLapFigures figures_of(const LdgItem *character)
{
    return ldg_lap_figures(character->character->patrol.lap);
}

static void add_longer_laps(GPtrArray *found, const LdgSurvey *survey, const LdgItem *character,
                            uint32_t most, const LdgProgress *progress)
{
    int32_t ticks = 0, ground = 0;
    for (guint i = 0; i < found->len; i++) {
        ticks = MAX(ticks, figures_of(found->pdata[i]).ticks);
        ground = MAX(ground, figures_of(found->pdata[i]).ground);
    }
    int32_t seconds = ticks / LDG_TICKS_PER_SECOND;
    for (uint32_t tries = 0; found->len < most && tries < most; tries++) {
        seconds = (seconds * 3 / 2 / 5 + 1) * 5;
        if (seconds > LONGEST_OFFER)
            return;
        g_autoptr(LdgItem) keener = ldg_item_copy(character);
        ldg_patrol_set_wish(&keener->character->patrol, LDG_WISH_LAP,
                            ldg_ticks_to_seconds(seconds * LDG_TICKS_PER_SECOND));
        g_autoptr(GPtrArray) longer = ldg_patrol_alternatives(survey, keener, 1, progress, NULL);
        int32_t covered = longer ? figures_of(longer->pdata[0]).ground : 0;
        if (longer && (int64_t)covered * 100 > (int64_t)ground * NOVEL_PERCENT) {
            ground = covered;
            g_ptr_array_add(found, ldg_item_ref(longer->pdata[0]));
        }
    }
}

GPtrArray *ldg_patrol_offer_trials(const LdgSurvey *survey, const LdgItem *character, uint32_t most,
                                   const LdgProgress *progress, GError **error)
{
    g_autoptr(GPtrArray) found = ldg_patrol_alternatives(survey, character, most, progress, error);
    if (!found)
        return NULL;
    add_longer_laps(found, survey, character, most, progress);
    GPtrArray *trials = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_trial_unref);
    for (guint i = 0; i < found->len; i++)
        g_ptr_array_add(trials, ldg_trial_new(survey, found->pdata[i]));
    return trials;
}

/* ---- Changes ---- */

typedef struct {
    const LdgPatrolChange *change;
    const LdgProgress *progress;
    LdgPatrolResult result;
} Work;

static LdgItem *tweak_in(Work *work, const LdgDocument *document, LdgId id, const LdgTweak *tweak,
                         LdgTweakNote *note, GError **error)
{
    const LdgSurvey *earlier = work->change->earlier;
    const LdgItem *character = ldg_document_locate(document, id, NULL);
    LdgSurveyRequest request = {document, id, NULL, {work->result.survey, earlier}};
    LdgSurvey *survey = earlier && earlier->document == document && earlier->character == character
                            ? ldg_survey_ref(earlier)
                            : ldg_survey_take(&request, work->progress, error);
    if (!survey)
        return NULL;
    g_clear_pointer(&work->result.survey, ldg_survey_unref);
    work->result.survey = survey;
    if (survey->reach)
        return ldg_patrol_tweak(survey, character, tweak, note, error);
    g_propagate_error(error, g_error_copy(survey->failure));
    return NULL;
}

static bool could_patrol(Work *work, LdgId id)
{
    g_autoptr(LdgItem) repaired =
        tweak_in(work, work->change->before, id, &(LdgTweak){.kind = LDG_TWEAK_REPAIR}, NULL, NULL);
    return repaired != NULL;
}

static void note_failure(Work *work, const LdgItem *character, GError *taken)
{
    g_clear_error(&work->result.failure);
    work->result.failure = taken;
    g_autofree char *label = ldg_item_dup_label(character);
    if (work->change->characters.count > 1)
        g_prefix_error(&work->result.failure, "%s: ", label);
}

/* Returns false if the whole change has to be refused. */
static bool change_patrol(Work *work, LdgEdit *edit, const LdgItem *character)
{
    const LdgPatrolChange *change = work->change;
    LdgTweakNote note = {LDG_NO_INDEX, NULL};
    GError *error = NULL;
    g_autoptr(LdgItem) changed =
        tweak_in(work, change->wished, character->id, &change->tweak, &note, &error);
    if (!changed) {
        note_failure(work, character, error);
        return change->wished != change->before && !could_patrol(work, character->id) &&
               !ldg_progress_cancelled(work->progress, NULL);
    }
    if (!work->result.trial) {
        work->result.trial = ldg_trial_new(work->result.survey, changed);
        work->result.note = note;
    }
    if (changed != character)
        ldg_edit_replace_item(edit, ldg_item_copy(changed));
    return true;
}

LdgPatrolResult ldg_change_patrols(const LdgPatrolChange *change, const LdgProgress *progress)
{
    Work work = {change, progress, {.note.stop = LDG_NO_INDEX}};
    g_autoptr(LdgEdit) edit = ldg_edit_begin(change->wished);
    bool holds = true;
    for (uint32_t i = 0; holds && i < change->characters.count; i++) {
        const LdgItem *item = ldg_document_locate(change->wished, change->characters.ids[i], NULL);
        if (item && item->type == LDG_ITEM_CHARACTER && item->character->patrol.enabled)
            holds = change_patrol(&work, edit, item);
    }
    if (holds)
        work.result.document =
            ldg_edit_finish(edit, work.result.failure ? NULL : &work.result.failure);
    if (!work.result.document)
        g_clear_pointer(&work.result.trial, ldg_trial_unref);
    return work.result;
}

void ldg_patrol_result_clear(LdgPatrolResult *result)
{
    g_clear_pointer(&result->document, ldg_document_unref);
    g_clear_error(&result->failure);
    g_clear_pointer(&result->trial, ldg_trial_unref);
    g_clear_pointer(&result->survey, ldg_survey_unref);
}
