/* Where work on a thread has got to, for the window to read. */
#ifndef LDG_JOB_STAGE_H
#define LDG_JOB_STAGE_H

#include <glib.h>

typedef struct {
    GMutex mutex; /* guards the rest */
    char *text;
    double fraction;
} LdgJobStage;

void ldg_job_stage_init(LdgJobStage *stage);
void ldg_job_stage_clear(LdgJobStage *stage);

/* An LdgProgress's `report`, whose data is an LdgJobStage. */
void ldg_job_stage_note(const char *text, double fraction, void *stage);

/* Empty until the first report. */
char *ldg_job_stage_dup(LdgJobStage *stage, double *fraction);

#endif
