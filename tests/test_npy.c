/* NumPy's .npy files: an array means what the same numbers mean as a table, and distances are written as one.
 */
#include "support/support.h"

/* Writing arrays */

struct array {
    const char *dtype; /* such as f8 */
    bool is_big_endian, is_fortran;
    int version, floors, height, width; /* 0 floors for two dimensions */
    double *values;                     /* in reading order */
};

static void add_bytes(struct text *file, uint64_t bits, int size, bool is_big_endian) {
    for (int i = 0; i < size; i++)
        text_sink(file, &(uint8_t){(uint8_t)(bits >> 8 * (is_big_endian ? size - 1 - i : i))}, 1);
}

static struct text file_with_header(int version, const char *header) {
    struct text file = {0};
    text_add(&file, "\x93NUMPY");
    add_bytes(&file, (uint64_t)version, 2, false);
    add_bytes(&file, strlen(header), version == 1 ? 2 : 4, false);
    text_add(&file, "%s", header);
    return file;
}

/* The value must be one that a half holds exactly. */
static uint64_t bits_of_half(double value) {
    const uint64_t sign = signbit(value) ? 0x8000 : 0;
    if (!isfinite(value))
        return sign | (isnan(value) ? 0x7e00 : 0x7c00);
    const int exponent = MAX(value != 0 ? ilogb(value) : -14, -14);
    return sign | ((uint64_t)ldexp(fabs(value), 10 - exponent) + ((uint64_t)(exponent + 14) << 10));
}

static uint64_t bits_of(const char *dtype, double value) {
    if (dtype[0] != 'f')
        return (uint64_t)(int64_t)value;
    if (dtype[1] == '2')
        return bits_of_half(value);
    uint32_t single = 0;
    uint64_t bits = 0;
    memcpy(&single, &(float){(float)value}, sizeof single);
    memcpy(&bits, &value, sizeof bits);
    return dtype[1] == '4' ? single : bits;
}

static int cells_of(const struct array *a) {
    return MAX(a->floors, 1) * a->height * a->width;
}

static struct text as_npy(const struct array *a) {
    const int floors = MAX(a->floors, 1);
    struct text header = {0};
    text_add(&header, "{'descr': '%c%s', 'fortran_order': %s, 'shape': (", a->is_big_endian ? '>' : '<',
             a->dtype, a->is_fortran ? "True" : "False");
    if (a->floors)
        text_add(&header, "%d, ", a->floors);
    text_add(&header, "%d, %d), }%*s\n", a->height, a->width, random_below(64), "");
    struct text file = file_with_header(a->version, header.bytes);
    for (int i = 0; i < cells_of(a); i++) {
        const int transposed =
            (i % floors * a->height + i / floors % a->height) * a->width + i / floors / a->height;
        add_bytes(&file, bits_of(a->dtype, a->values[a->is_fortran ? transposed : i]), a->dtype[1] - '0',
                  a->is_big_endian);
    }
    free(header.bytes);
    return file;
}

static struct text as_table(const struct array *a) {
    struct text table = {0};
    for (int i = 0; i < cells_of(a); i++) {
        char field[32];
        for (int digits = 15; digits <= 17; digits++) {
            snprintf(field, sizeof field, "%.*g", digits, a->values[i]);
            if (strtod(field, NULL) == a->values[i])
                break;
        }
        const char *truth = a->values[i] != 0 ? "True" : "False";
        text_add(&table, "%s%c", a->dtype[0] == 'b' ? truth : field, (i + 1) % a->width ? ',' : '\n');
    }
    return table;
}

/* Random arrays */

enum content { BITS, WALLED_BITS, FEW_COSTS, MANY_COSTS, CONTENTS };

