/* Routes with objectives: keys to fetch, items to collect and vias to pass. No solver knows of these. They
 * are put in the cheapest order here, and a solver then finds each leg from one stop to the next.
 *
 *   doors.c      finds the gates, which are the moves that need keys.
 *   key_graph.c  reduces the maze to a small graph of the points where a route can make progress.
 *   explore.c    finds the edges that leave one vertex of that graph.
 *   ties.c       finds the cells of those edges, for --all-paths.
 *   bound.c      gives a lower bound on the cost of the rest of a route.
 *   planner.c    runs A* over that graph with that bound.
 *   route.c      drives the steps above and solves the legs. search.h declares its two entry points. */
#ifndef ENGINE_OBJECTIVES_OBJECTIVES_H
#define ENGINE_OBJECTIVES_OBJECTIVES_H

#include "engine/measure/sum.h"
#include "engine/search.h"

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

/* Opens or shuts one door, whatever its key. */
void doors_set(const struct doors *doors, node_id cell, bool is_open);

/* A gate is a move that needs keys, because it enters a door or cuts past one. A move that either of two sets
 * of keys would allow has a gate for each set. */
struct gate {
    node_id from;
    way_id way;
    key_set keys;
};

typedef LIST(struct gate) gate_list;

/* Lists the gates that need some key besides the common ones, sorted by the cell that they leave. The doors
 * must be shut, and are left shut. */
bool doors_find_gates(struct doors *doors, struct pool *pool, key_set common, gate_list *gates);

/* The key graph.
 *
 * Its vertices are the cells of keys, items and vias, and the cells just beyond a gate. With turn costs, each
 * heading that a route can arrive with is a separate vertex. An edge is the cheapest path from one vertex to
 * another. It goes through no gate on the way, and need not go over a key or an item.
 *
 * Each vertex takes a flood. So a key with very many doors, which is called common, has no gates. Instead the
 * graph has a layer of vertices for each set of common keys, in which the doors of those keys are floor. */

/* The first vertex is not a cell, but stands for all the starts. */
enum { SOURCE_VERTEX = 0 };

struct key_vertex {
    node_id node, cell; /* its node in the heading space, and the cell beneath that node */
    key_set layer;      /* the common keys that a route holds here */
    bool is_only_via;   /* a route comes here only to pass a via, and so wants no via but the next */
    uint32_t next_in_bucket;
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

/* A set of nodes, which takes no longer to empty than it took to fill. */
struct node_marks {
    LIST(uint8_t) bits;
    node_list nodes;
};

/* Empties the set, and makes room for the nodes of a space. */
static inline bool marks_reset(struct node_marks *marks, struct pool *pool, const struct space *space) {
    while (marks->nodes.count)
        clear_bit(marks->bits.items, marks->nodes.items[--marks->nodes.count]);
    return LIST_RESERVE_ZEROED(pool, &marks->bits, space->nodes / 8 + sizeof(uint64_t));
}

static inline bool marks_has(const struct node_marks *marks, node_id node) {
    return bit_at(marks->bits.items, node);
}

static inline bool marks_add(struct node_marks *marks, struct pool *pool, node_id node) {
    return marks_has(marks, node) ||
           (LIST_PUSH(pool, &marks->nodes, node) && (set_bit(marks->bits.items, node), true));
}

/* The memory whose size is that of the maze. The search keeps it, so that a short query need not clear it. */
struct graph_memory {
    struct node_marks targets; /* the cells that the last exploration looked for */
    struct node_marks summed;  /* the nodes that it has given a sum */
    LIST(struct sum) sums;
    struct node_marks traced;   /* the nodes on the used edges of one vertex */
    struct node_marks cheapest; /* the cells on any cheapest route */
};

enum { VERTEX_BUCKET_BITS = 9 };

struct key_graph {
    struct pool *pool;
    maze_search *search;         /* it lends its fields */
    struct graph_memory *memory; /* the search's, and in its pool */
    const struct puzzle *puzzle;
    const struct problem *problem; /* with every door open */
    struct route_rules rules;
    LIST(struct key_vertex) vertices; /* only those that a route could reach if gates needed no keys */
    LIST(struct key_edge) edges;
    struct node_set pivots; /* the cells where an edge may begin or end, and so make a U-turn */
    uint64_t expanded;      /* nodes of the maze and states of the planner */

    /* The planner and its bound need none of the rest. */
    struct doors doors;            /* set up only if the puzzle has doors */
    struct heading_space headings; /* over the space of those doors, if there are any */
    struct node_set starts;        /* as nodes of the heading space */
    struct node_set pickups;       /* the cells of keys and items */
    key_set common;
    gate_list gates;
    uint32_t buckets[1 << VERTEX_BUCKET_BITS]; /* a hash table of the vertices, by node */
    bool tries_quick_field;
    bool has_sums; /* ties are wanted, and the field's own costs are not exact enough to tell them */
};

/* `graph` must be all zeros, and allocates in `pool`. The search must have its graph_memory. Fails with
 * MAZE_OVER_LIMIT if the graph would be too large. */
bool key_graph_build(struct key_graph *graph, struct pool *pool, maze_search *search,
                     const struct puzzle *puzzle, const struct problem *problem, struct route_rules rules);
/* Adds to memory->cheapest the cells on every cheapest path along a used edge or a used finish. */
bool key_graph_mark_cells(struct key_graph *graph);

/* Exploring. */

/* Adds an edge that ends at a node, and also a vertex there if it has none. */
bool key_graph_add_edge(struct key_graph *graph, struct key_edge edge, node_id node);
/* Adds the edges that leave a vertex, and finds its finish. */
bool explore_from(struct key_graph *graph, uint32_t from);
/* Spreads the search's field from a vertex as before, but adds nothing and goes no further than `limit`. */
bool explore_again(struct key_graph *graph, uint32_t from, double limit);

/* Whether there is something to pick up on a cell, so that the field from a vertex goes no further. */
static inline bool ends_edge(const struct key_graph *graph, uint32_t from, node_id cell) {
    const struct key_vertex *vertex = &graph->vertices.items[from];
    if (cell == vertex->cell || !node_set_has(graph->pickups, cell))
        return false;
    const struct progress pickups = pickups_on(graph->puzzle, cell);
    return pickups.items || pickups.keys & ~vertex->layer;
}

/* Exact costs, in ties.c. */

/* Whether the field's own costs are too inexact to tell ties in this space, up to that cost. */
bool needs_sums(const struct space *space, double limit);
/* Works out the exact cost of a node that the field has just reached from a vertex. */
bool note_sum(const struct key_graph *graph, uint32_t from, struct entry entry);
/* The cost of a node in the last exploration, as an exact sum. Ties must be wanted. */
struct sum exact_cost(const struct key_graph *graph, node_id node);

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
