#include "sort.h"

#define KEY(value) (keys ? keys[value] : (value))

/* Puts `value` into the heap under the vacant place `at`. */
static void sift_down(uint32_t *heap, uint32_t count, uint32_t at, uint32_t value,
                      const uint64_t *keys)
{
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && KEY(heap[child + 1]) > KEY(heap[child]);
        if (KEY(heap[child]) <= KEY(value))
            break;
        heap[at] = heap[child];
    }
    heap[at] = value;
}

void ldg_sort(uint32_t *values, uint32_t count, const uint64_t *keys)
{
    for (uint32_t i = count / 2; i-- > 0;)
        sift_down(values, count, i, values[i], keys);
    while (count-- > 1) {
        uint32_t last = values[count];
        values[count] = values[0];
        sift_down(values, count, 0, last, keys);
    }
}
