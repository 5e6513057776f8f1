/* Changing a session's level, and what is selected in it. Besides those of session.h, a session has
 * the signal "refused" (GError *), for a change that would make a level that cannot be saved. */
#ifndef LDG_EDITING_H
#define LDG_EDITING_H

#include "camera.h"
#include "edit.h"
#include "session.h"

/* As it shows now, with any preview. */
const LdgDocument *ldg_session_get_document(LdgSession *self);

/* Without any preview: what a save would write. */
const LdgDocument *ldg_session_get_kept_document(LdgSession *self);

/* ---- Changes. Each function that takes an edit takes it over; names are translated ---- */

/* Starts from the level without any preview, so each moment of a drag is one edit from its start.
 */
LdgEdit *ldg_session_begin_edit(LdgSession *self);

/* The same from another state of the level, such as the last preview. */
LdgEdit *ldg_session_begin_edit_from(LdgSession *self, const LdgDocument *document);

/* Shows an edit in the place of the last preview, without a step to undo. If it is refused, the
 * last preview stays. */
void ldg_session_preview(LdgSession *self, LdgEdit *edit);

/* Ends a gesture: the first makes its last preview one step, and the second drops it. */
void ldg_session_keep_preview(LdgSession *self, const char *name);
void ldg_session_drop_preview(LdgSession *self);

/* One step, such as "Move". Returns false if it is refused. */
bool ldg_session_commit(LdgSession *self, LdgEdit *edit, const char *name);

/* The same, but it joins the step before if that had this key and was made a moment ago, with the
 * same selection: for typing, spinning a number and nudging. */
bool ldg_session_commit_joining(LdgSession *self, LdgEdit *edit, const char *name, const char *key);

/* Both also bring back the step's selection. A name is NULL if there is no such step. */
void ldg_session_undo(LdgSession *self);
void ldg_session_redo(LdgSession *self);
const char *ldg_session_get_undo_name(LdgSession *self);
const char *ldg_session_get_redo_name(LdgSession *self);

/* ---- The selection. Items that are gone leave it by themselves ---- */

/* Lent until it changes. */
LdgIds ldg_session_get_selected(LdgSession *self);
bool ldg_session_is_selected(LdgSession *self, LdgId item);
void ldg_session_set_selected(LdgSession *self, LdgIds items);

/* The place of the layer that new items go in. A session's level always has a layer. */
uint32_t ldg_session_get_layer(LdgSession *self);
void ldg_session_set_layer(LdgSession *self, uint32_t layer);

/* The place of the receiver that is painted with, or LDG_NO_INDEX if the level has none. It stays
 * the same one through edits, and passes to a neighbour if it is removed. "changed" tells of
 * another. */
uint32_t ldg_session_get_receiver(LdgSession *self);
void ldg_session_set_receiver(LdgSession *self, uint32_t receiver);

/* ---- What is where, as the camera shows it, parallax included ---- */

/* The items whose visible pixels are at or next to a point of the canvas, as LdgId from front to
 * back. It leaves out what is hidden or locked. A character or a moving item counts where it was
 * put and where it is at `tick`, and a shape that shows nothing counts by its outline. */
GArray *ldg_session_pick(LdgSession *self, LdgCamera camera, int64_t tick, LdgVector point);

/* Those that can be picked and whose bounds meet a box of the world, in no order. */
GArray *ldg_session_find_items(LdgSession *self, LdgCamera camera, LdgBox box);

/* The same with those whose way takes them there. */
GArray *ldg_session_find_passing_items(LdgSession *self, LdgCamera camera, LdgBox box);

/* Like the first, with those that are locked, which can still be snapped to. */
GArray *ldg_session_find_shown_items(LdgSession *self, LdgCamera camera, LdgBox box);

/* A camera that shows the selection, as large as fits. */
LdgCamera ldg_session_frame_selection(LdgSession *self, LdgCamera camera);

#endif
