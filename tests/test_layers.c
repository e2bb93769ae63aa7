/* The shape that docs/architecture.md describes. */
#include "support/shell.h"

/* Prints "FILE HEADER" for each include of our own, without extensions. */
#define INCLUDES                                                                                             \
    "cd \"$SOURCE\"/src; grep -r '^#include \".*/' . | sed 's|^./||; s|\\.[ch]:#include \"| |; "             \
    "s|\\.h\".*||' | "

TEST(each_layer_includes_only_those_beneath_it) {
    put_file("layers.awk", "BEGIN {\n"
                           "  may[\"codec\"] = may[\"model\"] = \"base\"\n"
                           "  may[\"solvers\"] = may[\"maze\"] = may[\"generate\"] = \"base model\"\n"
                           "  may[\"engine\"] = \"base model solvers maze\"\n"
                           "  may[\"read\"] = \"base codec model maze\"\n"
                           "  may[\"write\"] = \"base codec model maze engine\"\n"
                           "  may[\"lists\"] = \"model engine read write generate\"\n"
                           "}\n"
                           "{ split($1, from, \"/\"); split($2, to, \"/\") }\n"
                           "from[1] != to[1] && !index(\" \" may[from[1]] \" \", \" \" to[1] \" \")\n"
                           "END { if (NR < 100) print \"too few includes were found\" }\n");
    expect("here=$PWD; " INCLUDES "awk -f \"$here\"/layers.awk", 0, "", "");
    expect("echo 'solvers/bfs maze/sheet' | awk -f layers.awk | head -1", 0, "solvers/bfs maze/sheet\n", "");
}

/* A source file and its header count as one. */
TEST(no_files_include_each_other_in_a_cycle) {
    expect(INCLUDES "tsort | grep -x base/machine", 0, "base/machine\n", "");
}

TEST(writers_see_no_solver_even_through_the_engine) {
    expect(INCLUDES "grep '^write/.* engine/' | cut -d' ' -f2 | sort -u | sed 's/$/.h/' | "
                    "xargs grep -h '^#include \"' | cut -d'\"' -f2 | cut -d/ -f1 | sort -u",
           0, "maze\nmodel\n", "");
}

RUN_TESTS(S(each_layer_includes_only_those_beneath_it), S(no_files_include_each_other_in_a_cycle),
          S(writers_see_no_solver_even_through_the_engine))
