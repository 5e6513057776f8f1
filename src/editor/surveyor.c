#include "surveyor.h"

#include "edit.h"
#include "movement.h"
#include "proof.h"

/* After this long without an edit, only the latest document is of interest. */
#define PAUSE_MS 150
#define PROGRESS_STEPS 1000

/* The watched character's own survey, and the one to compare with. */
enum {
    OWN,
    OTHER,
    SIDE_COUNT
};

typedef struct {
    LdgDocument *document;
    LdgId character;
    bool follows_pickups;
    guint comparison;
    int side_count;
    LdgMovement movements[SIDE_COUNT];
    LdgSurvey *earlier[SIDE_COUNT];
    GCancellable *cancellable;
    gint progress; /* atomic, of PROGRESS_STEPS */

    LdgSurvey *made[SIDE_COUNT]; /* the thread's, until it ends */
    int side;
} Job;

struct _LdgSurveyor {
    GObject parent_instance;
    LdgDocument *document;
    LdgId watched;
    bool follows_pickups;
    char *kind;
    LdgMovement *movement;
    guint comparison; /* counts the choices of what to compare with */

    LdgSurvey *latest[SIDE_COUNT]; /* kept to build on, even when they are not lent */
    bool is_lent[SIDE_COUNT];
    GPtrArray *offered; /* or NULL */
    Job *job;           /* its task owns it */
    bool is_behind;     /* something has changed since the last job began */
    bool has_given_up;  /* on the last job, so the next must finish */
    guint pause_timer;
};

G_DEFINE_FINAL_TYPE(LdgSurveyor, ldg_surveyor, G_TYPE_OBJECT)

static void copy_surveys(LdgSurvey **to, LdgSurvey *const *from)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        g_clear_pointer(&to[side], ldg_survey_unref);
        to[side] = from && from[side] ? ldg_survey_ref(from[side]) : NULL;
    }
}

static void finalize(GObject *object)
{
    LdgSurveyor *self = LDG_SURVEYOR(object);
    g_clear_handle_id(&self->pause_timer, g_source_remove);
    copy_surveys(self->latest, NULL);
    g_clear_pointer(&self->offered, g_ptr_array_unref);
    ldg_document_unref(self->document);
    g_free(self->kind);
    g_free(self->movement);
    G_OBJECT_CLASS(ldg_surveyor_parent_class)->finalize(object);
}

