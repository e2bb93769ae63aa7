/* Guides: that every index is exact, and that a guide comes to the quickest way of answering. */
#include "engine/guide/guide.h"
#include "engine/guide/hierarchy.h"
#include "support/model.h"
#include "support/support.h"

#include <math.h>

/* Open ground with blocks on it gives long jumps and subgoals with many links. */
static struct model model_blocks(int width, int height) {
    struct model model = model_noise(width, height, 0, 1);
    for (int blocks = random_below(width * height / 40 + 2); blocks > 0; blocks--) {
        const maze_point corner = {random_below(width), random_below(height), 0};
        const int across = 1 + random_below(7);
        for (int i = across * (1 + random_below(7)); i--;)
            if (model_cost(&model, (maze_point){corner.x + i % across, corner.y + i / across, 0}))
                *model_cell(&model, (maze_point){corner.x + i % across, corner.y + i / across, 0}) = 0;
    }
    return model;
}

static struct model random_model(int round) {
    const int width = 1 + random_below(round % 5 > 1 ? 30 : 140);
    const int height = 1 + random_below(round % 2 ? 30 : 100);
    struct model model = round % 3 == 0   ? model_blocks(width, height)
                         : round % 3 == 1 ? model_noise(width, height, random_below(45), round % 4 ? 1 : 5)
                                          : model_corridors(width + 3, height + 3, random_below(30));
    model_open_cell(&model);
    model.moves = random_below(4) ? 8 : 4;
    model.corners = random_below(4) ? MAZE_CUT_NEVER : (maze_corners)random_below(3);
    return model;
}

/* A search with a guide, on a model's maze. */
struct guided {
    struct model model;
    maze *maze;
    maze_search *search;
    maze_guide *guide;
};

static struct guided guided_new(struct model model) {
    struct guided guided = {model, model_maze(&model), new_search("auto", model.moves, model.corners), NULL};
    guided.guide = maze_guide_new(guided.maze);
    maze_search_set_guide(guided.search, guided.guide);
    return guided;
}

static void guided_free(struct guided *guided) {
    maze_search_free(guided->search);
    maze_guide_free(guided->guide);
    maze_free(guided->maze);
    free(guided->model.costs);
}

/* The type of the index that the guide answers from, or INDEX_TYPES if there is none. */
static size_t index_in_use(const maze_guide *guide) {
    return guide->champion_index ? (size_t)(guide->champion_index - guide->offers) : INDEX_TYPES;
}

static void check_queries(struct guided *guided, int count) {
    for (int query = 0; query < count; query++) {
        model_choose_ends(&guided->model, query ? 1 : 3);
        const double best = model_best_cost(&guided->model);
        check_solver(guided->search, guided->maze, &guided->model, best);
        assert_true(best == NO_PATH ? maze_search_expanded(guided->search) == 0
                                    : maze_search_is_optimal(guided->search));
    }
}

TEST(a_guide_changes_no_cost) {
    enum { OWN_CHOICE = INDEX_TYPES };
    seed_random(1);
    size_t with_core = 0;
    size_t uses[INDEX_TYPES + 1] = {0};
    for (int round = 0; round < 900; round++) {
        struct guided guided = guided_new(random_model(round));
        size_t type = (size_t)random_below(INDEX_TYPES + 1);
        if (type != OWN_CHOICE && guided.maze->grid.dearest > guided.maze->grid.cheapest)
            type = INDEX_TYPES - 1; /* only potentials suit a maze with prices */
        assert_ok(maze_guide_prepare(guided.guide, guided.search, type == OWN_CHOICE));
        assert_true(type == OWN_CHOICE || guide_force_index(guided.guide, type));
        const size_t used = index_in_use(guided.guide);
        uses[used]++;
        if (used < INDEX_TYPES && index_types[used] == &hierarchy_index)
            with_core += ((const struct hierarchy *)guided.guide->champion_index->index.data)->core.count > 0;
        check_queries(&guided, 12);
        guided_free(&guided);
    }
    assert_true(with_core > 5);
    for (size_t type = 0; type <= INDEX_TYPES; type++)
        assert_true(uses[type] > 30);
}

