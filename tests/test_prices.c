/* Ping and its rivals with diagonals, prices and many goals, on grids of many blocks, at every level of
 * vector code. The reference here takes any price, and shares no code with the library. */
#include "base/kernels/block.h"
#include "model/frontier.h"
#include "solvers/ping/ping.h"
#include "support/model.h"
#include "support/support.h"
#include "support/tuning.h"

/* The model's costs of 1 to 9 stand for these. */
static const double price_lists[][10] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
    {0, 0.1, 0.2, 0.3, 0.7, 1.1, 1.3, 2.9, 0.15, 3.14159},
    {0, 1, 1.0000001, 1.0000002, 1.0000003, 1.0000005, 1.000001, 1.00001, 1.0001, 1.001},
    {0, 1e-9, 1e-6, 1e-3, 1, 1, 1, 1e3, 1e6, 1e9},
    {0, 1e-100, 1e-100, 1e-100, 1e-100, 1e-50, 1, 1e50, 1e100, 1e100},
    {0, 1e100, 2e99, 3e99, 4e99, 5e99, 6e99, 7e99, 8e99, 9e99},
    {0, 1, 1, 150, 200, 200, 190, 170, 199, 201},
    {0, 1, 2, 3e7, 5e7, 6e7, 6e7, 6e7, 6e7, 6e7},
    {0, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3},
};

struct trial {
    struct model model;
    double *prices; /* of each cell */
};

static double step_cost(const struct trial *trial, maze_point from, maze_point to) {
    const double cost = model_move_cost(&trial->model, from, to);
    return cost == NO_PATH ? NO_PATH
                           : (from.x != to.x && from.y != to.y ? sqrt(2) : 1) *
                                 trial->prices[to.y * trial->model.width + to.x];
}

/* Sweeps to and fro until nothing changes. */
static double best_cost(const struct trial *trial) {
    const struct model *model = &trial->model;
    const int cells = model->width * model->height;
    double *costs = allocate((size_t)cells, sizeof *costs);
    bool *is_fresh = allocate((size_t)cells, sizeof *is_fresh);
    for (int i = 0; i < cells; i++)
        costs[i] = NO_PATH;
    costs[model->start.y * model->width + model->start.x] = 0;
    is_fresh[model->start.y * model->width + model->start.x] = true;
    for (bool changed = true; changed;) {
        changed = false;
        for (int sweep = 0; sweep < 2 * cells; sweep++) {
            const int i = sweep < cells ? sweep : 2 * cells - 1 - sweep;
            const maze_point from = {i % model->width, i / model->width, 0};
            for (int near = 0; near < 9 && is_fresh[i]; near++) {
                const maze_point to = {from.x + near % 3 - 1, from.y + near / 3 - 1, 0};
                const double onward = costs[i] + step_cost(trial, from, to);
                if (onward < NO_PATH && onward < costs[to.y * model->width + to.x] * (1 - 1e-15)) {
                    costs[to.y * model->width + to.x] = onward;
                    is_fresh[to.y * model->width + to.x] = changed = true;
                }
            }
            is_fresh[i] = false;
        }
    }
    double best = NO_PATH;
    for (size_t i = 0; i < model->goal_count; i++)
        best = fmin(best, costs[model->goals[i].y * model->width + model->goals[i].x]);
    free(costs);
    free(is_fresh);
    return best;
}

/* With `variety` above 1, each price is split into about that many, which takes it past the small tables of
 * the kernels, and then past a byte a cell. */
static maze *price_cells(struct trial *trial, const double *prices, int variety) {
    const struct model *model = &trial->model;
    struct text text = {0};
    trial->prices = allocate((size_t)model->width * (size_t)model->height, sizeof *trial->prices);
    for (int i = 0; i < model->width * model->height; i++) {
        trial->prices[i] = prices[model->costs[i]] * (1 + random_below(variety) / 1024.0);
        if (model->costs[i])
            text_add(&text, "%.16g", trial->prices[i]);
        else
            text_add(&text, "#");
        text_add(&text, i % model->width == model->width - 1 ? "\n" : "\t");
    }
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, "table"));
    assert_ok(maze_reader_set_walls(reader, "#"));
    maze *m = read_text(reader, text.bytes);
    maze_reader_free(reader);
    free(text.bytes);
    return m;
}

