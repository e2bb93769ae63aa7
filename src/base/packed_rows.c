#include "base/packed_rows.h"

#include "base/algorithms.h"
#include "base/kernels/kernels.h"

/* Adding rows. */

/* Returns where the next row goes, or NULL if memory runs out. Packing a very short row can make the row up
 * to 2 bytes longer. */
static uint8_t *make_room(struct packed_rows *store, size_t size) {
    return LIST_RESERVE(store->pool, &store->bytes, store->bytes.count + size + 2 + ROW_SLACK)
               ? store->bytes.items + store->bytes.count
               : NULL;
}

/* Packs a row. Returns the index of the first byte that the band has no code for, or else the row's size. */
static size_t pack(const struct band *band, const uint8_t *bytes, uint8_t *to) {
    return machine_kernels()->pack(bytes, band->size, band->codes, to,
                                   band->planes == 2 ? to + plane_bytes(band->size) : NULL);
}

/* Whether a row that was packed in two planes should stay so. A row that uses only two codes would be half
 * the size in a new band of one plane, unless the row is too short to pay for that band. */
static bool needs_two_planes(struct packed_row row) {
    if (row.size < 64)
        return true;
    unsigned used = 0;
    for (size_t x = 0; x < row.size && count_bits(used) <= 2; x += 64) {
        uint64_t places[4];
        row_split_word(row, x, places);
        for (unsigned code = 0; code < 4; code++)
            used |= (unsigned)(places[code] != 0) << code;
    }
    return count_bits(used) > 2;
}

bool packed_rows_add_alike(struct packed_rows *store, const uint8_t *bytes, bool *is_added) {
    const struct band *band = &store->bands.items[store->bands.count - 1];
    assert(store->bands.count > 0 && band->planes > 0);
    uint8_t *to = make_room(store, band->size);
    *is_added = to && pack(band, bytes, to) == band->size &&
                (band->planes == 1 || needs_two_planes((struct packed_row){band, to, band->size}));
    store->bytes.count += *is_added ? row_bytes_of(band) : 0;
    store->rows += *is_added;
    return to != NULL;
}

/* Chooses a band's codes by trial: each time that packing stops at a byte with no code, that byte gets the
 * next code. With one plane, codes 2 and 3 repeat codes 0 and 1, so that readers can use the same plane for
 * both bits. A fifth byte leaves the row unpacked. */
static void choose_form(struct band *band, const uint8_t *bytes, uint8_t *to) {
    size_t stop = 0;
    for (size_t count = 0; count < 4 && stop < band->size; count++) {
        band->planes = count < 2 ? 1 : 2;
        for (size_t i = count; i < 4; i += count == 1 ? 2 : 1)
            band->codes[i] = bytes[stop];
        stop = pack(band, bytes, to);
    }
    if (stop < band->size)
        band->planes = 0;
}

static bool add_row(struct packed_rows *store, const uint8_t *bytes, size_t size, bool may_pack) {
    assert(size < UINT32_MAX && store->rows < UINT32_MAX);
    const struct band last =
        store->bands.count ? store->bands.items[store->bands.count - 1] : (struct band){.size = UINT32_MAX};
    bool is_added = false;
    if (may_pack && last.size == size && last.planes && !packed_rows_add_alike(store, bytes, &is_added))
        return false;
    if (is_added)
        return true;
    struct band band = {store->bytes.count, (uint32_t)store->rows, (uint32_t)size, 0, {0}};
    uint8_t *to = make_room(store, size);
    if (!to)
        return false;
    if (may_pack)
        choose_form(&band, bytes, to);
    if (band.planes == 0)
        memcpy(to, bytes, size);
    /* An unpacked row joins the last band if that holds unpacked rows of the same size. */
    if ((band.planes || last.planes || last.size != size) && !LIST_PUSH(store->pool, &store->bands, band))
        return false;
    store->bytes.count += row_bytes_of(&band);
    store->rows++;
    store->longest = MAX(store->longest, size);
    return true;
}

bool packed_rows_add(struct packed_rows *store, const uint8_t *bytes, size_t size) {
    return add_row(store, bytes, size, !store->is_unpacked);
}

bool packed_rows_add_unpacked(struct packed_rows *store, const uint8_t *bytes, size_t size) {
    return add_row(store, bytes, size, false);
}

void packed_rows_truncate(struct packed_rows *store, size_t rows) {
    assert(rows <= store->rows);
    store->rows = rows;
    while (store->bands.count && store->bands.items[store->bands.count - 1].first >= rows)
        store->bands.count--;
    const struct band last =
        store->bands.count ? store->bands.items[store->bands.count - 1] : (struct band){0};
    store->bytes.count = last.offset + (rows - last.first) * row_bytes_of(&last);
}

void packed_rows_release(struct packed_rows *store) {
    if (store->pool) {
        pool_release(store->pool, store->bytes.items);
        pool_release(store->pool, store->bands.items);
    }
    *store = (struct packed_rows){.pool = store->pool};
}

