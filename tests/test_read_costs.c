/* Mazes with costs: their sheets, and the terrain that those and a clearance give. */
#include "maze/maze.h"
#include "support/support.h"

static void add_spaces(struct text *text, int count) {
    text_add(text, "%*s", count, "");
}

/* The text ends with a cell, and not with a blank or a line end. */
static struct text random_maze(const char *line_end) {
    static const char *const alphabets[] = {"123456789", "#123456789",      "#..159", "## 27",
                                            "#.~^",      "#.5EEEEG",        "#.*3",   "01.23",
                                            "9ABCDE",    "#.2345678abcxyz~"};
    const char *alphabet = alphabets[random_below(COUNT_OF(alphabets))];
    const int width = 1 + random_below(random_below(2) ? 140 : 20);
    const int height = 1 + random_below(40);
    const int indent = random_below(4) ? 0 : random_below(20);
    const bool is_walled = random_below(2);
    const bool is_ragged = !random_below(6);
    struct text text = {0};
    text_add(&text, "%s", random_below(6) ? "" : "A maze with costs\n");
    for (int y = 0; y < height; y++) {
        add_spaces(&text, indent + (is_ragged ? random_below(3) : 0));
        for (int x = 0; x < width; x++) {
            const bool on_border = x == 0 || y == 0 || x == width - 1 || y == height - 1;
            const int inner = x == 1 && y == 1 ? 'S' : alphabet[random_below((int)strlen(alphabet))];
            text_add(&text, "%c", is_walled && on_border ? '#' : inner);
        }
        if (y < height - 1) {
            add_spaces(&text, is_ragged ? random_below(30) : 0);
            text_add(&text, "%s", line_end);
        }
    }
    for (int typos = random_below(6) - 3; typos > 0; typos--)
        text.bytes[random_below((int)text.size)] = "?0* \t\n#SE,"[random_below(10)];
    text_add(&text, "%s", text.bytes[text.size - 1] <= ' ' ? "#" : "");
    return text;
}

static void check_terrain(const struct grid *grid) {
    for (node_id node = 0; grid->terrain && node < grid->nodes; node++) {
        assert_true(grid->terrain[node] < grid->price_count);
        assert_true(grid->prices[grid->terrain[node]] > 0 && isfinite(grid->prices[grid->terrain[node]]));
    }
}

static void describe_sheet(struct text *text, const maze *m) {
    const struct sheet *sheet = &m->sheet;
    for (size_t i = 0; i < sheet->symbols.count; i++) {
        const struct symbol *symbol = &sheet->symbols.items[i];
        text_add(text, "'%s' %zu %zu role %d cost %g at %zu:%zu %zu:%zu\n", symbol->text, symbol->count,
                 symbol->on_border, (int)symbol->role, symbol->cost, symbol->places[0].line,
                 symbol->places[0].column, symbol->places[1].line, symbol->places[1].column);
    }
    for (int32_t y = 0; y < sheet->height; y++)
        for (int32_t x = 0; x < sheet->width; x++)
            text_add(text, "%d%c", symbol_of_node(m, grid_node_xy(&m->grid, x, y)),
                     x + 1 < sheet->width ? ' ' : '\n');
}

static void describe_message(struct text *text, const maze_message *message) {
    text_add(text, "%zu:%zu: %s\n", message->place.line, message->place.column, message->text);
}

/* Everything that reading the text gives. Counts it if its grid's terrain is its sheet. */
static struct text outcome_of(maze_reader *reader, const struct text *input, int *sharing) {
    struct text text = {0};
    maze *m = NULL;
    if (maze_read_bytes(reader, input->bytes, input->size, &m) != MAZE_OK) {
        describe_message(&text, maze_reader_error(reader));
        return text;
    }
    text_add(&text, "%s", m->explanation.items);
    for (size_t i = 0; i < m->warnings.count; i++)
        describe_message(&text, &m->warnings.items[i]);
    describe_sheet(&text, m);
    for (node_id node = 0; node < m->grid.nodes; node++)
        text_add(&text, "%g,", grid_is_open(&m->grid, node) ? grid_price(&m->grid, node) : 0);
    for (size_t i = 0; i < m->goals.count; i++)
        text_add(&text, " %u", (unsigned)m->goals.items[i]);
    check_terrain(&m->grid);
    *sharing += m->grid.terrain && m->grid.terrain + m->grid.origin == m->sheet.cells;
    maze_free(m);
    return text;
}

