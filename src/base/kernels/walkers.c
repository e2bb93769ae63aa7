/* The walk kernel, first in plain C and then in AVX2, with eight walkers to a vector. */
#include "base/kernels/walkers.h"

static uint32_t walk_portably(struct walker_batch *restrict batch, const struct passages *passages,
                              struct halts halts) {
    assert(batch->count > 0);
    uint32_t stopped = 0;
    while (!stopped) {
        for (unsigned i = 0; i < batch->count; i++) {
            struct corridor_walker walker = {batch->at[i], batch->onward[i]};
            if (batch->count <= FEW_WALKERS)
                walker_look_ahead(walker, passages);
            if (halts.bits[(walker.at & halts.mask) / 8] >> walker.at % 8 & 1 ||
                !walker_step(&walker, passages))
                stopped |= 1U << i;
            batch->at[i] = walker.at;
            batch->onward[i] = walker.onward;
        }
    }
    return stopped;
}

#if HAS_X86_VECTORS
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum { LANES = 8, NO_STEP = 4 };

AVX2 static inline __m256i spread_word(const uint8_t *bytes) {
    int32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return _mm256_set1_epi32(word);
}

/* Loads 32 bits at each of eight offsets. The gather instruction is no quicker than separate loads, and on
 * some processors it is several times slower. */
AVX2 SPECIALISED __m256i gather(const uint8_t *bits, const size_t bytes[LANES]) {
    __m256i pairs[LANES / 2];
    UNROLLED
    for (size_t i = 0; i < LANES / 2; i++)
        pairs[i] =
            _mm256_blend_epi32(spread_word(bits + bytes[2 * i]), spread_word(bits + bytes[2 * i + 1]), 0xaa);
    return _mm256_blend_epi32(_mm256_blend_epi32(pairs[0], pairs[1], 0xcc),
                              _mm256_blend_epi32(pairs[2], pairs[3], 0xcc), 0xf0);
}

/* Like exits_of, for eight walkers. A room that is a halt is given every exit, so that it stops a walker as a
 * junction does. */
AVX2 SPECIALISED __m256i gather_exits(const uint32_t rooms[LANES], const struct passages *passages,
                                      struct halts halts) {
    size_t bytes[LANES];
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        bytes[i] = rooms[i] / 8;
    const __m256i one = _mm256_set1_epi32(1);
    const __m256i shift = _mm256_loadu_si256((const void *)rooms) & _mm256_set1_epi32(7);
    const __m256i north =
        _mm256_srlv_epi32(gather(passages->south - passages->row_bytes, bytes), shift) & one;
    const __m256i south = _mm256_srlv_epi32(gather(passages->south, bytes), shift) & one;
    /* The word begins a byte early, so the room's own passage is bit 8 and that from the west is bit 7. */
    const __m256i west_east = _mm256_srlv_epi32(gather(passages->east - 1, bytes), shift);
    UNROLLED
    for (size_t i = 0; i < LANES; i++)
        bytes[i] &= halts.mask / 8;
    const __m256i is_halt =
        _mm256_cmpeq_epi32(_mm256_srlv_epi32(gather(halts.bits, bytes), shift) & one, one);
    return (_mm256_srli_epi32(west_east, 7) & _mm256_set1_epi32(WEST_EXIT | EAST_EXIT)) |
           _mm256_slli_epi32(south, 2) | _mm256_slli_epi32(north, 3) | is_halt;
}

AVX2 static uint32_t walk(struct walker_batch *restrict batch, const struct passages *restrict passages,
                          struct halts halts) {
    /* How many steps are taken between tests of whether a walker has stopped. */
    enum { STEPS_BETWEEN_LOOKS = 2 };
    if (batch->count <= FEW_WALKERS)
        /* A few walkers are limited by the delay of their loads, which is shorter without vectors. */
        return walk_portably(batch, passages, halts);
    /* Maps a set of exits to the index of its only exit, or to NO_STEP. */
    const __m256i only_exit = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(NO_STEP, 0, 1, NO_STEP, 2, NO_STEP, NO_STEP, NO_STEP, 3, NO_STEP, NO_STEP, NO_STEP,
                      NO_STEP, NO_STEP, NO_STEP, NO_STEP));
    const int row = (int)passages->steps[SOUTH_EXIT].offset;
    const __m256i offsets = _mm256_setr_epi32(-1, 1, row, -row, 0, 0, 0, 0);
    const __m256i onward_after =
        _mm256_setr_epi32(ALL_EXITS ^ EAST_EXIT, ALL_EXITS ^ WEST_EXIT, ALL_EXITS ^ NORTH_EXIT,
                          ALL_EXITS ^ SOUTH_EXIT, 0, 0, 0, 0);
    const uint32_t walking = (uint32_t)low_bits(batch->count);
    uint32_t stopped = 0;
    for (unsigned step = 0; step % STEPS_BETWEEN_LOOKS || !(stopped & walking); step++) {
        for (size_t first = 0; first < batch->count; first += LANES) {
            __m256i *const at = (void *)(batch->at + first);
            __m256i *const onward = (void *)(batch->onward + first);
            const __m256i taken = _mm256_shuffle_epi8(
                only_exit, gather_exits(batch->at + first, passages, halts) & _mm256_loadu_si256(onward));
            const __m256i is_stopped = _mm256_srai_epi32(_mm256_slli_epi32(taken, 29), 31);
            _mm256_storeu_si256(
                at, _mm256_add_epi32(_mm256_loadu_si256(at), _mm256_permutevar8x32_epi32(offsets, taken)));
            _mm256_storeu_si256(onward, _mm256_permutevar8x32_epi32(onward_after, taken) |
                                            (_mm256_loadu_si256(onward) & is_stopped));
            stopped |= (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(is_stopped)) << first;
        }
    }
    return stopped & walking;
}

walk_kernel *walk_kernel_for(enum machine_level widest) {
    return MIN(widest, machine_level()) >= LEVEL_AVX2 ? walk : walk_portably;
}

#else

walk_kernel *walk_kernel_for(enum machine_level widest) {
    (void)widest;
    return walk_portably;
}

#endif
