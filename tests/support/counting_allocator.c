#include "counting_allocator.h"

#include <glib.h>

/* Before each block. */
typedef union {
    size_t size;
    max_align_t alignment;
} Head;

static void *resize(void *context, void *block, size_t size)
{
    TestHeap *heap = context;
    if (size > 0 && ++heap->requests == heap->refuse)
        return NULL;
    Head *head = block ? (Head *)block - 1 : NULL;
    heap->largest = MAX(heap->largest, size);
    heap->peak = MAX(heap->peak, heap->live_bytes + size);
    heap->live_bytes += size - (head ? head->size : 0);
    heap->live_blocks += (size > 0) - (block != NULL);
    if (size == 0) {
        g_free(head);
        return NULL;
    }
    head = g_realloc(head, sizeof *head + size);
    head->size = size;
    return head + 1;
}

LdgAllocator test_heap_allocator(TestHeap *heap)
{
    return (LdgAllocator){resize, heap};
}
