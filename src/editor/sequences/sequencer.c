#include "sequencer.h"

#include "follow.h"
#include "messages.h"
#include "sequence.h"
#include "wording.h"

struct _LdgSequencer {
    GObject parent_instance;
    LdgSession *session;
    bool is_open, is_dragged;
    GArray *convoy; /* NULL until it is asked for, like the motion */
    LdgItemSequence *motion;
    LdgId leader;  /* whose step is noted */
    uint32_t step; /* LDG_NO_INDEX until one is chosen */
};

G_DEFINE_FINAL_TYPE(LdgSequencer, ldg_sequencer, G_TYPE_OBJECT)

static guint changed_signal;

/* ---- What it has ---- */

static void forget(LdgSequencer *self)
{
    g_clear_pointer(&self->convoy, g_array_unref);
    g_clear_pointer(&self->motion, ldg_item_sequence_free);
}

static void on_level_changed(LdgSequencer *self)
{
    forget(self);
    g_signal_emit(self, changed_signal, 0);
}

bool ldg_sequencer_is_open(LdgSequencer *self)
{
    return self->is_open;
}

void ldg_sequencer_set_open(LdgSequencer *self, bool is_open)
{
    ldg_sequencer_end_drag(self, NULL);
    self->is_open = is_open;
    g_signal_emit(self, changed_signal, 0);
}

LdgIds ldg_sequencer_get_convoy(LdgSequencer *self)
{
    if (self->convoy)
        return ldg_ids_of(self->convoy);
    LdgIds selected = ldg_session_get_selected(self->session);
    selected.count = selected.count > LDG_MAX_SEQUENCES ? 0 : selected.count;
    self->convoy = ldg_document_list_convoy(ldg_session_get_kept_document(self->session), selected);
    LdgIds convoy = ldg_ids_of(self->convoy);
    LdgId leader = convoy.count > 0 ? convoy.ids[0] : 0;
    self->step = leader == self->leader ? self->step : LDG_NO_INDEX;
    self->leader = leader;
    return convoy;
}

const LdgItemSequence *ldg_sequencer_get_motion(LdgSequencer *self)
{
    const LdgDocument *document = ldg_session_get_document(self->session);
    LdgIds convoy = ldg_sequencer_get_convoy(self);
    if (!self->motion && convoy.count > 0 && ldg_document_locate(document, convoy.ids[0], NULL)) {
        self->motion = ldg_convoy_dup_motion(document, convoy);
        ldg_sequence_schedule(self->motion);
    }
    return self->motion;
}

uint32_t ldg_sequencer_get_step(LdgSequencer *self)
{
    const LdgItemSequence *motion = ldg_sequencer_get_motion(self);
    if (!motion || motion->step_count == 0)
        return LDG_NO_INDEX;
    for (uint32_t i = 0; self->step == LDG_NO_INDEX && i < motion->step_count; i++)
        if (motion->steps[i].action < LDG_ACTION_WAIT)
            return i;
    return MIN(self->step, motion->step_count - 1);
}

void ldg_sequencer_set_step(LdgSequencer *self, uint32_t step)
{
    ldg_sequencer_get_convoy(self);
    if (step == self->step)
        return;
    self->step = step;
    g_signal_emit(self, changed_signal, 0);
}

/* ---- Changes ---- */

LdgItemSequence *ldg_sequencer_dup_motion(LdgSequencer *self)
{
    return ldg_convoy_dup_motion(ldg_session_get_kept_document(self->session),
                                 ldg_sequencer_get_convoy(self));
}

static LdgEdit *make_edit(LdgSequencer *self, const LdgItemSequence *motion, uint32_t step)
{
    if (step == LDG_NO_INDEX) {
        g_autoptr(GError) error = NULL;
        ldg_refuse(&error, _("A sequence can have at most %d steps"), LDG_MAX_SEQUENCE_STEPS);
        g_signal_emit_by_name(self->session, "refused", error);
        return NULL;
    }
    LdgEdit *edit = ldg_session_begin_edit(self->session);
    ldg_edit_set_motion(edit, ldg_sequencer_get_convoy(self), motion);
    return edit;
}

void ldg_sequencer_preview(LdgSequencer *self, const LdgItemSequence *motion, uint32_t step)
{
    LdgEdit *edit = make_edit(self, motion, step);
    if (!edit)
        return;
    ldg_session_preview(self->session, edit);
    ldg_sequencer_set_step(self, step);
}

void ldg_sequencer_commit(LdgSequencer *self, const LdgItemSequence *motion, uint32_t step,
                          const char *name)
{
    LdgEdit *edit = make_edit(self, motion, step);
    if (edit && ldg_session_commit(self->session, edit, name))
        ldg_sequencer_set_step(self, step);
}

void ldg_sequencer_add_step(LdgSequencer *self, LdgAction action)
{
    ldg_session_drop_preview(self->session);
    g_autoptr(LdgItemSequence) motion = ldg_sequencer_dup_motion(self);
    uint32_t step = ldg_sequence_add_step(motion, ldg_sequencer_get_step(self), action);
    ldg_sequencer_commit(self, motion, step, _("Add Step"));
}

bool ldg_sequencer_remove_step(LdgSequencer *self)
{
    ldg_session_drop_preview(self->session);
    uint32_t step = ldg_sequencer_get_step(self);
    if (step == LDG_NO_INDEX)
        return false;
    g_autoptr(LdgItemSequence) motion = ldg_sequencer_dup_motion(self);
    ldg_sequence_remove_step(motion, step);
    ldg_sequencer_commit(self, motion, step, _("Remove Step"));
    return true;
}

/* ---- Drags ---- */

void ldg_sequencer_begin_drag(LdgSequencer *self)
{
    self->is_dragged = true;
    ldg_session_set_pressed(self->session, true);
}

bool ldg_sequencer_is_dragged(LdgSequencer *self)
{
    return self->is_dragged;
}

bool ldg_sequencer_end_drag(LdgSequencer *self, const char *name)
{
    if (!self->is_dragged)
        return false;
    self->is_dragged = false;
    if (name)
        ldg_session_keep_preview(self->session, name);
    else
        ldg_session_drop_preview(self->session);
    ldg_session_set_pressed(self->session, false);
    g_signal_emit(self, changed_signal, 0);
    return true;
}

static void on_interrupted(LdgSequencer *self)
{
    forget(self);
    if (!ldg_sequencer_end_drag(self, NULL))
        g_signal_emit(self, changed_signal, 0);
}

/* ---- The type ---- */

LdgSequencer *ldg_session_get_sequencer(LdgSession *session)
{
    LdgSequencer *self = g_object_get_data(G_OBJECT(session), "sequencer");
    if (self)
        return self;
    self = g_object_new(LDG_TYPE_SEQUENCER, NULL);
    self->session = session;
    g_object_set_data_full(G_OBJECT(session), "sequencer", self, g_object_unref);
    ldg_follow(session, "revised", on_level_changed, self);
    ldg_follow(session, "selected", on_interrupted, self);
    ldg_follow(session, "stepped", on_interrupted, self);
    return self;
}

static void finalize(GObject *object)
{
    forget(LDG_SEQUENCER(object));
    G_OBJECT_CLASS(ldg_sequencer_parent_class)->finalize(object);
}

static void ldg_sequencer_class_init(LdgSequencerClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = g_signal_new("changed", LDG_TYPE_SEQUENCER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void ldg_sequencer_init(LdgSequencer *self G_GNUC_UNUSED)
{
}
