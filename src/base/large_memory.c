#define _DEFAULT_SOURCE

#include "large_memory.h"

#include <stdint.h>
#include <sys/mman.h>

void ldg_advise_large(void *block, size_t size)
{
    size_t before = (LDG_LARGE_PAGE - (uintptr_t)block % LDG_LARGE_PAGE) % LDG_LARGE_PAGE;
    if (size >= before + LDG_LARGE_PAGE)
        madvise((char *)block + before, (size - before) / LDG_LARGE_PAGE * LDG_LARGE_PAGE,
                MADV_HUGEPAGE);
}
