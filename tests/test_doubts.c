/* A file that could be read in two ways is refused, and each option that the message offers gives the answer
 * of its reading. */
#include "support/shell.h"

struct remedy {
    const char *options, *cost;
};

struct doubtful_file {
    const char *text, *options, *cause;
    struct remedy remedies[3];
};

static void check(const struct doubtful_file *files, size_t count) {
    for (const struct doubtful_file *file = files; file < files + count; file++) {
        char command[200];
        char output[40];
        put_file("f", file->text);
        snprintf(command, sizeof command, "mazesolve -f cost %s f", file->options);
        expect(command, 2, "", file->cause);
        for (size_t i = 0; i < COUNT_OF(file->remedies) && file->remedies[i].options; i++) {
            const struct remedy remedy = file->remedies[i];
            snprintf(command, sizeof command, "mazesolve -f cost %s f", file->options);
            expect(command, 2, "", remedy.options);
            snprintf(command, sizeof command, "mazesolve -f cost %s %s f", file->options, remedy.options);
            snprintf(output, sizeof output, "%s\n", remedy.cost);
            expect(command, strcmp(remedy.cost, "none") == 0, output, "");
        }
    }
}

TEST(symbols) {
    static const struct doubtful_file files[] = {
        {"#######\n#S.#.E#\n#T.#..#\n#######\n",
         "",
         "both 'E' and 'T'",
         {{"--goal=E", "none"}, {"--walls=T", "none"}}},
        {"S1E\n000\nT11\n", "", "both 'E' and 'T'", {{"--goal=E", "4"}, {"--walls=T", "4"}}},
        {"SXE\n...\nTXX\n", "", "both 'E' and 'T'", {{"--walls=T", "4"}}},
        {"S.T.E\n.....\n", "", "both 'E' and 'T'", {{"--goal=E", "4"}, {"--walls=T", "6"}}},
        {"00000\n0S110\n001E0\n00000\n",
         "",
         "0 runs round the border",
         {{"--walls=0", "3"}, {"--walls=1", "5"}}},
        {"11111\n1S5E1\n1.9.1\n11111\n",
         "",
         "1 runs round the border",
         {{"--walls=1", "6"}, {"--open=1", "4"}}},
        {"2,1,3,0\n0,0,0,0\n", "", "2 and 3 have no meaning", {{"--start=2 --goal=3", "4"}}},
        {"3,1,2,0\n0,0,0,0\n", "", "2 and 3 have no meaning", {{"--start=2 --goal=3", "4"}}},
        {"#######\n#<..#>#\n#<#...#\n#######\n",
         "--start='<' --goal='>'",
         "a second start",
         {{"--also-start='<'", "6"}}},
        {"S..S.E\n", "", "a second start", {{"--also-start='S'", "2"}}},
        {"S.a.G\n", "--keys", "the goal or a door", {{"--goal=G", "4"}, {"--walls=G", "2"}}},
        {"Sx.E\n.xx.\n....\n", "--keys", "a wall or a key", {{"--walls=x", "7"}, {"--require=x", "3"}}},
        {"#####\n#S E#\n#####\n\n#####\n#   #\n#####\n",
         "",
         "look like floors",
         {{"--input=floors", "2"}, {"--input=tiles", "2"}}},
        {"+-+-+-+-+\n|S      |\n+-+-+-+ +\n|E      |\n+ + + + +\n",
         "",
         "mostly open",
         {{"--input=lines", "7"}}},
    };
    check(files, COUNT_OF(files));
}

