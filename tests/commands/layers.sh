# The shape that docs/architecture.md describes.

# Prints "FILE HEADER" for each include of our own, without extensions.
includes() {
    (cd "$SOURCE"/src && grep -r '^#include ".*/' .) | sed 's|^./||; s|\.[ch]:#include "| |; s|\.h".*||'
}

# TEST each_layer_includes_only_those_beneath_it
cat >layers.awk <<'AWK'
BEGIN {
  may["codec"] = may["model"] = "base"
  may["solvers"] = may["maze"] = may["generate"] = "base model"
  may["engine"] = "base model solvers maze"
  may["read"] = "base codec model maze"
  may["write"] = "base codec model maze engine"
  may["lists"] = "model solvers engine read write generate"
}
{ split($1, from, "/"); split($2, to, "/") }
from[1] != to[1] && !index(" " may[from[1]] " ", " " to[1] " ")
END { if (NR < 100) print "too few includes were found" }
AWK
includes | awk -f layers.awk
#? 0

echo 'solvers/bfs maze/sheet' | awk -f layers.awk | head -1
#> solvers/bfs maze/sheet

# TEST no_files_include_each_other_in_a_cycle
# A source file and its header count as one.
includes | tsort | grep -x base/machine
#> base/machine

# TEST writers_see_no_solver_even_through_the_engine
cd "$SOURCE"/src || exit
includes | grep '^write/.* engine/' | cut -d' ' -f2 | sort -u | sed 's/$/.h/' |
    xargs grep -h '^#include "' | cut -d'"' -f2 | cut -d/ -f1 | sort -u
#> maze
#> model
