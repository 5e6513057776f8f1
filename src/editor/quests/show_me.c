#include "show_me.h"

#include "editing.h"
#include "follow.h"
#include "messages.h"
#include "playtest.h"
#include "proof.h"

#define SEARCH_KEY "ldg-show-me" /* of the bench: the GCancellable of its latest search */

typedef struct {
    LdgDocument *document;
    LdgSurvey *earlier; /* or NULL */
    LdgFinding finding; /* without its texts */
} Job;

static void free_job(void *data)
{
    Job *job = data;
    g_clear_pointer(&job->earlier, ldg_survey_unref);
    ldg_document_unref(job->document);
    g_free(job);
}

static void work(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    const Job *job = data;
    GError *error = NULL;
    LdgSolution *solution = ldg_prove(job->document, &job->finding, job->earlier,
                                      &(LdgProgress){.cancellable = cancellable}, &error);
    if (solution)
        g_task_return_pointer(task, solution, (GDestroyNotify)ldg_solution_free);
    else
        g_task_return_error(task, error);
}

static char *dup_name(const Job *job, LdgId id)
{
    const LdgItem *item = id ? ldg_document_locate(job->document, id, NULL) : NULL;
    return item ? ldg_item_dup_mention(item) : g_strdup("");
}

static char *dup_caption(const Job *job, const LdgSolution *solution)
{
    g_autofree char *marker = dup_name(job, job->finding.marker);
    g_autofree char *pickup = dup_name(job, job->finding.pickup);
    g_autofree char *order = ldg_solution_dup_order(solution);
    switch (job->finding.rule) {
    case LDG_RULE_TRAP:
        return g_strdup_printf(_("From where this ends, there is no way to “%s”"), marker);
    case LDG_RULE_LOCKED_KEY:
        return g_strdup_printf(_("Up to the door that “%s” lies behind"), marker);
    case LDG_RULE_SHORTCUT:
        return g_strdup_printf(_("To “%s” without “%s”"), marker, pickup);
    default:
        return order ? g_strdup_printf(_("To “%s”, by way of %s"), marker, order)
                     : g_strdup_printf(_("To “%s”"), marker);
    }
}

static void announce_failure(LdgBench *bench, const Job *job, const GError *error)
{
    g_autofree char *character = dup_name(job, job->finding.character);
    g_autofree char *marker = dup_name(job, job->finding.marker);
    g_autofree char *text =
        g_strdup_printf(_("No route for “%s” to “%s”: %s"), character, marker, error->message);
    ldg_bench_announce(bench, text);
}

static void on_done(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgBench *bench = LDG_BENCH(source);
    const Job *job = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgSolution) solution = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    LdgSession *session = ldg_bench_get_session(bench);
    if (ldg_session_get_document(session) != job->document) {
        ldg_bench_announce(bench, _("The level changed before the route was found"));
    } else if (!solution) {
        announce_failure(bench, job, error);
    } else {
        g_autofree char *caption = dup_caption(job, solution);
        LdgShownRoute route = {.character = job->finding.character,
                               .start = g_array_index(solution->track, LdgFrame, 0).position,
                               .runs = &g_array_index(solution->runs, LdgInputRun, 0),
                               .run_count = solution->runs->len,
                               .caption = caption};
        ldg_playtest_show(ldg_session_get_playtest(session), &route);
    }
}

static void end_search(void *cancellable)
{
    g_cancellable_cancel(cancellable);
    g_object_unref(cancellable);
}

void ldg_show_route(LdgBench *bench, const LdgFinding *finding)
{
    LdgSession *session = ldg_bench_get_session(bench);
    const LdgSurvey *earlier =
        ldg_surveyor_find_quest(ldg_session_get_surveyor(session), finding->character);
    Job *job = g_new(Job, 1);
    *job = (Job){ldg_document_ref(ldg_session_get_document(session)),
                 earlier ? ldg_survey_ref(earlier) : NULL, *finding};
    GCancellable *cancellable = g_cancellable_new();
    g_object_set_data_full(G_OBJECT(bench), SEARCH_KEY, cancellable, end_search);
    ldg_follow(ldg_bench_get_canvas(bench), "unrealize", g_cancellable_cancel, cancellable);
    g_autoptr(GTask) task = g_task_new(bench, cancellable, on_done, NULL);
    g_task_set_task_data(task, job, free_job);
    g_task_run_in_thread(task, work);
    ldg_bench_announce(bench, _("Finding the route…"));
}

void ldg_show_solution(LdgBench *bench)
{
    LdgSession *session = ldg_bench_get_session(bench);
    const LdgDocument *document = ldg_session_get_document(session);
    LdgIds selected = ldg_session_get_selected(session);
    LdgId watched = ldg_session_get_watched(session);
    const LdgItem *marker =
        selected.count == 1 ? ldg_document_locate(document, selected.ids[0], NULL) : NULL;
    if (!marker || marker->type != LDG_ITEM_MARKER)
        marker = ldg_choose_goal(document, watched);
    const LdgItem *character = marker ? ldg_choose_seeker(document, marker, watched) : NULL;
    if (!character) {
        ldg_bench_announce(bench, marker ? _("Place a character, to see its way there")
                                         : _("Select a marker, to see the way there"));
        return;
    }
    LdgFinding way = ldg_way_to_prove(character->id, marker->id);
    ldg_show_route(bench, &way);
}
