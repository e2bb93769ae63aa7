/* Facts about a maze. Two cells are neighbours if the rules allow a move between them. */
#ifndef ENGINE_ANALYSIS_H
#define ENGINE_ANALYSIS_H

#include "maze/maze.h"

/* Of search_problem, in a grid. It works in `scratch`, and a failure is in that pool's error. */
bool analyse(maze_analysis *analysis, struct pool *scratch, const maze_search *search, const maze *m);

#endif
