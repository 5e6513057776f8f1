/* A GIF that is being recorded on a thread. */
#ifndef LDG_RECORDING_JOB_H
#define LDG_RECORDING_JOB_H

#include "revision.h"
#include "storyboard.h"

#include <gio/gio.h>

typedef struct LdgRecordingJob LdgRecordingJob;

/* The storyboard is of the revision's level. The callback comes even for a job that was dropped. */
LdgRecordingJob *ldg_recording_job_start(LdgRevision *revision, const LdgStoryboard *storyboard,
                                         const char *path, GObject *source,
                                         GAsyncReadyCallback callback);

/* Cancels it if it has not ended, and gives up the caller's hold on it. */
void ldg_recording_job_drop(LdgRecordingJob *job);

double ldg_recording_job_get_fraction(LdgRecordingJob *job);

/* A line that tells what was written. For a job that was dropped, it is G_IO_ERROR_CANCELLED. */
char *ldg_recording_job_finish(GAsyncResult *result, GError **error);

#endif
