/* The kernels of kernels.h in AVX2, and the detection of what the processor supports. */
#include "base/kernels/bytes_shared.h"

#if HAS_X86_VECTORS
#include <immintrin.h>

#ifndef MAZE_WIDEST_VECTORS
#define MAZE_WIDEST_VECTORS 512
#endif

#define AVX2 __attribute__((target("avx2,popcnt")))

AVX2 static inline __m256i load_vector(const uint8_t *bytes) {
    return _mm256_loadu_si256((const void *)bytes);
}

AVX2 static inline uint64_t match_block(const uint8_t *bytes, uint8_t code) {
    const __m256i codes = _mm256_set1_epi8((char)code);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(load_vector(bytes), codes)) |
           (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(load_vector(bytes + 32), codes)) << 32;
}

/* pack_with is called twice so that the loop for one plane is compiled without the work for the second. */
AVX2 static size_t pack(const uint8_t *bytes, size_t size, const uint8_t codes[4], uint8_t *low,
                        uint8_t *high) {
    return high ? pack_with(match_block, bytes, size, codes, low, high)
                : pack_with(match_block, bytes, size, codes, low, NULL);
}

/* Each of 32 bits becomes a byte that is all ones or all zeros. */
AVX2 static inline __m256i spread_bits(const uint8_t *bits) {
    const __m256i source = _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303);
    const __m256i own_bit = _mm256_set1_epi64x((long long)0x8040201008040201U);
    int32_t word = 0;
    memcpy(&word, bits, sizeof word);
    return _mm256_cmpeq_epi8(_mm256_shuffle_epi8(_mm256_set1_epi32(word), source) & own_bit, own_bit);
}

AVX2 static void spell(const uint8_t *low, const uint8_t *high, size_t blocks, const uint8_t codes[4],
                       uint8_t *bytes) {
    const __m256i neither = _mm256_set1_epi8((char)codes[0]);
    const __m256i by_low = _mm256_set1_epi8((char)(codes[0] ^ codes[1]));
    const __m256i by_high = _mm256_set1_epi8((char)(codes[0] ^ codes[2]));
    const __m256i by_both = by_low ^ _mm256_set1_epi8((char)(codes[2] ^ codes[3]));
    for (size_t i = 0; i < blocks; i++) {
        const __m256i lows = spread_bits(low + 4 * i);
        _mm256_storeu_si256((void *)(bytes + 32 * i),
                            neither ^ (lows & by_low) ^
                                (spread_bits(high + 4 * i) & (by_high ^ (lows & by_both))));
    }
}

AVX2 static inline __m256i from_west(__m256i bits, __m256i word_before) {
    return _mm256_slli_epi64(bits, 1) | _mm256_srli_epi64(word_before, 63);
}

AVX2 static void join_rooms(const uint8_t *cells, size_t row_bytes, unsigned first, size_t words,
                            uint8_t *east, uint8_t *south) {
    join_rooms_loop(cells, row_bytes, first, words, east, south);
}

AVX2 static void peel(uint8_t *east, uint8_t *south, size_t blocks, size_t row_bytes) {
    /* The word before each block is loaded before the store that overlaps it, which would otherwise
     * stall the load. */
    __m256i before = load_vector(east - 8);
    for (const uint8_t *end = east + PEEL_BLOCK * blocks; east < end;
         east += PEEL_BLOCK, south += PEEL_BLOCK) {
        const __m256i own_east = load_vector(east);
        const __m256i own_south = load_vector(south);
        const __m256i north = load_vector(south - row_bytes);
        const __m256i west_or_north = from_west(own_east, before) | north;
        const __m256i after =
            load_vector(east + 8) | load_vector(south + 8) | load_vector(south - row_bytes + 8);
        const __m256i beyond =
            _mm256_srli_epi64(own_east | own_south | north, 1) | _mm256_slli_epi64(after, 63);
        const __m256i across = own_east & (west_or_north | own_south) & beyond;
        const __m256i east_below = load_vector(east + row_bytes);
        const __m256i below = load_vector(south + row_bytes) | east_below |
                              from_west(east_below, load_vector(east + row_bytes - 8));
        before = load_vector(east + PEEL_BLOCK - 8);
        _mm256_storeu_si256((void *)east, across);
        _mm256_storeu_si256((void *)south, own_south & (west_or_north | across) & below);
    }
}

AVX2 static uint64_t count(const uint8_t *bits, size_t words) {
    uint64_t total = 0;
    for (size_t i = 0; i < words; i++)
        total += (uint64_t)__builtin_popcountll(load_word(bits + 8 * i));
    return total;
}

AVX2 static size_t span_printable(const uint8_t *text, size_t size) {
    size_t at = 0;
    for (; at + 32 <= size; at += 32) {
        /* Adding 1 makes DEL negative, like the bytes above it. */
        const __m256i next = _mm256_add_epi8(load_vector(text + at), _mm256_set1_epi8(1));
        const uint32_t others =
            ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(next, _mm256_set1_epi8(' ')));
        if (others)
            return at + lowest_bit(others);
    }
    return at + portable_kernels.span_printable(text + at, size - at);
}

AVX2 static bool is_ordinary(const uint8_t *text, size_t size) {
    return is_ordinary_loop(text, size);
}

