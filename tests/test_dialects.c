/* The text dialects beyond tiles. */
#include "support/styles.h"
#include "support/tuning.h"

static struct model random_maze(int fewest, int spread, int loop_percent, bool ends_at_corners) {
    const int width = fewest + random_below(spread);
    const int height = fewest + random_below(spread);
    struct model model = model_corridors(2 * width + 1, 2 * height + 1, loop_percent);
    model.goal_count = 1;
    model.start = (maze_point){1, 1, 0};
    model.goals[0] = (maze_point){model.width - 2, model.height - 2, 0};
    while (!ends_at_corners) {
        model.start = (maze_point){1 + 2 * random_below(width), 1 + 2 * random_below(height), 0};
        model.goals[0] = (maze_point){1 + 2 * random_below(width), 1 + 2 * random_below(height), 0};
        ends_at_corners = !same_point(model.start, model.goals[0]);
    }
    return model;
}

enum {
    CRLF = 1,
    BYTE_ORDER_MARK = 2,
    STRIPPED = 4,
    PADDED = 8,
    TITLE = 16,
    NO_LAST_NEWLINE = 32,
    HABITS = 64
};

static struct text saved(const char *text, int habits) {
    const char *line_end = habits & CRLF ? "\r\n" : "\n";
    struct text file = {0};
    text_add(&file, "%s", habits & BYTE_ORDER_MARK ? "\xef\xbb\xbf" : "");
    if (habits & TITLE)
        text_add(&file, "My second labyrinth%s%s", line_end, random_below(2) ? line_end : "");
    for (const char *end = NULL; (end = strchr(text, '\n')); text = end + 1) {
        int size = (int)(end - text);
        while (habits & STRIPPED && size && (text[size - 1] == ' ' || text[size - 1] == '\t'))
            size--;
        text_add(&file, "%.*s%*s%s", size, text, habits & PADDED ? random_below(4) : 0, "",
                 habits & NO_LAST_NEWLINE && !end[1] ? "" : line_end);
    }
    return file;
}

static void expect_cost(const char *text, double cost) {
    if (cost_of_text(text) != cost)
        fail_msg("got %g, not %g, for:\n%s", cost_of_text(text), cost, text);
}

static struct text solved(const char *text, const char *format) {
    maze *m = read_text(NULL, text);
    maze_search *search = maze_search_new();
    assert_ok(maze_solve(search, m));
    const struct text result = written(m, search, format);
    maze_search_free(search);
    maze_free(m);
    return result;
}

static void expect_solved(const char *text, const char *format, const char *expected) {
    const struct text result = solved(text, format);
    assert_string_equal(result.bytes, expected);
    free(result.bytes);
}

TEST(every_style_gives_the_same_cost_however_it_is_saved_and_after_it_is_drawn) {
    seed_random(1);
    for (size_t round = 0; round < 100 * STYLE_COUNT; round++) {
        const struct style *style = &STYLES[round % STYLE_COUNT];
        /* In a tiny maze of underscores, three characters a cell can look just like two. */
        const int fewest = strstr(style->name, "underscores") ? 5 : 2;
        const struct model model = random_maze(fewest, random_below(2) ? 4 : 14, 0, style->has_no_marks);
        const double cost = model_best_cost(&model);
        const struct text text = drawn_in(style, &model);
        const struct text file = saved(text.bytes, random_below(HABITS));
        const struct text drawing = solved(file.bytes, "maze");
        const struct text again = solved(drawing.bytes, "maze");
        const struct text tiles = solved(file.bytes, "tiles");
        const struct text plain = model_text(&model, true);
        expect_cost(file.bytes, style->across ? cost / 2 : cost);
        expect_cost(drawing.bytes, style->across ? cost / 2 : cost);
        expect_cost(again.bytes, style->across ? cost / 2 : cost);
        assert_string_equal(tiles.bytes, plain.bytes);
        void *const memory[] = {text.bytes,  file.bytes,  drawing.bytes, again.bytes,
                                tiles.bytes, plain.bytes, model.costs};
        for (size_t i = 0; i < COUNT_OF(memory); i++)
            free(memory[i]);
    }
}

