/* The json format: one object a line. */
#include "write/writer.h"

#include <inttypes.h>

void begin_json_object(maze_writer *writer, const char *status) {
    out_text(&writer->out, "{\"file\":");
    out_json_string(&writer->out, writer_name(writer));
    out_format(&writer->out, ",\"status\":\"%s\"", status);
}

static void out_node(struct out *out, const maze *m, node_id node) {
    if (m->graph) {
        out_json_string(out, graph_name(m->graph, node));
        return;
    }
    out_char(out, '[');
    out_point(out, m, point_of_node(m, node));
    out_char(out, ']');
}

void out_json_result(maze_writer *writer, const maze_search *search, struct effort effort) {
    const maze *m = search->maze;
    struct out *out = &writer->out;
    const maze_point size = maze_size(m);
    begin_json_object(writer, outcome_name(search));
    out_format(out, ",\"algo\":\"%s\"", search->solver_name);
    if (m->graph)
        out_format(out, ",\"nodes\":%" PRId32 ",\"edges\":%zu", size.x, m->graph->edge_count);
    else
        out_format(out, ",\"width\":%" PRId32 ",\"height\":%" PRId32, size.x, size.y);
    if (m->grid.layer)
        out_format(out, ",\"depth\":%" PRId32, size.z);
    out_text(out, ",\"start\":");
    out_node(out, m, search->path.start);
    out_text(out, ",\"goal\":");
    out_node(out, m, goal_reached(search));
    if (has_path(search)) {
        out_format(out, ",\"steps\":%zu,\"cost\":", maze_search_steps(search));
        out_number(out, search->cost);
    } else {
        out_text(out, ",\"steps\":null,\"cost\":null");
    }
    if (search->outcome == MAZE_PARTIAL) {
        out_text(out, ",\"gap\":");
        out_number(out, search->gap);
    }
    if (m->required.count) {
        out_text(out, ",\"unreachable\":[");
        for (size_t i = 0; i < search->stranded.count; i++) {
            out_text(out, i ? "," : "");
            out_node(out, m, search->stranded.items[i]);
        }
        out_char(out, ']');
    }
    out_format(out, ",\"optimal\":%s,\"expanded\":%" PRIu64, search->optimal ? "true" : "false",
               effort.expanded);
    if (effort.peak_bytes)
        out_format(out, ",\"peak_bytes\":%zu", effort.peak_bytes);
    if (m->world.in_metres) {
        out_text(out, ",\"resolution\":");
        out_trimmed_number(out, m->world.resolution);
    }
    if (effort.seconds >= 0) {
        out_text(out, ",\"seconds\":");
        out_number(out, effort.seconds);
    }
    out_text(out, ",\"path\":[");
    for (struct walk walk = walk_of_answer(search); has_path(search) && walk_next(&walk);) {
        if (walk.visited > 1)
            out_char(out, ',');
        out_node(out, m, walk.node);
    }
    out_text(out, "]}\n");
}

bool write_json(maze_writer *writer, const maze *m, const maze_search *search) {
    (void)m;
    out_json_result(writer, search, (struct effort){search->expanded, writer->seconds, 0});
    return true;
}

void write_json_failure(maze_writer *writer, const maze_message *failure) {
    struct out *out = &writer->out;
    begin_json_object(writer, "error");
    out_text(out, ",\"message\":");
    out_json_string(out, failure->text);
    if (failure->place.line)
        out_format(out, ",\"line\":%zu", failure->place.line);
    if (failure->place.column)
        out_format(out, ",\"column\":%zu", failure->place.column);
    out_text(out, "}\n");
}