static void ldg_surveyor_class_init(LdgSurveyorClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("surveyed", LDG_TYPE_SURVEYOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("changed", LDG_TYPE_SURVEYOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void ldg_surveyor_init(LdgSurveyor *self G_GNUC_UNUSED)
{
}

LdgSurveyor *ldg_surveyor_new(const LdgDocument *document)
{
    LdgSurveyor *self = g_object_new(LDG_TYPE_SURVEYOR, NULL);
    self->document = ldg_document_ref(document);
    return self;
}

/* ---- What is wanted ---- */

static const LdgItem *find_watched(LdgSurveyor *self)
{
    const LdgItem *item =
        self->watched ? ldg_document_locate(self->document, self->watched, NULL) : NULL;
    return item && item->type == LDG_ITEM_CHARACTER ? item : NULL;
}

static uint32_t find_kind(const LdgDocument *document, const char *name)
{
    for (uint32_t i = 0; name && i < document->kinds->len; i++)
        if (g_str_equal(((const LdgKind *)document->kinds->pdata[i])->name, name))
            return i;
    return LDG_NO_INDEX;
}

/* Gives the number of sides that have a movement. */
static int list_movements(LdgSurveyor *self, LdgMovement *movements)
{
    const LdgItem *character = find_watched(self);
    const LdgKind *kind = ldg_surveyor_get_compared_kind(self);
    if (!character)
        return 0;
    movements[OWN] = ldg_character_movement(self->document, character);
    if (!kind && !self->movement)
        return 1;
    movements[OTHER] = kind ? kind->movement : *self->movement;
    return 2;
}

/* Whether the next job can build on this one's graphs. */
static bool is_of_use(LdgSurveyor *self, const Job *job)
{
    LdgMovement movements[SIDE_COUNT];
    int count = list_movements(self, movements);
    if (job->follows_pickups && !self->follows_pickups)
        return false;
    for (int side = 0; side < job->side_count; side++)
        if (side >= count || ldg_movement_compare(&movements[side], &job->movements[side]) != 0)
            return false;
    return true;
}

/* ---- The thread ---- */

static void free_job(void *data)
{
    Job *job = data;
    ldg_document_unref(job->document);
    copy_surveys(job->earlier, NULL);
    copy_surveys(job->made, NULL);
    g_object_unref(job->cancellable);
    g_free(job);
}

static void note_progress(const char *stage G_GNUC_UNUSED, double fraction, void *data)
{
    Job *job = data;
    g_atomic_int_set(&job->progress,
                     (int)((job->side + fraction) * PROGRESS_STEPS / job->side_count));
}

static void run_job(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    Job *job = data;
    LdgProgress progress = {cancellable, note_progress, job};
    for (; job->side < job->side_count; job->side++) {
        LdgSurveyRequest request = {
            job->document,
            job->character,
            &job->movements[job->side],
            {job->side == OWN ? job->earlier[OWN] : job->made[OWN], job->earlier[OTHER]}};
        bool is_whole = job->side == OWN && job->follows_pickups;
        if (is_whole && ldg_survey_has_quest_of(job->earlier[OWN], job->document, job->character)) {
            job->made[OWN] = ldg_survey_ref(job->earlier[OWN]);
            continue;
        }
        job->made[job->side] =
            (is_whole ? ldg_survey_take_whole : ldg_survey_take)(&request, &progress, NULL);
        if (!job->made[job->side])
            break;
    }
    g_task_return_boolean(task, TRUE);
}

/* ---- Keeping up ---- */

static void catch_up(LdgSurveyor *self, bool has_news);

static bool was_cancelled(const Job *job)
{
    return g_cancellable_is_cancelled(job->cancellable);
}

static void take_surveys(LdgSurveyor *self, Job *job)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        self->is_lent[side] = job->made[side] && job->character == self->watched &&
                              (side == OWN || job->comparison == self->comparison);
        if (job->made[side]) {
            g_clear_pointer(&self->latest[side], ldg_survey_unref);
            self->latest[side] = g_steal_pointer(&job->made[side]);
        }
    }
}

static void on_job_ended(GObject *source, GAsyncResult *result G_GNUC_UNUSED,
                         void *data G_GNUC_UNUSED)
{
    LdgSurveyor *self = LDG_SURVEYOR(source);
    Job *job = g_steal_pointer(&self->job);
    g_clear_handle_id(&self->pause_timer, g_source_remove);
    if (!was_cancelled(job)) {
        self->has_given_up = false;
        take_surveys(self, job);
    }
    catch_up(self, !was_cancelled(job));
}

static void start_job(LdgSurveyor *self)
{
    Job *job = g_new0(Job, 1);
    job->document = ldg_document_ref(self->document);
    job->character = self->watched;
    job->follows_pickups = self->follows_pickups;
    job->comparison = self->comparison;
    job->side_count = list_movements(self, job->movements);
    job->cancellable = g_cancellable_new();
    LdgSurvey *earlier[] = {self->follows_pickups
                                ? (LdgSurvey *)ldg_surveyor_find_quest(self, self->watched)
                                : self->latest[OWN],
                            self->latest[OTHER]};
    copy_surveys(job->earlier, earlier);
    self->job = job;
    self->is_behind = false;
    g_autoptr(GTask) task = g_task_new(self, job->cancellable, on_job_ended, NULL);
    g_task_set_task_data(task, job, free_job);
    g_task_run_in_thread(task, run_job);
}

/* Stops lending what is no longer asked for, and starts a job if one is due. */
static void catch_up(LdgSurveyor *self, bool has_news)
{
    LdgMovement movements[SIDE_COUNT];
    int count = list_movements(self, movements);
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (self->is_lent[side] &&
            (side >= count || self->latest[side]->character->id != self->watched)) {
            self->is_lent[side] = false;
            has_news = true;
        }
    }
    if (count > 0 && self->is_behind && !self->job)
        start_job(self);
    if (has_news)
        g_signal_emit_by_name(self, "surveyed");
    g_signal_emit_by_name(self, "changed");
}

static gboolean on_pause(void *surveyor)
{
    LdgSurveyor *self = surveyor;
    self->pause_timer = 0;
    self->has_given_up = true;
    g_cancellable_cancel(self->job->cancellable);
    return G_SOURCE_REMOVE;
}

/* A job that is of no more use ends at once if it was for another question. If edits have overtaken
 * it, it ends only when they pause, and never twice running, so that results keep coming. */
static void note_change(LdgSurveyor *self, bool is_another_question, bool has_news)
{
    self->is_behind = true;
    g_clear_handle_id(&self->pause_timer, g_source_remove);
    if (self->job && !is_of_use(self, self->job)) {
        if (is_another_question || !find_watched(self))
            g_cancellable_cancel(self->job->cancellable);
        else if (!self->has_given_up)
            self->pause_timer = g_timeout_add(PAUSE_MS, on_pause, self);
    }
    catch_up(self, has_news);
}

