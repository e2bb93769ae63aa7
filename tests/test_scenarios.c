/* The library's reader of Moving AI scenarios, the water of their maps, and the check on the files that an
 * input names. */
#include "support/model.h"
#include "support/support.h"

/* Gives its text a byte at a time, so that every line straddles a refill. */
static ptrdiff_t byte_source(void *context, void *buffer, size_t capacity) {
    const char **text = context;
    if (!**text || !capacity)
        return 0;
    *(char *)buffer = **text;
    ++*text;
    return 1;
}

/* The reader is freed first, since a scenario must not depend on it. */
static maze_scenario *read_scenario(const char *text) {
    maze_reader *reader = maze_reader_new();
    maze_scenario *scenario = NULL;
    assert_ok(maze_read_scenario(reader, byte_source, (void *)&text, &scenario));
    maze_reader_free(reader);
    return scenario;
}

static void expect_refused(const char *text, maze_status status, size_t line, const char *part) {
    maze_reader *reader = maze_reader_new();
    maze_scenario *scenario = NULL;
    assert_int_equal(maze_read_scenario(reader, byte_source, (void *)&text, &scenario), status);
    assert_null(scenario);
    assert_int_equal(maze_message_line(maze_reader_error(reader)), line);
    assert_contains(maze_message_text(maze_reader_error(reader)), part);
    maze_reader_free(reader);
}

static void expect_point(maze_point point, int32_t x, int32_t y, int32_t z) {
    assert_memory_equal(&point, (&(maze_point){x, y, z}), sizeof point);
}

TEST(rows_are_read_whatever_the_line_ends) {
    maze_scenario *scenario = read_scenario("\xef\xbb\xbfversion 1.0\r\n# a note\r\r\n"
                                            "0\tmy maps/a.map\t5\t3\t0\t1\t2\t0\t2.41421\n"
                                            " 1 my maps/a.map 5 3 0 0 2 0 2 \r"
                                            "1 b.map 9 9 0 0 0 0 0");
    const maze_scenario_row *first = maze_scenario_at(scenario, 0);
    assert_int_equal(first->line, 4);
    assert_string_equal(first->map, "my maps/a.map");
    expect_point(first->size, 5, 3, 1);
    expect_point(first->start, 0, 1, 0);
    expect_point(first->goal, 2, 0, 0);
    assert_near(first->cost, 2.41421);
    assert_ptr_equal(maze_scenario_at(scenario, 1)->map, first->map);
    assert_string_equal(maze_scenario_at(scenario, 2)->map, "b.map");
    assert_int_equal(maze_scenario_at(scenario, 2)->line, 6);
    assert_null(maze_scenario_at(scenario, 3));
    maze_scenario_free(scenario);
    maze_scenario_free(NULL);
}

TEST(version_0_states_no_size) {
    static const char *const texts[][2] = {{"3\tmy maps/a.map\t0\t1\t2\t0\t2.41\n", "my maps/a.map"},
                                           {"version 0\n3 a.map 0 1 2 0 2.41\n", "a.map"},
                                           {"version 0.0\n3 17 0 1 2 0 2.41\n", "17"}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        maze_scenario *scenario = read_scenario(texts[i][0]);
        const maze_scenario_row *row = maze_scenario_at(scenario, 0);
        assert_string_equal(row->map, texts[i][1]);
        expect_point(row->size, 0, 0, 1);
        expect_point(row->start, 0, 1, 0);
        expect_point(row->goal, 2, 0, 0);
        assert_near(row->cost, 2.41);
        maze_scenario_free(scenario);
    }
}

TEST(a_scenario_of_voxels_names_its_map_once) {
    maze_scenario *scenario = read_scenario("version 1\nv.3dmap\n1 2 3 4 5 6 5.19615242 1.0\n");
    const maze_scenario_row *row = maze_scenario_at(scenario, 0);
    assert_string_equal(row->map, "v.3dmap");
    expect_point(row->size, 0, 0, 0);
    expect_point(row->start, 1, 2, 3);
    expect_point(row->goal, 4, 5, 6);
    maze_scenario_free(scenario);
}