TEST(grids_in_tables) {
    static const struct doubtful_file files[] = {
        {"1,2,3,4\n1,1,1,1\n5,5,5,5\n",
         "",
         "1:1: error: this line",
         {{"--header=no", "9"}, {"--header=yes", "8"}}},
        {"3,2\n1,1\n1,1\n1,1\n", "", "gives the size", {{"--header=no", "4"}, {"--header=yes", "3"}}},
        {"north,east,west\n1,5,6\n2,1,1\n3,1,1\n",
         "",
         "2:1: error: the first column",
         {{"--index=no", "5"}, {"--index=yes", "3"}}},
        {",0,1,2\n0,2.0,,2.0\n1,5.0,5.0,5.0\n",
         "-s 0,0 -g 2,0",
         "2:7: error: a value is missing",
         {{"--walls=nan", "17"}, {"--cost=nan=1", "3"}}},
        {"2 NA 2\n5 5 5\n",
         "-s 0,0 -g 2,0",
         "a value is missing",
         {{"--walls=nan", "17"}, {"--cost=nan=1", "3"}}},
        {"[[2, None, 2], [5, 5, 5]]", "-s 0,0 -g 2,0", "a value is missing", {{"--walls=nan", "17"}}},
        {"nan nan 3 4\n1 2 1 9\n5 5 5 5\n", "-s 2,0 -g 0,1", "a value is missing", {{"--walls=nan", "4"}}},
        {"S,1,E\n,1,\n,,\n", "", "a value is missing", {{"--walls=1", "6"}, {"--walls=nan", "2"}}},
        {"S,.,#\n,,\n#,.,E\n",
         "",
         "2:1: error: this row of empty fields",
         {{"--open=nan", "4"}, {"--walls=nan", "none"}}},
        {",,\n,#,\nS,#,E\n", "", "the empty fields above", {{"--open=nan", "6"}}},
        {"3,1\n2,4\n5,5\n1,3\n", "", "a list of points", {{"--input=table", "11"}}},
        {"A,B\n5,5\n5,5\n", "", "1:1: error: this line", {{"--header=no", "1"}, {"--header=yes", "10"}}},
        {"A,B\n5,2\n5,7\n",
         "-s 0,0 -g 1,1",
         "1:1: error: this line",
         {{"--header=no", "3"}, {"--header=yes", "9"}}},
        {"year,a,b\n2,5.5,1.5\n7,6.5,1.5\n",
         "",
         "the first column",
         {{"--index=no", "8.50000000"}, {"--index=yes", "3"}}},
        {"1 2.5 1.5\n2 1.5 9.5\n3 1.5 1.5\n",
         "",
         "the first column",
         {{"--index=no", "6.50000000"}, {"--index=yes", "4.50000000"}}},
        {"1 2.5 4\n2 1.5 9.5\n3 1.5 1.5\n", "", "the first column", {{"--index=no", "6.50000000"}}},
        {"1 2.5 1.5 1.5\n2 1.5 9.5 1.5\n",
         "",
         "the first column",
         {{"--index=no", "7"}, {"--index=yes", "4.50000000"}}},
        {"1,2,3\n1.5,9.5,1.5\n1.5,1.5,1.5\n",
         "",
         "1:1: error: this line",
         {{"--header=no", "6"}, {"--header=yes", "4.50000000"}}},
        {"1 10 10 10 10\n2 90 90 90 10\n3 90 90 90 10\n",
         "",
         "the first column",
         {{"--index=no", "60"}, {"--index=yes", "50"}}},
        {"Oslo,1,4,6\nBern,1,9,1\nRome,1,2,1\nRiga,9,9,1\nLima,9,9,1\n",
         "",
         "1:1: error: this line",
         {{"--header=no", "7"}, {"--header=yes", "6"}}},
        {"S,1,1,1\n1,1,,1\n1,1,1,1\n1,1,1,E\n", "", "a value is missing", {{"--walls=nan", "6"}}},
        {"S,1,E\n0,0,0\n,1,1\n", "", "a value is missing", {{"--walls=nan", "4"}}},
        {"x,y\n3,1\n2,4\n", "-s 0,0 -g 1,1", "a list of points", {{"--input=table", "5"}}},
        {"1 2 5\n1 3 4\n2 4 1\n3 4 9\n4 5 2\n", "-s 1 -g 5", "a list of points", {{"--input=edges", "8"}}},
    };
    check(files, COUNT_OF(files));
}

