/* Small general algorithms: Euclid's, sorting and binary search, and union-find. */
#ifndef BASE_ALGORITHMS_H
#define BASE_ALGORITHMS_H

#include "base/machine.h"

/* The greatest common divisor, which is never negative. */
static inline int64_t common_divisor(int64_t a, int64_t b) {
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return MAX(a, -a);
}

/* For qsort, to put doubles in rising order. */
static inline int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Searches records of `size` bytes that are sorted by a uint32_t at `key_offset` in each. Returns the index
 * of the first record whose key is at least `key`, or `count` if there is none. */
static inline size_t lower_bound(const void *records, size_t count, size_t size, size_t key_offset,
                                 uint32_t key) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        uint32_t found = 0;
        memcpy(&found, (const char *)records + middle * size + key_offset, sizeof found);
        if (found < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Union-find works on an array that holds the parent of each element. The root of a set is its own parent,
 * and is always the set's least element, so a set begins as an element whose parent is itself. */

/* Finds the root of an element's set, and halves the chain that leads there, to shorten later searches. */
static inline uint32_t find_root(uint32_t *parents, uint32_t element) {
    while (parents[element] != element) {
        assert(parents[element] < element); /* so the chain ends */
        parents[element] = parents[parents[element]];
        element = parents[element];
    }
    return element;
}

/* Unites the sets of two elements. Returns false if they were already in one set. */
static inline bool unite_sets(uint32_t *parents, uint32_t a, uint32_t b) {
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
    return a != b;
}

#endif
