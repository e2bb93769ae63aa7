#include "model/graph_space.h"

#include "model/regions.h"

static struct ways ways_in_graph(const struct space *space, node_id node, enum direction direction) {
    const uint32_t *first = space->graph->first[direction];
    return (struct ways){.next = first[node], .end = first[node + 1]};
}

static struct arc arc_in_graph(const struct space *space, node_id node, way_id way,
                               enum direction direction) {
    (void)node;
    const way_id index = direction == FORWARD ? way : space->graph->arriving[way];
    const struct edge edge = space->graph->arcs[index];
    return (struct arc){direction == FORWARD ? edge.to : edge.from, index, edge.cost};
}

static node_id retrace_in_graph(const struct space *space, node_id node, way_id way) {
    (void)node;
    return space->graph->arcs[way].from;
}

static maze_point point_in_graph(const struct space *space, node_id node) {
    (void)space;
    return (maze_point){(int32_t)node - 1, 0, 0};
}

static maze_point position_in_graph(const struct space *space, node_id node) {
    assert(space_promises(space, HAS_POSITIONS));
    return space->graph->positions[node];
}

static const struct topology graph_topology = {ways_in_graph,  arc_in_graph,      retrace_in_graph,
                                               point_in_graph, position_in_graph, regions_by_arcs};

bool graph_space_set_up(struct space *space, const struct graph *graph, struct movement movement,
                        maze_message *error) {
    if (movement.moves)
        return FAIL(error, MAZE_BAD_OPTION, "--moves makes no sense in a graph");
    if (movement.corners != MAZE_CUT_NEVER)
        return FAIL(error, MAZE_BAD_OPTION, "--cut-corners is only for flat grids");
    space->topology = &graph_topology;
    space->graph = graph;
    space->puzzle = NULL;
    space->grid = (struct grid){0};
    space->movement = movement;
    space->diagonals = false;
    space->promises = (graph->positions ? HAS_POSITIONS : 0U) | (graph->is_directed ? 0U : IS_SYMMETRIC) |
                      (graph->cheapest == graph->dearest ? IS_UNIFORM : 0U);
    space->nodes = graph->count + 1;
    space->way_count = 0;
    space->cheapest = graph->cheapest;
    space->dearest = graph->dearest;
    space->cost_per_distance = graph->cost_per_distance;
    return true;
}