static double random_cost(const char *dtype, enum content content) {
    if (content == FEW_COSTS)
        return (1 + random_below(9)) / (dtype[0] == 'f' && random_below(4) == 0 ? 4.0 : 1.0);
    if (dtype[0] != 'f')
        return 1 + random_below(dtype[1] != '1' ? 30000 : dtype[0] == 'u' ? 255 : 127);
    if (dtype[1] == '2')
        return ldexp(1 + random_below(2047), random_below(29) - 24);
    const double cost = (1 + random_below(100000)) / 1000.0;
    return dtype[1] == '4' ? (double)(float)cost : cost;
}

static struct array random_array(enum content content, int floors, int most_side) {
    static const char *const dtypes[] = {"i1", "i2", "i4", "i8", "u1", "u2",
                                         "u4", "u8", "f2", "f4", "f8", "b1"};
    struct array a = {.dtype = dtypes[random_below(content < FEW_COSTS ? 12 : 11)], .floors = floors};
    a.is_big_endian = random_below(2);
    a.is_fortran = random_below(2);
    a.version = 1 + random_below(3);
    a.height = 2 + random_below(most_side);
    a.width = 3 + random_below(most_side);
    a.values = allocate((size_t)cells_of(&a), sizeof *a.values);
    const int wall = random_below(2);
    for (int i = 0; i < cells_of(&a); i++) {
        const bool is_border = (i + 1) % a.width < 2 || (i / a.width + 1) % a.height < 2;
        const bool is_opening = i == 1 || i == cells_of(&a) - 2;
        const bool is_wall = content == WALLED_BITS && is_border ? !is_opening : random_below(5) == 0;
        a.values[i] = content < FEW_COSTS ? is_wall == wall : random_cost(a.dtype, content);
    }
    return a;
}

/* Scatters one of the values that need a rule of their own, if the dtype can hold it. */
static void add_oddities(struct array *a) {
    const double oddities[] = {0, 1, 2, 3, -1, (double)INFINITY, (double)NAN, -(double)INFINITY, -0.0};
    const char kind = a->dtype[0];
    const double oddity = oddities[random_below(kind == 'f' ? 9 : kind == 'i' ? 5 : kind == 'u' ? 4 : 2)];
    for (int count = random_below(2) ? 1 : cells_of(a) / 8; count > 0; count--)
        a->values[random_below(cells_of(a))] = oddity;
}

static maze_reader *reader_with_options(int options) {
    static const char *const walls[] = {NULL, NULL, NULL, "0", "0", "1", "nan", "0,-1,NA"};
    maze_reader *reader = maze_reader_new();
    if (walls[options % 8])
        assert_ok(maze_reader_set_walls(reader, walls[options % 8]));
    switch (options / 8) {
    case 0:
        assert_ok(maze_reader_set_open(reader, "1"));
        break;
    case 1:
        assert_ok(maze_reader_set_cost(reader, "0", 0.5));
        break;
    case 2:
        assert_ok(maze_reader_set_cost(reader, "nan", 3));
        break;
    case 3:
        assert_ok(maze_reader_set_start(reader, "2"));
        assert_ok(maze_reader_add_goal(reader, "3"));
        break;
    case 4:
        assert_ok(maze_reader_set_start(reader, "1,0"));
        assert_ok(maze_reader_add_goal(reader, "bottom"));
        break;
    default:
        break;
    }
    return reader;
}

/* Columns are left out, since those of a table count characters and those of an array count cells. */
static void add_message(struct text *story, const maze_message *message) {
    const char *text = maze_message_text(message);
    text_add(story, "%zu: ", maze_message_line(message));
    for (const char *column; (column = strstr(text, "column "));
         text = column + strspn(column, "column 0123456789"))
        text_add(story, "%.*s", (int)(column - text), text);
    text_add(story, "%s\n", text);
}

