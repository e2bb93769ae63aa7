/* PNG and Netpbm. */
#include "codec/compress.h"
#include "read/ends/pipeline.h"
#include "support/png.h"
#include "support/shell.h"

static void expect_walls(const struct text *file, const struct model *model) {
    maze *m = read_bytes(NULL, file->bytes, file->size);
    assert_true(same_point(maze_size(m), (maze_point){model->width, model->height, 1}));
    for (int i = 0; i < model->width * model->height; i++)
        assert_near(maze_cell_cost(m, (maze_point){i % model->width, i / model->width, 0}), model->costs[i]);
    maze_free(m);
}

/* A wall all round leaves no margin. */
static struct model random_pixels(void) {
    const int width = 1 + random_below(random_below(8) ? 20 : 1200);
    struct model model = model_noise(width, 1 + random_below(20), 50, 1);
    for (int i = 0; i < model.width * model.height; i++)
        if (i < width || (i + 1) % width <= 1 || i >= width * (model.height - 1))
            model.costs[i] = 0;
    return model;
}

TEST(checksums_have_their_published_values) {
    struct crc_table table;
    crc_table_fill(&table);
    assert_int_equal(crc_extend(&table, CRC_OF_NOTHING, (const uint8_t *)"123456789", 9), 0xcbf43926);
    assert_int_equal(adler_extend(ADLER_OF_NOTHING, (const uint8_t *)"Wikipedia", 9), 0x11e60398);
}

TEST(every_kind_of_png_is_read) {
    static const int kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    seed_random(1);
    for (size_t round = 0; round < 20 * COUNT_OF(kinds); round++) {
        const struct model model = random_pixels();
        const int *kind = kinds[round % COUNT_OF(kinds)];
        const struct text file = png_of(&model, (struct png_style){kind[0], kind[1], random_below(2), 0});
        expect_walls(&file, &model);
        free(file.bytes);
        free(model.costs);
    }
}

TEST(every_kind_of_netpbm_is_read) {
    seed_random(2);
    for (int round = 0; round < 120; round++) {
        const struct model model = random_pixels();
        const int type = 1 + round % 6;
        const int white = (const int[]){1, 15, 255, 1000, 65535}[random_below(5)];
        struct text file = {0};
        text_add(&file, "P%d\n# a comment\n%d %d\n", type, model.width, model.height);
        if (type % 3 != 1)
            text_add(&file, "%d\n", white);
        for (int i = 0; i < model.width * model.height * (type % 3 ? 1 : 3); i++) {
            const int open = model.costs[type % 3 ? i : i / 3];
            const uint8_t bytes[] = {(uint8_t)(open * white >> 8), (uint8_t)(open * white)};
            if (type <= 3)
                text_add(&file, type == 1 ? "%d" : "%d ", type == 1 ? !open : open * white);
            else if (type > 4)
                text_sink(&file, bytes + (white < 256), white < 256 ? 1 : 2);
            else if (i % model.width % 8 == 0)
                text_sink(&file, open ? "" : "\x80", 1);
            else if (!open)
                ((uint8_t *)file.bytes)[file.size - 1] |= (uint8_t)(0x80 >> i % model.width % 8);
        }
        expect_walls(&file, &model);
        free(file.bytes);
        free(model.costs);
    }
}

TEST(a_damaged_png_is_never_accepted) {
    seed_random(3);
    const struct model model = model_corridors(9, 7, 0);
    struct text file = png_of(&model, (struct png_style){3, 2, true, 0});
    maze_reader *reader = maze_reader_new();
    maze *m = NULL;
    for (size_t i = 4; i < file.size; i++) {
        assert_int_equal(maze_read_bytes(reader, file.bytes, i, &m), MAZE_BAD_INPUT);
        file.bytes[i] ^= 4;
        assert_int_not_equal(maze_read_bytes(reader, file.bytes, file.size, &m), MAZE_OK);
        file.bytes[i] ^= 4;
    }
    free(file.bytes);
    file = png_of(&model, (struct png_style){0, 8, false, 1});
    expect_bytes_refused(reader, file.bytes, file.size, "more data than its size allows");
    free(file.bytes);
    file = png_of(&model, (struct png_style){0, 8, false, -1});
    expect_bytes_refused(reader, file.bytes, file.size, "cut short");
    free(file.bytes);
    maze_reader_free(reader);
    free(model.costs);
}

