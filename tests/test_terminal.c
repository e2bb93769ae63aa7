/* The preview and the animation, as a small model of a terminal shows them. */
#include "base/text.h"
#include "maze/picture.h"
#include "support/model.h"

enum { MOST_COLUMNS = 200, MOST_ROWS = 60, NO_COLOR = -1, HALF_BLOCK = 0x2580, BRAILLE = 0x2800 };

struct character {
    uint32_t code; /* 0 where nothing has been written */
    int foreground, background;
};

struct display {
    struct character at[MOST_ROWS][MOST_COLUMNS];
};

/* It fails the test if anything is written outside it, or below the rows that are left for the prompt. */
struct terminal {
    int columns, rows, x, y;
    int foreground, background;
    bool hides_cursor;
    struct display display;
    struct text unread;
    size_t bytes;

    maze_writer *writer;
    int pauses;
    const char *cues;        /* a letter for each pause, from CUE_LETTERS, or any other character for none */
    struct display seen[12]; /* at each of the first pauses */
};

static const char CUE_LETTERS[] = "ber+-^>v<"; /* in the order of maze_cue */

static const char *obey_escape(struct terminal *terminal, const char *at) {
    char *end = NULL;
    long numbers[3] = {0};
    at += 2 + (at[2] == '?');
    for (int i = 0; i < 3; i++, at = end + (*end == ';'))
        numbers[i] = strtol(at, &end, 10);
    const int first = (int)numbers[0];
    if (*end == 'A' || *end == 'B') {
        terminal->y += *end == 'A' ? -first : first;
    } else if (*end == 'G') {
        terminal->x = first - 1;
    } else if (*end == 'J') {
        assert_int_equal(terminal->x, 0);
        memset(terminal->display.at[terminal->y], 0,
               (size_t)(MOST_ROWS - terminal->y) * sizeof terminal->display.at[0]);
    } else if (*end == 'm') {
        const int color = first % 10 == 8 ? (int)numbers[2] : NO_COLOR;
        terminal->foreground = first / 10 != 4 ? color : terminal->foreground;
        terminal->background = first / 10 != 3 ? color : terminal->background;
    } else {
        assert_true(first == 25 && (*end == 'l' || *end == 'h'));
        terminal->hides_cursor = *end == 'l';
    }
    return end + 1;
}

static void catch_up(struct terminal *terminal) {
    for (const char *at = terminal->unread.bytes, *end = at + terminal->unread.size; at < end;) {
        uint32_t code = 0;
        const size_t size = utf8_decode(at, (size_t)(end - at), &code);
        assert_true(size > 0);
        if (code == '\n') {
            terminal->x = 0;
            terminal->y++;
        } else if (code != '\033') {
            assert_true(terminal->x < terminal->columns && terminal->y < terminal->rows - 2);
            const bool is_blank = code == ' ' && terminal->background == NO_COLOR;
            terminal->display.at[terminal->y][terminal->x++] =
                is_blank
                    ? (struct character){0}
                    : (struct character){code, code == ' ' ? 0 : terminal->foreground, terminal->background};
        }
        at = code == '\033' ? obey_escape(terminal, at) : at + size;
        assert_in_range(terminal->y, 0, terminal->rows - 2);
    }
    assert_true(terminal->x == 0 && terminal->foreground == NO_COLOR && terminal->background == NO_COLOR);
    terminal->bytes += terminal->unread.size;
    terminal->unread.size = 0;
}

static bool terminal_sink(void *terminal, const void *bytes, size_t size) {
    return text_sink(&((struct terminal *)terminal)->unread, bytes, size);
}

