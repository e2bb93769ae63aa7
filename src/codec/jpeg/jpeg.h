/* JPEG, after ITU-T T.81: sequential and progressive, with Huffman codes and 8-bit samples.
 *
 *     segments.c   the file -> tables, a frame of components, and scans
 *     tables.c     the Huffman codes of a file that states none
 *     scan.c       a scan -> the coefficients of each block of 8x8 samples
 *     transform.c  coefficients -> samples
 *     pixels.c     the components' samples -> pixels */
#ifndef JPEG_JPEG_H
#define JPEG_JPEG_H

#include "codec/decoder.h"

enum { BLOCK = 8, COEFFICIENTS = BLOCK * BLOCK, MOST_COMPONENTS = 4, TABLE_SLOTS = 4 };
enum { LONGEST_WORD = 16, QUICK_BITS = 9 };
enum { DC, AC };

enum marker {
    BASELINE_FRAME = 0xc0,
    EXTENDED_FRAME,
    PROGRESSIVE_FRAME,
    HUFFMAN_TABLES = 0xc4,
    ARITHMETIC_FRAME = 0xc9,
    ARITHMETIC_PROGRESSIVE_FRAME,
    LAST_FRAME = 0xcf,
    FIRST_RESTART,
    START_OF_IMAGE = 0xd8,
    END_OF_IMAGE,
    START_OF_SCAN,
    QUANTIZATION_TABLES,
    RESTART_INTERVAL = 0xdd,
    JFIF_SEGMENT = 0xe0,
    EXIF_SEGMENT,
    ADOBE_SEGMENT = 0xee
};

/* A Huffman code, arranged for decoding. All zeros is one with no words. */
struct jpeg_code {
    /* Indexed by the next bits of input: length * 256 + symbol, or 0 if the word is longer than that. */
    uint16_t quick[1 << QUICK_BITS];
    uint32_t ends[LONGEST_WORD + 1];   /* for each length, one past its last word */
    uint32_t counts[LONGEST_WORD + 1]; /* of the words that are no longer */
    uint8_t symbols[256];
};

struct component {
    uint8_t id, table;
    uint32_t across, down;  /* how many of its blocks are in a unit, which covers the same ground in each */
    uint32_t width, height; /* in samples */
    uint32_t columns, rows; /* of blocks, padded to whole units */
    bool is_scanned;
    uint8_t scans[COEFFICIENTS];  /* how many progressive scans have had each coefficient */
    uint16_t steps[COEFFICIENTS]; /* its quantization table, as that was at its first scan */
    int16_t *coefficients;        /* if the frame is progressive: of each block, in zigzag order */
    uint8_t *samples;             /* in rows of BLOCK * columns */
};

struct scan {
    size_t count;
    struct scanned {
        struct component *component;
        const struct jpeg_code *codes[2];
        int32_t last_dc;
    } parts[MOST_COMPONENTS];
    /* A progressive scan has only these coefficients, and of each only the bits from `shift` up or, if it
     * refines an earlier one, only that bit. */
    unsigned first, last, shift;
    bool refines;
};

struct jpeg {
    const struct pixel_sink *sink;
    struct bytes file;
    uint32_t width, height;
    uint32_t most_across, most_down;
    bool is_progressive;
    size_t count;
    struct component components[MOST_COMPONENTS];
    uint16_t steps[TABLE_SLOTS][COEFFICIENTS];
    struct jpeg_code codes[2][TABLE_SLOTS];
    uint32_t restart_interval; /* in units, or 0 */
    bool is_jfif, is_adobe, adobe_transforms;
};

static inline bool damaged_jpeg(const struct jpeg *jpeg, const char *cause) {
    return FAIL_AT(jpeg->sink->pool->error, NOWHERE, "damaged JPEG: %s", cause);
}

static inline uint32_t divide_up(uint32_t a, uint32_t b) {
    return (a + b - 1) / b;
}

/* Takes the next marker, and whatever comes before it. 0 at the end of the file. */
unsigned jpeg_take_marker(struct bytes *file);
/* False if the lengths are not those of a prefix code. There are as many symbols as words, up to 256. */
bool jpeg_build_code(struct jpeg_code *code, const uint8_t counts[LONGEST_WORD], const uint8_t *symbols);
/* Fills the first two slots with the codes of Annex K. */
void jpeg_assume_usual_codes(struct jpeg *jpeg);
bool jpeg_take_scan(struct jpeg *jpeg, struct scan *scan);
/* Stores the samples of one block. */
void jpeg_transform(const struct component *component, const int16_t coefficients[COEFFICIENTS],
                    size_t column, size_t row);
bool jpeg_put_pixels(const struct jpeg *jpeg);

#endif
