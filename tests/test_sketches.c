/* Pins the rules for pictures. Each file in sketches/ holds small pictures, parted by blank lines, and each
 * picture shows one rule at work:
 *
 *     # Two gaps are the ends.                                 what the picture shows
 *     paper 90 90 #ffffff                                      its script, which support/sketch.h describes
 *     maze 4 4 square two-gaps 5 16 2 0 1 #000000
 *     > (a gap in the outline)                                 a part of its report
 *     ! marks:                                                 a part that the report must not have
 *
 * A part that ends in a digit does not match a longer number. Every warning must be stated. */
#include "read/vision/pixels.h"
#include "support/sketch.h"

#include <ctype.h>
#include <math.h>

static const char WARNING[] = "warning: ";

static size_t count_parts(const char *text, const char *part) {
    const size_t length = strlen(part);
    const bool ends_in_digit = isdigit((unsigned char)part[length - 1]);
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + length, part))
        count += !ends_in_digit || !isdigit((unsigned char)at[length]);
    return count;
}

/* Checks one picture, whose text this cuts up, and prints what is wrong. */
static bool is_read_as_stated(char *picture) {
    char *expected = strstr(picture, "\n> ");
    const char *script = strstr(picture, "\npaper ");
    assert(script && expected && script < expected);
    *expected++ = '\0';
    const struct text report = sketch_report(script + 1);
    bool is_right = count_parts(report.bytes, WARNING) == count_parts(expected, WARNING);
    for (const char *line = strtok(expected, "\n"); line; line = strtok(NULL, "\n")) {
        assert(strchr(">!", line[0]) && line[1] == ' ');
        if ((count_parts(report.bytes, line + 2) > 0) != (line[0] == '>')) {
            fprintf(stderr, "not so: %s\n", line);
            is_right = false;
        }
    }
    if (!is_right)
        fprintf(stderr, "%s\nis reported as:\n%s\n", picture, report.bytes);
    free(report.bytes);
    return is_right;
}

static void check_file(const char *path) {
    const struct text file = text_of_file(path);
    size_t misread = 0;
    for (char *picture = file.bytes, *next = NULL; picture; picture = next) {
        next = strstr(picture, "\n\n");
        if (next) {
            *next = '\0';
            next += 2;
        }
        misread += !is_read_as_stated(picture);
    }
    free(file.bytes);
    assert_int_equal(misread, 0);
}

