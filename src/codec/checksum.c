/* CRC-32 and Adler-32. Every byte of a PNG passes through one or both, so each takes many bytes in a step. */
#include "codec/compress.h"

#define CRC_POLYNOMIAL 0xedb88320U /* as the PNG specification gives it, with its bits reversed */

void crc_table_fill(struct crc_table *table) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
        table->of_byte[0][byte] = crc;
    }
    for (size_t zeros = 1; zeros < CRC_SLICE; zeros++) {
        for (size_t byte = 0; byte < 256; byte++) {
            const uint32_t crc = table->of_byte[zeros - 1][byte];
            table->of_byte[zeros][byte] = crc >> 8 ^ table->of_byte[0][crc & 0xff];
        }
    }
}

uint32_t crc_extend(const struct crc_table *table, uint32_t crc, const uint8_t *bytes, size_t size) {
    crc = ~crc;
    size_t i = 0;
    for (; i + CRC_SLICE <= size; i += CRC_SLICE) {
        const uint64_t slice = load_word(bytes + i) ^ crc;
        crc = 0;
        for (size_t byte = 0; byte < CRC_SLICE; byte++)
            crc ^= table->of_byte[CRC_SLICE - 1 - byte][slice >> 8 * byte & 0xff];
    }
    for (; i < size; i++)
        crc = crc >> 8 ^ table->of_byte[0][(crc ^ bytes[i]) & 0xff];
    return ~crc;
}

/* Adler-32 is two sums modulo this prime: the low one adds up the bytes, and the high one adds up each value
 * that the low one takes. */
enum { MODULUS = 65521 };

/* To let the compiler use vectors, the bytes are thought of as rows of a table, and each column gets its own
 * two sums. These sizes are such that the sums of a block of rows fit in 16 bits, and those of a batch of
 * blocks in 32. */
enum { COLUMNS = 32, BLOCK_ROWS = 16, BLOCK_BYTES = COLUMNS * BLOCK_ROWS, BATCH_BLOCKS = 256 };

static uint32_t adler_extend_by_blocks(uint32_t adler, const uint8_t *bytes, size_t blocks) {
    assert(blocks <= BATCH_BLOCKS);
    uint32_t lows[COLUMNS] = {0};
    uint32_t highs[COLUMNS] = {0};
    for (size_t block = 0; block < blocks; block++, bytes += BLOCK_BYTES) {
        for (size_t column = 0; column < COLUMNS; column++) {
            uint16_t low = 0;
            uint16_t high = 0;
            for (size_t row = 0; row < BLOCK_ROWS; row++) {
                low = (uint16_t)(low + bytes[row * COLUMNS + column]);
                high = (uint16_t)(high + low);
            }
            highs[column] += BLOCK_ROWS * lows[column] + high;
            lows[column] += low;
        }
    }
    uint64_t low = adler & 0xffff;
    uint64_t high = (adler >> 16) + low * blocks * BLOCK_BYTES;
    for (size_t column = 0; column < COLUMNS; column++) {
        low += lows[column];
        high += (uint64_t)COLUMNS * highs[column] - (uint64_t)column * lows[column];
    }
    return (uint32_t)(high % MODULUS << 16 | low % MODULUS);
}

uint32_t adler_extend(uint32_t adler, const uint8_t *bytes, size_t size) {
    while (size >= BLOCK_BYTES) {
        const size_t blocks = MIN(size / BLOCK_BYTES, BATCH_BLOCKS);
        adler = adler_extend_by_blocks(adler, bytes, blocks);
        bytes += blocks * BLOCK_BYTES;
        size -= blocks * BLOCK_BYTES;
    }
    uint32_t low = adler & 0xffff;
    uint32_t high = adler >> 16;
    for (size_t i = 0; i < size; i++) {
        low += bytes[i];
        high += low;
    }
    return high % MODULUS << 16 | low % MODULUS;
}
