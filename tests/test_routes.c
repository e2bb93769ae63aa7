/* The options that shape a route or check a level, each against brute force. */
#include "support/model.h"
#include "support/shell.h"

static const char *const exact_solvers[] = {"auto", "ping", "dijkstra", "astar"};

static maze_point cell_at(const struct model *model, int index) {
    return (maze_point){index % model->width, index / model->width, 0};
}

static int cells_in(const struct model *model) {
    return model->width * model->height;
}

static struct model random_model(int round, int most_walls) {
    const int width = 2 + random_below(16);
    const int height = 2 + random_below(12);
    struct model model = model_noise(width, height, random_below(most_walls), round % 3 ? 1 : 4);
    model.moves = round % 2 ? 4 : 8;
    model.corners = (maze_corners)random_below(3);
    model_choose_ends(&model, 1);
    return model;
}

/* It has no marks, so that every cost is kept. */
static maze *read_with_ends(maze_reader *reader, const struct model *model) {
    char end[32];
    snprintf(end, sizeof end, "%d,%d", model->start.x, model->start.y);
    assert_ok(maze_reader_set_start(reader, end));
    snprintf(end, sizeof end, "%d,%d", model->goals[0].x, model->goals[0].y);
    assert_ok(maze_reader_add_goal(reader, end));
    const struct text text = model_text(model, false);
    maze *m = read_text(reader, text.bytes);
    free(text.bytes);
    maze_reader_free(reader);
    return m;
}