static bool is_open(const struct model *model, int x, int y) {
    return model_cost(model, (maze_point){x, y, 0});
}

/* Between two cells of a model of corridors, which are two apart. */
static double step_between_walls(const struct model *model, maze_point at, int dx, int dy) {
    if (!dx || !dy)
        return is_open(model, at.x + dx, at.y + dy) ? 1 : NO_PATH;
    const int routes = (is_open(model, at.x + dx, at.y) && is_open(model, at.x + 2 * dx, at.y + dy)) +
                       (is_open(model, at.x, at.y + dy) && is_open(model, at.x + dx, at.y + 2 * dy));
    return model->moves == 8 && routes > (model->corners == MAZE_CUT_NEVER) ? sqrt(2) : NO_PATH;
}

static double best_between_walls(const struct model *model) {
    const int cells = model->width * model->height;
    double *costs = allocate((size_t)cells, sizeof *costs);
    for (int i = 0; i < cells; i++)
        costs[i] = i == model->start.y * model->width + model->start.x ? 0 : NO_PATH;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < 9 * cells; i++) {
            const int from = i / 9;
            const int dx = i % 3 - 1;
            const int dy = i / 3 % 3 - 1;
            const double cost =
                isinf(costs[from])
                    ? NO_PATH
                    : costs[from] +
                          step_between_walls(model, (maze_point){from % model->width, from / model->width, 0},
                                             dx, dy);
            if (isfinite(cost) && cost < costs[from + 2 * (dy * model->width + dx)] - 1e-9) {
                costs[from + 2 * (dy * model->width + dx)] = cost;
                changed = true;
            }
        }
    }
    const double best = costs[model->goals[0].y * model->width + model->goals[0].x];
    free(costs);
    return best;
}

static void check_between_walls(const maze_search *search, const struct model *model, double best) {
    size_t count = 0;
    maze_point *path = path_of(search, &count);
    double cost = count ? 0 : NO_PATH;
    for (size_t i = 1; i < count; i++)
        cost += step_between_walls(model, (maze_point){2 * path[i - 1].x + 1, 2 * path[i - 1].y + 1, 0},
                                   path[i].x - path[i - 1].x, path[i].y - path[i - 1].y);
    assert_int_equal(isfinite(cost) != 0, isfinite(best) != 0);
    assert_true(!count || (2 * path[count - 1].x + 1 == model->goals[0].x &&
                           2 * path[count - 1].y + 1 == model->goals[0].y));
    if (maze_search_is_optimal(search))
        assert_near(cost, best);
    free(path);
}

TEST(every_solver_keeps_to_walls_between_cells) {
    seed_random(2);
    for (int round = 0; round < 200; round++) {
        struct model model = random_maze(2, round % 20 ? 12 : 70, random_below(80), false);
        for (int i = random_below(8); i > 0; i--) /* this may part the ends */
            *model_cell(&model, (maze_point){2 * random_below(model.width / 2),
                                             1 + 2 * random_below(model.height / 2), 0}) = 0;
        model.moves = round % 3 == 2 ? 8 : 4;
        model.corners = (maze_corners)random_below(3);
        const double best = best_between_walls(&model);
        const struct text text = drawn_in(style_named("plus"), &model);
        maze *m = read_text(NULL, text.bytes);
        const char *solver = NULL;
        for (size_t i = 0; (solver = maze_list_name(MAZE_SOLVERS, i)); i++) {
            maze_search *search = new_search(solver, model.moves, model.corners);
            force_short_cuts(search, round % 2 ? ALL_SHORT_CUTS : (unsigned)random_below(1 << 16),
                             round % 2 == 0);
            if (maze_solve(search, m) != MAZE_OK)
                assert_true(strcmp(solver, "jps") == 0 || (walks(solver) && model.moves == 8));
            else if (!follows_wall(solver) || maze_search_outcome(search) != MAZE_GAVE_UP)
                check_between_walls(search, &model, best);
            maze_search_free(search);
        }
        maze_free(m);
        free(text.bytes);
        free(model.costs);
    }
}

