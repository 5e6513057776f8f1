/* An allocator that counts, and that can refuse. */
#ifndef LDG_TEST_COUNTING_ALLOCATOR_H
#define LDG_TEST_COUNTING_ALLOCATOR_H

#include "ledgework_types.h"

typedef struct {
    unsigned refuse; /* the one request to refuse, counted from 1; or 0 */
    unsigned requests;
    int live_blocks;
    size_t largest; /* request, in bytes */
    size_t live_bytes;
    size_t peak; /* of those, as if each block that is resized were copied */
} TestHeap;

LdgAllocator test_heap_allocator(TestHeap *heap);

#endif
