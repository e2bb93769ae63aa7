#include "write/json_object.h"

#include "write/phrases.h"

#include <inttypes.h>
#include <math.h>

void begin_json_object(maze_writer *writer, const char *status) {
    out_text(&writer->out, "{\"file\":");
    out_json_string(&writer->out, writer_name(writer));
    out_format(&writer->out, ",\"status\":\"%s\"", status);
}

void out_json_message(struct out *out, const maze_message *message) {
    out_text(out, "\"message\":");
    out_json_string(out, message->text);
    if (message->place.line)
        out_format(out, ",\"line\":%zu", message->place.line);
    if (message->place.column)
        out_format(out, ",\"column\":%zu", message->place.column);
}

void write_json_warnings(maze_writer *writer, const maze *m) {
    struct out *out = &writer->out;
    out_text(out, ",\"warnings\":[");
    const size_t own = writer->warnings.count;
    for (size_t i = 0; i < own + m->warnings.count; i++) {
        out_text(out, i ? ",{" : "{");
        out_json_message(out, i < own ? &writer->warnings.items[i] : &m->warnings.items[i - own]);
        out_char(out, '}');
    }
    out_char(out, ']');
}

static void out_node(struct out *out, const maze *m, node_id node) {
    if (node == NO_NODE) {
        out_text(out, "null");
    } else if (m->graph) {
        out_json_string(out, graph_name(m->graph, node));
    } else {
        out_char(out, '[');
        out_point(out, m, point_of_node(m, node));
        out_char(out, ']');
    }
}

static void out_nodes(struct out *out, const maze *m, const char *key, const node_list *nodes) {
    out_format(out, ",\"%s\":[", key);
    for (size_t i = 0; i < nodes->count; i++) {
        out_text(out, i ? "," : "");
        out_node(out, m, nodes->items[i]);
    }
    out_char(out, ']');
}

static void out_stops(struct out *out, const maze *m, const struct result *result) {
    out_text(out, ",\"stops\":[");
    for (size_t i = 0; i < result->stops.count; i++) {
        const struct objective_stop stop = result->stops.items[i];
        const char *symbol = maze_cell_symbol(m, point_of_node(m, stop.cell));
        out_text(out, i ? ",{\"at\":" : "{\"at\":");
        out_node(out, m, stop.cell);
        out_format(out, ",\"step\":%zu", stop.step);
        if (symbol) {
            out_text(out, ",\"symbol\":");
            out_json_string(out, symbol);
        }
        out_char(out, '}');
    }
    out_char(out, ']');
}

static void out_short_cuts(struct out *out, const struct result *result) {
    out_text(out, ",\"short_cuts\":[");
    const char *separator = "";
    for (unsigned left = result->short_cuts; left;) {
        const unsigned bit = lowest_bit(left);
        out_format(out, "%s\"%s\"", separator, result->short_cut_names[bit]);
        separator = ",";
        left &= ~(1U << bit);
    }
    out_char(out, ']');
}

/* How far it is along the route's points, to a micrometre. Unlike its cost, that has no prices or turns in
 * it. */
static void out_length(struct out *out, const maze *m, const struct result *result) {
    out_text(out, ",\"length\":");
    double cells = 0;
    maze_point last = {0, 0, 0};
    for (struct path_walk walk = result_walk(result); walk_next(&walk);) {
        const maze_point at = point_of_node(m, walk.node);
        cells += walk.visited > 1 ? hypot(at.x - last.x, at.y - last.y) : 0;
        last = at;
    }
    const double metres = round(cells * m->world.resolution * 1e6) / 1e6;
    if (result_has_path(result) && isfinite(metres))
        out_trimmed_number(out, metres);
    else
        out_text(out, "null");
}

bool write_json_result(maze_writer *writer, const maze *m, const struct result *result,
                       struct metrics metrics) {
    struct out *out = &writer->out;
    const maze_point size = maze_size(m);
    begin_json_object(writer, outcome_name(result));
    out_format(out, ",\"algo\":\"%s\"", result->solver_name);
    if (m->graph)
        out_format(out, ",\"nodes\":%" PRId32 ",\"edges\":%zu", size.x, m->graph->edge_count);
    else
        out_format(out, ",\"width\":%" PRId32 ",\"height\":%" PRId32, size.x, size.y);
    if (m->grid.layer)
        out_format(out, ",\"depth\":%" PRId32, size.z);
    out_text(out, ",\"start\":");
    out_node(out, m, result->path.start);
    out_text(out, ",\"goal\":");
    out_node(out, m, result_goal(result));
    if (result_has_path(result)) {
        out_format(out, ",\"steps\":%zu,\"cost\":", result_steps(result));
        out_number(out, result->cost);
    } else {
        out_text(out, ",\"steps\":null,\"cost\":null");
    }
    if (result->outcome == MAZE_PARTIAL) {
        out_text(out, ",\"gap\":");
        out_number(out, result->gap);
    }
    if (result->steps_out)
        out_format(out, ",\"steps_out\":%zu", result->steps_out);
    if (m->required.count)
        out_nodes(out, m, "unreachable", &result->stranded);
    if (puzzle_has_objectives(&m->puzzle))
        out_stops(out, m, result);
    if (result->has_all_paths)
        out_nodes(out, m, "cheapest_cells", &result->cheapest);
    out_format(out, ",\"optimal\":%s,\"expanded\":%" PRIu64, result->is_optimal ? "true" : "false",
               metrics.expanded);
    if (metrics.peak_bytes)
        out_format(out, ",\"peak_bytes\":%zu", metrics.peak_bytes);
    if (m->world.in_metres) {
        out_length(out, m, result);
        out_text(out, ",\"resolution\":");
        out_trimmed_number(out, m->world.resolution);
    }
    if (metrics.seconds >= 0) {
        out_text(out, ",\"seconds\":");
        out_number(out, metrics.seconds);
        out_format(out, ",\"splits\":%" PRIu64, result->splits);
        out_short_cuts(out, result);
    }
    write_json_warnings(writer, m);
    out_text(out, ",\"path\":[");
    if (result_has_path(result) && !m->graph) {
        out_char(out, '[');
        if (!write_points(writer, m, result, "],["))
            return false;
        out_char(out, ']');
    }
    for (struct path_walk walk = result_walk(result); m->graph && walk_next(&walk);) {
        if (walk.visited > 1)
            out_char(out, ',');
        out_node(out, m, walk.node);
    }
    out_text(out, "]}\n");
    return true;
}
