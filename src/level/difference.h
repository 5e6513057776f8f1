/* What differs between two documents. Where one comes from the other by edits, in either direction,
 * the cost goes with the difference. A definition that was left alone is the same pointer in both,
 * and so is a whole array of them. ldg_item_list_compare() gives the difference as stretches. */
#ifndef LDG_DIFFERENCE_H
#define LDG_DIFFERENCE_H

#include "edit.h"

/* An item that came, went, changed, or took another place in the order. The items are lent. */
typedef struct {
    const LdgItem *before, *after; /* with one id; NULL where that document lacks it */
    LdgLocation from, to;          /* of each that is not NULL */
} LdgItemChange;

/* LdgItemChanges. Layers are matched by their ids, so moving a layer changes none of its items. */
GArray *ldg_document_compare_items(const LdgDocument *before, const LdgDocument *after);

#endif
