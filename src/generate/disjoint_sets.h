/* Union-find over an array in which each element holds its parent. The root of a set is its least element,
 * and is its own parent. */
#ifndef GENERATE_DISJOINT_SETS_H
#define GENERATE_DISJOINT_SETS_H

#include "base/machine.h"

/* Finds the root of an element's set, and halves the chain that leads to it. */
static inline uint32_t find_root(uint32_t *parents, uint32_t element) {
    while (parents[element] != element) {
        assert(parents[element] < element); /* so the chain ends */
        parents[element] = parents[parents[element]];
        element = parents[element];
    }
    return element;
}

/* Unites the sets of two elements. Returns false if they were already one. */
static inline bool unite_sets(uint32_t *parents, uint32_t a, uint32_t b) {
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
    return a != b;
}

#endif
