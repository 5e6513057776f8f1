/* One search for patrols, on a thread. */
#ifndef LDG_PATROL_JOB_H
#define LDG_PATROL_JOB_H

#include "patrols.h"

typedef struct LdgPatrolJob LdgPatrolJob;

/* See ldg_document_make_patrols_from(). */
typedef struct {
    const LdgDocument *document;
    LdgId character;
    LdgPatrolsMode mode;
    const LdgSurvey *earlier;
} LdgPatrolRequest;

/* The callback always comes, with `source` as its object. */
LdgPatrolJob *ldg_patrol_job_start(const LdgPatrolRequest *request, GObject *source,
                                   GAsyncReadyCallback callback);
const LdgPatrolRequest *ldg_patrol_job_get_request(const LdgPatrolJob *job);

/* Cancels the job if it has not ended, and lets go of it. */
void ldg_patrol_job_drop(LdgPatrolJob *job);

/* What it is doing, as plain text, and how far it is, from 0 to 1. */
char *ldg_patrol_job_dup_stage(LdgPatrolJob *job, double *fraction);

/* The document with the laps, which is the one it started from if nothing changed, and its
 * LdgPatrolReport. For a job that was dropped, even after its thread ended, the error is
 * G_IO_ERROR_CANCELLED. */
LdgDocument *ldg_patrol_job_finish(GAsyncResult *result, GArray **reports, GError **error);

#endif
