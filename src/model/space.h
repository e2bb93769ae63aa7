/* A space is a maze together with the rules for moving in it. The general searches see only this: nodes, and
 * the arcs that leave or enter each.
 *
 *     struct arc arc;
 *     for (struct arcs arcs = arcs_of(space, shape, node, FORWARD); arcs_next(&arcs, &arc);)
 *
 * Each general search is a SPECIALISED function of `shape`. With SHAPE_FLAT all of this inlines to a few bit
 * operations; with SHAPE_ANY it goes through the space's topology. */
#ifndef MODEL_SPACE_H
#define MODEL_SPACE_H

#include "model/graph.h"
#include "model/puzzle.h"

/* A promise is a property that holds throughout a space. Code that bypasses the topology for speed first
 * checks the promises that it relies on. */
enum promise {
    /* The first two promises do not cover a puzzle's leaps through a portal or across a wrapped edge. */

    /* Nodes have positions, and an arc costs at least cost_per_distance times its length. */
    HAS_POSITIONS = 1,
    IS_LATTICE = 2, /* a way below MOVE_COUNT that changes the position changes it by that entry of MOVES */

    IS_GRID = 4,        /* a node is a cell of `grid`, and a move adds its entry of `offsets` to the node */
    IS_PLANAR = 8,      /* the space is a grid of one floor, whose bitmaps determine all its moves */
    IS_FLAT = 16,       /* the space is planar and has no thin walls, so SHAPE_FLAT may be used */
    HAS_ONE_PRICE = 32, /* the space is a grid in which every cell costs the same */
    IS_UNIFORM = 64,    /* every arc costs the same */
    IS_SYMMETRIC = 128, /* every arc has a reverse arc, though perhaps at another cost */
    /* The innermost space would be flat if it had no arrows, portals or wrapping. */
    IS_FLAT_BENEATH = 256
};

enum shape { SHAPE_FLAT, SHAPE_ANY };
enum direction { FORWARD, BACKWARD };

struct arc {
    node_id to; /* the other end: for a BACKWARD arc, where it comes from */
    way_id way; /* the way that takes this arc forward, even if it was listed BACKWARD */
    double cost;
};

/* The ways still to visit: a set of moves, or a range of a graph's arcs. */
struct ways {
    uint32_t mask, next, end;
};

struct space;
struct regions;

/* A topology holds the functions that define adjacency in one kind of space. */
struct topology {
    struct ways (*ways)(const struct space *space, node_id node, enum direction direction);
    struct arc (*arc)(const struct space *space, node_id node, way_id way, enum direction direction);
    /* Where the FORWARD arc that arrives at `node` by `way` comes from. */
    node_id (*retrace)(const struct space *space, node_id node, way_id way);
    /* The node as the public interface names it. */
    maze_point (*point)(const struct space *space, node_id node);
    /* Where the node is, for heuristics. The space must promise HAS_POSITIONS. */
    maze_point (*position)(const struct space *space, node_id node);
    bool (*find_regions)(struct regions *regions, struct pool *pool, const struct space *space);
};

struct movement {
    int moves; /* 4, 8, 6 or 26; or 0 for the maze's default */
    maze_corners corners;
};

static inline bool is_same_movement(struct movement a, struct movement b) {
    return a.moves == b.moves && a.corners == b.corners;
}

struct space {
    const struct topology *topology;
    unsigned promises;
    node_id nodes;    /* one past the last node */
    way_id way_count; /* one past the last way; 0 in a graph, whose ways are not small numbers */
    struct movement movement;
    bool diagonals;
    double cheapest, dearest; /* bounds on the cost of an arc */
    double cost_per_distance;

    /* A wrapper adds state, such as a heading, to the nodes of an inner space, which may be a wrapper too.
     * Its node is the inner node shifted left by `state_bits`, plus the state. It keeps the inner ways, and
     * numbers its own after them. */
    const struct space *inner;
    unsigned state_bits;

    const struct puzzle *puzzle;  /* NULL unless its arrows, portals or wrapping change the moves */
    const struct topology *plain; /* with a puzzle, the topology of the grid beneath it */

    const struct graph *graph;
    struct grid grid;
    /* What each move adds to a node; a move backward relies on unsigned wrapping. */
    node_id offsets[MOVE_COUNT];
    double lengths[MOVE_COUNT];
    uint32_t boxes[MOVE_COUNT]; /* with floors: the cells, of the 27 around, that each move needs open */
    struct movement tabulated;  /* the movement that the next three tables were made for */
    uint8_t legal[512];         /* for each value of bits_around, the ways out */
    uint8_t neighbours[512];    /* the ways to all the open neighbours, ignoring the rules */
    uint8_t canonical[NORTH_WEST + 1][512]; /* for each way in, the ways out that a canonical path may take */
};

/* Whether the space makes all of these promises. */
static inline bool space_promises(const struct space *space, unsigned promises) {
    return (space->promises & promises) == promises;
}

/* The space beneath all the wrappers. */
static inline const struct space *innermost_space(const struct space *space) {
    while (space->inner)
        space = space->inner;
    return space;
}

/* Whether a number is a real node, and not a wall. A wrapper's node is real if the node beneath it is. */
static inline bool space_has_node(const struct space *space, node_id node) {
    for (; space->inner; space = space->inner)
        node >>= space->state_bits;
    return space->graph ? node != NO_NODE : grid_is_open(&space->grid, node);
}

