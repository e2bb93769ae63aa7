/* Pictures of mazes whose answers are known, because the tests drew them. */
#include "support/artwork.h"
#include "support/model.h"
#include "support/png.h"
#include "support/shell.h"

static const uint8_t *pixel_at(const struct artwork *art, maze_point at) {
    const size_t from_end = (size_t)(art->height - at.y) * (size_t)art->width - (size_t)at.x;
    return (const uint8_t *)art->file.bytes + art->file.size - 3 * from_end;
}

static void expect_color(const struct artwork *art, maze_point at, uint32_t color) {
    const uint8_t expected[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
    assert_memory_equal(pixel_at(art, at), expected, sizeof expected);
}

TEST(the_plain_artwork_has_the_true_route_and_no_outside) {
    for (int round = 0; round < 36; round++) {
        const struct artwork_style style = {(uint64_t)round,
                                            (enum layout_shape)(round % 6),
                                            (enum layout_ends)(round / 6 % 3),
                                            .cells = 8,
                                            .cell = 9,
                                            .wall = round < 18 ? 0.5 : 3,
                                            .angle = 11 * round};
        const struct artwork plain = artwork_draw_plain(style);
        struct model model = model_new(plain.width, plain.height);
        for (int i = 0; i < plain.width * plain.height; i++)
            model.costs[i] = *pixel_at(&plain, (maze_point){i % plain.width, i / plain.width, 0}) == 255;
        model.start = plain.start;
        model.goals[model.goal_count++] = plain.goal;
        assert_near(model_best_cost(&model), artwork_true_cost(style));
        expect_color(&plain, (maze_point){0, 0, 0}, 0);
        free(model.costs);
        free(plain.file.bytes);
    }
}

TEST(artwork_has_its_extras_where_they_belong) {
    const struct artwork_style style = {.floor_color = 0xf0e0c0,
                                        .wall_color = 0x203040,
                                        .frame = 4,
                                        .banner = 10,
                                        .caption = 12,
                                        .has_dots = true,
                                        .dot_colors = {0x0000ff, 0xff00ff}};
    const struct artwork art = artwork_draw(style);
    assert_int_equal(art.width, 12 * 16 + 2 + 2 * (32 + 4));
    assert_int_equal(art.height, art.width + 10 + 2 * 12);
    expect_color(&art, art.start, style.dot_colors[0]);
    expect_color(&art, art.goal, style.dot_colors[1]);
    expect_color(&art, (maze_point){3, 50, 0}, style.wall_color);
    expect_color(&art, (maze_point){4, 50, 0}, style.floor_color);
    free(art.file.bytes);
}

enum verdict { RIGHT, ASKED, WRONG };

static double apart(maze_point a, maze_point b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static double cell_of(struct artwork_style style) {
    return style.cell > 0 ? style.cell : 16;
}

/* The ends may be found in either order. Walls that are read a pixel thinner or thicker change every bend. */
static enum verdict judge(const maze *m, const struct artwork *art, struct artwork_style style) {
    maze_search *search = new_search("auto", 4, MAZE_CUT_NEVER);
    enum verdict verdict = maze_warning(m, 0) || maze_solve(search, m) != MAZE_OK ? ASKED : WRONG;
    if (verdict == WRONG && maze_search_outcome(search) == MAZE_SOLVED) {
        const size_t last = maze_search_path(search, NULL, 0) - 1;
        maze_point *path = allocate(last + 1, sizeof *path);
        maze_search_path(search, path, last + 1);
        const double miss = fmin(fmax(apart(path[0], art->start), apart(path[last], art->goal)),
                                 fmax(apart(path[last], art->start), apart(path[0], art->goal)));
        const double cost = artwork_true_cost(style);
        if (miss <= 2 * cell_of(style) && fabs(maze_search_cost(search) - cost) <= 0.12 * cost + 2 * miss)
            verdict = RIGHT;
        free(path);
    }
    maze_search_free(search);
    return verdict;
}

/* `filter` is NULL, or a command that turns a.ppm into b. */
static enum verdict verdict_on(struct artwork_style style, const char *filter) {
    struct artwork art = artwork_draw(style);
    if (filter) {
        artwork_save(&art, "a.ppm");
        expect(filter, 0, "", "");
        free(art.file.bytes);
        art.file = text_of_file("b");
    }
    maze *m = read_bytes(NULL, art.file.bytes, art.file.size);
    const enum verdict verdict = judge(m, &art, style);
    maze_free(m);
    free(art.file.bytes);
    return verdict;
}

/* Draws every shape at several angles in this style. A few may be asked about, but none may be wrong. */
static void expect_style_read(struct artwork_style style, const char *filter) {
    enum { ROUNDS = 12, MOST_ASKED = 1 };
    int asked = 0;
    for (int round = 0; round < ROUNDS; round++) {
        style.seed++;
        style.shape = (enum layout_shape)(round % 6);
        style.angle = round < 6 ? 0 : 13 * (round - 5.8);
        const enum verdict verdict = verdict_on(style, filter);
        asked += verdict == ASKED;
        if (verdict == WRONG || asked > MOST_ASKED)
            fail_msg("round %d is %s", round, verdict == WRONG ? "wrong" : "asked about too");
    }
}

TEST(an_outline_may_have_any_shape_and_angle) {
    expect_style_read((struct artwork_style){0}, NULL);
    expect_style_read((struct artwork_style){100, .wall = 5, .margin = -1}, NULL);
}

TEST(walls_may_be_pale_coloured_or_light) {
    static const uint32_t colors[][2] = {
        {0xb8b8b8, 0xffffff},      {0xf0d020, 0xffffff},      {0x206020, 0xe8d8a0},
        {0xffffff, ARTWORK_BLACK}, {0x2020ff, ARTWORK_BLACK}, {0xf0f0f0, 0x305090},
        {0xc8c8ff, 0xffffc8},      {0xdc0000, 0x0000c8},      {0xffffff, 0x3c8cff}};
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        expect_style_read(
            (struct artwork_style){20 * i, .wall_color = colors[i][0], .floor_color = colors[i][1]}, NULL);
}

TEST(a_shrunken_maze_does_not_leak) {
    expect_style_read((struct artwork_style){200, .cell = 9, .wall = 0.7}, NULL);
}

TEST(a_photo_may_be_noisy_and_unevenly_lit) {
    expect_style_read((struct artwork_style){300, .wall = 3, .dimmest = 0.35, .noise = 8}, NULL);
    expect_style_read((struct artwork_style){320, .dimmest = 0.45, .is_vignette = true, .noise = 4}, NULL);
}

TEST(frames_captions_and_banners_are_no_part_of_the_maze) {
    expect_style_read((struct artwork_style){400, .frame = 1}, NULL);
    expect_style_read((struct artwork_style){420, .frame = 9, .frame_inset = 4, .caption = 12}, NULL);
    expect_style_read((struct artwork_style){440, .caption = 20, .banner = 25, .has_arrows = true}, NULL);
}

TEST(a_compressed_picture_reads_as_its_original) {
    need_picture_tools();
    expect_style_read((struct artwork_style){500, .wall = 1.5}, "cjpeg -quality 40 a.ppm >b");
    expect_style_read((struct artwork_style){520, .wall_color = 0x2030c0, .has_dots = true, .frame = 2},
                      "cjpeg -quality 70 -progressive a.ppm >b");
}

TEST(dots_are_the_ends_in_any_two_colours) {
    expect_style_read((struct artwork_style){600, .ends = LAYOUT_NO_GAPS, .has_dots = true}, NULL);
    expect_style_read((struct artwork_style){620, .ends = LAYOUT_NO_GAPS, .has_dots = true,
                                             .dot_colors = {0x2040ff, 0xff9000}},
                      NULL);
    expect_style_read((struct artwork_style){620, .has_dots = true, .dot_colors = {0x2040ff, 0xe00000},
                                             .dot_places = {{0.1, 0.8}, {0.85, 0.8}}},
                      NULL);
    expect_style_read((struct artwork_style){640, .ends = LAYOUT_NO_GAPS, .has_dots = true,
                                             .wall_color = 0xffffff, .floor_color = ARTWORK_BLACK},
                      NULL);
    expect_style_read((struct artwork_style){660, .ends = LAYOUT_NO_GAPS, .cell = 22, .has_dots = true,
                                             .dot_colors = {ARTWORK_BLACK, ARTWORK_BLACK}},
                      NULL);
}

TEST(one_gap_leads_to_the_room_at_the_centre) {
    for (int round = 0; round < 8; round++)
        assert_int_equal(verdict_on((struct artwork_style){(uint64_t)round, LAYOUT_CIRCLE,
                                                           LAYOUT_GAP_AND_CENTRE, 14, .angle = 17 * round},
                                    NULL),
                         RIGHT);
}

static struct artwork put_artwork(struct artwork_style style) {
    struct artwork art = artwork_draw(style);
    artwork_save(&art, "a.ppm");
    free(art.file.bytes);
    art.file = (struct text){0};
    return art;
}

TEST(a_refusal_lists_what_was_seen) {
    const struct artwork art =
        put_artwork((struct artwork_style){7, .ends = LAYOUT_GAP_AND_CENTRE, .cells = 11, .angle = 3});
    expect("mazesolve a.ppm", 2, "", "no start or goal is clear: the outline has 1 gap, at ");
    expect("mazesolve a.ppm", 2, "", ", or --goal=centre");
    maze_reader *reader = maze_reader_new();
    maze *m = NULL;
    assert_ok(maze_reader_add_goal(reader, "centre"));
    assert_ok(maze_read_file(reader, "a.ppm", &m));
    assert_int_equal(
        judge(m, &art, (struct artwork_style){7, .ends = LAYOUT_GAP_AND_CENTRE, .cells = 11, .angle = 3}),
        RIGHT);
    maze_free(m);
    maze_reader_free(reader);
    put_artwork((struct artwork_style){7, .ends = LAYOUT_NO_GAPS, .angle = 3});
    expect("mazesolve a.ppm", 2, "", "the outline has no gap; give --start=X,Y and --goal=X,Y");
}

static maze *read_between(const struct artwork *art, maze_point start, maze_point goal) {
    maze_reader *reader = maze_reader_new();
    char text[32];
    snprintf(text, sizeof text, "%d,%d", start.x, start.y);
    assert_ok(maze_reader_set_start(reader, text));
    snprintf(text, sizeof text, "%d,%d", goal.x, goal.y);
    assert_ok(maze_reader_add_goal(reader, text));
    maze *m = read_bytes(reader, art->file.bytes, art->file.size);
    maze_reader_free(reader);
    return m;
}

/* A point in the margin near a gap, but in line with it neither across nor down. */
static maze_point beyond(const struct artwork *art, maze_point gap) {
    const double away = atan2(gap.y - art->height / 2.0, gap.x - art->width / 2.0) + 0.2;
    const double radius = hypot(gap.y - art->height / 2.0, gap.x - art->width / 2.0) + 20;
    return (maze_point){art->width / 2 + (int32_t)(radius * cos(away)),
                        art->height / 2 + (int32_t)(radius * sin(away)), 0};
}

TEST(ends_in_the_margin_go_in_by_their_gaps) {
    for (int round = 0; round < 8; round++) {
        const struct artwork_style style = {(uint64_t)round, round % 2 ? LAYOUT_CIRCLE : LAYOUT_SQUARE,
                                            .cells = 16,     .cell = 12,
                                            .margin = 70,    .frame = round >= 4};
        const struct artwork art = artwork_draw(style);
        maze *m = read_between(&art, beyond(&art, art.start), beyond(&art, art.goal));
        assert_null(maze_warning(m, 0));
        assert_in_range(cost_of_maze(m), 0.9 * artwork_true_cost(style),
                        1.1 * artwork_true_cost(style) + 160);
        maze_free(m);
        m = read_between(&art, beyond(&art, art.start), beyond(&art, beyond(&art, art.start)));
        maze_search *search = maze_search_new();
        assert_int_equal(maze_solve(search, m), MAZE_BAD_INPUT);
        assert_contains(maze_message_text(maze_search_error(search)), "no gap of its own");
        assert_int_equal(maze_solve_between(search, m, art.start, &art.goal, 1), MAZE_BAD_INPUT);
        maze_search_free(search);
        maze_free(m);
        free(art.file.bytes);
    }
}

/* The outer wall covers the pixels from 32 to 37, and the floor of the first cell begins at 38. */
TEST(a_point_just_in_a_wall_moves_to_the_floor) {
    put_artwork((struct artwork_style){3, .wall = 6, .ends = LAYOUT_NO_GAPS});
    expect("mazesolve -f cost -s 36,42 -g 42,42 a.ppm", 0, "4\n",
           "warning: the start 36,42 is in a wall, so 38,42 is taken");
    expect("mazesolve -f cost -s 42,42 -g 36,42 a.ppm", 0, "4\n", "warning: the goal 36,42 is in a wall");
    expect("mazesolve -f json --nearest -s 42,42 -g 36,42 a.ppm | grep -o 'status[^,]*'", 0,
           "status\":\"partial\"\n", "in a wall");
    put_artwork((struct artwork_style){3, .cell = 24, .wall = 14, .margin = -1, .ends = LAYOUT_NO_GAPS});
    expect("mazesolve -s 2,2 -g 18,18 a.ppm", 2, "", "the start 2,2 is in a wall");
}

TEST(every_stage_is_explained) {
    put_artwork((struct artwork_style){1, .wall_color = 0xc0c0c0, .frame = 3, .has_dots = true, .angle = 5});
    expect("mazesolve -q --explain a.ppm 2>&1 | cut -d: -f3 | xargs", 0,
           "dialect wall marks passages outline margin size start goal\n", "");
    expect("mazesolve -q --explain a.ppm", 0, "", "within a frame or the like, with 2 gaps, at ");
}

/* A comb of 12 passages with a gap at each end. Pixels of one tooth, from `top` to `bottom`, have this level.
 */
static void put_flawed_comb(int top, int bottom, int level) {
    enum { PITCH = 20, SIDE = 12 * PITCH + 2 };
    struct text file = {0};
    text_add(&file, "P2 %d %d 255\n", SIDE, SIDE);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const bool is_rim =
                y >= SIDE - 2 || (y < 2 && x >= PITCH && x < SIDE - PITCH) || x < 2 || x >= SIDE - 2;
            const bool is_tooth = x % PITCH < 2 && (x / PITCH % 2 ? y < SIDE - PITCH : y >= PITCH);
            const bool is_flaw = x / 2 == 5 * PITCH / 2 && y >= top && y <= bottom;
            text_add(&file, "%d\n", is_flaw ? level : is_rim || is_tooth ? 10 * (y % 2) : 255);
        }
    }
    put_file("a.pgm", file.bytes);
    free(file.bytes);
}

