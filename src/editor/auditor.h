/* Keeps an audit up with a session's document, on a thread: a glance at once after each change,
 * previews too, and the whole when edits pause. It only reads the session, so it never disturbs a
 * gesture, and nothing waits for it. It emits "audited" when what a getter tells has changed. */
#ifndef LDG_AUDITOR_H
#define LDG_AUDITOR_H

#include "audit.h"
#include "session.h"

#define LDG_TYPE_AUDITOR (ldg_auditor_get_type())
G_DECLARE_FINAL_TYPE(LdgAuditor, ldg_auditor, LDG, AUDITOR, GObject)

LdgAuditor *ldg_auditor_new(LdgSession *session);

/* Ends its work for good. */
void ldg_auditor_stop(LdgAuditor *self);

/* For when files may have come or gone. */
void ldg_auditor_look_again(LdgAuditor *self);

/* The latest, or NULL before the first. Lent until "audited". */
const LdgAudit *ldg_auditor_get_audit(LdgAuditor *self);
guint ldg_auditor_count_findings(LdgAuditor *self);

/* Whether that has applied every rule to the level as it shows. */
bool ldg_auditor_is_settled(LdgAuditor *self);

#endif
