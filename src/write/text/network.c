/* The edges and dot formats, which show a maze as a network. A graph is a network already. On a grid, the
 * nodes are the ends and every cell that does not have exactly two neighbours, and each corridor between two
 * nodes is an edge. */
#include "engine/inspect.h"
#include "engine/rules.h"
#include "write/text/text.h"

#include <inttypes.h>

/* ---- The network ---- */

struct network {
    maze_writer *writer;
    const maze *maze;
    struct problem problem;
    uint8_t *is_end;  /* a bit for each node */
    bool is_directed; /* on a grid with costs, a corridor's cost depends on the way through it */
};

/* Sets up the network of a report, in the writer's scratch pool. Returns false if it has set
 * the writer's error. */
static bool network_begin(struct network *network, maze_writer *writer, const struct report *report) {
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
    /* Beside an arrow or at a portal, the ways in and the ways out may differ, so such a cell is a node. */
    const uint32_t ways = arcs_of(space, SHAPE_ANY, node, FORWARD).ways.mask;
    return count_bits(ways) == 2 &&
           (!space->puzzle ||
            (!(ways >> PORTAL_WAY & 1) && ways == arcs_of(space, SHAPE_ANY, node, BACKWARD).ways.mask));
}

/* The node after this one, or NO_NODE after the last. To get the first node, pass NO_NODE. */
static node_id network_next_node(const struct network *network, node_id node) {
    const struct space *space = network->problem.space;
    for (node_id next = node + 1; next < space->nodes; next++)
        if ((network->maze->graph || grid_is_open(&space->grid, next)) && !is_in_corridor(network, next))
            return next;
    return NO_NODE;
}

/* Extends an edge of one arc to the far end of its corridor, and returns the way of its last step. A corridor
 * has no branches, so the loop ends at the latest when it comes back to the node that it left. */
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

/* Takes the next edge from the arcs of a node, or returns false if none is left. An edge that runs both ways
 * is given from only one of its ends. */
static bool network_next_edge(const struct network *network, struct arcs *arcs, struct arc *edge) {
    while (arcs_next(arcs, edge)) {
        const way_id last_way = follow_corridor(network, edge);
        /* An undirected edge is met from both ends, and is given from the end with the lower number. */
        if (network->is_directed || edge->to > arcs->node)
            return true;
        /* A corridor that loops back to its node is met in both directions. It is given in the direction
         * whose first way has the lower number. */
        if (edge->to == arcs->node && (network->maze->graph || edge->way < opposite(last_way)))
            return true;
    }
    return false;
}

/* A node of a graph has its own name. A cell is named X:Y or X:Y:Z, which is stored in `buffer`. */
static const char *network_name(const struct network *network, node_id node, struct point_text *buffer) {
    const maze *m = network->maze;
    if (m->graph)
        return graph_name(m->graph, node);
    *buffer = cell_text(m, point_of_node(m, node));
    /* In a list of edges, a comma would separate two fields. */
    for (char *c = buffer->text; *c; c++)
        if (*c == ',')
            *c = ':';
    return buffer->text;
}

/* ---- The edges format, which the edges dialect reads back ---- */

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

/* Writes a note, which is a comment that the edges dialect understands. Pass NO_NODE for a note that
 * names no node. */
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

/* ---- The dot format, for Graphviz ---- */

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
    /* Usually the name serves as the label. But in a label an ampersand could begin an entity, and Graphviz
     * replaces a name that begins with a percent sign by a number of its own. */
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

/* A step of the path. Steps are stored in an array, at the index of the node that each leaves. */
struct path_step {
    node_id to;
    double cost;
};

static bool is_step(const struct path_step *step, node_id to, double cost) {
    return step->to == to && step->cost == cost;
}

/* The step of the path that runs along an edge, or NULL. */
static struct path_step *find_step(const struct network *network, struct path_step *steps, node_id from,
                                   struct arc edge) {
    if (is_step(&steps[from], edge.to, edge.cost))
        return &steps[from];
    if (!network->is_directed && is_step(&steps[edge.to], from, edge.cost))
        return &steps[edge.to];
    return NULL;
}

/* `steps` has an entry for each node, or is NULL if no path is shown. */
static void put_edges(const struct network *network, node_id node, struct path_step *steps) {
    struct out *out = &network->writer->out;
    struct point_text buffer;
    struct arcs arcs = arcs_of(network->problem.space, SHAPE_ANY, node, FORWARD);
    for (struct arc edge; network_next_edge(network, &arcs, &edge);) {
        struct path_step *step = steps ? find_step(network, steps, node, edge) : NULL;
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
    struct path_step *steps = NULL;
    if (!network_begin(&network, writer, report))
        return false;
    if (m->graph && report->result) {
        steps = pool_zeroed(&writer->scratch, network.problem.space->nodes, sizeof *steps);
        if (!steps)
            return false;
        for (size_t i = 0; i < path_steps(&report->result->path); i++) {
            const struct edge arc = m->graph->arcs[path_way(&report->result->path, i)];
            steps[arc.from] = (struct path_step){arc.to, arc.cost};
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