static double apart(maze_point a, maze_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

TEST(nearest_is_the_cheapest_path_to_the_nearest_cell) {
    seed_random(1);
    for (int round = 0; round < 600; round++) {
        struct model model = random_model(round, 60);
        model.goal_count = round % 5 ? 1 : 1 + (size_t)random_below(MOST_GOALS);
        for (size_t i = 0; i < model.goal_count; i++)
            do
                model.goals[i] = cell_at(&model, random_below(cells_in(&model)));
            while (i && model_cost(&model, model.goals[i]) && random_below(20));
        double *costs = model_distances(&model);
        double gap = NO_PATH;
        double best = NO_PATH;
        for (int i = 0; i < cells_in(&model); i++) {
            double distance = NO_PATH;
            for (size_t goal = 0; goal < model.goal_count; goal++)
                distance = fmin(distance, apart(cell_at(&model, i), model.goals[goal]));
            if (costs[i] < NO_PATH && (distance < gap || (distance == gap && costs[i] < best))) {
                gap = distance;
                best = costs[i];
            }
        }
        maze *m = read_with_ends(maze_reader_new(), &model);
        maze_search *search = new_search(exact_solvers[random_below(4)], model.moves, model.corners);
        maze_search_set_nearest(search, true);
        assert_ok(round % 5 ? maze_solve(search, m)
                            : maze_solve_between(search, m, model.start, model.goals, model.goal_count));
        assert_int_equal(maze_search_outcome(search), gap > 0 ? MAZE_PARTIAL : MAZE_SOLVED);
        assert_near(maze_search_gap(search), gap);
        assert_near(maze_search_cost(search), best);
        maze_search_free(search);
        maze_free(m);
        free(costs);
        free(model.costs);
    }
    expect("printf 'S.#E\\n' | mazesolve --nearest -a bfs -f json | cut -d, -f2,8-12", 0,
           "\"status\":\"partial\",\"goal\":[3,0],\"steps\":1,\"cost\":1,\"gap\":2\n", "");
    expect("printf 'S..#\\n' | mazesolve --nearest -g 3,0", 1, "S••#\n", "leaves a gap of 1");
    expect("printf 'S..#\\n' | mazesolve -f tiles -g 3,0", 2, "", "the goal 3,0 is in a wall");
}

static double distance_to_wall_centres(const struct model *model, maze_point at) {
    double least = NO_PATH;
    for (int i = 0; i < cells_in(model); i++)
        if (!model->costs[i])
            least = fmin(least, apart(cell_at(model, i), at));
    return least;
}

static double distance_to_square(maze_point from, maze_point to, double share, maze_point wall) {
    const double x = fmax(fabs(from.x + share * (to.x - from.x) - wall.x) - 0.5, 0);
    const double y = fmax(fabs(from.y + share * (to.y - from.y) - wall.y) - 0.5, 0);
    return sqrt(x * x + y * y);
}

/* How near a line comes to any wall. The distance to one is convex along it, so its least is found by thirds.
 */
static double room_along(const struct model *model, maze_point from, maze_point to) {
    double least = NO_PATH;
    for (int i = 0; i < cells_in(model); i++) {
        const maze_point wall = cell_at(model, i);
        if (model->costs[i] || distance_to_square(from, to, 0, wall) - apart(from, to) >= least)
            continue;
        double low = 0;
        double high = same_point(from, to) ? 0 : 1;
        while (high - low > 1e-10) {
            const double third = (high - low) / 3;
            if (distance_to_square(from, to, low + third, wall) <
                distance_to_square(from, to, high - third, wall))
                high -= third;
            else
                low += third;
        }
        least = fmin(least, distance_to_square(from, to, low, wall));
    }
    return least;
}

static bool has_room(const struct model *model, maze_point from, maze_point to, double radius) {
    return room_along(model, from, to) >= radius - 1e-8;
}

TEST(radius_and_clearance_follow_the_distance_to_the_nearest_wall) {
    seed_random(2);
    for (int round = 0; round < 400; round++) {
        const struct model model = random_model(round, 12);
        const double radius = random_below(14) / 4.0;
        const double weight = random_below(3);
        maze_reader *reader = maze_reader_new();
        assert_ok(maze_reader_set_radius(reader, radius));
        assert_ok(maze_reader_set_clearance(reader, weight));
        maze *m = read_with_ends(reader, &model);
        for (int i = 0; i < cells_in(&model); i++) {
            const maze_point at = cell_at(&model, i);
            assert_near(maze_cell_cost(m, at),
                        model.costs[i] && has_room(&model, at, at, radius)
                            ? model.costs[i] * (1 + weight / distance_to_wall_centres(&model, at))
                            : 0);
        }
        double costs[COUNT_OF(exact_solvers)];
        for (size_t i = 0; i < COUNT_OF(exact_solvers); i++) {
            maze_search *search = new_search(exact_solvers[i], model.moves, model.corners);
            const bool fits = maze_cell_cost(m, model.start) > 0 && maze_cell_cost(m, model.goals[0]) > 0;
            assert_int_equal(maze_solve(search, m), fits ? MAZE_OK : MAZE_BAD_INPUT);
            assert_contains(maze_message_text(maze_search_error(search)), fits ? "" : "--radius to fit");
            costs[i] = maze_search_cost(search);
            assert_near(costs[i], costs[0]);
            maze_search_free(search);
        }
        maze_free(m);
        free(model.costs);
    }
    put_file("hall", "##############\n.S..........E.\n..............\n..............\n##############\n");
    expect("mazesolve --clearance=9 hall | sed -n 3p", 0, ".************.\n", "");
    expect("mazesolve --radius=1 -s 0,2 -g 13,2 hall | sed -n 2,3p", 0, "..............\nS************E\n",
           "");
    expect("mazesolve --radius=1 mazes/lines.txt", 2, "", "--radius needs a flat grid");
}

/* The cheapest path over the cells where it fits, by moves along which it touches nothing. */
static double best_for_body(const struct model *model, double radius) {
    struct model fitted = *model;
    fitted.costs = allocate((size_t)cells_in(model), sizeof *fitted.costs);
    double *costs = allocate((size_t)cells_in(model), sizeof *costs);
    for (int i = 0; i < cells_in(model); i++) {
        fitted.costs[i] = has_room(model, cell_at(model, i), cell_at(model, i), radius) ? model->costs[i] : 0;
        costs[i] = fitted.costs[i] && same_point(cell_at(model, i), model->start) ? 0 : NO_PATH;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < 9 * cells_in(model); i++) {
            const maze_point from = cell_at(model, i / 9);
            const maze_point to = {from.x + i % 3 - 1, from.y + i / 3 % 3 - 1, 0};
            const double cost = costs[i / 9] + model_move_cost(&fitted, from, to);
            if (cost < NO_PATH && cost < costs[to.y * model->width + to.x] - 1e-10 &&
                has_room(model, from, to, radius)) {
                costs[to.y * model->width + to.x] = cost;
                changed = true;
            }
        }
    }
    const double best = costs[model->goals[0].y * model->width + model->goals[0].x];
    free(costs);
    free(fitted.costs);
    return best;
}