static inline enum shape shape_of(const struct space *space) {
    return space_promises(space, IS_FLAT) ? SHAPE_FLAT : SHAPE_ANY;
}

/* Whether a search may follow only canonical paths, which take their diagonals as early as possible. Some
 * shortest path is canonical if there are 8 moves that cut no corner, and every cell has the same price. */
static inline bool space_has_canonical_paths(const struct space *space) {
    return space_promises(space, IS_FLAT | HAS_ONE_PRICE) && space->diagonals &&
           space->movement.corners == MAZE_CUT_NEVER;
}

static inline struct ways flat_ways_after(const struct space *space, node_id node, way_id arrival) {
    return (struct ways){
        .mask = space->canonical[arrival][bits_around(space->grid.bits, space->grid.stride, node)]};
}

static inline struct ways flat_ways(const struct space *space, node_id node) {
    return (struct ways){.mask = space->legal[bits_around(space->grid.bits, space->grid.stride, node)]};
}

/* A move pays for the cell that it enters. */
static inline struct arc grid_arc(const struct space *space, node_id node, way_id way,
                                  enum direction direction) {
    const node_id to = node + space->offsets[way];
    return (struct arc){to, direction == FORWARD ? way : opposite(way),
                        space->lengths[way] * grid_price(&space->grid, direction == FORWARD ? to : node)};
}

SPECIALISED node_id space_retrace(const struct space *space, enum shape shape, node_id node, way_id way) {
    return shape == SHAPE_FLAT ? node - space->offsets[way] : space->topology->retrace(space, node, way);
}

SPECIALISED maze_point space_point(const struct space *space, enum shape shape, node_id node) {
    return shape == SHAPE_FLAT ? grid_point(&space->grid, node) : space->topology->point(space, node);
}

SPECIALISED maze_point space_position(const struct space *space, enum shape shape, node_id node) {
    return shape == SHAPE_FLAT ? grid_point(&space->grid, node) : space->topology->position(space, node);
}

/* Where a FORWARD arc leads. */
static inline node_id space_step(const struct space *space, node_id node, way_id way) {
    if (RARELY(!space_promises(space, IS_GRID)))
        return space->topology->arc(space, node, way, FORWARD).to;
    return node + space->offsets[way];
}

struct arcs {
    const struct space *space;
    enum shape shape;
    enum direction direction;
    node_id node;
    struct ways ways;
};

SPECIALISED struct arcs arcs_of(const struct space *space, enum shape shape, node_id node,
                                enum direction direction) {
    const struct ways ways =
        shape == SHAPE_FLAT ? flat_ways(space, node) : space->topology->ways(space, node, direction);
    return (struct arcs){space, shape, direction, node, ways};
}

/* Takes the next arc; false if none is left. */
SPECIALISED bool arcs_next(struct arcs *arcs, struct arc *arc) {
    way_id way = arcs->ways.next;
    if (arcs->ways.mask) {
        way = lowest_bit(arcs->ways.mask);
        arcs->ways.mask &= arcs->ways.mask - 1;
    } else if (arcs->shape != SHAPE_FLAT && way < arcs->ways.end) {
        arcs->ways.next++;
    } else {
        return false;
    }
    *arc = arcs->shape == SHAPE_FLAT
               ? grid_arc(arcs->space, arcs->node, way, arcs->direction)
               : arcs->space->topology->arc(arcs->space, arcs->node, way, arcs->direction);
    return true;
}

/* Leaves out the arcs up to and including `way`. */
SPECIALISED void arcs_skip_through(struct arcs *arcs, way_id way) {
    if (arcs->shape != SHAPE_FLAT && arcs->ways.end)
        arcs->ways.next = way + 1;
    else
        arcs->ways.mask &= ~1U << way;
}

/* The cheapest of the arcs from one node to another, of which there must be one. A graph may have several. */
static inline struct arc space_arc_between(const struct space *space, node_id from, node_id to) {
    struct arc cheapest = {NO_NODE, 0, 0};
    struct arcs arcs = arcs_of(space, SHAPE_ANY, from, FORWARD);
    for (struct arc arc; arcs_next(&arcs, &arc);)
        if (arc.to == to && (cheapest.to == NO_NODE || arc.cost < cheapest.cost))
            cheapest = arc;
    assert(cheapest.to == to);
    return cheapest;
}

/* Setting up a space, in topologies.c. */

/* Sets up the space of a grid, which may be flat, have thin walls or have floors. `space` must be all zeros
 * or have been set up before, in which case its tables may be reused. Fails if the movement makes no sense in
 * this grid. */
bool grid_space_set_up(struct space *space, const struct grid *grid, struct movement movement,
                       maze_message *error);
/* Sets up the space of a graph. Fails unless the movement is the default, because a graph lists
 * all its arcs. */
bool graph_space_set_up(struct space *space, const struct graph *graph, struct movement movement,
                        maze_message *error);

/* Makes the space of a grid obey a puzzle's arrows, portals and wrapping. The nodes are still the grid's
 * cells. The puzzle must outlive the space. */
void puzzle_space_set_up(struct space *space, const struct puzzle *puzzle);

#endif