static void take_cue(void *context, double seconds) {
    struct terminal *terminal = context;
    assert_near(seconds, 0.25);
    catch_up(terminal);
    assert_true(terminal->hides_cursor && terminal->pauses < 300);
    if (terminal->pauses < (int)COUNT_OF(terminal->seen))
        terminal->seen[terminal->pauses] = terminal->display;
    terminal->pauses++;
    const char *letter = *terminal->cues ? strchr(CUE_LETTERS, *terminal->cues++) : NULL;
    if (letter && *letter == 'r')
        terminal->y = 0; /* as a front end does, after a resize */
    if (terminal->cues[0] == '0')
        maze_writer_set_animation(terminal->writer, NULL, terminal->columns, terminal->rows);
    if (letter)
        assert_true(maze_writer_cue(terminal->writer, (maze_cue)(letter - CUE_LETTERS)));
}

/* Shows the model solved by that many searches, as an animation with those cues or, for NULL, as a preview.
 */
static struct terminal *show(const struct model *model, int columns, int rows, size_t panels,
                             const char *cues) {
    struct terminal *terminal = calloc(1, sizeof *terminal);
    assert_non_null(terminal);
    terminal->columns = columns;
    terminal->rows = rows;
    terminal->foreground = terminal->background = NO_COLOR;
    terminal->cues = cues;
    maze_writer *writer = terminal->writer = maze_writer_new();
    maze *m = model_maze(model);
    maze_search *search = maze_search_new();
    assert_ok(maze_solve_between(search, m, model->start, model->goals, 1));
    assert_ok(maze_writer_set_format(writer, "preview"));
    assert_ok(maze_writer_set_fps(writer, 4));
    maze_writer_set_animation(writer, cues ? take_cue : NULL, columns, rows);
    assert_false(maze_writer_cue(writer, MAZE_CUE_END));
    const maze_search *const searches[] = {search, search, search};
    assert_ok(panels == 1
                  ? maze_write(writer, m, search, terminal_sink, terminal)
                  : maze_write_comparison(writer, m, searches, NULL, panels, terminal_sink, terminal));
    catch_up(terminal);
    assert_false(terminal->hides_cursor);
    free(terminal->unread.bytes);
    maze_writer_free(writer);
    maze_search_free(search);
    maze_free(m);
    return terminal;
}

static struct model corridors(int width, int height) {
    struct model model = model_corridors(width, height, 10);
    model.start = (maze_point){1, 1, 0};
    model.goals[0] = (maze_point){width - 2, height - 2, 0};
    model.goal_count = 1;
    return model;
}