TEST(a_leak_is_refused_with_the_options_that_close_it) {
    put_flawed_comb(30, 45, 0);
    expect("mazesolve -f cost a.pgm | tee whole | wc -c", 0, "5\n", "");
    put_flawed_comb(30, 45, 190);
    expect(
        "mazesolve -f cost a.pgm | cmp whole - && ! mazesolve -f cost --threshold=0.5 a.pgm | cmp -s whole -",
        0, "", "");
    put_flawed_comb(30, 31, 255);
    expect("mazesolve -f cost a.pgm", 2, "", "error: a faint or broken line");
    expect("off=$(($(advised -f cost a.pgm) - $(cat whole))); test $off -ge 0 -a $off -le 150", 0, "", "");
    expect("mazesolve -f cost --threshold=0.5 a.pgm | cmp -s whole -", 1, "",
           "warning: the route slips through");
}

TEST(a_dot_over_a_wall_does_not_open_it) {
    need_picture_tools();
    put_flawed_comb(0, 0, 0);
    expect("put_dots 50; mazesolve -f cost a.ppm >clear", 0, "", "");
    expect("put_dots 45; mazesolve -f cost a.ppm", 2, "", "error: a faint or broken line");
    expect("test $(advised -f cost --nearest a.ppm) -gt $(($(cat clear) - 10))", 0, "", "");
}

