/* The edges format, which the edges dialect reads back. */
#include "write/network.h"
#include "write/phrases.h"

static void put_edge(const struct network *network, node_id from, struct arc edge) {
    struct out *out = &network->writer->out;
    struct point_text room;
    out_node_name(out, network_name(network, from, &room));
    out_char(out, ' ');
    out_node_name(out, network_name(network, edge.to, &room));
    out_char(out, ' ');
    out_trimmed_number(out, edge.cost);
    out_char(out, '\n');
}

static void put_note(const struct network *network, const char *what, node_id node) {
    struct out *out = &network->writer->out;
    struct point_text room;
    out_format(out, EDGES_NOTE "%s", what);
    out_text(out, node == NO_NODE ? "" : network_name(network, node, &room));
    out_char(out, '\n');
}

static bool write_edges(maze_writer *writer, const struct report *report) {
    struct network network;
    if (!network_begin(&network, writer, report))
        return false;
    write_heading(writer);
    if (network.is_directed)
        put_note(&network, "directed", NO_NODE);
    for (enum side side = START_SIDE; side <= GOAL_SIDE; side++)
        for (size_t i = 0; i < problem_ends(&network.problem, side).count; i++)
            put_note(&network, side == START_SIDE ? "start " : "goal ",
                     problem_ends(&network.problem, side).items[i]);
    for (node_id node = NO_NODE; (node = network_next(&network, node)) != NO_NODE && !writer->out.failed;) {
        struct arcs arcs = arcs_of(network.problem.space, SHAPE_ANY, node, FORWARD);
        /* An end with no edge must still be named. */
        if (bit_at(network.is_end, node) && !arcs.ways.mask && arcs.ways.next == arcs.ways.end)
            put_edge(&network, node, (struct arc){node, 0, 0});
        for (struct arc edge; network_edge(&network, &arcs, &edge);)
            put_edge(&network, node, edge);
    }
    return true;
}

const struct format edges_format = {
    .choice = {"edges", .summary = "the junctions and corridors, as a list of edges",
               .traits = TRAIT(CELL_COSTS), .extensions = {".edges"}},
    .write = write_edges,
};
