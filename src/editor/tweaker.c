#include "tweaker.h"

#include "follow.h"
#include "messages.h"
#include "patrol_words.h"
#include "session_private.h"

typedef struct {
    LdgTweakRequest asked; /* with its own copies */
    LdgTweak tweak;        /* as prepared */
} Request;

/* What a thread works on. */
typedef struct {
    LdgPatrolChange change;
    LdgPatrolResult result;
} Run;

struct _LdgTweaker {
    GObject parent_instance;
    LdgSession *session;

    GQueue requests;       /* the first is being worked on, if any is */
    GCancellable *running; /* while it is */
    GTask *ended;          /* its work, until no gesture is in the way */
    LdgSurvey *survey;     /* the last that was taken */
    bool is_stepping;

    LdgTrial *trial;
    bool is_trial_kept; /* the level has its lap */
    LdgTryReport report;
    LdgId character; /* whose stop is chosen */
    uint32_t stop;
};

G_DEFINE_FINAL_TYPE(LdgTweaker, ldg_tweaker, G_TYPE_OBJECT)

static void go_on(LdgTweaker *self);

static void tell(LdgTweaker *self)
{
    g_signal_emit_by_name(self, "changed");
}

static const LdgDocument *kept(LdgTweaker *self)
{
    return ldg_session_get_kept_document(self->session);
}

/* ---- What is shown ---- */

static void set_trial(LdgTweaker *self, const LdgTrial *trial, bool is_kept)
{
    LdgTrial *before = self->trial;
    self->trial = trial ? ldg_trial_ref(trial) : NULL;
    self->is_trial_kept = trial && is_kept;
    g_clear_pointer(&before, ldg_trial_unref);
}

static void clear_report(LdgTweaker *self)
{
    g_free(self->report.refusal);
    self->report = (LdgTryReport){.note.stop = LDG_NO_INDEX};
}

const LdgTrial *ldg_tweaker_get_trial(LdgTweaker *self)
{
    return self->trial;
}

void ldg_tweaker_show_trial(LdgTweaker *self, const LdgTrial *trial)
{
    if (trial == self->trial || (!trial && self->is_trial_kept))
        return;
    set_trial(self, trial, false);
    tell(self);
}

const LdgTryReport *ldg_tweaker_get_report(LdgTweaker *self)
{
    return &self->report;
}

const LdgItem *ldg_tweaker_get_character(LdgTweaker *self)
{
    LdgId id = ldg_session_get_watched(self->session);
    const LdgItem *item = id ? ldg_document_locate(kept(self), id, NULL) : NULL;
    return item && item->character->patrol.enabled ? item : NULL;
}

static uint32_t count_stops(const LdgItem *character)
{
    const LdgLap *lap = character ? character->character->patrol.lap : NULL;
    return lap ? lap->stop_count : 0;
}

uint32_t ldg_tweaker_get_stop(LdgTweaker *self)
{
    const LdgItem *character = ldg_tweaker_get_character(self);
    return self->stop < count_stops(character) && character->id == self->character ? self->stop
                                                                                   : LDG_NO_INDEX;
}

void ldg_tweaker_choose_stop(LdgTweaker *self, uint32_t stop)
{
    if (stop == ldg_tweaker_get_stop(self))
        return;
    self->character = ldg_session_get_watched(self->session);
    self->stop = stop;
    tell(self);
}

/* ---- Requests ---- */

static Request *new_request(const LdgTweakRequest *asked)
{
    Request *request = g_new0(Request, 1);
    request->asked = *asked;
    request->asked.characters.ids =
        g_memdup2(asked->characters.ids, asked->characters.count * sizeof(LdgId));
    request->asked.tweak.text = g_strdup(asked->tweak.text);
    request->asked.name = g_strdup(asked->name);
    request->asked.key = g_strdup(asked->key);
    return request;
}

static void free_request(void *data)
{
    LdgTweakRequest *asked = &((Request *)data)->asked;
    if (asked->free_data)
        asked->free_data(asked->data);
    g_free((void *)asked->characters.ids);
    g_free((void *)asked->tweak.text);
    g_free((void *)asked->name);
    g_free((void *)asked->key);
    g_free(data);
}

static bool has_begun(LdgTweaker *self, const GList *link)
{
    return link == self->requests.head && (self->running || self->ended);
}

