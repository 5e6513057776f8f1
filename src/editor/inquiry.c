#include "inquiry.h"

struct _LdgInquiry {
    GObject parent;
    LdgSurvey *survey; /* and `point`: the question */
    LdgPoint point;
    LdgExplanation *explanation;
    LdgRemedy remedy;
    bool is_explained, has_remedy; /* for this question */
    GCancellable *running;         /* of the one job at a time, or NULL */
};

G_DEFINE_FINAL_TYPE(LdgInquiry, ldg_inquiry, G_TYPE_OBJECT)

static guint changed_signal;

/* It finds the explanation if it is given none, and otherwise the remedy. */
typedef struct {
    LdgSurvey *survey;
    LdgPoint point;
    LdgExplanation *explanation;
    LdgRemedy remedy;
} Job;

static void free_job(void *data)
{
    Job *job = data;
    ldg_survey_unref(job->survey);
    g_clear_pointer(&job->explanation, ldg_explanation_unref);
    g_free(job);
}

static void work(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    Job *job = data;
    LdgProgress progress = {.cancellable = cancellable};
    int64_t budget = LDG_QUESTION_WORK;
    if (job->explanation)
        job->remedy = ldg_explanation_find_remedy(job->explanation, &budget, &progress);
    else
        job->explanation = ldg_explain(job->survey, job->point, &progress);
    g_task_return_boolean(task, TRUE);
}

static void go_on(LdgInquiry *self);

static void on_done(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgInquiry *self = LDG_INQUIRY(source);
    Job *job = g_task_get_task_data(G_TASK(result));
    bool is_wanted = g_task_propagate_boolean(G_TASK(result), NULL);
    g_clear_object(&self->running);
    if (is_wanted && self->is_explained) {
        self->remedy = job->remedy;
        self->has_remedy = true;
    } else if (is_wanted) {
        g_clear_pointer(&self->explanation, ldg_explanation_unref);
        self->explanation = g_steal_pointer(&job->explanation);
        self->is_explained = true;
    }
    go_on(self);
    if (is_wanted)
        g_signal_emit(self, changed_signal, 0);
}

static void go_on(LdgInquiry *self)
{
    if (self->running || !self->survey || self->has_remedy ||
        (self->is_explained && !self->explanation->miss))
        return;
    Job *job = g_new0(Job, 1);
    job->survey = ldg_survey_ref(self->survey);
    job->point = self->point;
    job->explanation = self->is_explained ? ldg_explanation_ref(self->explanation) : NULL;
    self->running = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->running, on_done, NULL);
    g_task_set_task_data(task, job, free_job);
    g_task_run_in_thread(task, work);
}

void ldg_inquiry_ask(LdgInquiry *self, const LdgSurvey *survey, LdgPoint point)
{
    if (survey && !survey->reach)
        survey = NULL;
    if (survey == self->survey && ldg_point_equal(point, self->point))
        return;
    LdgSurvey *kept = survey ? ldg_survey_ref(survey) : NULL;
    g_clear_pointer(&self->survey, ldg_survey_unref);
    self->survey = kept;
    self->point = point;
    self->is_explained = self->has_remedy = false;
    if (!survey)
        g_clear_pointer(&self->explanation, ldg_explanation_unref);
    g_cancellable_cancel(self->running);
    go_on(self);
}

const LdgExplanation *ldg_inquiry_get_explanation(LdgInquiry *self)
{
    return self->explanation;
}

const LdgRemedy *ldg_inquiry_get_remedy(LdgInquiry *self)
{
    return self->has_remedy ? &self->remedy : NULL;
}

LdgInquiry *ldg_inquiry_new(void)
{
    return g_object_new(LDG_TYPE_INQUIRY, NULL);
}

static void finalize(GObject *object)
{
    ldg_inquiry_ask(LDG_INQUIRY(object), NULL, (LdgPoint){0, 0});
    G_OBJECT_CLASS(ldg_inquiry_parent_class)->finalize(object);
}

static void ldg_inquiry_class_init(LdgInquiryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = g_signal_new("changed", LDG_TYPE_INQUIRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void ldg_inquiry_init(LdgInquiry *self G_GNUC_UNUSED)
{
}