/* Until it fits, a body may only gain room. */
static void check_room(const maze_search *search, const struct model *model, double radius) {
    size_t count = 0;
    maze_point *path = path_of(search, &count);
    for (size_t i = 1; i < count; i++)
        assert_true(
            has_room(model, path[i - 1], path[i], fmin(radius, room_along(model, path[i - 1], path[i - 1]))));
    free(path);
}

TEST(a_body_is_clear_along_every_move) {
    static const double radii[] = {0.2,  0.5,  0.6, 0.70710678118654752, 0.75, 1, 1.45, 1.5, 1.55,
                                   2.15, 2.85, 2.9};
    int solved = 0;
    seed_random(8);
    for (int round = 0; round < 900; round++) {
        const double radius = radii[random_below(COUNT_OF(radii))];
        struct model model =
            model_noise(16, 14, 1 + (int)(10 / (radius + 0.3) / (radius + 0.3)), round % 3 ? 1 : 4);
        model.moves = round % 5 ? 8 : 4;
        model.corners = (maze_corners)random_below(3);
        model_choose_ends(&model, 1);
        const double best = best_for_body(&model, radius);
        maze_reader *reader = maze_reader_new();
        assert_ok(maze_reader_set_radius(reader, radius));
        maze *m = read_with_ends(reader, &model);
        maze_search *search = new_search(exact_solvers[round % 4], model.moves, model.corners);
        maze_guide *guide = maze_guide_new(m);
        if (round % 8 == 0) {
            assert_ok(maze_guide_prepare(guide, search, 1000));
            maze_search_set_guide(search, guide);
        }
        const bool is_solved = maze_solve(search, m) == MAZE_OK && maze_search_outcome(search) == MAZE_SOLVED;
        assert_int_equal(is_solved, best < NO_PATH);
        assert_near(maze_search_cost(search), is_solved ? best : 0);
        solved += is_solved;
        maze_search_set_nearest(search, true);
        maze_search_set_smooth(search, random_below(2));
        if (maze_solve(search, m) == MAZE_OK)
            check_room(search, &model, radius);
        else
            assert_contains(maze_message_text(maze_search_error(search)), "nowhere can be reached");
        maze_search_free(search);
        maze_guide_free(guide);
        maze_free(m);
        free(model.costs);
    }
    assert_true(solved > 200);
}

static double best_with_turns(const struct model *model, double turn_cost, int facing) {
    static const int steps[8][2] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    const int states = 8 * cells_in(model);
    double *costs = allocate((size_t)states, sizeof *costs);
    double best = NO_PATH;
    for (int i = 0; i < states; i++)
        costs[i] = same_point(cell_at(model, i / 8), model->start) && (facing < 0 || i % 8 == 2 * facing)
                       ? 0
                       : NO_PATH;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < 8 * states; i++) {
            const maze_point from = cell_at(model, i / 64);
            const maze_point to = {from.x + steps[i % 8][0], from.y + steps[i % 8][1], 0};
            const int eighths = abs(i / 8 % 8 - i % 8);
            const double cost =
                costs[i / 8] + model_move_cost(model, from, to) + turn_cost * MIN(eighths, 8 - eighths) / 2;
            if (cost < NO_PATH && cost < costs[8 * (to.y * model->width + to.x) + i % 8] - 1e-10) {
                costs[8 * (to.y * model->width + to.x) + i % 8] = cost;
                changed = true;
            }
            best = same_point(from, model->goals[0]) ? fmin(best, costs[i / 8]) : best;
        }
    }
    free(costs);
    return best;
}

