/* The operations on a row that block_doubles.h needs, in plain C, and the choice among the levels. The loops
 * have no branches, so that a compiler can use whatever vectors it has. */
#include "base/kernels/block_shared.h"

#include <math.h>

#define ROW_FUNCTION SPECIALISED
#define KERNEL static

typedef struct edge_costs row;
typedef uint64_t row_changes;

#define ROW_WITH(expression)                                                                                 \
    row result;                                                                                              \
    for (unsigned x = 0; x < BLOCK_SIDE; x++)                                                                \
        result.at[x] = (expression);                                                                         \
    return result

ROW_FUNCTION row row_load(const struct edge_costs *costs) {
    return *costs;
}

ROW_FUNCTION void row_store(struct edge_costs *costs, row a) {
    *costs = a;
}

ROW_FUNCTION row row_of(double value) {
    ROW_WITH(value);
}

ROW_FUNCTION row row_of_integers(const int32_t *integers) {
    ROW_WITH(integers[x]);
}

/* The values must fit in 32 bits. Any fraction is dropped. */
ROW_FUNCTION void row_store_integers(int32_t *integers, row a) {
    for (unsigned x = 0; x < BLOCK_SIDE; x++)
        integers[x] = (int32_t)a.at[x];
}

/* A row with these two values at its ends, and infinity between. */
ROW_FUNCTION row row_between(double first, double last) {
    ROW_WITH(x == 0 ? first : x == BLOCK_SIDE - 1 ? last : (double)INFINITY);
}

ROW_FUNCTION row row_look_up(const uint8_t *indexes, const double *table, size_t count) {
    (void)count;
    ROW_WITH(table[indexes[x]]);
}

ROW_FUNCTION row row_add(row a, row b) {
    ROW_WITH(a.at[x] + b.at[x]);
}

ROW_FUNCTION row row_subtract(row a, row b) {
    ROW_WITH(a.at[x] - b.at[x]);
}

ROW_FUNCTION row row_multiply(row a, row b) {
    ROW_WITH(a.at[x] * b.at[x]);
}

ROW_FUNCTION row row_divide(row a, row b) {
    ROW_WITH(a.at[x] / b.at[x]);
}

ROW_FUNCTION row row_min(row a, row b) {
    ROW_WITH(MIN(a.at[x], b.at[x]));
}

ROW_FUNCTION row row_max(row a, row b) {
    ROW_WITH(MAX(a.at[x], b.at[x]));
}

/* The lesser of `a` and `b` for the cells that are set in `cells`, and `a` for the others. */
ROW_FUNCTION row row_lower(row a, unsigned cells, row b) {
    row result;
    for (unsigned x = 0; x < BLOCK_SIDE; x++) {
        const double offer = b.at[x] + PENALTIES[cells >> x / 4 * 4 & 15][x % 4];
        result.at[x] = MIN(offer, a.at[x]);
    }
    return result;
}

/* Each cell takes the value of its neighbour on that side. The cell that has none may get any value. */
ROW_FUNCTION row row_from_left(row a) {
    ROW_WITH(a.at[x ? x - 1 : 0]);
}

ROW_FUNCTION row row_from_right(row a) {
    ROW_WITH(a.at[x < BLOCK_SIDE - 1 ? x + 1 : x]);
}

/* A bit for each cell in which `a` is the lesser. */
ROW_FUNCTION unsigned row_less(row a, row b) {
    unsigned cells = 0;
    for (unsigned x = 0; x < BLOCK_SIDE; x++)
        cells |= (unsigned)(a.at[x] < b.at[x]) << x;
    return cells;
}

ROW_FUNCTION double row_least(row a) {
    double least = a.at[0];
    for (unsigned x = 1; x < BLOCK_SIDE; x++)
        least = MIN(least, a.at[x]);
    return least;
}

/* These three track whether a sweep has changed anything, without a branch for each row. */
ROW_FUNCTION row_changes no_changes(void) {
    return 0;
}

ROW_FUNCTION row_changes note_changes(row_changes changes, row old, row now) {
    uint64_t bits[2][BLOCK_SIDE];
    memcpy(bits[0], &old, sizeof old);
    memcpy(bits[1], &now, sizeof now);
    for (unsigned x = 0; x < BLOCK_SIDE; x++)
        changes |= bits[0][x] ^ bits[1][x];
    return changes;
}

ROW_FUNCTION bool has_changes(row_changes changes) {
    return changes != 0;
}

KERNEL void transpose(const struct edge_costs from[BLOCK_SIDE], struct edge_costs to[BLOCK_SIDE]) {
    for (unsigned y = 0; y < BLOCK_SIDE; y++)
        for (unsigned x = 0; x < BLOCK_SIDE; x++)
            to[x].at[y] = from[y].at[x];
}

#include "base/kernels/block_doubles.h"

const struct block_kernels *block_kernels_at(enum machine_level level) {
    assert(level <= machine_level());
#if HAS_X86_VECTORS
    if (level == LEVEL_AVX512)
        return avx512_block_kernels();
    if (level == LEVEL_AVX2)
        return avx2_block_kernels();
#else
    (void)level;
#endif
    return &kernels;
}

const struct integer_kernels *integer_kernels_at(enum machine_level level, bool diagonals) {
    assert(level <= machine_level());
#if HAS_X86_VECTORS
    if (level >= LEVEL_AVX2)
        return diagonals ? avx2_32_kernels() : avx2_16_kernels();
#else
    (void)level;
    (void)diagonals;
#endif
    return NULL;
}