/* Overlapping rooms with doors, which have an outline with gaps in it as a maze does. */
TEST(a_floor_plan_is_open_ground) {
    seed_random(9);
    for (int round = 0; round < 40; round++) {
        struct model model = model_noise(90, 70, 0, 1);
        for (int room = 0; room < 3; room++) {
            const int left = 4 + random_below(30);
            const int top = 4 + random_below(20);
            const int right = left + 20 + random_below(30);
            const int bottom = top + 15 + random_below(25);
            for (int y = top; y <= bottom; y++)
                for (int x = left; x <= right; x++)
                    if ((x == left || x == right || y == top || y == bottom) &&
                        (y != top || abs(x - left - 9) > 2))
                        model.costs[y * model.width + x] = 0;
        }
        model.start = (maze_point){1, 2, 0};
        model.goals[0] = (maze_point){88, 68, 0};
        model.goal_count = 1;
        const struct artwork art = {.file = png_of(&model, (struct png_style){0, 8, false, 0})};
        maze *m = read_between(&art, model.start, model.goals[0]);
        assert_null(maze_warning(m, 0));
        assert_near(cost_of_maze(m), model_best_cost(&model));
        maze_free(m);
        free(art.file.bytes);
        free(model.costs);
    }
}

/* Saves a comb in a margin, whose walls have two dark levels. Its first passage has an obstacle of 3x3 pixels
 * round 30,60, and a patch of the margin's level round 30,100. */