/* A title that is not ASCII, at the end, has every row coded afresh instead of read where it lies. */
TEST(a_sheet_made_in_place_is_the_same_sheet) {
    enum { ROUNDS = 1500 };
    int sharing[2] = {0, 0};
    seed_random(1);
    for (int round = 0; round < ROUNDS; round++) {
        maze_reader *reader = maze_reader_new();
        assert_ok(maze_reader_set_cost(reader, "~", 2.5));
        for (const char *symbol = "^abcxyz"; *symbol && round % 4; symbol++)
            assert_ok(maze_reader_set_cost(reader, (const char[]){*symbol, '\0'}, *symbol / 8.0));
        if (round % 3 == 0)
            assert_ok(maze_reader_set_dialect(reader, "tiles"));
        struct text input = random_maze(round % 2 ? "\n" : "\r\n");
        text_add(&input, "\nwhich ends here with a title, the same but for one letter: e");
        const struct text in_place = outcome_of(reader, &input, &sharing[0]);
        input.size--;
        text_add(&input, "é");
        const struct text general = outcome_of(reader, &input, &sharing[1]);
        if (strcmp(in_place.bytes, general.bytes) != 0)
            fail_msg("round %d:\n%s\n%s\n%s", round, input.bytes, in_place.bytes, general.bytes);
        free(in_place.bytes);
        free(general.bytes);
        free(input.bytes);
        maze_reader_free(reader);
    }
    assert_true(MIN(sharing[0], sharing[1]) > ROUNDS / 4);
}

TEST(costs_take_a_byte_and_a_bit_a_cell) {
    enum { SIDE = 1000 };
    struct text text = {0};
    seed_random(2);
    for (int i = 1; i <= SIDE * SIDE; i++)
        text_add(&text, i % SIDE ? "%d" : "%d\r\n", 1 + random_below(9));
    maze *m = read_text(NULL, text.bytes);
    assert_true((double)m->pool.bytes < 1.16 * (double)(SIDE * SIDE));
    assert_int_equal(m->grid.price_count, 10);
    maze_free(m);
    free(text.bytes);
}

static double distance_to_wall(const struct grid *grid, maze_point from, double half_side) {
    double least = (double)INFINITY;
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->width; x++)
            if (!grid_is_open(grid, grid_node_xy(grid, x, y)))
                least = MIN(least, pow(fmax(abs(x - from.x) - half_side, 0), 2) +
                                       pow(fmax(abs(y - from.y) - half_side, 0), 2));
    return sqrt(least);
}

/* The fewer the walls, the more prices there are, until a byte cannot number them. */
TEST(a_clearance_prices_each_cell_by_its_nearest_wall) {
    int with_terrain = 0;
    seed_random(3);
    for (int round = 0; round < 40; round++) {
        const int width = 60 + random_below(20);
        const double radius = round % 3 ? 0 : round * round / 8.0;
        struct text text = {0};
        for (int i = 1; i <= width * 14; i++)
            text_add(&text, i % width ? "%c" : "%c\n",
                     random_below(2 + round * round) ? ".257"[random_below(4)] : '#');
        maze_reader *reader = maze_reader_new();
        assert_ok(maze_reader_set_radius(reader, radius));
        assert_ok(maze_reader_set_clearance(reader, 2));
        maze *m = read_text(reader, text.bytes);
        check_terrain(&m->grid);
        with_terrain += m->grid.terrain != NULL;
        for (int i = 0; i < width * 14; i++) {
            const maze_point at = {i % width, i / width, 0};
            const double distance = distance_to_wall(&m->drawn, at, 0);
            const double drawn = grid_price(&m->drawn, grid_node(&m->drawn, at));
            const bool fits = distance > 0 && distance_to_wall(&m->drawn, at, 0.5) >= radius;
            assert_near(maze_cell_cost(m, at), fits ? drawn * (1 + 2 / distance) : 0);
        }
        maze_free(m);
        maze_reader_free(reader);
        free(text.bytes);
    }
    assert_in_range(with_terrain, 5, 38);
}

RUN_TESTS(T(a_sheet_made_in_place_is_the_same_sheet), T(costs_take_a_byte_and_a_bit_a_cell),
          T(a_clearance_prices_each_cell_by_its_nearest_wall))
