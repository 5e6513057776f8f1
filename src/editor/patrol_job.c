#include "patrol_job.h"

struct LdgPatrolJob {
    LdgRevision *revision;
    LdgId character;
    LdgPatrolsMode mode;
    GCancellable *cancellable;
    GArray *reports; /* the thread's, until it ends */

    GMutex mutex; /* guards the rest */
    char *stage;
    double fraction;
};

static void clear_job(void *data)
{
    LdgPatrolJob *job = data;
    ldg_revision_unref(job->revision);
    g_object_unref(job->cancellable);
    g_clear_pointer(&job->reports, g_array_unref);
    g_mutex_clear(&job->mutex);
    g_free(job->stage);
}

static void release_job(void *job)
{
    g_atomic_rc_box_release_full(job, clear_job);
}

static void note_progress(const char *stage, double fraction, void *data)
{
    LdgPatrolJob *job = data;
    g_mutex_lock(&job->mutex);
    g_free(job->stage);
    job->stage = g_strdup(stage);
    job->fraction = fraction;
    g_mutex_unlock(&job->mutex);
}

static LdgRevision *search(LdgPatrolJob *job, GError **error)
{
    LdgProgress progress = {job->cancellable, note_progress, job};
    g_autoptr(LdgDocument) document = ldg_document_make_patrols(
        job->revision->document, job->character, job->mode, &progress, &job->reports, error);
    if (!document)
        return NULL;
    if (document == job->revision->document)
        return ldg_revision_ref(job->revision);
    return ldg_revision_new(document, job->revision->pictures, error);
}

static void run(GTask *task, void *source G_GNUC_UNUSED, void *job,
                GCancellable *cancellable G_GNUC_UNUSED)
{
    GError *error = NULL;
    LdgRevision *revision = search(job, &error);
    if (revision)
        g_task_return_pointer(task, revision, (GDestroyNotify)ldg_revision_unref);
    else
        g_task_return_error(task, error);
}

LdgPatrolJob *ldg_patrol_job_start(LdgRevision *revision, LdgId character, LdgPatrolsMode mode,
                                   GObject *source, GAsyncReadyCallback callback)
{
    LdgPatrolJob *job = g_atomic_rc_box_new0(LdgPatrolJob);
    job->revision = ldg_revision_ref(revision);
    job->character = character;
    job->mode = mode;
    job->cancellable = g_cancellable_new();
    job->stage = g_strdup("");
    g_mutex_init(&job->mutex);

    g_autoptr(GTask) task = g_task_new(source, job->cancellable, callback, NULL);
    g_task_set_task_data(task, g_atomic_rc_box_acquire(job), release_job);
    g_task_run_in_thread(task, run);
    return job;
}

void ldg_patrol_job_drop(LdgPatrolJob *job)
{
    g_cancellable_cancel(job->cancellable);
    release_job(job);
}

char *ldg_patrol_job_dup_stage(LdgPatrolJob *job, double *fraction)
{
    g_mutex_lock(&job->mutex);
    char *stage = g_strdup(job->stage);
    *fraction = job->fraction;
    g_mutex_unlock(&job->mutex);
    return stage;
}

LdgRevision *ldg_patrol_job_finish(GAsyncResult *result, GArray **reports, GError **error)
{
    LdgPatrolJob *job = g_task_get_task_data(G_TASK(result));
    LdgRevision *revision = g_task_propagate_pointer(G_TASK(result), error);
    *reports = revision ? g_steal_pointer(&job->reports) : NULL;
    return revision;
}
