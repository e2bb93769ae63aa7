/* The bulk work on a picture's rows, each against the plain way of doing it. */
#include "codec/compress.h"
#include "codec/decoder.h"
#include "codec/png.h"
#include "maze/maze.h"
#include "support/model.h"

TEST(adler_agrees_with_its_definition) {
    seed_random(1);
    for (int round = 0; round < 60; round++) {
        const size_t size = (size_t)random_below(round % 5 ? 2000 : 400000);
        uint8_t *bytes = allocate(size + 1, 1);
        uint32_t low = 1;
        uint32_t high = 0;
        for (size_t i = 0; i < size; i++) {
            bytes[i] = round % 2 ? 255 : (uint8_t)random_below(256);
            low = (low + bytes[i]) % 65521;
            high = (high + low) % 65521;
        }
        const size_t first = (size_t)random_below((int)size + 1);
        assert_int_equal(
            adler_extend(adler_extend(ADLER_OF_NOTHING, bytes, first), bytes + first, size - first),
            high << 16 | low);
        free(bytes);
    }
}

static int prediction(int filter, int left, int above, int corner) {
    const int guess = left + above - corner;
    int nearest = abs(guess - above) < abs(guess - left) ? above : left;
    nearest = abs(guess - corner) < abs(guess - nearest) ? corner : nearest;
    return (const int[]){0, left, above, (left + above) / 2, nearest}[filter];
}

TEST(every_filter_is_undone) {
    enum { MOST_PIXELS = 300, ROOM = 8 * MOST_PIXELS + 2 * FILTER_MARGIN };
    seed_random(2);
    for (int round = 0; round < 3000; round++) {
        const int filter = round % 5;
        const size_t back = (const size_t[]){1, 2, 3, 4, 6, 8}[round / 5 % 6];
        const size_t size = back * (1 + (size_t)random_below(MOST_PIXELS));
        const int levels = 2 << random_below(8); /* few of them make many ties */
        const int rarity = 1 << random_below(9);
        uint8_t above[ROOM] = {0};
        uint8_t wanted[ROOM] = {0};
        uint8_t differences[ROOM] = {0};
        uint8_t row[ROOM] = {0};
        for (size_t i = FILTER_MARGIN; i < FILTER_MARGIN + size; i++) {
            above[i] = (uint8_t)random_below(levels);
            differences[i] = random_below(rarity) ? 0 : (uint8_t)random_below(levels);
            wanted[i] =
                (uint8_t)(differences[i] + prediction(filter, wanted[i - back], above[i], above[i - back]));
        }
        png_unfilter((enum png_filter)filter,
                     &(struct filtered_row){differences + FILTER_MARGIN, above + FILTER_MARGIN,
                                            row + FILTER_MARGIN, size, back});
        assert_memory_equal(row, wanted, FILTER_MARGIN + size);
    }
}

enum { MOST_WIDTH = 40 };

static bool copy_bits(void *context, const struct indexed_row *row) {
    for (size_t x = 0; x < row->count; x++)
        ((bool *)context)[x] = row->palette[index_at(row->bytes, x, 1)].red;
    return true;
}

/* Sets the bits of a pixel, which were clear. */
static void spell_pixel(uint8_t *bytes, size_t x, unsigned depth, uint64_t value) {
    for (size_t i = 0, bit = x * depth; i < depth; i++, bit++)
        bytes[bit / 8] |= (uint8_t)((value >> (depth - 1 - i) & 1) << (7 - bit % 8));
}

TEST(only_a_black_and_white_row_becomes_bits) {
    static const struct pixel palette[] = {{9, 9, 9, 255}, {255, 255, 255, 255}, {0, 0, 0, 255}};
    static const struct {
        unsigned depth, alpha_bytes;
        bool is_indexed;
    } kinds[] = {{2, 0, true},   {4, 0, true},   {8, 0, true},   {8, 0, false},
                 {16, 0, false}, {16, 1, false}, {24, 0, false}, {32, 1, false},
                 {32, 2, false}, {48, 0, false}, {64, 2, false}};
    seed_random(3);
    for (size_t round = 0; round < 200 * COUNT_OF(kinds); round++) {
        const unsigned depth = kinds[round % COUNT_OF(kinds)].depth;
        const unsigned alpha_bytes = kinds[round % COUNT_OF(kinds)].alpha_bytes;
        const bool is_indexed = kinds[round % COUNT_OF(kinds)].is_indexed;
        const uint32_t width = 1 + (uint32_t)random_below(MOST_WIDTH);
        uint8_t *bytes = allocate((width * depth + 7) / 8, 1);
        bool is_white[MOST_WIDTH] = {0};
        bool seen[MOST_WIDTH] = {0};
        for (size_t x = 0; x < width; x++) {
            is_white[x] = random_below(2);
            spell_pixel(bytes, x, depth,
                        is_indexed ? 2U - is_white[x] : low_bits(is_white[x] ? depth : 8 * alpha_bytes));
        }
        struct pool pool = {.error = &(maze_message){0}};
        const struct pixel_sink sink = {.pool = &pool, .put_bits = copy_bits, .context = seen};
        const struct bilevel *bilevel =
            is_indexed ? bilevel_of_palette(&sink, width, depth, palette, COUNT_OF(palette))
                       : bilevel_of_samples(&sink, width, depth / 8, alpha_bytes);
        const struct indexed_row row = {.step = 1, .count = width, .bytes = bytes};
        assert_true(bilevel_put(bilevel, &row));
        assert_memory_equal(seen, is_white, sizeof seen);
        const int bit = random_below((int)(width * depth));
        bytes[bit / 8] ^= (uint8_t)(0x80 >> bit % 8);
        assert_false(bilevel_put(bilevel, &row));
        pool_release_all(&pool);
        free(bytes);
    }
}

TEST(black_and_white_rows_are_kept_among_others) {
    enum { WIDTH = 21, HEIGHT = 9 };
    seed_random(4);
    for (int round = 0; round < 50; round++) {
        uint8_t pixels[HEIGHT][WIDTH][CHANNELS];
        for (size_t i = 0; i < WIDTH * HEIGHT; i++)
            memset(pixels[i / WIDTH][i % WIDTH], 255 * random_below(2), CHANNELS);
        memset(pixels[random_below(HEIGHT)][3], 77, CHANNELS);
        memset(pixels[random_below(HEIGHT)][5], 99, round % 2 ? 1 : CHANNELS);
        struct text file = {0};
        text_add(&file, "P6 %d %d 255\n", WIDTH, HEIGHT);
        text_sink(&file, pixels, sizeof pixels);
        maze *m = read_bytes(NULL, file.bytes, file.size);
        for (int32_t y = 0; y < HEIGHT; y++) {
            uint8_t kept[WIDTH * CHANNELS];
            image_row(&m->image, &m->grid, y, kept);
            assert_memory_equal(kept, pixels[y], sizeof kept);
        }
        maze_free(m);
        free(file.bytes);
    }
}

RUN_TESTS(T(adler_agrees_with_its_definition), T(every_filter_is_undone),
          T(only_a_black_and_white_row_becomes_bits), T(black_and_white_rows_are_kept_among_others))
