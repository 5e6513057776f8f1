/* Keeping paint where it is, through edits that change an item's shape or its own space. */
#ifndef LDG_PAINT_CARRY_H
#define LDG_PAINT_CARRY_H

#include "edit.h"
#include "region.h"

/* For an item whose own space is mapped. A typed stroke that cannot stay round becomes patches. */
void ldg_item_map_paint(LdgItem *item, LdgAffine map);

/* For an object whose model had the size `from`, and has the size `to`. */
void ldg_object_resize_paint(LdgItem *object, LdgPoint from, LdgPoint to);

/* The same for every object of that model, in prefabs too. */
void ldg_edit_resize_paint(LdgEdit *edit, uint32_t model, LdgPoint from, LdgPoint to);

/* The same for a model that changed in its library, whose prefabs have followed already. */
void ldg_edit_resize_own_paint(LdgEdit *edit, uint32_t model, LdgPoint from, LdgPoint to);

/* For an item that has lost some of its shape: it loses the paint that lay there. */
void ldg_item_trim_paint(const LdgDocument *document, LdgItem *item);

/* Whether their `receives` are the same, and in the same order. */
bool ldg_items_receive_alike(const LdgItem *a, const LdgItem *b);

/* For `keeper`, which takes the shape `whole`, in the world: it gets the paint of `parts`. Those
 * are the LdgItems that it is made of, itself among them as it was, from back to front. */
void ldg_item_merge_paint(const LdgDocument *document, LdgItem *keeper, const GPtrArray *parts,
                          const LdgRegion *whole);

#endif