TEST(other_formats_are_named) {
    expect_refusal("\xff\xd8\xff\xe0", "damaged JPEG: the file is cut short");
    expect_refusal("GIF89a", "damaged GIF: the file is cut short");
    expect_refusal("RIFF1234WEBPVP8 ", "a WebP file; convert it");
    expect_refusal("P7\nWIDTH 4\n", "a PAM file; convert it");
    expect_refusal("<?xml version='1.0'?>\n<!-- a maze -->\n<svg\nwidth='9'>", "rsvg-convert");
    expect_refusal("<svg>", "an SVG file; convert it");
    maze_reader *reader = maze_reader_new();
    expect_bytes_refused(reader, "\0\0\0\030ftypheic", 12, "a HEIC file; convert it");
    expect_bytes_refused(reader, "II*\0\010", 5, "a TIFF file; convert it");
    maze_reader_free(reader);
    expect_refusal("%PDF-1.7\n", "pdftoppm");
    expect_refusal("P2 2 2 255 0 0 0", "cut short");
    expect_refusal("P2 1 1 7 8", "above the stated maximum");
}

TEST(a_picture_is_solved_between_its_gaps_and_not_round_the_outside) {
    enum { THICK = 5, MARGIN = 9 };
    struct model cells = model_new(7, 7);
    for (int i = 0; i < 49; i++)
        cells.costs[i] = "#.###.#"
                         "#.#.#.#"
                         "#.#.#.#"
                         "#.#.#.#"
                         "#.#.#.#"
                         "#.....#"
                         "#######"[i] == '.';
    cells.costs[3 + 7] = 0;
    struct model picture = model_new(7 * THICK + 2 * MARGIN, 7 * THICK + 3 * MARGIN);
    for (int i = 0; i < picture.width * picture.height; i++) {
        const int x = i % picture.width - MARGIN;
        const int y = i / picture.width - MARGIN;
        const bool in_caption = y > 7 * THICK + 4 && y < 7 * THICK + 10 && x % 3 == 0;
        picture.costs[i] = x < 0 || y < 0 || x >= 7 * THICK || y >= 7 * THICK
                               ? !in_caption
                               : model_cost(&cells, (maze_point){x / THICK, y / THICK, 0});
    }
    const struct text file = png_of(&picture, (struct png_style){2, 8, false, 0});
    maze *m = read_bytes(NULL, file.bytes, file.size);
    assert_null(maze_warning(m, 0));
    assert_near(cost_of_maze(m), 2 * 5 * THICK + 4 * THICK);
    maze_free(m);
    free(file.bytes);
    free(picture.costs);
    free(cells.costs);
}

/* Whether there are walls at or before a cell, and at or after it, along a row or a column. */
static bool is_between_walls(const struct grid *grid, maze_point at, int dx, int dy) {
    bool found[2] = {false, false};
    for (int sign = -1; sign <= 1; sign += 2)
        for (maze_point p = at; grid_contains(grid, p); p.x += sign * dx, p.y += sign * dy)
            found[sign > 0] |= !grid_is_open(grid, grid_node(grid, p));
    return found[0] && found[1];
}

static bool sees_the_edge(const struct grid *grid, maze_point at, int dx, int dy) {
    for (; grid_contains(grid, at); at.x += dx, at.y += dy)
        if (is_between_walls(grid, at, 1, 0) || is_between_walls(grid, at, 0, 1))
            return false;
    return true;
}

