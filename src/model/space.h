/* A space is a maze together with the rules for moving in it. The general searches see only this: nodes, and
 * the arcs that leave or enter each.
 *
 *     struct arc arc;
 *     for (struct arcs arcs = arcs_of(space, shape, node, FORWARD); arcs_next(&arcs, &arc);)
 *
 * A search is written once, as a SPECIALISED function of `shape`. With SHAPE_FLAT all of this inlines to a
 * few bit operations; with SHAPE_ANY it goes through the space's topology. */
#ifndef MODEL_SPACE_H
#define MODEL_SPACE_H

#include "model/graph.h"

/* A way tells one arc of a node from the others. On a grid it is an index into MOVES, and in a graph into its
 * arcs. */
typedef uint32_t way_id;

enum {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    NORTH_EAST,
    SOUTH_EAST,
    SOUTH_WEST,
    NORTH_WEST,
    FIRST_CLIMB,
    MOVE_COUNT = 27
};

struct move {
    int8_t dx, dy, dz;
    char name[4];
};

/* One entry is unused, so that every move's opposite is where opposite() says. */
extern const struct move MOVES[MOVE_COUNT];

/* 1 for a straight move, and 2 or 3 for a diagonal: the square of its length. */
static inline unsigned axes_of(way_id way) {
    return (unsigned)((MOVES[way].dx != 0) + (MOVES[way].dy != 0) + (MOVES[way].dz != 0));
}

static inline way_id slant_toward(int32_t dx, int32_t dy) {
    return dx > 0 ? (dy > 0 ? SOUTH_EAST : NORTH_EAST) : dy > 0 ? SOUTH_WEST : NORTH_WEST;
}

static inline way_id opposite(way_id way) {
    return way ^ 2;
}

/* While searching, square roots are rounded down to a multiple of 2^-36. Sums are then exact, so paths of
 * equal cost really tie. A result's cost is computed afresh from its path. */
#define SEARCH_ROOT_2 0x1.6a09e667fp0
#define SEARCH_ROOT_3 0x1.bb67ae858p0

enum shape { SHAPE_FLAT, SHAPE_ANY };
enum direction { FORWARD, BACKWARD };

struct arc {
    node_id to; /* the other end: for a BACKWARD arc, where it comes from */
    way_id way;
    double cost;
};

/* The ways still to visit: a set of moves, or a range of a graph's arcs. */
struct ways {
    uint32_t mask, next, end;
};

struct space;

struct topology {
    struct ways (*ways)(const struct space *space, node_id node, enum direction direction);
    struct arc (*arc)(const struct space *space, node_id node, way_id way, enum direction direction);
    /* Where the FORWARD arc that arrives at `node` by `way` comes from. */
    node_id (*retrace)(const struct space *space, node_id node, way_id way);
    maze_point (*point)(const struct space *space, node_id node);
};

/* A grid whose walls are cells; one whose walls run between cells; one with floors; and a graph. */
extern const struct topology flat_topology, walled_topology, solid_topology, graph_topology;

struct rules {
    int moves; /* 0 for those that are usual in the maze */
    maze_corners corners;
    double turn_cost;
    way_id facing; /* plus 1, or 0 for any way */
    bool nearest, smooth;
};

/* Whether they allow the same moves. */
static inline bool same_rules(struct rules a, struct rules b) {
    return a.moves == b.moves && a.corners == b.corners;
}

struct space {
    const struct topology *topology;
    struct grid grid;
    const struct topology *cells; /* the topology beneath, while a node is a cell and a heading */
    const struct graph *graph;
    struct rules rules;
    node_id nodes;
    bool diagonals;
    double cheapest, dearest;    /* bounds on the cost of an arc */
    node_id offsets[MOVE_COUNT]; /* these wrap round, so that adding one can also go back */
    double lengths[MOVE_COUNT];
    uint32_t boxes[MOVE_COUNT]; /* with floors: the cells, of the 27 around, that each move needs open */
    struct rules tabulated;     /* the rules that the next two are for */
    uint8_t legal[512];         /* for each value of bits_around, the ways out */
    uint8_t canonical[NORTH_WEST + 1][512]; /* those of them that are worth taking after each way in */
};

/* `space` is all zeros or was set up before. Fails if the rules make no sense in this maze. */
bool space_set_up(struct space *space, const maze *m, struct rules rules, maze_message *error);

static inline bool space_is_flat(const struct space *space) {
    return space->topology == &flat_topology;
}

static inline bool space_is_planar(const struct space *space) {
    return space_is_flat(space) || space->topology == &walled_topology;
}

static inline bool space_is_uniform(const struct space *space) {
    return space->cheapest == space->dearest;
}

/* The ways out of a cell whose walls run between cells. */
static inline uint32_t open_sides(const struct grid *grid, node_id node) {
    return (uint32_t)(bit_at(grid->south, node - grid->stride) << NORTH | bit_at(grid->east, node) << EAST |
                      bit_at(grid->south, node) << SOUTH | bit_at(grid->east, node - 1) << WEST);
}

/* Whether some shortest path always keeps to `canonical`: 8 moves that cut no corner, at one price. */
static inline bool space_has_canonical_paths(const struct space *space) {
    return space_is_flat(space) && space->diagonals && space->rules.corners == MAZE_CUT_NEVER &&
           space->grid.cheapest == space->grid.dearest;
}

static inline struct ways flat_ways_after(const struct space *space, node_id node, way_id arrival) {
    return (struct ways){
        .mask = space->canonical[arrival][bits_around(space->grid.bits, space->grid.stride, node)]};
}

static inline struct ways flat_ways(const struct space *space, node_id node) {
    return (struct ways){.mask = space->legal[bits_around(space->grid.bits, space->grid.stride, node)]};
}

static inline struct arc flat_arc(const struct space *space, node_id node, way_id way,
                                  enum direction direction) {
    const node_id to = node + space->offsets[way];
    return (struct arc){to, way,
                        space->lengths[way] * grid_price(&space->grid, direction == FORWARD ? to : node)};
}

SPECIALISED node_id space_retrace(const struct space *space, enum shape shape, node_id node, way_id way) {
    return shape == SHAPE_FLAT ? node - space->offsets[way] : space->topology->retrace(space, node, way);
}

SPECIALISED maze_point space_point(const struct space *space, enum shape shape, node_id node) {
    return shape == SHAPE_FLAT ? grid_point(&space->grid, node) : space->topology->point(space, node);
}

/* Where a FORWARD arc leads. */
static inline node_id space_step(const struct space *space, node_id node, way_id way) {
    return RARELY(space->graph) ? space->graph->arcs[way].to : node + space->offsets[way];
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

SPECIALISED bool arcs_next(struct arcs *arcs, struct arc *arc) {
    if (!arcs->ways.mask && (arcs->shape == SHAPE_FLAT || arcs->ways.next == arcs->ways.end))
        return false;
    const way_id way = arcs->ways.mask ? lowest_bit(arcs->ways.mask) : arcs->ways.next++;
    arcs->ways.mask &= arcs->ways.mask - 1;
    *arc = arcs->shape == SHAPE_FLAT
               ? flat_arc(arcs->space, arcs->node, way, arcs->direction)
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

#endif
