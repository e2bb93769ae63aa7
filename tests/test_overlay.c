/* The route drawn on the user's own picture, and the reading format. */
#include "engine/inspect.h"
#include "maze/picture.h"
#include "support/model.h"
#include "support/shell.h"
#include "write/draw/midline.h"

static const struct rgb BLACK = {0, 0, 0};
static const struct rgb WHITE = {255, 255, 255};

/* A maze of CELLS by CELLS, turned about the middle of a square picture. */
enum { CELLS = 15 };

struct style {
    int cell;     /* pixels along its side */
    double angle; /* in radians */
    struct rgb wall, floor;
    int noise; /* the most that is taken from each level */
};

struct picture {
    maze *maze;
    maze_search *search;
    maze_point start, goal;
    maze *colored; /* NULL, or the owner of the maze's image */
};

static maze *read_plainly(const struct text *file) {
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_threshold(reader, 0.5));
    maze *m = read_bytes(reader, file->bytes, file->size);
    maze_reader_free(reader);
    assert_true(has_image(&m->image));
    return m;
}

static int side_of(struct style style) {
    return (int)ceil(style.cell * CELLS * (fabs(cos(style.angle)) + fabs(sin(style.angle))));
}

static maze_point pixel_of_cell(struct style style, int cell) {
    const double off = (cell + 0.5 - (double)CELLS / 2) * style.cell;
    const double middle = side_of(style) / 2.0;
    return (maze_point){(int32_t)(middle + off * (cos(style.angle) - sin(style.angle))),
                        (int32_t)(middle + off * (sin(style.angle) + cos(style.angle))), 0};
}

static void add_pixel(struct text *file, struct rgb color, int noise) {
    const uint8_t levels[] = {color.red, color.green, color.blue};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const int level = levels[i] - random_below(noise + 1);
        text_sink(file, &(uint8_t){(uint8_t)MAX(level, 0)}, 1);
    }
}

static void solve(struct picture *picture, int moves, maze_corners corners, bool smooths) {
    maze_search_free(picture->search);
    picture->search = new_search("ping", moves, corners);
    maze_search_set_smooth(picture->search, smooths);
    assert_ok(maze_solve_between(picture->search, picture->maze, picture->start, &picture->goal, 1));
}

static maze *read_in_style(const struct model *model, struct style style) {
    const int side = side_of(style);
    struct text file = {0};
    text_add(&file, "P6 %d %d 255\n", side, side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const double dx = (x + 0.5 - side / 2.0) / style.cell;
            const double dy = (y + 0.5 - side / 2.0) / style.cell;
            const maze_point cell = {
                (int32_t)floor((double)CELLS / 2 + dx * cos(style.angle) + dy * sin(style.angle)),
                (int32_t)floor((double)CELLS / 2 - dx * sin(style.angle) + dy * cos(style.angle)), 0};
            add_pixel(&file, model_cost(model, cell) > 0 ? style.floor : style.wall, style.noise);
        }
    }
    maze *m = read_plainly(&file);
    free(file.bytes);
    return m;
}

/* The walls are read from a black and white copy, so that they do not depend on how colours are understood.
 */
static struct picture solved_picture(struct style style) {
    const struct model model = model_corridors(CELLS, CELLS, 0);
    struct picture picture = {read_in_style(&model, (struct style){style.cell, style.angle, BLACK, WHITE, 0}),
                              NULL, pixel_of_cell(style, 1), pixel_of_cell(style, CELLS - 2),
                              read_in_style(&model, style)};
    picture.maze->image = picture.colored->image;
    solve(&picture, 4, MAZE_CUT_NEVER, false);
    free(model.costs);
    return picture;
}

/* A black and white picture with a function for its walls. It is not yet solved. */
static struct picture picture_of(int side, bool (*is_wall)(int x, int y), maze_point start, maze_point goal) {
    struct text file = {0};
    text_add(&file, "P6 %d %d 255\n", side, side);
    for (int i = 0; i < side * side; i++)
        add_pixel(&file, is_wall(i % side, i / side) ? BLACK : WHITE, 0);
    const struct picture picture = {read_plainly(&file), NULL, start, goal, NULL};
    free(file.bytes);
    return picture;
}

