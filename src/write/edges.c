/* The edges format, which the edges dialect reads back. */
#include "write/network.h"

void out_node_name(struct out *out, const char *name) {
    if (!strpbrk(name, " \t,;\"#")) {
        out_text(out, name);
        return;
    }
    out_char(out, '"');
    for (; *name; name++)
        out_bytes(out, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    out_char(out, '"');
}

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

bool write_edges(maze_writer *writer, const maze *m, const maze_search *search) {
    struct network network;
    if (!network_begin(&network, writer, m, search))
        return false;
    write_heading(writer);
    if (network.is_directed)
        put_note(&network, "directed", NO_NODE);
    if (m->start != NO_NODE)
        put_note(&network, "start ", m->start);
    for (size_t i = 0; i < m->goals.count; i++)
        put_note(&network, "goal ", m->goals.items[i]);
    for (node_id node = NO_NODE; (node = network_next(&network, node)) != NO_NODE && !writer->out.failed;) {
        struct arcs arcs = arcs_of(&network.space, SHAPE_ANY, node, FORWARD);
        /* An end with no edge must still be named. */
        if (bit_at(network.is_end, node) && !arcs.ways.mask && arcs.ways.next == arcs.ways.end)
            put_edge(&network, node, (struct arc){node, 0, 0});
        for (struct arc edge; network_edge(&network, &arcs, &edge);)
            put_edge(&network, node, edge);
    }
    return true;
}
