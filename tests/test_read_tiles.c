/* The tiles dialect, and the rules for text that all dialects share. */
#include "support/model.h"

static const char CLEAN[] = "#####\n#S..#\n#.#E#\n#####\n";

TEST(how_a_file_was_saved_changes_nothing) {
    expect_tiles("\xef\xbb\xbf#####\r\n#S..#\r\n#.#E#\r\n#####", CLEAN);
    expect_tiles("#####\r#S..#\r#.#E#\r#####\r", CLEAN);
    expect_tiles("#####\r\r\n#S..#\r\r\n#.#E#\r\r\n#####\r\r\n", CLEAN);
    expect_tiles("\n\n  #####  \n  #S..#\t\n  #.#E#\n  #####\n \n\n", CLEAN);
    expect_tiles("#####\n#S\xc2\xa0 #\n# #E#\n#####\n", CLEAN);
}

TEST(lines_that_cannot_be_rows_are_passed_over) {
    expect_tiles("My first maze\n#####\n#S..#\n#.#E#\n#####\nthe end\n", CLEAN);
    expect_tiles("5 4\n#####\n#S..#\n#.#E#\n#####\n", CLEAN);
    expect_tiles("4x5\n#####\n#S..#\n#.#E#\n#####\n", CLEAN);
    expect_refusal("6 4\n#####\n#S..#\n#.#E#\n#####\n", "1:1: the stated size is 6 by 4");
    expect_refusal("1 1\n3 2\n#####\n#...#\n#.#.#\n#####\n", "give --start=X,Y and --goal=X,Y");
}

TEST(the_more_wall_like_symbol_is_the_wall) {
    static const char *const pairs[][2] = {{"#", " "}, {"#", "-"}, {"#", "_"}, {"%", " "},   {"@", "-"},
                                           {"X", "*"}, {"x", "*"}, {"X", "O"}, {"*", "."},   {"*", "0"},
                                           {"0", " "}, {"1", "0"}, {"█", " "}, {"🧱", "⬜"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct text text = {0};
        for (const char *c = CLEAN; *c; c++)
            text_add(&text, "%s",
                     *c == '#'   ? pairs[i][0]
                     : *c == '.' ? pairs[i][1]
                                 : (const char[]){*c, '\0'});
        expect_tiles(text.bytes, CLEAN);
        free(text.bytes);
    }
}

TEST(marks_costs_and_pac_man) {
    expect_tiles("A.#\n..B\n", "S.#\n..E\n");
    expect_tiles("🚩⬜🧱\n⬜⬜🏁\n", "S.#\n..E\n");
    expect_tiles("%%%%%\n%P G%\n%. .%\n%%%%%\n", "#####\n#S..#\n#E.E#\n#####\n");
    assert_near(cost_of_text("131\n191\n111\n"), 4);
}

TEST(flags_overrule_inference) {
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_walls(reader, "."));
    assert_ok(maze_reader_set_open(reader, "#"));
    assert_ok(maze_reader_set_cost(reader, "~", 2.5));
    assert_ok(maze_reader_set_start(reader, "@"));
    assert_ok(maze_reader_add_goal(reader, "3,1"));
    assert_int_equal(maze_reader_set_cost(reader, "~", 0), MAZE_BAD_OPTION);
    maze *m = read_text(reader, "@~#.\n..##\n");
    assert_near(cost_of_maze(m), 5.5);
    maze_free(m);
    maze_reader_free(reader);
}

TEST(unmarked_ends_are_openings_or_corners) {
    expect_tiles("#.###\n#...#\n###.#\n", "#S###\n#...#\n###E#\n");
    expect_tiles("#...###\n#.....#\n#......\n#######\n", "#.S.###\n#.....#\n#.....E\n#######\n");
    expect_tiles("#####\n#S...\n#####\n", "#####\n#S..E\n#####\n");
    expect_tiles("..#\n#..\n", "S.#\n#.E\n");
    expect_refusal("#.#.###\n#.....#\n#####.#\n", "the border has 3 openings");
}

TEST(stripped_spaces_are_floor_and_margin_is_not) {
    expect_tiles("#####\nS\n### #\nE   #\n#####\n", "#####\nS....\n###.#\nE...#\n#####\n");
    expect_tiles("S  #\n\n#  E\n", "S..#\n....\n#..E\n");
    assert_near(
        cost_of_text("  #########\n  #       #\nS   ##### #\n  ####### #\nE         #\n  #########\n"), 22);
}

