/* The json format. Each result, analysis or failure is one object on a line of its own, and a comparison is
 * one such line for each solver. */
#include "engine/inspect.h"
#include "write/text/text.h"

#include <inttypes.h>
#include <math.h>

/* ---- The members of an object ---- */

/* Opens an object with the file's name and a status. */
static void begin_json_object(maze_writer *writer, const char *status) {
    out_text(&writer->out, "{\"file\":");
    out_json_string(&writer->out, writer_name(writer));
    out_format(&writer->out, ",\"status\":\"%s\"", status);
}

/* Writes the members that give a message's text and place, with no comma before them. */
static void out_json_message(struct out *out, const maze_message *message) {
    out_text(out, "\"message\":");
    out_json_string(out, message->text);
    if (message->place.line)
        out_format(out, ",\"line\":%zu", message->place.line);
    if (message->place.column)
        out_format(out, ",\"column\":%zu", message->place.column);
}

/* Writes the member that lists the warnings about a maze. The member is there even if the list is empty. */
static void write_json_warnings(maze_writer *writer, const maze *m) {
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

/* Writes the distance along the route in metres, to a micrometre. Unlike the cost, it counts no
 * prices or turns. */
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

/* ---- Whole objects ---- */

/* Returns false when memory runs out. */
static bool write_json_result(maze_writer *writer, const maze *m, const struct result *result,
                              struct metrics metrics) {
    struct out *out = &writer->out;
    const maze_point size = maze_size(m);
    begin_json_object(writer, outcome_name(result));
    out_format(out, ",\"algo\":\"%s\"", result->solver_name);
    if (metrics.label.text[0])
        out_format(out, ",\"label\":\"%s\"", metrics.label.text);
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
    if (metrics.has_explored)
        out_format(out, ",\"explored\":%" PRIu64, metrics.explored);
    else if (metrics.label.text[0])
        out_text(out, ",\"explored\":null");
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

static bool write_json(maze_writer *writer, const struct report *report) {
    const struct metrics metrics = {.expanded = report->result->expanded, .seconds = writer->seconds};
    return write_json_result(writer, report->maze, report->result, metrics);
}

static bool write_comparison_json(maze_writer *writer, const struct report *report) {
    for (size_t i = 0; i < report->count; i++) {
        struct metrics metrics;
        if (!measure_search(writer, report, i, &metrics) ||
            !write_json_result(writer, report->maze, search_result(report->searches[i], report->maze),
                               metrics))
            return false;
    }
    return true;
}

static bool write_analysis_json(maze_writer *writer, const struct report *report) {
    struct facts facts;
    if (!gather_facts(&facts, writer, report))
        return false;
    struct out *out = &writer->out;
    begin_json_object(writer, facts.status);
    for (size_t i = 0; i < FACT_COUNT; i++) {
        const struct fact fact = facts.counts[i];
        out_format(out, ",\"%s\":", FACT_NAMES[i]);
        if (fact.is_known)
            out_unsigned(out, fact.count);
        else
            out_text(out, "null");
    }
    out_format(out, ",\"saturated\":%s,\"perfect\":%s", facts.is_saturated ? "true" : "false",
               facts.is_perfect ? "true" : "false");
    write_json_warnings(writer, report->maze);
    out_text(out, "}\n");
    return true;
}

static void write_json_failure(maze_writer *writer, const maze_message *failure) {
    struct out *out = &writer->out;
    begin_json_object(writer, "error");
    out_char(out, ',');
    out_json_message(out, failure);
    out_text(out, "}\n");
}

const struct format json_format = {
    .choice = {"json", .summary = "one object a line",
               .traits = PATH_TRAITS | TRAIT(ALL_PATHS) | TRAIT(WAYPOINTS) | TRAIT(COMPARISON) |
                         TRAIT(ANALYSIS) | TRAIT(QUERIES),
               .extensions = {".json", ".jsonl"}},
    .write = write_json,
    .write_comparison = write_comparison_json,
    .write_analysis = write_analysis_json,
    .write_failure = write_json_failure,
};
