/* The operations on a row that block_doubles.h needs, on four AVX2 vectors. block_portable.c says
 * what each does. */
#include "base/kernels/block_shared.h"

#if HAS_X86_VECTORS

#include <immintrin.h>

#define KERNEL __attribute__((target("avx2,popcnt"))) static
#define ROW_FUNCTION __attribute__((always_inline)) KERNEL inline

typedef struct {
    __m256d part[4];
} row;
typedef __m256d row_changes;

/* Unless such loops are unrolled early, gcc makes a load or a store into a slow copy by way of the stack. */
#define ROW_WITH(expression)                                                                                 \
    row result;                                                                                              \
    UNROLLED                                                                                                 \
    for (size_t i = 0; i < 4; i++)                                                                           \
        result.part[i] = (expression);                                                                       \
    return result

ROW_FUNCTION row row_load(const struct edge_costs *costs) {
    ROW_WITH(_mm256_loadu_pd(costs->at + 4 * i));
}

ROW_FUNCTION void row_store(struct edge_costs *costs, row a) {
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        _mm256_storeu_pd(costs->at + 4 * i, a.part[i]);
}

ROW_FUNCTION row row_of(double value) {
    ROW_WITH(_mm256_set1_pd(value));
}

ROW_FUNCTION row row_of_integers(const int32_t *integers) {
    ROW_WITH(_mm256_cvtepi32_pd(_mm_loadu_si128((const void *)(integers + 4 * i))));
}

ROW_FUNCTION void row_store_integers(int32_t *integers, row a) {
    for (size_t i = 0; i < 4; i++)
        _mm_storeu_si128((void *)(integers + 4 * i), _mm256_cvttpd_epi32(a.part[i]));
}

ROW_FUNCTION row row_between(double first, double last) {
    const __m256d none = _mm256_set1_pd((double)INFINITY);
    return (row){{_mm256_blend_pd(none, _mm256_set1_pd(first), 1), none, none,
                  _mm256_blend_pd(none, _mm256_set1_pd(last), 8)}};
}

ROW_FUNCTION row row_look_up(const uint8_t *indexes, const double *table, size_t count) {
    (void)count;
    ROW_WITH(_mm256_setr_pd(table[indexes[4 * i]], table[indexes[4 * i + 1]], table[indexes[4 * i + 2]],
                            table[indexes[4 * i + 3]]));
}

ROW_FUNCTION row row_add(row a, row b) {
    ROW_WITH(a.part[i] + b.part[i]);
}

ROW_FUNCTION row row_subtract(row a, row b) {
    ROW_WITH(a.part[i] - b.part[i]);
}

ROW_FUNCTION row row_multiply(row a, row b) {
    ROW_WITH(a.part[i] * b.part[i]);
}

ROW_FUNCTION row row_divide(row a, row b) {
    ROW_WITH(a.part[i] / b.part[i]);
}

ROW_FUNCTION row row_min(row a, row b) {
    ROW_WITH(_mm256_min_pd(a.part[i], b.part[i]));
}

ROW_FUNCTION row row_max(row a, row b) {
    ROW_WITH(_mm256_max_pd(a.part[i], b.part[i]));
}

/* Setting the bits of infinity in a number makes it infinite or a NaN. In either case the minimum instruction
 * returns its second operand, so the cell keeps its value from `a`. */
ROW_FUNCTION row row_lower(row a, unsigned cells, row b) {
    if (cells == 0xffff)
        return row_min(b, a);
    ROW_WITH(
        _mm256_min_pd(_mm256_or_pd(b.part[i], _mm256_load_pd(PENALTIES[cells >> 4 * i & 15])), a.part[i]));
}

/* The upper half of one vector and the lower half of the next. */
ROW_FUNCTION __m256d straddle(__m256d first, __m256d second) {
    return _mm256_permute2f128_pd(first, second, 0x21);
}

ROW_FUNCTION row row_from_left(row a) {
    ROW_WITH(_mm256_shuffle_pd(straddle(a.part[(i + 3) % 4], a.part[i]), a.part[i], 5));
}

ROW_FUNCTION row row_from_right(row a) {
    ROW_WITH(_mm256_shuffle_pd(a.part[i], straddle(a.part[i], a.part[(i + 1) % 4]), 5));
}

ROW_FUNCTION unsigned row_less(row a, row b) {
    unsigned cells = 0;
    for (size_t i = 0; i < 4; i++)
        cells |= (unsigned)_mm256_movemask_pd(_mm256_cmp_pd(a.part[i], b.part[i], _CMP_LT_OQ)) << 4 * i;
    return cells;
}

ROW_FUNCTION double row_least(row a) {
    const __m256d four =
        _mm256_min_pd(_mm256_min_pd(a.part[0], a.part[1]), _mm256_min_pd(a.part[2], a.part[3]));
    const __m256d two = _mm256_min_pd(four, straddle(four, four));
    return MIN(two[0], two[1]);
}

ROW_FUNCTION row_changes no_changes(void) {
    return _mm256_setzero_pd();
}

ROW_FUNCTION row_changes note_changes(row_changes changes, row old, row now) {
    for (size_t i = 0; i < 4; i++)
        changes = _mm256_or_pd(changes, _mm256_xor_pd(old.part[i], now.part[i]));
    return changes;
}

ROW_FUNCTION bool has_changes(row_changes changes) {
    return !_mm256_testz_si256(_mm256_castpd_si256(changes), _mm256_castpd_si256(changes));
}

/* Transposes squares of 4x4. Each vector is loaded in halves from two rows, which avoids a slow shuffle
 * across halves. */
KERNEL void transpose(const struct edge_costs from[BLOCK_SIDE], struct edge_costs to[BLOCK_SIDE]) {
    for (size_t y = 0; y < BLOCK_SIDE; y += 4) {
        for (size_t x = 0; x < BLOCK_SIDE; x += 2) {
            const __m256d even = _mm256_loadu2_m128d(from[y + 2].at + x, from[y].at + x);
            const __m256d odd = _mm256_loadu2_m128d(from[y + 3].at + x, from[y + 1].at + x);
            _mm256_storeu_pd(to[x].at + y, _mm256_unpacklo_pd(even, odd));
            _mm256_storeu_pd(to[x + 1].at + y, _mm256_unpackhi_pd(even, odd));
        }
    }
}

#include "base/kernels/block_doubles.h"

const struct block_kernels *avx2_block_kernels(void) {
    return &kernels;
}

#endif
