/* Mazes that are saved cell by cell: every spelling, order and polarity must read as the same maze, and costs
 * must never be taken for one. */
#include "support/support.h"

#include <string.h>

enum { N, E, S, W, LARGEST = 16 };

/* Each cell has a bit for each side that is open. */
struct plan {
    int width, height;
    unsigned open[LARGEST][LARGEST];
};

static const int DX[] = {0, 1, 0, -1};
static const int DY[] = {-1, 0, 1, 0};

/* A random tree, and then some loops. */
static struct plan random_plan(int width, int height, int loops) {
    struct plan plan = {.width = width, .height = height};
    for (int left = width * height - 1; left + loops > 0;) {
        const int x = random_below(width);
        const int y = random_below(height);
        const int way = random_below(4);
        const int to_x = x + DX[way];
        const int to_y = y + DY[way];
        if (to_x < 0 || to_y < 0 || to_x == width || to_y == height)
            continue;
        if (left && ((!plan.open[y][x] && left < width * height - 1) || plan.open[to_y][to_x]))
            continue;
        plan.open[y][x] |= 1U << way;
        plan.open[to_y][to_x] |= 1U << (way ^ 2);
        --*(left ? &left : &loops);
    }
    return plan;
}

static struct text drawing_of(const struct plan *plan) {
    struct text text = {0};
    for (int y = 0; y <= plan->height; y++) {
        for (int x = 0; x < plan->width; x++) {
            const unsigned is_open = y < plan->height ? plan->open[y][x] >> N : plan->open[y - 1][x] >> S;
            text_add(&text, is_open & 1 ? "+   " : "+---");
        }
        text_add(&text, "+\n");
        for (int x = 0; y < plan->height && x < plan->width; x++)
            text_add(&text, "%c   %s", plan->open[y][x] >> W & 1 ? ' ' : '|',
                     x + 1 < plan->width ? "" : "|\n");
    }
    return text;
}

static struct text solution_of(const char *dialect, const char *bytes, size_t size) {
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, dialect));
    if (strcmp(dialect, "walls") == 0) { /* only .num files are read so, and they have no ends */
        assert_ok(maze_reader_set_start(reader, "top-left"));
        assert_ok(maze_reader_add_goal(reader, "bottom-right"));
    }
    maze *m = read_bytes(reader, bytes, size);
    maze_search *search = maze_search_new();
    assert_ok(maze_solve(search, m));
    const struct text text = written(m, search, "maze");
    maze_search_free(search);
    maze_free(m);
    maze_reader_free(reader);
    return text;
}

/* The text, which is freed, must be solved and drawn as the plan's line drawing is. */
static void expect_plan(const char *dialect, struct text text, const struct plan *plan) {
    const struct text drawing = drawing_of(plan);
    const struct text expected = solution_of("lines", drawing.bytes, drawing.size);
    const struct text actual = solution_of(dialect, text.bytes, text.size);
    assert_string_equal(actual.bytes, expected.bytes);
    free(drawing.bytes);
    free(expected.bytes);
    free(actual.bytes);
    free(text.bytes);
}

struct coding {
    int ways[4]; /* of each flag */
    unsigned is_wall;
};

static struct coding random_coding(void) {
    struct coding coding = {{N, E, S, W}, (unsigned)random_below(2)};
    for (int i = 1; i < 4; i++) {
        const int other = random_below(i + 1);
        coding.ways[i] = coding.ways[other];
        coding.ways[other] = i;
    }
    return coding;
}

static unsigned flag_of(unsigned open, struct coding coding, int flag) {
    return (open >> coding.ways[flag] & 1) ^ coding.is_wall;
}

static unsigned mask_of(unsigned open, struct coding coding, int flags) {
    unsigned mask = 0;
    for (int flag = 0; flag < flags; flag++)
        mask |= flag_of(open, coding, flag) << flag;
    return mask;
}

static const struct table_style {
    const char *before, *row, *between, *row_end, *after;
} TABLES[] = {{"", "", ",", "\r\n", ""},
              {"", "", " ", "\n", ""},
              {"maze = [", "[", ", ", "],\n", "]"},
              {"int maze[][16] = {", "{", ",", "},", "};"},
              {"{\"path\": [[0, 0], [0, 1]], \"cells\": [", "[", ",", "],", "]}"}};

