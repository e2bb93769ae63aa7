/* Facts about a maze. Two cells are neighbours if the rules allow a move between them. */
#ifndef ENGINE_ANALYSIS_H
#define ENGINE_ANALYSIS_H

#include "maze/maze.h"

struct analysis {
    uint64_t open, regions, dead_ends, junctions, loops;
    bool has_start;
    uint64_t reachable;
    uint64_t shortest_paths; /* to the nearest goals; UINT64_MAX means at least that many */
};

/* Of search_problem, in a grid. It works in `scratch`, and a failure is in that pool's error. */
bool analyse(struct analysis *analysis, struct pool *scratch, const maze_search *search, const maze *m);

#endif
