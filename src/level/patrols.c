#include "patrols.h"

#include "briefing.h"
#include "crowd.h"
#include "messages.h"
#include "movement.h"
#include "patrol.h"

typedef struct {
    const LdgDocument *document;
    LdgSurvey **survey;
    const LdgSurvey *earlier; /* or NULL */
    LdgPatrolsMode mode;
    GHashTable *markers; /* from a pointer to an id, to its LdgItem */
    GPtrArray *changed;  /* LdgItem */
    LdgCrowd *crowd;

    const LdgProgress *progress;
    guint done, total; /* characters */
} Job;

/* Takes over `lap`. */
static void give_lap(Job *job, const LdgItem *character, LdgLap *lap, uint32_t seed)
{
    LdgItem *copy = ldg_item_copy(character);
    LdgPatrol *patrol = &copy->character->patrol;
    ldg_patrol_take_lap(patrol, lap);
    patrol->seed = seed;
    g_ptr_array_add(job->changed, copy);
    ldg_crowd_join(job->crowd, *job->survey, copy);
}

static void report_share(const char *stage, double fraction, void *data)
{
    const Job *job = data;
    ldg_progress_report(job->progress, stage, (job->done + fraction * 0.9) / job->total);
}

static LdgPatrolOutcome make_patrol(Job *job, const LdgItem *character, GError **error)
{
    const LdgPatrol *patrol = &character->character->patrol;
    LdgMover mover;
    if (!patrol->enabled) {
        g_set_error_literal(error, LDG_PROBLEM, LDG_PROBLEM_FALLS_SHORT,
                            _("its patrol is switched off"));
        return LDG_PATROL_FAILED;
    }
    if (!ldg_character_mover(job->document, character, &mover, error))
        return LDG_PATROL_FAILED;

    g_auto(LdgBriefing) briefing;
    ldg_briefing_init(&briefing, job->document, character, job->markers);
    LdgWish *wish = &briefing.wish;
    wish->seed += job->mode == LDG_PATROLS_VARIED;
    const LdgLap *old = job->mode == LDG_PATROLS_MISSING ? patrol->lap : NULL;
    if (old && ldg_lap_meets(old, &mover, ldg_survey_scene(*job->survey),
                             ldg_survey_ground(*job->survey, &mover), wish, NULL))
        return LDG_PATROL_KEPT;

    LdgProgress share = {job->progress ? job->progress->cancellable : NULL, report_share, job};
    const LdgReach *reach =
        ldg_survey_reach_from(job->survey, job->earlier, character, &share, error);
    if (!reach)
        return LDG_PATROL_FAILED;
    report_share(_("Planning laps"), 1, job);
    ldg_crowd_leave(job->crowd, character->id, wish);
    LdgLap *repaired = old ? ldg_repair_lap(reach, wish, old) : NULL;
    LdgLap *lap = repaired ? repaired : ldg_plan_lap(reach, wish, patrol->lap, error);
    if (!lap) {
        ldg_crowd_join(job->crowd, *job->survey, character);
        return LDG_PATROL_FAILED;
    }
    give_lap(job, character, lap, wish->seed);
    return repaired ? LDG_PATROL_REPAIRED : LDG_PATROL_MADE;
}

typedef struct {
    const LdgItem *character;
    LdgMovement movement;
    guint report;
} Turn;

static int compare_turns(const void *a, const void *b)
{
    return ldg_movement_compare(&((const Turn *)a)->movement, &((const Turn *)b)->movement);
}

/* Those that move alike take their turns together, so that each graph is built once. */
static GArray *list_turns(const LdgDocument *document, LdgId only)
{
    g_autoptr(GPtrArray) characters = ldg_document_list_items(document, LDG_ITEM_CHARACTER);
    GArray *turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    for (guint i = 0; i < characters->len; i++) {
        const LdgItem *character = characters->pdata[i];
        Turn turn = {character, ldg_character_movement(document, character), turns->len};
        if (only ? character->id == only : character->character->patrol.enabled)
            g_array_append_val(turns, turn);
    }
    g_array_sort(turns, compare_turns);
    return turns;
}

static void clear_report(void *report)
{
    g_free(((LdgPatrolReport *)report)->reason);
}

LdgDocument *ldg_document_make_patrols(const LdgDocument *document, LdgId character,
                                       LdgPatrolsMode mode, const LdgProgress *progress,
                                       GArray **reports, GError **error)
{
    return ldg_document_make_patrols_from(document, NULL, character, mode, progress, reports,
                                          error);
}

LdgDocument *ldg_document_make_patrols_from(const LdgDocument *document, const LdgSurvey *earlier,
                                            LdgId character, LdgPatrolsMode mode,
                                            const LdgProgress *progress, GArray **reports,
                                            GError **error)
{
    LdgSurveyRequest request = {.document = document, .earlier = {earlier, NULL}};
    g_autoptr(LdgSurvey) survey = ldg_survey_take(&request, NULL, error);
    if (!survey)
        return NULL;
    g_autoptr(GArray) turns = list_turns(document, character);
    g_autoptr(GHashTable) markers = ldg_index_markers(document);
    g_autoptr(GPtrArray) changed = g_ptr_array_new_with_free_func((GDestroyNotify)ldg_item_unref);
    g_autoptr(GArray) results = g_array_new(FALSE, TRUE, sizeof(LdgPatrolReport));
    g_array_set_clear_func(results, clear_report);
    g_array_set_size(results, turns->len);

    g_autoptr(LdgCrowd) crowd = ldg_crowd_new(survey, character || mode == LDG_PATROLS_MISSING);
    Job job = {document, &survey, earlier, mode, markers, changed, crowd, progress, 0, turns->len};
    for (; job.done < job.total; job.done++) {
        const Turn *turn = &g_array_index(turns, Turn, job.done);
        g_autoptr(GError) failure = NULL;
        LdgPatrolOutcome outcome = make_patrol(&job, turn->character, &failure);
        g_array_index(results, LdgPatrolReport, turn->report) = (LdgPatrolReport){
            turn->character->id, outcome, failure ? g_strdup(failure->message) : NULL};
        if (ldg_progress_cancelled(progress, error))
            return NULL;
    }
    *reports = g_steal_pointer(&results);
    return changed->len == 0 ? ldg_document_ref(document)
                             : ldg_document_replace_items(
                                   document, (LdgItem *const *)changed->pdata, changed->len);
}
