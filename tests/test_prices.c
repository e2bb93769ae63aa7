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
    {0, 1, 1, 255, 255, 255, 254, 255, 128, 255},
    {0, 1, 1, 256, 255, 255, 254, 255, 128, 256},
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

/* Random walls, arrows and prices. The costs on the edges are `spread` apart at most. */
static void fill_block(struct block *block, const struct block_rules *rules, double least, double spread,
                       struct edge_costs edges[EDGE_COUNT]) {
    static uint8_t terrain[BLOCK_SIDE * BLOCK_SIDE];
    const int walls = random_below(45);
    *block = (struct block){.terrain = {terrain, BLOCK_SIDE, BLOCK_SIDE}};
    for (size_t i = 0; i < sizeof terrain; i++) {
        const struct block_arrow cell = {i % BLOCK_SIDE, (uint8_t)(i / BLOCK_SIDE),
                                         (uint8_t)random_below(EDGE_COUNT)};
        terrain[i] = (uint8_t)random_below((int)rules->byte_price_count);
        if (random_below(100) < walls)
            continue;
        block->open[cell.y] |= (uint16_t)(1U << cell.x);
        if (walls % 2 && !random_below(30))
            block->arrows[block->arrow_count++] = cell;
    }
    for (unsigned edge = TOP_EDGE; edge < EDGE_COUNT; edge++) {
        const unsigned line = edge == RIGHT_EDGE || edge == BOTTOM_EDGE ? BLOCK_SIDE - 1 : 0;
        for (unsigned i = 0; i < BLOCK_SIDE; i++) {
            const bool is_open = edge % 2 ? block->open[i] >> line & 1 : block->open[line] >> i & 1;
            edges[edge].at[i] =
                is_open && !random_below(12) ? least + floor(spread * random_below(3) / 2) : (double)INFINITY;
        }
    }
}

static struct block_rules random_block_rules(double prices[UINT8_MAX + 1]) {
    static const int dearests[] = {1, 9, 100, UINT8_MAX};
    static const size_t counts[] = {2, 16, 17, UINT8_MAX + 1};
    const int dearest = dearests[random_below(COUNT_OF(dearests))];
    const bool diagonals = random_below(2);
    struct block_rules rules = {.diagonals = diagonals,
                                .lengths = {diagonals ? 470832 : 1, diagonals ? 665857 : 2},
                                .price_kind = dearest > 1 ? BYTE_PRICES : UNIT_PRICES,
                                .dearest = dearest};
    rules.is_backward = random_below(2);
    rules.walls_passed = (unsigned)random_below(3);
    rules.byte_price_count = counts[random_below(COUNT_OF(counts))];
    for (size_t i = 0; i < rules.byte_price_count; i++)
        prices[i] = rules.byte_prices[i] = (uint8_t)(i % 2 ? dearest : 1 + random_below(dearest));
    return rules;
}

/* The spreads come ever closer to what a lane holds, and some costs are so large that doubles round them. */
TEST(integer_lanes_match_doubles_or_decline) {
    static struct block want;
    static struct block got;
    const struct block_kernels *doubles = block_kernels_at(LEVEL_PORTABLE);
    size_t accepted = 0;
    size_t declined = 0;
    seed_random(5);
    for (int round = 0; round < 6000; round++) {
        double prices[UINT8_MAX + 1];
        const struct block_rules rules = random_block_rules(prices);
        const double most = rules.diagonals ? 0x1p32 - 0x1p28 : UINT16_MAX - UINT8_MAX;
        const double spread = most * (1 - pow(2, -random_below(1200) / 100.0)) + (round % 9 ? 0 : most / 8);
        const double least = round % 5 ? random_below(1000) : ldexp(1, 50 + random_below(5)) - 1000;
        struct edge_costs edges[EDGE_COUNT];
        fill_block(&want, &rules, least, spread, edges);
        doubles->begin(&want, edges);
        const struct block begun = want;
        doubles->look_up_prices(&want, prices, rules.byte_price_count);
        const unsigned sweeps = doubles->relax(&want, &rules);
        for (enum machine_level level = LEVEL_AVX2; level <= machine_level(); level++) {
            const struct integer_kernels *integers = integer_kernels_at(level, rules.diagonals);
            got = begun;
            const unsigned own_sweeps = integers->relax(&got, round % 2 ? edges : NULL, &rules);
            if (!own_sweeps) {
                assert_memory_equal(got.costs, begun.costs, sizeof got.costs);
                declined++;
                continue;
            }
            accepted++;
            assert_int_equal(own_sweeps, sweeps);
            assert_int_equal(integers->count_reached(&got), doubles->count_reached(&want));
            for (enum square_edge edge = TOP_EDGE; edge < EDGE_COUNT; edge++)
                assert_memory_equal(block_edge(&got, edge), block_edge(&want, edge), sizeof *edges);
            integers->write_inside(&got);
            assert_memory_equal(got.costs[BY_ROWS], want.costs[BY_ROWS], sizeof got.costs[BY_ROWS]);
        }
    }
    assert_true(machine_level() == LEVEL_PORTABLE || (accepted > 1000 && declined > 1000));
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

RUN_TESTS(T(any_prices_give_the_cheapest_path_at_every_level), T(integer_lanes_match_doubles_or_decline),
          T(the_frontier_gives_the_least_key_whatever_the_keys), T(a_crop_changes_no_cost),
          T(auto_abandons_jumping_when_it_proves_slow))
