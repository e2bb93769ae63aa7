/* What the writers and the measurements may ask about a search. The search may be NULL, which stands for the
 * default rules and no result. Nothing here changes the search. */
#ifndef ENGINE_INSPECT_H
#define ENGINE_INSPECT_H

#include "maze/maze.h"
#include "model/problem.h"

/* A map of land and water is two mazes (see `twin` in maze.h). Returns the twin if the search last solved
 * that, and otherwise `m`. */
const maze *search_maze(const maze_search *search, const maze *m);
/* Returns NULL unless the search's last solve succeeded, and was of this maze with no edits since. */
const struct result *search_result(const maze_search *search, const maze *m);
/* Whether there is such a result, and it is between ends that the caller gave instead of the maze's own. */
bool search_has_own_ends(const maze_search *search, const maze *m);
const struct rules *search_rules(const maze_search *search);
/* The name of the solver that the last solve was given, which may be "auto". */
const char *search_solver(const maze_search *search);
/* The name of the heuristic that the last solve was given, or NULL if it was left to choose. */
const char *search_heuristic(const maze_search *search);
/* Whether ping found the last result, and was free to take its short cuts. */
bool search_is_ping_with_short_cuts(const maze_search *search);

/* Makes, in `pool`, the problem that the search poses in this maze. It has the search's movement, and the
 * search's own ends or else the maze's. Either set of ends may be empty. */
bool search_problem(const maze_search *search, const maze *m, struct pool *pool, struct problem *problem);
/* The same problem without its goals, for a map of distances. Fails if there is no start, or if the
 * maze has objectives. */
bool distance_problem(const maze_search *search, const maze *m, struct pool *pool, struct problem *problem);

#endif