/* All that a user could learn from reading and solving a file. It frees the file and the reader. */
static struct text story_of(maze_reader *reader, struct text file, bool is_drawn, int *solved) {
    struct text story = {0};
    maze *m = NULL;
    maze_search *search = maze_search_new();
    if (maze_read_bytes(reader, file.bytes, file.size, &m) != MAZE_OK) {
        add_message(&story, maze_reader_error(reader));
    } else if (maze_solve(search, m) != MAZE_OK) {
        add_message(&story, maze_search_error(search));
    } else {
        *solved += maze_search_outcome(search) == MAZE_SOLVED;
        for (size_t i = 0; maze_warning(m, i); i++)
            add_message(&story, maze_warning(m, i));
        const char *const formats[] = {"npy", "path", "maze"};
        for (size_t i = 0; i < COUNT_OF(formats) - !is_drawn; i++) {
            const struct text output = written(m, search, formats[i]);
            text_sink(&story, output.bytes, output.size);
            free(output.bytes);
        }
    }
    maze_search_free(search);
    maze_free(m);
    maze_reader_free(reader);
    free(file.bytes);
    return story;
}

TEST(an_array_means_what_its_numbers_mean_as_a_table) {
    enum { ROUNDS = 4000 };
    int solved = 0;
    seed_random(1);
    for (int round = 0; round < ROUNDS; round++) {
        const enum content content = (enum content)(round % CONTENTS);
        struct array a = random_array(content, 0, round % 101 == 0 ? 300 : content == MANY_COSTS ? 40 : 12);
        for (int count = random_below(3); count > 0; count--)
            add_oddities(&a);
        const int options = random_below(80);
        maze_reader *of_table = reader_with_options(options);
        maze_reader *of_npy = reader_with_options(options);
        assert_ok(maze_reader_set_dialect(of_table, "table"));
        assert_ok(maze_reader_set_dialect(of_npy, "table"));
        maze_reader_set_header(of_table, false);
        maze_reader_set_index(of_table, false);
        /* Past its 200th different cost, a table draws a repeated one in full or rounded, as its cache has
         * it. */
        const bool is_drawn = content != MANY_COSTS || a.dtype[0] != 'f' || cells_of(&a) < 190;
        const struct text expected = story_of(of_table, as_table(&a), is_drawn, &(int){0});
        const struct text actual = story_of(of_npy, as_npy(&a), is_drawn, &solved);
        size_t same = 0;
        while (same < MIN(actual.size, expected.size) && actual.bytes[same] == expected.bytes[same])
            same++;
        if (same < MAX(actual.size, expected.size))
            fail_msg("round %d, %s, options %d:\n%.300s\nbut as text:\n%.300s", round, a.dtype, options,
                     actual.bytes + same, expected.bytes + same);
        free(expected.bytes);
        free(actual.bytes);
        free(a.values);
    }
    assert_in_range(solved, ROUNDS / 5, ROUNDS * 4 / 5);
}

TEST(three_dimensions_are_floors) {
    seed_random(2);
    for (int round = 0; round < 200; round++) {
        struct array a =
            random_array(round % 2 ? FEW_COSTS : MANY_COSTS, 1 + random_below(9), round % 9 ? 12 : 70);
        for (int count = cells_of(&a) / 8; count > 0; count--)
            a.values[1 + random_below(cells_of(&a) - 1)] = 0;
        const struct text file = as_npy(&a);
        maze_reader *reader = maze_reader_new();
        maze_search *search = maze_search_new();
        assert_ok(maze_reader_set_walls(reader, "0"));
        assert_ok(maze_reader_set_start(reader, "0,0,0"));
        maze *m = read_bytes(reader, file.bytes, file.size);
        for (int i = 0; i < cells_of(&a); i++) {
            const maze_point at = {i % a.width, i / a.width % a.height, i / a.width / a.height};
            assert_true(maze_cell_cost(m, at) == a.values[i]);
        }

        struct text shape = {0};
        const struct text output = written(m, search, "npy");
        text_add(&shape, "'shape': (%d, %d, %d), }", a.floors, a.height, a.width);
        assert_contains(output.bytes + 10, shape.bytes);
        assert_int_equal(output.size, 128 + 8 * (size_t)cells_of(&a));
        assert_ok(maze_distances(search, m, NULL, 0, a.values));
        for (int i = 0; i < cells_of(&a); i++)
            assert_true(load_word((const uint8_t *)output.bytes + 128 + 8 * (size_t)i) ==
                        bits_of("f8", a.values[i]));
        free(shape.bytes);
        free(output.bytes);
        free(file.bytes);
        free(a.values);
        maze_free(m);
        maze_search_free(search);
        maze_reader_free(reader);
    }
}

