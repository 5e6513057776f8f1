/* A session's search for patrols. The level may be edited while it runs. */
#include "messages.h"
#include "session_private.h"

static void note_failures(LdgSession *self, const GArray *reports)
{
    for (guint i = 0; i < reports->len; i++) {
        const LdgPatrolReport *report = &g_array_index(reports, LdgPatrolReport, i);
        if (report->outcome == LDG_PATROL_FAILED)
            g_hash_table_insert(self->failures, g_memdup2(&report->character, sizeof(LdgId)),
                                g_strdup(report->reason));
        else
            g_hash_table_remove(self->failures, &report->character);
    }
}

static void drop_job(LdgSession *self)
{
    g_clear_pointer(&self->job, ldg_patrol_job_drop);
    g_clear_object(&self->found);
    g_clear_pointer(&self->reports, g_array_unref);
}

/* Whether a character was itself edited since the search began. Other edits count as if they had
 * come after it: at worst they leave a lap stale, which the window says. */
static bool is_overtaken(LdgSession *self, const GArray *reports)
{
    const LdgDocument *searched = ldg_patrol_job_get_request(self->job)->document;
    for (guint i = 0; i < reports->len; i++) {
        LdgId id = g_array_index(reports, LdgPatrolReport, i).character;
        const LdgItem *now = ldg_document_locate(self->document, id, NULL);
        if (now && now != ldg_document_locate(searched, id, NULL))
            return true;
    }
    return false;
}

static const char *name_step(const GArray *reports, LdgPatrolsMode mode)
{
    for (guint i = 0; i < reports->len; i++)
        if (g_array_index(reports, LdgPatrolReport, i).outcome == LDG_PATROL_MADE)
            return mode == LDG_PATROLS_VARIED ? _("Vary Patrols") : _("Generate Patrols");
    return _("Repair Patrols");
}

static void commit_laps(LdgSession *self, const LdgDocument *found, const GArray *reports,
                        LdgPatrolsMode mode)
{
    LdgEdit *edit = ldg_session_begin_edit(self);
    for (guint i = 0; i < reports->len; i++) {
        LdgId id = g_array_index(reports, LdgPatrolReport, i).character;
        const LdgItem *now = ldg_document_locate(self->document, id, NULL);
        const LdgItem *made = ldg_document_locate(found, id, NULL);
        if (!now || now == made)
            continue;
        LdgPatrol *patrol = &ldg_edit_item(edit, id)->character->patrol;
        g_clear_pointer(&patrol->lap, ldg_lap_unref);
        patrol->lap = ldg_lap_ref(made->character->patrol.lap);
        patrol->seed = made->character->patrol.seed;
    }
    ldg_session_commit(self, edit, name_step(reports, mode));
}

static void take_result(LdgSession *self)
{
    g_autoptr(GAsyncResult) result = g_steal_pointer(&self->found);
    g_autoptr(GArray) reports = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(LdgDocument) found = ldg_patrol_job_finish(result, &reports, &error);
    LdgPatrolRequest request = *ldg_patrol_job_get_request(self->job);
    if (!found) {
        ldg_session_cancel_patrols(self);
        g_signal_emit_by_name(self, "patrols-failed", error);
    } else if (is_overtaken(self, reports)) {
        ldg_session_make_patrols(self, request.character, request.mode);
    } else {
        note_failures(self, reports);
        commit_laps(self, found, reports, request.mode);
        if (self->job)
            self->reports = g_steal_pointer(&reports);
    }
}

void ldg_session_take_patrols(LdgSession *self)
{
    if (ldg_session_is_in_gesture(self))
        return;
    g_signal_emit_by_name(self, "rested");
    if (self->found)
        take_result(self);
    if (!self->reports || self->is_compiling || self->compile_timer)
        return;
    g_autoptr(GArray) reports = g_steal_pointer(&self->reports);
    ldg_session_cancel_patrols(self);
    g_signal_emit_by_name(self, "patrols-made", reports);
}

static void on_search_ended(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgSession *self = LDG_SESSION(source);
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    self->found = g_object_ref(result);
    ldg_session_take_patrols(self);
}

void ldg_session_make_patrols(LdgSession *self, LdgId character, LdgPatrolsMode mode)
{
    drop_job(self);
    LdgPatrolRequest request = {ldg_history_get_document(self->history), character, mode,
                                ldg_surveyor_get_survey(self->surveyor)};
    self->job = ldg_patrol_job_start(&request, G_OBJECT(self), on_search_ended);
    g_signal_emit_by_name(self, "changed");
}

void ldg_session_cancel_patrols(LdgSession *self)
{
    if (!self->job)
        return;
    drop_job(self);
    g_signal_emit_by_name(self, "changed");
}

LdgSurveyor *ldg_session_get_surveyor(LdgSession *self)
{
    return self->surveyor;
}

LdgPatrolJob *ldg_session_get_patrol_job(LdgSession *self)
{
    return self->job;
}

const char *ldg_session_get_patrol_failure(LdgSession *self, LdgId character)
{
    return g_hash_table_lookup(self->failures, &character);
}
