/* The checksums of PNG (CRC-32) and of zlib (Adler-32). */
#ifndef CODEC_CHECKSUM_H
#define CODEC_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

enum { CRC_SLICE = 8 }; /* bytes that are looked up side by side */

struct crc_table {
    uint32_t of_byte[CRC_SLICE][256]; /* for a byte that so many zeros follow */
};

enum { CRC_OF_NOTHING = 0, ADLER_OF_NOTHING = 1 };

void crc_table_fill(struct crc_table *table);
/* Given the checksum of some bytes, these return that of those bytes followed by `size` more. */
uint32_t crc_extend(const struct crc_table *table, uint32_t crc, const uint8_t *bytes, size_t size);
uint32_t adler_extend(uint32_t adler, const uint8_t *bytes, size_t size);

#endif
