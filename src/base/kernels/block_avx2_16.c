/* The operations on a row that block_integers.h needs, on one AVX2 vector of 16-bit lanes. block_portable.c
 * says what most of them do. */
#include "base/kernels/block_shared.h"

#if HAS_X86_VECTORS

#include <immintrin.h>

#define KERNEL __attribute__((target("avx2,popcnt"))) static
#define ROW_FUNCTION __attribute__((always_inline)) KERNEL inline
#define LANES_OF(block) ((block)->lanes.of_16)

static const bool HAS_DIAGONALS = false;
static const uint16_t UNREACHED = UINT16_MAX - UINT8_MAX;

typedef uint16_t lane;
typedef struct lanes_16 stored_row;
typedef __m256i row;
typedef __m256i row_changes;

ROW_FUNCTION row row_load(const stored_row *costs) {
    return _mm256_loadu_si256((const void *)costs);
}

ROW_FUNCTION void row_store(stored_row *costs, row a) {
    _mm256_storeu_si256((void *)costs, a);
}

ROW_FUNCTION row row_of(lane value) {
    return _mm256_set1_epi16((int16_t)value);
}

ROW_FUNCTION row row_of_bytes(__m128i bytes) {
    return _mm256_cvtepu8_epi16(bytes);
}

/* This and the next convert between costs and their excess over `base`. */
ROW_FUNCTION row row_of_costs(const struct edge_costs *costs, double base) {
    __m128i parts[4];
    for (size_t i = 0; i < 4; i++)
        parts[i] = _mm256_cvttpd_epi32(
            _mm256_min_pd(_mm256_loadu_pd(costs->at + 4 * i) - base, _mm256_set1_pd(UNREACHED)));
    return _mm256_setr_m128i(_mm_packus_epi32(parts[0], parts[1]), _mm_packus_epi32(parts[2], parts[3]));
}

ROW_FUNCTION void row_store_costs(struct edge_costs *costs, const stored_row *lanes, double base) {
    for (size_t x = 0; x < BLOCK_SIDE; x += 4) {
        const __m256d excess =
            _mm256_cvtepi32_pd(_mm_cvtepu16_epi32(_mm_loadl_epi64((const void *)(lanes->at + x))));
        const __m256d is_unreached = _mm256_cmp_pd(excess, _mm256_set1_pd(UNREACHED), _CMP_EQ_OQ);
        _mm256_storeu_pd(costs->at + x,
                         _mm256_blendv_pd(excess + base, _mm256_set1_pd((double)INFINITY), is_unreached));
    }
}

ROW_FUNCTION row row_between(lane first, lane last) {
    const row low = _mm256_blend_epi16(row_of(UNREACHED), row_of(first), 1);
    const row high = _mm256_blend_epi16(row_of(UNREACHED), row_of(last), 0x80);
    return _mm256_blend_epi32(low, high, 0xf0);
}

ROW_FUNCTION row row_add(row a, row b) {
    return _mm256_add_epi16(a, b);
}

ROW_FUNCTION row row_multiply(row a, row b) {
    return _mm256_mullo_epi16(a, b);
}

ROW_FUNCTION row row_min(row a, row b) {
    return _mm256_min_epu16(a, b);
}

ROW_FUNCTION row row_lower(row a, unsigned cells, row b) {
    const row bits =
        _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, INT16_MIN);
    return row_min(a, b | _mm256_cmpeq_epi16(row_of((lane)cells) & bits, _mm256_setzero_si256()));
}

ROW_FUNCTION row row_from_left(row a) {
    return _mm256_alignr_epi8(a, _mm256_permute2x128_si256(a, a, 1), 14);
}

ROW_FUNCTION row row_from_right(row a) {
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(a, a, 1), a, 2);
}

ROW_FUNCTION unsigned count_unreached(row a) {
    return (unsigned)_mm_popcnt_u32(
               (unsigned)_mm256_movemask_epi8(_mm256_cmpeq_epi16(a, row_of(UNREACHED)))) /
           2;
}

ROW_FUNCTION row_changes no_changes(void) {
    return _mm256_setzero_si256();
}

ROW_FUNCTION row_changes note_changes(row_changes changes, row old, row now) {
    return changes | (old ^ now);
}

ROW_FUNCTION bool has_changes(row_changes changes) {
    return !_mm256_testz_si256(changes, changes);
}

/* Transposes two squares of 8x8 at a time, one in each half of the vectors. Interleaving the first four
 * vectors with the last four does that in three rounds. */
KERNEL void transpose(const stored_row from[BLOCK_SIDE], stored_row to[BLOCK_SIDE]) {
    for (size_t x = 0; x < BLOCK_SIDE; x += 8) {
        row rounds[4][8];
        for (size_t y = 0; y < 8; y++)
            rounds[0][y] =
                _mm256_loadu2_m128i((const void *)(from[y + 8].at + x), (const void *)(from[y].at + x));
        for (size_t round = 0; round < 3; round++) {
            for (size_t i = 0; i < 4; i++) {
                rounds[round + 1][2 * i] = _mm256_unpacklo_epi16(rounds[round][i], rounds[round][i + 4]);
                rounds[round + 1][2 * i + 1] = _mm256_unpackhi_epi16(rounds[round][i], rounds[round][i + 4]);
            }
        }
        for (size_t i = 0; i < 8; i++)
            row_store(&to[x + i], rounds[3][i]);
    }
}

#include "base/kernels/block_integers.h"

const struct integer_kernels *avx2_16_kernels(void) {
    return &kernels;
}

#endif
