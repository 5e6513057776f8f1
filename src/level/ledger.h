/* What an import gave, kept so that a refresh can tell the changes that were made here from those
 * of the source. It has an entry for each item, layer and model, and one for the level, with a
 * digest of each aspect that a source can set.
 *
 * It is mostly the imported document itself, whose items the level shares. So an import pays
 * nothing for it, and a .ldg holds only the entries that the level no longer matches. The text form
 * holds them all, since anything there may be typed over. */
#ifndef LDG_LEDGER_H
#define LDG_LEDGER_H

#include "document.h"

/* Counted, and never changes. */
typedef struct LdgLedger LdgLedger;

/* Gives a document that is finished, but not shared, a ledger of all that it holds. It must have a
 * source. `exceptions` is NULL, or what ldg_ledger_list_exceptions() gave for it, and is taken. */
void ldg_document_start_ledger(LdgDocument *document, GArray *exceptions);

/* Takes what ldg_ledger_list() gave. */
LdgLedger *ldg_ledger_new(GArray *entries);

LdgLedger *ldg_ledger_ref(const LdgLedger *ledger);
void ldg_ledger_unref(LdgLedger *ledger);

/* Both give LdgEntries by rising id. The second has only those that differ from the document's own,
 * and a blank one for each record that the import did not give. */
GArray *ldg_ledger_list(const LdgLedger *ledger);
GArray *ldg_ledger_list_exceptions(const LdgLedger *ledger, const LdgDocument *document);

#endif