/* Detours here are longer than the ring of the rough queue, and the landmarks count in coarse steps. */
TEST(every_index_is_exact_on_long_paths) {
    seed_random(2);
    for (size_t round = 0; round < 4 * INDEX_TYPES; round++) {
        struct model model = model_blocks(1500, 40);
        for (int y = 7; y < model.height; y += 8)
            for (int x = 3; x < model.width; x++)
                *model_cell(&model, (maze_point){y / 8 % 2 ? x : model.width - 1 - x, y, 0}) = 0;
        if (index_types[round % INDEX_TYPES] == &potentials_index)
            *model_cell(&model, model_open_cell(&model)) = 2;
        model.moves = 8;
        struct guided guided = guided_new(model);
        assert_ok(maze_guide_prepare(guided.guide, guided.search, 0));
        assert_true(guide_force_index(guided.guide, round % INDEX_TYPES));
        assert_int_equal(index_in_use(guided.guide), round % INDEX_TYPES);
        check_queries(&guided, 8);
        guided_free(&guided);
    }
}

/* The costs are of very different sizes, and some parts can be entered but not left. */
TEST(potentials_are_exact_in_a_directed_graph) {
    enum { NODES = 3000 };
    seed_random(7);
    struct text edges = {0};
    for (int i = 0; i < 3 * NODES; i++) {
        const int from = random_below(NODES);
        const int to = (from + random_below(40) + NODES - 17) % NODES;
        text_add(&edges, "%d %d %.3f\n%d sink 1\n", from, to,
                 (1 + random_below(9000)) * (i % 50 ? 1e-3 : 1e5), to);
    }
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, "edges"));
    maze_reader_set_directed(reader, true);
    maze *m = read_text(reader, edges.bytes);
    maze_search *guided = new_search("auto", 0, MAZE_CUT_NEVER);
    maze_search *plain = new_search("dijkstra", 0, MAZE_CUT_NEVER);
    maze_guide *guide = maze_guide_new(m);
    maze_search_set_guide(guided, guide);
    assert_ok(maze_guide_prepare(guide, guided, 0));
    assert_true(guide_force_index(guide, INDEX_TYPES - 1));
    int solved = 0;
    for (int query = 0; query < 400; query++) {
        const maze_point start = {random_below(maze_size(m).x), 0, 0};
        const maze_point goal = {random_below(maze_size(m).x), 0, 0};
        assert_ok(maze_solve_between(guided, m, start, &goal, 1));
        assert_ok(maze_solve_between(plain, m, start, &goal, 1));
        assert_int_equal(maze_search_outcome(guided), maze_search_outcome(plain));
        assert_true(fabs(maze_search_cost(guided) - maze_search_cost(plain)) <=
                    1e-12 * maze_search_cost(plain));
        assert_string_equal(maze_search_solver(guided), "auto");
        solved += maze_search_outcome(guided) == MAZE_SOLVED;
    }
    assert_true(solved > 100 && solved < 400);
    maze_search_free(guided);
    maze_search_free(plain);
    maze_guide_free(guide);
    maze_free(m);
    maze_reader_free(reader);
    free(edges.bytes);
}

TEST(the_rough_queue_holds_back_only_entries_that_reach_the_bound) {
    enum { ENTRIES = 300 };
    seed_random(3);
    maze_message error = {0};
    struct pool pool = {.error = &error};
    struct rough_queue *queue = pool_zeroed(&pool, 1, sizeof *queue);
    size_t held_back = 0;
    for (int round = 0; round < 300; round++) {
        const int spread = round % 2 ? 50 : 20000;
        const double bound = 100 + random_below(spread);
        bool is_popped[ENTRIES + 1] = {false};
        rough_reset(queue, 100);
        assert_true(rough_reserve(queue, &pool, ENTRIES));
        for (uint32_t vertex = 1; vertex <= ENTRIES; vertex++) {
            assert_int_equal(rough_push(queue, 90 + random_below(7 * spread) / 7.0, vertex), vertex);
            for (int pops = vertex < ENTRIES ? random_below(2) : ENTRIES; pops > 0; pops--) {
                const ticket number = rough_pop(queue, bound);
                assert_false(number && is_popped[number]);
                is_popped[number] = true;
            }
        }
        for (ticket number = 1; number <= ENTRIES; number++) {
            assert_true(is_popped[number] || queue->entries.items[number].key >= bound);
            held_back += !is_popped[number];
        }
    }
    assert_true(held_back > 10000);
    pool_release_all(&pool);
}

/* Choosing */

static maze_status solve_random_query(void *context, maze_search *search, size_t index) {
    struct guided *guided = context;
    seed_random((unsigned)index + 1);
    model_choose_ends(&guided->model, 1);
    return maze_solve_between(search, guided->maze, guided->model.start, guided->model.goals, 1);
}

