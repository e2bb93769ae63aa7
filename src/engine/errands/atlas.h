/* An atlas is the small graph that errands are planned on. Its places are where something can change: the
 * cells of keys, items and vias, and those just beyond a gate. With turn costs, each heading that a route can
 * arrive with is a place of its own. A road is the cheapest way from a place to another that passes no third.
 */
#ifndef ENGINE_ERRANDS_ATLAS_H
#define ENGINE_ERRANDS_ATLAS_H

#include "engine/errands/doors.h"
#include "engine/errands/progress.h"
#include "engine/flood.h"
#include "engine/sum.h"
#include "model/headings.h"

/* The first place is no cell. It stands for all the starts. */
enum { DEPARTURE = 0 };

struct landing {
    node_id node, cell; /* in the course, and beneath it */
    struct progress things;
    uint32_t first_road, end_road; /* those that leave it */
    double finish;                 /* the cost on to a goal, by no other place; 0 if there are no goals */
    struct sum finish_sum;         /* the same, if ties are wanted */
    bool is_finish_used;
};

struct road {
    uint32_t from, to;
    key_set keys; /* that it needs */
    node_id last; /* its last node, or the one before its gate */
    double cost;
    struct sum sum; /* the same, if ties are wanted */
    bool is_used;
};

/* The search's rules that bear on a route. */
struct terms {
    double turn_cost;
    way_id facing;
    double limit;    /* no dearer route is of interest */
    bool wants_ties; /* every cheapest route will be marked */
};

struct atlas {
    struct pool *pool;
    const struct puzzle *puzzle;
    const struct problem *problem; /* in the maze's own space */
    struct terms terms;
    LIST(struct landing) places; /* only those that could be reached with every key */
    LIST(struct road) roads;
    uint64_t expanded;

    struct heading_space headings;
    struct node_set starts; /* in the course */
    struct node_set pivots; /* the cells of the starts and the stops */
    struct node_set stops;  /* the cells of keys, items and vias */
    gate_list gates;
    uint8_t *is_notable; /* a bit for each cell that is a stop or a goal, or has a gate */
    uint64_t notable_count;
    struct flood flood;
    /* If ties are wanted: a bit for each node that the last flood reached and, unless the flood's own will
     * do, its cost. */
    uint8_t *is_summed;
    struct sum *sums;
};

/* The atlas is all zeros, and will live in `pool`. Fails with MAZE_OVER_LIMIT if it would be too large. */
bool atlas_make(struct atlas *atlas, struct pool *pool, const struct puzzle *puzzle,
                const struct problem *problem, struct terms terms);
/* Sets the bit of every cell that is on some cheapest way along a road or a finish that is used. */
bool atlas_mark_roads(struct atlas *atlas, uint8_t *cells);

#endif
