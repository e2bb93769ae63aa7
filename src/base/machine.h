/* Everything that depends on the compiler or the processor. Each piece has a portable twin, which a build
 * with MAZE_PORTABLE uses throughout. */
#ifndef BASE_MACHINE_H
#define BASE_MACHINE_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(MAZE_PORTABLE)
#define HAS_BUILTINS 1
#else
#define HAS_BUILTINS 0
#endif

#if HAS_BUILTINS && defined(__x86_64__)
#define HAS_X86_VECTORS 1
#else
#define HAS_X86_VECTORS 0
#endif

#if HAS_BUILTINS
/* For a function whose constant arguments should select one lean version of it at each call. */
#define SPECIALISED static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
/* Before a loop of a few turns, each of which should get registers of its own. */
#define UNROLLED _Pragma("GCC unroll 32")
#else
#define SPECIALISED static inline
#define RARELY(condition) (condition)
#define PREFETCH(address) (void)(address)
#define UNROLLED
#endif

#if defined(__MINGW32__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline unsigned count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (unsigned)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* The word must not be 0. */
static inline unsigned lowest_bit(uint64_t word) {
#if HAS_BUILTINS
    return (unsigned)__builtin_ctzll(word);
#else
    return count_bits(~word & (word - 1));
#endif
}

/* How many clear bits lie above the highest set one. The word must not be 0. */
static inline unsigned leading_zeros(uint64_t word) {
#if HAS_BUILTINS
    return (unsigned)__builtin_clzll(word);
#else
    for (unsigned shift = 1; shift < 64; shift *= 2)
        word |= word >> shift;
    return count_bits(~word);
#endif
}

