#include "counting_allocator.h"

#include <glib.h>

static void *resize(void *context, void *block, size_t size)
{
    TestHeap *heap = context;
    if (size > 0 && ++heap->requests == heap->refuse)
        return NULL;
    heap->largest = MAX(heap->largest, size);
    heap->live_blocks += (size > 0) - (block != NULL);
    return g_realloc(block, size);
}

LdgAllocator test_heap_allocator(TestHeap *heap)
{
    return (LdgAllocator){resize, heap};
}
