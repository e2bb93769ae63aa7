/* The rules of puzzles, in random mixes with every kind of movement, against a search of every state. */
#include "solvers/ping/ping.h"
#include "support/model.h"
#include "support/random_puzzle.h"
#include "support/tuning.h"

static void check_all_paths(const struct test_puzzle *puzzle, const maze *m, double best,
                            const bool *is_cheapest) {
    maze_search *search = puzzle_search(puzzle, one_in(4) ? "dfs" : "auto");
    maze_search_set_all_paths(search, true);
    force_short_cuts(search, ALL_SHORT_CUTS & ~(unsigned)NARROW_CUTS, !one_in(3));
    /* The second solve finds the search's memory as the first left it. */
    assert_ok(maze_solve(search, m));
    assert_ok(maze_solve(search, m));
    maze_point cells[MOST_PUZZLE_CELLS];
    bool is_listed[MOST_PUZZLE_CELLS] = {false};
    for (size_t i = maze_search_cheapest_cells(search, cells, MOST_PUZZLE_CELLS); i--;)
        is_listed[cell_number(puzzle, cells[i])] = true;
    if (memcmp(is_listed, is_cheapest, sizeof is_listed) != 0)
        fail_on(puzzle, "all paths", "the cells differ", best, maze_search_cost(search));
    maze_search_free(search);
}

static void check_limits(const struct test_puzzle *puzzle, const maze *m, double best) {
    maze_search *search = puzzle_search(puzzle, one_in(2) ? "ping" : "auto");
    assert_ok(maze_search_set_max_cost(search, best < NO_PATH ? best : 30));
    assert_ok(maze_solve(search, m));
    check_route(puzzle, search, "auto", best);
    if (best > 0 && best < NO_PATH) {
        assert_ok(maze_search_set_max_cost(search, one_in(2) ? best - 0.01 : best / 4));
        assert_ok(maze_solve(search, m));
        assert_int_equal(maze_search_outcome(search), MAZE_NO_PATH);
    }
    maze_search_free(search);
}

/* Returns whether it has a route. */
static bool check_puzzle(const struct test_puzzle *puzzle, size_t solver_count) {
    static const char *const solvers[] = {"auto",     "ping", "astar", "dijkstra",
                                          "dead-end", "bfs",  "dfs",   "greedy"};
    bool is_cheapest[MOST_PUZZLE_CELLS];
    const double best = puzzle_best_cost(puzzle, is_cheapest);
    const struct text text = puzzle_text(puzzle);
    maze_reader *reader = puzzle_reader(puzzle);
    maze *m = read_text(reader, text.bytes);
    maze_guide *guide = maze_guide_new(m);
    for (size_t i = 0; i < MIN(solver_count, COUNT_OF(solvers)); i++) {
        maze_search *search = puzzle_search(puzzle, solvers[i]);
        force_short_cuts(search, one_in(3) ? 0 : ALL_SHORT_CUTS, one_in(2));
        if (one_in(3)) {
            maze_search_set_guide(search, guide);
            assert_ok(maze_guide_prepare(guide, search, 1000));
        }
        assert_ok(maze_solve(search, m));
        check_route(puzzle, search, solvers[i], best);
        maze_search_free(search);
    }
    check_all_paths(puzzle, m, best, is_cheapest);
    check_limits(puzzle, m, best);
    maze_guide_free(guide);
    maze_free(m);
    maze_reader_free(reader);
    free(text.bytes);
    return best < NO_PATH;
}

/* A longer run is `PUZZLE_ROUNDS=20000 test_puzzles`. */
static int rounds(int share) {
    const char *wanted = getenv("PUZZLE_ROUNDS");
    return (wanted ? (int)strtol(wanted, NULL, 10) : 600) / share;
}

TEST(rules_combine_with_diagonals_floors_and_thin_walls) {
    seed_random(1);
    int solved = 0;
    for (int round = 0; round < rounds(1); round++) {
        const struct test_puzzle puzzle = random_puzzle(round);
        solved += check_puzzle(&puzzle, SIZE_MAX);
    }
    assert_in_range(solved, rounds(3), rounds(1) - 1);
}