static void check_path(maze_search *search, const maze *m, const struct trial *trial, double best) {
    const struct model *model = &trial->model;
    assert_ok(maze_solve_between(search, m, model->start, model->goals, model->goal_count));
    assert_int_equal(maze_search_outcome(search), best < NO_PATH ? MAZE_SOLVED : MAZE_NO_PATH);
    if (best == NO_PATH)
        return;
    size_t count = 0;
    maze_point *points = path_of(search, &count);
    bool *is_on_path = allocate((size_t)model->width * (size_t)model->height, sizeof *is_on_path);
    double cost = 0;
    for (size_t i = 0; i < count; i++) {
        cost += i ? step_cost(trial, points[i - 1], points[i]) : 0;
        assert_true(cost < NO_PATH);
        assert_false(is_on_path[points[i].y * model->width + points[i].x]);
        is_on_path[points[i].y * model->width + points[i].x] = true;
    }
    bool ends_at_goal = false;
    for (size_t i = 0; i < model->goal_count; i++)
        ends_at_goal |= same_point(points[count - 1], model->goals[i]);
    assert_true(same_point(points[0], model->start) && ends_at_goal);
    if (fabs(cost - best) > 1e-11 * best || fabs(maze_search_cost(search) - best) > 1e-11 * best)
        fail_msg("best %.17g, the path %.17g, reported %.17g", best, cost, maze_search_cost(search));
    free(is_on_path);
    free(points);
}

static struct model random_model(int round) {
    static const int sides[] = {4, 15, 16, 17, 30, 31, 32, 46, 61, 77, 100, 131};
    const int width = sides[random_below(COUNT_OF(sides))];
    const int height = sides[random_below(COUNT_OF(sides))];
    struct model model = round % 4 ? model_noise(width, height, random_below(3) * random_below(20), 9)
                                   : model_corridors(width, height, random_below(30));
    for (int i = 0; i < width * height && round % 4 == 0; i++)
        model.costs[i] *= 1 + random_below(9);
    model.moves = random_below(3) ? 8 : 4;
    model.corners = (maze_corners)random_below(3);
    model_choose_ends(&model, random_below(3) ? 1 : 1 + (size_t)random_below(MOST_GOALS));
    return model;
}