static void put_robot_map(int free_level, int margin_level) {
    enum { PITCH = 30, MARGIN = 15, SIDE = 8 * PITCH + 2 };
    struct text file = {0};
    text_add(&file, "P2 %d %d 255\n", SIDE + 2 * MARGIN, SIDE + 2 * MARGIN);
    for (int y = -MARGIN; y < SIDE + MARGIN; y++) {
        for (int x = -MARGIN; x < SIDE + MARGIN; x++) {
            const bool is_unknown =
                MIN(x, y) < 0 || MAX(x, y) >= SIDE || (abs(x - 15) < 5 && abs(y - 85) < 5);
            const bool is_rim = MIN(x, y) < 2 || MAX(x, y) >= SIDE - 2;
            const bool is_tooth = x % PITCH < 2 && (x / PITCH % 2 ? y < SIDE - PITCH : y >= PITCH);
            const bool is_wall = is_rim || is_tooth || (abs(x - 15) < 2 && abs(y - 45) < 2);
            text_add(&file, "%d\n", is_unknown ? margin_level : is_wall ? 40 * (y % 2) : free_level);
        }
    }
    put_file("a.pgm", file.bytes);
    free(file.bytes);
}

TEST(an_occupancy_grid_keeps_its_small_obstacles_and_its_unknown_space) {
    put_robot_map(254, 205);
    expect("mazesolve -f cost -s 30,50 -g 30,70 a.pgm", 0, "24\n", "");
    expect("mazesolve -f cost -s 30,90 -g 30,110 a.pgm", 0, "30\n", "");
    expect("mazesolve -f cost -s 30,90 -g 30,110 --unknown=open a.pgm", 0, "20\n", "");
    put_robot_map(255, 255);
    expect("mazesolve -f cost -s 30,50 -g 30,70 a.pgm 2>err", 0, "24\n", "");
}