static void drop_request(LdgTweaker *self, GList *link)
{
    if (has_begun(self, link)) {
        g_cancellable_cancel(self->running);
        g_clear_object(&self->running);
        g_clear_object(&self->ended);
    }
    free_request(link->data);
    g_queue_delete_link(&self->requests, link);
}

bool ldg_tweaker_is_busy(LdgTweaker *self)
{
    for (const GList *link = self->requests.head; link; link = link->next)
        if (((Request *)link->data)->asked.name)
            return true;
    return false;
}

static void drop_tries(LdgTweaker *self)
{
    for (GList *link = self->requests.head, *next; link; link = next) {
        next = link->next;
        if (!((Request *)link->data)->asked.name)
            drop_request(self, link);
    }
    clear_report(self);
}

/* A try that has begun is let finish, or a quick drag would never show a lap. */
void ldg_tweaker_ask(LdgTweaker *self, const LdgTweakRequest *request)
{
    if (request->name)
        drop_tries(self);
    GList *last = self->requests.tail;
    const LdgTweakRequest *before = last ? &((Request *)last->data)->asked : NULL;
    if (before && !has_begun(self, last) &&
        (!before->name || (request->joins && g_strcmp0(before->key, request->key) == 0)))
        drop_request(self, last);
    g_queue_push_tail(&self->requests, new_request(request));
    go_on(self);
    if (request->name)
        tell(self);
}

const char *ldg_tweak_name(LdgTweakKind kind)
{
    static const char *const names[] = {
        [LDG_TWEAK_MOVE_STOP] = N_("Move Stop"),
        [LDG_TWEAK_ADD_STOP] = N_("Add Stop"),
        [LDG_TWEAK_REORDER_STOP] = N_("Reorder Stops"),
        [LDG_TWEAK_PIN_STOP] = N_("Pin Stop"),
        [LDG_TWEAK_SET_WAIT] = N_("Change Wait"),
        [LDG_TWEAK_SET_FACING] = N_("Change Facing"),
        [LDG_TWEAK_SET_CLIP] = N_("Change Clip"),
        [LDG_TWEAK_SET_EVENT] = N_("Change Event"),
        [LDG_TWEAK_SET_GAIT] = N_("Change Gait"),
        [LDG_TWEAK_UNPIN_STOP] = N_("Unpin Stop"),
        [LDG_TWEAK_DELETE_STOP] = N_("Delete Stop"),
        [LDG_TWEAK_BAN_LINK] = N_("Ban Link"),
        [LDG_TWEAK_PREFER_LINK] = N_("Prefer Link"),
        [LDG_TWEAK_FORGET_LINK] = N_("Reset Link"),
        [LDG_TWEAK_REPAIR] = N_("Repair Patrol"),
        [LDG_TWEAK_GENERATE] = N_("Generate Patrol"),
    };
    return _(names[kind]);
}

void ldg_tweaker_tweak(LdgTweaker *self, LdgTweak tweak)
{
    LdgId id = ldg_session_get_watched(self->session);
    g_autofree char *key =
        tweak.kind == LDG_TWEAK_SET_WAIT ? g_strdup_printf("wait %u", tweak.stop) : NULL;
    ldg_tweaker_ask(self, &(LdgTweakRequest){.characters = {&id, 1},
                                             .tweak = tweak,
                                             .name = ldg_tweak_name(tweak.kind),
                                             .key = key,
                                             .joins = key != NULL});
}

void ldg_tweaker_stop_trying(LdgTweaker *self)
{
    drop_tries(self);
    if (!self->is_trial_kept && !ldg_tweaker_is_busy(self))
        set_trial(self, NULL, false);
    go_on(self);
    tell(self);
}

bool ldg_tweaker_cancel(LdgTweaker *self)
{
    bool was_busy = ldg_tweaker_is_busy(self);
    while (self->requests.head)
        drop_request(self, self->requests.head);
    ldg_tweaker_stop_trying(self);
    return was_busy;
}

/* ---- Taking a result ---- */

