/* What a writer may ask about a search, which may be NULL. Nothing here changes the search. */
#ifndef ENGINE_INSPECT_H
#define ENGINE_INSPECT_H

#include "maze/maze.h"
#include "model/problem.h"

/* The maze or, if that is what it solved last, the maze's twin. */
const maze *search_maze(const maze_search *search, const maze *m);
/* NULL unless its last solve was of this maze as it is now, and succeeded. */
const struct result *search_result(const maze_search *search, const maze *m);
/* Whether it has such a result, between ends that were given to it instead of the maze's own. */
bool search_has_own_ends(const maze_search *search, const maze *m);
/* The problem that it stands for in this maze: its movement, and its own ends or else the maze's, of which
 * there may be none. The problem lives in `pool`. */
bool search_problem(const maze_search *search, const maze *m, struct pool *pool, struct problem *problem);

#endif
