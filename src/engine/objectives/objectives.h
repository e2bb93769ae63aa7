/* Routes with objectives: keys to fetch, items to collect and vias to pass. No solver knows of these. They
 * are put in the cheapest order here, and a solver then finds each leg from one stop to the next.
 *
 *   doors.c      finds the gates, which are the moves that need keys.
 *   key_graph.c  reduces the maze to a small graph of the points where a route can make progress.
 *   bound.c      gives a lower bound on the cost of the rest of a route.
 *   planner.c    runs A* over that graph with that bound.
 *   route.c      drives the steps above and solves the legs. search.h declares its two entry points. */
#ifndef ENGINE_OBJECTIVES_OBJECTIVES_H
#define ENGINE_OBJECTIVES_OBJECTIVES_H

#include "engine/measure/field.h"
#include "engine/measure/sum.h"

/* What a route has done so far. */
struct progress {
    key_set keys;
    uint32_t items; /* a bit for each, in the order of the puzzle's list */
    uint32_t vias;  /* how many have been passed */
};

static inline bool is_same_progress(struct progress a, struct progress b) {
    return a.keys == b.keys && a.items == b.items && a.vias == b.vias;
}

/* Whether `progress` includes everything in `required`. */
static inline bool has_done(struct progress progress, struct progress required) {
    return !(required.keys & ~progress.keys) && !(required.items & ~progress.items) &&
           progress.vias >= required.vias;
}

/* The key and the item that lie on a cell, if any. */
static inline struct progress pickups_on(const struct puzzle *puzzle, node_id cell) {
    struct progress pickups = {key_on(puzzle, cell), 0, 0};
    for (size_t i = 0; i < puzzle->items.count; i++)
        pickups.items |= (uint32_t)(puzzle->items.items[i] == cell) << i;
    return pickups;
}

/* The progress after arriving at a cell. `pickups` is what pickups_on gives for that cell. */
static inline struct progress progress_after(const struct puzzle *puzzle, struct progress progress,
                                             node_id cell, struct progress pickups) {
    progress.keys |= pickups.keys;
    progress.items |= pickups.items;
    while (progress.vias < puzzle->vias.count && puzzle->vias.items[progress.vias] == cell)
        progress.vias++;
    return progress;
}

/* Doors. */

/* A copy of a maze's space in which each shut door is a wall, so that legs are solved at full speed. */
struct doors {
    const struct puzzle *puzzle;
    const struct space *open; /* the maze's own space, where every door is open */
    struct space space;
};

/* All doors begin shut. The puzzle must have at least one. */
bool doors_set_up(struct doors *doors, struct pool *pool, const struct puzzle *puzzle,
                  const struct space *open);
/* Opens the doors of these keys, and shuts the rest. */
void doors_unlock(struct doors *doors, key_set keys);

/* A gate is a move that needs keys, because it enters a door or cuts past one. A move that either of two sets
 * of keys would allow has a gate for each set. */
struct gate {
    node_id from;
    way_id way;
    key_set keys;
};

typedef LIST(struct gate) gate_list;

/* Lists the gates, sorted by the cell that they leave. The doors must be shut, and are left shut. */
bool doors_find_gates(struct doors *doors, struct pool *pool, gate_list *gates);

/* The key graph.
 *
 * Its vertices are the cells of keys, items and vias, and the cells just beyond a gate. With turn costs, each
 * heading that a route can arrive with is a separate vertex. An edge is the cheapest path from one vertex to
 * another that passes no third. */

/* The first vertex is not a cell, but stands for all the starts. */
enum { SOURCE_VERTEX = 0 };

struct key_vertex {
    node_id node, cell; /* its node in the heading space, and the cell beneath that node */
    struct progress pickups;
    uint32_t first_edge, end_edge; /* the range of edges that leave it */
    double finish;                 /* the cost to a goal through no other vertex; 0 if there are no goals */
    struct sum finish_sum;         /* the same cost as an exact sum, if ties are wanted */
    bool is_finish_used;           /* some cheapest route goes from here to a goal */
};

struct key_edge {
    uint32_t from, to;
    key_set keys; /* the keys that it needs */
    node_id last; /* its last node or, if it ends with a gate, the node before the gate */
    double cost;
    struct sum sum; /* the same cost as an exact sum, if ties are wanted */
    bool is_used;   /* some cheapest route takes it */
};

/* Those of the search's rules that affect a route. */
struct route_rules {
    double turn_cost;
    way_id facing;
    double limit;    /* routes that cost more are ignored */
    bool wants_ties; /* every cheapest route will be marked, for --all-paths */
};

struct key_graph {
    struct pool *pool;
    const struct puzzle *puzzle;
    const struct problem *problem; /* in the maze's own space */
    struct route_rules rules;
    LIST(struct key_vertex) vertices; /* only those that a route holding every key could reach */
    LIST(struct key_edge) edges;
    struct node_set pivots; /* the cells of the starts and the stops, where a route may make a U-turn */
    uint64_t expanded;      /* nodes of the maze and states of the planner */

    /* The rest is private to key_graph.c. */
    struct heading_space headings;
    struct node_set starts; /* as nodes of the heading space */
    struct node_set stops;  /* the cells of keys, items and vias */
    gate_list gates;
    uint8_t *is_special; /* a bit for each cell that is a stop or a goal, or that a gate leaves */
    uint64_t special_count;
    struct field field;
    /* A bit for each node that the field last reached, and the node's cost as an exact sum. Both are NULL
     * unless ties are wanted and the field's own costs are not exact enough to tell them. */
    uint8_t *is_summed;
    struct sum *sums;
};

/* `graph` must be all zeros, and allocates in `pool`. Fails with MAZE_OVER_LIMIT if it would be too large. */
bool key_graph_build(struct key_graph *graph, struct pool *pool, const struct puzzle *puzzle,
                     const struct problem *problem, struct route_rules rules);
/* Sets the bit of every cell that is on some cheapest path along a used edge or a used finish. */
bool key_graph_mark_cells(struct key_graph *graph, uint8_t *cells);

/* The lower bound, which is the planner's heuristic. It allocates in its graph's pool. */

/* The bound's table holds at most this many objectives, which is enough for all of a puzzle's items. */
enum { MOST_TABULATED = MOST_ITEMS };

struct route_bound {
    bool is_possible;         /* if false, there is no route, and the rest means nothing */
    struct progress required; /* what every route must have done when it finishes */
    unsigned objective_count; /* how many objectives the bound covers */
    unsigned tabulated;       /* and how many of them its table holds so far */
    struct bound_tables *tables;
};

bool route_bound_set_up(struct route_bound *bound, const struct key_graph *graph);
/* Grows the table to hold up to `most` objectives. Each one doubles the table's time and memory. This must be
 * called at least once before route_bound_from. */
bool route_bound_tighten(struct route_bound *bound, unsigned most);
/* The least that the rest of a route can cost. It is infinite if the route cannot be finished. */
double route_bound_from(const struct route_bound *bound, uint32_t vertex, struct progress progress);

/* The planner. Both functions fail with MAZE_OVER_LIMIT if they would need more than MOST_STATES. */

/* Sets *is_found. If there is a route, `stops` gets the heading-space nodes at which it makes progress. */
bool plan_route(struct key_graph *graph, node_list *stops, bool *is_found);
/* Marks as used every edge and finish that is part of some cheapest route. There must be a route. */
bool plan_every_route(struct key_graph *graph);

#endif
