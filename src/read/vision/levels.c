#include "read/vision/levels.h"

struct classes split_levels(const uint32_t counts[256]) {
    double count = 0;
    double sum = 0;
    for (unsigned level = 0; level < 256; level++) {
        count += counts[level];
        sum += (double)level * counts[level];
    }
    struct classes best = {255, sum / count, sum / count};
    double most = 0;
    double low_count = 0;
    double low_sum = 0;
    for (unsigned level = 0; level < 255; level++) {
        low_count += counts[level];
        low_sum += (double)level * counts[level];
        if (low_count == 0 || low_count == count)
            continue;
        const struct classes classes = {level, low_sum / low_count, (sum - low_sum) / (count - low_count)};
        const double contrast = classes.high_mean - classes.low_mean;
        if (low_count * (count - low_count) * contrast * contrast > most) {
            most = low_count * (count - low_count) * contrast * contrast;
            best = classes;
        }
    }
    return best;
}
