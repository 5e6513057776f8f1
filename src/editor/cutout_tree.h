/* The cutouts of a layer, by where they are. A tree is counted, and a change copies only the path
 * to the cutout, so the state before it stays whole for whoever holds that. NULL is an empty tree.
 */
#ifndef LDG_CUTOUT_TREE_H
#define LDG_CUTOUT_TREE_H

#include "cutout.h"

typedef struct LdgCutoutTree LdgCutoutTree;

LdgCutoutTree *ldg_cutout_tree_ref(const LdgCutoutTree *tree);
void ldg_cutout_tree_unref(LdgCutoutTree *tree);

/* A cutout is filed under an `address`: a box about as large as it is, which whoever looks for it
 * by its item must give again. */
void ldg_cutout_tree_add(LdgCutoutTree **tree, LdgBox address, const LdgCutout *cutout);
void ldg_cutout_tree_remove(LdgCutoutTree **tree, LdgBox address, const LdgItem *item);
const LdgCutout *ldg_cutout_tree_find(const LdgCutoutTree *tree, LdgBox address,
                                      const LdgItem *item);

/* Files it under its own bounds, for a tree in which none is looked for by its item. */
void ldg_cutout_tree_put(LdgCutoutTree **tree, const LdgCutout *cutout);

LdgBox ldg_cutout_tree_bounds(const LdgCutoutTree *tree);

/* Visits the cutouts whose bounds meet `box`, in no order, for as long as `visit` gives true.
 * Returns false if it was stopped. */
typedef bool (*LdgCutoutVisitor)(const LdgCutout *cutout, void *data);
bool ldg_cutout_tree_visit(const LdgCutoutTree *tree, LdgBox box, LdgCutoutVisitor visit,
                           void *data);

void ldg_cutout_tree_visit_all(const LdgCutoutTree *tree, LdgCutoutVisitor visit, void *data);

/* Removes those cutouts for which `is_weed` gives true. */
void ldg_cutout_tree_weed(LdgCutoutTree **tree, LdgBox box, LdgCutoutVisitor is_weed, void *data);

/* Those cutouts, lent, from back to front. */
GPtrArray *ldg_cutout_tree_list(const LdgCutoutTree *tree, LdgBox box);

/* The same for several trees of one layer. */
GPtrArray *ldg_cutout_trees_list(const LdgCutoutTree *const *trees, uint32_t count, LdgBox box);

/* A cutout that went or came. It has both only for one that was repainted. */
typedef struct {
    const LdgCutout *before, *after;
} LdgCutoutChange;

/* The latest that it has. */
static inline const LdgCutout *ldg_cutout_change_subject(LdgCutoutChange change)
{
    g_assert(change.before || change.after);
    return change.after ? change.after : change.before;
}

/* Adds the LdgCutoutChanges from one tree to the other, and skips what they share. */
void ldg_cutout_trees_compare(const LdgCutoutTree *before, const LdgCutoutTree *after,
                              GArray *changes);

/* Whether they look different within `box`, leaving aside characters and markers. It skips what
 * they share. */
bool ldg_cutout_trees_differ(const LdgCutoutTree *a, const LdgCutoutTree *b, LdgBox box);

#endif
