/* Runs a search again, with no short cuts, to see what it does. The first run is then as fast as ever. */
#ifndef ENGINE_REPLAY_H
#define ENGINE_REPLAY_H

#include "engine/search.h"

/* The first two copy the result into `pool`, and report a failure in its error. The observer may have no
 * function. */

/* Puts the search's last problem to the same solver, or to `solver` if that is not NULL. */
bool replay(const maze_search *search, const struct solver *solver, struct observer observer,
            struct pool *pool, struct result *result);
/* Explores a problem from search_problem, cheapest first, as far as the nearest goal. */
bool explore(const maze_search *search, const maze *m, const struct problem *problem,
             struct observer observer, struct pool *pool, struct result *result);
/* The problem of search_problem with no goals, so that exploring it reaches all that its starts can. */
bool flood_problem(const maze_search *search, const maze *m, struct pool *pool, struct problem *problem);

#endif
