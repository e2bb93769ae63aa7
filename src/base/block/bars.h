/* For levels that have no masks. For each value of four bits: 0 where a bit is set, and infinity where it is
 * clear, to be added to a cost that may not be used there. */
#ifndef BLOCK_BARS_H
#define BLOCK_BARS_H

#include <math.h>

#define BAR(bits, i) ((bits) >> (i)&1 ? 0.0 : (double)INFINITY)
#define BARS_OF(bits)                                                                                        \
    { BAR(bits, 0), BAR(bits, 1), BAR(bits, 2), BAR(bits, 3) }
#define FOUR_BARS_FROM(bits) BARS_OF(bits), BARS_OF((bits) + 1), BARS_OF((bits) + 2), BARS_OF((bits) + 3)

static _Alignas(32) const
    double BARS[16][4] = {FOUR_BARS_FROM(0), FOUR_BARS_FROM(4), FOUR_BARS_FROM(8), FOUR_BARS_FROM(12)};

#endif
