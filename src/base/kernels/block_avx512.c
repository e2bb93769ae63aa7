/* The operations on a row that block_doubles.h needs, on two AVX-512 vectors. block_portable.c says
 * what each does. */
#include "base/kernels/block_shared.h"

#if HAS_X86_VECTORS
#include <immintrin.h>

/* Without optimisation, gcc defines the gather intrinsics as macros, and then warns about the masks
 * in those macros. */
#if !defined(__OPTIMIZE__)
#pragma GCC diagnostic ignored "-Wsign-conversion"
#endif

#define KERNEL __attribute__((target("avx512f,avx512dq,popcnt"))) static
#define ROW_FUNCTION __attribute__((always_inline)) KERNEL inline

typedef struct {
    __m512d low, high;
} row;
typedef __m512i row_changes;

ROW_FUNCTION row row_load(const struct edge_costs *costs) {
    return (row){_mm512_loadu_pd(costs->at), _mm512_loadu_pd(costs->at + 8)};
}

ROW_FUNCTION void row_store(struct edge_costs *costs, row a) {
    _mm512_storeu_pd(costs->at, a.low);
    _mm512_storeu_pd(costs->at + 8, a.high);
}

ROW_FUNCTION row row_of(double value) {
    return (row){_mm512_set1_pd(value), _mm512_set1_pd(value)};
}

ROW_FUNCTION row row_of_integers(const int32_t *integers) {
    return (row){_mm512_cvtepi32_pd(_mm256_loadu_si256((const void *)integers)),
                 _mm512_cvtepi32_pd(_mm256_loadu_si256((const void *)(integers + 8)))};
}

ROW_FUNCTION void row_store_integers(int32_t *integers, row a) {
    _mm256_storeu_si256((void *)integers, _mm512_cvttpd_epi32(a.low));
    _mm256_storeu_si256((void *)(integers + 8), _mm512_cvttpd_epi32(a.high));
}

ROW_FUNCTION row row_between(double first, double last) {
    const __m512d none = _mm512_set1_pd((double)INFINITY);
    return (row){_mm512_mask_mov_pd(none, 1, _mm512_set1_pd(first)),
                 _mm512_mask_mov_pd(none, 0x80, _mm512_set1_pd(last))};
}

/* A table of up to 16 prices fits in two vectors, and one instruction then looks up eight. */
ROW_FUNCTION row row_look_up(const uint8_t *indexes, const double *table, size_t count) {
    const __m512i low = _mm512_cvtepu8_epi64(_mm_loadl_epi64((const void *)indexes));
    const __m512i high = _mm512_cvtepu8_epi64(_mm_loadl_epi64((const void *)(indexes + 8)));
    if (count > 16)
        return (row){_mm512_i64gather_pd(low, table, 8), _mm512_i64gather_pd(high, table, 8)};
    const __m512d first = _mm512_maskz_loadu_pd((__mmask8)low_bits(count), table);
    const __m512d second = _mm512_maskz_loadu_pd((__mmask8)(low_bits(count) >> 8), table + MIN(count, 8));
    return (row){_mm512_permutex2var_pd(first, low, second), _mm512_permutex2var_pd(first, high, second)};
}

ROW_FUNCTION row row_add(row a, row b) {
    return (row){a.low + b.low, a.high + b.high};
}

ROW_FUNCTION row row_subtract(row a, row b) {
    return (row){a.low - b.low, a.high - b.high};
}

ROW_FUNCTION row row_multiply(row a, row b) {
    return (row){a.low * b.low, a.high * b.high};
}

ROW_FUNCTION row row_divide(row a, row b) {
    return (row){a.low / b.low, a.high / b.high};
}

ROW_FUNCTION row row_min(row a, row b) {
    return (row){_mm512_min_pd(a.low, b.low), _mm512_min_pd(a.high, b.high)};
}

ROW_FUNCTION row row_max(row a, row b) {
    return (row){_mm512_max_pd(a.low, b.low), _mm512_max_pd(a.high, b.high)};
}

