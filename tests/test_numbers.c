/* Numbers are rounded as strtod rounds them, and a table of them is read whole, however it is spelled. */
#include "maze/maze.h"
#include "read/text/numerals.h"
#include "support/support.h"

static double random_fraction(void) {
    return (random_below(1 << 27) * 0x1p26 + random_below(1 << 26)) * 0x1p-53;
}

static void check_rounding(const char *text) {
    char *end = NULL;
    const double expected = strtod(text, &end);
    double number = 0;
    assert_int_equal(scan_number((struct slice){text, strlen(text)}, '.', &number), end - text);
    if (end > text && (number != expected || signbit(number) != signbit(expected)))
        fail_msg("%s is read as %a, not %a", text, number, expected);
}

TEST(edges_round_as_strtod_does) {
    static const char *const texts[] = {"0",
                                        "-0",
                                        "+0.0e999999999999999999999",
                                        ".5",
                                        "5.",
                                        ".",
                                        "-",
                                        "e5",
                                        "1e",
                                        "1e+",
                                        "1.2.3",
                                        "1e23",
                                        "9007199254740992",
                                        "9007199254740993",
                                        "9007199254740995",
                                        "9999999999999999999",
                                        "18446744073709551616",
                                        "9007199254740993.00000000000000000000000000000000000000000000000001",
                                        "4503599627370496.5",
                                        "0.9999999999999999444",
                                        "0.9999999999999999445",
                                        "1.7976931348623158e308",
                                        "1.7976931348623159e308",
                                        "2.4703282292062327e-324",
                                        "2.4703282292062328e-324",
                                        "1e-999999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        check_rounding(texts[i]);
}

TEST(any_digits_round_as_strtod_does) {
    seed_random(1);
    for (int round = 0; round < 200000; round++) {
        char text[80] = "-";
        size_t size = (size_t)random_below(2);
        const int count = 1 + random_below(random_below(8) ? 20 : 50);
        const int point = random_below(count + 2);
        for (int i = 0; i < count; i++) {
            if (i == point)
                text[size++] = '.';
            text[size++] = (char)('0' + random_below(10));
        }
        if (random_below(2))
            snprintf(text + size, sizeof text - size, "e%d",
                     random_below(8) ? random_below(50) - 30 : random_below(700) - 350);
        check_rounding(text);
    }
}

/* Rounding is hardest halfway between two doubles, and next to a power of two, where their spacing changes.
 */
TEST(near_ties_round_as_strtod_does) {
    seed_random(2);
    for (int round = 0; round < 200000; round++) {
        const double mantissa = random_below(4) ? 1 + random_fraction() : 1;
        const double number = ldexp(mantissa, random_below(100) - 35);
        const double neighbour = nextafter(number, random_below(2) ? 0 : (double)INFINITY);
        const long double share = random_below(2) ? 0.5L : (long double)random_fraction();
        char text[120];
        snprintf(text, sizeof text, "%.*Le", random_below(8) ? 15 + random_below(5) : random_below(100),
                 (long double)number + share * (long double)(neighbour - number));
        check_rounding(text);
    }
}

/* The odd pieces make so many patterns that the later ones find no slot. */
TEST(squeezed_lines_come_back_whole) {
    enum { LONGEST = 4000 };
    static const char *const odd_pieces[] = {"e", "E+", "e-1",        "nan", "é",
                                             "/", "..", "          ", "\t",  ":"};
    static uint8_t squeezed[LONGEST + ROW_SLACK];
    static uint8_t expanded[LONGEST + ROW_SLACK];
    struct numeral_patterns patterns = {0};
    int successes = 0;
    seed_random(3);
    for (int round = 0; round < 2000; round++) {
        struct text line = {0};
        for (int fields = 1 + random_below(40); fields > 0; fields--)
            text_add(&line, random_below(2) ? "%.*e %s" : "%.*f,%s", random_below(4) ? 18 : random_below(45),
                     1000 * random_fraction(),
                     random_below(8) ? "" : odd_pieces[random_below(COUNT_OF(odd_pieces))]);
        const size_t size = 1 + (size_t)random_below((int)line.size);
        text_add(&line, "%0*d", ROW_SLACK, 0);
        const size_t squeezed_size = numerals_squeeze(&patterns, (struct slice){line.bytes, size}, squeezed);
        if (squeezed_size) {
            assert_int_equal(numerals_expand(&patterns, squeezed, squeezed_size, expanded), size);
            assert_memory_equal(expanded, line.bytes, size);
            successes++;
        }
        free(line.bytes);
    }
    assert_true(successes > 1000);
}

struct table_spelling {
    const char *format, *separator, *top, *left, *right, *bottom, *wall;
};

static const struct table_spelling SPELLINGS[] = {
    {"%.18e", " ", "", "", "\n", "", "nan"},
    {"%.17g", ",", "", "", "\r\n", "", ""},
    {"%.3f", ",", "A title\n", ",,", ",,\n", "", "inf"},
    {"%.0f", "\t", "", "", "\n", "", "-9999"},
    {"%25.16e", "", "", "", "\n", "", "   NaN"},
    {"%12.4f", ";", "", "", "\n", "", "NA"},
    {"%.30f", ", ", "", "", "\n", "", "#"},
    {"%g", " ", "xllcorner 0.5\ncellsize 30\nNODATA_value -9999\n", " ", "\n", "", "-9999"},
    {"%.17g", ", ", "[", "[", "],\n", "]", "null"},
};

/* Stores the price of each cell, or 0 for a wall. The first `plain_rows` rows hold only a few small numbers.
 */
static struct text random_table(const struct table_spelling *spelling, int width, int height, int plain_rows,
                                double *prices) {
    struct text text = {0};
    text_add(&text, "%s", spelling->top);
    for (int i = 0; i < width * height; i++) {
        const bool is_wall =
            i > width && i < width * (height - 1) && i % width % (width - 1) && !random_below(20);
        char field[80];
        snprintf(field, sizeof field, spelling->format,
                 i < plain_rows * width ? 2 + random_below(2) : 1 + 900 * random_fraction());
        prices[i] = is_wall ? 0 : strtod(field, NULL);
        text_add(&text, "%s%s%s", i % width ? spelling->separator : spelling->left,
                 is_wall ? spelling->wall : field, (i + 1) % width ? "" : spelling->right);
    }
    text_add(&text, "%s", spelling->bottom);
    return text;
}

static maze *check_table(const struct table_spelling *spelling, int width, int height, int plain_rows) {
    double *prices = allocate((size_t)width * (size_t)height, sizeof *prices);
    const struct text text = random_table(spelling, width, height, plain_rows, prices);
    maze_reader *reader = maze_reader_new();
    if (strcmp(spelling->wall, "inf") != 0)
        assert_ok(maze_reader_set_walls(reader, spelling->wall[0] == '-' ? "-9999" : "nan,#"));
    maze *m = read_text(reader, text.bytes);
    assert_int_equal(m->grid.width, width);
    assert_int_equal(m->grid.height, height);
    for (int i = 0; i < width * height; i++) {
        const node_id node = grid_node_xy(&m->grid, i % width, i / width);
        assert_true(prices[i] == (grid_is_open(&m->grid, node) ? grid_price(&m->grid, node) : 0));
    }
    maze_reader_free(reader);
    free(text.bytes);
    free(prices);
    return m;
}

TEST(tables_have_the_prices_that_they_spell) {
    seed_random(4);
    for (size_t round = 0; round < 20 * COUNT_OF(SPELLINGS); round++) {
        const int width = 6 + random_below(random_below(4) ? 60 : 1200);
        const int height = 6 + random_below(30);
        maze_free(check_table(&SPELLINGS[round % COUNT_OF(SPELLINGS)], width, height,
                              random_below(2) * random_below(height)));
    }
}

/* A list grows by half at a time, so the pool counts up to half as much again as is ever touched. */
TEST(wide_numbers_are_not_held_as_text) {
    enum { SIDE = 400, MOST_BYTES_A_CELL = 12 };
    seed_random(5);
    for (const struct table_spelling *spelling = SPELLINGS; spelling < SPELLINGS + 6; spelling++) {
        maze *m = check_table(spelling, SIDE, SIDE, 0);
        assert_in_range(m->pool.peak, 0, SIDE * SIDE * MOST_BYTES_A_CELL * 3 / 2);
        maze_free(m);
    }
}

RUN_TESTS(T(edges_round_as_strtod_does), T(any_digits_round_as_strtod_does),
          T(near_ties_round_as_strtod_does), T(squeezed_lines_come_back_whole),
          T(tables_have_the_prices_that_they_spell), T(wide_numbers_are_not_held_as_text))
