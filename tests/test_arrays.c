/* A program's own arrays into a maze, and what it can get back. */
#include "support/model.h"
#include "support/support.h"

static maze *maze_of_array(const struct model *model, int form) {
    const size_t item = form % 2 ? sizeof(double) : 1;
    const ptrdiff_t stride = (ptrdiff_t)(item * (size_t)(model->width + random_below(3)));
    uint8_t *array = allocate((size_t)model->height, (size_t)stride);
    const bool is_flipped = form / 2 % 2;
    uint8_t *first = array + (is_flipped ? stride * (model->height - 1) : 0);
    memset(array, 7, (size_t)(stride * model->height));
    for (int i = 0; i < model->width * model->height; i++) {
        uint8_t *cell =
            first + i / model->width * (is_flipped ? -stride : stride) + (size_t)(i % model->width) * item;
        const double cost = model->costs[i] || i % 2 ? model->costs[i] : (double)INFINITY;
        if (form % 2)
            memcpy(cell, &cost, sizeof cost);
        else
            *cell = (uint8_t)model->costs[i];
    }
    maze_reader *reader = maze_reader_new();
    maze *m = NULL;
    const maze_point size = {model->width, model->height, random_below(2)}; /* 0 is one floor too */
    assert_ok(form % 2 ? maze_read_costs(reader, (const double *)(void *)first, size,
                                         is_flipped ? -stride : stride, &m)
                       : maze_read_cells(reader, first, size, is_flipped ? -stride : stride, &m));
    maze_reader_free(reader);
    free(array);
    return m;
}

TEST(arrays_give_the_same_costs_paths_and_distances) {
    seed_random(1);
    for (int round = 0; round < 240; round++) {
        struct model model = model_noise(1 + random_below(150), 1 + random_below(12), random_below(40),
                                         (const int[]){1, 1, 9, 255}[round / 4 % 4]);
        const int cells = model.width * model.height;
        for (int i = 0; i < cells && round % 5 == 0; i++)
            model.costs[i] = model.costs[i] ? 200 - (i == cells - 2) * (round % 3) : 0;
        model.moves = random_below(2) ? 8 : 4;
        model_choose_ends(&model, 1);
        maze *m = maze_of_array(&model, round);
        maze_search *search = new_search("auto", model.moves, MAZE_CUT_NEVER);
        for (int i = 0; i < cells; i++)
            assert_near(maze_cell_cost(m, (maze_point){i % model.width, i / model.width, 0}), model.costs[i]);
        check_solver(search, m, &model, model_best_cost(&model));

        const double most = round % 3 ? NO_PATH : 20.5;
        double *expected = model_distances(&model);
        double *distances = allocate((size_t)cells, sizeof *distances);
        const size_t steps = maze_search_steps(search);
        assert_ok(maze_search_set_max_cost(search, most));
        assert_ok(maze_distances(search, m, &model.start, 1, distances));
        assert_int_equal(maze_search_steps(search), steps);
        for (int i = 0; i < cells; i++) {
            assert_true(expected[i] <= most && expected[i] < NO_PATH
                            ? fabs(distances[i] - expected[i]) <= 1e-9 * expected[i]
                            : distances[i] == NO_PATH);
        }
        free(expected);
        free(distances);
        maze_search_free(search);
        maze_free(m);
        free(model.costs);
    }
}

/* The field chooses its method afresh for each call, and must not see what an earlier call left behind. */
TEST(one_search_measures_many_mazes_in_turn) {
    seed_random(2);
    maze_search *search = maze_search_new();
    for (int round = 0; round < 200; round++) {
        struct model model = model_noise(2 + random_below(70), 2 + random_below(20), random_below(30),
                                         random_below(2) ? 1 : 9);
        model.moves = random_below(2) ? 8 : 4;
        model_choose_ends(&model, 1);
        maze *m = model_maze(&model);
        const int cells = model.width * model.height;
        const double most = random_below(2) ? NO_PATH : random_below(12);
        double *expected = model_distances(&model);
        double *distances = allocate((size_t)cells, sizeof *distances);
        assert_ok(maze_search_set_moves(search, model.moves));
        assert_ok(maze_search_set_max_cost(search, most));
        assert_ok(maze_distances(search, m, &model.start, 1, distances));
        for (int i = 0; i < cells; i++) {
            if (expected[i] <= most && expected[i] < NO_PATH)
                assert_near(distances[i], expected[i]);
            else
                assert_true(distances[i] == NO_PATH);
        }
        free(expected);
        free(distances);
        maze_free(m);
        free(model.costs);
    }
    maze_search_free(search);
}

