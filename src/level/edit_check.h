#ifndef LDG_EDIT_CHECK_H
#define LDG_EDIT_CHECK_H

#include "document.h"

/* ldg_document_check() for `after`, given that `before` is sound, at a cost that goes with their
 * difference. `after` is not shared yet, and gets a note of its totals. */
bool ldg_document_check_change(const LdgDocument *before, LdgDocument *after, GError **error);

/* Counts a sound document that will not change any more, which its first edit would otherwise have
 * to do. Any thread may. */
void ldg_document_note_totals(const LdgDocument *document);

#endif
