/* Memory from the caller's allocator: single blocks, and arrays that grow. */
#ifndef LDG_ARRAY_H
#define LDG_ARRAY_H

#include "ledgework_types.h"

/* The allocator to keep for later: a copy of this one, or the C library's for NULL. */
LdgAllocator ldg_allocator_or_default(const LdgAllocator *allocator);

/* Zeroed. NULL only on failure, even for a count of 0. */
void *ldg_allocate(const LdgAllocator *allocator, size_t count, size_t size);
/* Like realloc(), for a count above 0. What it adds is not set. */
void *ldg_resize(const LdgAllocator *allocator, void *block, size_t count, size_t size);
void ldg_release(const LdgAllocator *allocator, void *block);

/* All zeros is an empty one. */
typedef struct {
    void *data;
    uint32_t count, capacity;
} LdgArray;

/* Adds `count` unset elements and returns the first, or NULL with the array as it was. */
void *ldg_array_extend(LdgArray *array, const LdgAllocator *allocator, size_t count, size_t size);
/* Makes room for that many in all, so that it need not move as it grows. Fails only for memory. */
bool ldg_array_reserve(LdgArray *array, const LdgAllocator *allocator, size_t capacity,
                       size_t size);
void ldg_array_release(LdgArray *array, const LdgAllocator *allocator);

#endif
