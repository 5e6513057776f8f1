/* How items lie in memory. For item.c and object_batch.c alone. */
#ifndef LDG_ITEM_BLOCK_H
#define LDG_ITEM_BLOCK_H

#include "document.h"

/* One allocation, or a part of a slab. GLib's counted boxes would add a third to the size of an
 * object. */
typedef struct {
    LdgItem item;
    gatomicrefcount count;
    uint32_t in_slab; /* bytes from the start of its slab, or 0 */
    uint64_t own[];
} LdgItemBlock;

/* Many blocks in one allocation, which goes with the last of them. */
typedef struct {
    int users;
    uint64_t blocks[];
} LdgItemSlab;

static inline void ldg_item_slab_release(LdgItemSlab *slab, int users)
{
    if (g_atomic_int_add(&slab->users, -users) == users)
        g_aligned_free(slab);
}

#endif
