/* The inverse discrete cosine transform, as sums of waves. Most coefficients are 0, and add nothing. */
#include "codec/jpeg/jpeg.h"

/* The row times 8 plus the column of each coefficient, in the order in which they are stored. */
static const uint8_t ZIGZAG[COEFFICIENTS] = {0,  1,  8,  16, 9,  2,  3,  10, 17, 24, 32, 25, 18, 11, 4,  5,
                                             12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6,  7,  14, 21, 28,
                                             35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
                                             58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63};

/* Half the cosine of so many sixteenths of pi. */
#define C1 0.490392640F
#define C2 0.461939766F
#define C3 0.415734806F
#define C4 0.353553391F
#define C5 0.277785117F
#define C6 0.191341716F
#define C7 0.097545161F

/* For each frequency, its share in each sample. */
static const float WAVES[BLOCK][BLOCK] = {
    {C4, C4, C4, C4, C4, C4, C4, C4},     {C1, C3, C5, C7, -C7, -C5, -C3, -C1},
    {C2, C6, -C6, -C2, -C2, -C6, C6, C2}, {C3, -C7, -C1, -C5, C5, C1, C7, -C3},
    {C4, -C4, -C4, C4, C4, -C4, -C4, C4}, {C5, -C1, C7, C3, -C3, -C7, C1, -C5},
    {C6, -C2, C2, -C6, -C6, C2, -C2, C6}, {C7, -C5, C3, -C1, C1, -C3, C5, -C7},
};

static inline void add_multiple(float sum[BLOCK], const float terms[BLOCK], float factor) {
    for (size_t i = 0; i < BLOCK; i++)
        sum[i] += terms[i] * factor;
}

void jpeg_transform(const struct component *component, const int16_t coefficients[COEFFICIENTS],
                    size_t column, size_t row) {
    float across[BLOCK][BLOCK] = {{0}}; /* for each frequency down, the samples across */
    size_t frequencies = 0;
    /* A branch on each coefficient would often be mispredicted. */
    uint8_t is_used[COEFFICIENTS];
    uint64_t used = 0;
    for (size_t i = 0; i < COEFFICIENTS; i++)
        is_used[i] = coefficients[i] != 0;
    for (size_t i = 0; i < COEFFICIENTS; i += 8)
        used |= (uint64_t)gather_flags(load_word(is_used + i)) << i;
    for (; used; used &= used - 1) {
        const size_t i = lowest_bit(used);
        const size_t down = ZIGZAG[i] / BLOCK;
        add_multiple(across[down], WAVES[ZIGZAG[i] % BLOCK], (float)(coefficients[i] * component->steps[i]));
        frequencies = MAX(frequencies, down + 1);
    }
    const size_t stride = (size_t)BLOCK * component->columns;
    uint8_t *samples = component->samples + BLOCK * (row * stride + column);
    float sums[COEFFICIENTS] = {0};
    for (size_t down = 0; down < frequencies; down++)
        for (size_t y = 0; y < BLOCK; y++)
            add_multiple(sums + BLOCK * y, across[down], WAVES[down][y]);
    /* Samples are stored less 128, and the half rounds them. */
    uint8_t levels[COEFFICIENTS];
    for (size_t i = 0; i < COEFFICIENTS; i++) {
        const float level = sums[i] + 128.5F;
        const float at_most_white = level < 255.0F ? level : 255.0F;
        levels[i] = (uint8_t)(int32_t)(at_most_white > 0.0F ? at_most_white : 0.0F);
    }
    for (size_t y = 0; y < BLOCK; y++)
        memcpy(samples + y * stride, levels + BLOCK * y, BLOCK);
}