AVX2 static size_t abridge(const uint8_t *text, size_t size, const uint8_t *sample, uint8_t *bytes) {
    /* For each set of four bits, the places of those that are set, a byte each. */
    static const uint32_t places[16] = {0, 0,      1,      0x0100,   2,      0x0200,   0x0201,   0x020100,
                                        3, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200, 0x030201, 0x03020100};
    size_t count = 0;
    if (!abridge_loop(text, size, sample, bytes))
        return 0;
    store_word(bytes + size, 0);
    for (size_t i = 0; i < size; i += 8) {
        const __m128i eight = _mm_loadl_epi64((const void *)(bytes + i));
        const unsigned kept = ~(unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(eight, _mm_setzero_si128())) & 0xff;
        const uint64_t order = places[kept & 15] | (uint64_t)(places[kept >> 4] + 0x04040404)
                                                       << 8 * __builtin_popcount(kept & 15);
        _mm_storel_epi64((void *)(bytes + count),
                         _mm_shuffle_epi8(eight, _mm_cvtsi64_si128((long long)order)));
        count += (size_t)__builtin_popcount(kept);
    }
    return count;
}

/* A shuffle can look up only 16 entries, so a table is cut into slices of that size. */
struct table_part {
    __m256i entries, first;
};

AVX2 SPECIALISED size_t translate_vectors(const uint8_t *from, size_t size, const struct table_part *slices,
                                          size_t used, uint8_t *to) {
    size_t at = 0;
    for (; at + 32 <= size; at += 32) {
        const __m256i bytes = load_vector(from + at);
        __m256i entries = _mm256_setzero_si256();
        /* The addition sets the top bit of a byte from another slice, for which the shuffle gives 0. */
        for (size_t i = 0; i < used; i++)
            entries |= _mm256_shuffle_epi8(slices[i].entries,
                                           _mm256_adds_epu8(bytes ^ slices[i].first, _mm256_set1_epi8(0x70)));
        if (_mm256_movemask_epi8(_mm256_cmpeq_epi8(entries, _mm256_setzero_si256())))
            break;
        _mm256_storeu_si256((void *)(to + at), _mm256_sub_epi8(entries, _mm256_set1_epi8(1)));
    }
    return at;
}

AVX2 static size_t translate(const uint8_t *from, size_t size, const uint8_t table[256], uint8_t *to) {
    if (size < 32)
        return portable_kernels.translate(from, size, table, to);
    struct table_part slices[16];
    size_t used = 0;
    for (size_t first = 0; first < 256; first += 16) {
        const __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(table + first)));
        if (!_mm256_testz_si256(entries, entries))
            slices[used++] = (struct table_part){entries, _mm256_set1_epi8((char)first)};
    }
    /* The indexes of symbols usually fit in one slice, and digits with walls fit in two. A constant count
     * lets those slices stay in registers. */
    const size_t at = used == 1   ? translate_vectors(from, size, slices, 1, to)
                      : used == 2 ? translate_vectors(from, size, slices, 2, to)
                                  : translate_vectors(from, size, slices, used, to);
    return at + portable_kernels.translate(from + at, size - at, table, to + at);
}

AVX2 static inline size_t sum_bytes(__m256i bytes) {
    const __m256i sums = _mm256_sad_epu8(bytes, _mm256_setzero_si256());
    const __m128i halves = _mm256_castsi256_si128(sums) + _mm256_extracti128_si256(sums, 1);
    return (size_t)(halves[0] + halves[1]);
}

/* Counts the four byte values from `first` on. Each counter is a byte, so there can be at
 * most 255 vectors. */
AVX2 static inline void tally_four(const uint8_t *bytes, size_t vectors, size_t first, size_t *counts) {
    __m256i seen[4] = {{0}};
    for (size_t i = 0; i < vectors; i++) {
        const __m256i vector = load_vector(bytes + 32 * i);
        UNROLLED
        for (size_t j = 0; j < 4; j++)
            seen[j] =
                _mm256_sub_epi8(seen[j], _mm256_cmpeq_epi8(vector, _mm256_set1_epi8((char)(first + j))));
    }
    UNROLLED
    for (size_t j = 0; j < 4; j++)
        counts[first + j] += sum_bytes(seen[j]);
}

AVX2 static void tally(const uint8_t *bytes, size_t size, size_t kinds, size_t counts[256]) {
    enum { MOST_KINDS = 32 }; /* with more, a pass for every four is slower than the plain loop */
    while (size >= 32 && kinds <= MOST_KINDS) {
        const size_t vectors = MIN(size / 32, UINT8_MAX);
        for (size_t first = 0; first < kinds; first += 4)
            tally_four(bytes, vectors, first, counts);
        bytes += 32 * vectors;
        size -= 32 * vectors;
    }
    portable_kernels.tally(bytes, size, kinds, counts);
}

enum machine_level machine_level(void) {
    if (MAZE_WIDEST_VECTORS >= 512 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        return LEVEL_AVX512;
    return __builtin_cpu_supports("avx2") ? LEVEL_AVX2 : LEVEL_PORTABLE;
}

const struct kernels *machine_kernels(void) {
    static const struct kernels avx2_kernels = {pack,           spell,       join_rooms, peel,      count,
                                                span_printable, is_ordinary, abridge,    translate, tally};
    return machine_level() >= LEVEL_AVX2 ? &avx2_kernels : &portable_kernels;
}

#else

enum machine_level machine_level(void) {
    return LEVEL_PORTABLE;
}

const struct kernels *machine_kernels(void) {
    return &portable_kernels;
}

#endif
