/* Measurements of a maze that need no solver: its distances, its analysis, and whether any goal is within
 * --max-cost. They read the quick field in quick_field.h where it suits, and otherwise the one in field.h.
 *
 * A function that takes a maze as well as a search measures the problem that search_problem gives, so the
 * search may be NULL. It allocates in `pool`, and reports a failure in that pool's error. */
#ifndef ENGINE_MEASURE_MEASURE_H
#define ENGINE_MEASURE_MEASURE_H

#include "maze/maze.h"
#include "model/bitmap.h"
#include "model/problem.h"

#include <math.h>

/* Finds the cost from the start to every cell of a grid. It returns NULL on failure. */
struct distances *distances_measure(struct pool *pool, const maze_search *search, const maze *m);
/* The same by the quick field alone. There are no rows to read unless it sets *is_ready. */
struct distances *distances_try_quickly(struct pool *pool, const maze_search *search, const maze *m,
                                        bool *is_ready);
/* The costs of a row, which last until the next call. The rows of all the floors must be asked for in turn. A
 * cell that cannot be reached costs infinity. */
const double *distances_of_row(struct distances *distances, int32_t row);
/* The cost from the start to each node of a graph, in the order of maze_distances; or NULL on failure. */
const double *distances_of_graph(struct pool *pool, const maze_search *search, const maze *m);

/* Works out the figures of --analyze. The maze must be a grid. */
bool analyse(maze_analysis *analysis, struct pool *pool, const maze_search *search, const maze *m);

/* Solvers know nothing of --max-cost, and so may search a whole maze for a goal that is too far away. This
 * says whether the limit leaves so little of the space that it pays to call budget_check first. */
bool budget_is_tight(const maze_search *search, const struct problem *problem);
/* Sets *is_within to whether some goal costs no more than the limit. If none does, no solver will run, so the
 * nodes that were explored here are reported to the observer and added to the result's counts. */
bool budget_check(maze_search *search, const struct problem *problem, struct result *result, bool *is_within);

#endif
