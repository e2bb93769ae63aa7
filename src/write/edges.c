/* The edges format, which the edges dialect reads back. */
#include "write/network.h"
#include "write/phrases.h"

static void put_edge(const struct network *network, node_id from, struct arc edge) {
    struct out *out = &network->writer->out;
    struct point_text buffer;
    out_node_name(out, network_name(network, from, &buffer));
    out_char(out, ' ');
    out_node_name(out, network_name(network, edge.to, &buffer));
    out_char(out, ' ');
    out_trimmed_number(out, edge.cost);
    out_char(out, '\n');
}

/* A note is a comment that the edges dialect understands. With NO_NODE it names no node. */
static void put_note(const struct network *network, const char *what, node_id node) {
    struct out *out = &network->writer->out;
    struct point_text buffer;
    out_format(out, EDGES_NOTE "%s", what);
    if (node != NO_NODE)
        out_text(out, network_name(network, node, &buffer));
    out_char(out, '\n');
}

static bool write_edges(maze_writer *writer, const struct report *report) {
    struct network network;
    if (!network_begin(&network, writer, report))
        return false;
    write_heading(writer);
    if (network.is_directed)
        put_note(&network, "directed", NO_NODE);
    for (size_t i = 0; i < network.problem.starts.count; i++)
        put_note(&network, "start ", network.problem.starts.items[i]);
    for (size_t i = 0; i < network.problem.goals.count; i++)
        put_note(&network, "goal ", network.problem.goals.items[i]);
    for (node_id node = network_next_node(&network, NO_NODE); node != NO_NODE && !writer->out.failed;
         node = network_next_node(&network, node)) {
        struct arcs arcs = arcs_of(network.problem.space, SHAPE_ANY, node, FORWARD);
        const bool has_arcs = arcs.ways.mask || arcs.ways.next != arcs.ways.end;
        /* A node exists only if some edge names it, so an end with no edges gets one to itself. */
        if (bit_at(network.is_end, node) && !has_arcs)
            put_edge(&network, node, (struct arc){node, 0, 0});
        for (struct arc edge; network_next_edge(&network, &arcs, &edge);)
            put_edge(&network, node, edge);
    }
    return true;
}

const struct format edges_format = {
    .choice = {"edges", .summary = "the junctions and corridors, as a list of edges",
               .traits = TRAIT(CELL_COSTS), .extensions = {".edges"}},
    .write = write_edges,
};