static void picture_free(struct picture picture) {
    maze_search_free(picture.search);
    maze_free(picture.maze);
    maze_free(picture.colored);
}

/* What a format writes, read as a picture. */
static maze *drawn(const maze *m, const maze_search *search, const char *format, int scale) {
    struct text file = {0};
    maze_writer *writer = maze_writer_new();
    assert_ok(maze_writer_set_format(writer, format));
    assert_ok(maze_writer_set_scale(writer, scale));
    assert_ok(maze_write(writer, m, search, text_sink, &file));
    maze *again = read_plainly(&file);
    maze_writer_free(writer);
    free(file.bytes);
    return again;
}

/* As 0xRRGGBB. */
static uint32_t color_at(const maze *m, int32_t x, int32_t y) {
    if (m->image.is_white)
        return bit_at(m->image.is_white, grid_node_xy(&m->grid, x, y)) ? 0xffffff : 0;
    uint32_t color = 0;
    for (size_t channel = 0; channel < CHANNELS; channel++)
        color = color << 8 | m->image.planes[channel][y * m->grid.width + x];
    return color;
}

enum { LINE_BLUE = 0x3c8cff, START_GREEN = 0x14c83e, GOAL_RED = 0xff5034 };

static double distance_to_path(const struct result *result, const maze *m, struct vector at) {
    double least = (double)INFINITY;
    for (struct path_walk walk = walk_of(&result->path, result->problem.space); walk_next(&walk);)
        least = fmin(least, vector_distance(at, centre_of_cell(&m->grid, walk.node)));
    return least;
}

struct line_facts {
    double room, least_clearance, farthest_from_path;
};

/* Traces the line, and checks that it joins the ends and that no part of it is inside a wall. */
static struct line_facts check_line(const struct picture *picture) {
    const maze *m = picture->maze;
    const struct result *result = search_result(picture->search, m);
    maze_message error = {0};
    struct pool pool = {.error = &error};
    vector_list line = {0};
    struct line_facts facts = {midline_room(m, result), (double)INFINITY, 0};
    assert_true(midline_trace(&line, &pool, m, result, facts.room));
    assert_true(line.count >= 2);
    assert_near(vector_distance(line.items[0], centre_of_cell(&m->grid, result->path.start)), 0);
    assert_near(vector_distance(line.items[line.count - 1], centre_of_cell(&m->grid, result_goal(result))),
                0);
    for (size_t i = 1; i < line.count; i++) {
        for (int part = 0; part < 31; part++) {
            const struct vector at = vector_between(line.items[i - 1], line.items[i], part / 31.0);
            const bool is_on_edge = fabs(at.x - round(at.x)) < 1e-4 || fabs(at.y - round(at.y)) < 1e-4;
            assert_true(is_on_edge || is_drawn_open(m, grid_node_xy(&m->grid, (int32_t)at.x, (int32_t)at.y)));
        }
        facts.least_clearance = fmin(facts.least_clearance, nearest_wall(m, line.items[i], 1000).distance);
        facts.farthest_from_path = fmax(facts.farthest_from_path, distance_to_path(result, m, line.items[i]));
    }
    pool_release_all(&pool);
    return facts;
}

static bool is_speck(int x, int y) {
    return (x * 7919 + (int64_t)y * y * 104729 + x * y * 31) % 997 < (y < 100 ? 1 : 150);
}

