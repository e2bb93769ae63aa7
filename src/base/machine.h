/* What depends on the compiler, and operations on bits, words and bitmaps. Each builtin has a portable
 * equivalent, which a build with MAZE_PORTABLE uses throughout. Vector code is in kernels/. */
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
/* Forces a function inline, so that each call with constant arguments compiles to a version without the
 * branches on those arguments. */
#define SPECIALISED static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
/* Goes before a short loop over an array, so that the array's elements can stay in registers. */
#define UNROLLED _Pragma("GCC unroll 32")
/* Goes before a short loop that should become one vector operation, which unrolling would prevent. */
#define NOT_UNROLLED _Pragma("GCC unroll 1")
#else
#define SPECIALISED static inline
#define RARELY(condition) (condition)
#define PREFETCH(address) (void)(address)
#define UNROLLED
#define NOT_UNROLLED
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

/* Operations on a word. */

/* 2^64 over the golden ratio. Multiplying by it mixes every bit of a word into the high bits of a hash. */
#define HASH_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

static inline unsigned count_bits(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (unsigned)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* The index of the lowest set bit. The word must not be 0. */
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

/* Packs eight bytes that are each 0 or 1 into eight bits. The multiplication shifts each byte's bit to its
 * own place in the top byte. */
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

/* The reverse of unzip_bits: interleaves the two halves. */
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

/* Doubles that are not negative are in the same order as their bit patterns, and integers can be compared
 * without branches. */
static inline uint64_t bits_of_double(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline double double_of_bits(uint64_t bits) {
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Loads and stores. */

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

/* Bitmaps. Bit `index` of a bitmap is bit index % 8 of byte index / 8, so in a grid the next bit is the cell
 * to the east. */
/* These two load the word at `at`, but shifted so that each bit holds its west, or its east, neighbour. */
static inline uint64_t word_from_west(const uint8_t *at) {
    return load_word(at) << 1 | at[-1] >> 7;
}

static inline uint64_t word_from_east(const uint8_t *at) {
    return load_word(at) >> 1 | (uint64_t)at[8] << 63;
}

static inline bool bit_at(const uint8_t *bits, size_t index) {
    return bits[index / 8] >> index % 8 & 1;
}

static inline void set_bit(uint8_t *bits, size_t index) {
    bits[index / 8] |= (uint8_t)(1U << index % 8);
}

static inline void clear_bit(uint8_t *bits, size_t index) {
    bits[index / 8] &= (uint8_t) ~(1U << index % 8);
}

/* A load that starts at an arbitrary bit loses up to 7 of its 64 bits to the shift. Loops over a bitmap
 * therefore advance by this many bits, which is the most whole bytes that remain. */
enum { BITS_PER_LOAD = 56 };

/* The bits from any position on. At least the first BITS_PER_LOAD + 1 are valid. */
static inline uint64_t bits_from(const uint8_t *bits, size_t index) {
    return load_word(bits + index / 8) >> index % 8;
}

#endif