static struct text table_of(const struct plan *plan, struct table_style style, struct coding coding,
                            int flags, unsigned extra) {
    struct text text = {0};
    text_add(&text, "%s", style.before);
    for (int y = 0; y < plan->height; y++)
        for (int x = 0; x < plan->width; x++)
            text_add(&text, "%s%u%s", x ? style.between : style.row,
                     mask_of(plan->open[y][x], coding, flags) | extra,
                     x + 1 < plan->width ? "" : style.row_end);
    text_add(&text, "%s", style.after);
    return text;
}

TEST(masks_in_any_order_and_polarity) {
    seed_random(1);
    for (int i = 0; i < 500; i++) {
        struct plan plan = random_plan(4 + random_below(9), 4 + random_below(9), random_below(4));
        if (i % 3 == 0) {
            plan.open[0][random_below(plan.width)] |= 1U << N;
            plan.open[plan.height - 1][random_below(plan.width)] |= 1U << S;
        }
        expect_plan("auto",
                    table_of(&plan, TABLES[(size_t)i % COUNT_OF(TABLES)], random_coding(), 4, i % 7 ? 0 : 16),
                    &plan);
    }
}

TEST(masks_of_two_sides) {
    seed_random(2);
    for (int i = 0; i < 200; i++) {
        /* With the other polarity, the flags of a small maze may make a perfect maze too, and be refused. */
        const struct plan plan = random_plan(12 + i % 5, 12 + i / 5 % 5, 0);
        const int way = random_below(4);
        const struct coding coding = {{way, (way + 1 + 2 * (i % 2)) % 4}, (unsigned)random_below(2)};
        expect_plan("auto", table_of(&plan, TABLES[(size_t)i % COUNT_OF(TABLES)], coding, 2, 0), &plan);
    }
}

static void add_object(struct text *text, unsigned open, struct coding coding, int style) {
    static const char *const names[][4] = {{"north", "east", "south", "west"},
                                           {"N", "E", "S", "W"},
                                           {"topSide", "rightSide", "bottomSide", "leftSide"},
                                           {"is_up", "is_right", "is_down", "is_left"}};
    text_add(text, "\"visited\": true, %s", style % 2 ? "\"sides\": {" : "");
    for (int flag = 0; flag < 4; flag++)
        text_add(text, "%s\"%s\": %s", flag ? ", " : "", names[style % 4][coding.ways[flag]],
                 flag_of(open, coding, flag) ? "true" : "false");
    text_add(text, style % 2 ? "}" : "");
}

/* Names say which way is up, however the cells are listed. */
TEST(named_sides_in_any_layout) {
    seed_random(3);
    for (int i = 0; i < 512; i++) {
        const struct plan plan = random_plan(3 + random_below(6), 3 + random_below(6), random_below(3));
        const struct coding coding = random_coding();
        const bool by_columns = i & 4;
        const bool is_flat = i & 8;
        const int lines = by_columns ? plan.width : plan.height;
        const int length = by_columns ? plan.height : plan.width;
        struct text text = {0};
        text_add(&text, i & 64 ? "{\"maze\": [" : "[");
        for (int line = 0; line < lines; line++) {
            for (int along = 0; along < length; along++) {
                const int x = by_columns ? line : along;
                const int y = by_columns ? along : line;
                text_add(&text, "%s{", along || is_flat ? "" : "[");
                if (is_flat)
                    text_add(&text, "\"x\": %d, \"y\": %d, ", 20 * x + 10, y + 1);
                add_object(&text,
                           plan.open[i & 16 ? plan.height - 1 - y : y][i & 32 ? plan.width - 1 - x : x],
                           coding, i);
                text_add(&text, "}%s,\n", along + 1 < length || is_flat ? "" : "]");
            }
        }
        text_add(&text, i & 64 ? "]}" : "]");
        expect_plan("auto", text, &plan);
    }
}

