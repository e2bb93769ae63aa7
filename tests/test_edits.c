/* Edits, preparation and queries in any order, against the naive models. */
#include "support/model.h"
#include "support/random_puzzle.h"
#include "support/support.h"
#include "support/tuning.h"

static const char *const SOLVERS[] = {"auto", "auto", "ping", "astar", "dijkstra", "bfs"};

static void prepare_somehow(maze_guide *guide, maze_search *search) {
    const int how = random_below(4);
    if (how == 0)
        assert_ok(maze_guide_prepare_as_needed(guide, search));
    else if (how < 3)
        assert_ok(maze_guide_prepare(guide, search, how == 1 ? 0 : 1000000));
}

static bool is_end(const struct test_puzzle *puzzle, int cell) {
    bool is = cell == puzzle->starts[0] || cell == puzzle->goals[0] || cell == puzzle->starts[1] ||
              cell == puzzle->goals[1];
    for (int i = 0; i < puzzle->via_count; i++)
        is |= cell == puzzle->vias[i];
    return is;
}

static void edit_puzzle(struct test_puzzle *puzzle, maze *m) {
    const int cell = cell_without(puzzle, "^>v<%&$abcABC");
    const int cost = (const int[]){1, 1, 1, 3, 9, 0, 0, 0}[random_below(is_end(puzzle, cell) ? 5 : 8)];
    puzzle->cells[cell] = "#.23456789"[cost];
    assert_ok(maze_set_cell(m, cell_point(puzzle, cell), cost));
    assert_near(maze_cell_cost(m, cell_point(puzzle, cell)), cost);
}

TEST(small_mazes_under_every_rule) {
    seed_random(1);
    for (int round = 0; round < 200; round++) {
        struct test_puzzle puzzle = random_puzzle(round);
        const struct text text = puzzle_text(&puzzle);
        maze_reader *reader = puzzle_reader(&puzzle);
        maze *m = read_text(reader, text.bytes);
        maze_guide *guide = maze_guide_new(m);
        const char *solver = SOLVERS[random_below(COUNT_OF(SOLVERS))];
        maze_search *search = puzzle_search(&puzzle, solver);
        force_short_cuts(search, ALL_SHORT_CUTS, one_in(2));
        maze_search_set_guide(search, guide);
        for (int turn = 0; turn < 6; turn++) {
            prepare_somehow(guide, search);
            for (int edits = random_below(5); edits--;)
                edit_puzzle(&puzzle, m);
            prepare_somehow(guide, search);
            bool is_cheapest[MOST_PUZZLE_CELLS];
            assert_ok(maze_solve(search, m));
            check_route(&puzzle, search, solver, puzzle_best_cost(&puzzle, is_cheapest));
        }
        maze_search_free(search);
        maze_guide_free(guide);
        maze_free(m);
        maze_reader_free(reader);
        free(text.bytes);
    }
}

static void check_drawing(const maze *m, const maze_search *search, const struct model *model) {
    const struct text drawing = written(m, search, "maze");
    maze *again = read_text(NULL, drawing.bytes);
    for (int i = 0; i < model->width * model->height; i++)
        assert_near(maze_cell_cost(again, (maze_point){i % model->width, i / model->width, 0}),
                    model->costs[i]);
    maze_free(again);
    free(drawing.bytes);
}

/* These are large enough for every index that a guide can build. */
TEST(larger_mazes_with_guides) {
    seed_random(2);
    for (int round = 0; round < 48; round++) {
        struct model model = round % 3 ? model_noise(70, 40, 5 + 20 * (round % 3 - 1), round % 4 ? 1 : 4)
                                       : model_corridors(71, 41, 10);
        model.moves = round % 2 ? 8 : 4;
        model.corners = round % 8 == 1 ? (maze_corners)(1 + random_below(2)) : MAZE_CUT_NEVER;
        model_choose_ends(&model, 1);
        maze *m = model_maze(&model);
        maze_guide *guide = maze_guide_new(m);
        maze_search *search = new_search(SOLVERS[round % 5 ? 0 : 2], model.moves, model.corners);
        maze_search_set_guide(search, guide);
        for (int turn = 0; turn < 16; turn++) {
            prepare_somehow(guide, search);
            for (int edits = one_in(2) ? 1 + random_below(30) : 0; edits--;) {
                const maze_point at = {1 + random_below(model.width - 2), 1 + random_below(model.height - 2),
                                       0};
                *model_cell(&model, at) = one_in(2) ? 0 : turn > 10 && one_in(3) ? 1 + random_below(12) : 1;
                assert_ok(maze_set_cell(m, at, model_cost(&model, at)));
            }
            prepare_somehow(guide, search);
            model_choose_ends(&model, 1);
            assert_ok(maze_set_cell(m, model.start, model_cost(&model, model.start)));
            assert_ok(maze_set_cell(m, model.goals[0], model_cost(&model, model.goals[0])));
            check_solver(search, m, &model, model_best_cost(&model));
        }
        if (round % 3 == 0)
            check_drawing(m, search, &model);
        maze_search_free(search);
        maze_guide_free(guide);
        maze_free(m);
        free(model.costs);
    }
}

