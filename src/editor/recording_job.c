#include "recording_job.h"

#include "compile.h"
#include "messages.h"
#include "recording.h"

#include <glib/gstdio.h>

#define WHOLE 1000

struct LdgRecordingJob {
    LdgRevision *revision;
    LdgStoryboard storyboard;
    char *path;
    GCancellable *cancellable;
    int done; /* atomic, of WHOLE */
};

static void clear_job(void *data)
{
    LdgRecordingJob *job = data;
    ldg_revision_unref(job->revision);
    g_free(job->path);
    g_object_unref(job->cancellable);
}

static void release_job(void *job)
{
    g_atomic_rc_box_release_full(job, clear_job);
}

static void note_progress(const char *stage G_GNUC_UNUSED, double fraction, void *job)
{
    g_atomic_int_set(&((LdgRecordingJob *)job)->done, (int)(fraction * WHOLE));
}

static char *describe_file(const char *path)
{
    GStatBuf file;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *size = g_format_size(g_stat(path, &file) == 0 ? (guint64)file.st_size : 0);
    /* Translators: a file's name and its size. */
    return g_strdup_printf(_("Recorded “%s”, %s"), name, size);
}

/* The storyboard was planned on the revision's level, which lacks coats. */
static bool record(const LdgRecordingJob *job, LdgProgress *progress, GError **error)
{
    g_autoptr(LdgLevel) level = ldg_document_compile(job->revision->document, error);
    if (!level)
        return false;
    LdgStoryboard storyboard = job->storyboard;
    storyboard.level = level;
    if (storyboard.request.character)
        storyboard.request.character =
            &ldg_level_contents(level)
                 ->characters[storyboard.request.character - job->revision->contents->characters];
    return ldg_record_gif(&storyboard, job->revision->pictures, job->path, progress, error);
}

static void run(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    LdgRecordingJob *job = data;
    GError *error = NULL;
    LdgProgress progress = {cancellable, note_progress, job};
    if (record(job, &progress, &error))
        g_task_return_pointer(task, describe_file(job->path), g_free);
    else
        g_task_return_error(task, error);
}

LdgRecordingJob *ldg_recording_job_start(LdgRevision *revision, const LdgStoryboard *storyboard,
                                         const char *path, GObject *source,
                                         GAsyncReadyCallback callback)
{
    LdgRecordingJob *job = g_atomic_rc_box_new(LdgRecordingJob);
    *job = (LdgRecordingJob){ldg_revision_ref(revision), *storyboard, g_strdup(path),
                             g_cancellable_new(), 0};
    g_autoptr(GTask) task = g_task_new(source, job->cancellable, callback, NULL);
    g_task_set_task_data(task, g_atomic_rc_box_acquire(job), release_job);
    g_task_run_in_thread(task, run);
    return job;
}

void ldg_recording_job_drop(LdgRecordingJob *job)
{
    g_cancellable_cancel(job->cancellable);
    release_job(job);
}

double ldg_recording_job_get_fraction(LdgRecordingJob *job)
{
    return (double)g_atomic_int_get(&job->done) / WHOLE;
}

char *ldg_recording_job_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