TEST(a_record_for_each_cell) {
    seed_random(4);
    for (int i = 0; i < 100; i++) {
        const struct plan plan = random_plan(3 + 2 * random_below(4), 3 + random_below(6), random_below(3));
        const struct coding coding = random_coding();
        struct text texts[3] = {{0}};
        text_add(&texts[0], "  cell  ,E,W,N,S\r\n");
        text_add(&texts[2], "[");
        for (int x = 0; x < plan.width; x++) {
            for (int y = 0; y < plan.height; y++) {
                const unsigned open = plan.open[y][x];
                const unsigned walls = ~plan.open[plan.height - 1 - y][x];
                text_add(&texts[0], "\"(%d, %d)\",%u,%u,%u,%u\r\n", y + 1, x + 1, open >> E & 1,
                         open >> W & 1, open >> N & 1, open >> S & 1);
                text_add(&texts[1], "%d %d %u %u %u %u\n", x, y, walls >> N & 1, walls >> E & 1,
                         walls >> S & 1, walls >> W & 1);
                text_add(&texts[2], "{col: %d, row: %d, sides: [%u, %u, %u, %u]},", x, y,
                         flag_of(open, coding, 0), flag_of(open, coding, 1), flag_of(open, coding, 2),
                         flag_of(open, coding, 3));
            }
        }
        text_add(&texts[2], "]");
        expect_refusal(texts[1].bytes, "--start=bottom-left");
        for (size_t j = 0; j < COUNT_OF(texts); j++)
            expect_plan(j == 1 ? "walls" : "auto", texts[j], &plan);
    }
}

TEST(a_micromouse_runs_from_the_first_byte_to_the_centre) {
    seed_random(5);
    struct plan plan = random_plan(LARGEST, LARGEST, 9);
    plan.open[7][7] |= 1U << E | 1U << S;
    plan.open[7][8] |= 1U << W | 1U << S;
    plan.open[8][7] |= 1U << E | 1U << N;
    plan.open[8][8] |= 1U << W | 1U << N;
    struct text text = {0};
    for (int i = 0; i < LARGEST * LARGEST; i++)
        text_sink(&text, &(uint8_t){~plan.open[LARGEST - 1 - i % LARGEST][i / LARGEST] & 15}, 1);
    expect_plan("auto", text, &plan);
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, "maz"));
    expect_bytes_refused(reader, "\16\12", 2, "256 or 1024 bytes");
    maze_reader_free(reader);
}

TEST(random_costs_are_never_solved_as_walls) {
    seed_random(6);
    maze_reader *reader = maze_reader_new();
    size_t refused = 0;
    for (int i = 0; i < 5000; i++) {
        const int width = 2 + random_below(5);
        const int most = (const int[]){3, 9, 15, 99}[i % 4];
        struct text text = {0};
        for (int cell = 1; cell <= width * (2 + i % 5 % width); cell++)
            text_add(&text, "%d%c", 1 + random_below(most), cell % width ? ',' : '\n');
        maze *m = NULL;
        if (maze_read_bytes(reader, text.bytes, text.size, &m) == MAZE_OK)
            assert_null(strstr(maze_explanation(m), "flags:"));
        else
            refused += strstr(maze_message_text(maze_reader_error(reader)), "--input=walls") != NULL;
        maze_free(m);
        free(text.bytes);
    }
    assert_in_range(refused, 0, 25);
    maze_reader_free(reader);
}

static double cost_as(const char *dialect, const char *text) {
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_dialect(reader, dialect));
    maze *m = read_text(reader, text);
    const double cost = cost_of_maze(m);
    maze_free(m);
    maze_reader_free(reader);
    return cost;
}

TEST(a_doubt_is_settled_by_naming_the_dialect) {
    static const char small[] = "13,3\n13,6\n";
    expect_refusal(small, "say --input=table if they are costs");
    assert_near(cost_as("table", small), 9);
    assert_near(cost_as("walls", small), 2);
    assert_near(cost_as("passages", "2,12\n2,9\n"), 2);
    static const char borderless[] = "4,4,4,0\n1,5,5,4\n4,5,5,1\n1,1,3,8\n";
    expect_refusal(borderless, "--input=walls");
    assert_near(cost_as("walls", borderless), 12);
}

#define CELLS                                                                                                \
    "\"cells\": [[{n:1,e:0,s:1,w:1}, {n:1,e:0,s:1,w:0}, {n:1,e:1,s:0,w:0}],\n"                               \
    "[{n:1,e:0,s:1,w:1}, {n:1,e:0,s:1,w:0}, {n:0,e:1,s:1,w:0}]]"

