/* What the engine promises to solvers and to writers. */
#include "model/headings.h"
#include "model/regions.h"
#include "solvers/table.h"
#include "support/model.h"
#include "support/support.h"
#include "support/tuning.h"

static struct model random_model(int round) {
    struct model model = round % 3 ? model_noise(5 + random_below(40), 5 + random_below(40), random_below(35),
                                                 round % 2 ? 1 : 6)
                                   : model_corridors(31, 21, random_below(20));
    model.moves = random_below(2) ? 4 : 8;
    model_choose_ends(&model, round % 5 ? 1 : 3);
    return model;
}

static void count_event(void *count, maze_event event, maze_point at, double value) {
    (void)event;
    (void)at;
    (void)value;
    ++*(size_t *)count;
}

/* So a picture of a search shows the very path and count that the search reports. */
TEST(a_watched_search_is_the_one_with_no_short_cuts) {
    seed_random(1);
    size_t events = 0;
    for (int round = 0; round < 120; round++) {
        struct model model = random_model(round);
        maze *m = model_maze(&model);
        const char *solver = NULL;
        for (size_t i = 0; (solver = maze_list_name(MAZE_SOLVERS, i)); i++) {
            struct text answers[2];
            for (int watched = 0; watched < 2; watched++) {
                maze_search *search = new_search(solver, model.moves, MAZE_CUT_NEVER);
                if (watched)
                    maze_search_set_observer(search, count_event, &events);
                else if (strcmp(solver, "ping") != 0)
                    maze_search_set_short_cuts(search, false);
                answers[watched] = (struct text){0};
                if (maze_solve_between(search, m, model.start, model.goals, model.goal_count) == MAZE_OK)
                    answers[watched] = written(m, search, "json");
                else
                    text_add(&answers[watched], "%s", maze_message_text(maze_search_error(search)));
                maze_search_free(search);
            }
            assert_string_equal(answers[0].bytes, answers[1].bytes);
            free(answers[0].bytes);
            free(answers[1].bytes);
        }
        maze_free(m);
        free(model.costs);
    }
    assert_true(events > 0);
}

static void solve_directly(const struct solver *solver, const struct problem *problem, struct pool *pool,
                           struct result *result) {
    const struct solver_run run = {
        .pool = pool,
        .scratch = pool_zeroed(pool, 1, solver->scratch_size),
        .tuning = {(unsigned)random_below(2) * ALL_SHORT_CUTS, random_below(2), LEVEL_AVX512}};
    *result = (struct result){.outcome = MAZE_NO_PATH, .path.pool = pool, .problem = *problem};
    path_begin(&result->path, problem->space, problem->starts.items[0]);
    assert_true(solver->solve(problem, &run, result));
}

TEST(every_solver_takes_several_starts) {
    seed_random(2);
    for (int round = 0; round < 150; round++) {
        struct model model = random_model(round);
        maze *m = model_maze(&model);
        maze_message error;
        struct pool pool = {.error = &error};
        struct space space = {0};
        assert_true(grid_space_set_up(&space, &m->grid, (struct movement){.moves = model.moves}, &error));
        node_list ends[2] = {{0}};
        double best = NO_PATH;
        for (size_t i = 0; i < model.goal_count; i++)
            assert_true(LIST_PUSH(&pool, &ends[GOAL_SIDE], grid_node(&m->grid, model.goals[i])));
        for (size_t i = 0; i < 3; i++) {
            do
                model.start = (maze_point){random_below(model.width), random_below(model.height), 0};
            while (!model_cost(&model, model.start));
            best = fmin(best, model_best_cost(&model));
            assert_true(LIST_PUSH(&pool, &ends[START_SIDE], grid_node(&m->grid, model.start)));
        }
        const struct problem problem = {&space, node_set_make(&ends[0]), node_set_make(&ends[1])};
        for (size_t i = 1; solver_at(i); i++) {
            const struct solver *solver = solver_at(i);
            if (solver->objection && solver->objection(&space))
                continue;
            struct result result;
            solve_directly(solver, &problem, &pool, &result);
            if (result.outcome == MAZE_GAVE_UP && follows_wall(solver->choice.name))
                continue;
            assert_int_equal(result.outcome, best < NO_PATH ? MAZE_SOLVED : MAZE_NO_PATH);
            assert_true(node_set_has(problem.starts, result.path.start));
            assert_true(best == NO_PATH || node_set_has(problem.goals, result_last_node(&result)));
            if (best < NO_PATH && solver->exactness == ALWAYS_EXACT)
                assert_near(path_cost(&result.path, &space), best);
        }
        pool_release_all(&pool);
        maze_free(m);
        free(model.costs);
    }
}