TEST(the_nearest_wall_is_the_nearest_of_all) {
    enum { SIDE = 170 };
    seed_random(1);
    const struct picture picture = picture_of(SIDE, is_speck, (maze_point){0}, (maze_point){0});
    for (int round = 0; round < 200; round++) {
        const struct vector at = {random_below(SIDE * 10) / 10.0, random_below(SIDE * 10) / 10.0};
        const double reach = 1 + random_below(SIDE);
        double least = reach;
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                if (is_speck(x, y))
                    least = fmin(least, hypot(fmax(fabs(at.x - x - 0.5) - 0.5, 0),
                                              fmax(fabs(at.y - y - 0.5) - 0.5, 0)));
        assert_true(fabs(nearest_wall(picture.maze, at, reach).distance - least) < 1e-9);
    }
    picture_free(picture);
}

TEST(the_line_keeps_to_the_middle_at_any_angle_and_with_any_moves) {
    seed_random(2);
    for (int round = 0; round < 24; round++) {
        const int cell = round == 0 ? 70 : 8 + random_below(20);
        struct picture picture = solved_picture((struct style){cell, round % 4 * 0.26, BLACK, WHITE, 0});
        if (round % 3)
            solve(&picture, 8, round % 2 ? MAZE_CUT_NEVER : MAZE_CUT_ONE, round % 6 == 5);
        const struct line_facts facts = check_line(&picture);
        if (fabs(facts.room - cell / 2.0) > 1 + cell / 20.0 || facts.least_clearance < 0.4 * cell - 1)
            fail_msg("round %d: passages of %d have room %g and clearance %g", round, cell, facts.room,
                     facts.least_clearance);
        picture_free(picture);
    }
}

TEST(the_line_threads_specks_without_crossing_one) {
    struct picture picture = picture_of(170, is_speck, (maze_point){3, 2, 0}, (maze_point){160, 161, 0});
    for (int round = 0; round < 3; round++) {
        solve(&picture, round ? 8 : 4, round == 1 ? MAZE_CUT_BOTH : MAZE_CUT_NEVER, round == 2);
        check_line(&picture);
    }
    picture_free(picture);
}

static bool is_block(int x, int y) {
    return x > 120 && x < 180 && y > 100 && y < 220;
}

TEST(on_open_ground_the_line_stays_by_the_path) {
    struct picture picture = picture_of(300, is_block, (maze_point){10, 150, 0}, (maze_point){290, 160, 0});
    for (int smooths = 0; smooths < 2; smooths++) {
        solve(&picture, 8, MAZE_CUT_NEVER, smooths);
        const struct line_facts facts = check_line(&picture);
        assert_true(facts.farthest_from_path < 6 && facts.least_clearance > 2);
    }
    picture_free(picture);
}

/* Noise decides between a palette, a thorough search for repeats and the quick way. */
TEST(the_picture_is_unchanged_away_from_the_line) {
    seed_random(3);
    for (int round = 0; round < 6; round++) {
        const int scale = round < 3 ? 1 : 4;
        const struct style style = {12, 0.2, {90, 50, 20}, {250, 240, 200}, round % 3 * 10};
        const struct picture picture = solved_picture(style);
        const maze *m = picture.maze;
        maze *again = drawn(m, picture.search, "png", scale);
        assert_int_equal(again->grid.width, scale * m->grid.width);
        int blue = 0;
        for (int32_t y = 0; y < again->grid.height; y++) {
            for (int32_t x = 0; x < again->grid.width; x++) {
                if (color_at(again, x, y) == color_at(m, x / scale, y / scale))
                    continue;
                blue += color_at(again, x, y) == LINE_BLUE;
                assert_true(is_drawn_open(m, grid_node_xy(&m->grid, x / scale, y / scale)));
                const struct vector at = {(double)x / scale, (double)y / scale};
                assert_true(x % scale || y % scale ||
                            distance_to_path(search_result(picture.search, m), m, at) < 1.2 * style.cell);
            }
        }
        assert_true(blue > maze_search_cost(picture.search) * scale * scale);
        assert_int_equal(color_at(again, picture.start.x * scale, picture.start.y * scale), START_GREEN);
        maze_free(again);
        picture_free(picture);
    }
}