TEST(ends_are_taken_where_they_are_clear) {
    assert_near(cost_of_text("{" CELLS "}"), 3);
    assert_near(
        cost_of_text("{\"start\": {\"x\": 1, \"y\": 0}, " CELLS ", \"goal\": {\"row\": 1, \"col\": 0}}"), 4);
    assert_near(cost_of_text("{\"startX\": 0, \"startY\": 0, \"endX\": 0, \"endY\": 1, " CELLS "}"), 5);
    assert_near(cost_of_text("{\"start\": [1, 0], \"end\": [0, 2], " CELLS "}"), 3);
    expect_refusal("{\"start\": [0, 0], \"end\": [0, 1], " CELLS "}", "could be X,Y or row, column");
    expect_refusal("{\"start\": {\"x\": 7, \"y\": 0}, " CELLS "}",
                   "1:2: the file does not give the start as one cell");
    expect_refusal("{\"goals\": [[0, 1], [2, 0]], " CELLS "}", "does not give the goal as one cell");
    assert_near(cost_of_text("{\"source\": {\"x\": 1, \"y\": 0}, \"dest\": {\"x\": 0, \"y\": 1}, " CELLS "}"),
                4);
    assert_near(
        cost_of_text("[[{n:1,e:0,s:1,w:1,type:'end'}, {n:1,e:0,s:1,w:0,type:'start'}, {n:1,e:1,s:0,w:0}], "
                     "[{n:1,e:0,s:1,w:1}, {n:1,e:0,s:1,w:0}, {n:0,e:1,s:1,w:0}]]"),
        1);
    assert_near(
        cost_of_text("x,y,N,E,S,W,is_start,is_end\n0,0,1,0,1,1,0,1\n1,0,1,0,1,0,1,0\n2,0,1,1,0,0,0,0\n"
                     "0,1,1,0,1,1,0,0\n1,1,1,0,1,0,0,0\n2,1,0,1,1,0,0,0\n"),
        1);
    expect_refusal("x,y,N,E,S,W,is_start,is_end\n0,0,1,0,1,1,1,0\n1,0,1,0,1,0,0,1\n2,0,1,1,0,0,0,1\n"
                   "0,1,1,0,1,1,0,0\n1,1,1,0,1,0,0,0\n2,1,0,1,1,0,0,0\n",
                   "4:1: the file does not give the goal");
    expect_refusal(
        "{start:{x:1,y:0}, end:{x:0,y:0}, cells:[{x:0,y:0,n:1,e:0,s:1,w:1}, {x:40,y:0,n:1,e:1,s:1,w:0}]}",
        "does not give the start");
}

TEST(passages_that_are_flagged_in_only_one_cell) {
    seed_random(7);
    for (int i = 0; i < 100; i++) {
        const struct plan plan = random_plan(10 + random_below(6), 10 + random_below(6), 0);
        struct plan halved = plan;
        for (int cell = 0; cell < 2 * plan.width * plan.height; cell++) {
            const int x = cell / 2 % plan.width;
            const int y = cell / 2 / plan.width;
            const int way = cell % 2 ? E : S;
            if (plan.open[y][x] >> way & 1 && random_below(2))
                halved.open[y][x] &= ~(1U << way);
            else if (plan.open[y][x] >> way & 1)
                halved.open[y + DY[way]][x + DX[way]] &= ~(1U << (way ^ 2));
        }
        expect_plan("auto", table_of(&halved, TABLES[i % 3], random_coding(), 4, 0), &plan);
    }
}

TEST(ground_of_two_costs_is_no_maze_of_two_flags) {
    struct text text = {0};
    for (int cell = 0; cell < 100; cell++)
        text_add(&text, "%d%c", cell < 10 || cell % 10 == 0 ? 1 : 2, cell % 10 < 9 ? ',' : '\n');
    assert_near(cost_of_text(text.bytes), 27);
    free(text.bytes);
}