TEST(graphs) {
#define EDGES "--input=edges -s 1 -g 3"
    static const struct doubtful_file files[] = {
        {"0,10,20\n1,20,40\n2,10,30\n",
         "--input=edges -s 10 -g 20",
         "the first column",
         {{"--index=no", "none"}, {"--index=yes", "1"}}},
        {"u,v,load\n1,2,4\n2,3,5\n",
         EDGES,
         "may or may not be its weights",
         {{"--weight='load'", "9"}, {"--weight=none", "2"}}},
        {"1 2 {'load': 4}\n2 3 {'load': 5}\n",
         EDGES,
         "may or may not be its weights",
         {{"--weight='load'", "9"}, {"--weight=none", "2"}}},
        {"time,u,v,km\n7,1,2,4\n1,2,3,5\n",
         EDGES,
         "two columns could",
         {{"--weight='time'", "8"}, {"--weight='km'", "9"}}},
        {"1 2 4 1999\n2 3 5 2004\n",
         EDGES,
         "may or may not be its weights",
         {{"--weight=3", "9"}, {"--weight=none", "2"}}},
        {"u,v,weight\n1,3,\n1,2,2\n2,3,3\n",
         EDGES,
         "2:1: error: this edge has no weight",
         {{"--walls=nan", "5"}, {"--cost=nan=1", "1"}, {"--weight=none", "1"}}},
        {"from,to,$\n1,2,4\n2,3,5\n", EDGES, "may or may not", {{"--weight='$'", "9"}}},
        {"from,to,it's\n1,2,4\n2,3,5\n", EDGES, "may or may not", {{"--weight=3", "9"}}},
        {"from,to,weight_limit\n1,2,4\n2,3,5\n", EDGES, "may or may not", {{"--weight=none", "2"}}},
        {"from,to,time\n1,2,4 min\n2,3,5 min\n", EDGES, "may or may not", {{"--weight=none", "2"}}},
        {"source,target,cost,reverse_cost\n1,2,4,9\n2,3,5,9\n",
         EDGES,
         "the way back",
         {{"--weight='cost'", "9"}}},
        {"1 -> 2 4\n2 -> 3 5\n", EDGES, "an arrow is no node", {{"--columns=1,3 --weight=4", "9"}}},
        {"5 4 1\n1 2 5\n2 3 5\n3 4 5\n4 5 5\n",
         "--input=edges -s 1 -g 5",
         "gives the size",
         {{"--header=yes", "20"}, {"--header=no", "16"}}},
        {"0,0,1\n22,0,3\n26,1,2\n31,2,4\n", EDGES, "the first column", {{"--index=yes", "2"}}},
        {"1 3 NA\n1 2 2\n2 3 3\n", EDGES, "this edge has no weight", {{"--walls=nan", "5"}}},
        {"1 2 red\n2 3 blue\n", EDGES, "the cost 'red'", {{"--weight=none", "2"}}},
        {"4 3\n1 2\n2 3\n1 4\n",
         "--input=edges -s 4 -g 3",
         "gives the size",
         {{"--header=yes", "3"}, {"--header=no", "1"}}},
        {"0,4,5\n1,1,2\n2,3,4\n3,2,3\n",
         EDGES,
         "the first column",
         {{"--index=yes", "2"}, {"--index=no", "none"}}},
        {"0 0 1\ninf 0 1\n1 1 0\n",
         "--input=adjacency -s 1 -g 2",
         "both 0 and inf",
         {{"--walls=0", "2"}, {"--open=0", "0"}}},
        {"0,1,5\n,0,1\n,,0\n",
         "--input=adjacency -s 3 -g 1",
         "half of this matrix",
         {{"--directed", "none"}}},
    };
    check(files, COUNT_OF(files));
    put_file("f", "year,here,there\n1999,1,2\n2004,2,3\n");
    expect("mazesolve " EDGES " f", 2, "", "--columns=FROM,TO");
    expect("mazesolve " EDGES " --columns=here,there --weight=none -f cost f", 0, "2\n", "");
    expect("mazesolve " EDGES " --columns=2,3 --weight=1 -f cost f", 0, "4003\n", "");
    expect("mazesolve " EDGES " --columns=here,where f", 2, "", "'where', which is no column");
}

