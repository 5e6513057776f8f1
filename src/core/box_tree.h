/* A fixed tree of boxes, for finding those that meet another. */
#ifndef LDG_BOX_TREE_H
#define LDG_BOX_TREE_H

#include "array.h"
#include "fixed.h"

/* Nodes lie in depth-first order, so a search needs no stack. */
typedef struct {
    LdgBox box;
    uint32_t after; /* the first node that is not under this one */
    uint32_t entry; /* a leaf's index among the boxes given; otherwise LDG_NO_INDEX */
} LdgBoxNode;

/* All zeros is an empty one. */
typedef struct {
    LdgBoxNode *nodes;
    uint32_t node_count;
} LdgBoxTree;

/* Box i lies `i * stride` bytes after `boxes`. Fails only for memory. */
bool ldg_box_tree_build(LdgBoxTree *tree, const LdgBox *boxes, size_t stride, uint32_t count,
                        const LdgAllocator *allocator);
void ldg_box_tree_release(LdgBoxTree *tree, const LdgAllocator *allocator);

/* For when the boxes have been put in another order: box i is now box `moved_to[i]`. */
void ldg_box_tree_renumber(LdgBoxTree *tree, const uint32_t *moved_to);

static inline LdgBox ldg_box_tree_bounds(const LdgBoxTree *tree)
{
    return tree->node_count ? tree->nodes[0].box : LDG_EMPTY_BOX;
}

/* The index of the next box that meets `box`, or LDG_NO_INDEX. `cursor` starts at 0. They come in
 * no useful order. It takes one from `work`, unless that is NULL, for each node that it looks at,
 * since a heap of boxes can lead a search through all of them to none. */
uint32_t ldg_box_tree_search(const LdgBoxTree *tree, LdgBox box, uint32_t *cursor, int64_t *work);

static inline uint32_t ldg_box_tree_next(const LdgBoxTree *tree, LdgBox box, uint32_t *cursor)
{
    return ldg_box_tree_search(tree, box, cursor, NULL);
}

#endif