TEST(other_ways_to_write_the_sides) {
    assert_near(cost_of_text("{(0, 0): {'N':0,'E':1,'S':0,'W':0}, (0, 1): {'N':0,'E':1,'S':0,'W':1}, "
                             "(0, 2): {'N':0,'E':0,'S':1,'W':1}, (1, 0): {'N':0,'E':1,'S':0,'W':0}, "
                             "(1, 1): {'N':0,'E':1,'S':0,'W':1}, (1, 2): {'N':1,'E':0,'S':0,'W':1}}"),
                3);
    assert_near(cost_of_text("[[{'N','S','W'}, {'N','S'}, {'N','E'}], [{'N','W'}, {'N','S'}, {'S','E'}], "
                             "[{'S','W'}, {'N','S'}, {'N','S','E'}]]"),
                8);
    assert_near(cost_of_text("[[1001,0101,0011], [1010,1101,0110], [1100,0101,0111]]"), 4);
    assert_near(cost_of_text("{\"maze\": [[[1,0,0,1],[1,0,1,0],[1,1,0,0]], [[0,1,0,1],[1,0,1,1],[0,1,1,0]], "
                             "[[0,0,1,1],[1,0,1,0],[1,1,1,0]]]}"),
                4);
    assert_near(cost_of_text("[{x:0,y:0,top:null,left:null,bottom:null,right:{x:1,y:0}}, "
                             "{x:1,y:0,top:null,left:{x:0,y:0},bottom:null,right:null}]"),
                1);
}

TEST(what_would_change_the_answer_is_not_dropped) {
    expect_refusal("[[{n:1,e:0,s:1,w:1}, {n:1,e:0,s:1,w:0,blocked:true}, {n:1,e:1,s:1,w:0}]]",
                   "blocked as a whole");
    expect_refusal("[[{n:1,e:0,s:1,w:1}, {n:1,e:7,s:1,w:0}, {n:1,e:1,s:1,w:0}]]", "neither true, false");
    static const char priced[] = "x,y,N,E,S,W,cost\n0,0,1,0,1,1,5\n1,0,1,1,1,0,9\n";
    expect_refusal(priced, "cost and its diagonal sides are not read");
    assert_near(cost_as("walls", priced), 1);
}

TEST(faults_are_placed) {
    expect_refusal("{" CELLS, "1:1: this bracket is never closed");
    expect_refusal("{\"a\": {" CELLS "}, \"b\": {" CELLS "}}", "a second maze");
    expect_refusal("{" CELLS ", \"a\": [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested more than 32 deep");
    expect_refusal("[[{n:1,e:0,s:1,w:1},\n {n:1,e:0,s:1,w:1}, {n:1,e:1,s:0,w:0}],\n"
                   "[{n:1,e:0,s:1,w:1}, {n:1,e:0,s:1,w:0}, {n:0,e:1,s:1,w:0}]]",
                   "2:2: this cell and the one before it disagree");
    expect_refusal("[{x:0,y:0,n:1,e:0,s:1,w:1,up:1,down:1}, {x:1,y:0,n:1,e:1,s:1,w:0,up:1,down:1}]",
                   "1:2: this cell names a side twice");
    expect_refusal("cell,E,W,N,S\n\"(1, 1)\",0,0,2,1\n", "2:14: a side must be 0 or 1");
    expect_refusal("x,y,E,W,N,S\n0,0,0,0,0,1\n0,0,0,0,1,0\n", "3:1: this cell was given before");
    expect_refusal("x,y,E,W,N,S\n0,0,0,0,0,1\n1,1,0,0,1,0\n", "span 2x2 cells, but only 2");
    expect_refusal("9,5,5,5,3\n12,5,5,3,10\n9,5,5,6,10\n10,9,5,7,2\n12,4,5,5,6\n",
                   "4:10: this cell and the one before it");
    maze_reader *reader = maze_reader_new();
    assert_ok(maze_reader_set_max_cells(reader, 5));
    expect_bytes_refused(reader, "{" CELLS "}", strlen("{" CELLS "}"), "more than 5 cells");
    maze_reader_free(reader);
}

RUN_TESTS(T(masks_in_any_order_and_polarity), T(masks_of_two_sides), T(named_sides_in_any_layout),
          T(a_record_for_each_cell), T(a_micromouse_runs_from_the_first_byte_to_the_centre),
          T(random_costs_are_never_solved_as_walls), T(a_doubt_is_settled_by_naming_the_dialect),
          T(ends_are_taken_where_they_are_clear), T(faults_are_placed),
          T(passages_that_are_flagged_in_only_one_cell), T(ground_of_two_costs_is_no_maze_of_two_flags),
          T(other_ways_to_write_the_sides), T(what_would_change_the_answer_is_not_dropped))
