#include "codec/checksum.h"

void crc_table_fill(struct crc_table *table) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320U : 0);
        table->of_byte[byte] = crc;
    }
}

uint32_t crc_extend(const struct crc_table *table, uint32_t crc, const uint8_t *bytes, size_t size) {
    crc = ~crc;
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ table->of_byte[(crc ^ bytes[i]) & 0xff];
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