ROW_FUNCTION row row_lower(row a, unsigned cells, row b) {
    return (row){_mm512_mask_min_pd(a.low, (__mmask8)cells, a.low, b.low),
                 _mm512_mask_min_pd(a.high, (__mmask8)(cells >> 8), a.high, b.high)};
}

/* Eight consecutive cells of the sixteen in two vectors, starting at `cell`. */
#define CELLS_FROM(first, second, cell)                                                                      \
    _mm512_castsi512_pd(_mm512_alignr_epi64(_mm512_castpd_si512(second), _mm512_castpd_si512(first), cell))

ROW_FUNCTION row row_from_left(row a) {
    return (row){CELLS_FROM(a.low, a.low, 7), CELLS_FROM(a.low, a.high, 7)};
}

ROW_FUNCTION row row_from_right(row a) {
    return (row){CELLS_FROM(a.low, a.high, 1), CELLS_FROM(a.high, a.high, 1)};
}

ROW_FUNCTION unsigned row_less(row a, row b) {
    return _mm512_kunpackb(_mm512_cmplt_pd_mask(a.high, b.high), _mm512_cmplt_pd_mask(a.low, b.low));
}

ROW_FUNCTION double row_least(row a) {
    return _mm512_reduce_min_pd(_mm512_min_pd(a.low, a.high));
}

ROW_FUNCTION row_changes no_changes(void) {
    return _mm512_setzero_si512();
}

ROW_FUNCTION row_changes note_changes(row_changes changes, row old, row now) {
    return changes | (_mm512_castpd_si512(old.low) ^ _mm512_castpd_si512(now.low)) |
           (_mm512_castpd_si512(old.high) ^ _mm512_castpd_si512(now.high));
}

ROW_FUNCTION bool has_changes(row_changes changes) {
    return _mm512_test_epi64_mask(changes, changes) != 0;
}

/* Transposes strips of 8 rows by 4 columns. Loading each vector in halves from two rows saves one of the
 * three rounds of shuffles. */
KERNEL void transpose(const struct edge_costs from[BLOCK_SIDE], struct edge_costs to[BLOCK_SIDE]) {
    const __m512i first_pairs = _mm512_setr_epi64(0, 1, 8, 9, 4, 5, 12, 13);
    const __m512i second_pairs = _mm512_setr_epi64(2, 3, 10, 11, 6, 7, 14, 15);
    for (size_t y = 0; y < BLOCK_SIDE; y += 8) {
        for (size_t x = 0; x < BLOCK_SIDE; x += 4) {
            __m512d rows[4];
            for (size_t i = 0; i < 4; i++)
                rows[i] = _mm512_insertf64x4(_mm512_castpd256_pd512(_mm256_loadu_pd(from[y + i].at + x)),
                                             _mm256_loadu_pd(from[y + i + 4].at + x), 1);
            const __m512d evens[] = {_mm512_unpacklo_pd(rows[0], rows[1]),
                                     _mm512_unpacklo_pd(rows[2], rows[3])};
            const __m512d odds[] = {_mm512_unpackhi_pd(rows[0], rows[1]),
                                    _mm512_unpackhi_pd(rows[2], rows[3])};
            _mm512_storeu_pd(to[x].at + y, _mm512_permutex2var_pd(evens[0], first_pairs, evens[1]));
            _mm512_storeu_pd(to[x + 1].at + y, _mm512_permutex2var_pd(odds[0], first_pairs, odds[1]));
            _mm512_storeu_pd(to[x + 2].at + y, _mm512_permutex2var_pd(evens[0], second_pairs, evens[1]));
            _mm512_storeu_pd(to[x + 3].at + y, _mm512_permutex2var_pd(odds[0], second_pairs, odds[1]));
        }
    }
}

#include "base/kernels/block_doubles.h"

const struct block_kernels *avx512_block_kernels(void) {
    return &kernels;
}

#endif