TEST(an_array_takes_floors_and_the_readers_ends) {
    static const uint8_t cells[2][2][3] = {{{1, 0, 1}, {1, 0, 1}}, {{0, 0, 0}, {1, 2, 1}}};
    maze_reader *reader = maze_reader_new();
    maze_search *search = maze_search_new();
    maze *m = NULL;
    maze_point ends[2];
    double distances[2][2][3];
    assert_ok(maze_reader_set_start(reader, "0,0,0"));
    assert_ok(maze_reader_add_goal(reader, "2,0,0"));
    assert_ok(maze_read_cells(reader, &cells[0][0][0], (maze_point){3, 2, 2}, 3, &m));
    assert_int_equal(maze_starts(m, ends, 2), 1);
    assert_int_equal(maze_goals(m, ends + 1, 1), 1);
    assert_true(same_point(ends[0], (maze_point){0, 0, 0}) && same_point(ends[1], (maze_point){2, 0, 0}));
    assert_null(maze_search_solver(search));
    assert_ok(maze_solve(search, m));
    assert_string_equal(maze_search_solver(search), "astar");
    const struct text drawing = written(m, search, "maze");
    assert_string_equal(drawing.bytes, "S#E\n•#•\n\n###\n•²•\n");
    assert_ok(maze_distances(search, m, NULL, 0, &distances[0][0][0]));
    assert_near(distances[0][0][2], 7);
    assert_near(distances[1][1][1], 4);
    free(drawing.bytes);
    maze_free(m);
    maze_search_free(search);
    maze_reader_free(reader);
}

TEST(faulty_arrays_are_refused) {
    const double costs[] = {1, -2, (double)NAN};
    maze_reader *reader = maze_reader_new();
    maze_search *search = maze_search_new();
    maze *m = NULL;
    assert_int_equal(maze_read_costs(reader, costs, (maze_point){2, 1, 1}, 16, &m), MAZE_BAD_INPUT);
    assert_contains(maze_message_text(maze_reader_error(reader)), "the cost at 1,0 is -2");
    assert_int_equal(maze_read_costs(reader, costs + 2, (maze_point){1, 1, 1}, 8, &m), MAZE_BAD_INPUT);
    assert_int_equal(maze_read_costs(reader, costs, (maze_point){2, 1, 1}, 2, &m), MAZE_BAD_OPTION);
    assert_int_equal(maze_read_costs(reader, costs, (maze_point){1, 1, -1}, 8, &m), MAZE_BAD_OPTION);
    assert_int_equal(maze_read_costs(reader, costs, (maze_point){1 << 20, 1 << 20, 1 << 30}, 8 << 20, &m),
                     MAZE_OVER_LIMIT);
    assert_ok(maze_read_costs(reader, costs, (maze_point){1, 1, 1}, 8, &m));
    double distance = 0;
    assert_int_equal(maze_starts(m, NULL, 0) + maze_goals(m, NULL, 0), 0);
    assert_int_equal(maze_solve(search, m), MAZE_BAD_INPUT);
    assert_int_equal(maze_distances(search, m, NULL, 0, &distance), MAZE_BAD_INPUT);
    maze_free(m);
    assert_ok(maze_reader_set_start(reader, "."));
    assert_int_equal(maze_read_costs(reader, costs, (maze_point){1, 1, 1}, 8, &m), MAZE_BAD_INPUT);
    maze_reader_set_keys(reader, true);
    assert_int_equal(maze_read_costs(reader, costs, (maze_point){1, 1, 1}, 8, &m), MAZE_BAD_OPTION);
    maze_search_free(search);
    maze_reader_free(reader);
}

TEST(getters_give_the_analysis_and_what_is_stranded) {
    maze_reader *reader = maze_reader_new();
    maze_search *search = maze_search_new();
    assert_ok(maze_reader_set_required(reader, "K"));
    maze *m = read_text(reader, "S.#K\n.E#.\n");
    const maze_analysis *facts = NULL;
    maze_point stranded;
    assert_ok(maze_analyze(search, m, &facts));
    assert_true(facts->open == 6 && facts->reachable == 4 && facts->regions == 2 && facts->loops == 1);
    assert_true(facts->dead_ends == 2 && facts->junctions == 0 && facts->shortest_paths == 2 &&
                !facts->is_perfect);
    assert_ok(maze_solve(search, m));
    assert_int_equal(maze_search_stranded_cells(search, &stranded, 1), 1);
    assert_true(same_point(stranded, (maze_point){3, 0, 0}));
    maze_free(m);
    maze_search_free(search);
    maze_reader_free(reader);
}

TEST(distances_count_turns_and_serve_graphs) {
    maze_reader *reader = maze_reader_new();
    maze_search *search = maze_search_new();
    double distances[4];
    maze *m = read_text(reader, "source,target,weight\na,b,2\nb,c,3\n");
    assert_ok(maze_distances(search, m, (const maze_point[]){{2, 0, 0}}, 1, distances));
    assert_true(distances[0] == 5 && distances[1] == 3 && distances[2] == 0);
    maze_free(m);
    m = read_text(reader, "S.\n.E\n");
    assert_ok(maze_search_set_turn_cost(search, 10));
    assert_ok(maze_search_set_facing(search, "E"));
    assert_ok(maze_distances(search, m, NULL, 0, distances));
    assert_true(distances[0] == 0 && distances[1] == 1 && distances[2] == 11 && distances[3] == 12);
    maze_free(m);
    maze_search_free(search);
    maze_reader_free(reader);
}

RUN_TESTS(T(arrays_give_the_same_costs_paths_and_distances), T(one_search_measures_many_mazes_in_turn),
          T(an_array_takes_floors_and_the_readers_ends), T(faulty_arrays_are_refused),
          T(getters_give_the_analysis_and_what_is_stranded), T(distances_count_turns_and_serve_graphs))
