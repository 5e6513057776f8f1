/* An open level: its history, its file, its selection, and the work under way on it. It knows of no
 * widget, and editing.h changes it. Its signals are:
 *
 *   "revised"                     the document changed, also for a preview, or the revision did
 *   "selected"                    the selection changed
 *   "stepped"                     a step was made, undone or redone, in the place of any preview
 *   "rested"                      no gesture is under way, so what waited for that may go ahead
 *   "changed"                     anything changed that a getter tells, but for a job's progress
 *   "patrols-made" (GArray *)     a search ended, with these LdgPatrolReport
 *   "patrols-failed" (GError *)   a search ended without any result */
#ifndef LDG_SESSION_H
#define LDG_SESSION_H

#include "patrol_job.h"
#include "revision.h"
#include "sketch.h"
#include "surveyor.h"

#define LDG_TYPE_SESSION (ldg_session_get_type())
G_DECLARE_FINAL_TYPE(LdgSession, ldg_session, LDG, SESSION, GObject)

/* An untitled level with one layer. It is not modified. */
LdgSession *ldg_session_new(void);

/* For work that no file holds, such as recovered work, so it is modified. `path` may be NULL. */
LdgSession *ldg_session_new_for_document(const LdgDocument *document, const char *path,
                                         GError **error);

/* One line that tells which of its libraries' definitions have unsaved edits. A session for a
 * document takes them all to have, until it is given the line of the session that had that work. */
char *ldg_session_note_library_edits(LdgSession *self);
void ldg_session_recall_library_edits(LdgSession *self, const char *note);

/* Reads any format, on a thread. */
void ldg_session_open_async(const char *path, GCancellable *cancellable,
                            GAsyncReadyCallback callback, void *data);
LdgSession *ldg_session_open_finish(GAsyncResult *result, GError **error);

/* The document as it shows now, to draw or search. Lent until the next change. */
const LdgSketch *ldg_session_get_sketch(LdgSession *self);

/* The whole level, compiled. It has no preview, and follows an edit a moment later, so its document
 * may be an earlier one than ldg_session_get_document() gives. */
LdgRevision *ldg_session_get_revision(LdgSession *self);

/* It follows the document as it shows, and watches the character that was last selected alone. */
LdgSurveyor *ldg_session_get_surveyor(LdgSession *self);

/* ---- The paint overlay ----
 * It shows while anything wants it, such as a tool or a panel, or the view's settings say so. */

void ldg_session_want_paint_overlay(LdgSession *self, const void *owner, bool wants);
bool ldg_session_wants_paint_overlay(LdgSession *self);

/* While this is on, the sketch `holds_still`. */
void ldg_session_hold_still(LdgSession *self, bool holds_still);

/* ---- Gestures ----
 * What the user did not just ask for (patrols that were found, files that changed) waits while a
 * button is down on the canvas or a preview shows. */

void ldg_session_set_pressed(LdgSession *self, bool is_pressed);
bool ldg_session_is_in_gesture(LdgSession *self);

/* ---- Pictures ----
 * Their paths start at the document's folder, which stays the same wherever the level is saved. */

/* Lent until they are reloaded. The sketch takes the new ones when a thread has loaded them.
 * Reloading also reads the animations again whose files have changed. */
LdgPictures *ldg_session_get_pictures(LdgSession *self);
void ldg_session_reload_pictures(LdgSession *self);

/* Absolute, for each picture of the revision and each file that its animations are made from. */
GStrv ldg_session_dup_picture_paths(LdgSession *self);

/* ---- The file ---- */

/* NULL while it is untitled. */
const char *ldg_session_get_path(LdgSession *self);

/* The folder that paths start from for the user, as in the saved file. After Save As it may differ
 * from the document's. */
const char *ldg_session_get_folder(LdgSession *self);
bool ldg_session_is_modified(LdgSession *self);
bool ldg_session_is_saving(LdgSession *self);

/* While its file is deleted it counts as modified, since the work is then nowhere else. */
void ldg_session_set_file_gone(LdgSession *self, bool is_gone);

/* Saves it without any preview, on a thread, one save at a time. The callback must finish it, and
 * if it worked, `path` is then the session's file. */
void ldg_session_save_async(LdgSession *self, const char *path, GAsyncReadyCallback callback,
                            void *data);
bool ldg_session_save_finish(GAsyncResult *result, GError **error);

/* The paths of the libraries that a save wrote edits to. They are the result's. */
const char *const *ldg_session_list_saved_libraries(GAsyncResult *result);

/* The document that it wrote, likewise. */
const LdgDocument *ldg_session_get_saved_document(GAsyncResult *result);

/* Reads its file again, on a thread. Finishing makes that a step to undo, and not modified. */
void ldg_session_reload_async(LdgSession *self, GCancellable *cancellable,
                              GAsyncReadyCallback callback, void *data);
bool ldg_session_reload_finish(GAsyncResult *result, GError **error);

/* Takes what has changed in its libraries, as a step to undo. During a gesture or a save, it does
 * nothing and returns false. */
bool ldg_session_refresh_libraries(LdgSession *self);

/* ---- A selection of one: editing.h has the whole ---- */

/* The character that alone is selected, or 0. */
LdgId ldg_session_get_selection(LdgSession *self);

/* Selects only that item, or for 0 none. */
void ldg_session_select(LdgSession *self, LdgId item);

/* The character whose world shows, or 0: the last that was selected alone. It stays while other
 * things are selected and edited. "changed" tells of another. */
LdgId ldg_session_get_watched(LdgSession *self);
void ldg_session_watch(LdgSession *self, LdgId character);

/* ---- Patrols ---- */

/* Starts a search in the place of any that is under way. See ldg_document_make_patrols().
 * Its laps become a step to undo. It starts over if one of its characters was edited meanwhile. */
void ldg_session_make_patrols(LdgSession *self, LdgId character, LdgPatrolsMode mode);
void ldg_session_cancel_patrols(LdgSession *self);

/* The search under way, or NULL. */
LdgPatrolJob *ldg_session_get_patrol_job(LdgSession *self);

/* Why the last search for that character found nothing, or NULL. */
const char *ldg_session_get_patrol_failure(LdgSession *self, LdgId character);

#endif
