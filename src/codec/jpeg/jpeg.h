/* Decodes JPEG, after ITU-T T.81: sequential and progressive, with Huffman codes and 8-bit samples.
 *
 * A picture (a frame) has one to four components, such as luma and two of chroma, which may differ in
 * resolution. Each is cut into blocks of 8x8 samples, and a block is stored as the 64 coefficients of its
 * discrete cosine transform (DCT). The first coefficient is called DC, and the others AC. A scan holds the
 * coefficients of some components, one minimum coded unit (MCU) after another: an MCU is the blocks of
 * each component that cover the same part of the picture. A progressive frame has many scans, which each
 * add some coefficients, or one more bit of them.
 *
 *     segments.c   reads the file: its tables, its frame header and the header of each scan
 *     scan.c       decodes the data of a scan into coefficients
 *     pixels.c     turns coefficients into samples, and samples into pixels */
#ifndef JPEG_JPEG_H
#define JPEG_JPEG_H

#include "codec/decoder.h"

enum { BLOCK = 8, COEFFICIENTS = BLOCK * BLOCK, MOST_COMPONENTS = 4, TABLE_SLOTS = 4 };
enum { LONGEST_WORD = 16, QUICK_BITS = 9 }; /* lengths of Huffman code words */
enum { DC, AC };

enum jpeg_marker {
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

/* A Huffman code, arranged for decoding. If it is all zeros, it has no words. */
struct jpeg_code {
    /* Indexed by the next QUICK_BITS of input: length * 256 + symbol, or 0 if the word is longer. */
    uint16_t quick[1 << QUICK_BITS];
    uint32_t ends[LONGEST_WORD + 1];   /* for each length, one past its last word */
    uint32_t counts[LONGEST_WORD + 1]; /* for each length, how many words are at most that long */
    uint8_t symbols[256];
};

struct jpeg_component {
    uint8_t id, table;      /* `table` is the slot of its quantization table */
    uint32_t across, down;  /* its sampling factors: how many of its blocks an MCU has */
    uint32_t width, height; /* in samples */
    uint32_t columns, rows; /* of blocks, padded to whole MCUs */
    bool is_scanned;
    uint8_t scans[COEFFICIENTS];       /* how many progressive scans have had each coefficient */
    uint16_t quantizers[COEFFICIENTS]; /* its quantization table, as it stood at its first scan */
    int16_t *coefficients;             /* of every block, in zigzag order; NULL unless progressive */
    uint8_t *samples;                  /* in rows of BLOCK * columns */
};

struct jpeg_scan {
    size_t count;
    struct scan_part {
        struct jpeg_component *component;
        const struct jpeg_code *codes[2];
        int32_t last_dc;
    } parts[MOST_COMPONENTS];
    /* A progressive scan has only the coefficients from `first` to `last`. It gives their bits from `shift`
     * upwards or, if it refines an earlier scan, only the bit at `shift`. */
    unsigned first, last, shift;
    bool refines;
};

struct jpeg {
    const struct pixel_sink *sink;
    struct bytes file;
    uint32_t width, height;
    uint32_t most_across, most_down; /* the greatest sampling factors */
    bool is_progressive;
    size_t component_count;
    struct jpeg_component components[MOST_COMPONENTS];
    uint16_t quantizers[TABLE_SLOTS][COEFFICIENTS];
    struct jpeg_code codes[2][TABLE_SLOTS];
    uint32_t restart_interval;                /* in MCUs, or 0 */
    bool is_jfif, is_adobe, adobe_transforms; /* what the file says of its colour space */
};

static inline bool damaged_jpeg(const struct jpeg *jpeg, const char *cause) {
    return report_damage(jpeg->sink, "JPEG", cause);
}

static inline uint32_t divide_up(uint32_t a, uint32_t b) {
    return (a + b - 1) / b;
}

/* Takes the next marker, skipping whatever comes before it. Returns 0 at the end of the file. */
unsigned jpeg_take_marker(struct bytes *file);
/* Builds a code from the number of words of each length, and one symbol for each word, of which there may be
 * 256. Returns false if no prefix code has those lengths. */
bool jpeg_build_code(struct jpeg_code *code, const uint8_t counts[LONGEST_WORD], const uint8_t *symbols);
/* Fills the first two slots with the codes of Annex K, for a file that states none. */
void jpeg_set_default_codes(struct jpeg *jpeg);
/* Decodes the data that follows a scan's header. */
bool jpeg_take_scan(struct jpeg *jpeg, struct jpeg_scan *scan);
/* Computes the samples of one block by the inverse DCT, and stores them in the component. */
void jpeg_transform(const struct jpeg_component *component, const int16_t coefficients[COEFFICIENTS],
                    size_t column, size_t row);
/* Passes the whole picture to the sink, once every component has its samples. */
bool jpeg_put_pixels(const struct jpeg *jpeg);

#endif
