/* Looks for what is wrong with a level, for `ledgework check` and for the window's list. */
#ifndef LDG_AUDIT_H
#define LDG_AUDIT_H

#include "findings.h"
#include "pictures.h"
#include "progress.h"
#include "rehearsal.h"

/* It is counted and never changes, so any thread may hold one. */
typedef struct LdgAudit LdgAudit;

/* Both take what still holds from `earlier`, which may be NULL and of any document. They fail only
 * when cancelled, or if no world can be made of the document. */

/* Applies every rule. `pictures` are those of the document's folder. */
LdgAudit *ldg_audit_whole(const LdgDocument *document, LdgPictures *pictures,
                          const LdgAudit *earlier, const LdgProgress *progress, GError **error);

/* Looks only at footings and laps, and only near what changed, so it can follow a drag. The
 * findings that need a search or the disk stay as `earlier` has them. */
LdgAudit *ldg_audit_glance(const LdgDocument *document, const LdgAudit *earlier,
                           const LdgProgress *progress, GError **error);

LdgAudit *ldg_audit_ref(const LdgAudit *audit);
void ldg_audit_unref(LdgAudit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LdgAudit, ldg_audit_unref)

const LdgDocument *ldg_audit_document(const LdgAudit *audit);

/* LdgFindings, by their rules and then in the level's order. */
const GArray *ldg_audit_findings(const LdgAudit *audit);

/* The LdgSurveys that it made, which may be of earlier documents. */
GPtrArray *ldg_audit_surveys(const LdgAudit *audit);

/* How a character's lap plays in the audit's document. NULL if it has none there, or another. */
const LdgRehearsal *ldg_audit_rehearsal(const LdgAudit *audit, const LdgItem *character);

/* Whether both have the very same rehearsals. */
bool ldg_audits_share_laps(const LdgAudit *a, const LdgAudit *b);

#endif
