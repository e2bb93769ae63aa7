#include "write/network.h"

#include "engine/inspect.h"
#include "engine/rules.h"

bool network_begin(struct network *network, maze_writer *writer, const struct report *report) {
    *network = (struct network){.writer = writer, .maze = report->maze};
    if (!refuse_rules(report->maze, NULL, OBJECTIVE_RULES | START_RULES, "writing the maze as edges or dot",
                      &writer->error) ||
        !search_problem(report->searches[0], report->maze, &writer->scratch, &network->problem))
        return false;
    const struct space *space = network->problem.space;
    network->is_directed =
        !space_promises(space, IS_SYMMETRIC) || space->grid.cheapest != space->grid.dearest;
    network->is_end = pool_zeroed(&writer->scratch, space->nodes / 8 + 1, 1);
    if (!network->is_end)
        return false;
    for (size_t i = 0; i < network->problem.starts.count; i++)
        set_bit(network->is_end, network->problem.starts.items[i]);
    for (size_t i = 0; i < network->problem.goals.count; i++)
        set_bit(network->is_end, network->problem.goals.items[i]);
    return true;
}

/* Whether an open cell lies within an edge of the network, and so is not one of its nodes. */
static bool is_in_corridor(const struct network *network, node_id node) {
    const struct space *space = network->problem.space;
    if (network->maze->graph || bit_at(network->is_end, node))
        return false;
    /* Beside an arrow or at a portal, the way out is not simply the one that was not the way in. */
    const uint32_t ways = arcs_of(space, SHAPE_ANY, node, FORWARD).ways.mask;
    return count_bits(ways) == 2 &&
           (!space->puzzle ||
            (!(ways >> PORTAL_WAY & 1) && ways == arcs_of(space, SHAPE_ANY, node, BACKWARD).ways.mask));
}

node_id network_next_node(const struct network *network, node_id node) {
    const struct space *space = network->problem.space;
    for (node_id next = node + 1; next < space->nodes; next++)
        if ((network->maze->graph || grid_is_open(&space->grid, next)) && !is_in_corridor(network, next))
            return next;
    return NO_NODE;
}

/* Extends an edge of one arc to the far end of its corridor, and returns the way of its last step. A corridor
 * has no branches, so this reaches a node at the latest when it comes back to the one that it left. */
static way_id follow_corridor(const struct network *network, struct arc *edge) {
    struct arc last = *edge;
    while (is_in_corridor(network, last.to)) {
        struct arcs onward = arcs_of(network->problem.space, SHAPE_ANY, last.to, FORWARD);
        onward.ways.mask &= ~(1U << opposite(last.way));
        assert(count_bits(onward.ways.mask) == 1);
        arcs_next(&onward, &last);
        edge->cost += last.cost;
    }
    edge->to = last.to;
    return last.way;
}

bool network_next_edge(const struct network *network, struct arcs *arcs, struct arc *edge) {
    while (arcs_next(arcs, edge)) {
        const way_id last_way = follow_corridor(network, edge);
        /* An undirected edge is met from both ends, and is given from the lower. */
        if (network->is_directed || edge->to > arcs->node)
            return true;
        /* A corridor that loops back is met in both directions, and is given from the lower of its two ways.
         */
        if (edge->to == arcs->node && (network->maze->graph || edge->way < opposite(last_way)))
            return true;
    }
    return false;
}

const char *network_name(const struct network *network, node_id node, struct point_text *buffer) {
    const maze *m = network->maze;
    if (m->graph)
        return graph_name(m->graph, node);
    *buffer = cell_text(m, point_of_node(m, node));
    /* In a list of edges, a comma would part two fields. */
    for (char *c = buffer->text; *c; c++)
        if (*c == ',')
            *c = ':';
    return buffer->text;
}
