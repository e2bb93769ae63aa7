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
    bool are_coarse; /* a bin holds several cells, so the frontier and deep midpoints would not show */
};

/* When a bin was first queued and first explored. The clock counts explored cells from 1, and
 * 0 means never. */
struct visit {
    uint32_t queued, explored;
    float cost; /* in units of the dearest cell; the sign bit is set if it is measured from the goal */
};

/* The time of a bin that only ping's recursion explored, after the waves from the two ends had met. */
#define AFTER_MEETING UINT32_MAX

/* A cell where ping's two waves met. `depth` is the level of recursion, and `order` counts the meetings. */
struct midpoint {
    maze_point at;
    uint32_t depth, order;
};

struct record {
    struct result result; /* of the recorded run, which took no short cuts */
    struct visit *visits; /* NULL if there were no bins */
    uint64_t explored;    /* how many different cells; only a record for a comparison counts them */
    uint32_t time;        /* of the last visit */
    float farthest[2];    /* the greatest cost from each side */
    LIST(struct midpoint) midpoints;
    uint32_t *abandoned; /* when each bin was last abandoned; NULL if none ever was */
    LIST(uint32_t) walk; /* the bin that a walker stood in at each time, from 1 */
};

/* These allocate the record in `pool`, and report a failure in that pool's error. */

/* Records the search's last solve. Of ping, it records the first two waves and the midpoints. */
bool record_search(struct record *record, struct pool *pool, const maze_search *search,
                   const struct bins *bins);
/* The same, but it follows all of ping's recursion, and counts the different cells that are explored. It uses
 * the solver that the search's own result names. If `bins` is NULL, no visits are recorded. */
bool record_comparison(struct record *record, struct pool *pool, const maze_search *search,
                       const struct bins *bins);
/* Records the midpoints that ping finds in the search's last problem, and no visits. */
bool record_midpoints(struct record *record, struct pool *pool, const maze_search *search);
/* Records the distance field as it spreads over all that the start can reach. `bins` is required. The search
 * gives the rules, and may be NULL. Unless the order is needed, the times of the visits may mean nothing. */
bool record_flood(struct record *record, struct pool *pool, const maze_search *search, const maze *m,
                  const struct bins *bins, bool needs_order);

#endif
