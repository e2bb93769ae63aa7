/* Each kind of fault that has been reported against some other pathfinder, with answers worked out by hand.
 */
#include "support/model.h"

#define ROOT_2 1.4142135623730951

static void expect_cost(const char *text, int moves, maze_corners corners, double cost) {
    static const char *const exact[] = {"auto", "ping", "dijkstra", "astar"};
    maze *m = read_text(NULL, text);
    for (size_t i = 0; i < COUNT_OF(exact); i++) {
        maze_search *search = new_search(exact[i], moves, corners);
        assert_ok(maze_solve(search, m));
        assert_near(maze_search_outcome(search) == MAZE_SOLVED ? maze_search_cost(search) : NO_PATH, cost);
        maze_search_free(search);
    }
    maze_free(m);
}

TEST(first_contact_is_not_the_cheapest_meeting) {
    expect_cost("S9E\n...\n", 4, MAZE_CUT_NEVER, 4);
    expect_cost("S33E\n....\n", 4, MAZE_CUT_NEVER, 5);
    expect_cost("S.#...\n..#.#E\n......\n", 8, MAZE_CUT_NEVER, 6 + ROOT_2);
}

TEST(a_move_costs_the_cell_that_it_enters) {
    maze *m = read_text(NULL, "7.3\n");
    maze_search *search = new_search("ping", 4, MAZE_CUT_NEVER);
    assert_ok(maze_solve_between(search, m, (maze_point){0, 0, 0}, &(maze_point){2, 0, 0}, 1));
    assert_near(maze_search_cost(search), 4);
    assert_ok(maze_solve_between(search, m, (maze_point){2, 0, 0}, &(maze_point){0, 0, 0}, 1));
    assert_near(maze_search_cost(search), 8);
    maze_search_free(search);
    maze_free(m);
}

TEST(a_diagonal_costs_root_two) {
    expect_cost("S...\n....\n....\n...E\n", 8, MAZE_CUT_NEVER, 3 * ROOT_2);
    expect_cost(".....\nS...E\n.....\n", 8, MAZE_CUT_NEVER, 4);
}

TEST(the_default_heuristic_never_overestimates_diagonals) {
    expect_cost("......\n.E#...\n.##.S.\n......\n", 8, MAZE_CUT_NEVER, 4 + ROOT_2);
}

TEST(each_corner_rule_is_honoured) {
    expect_cost("S#\n.E\n", 8, MAZE_CUT_NEVER, 2);
    expect_cost("S#\n.E\n", 8, MAZE_CUT_ONE, ROOT_2);
    expect_cost("S.#\n.#E\n", 4, MAZE_CUT_BOTH, NO_PATH);
    expect_cost("S.#\n.#E\n", 8, MAZE_CUT_NEVER, NO_PATH);
    expect_cost("S.#\n.#E\n", 8, MAZE_CUT_ONE, NO_PATH);
    expect_cost("S.#\n.#E\n", 8, MAZE_CUT_BOTH, 1 + ROOT_2);
}

TEST(no_wall_is_jumped_and_no_row_wraps) {
    expect_cost("######\nS..#.E\n######\n", 8, MAZE_CUT_BOTH, NO_PATH);
    expect_cost("#######S\nE.######\n", 8, MAZE_CUT_BOTH, NO_PATH);
}

TEST(a_path_may_lead_away_from_the_goal) {
    expect_cost("S....\n####.\n.....\n.####\n....E\n", 4, MAZE_CUT_NEVER, 16);
}

TEST(ends_are_checked_and_a_search_survives_them) {
    maze *m = read_text(NULL, "....#\n.#...\n");
    const char *solver = NULL;
    for (size_t i = 0; (solver = maze_list_name(MAZE_SOLVERS, i)); i++) {
        maze_search *search = new_search(solver, walks(solver) ? 4 : 8, MAZE_CUT_NEVER);
        const maze_point far = {4, 1, 0};
        assert_int_equal(maze_solve_between(search, m, (maze_point){1, 1, 0}, &far, 1), MAZE_BAD_INPUT);
        assert_contains(maze_message_text(maze_search_error(search)), "start 1,1 is in a wall");
        assert_int_equal(maze_solve_between(search, m, far, &(maze_point){1, 4, 0}, 1), MAZE_BAD_INPUT);
        assert_contains(maze_message_text(maze_search_error(search)), "4,1 is open");
        assert_int_equal(maze_search_outcome(search), MAZE_UNSOLVED);

        assert_ok(maze_solve_between(search, m, far, &far, 1));
        assert_int_equal(maze_search_outcome(search), MAZE_SOLVED);
        assert_int_equal(maze_search_path(search, NULL, 0), 1);
        assert_near(maze_search_cost(search), 0);
        maze_search_free(search);
    }
    maze_free(m);
}

RUN_TESTS(T(first_contact_is_not_the_cheapest_meeting), T(a_move_costs_the_cell_that_it_enters),
          T(a_diagonal_costs_root_two), T(the_default_heuristic_never_overestimates_diagonals),
          T(each_corner_rule_is_honoured), T(no_wall_is_jumped_and_no_row_wraps),
          T(a_path_may_lead_away_from_the_goal), T(ends_are_checked_and_a_search_survives_them))
