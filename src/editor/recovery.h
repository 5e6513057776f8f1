/* Keeps a copy of a session's unsaved work in the user's state folder, for after a crash. Each copy
 * is locked for as long as its editor runs. It emits "failed" (GError *) when it stops being able
 * to write. Dropping one leaves its copy for the next start. */
#ifndef LDG_RECOVERY_H
#define LDG_RECOVERY_H

#include "session.h"

#define LDG_TYPE_RECOVERY (ldg_recovery_get_type())
G_DECLARE_FINAL_TYPE(LdgRecovery, ldg_recovery, LDG, RECOVERY, GObject)

LdgRecovery *ldg_recovery_new(void);

/* Once. From then on the copy follows each change, and is removed whenever nothing is unsaved. */
void ldg_recovery_follow(LdgRecovery *self, LdgSession *session);

/* Removes the copy, and writes no more. */
void ldg_recovery_discard(LdgRecovery *self);

/* ---- What editors that no longer run have left ---- */

/* An LdgRecovery for each copy. No other editor gets one while it is held. */
GPtrArray *ldg_recovery_claim_all(void);

/* The file that the work was meant for, or NULL if it was untitled. */
const char *ldg_recovery_get_path(LdgRecovery *self);

/* Whether that file was written after the copy, so that saving the work would undo another's. */
bool ldg_recovery_is_overtaken(LdgRecovery *self);

/* Gives a modified session, on a thread. The task's source is `self`. */
void ldg_recovery_restore_async(LdgRecovery *self, GCancellable *cancellable,
                                GAsyncReadyCallback callback, void *data);
LdgSession *ldg_recovery_restore_finish(GAsyncResult *result, GError **error);

#endif
