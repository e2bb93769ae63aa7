/* Everything that depends on the compiler or the processor. Each piece has a portable twin, which a build
 * with MAZE_PORTABLE uses throughout. */
#ifndef CORE_MACHINE_H
#define CORE_MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(MAZE_PORTABLE)
#define HAS_BUILTINS 1
#else
#define HAS_BUILTINS 0
#endif

#if HAS_BUILTINS
/* For a function whose constant arguments should select one lean version of it at each call. */
#define SPECIALISED static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define SPECIALISED static inline
#define RARELY(condition) (condition)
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

/* A word with its lowest `count` bits set. */
static inline uint64_t low_bits(size_t count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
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

/* Which bits of the word at `at`, in a bitmap, have at least two set neighbours. */
static inline uint64_t two_neighbours(const uint8_t *at, size_t row_bytes) {
    const uint64_t north = load_word(at - row_bytes);
    const uint64_t south = load_word(at + row_bytes);
    const uint64_t west = load_word(at) << 1 | at[-1] >> 7;
    const uint64_t east = load_word(at) >> 1 | (uint64_t)at[8] << 63;
    return (north & south) | (west & east) | ((north | south) & (west | east));
}

enum { PEEL_BLOCK = 32 };

/* The loops that are worth vectors. */
struct kernels {
    /* Sets a bit in `bits` for each byte of text that is `one`, 64 bytes at a time. Returns how many blocks
     * it did before the first that holds a byte which is neither `zero` nor `one`. */
    size_t (*classify)(const uint8_t *text, size_t blocks, uint8_t zero, uint8_t one, uint8_t *bits);
    /* The reverse, 32 bits at a time: writes symbols[0] for a clear bit, symbols[1] for a set one, and
     * symbols[2] where `marked` is set too. */
    void (*spell)(const uint8_t *bits, const uint8_t *marked, size_t blocks, const uint8_t symbols[3],
                  uint8_t *text);
    /* Clears bits that have fewer than two set neighbours, in blocks of PEEL_BLOCK bytes of a bitmap. */
    void (*peel)(uint8_t *bits, size_t blocks, size_t row_bytes);
    /* Turns 8 bytes from each of 8 rows into 8 squares of 8x8 bits, and stores each square twice. */
    void (*square)(const uint8_t *bits, size_t row_bytes, uint64_t *squares);
    uint64_t (*count)(const uint8_t *bits, size_t words);
};

extern const struct kernels portable_kernels;

/* The fastest that this processor can run. */
const struct kernels *machine_kernels(void);

#endif