TEST(a_long_scenario_loses_no_row) {
    enum { ROWS = 20000 };
    struct text text = {0};
    for (int i = 0; i < ROWS; i++)
        text_add(&text, "0 a.map 9 9 %d 0 0 0 1\r\n", i);
    maze_scenario *scenario = read_scenario(text.bytes);
    for (size_t i = 0; i < ROWS; i++) {
        assert_int_equal(maze_scenario_at(scenario, i)->start.x, i);
        assert_int_equal(maze_scenario_at(scenario, i)->line, i + 1);
    }
    maze_scenario_free(scenario);
    free(text.bytes);
}

TEST(a_fault_is_refused_with_its_line) {
    expect_refused("", MAZE_BAD_INPUT, 0, "has no rows");
    expect_refused("version 1\nv.3dmap\n", MAZE_BAD_INPUT, 0, "has no rows");
    expect_refused("version 2\n", MAZE_BAD_INPUT, 1, "only versions 0 and 1");
    expect_refused("version 1\n0 a 0 0 2 0 2\n", MAZE_BAD_INPUT, 2, "width, height");
    expect_refused("version 0\n0 a 5 3 0 0 2 0 2\n", MAZE_BAD_INPUT, 2, "in version 0");
    expect_refused("\n0 a 5 3 0 0 2 0 -2\n", MAZE_BAD_INPUT, 2, "a row of a scenario is: bucket");
    expect_refused("0 a 5 3 0 0 2147483648 0 2\n", MAZE_BAD_INPUT, 1, "a row of a scenario is");
    expect_refused("0 5 3 0 0 2 0 2\n", MAZE_BAD_INPUT, 1, "a row of a scenario is");
    expect_refused("v\n0 0 0 0 1 1 1 1.7 1\n", MAZE_BAD_INPUT, 2, "start x y z");
    struct text text = {0};
    text_add(&text, "#%04095d\n#%04096d\n", 0, 0);
    expect_refused(text.bytes, MAZE_OVER_LIMIT, 2, "4096 bytes");
    free(text.bytes);
}

/* Whether the first row agrees with its solution on a small map. */
static bool first_row_agrees(const char *text) {
    maze *m = read_text(NULL, "S..#.\n..E#.\n");
    maze_search *search = new_search("dijkstra", 8, MAZE_CUT_NEVER);
    maze_scenario *scenario = read_scenario(text);
    const maze_scenario_row *row = maze_scenario_at(scenario, 0);
    maze_solve_between(search, m, row->start, &row->goal, 1);
    const bool agrees = maze_scenario_agrees(row, search);
    maze_scenario_free(scenario);
    maze_search_free(search);
    maze_free(m);
    return agrees;
}

TEST(a_cost_agrees_to_the_digits_that_were_published) {
    assert_true(first_row_agrees("0 a 5 2 0 0 1 1 1.41\n0 a 5 2 0 0 1 0 1.00\n"));
    assert_false(first_row_agrees("0 a 5 2 0 0 1 1 1.42\n0 a 5 2 0 0 1 0 1.00\n"));
    assert_false(first_row_agrees("0 a 5 2 0 0 1 1 1.41\n0 a 5 2 0 0 1 0 1\n"));
    assert_true(first_row_agrees("0 a 5 2 0 0 1 1 1.41421\n0 a 5 2 0 0 1 0 1\n"));
    assert_true(first_row_agrees("0 a 5 2 0 0 4 0 0\n"));
    assert_false(first_row_agrees("0 a 5 2 0 0 4 0 4\n"));
    assert_false(first_row_agrees("0 a 5 2 3 0 4 0 0\n"));
}

static const char *note_and_refuse(void *text, const char *path) {
    text_add(text, "%s", path);
    return "not today";
}

TEST(a_file_check_is_told_of_an_image_and_may_refuse_it) {
    struct text named = {0};
    maze_reader *reader = maze_reader_new();
    maze *m = NULL;
    maze_reader_set_file_check(reader, note_and_refuse, &named);
    assert_int_equal(maze_read_file(reader, SOURCE_DIR "/mazes/robot/map.yaml", &m), MAZE_BAD_INPUT);
    assert_string_equal(named.bytes, SOURCE_DIR "/mazes/robot/map.pgm");
    assert_contains(maze_message_text(maze_reader_error(reader)), "not today");
    maze_reader_set_file_check(reader, NULL, NULL);
    assert_ok(maze_read_file(reader, SOURCE_DIR "/mazes/robot/map.yaml", &m));
    maze_free(m);
    maze_reader_free(reader);
    free(named.bytes);
}