TEST(the_outside_is_what_can_be_seen_from_the_edge) {
    seed_random(5);
    for (int round = 0; round < 30; round++) {
        maze_message error = {0};
        struct pool pool = {.error = &error};
        struct grid grid;
        struct hull hull;
        const int sides[] = {1 + random_below(130), 1 + random_below(12)};
        assert_true(grid_create(&grid, &pool, (uint64_t)sides[round % 2], (uint64_t)sides[1 - round % 2]));
        for (int i = 0; i < grid.width * grid.height; i++)
            if (random_below(2 + 5 * round))
                set_bit(grid.bits, grid_node_xy(&grid, i % grid.width, i / grid.width));
        assert_true(hull_find(&hull, &pool, &grid, false));
        size_t count = 0;
        for (int i = 0; i < grid.width * grid.height; i++) {
            const maze_point at = {i % grid.width, i / grid.width, 0};
            const bool is_outside = sees_the_edge(&grid, at, 1, 0) || sees_the_edge(&grid, at, -1, 0) ||
                                    sees_the_edge(&grid, at, 0, 1) || sees_the_edge(&grid, at, 0, -1);
            assert_int_equal(bit_at(hull.outside, grid_node(&grid, at)), is_outside);
            count += is_outside;
        }
        assert_int_equal(hull.outside_count, count);
        pool_release_all(&pool);
    }
}

enum { PITCH = 8, ROOMS = 12, SIDE = PITCH * ROOMS + 1 };

/* Saves "a.ppm": a comb whose teeth stand on the top and the bottom in turn, so that the way through winds.
 * Every `fade`th row of the teeth has the level 150, and the next 60. `marks` is an X, a Y and a colour for
 * each dot of 3x3 pixels. */
static void put_comb(bool has_gaps, int fade, const int marks[][3], size_t count) {
    struct text file = {0};
    text_add(&file, "P3 %d %d 255\n", SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE;
        const bool is_gap = has_gaps && y == 0 && (x < PITCH || x > SIDE - PITCH - 1) && x % PITCH;
        const bool is_rim = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0;
        const bool is_tooth = x % PITCH == 0 && (x / PITCH % 2 ? y < SIDE - PITCH : y >= PITCH);
        const int shade = !fade || y % fade > 1 ? 0 : y % fade ? 0x3c3c3c : 0x969696;
        int color = is_rim && !is_gap ? 0 : is_tooth ? shade : 0xffffff;
        for (size_t mark = 0; mark < count; mark++)
            if (abs(x - marks[mark][0]) <= 1 && abs(y - marks[mark][1]) <= 1)
                color = marks[mark][2];
        text_add(&file, "%d %d %d\n", color >> 16, color >> 8 & 255, color & 255);
    }
    put_file("a.ppm", file.bytes);
    free(file.bytes);
}

#define ENDS "mazesolve -f path a.ppm | sed -n '1p;$p' | xargs"

TEST(two_coloured_marks_are_the_ends_whatever_the_gaps) {
    for (int has_gaps = 0; has_gaps < 2; has_gaps++) {
        put_comb(has_gaps, 0, (const int[][3]){{20, 30, 0xe00000}, {60, 70, 0x00a000}}, 2);
        expect(ENDS, 0, "60,70 20,30\n", "");
        put_comb(has_gaps, 0, (const int[][3]){{20, 30, 0xe00000}, {60, 70, 0x0000c0}}, 2);
        expect(ENDS, 0, "60,70 20,30\n", "");
    }
    expect("mazesolve -f cost -s 20,30 -g 20,40 a.ppm", 0, "10\n", "");
    expect("mazesolve -f cost -s 20,30 -g 20,40 --threshold=0.5 a.ppm", 0, "10\n", "");
    expect("mazesolve -f path --threshold=0.5 a.ppm | sed -n '1p;$p' | xargs", 0, "4,0 92,0\n", "");
}

