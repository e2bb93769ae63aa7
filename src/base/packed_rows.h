/* Packed rows: a lossless store for rows of bytes, such as lines of text or the symbols of a maze.
 *
 * Most such rows use only two or four different bytes, so each byte is stored as an index of one or two bits.
 * The low bits of a row's indexes make one bitmap, called a plane, and the high bits make a second. That is
 * small enough to hold a large file whole, and lets a row be counted or turned into a bitmap a word at a
 * time. A row with more than four different bytes is stored unpacked. */
#ifndef BASE_PACKED_ROWS_H
#define BASE_PACKED_ROWS_H

#include "base/pool.h"

/* Every buffer that is given to these functions must have this many spare bytes after it, because the kernels
 * read and write whole vectors. */
enum { ROW_SLACK = 64 };

/* A band is a sequence of consecutive rows that have the same size and the same encoding. */
struct band {
    size_t offset; /* where its first row is in the store's `bytes` */
    /* The number of the first row, and the length of each row before packing. */
    uint32_t first, size;
    uint8_t planes; /* 1 or 2, or 0 if the rows are stored unpacked */
    /* The byte that each index stands for. */
    uint8_t codes[4];
};

/* Set the pool, and leave the rest zero. */
struct packed_rows {
    struct pool *pool;
    LIST(uint8_t) bytes;
    LIST(struct band) bands;
    size_t rows, longest;
    bool is_unpacked; /* if set, no row is packed */
};

/* Appends a row. There can be up to 2^32 - 1 rows, each of up to as many bytes. */
bool packed_rows_add(struct packed_rows *store, const uint8_t *bytes, size_t size);
/* The same, but the row is not packed. */
bool packed_rows_add_unpacked(struct packed_rows *store, const uint8_t *bytes, size_t size);
/* A quick way to append a row of the same size as the last, which must be packed. The row is added only if it
 * suits the last row's encoding, and *is_added says whether it did. Returns false if memory runs out. */
bool packed_rows_add_alike(struct packed_rows *store, const uint8_t *bytes, bool *is_added);
/* Keeps the first `rows` rows and drops the rest. */
void packed_rows_truncate(struct packed_rows *store, size_t rows);
void packed_rows_release(struct packed_rows *store);

/* Lets the caller overwrite the rows with something made from them, such as a grid, without a second
 * allocation. The store's memory grows to at least `size` bytes, and the old rows from `first` on move toward
 * its end. New row y, for y below `count`, may be written at origin + y * stride as soon as old row first + y
 * has been read. Earlier rows can no longer be read, but their memory is left as it is. */
bool packed_rows_prepare_overwrite(struct packed_rows *store, size_t first, size_t count, size_t origin,
                                   size_t stride, size_t size);
/* Once the rows are overwritten, this empties the store and returns its memory, cut to `size` bytes. The
 * memory stays in the pool. */
uint8_t *packed_rows_take_memory(struct packed_rows *store, size_t size);

/* One row, still packed. It is valid until the store changes. */
struct packed_row {
    const struct band *band;
    const uint8_t *at;
    size_t size;
};

/* A cursor remembers the last band that it read, so that reading rows in order needs no search. Set the
 * store, and leave the band zero. */
struct row_cursor {
    const struct packed_rows *store;
    size_t band;
};

static inline size_t plane_bytes(size_t size) {
    return size / 8 + 1;
}

static inline size_t row_bytes_of(const struct band *band) {
    return band->planes ? band->planes * plane_bytes(band->size) : band->size;
}

/* The number of the first row after a band. */
static inline size_t band_end(const struct packed_rows *store, size_t band) {
    return band + 1 < store->bands.count ? store->bands.items[band + 1].first : store->rows;
}

/* Moves the cursor to the band that holds row `y`. Only row_cursor_read needs this. */
void row_cursor_seek(struct row_cursor *cursor, size_t y);

static inline struct packed_row row_cursor_read(struct row_cursor *cursor, size_t y) {
    const struct packed_rows *store = cursor->store;
    assert(y < store->rows);
    if (RARELY(y < store->bands.items[cursor->band].first || y >= band_end(store, cursor->band)))
        row_cursor_seek(cursor, y);
    const struct band *band = &store->bands.items[cursor->band];
    return (struct packed_row){
        band, store->bytes.items + band->offset + (y - band->first) * row_bytes_of(band), band->size};
}

static inline uint8_t row_byte(struct packed_row row, size_t x) {
    assert(x < row.size);
    if (row.band->planes == 0)
        return row.at[x];
    const uint8_t *high = row.at + (row.band->planes - 1U) * plane_bytes(row.size);
    return row.band->codes[(row.at[x / 8] >> x % 8 & 1) | (high[x / 8] >> x % 8 & 1) << 1];
}

/* Unpacks `size` bytes of a row from column `x`, which must be a multiple of 8. */
void row_unpack_part(struct packed_row row, size_t x, size_t size, uint8_t *bytes);

static inline void row_unpack(struct packed_row row, uint8_t *bytes) {
    row_unpack_part(row, 0, row.size, bytes);
}

/* For each of the four codes, finds which of the 64 columns from `x` on hold that code. The row must be
 * packed. */
static inline void row_split_word(struct packed_row row, size_t x, uint64_t places[4]) {
    const uint64_t all = low_bits(row.size - x);
    const uint64_t low = load_word(row.at + x / 8) & all;
    const uint64_t high = row.band->planes == 2 ? load_word(row.at + plane_bytes(row.size) + x / 8) & all : 0;
    places[0] = all & ~(low | high);
    places[1] = low & ~high;
    places[2] = high & ~low;
    places[3] = low & high;
}

/* Returns a bit for each of the 64 columns from `x` on, which is set if that column holds the byte. `x` must
 * be a multiple of 64. */
static inline uint64_t row_matches(struct packed_row row, size_t x, uint8_t byte) {
    uint64_t matches = 0;
    assert(x % 64 == 0 && x < row.size);
    if (row.band->planes == 0) {
        for (size_t i = 0; i < MIN(row.size - x, 64); i++)
            matches |= (uint64_t)(row.at[x + i] == byte) << i;
        return matches;
    }
    uint64_t places[4];
    row_split_word(row, x, places);
    for (size_t code = 0; code < 4; code++)
        matches |= row.band->codes[code] == byte ? places[code] : 0;
    return matches;
}

/* Adds the row's bytes to a histogram. The row must be packed. */
void row_count(struct packed_row row, size_t counts[256]);

/* A filter gives one of these values for each byte that the rows hold. Leaving its other entries zero makes
 * row_select quicker. */
enum { UNWANTED = 1, WANTED = 2 };

/* Writes a bitmap of `width` columns, with a bit set wherever the filter wants the row's byte. A shorter row
 * is padded with `filler`. The rest of the last word is cleared. */
void row_select(struct packed_row row, const uint8_t filter[256], uint8_t filler, size_t width,
                uint8_t *bits);

#endif