/* So many that the planner's table leaves some out, and its other bounds are used. */
TEST(many_chores_are_put_in_the_cheapest_order) {
    seed_random(2);
    int solved = 0;
    for (int round = 0; round < rounds(30); round++) {
        struct test_puzzle puzzle = random_ground((maze_point){9, 6, 1}, false);
        puzzle.moves = 4;
        puzzle.corners = MAZE_CUT_NEVER;
        scatter(&puzzle, (const char *const[]){"$$$$$$$$$$$$", "abcdefghijklABCDEFG",
                                               "aabbcdABCD$$$$$$$><"}[round % 3]);
        choose_ends(&puzzle, false);
        puzzle.goal_count = round % 3 == 1 ? 0 : puzzle.goal_count;
        solved += check_puzzle(&puzzle, 1);
    }
    assert_true(solved >= rounds(120));
}

static void add_rules_and_ends(struct test_puzzle *puzzle) {
    scatter(puzzle, one_in(2) ? "%%&&" : "");
    for (int arrows = one_in(2) ? cell_count(puzzle) / (20 + random_below(80)) : 0; arrows > 0; arrows--)
        scatter(puzzle, "^>v<");
    puzzle->wraps_x = one_in(3);
    puzzle->wraps_y = one_in(3);
    if (one_in(2)) {
        puzzle->turn_cost = (const double[]){0.3, 1, 7}[random_below(3)];
        puzzle->facing = random_below(5) - 1;
    }
    choose_ends(puzzle, true);
    puzzle->via_count = MIN(puzzle->via_count, 1);
}

/* Sides of up to 48 cells cross several of ping's blocks, and some end on a block's edge. */
static struct test_puzzle puzzle_of_several_blocks(void) {
    static const int sides[] = {1, 2, 15, 16, 17, 31, 32, 40};
    const maze_point size = {one_in(2) ? 46 + random_below(3) : 16 + random_below(30),
                             sides[random_below(COUNT_OF(sides))], 1};
    struct test_puzzle puzzle = random_ground(one_in(2) ? size : (maze_point){size.y, size.x, 1}, false);
    add_rules_and_ends(&puzzle);
    return puzzle;
}

/* The field that takes a node at a time is the reference for the cells that are not goals. */
static void check_distances(const struct test_puzzle *puzzle, maze_search *search, const maze *m,
                            double best) {
    double by_blocks[MOST_PUZZLE_CELLS];
    double by_nodes[MOST_PUZZLE_CELLS];
    assert_ok(maze_distances(search, m, NULL, 0, by_blocks));
    maze_search_set_short_cuts(search, false);
    assert_ok(maze_distances(search, m, NULL, 0, by_nodes));
    for (int cell = 0; cell < cell_count(puzzle); cell++)
        assert_true(by_blocks[cell] == by_nodes[cell] || fabs(by_blocks[cell] - by_nodes[cell]) < 1e-8);
    const double nearest =
        fmin(by_blocks[puzzle->goals[0]], by_blocks[puzzle->goals[puzzle->goal_count - 1]]);
    assert_true(best < NO_PATH ? fabs(nearest - best) < 1e-8 : isinf(nearest));
}

TEST(blocks_follow_every_rule_at_every_level_of_vectors) {
    seed_random(3);
    int solved = 0;
    for (int round = 0; round < rounds(3); round++) {
        const struct test_puzzle puzzle = puzzle_of_several_blocks();
        bool is_cheapest[MOST_PUZZLE_CELLS];
        const double best = puzzle_best_cost(&puzzle, is_cheapest);
        const struct text text = puzzle_text(&puzzle);
        maze_reader *reader = puzzle_reader(&puzzle);
        maze *m = read_text(reader, text.bytes);
        for (enum machine_level level = LEVEL_PORTABLE; level <= machine_level(); level++) {
            maze_search *search = puzzle_search(&puzzle, "ping");
            force_short_cuts(search, ALL_SHORT_CUTS & ~(unsigned)NARROW_CUTS,
                             true); /* so the blocks never give up */
            search->options.tuning.widest_level = level;
            assert_ok(maze_solve(search, m));
            check_route(&puzzle, search, "ping", best);
            if (!puzzle.via_count)
                check_distances(&puzzle, search, m, best);
            maze_search_free(search);
        }
        check_all_paths(&puzzle, m, best, is_cheapest);
        solved += best < NO_PATH;
        maze_free(m);
        maze_reader_free(reader);
        free(text.bytes);
    }
    assert_in_range(solved, rounds(8), rounds(3) - 1);
}

