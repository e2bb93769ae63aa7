#include "read/picture/hairlines.h"

#include <stdlib.h>

enum { STEP = 48 }; /* pixels at a time, which is fewer than bits_from gives */

struct ink {
    int64_t pixels;
    int64_t euler_number; /* the pieces of wall, less the spaces that they enclose */
};

/* `is_pale` is NULL, or more pixels to take for wall. */
static inline uint64_t open_from(const struct grid *grid, const uint8_t *is_pale, size_t first) {
    return bits_from(grid->bits, first) & ~(is_pale ? bits_from(is_pale, first) : 0);
}

/* Of the corners that face the top left, a piece of wall has one more that juts out than that is hollow, and
 * an enclosed space has one fewer. */
static struct ink measure_ink(const struct grid *grid, const uint8_t *is_pale) {
    struct ink ink = {(int64_t)grid->width * grid->height, 0};
    for (uint64_t first = 0; first + grid->stride < grid->nodes; first += STEP) {
        const uint64_t upper = open_from(grid, is_pale, (size_t)first);
        const uint64_t lower = open_from(grid, is_pale, (size_t)first + grid->stride);
        const uint64_t open = upper & low_bits(STEP);
        const uint64_t tips = open & upper >> 1 & lower & ~lower >> 1;
        const uint64_t nooks = open & ~upper >> 1 & ~lower;
        ink.pixels -= count_bits(open);
        ink.euler_number += (int64_t)count_bits(tips) - count_bits(nooks);
    }
    return ink;
}

/* How many pale pixels begin a square of 3x3 such. */
static int64_t count_pale_squares(const struct grid *grid, const uint8_t *is_pale) {
    int64_t count = 0;
    for (uint64_t first = 0; first + (uint64_t)2 * grid->stride < grid->nodes; first += STEP) {
        uint64_t pale = UINT64_MAX;
        for (size_t row = 0; row < 3; row++)
            pale &= bits_from(is_pale, (size_t)first + row * grid->stride);
        count += count_bits(pale & pale >> 1 & pale >> 2 & low_bits(STEP));
    }
    return count;
}

/* The lighter threshold must mend most of the breaks, and shut in few spaces. Obstacles on grey ground can be
 * joined like that too, but there either the pieces are specks or the grey is broad. */
bool has_broken_hairlines(const struct grid *grid, const uint8_t *is_pale) {
    enum { LEAST_BREAKS = 4, LEAST_PIXELS_A_PIECE = 16, PALE_PIXELS_A_SQUARE = 50 };
    const struct ink usual = measure_ink(grid, NULL);
    const struct ink more = measure_ink(grid, is_pale);
    return usual.euler_number > 2 * llabs(more.euler_number) + LEAST_BREAKS &&
           usual.pixels >= LEAST_PIXELS_A_PIECE * usual.euler_number &&
           PALE_PIXELS_A_SQUARE * count_pale_squares(grid, is_pale) < more.pixels - usual.pixels;
}