/* A word with its lowest `count` bits set. */
static inline uint64_t low_bits(size_t count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

/* Eight bytes that are each 0 or 1, as eight bits. One multiplication gathers them. */
static inline uint8_t gather_flags(uint64_t flags) {
    return (uint8_t)(flags * 0x0102040810204080U >> 56);
}

#define EVEN_BITS 0x5555555555555555U
#define EACH_BYTE UINT64_C(0x0101010101010101)

/* The reverse of gather_flags. */
static inline uint64_t spread_flags(uint8_t bits) {
    return ((bits * EACH_BYTE & 0x8040201008040201U) + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE;
}

/* Swaps the middle two quarters of every group of 4 << level bits. */
SPECIALISED uint64_t swap_middles(uint64_t word, unsigned level) {
    static const uint64_t seconds[] = {0x2222222222222222U, 0x0c0c0c0c0c0c0c0cU, 0x00f000f000f000f0U,
                                       0x0000ff000000ff00U, 0x00000000ffff0000U};
    const uint64_t differing = (word ^ word >> (1U << level)) & seconds[level];
    return word ^ (differing | differing << (1U << level));
}

/* Moves the even bits to the low half and the odd bits to the high half. */
static inline uint64_t unzip_bits(uint64_t word) {
    for (unsigned level = 0; level < 5; level++)
        word = swap_middles(word, level);
    return word;
}

static inline uint64_t zip_bits(uint64_t word) {
    for (unsigned level = 5; level--;)
        word = swap_middles(word, level);
    return word;
}

static inline uint64_t reverse_bytes(uint64_t word) {
    word = word >> 32 | word << 32;
    word = (word >> 16 & 0x0000ffff0000ffffU) | (word & 0x0000ffff0000ffffU) << 16;
    return (word >> 8 & 0x00ff00ff00ff00ffU) | (word & 0x00ff00ff00ff00ffU) << 8;
}

/* Words are stored low byte first, at any alignment. */
static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word = 0;
#if HAS_BUILTINS && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(&word, bytes, sizeof word);
#else
    for (unsigned i = 0; i < 8; i++)
        word |= (uint64_t)bytes[i] << 8 * i;
#endif
    return word;
}

static inline void store_word(uint8_t *bytes, uint64_t word) {
#if HAS_BUILTINS && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(bytes, &word, sizeof word);
#else
    for (unsigned i = 0; i < 8; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
#endif
}

static inline void store_half_word(uint8_t *bytes, uint32_t half) {
#if HAS_BUILTINS && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(bytes, &half, sizeof half);
#else
    for (unsigned i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(half >> 8 * i);
#endif
}

/* The word at `at` in a bitmap, with each bit replaced by the one before it, or after it. */
static inline uint64_t word_from_west(const uint8_t *at) {
    return load_word(at) << 1 | at[-1] >> 7;
}

static inline uint64_t word_from_east(const uint8_t *at) {
    return load_word(at) >> 1 | (uint64_t)at[8] << 63;
}

/* Whether eight bytes are printable ASCII. A byte's top bit ends up set if it was set already, if adding 1
 * sets it (DEL), or if subtracting a space borrows (a control character). */
static inline bool is_all_printable(uint64_t word) {
    return !((word | (word + EACH_BYTE) | (word - 0x20 * EACH_BYTE)) & 0x80 * EACH_BYTE);
}

enum machine_level { LEVEL_PORTABLE, LEVEL_AVX2, LEVEL_AVX512 };

/* The widest vectors that both this build and this processor have. */
enum machine_level machine_level(void);

enum { PEEL_BLOCK = 32 };

/* The loops that are worth vectors. */
struct kernels {
    /* Writes the index of each byte among the codes, as a bit in `low` and one in `high`. If `high` is NULL,
     * only two codes count. Returns the place of the first byte that is none of them, or else the size. It
     * reads and writes whole blocks of 64 bytes and 64 bits, but `high` may follow right after the bytes that
     * `low` needs. */
    size_t (*pack)(const uint8_t *bytes, size_t size, const uint8_t codes[4], uint8_t *low, uint8_t *high);
    /* The reverse, 32 bits at a time. */
    void (*spell)(const uint8_t *low, const uint8_t *high, size_t blocks, const uint8_t codes[4],
                  uint8_t *bytes);
    /* Takes every second cell of a row as a room, from cell `first`, which is 0 or 1. Writes whether it has a
     * passage to the east and to the south, in 32 bits for each word of cells. */
    void (*join_rooms)(const uint8_t *cells, size_t row_bytes, unsigned first, size_t words, uint8_t *east,
                       uint8_t *south);
    /* Shuts each passage that is the only one of a room, in blocks of PEEL_BLOCK bytes of two bitmaps of
     * them.
     */
    void (*peel)(uint8_t *east, uint8_t *south, size_t blocks, size_t row_bytes);
    uint64_t (*count)(const uint8_t *bits, size_t words);
    /* How many bytes come before the first that is not printable ASCII. */
    size_t (*span_printable)(const uint8_t *text, size_t size);
    /* Whether the text is surely valid UTF-8 with no control character or no-break space. It says no to the
     * rarer first bytes too. Two bytes after the text are read, and the first of them must be ASCII. */
    bool (*is_ordinary)(const uint8_t *text, size_t size);
    /* Writes a byte for each character of valid text: ASCII itself, and otherwise 128 and the low 7 bits.
     * Returns how many; or 0, unless the other bits are always those of the sample, a character that is not
     * ASCII. It may read and write 8 bytes more than `size`. */
    size_t (*abridge)(const uint8_t *text, size_t size, const uint8_t *sample, uint8_t *bytes);
    /* Writes one less than the table's entry for each byte, and returns how many it did before the first
     * whose entry is 0. `to` may be `from`. */
    size_t (*translate)(const uint8_t *from, size_t size, const uint8_t table[256], uint8_t *to);
    /* Adds one to counts[byte] for each byte. All of them must be less than `kinds`. */
    void (*tally)(const uint8_t *bytes, size_t size, size_t kinds, size_t counts[256]);
};

extern const struct kernels portable_kernels;

/* The fastest that this processor can run. */
const struct kernels *machine_kernels(void);

#endif
