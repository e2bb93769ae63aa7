/* A record of what a search did, and when, for formats that show the search itself. */
#ifndef ENGINE_RECORD_H
#define ENGINE_RECORD_H

#include "maze/maze.h"
#include "model/problem.h"

/* A picture of a large maze shows many cells as one, so a record keeps a visit for each bin of cells. */
struct bins {
    size_t count;
    size_t (*index_of)(const void *context, maze_point at);
    const void *context;
    bool are_coarse; /* each holds several cells, so neither the frontier nor a deep midpoint could be seen */
};

/* The first cell of a bin to be queued, and to be explored. Times count the cells explored, from 1; 0 is
 * never.
 */
struct visit {
    uint32_t queued, explored;
    float cost; /* in dearest cells; its sign is set if it is the cost to the goal */
};

struct midpoint {
    maze_point at;
    uint32_t depth, order;
};

struct record {
    struct result result; /* of the run that was recorded, which took no short cuts */
    struct visit *visits; /* NULL if there were no bins */
    uint32_t time;        /* of the last visit */
    float farthest[2];    /* the greatest cost from each side */
    LIST(struct midpoint) midpoints;
    uint32_t *abandoned; /* for each bin, when it last was; NULL if none ever was */
    LIST(uint32_t) walk; /* the bin that a walker stood in at each time, from 1 */
};

/* A record lives in `pool`, and a failure is in that pool's error. */

/* Of the search's last solve. With no bins, only the result is recorded, and it is that of the solver which
 * the search's own result names. */
bool record_search(struct record *record, struct pool *pool, const maze_search *search,
                   const struct bins *bins);
/* Of ping on the search's last problem, with no visits. */
bool record_midpoints(struct record *record, struct pool *pool, const maze_search *search);
/* Of a flood over all that the start can reach. The search, which gives the rules, may be NULL. */
bool record_flood(struct record *record, struct pool *pool, const maze_search *search, const maze *m,
                  const struct bins *bins);

#endif