TEST(any_prices_give_the_cheapest_path_at_every_level) {
    static const int varieties[] = {1, 1, 4, 100};
    static const char *const solvers[] = {"auto", "dijkstra", "astar"};
    maze_search *ping = new_search("ping", 4, MAZE_CUT_NEVER);
    seed_random(1);
    for (int round = 0; round < 280; round++) {
        struct trial trial = {random_model(round), NULL};
        const double *prices = price_lists[round % (int)COUNT_OF(price_lists)];
        maze *m = price_cells(&trial, prices,
                              prices[8] < 1e99 && prices[1] < 1e99 ? varieties[random_below(4)] : 1);
        const double best = best_cost(&trial);
        assert_ok(maze_search_set_moves(ping, trial.model.moves));
        assert_ok(maze_search_set_corners(ping, trial.model.corners));

        /* Without the short cuts for narrow ground, eager blocks never give up. */
        struct text first = {0};
        force_short_cuts(ping, CUT_BLOCKS | CUT_TRAILS, true);
        for (enum machine_level level = LEVEL_PORTABLE; level <= machine_level(); level++) {
            ping->options.tuning.widest_level = level;
            check_path(ping, m, &trial, best);
            const struct text answer = written(m, ping, "json");
            assert_string_equal(answer.bytes, level ? first.bytes : answer.bytes);
            free(first.bytes);
            first = answer;
        }
        free(first.bytes);
        for (unsigned mode = 0; mode < 3; mode++) {
            force_short_cuts(ping, mode ? ALL_SHORT_CUTS : 0, mode == 2);
            check_path(ping, m, &trial, best);
            maze_search *other = new_search(solvers[mode], trial.model.moves, trial.model.corners);
            check_path(other, m, &trial, best);
            maze_search_free(other);
        }
        maze_free(m);
        free(trial.prices);
        free(trial.model.costs);
    }
    maze_search_free(ping);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Steps that keep to what the frontier was told, that tie, that crowd into a sliver, and that do neither. */
static double random_step(int kind) {
    const double share = random_below(1000000) / 1e6;
    switch (kind) {
    case 0:
        return 1 + 8 * share;
    case 1:
        return random_below(4);
    case 2:
        return random_below(50) ? 3 + random_below(3) * 1e-9 : 3.01;
    default:
        return pow(10, 8 * share - 4) - 0.5;
    }
}

TEST(the_frontier_gives_the_least_key_whatever_the_keys) {
    enum { MOST = 3000 };
    maze_message error;
    struct pool pool = {.error = &error};
    struct frontier *frontier = pool_zeroed(&pool, 1, sizeof *frontier);
    double *waiting = allocate(MOST, sizeof *waiting);
    seed_random(2);
    for (int round = 0; round < 48; round++) {
        const struct key_steps steps[] = {{1, 9}, {0, 0}, {0.001, 9}};
        frontier_reset(frontier, &pool, 0, steps[round % 3]);
        size_t count = 0;
        double last = 0;
        for (int burst = 0; burst < 30; burst++) {
            for (int pushes = random_below(round % 5 ? 20 : 600); pushes && count < MOST; pushes--) {
                waiting[count] = last + random_step(round % 4);
                assert_true(frontier_push(frontier, (struct entry){waiting[count], 1, 0}));
                count++;
            }
            qsort(waiting, count, sizeof *waiting, compare_doubles);
            const size_t pops = (size_t)random_below((int)count + 1);
            struct entry entry;
            for (size_t i = 0; i < pops; i++) {
                assert_int_equal(frontier_pop(frontier, &entry), POP_DONE);
                assert_true(entry.key == waiting[i]);
                last = entry.key;
            }
            count -= pops;
            memmove(waiting, waiting + pops, count * sizeof *waiting);
            if (count == 0)
                assert_int_equal(frontier_pop(frontier, &entry), POP_EMPTY);
        }
    }
    free(waiting);
    pool_release_all(&pool);
}

TEST(a_crop_changes_no_cost) {
    seed_random(3);
    maze_search *search = new_search("jps", 8, MAZE_CUT_NEVER);
    force_short_cuts(search, ALL_SHORT_CUTS, true);
    size_t cropped = 0;
    for (int round = 0; round < 150; round++) {
        struct model model = model_noise(60 + random_below(90), 60 + random_below(90), random_below(42), 1);
        model.moves = 8;
        model_choose_ends(&model, 1 + (size_t)(round % 2));
        const maze_point near = {model.start.x - 4 + random_below(9), model.start.y - 4 + random_below(9), 0};
        if (model_cost(&model, near))
            model.goals[0] = near;
        maze *m = model_maze(&model);
        check_solver(search, m, &model, model_best_cost(&model));
        cropped += search->result.short_cuts != 0;
        maze_free(m);
        free(model.costs);
    }
    assert_true(cropped > 30);
    maze_search_free(search);
}

/* The ground between the ends is clear but for one wall, whose only gap lies far off in noise. */
TEST(auto_abandons_jumping_when_it_proves_slow) {
    enum { SIDE = 400 };
    seed_random(4);
    struct model model = model_noise(SIDE, SIDE, 20, 1);
    model.moves = 8;
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (i / SIDE < 40)
            model.costs[i] = 1;
        if (i % SIDE == SIDE / 2 && i / SIDE < SIDE - 20)
            model.costs[i] = 0;
    }
    model.start = (maze_point){5, 5, 0};
    model.goals[model.goal_count++] = (maze_point){SIDE - 5, 20, 0};
    maze *m = model_maze(&model);
    maze_search *search = new_search("auto", 8, MAZE_CUT_NEVER);
    check_solver(search, m, &model, model_best_cost(&model));
    assert_int_equal(maze_search_outcome(search), MAZE_SOLVED);
    assert_int_equal(search->scratches.count, 2);
    assert_string_equal(search->result.solver_name, "ping");
    maze_search_free(search);
    maze_free(m);
    free(model.costs);
}

RUN_TESTS(T(any_prices_give_the_cheapest_path_at_every_level),
          T(the_frontier_gives_the_least_key_whatever_the_keys), T(a_crop_changes_no_cost),
          T(auto_abandons_jumping_when_it_proves_slow))
