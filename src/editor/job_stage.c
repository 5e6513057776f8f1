#include "job_stage.h"

void ldg_job_stage_init(LdgJobStage *stage)
{
    g_mutex_init(&stage->mutex);
    stage->text = g_strdup("");
    stage->fraction = 0;
}

void ldg_job_stage_clear(LdgJobStage *stage)
{
    g_mutex_clear(&stage->mutex);
    g_free(stage->text);
}

void ldg_job_stage_note(const char *text, double fraction, void *stage)
{
    LdgJobStage *self = stage;
    g_mutex_lock(&self->mutex);
    g_free(self->text);
    self->text = g_strdup(text);
    self->fraction = fraction;
    g_mutex_unlock(&self->mutex);
}

char *ldg_job_stage_dup(LdgJobStage *stage, double *fraction)
{
    g_mutex_lock(&stage->mutex);
    char *text = g_strdup(stage->text);
    *fraction = stage->fraction;
    g_mutex_unlock(&stage->mutex);
    return text;
}
