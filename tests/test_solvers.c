/* Conformance: every solver in the table, against the naive reference and the path checker. */
#include "support/model.h"
#include "support/tuning.h"

enum { MOST_SOLVERS = 16 };

static const struct {
    int moves;
    maze_corners corners;
} rules[] = {{4, MAZE_CUT_NEVER}, {8, MAZE_CUT_NEVER}, {8, MAZE_CUT_ONE}, {8, MAZE_CUT_BOTH}};

static bool has_costs(const struct model *model) {
    for (int i = 0; i < model->width * model->height; i++)
        if (model->costs[i] > 1)
            return true;
    return false;
}

static bool promises_optimal(const char *solver, const struct model *model) {
    if (strcmp(solver, "bfs") == 0)
        return model->moves == 4 && !has_costs(model);
    return strcmp(solver, "dfs") != 0 && strcmp(solver, "greedy") != 0 && !walks(solver);
}

/* Searches that are kept in `searches` are reused from maze to maze, and from rule to rule. */
static void check_every_solver(const struct model *model, const maze *m, maze_search **searches) {
    const double best = model_best_cost(model);
    const char *solver = NULL;
    for (size_t i = 0; (solver = maze_list_name(MAZE_SOLVERS, i)); i++) {
        if (!searches[i])
            searches[i] = new_search(solver, 4, MAZE_CUT_NEVER);
        force_short_cuts(searches[i], (model->start.x + model->start.y) % 3 ? ALL_SHORT_CUTS : 0, false);
        assert_ok(maze_search_set_moves(searches[i], model->moves));
        assert_ok(maze_search_set_corners(searches[i], model->corners));
        if (strcmp(solver, "jps") == 0 &&
            (model->moves == 4 || model->corners != MAZE_CUT_NEVER || has_costs(model)) &&
            maze_solve_between(searches[i], m, model->start, model->goals, model->goal_count) ==
                MAZE_BAD_OPTION)
            continue;
        if (walks(solver) && model->moves == 8) {
            assert_int_equal(maze_solve_between(searches[i], m, model->start, model->goals, 1),
                             MAZE_BAD_OPTION);
            continue;
        }
        if (follows_wall(solver)) {
            assert_ok(maze_solve_between(searches[i], m, model->start, model->goals, model->goal_count));
            assert_int_not_equal(maze_search_outcome(searches[i]), MAZE_NO_PATH);
            if (maze_search_outcome(searches[i]) == MAZE_GAVE_UP)
                continue;
        }
        check_solver(searches[i], m, model, best);
        if (best < NO_PATH && promises_optimal(solver, model))
            assert_true(maze_search_is_optimal(searches[i]));
    }
}

static void free_searches(maze_search **searches) {
    for (size_t i = 0; i < MOST_SOLVERS; i++) {
        maze_search_free(searches[i]);
        searches[i] = NULL;
    }
}

static void use_rule(struct model *model, int rule) {
    model->moves = rules[rule].moves;
    model->corners = rules[rule].corners;
}

/* Each rule has its own searches, since changing the moves would take longer than solving so small a maze. */
TEST(every_4x4_grid) {
    maze_search *searches[COUNT_OF(rules)][MOST_SOLVERS] = {{0}};
    struct model model = model_new(4, 4);
    seed_random(1);
    for (int walls = 0; walls < 0xffff; walls++) {
        for (int i = 0; i < 16; i++)
            model.costs[i] = !(walls >> i & 1);
        model_choose_ends(&model, 1);
        maze *m = model_maze(&model);
        use_rule(&model, 0);
        check_every_solver(&model, m, searches[0]);
        use_rule(&model, 1 + walls % 3);
        check_every_solver(&model, m, searches[1 + walls % 3]);
        maze_free(m);
    }
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        free_searches(searches[i]);
    free(model.costs);
}

static struct model random_model(int width, int height) {
    if (random_below(3) == 0 && width > 2 && height > 2)
        return model_corridors(width, height, random_below(3) * 5);
    return model_noise(width, height, random_below(45), random_below(3) ? 1 : 9);
}