static void fail(LdgTweaker *self, const Request *request, const GError *error, bool is_refused)
{
    g_autofree char *cause = g_utf8_make_valid(error->message, -1);
    g_autoptr(GError) notice = g_error_new(
        error->domain, error->code, is_refused ? _("Not changed: %s") : _("No lap yet: %s"), cause);
    g_signal_emit_by_name(self->session, "refused", notice);
    g_signal_emit_by_name(self, "failed", request->asked.key, notice->message);
}

/* The choice stays with its stop, unless the user has made another meanwhile. */
static void follow_stop(LdgTweaker *self, const LdgTweak *tweak, const LdgPatrolResult *result)
{
    if (!result->trial)
        return;
    bool is_of_stop = tweak->kind <= LDG_TWEAK_DELETE_STOP;
    bool keeps_order = tweak->kind >= LDG_TWEAK_PIN_STOP && tweak->kind <= LDG_TWEAK_UNPIN_STOP;
    if (keeps_order && tweak->stop != self->stop)
        return;
    self->character = result->trial->character->id;
    self->stop = is_of_stop ? result->note.stop : LDG_NO_INDEX;
}

static void step_to(LdgTweaker *self, const LdgDocument *document, const char *name,
                    const char *key)
{
    self->is_stepping = true;
    ldg_session_add_step(self->session, document, name, key);
    self->is_stepping = false;
}

static void take_step(LdgTweaker *self, const Request *request, const LdgPatrolResult *result)
{
    g_autofree char *loss = result->trial && request->tweak.kind <= LDG_TWEAK_DELETE_STOP
                                ? ldg_dup_lost_via(kept(self), result->trial->character)
                                : NULL;
    set_trial(self, result->trial, true);
    follow_stop(self, &request->tweak, result);
    if (result->document)
        step_to(self, result->document, request->asked.name,
                request->asked.joins ? request->asked.key : NULL);
    if (result->failure)
        fail(self, request, result->failure, !result->document);
    if (loss)
        g_signal_emit_by_name(self, "noted", loss);
}

static void take_try(LdgTweaker *self, const LdgPatrolResult *result)
{
    set_trial(self, result->trial, false);
    clear_report(self);
    self->report.note = result->note;
    if (result->failure)
        self->report.refusal = g_utf8_make_valid(result->failure->message, -1);
}

/* A step would end another's drag, so it waits. If the level is another by then, it starts over. */
static void take_result(LdgTweaker *self)
{
    Request *request = g_queue_peek_head(&self->requests);
    if (request->asked.name && ldg_session_is_in_gesture(self->session))
        return;
    g_autoptr(GTask) task = g_steal_pointer(&self->ended);
    Run *run = g_task_get_task_data(task);
    if (run->result.survey) {
        g_clear_pointer(&self->survey, ldg_survey_unref);
        self->survey = ldg_survey_ref(run->result.survey);
    }
    if (run->change.before != kept(self))
        return;
    g_queue_pop_head(&self->requests);
    if (request->asked.name)
        take_step(self, request, &run->result);
    else
        take_try(self, &run->result);
    free_request(request);
    tell(self);
}

void ldg_tweaker_adopt(LdgTweaker *self, const LdgTrial *trial)
{
    g_autoptr(LdgEdit) edit = ldg_session_begin_edit(self->session);
    ldg_edit_replace_item(edit, ldg_item_copy(trial->character));
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) document = ldg_edit_finish(edit, &error);
    set_trial(self, document ? trial : NULL, true);
    self->stop = LDG_NO_INDEX;
    if (document)
        step_to(self, document, _("Choose Lap"), NULL);
    else
        g_signal_emit_by_name(self->session, "refused", error);
    tell(self);
}

/* ---- The thread ---- */

static void free_run(void *data)
{
    Run *run = data;
    ldg_document_unref((LdgDocument *)run->change.before);
    ldg_document_unref((LdgDocument *)run->change.wished);
    g_free((void *)run->change.characters.ids);
    g_free((void *)run->change.tweak.text);
    if (run->change.earlier)
        ldg_survey_unref((LdgSurvey *)run->change.earlier);
    ldg_patrol_result_clear(&run->result);
    g_free(run);
}

static void work(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    Run *run = data;
    run->result = ldg_change_patrols(&run->change, &(LdgProgress){.cancellable = cancellable});
    g_task_return_boolean(task, TRUE);
}

static void on_worked(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgTweaker *self = LDG_TWEAKER(source);
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    g_clear_object(&self->running);
    self->ended = g_object_ref(G_TASK(result));
    go_on(self);
}

