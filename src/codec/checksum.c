#include "codec/checksum.h"

#include "base/machine.h"

void crc_table_fill(struct crc_table *table) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320U : 0);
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

uint32_t adler_extend(uint32_t adler, const uint8_t *bytes, size_t size) {
    /* Division is slow, so the sums are reduced only as often as 32 bits require. */
    enum { MODULUS = 65521, BYTES_BEFORE_OVERFLOW = 5552 };
    uint32_t low = adler & 0xffff;
    uint32_t high = adler >> 16;
    for (size_t i = 0; i < size;) {
        for (const size_t end = size - i < BYTES_BEFORE_OVERFLOW ? size : i + BYTES_BEFORE_OVERFLOW; i < end;
             i++) {
            low += bytes[i];
            high += low;
        }
        low %= MODULUS;
        high %= MODULUS;
    }
    return high << 16 | low;
}
