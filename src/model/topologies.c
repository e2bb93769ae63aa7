/* The neighbours of a node, in each kind of maze. */
#include "model/space.h"

static struct ways ways_in_flat(const struct space *space, node_id node, enum direction direction) {
    (void)direction; /* every move on a grid can be made both ways */
    return flat_ways(space, node);
}

static node_id retrace_in_flat(const struct space *space, node_id node, way_id way) {
    return space_retrace(space, SHAPE_FLAT, node, way);
}

static maze_point point_in_flat(const struct space *space, node_id node) {
    return space_point(space, SHAPE_FLAT, node);
}

const struct topology flat_topology = {ways_in_flat, flat_arc, retrace_in_flat, point_in_flat};

/* A diagonal needs both of the ways round its corner to be open or, if corners may be cut, one. */
static struct ways ways_between_walls(const struct space *space, node_id node, enum direction direction) {
    (void)direction;
    uint32_t mask = open_sides(&space->grid, node);
    for (way_id first = NORTH; space->diagonals && first <= WEST; first++) {
        const way_id second = (first + 1) % 4;
        const uint32_t routes =
            (mask >> first & open_sides(&space->grid, node + space->offsets[first]) >> second & 1) +
            (mask >> second & open_sides(&space->grid, node + space->offsets[second]) >> first & 1);
        mask |= (uint32_t)(routes > (space->rules.corners == MAZE_CUT_NEVER)) << (NORTH_EAST + first);
    }
    return (struct ways){.mask = mask};
}

const struct topology walled_topology = {ways_between_walls, flat_arc, retrace_in_flat, point_in_flat};

static struct ways ways_in_floors(const struct space *space, node_id node, enum direction direction) {
    (void)direction;
    const struct grid *grid = &space->grid;
    const uint32_t around = bits_around(grid->bits, grid->stride, node - grid->layer) |
                            bits_around(grid->bits, grid->stride, node) << 9 |
                            bits_around(grid->bits, grid->stride, node + grid->layer) << 18;
    uint32_t mask = 0;
    for (way_id way = 0, end = space->diagonals ? MOVE_COUNT : opposite(FIRST_CLIMB) + 1; way < end; way++)
        mask |= (uint32_t)((around & space->boxes[way]) == space->boxes[way]) << way;
    return (struct ways){.mask = mask};
}

static maze_point point_in_floors(const struct space *space, node_id node) {
    return grid_point_in_floors(&space->grid, node);
}

const struct topology solid_topology = {ways_in_floors, flat_arc, retrace_in_flat, point_in_floors};

static struct ways ways_in_graph(const struct space *space, node_id node, enum direction direction) {
    const uint32_t *first = space->graph->first[direction];
    return (struct ways){.next = first[node], .end = first[node + 1]};
}

static struct arc arc_in_graph(const struct space *space, node_id node, way_id way,
                               enum direction direction) {
    (void)node;
    const struct edge edge = space->graph->arcs[direction == FORWARD ? way : space->graph->arriving[way]];
    return (struct arc){direction == FORWARD ? edge.to : edge.from, way, edge.cost};
}

static node_id retrace_in_graph(const struct space *space, node_id node, way_id way) {
    (void)node;
    return space->graph->arcs[way].from;
}

static maze_point point_in_graph(const struct space *space, node_id node) {
    (void)space;
    return (maze_point){(int32_t)node - 1, 0, 0};
}

const struct topology graph_topology = {ways_in_graph, arc_in_graph, retrace_in_graph, point_in_graph};
