#ifndef LDG_EDIT_CHECK_H
#define LDG_EDIT_CHECK_H

#include "document.h"

/* ldg_document_check() for `after`, given that `before` is sound, at a cost that goes with their
 * difference. Of the limits on totals, a small change is held only to those on items, layers and
 * definitions. */
bool ldg_document_check_change(const LdgDocument *before, const LdgDocument *after, GError **error);

#endif
