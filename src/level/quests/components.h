/* The strongly connected parts of a directed graph. */
#ifndef LDG_COMPONENTS_H
#define LDG_COMPONENTS_H

#include <stdint.h>

/* Node n leads to `targets` from `first[n]` to before `first[n + 1]`. Gives each node its part in
 * `parts`, numbered so that no edge leads to a lower one, and returns how many there are. */
uint32_t ldg_find_components(uint32_t count, const uint32_t *first, const uint32_t *targets,
                             uint32_t *parts);

#endif