/* Carves corridors into a puzzle, which keeps its prices. */
static void carve_corridors(struct test_puzzle *puzzle) {
    const struct model model = model_corridors(puzzle->size.x, puzzle->size.y, random_below(40));
    for (int cell = 0; cell < cell_count(puzzle); cell++)
        if (!model.costs[cell] != (puzzle->cells[cell] == '#'))
            puzzle->cells[cell] = model.costs[cell] ? '.' : '#';
    free(model.costs);
}

TEST(the_wave_through_corridors_follows_every_rule) {
    seed_random(4);
    int acted = 0;
    for (int round = 0; round < rounds(1); round++) {
        struct test_puzzle puzzle =
            random_ground((maze_point){5 + random_below(16), 5 + random_below(16), 1}, false);
        if (!one_in(4))
            carve_corridors(&puzzle);
        add_rules_and_ends(&puzzle);
        bool is_cheapest[MOST_PUZZLE_CELLS];
        const struct text text = puzzle_text(&puzzle);
        maze_reader *reader = puzzle_reader(&puzzle);
        maze *m = read_text(reader, text.bytes);
        maze_search *search = puzzle_search(&puzzle, "ping");
        force_short_cuts(search, CUT_TRAILS | (one_in(2) ? NARROW_CUTS : CUT_CORRIDORS), true);
        assert_ok(maze_solve(search, m));
        check_route(&puzzle, search, "ping", puzzle_best_cost(&puzzle, is_cheapest));
        acted += (search->result.short_cuts & CUT_CORRIDORS) != 0;
        maze_search_free(search);
        maze_free(m);
        maze_reader_free(reader);
        free(text.bytes);
    }
    assert_true(acted >= rounds(2));
}

/* Keys with many doors get layers of the key graph, and those with few keep their gates. */
TEST(keys_with_many_doors_mix_with_every_rule) {
    static const char *const mixes[] = {"aAAAAAAAAAAAAAAAAAAAA", "aabAAAAAAAAAAAAAAAAAAAAAAAAAABB",
                                        "abcAAAAAAAAAAAAAAAAABBBBBBBBBBBBBBBBBC$"};
    seed_random(4);
    int solved = 0;
    for (int round = 0; round < rounds(4); round++) {
        const maze_point size =
            round % 4 == 1 ? (maze_point){7, 6, 3} : (maze_point){12 + random_below(24), 9, 1};
        struct test_puzzle puzzle = random_ground(size, round % 4 == 2);
        scatter(&puzzle, mixes[round % 3]);
        scatter(&puzzle, one_in(4) ? "%%^>v<" : "");
        puzzle.wraps_x = !puzzle.has_thin_walls && one_in(4);
        puzzle.turn_cost = size.z == 1 && one_in(3) ? 0.3 + random_below(3) : 0;
        choose_ends(&puzzle, false);
        solved += check_puzzle(&puzzle, 3);
    }
    assert_in_range(solved, rounds(12), rounds(4) - 1);
}

/* The blocks confine the search for ties, and flood between the stops. */
TEST(stops_and_ties_are_found_across_several_blocks) {
    seed_random(5);
    int solved = 0;
    for (int round = 0; round < rounds(6); round++) {
        struct test_puzzle puzzle =
            random_ground((maze_point){31 + random_below(18), 31 + random_below(10), 1}, false);
        scatter(&puzzle, (const char *const[]){"", "^>v<^>v<", "$$", "aAA"}[round % 4]);
        puzzle.turn_cost = one_in(3) ? 0.3 + random_below(3) : 0;
        choose_ends(&puzzle, true);
        solved += check_puzzle(&puzzle, 2);
    }
    assert_in_range(solved, rounds(18), rounds(6) - 1);
}

enum { NODES = 12 };

struct test_graph {
    struct text text;
    double between[NODES][NODES];
};

