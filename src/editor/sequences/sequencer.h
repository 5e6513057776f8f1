/* The sequence that is being edited in a session: that of the selection's convoy, and one of its
 * steps. The tool, the timeline's bars and the inspector's form all show this. It emits "changed"
 * when anything that a getter tells may have. */
#ifndef LDG_SEQUENCER_H
#define LDG_SEQUENCER_H

#include "convoys.h"
#include "editing.h"
#include "sequence_steps.h"

#define LDG_TYPE_SEQUENCER (ldg_sequencer_get_type())
G_DECLARE_FINAL_TYPE(LdgSequencer, ldg_sequencer, LDG, SEQUENCER, GObject)

/* The session owns it. */
LdgSequencer *ldg_session_get_sequencer(LdgSession *session);

/* Whether the Sequence tool is in use. */
bool ldg_sequencer_is_open(LdgSequencer *self);
void ldg_sequencer_set_open(LdgSequencer *self, bool is_open);

/* See ldg_document_list_convoy(). It has none for more items than can move. Lent until "changed".
 */
LdgIds ldg_sequencer_get_convoy(LdgSequencer *self);

/* As it shows, and scheduled; lent likewise. NULL without a convoy, and without steps if that
 * stands still. */
const LdgItemSequence *ldg_sequencer_get_motion(LdgSequencer *self);

/* At first, the first that has a ghost. LDG_NO_INDEX if there is none. */
uint32_t ldg_sequencer_get_step(LdgSequencer *self);
void ldg_sequencer_set_step(LdgSequencer *self, uint32_t step);

/* ---- Changes, for which there has to be a convoy. Names are translated ---- */

/* Without any preview, for the caller to change and hand to one of the next two. */
LdgItemSequence *ldg_sequencer_dup_motion(LdgSequencer *self);

/* Both make `step` the current one. With LDG_NO_INDEX, as for a step that found no room, they
 * leave the level alone and the session emits "refused". */
void ldg_sequencer_preview(LdgSequencer *self, const LdgItemSequence *motion, uint32_t step);
void ldg_sequencer_commit(LdgSequencer *self, const LdgItemSequence *motion, uint32_t step,
                          const char *name);

/* After the current step, as one step to undo. */
void ldg_sequencer_add_step(LdgSequencer *self, LdgAction action);

/* Of the current step. Returns false if there is none. */
bool ldg_sequencer_remove_step(LdgSequencer *self);

/* ---- A drag on the timeline. It ends by itself if the level or the selection changes ---- */

void ldg_sequencer_begin_drag(LdgSequencer *self);
bool ldg_sequencer_is_dragged(LdgSequencer *self);

/* Keeps its preview as a step of that name, or drops it for NULL. Says whether there was one. */
bool ldg_sequencer_end_drag(LdgSequencer *self, const char *name);

#endif
