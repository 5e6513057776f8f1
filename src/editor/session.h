/* An open level: its current revision, its file, its selection, and the work under way on it. It
 * knows of no widget. Its signals are:
 *
 *   "revised"                     there is a new current revision
 *   "selected"                    the selection changed
 *   "changed"                     anything changed that a getter tells, but for a job's progress
 *   "patrols-made" (GArray *)     a search ended, with these LdgPatrolReport
 *   "patrols-failed" (GError *)   a search ended without any result */
#ifndef LDG_SESSION_H
#define LDG_SESSION_H

#include "patrol_job.h"

#define LDG_TYPE_SESSION (ldg_session_get_type())
G_DECLARE_FINAL_TYPE(LdgSession, ldg_session, LDG, SESSION, GObject)

/* Reads any format, on a thread. */
void ldg_session_open_async(const char *path, GCancellable *cancellable,
                            GAsyncReadyCallback callback, void *data);
LdgSession *ldg_session_open_finish(GAsyncResult *result, GError **error);

LdgRevision *ldg_session_get_revision(LdgSession *self);

/* Makes it the current one. A search for patrols in the one before is dropped. */
void ldg_session_revise(LdgSession *self, LdgRevision *revision);

/* ---- The file ---- */

const char *ldg_session_get_path(LdgSession *self);
bool ldg_session_is_modified(LdgSession *self);
bool ldg_session_is_saving(LdgSession *self);

/* Saves the current revision on a thread, one save at a time. The callback must finish it, and if
 * it worked, `path` is then the session's file. */
void ldg_session_save_async(LdgSession *self, const char *path, GAsyncReadyCallback callback,
                            void *data);
bool ldg_session_save_finish(GAsyncResult *result, GError **error);

/* ---- The selection: one character, or 0 ---- */

LdgId ldg_session_get_selection(LdgSession *self);
void ldg_session_select(LdgSession *self, LdgId character);

/* ---- Patrols ---- */

/* Starts a search in the place of any that is under way. See ldg_document_make_patrols(). */
void ldg_session_make_patrols(LdgSession *self, LdgId character, LdgPatrolsMode mode);
void ldg_session_cancel_patrols(LdgSession *self);

/* The search under way, or NULL. */
LdgPatrolJob *ldg_session_get_patrol_job(LdgSession *self);

/* Why the last search for that character found nothing, or NULL. */
const char *ldg_session_get_patrol_failure(LdgSession *self, LdgId character);

#endif