/* The counted work of some queries, or infinity if the solver refuses them. */
static double work_of_queries(struct guided *guided, const char *solver) {
    double work = 0;
    assert_ok(maze_search_set_solver(guided->search, solver));
    for (size_t i = 0; i < 40; i++) {
        if (solve_random_query(guided, guided->search, i) != MAZE_OK)
            return (double)INFINITY;
        work += (double)WORK_OF_A_QUERY + (double)guided->search->result.work;
    }
    return work;
}

static void check_choice(struct guided *guided) {
    static const char *const named[] = {"jps", "ping", "astar", "dijkstra"};
    const double work = work_of_queries(guided, "auto");
    for (size_t i = 0; i < COUNT_OF(named); i++)
        assert_true(work < 1.5 * work_of_queries(guided, named[i]));
    assert_ok(maze_search_set_solver(guided->search, "auto"));
}

static struct model model_of_kind(int kind) {
    struct model model = kind % 4 == 0   ? model_blocks(150, 120)
                         : kind % 4 == 1 ? model_noise(150, 120, 2 + random_below(30), 1)
                         : kind % 4 == 2 ? model_noise(150, 120, 10, 9)
                                         : model_corridors(151, 121, random_below(20));
    model.moves = kind / 4 % 3 ? 8 : 4;
    model.corners = kind / 4 % 3 == 2 ? MAZE_CUT_ONE : MAZE_CUT_NEVER;
    return model;
}

TEST(known_queries_take_little_more_work_than_with_the_best_solver) {
    for (int kind = 0; kind < 12; kind++) {
        seed_random((unsigned)kind + 1);
        struct guided guided = guided_new(model_of_kind(kind));
        assert_ok(maze_guide_prepare_for(guided.guide, guided.search, 5000, solve_random_query, &guided));
        check_choice(&guided);
        guided_free(&guided);
    }
}

TEST(a_stream_buys_an_index_once_it_pays_and_again_after_an_edit) {
    seed_random(4);
    struct guided guided = guided_new(model_of_kind(7));
    for (int edits = 0; edits < 2; edits++) {
        for (size_t i = 0; i < 600; i++) {
            assert_ok(maze_guide_prepare_as_needed(guided.guide, guided.search));
            assert_ok(solve_random_query(&guided, guided.search, i));
            assert_true(i > 1 || !guide_in_use(guided.search) || index_in_use(guided.guide) == INDEX_TYPES);
        }
        assert_non_null(guide_in_use(guided.search));
        assert_true(index_in_use(guided.guide) < INDEX_TYPES);
        assert_ok(maze_set_cell(guided.maze, (maze_point){2, 2, 0}, edits ? 0 : 1));
    }
    guided_free(&guided);
}

/* Every 33rd query crosses the maze, and the others go a few cells. */
static maze_status solve_mostly_short_query(void *context, maze_search *search, size_t index) {
    struct guided *guided = context;
    struct model *model = &guided->model;
    seed_random((unsigned)index + 1);
    do {
        model_choose_ends(model, 1);
        if (index % 33 != 32)
            model->goals[0] =
                (maze_point){model->start.x + random_below(3), model->start.y + random_below(3), 0};
    } while (!model_cost(model, model->goals[0]));
    return maze_solve_between(search, guided->maze, model->start, model->goals, 1);
}

TEST(a_solver_that_wins_on_short_queries_hands_over_long_ones) {
    seed_random(8);
    struct guided guided = guided_new(model_noise(500, 500, 20, 1));
    for (size_t i = 0; i < 3000; i++) {
        assert_ok(maze_guide_prepare_as_needed(guided.guide, guided.search));
        assert_ok(solve_mostly_short_query(&guided, guided.search, 33 * i));
    }
    assert_true(work_of_queries(&guided, "auto") < 1.5 * work_of_queries(&guided, "ping"));
    guided_free(&guided);
}

TEST(a_few_long_queries_among_short_ones_buy_an_index) {
    seed_random(9);
    struct guided guided = guided_new(model_corridors(201, 201, 10));
    assert_ok(maze_guide_prepare_for(guided.guide, guided.search, 33000, solve_mostly_short_query, &guided));
    assert_true(index_in_use(guided.guide) < INDEX_TYPES);
    guided_free(&guided);
}

TEST(queries_that_a_cost_limit_cuts_short_buy_no_index) {
    seed_random(10);
    struct guided guided = guided_new(model_corridors(601, 601, 10));
    assert_ok(maze_search_set_max_cost(guided.search, 10));
    for (size_t i = 0; i < 2000; i++) {
        assert_ok(maze_guide_prepare_as_needed(guided.guide, guided.search));
        assert_ok(solve_random_query(&guided, guided.search, i));
    }
    assert_int_equal(index_in_use(guided.guide), INDEX_TYPES);
    guided_free(&guided);
}

