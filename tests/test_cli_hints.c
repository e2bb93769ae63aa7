/* A hint must work when it is pasted, so these tests run what a refusal advises and check the answer. */
#include "support/shell.h"

static void need_program(const char *name) {
    char command[100];
    snprintf(command, sizeof command, "%s >/dev/null 2>&1", name);
    need_posix();
    if (system(command) != 0) /* NOLINT(cert-env33-c): running other programs is the point */
        skip();
}

/* Checks that the file is refused by that name, and runs the command that ends the message, with `more` after
 * it. */
static void follow_hint(const char *file, const char *name, const char *more, const char *answer) {
    struct text line = {0};
    text_add(&line,
             "mazesolve -- '%s' 2>refusal; test $? = 2 && eval \"$(sed 's/.*: error: [^:]*: //' refusal) "
             "%s\"; cat refusal >&2",
             file, more);
    expect(line.bytes, 0, answer, name);
    free(line.bytes);
}

TEST(spreadsheets) {
    need_program("ssconvert --version");
    put_file("m.csv", "S,0,0\n1,1,0\nE,0,0\n");
    expect("for e in xlsx ods xls; do ssconvert m.csv \"my level.$e\"; done 2>/dev/null", 0, "", "");
    follow_hint("my level.xlsx", "an xlsx spreadsheet", "-f cost", "6\n");
    follow_hint("my level.ods", "an ods spreadsheet", "-f cost", "6\n");
    follow_hint("my level.xls", "an xls spreadsheet", "-f cost", "6\n");
}

TEST(dot) {
    need_program("gvpr -V");
    put_file("-g.dot",
             "/* roads */\n// one way\nstrict DiGraph \"a {map}\"\n{ \"New York\" -> \"a,b\" [weight=2.5]\n"
             "\"a,b\" -> c [label=4]; c -> {d e}; e -> \"New York\" }\n");
    follow_hint("-g.dot", "a DOT graph", "-f cost -s 'New York' -g e", "7.50000000\n");
    put_file("u.gv", "graph{a--b--c}\n");
    follow_hint("u.gv", "a DOT graph", "-f cost -s c -g a", "2\n");
    expect("mazesolve mazes/terrain.txt -o own.dot", 0, "", "");
    expect("mazesolve -f cost -s 0,0 -g 26,8 mazes/terrain.txt >cost", 0, "", "");
    follow_hint("own.dot", "a DOT graph", "-f cost -s 0:0 -g 26:8 | cmp - cost && echo same", "same\n");
    expect("printf \"graph a {'weight': 2}\\na b {'weight': 1}\\n\" | mazesolve --input=edges -s graph -g a "
           "-f cost",
           0, "2\n", "");
}

TEST(dimacs) {
    need_posix();
    put_file("sp.gr", "c one way\n\np sp 3 3\na 1 2 5\na 2 3 2\na 3 1 1\n");
    follow_hint("sp.gr", "DIMACS", "-f cost -s 1 -g 3", "7\n");
    put_file("n=3.col", "p edge 3 2\ne 2 1\ne 3 2\n");
    follow_hint("n=3.col", "DIMACS", "-f cost -s 1 -g 3", "2\n");
    put_file("min", "p min 3 2\nn 1 4\na 1 2 0 9 3\na 2 3 0 9 2\n");
    follow_hint("min", "DIMACS", "-f cost -s 1 -g 3", "5\n");
    put_file("max", "p max 3 2\nn 1 s\na 1 2 9\na 2 3 9\n");
    follow_hint("max", "DIMACS", "-f cost -s 1 -g 3", "2\n");
}

TEST(matrix_market_entries) {
    need_posix();
    put_file("g.mtx", "%%MatrixMarket matrix coordinate real general\n% 1\n3 3 3\n1 2 5\n2 3 2\n3 1 1\n");
    follow_hint("g.mtx", "Matrix Market", "-f cost -s 1 -g 3", "7\n");
    put_file("s.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n% not general\n3 3 2\n2 1\n3 2\n");
    follow_hint("s.mtx", "Matrix Market", "-f cost -s 1 -g 3", "2\n");
}

TEST(a_matrix_market_array) {
    need_program("python3 -c 'import scipy.io'");
    put_file("a.mtx", "%%MatrixMarket matrix array real general\n3 3\n0\n0\n1\n5\n0\n0\n0\n2\n0\n");
    follow_hint("a.mtx", "Matrix Market", "--input=adjacency -f cost -s 1 -g 3", "7\n");
}

TEST(ldtk) {
    need_program("jq --version");
    put_file("w.ldtk",
             "{\"__header__\":{\"app\":\"LDtk\",\"url\":\"https://"
             "ldtk.io\"},\"defs\":{\"layers\":[{\"__type\":\"IntGrid\"}]},"
             "\"levels\":[{\"layerInstances\":[{\"__type\":\"Entities\",\"__cWid\":4,\"intGridCsv\":[]},"
             "{\"__type\":\"IntGrid\",\"__cWid\":4,\"intGridCsv\":[0,0,0,0,1,1,1,0,0,0,0,0]}]}]}\n");
    follow_hint("w.ldtk", "an LDtk file", "--walls=1 -s 0,0 -g 0,2 -f cost", "8\n");
}

TEST(tiled) {
    need_program("command -v tiled");
    put_file("m.tmx", "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" width=\"3\" height=\"3\" "
                      "tilewidth=\"8\" tileheight=\"8\">"
                      "<tileset firstgid=\"1\" name=\"t\" tilewidth=\"8\" tileheight=\"8\"><tile "
                      "id=\"0\"/><tile id=\"1\"/></tileset>"
                      "<layer name=\"a\" width=\"3\" height=\"3\"><data "
                      "encoding=\"csv\">0,0,0,2,2,0,0,0,0</data></layer></map>\n");
    follow_hint("m.tmx", "a Tiled map", "2>/dev/null; mazesolve m.tmx.csv --walls=1 -s 0,0 -g 0,2 -f cost",
                "6\n");
}

TEST(a_name_that_cannot_be_pasted_is_left_out) {
    need_posix();
    put_file("it's.gr", "p sp 2 1\na 1 2 1\n");
    expect("mazesolve it*", 2, "", "' FILE | mazesolve --input=edges --directed\n");
    expect("long=$(printf %0250d 0); mv it* $long; mazesolve $long", 2, "",
           "' FILE | mazesolve --input=edges --directed\n");
}

TEST(hints_about_options) {
    put_file("m", "S#\n.E\n");
    expect("mazesolve --cut-corners=one m", 2, "", "add --moves=8");
    expect("mazesolve --cut-corners=one --moves=8 -f cost m", 0, "1.41421356\n", "");
    expect("mazesolve --cut-corners=one --moves=4 -f cost m; mazesolve --cut-corners=never -f cost m", 0,
           "2\n2\n", "");
    put_file("g.edges", "a b\nb c\n");
    expect("mazesolve g.edges -s a -g c -f cost $(mazesolve g.edges 2>&1 | grep -o -e '--input=edges' | tail "
           "-1)",
           0, "2\n", "");
    expect("s=mazes/benchmark/yard.map.scen; mazesolve $s 2>&1 | grep -q -e --scen=FILE && mazesolve "
           "--scen=$s --verify -q",
           0, "", "");
}

RUN_TESTS(S(spreadsheets), S(dot), S(dimacs), S(matrix_market_entries), S(a_matrix_market_array), S(ldtk),
          S(tiled), S(a_name_that_cannot_be_pasted_is_left_out), S(hints_about_options))
