/* Sorting without qsort(), which allocates in some C libraries. */
#ifndef LDG_SORT_H
#define LDG_SORT_H

#include <stdint.h>

/* Puts the values in rising order of `keys[value]`, or for NULL of themselves. It is not stable. */
void ldg_sort(uint32_t *values, uint32_t count, const uint64_t *keys);

#endif
