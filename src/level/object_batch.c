#include "object_batch.h"

#include "item_block.h"
#include "item_list.h"
#include "large_memory.h"

#include <string.h>

#define BLOCK_SIZE (sizeof(LdgItemBlock) + (sizeof(LdgObjectItem) + 7) / 8 * 8)
#define FIRST_SLAB 4096 /* bytes; each next one has twice as many */
#define WAITING 1024

struct LdgObjectBatch {
    LdgItemList *list;
    LdgItemSlab *slab; /* or NULL. The batch has a count of it, and one for each free block */
    size_t size, used; /* bytes of it */
    LdgItem *waiting[WAITING];
    uint32_t waiting_count;
};

LdgObjectBatch *ldg_object_batch_new(LdgItemList *list)
{
    LdgObjectBatch *batch = g_new0(LdgObjectBatch, 1);
    batch->list = list;
    return batch;
}

static int count_room(const LdgObjectBatch *batch)
{
    return (int)((batch->size - batch->used) / BLOCK_SIZE);
}

static void leave_slab(LdgObjectBatch *batch)
{
    if (batch->slab)
        ldg_item_slab_release(batch->slab, 1 + count_room(batch));
}

static void take_slab(LdgObjectBatch *batch)
{
    leave_slab(batch);
    batch->size = CLAMP(2 * batch->size, FIRST_SLAB, LDG_LARGE_PAGE);
    batch->used = sizeof(LdgItemSlab);
    batch->slab =
        g_aligned_alloc(1, batch->size, batch->size == LDG_LARGE_PAGE ? LDG_LARGE_PAGE : 8);
    ldg_advise_large(batch->slab, batch->size);
    batch->slab->users = 1 + count_room(batch);
}

void ldg_object_batch_add(LdgObjectBatch *batch, const LdgItem *pattern, LdgId id,
                          LdgPoint position)
{
    if (batch->used + BLOCK_SIZE > batch->size)
        take_slab(batch);
    LdgItemBlock *block = (void *)((char *)batch->slab + batch->used);
    memcpy(block, pattern, sizeof *block + sizeof(LdgObjectItem));
    g_atomic_ref_count_init(&block->count);
    block->in_slab = (uint32_t)batch->used;
    block->item.object = (void *)block->own;
    block->item.id = id;
    block->item.transform.position = position;
    batch->used += BLOCK_SIZE;
    batch->waiting[batch->waiting_count++] = &block->item;
    if (batch->waiting_count == WAITING)
        ldg_object_batch_flush(batch);
}

void ldg_object_batch_flush(LdgObjectBatch *batch)
{
    ldg_item_list_append_all(batch->list, batch->waiting, batch->waiting_count);
    batch->waiting_count = 0;
}

void ldg_object_batch_free(LdgObjectBatch *batch)
{
    ldg_object_batch_flush(batch);
    leave_slab(batch);
    g_free(batch);
}