/* Saves a crisp comb of 12 passages, each 18 pixels wide. Teeth from `first_pale` to `last_pale` are grey. It
 * has a green dot at 50,120 and a red one at 190,120, or gaps if their radius is 0. */
static void put_crisp_comb(int first_pale, int last_pale, double radius, double rim) {
    enum { PITCH = 20, SIDE = 12 * PITCH + 2 };
    struct text file = {0};
    text_add(&file, "P3 %d %d 255\n", SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE;
        const bool is_gap = radius <= 0 && y < 2 && (x < PITCH || x >= SIDE - PITCH);
        const bool is_border = x < 2 || MAX(x, y) >= SIDE - 2 || (y < 2 && !is_gap);
        const bool is_tooth = x % PITCH < 2 && (x / PITCH % 2 ? y < SIDE - PITCH : y >= PITCH);
        const int tooth = x / PITCH >= first_pale && x / PITCH <= last_pale ? 0xa0a0a0 : 0;
        const double from_dot = hypot(x - (x < SIDE / 2 ? 50.5 : 190.5), y - 120.5);
        int color = is_border ? 0 : is_tooth ? tooth : 0xffffff;
        if (from_dot < radius)
            color = from_dot >= radius - rim ? 0 : x < SIDE / 2 ? 0x00c000 : 0xff0000;
        text_add(&file, "%d %d %d\n", color >> 16, color >> 8 & 255, color & 255);
    }
    put_file("a.ppm", file.bytes);
    free(file.bytes);
}