TEST(turns_are_optimised_exactly) {
    seed_random(3);
    for (int round = 0; round < 250; round++) {
        const struct model model = random_model(round, 35);
        const double turn_cost = (const double[]){0.001, 0.7, 1, 1000}[random_below(4)];
        const int facing = random_below(6) - 2;
        const double best = best_with_turns(&model, turn_cost, facing);
        maze *m = model_maze(&model);
        const char *solver = NULL;
        for (size_t i = 0; (solver = maze_list_name(MAZE_SOLVERS, i)); i++) {
            maze_search *search = new_search(solver, model.moves, model.corners);
            assert_ok(maze_search_set_turn_cost(search, turn_cost));
            assert_ok(maze_search_set_facing(
                search, facing < 0 ? NULL : (const char *const[]){"N", "E", "S", "W"}[facing]));
            const bool is_refused = maze_solve_between(search, m, model.start, model.goals, 1) != MAZE_OK;
            const double cost =
                maze_search_outcome(search) == MAZE_SOLVED ? maze_search_cost(search) : NO_PATH;
            assert_int_equal(is_refused, strcmp(solver, "jps") == 0 || (walks(solver) && model.moves == 8));
            assert_int_equal(maze_search_is_optimal(search),
                             best < NO_PATH && strstr("auto ping dijkstra astar dead-end", solver));
            assert_true(cost >= best - 1e-8);
            if (maze_search_is_optimal(search))
                assert_near(cost, best);
            maze_search_free(search);
        }
        maze_free(m);
        free(model.costs);
    }
    expect("mazesolve --turn-cost=5 -f edges mazes/classic.txt", 2, "",
           "--turn-cost does not go with the edges format");
}

/* A line touches a cell if their boxes overlap and the cell's corners are not all on one side of it. */
static bool touches_wall(const struct model *model, maze_point from, maze_point to) {
    for (int y = MIN(from.y, to.y); y <= MAX(from.y, to.y); y++)
        for (int x = MIN(from.x, to.x); x <= MAX(from.x, to.x); x++)
            if (!model_cost(model, (maze_point){x, y, 0}) &&
                2 * abs((x - from.x) * (to.y - from.y) - (y - from.y) * (to.x - from.x)) <=
                    abs(to.x - from.x) + abs(to.y - from.y))
                return true;
    return false;
}

static double sampled_cost(const struct model *model, maze_point from, maze_point to) {
    const int samples = 4000;
    double sum = 0;
    for (int i = 0; i < samples; i++) {
        const double share = (i + 0.4321) / samples;
        const maze_point at = {(int)lround(from.x + share * (to.x - from.x)),
                               (int)lround(from.y + share * (to.y - from.y)), 0};
        sum += model_cost(model, same_point(at, from) ? to : at);
    }
    return sum / samples * apart(from, to);
}

TEST(a_smooth_path_clips_nothing_and_costs_no_more) {
    seed_random(4);
    for (int round = 0; round < 600; round++) {
        struct model model = random_model(round, round % 4 ? 30 : 5);
        const double radius = round % 4 ? 0 : 0.8 + random_below(3) * 0.45;
        model.corners = MAZE_CUT_NEVER;
        maze_reader *reader = maze_reader_new();
        assert_ok(maze_reader_set_radius(reader, radius));
        maze *m = read_with_ends(reader, &model);
        maze_search *search = new_search(round % 7 ? "auto" : "dfs", model.moves, model.corners);
        const double rough = maze_solve(search, m) == MAZE_OK ? maze_search_cost(search) : 0;
        maze_search_set_smooth(search, true);
        maze_solve(search, m);
        size_t count = 0;
        maze_point *path = path_of(search, &count);
        double cost = 0;
        for (size_t i = 1; i < count; i++) {
            assert_false(touches_wall(&model, path[i - 1], path[i]));
            assert_true(has_room(&model, path[i - 1], path[i], radius));
            assert_true(i < 2 || radius > 0 || round % 3 == 0 || touches_wall(&model, path[i - 2], path[i]));
            cost += sampled_cost(&model, path[i - 1], path[i]);
        }
        assert_true(!count ||
                    (same_point(path[0], model.start) && same_point(path[count - 1], model.goals[0])));
        assert_true(maze_search_cost(search) <= rough &&
                    fabs(maze_search_cost(search) - cost) <= 0.005 * cost);
        free(path);
        maze_search_free(search);
        maze_free(m);
        free(model.costs);
    }
    expect("mazesolve --smooth -f path mazes/lines.txt | xargs", 0, "0,0 0,2 1,2 1,3 8,3\n", "");
}