bool packed_rows_prepare_overwrite(struct packed_rows *store, size_t first, size_t count, size_t origin,
                                   size_t stride, size_t size) {
    /* Find how far the old rows must move so that none starts before the new row of the same number. Within a
     * band both offsets grow linearly, so only its first and last rows need to be tried. */
    struct row_cursor cursor = {store, 0};
    const size_t unread = (size_t)(row_cursor_read(&cursor, first).at - store->bytes.items);
    size_t shift = 0;
    for (size_t y = 0; y < count;) {
        const size_t offset = (size_t)(row_cursor_read(&cursor, first + y).at - store->bytes.items);
        shift = MAX(shift + offset, origin + y * stride) - offset;
        y = MAX(y + 1, MIN(band_end(store, cursor.band) - first, count) - 1);
    }
    size = MAX(store->bytes.count + shift + ROW_SLACK, size);
    uint8_t *bytes = pool_resize(store->pool, store->bytes.items, size, 1);
    if (!bytes)
        return false;
    memmove(bytes + unread + shift, bytes + unread, store->bytes.count - unread);
    store->bytes.items = bytes;
    store->bytes.count += shift;
    store->bytes.capacity = size;
    for (size_t i = 0; i < store->bands.count; i++)
        store->bands.items[i].offset += shift;
    return true;
}

uint8_t *packed_rows_take_memory(struct packed_rows *store, size_t size) {
    uint8_t *bytes = pool_resize(store->pool, store->bytes.items, size, 1);
    if (bytes) {
        store->bytes.items = NULL;
        packed_rows_release(store);
    }
    return bytes;
}

/* Reading rows. */

void row_cursor_seek(struct row_cursor *cursor, size_t y) {
    const struct packed_rows *store = cursor->store;
    if (y == band_end(store, cursor->band)) {
        cursor->band++;
        return;
    }
    const size_t next_band = lower_bound(store->bands.items, store->bands.count, sizeof(struct band),
                                         offsetof(struct band, first), (uint32_t)y + 1);
    cursor->band = next_band - 1;
}

void row_unpack_part(struct packed_row row, size_t x, size_t size, uint8_t *bytes) {
    const unsigned planes = row.band->planes;
    const uint8_t *low = row.at + x / 8;
    assert(x % 8 == 0 && x + size <= row.size);
    if (planes)
        machine_kernels()->spell(low, low + (planes - 1) * plane_bytes(row.size), size / 32 + 1,
                                 row.band->codes, bytes);
    else
        memcpy(bytes, row.at + x, size);
}

void row_count(struct packed_row row, size_t counts[256]) {
    const uint8_t *codes = row.band->codes;
    assert(row.band->planes > 0);
    const size_t words = row.band->planes == 1 ? row.size / 64 : 0;
    const size_t ones = words ? (size_t)machine_kernels()->count(row.at, words) : 0;
    counts[codes[0]] += 64 * words - ones;
    counts[codes[1]] += ones;
    for (size_t x = 64 * words; x < row.size; x += 64) {
        uint64_t places[4];
        row_split_word(row, x, places);
        size_t rest = MIN(row.size - x, 64);
        for (size_t code = 1; code < 4; code++) {
            const size_t count = places[code] ? count_bits(places[code]) : 0;
            counts[codes[code]] += count;
            rest -= count;
        }
        counts[codes[0]] += rest;
    }
}

static void select_bytes(struct packed_row row, const uint8_t filter[256], uint8_t *bits) {
    enum { CHUNK = 4096 };
    static const uint8_t answers[] = {UNWANTED - 1, WANTED - 1, UNWANTED - 1, WANTED - 1};
    uint8_t chunk[CHUNK + ROW_SLACK];
    for (size_t x = 0; x < row.size; x += CHUNK) {
        const size_t size = MIN(row.size - x, CHUNK);
        machine_kernels()->translate(row.at + x, size, filter, chunk);
        machine_kernels()->pack(chunk, size, answers, bits + x / 8, NULL);
    }
}

static void select_planes(struct packed_row row, const uint8_t filter[256], uint8_t *restrict bits) {
    const uint8_t *high = row.at + (row.band->planes - 1U) * plane_bytes(row.size);
    uint64_t wanted[4];
    for (size_t code = 0; code < 4; code++)
        wanted[code] = filter[row.band->codes[code]] == WANTED ? UINT64_MAX : 0;
    for (size_t i = 0; 8 * i < row.size; i += 8) {
        const uint64_t low = load_word(row.at + i);
        const uint64_t if_clear = wanted[0] ^ (low & (wanted[0] ^ wanted[1]));
        const uint64_t if_set = wanted[2] ^ (low & (wanted[2] ^ wanted[3]));
        store_word(bits + i, if_clear ^ (load_word(high + i) & (if_clear ^ if_set)));
    }
}

void row_select(struct packed_row row, const uint8_t filter[256], uint8_t filler, size_t width,
                uint8_t *bits) {
    assert(row.size <= width);
    (row.band->planes ? select_planes : select_bytes)(row, filter, bits);
    const uint64_t filling = filter[filler] == WANTED ? UINT64_MAX : 0;
    for (size_t x = row.size / 64 * 64; x <= width; x += 64) {
        const uint64_t own = x < row.size ? low_bits(row.size - x) : 0;
        store_word(bits + x / 8,
                   ((own ? load_word(bits + x / 8) & own : 0) | (filling & ~own)) & low_bits(width - x));
    }
}
