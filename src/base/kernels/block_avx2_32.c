/* The operations on a row that block_integers.h needs, on two AVX2 vectors of 32-bit lanes.
 * block_portable.c says what most of them do. */
#include "base/kernels/block_shared.h"

#if HAS_X86_VECTORS

#include <immintrin.h>

#define KERNEL __attribute__((target("avx2,popcnt"))) static
#define ROW_FUNCTION __attribute__((always_inline)) KERNEL inline
#define LANES_OF(block) ((block)->lanes.of_32)

static const bool HAS_DIAGONALS = true;
static const uint32_t UNREACHED = UINT32_MAX - (UINT32_C(1) << 28);

typedef uint32_t lane;
typedef struct lanes_32 stored_row;
typedef struct {
    __m256i low, high;
} row;
typedef __m256i row_changes;

/* For each value of eight bits, a lane of all ones wherever a bit is clear. */
#define BAR(bits, i) (((bits) >> (i)&1) - 1)
#define BARS_1(n)                                                                                            \
    { BAR(n, 0), BAR(n, 1), BAR(n, 2), BAR(n, 3), BAR(n, 4), BAR(n, 5), BAR(n, 6), BAR(n, 7) }
#define BARS_4(n) BARS_1(n), BARS_1((n) + 1), BARS_1((n) + 2), BARS_1((n) + 3)
#define BARS_16(n) BARS_4(n), BARS_4((n) + 4), BARS_4((n) + 8), BARS_4((n) + 12)
#define BARS_64(n) BARS_16(n), BARS_16((n) + 16), BARS_16((n) + 32), BARS_16((n) + 48)

static _Alignas(32) const int32_t BARS[256][8] = {BARS_64(0), BARS_64(64), BARS_64(128), BARS_64(192)};

ROW_FUNCTION row row_load(const stored_row *costs) {
    return (row){_mm256_loadu_si256((const void *)costs->at),
                 _mm256_loadu_si256((const void *)(costs->at + 8))};
}

ROW_FUNCTION void row_store(stored_row *costs, row a) {
    _mm256_storeu_si256((void *)costs->at, a.low);
    _mm256_storeu_si256((void *)(costs->at + 8), a.high);
}

ROW_FUNCTION row row_of(lane value) {
    return (row){_mm256_set1_epi32((int32_t)value), _mm256_set1_epi32((int32_t)value)};
}

ROW_FUNCTION row row_of_bytes(__m128i bytes) {
    return (row){_mm256_cvtepu8_epi32(bytes), _mm256_cvtepu8_epi32(_mm_srli_si128(bytes, 8))};
}

/* This and the next convert between costs and their excess over `base`. AVX2 converts only signed integers,
 * so they go by way of the excess less 2^31. */
ROW_FUNCTION row row_of_costs(const struct edge_costs *costs, double base) {
    const __m256i top_bit = _mm256_set1_epi32(INT32_MIN);
    __m128i parts[4];
    for (size_t i = 0; i < 4; i++)
        parts[i] = _mm256_cvttpd_epi32(_mm256_min_pd(_mm256_loadu_pd(costs->at + 4 * i) - (base + 0x1p31),
                                                     _mm256_set1_pd(UNREACHED - 0x1p31)));
    return (row){_mm256_setr_m128i(parts[0], parts[1]) ^ top_bit,
                 _mm256_setr_m128i(parts[2], parts[3]) ^ top_bit};
}

ROW_FUNCTION void row_store_costs(struct edge_costs *costs, const stored_row *lanes, double base) {
    for (size_t x = 0; x < BLOCK_SIDE; x += 4) {
        const __m256d excess =
            _mm256_cvtepi32_pd(_mm_loadu_si128((const void *)(lanes->at + x)) ^ _mm_set1_epi32(INT32_MIN));
        const __m256d is_unreached = _mm256_cmp_pd(excess, _mm256_set1_pd(UNREACHED - 0x1p31), _CMP_EQ_OQ);
        _mm256_storeu_pd(costs->at + x, _mm256_blendv_pd(excess + (base + 0x1p31),
                                                         _mm256_set1_pd((double)INFINITY), is_unreached));
    }
}