/* A wrapper of our own, whose state says whether the last move was to the east. That cannot be made twice
 * running. Only forward searches use it. */
static struct ways ways_of_limping(const struct space *space, node_id node, enum direction direction) {
    struct ways ways = space->inner->topology->ways(space->inner, inner_node(space, node), direction);
    ways.mask &= ~(state_of(space, node) << EAST);
    return ways;
}

static struct arc arc_of_limping(const struct space *space, node_id node, way_id way,
                                 enum direction direction) {
    const struct arc arc = space->inner->topology->arc(space->inner, inner_node(space, node), way, direction);
    return (struct arc){wrapped_node(space, arc.to, way == EAST), way, arc.cost};
}

/* This is right for the test's path, in which moves to the east and other moves alternate. */
static node_id retrace_of_limping(const struct space *space, node_id node, way_id way) {
    const node_id before = space_retrace(space->inner, SHAPE_ANY, inner_node(space, node), way);
    return wrapped_node(space, before, way != EAST);
}

TEST(wrappers_stack) {
    static const struct topology limping = {ways_of_limping, arc_of_limping,   retrace_of_limping,
                                            wrapper_point,   wrapper_position, regions_by_arcs};
    maze *m = read_text(NULL, "#####\n#S..#\n##..#\n###E#\n#####\n");
    maze_message error;
    struct pool pool = {.error = &error};
    struct space cells = {0};
    struct space limps;
    struct heading_space headings;
    assert_true(grid_space_set_up(&cells, &m->grid, (struct movement){0}, &error));
    assert_true(wrapper_set_up(&limps, &limping, &cells, 1, 0));
    assert_true(heading_space_set_up(&headings, &limps, (struct node_set){0}, 10, &error));
    node_list ends[2] = {{0}};
    const node_id start = wrapped_node(&limps, m->start, 0);
    const node_id goal = wrapped_node(&limps, m->goals.items[0], 0);
    struct problem problem = {.space = headings.space};
    assert_true(
        heading_space_nodes(&headings, (struct node_set){&start, 1}, EAST, &pool, &ends[0], &problem.starts));
    assert_true(heading_space_nodes(&headings, (struct node_set){&goal, 1}, ANY_HEADING, &pool, &ends[1],
                                    &problem.goals));

    /* Without the limp, two steps east and two south would need only one turn. */
    size_t astar = 0;
    assert_true(maze_list_find(MAZE_SOLVERS, "astar", &astar));
    struct result result;
    solve_directly(solver_at(astar), &problem, &pool, &result);
    assert_near(path_cost(&result.path, headings.space), 34);
    path_unwrap(&result.path, headings.space);
    path_unwrap(&result.path, &limps);
    assert_int_equal(result.path.start, m->start);
    assert_int_equal(path_steps(&result.path), 4);
    assert_memory_equal(result.path.ways.items, ((uint8_t[]){EAST, SOUTH, EAST, SOUTH}), 4);
    pool_release_all(&pool);
    maze_free(m);
}

static void expect_written(maze_writer *writer, const maze *m, const maze_search *search, const char *format,
                           const char *part) {
    struct text text = {0};
    assert_ok(maze_writer_set_format(writer, format));
    assert_ok(maze_write(writer, m, search, text_sink, &text));
    assert_contains(text.bytes, part);
    free(text.bytes);
}

TEST(formats_use_the_ends_of_the_solve) {
    maze *m = read_text(NULL, "S..#..\n..E#..\n");
    maze_search *search = maze_search_new();
    maze_writer *writer = maze_writer_new();
    expect_written(writer, m, search, "distances", "0,1,2,,,\n1,2,3,,,\n");
    assert_ok(maze_solve_between(search, m, (maze_point){5, 0, 0}, &(maze_point){4, 1, 0}, 1));
    expect_written(writer, m, search, "distances", ",,,,1,0\n,,,,2,1\n");
    expect_written(writer, m, search, "edges", "start 5:0\n# mazesolve: goal 4:1\n");
    maze_writer_set_analysis(writer, true);
    expect_written(writer, m, search, "json", "\"reachable\":4,");
    expect_written(writer, m, search, "json", "\"shortest_paths\":2,");
    maze_writer_free(writer);
    maze_search_free(search);
    maze_free(m);
}

RUN_TESTS(T(a_watched_search_is_the_one_with_no_short_cuts), T(every_solver_takes_several_starts),
          T(wrappers_stack), T(formats_use_the_ends_of_the_solve))