TEST(black_and_white_reads_back_with_the_same_walls) {
    seed_random(4);
    for (int round = 0; round < 16; round++) {
        const bool is_inverted = round % 4 == 3;
        const int scale = 1 + round % 3;
        const struct picture picture = solved_picture((struct style){
            1 + round, round > 4 ? round : 0, is_inverted ? WHITE : BLACK, is_inverted ? BLACK : WHITE, 0});
        const maze *m = picture.maze;
        maze *again = drawn(m, picture.search, "png", scale);
        for (int32_t y = 0; y < again->grid.height; y++)
            for (int32_t x = 0; x < again->grid.width; x++)
                assert_int_equal(is_drawn_open(again, grid_node_xy(&again->grid, x, y)),
                                 color_at(m, x / scale, y / scale) != 0);
        maze_free(again);
        picture_free(picture);
    }
}

TEST(narrow_passages_show_the_exact_path) {
    seed_random(5);
    for (int round = 0; round < 8; round++) {
        const struct rgb wall = round & 2 ? BLACK : (struct rgb){60, 30, 30};
        struct picture picture = solved_picture((struct style){1 + round % 2, 0, wall, WHITE, 0});
        solve(&picture, round & 4 ? 8 : 4, MAZE_CUT_NEVER, false);
        const maze *m = picture.maze;
        maze *again = drawn(m, picture.search, "png", 0);
        for (int32_t y = 0; y < m->grid.height; y++) {
            for (int32_t x = 0; x < m->grid.width; x++) {
                const bool is_on_path = distance_to_path(search_result(picture.search, m), m,
                                                         (struct vector){x + 0.5, y + 0.5}) == 0;
                const uint32_t end = same_point((maze_point){x, y, 0}, picture.goal) ? GOAL_RED : LINE_BLUE;
                const uint32_t ink = same_point((maze_point){x, y, 0}, picture.start) ? START_GREEN : end;
                assert_int_equal(color_at(again, x, y), is_on_path ? ink : color_at(m, x, y));
            }
        }
        maze_free(again);
        picture_free(picture);
    }
}

TEST(the_line_has_a_colour_that_the_picture_lacks) {
    static const struct {
        struct rgb wall, floor;
        uint32_t line, start, goal;
    } cases[] = {
        {{0, 0, 0}, {255, 255, 255}, LINE_BLUE, START_GREEN, GOAL_RED},
        {{20, 40, 160}, {255, 255, 255}, GOAL_RED, START_GREEN, GOAL_RED},
        {{30, 120, 30}, {230, 220, 200}, LINE_BLUE, LINE_BLUE, GOAL_RED},
        {{255, 255, 255}, {30, 30, 30}, 0xff3c32, 0x00c832, 0xff3c32},
        {{255, 110, 90}, {0, 0, 0}, 0x00a0ff, 0x00c832, 0x00a0ff},
    };
    seed_random(6);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct picture picture =
            solved_picture((struct style){10, 0, cases[i].wall, cases[i].floor, 0});
        maze *again = drawn(picture.maze, picture.search, "png", 0);
        bool has_line = false;
        for (int32_t x = 0; x < again->grid.width; x++)
            has_line |= color_at(again, x, again->grid.height / 2) == cases[i].line;
        assert_true(has_line);
        assert_int_equal(color_at(again, picture.start.x, picture.start.y), cases[i].start);
        assert_int_equal(color_at(again, picture.goal.x, picture.goal.y), cases[i].goal);
        maze_free(again);
        picture_free(picture);
    }
}

TEST(a_marked_end_keeps_its_colour) {
    seed_random(7);
    const struct picture picture = solved_picture((struct style){10, 0, {40, 0, 0}, WHITE, 0});
    const maze *m = picture.maze;
    m->image.planes[BLUE][picture.start.y * m->grid.width + picture.start.x] = 0;
    m->image.planes[GREEN][picture.goal.y * m->grid.width + picture.goal.x] = 0;
    maze *again = drawn(m, picture.search, "png", 0);
    assert_int_equal(color_at(again, picture.start.x, picture.start.y), 0xffff00);
    assert_int_equal(color_at(again, picture.goal.x, picture.goal.y), 0xff00ff);
    maze_free(again);
    picture_free(picture);
}

