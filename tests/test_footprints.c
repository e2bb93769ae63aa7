/* Agents of several cells, against naive models in which each position is checked cell by cell. */
#include "support/model.h"
#include "support/random_puzzle.h"
#include "support/tuning.h"

static const char *const SOLVERS[] = {"auto", "auto", "ping", "astar", "dijkstra", "bfs", "dfs"};

struct agent {
    int width, height;
    maze_search *search;
    maze_guide *guide;
};

/* The maze as the agent's top left cell sees it. */
static struct model positions_of(const struct model *model, struct agent agent) {
    struct model positions = model_new(model->width, model->height);
    positions.moves = model->moves;
    positions.corners = model->corners;
    for (int cell = 0; cell < model->width * model->height; cell++) {
        const maze_point at = {cell % model->width, cell / model->width, 0};
        bool fits = true;
        for (int i = 0; i < agent.width * agent.height; i++)
            fits &= model_cost(model, (maze_point){at.x + i % agent.width, at.y + i / agent.width, 0}) != 0;
        positions.costs[cell] = fits ? model->costs[cell] : 0;
    }
    return positions;
}

static maze_point any_position(const struct model *positions) {
    for (;;) {
        const maze_point at = {random_below(positions->width), random_below(positions->height), 0};
        if (model_cost(positions, at))
            return at;
    }
}

static void check_distances(maze_search *search, const maze *m, const struct model *positions) {
    const size_t count = (size_t)positions->width * (size_t)positions->height;
    double *expected = model_distances(positions);
    double *found = calloc(count, sizeof *found);
    assert_ok(maze_distances(search, m, &positions->start, 1, found));
    for (size_t i = 0; i < count; i++)
        assert_true(found[i] == expected[i] || fabs(found[i] - expected[i]) < 1e-6);
    free(expected);
    free(found);
}

/* Returns whether the agent fits anywhere. */
static bool check_agent(struct agent agent, const maze *m, const struct model *model) {
    struct model positions = positions_of(model, agent);
    bool fits = false;
    for (int i = 0; i < model->width * model->height; i++)
        fits |= positions.costs[i] != 0;
    for (int query = 0; fits && query < 3; query++) {
        if (agent.guide)
            assert_ok(maze_guide_prepare(agent.guide, agent.search, one_in(2) ? 0 : 1000000));
        positions.start = any_position(&positions);
        positions.goals[0] = any_position(&positions);
        positions.goal_count = 1;
        check_solver(agent.search, m, &positions, model_best_cost(&positions));
    }
    if (fits)
        check_distances(agent.search, m, &positions);
    free(positions.costs);
    return fits;
}

TEST(agents_of_several_sizes_share_a_maze_that_is_edited) {
    enum { AGENTS = 3 };
    int checked = 0;
    seed_random(1);
    for (int round = 0; round < 40; round++) {
        struct model model = model_noise(20 + random_below(120), 10 + random_below(30), 1 + random_below(9),
                                         round % 3 ? 1 : 6);
        model.moves = round % 2 ? 8 : 4;
        model.corners = round % 4 == 1 ? (maze_corners)random_below(3) : MAZE_CUT_NEVER;
        model_choose_ends(&model, 1);
        maze *m = model_maze(&model);
        maze_guide *shared = maze_guide_new(m);
        struct agent agents[AGENTS];
        for (struct agent *agent = agents; agent < agents + AGENTS; agent++) {
            *agent = (struct agent){
                1 + random_below(one_in(6) ? 18 : 4), 1 + random_below(4),
                new_search(SOLVERS[random_below(COUNT_OF(SOLVERS))], model.moves, model.corners),
                one_in(3) ? NULL : shared};
            assert_ok(maze_search_set_footprint(agent->search, agent->width, agent->height));
            force_short_cuts(agent->search, ALL_SHORT_CUTS, one_in(2));
            maze_search_set_guide(agent->search, agent->guide);
        }
        for (int turn = 0; turn < 5; turn++) {
            for (int edits = one_in(3) ? 0 : 1 + random_below(20); edits--;) {
                const maze_point at = {random_below(model.width), random_below(model.height), 0};
                *model_cell(&model, at) = one_in(3) ? 0 : turn > 2 && one_in(3) ? 1 + random_below(12) : 1;
                assert_ok(maze_set_cell(m, at, model_cost(&model, at)));
            }
            for (size_t i = 0; i < AGENTS; i++)
                checked += check_agent(agents[i], m, &model);
        }
        for (size_t i = 0; i < AGENTS; i++)
            maze_search_free(agents[i].search);
        maze_guide_free(shared);
        maze_free(m);
        free(model.costs);
    }
    assert_in_range(checked, 500, 600);
}

