/* A tile's kernels in AVX2, and the choice between them and the portable ones. A plane is four vectors, or
 * bands: lane l of band b is row 4l + b. */
#include "base/kernels/tile.h"

#if HAS_X86_VECTORS
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
/* NOLINTBEGIN(bugprone-macro-parentheses): `band` is declared here */
#define EACH_BAND(band)                                                                                      \
    UNROLLED                                                                                                 \
    for (size_t band = 0; band < BANDS; band++)
/* NOLINTEND(bugprone-macro-parentheses) */

enum { BANDS = 4, LANES = 8 };

AVX2 static inline __m256i load_band(const struct plane *plane, size_t band) {
    return _mm256_loadu_si256((const void *)(plane->rows + LANES * band));
}

AVX2 static inline void store_band(struct plane *plane, size_t band, __m256i rows) {
    _mm256_storeu_si256((void *)(plane->rows + LANES * band), rows);
}

AVX2 static inline __m256i to_next_lane(__m256i rows) {
    return _mm256_alignr_epi8(rows, _mm256_permute2x128_si256(rows, rows, 0x08), 12);
}

AVX2 static inline __m256i to_lane_before(__m256i rows) {
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(rows, rows, 0x81), rows, 4);
}

AVX2 static inline __m256i reverse_rows(__m256i rows) {
    const __m256i backward = _mm256_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12, 3, 2, 1,
                                              0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    const __m256i reversed_nibbles =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15));
    const __m256i nibble = _mm256_set1_epi8(15);
    const __m256i bytes = _mm256_shuffle_epi8(rows, backward);
    return _mm256_slli_epi32(_mm256_shuffle_epi8(reversed_nibbles, bytes & nibble), 4) |
           _mm256_shuffle_epi8(reversed_nibbles, _mm256_srli_epi32(bytes, 4) & nibble);
}

AVX2 static void mirror(struct plane *plane) {
    EACH_BAND (band) {
        store_band(plane, band, reverse_rows(load_band(plane, band)));
    }
}

/* Gathers the top bit of each row, in the order of place_of_row. The saturating packs keep each sign bit. */
AVX2 static inline uint32_t top_bits(const __m256i bands[BANDS]) {
    const __m256i bytes =
        _mm256_packs_epi16(_mm256_packs_epi32(bands[0], bands[1]), _mm256_packs_epi32(bands[2], bands[3]));
    return (uint32_t)_mm256_movemask_epi8(
        _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)));
}

AVX2 static inline void edges_of(const __m256i bands[BANDS], uint32_t edges[EDGE_COUNT]) {
    __m256i firsts[BANDS];
    EACH_BAND (band) {
        firsts[band] = _mm256_slli_epi32(bands[band], 31);
    }
    edges[TOP_EDGE] = (uint32_t)_mm256_extract_epi32(bands[0], 0);
    edges[RIGHT_EDGE] = top_bits(bands);
    edges[BOTTOM_EDGE] = (uint32_t)_mm256_extract_epi32(bands[BANDS - 1], LANES - 1);
    edges[LEFT_EDGE] = top_bits(firsts);
}

AVX2 static void find_edges(const struct plane *plane, uint32_t edges[EDGE_COUNT]) {
    const __m256i bands[BANDS] = {load_band(plane, 0), load_band(plane, 1), load_band(plane, 2),
                                  load_band(plane, 3)};
    edges_of(bands, edges);
}

AVX2 SPECIALISED __m256i passages_of(const struct tile *tile, bool has_thin_walls, bool is_down,
                                     size_t band) {
    return has_thin_walls ? load_band(&tile->passages[is_down], band) : _mm256_set1_epi32(-1);
}

/* The cells of a band that are one step back from those that are reached. */
AVX2 SPECIALISED __m256i step_back(const struct tile *tile, bool has_thin_walls, const __m256i reached[BANDS],
                                   size_t band) {
    const __m256i below = band + 1 < BANDS ? reached[band + 1] : to_lane_before(reached[0]);
    return (_mm256_srli_epi32(reached[band], 1) & passages_of(tile, has_thin_walls, false, band)) |
           (below & passages_of(tile, has_thin_walls, true, band));
}