TEST(more_costs_than_a_byte_can_tell_apart) {
    enum { WIDTH = 600 };
    uint8_t cells[WIDTH];
    maze_reader *reader = maze_reader_new();
    maze_search *search = maze_search_new();
    maze *m = NULL;
    assert_ok(maze_read_cells(reader, memset(cells, 1, WIDTH), (maze_point){WIDTH, 1, 1}, WIDTH, &m));
    double total = WIDTH - 1;
    for (int x = 1; x < WIDTH; x++) {
        assert_ok(maze_set_cell(m, (maze_point){x, 0, 0}, 1 + x / 8.0));
        total += x / 8.0;
        assert_ok(maze_solve_between(search, m, (maze_point){0, 0, 0}, &(maze_point){WIDTH - 1, 0, 0}, 1));
        assert_near(maze_search_cost(search), total);
    }
    maze_free(m);
    maze_search_free(search);
    maze_reader_free(reader);
}

TEST(a_cost_that_is_taken_away_leaves_no_trace) {
    maze *m = read_text(NULL, "S..\n..E\n");
    maze_search *search = new_search("bfs", 4, MAZE_CUT_NEVER);
    for (int i = 2; i < 1000; i++)
        assert_ok(maze_set_cell(m, (maze_point){1, 0, 0}, i));
    assert_ok(maze_solve(search, m));
    assert_false(maze_search_is_optimal(search));
    assert_ok(maze_set_cell(m, (maze_point){1, 0, 0}, 1));
    assert_ok(maze_solve(search, m));
    assert_true(maze_search_is_optimal(search));
    maze_search_free(search);
    maze_free(m);
}

TEST(ends_and_results_after_an_edit) {
    maze *m = read_text(NULL, "S.E.E\n");
    maze_search *search = maze_search_new();
    maze_writer *writer = maze_writer_new();
    struct text text = {0};
    assert_ok(maze_solve(search, m));
    assert_ok(maze_set_cell(m, (maze_point){2, 0, 0}, (double)INFINITY));
    assert_int_equal(maze_search_path(search, NULL, 0), 3);
    assert_int_equal(maze_write(writer, m, search, text_sink, &text), MAZE_BAD_OPTION);
    assert_ok(maze_solve(search, m));
    assert_int_equal(maze_search_outcome(search), MAZE_NO_PATH);
    assert_ok(maze_set_cell_named(m, "4,0", 0));
    assert_int_equal(maze_solve(search, m), MAZE_BAD_INPUT);
    assert_contains(maze_message_text(maze_search_error(search)), "goal 2,0 is in a wall");
    assert_ok(maze_set_cell_named(m, "0,0", 0));
    assert_int_equal(maze_solve(search, m), MAZE_BAD_INPUT);
    assert_contains(maze_message_text(maze_search_error(search)), "start 0,0 is in a wall");
    text = written(m, NULL, "tiles");
    assert_string_equal(text.bytes, "#.#.#\n");

    assert_int_equal(maze_set_cell(m, (maze_point){5, 0, 0}, 1), MAZE_BAD_INPUT);
    assert_contains(maze_message_text(maze_error(m)), "off the grid");
    assert_int_equal(maze_set_cell(m, (maze_point){1, 0, 0}, -1), MAZE_BAD_OPTION);
    assert_int_equal(maze_set_cell(m, (maze_point){1, 0, 0}, (double)NAN), MAZE_BAD_OPTION);
    free(text.bytes);
    maze_writer_free(writer);
    maze_search_free(search);
    maze_free(m);
}

TEST(a_goal_that_was_given_in_a_wall_can_be_opened) {
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_add_goal(reader, "2,0"));
    maze *m = read_text(reader, "S.#.\n....\n");
    maze_search *search = maze_search_new();
    assert_ok(maze_set_cell(m, (maze_point){3, 1, 0}, 2));
    assert_int_equal(maze_solve(search, m), MAZE_BAD_INPUT);
    assert_ok(maze_set_cell(m, (maze_point){2, 0, 0}, 1));
    assert_near(cost_of_maze(m), 2);
    maze_search_free(search);
    maze_free(m);
    maze_reader_free(reader);
}

RUN_TESTS(T(small_mazes_under_every_rule), T(larger_mazes_with_guides),
          T(more_costs_than_a_byte_can_tell_apart), T(a_cost_that_is_taken_away_leaves_no_trace),
          T(ends_and_results_after_an_edit), T(a_goal_that_was_given_in_a_wall_can_be_opened))