TEST(pale_walls_within_a_black_border_are_walls) {
    put_crisp_comb(0, 0, 0, 0);
    expect("mazesolve -f cost a.ppm >whole", 0, "", "");
    put_crisp_comb(1, 11, 0, 0);
    expect("mazesolve -f cost a.ppm | cmp whole -", 0, "", "");
    put_crisp_comb(4, 5, 0, 0);
    expect("mazesolve -f cost a.ppm", 2, "", "error: the route crosses pale lines");
    expect("advised -f cost a.ppm | cmp whole -", 0, "", "");
    expect("mazesolve -f cost --threshold=0.5 a.ppm | cmp -s whole -", 1, "", "");
}

TEST(a_dot_may_have_a_rim_or_be_wide) {
    put_crisp_comb(0, 0, 6, 0);
    expect("mazesolve -f cost a.ppm >clear", 0, "", "");
    for (int rim = 1; rim <= 2; rim++) {
        put_crisp_comb(0, 0, 9, rim);
        expect("off=$(($(mazesolve -f cost a.ppm) - $(cat clear))); test ${off#-} -le 4", 0, "", "");
    }
    put_crisp_comb(0, 0, 15, 0);
    expect("mazesolve -f cost a.ppm", 2, "", "error: the dot at an end is wider than the passages");
    expect("advised -f cost a.ppm >b", 0, "", "warning: the dot at an end");
}

TEST(ends_are_named_as_people_see_them) {
    put_crisp_comb(0, 0, 6, 0);
    expect("mazesolve -f path -s Red -g GREEN a.ppm | sed -n '1p;$p' | xargs", 0, "190,120 50,120\n", "");
    put_artwork((struct artwork_style){660, .cell = 22, .has_dots = true,
                                       .dot_colors = {0x00a000, ARTWORK_BLACK}, .ends = LAYOUT_NO_GAPS});
    expect("mazesolve -q --explain -s green -g black a.ppm", 0, "", "(the mark of that colour)");
}

TEST(a_refused_picture_can_be_looked_at_but_not_converted) {
    put_flawed_comb(30, 31, 255);
    expect("mazesolve --explain --format=reading -o seen.png a.pgm && head -c4 seen.png | tail -c3", 0, "PNG",
           "doubt: a faint or broken line");
    expect("mazesolve -f tiles a.pgm", 2, "", "error: a faint or broken line");
    expect("mazesolve --analyze a.pgm", 2, "", "error: a faint or broken line");
    expect("echo 10,30 30,30 >queries; mazesolve -q --queries=queries a.pgm", 2, "",
           "a faint or broken line");
}

TEST(a_leftover_mark_is_refused_until_the_ends_are_given) {
    need_picture_tools();
    put_crisp_comb(0, 0, 0, 0);
    expect("mazesolve -f cost a.ppm >whole", 0, "", "");
    expect("convert a.ppm +antialias -fill gold -draw 'circle 50,120 53,120' a.png", 0, "", "");
    expect("mazesolve -f cost a.png", 2, "",
           "the ends are not clear: there is a coloured mark at 50,120, a gap");
    expect("advised -f cost a.png | cmp whole -", 0, "", "");
    expect("mazesolve -f tiles a.png | grep -c '[SE]'", 1, "0\n", "");
}

RUN_TESTS(S(a_dot_may_have_a_rim_or_be_wide), S(pale_walls_within_a_black_border_are_walls),
          S(ends_are_named_as_people_see_them), S(a_refused_picture_can_be_looked_at_but_not_converted),
          S(a_leftover_mark_is_refused_until_the_ends_are_given),
          S(an_occupancy_grid_keeps_its_small_obstacles_and_its_unknown_space),
          T(the_plain_artwork_has_the_true_route_and_no_outside), T(artwork_has_its_extras_where_they_belong),
          T(an_outline_may_have_any_shape_and_angle), T(walls_may_be_pale_coloured_or_light),
          T(a_shrunken_maze_does_not_leak), T(a_photo_may_be_noisy_and_unevenly_lit),
          T(frames_captions_and_banners_are_no_part_of_the_maze),
          S(a_compressed_picture_reads_as_its_original), T(dots_are_the_ends_in_any_two_colours),
          T(one_gap_leads_to_the_room_at_the_centre), S(a_refusal_lists_what_was_seen),
          T(ends_in_the_margin_go_in_by_their_gaps), S(a_point_just_in_a_wall_moves_to_the_floor),
          S(every_stage_is_explained), S(a_leak_is_refused_with_the_options_that_close_it),
          S(a_dot_over_a_wall_does_not_open_it), T(a_floor_plan_is_open_ground))