AVX2 SPECIALISED __m256i arrivals_of(const struct tile *tile, size_t band) {
    const __m256i places =
        _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32((int)(LANES * band)));
    const __m256i left = _mm256_srlv_epi32(_mm256_set1_epi32((int)tile->arrivals[LEFT_EDGE]), places);
    const __m256i right = _mm256_srlv_epi32(_mm256_set1_epi32((int)tile->arrivals[RIGHT_EDGE]), places);
    const __m256i sides = (left & _mm256_set1_epi32(1)) | _mm256_slli_epi32(right, 31);
    if (band == 0)
        return sides | _mm256_setr_epi32((int)tile->arrivals[TOP_EDGE], 0, 0, 0, 0, 0, 0, 0);
    if (band == BANDS - 1)
        return sides | _mm256_setr_epi32(0, 0, 0, 0, 0, 0, 0, (int)tile->arrivals[BOTTOM_EDGE]);
    return sides;
}

AVX2 static inline bool shares_any(const __m256i cells[BANDS], const struct plane *facing) {
    const __m256i backward = _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0);
    __m256i shared = _mm256_setzero_si256();
    EACH_BAND (band) {
        shared |= cells[band] &
                  reverse_rows(_mm256_permutevar8x32_epi32(load_band(facing, BANDS - 1 - band), backward));
    }
    return !_mm256_testz_si256(shared, shared);
}

/* Each pass floods along every row, by the carry of an addition, and moves the flood four rows down. */
AVX2 SPECIALISED void flood(const struct tile *tile, bool has_thin_walls, const __m256i open[BANDS],
                            __m256i cells[BANDS]) {
    __m256i falling = _mm256_setzero_si256();
    do {
        EACH_BAND (band) {
            const __m256i passable =
                _mm256_srli_epi32(open[band], 1) & passages_of(tile, has_thin_walls, false, band);
            cells[band] |= falling & open[band];
            cells[band] |= _mm256_add_epi32(passable, cells[band] & passable) ^ passable;
            falling = cells[band] & passages_of(tile, has_thin_walls, true, band);
        }
        falling = to_next_lane(falling);
    } while (!_mm256_testc_si256(cells[0], falling & open[0]));
}

AVX2 SPECIALISED enum tile_state ping(struct tile *tile, bool has_thin_walls, const struct plane *facing,
                                      bool is_odd, uint32_t edges[EDGE_COUNT]) {
    __m256i reached[BANDS];
    __m256i open[BANDS];
    __m256i cells[BANDS];
    EACH_BAND (band) {
        reached[band] = load_band(&tile->reached, band);
        open[band] = load_band(&tile->odd_or_open, band) & ~reached[band];
    }
    EACH_BAND (band) {
        cells[band] = (step_back(tile, has_thin_walls, reached, band) | arrivals_of(tile, band)) & open[band];
    }
    if (facing && shares_any(cells, facing))
        return TILE_TOUCHES;
    flood(tile, has_thin_walls, open, cells);

    const __m256i if_even = _mm256_set1_epi32(is_odd ? 0 : -1);
    __m256i next_seeds = _mm256_setzero_si256();
    EACH_BAND (band) {
        next_seeds |= step_back(tile, has_thin_walls, cells, band) & open[band] & ~cells[band];
        reached[band] = load_band(&tile->reached, band) | cells[band];
        store_band(&tile->reached, band, reached[band]);
        store_band(&tile->odd_or_open, band, load_band(&tile->odd_or_open, band) ^ (cells[band] & if_even));
    }
    edges_of(reached, edges);
    return _mm256_testz_si256(next_seeds, next_seeds) ? TILE_AT_REST : TILE_HAS_SEEDS;
}

AVX2 static enum tile_state ping_cells(struct tile *tile, const struct plane *facing, bool is_odd,
                                       uint32_t edges[EDGE_COUNT]) {
    return ping(tile, false, facing, is_odd, edges);
}

AVX2 static enum tile_state ping_rooms(struct tile *tile, const struct plane *facing, bool is_odd,
                                       uint32_t edges[EDGE_COUNT]) {
    return ping(tile, true, facing, is_odd, edges);
}

const struct tile_kernels *tile_kernels(enum machine_level widest, bool has_thin_walls) {
    static const struct tile_kernels avx2_kernels[2] = {{ping_cells, find_edges, mirror},
                                                        {ping_rooms, find_edges, mirror}};
    return &(MIN(widest, machine_level()) >= LEVEL_AVX2 ? avx2_kernels
                                                        : portable_tile_kernels)[has_thin_walls];
}

#else

const struct tile_kernels *tile_kernels(enum machine_level widest, bool has_thin_walls) {
    (void)widest;
    return &portable_tile_kernels[has_thin_walls];
}

#endif
