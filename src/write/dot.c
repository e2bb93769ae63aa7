/* The dot format, for Graphviz. */
#include "write/network.h"

#include <inttypes.h>

/* Graphviz reads backslashes and HTML entities in a label, and a node's name is its label unless it has one.
 */
static void put_quoted(struct out *out, const char *text, bool is_label) {
    out_char(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            out_char(out, '\\');
        out_char(out, *text);
        if (*text == '&' && is_label)
            out_text(out, "amp;");
    }
    out_char(out, '"');
}

static void put_node(const struct network *network, node_id node) {
    const maze *m = network->maze;
    struct out *out = &network->writer->out;
    struct point_text room;
    const char *name = network_name(network, node, &room);
    out_text(out, "  ");
    put_quoted(out, name, false);
    if (strchr(name, '&')) {
        out_text(out, " [label=");
        put_quoted(out, name, true);
        out_char(out, ']');
    }
    if (space_promises(network->problem.space, IS_PLANAR))
        out_format(out, " [pos=\"%" PRId32 ",%" PRId32 "!\"]", point_of_node(m, node).x,
                   -point_of_node(m, node).y);
    if (bit_at(network->is_end, node))
        out_format(out, " [style=filled, fillcolor=\"%s\"]",
                   node_set_has(network->problem.starts, node) ? "#3c8cff" : "#14c83c");
    out_text(out, ";\n");
}

/* A step of the path, kept at the node that it leaves. */
struct step {
    node_id to;
    double cost;
};

/* Of several edges between two nodes, only one is marked. */
static bool take_step(struct step *steps, node_id from, node_id to, double cost) {
    const bool is_taken = steps && steps[from].to == to && steps[from].cost == cost;
    if (is_taken)
        steps[from].to = NO_NODE;
    return is_taken;
}

static void put_edges(const struct network *network, node_id node, struct step *steps) {
    struct out *out = &network->writer->out;
    struct point_text room;
    struct arcs arcs = arcs_of(network->problem.space, SHAPE_ANY, node, FORWARD);
    for (struct arc edge; network_edge(network, &arcs, &edge);) {
        const bool is_on_path = take_step(steps, node, edge.to, edge.cost) ||
                                (!network->is_directed && take_step(steps, edge.to, node, edge.cost));
        out_text(out, "  ");
        put_quoted(out, network_name(network, node, &room), false);
        out_text(out, network->is_directed ? " -> " : " -- ");
        put_quoted(out, network_name(network, edge.to, &room), false);
        out_text(out, " [label=\"");
        out_trimmed_number(out, edge.cost);
        out_text(out, is_on_path ? "\", color=\"#3c8cff\", penwidth=4];\n" : "\"];\n");
    }
}

static bool write_dot(maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    struct network network;
    struct step *steps = NULL;
    if (!network_begin(&network, writer, report))
        return false;
    if (m->graph && report->result) {
        if (!(steps = pool_zeroed(&writer->scratch, network.problem.space->nodes, sizeof *steps)))
            return false;
        for (size_t i = 0; i < path_steps(&report->result->path); i++) {
            const struct edge arc = m->graph->arcs[path_way(&report->result->path, i)];
            steps[arc.from] = (struct step){arc.to, arc.cost};
        }
    }
    out_text(&writer->out, network.is_directed ? "digraph {\n" : "graph {\n");
    for (node_id node = NO_NODE; (node = network_next(&network, node)) != NO_NODE && !writer->out.failed;)
        put_node(&network, node);
    for (node_id node = NO_NODE; (node = network_next(&network, node)) != NO_NODE && !writer->out.failed;)
        put_edges(&network, node, steps);
    out_text(&writer->out, "}\n");
    return true;
}

const struct format dot_format = {
    .choice = {"dot", .summary = "the same for Graphviz, or a graph with its path",
               .traits = TRAIT(CELL_COSTS), .extensions = {".dot", ".gv"}},
    .write = write_dot,
    .marks_path_in_graph = true,
};
