/* The dot format, for Graphviz. */
#include "write/network.h"

#include <inttypes.h>

/* Graphviz reads backslashes as escapes, and in a label it reads HTML entities too. */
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
    struct point_text buffer;
    const char *name = network_name(network, node, &buffer);
    out_text(out, "  ");
    put_quoted(out, name, false);
    /* The name would serve as the label. But there an ampersand could begin an entity, and Graphviz replaces
     * a name that begins with a percent sign by a number of its own. */
    if (strchr(name, '&') || name[0] == '%') {
        out_text(out, " [label=");
        put_quoted(out, name, true);
        out_char(out, ']');
    }
    if (!m->graph && !m->grid.layer)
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

static bool is_step(const struct step *step, node_id to, double cost) {
    return step->to == to && step->cost == cost;
}

/* The step of the path that runs along an edge, or NULL. */
static struct step *find_step(const struct network *network, struct step *steps, node_id from,
                              struct arc edge) {
    if (is_step(&steps[from], edge.to, edge.cost))
        return &steps[from];
    if (!network->is_directed && is_step(&steps[edge.to], from, edge.cost))
        return &steps[edge.to];
    return NULL;
}

/* `steps` has an entry for each node, or is NULL if no path is shown. */
static void put_edges(const struct network *network, node_id node, struct step *steps) {
    struct out *out = &network->writer->out;
    struct point_text buffer;
    struct arcs arcs = arcs_of(network->problem.space, SHAPE_ANY, node, FORWARD);
    for (struct arc edge; network_next_edge(network, &arcs, &edge);) {
        struct step *step = steps ? find_step(network, steps, node, edge) : NULL;
        if (step)
            step->to = NO_NODE; /* so that only one of several equal edges is marked */
        out_text(out, "  ");
        put_quoted(out, network_name(network, node, &buffer), false);
        out_text(out, network->is_directed ? " -> " : " -- ");
        put_quoted(out, network_name(network, edge.to, &buffer), false);
        out_text(out, " [label=\"");
        out_trimmed_number(out, edge.cost);
        out_text(out, step ? "\", color=\"#3c8cff\", penwidth=4];\n" : "\"];\n");
    }
}

static bool write_dot(maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    struct network network;
    struct step *steps = NULL;
    if (!network_begin(&network, writer, report))
        return false;
    if (m->graph && report->result) {
        steps = pool_zeroed(&writer->scratch, network.problem.space->nodes, sizeof *steps);
        if (!steps)
            return false;
        for (size_t i = 0; i < path_steps(&report->result->path); i++) {
            const struct edge arc = m->graph->arcs[path_way(&report->result->path, i)];
            steps[arc.from] = (struct step){arc.to, arc.cost};
        }
    }
    out_text(&writer->out, network.is_directed ? "digraph {\n" : "graph {\n");
    for (node_id node = network_next_node(&network, NO_NODE); node != NO_NODE && !writer->out.failed;
         node = network_next_node(&network, node))
        put_node(&network, node);
    for (node_id node = network_next_node(&network, NO_NODE); node != NO_NODE && !writer->out.failed;
         node = network_next_node(&network, node))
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