TEST(faults_are_named_with_their_place) {
    expect_refusal("", "the file is empty");
    expect_refusal("\n  \n", "the file is empty");
    expect_refusal("#####\n#S.?#\n#..E#\n#####\n", "2:4: unknown symbol '?'");
    expect_refusal("##?##\n#S..#\n#..E#\n#####\n", "1:3: unknown symbol '?'");
    expect_refusal("#####\n#S.S#\n#..E#\n#####\n", "2:4: a second start");
    expect_refusal("#####\n#...#\n#..E#\n#####\n", "no start");
    expect_refusal("#####\n#S.#\n#..E#\n#####\n", "2:5: this row has 4 cells");
    expect_refusal("S.\xe9\n..E\n", "1:3: byte 0xE9 is not UTF-8");
    expect_refusal("S.\033\n..E\n", "1:3: control character U+001B");
    maze_reader *reader = maze_reader_new();
    expect_bytes_refused(reader, "\xff\xfeS\0E\0", 6, "UTF-16");
    expect_bytes_refused(reader, "\177ELF\0\1\2", 7, "binary");
    maze_reader_free(reader);
}

TEST(a_walled_in_end_among_bits_is_warned_of) {
    maze *m = read_text(NULL, "S10\n100\n00E\n");
    assert_non_null(maze_warning(m, 0));
    assert_contains(maze_message_text(maze_warning(m, 0)), "--walls=0");
    maze_free(m);
}

TEST(ones_beside_floor_are_walls) {
    expect_tiles("S1.\n.1.\n..E\n", "S#.\n.#.\n..E\n");
    expect_tiles("11111\n1S E1\n11111\n", "#####\n#S.E#\n#####\n");
    assert_near(cost_of_text("S1.\n.5.\n..E\n"), 4);
}

TEST(a_line_as_wide_as_open_ground_is_a_row) {
    expect_refusal("S....\n.....\n....E\nwater\n", "4:1: this line could be a title or a row");
    expect_tiles("Maze\nS#E.\n....\n", "S#E.\n....\n");
    expect_tiles("Level\n#####\n#S..#\n#.#E#\n#####\n", CLEAN);
}

TEST(a_path_may_cover_every_space_of_a_ragged_maze) {
    expect_tiles("#####\n#S*E##\n#.###\n#####\n", "#####.\n#S.E##\n#.###.\n#####.\n");
}

TEST(a_drawing_reads_back_as_the_same_maze) {
    seed_random(7);
    for (int round = 0; round < 1500; round++) {
        struct model model = round % 3 ? model_noise(2 + random_below(30), 2 + random_below(9),
                                                     random_below(40), round % 2 ? 1 : 9)
                                       : model_corridors(5 + 2 * random_below(20), 7, 5);
        model.moves = round % 5 ? 4 : 8;
        model_choose_ends(&model, 1);
        const struct text text = model_text(&model, true);
        maze *m = read_text(NULL, text.bytes);
        maze_search *search = new_search(round % 7 ? "ping" : "dfs", model.moves, MAZE_CUT_BOTH);
        if (maze_solve(search, m) == MAZE_OK) {
            const struct text drawing = written(m, search, "maze");
            const struct text tiles = written(m, NULL, "tiles");
            expect_tiles(drawing.bytes, tiles.bytes);
            free(drawing.bytes);
            free(tiles.bytes);
        }
        maze_search_free(search);
        maze_free(m);
        free(text.bytes);
        free(model.costs);
    }
}

RUN_TESTS(T(how_a_file_was_saved_changes_nothing), T(lines_that_cannot_be_rows_are_passed_over),
          T(the_more_wall_like_symbol_is_the_wall), T(marks_costs_and_pac_man), T(flags_overrule_inference),
          T(unmarked_ends_are_openings_or_corners), T(stripped_spaces_are_floor_and_margin_is_not),
          T(faults_are_named_with_their_place), T(a_walled_in_end_among_bits_is_warned_of),
          T(ones_beside_floor_are_walls), T(a_line_as_wide_as_open_ground_is_a_row),
          T(a_path_may_cover_every_space_of_a_ragged_maze), T(a_drawing_reads_back_as_the_same_maze))