static struct test_graph random_graph(bool is_directed) {
    struct test_graph graph = {{0}, {{0}}};
    for (int i = 0; i < NODES * NODES; i++)
        graph.between[i / NODES][i % NODES] = i / NODES == i % NODES ? 0 : NO_PATH;
    for (int i = 0; i < 2 * NODES; i++) {
        const int from = i % NODES;
        const int to = random_below(NODES);
        const int cost = random_below(4);
        text_add(&graph.text, "%c %c %d\n", 'a' + from, 'a' + to, cost);
        graph.between[from][to] = fmin(graph.between[from][to], cost);
        graph.between[to][from] = is_directed ? graph.between[to][from] : graph.between[from][to];
    }
    for (int by = 0; by < NODES; by++)
        for (int from = 0; from < NODES; from++)
            for (int to = 0; to < NODES; to++)
                graph.between[from][to] =
                    fmin(graph.between[from][to], graph.between[from][by] + graph.between[by][to]);
    return graph;
}

/* `ends` are two starts, two vias and a goal. It passes `node` on that leg. */
static double cost_through(const struct test_graph *graph, const int ends[5], int leg, int node) {
    double cost = 0;
    for (int i = 0; i < 3; i++) {
        const int to = i == leg ? node : ends[i + 2];
        cost += fmin(graph->between[ends[i + 1]][to], i ? NO_PATH : graph->between[ends[0]][to]) +
                graph->between[to][ends[i + 2]];
    }
    return cost;
}

static void check_graph(const struct test_graph *graph, const int ends[5], const maze *m,
                        const char *solver) {
    const double best = cost_through(graph, ends, -1, 0);
    maze_search *search = new_search(solver, 0, MAZE_CUT_NEVER);
    maze_search_set_all_paths(search, true);
    assert_ok(maze_search_set_max_cost(search, 9));
    assert_ok(maze_solve(search, m));
    assert_int_equal(maze_search_outcome(search), best <= 9 ? MAZE_SOLVED : MAZE_NO_PATH);
    maze_point cells[NODES];
    unsigned listed = 0;
    for (size_t i = maze_search_cheapest_cells(search, cells, NODES); i--;)
        listed |= 1U << (*maze_node_name(m, cells[i]) - 'a');
    for (int node = 0; node < NODES && best <= 9; node++) {
        bool is_cheapest = false;
        for (int leg = 0; leg < 3; leg++)
            is_cheapest |= cost_through(graph, ends, leg, node) == best;
        assert_near(maze_search_cost(search), best);
        assert_int_equal(listed >> node & 1, is_cheapest);
    }
    maze_search_free(search);
}

TEST(graphs_take_vias_starts_limits_and_all_paths) {
    maze_status (*const setters[])(maze_reader *, const char *) = {maze_reader_set_start,
                                                                   maze_reader_add_start, maze_reader_add_via,
                                                                   maze_reader_add_via, maze_reader_add_goal};
    seed_random(3);
    for (int round = 0; round < rounds(2); round++) {
        const struct test_graph graph = random_graph(round % 2);
        maze_reader *reader = maze_reader_new();
        assert_ok(maze_reader_set_dialect(reader, "edges"));
        maze_reader_set_directed(reader, round % 2);
        int ends[5];
        for (int i = 0; i < 5; i++) {
            ends[i] = random_below(NODES);
            assert_ok(setters[i](reader, (const char[]){(char)('a' + ends[i]), '\0'}));
        }
        maze *m = read_text(reader, graph.text.bytes);
        for (size_t i = 0; i < 4; i++)
            check_graph(&graph, ends, m, (const char *const[]){"auto", "ping", "astar", "dead-end"}[i]);
        maze_free(m);
        maze_reader_free(reader);
        free(graph.text.bytes);
    }
}

RUN_TESTS(T(blocks_follow_every_rule_at_every_level_of_vectors),
          T(the_wave_through_corridors_follows_every_rule),
          T(rules_combine_with_diagonals_floors_and_thin_walls), T(many_chores_are_put_in_the_cheapest_order),
          T(keys_with_many_doors_mix_with_every_rule), T(stops_and_ties_are_found_across_several_blocks),
          T(graphs_take_vias_starts_limits_and_all_paths))