#define SKETCHES(name)                                                                                       \
    TEST(name) {                                                                                             \
        check_file(SOURCE_DIR "/tests/sketches/" #name ".txt");                                              \
    }

SKETCHES(kinds)
SKETCHES(marks)
SKETCHES(thresholds)
SKETCHES(polarity)
SKETCHES(walls)
SKETCHES(outlines)
SKETCHES(ends)
SKETCHES(floors)
SKETCHES(doubts)

/* The limits of these rules are easier to state than to draw. */

TEST(each_hue_covers_its_part_of_the_colour_wheel) {
    static const struct {
        const char *name;
        struct color first, last;
    } hues[] = {{"red", {{255, 0, 90}}, {{255, 75, 0}}},        {"orange", {{255, 90, 0}}, {{255, 170, 0}}},
                {"yellow", {{255, 190, 0}}, {{220, 255, 0}}},   {"green", {{195, 255, 0}}, {{0, 255, 175}}},
                {"cyan", {{0, 255, 200}}, {{0, 210, 255}}},     {"blue", {{0, 185, 255}}, {{75, 0, 255}}},
                {"purple", {{90, 0, 255}}, {{220, 0, 255}}},    {"pink", {{245, 0, 255}}, {{255, 0, 105}}},
                {"black", {{15, 0, 0}}, {{80, 80, 80}}},        {"grey", {{90, 90, 90}}, {{165, 165, 165}}},
                {"white", {{175, 175, 175}}, {{255, 210, 210}}}};
    for (size_t i = 0; i < COUNT_OF(hues); i++) {
        assert_string_equal(hue_name(hue_of(hues[i].first)), hues[i].name);
        assert_int_equal(hue_of(hues[i].last), hue_named(hues[i].name));
    }
    assert_int_equal(hue_named("GRAY"), HUE_GREY);
    assert_int_equal(hue_named("Magenta"), HUE_PINK);
    assert_int_equal(hue_named("reddish"), HUES);
}

/* The passage that is found between upright lines that are `pitch` apart. */
static int32_t passage_between_lines(int32_t lines, int32_t pitch, int32_t height) {
    struct pool pool = {.error = &(maze_message){0}};
    struct grid grid;
    assert_true(grid_lay_out(&grid, (uint64_t)lines * (uint64_t)pitch, (uint64_t)height, pool.error));
    const struct mask ink = mask_new(&pool, &grid);
    for (int32_t x = 0; x < grid.width; x += pitch)
        mask_add_box(ink, (struct box){x, 0, x + 1, height});
    struct walls walls;
    assert_true(walls_study(&walls, &pool, ink));
    pool_release_all(&pool);
    return walls.passage;
}

TEST(the_study_of_walls_is_bounded) {
    assert_int_equal(passage_between_lines(1024, 2, 1024), 1);
    assert_int_equal(passage_between_lines(1024, 2, 1025), 0);
    assert_int_equal(passage_between_lines(2, 40, 80), 39);
    assert_int_equal(passage_between_lines(2, 40, 78), 0);
}

/* The thickness that is found for a wall beside a passage of two pixels. */
static double thickness_of_wall(int32_t thickness) {
    struct pool pool = {.error = &(maze_message){0}};
    struct grid grid;
    assert_true(grid_lay_out(&grid, 40, 1, pool.error));
    const struct mask floor = mask_new(&pool, &grid);
    mask_add_box(floor, (struct box){1, 0, 3, 1});
    mask_add_box(floor, (struct box){3 + thickness, 0, grid.width, 1});
    const struct sounding sounding = {{2, 0, 0}, .width = 2, .sides = {{3, 0, 0}, {0, 0, 0}}};
    const double found = soundings_thickness((struct soundings){&sounding, &sounding + 1, 1}, floor);
    pool_release_all(&pool);
    return found;
}

TEST(a_wall_is_measured_for_eight_passages_at_most) {
    assert_int_equal(lround(thickness_of_wall(15)), 15);
    assert_int_equal(lround(thickness_of_wall(30)), 16);
}

/* In a large picture, each sounding stands for many pixels. A few that fall in a patch of fine hatching must
 * not pass for thousands of cells, and outweigh a maze. */
TEST(a_sounding_is_evidence_of_one_cell_at_most) {
    enum { SPACING = 32, HATCHED = 3 * 3, IN_MAZE = 6 * 6 };
    struct sounding soundings[HATCHED + IN_MAZE];
    for (int32_t i = 0; i < HATCHED; i++)
        soundings[i] = (struct sounding){{i % 3 * SPACING, i / 3 * SPACING, 0}, 0, .width = 1};
    for (int32_t i = 0; i < IN_MAZE; i++)
        soundings[HATCHED + i] =
            (struct sounding){{500 + i % 6 * SPACING, i / 6 * SPACING, 0}, 1, .width = 20};
    const struct soundings all = {soundings, soundings + COUNT_OF(soundings), SPACING * SPACING};
    assert_int_equal(lround(soundings_median(soundings_of_passages(all))), 20);
}

/* Whether ink that has two holes, and covers this much of a box of 20 by 20, is a figure in a large maze. */
static bool is_figure_with_area(uint32_t area) {
    struct mask_component component = {.box = {0, 0, 20, 20}, .area = area};
    const struct walls walls = {.components = {.items = &component, .count = 1},
                                .notes = &(struct ink_notes){.holes = 2},
                                .box = {0, 0, 200, 200}};
    return is_figure(&walls, &component);
}

TEST(a_figure_fills_over_a_seventh_of_its_box) {
    assert_true(is_figure_with_area(58));
    assert_false(is_figure_with_area(57));
}

/* The table in docs/how-pictures-are-read.md, and the corners of a text. */
TEST(each_clue_has_its_stated_weight) {
    static const struct {
        unsigned clues;
        long hundredths;
    } weights[] = {{CLUE_MARK, 225},   {CLUE_OPENING, 200},
                   {CLUE_FIGURE, 200}, {CLUE_DOT, 100},
                   {CLUE_PORCH, 100},  {CLUE_CENTRE, 100},
                   {CLUE_CORNER, 100}, {CLUE_POINTER, 75},
                   {CLUE_SCRAP, 25},   {CLUE_OPENING | CLUE_POINTER, 275}};
    for (size_t i = 0; i < COUNT_OF(weights); i++)
        assert_int_equal(lround(100 * candidate_weight(&(struct candidate){.clues = weights[i].clues})),
                         weights[i].hundredths);
}

RUN_TESTS(T(kinds), T(marks), T(thresholds), T(polarity), T(walls), T(outlines), T(ends), T(floors),
          T(doubts), T(each_hue_covers_its_part_of_the_colour_wheel), T(the_study_of_walls_is_bounded),
          T(a_wall_is_measured_for_eight_passages_at_most), T(a_sounding_is_evidence_of_one_cell_at_most),
          T(a_figure_fills_over_a_seventh_of_its_box), T(each_clue_has_its_stated_weight))