TEST(widths_around_a_word_in_all_four_aims) {
    static const int widths[] = {1, 2, 7, 8, 9, 55, 56, 57, 62, 63, 64, 65, 66, 126, 127, 128, 129, 130};
    maze_search *searches[MOST_SOLVERS] = {0};
    seed_random(2);
    for (size_t round = 0; round < 8 * COUNT_OF(widths); round++) {
        struct model model = random_model(widths[round / 8], 1 + random_below(40));
        const int inset = model.width > 2 && model.height > 2 ? random_below(2) : 0;
        maze_point corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = (maze_point){i % 2 ? model.width - 1 - inset : inset,
                                      i / 2 ? model.height - 1 - inset : inset, 0};
            *model_cell(&model, corners[i]) = 1;
        }
        maze *m = model_maze(&model);
        use_rule(&model, round % 2 ? random_below(4) : 0);
        model.goal_count = 1;
        for (int aim = 0; aim < 4; aim++) {
            model.start = corners[aim];
            model.goals[0] = corners[3 - aim];
            check_every_solver(&model, m, searches);
        }
        maze_free(m);
        free(model.costs);
    }
    free_searches(searches);
}

TEST(seeded_mazes_with_fresh_and_reused_searches) {
    maze_search *reused[MOST_SOLVERS] = {0};
    maze_search *fresh[MOST_SOLVERS] = {0};
    seed_random(3);
    for (int round = 0; round < 400; round++) {
        const int size = round % 40 ? 50 : 220;
        struct model model = random_model(1 + random_below(size), 1 + random_below(size));
        use_rule(&model, round % 2 ? random_below(4) : 0);
        model_choose_ends(&model, random_below(3) ? 1 : 1 + (size_t)random_below(MOST_GOALS));
        maze *m = model_maze(&model);
        check_every_solver(&model, m, reused);
        check_every_solver(&model, m, fresh);
        for (size_t i = 0; fresh[i]; i++)
            assert_int_equal(maze_search_expanded(fresh[i]), maze_search_expanded(reused[i]));
        free_searches(fresh);
        maze_free(m);
        free(model.costs);
    }
    free_searches(reused);
}

TEST(astar_is_exact_with_every_admissible_heuristic) {
    seed_random(4);
    for (int round = 0; round < 200; round++) {
        struct model model = random_model(2 + random_below(40), 2 + random_below(40));
        use_rule(&model, round % 4);
        model_choose_ends(&model, 1 + (size_t)random_below(2));
        maze *m = model_maze(&model);
        const double best = model_best_cost(&model);
        maze_search *search = new_search("astar", model.moves, model.corners);
        const char *name = NULL;
        for (size_t i = 0; (name = maze_list_name(MAZE_HEURISTICS, i)); i++) {
            assert_ok(maze_search_set_heuristic(search, name));
            check_solver(search, m, &model, best);
            const bool admissible = model.moves == 4 || strcmp(name, "manhattan") != 0;
            assert_int_equal(maze_search_is_optimal(search), admissible && best < NO_PATH);
        }
        maze_search_free(search);
        maze_free(m);
        free(model.costs);
    }
}

TEST(a_corridor_of_two_million_cells) {
    enum { SIDE = 2001 };
    struct model model = model_new(SIDE, SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            model.costs[y * SIDE + x] = y % 2 == 0 || x == (y % 4 == 1 ? SIDE - 1 : 0);
    maze *m = model_maze(&model);
    const char *solver = NULL;
    for (size_t i = 0; (solver = maze_list_name(MAZE_SOLVERS, i)); i++) {
        maze_search *search = new_search(solver, strcmp(solver, "jps") == 0 ? 8 : 4, MAZE_CUT_NEVER);
        assert_ok(maze_solve(search, m));
        assert_int_equal(maze_search_steps(search), (SIDE / 2 + 1) * SIDE + SIDE / 2 - 1);
        maze_search_free(search);
    }
    maze_free(m);
    free(model.costs);
}

RUN_TESTS(T(every_4x4_grid), T(widths_around_a_word_in_all_four_aims),
          T(seeded_mazes_with_fresh_and_reused_searches), T(astar_is_exact_with_every_admissible_heuristic),
          T(a_corridor_of_two_million_cells))