static bool are_same(const struct display *a, const struct display *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

/* Checks that half blocks show the model's walls from that corner, a cell to each half. */
static void check_half_blocks(const struct display *display, const struct model *model, maze_point corner,
                              int columns, int rows) {
    for (int y = 0; y < 2 * rows && corner.y + y < model->height; y++) {
        for (int x = 0; x < columns && corner.x + x < model->width; x++) {
            const struct character seen = display->at[y / 2][x];
            const int color = seen.code == HALF_BLOCK && y % 2 == 0 ? seen.foreground : seen.background;
            assert_int_equal(color == (int)terminal_color(WALL_COLOR),
                             !model_cost(model, (maze_point){corner.x + x, corner.y + y, 0}));
        }
    }
}

TEST(a_maze_that_fits_is_shown_cell_for_cell) {
    seed_random(1);
    const struct model model = corridors(61, 41);
    struct terminal *terminal = show(&model, 80, 24, 1, NULL);
    check_half_blocks(&terminal->display, &model, (maze_point){0}, 80, 22);
    assert_int_equal(terminal->display.at[19][59].background, terminal_color(GOAL_COLOR));
    free(terminal);
    free(model.costs);
}

TEST(a_larger_maze_has_a_dot_for_each_wall_or_each_cell_of_the_path) {
    static const unsigned DOT_BITS[4][2] = {{0, 3}, {1, 4}, {2, 5}, {6, 7}};
    seed_random(2);
    const struct model model = corridors(159, 87);
    struct terminal *terminal = show(&model, 80, 24, 1, NULL);
    int path_cells = 0;
    for (int y = 0; y < model.height; y++) {
        for (int x = 0; x < model.width; x++) {
            const struct character seen = terminal->display.at[y / 4][x / 2];
            const bool has_dot = seen.code >= BRAILLE && (seen.code >> DOT_BITS[y % 4][x % 2] & 1);
            const bool is_wall = !model_cost(&model, (maze_point){x, y, 0});
            const bool shows_path = seen.foreground == (int)terminal_color(FLOOR_COLOR);
            assert_true(shows_path ? !(has_dot && is_wall) : has_dot == is_wall);
            path_cells += shows_path && has_dot;
        }
    }
    assert_int_equal(path_cells, (int)model_best_cost(&model) + 1);
    free(terminal);
    free(model.costs);
}

TEST(any_animation_fits_and_ends_as_it_would_if_it_were_skipped) {
    seed_random(3);
    for (int i = 0; i < 24; i++) {
        const struct model model =
            corridors(5 + 2 * random_below(i % 2 ? 20 : 120), 5 + 2 * random_below(i % 2 ? 10 : 60));
        const int columns = 20 + random_below(MOST_COLUMNS - 20);
        const int rows = 12 + random_below(MOST_ROWS - 12);
        struct terminal *played = show(&model, columns, rows, 1 + (size_t)i % 3, "");
        struct terminal *skipped = show(&model, columns, rows, 1 + (size_t)i % 3, ".e");
        assert_in_range(played->pauses, 3, 115);
        assert_int_equal(skipped->pauses, 2);
        assert_true(are_same(&played->display, &skipped->display));
        /* Only changes are sent, so a hundred frames take no more than a few whole ones. */
        assert_true(played->bytes < 8 * skipped->bytes + 200 * (size_t)played->pauses);
        free(played);
        free(skipped);
        free(model.costs);
    }
}

TEST(stepping_back_and_redrawing_give_the_same_frame_again) {
    seed_random(4);
    const struct model model = corridors(41, 21);
    struct terminal *terminal = show(&model, 80, 24, 1, "b..br.e");
    const struct display *seen = terminal->seen;
    assert_true(are_same(&seen[0], &seen[1]) && !are_same(&seen[1], &seen[2]) &&
                !are_same(&seen[2], &seen[3]));
    assert_true(are_same(&seen[2], &seen[4]) && are_same(&seen[2], &seen[5]) && are_same(&seen[3], &seen[6]));
    free(terminal);
    free(model.costs);
}

TEST(zooming_in_shows_the_cells_near_the_start_and_arrows_move_the_view) {
    seed_random(5);
    const struct model model = corridors(301, 151);
    struct terminal *terminal = show(&model, 80, 24, 1, "++>v<^--+e");
    const struct display *seen = terminal->seen;
    check_half_blocks(&seen[2], &model, (maze_point){0}, 80, 22);
    check_half_blocks(&seen[4], &model, (maze_point){20, 11, 0}, 80, 22);
    assert_true(are_same(&seen[2], &seen[6]) && are_same(&seen[0], &seen[8]));
    struct terminal *unzoomed = show(&model, 80, 24, 1, "e");
    assert_true(are_same(&terminal->display, &unzoomed->display));
    free(unzoomed);
    free(terminal);
    free(model.costs);
}

TEST(a_pause_may_switch_the_animation_off) {
    seed_random(6);
    const struct model model = corridors(41, 21);
    struct terminal *terminal = show(&model, 80, 24, 1, "..0");
    assert_int_equal(terminal->pauses, 2);
    free(terminal);
    free(model.costs);
}

RUN_TESTS(T(a_pause_may_switch_the_animation_off), T(a_maze_that_fits_is_shown_cell_for_cell),
          T(a_larger_maze_has_a_dot_for_each_wall_or_each_cell_of_the_path),
          T(any_animation_fits_and_ends_as_it_would_if_it_were_skipped),
          T(stepping_back_and_redrawing_give_the_same_frame_again),
          T(zooming_in_shows_the_cells_near_the_start_and_arrows_move_the_view))