static LdgSurvey *ref_best_survey(LdgTweaker *self)
{
    const LdgSurvey *best = ldg_surveyor_get_survey(ldg_session_get_surveyor(self->session));
    if (!best || (best->document != kept(self) && self->survey))
        best = self->survey;
    return best ? ldg_survey_ref(best) : NULL;
}

/* NULL if the request has nothing left to do, or is refused. */
static LdgDocument *prepare(LdgTweaker *self, Request *request)
{
    const LdgTweakRequest *asked = &request->asked;
    g_autoptr(LdgEdit) edit = ldg_session_begin_edit(self->session);
    request->tweak = asked->tweak;
    for (uint32_t i = 0; i < asked->characters.count; i++)
        if (!ldg_document_locate(kept(self), asked->characters.ids[i], NULL))
            return NULL;
    if (asked->prepare && !asked->prepare(edit, &request->tweak, asked->data))
        return NULL;
    g_autoptr(GError) error = NULL;
    LdgDocument *wished = ldg_edit_finish(edit, &error);
    if (!wished && asked->name)
        fail(self, request, error, true);
    return wished;
}

static void start(LdgTweaker *self)
{
    Request *request = g_queue_peek_head(&self->requests);
    LdgDocument *wished = prepare(self, request);
    if (!wished) {
        drop_request(self, self->requests.head);
        set_trial(self, NULL, false);
        tell(self);
        return;
    }
    LdgIds ids = request->asked.characters;
    Run *run = g_new0(Run, 1);
    run->change = (LdgPatrolChange){ldg_document_ref(kept(self)),
                                    wished,
                                    {g_memdup2(ids.ids, ids.count * sizeof(LdgId)), ids.count},
                                    request->tweak,
                                    ref_best_survey(self)};
    run->change.tweak.text = g_strdup(request->tweak.text);
    self->running = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->running, on_worked, NULL);
    g_task_set_task_data(task, run, free_run);
    g_task_run_in_thread(task, work);
}

static void go_on(LdgTweaker *self)
{
    if (self->ended)
        take_result(self);
    while (self->requests.head && !self->running && !self->ended && !self->is_stepping)
        start(self);
}

/* ---- The session ---- */

static void on_revised(LdgTweaker *self)
{
    bool has_caught_up = ldg_session_get_revision(self->session)->document == kept(self);
    bool is_previewing = ldg_session_get_document(self->session) != kept(self);
    if (self->is_trial_kept && !self->is_stepping && (has_caught_up || is_previewing)) {
        set_trial(self, NULL, false);
        tell(self);
    }
}

static void on_stepped(LdgTweaker *self)
{
    if (self->is_stepping)
        return;
    set_trial(self, NULL, false);
    tell(self);
}

static void let_go(void *tweaker)
{
    LdgTweaker *self = tweaker;
    while (self->requests.head)
        drop_request(self, self->requests.head);
    g_object_unref(self);
}

LdgTweaker *ldg_session_get_tweaker(LdgSession *session)
{
    LdgTweaker *self = g_object_get_data(G_OBJECT(session), "tweaker");
    if (self)
        return self;
    self = g_object_new(LDG_TYPE_TWEAKER, NULL);
    self->session = session;
    g_object_set_data_full(G_OBJECT(session), "tweaker", self, let_go);
    ldg_follow(session, "revised", on_revised, self);
    ldg_follow(session, "stepped", on_stepped, self);
    ldg_follow(session, "rested", go_on, self);
    return self;
}

static void finalize(GObject *object)
{
    LdgTweaker *self = LDG_TWEAKER(object);
    g_clear_pointer(&self->survey, ldg_survey_unref);
    set_trial(self, NULL, false);
    clear_report(self);
    G_OBJECT_CLASS(ldg_tweaker_parent_class)->finalize(object);
}

static void ldg_tweaker_class_init(LdgTweakerClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", LDG_TYPE_TWEAKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("failed", LDG_TYPE_TWEAKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_STRING, G_TYPE_STRING);
    g_signal_new("noted", LDG_TYPE_TWEAKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void ldg_tweaker_init(LdgTweaker *self)
{
    self->stop = LDG_NO_INDEX;
    clear_report(self);
}
