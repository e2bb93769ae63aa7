/* The vector kernels and their portable twins agree. */
#include "base/kernels/tile.h"
#include "base/text.h"
#include "support/support.h"

enum { SIZE = 1024 };

static void fill(uint8_t *bytes, const char *from) {
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = from ? (uint8_t)from[random_below((int)strlen(from))] : (uint8_t)random_below(256);
}

/* Where the machine has no vector kernels, the portable ones would only be compared with themselves. */
static void skip_without_vector_kernels(void) {
    if (machine_kernels() == &portable_kernels)
        skip();
}

/* The second plane lies right after the first, as in packed rows. */
static void check_text_to_bits_and_back(const struct kernels *kernels) {
    seed_random(1);
    for (size_t round = 0; round < 400; round++) {
        const bool has_four = round % 2;
        const uint8_t *codes = (const uint8_t *)(has_four ? "#.*S" : "#.#.");
        const size_t size = 1 + (size_t)random_below(SIZE - 64);
        uint8_t text[SIZE];
        uint8_t bits[SIZE / 4] = {0};
        uint8_t spelt[SIZE];
        uint8_t *high = has_four ? bits + size / 8 + 1 : NULL;
        fill(text, (const char *)codes);
        text[size] = '\n';
        assert_int_equal(kernels->pack(text, size, codes, bits, high), size);
        kernels->spell(bits, high ? high : bits, size / 32 + 1, codes, spelt);
        assert_memory_equal(spelt, text, size);
        const size_t odd = (size_t)random_below((int)size);
        text[odd] = (uint8_t)(128 + round / 4);
        assert_int_equal(kernels->pack(text, size, codes, bits, high), odd);
    }
}

TEST(portable_text_to_bits_and_back) {
    check_text_to_bits_and_back(&portable_kernels);
}

TEST(vector_text_to_bits_and_back) {
    skip_without_vector_kernels();
    check_text_to_bits_and_back(machine_kernels());
}

TEST(counts_of_bits) {
    skip_without_vector_kernels();
    seed_random(2);
    for (size_t words = 0; words < 100; words++) {
        uint8_t bits[SIZE];
        fill(bits, NULL);
        assert_int_equal(portable_kernels.count(bits + 1, words), machine_kernels()->count(bits + 1, words));
    }
}

static uint32_t random_row(int percent) {
    uint32_t row = 0;
    for (unsigned x = 0; x < TILE_SIDE; x++)
        row |= (uint32_t)(random_below(100) < percent) << x;
    return row;
}

static void fill_plane(struct plane *plane, int percent) {
    for (size_t place = 0; place < TILE_SIDE; place++)
        plane->rows[place] = random_row(percent);
}

/* Pings two copies of a tile until they are at rest, or touch a wave that holds one cell. */
static enum tile_state check_pings(struct tile *tiles[2], bool has_thin_walls) {
    struct plane facing = {{0}};
    facing.rows[random_below(TILE_SIDE)] = 1U << random_below(TILE_SIDE);
    enum tile_state states[2] = {TILE_HAS_SEEDS, TILE_HAS_SEEDS};
    for (int round = 0; states[0] == TILE_HAS_SEEDS; round++) {
        uint32_t edges[2][EDGE_COUNT] = {{0}};
        for (size_t i = 0; i < 2; i++)
            states[i] = tile_kernels(i ? LEVEL_AVX512 : LEVEL_PORTABLE, has_thin_walls)
                            ->ping(tiles[i], &facing, round % 2, edges[i]);
        assert_int_equal(states[0], states[1]);
        assert_memory_equal(tiles[0], tiles[1], tile_size(has_thin_walls));
        assert_memory_equal(edges[0], edges[1], sizeof edges[0]);
    }
    return states[0];
}

TEST(tiles_are_flooded_alike) {
    skip_without_vector_kernels();
    seed_random(4);
    size_t touches = 0;
    struct tile *tiles[2] = {allocate(1, tile_size(true)), allocate(1, tile_size(true))};
    for (int round = 0; round < 600; round++) {
        const int percent = 55 + random_below(46);
        fill_plane(&tiles[0]->reached, 0);
        fill_plane(&tiles[0]->odd_or_open, round % 2 ? 100 : percent);
        fill_plane(&tiles[0]->passages[0], percent);
        fill_plane(&tiles[0]->passages[1], percent);
        for (size_t edge = 0; edge < EDGE_COUNT; edge++)
            tiles[0]->arrivals[edge] = random_row(random_below(6));
        memcpy(tiles[1], tiles[0], tile_size(true));
        tile_kernels(LEVEL_PORTABLE, false)->mirror(&tiles[0]->odd_or_open);
        tile_kernels(LEVEL_AVX512, false)->mirror(&tiles[1]->odd_or_open);
        touches += check_pings(tiles, round % 2) == TILE_TOUCHES;
    }
    assert_in_range(touches, 20, 580);
    free(tiles[0]);
    free(tiles[1]);
}

/* One pass may differ, since a vector sees its neighbours' changes a little later. After enough passes, both
 * must leave the same cells. */
TEST(peeling_comes_to_the_same_rest) {
    skip_without_vector_kernels();
    seed_random(3);
    for (size_t row_bytes = 1; row_bytes < 80; row_bytes++) {
        uint8_t bits[2][SIZE];
        fill(bits[0], NULL);
        memcpy(bits[1], bits[0], SIZE);
        const uint64_t before = portable_kernels.count(bits[0], SIZE / 8);
        for (int pass = 0; pass < 200; pass++) {
            portable_kernels.peel(bits[0] + 128, bits[0] + 640, 8, row_bytes);
            machine_kernels()->peel(bits[1] + 128, bits[1] + 640, 8, row_bytes);
        }
        assert_memory_equal(bits[0], bits[1], SIZE);
        assert_true(portable_kernels.count(bits[0], SIZE / 8) < before);
    }
}

