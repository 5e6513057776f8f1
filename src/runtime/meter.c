#include "meter.h"

#include "array.h"
#include "failure.h"

typedef struct {
    LdgAllocator allocator;
    size_t limit;
    size_t used; /* with the meter's own size until ldg_meter_end() */
    bool has_refused;
} Meter;

/* Before each block, since an allocator is not told the size of what it frees. */
typedef union {
    size_t size; /* with the head's own */
    uint64_t alignment[2];
} Head;

static bool fail_for_limit(LdgError *error)
{
    return ldg_fail(error, LDG_ERROR_MEMORY_LIMIT, "",
                    LDG_TEXT("the level needs more memory than the game allows it"));
}

static void give_back(Meter *meter, size_t size)
{
    LdgAllocator allocator = meter->allocator;
    meter->used -= size;
    if (meter->used == 0)
        ldg_release(&allocator, meter);
}

static void *resize(void *context, void *block, size_t size)
{
    Meter *meter = context;
    Head *head = block ? (Head *)block - 1 : NULL;
    size_t old_size = head ? head->size : 0, room = meter->limit - meter->used;
    if (size == 0) {
        ldg_release(&meter->allocator, head);
        give_back(meter, old_size);
        return NULL;
    }
    /* The old block still counts, since it may have to be copied. */
    if (room < sizeof *head || size > room - sizeof *head) {
        meter->has_refused = true;
        return NULL;
    }
    head = meter->allocator.resize(meter->allocator.context, head, sizeof *head + size);
    if (!head)
        return NULL;
    head->size = sizeof *head + size;
    meter->used += head->size - old_size;
    return head + 1;
}

bool ldg_meter_begin(LdgAllocator *metered, const LdgAllocator *allocator, size_t limit,
                     LdgError *error)
{
    if (limit < sizeof(Meter))
        return fail_for_limit(error);
    Meter *meter = ldg_allocate(allocator, 1, sizeof *meter);
    if (!meter)
        return ldg_fail_for_memory(error);
    *meter = (Meter){ldg_allocator_or_default(allocator), limit, sizeof *meter, false};
    *metered = (LdgAllocator){resize, meter};
    return true;
}

void ldg_meter_end(const LdgAllocator *metered, LdgError *error)
{
    Meter *meter = metered->context;
    if (error && error->kind == LDG_ERROR_MEMORY && meter->has_refused)
        fail_for_limit(error);
    give_back(meter, sizeof *meter);
}