enum { EAST_WALL = 1, SOUTH_WALL = 2 };

/* Whether a rectangle holds no wall of either kind. */
static bool is_clear(const struct test_puzzle *puzzle, maze_point at, int width, int height) {
    bool is = at.x + width <= puzzle->size.x && at.y + height <= puzzle->size.y;
    for (int i = 0; is && i < width * height; i++) {
        const int cell = cell_number(puzzle, (maze_point){at.x + i % width, at.y + i / width, at.z});
        const int inner_sides =
            (i % width < width - 1 ? EAST_WALL : 0) | (i / width < height - 1 ? SOUTH_WALL : 0);
        is = puzzle->cells[cell] != '#' && !(puzzle->has_thin_walls && puzzle->sides[cell] & inner_sides);
    }
    return is;
}

TEST(thin_walls_floors_vias_and_turns) {
    int checked = 0;
    seed_random(2);
    for (int round = 0; round < 300; round++) {
        const bool has_thin_walls = round % 3;
        struct test_puzzle puzzle =
            random_ground((maze_point){12, 9, has_thin_walls ? 1 : 3}, has_thin_walls);
        for (int cell = 0; cell < cell_count(&puzzle); cell++) {
            puzzle.sides[cell] = one_in(4) ? puzzle.sides[cell] : 0;
            if (puzzle.cells[cell] == '#' && !one_in(4))
                puzzle.cells[cell] = '.';
        }
        choose_ends(&puzzle, true);
        puzzle.start_count = puzzle.goal_count = 1;
        puzzle.turn_cost = has_thin_walls && one_in(3) ? 0.5 : 0;
        const int width = 1 + random_below(3);
        const int height = 1 + random_below(3);
        struct test_puzzle positions = puzzle;
        for (int cell = 0; cell < cell_count(&puzzle); cell++) {
            const maze_point at = cell_point(&puzzle, cell);
            if (!is_clear(&puzzle, at, width, height))
                positions.cells[cell] = '#';
            positions.sides[cell] = (is_clear(&puzzle, at, width + 1, height) ? 0 : EAST_WALL) |
                                    (is_clear(&puzzle, at, width, height + 1) ? 0 : SOUTH_WALL);
        }
        const struct text text = puzzle_text(&puzzle);
        maze_reader *reader = puzzle_reader(&puzzle);
        maze *m = read_text(reader, text.bytes);
        maze_search *search = puzzle_search(&puzzle, "auto");
        assert_ok(maze_search_set_footprint(search, width, height));
        bool fits = positions.cells[puzzle.starts[0]] != '#' && positions.cells[puzzle.goals[0]] != '#';
        for (int i = 0; i < puzzle.via_count; i++)
            fits &= positions.cells[puzzle.vias[i]] != '#';
        assert_int_equal(maze_solve(search, m), fits ? MAZE_OK : MAZE_BAD_INPUT);
        bool is_cheapest[MOST_PUZZLE_CELLS];
        if (fits)
            check_route(&positions, search, "auto", puzzle_best_cost(&positions, is_cheapest));
        checked += fits;
        maze_search_free(search);
        maze_free(m);
        maze_reader_free(reader);
        free(text.bytes);
    }
    assert_in_range(checked, 60, 300);
}

TEST(a_search_does_not_take_a_new_maze_for_the_one_that_was_freed) {
    maze_search *search = maze_search_new();
    assert_ok(maze_search_set_footprint(search, 2, 2));
    const char *const levels[] = {"S..E.\n.....\n.....\n.....\n", "S.#E.\n.....\n.....\n.....\n",
                                  "S.#E.\n..#..\n.....\n.....\n"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        maze *m = read_text(NULL, levels[i]);
        assert_ok(maze_solve(search, m));
        assert_near(maze_search_cost(search), 3 + 2 * (double)i);
        maze_free(m);
    }
    maze_search_free(search);
}

RUN_TESTS(T(agents_of_several_sizes_share_a_maze_that_is_edited), T(thin_walls_floors_vias_and_turns),
          T(a_search_does_not_take_a_new_maze_for_the_one_that_was_freed))