/* Headers */

/* The array's bytes are all 2. `refusal` is NULL if it must be read. */
static void expect_header(int version, const char *header, int bytes, const char *refusal) {
    struct text file = file_with_header(version, header);
    maze_reader *reader = maze_reader_new();
    while (bytes--)
        text_add(&file, "\2");
    if (refusal)
        expect_bytes_refused(reader, file.bytes, file.size, refusal);
    else
        maze_free(read_bytes(reader, file.bytes, file.size));
    maze_reader_free(reader);
    free(file.bytes);
}

#define HEADER(descr, shape) "{'descr': " descr ", 'fortran_order': False, 'shape': " shape ", }\n"

TEST(a_header_is_any_spelling_of_its_dictionary) {
    expect_header(1, "{\"shape\":(2L,2L,),\n\"fortran_order\":True,\"descr\":\"u1\"}", 4, NULL);
    expect_header(1, "{'descr': '|u1', 'shape': (2, 2)}", 4, "header is damaged");
    expect_header(1, HEADER("'|u1'", "(2, -2)"), 4, "header is damaged");
    expect_header(1, HEADER("'|u1'", "(2, 2)") "x", 4, "header is damaged");
    expect_header(4, HEADER("'|u1'", "(2, 2)"), 4, "version 4.0");
}

TEST(other_arrays_are_refused_with_the_cause) {
    static const char *const cases[][2] = {
        {HEADER("'|O'", "(2, 2)"), "Python objects"},
        {HEADER("'<U1'", "(2, 2)"), "strings"},
        {HEADER("'<c8'", "(2, 2)"), "a.real"},
        {HEADER("'<f16'", "(2, 2)"), "long doubles"},
        {HEADER("'<M8[s]'", "(2, 2)"), "dates"},
        {HEADER("'<i3'", "(2, 2)"), "some other dtype"},
        {HEADER("'=i4'", "(2, 2)"), "byte order"},
        {HEADER("[('x', '<i4')]", "(2, 2)"), "structured records"},
        {HEADER("'|u1'", "()"), "this array has 0"},
        {HEADER("'|u1'", "(60,)"), "reshape"},
        {HEADER("'|u1'", "(1, 2, 5, 6)"), "this array has 4"},
        {HEADER("'|u1'", "(0, 5, 6)"), "no cells"},
        {HEADER("'|u1'", "(4, 5, 3)"), "channels of a picture"},
        {HEADER("'|u1'", "(30, 2)"),
         "list of points or of edges, not a grid; if they are a grid, say --input=npy"},
        {HEADER("'<u2'", "(40000, 40000)"), "it has 30 of the array's 1600000000 numbers"},
        {HEADER("'|u1'", "(4294967296, 4294967296, 5)"), "--max-cells"},
        {HEADER("'|u1'", "(18446744073709551618, 2)"), "--max-cells"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_header(1, cases[i][0], 60, cases[i][1]);
}

TEST(a_file_that_is_cut_anywhere_is_refused) {
    seed_random(3);
    maze_reader *reader = maze_reader_new();
    for (int round = 0; round < 12; round++) {
        const struct array a = random_array(BITS, 0, 5);
        const struct text file = as_npy(&a);
        for (size_t size = strlen("\x93NUMPY"); size < file.size; size++)
            expect_bytes_refused(reader, file.bytes, size, "cut short");
        free(file.bytes);
        free(a.values);
    }
    maze_reader_free(reader);
}

RUN_TESTS(T(an_array_means_what_its_numbers_mean_as_a_table), T(three_dimensions_are_floors),
          T(a_header_is_any_spelling_of_its_dictionary), T(other_arrays_are_refused_with_the_cause),
          T(a_file_that_is_cut_anywhere_is_refused))