/* Each element is a plain maze, in which the other is a wall. Swamp is land. */
static maze *read_shores(struct model *land, struct model *water) {
    struct text text = {0};
    text_add(&text, "type octile\nheight %d\nwidth %d\nmap\n", land->height, land->width);
    for (int i = 0; i < land->width * land->height; i++) {
        const bool is_wet = (i % land->width < land->width / 2) != (random_below(6) == 0);
        const int symbol = random_below(10) == 0 ? "@TO"[random_below(3)]
                           : is_wet              ? 'W'
                                                 : ".GS"[random_below(3)];
        land->costs[i] = strchr(".GS", symbol) != NULL;
        water->costs[i] = symbol == 'W';
        text_add(&text, (i + 1) % land->width ? "%c" : "%c\n", symbol);
    }
    maze *m = read_text(NULL, text.bytes);
    free(text.bytes);
    return m;
}

TEST(every_solver_keeps_to_the_land_or_water_that_it_starts_on) {
    seed_random(1);
    for (int round = 0; round < 60; round++) {
        const int width = 6 + random_below(70);
        struct model elements[] = {model_new(width, 9), model_new(width, 9)};
        maze *m = read_shores(&elements[0], &elements[1]);
        const int moves = round % 3 ? 8 : 4;
        const maze_corners corners = round % 2 ? MAZE_CUT_NEVER : (maze_corners)random_below(3);
        const char *solver = NULL;
        for (size_t i = 0; (solver = maze_list_name(MAZE_SOLVERS, i)); i++) {
            const bool can_jump = moves == 8 && corners == MAZE_CUT_NEVER;
            if ((strcmp(solver, "jps") == 0 && !can_jump) || (walks(solver) && moves == 8) ||
                follows_wall(solver))
                continue;
            maze_search *search = new_search(solver, moves, corners);
            maze_guide *guide = maze_guide_new(m);
            assert_ok(maze_guide_prepare(guide, search, 1000));
            maze_search_set_guide(search, guide);
            for (int query = 0; query < 6; query++) {
                struct model *model = &elements[random_below(2)];
                model->moves = moves;
                model->corners = corners;
                model_choose_ends(model, 2);
                model->goals[0] = model_open_cell(&elements[random_below(2)]);
                model->goal_count = 1 + (size_t)random_below(2);
                check_solver(search, m, model, model_best_cost(model));
            }
            maze_search_free(search);
            maze_guide_free(guide);
        }
        maze_free(m);
        free(elements[0].costs);
        free(elements[1].costs);
    }
}

#define LAKE "type octile\nheight 3\nwidth 5\nmap\n.WWW.\n.WWW.\n..S..\n"

TEST(a_search_on_water_is_written_and_measured_on_water) {
    maze *m = read_text(NULL, LAKE);
    maze_search *search = maze_search_new();
    const maze_point start = {1, 0, 0};
    assert_ok(maze_solve_between(search, m, start, &(maze_point){3, 1, 0}, 1));
    const struct text drawing = written(m, search, "maze");
    assert_string_equal(drawing.bytes, "@S..@\n@**E@\n@@@@@\n");
    const maze_analysis *analysis = NULL;
    assert_ok(maze_analyze(search, m, &analysis));
    assert_true(analysis->open == 6 && analysis->shortest_paths == 3);
    double distances[15];
    assert_ok(maze_distances(search, m, &start, 1, distances));
    assert_true(distances[0] == NO_PATH && distances[8] == 3);
    free(drawing.bytes);
    maze_search_free(search);
    maze_free(m);
}

RUN_TESTS(T(every_solver_keeps_to_the_land_or_water_that_it_starts_on),
          T(a_search_on_water_is_written_and_measured_on_water), T(version_0_states_no_size),
          T(rows_are_read_whatever_the_line_ends), T(a_scenario_of_voxels_names_its_map_once),
          T(a_long_scenario_loses_no_row), T(a_fault_is_refused_with_its_line),
          T(a_cost_agrees_to_the_digits_that_were_published),
          T(a_file_check_is_told_of_an_image_and_may_refuse_it))