static void check_printable_spans(const struct kernels *kernels) {
    seed_random(4);
    for (size_t round = 0; round < 2048; round++) {
        uint8_t text[SIZE];
        fill(text, " #19~");
        const size_t size = 1 + (size_t)random_below(200);
        const size_t odd = (size_t)random_below((int)size);
        text[odd] = (uint8_t)round;
        assert_int_equal(kernels->span_printable(text, size),
                         text[odd] >= ' ' && text[odd] <= '~' ? size : odd);
    }
}

static void check_translations(const struct kernels *kernels) {
    seed_random(5);
    for (size_t round = 0; round < 1000; round++) {
        uint8_t table[256] = {0};
        uint8_t from[SIZE];
        uint8_t bytes[SIZE];
        const int kinds = 1 + random_below(round % 2 ? 30 : 256);
        const int first = random_below(257 - kinds);
        for (int i = 0; i < kinds; i++)
            table[first + i] = (uint8_t)(1 + random_below(255));
        for (size_t i = 0; i < SIZE; i++)
            from[i] = (uint8_t)(random_below(SIZE) ? first + random_below(kinds) : random_below(256));
        const size_t size = (size_t)random_below(SIZE);
        memcpy(bytes, from, SIZE);
        const size_t done = kernels->translate(bytes, size, table, bytes);
        assert_true(done == size || (done < size && !table[from[done]]));
        for (size_t i = 0; i < SIZE; i++)
            assert_int_equal(bytes[i], i < done ? table[from[i]] - 1 : from[i]);
    }
}

/* With one kind, a long run would overflow a counter of one byte. */
static void check_tallies(const struct kernels *kernels) {
    seed_random(6);
    for (size_t kinds = 1; kinds <= 256; kinds++) {
        uint8_t bytes[20 * SIZE];
        size_t counts[256] = {0};
        size_t expected[256] = {0};
        const size_t size = sizeof bytes / kinds - (size_t)random_below(64);
        for (size_t i = 0; i < size; i++) {
            bytes[i] = (uint8_t)random_below((int)kinds);
            expected[bytes[i]] += 2;
        }
        kernels->tally(bytes, size, kinds, counts);
        kernels->tally(bytes, size, kinds, counts);
        assert_memory_equal(counts, expected, sizeof counts);
    }
}

TEST(portable_text_to_symbols) {
    check_printable_spans(&portable_kernels);
    check_translations(&portable_kernels);
    check_tallies(&portable_kernels);
}

TEST(vector_text_to_symbols) {
    skip_without_vector_kernels();
    check_printable_spans(machine_kernels());
    check_translations(machine_kernels());
    check_tallies(machine_kernels());
}

/* Valid text from one page of characters or from several, and sometimes with one byte spoilt. */
static void check_characters(const struct kernels *kernels) {
    static const char *const characters[] = {"#", " ", "\t", "─",    "╴",    "┴",
                                             "█", "é", "÷",  "🟥", "🟩", "🚩"};
    seed_random(3);
    for (int round = 0; round < 4000; round++) {
        struct text text = {0};
        const int first = 3 + random_below(9);
        const int kinds = 1 + random_below(MIN(3, 12 - first));
        text_add(&text, "%s", characters[first]);
        for (int i = random_below(random_below(2) ? 3 : 90); i > 0; i--)
            text_add(&text, "%s",
                     characters[random_below(2) ? random_below(3) : first + random_below(kinds)]);
        const size_t size = text.size;
        if (round % 2)
            text.bytes[random_below((int)size)] = (char)(1 + random_below(255));
        text_add(&text, "\n%16s", "");
        uint8_t expected[SIZE];
        size_t count = 0;
        uint32_t page = 0;
        bool is_clean = true;
        bool is_one_page = true;
        utf8_decode(characters[first], strlen(characters[first]), &page);
        for (size_t at = 0, taken = 0; at < size && is_clean; at += taken) {
            uint32_t code = 0;
            taken = utf8_decode(text.bytes + at, size - at, &code);
            is_clean = taken && (code == '\t' || !is_control(code)) && code != 0xa0;
            is_one_page &= code < 128 || code / 128 == page / 128;
            expected[count++] = (uint8_t)(code < 128 ? code : 128 + code % 128);
        }
        const bool is_ordinary = kernels->is_ordinary((const uint8_t *)text.bytes, size);
        assert_true(round % 2 ? !is_ordinary || is_clean : is_ordinary);
        if (is_clean) {
            uint8_t bytes[SIZE];
            assert_int_equal(kernels->abridge((const uint8_t *)text.bytes, size,
                                              (const uint8_t *)characters[first], bytes),
                             is_one_page ? count : 0);
            assert_true(!is_one_page || memcmp(bytes, expected, count) == 0);
        }
        free(text.bytes);
    }
}

TEST(portable_characters) {
    check_characters(&portable_kernels);
}

TEST(vector_characters) {
    skip_without_vector_kernels();
    check_characters(machine_kernels());
}

RUN_TESTS(T(portable_characters), T(vector_characters), T(portable_text_to_symbols),
          T(vector_text_to_symbols), T(portable_text_to_bits_and_back), T(vector_text_to_bits_and_back),
          T(counts_of_bits), T(tiles_are_flooded_alike), T(peeling_comes_to_the_same_rest))
