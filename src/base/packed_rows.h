/* A tape holds rows of bytes, such as lines of text or the symbols of a maze, and loses nothing. Most such
 * rows have only two or four different bytes, and take a bit or two for each. That is small enough to hold a
 * large file whole, and lets a row be counted or turned into a bitmap a word at a time. */
#ifndef BASE_PACKED_ROWS_H
#define BASE_PACKED_ROWS_H

#include "base/pool.h"

/* Every buffer that is given to these functions has this many spare bytes after it, to read or to write. */
enum { ROW_SLACK = 64 };

/* Rows that follow one another, and are alike in their size and their form. */
struct band {
    size_t offset; /* of its first row, in the tape's bytes */
    uint32_t first, size;
    uint8_t
        planes; /* 1 or 2 bitmaps, which spell an index into `codes`; or 0 if the row is stored as it is */
    uint8_t codes[4];
};

/* Set the pool, and leave the rest zero. */
struct packed_rows {
    struct pool *pool;
    LIST(uint8_t) bytes;
    LIST(struct band) bands;
    size_t rows, longest;
    bool is_unpacked; /* every row is stored as it is */
};

/* There can be 2^32 - 1 rows, of as many bytes. */
bool packed_rows_add(struct packed_rows *store, const uint8_t *bytes, size_t size);
/* Adds a row of the last one's size, if that was packed and this has none but its bytes. Sets *is_added. */
bool packed_rows_add_alike(struct packed_rows *store, const uint8_t *bytes, bool *is_added);
/* Drops all but the first rows. */
void packed_rows_truncate(struct packed_rows *store, size_t rows);
void packed_rows_release(struct packed_rows *store);

/* Readies the tape's own memory to take `count` new rows, `stride` bytes apart from `origin` on, in `size`
 * bytes. Each may be written once the row of that number, counting from `first`, has been read. */
bool packed_rows_prepare_overwrite(struct packed_rows *store, size_t first, size_t count, size_t origin,
                                   size_t stride, size_t size);
/* Then this empties the tape, and returns that memory, which stays in the pool. */
uint8_t *packed_rows_take_memory(struct packed_rows *store, size_t size);

struct packed_row {
    const struct band *band;
    const uint8_t *at;
    size_t size;
};

/* Finds rows quickly if they are read in order. Set the tape, and leave the band zero. */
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

/* The row after the band's last. */
static inline size_t band_end(const struct packed_rows *store, size_t band) {
    return band + 1 < store->bands.count ? store->bands.items[band + 1].first : store->rows;
}

/* The slow half of row_cursor_read. */
void row_cursor_seek(struct row_cursor *head, size_t y);

static inline struct packed_row row_cursor_read(struct row_cursor *head, size_t y) {
    const struct packed_rows *store = head->store;
    assert(y < store->rows);
    if (RARELY(y < store->bands.items[head->band].first || y >= band_end(store, head->band)))
        row_cursor_seek(head, y);
    const struct band *band = &store->bands.items[head->band];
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

/* `x` is a multiple of 8. */
void row_unpack_part(struct packed_row row, size_t x, size_t size, uint8_t *bytes);

static inline void row_unpack(struct packed_row row, uint8_t *bytes) {
    row_unpack_part(row, 0, row.size, bytes);
}

/* A bit for each place that has the byte, among the 64 from `x` on, which is a multiple of 64. */
static inline uint64_t row_matches(struct packed_row row, size_t x, uint8_t byte) {
    uint64_t matches = 0;
    assert(x % 64 == 0 && x < row.size);
    if (row.band->planes == 0) {
        for (size_t i = 0; i < MIN(row.size - x, 64); i++)
            matches |= (uint64_t)(row.at[x + i] == byte) << i;
        return matches;
    }
    const uint64_t low = load_word(row.at + x / 8);
    const uint64_t high = load_word(row.at + (row.band->planes - 1U) * plane_bytes(row.size) + x / 8);
    for (size_t code = 0; code < 4; code++)
        matches |= row.band->codes[code] == byte ? (code & 1 ? low : ~low) & (code & 2 ? high : ~high) : 0;
    return matches & low_bits(row.size - x);
}

/* Adds to the count of each byte. The row must have planes. */
void row_count(struct packed_row row, size_t counts[256]);

/* A filter has one of these for each byte that the rows hold. It is quicker with zeros for the rest. */
enum { UNWANTED = 1, WANTED = 2 };

/* Sets a bit for each of `width` places, for a row that runs on past its end as `filler`. The bits after
 * those are cleared, to the end of their word. */
void row_select(struct packed_row row, const uint8_t filter[256], uint8_t filler, size_t width,
                uint8_t *bits);

#endif