TEST(a_few_queries_buy_no_index) {
    seed_random(5);
    struct guided guided = guided_new(model_of_kind(5));
    assert_ok(maze_guide_prepare_for(guided.guide, guided.search, 3, solve_random_query, &guided));
    for (size_t type = 0; type < INDEX_TYPES; type++)
        assert_int_equal(guided.guide->offers[type].index.pool.peak, 0);
    guided_free(&guided);
}

/* Each corner of such a corridor sees a long way, so the links of any index grow with the square of its
 * length. */
TEST(no_index_grows_large_in_a_diagonal_corridor) {
    enum { SIDE = 1200, MOST_BYTES = 12 << 20 };
    for (int width = 3; width < 100; width *= 5) {
        struct model model = model_new(SIDE, SIDE);
        for (int y = 0; y < SIDE; y++)
            for (int x = MAX(y - width, 0); x < MIN(y + width, SIDE); x++)
                *model_cell(&model, (maze_point){x, y, 0}) = 1;
        model.moves = 8;
        struct guided guided = guided_new(model);
        assert_ok(maze_guide_prepare_for(guided.guide, guided.search, 100000, solve_random_query, &guided));
        for (size_t type = 0; type < INDEX_TYPES; type++)
            assert_true(guided.guide->offers[type].index.pool.peak < MOST_BYTES);
        guided_free(&guided);
    }
}

static const char *solver_of_one_query(struct model model) {
    model.moves = 8;
    *model_cell(&model, (maze_point){0, 0, 0}) =
        *model_cell(&model, (maze_point){model.width - 1, model.height - 1, 0}) = 1;
    struct guided guided = guided_new(model);
    assert_ok(maze_solve_between(guided.search, guided.maze, (maze_point){0, 0, 0},
                                 &(maze_point){model.width - 1, model.height - 1, 0}, 1));
    assert_int_equal(maze_search_outcome(guided.search), MAZE_SOLVED);
    const char *solver = maze_search_solver(guided.search);
    guided_free(&guided);
    return solver;
}

TEST(a_lone_query_jumps_until_the_corners_are_too_many) {
    seed_random(6);
    struct model open = model_noise(400, 400, 0, 1);
    for (int i = 0; i < 300; i++)
        *model_cell(&open, (maze_point){200, 50 + i, 0}) = 0;
    assert_string_equal(solver_of_one_query(open), "jps");
    assert_string_equal(solver_of_one_query(model_noise(400, 400, 15, 1)), "ping");
}

TEST(a_guide_for_another_maze_or_other_rules_is_ignored) {
    maze *parted = read_text(NULL, "S#\n#E\n");
    maze *joined = read_text(NULL, "S.\n#E\n");
    maze_search *search = new_search("auto", 8, MAZE_CUT_NEVER);
    maze_guide *guide = maze_guide_new(parted);
    maze_search_set_guide(search, guide);
    assert_ok(maze_guide_prepare(guide, search, 1));
    assert_ok(maze_solve(search, joined));
    assert_near(maze_search_cost(search), 2);
    assert_ok(maze_search_set_corners(search, MAZE_CUT_BOTH));
    assert_ok(maze_solve(search, parted));
    assert_near(maze_search_cost(search), sqrt(2));
    maze_search_free(search);
    maze_guide_free(guide);
    maze_free(parted);
    maze_free(joined);
}

RUN_TESTS(T(a_guide_changes_no_cost), T(every_index_is_exact_on_long_paths),
          T(potentials_are_exact_in_a_directed_graph),
          T(the_rough_queue_holds_back_only_entries_that_reach_the_bound),
          T(known_queries_take_little_more_work_than_with_the_best_solver),
          T(a_stream_buys_an_index_once_it_pays_and_again_after_an_edit), T(a_few_queries_buy_no_index),
          T(no_index_grows_large_in_a_diagonal_corridor),
          T(a_lone_query_jumps_until_the_corners_are_too_many),
          T(a_solver_that_wins_on_short_queries_hands_over_long_ones),
          T(a_few_long_queries_among_short_ones_buy_an_index),
          T(queries_that_a_cost_limit_cuts_short_buy_no_index),
          T(a_guide_for_another_maze_or_other_rules_is_ignored))