TEST(distances_are_the_cost_to_every_cell) {
    seed_random(5);
    for (int round = 0; round < 200; round++) {
        const struct model model = random_model(round, 45);
        double *costs = model_distances(&model);
        maze *m = read_with_ends(maze_reader_new(), &model);
        maze_search *search = new_search("auto", model.moves, model.corners);
        const struct text text = written(m, search, "distances");
        char *at = text.bytes;
        for (int i = 0; i < cells_in(&model); i++, at++) {
            assert_near(*at == ',' || *at == '\n' ? NO_PATH : strtod(at, &at), costs[i]);
            assert_int_equal(*at, (i + 1) % model.width ? ',' : '\n');
        }
        free(text.bytes);
        maze_search_free(search);
        maze_free(m);
        free(costs);
        free(model.costs);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than a path is long */
static int paths_to(const struct model *model, const double *costs, maze_point to) {
    int count = same_point(to, model->start);
    for (int i = 0; i < cells_in(model); i++)
        if (fabs(costs[i] + model_move_cost(model, cell_at(model, i), to) -
                 costs[to.y * model->width + to.x]) < 1e-9)
            count += paths_to(model, costs, cell_at(model, i));
    return count;
}

static struct text expected_analysis(const struct model *model) {
    double *costs = model_distances(model);
    int *labels = allocate((size_t)cells_in(model), sizeof *labels);
    int open = 0;
    int reachable = 0;
    int regions = 0;
    int loops = 0;
    int by_degree[9] = {0};
    for (int i = 0; i < cells_in(model); i++) {
        int degree = 0;
        labels[i] = i;
        for (int j = 0; model->costs[i] && j < cells_in(model); j++) {
            const bool is_joined =
                j != i && model_move_cost(model, cell_at(model, i), cell_at(model, j)) < NO_PATH;
            degree += is_joined;
            loops += is_joined && j < i && labels[j] == labels[i];
            regions -= is_joined && j < i && labels[j] != labels[i];
            for (int k = 0, old = labels[j]; is_joined && j < i && k < i; k++)
                labels[k] = labels[k] == old ? i : labels[k];
        }
        open += model->costs[i] > 0;
        reachable += costs[i] < NO_PATH;
        by_degree[MIN(degree, 3)]++;
    }
    struct text text = {0};
    text_add(&text,
             "open: %d\nreachable: %d\nregions: %d\ndead_ends: %d\njunctions: %d\nloops: %d\nshortest_paths: "
             "%d\nperfect: %s\n",
             open, reachable, open + regions, by_degree[1], by_degree[3], loops,
             paths_to(model, costs, model->goals[0]), open + regions == 1 && !loops ? "yes" : "no");
    free(labels);
    free(costs);
    return text;
}

static uint64_t count_paths(maze_search *search, const maze *m) {
    const maze_analysis *analysis = NULL;
    assert_ok(maze_analyze(search, m, &analysis));
    return analysis->shortest_paths;
}

/* Without short cuts, the paths are counted over the whole maze. */
TEST(the_quick_field_changes_no_count_of_paths) {
    seed_random(7);
    for (int round = 0; round < 60; round++) {
        struct model model = model_noise(70 + random_below(60), 70, random_below(35), round % 3 ? 5 : 1);
        model.moves = round % 2 ? 4 : 8;
        model.corners = (maze_corners)random_below(3);
        model_choose_ends(&model, 1 + (size_t)random_below(3));
        maze *m = read_with_ends(maze_reader_new(), &model);
        maze_search *search = new_search("auto", model.moves, model.corners);
        const uint64_t paths = count_paths(search, m);
        maze_search_set_short_cuts(search, false);
        assert_int_equal(count_paths(search, m), paths);
        maze_search_free(search);
        maze_free(m);
        free(model.costs);
    }
}

TEST(an_analysis_counts_what_brute_force_counts) {
    seed_random(6);
    maze_writer *writer = maze_writer_new();
    maze_writer_set_analysis(writer, true);
    for (int round = 0; round < 300; round++) {
        struct model model = round % 5 ? model_noise(8, 6, random_below(50), round % 3 ? 1 : 2)
                                       : model_corridors(9, 7, random_below(20));
        model.moves = round % 2 ? 4 : 8;
        model.corners = (maze_corners)random_below(3);
        model_choose_ends(&model, 1);
        maze *m = read_with_ends(maze_reader_new(), &model);
        maze_search *search = new_search("auto", model.moves, model.corners);
        const struct text expected = expected_analysis(&model);
        struct text text = {0};
        assert_ok(maze_solve(search, m));
        assert_ok(maze_write(writer, m, search, text_sink, &text));
        assert_string_equal(text.bytes, expected.bytes);
        free(text.bytes);
        free(expected.bytes);
        maze_search_free(search);
        maze_free(m);
        free(model.costs);
    }
    maze_writer_free(writer);
    expect(
        "printf '###\\n#.#\\n###\\n' | mazesolve --analyze | xargs", 0,
        "open: 1 reachable: - regions: 1 dead_ends: 0 junctions: 0 loops: 0 shortest_paths: - perfect: yes\n",
        "");
}

/* Two ways lead round a wall after a dear first step. JSON's cells are those of every cheapest path. */
static void expect_ties(const char *dear, const char *upper, const char *lower, const char *expected) {
    struct text command = {0};
    text_add(&command, "count_ties %s %s %s", upper, dear, lower);
    expect(command.bytes, 0, expected, "");
    free(command.bytes);
}

TEST(only_real_ties_count) {
    static const char *const dears[] = {"1", "1e9", "1000000000.1", "1e13"};
    for (size_t i = 0; i < COUNT_OF(dears); i++) {
        expect_ties(dears[i], "1,1", "1,1.00001", "shortest_paths: 1\n1\n1\n1\n");
        expect_ties(dears[i], "2,3", "2,4", "shortest_paths: 1\n1\n1\n1\n");
        expect_ties(dears[i], "2,4", "3,3", "shortest_paths: 2\n2\n2\n2\n");
        expect_ties(dears[i], "1.00001,1", "1,1", "shortest_paths: 1\n1\n1\n1\n");
        expect_ties(dears[i], "0.1,0.2", "0.15,0.15", "shortest_paths: 2\n2\n2\n2\n");
    }
    expect("echo S,1e12,1,1,1 | mazesolve --max-cost=1000000000001 -f distances", 0,
           "0,1000000000000,1000000000001,,\n", "");
    expect("echo S,0.1,0.2,0.1 | mazesolve --max-cost=0.3 -f distances", 0, "0,0.10000000,0.30000000,\n", "");
    put_file("lost.csv", "S,1e30,1,1\n#,#,1,E\n");
    expect("mazesolve --analyze lost.csv", 2, "", "a step of 1 is lost in a cost of 1e+30");
    expect("mazesolve --all-paths lost.csv", 2, "", "a step of 1 is lost in a cost of 1e+30");
}

TEST(every_required_symbol_out_of_reach_is_listed) {
    seed_random(7);
    for (int round = 0; round < 200; round++) {
        struct model model = random_model(round, 55);
        for (int i = 0; i < cells_in(&model); i++)
            model.costs[i] = model.costs[i] && random_below(5) == 0 ? 7 : model.costs[i];
        double *costs = model_distances(&model);
        maze_reader *reader = maze_reader_new();
        assert_ok(maze_reader_set_required(reader, "7"));
        maze *m = read_with_ends(reader, &model);
        maze_search *search = new_search("auto", model.moves, model.corners);
        assert_ok(maze_solve(search, m));
        size_t count = 0;
        for (int i = 0; i < cells_in(&model); i++) {
            const maze_message *message =
                model.costs[i] == 7 && costs[i] == NO_PATH ? maze_search_stranded(search, count++) : NULL;
            assert_true(!message || (maze_message_line(message) - 1) * (size_t)model.width +
                                            maze_message_column(message) - 1 ==
                                        (size_t)i);
        }
        assert_true(!maze_search_stranded(search, count) &&
                    (!count || maze_search_stranded(search, count - 1)));
        maze_search_free(search);
        maze_free(m);
        free(costs);
        free(model.costs);
    }
    expect("printf '#######\\n#S.K#K#\\n#######\\n' | mazesolve --require=K", 1,
           "#######\n#S•K#K#\n#######\n", "-:2:6: error");
    expect("echo S.K | mazesolve --require=K --walls=K", 2, "", "both --require and --walls");
}

RUN_TESTS(S(a_body_is_clear_along_every_move), S(only_real_ties_count),
          S(nearest_is_the_cheapest_path_to_the_nearest_cell),
          S(radius_and_clearance_follow_the_distance_to_the_nearest_wall), S(turns_are_optimised_exactly),
          S(a_smooth_path_clips_nothing_and_costs_no_more), S(distances_are_the_cost_to_every_cell),
          T(the_quick_field_changes_no_count_of_paths), S(an_analysis_counts_what_brute_force_counts),
          S(every_required_symbol_out_of_reach_is_listed))