#define THREE_ROWS(a, b, c) a ",5,6,2\n" b ",2,1,9\n" c ",4,3,3\n"
#define ROW_SUMMARY "this row looks like a total or some other summary"
#define COLUMN_SUMMARY "this column looks like a total or some other summary"

TEST(totals_are_not_taken_for_cells) {
    static const struct doubtful_file files[] = {
        {",0,1,2\n" THREE_ROWS("0", "1", "2") "Total,11,10,14\n", "", "f:5:1: error: " ROW_SUMMARY, {{0}}},
        {",a,b,c\n" THREE_ROWS("r1", "r2", "r3") "Spread,3,5,7\nPeak,5,6,9\n",
         "",
         "f:5:1: error: " ROW_SUMMARY,
         {{0}}},
        {",V1,V2,V3\n" THREE_ROWS("a", "b", "c") "Max,5,6,9\n", "--index=yes", ROW_SUMMARY, {{0}}},
        {",a,b,c\n" THREE_ROWS("1", "2", "3") ",11,10,14\n", "--index=yes", ROW_SUMMARY, {{0}}},
        {",a,b,c\nGrand total,1,1,1\n" THREE_ROWS("north", "east", "west"),
         "",
         "f:2:1: error: " ROW_SUMMARY,
         {{0}}},
        {THREE_ROWS("Nord", "Ost", "West") "Summe,11,10,14\n", "", "f:4:1: error: " ROW_SUMMARY, {{0}}},
        {THREE_ROWS("nord", "est", "ouest") "moyenne,3.67,3.33,4.67\n", "", ROW_SUMMARY, {{0}}},
        {THREE_ROWS("7", "3", "8") "Mean,3.7,3.3,4.7\n", "", ROW_SUMMARY, {{0}}},
        {",c1,c2,Sum\nr1,5,6,11\nr2,2,1,3\n", "", "f:1:8: error: " COLUMN_SUMMARY, {{0}}},
        {"left,right,both\n5,6,11\n2,1,3\n4,3,7\n", "", COLUMN_SUMMARY, {{0}}},
    };
    check(files, COUNT_OF(files));
    static const char *const grids[] = {
        THREE_ROWS("Ann", "Bob", "Max"),
        THREE_ROWS("mean_1", "mean_2", "mean_3"),
        THREE_ROWS("spring", "winter", "summer"),
        ",a,b,c\n" THREE_ROWS("Y", "Z", "AA"),
    };
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        put_file("f", grids[i]);
        expect("mazesolve --index=yes -f cost f", 0, "9\n", "");
    }
}

TEST(terrain_is_not_told_to_be_keys) {
    put_file("f", "Sabqponm\nabcryxxl\naccszExk\nacctuvwj\nabdefghi\n");
    expect("mazesolve f 2>&1 | grep -c -e --keys", 1, "0\n", "");
    expect("echo 'S.a.A.c.C.E' | mazesolve", 2, "", "add --keys");
}

TEST(a_required_symbol_that_is_nowhere_is_warned_of) {
    expect("echo 'S.K.E' | mazesolve --require=KJ -f cost", 0, "4\n", "warning: --require names 'J'");
    expect("echo 'S.K.E' | mazesolve --require=K -f cost", 0, "4\n", "");
}

/* These were solved by release 1.1.0, which took each without being told. */
TEST(a_solved_drawing_reads_back_as_it_was_solved) {
    expect("printf 'S•T.E\\n' | mazesolve -f cost", 0, "2\n", "warning: both");
    expect("printf 'S,9,E\\n1*,9,1*\\n1*,•,1*\\n' | mazesolve -f cost", 0, "6\n", "");
    expect("printf 'S,9,E\\n2*,2*,2*\\n,9,\\n' | mazesolve -f cost", 0, "7\n", "warning: a value is missing");
}

RUN_TESTS(S(symbols), S(grids_in_tables), S(graphs), S(totals_are_not_taken_for_cells),
          S(terrain_is_not_told_to_be_keys), S(a_required_symbol_that_is_nowhere_is_warned_of),
          S(a_solved_drawing_reads_back_as_it_was_solved))
