/* Samples of a picture's levels. */
#ifndef READ_VISION_LEVELS_H
#define READ_VISION_LEVELS_H

#include <stddef.h>
#include <stdint.h>

/* The pixel for each sample in turn. A large prime step meets every pixel once, and keeps in time with no
 * pattern of walls. */
static inline size_t sample_index(size_t sample, size_t pixels) {
    return (size_t)(sample * (uint64_t)2654435761U % pixels);
}

/* Otsu's method: the two classes of levels that differ most. */
struct classes {
    unsigned highest_low;
    double low_mean, high_mean;
};

struct classes split_levels(const uint32_t counts[256]);

#endif
