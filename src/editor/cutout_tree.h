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

LdgBox ldg_cutout_tree_bounds(const LdgCutoutTree *tree);

/* Visits the cutouts whose bounds meet `box`, in no order, for as long as `visit` gives true.
 * Returns false if it was stopped. */
typedef bool (*LdgCutoutVisitor)(const LdgCutout *cutout, void *data);
bool ldg_cutout_tree_visit(const LdgCutoutTree *tree, LdgBox box, LdgCutoutVisitor visit,
                           void *data);

/* Those cutouts, lent, from back to front. */
GPtrArray *ldg_cutout_tree_list(const LdgCutoutTree *tree, LdgBox box);

/* Whether only one of them has some polygon or object that meets `box`. It skips what they share.
 */
bool ldg_cutout_trees_differ(const LdgCutoutTree *a, const LdgCutoutTree *b, LdgBox box);

#endif
