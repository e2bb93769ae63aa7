#include "write/network.h"

#include "engine/inspect.h"

bool network_begin(struct network *network, maze_writer *writer, const struct report *report) {
    *network = (struct network){.writer = writer, .maze = report->maze};
    if (!search_problem(report->searches[0], report->maze, &writer->scratch, &network->problem))
        return false;
    const struct space *space = network->problem.space;
    network->is_directed =
        !space_promises(space, space_promises(space, IS_GRID) ? HAS_ONE_PRICE : IS_SYMMETRIC);
    network->is_end = pool_zeroed(&writer->scratch, space->nodes / 8 + 1, 1);
    for (enum side side = START_SIDE; side <= GOAL_SIDE && network->is_end; side++)
        for (size_t i = 0; i < problem_ends(&network->problem, side).count; i++)
            set_bit(network->is_end, problem_ends(&network->problem, side).items[i]);
    return network->is_end != NULL;
}

static bool is_node(const struct network *network, node_id node) {
    return network->maze->graph || bit_at(network->is_end, node) ||
           count_bits(arcs_of(network->problem.space, SHAPE_ANY, node, FORWARD).ways.mask) != 2;
}

node_id network_next(const struct network *network, node_id node) {
    while (++node < network->problem.space->nodes)
        if ((network->maze->graph || grid_is_open(&network->problem.space->grid, node)) &&
            is_node(network, node))
            return node;
    return NO_NODE;
}

bool network_edge(const struct network *network, struct arcs *arcs, struct arc *edge) {
    while (arcs_next(arcs, edge)) {
        struct arc last = *edge;
        while (!is_node(network, last.to)) {
            struct arcs onward = arcs_of(network->problem.space, SHAPE_ANY, last.to, FORWARD);
            onward.ways.mask &= ~(1U << opposite(last.way));
            arcs_next(&onward, &last);
            edge->cost += last.cost;
        }
        edge->to = last.to;
        if (network->is_directed || edge->to > arcs->node ||
            (edge->to == arcs->node && (network->maze->graph || edge->way < opposite(last.way))))
            return true;
    }
    return false;
}

const char *network_name(const struct network *network, node_id node, struct point_text *room) {
    const maze *m = network->maze;
    if (m->graph)
        return graph_name(m->graph, node);
    *room = point_text(m, point_of_node(m, node));
    for (char *comma = room->text; (comma = strchr(comma, ','));)
        *comma = ':';
    return room->text;
}
