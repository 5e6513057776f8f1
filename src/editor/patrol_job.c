#include "patrol_job.h"

#include "job_stage.h"

struct LdgPatrolJob {
    LdgPatrolRequest request;
    GCancellable *cancellable;
    GArray *reports; /* the thread's, until it ends */
    LdgJobStage stage;
};

static void clear_job(void *data)
{
    LdgPatrolJob *job = data;
    ldg_document_unref((LdgDocument *)job->request.document);
    if (job->request.earlier)
        ldg_survey_unref((LdgSurvey *)job->request.earlier);
    g_object_unref(job->cancellable);
    g_clear_pointer(&job->reports, g_array_unref);
    ldg_job_stage_clear(&job->stage);
}

static void release_job(void *job)
{
    g_atomic_rc_box_release_full(job, clear_job);
}

static void run(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    LdgPatrolJob *job = data;
    GError *error = NULL;
    LdgProgress progress = {cancellable, ldg_job_stage_note, &job->stage};
    LdgDocument *document = ldg_document_make_patrols_from(
        job->request.document, job->request.earlier, job->request.character, job->request.mode,
        &progress, &job->reports, &error);
    if (document)
        g_task_return_pointer(task, document, (GDestroyNotify)ldg_document_unref);
    else
        g_task_return_error(task, error);
}

LdgPatrolJob *ldg_patrol_job_start(const LdgPatrolRequest *request, GObject *source,
                                   GAsyncReadyCallback callback)
{
    LdgPatrolJob *job = g_atomic_rc_box_new0(LdgPatrolJob);
    job->request = *request;
    ldg_document_ref(request->document);
    if (request->earlier)
        ldg_survey_ref(request->earlier);
    job->cancellable = g_cancellable_new();
    ldg_job_stage_init(&job->stage);

    g_autoptr(GTask) task = g_task_new(source, job->cancellable, callback, NULL);
    g_task_set_task_data(task, g_atomic_rc_box_acquire(job), release_job);
    g_task_run_in_thread(task, run);
    return job;
}

const LdgPatrolRequest *ldg_patrol_job_get_request(const LdgPatrolJob *job)
{
    return &job->request;
}

void ldg_patrol_job_drop(LdgPatrolJob *job)
{
    g_cancellable_cancel(job->cancellable);
    release_job(job);
}

char *ldg_patrol_job_dup_stage(LdgPatrolJob *job, double *fraction)
{
    return ldg_job_stage_dup(&job->stage, fraction);
}

LdgDocument *ldg_patrol_job_finish(GAsyncResult *result, GArray **reports, GError **error)
{
    LdgPatrolJob *job = g_task_get_task_data(G_TASK(result));
    LdgDocument *document = g_task_propagate_pointer(G_TASK(result), error);
    *reports = document ? g_steal_pointer(&job->reports) : NULL;
    return document;
}
