/* The operations on a row that block_integers.h needs, on one AVX-512 vector of 32-bit lanes.
 * block_portable.c says what most of them do. */
#include "base/kernels/block_shared.h"

#if HAS_X86_VECTORS

#include <immintrin.h>

#define KERNEL __attribute__((target("avx512f,avx512dq,popcnt"))) static
#define ROW_FUNCTION __attribute__((always_inline)) KERNEL inline
#define LANES_OF(block) ((block)->lanes.of_32)

static const bool HAS_DIAGONALS = true;
static const uint32_t UNREACHED = UINT32_MAX - (UINT32_C(1) << 28);

typedef uint32_t lane;
typedef struct lanes_32 stored_row;
typedef __m512i row;
typedef __m512i row_changes;

ROW_FUNCTION row row_load(const stored_row *costs) {
    return _mm512_loadu_si512(costs);
}

ROW_FUNCTION void row_store(stored_row *costs, row a) {
    _mm512_storeu_si512(costs, a);
}

ROW_FUNCTION row row_of(lane value) {
    return _mm512_set1_epi32((int32_t)value);
}

ROW_FUNCTION row row_of_bytes(__m128i bytes) {
    return _mm512_cvtepu8_epi32(bytes);
}

/* This and the next convert between costs and their excess over `base`. The instruction turns infinity into
 * all ones. */
ROW_FUNCTION row row_of_costs(const struct edge_costs *costs, double base) {
    const __m256i low = _mm512_cvttpd_epu32(_mm512_loadu_pd(costs->at) - base);
    const __m256i high = _mm512_cvttpd_epu32(_mm512_loadu_pd(costs->at + 8) - base);
    return _mm512_min_epu32(_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1), row_of(UNREACHED));
}

ROW_FUNCTION void row_store_costs(struct edge_costs *costs, const stored_row *lanes, double base) {
    for (size_t x = 0; x < BLOCK_SIDE; x += 8) {
        const __m512d excess = _mm512_cvtepu32_pd(_mm256_loadu_si256((const void *)(lanes->at + x)));
        const __mmask8 reached = _mm512_cmplt_pd_mask(excess, _mm512_set1_pd(UNREACHED));
        _mm512_storeu_pd(costs->at + x, _mm512_mask_add_pd(_mm512_set1_pd((double)INFINITY), reached, excess,
                                                           _mm512_set1_pd(base)));
    }
}

ROW_FUNCTION row row_between(lane first, lane last) {
    return _mm512_mask_mov_epi32(_mm512_mask_mov_epi32(row_of(UNREACHED), 1, row_of(first)), 1U << LAST,
                                 row_of(last));
}

ROW_FUNCTION row row_add(row a, row b) {
    return _mm512_add_epi32(a, b);
}

ROW_FUNCTION row row_multiply(row a, row b) {
    return _mm512_mullo_epi32(a, b);
}

ROW_FUNCTION row row_min(row a, row b) {
    return _mm512_min_epu32(a, b);
}

ROW_FUNCTION row row_lower(row a, unsigned cells, row b) {
    return _mm512_mask_min_epu32(a, (__mmask16)cells, a, b);
}

ROW_FUNCTION row row_from_left(row a) {
    return _mm512_alignr_epi32(a, a, LAST);
}

ROW_FUNCTION row row_from_right(row a) {
    return _mm512_alignr_epi32(a, a, 1);
}

ROW_FUNCTION unsigned count_unreached(row a) {
    return (unsigned)_mm_popcnt_u32(_mm512_cmpeq_epu32_mask(a, row_of(UNREACHED)));
}

ROW_FUNCTION row_changes no_changes(void) {
    return _mm512_setzero_si512();
}

ROW_FUNCTION row_changes note_changes(row_changes changes, row old, row now) {
    return changes | (old ^ now);
}

ROW_FUNCTION bool has_changes(row_changes changes) {
    return _mm512_test_epi32_mask(changes, changes) != 0;
}

/* Transposes squares of 4x4 within each quarter of a vector, and then moves the quarters. */
KERNEL void transpose(const stored_row from[BLOCK_SIDE], stored_row to[BLOCK_SIDE]) {
    __m512i squares[BLOCK_SIDE];
    for (size_t y = 0; y < BLOCK_SIDE; y += 4) {
        const __m512i lows[] = {_mm512_unpacklo_epi32(row_load(&from[y]), row_load(&from[y + 1])),
                                _mm512_unpacklo_epi32(row_load(&from[y + 2]), row_load(&from[y + 3]))};
        const __m512i highs[] = {_mm512_unpackhi_epi32(row_load(&from[y]), row_load(&from[y + 1])),
                                 _mm512_unpackhi_epi32(row_load(&from[y + 2]), row_load(&from[y + 3]))};
        squares[y] = _mm512_unpacklo_epi64(lows[0], lows[1]);
        squares[y + 1] = _mm512_unpackhi_epi64(lows[0], lows[1]);
        squares[y + 2] = _mm512_unpacklo_epi64(highs[0], highs[1]);
        squares[y + 3] = _mm512_unpackhi_epi64(highs[0], highs[1]);
    }
    for (size_t x = 0; x < 4; x++) {
        const __m512i evens[] = {_mm512_shuffle_i32x4(squares[x], squares[x + 4], 0x88),
                                 _mm512_shuffle_i32x4(squares[x + 8], squares[x + 12], 0x88)};
        const __m512i odds[] = {_mm512_shuffle_i32x4(squares[x], squares[x + 4], 0xdd),
                                _mm512_shuffle_i32x4(squares[x + 8], squares[x + 12], 0xdd)};
        row_store(&to[x], _mm512_shuffle_i32x4(evens[0], evens[1], 0x88));
        row_store(&to[x + 4], _mm512_shuffle_i32x4(odds[0], odds[1], 0x88));
        row_store(&to[x + 8], _mm512_shuffle_i32x4(evens[0], evens[1], 0xdd));
        row_store(&to[x + 12], _mm512_shuffle_i32x4(odds[0], odds[1], 0xdd));
    }
}

#include "base/kernels/block_integers.h"

const struct integer_kernels *avx512_32_kernels(void) {
    return &kernels;
}

#endif