TEST(the_path_goes_into_the_drawing) {
    expect_solved("+--+--+\n| S|E |\n+  +  +\n|     |\n+--+--+\n", "maze",
                  "+--+--+\n|*S|E |\n+* +* +\n|**** |\n+--+--+\n");
    expect_solved(" ___\n|_  |\n|___|\n", "maze", " ___\n|S\xcc\xb2 *|\n|__E\xcc\xb2|\n");
    expect_solved("┌───┐\n⇨   │\n├── │\n⇦   │\n└───┘\n", "maze", "┌───┐\n⇨***│\n├──*│\n⇦***│\n└───┘\n");
    expect_solved("S,12,3\n9,99,E\n", "maze", "S,12*,3*\n9,99,E\n");
    expect_solved("D3\nD6\n\n0,0\n0,1\n", "maze", "D3\nD6\n\n0,0\n0,1\nESW\n");
}

TEST(ends_may_be_in_the_border_or_outside_it) {
    expect_solved("+-+-+\n|   e\n+ +-+\ns   |\n+-+-+\n", "path", "0,1\n0,0\n1,0\n");
    expect_solved("+-+ +\n|   |\n+ +-+\n|    \n+-+-+\n", "path", "1,0\n0,0\n0,1\n1,1\n");
    expect_solved("      v\n   +-+ +\n   |   |\n   + +-+\nE      |\n   +-+-+\n", "path", "1,0\n0,0\n0,1\n");
    expect_solved("2 2\n.-.-.\n|   |\n: :-:\n|   |\n'-'-'\n", "cost", "2\n");
}

TEST(a_typo_in_a_drawing_is_an_error) {
    expect_refusal("+---+---+\n|   |   |\n+   +   +\n|     |   |\n+---+---+\n",
                   "4:7: this wall is out of line");
    expect_refusal("+---+---+\n|       |\n+-  +   +\n|       |\n+---+---+\n",
                   "3:2: this wall stops half way");
    expect_refusal("+---+---+\n|   S   |\n+   +   +\n|     E |\n+---+---+\n",
                   "2:5: 'S' is between two cells");
    expect_refusal("+---+---+\n| S   ? |\n+   +   +\n|     E |\n+---+---+\n", "2:7: unknown symbol '?'");
    expect_refusal("+-----+\n|S.#.E|\n|..#..|\n+-----+\n", "--input=tiles");
    expect_refusal("3 3\n+-+-+\n|   |\n+ +-+\n|   |\n+-+-+\n", "stated size");
    expect_refusal(" _____\n|    _|\n| |_| |\n| |_ |\n|_____|\n", "4:6: this wall is out of line");
    expect_refusal("9553\nAD52\nC556\n\n0,0\n9,9\n", "6:1: the exit 9,9 is off the grid");
    expect_refusal("9553\nAD42\nC556\n\n0,0\n1,1\n", "2:3: this cell and the one above it disagree");
    expect_refusal("##############\n##S   ##    ##\n##  ####  ####\n##  ##   ##  ##\n##  ##  ##  ##\n##      "
                   "##E ##\n##############\n",
                   "4:9: cells are two characters wide");
}

