/* What each dialect's descriptor promises: the options that it takes, its relatives, and its advice. */
#include "support/support.h"

static const char *const option_names[] = {"walls",       "open",    "cost",  "require",
                                           "threshold",   "unknown", "world", "directed",
                                           "coordinates", "header",  "weight"};

static void set_option(maze_reader *reader, const char *name) {
    if (strcmp(name, "walls") == 0)
        assert_ok(maze_reader_set_walls(reader, "#"));
    if (strcmp(name, "open") == 0)
        assert_ok(maze_reader_set_open(reader, "."));
    if (strcmp(name, "cost") == 0)
        assert_ok(maze_reader_set_cost(reader, ".", 2));
    if (strcmp(name, "require") == 0)
        assert_ok(maze_reader_set_required(reader, "."));
    if (strcmp(name, "threshold") == 0)
        assert_ok(maze_reader_set_threshold(reader, 0.5));
    if (strcmp(name, "coordinates") == 0)
        assert_ok(maze_reader_set_coordinates(reader, SOURCE_DIR "/mazes/classic.txt"));
    if (strcmp(name, "header") == 0)
        maze_reader_set_header(reader, false);
    if (strcmp(name, "weight") == 0)
        assert_ok(maze_reader_set_weight(reader, "none"));
    maze_reader_set_unknown_open(reader, strcmp(name, "unknown") == 0);
    maze_reader_set_world(reader, strcmp(name, "world") == 0);
    maze_reader_set_directed(reader, strcmp(name, "directed") == 0);
}

/* Options are checked before the input is parsed, so any text will do. This one is wide enough to stream. */
static void expect_option(const char *dialect, const char *option, bool is_taken) {
    static const char text[] = "#############\n#S.........E#\n#############\n";
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, dialect));
    set_option(reader, option);
    maze *m = NULL;
    const maze_status status = maze_read_bytes(reader, text, strlen(text), &m);
    if ((status != MAZE_BAD_OPTION) != is_taken)
        fail_msg("--input=%s should %s --%s", dialect, is_taken ? "take" : "refuse", option);
    if (!is_taken)
        assert_contains(maze_message_text(maze_reader_error(reader)), option);
    maze_free(m);
    maze_reader_free(reader);
}

TEST(a_dialect_refuses_just_the_options_that_it_does_not_take) {
    static const char symbols[] = "walls open cost require";
    static const char graph[] = "directed coordinates header";
    static const char table[] = "walls open cost require header";
    static const struct {
        const char *dialect, *options;
    } rows[] = {{"image", "threshold unknown"},
                {"edges", "directed coordinates header weight"},
                {"adjacency", graph},
                {"incidence", graph},
                {"ros", "unknown world"},
                {"movingai", ""},
                {"voxels", ""},
                {"list", table},
                {"hex", ""},
                {"lines", symbols},
                {"floors", symbols},
                {"wide", symbols},
                {"table", table},
                {"tiles", symbols}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        for (size_t j = 0; j < COUNT_OF(option_names); j++)
            expect_option(rows[i].dialect, option_names[j], strstr(rows[i].options, option_names[j]) != NULL);
}

TEST(the_manual_lists_the_dialects_in_the_order_that_they_are_tried) {
    const struct text page = text_of_file(SOURCE_DIR "/docs/formats.md");
    const char *at = strstr(page.bytes, "| dialect |");
    for (size_t i = 1; at && maze_list_name(MAZE_DIALECTS, i); i++) {
        char name[40];
        snprintf(name, sizeof name, " `%s`", maze_list_name(MAZE_DIALECTS, i));
        assert_contains(at, name);
        at = strstr(at, name);
    }
    assert_non_null(at);
    free(page.bytes);
}

TEST(naming_a_table_accepts_a_list_but_not_the_reverse) {
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, "table"));
    maze *m = read_text(reader, "[[0,1],\n[0,0]]\n");
    assert_near(cost_of_maze(m), 2);
    assert_contains(maze_explanation(m), "dialect: table");
    maze_free(m);
    assert_ok(maze_reader_set_dialect(reader, "list"));
    expect_bytes_refused(reader, "0,1\n0,0\n", 8, "no rows in brackets");
    maze_reader_free(reader);
}

TEST(floors_that_are_read_as_tiles_get_advice) {
    expect_refusal("S#E\n.##\n\n##.\n...\n", "blank line inside the maze; these look like floors");
    expect_refusal("#####\n#S E#\n#####\n\n#####\n#   #\n#####\n", "these look like floors");
}

RUN_TESTS(T(a_dialect_refuses_just_the_options_that_it_does_not_take),
          T(the_manual_lists_the_dialects_in_the_order_that_they_are_tried),
          T(naming_a_table_accepts_a_list_but_not_the_reverse), T(floors_that_are_read_as_tiles_get_advice))
