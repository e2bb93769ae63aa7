/* Large mazes in every spelling, and small ones that are easily misread. */
#include "maze/maze.h"
#include "support/model.h"

struct spelling {
    const char *wall, *floor, *start, *goal;
    const char *between, *line_end;
};

static const struct spelling SPELLINGS[] = {
    {"#", ".", "S", "E", "", "\r\n"},
    {"█", " ", "S", "E", "", "\n"},
    {"⬛", "⬜", "🚩", "🏁", "", "\n"},
    {"##", "  ", "S ", " E", "", "\n"},
    {"██", "  ", "S ", "E ", "", "\r\n"},
    {"1", "0", "S", "E", ",", "\n"},
    {"1", "0", "S", "E", " ", "\n"},
    {"1", "0", "S", "E", ", ", ",\n"},
    {"1.0", "0.0", "S", "E", "\t", "\n"},
    {"\"#\"", "\".\"", "\"S\"", "\"E\"", ";", "\n"},
    {"#", " ", "S", "E", " ", "\n"},
    {"1.000000000000000000e+00", "0.000000000000000000e+00", "S", "E", " ", "\n"},
};

static struct text spelt(const char *tiles, struct spelling spelling) {
    struct text text = {0};
    text_add(&text, "A large maze\n");
    for (const char *at = tiles; *at; at++)
        text_add(&text, "%s%s",
                 *at == '#'   ? spelling.wall
                 : *at == '.' ? spelling.floor
                 : *at == 'S' ? spelling.start
                 : *at == 'E' ? spelling.goal
                              : spelling.line_end,
                 *at == '\n' || at[1] == '\n' ? "" : spelling.between);
    return text;
}

/* The widths cross every size of block that a reader takes, and the heights every stride of a sample. */
TEST(every_spelling_gives_the_same_tiles_in_a_few_bits_a_cell) {
    static const int sizes[][2] = {{63, 9},  {65, 9},   {129, 5},  {1027, 7}, {4099, 5},
                                   {5, 255}, {5, 1025}, {7, 2049}, {601, 301}};
    seed_random(1);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct model model = model_corridors(sizes[i][0], sizes[i][1], 5);
        model_choose_ends(&model, 1);
        const struct text tiles = model_text(&model, true);
        for (size_t j = 0; j < COUNT_OF(SPELLINGS); j++) {
            const struct text text = spelt(tiles.bytes, SPELLINGS[j]);
            expect_tiles(text.bytes, tiles.bytes);
            maze *m = read_text(NULL, text.bytes);
            if (MIN(model.width, model.height) > 300 && m->pool.bytes > 2 * tiles.size / 3)
                fail_msg("spelling %zu keeps %zu bytes", j, m->pool.bytes);
            maze_free(m);
            free(text.bytes);
        }
        free(tiles.bytes);
        free(model.costs);
    }
}

TEST(a_fault_far_into_a_run_of_fields_is_placed_exactly) {
    struct text text = {0};
    for (int y = 0; y < 100; y++)
        for (int x = 0; x < 700; x++)
            text_add(&text, "%c%s", y == 77 && x == 650 ? '?' : "10"[x % 2 && y % 2], x < 699 ? ", " : "\n");
    expect_refusal(text.bytes, "78:1951: unknown symbol '?'");
    free(text.bytes);
}

static void expect_warning(const char *text, const char *part, double cost) {
    maze *m = read_text(NULL, text);
    assert_non_null(maze_warning(m, 0));
    assert_contains(maze_message_text(maze_warning(m, 0)), part);
    assert_near(cost_of_maze(m), cost);
    maze_free(m);
}

TEST(a_box_may_be_two_cells_high) {
    assert_near(cost_of_text("┌─┬───┐\n  ╵ ╷ │\n└───┴─╴\n"), 5);
}

TEST(what_could_be_read_two_ways_is_warned_of) {
    expect_warning(" _____\n|___  |\n|_____|\n", "could be 3", 3);
}

TEST(a_floor_may_be_one_row) {
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, "floors"));
    maze *m = read_text(reader, "S#.\n\n...\n\n##E\n");
    assert_near(cost_of_maze(m), 4);
    maze_free(m);
    maze_reader_free(reader);
}

TEST(a_micromouse_runs_from_the_bottom_left_to_the_centre) {
    expect_warning("o---o---o---o---o\n"
                   "|               |\n"
                   "o   o---o   o   o\n"
                   "|   |       |   |\n"
                   "o   o   o   o   o\n"
                   "|   |       |   |\n"
                   "o   o---o---o   o\n"
                   "|   |           |\n"
                   "o---o---o---o---o\n",
                   "micromouse", 6);
}

TEST(other_programs_formats_are_refused_by_name) {
    expect_refusal("c a graph\np sp 3 2\na 1 2 5\na 2 3 1\n", "DIMACS");
    expect_refusal("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 1.0\n", "Matrix Market");
    expect_refusal("<?xml version=\"1.0\"?>\n<map width=\"2\" tilewidth=\"16\">\n1,1,\n1,1\n</map>\n",
                   "Tiled");
    expect_refusal("{\"height\":2,\"infinite\":false,\"layers\":[{\"data\":[1,1,1,1]}]}", "Tiled");
}

TEST(a_header_that_names_two_ends_means_a_graph) {
    maze *m = read_text(NULL, "Source,Target,weight\n1,2,1.5\n2,3,2\n");
    maze_search *search = maze_search_new();
    assert_ok(maze_solve_named(search, m, "1", "3"));
    assert_near(maze_search_cost(search), 3.5);
    maze_search_free(search);
    maze_free(m);
}

RUN_TESTS(T(a_header_that_names_two_ends_means_a_graph),
          T(every_spelling_gives_the_same_tiles_in_a_few_bits_a_cell),
          T(a_fault_far_into_a_run_of_fields_is_placed_exactly), T(a_box_may_be_two_cells_high),
          T(what_could_be_read_two_ways_is_warned_of), T(a_floor_may_be_one_row),
          T(a_micromouse_runs_from_the_bottom_left_to_the_centre),
          T(other_programs_formats_are_refused_by_name))