ROW_FUNCTION row row_between(lane first, lane last) {
    return (row){_mm256_blend_epi32(row_of(UNREACHED).low, row_of(first).low, 1),
                 _mm256_blend_epi32(row_of(UNREACHED).high, row_of(last).high, 0x80)};
}

ROW_FUNCTION row row_add(row a, row b) {
    return (row){_mm256_add_epi32(a.low, b.low), _mm256_add_epi32(a.high, b.high)};
}

ROW_FUNCTION row row_multiply(row a, row b) {
    return (row){_mm256_mullo_epi32(a.low, b.low), _mm256_mullo_epi32(a.high, b.high)};
}

ROW_FUNCTION row row_min(row a, row b) {
    return (row){_mm256_min_epu32(a.low, b.low), _mm256_min_epu32(a.high, b.high)};
}

ROW_FUNCTION row row_lower(row a, unsigned cells, row b) {
    return row_min(a, (row){b.low | _mm256_load_si256((const void *)BARS[cells & UINT8_MAX]),
                            b.high | _mm256_load_si256((const void *)BARS[cells >> 8])});
}

ROW_FUNCTION row row_from_left(row a) {
    const __m256i middle = _mm256_permute2x128_si256(a.low, a.high, 0x21);
    return (row){_mm256_alignr_epi8(a.low, _mm256_permute2x128_si256(a.low, a.low, 0), 12),
                 _mm256_alignr_epi8(a.high, middle, 12)};
}

ROW_FUNCTION row row_from_right(row a) {
    const __m256i middle = _mm256_permute2x128_si256(a.low, a.high, 0x21);
    return (row){_mm256_alignr_epi8(middle, a.low, 4),
                 _mm256_alignr_epi8(_mm256_permute2x128_si256(a.high, a.high, 0x11), a.high, 4)};
}

ROW_FUNCTION unsigned count_unreached(row a) {
    const row none = row_of(UNREACHED);
    const __m256i both =
        _mm256_packs_epi32(_mm256_cmpeq_epi32(a.low, none.low), _mm256_cmpeq_epi32(a.high, none.high));
    return (unsigned)_mm_popcnt_u32((unsigned)_mm256_movemask_epi8(both)) / 2;
}

ROW_FUNCTION row_changes no_changes(void) {
    return _mm256_setzero_si256();
}

ROW_FUNCTION row_changes note_changes(row_changes changes, row old, row now) {
    return changes | (old.low ^ now.low) | (old.high ^ now.high);
}

ROW_FUNCTION bool has_changes(row_changes changes) {
    return !_mm256_testz_si256(changes, changes);
}

/* Transposes two squares of 4x4 at a time, one in each half of the vectors. */
KERNEL void transpose(const stored_row from[BLOCK_SIDE], stored_row to[BLOCK_SIDE]) {
    for (size_t y = 0; y < BLOCK_SIDE; y += 8) {
        for (size_t x = 0; x < BLOCK_SIDE; x += 4) {
            __m256i rows[4];
            for (size_t i = 0; i < 4; i++)
                rows[i] = _mm256_loadu2_m128i((const void *)(from[y + i + 4].at + x),
                                              (const void *)(from[y + i].at + x));
            const __m256i pairs[2][2] = {
                {_mm256_unpacklo_epi32(rows[0], rows[1]), _mm256_unpacklo_epi32(rows[2], rows[3])},
                {_mm256_unpackhi_epi32(rows[0], rows[1]), _mm256_unpackhi_epi32(rows[2], rows[3])}};
            for (size_t i = 0; i < 2; i++) {
                _mm256_storeu_si256((void *)(to[x + 2 * i].at + y),
                                    _mm256_unpacklo_epi64(pairs[i][0], pairs[i][1]));
                _mm256_storeu_si256((void *)(to[x + 2 * i + 1].at + y),
                                    _mm256_unpackhi_epi64(pairs[i][0], pairs[i][1]));
            }
        }
    }
}

#include "base/kernels/block_integers.h"

const struct integer_kernels *avx2_32_kernels(void) {
    return &kernels;
}

#endif
