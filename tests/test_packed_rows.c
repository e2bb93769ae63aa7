/* Packed rows give back exactly the bytes that they were given. */
#include "base/packed_rows.h"
#include "support/support.h"

enum { ROWS = 60, LONGEST = 300 };

struct rows {
    uint8_t bytes[ROWS][LONGEST + ROW_SLACK];
    size_t sizes[ROWS];
};

/* Rows come in runs of one size and one alphabet, so that bands are both shared and broken. */
static void record_random_rows(struct packed_rows *store, struct rows *rows) {
    static const char *const alphabets[] = {"#", "#.", "#.S", "0,1 ", "#.SE*", "abcdefghij"};
    const char *alphabet = "#.";
    size_t size = 0;
    for (size_t y = 0; y < ROWS; y++) {
        alphabet = random_below(4) ? alphabet : alphabets[random_below(COUNT_OF(alphabets))];
        size = random_below(6) ? size
                               : (size_t)(random_below(2) ? 64 * random_below(4) + random_below(2)
                                                          : random_below(LONGEST));
        rows->sizes[y] = size;
        for (size_t x = 0; x < sizeof rows->bytes[y]; x++)
            rows->bytes[y][x] =
                (uint8_t)(x < size ? alphabet[random_below((int)strlen(alphabet))] : random_below(256));
        assert_true(packed_rows_add(store, rows->bytes[y], size));
    }
}

static void check_row(struct packed_row row, const uint8_t *expected, size_t size) {
    uint8_t filter[256];
    uint8_t bytes[LONGEST + ROW_SLACK];
    uint8_t bits[LONGEST + ROW_SLACK];
    size_t counts[256] = {0};
    for (size_t i = 0; i < sizeof filter; i++)
        filter[i] = random_below(2) ? WANTED : UNWANTED;
    assert_int_equal(row.size, size);
    row_unpack(row, bytes);
    assert_memory_equal(bytes, expected, size);
    row_select(row, filter, ' ', LONGEST, bits);
    for (size_t x = 0; x < LONGEST + 8; x++)
        assert_int_equal(bits[x / 8] >> x % 8 & 1,
                         x < LONGEST && filter[x < size ? expected[x] : ' '] == WANTED);
    if (row.band->planes)
        row_count(row, counts);
    for (size_t x = 0; x < size; x++) {
        assert_int_equal(row_byte(row, x), expected[x]);
        assert_int_equal(row_matches(row, x / 64 * 64, '.') >> x % 64 & 1, expected[x] == '.');
        counts[expected[x]] -= row.band->planes > 0;
    }
    assert_memory_equal(counts, (size_t[256]){0}, sizeof counts);
}

TEST(rows_read_back_in_any_order) {
    seed_random(1);
    for (int round = 0; round < 200; round++) {
        struct pool pool = {0};
        struct packed_rows store = {.pool = &pool, .is_unpacked = round % 10 == 0};
        struct rows rows;
        record_random_rows(&store, &rows);
        packed_rows_truncate(&store, 1 + (size_t)random_below(ROWS));
        struct row_cursor head = {&store, 0};
        for (size_t i = 0; i < store.rows; i++) {
            const size_t y = round % 2 ? i : (size_t)random_below((int)store.rows);
            check_row(row_cursor_read(&head, y), rows.bytes[y], rows.sizes[y]);
        }
        pool_release_all(&pool);
    }
}

TEST(new_rows_overwrite_only_those_that_have_been_read) {
    seed_random(2);
    for (int round = 0; round < 200; round++) {
        struct pool pool = {0};
        struct packed_rows store = {.pool = &pool};
        struct rows rows;
        record_random_rows(&store, &rows);
        const size_t first = (size_t)random_below(ROWS);
        const size_t origin = (size_t)random_below(500);
        const size_t stride = 1 + (size_t)random_below(LONGEST);
        assert_true(packed_rows_prepare_overwrite(&store, first, ROWS - first, origin, stride,
                                                  origin + (ROWS - first) * stride));
        struct row_cursor head = {&store, 0};
        for (size_t y = first; y < ROWS; y++) {
            check_row(row_cursor_read(&head, y), rows.bytes[y], rows.sizes[y]);
            memset(store.bytes.items + origin + (y - first) * stride, 0xaa, stride);
        }
        pool_release_all(&pool);
    }
}

RUN_TESTS(T(rows_read_back_in_any_order), T(new_rows_overwrite_only_those_that_have_been_read))