static bool is_fence(int x, int y) {
    return y >= 0 && x == 100;
}

TEST(with_no_path_only_the_ends_are_marked) {
    struct picture picture = picture_of(200, is_fence, (maze_point){20, 30, 0}, (maze_point){180, 170, 0});
    solve(&picture, 4, MAZE_CUT_NEVER, false);
    maze *again = drawn(picture.maze, picture.search, "png", 0);
    for (int32_t y = 0; y < 200; y++)
        for (int32_t x = 0; x < 200; x++)
            assert_true(color_at(again, x, y) == color_at(picture.maze, x, y) || hypot(x - 20, y - 30) < 5 ||
                        hypot(x - 180, y - 170) < 5);
    assert_int_equal(color_at(again, 20, 30), START_GREEN);
    assert_int_equal(color_at(again, 180, 170), GOAL_RED);
    maze_free(again);
    picture_free(picture);
}

TEST(the_reading_shows_each_thing_in_its_own_colour) {
    struct text file = text_of_file(SOURCE_DIR "/mazes/picture.png");
    maze *m = read_bytes(NULL, file.bytes, file.size);
    const maze_point start = point_of_node(m, m->start);
    const maze_point goal = point_of_node(m, m->goals.items[0]);
    assert_true(LIST_PUSH(&m->pool, &m->openings, m->start) &&
                LIST_PUSH(&m->pool, &m->marks, grid_node_xy(&m->grid, 200, 100)));
    maze *again = drawn(m, NULL, "reading", 0);
    const uint32_t colors[] = {
        color_at(again, start.x, start.y),
        color_at(again, goal.x, goal.y),
        color_at(again, start.x, start.y + 5),  /* the gap around the start */
        color_at(again, 200, 100),              /* the mark */
        color_at(again, 1, 1),                  /* the margin */
        color_at(again, start.x, start.y + 14), /* floor */
        color_at(again, 200, start.y),          /* wall */
    };
    const uint32_t expected[] = {START_GREEN, GOAL_RED, LINE_BLUE, 0x961ec8, 0xfff0b0, 0xffffff, 0x1a1a29};
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        assert_int_equal(colors[i], expected[i]);
    maze_free(again);
    maze_free(m);
    free(file.bytes);
}

TEST(the_reading_needs_no_ends_and_no_picture) {
    put_file("closed", "#####\n#...#\n#####\n");
    expect("mazesolve -f reading --scale=1 closed | mazesolve -f tiles", 0, "#####\n#...#\n#####\n", "");
    expect("mazesolve -f reading -s 1,1 -g 0,0 closed | head -c4 | tail -c3", 0, "PNG", "");
    expect("mazesolve -f reading --out-dir=out mazes/box.txt mazes/circle.png mazes/robot/map.yaml; ls out",
           0, "box.png\ncircle.png\nmap.png\n", "");
    expect("mazesolve -f reading --heatmap mazes/box.txt", 2, "",
           "--heatmap does not go with the reading format");
    expect("printf 'S.\\n..\\n\\n..\\n.E\\n' | mazesolve --input=floors -f reading", 2, "",
           "a maze of one floor");
}

RUN_TESTS(T(the_nearest_wall_is_the_nearest_of_all),
          T(the_line_keeps_to_the_middle_at_any_angle_and_with_any_moves),
          T(the_line_threads_specks_without_crossing_one), T(on_open_ground_the_line_stays_by_the_path),
          T(the_picture_is_unchanged_away_from_the_line), T(black_and_white_reads_back_with_the_same_walls),
          T(narrow_passages_show_the_exact_path), T(the_line_has_a_colour_that_the_picture_lacks),
          T(a_marked_end_keeps_its_colour), T(with_no_path_only_the_ends_are_marked),
          T(the_reading_shows_each_thing_in_its_own_colour), S(the_reading_needs_no_ends_and_no_picture))
