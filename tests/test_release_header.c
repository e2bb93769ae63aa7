/* Programs written against the header of any release still compile, link and mean the same. The header may
 * gain functions, constants and names, but nothing here may change. */
#include "support/support.h"

/* A repeated typedef compiles only if it names the same type. */
typedef struct maze maze;
typedef struct maze_reader maze_reader;
typedef struct maze_search maze_search;
typedef struct maze_guide maze_guide;
typedef struct maze_writer maze_writer;
typedef struct maze_generator maze_generator;
typedef struct maze_message maze_message;
typedef ptrdiff_t maze_source(void *context, void *buffer, size_t capacity);
typedef bool maze_sink(void *context, const void *bytes, size_t size);
typedef void maze_observer(void *context, maze_event event, maze_point at, double value);
typedef void maze_pause(void *context, double seconds);
typedef enum maze_status maze_status;
typedef enum maze_list maze_list;
typedef enum maze_corners maze_corners;
typedef enum maze_outcome maze_outcome;
typedef enum maze_event maze_event;
typedef struct maze_point maze_point;

/* This compiles only if the function has exactly that type. The pointer is volatile so that the compiler must
 * keep it, and the linker must find the function. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#define RELEASED(result, name, parameters)                                                                   \
    do {                                                                                                     \
        _Static_assert(_Generic(&name, result(*) parameters : 1, default : 0), #name " has changed");        \
        result(*volatile function) parameters = name;                                                        \
        assert_true(function != NULL);                                                                       \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

TEST(every_function_keeps_its_type) {
    RELEASED(const char *, maze_message_text, (const maze_message *));
    RELEASED(size_t, maze_message_line, (const maze_message *));
    RELEASED(size_t, maze_message_column, (const maze_message *));
    RELEASED(const char *, maze_list_name, (maze_list, size_t));
    RELEASED(const char *, maze_list_summary, (maze_list, size_t));
    RELEASED(ptrdiff_t, maze_file_source, (void *, void *, size_t));
    RELEASED(bool, maze_file_sink, (void *, const void *, size_t));
    RELEASED(maze_reader *, maze_reader_new, (void));
    RELEASED(void, maze_reader_free, (maze_reader *));
    RELEASED(const maze_message *, maze_reader_error, (const maze_reader *));
    RELEASED(maze_status, maze_reader_set_dialect, (maze_reader *, const char *));
    RELEASED(maze_status, maze_reader_set_walls, (maze_reader *, const char *));
    RELEASED(maze_status, maze_reader_set_open, (maze_reader *, const char *));
    RELEASED(maze_status, maze_reader_set_cost, (maze_reader *, const char *, double));
    RELEASED(maze_status, maze_reader_set_start, (maze_reader *, const char *));
    RELEASED(maze_status, maze_reader_add_goal, (maze_reader *, const char *));
    RELEASED(maze_status, maze_reader_set_max_cells, (maze_reader *, uint64_t));
    RELEASED(maze_status, maze_reader_set_threshold, (maze_reader *, double));
    RELEASED(void, maze_reader_set_unknown_open, (maze_reader *, bool));
    RELEASED(void, maze_reader_set_world, (maze_reader *, bool));
    RELEASED(void, maze_reader_set_directed, (maze_reader *, bool));
    RELEASED(maze_status, maze_reader_set_coordinates, (maze_reader *, const char *));
    RELEASED(maze_status, maze_reader_set_required, (maze_reader *, const char *));
    RELEASED(maze_status, maze_reader_set_radius, (maze_reader *, double));
    RELEASED(maze_status, maze_reader_set_clearance, (maze_reader *, double));
    RELEASED(maze_status, maze_read, (maze_reader *, maze_source *, void *, maze **));
    RELEASED(maze_status, maze_read_file, (maze_reader *, const char *, maze **));
    RELEASED(maze_status, maze_read_bytes, (maze_reader *, const void *, size_t, maze **));
    RELEASED(void, maze_free, (maze *));
    RELEASED(maze_point, maze_size, (const maze *));
    RELEASED(double, maze_cell_cost, (const maze *, maze_point));
    RELEASED(const char *, maze_node_name, (const maze *, maze_point));
    RELEASED(const char *, maze_explanation, (const maze *));
    RELEASED(const maze_message *, maze_warning, (const maze *, size_t));
    RELEASED(maze_search *, maze_search_new, (void));
    RELEASED(void, maze_search_free, (maze_search *));
    RELEASED(const maze_message *, maze_search_error, (const maze_search *));
    RELEASED(maze_status, maze_search_set_solver, (maze_search *, const char *));
    RELEASED(maze_status, maze_search_set_heuristic, (maze_search *, const char *));
    RELEASED(maze_status, maze_search_set_moves, (maze_search *, int));
    RELEASED(maze_status, maze_search_set_corners, (maze_search *, maze_corners));
    RELEASED(maze_status, maze_search_set_turn_cost, (maze_search *, double));
    RELEASED(maze_status, maze_search_set_facing, (maze_search *, const char *));
    RELEASED(void, maze_search_set_nearest, (maze_search *, bool));
    RELEASED(void, maze_search_set_smooth, (maze_search *, bool));
    RELEASED(maze_status, maze_solve, (maze_search *, const maze *));
    RELEASED(maze_status, maze_solve_between,
             (maze_search *, const maze *, maze_point, const maze_point *, size_t));
    RELEASED(maze_status, maze_solve_named, (maze_search *, const maze *, const char *, const char *));
    RELEASED(maze_outcome, maze_search_outcome, (const maze_search *));
    RELEASED(double, maze_search_cost, (const maze_search *));
    RELEASED(size_t, maze_search_steps, (const maze_search *));
    RELEASED(bool, maze_search_is_optimal, (const maze_search *));
    RELEASED(uint64_t, maze_search_expanded, (const maze_search *));
    RELEASED(size_t, maze_search_path, (const maze_search *, maze_point *, size_t));
    RELEASED(double, maze_search_gap, (const maze_search *));
    RELEASED(const maze_message *, maze_search_stranded, (maze_search *, size_t));
    RELEASED(maze_guide *, maze_guide_new, (const maze *));
    RELEASED(void, maze_guide_free, (maze_guide *));
    RELEASED(void, maze_search_set_guide, (maze_search *, const maze_guide *));
    RELEASED(maze_status, maze_guide_prepare, (maze_guide *, maze_search *, uint64_t));
    RELEASED(void, maze_search_set_observer, (maze_search *, maze_observer *, void *));
    RELEASED(maze_writer *, maze_writer_new, (void));
    RELEASED(void, maze_writer_free, (maze_writer *));
    RELEASED(const maze_message *, maze_writer_error, (const maze_writer *));
    RELEASED(maze_status, maze_writer_set_format, (maze_writer *, const char *));
    RELEASED(void, maze_writer_set_color, (maze_writer *, bool));
    RELEASED(maze_status, maze_writer_set_name, (maze_writer *, const char *, bool));
    RELEASED(maze_status, maze_writer_add_warning, (maze_writer *, const char *));
    RELEASED(void, maze_writer_set_queries, (maze_writer *, bool));
    RELEASED(void, maze_writer_set_seconds, (maze_writer *, double));
    RELEASED(void, maze_writer_set_explored, (maze_writer *, bool));
    RELEASED(void, maze_writer_set_heatmap, (maze_writer *, bool));
    RELEASED(void, maze_writer_set_analysis, (maze_writer *, bool));
    RELEASED(maze_status, maze_writer_set_scale, (maze_writer *, int32_t));
    RELEASED(maze_status, maze_writer_set_fps, (maze_writer *, double));
    RELEASED(void, maze_writer_set_animation, (maze_writer *, maze_pause *, int32_t, int32_t));
    RELEASED(bool, maze_writer_needs_path, (const maze_writer *, const maze *));
    RELEASED(maze_status, maze_write,
             (maze_writer *, const maze *, const maze_search *, maze_sink *, void *));
    RELEASED(maze_status, maze_write_comparison,
             (maze_writer *, const maze *, const maze_search *const *, const double *, size_t, maze_sink *,
              void *));
    RELEASED(maze_status, maze_write_failure, (maze_writer *, const maze_message *, maze_sink *, void *));
    RELEASED(bool, maze_write_escaped, (const char *, maze_sink *, void *));
    RELEASED(maze_generator *, maze_generator_new, (void));
    RELEASED(void, maze_generator_free, (maze_generator *));
    RELEASED(const maze_message *, maze_generator_error, (const maze_generator *));
    RELEASED(maze_status, maze_generator_set_algorithm, (maze_generator *, const char *));
    RELEASED(void, maze_generator_set_seed, (maze_generator *, uint64_t));
    RELEASED(maze_status, maze_generator_set_braid, (maze_generator *, unsigned));
    RELEASED(maze_status, maze_generator_set_density, (maze_generator *, unsigned));
    RELEASED(maze_status, maze_generate, (maze_generator *, int32_t, int32_t, maze_sink *, void *));
}

TEST(the_functions_of_1_1_keep_their_types) {
    RELEASED(bool, maze_list_find, (maze_list, const char *, size_t *));
    RELEASED(const char *, maze_list_extension, (maze_list, size_t, size_t));
    RELEASED(bool, maze_list_has, (maze_list, size_t, maze_trait));
    RELEASED(void, maze_reader_set_inverted, (maze_reader *, bool));
    RELEASED(maze_status, maze_reader_add_start, (maze_reader *, const char *));
    RELEASED(maze_status, maze_reader_add_via, (maze_reader *, const char *));
    RELEASED(maze_status, maze_reader_set_collect, (maze_reader *, const char *));
    RELEASED(void, maze_reader_set_keys, (maze_reader *, bool));
    RELEASED(maze_status, maze_reader_set_portals, (maze_reader *, const char *));
    RELEASED(void, maze_reader_set_one_way, (maze_reader *, bool));
    RELEASED(void, maze_reader_set_wrap, (maze_reader *, bool, bool));
    RELEASED(void, maze_reader_set_header, (maze_reader *, bool));
    RELEASED(void, maze_reader_set_index, (maze_reader *, bool));
    RELEASED(maze_status, maze_reader_set_columns, (maze_reader *, const char *, const char *));
    RELEASED(maze_status, maze_reader_set_weight, (maze_reader *, const char *));
    RELEASED(void, maze_reader_set_file_check, (maze_reader *, maze_file_check *, void *));
    RELEASED(maze_status, maze_read_cells, (maze_reader *, const uint8_t *, maze_point, ptrdiff_t, maze **));
    RELEASED(maze_status, maze_read_costs, (maze_reader *, const double *, maze_point, ptrdiff_t, maze **));
    RELEASED(size_t, maze_starts, (const maze *, maze_point *, size_t));
    RELEASED(size_t, maze_goals, (const maze *, maze_point *, size_t));
    RELEASED(const char *, maze_cell_symbol, (const maze *, maze_point));
    RELEASED(double, maze_resolution, (const maze *));
    RELEASED(maze_status, maze_set_cell, (maze *, maze_point, double));
    RELEASED(maze_status, maze_set_cell_named, (maze *, const char *, double));
    RELEASED(const maze_message *, maze_error, (const maze *));
    RELEASED(maze_status, maze_search_set_max_cost, (maze_search *, double));
    RELEASED(void, maze_search_set_all_paths, (maze_search *, bool));
    RELEASED(void, maze_search_set_short_cuts, (maze_search *, bool));
    RELEASED(const char *, maze_search_solver, (const maze_search *));
    RELEASED(size_t, maze_search_stops, (const maze_search *, maze_point *, size_t));
    RELEASED(size_t, maze_search_cheapest_cells, (const maze_search *, maze_point *, size_t));
    RELEASED(size_t, maze_search_stranded_cells, (const maze_search *, maze_point *, size_t));
    RELEASED(maze_status, maze_distances,
             (maze_search *, const maze *, const maze_point *, size_t, double *));
    RELEASED(maze_status, maze_analyze, (maze_search *, const maze *, const maze_analysis **));
    RELEASED(maze_status, maze_guide_prepare_for,
             (maze_guide *, maze_search *, size_t, maze_query *, void *));
    RELEASED(maze_status, maze_guide_prepare_as_needed, (maze_guide *, maze_search *));
    RELEASED(maze_status, maze_read_scenario, (maze_reader *, maze_source *, void *, maze_scenario **));
    RELEASED(void, maze_scenario_free, (maze_scenario *));
    RELEASED(const maze_scenario_row *, maze_scenario_at, (const maze_scenario *, size_t));
    RELEASED(bool, maze_scenario_agrees, (const maze_scenario_row *, const maze_search *));
    assert_int_equal(offsetof(maze_analysis, shortest_paths), 6 * sizeof(uint64_t));
    assert_int_equal(offsetof(maze_analysis, is_perfect), 7 * sizeof(uint64_t));
}

TEST(every_constant_keeps_its_value) {
    assert_int_equal(MAZE_OK, 0);
    assert_int_equal(MAZE_BAD_INPUT, 1);
    assert_int_equal(MAZE_BAD_OPTION, 2);
    assert_int_equal(MAZE_OVER_LIMIT, 3);
    assert_int_equal(MAZE_NO_MEMORY, 4);
    assert_int_equal(MAZE_IO_FAILED, 5);

    assert_int_equal(MAZE_DIALECTS, 0);
    assert_int_equal(MAZE_SOLVERS, 1);
    assert_int_equal(MAZE_HEURISTICS, 2);
    assert_int_equal(MAZE_FORMATS, 3);
    assert_int_equal(MAZE_GENERATORS, 4);

    assert_int_equal(MAZE_CUT_NEVER, 0);
    assert_int_equal(MAZE_CUT_ONE, 1);
    assert_int_equal(MAZE_CUT_BOTH, 2);

    assert_int_equal(MAZE_UNSOLVED, 0);
    assert_int_equal(MAZE_SOLVED, 1);
    assert_int_equal(MAZE_NO_PATH, 2);
    assert_int_equal(MAZE_PARTIAL, 3);
    assert_int_equal(MAZE_GAVE_UP, 4);

    assert_int_equal(MAZE_EVENT_FRONTIER, 0);
    assert_int_equal(MAZE_EVENT_EXPLORED, 1);
    assert_int_equal(MAZE_EVENT_EXPLORED_FROM_GOAL, 2);
    assert_int_equal(MAZE_EVENT_MIDPOINT, 3);
    assert_int_equal(MAZE_EVENT_WALKED, 4);
    assert_int_equal(MAZE_EVENT_ABANDONED, 5);

    assert_memory_equal("" MAZE_VERSION, "2.", 2);
}

TEST(a_point_keeps_its_layout) {
    const maze_point point = {1, 2, 3};
    const int32_t *const members[] = {&point.x, &point.y, &point.z};
    assert_int_equal(sizeof point, 3 * sizeof(int32_t));
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        assert_int_equal(*members[i], i + 1);
        assert_int_equal((const char *)members[i] - (const char *)&point, i * sizeof(int32_t));
    }
}

static bool is_listed(maze_list list, const char *name) {
    for (size_t i = 0; maze_list_name(list, i); i++)
        if (strcmp(maze_list_name(list, i), name) == 0)
            return maze_list_summary(list, i) != NULL;
    return false;
}

static maze_status choose(maze_list list, const char *name) {
    maze_reader *reader = maze_reader_new();
    maze_search *search = maze_search_new();
    maze_writer *writer = maze_writer_new();
    maze_generator *generator = maze_generator_new();
    const maze_status status = list == MAZE_DIALECTS     ? maze_reader_set_dialect(reader, name)
                               : list == MAZE_SOLVERS    ? maze_search_set_solver(search, name)
                               : list == MAZE_HEURISTICS ? maze_search_set_heuristic(search, name)
                               : list == MAZE_FORMATS    ? maze_writer_set_format(writer, name)
                                                         : maze_generator_set_algorithm(generator, name);
    maze_reader_free(reader);
    maze_search_free(search);
    maze_writer_free(writer);
    maze_generator_free(generator);
    return status;
}

/* `names` has spaces between them. */
static void expect_names(maze_list list, const char *names) {
    char name[32];
    for (int size = 0; sscanf(names, "%31s%n", name, &size) == 1; names += size) {
        if (!is_listed(list, name))
            fail_msg("'%s' is no longer listed", name);
        assert_ok(choose(list, name));
    }
    assert_int_equal(choose(list, "no such name"), MAZE_BAD_OPTION);
}

TEST(every_name_is_still_listed_and_accepted) {
    expect_names(
        MAZE_DIALECTS,
        "auto image edges adjacency incidence ros movingai voxels list hex lines floors wide table tiles");
    expect_names(
        MAZE_SOLVERS,
        "auto ping bfs dfs dijkstra astar greedy jps left-hand right-hand tremaux flood-fill dead-end");
    expect_names(MAZE_HEURISTICS, "auto manhattan octile euclidean zero");
    expect_names(MAZE_FORMATS,
                 "maze summary path moves cost json midpoints tiles distances edges dot png svg gif");
    expect_names(MAZE_GENERATORS, "backtracker kruskal prim wilson division eller rooms caves random");
}

RUN_TESTS(T(every_function_keeps_its_type), T(the_functions_of_1_1_keep_their_types),
          T(every_constant_keeps_its_value), T(a_point_keeps_its_layout),
          T(every_name_is_still_listed_and_accepted))
