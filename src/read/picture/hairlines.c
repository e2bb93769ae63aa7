#include "read/picture/hairlines.h"

#include <stdlib.h>

struct ink {
    int64_t pixels;
    int64_t euler_number; /* the pieces of wall, less the spaces that they enclose */
};

/* Of the corners that face the top left, a piece of wall has one more that juts out than that is hollow, and
 * an enclosed space has one fewer. */
static struct ink measure_ink(const struct grid *grid, const uint8_t *bits) {
    enum { STEP = 48 };
    struct ink ink = {(int64_t)grid->width * grid->height, 0};
    for (uint64_t first = 0; first + grid->stride < grid->nodes; first += STEP) {
        const uint64_t upper = bits_from(bits, (size_t)first);
        const uint64_t lower = bits_from(bits, (size_t)first + grid->stride);
        const uint64_t open = upper & low_bits(STEP);
        const uint64_t tips = open & upper >> 1 & lower & ~lower >> 1;
        const uint64_t nooks = open & ~upper >> 1 & ~lower;
        ink.pixels -= count_bits(open);
        ink.euler_number += (int64_t)count_bits(tips) - count_bits(nooks);
    }
    return ink;
}

/* The lighter threshold must mend most of the breaks, and shut in few spaces. If it adds much ink, what it
 * has found is grey ground and not the edges of lines. */
bool has_broken_hairlines(const struct grid *grid, const uint8_t *lighter) {
    enum { LEAST_BREAKS = 4 };
    const struct ink usual = measure_ink(grid, grid->bits);
    const struct ink more = measure_ink(grid, lighter);
    return usual.euler_number > 2 * llabs(more.euler_number) + LEAST_BREAKS && more.pixels < 3 * usual.pixels;
}
