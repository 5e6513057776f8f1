#include "export_job.h"

#include "draw_snapshot.h"
#include "job_stage.h"

struct LdgExportJob {
    LdgDocument *document;
    char *source;
    LdgExportSettings settings;
    bool force;
    LdgParcelCache *cache;
    GCancellable *cancellable;
    LdgJobStage stage;
};

LdgExportJob *ldg_export_job_new(const LdgDocument *document, const char *source,
                                 const LdgExportSettings *settings, bool force)
{
    LdgExportJob *job = g_atomic_rc_box_new(LdgExportJob);
    *job = (LdgExportJob){.document = ldg_document_ref(document),
                          .source = g_strdup(source),
                          .settings = ldg_export_settings_copy(settings),
                          .force = force,
                          .cancellable = g_cancellable_new()};
    ldg_job_stage_init(&job->stage);
    return job;
}

static void clear_job(void *data)
{
    LdgExportJob *job = data;
    ldg_job_stage_clear(&job->stage);
    g_object_unref(job->cancellable);
    ldg_export_settings_clear(&job->settings);
    g_free(job->source);
    ldg_document_unref(job->document);
}

static void release_job(void *job)
{
    g_atomic_rc_box_release_full(job, clear_job);
}

void ldg_export_job_cancel(LdgExportJob *job)
{
    g_cancellable_cancel(job->cancellable);
}

void ldg_export_job_drop(LdgExportJob *job)
{
    ldg_export_job_cancel(job);
    release_job(job);
}

static void run(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    LdgExportJob *job = data;
    const LdgExportSettings *settings = &job->settings;
    LdgExportOptions options = {settings->writer, job->source,       job->force,
                                settings->paths,  ldg_draw_snapshot, job->cache};
    LdgProgress progress = {cancellable, ldg_job_stage_note, &job->stage};
    GError *error = NULL;
    LdgExportReport *report =
        ldg_export_to_folder(job->document, settings->folder, &options, &progress, &error);
    if (report)
        g_task_return_pointer(task, report, (GDestroyNotify)ldg_export_report_free);
    else
        g_task_return_error(task, error);
}

void ldg_export_job_start(LdgExportJob *job, LdgParcelCache *cache, GAsyncReadyCallback callback,
                          void *data)
{
    job->cache = cache;
    g_autoptr(GTask) task = g_task_new(NULL, job->cancellable, callback, data);
    g_task_set_check_cancellable(task, FALSE);
    g_task_set_task_data(task, g_atomic_rc_box_acquire(job), release_job);
    g_task_run_in_thread(task, run);
}

bool ldg_export_jobs_coincide(const LdgExportJob *one, const LdgExportJob *other)
{
    return one->settings.writer == other->settings.writer &&
           g_str_equal(one->settings.folder, other->settings.folder) &&
           g_strcmp0(one->source, other->source) == 0;
}

char *ldg_export_job_dup_stage(LdgExportJob *job, double *fraction)
{
    return ldg_job_stage_dup(&job->stage, fraction);
}

LdgExportReport *ldg_export_job_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