TEST(a_mark_that_is_left_over_puts_the_ends_in_doubt) {
    const int marks[][3] = {{60, 70, 0xe00000}, {20, 30, 0xe00000}, {44, 50, 0x0000c0}};
    put_comb(true, 0, marks, 1);
    expect(ENDS, 0, "\n", "error: the ends are not clear: there is a coloured mark at 60,70, a gap");
    put_comb(true, 0, marks, 3);
    expect(ENDS, 0, "\n", "a coloured mark at 20,30, a coloured mark at 44,50, a coloured mark at 60,70");
    expect("mazesolve -f path -s blue -g red a.ppm | sed -n '1p;$p' | xargs", 0, "44,50 60,70\n", "");
    expect("mazesolve -s red a.ppm", 2, "",
           "--start=red, but more than one red mark is seen; the marks are red");
    expect("mazesolve -g green a.ppm", 2, "", "--goal=green, but no green mark is seen");
    put_comb(true, 0, (const int[][3]){{60, 70, 0xe00000}, {90, 0, 0}, {93, 0, 0}, {95, 0, 0}}, 4);
    expect(ENDS, 0, "4,0 60,70\n", "");
}

TEST(only_a_mark_that_is_an_end_becomes_floor) {
    put_comb(true, 0, (const int[][3]){{20, 30, 0xe00000}, {60, 70, 0x00a000}}, 2);
    expect("mazesolve -f cost -s 20,20 -g 20,40 a.ppm", 0, "24\n", ""); /* round the red dot */
    expect("mazesolve -f cost --threshold=0.5 -s 20,20 -g 20,40 a.ppm", 0, "24\n", "");
    expect("mazesolve -f cost -s 20,30 a.ppm >b; mazesolve -f cost -g 20,30 a.ppm | cmp b -", 0, "", "");
    expect("mazesolve -f cost a.ppm | cmp b -", 0, "", "");
    put_comb(true, 0, (const int[][3]){{20, 30, 0xffd700}, {60, 70, 0xffd700}}, 2);
    expect(ENDS, 0, "\n", "error: the ends are not clear");
    put_comb(true, 0, (const int[][3]){{20, 30, 0xffd700}, {60, 70, 0x0000c0}}, 2);
    expect(ENDS, 0, "\n", "a gap in the outline at 4,0, a gap in the outline at 92,0;");
    expect(ENDS, 0, "\n", "which may be --start=20,30 --goal=60,70\n");
}

TEST(a_path_does_not_leak_through_grey_hairlines) {
    put_comb(true, 0, NULL, 0);
    expect("mazesolve -f cost a.ppm", 0, "1086\n", "");
    put_comb(true, 20, NULL, 0);
    expect("mazesolve -f cost --explain a.ppm", 0, "1086\n", "darker than the floor around them");
    expect("mazesolve -f cost --threshold=0.5 a.ppm", 0, "128\n", "warning: the route slips");
}

TEST(ends_that_are_apart_are_doubted_unless_the_picture_is_crisp) {
    const int marks[][3] = {{4, 30, 0xe00000}, {60, 70, 0x00a000}, {2, 50, 0}, {5, 50, 0}, {7, 50, 0}};
    put_comb(false, 20, marks, COUNT_OF(marks));
    expect("mazesolve -f cost a.ppm", 2, "", "error: no passage joins the ends");
    expect("mazesolve -f cost --threshold=0.79 --start=60,70 --goal=4,30 a.ppm", 1, "none\n", "");
    put_comb(false, 0, marks, COUNT_OF(marks));
    expect("mazesolve -f cost a.ppm", 1, "none\n", "");
}

RUN_TESTS(S(only_a_mark_that_is_an_end_becomes_floor), S(two_coloured_marks_are_the_ends_whatever_the_gaps),
          S(a_mark_that_is_left_over_puts_the_ends_in_doubt), S(a_path_does_not_leak_through_grey_hairlines),
          S(ends_that_are_apart_are_doubted_unless_the_picture_is_crisp),
          T(the_outside_is_what_can_be_seen_from_the_edge), T(checksums_have_their_published_values),
          T(every_kind_of_png_is_read), T(every_kind_of_netpbm_is_read), T(a_damaged_png_is_never_accepted),
          T(other_formats_are_named), T(a_picture_is_solved_between_its_gaps_and_not_round_the_outside))
