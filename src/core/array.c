#include "array.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 16

static void *standard_resize(void *context, void *block, size_t size)
{
    (void)context;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

LdgAllocator ldg_allocator_or_default(const LdgAllocator *allocator)
{
    return allocator ? *allocator : (LdgAllocator){standard_resize, NULL};
}

void *ldg_resize(const LdgAllocator *allocator, void *block, size_t count, size_t size)
{
    LdgAllocator chosen = ldg_allocator_or_default(allocator);
    return count <= SIZE_MAX / size ? chosen.resize(chosen.context, block, count * size) : NULL;
}

void *ldg_allocate(const LdgAllocator *allocator, size_t count, size_t size)
{
    void *block = ldg_resize(allocator, NULL, count ? count : 1, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void ldg_release(const LdgAllocator *allocator, void *block)
{
    if (block)
        ldg_resize(allocator, block, 0, 1);
}

bool ldg_array_reserve(LdgArray *array, const LdgAllocator *allocator, size_t capacity, size_t size)
{
    if (capacity <= array->capacity)
        return true;
    void *data = capacity <= UINT32_MAX ? ldg_resize(allocator, array->data, capacity, size) : NULL;
    if (data)
        *array = (LdgArray){data, array->count, (uint32_t)capacity};
    return data != NULL;
}

void *ldg_array_extend(LdgArray *array, const LdgAllocator *allocator, size_t count, size_t size)
{
    if (count > UINT32_MAX / 2 - array->count)
        return NULL;
    uint32_t first = array->count, needed = first + (uint32_t)count;
    if ((needed > array->capacity || !array->data) &&
        !ldg_array_reserve(array, allocator, needed + needed / 2 + FIRST_CAPACITY, size))
        return NULL;
    array->count = needed;
    return (char *)array->data + first * size;
}

void ldg_array_release(LdgArray *array, const LdgAllocator *allocator)
{
    ldg_release(allocator, array->data);
    *array = (LdgArray){0};
}
