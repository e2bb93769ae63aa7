/* The search handle. It holds options, lends each solver its scratch, and owns the last problem and result.
 * Only the engine sees inside it; writers ask through inspect.h. */
#ifndef ENGINE_SEARCH_H
#define ENGINE_SEARCH_H

#include "engine/flood.h"
#include "engine/rules.h"
#include "solvers/solver.h"

struct options {
    const struct solver *solver; /* NULL for auto */
    enum heuristic heuristic;
    struct rules rules;
    struct tuning tuning;
    bool is_never_plain; /* overrules a solver's most_plain_cells, for tests */
};

struct scratch {
    const struct solver *solver;
    void *memory;
};

struct maze_search {
    struct pool pool;
    maze_message error;
    maze_message note; /* what maze_search_stranded last returned */

    struct options options;
    struct observer observer;
    const maze_guide *guide;
    uint64_t solves, effort; /* since the guide was set, or the maze was edited */
    LIST(struct scratch) scratches;
    struct flood flood;           /* for whatever the engine floods itself */
    struct space *measured_space; /* for maze_distances, which leaves the last solve's alone */
    maze_analysis analysis;       /* the last */

    /* The last solve. Its result points into these. */
    const maze *maze;
    uint64_t edits; /* of that maze, by then */
    struct options solved_with;
    bool had_own_ends; /* they were given to it, and need not be the maze's */
    struct space space;
    node_list starts, goals;
    struct path way_out; /* from a start that the radius has closed; otherwise its start is NO_NODE */
    struct result result;
};

#endif
