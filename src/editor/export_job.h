/* One export, on a thread. */
#ifndef LDG_EXPORT_JOB_H
#define LDG_EXPORT_JOB_H

#include "export.h"
#include "export_settings.h"

typedef struct LdgExportJob LdgExportJob;

/* It keeps what it is given. `source` is the level's file, or NULL. */
LdgExportJob *ldg_export_job_new(const LdgDocument *document, const char *source,
                                 const LdgExportSettings *settings, bool force);

/* Cancels the job if it has not ended, and lets go of it. */
void ldg_export_job_drop(LdgExportJob *job);

/* The callback always comes, and only when the thread is done with the disk and with `cache`. */
void ldg_export_job_start(LdgExportJob *job, LdgParcelCache *cache, GAsyncReadyCallback callback,
                          void *data);
void ldg_export_job_cancel(LdgExportJob *job);

/* Whether the two write one file. */
bool ldg_export_jobs_coincide(const LdgExportJob *one, const LdgExportJob *other);

/* What it is doing, as plain text, and how far it is, from 0 to 1. */
char *ldg_export_job_dup_stage(LdgExportJob *job, double *fraction);

/* One that was cancelled too late gives its report. */
LdgExportReport *ldg_export_job_finish(GAsyncResult *result, GError **error);

#endif