TEST(tables_are_read_as_spreadsheets_and_programs_write_them) {
    static const char *const texts[] = {
        "```\nS,0,1\n  \n1,0,E\n```\n",
        "sep=;\r\nS;0;1\r\n1;0;E\r\n",
        "Level one,,\nS,0,1\n1,0,E\n,,\n",
        ",0,1,2\n0,S,0,1\n1,1,0,E\n",
        "\"S\",\"0\",\"1\"\n\"1\",\"0\",\"E\"\n",
        "S;0,0;1,0\n1,0;0,0;E\n",
        "[\"S.#\", \"#.E\"]",
        "[[0 0 1]\n [1 0 0]]\n",
        "int maze[2][3] = {{0, 0, 1}, {1, 0, 0}};\n",
        "{\"name\": \"one\", \"grid\": [[0, 0, 1], [1, 0, 0]]}",
        "2 3\n  0   0   1\n  1   0   0\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_tiles(texts[i], "S.#\n#.E\n");
}

TEST(rows_are_told_from_the_lines_around_them) {
    expect_cost("S,9,E\n1,9,1\n1,\" \",1\n", 6);
    expect_cost("3,3,,\nS,9,E,\n1,9,1,\n1,1,1,\n", 6);
    expect_cost("\"S\",\"#\",\"E\"\n\" \",\"#\",\" \"\n\" \",\" \",\" \"\n", 6);
    expect_cost("[\"S# \", \" # \", \"  E\"]", 4);
    expect_cost("00000\n0S  0\n000 0\n0E  0\n00000\n", 6);
    expect_cost("# my maze\n#\nS #  E\n  #   \n######\n", NO_PATH);
    expect_cost("My Maze\n=======\n\n###########\n#S       E#\n###########\n", 8);
    expect_cost("Maze\n----\n\n#####\n#S E#\n#####\n", 2);
    expect_cost("  +--+--+\n->      |\n  +--+  +\n  |      ->\n  +--+--+\n", 2);
    expect_refusal("start: 2,0\nend: 2,2\n00000\n10111\n00000\n", "1:1: these coordinates");
}

TEST(a_doubtful_table_is_refused) {
    expect_refusal("S,0,1\n1,0\n1,0,E\n", "2:1: this row has 2 cells, but others have 3");
    expect_refusal("S,0,1\n1,0,0\n1,  S,E\n", "3:5: a second start");
    expect_refusal("S,0,NaN\n1,0,0\n1,0,E\n", "1:5: a value is missing");
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, "list"));
    expect_bytes_refused(reader, "S.E", 3, "no rows in brackets");
    maze_reader_free(reader);
    expect_refusal("[[0,0],[0,0]", "never closed");
    expect_refusal("[[[0,0]]]", "1:3: lists may nest only 2 deep");
    expect_refusal("{\"grid\": [[0,0],[0,0]], \"start\": [1,0]}", "give --start");
    expect_refusal("{\"grid\": [[0,0],[0,0]], \"path\": [[1,0]]}", "2 nested lists");
}

TEST(a_table_may_have_more_costs_than_there_can_be_symbols) {
    seed_random(3);
    struct model model = model_noise(40, 30, 0, 9999);
    model.goals[model.goal_count++] = (maze_point){39, 29, 0};
    struct text text = {0};
    for (int i = 0; i < 40 * 30; i++)
        text_add(&text, "%d%c", model.costs[i], i % 40 == 39 ? '\n' : ',');
    const struct text drawing = solved(text.bytes, "maze");
    expect_cost(text.bytes, model_best_cost(&model));
    expect_cost(drawing.bytes, model_best_cost(&model));
    free(drawing.bytes);
    free(text.bytes);
    free(model.costs);
}

RUN_TESTS(T(every_style_gives_the_same_cost_however_it_is_saved_and_after_it_is_drawn),
          T(every_solver_keeps_to_walls_between_cells), T(the_path_goes_into_the_drawing),
          T(ends_may_be_in_the_border_or_outside_it), T(a_typo_in_a_drawing_is_an_error),
          T(tables_are_read_as_spreadsheets_and_programs_write_them),
          T(rows_are_told_from_the_lines_around_them), T(a_doubtful_table_is_refused),
          T(a_table_may_have_more_costs_than_there_can_be_symbols))
