#include "write/network.h"

bool network_begin(struct network *network, maze_writer *writer, const maze *m, const maze_search *search) {
    *network = (struct network){.writer = writer, .maze = m};
    if (!space_set_up(&network->space, m, search ? search->rules : (struct rules){0}, &writer->error) ||
        !(network->is_end = pool_zeroed(&writer->scratch, network->space.nodes / 8 + 1, 1)))
        return false;
    network->is_directed = m->graph ? m->graph->is_directed : m->grid.cheapest != m->grid.dearest;
    set_bit(network->is_end, m->start);
    for (size_t i = 0; i < m->goals.count; i++)
        set_bit(network->is_end, m->goals.items[i]);
    return true;
}

static bool is_node(const struct network *network, node_id node) {
    return network->maze->graph || bit_at(network->is_end, node) ||
           count_bits(arcs_of(&network->space, SHAPE_ANY, node, FORWARD).ways.mask) != 2;
}

node_id network_next(const struct network *network, node_id node) {
    while (++node < network->space.nodes)
        if ((network->maze->graph || grid_is_open(&network->space.grid, node)) && is_node(network, node))
            return node;
    return NO_NODE;
}

bool network_edge(const struct network *network, struct arcs *arcs, struct arc *edge) {
    while (arcs_next(arcs, edge)) {
        struct arc last = *edge;
        while (!is_node(network, last.to)) {
            struct arcs onward = arcs_of(&network->space, SHAPE_ANY, last.to, FORWARD);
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