static void follow_renamed_kind(LdgSurveyor *self, const LdgDocument *document)
{
    uint32_t index = find_kind(self->document, self->kind);
    if (index != LDG_NO_INDEX && find_kind(document, self->kind) == LDG_NO_INDEX &&
        document->kinds->len == self->document->kinds->len) {
        g_free(self->kind);
        self->kind = g_strdup(((const LdgKind *)document->kinds->pdata[index])->name);
    }
}

void ldg_surveyor_set_document(LdgSurveyor *self, const LdgDocument *document)
{
    if (document == self->document)
        return;
    follow_renamed_kind(self, document);
    ldg_document_unref(self->document);
    self->document = ldg_document_ref(document);
    if (self->watched)
        note_change(self, false, false);
}

void ldg_surveyor_watch(LdgSurveyor *self, LdgId character)
{
    if (character == self->watched)
        return;
    self->watched = character;
    const LdgItem *item = find_watched(self);
    self->follows_pickups = item && ldg_character_may_quest(self->document, item);
    note_change(self, true, false);
}

void ldg_surveyor_follow_pickups(LdgSurveyor *self, bool follows)
{
    if (follows == self->follows_pickups)
        return;
    self->follows_pickups = follows;
    note_change(self, true, false);
}

/* The last comparison would pass for the new one. */
static void note_other_comparison(LdgSurveyor *self)
{
    bool was_lent = self->is_lent[OTHER];
    self->is_lent[OTHER] = false;
    self->comparison++;
    note_change(self, true, was_lent);
}

void ldg_surveyor_compare_kind(LdgSurveyor *self, const char *kind)
{
    if (!self->movement && g_strcmp0(kind, self->kind) == 0)
        return;
    char *name = g_strdup(kind);
    g_clear_pointer(&self->movement, g_free);
    g_free(self->kind);
    self->kind = name;
    note_other_comparison(self);
}

void ldg_surveyor_compare_movement(LdgSurveyor *self, const LdgMovement *movement)
{
    bool is_adjusted = movement && self->movement;
    if (is_adjusted ? ldg_movement_compare(movement, self->movement) == 0
                    : !movement && !self->movement && !self->kind)
        return;
    g_clear_pointer(&self->kind, g_free);
    g_free(self->movement);
    self->movement = g_memdup2(movement, sizeof *movement);
    if (is_adjusted)
        note_change(self, false, false);
    else
        note_other_comparison(self);
}

void ldg_surveyor_offer(LdgSurveyor *self, GPtrArray *surveys)
{
    g_ptr_array_ref(surveys);
    g_clear_pointer(&self->offered, g_ptr_array_unref);
    self->offered = surveys;
}

/* ---- Getters ---- */

const LdgSurvey *ldg_surveyor_find_quest(LdgSurveyor *self, LdgId character)
{
    const LdgSurvey *best = self->latest[OWN];
    bool is_apt = best && best->quest && best->character->id == character;
    for (guint i = 0; self->offered && i < self->offered->len; i++) {
        const LdgSurvey *offer = self->offered->pdata[i];
        if (ldg_survey_has_quest_of(offer, is_apt ? self->document : offer->document, character))
            best = offer;
    }
    return best;
}

LdgId ldg_surveyor_get_watched(LdgSurveyor *self)
{
    return find_watched(self) ? self->watched : 0;
}

bool ldg_surveyor_follows_pickups(LdgSurveyor *self)
{
    return self->follows_pickups;
}

const LdgKind *ldg_surveyor_get_compared_kind(LdgSurveyor *self)
{
    uint32_t index = find_kind(self->document, self->kind);
    return index == LDG_NO_INDEX ? NULL : self->document->kinds->pdata[index];
}

const LdgSurvey *ldg_surveyor_get_survey(LdgSurveyor *self)
{
    return self->is_lent[OWN] ? self->latest[OWN] : NULL;
}

const LdgSurvey *ldg_surveyor_get_comparison(LdgSurveyor *self)
{
    return self->is_lent[OTHER] ? self->latest[OTHER] : NULL;
}

bool ldg_surveyor_is_busy(LdgSurveyor *self)
{
    return self->job && find_watched(self);
}

double ldg_surveyor_get_progress(LdgSurveyor *self)
{
    return self->job ? (double)g_atomic_int_get(&self->job->progress) / PROGRESS_STEPS : 1;
}
