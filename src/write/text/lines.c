/* The formats that are plain lines for other programs to read: path, moves, cost, count, midpoints and
 * distances. */
#include "engine/measure/measure.h"
#include "engine/record.h"
#include "write/text/text.h"

/* Writes a cell's coordinates or a node's name. The answer to a query is one line, so a name in it may need
 * quotes. A name that begins with a quote always needs them, or a reader of CSV would drop that quote. */
static void out_place(maze_writer *writer, const maze *m, maze_point at) {
    if (!m->graph)
        out_point(&writer->out, m, at);
    else if (writer->queries || maze_node_name(m, at)[0] == '"')
        out_node_name(&writer->out, maze_node_name(m, at));
    else
        out_text(&writer->out, maze_node_name(m, at)); /* safe, since readers refuse control characters */
}

/* Even a query that fails gets a line, so that the Nth line of the output always answers the Nth query. */
static void write_line_failure(maze_writer *writer, const maze_message *failure) {
    (void)failure;
    if (writer->queries)
        out_text(&writer->out, "error\n");
}

/* Each item has a line to itself, except in the answer to a query, where spaces separate them. */
static void end_item(maze_writer *writer, bool is_last) {
    out_char(&writer->out, writer->queries && !is_last ? ' ' : '\n');
}

static bool write_path(maze_writer *writer, const struct report *report) {
    const struct result *result = report->result;
    if (result_has_path(result) && !report->maze->graph && !writer->labelled) {
        if (!write_points(writer, report->maze, result, writer->queries ? " " : "\n"))
            return false;
        end_item(writer, true);
        return true;
    }
    for (struct path_walk walk = result_walk(result); walk_next(&walk);) {
        begin_line(writer);
        out_place(writer, report->maze, point_of_node(report->maze, walk.node));
        end_item(writer, walk_is_over(&walk));
    }
    if (writer->queries && !result_has_path(result))
        out_format(&writer->out, "%s\n", lack_of_path(result));
    return true;
}

static bool write_moves(maze_writer *writer, const struct report *report) {
    const struct result *result = report->result;
    if (result->is_smoothed)
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "--smooth gives waypoints, not moves; use --format=path");
    begin_line(writer);
    out_moves(&writer->out, result);
    return true;
}

static bool write_cost(maze_writer *writer, const struct report *report) {
    const struct result *result = report->result;
    begin_line(writer);
    if (result_has_path(result))
        out_number(&writer->out, result->cost);
    else
        out_text(&writer->out, lack_of_path(result));
    out_char(&writer->out, '\n');
    return true;
}

/* Counts the cells of the path, with both its ends, or else the cells that are on any cheapest path. */
static bool write_count(maze_writer *writer, const struct report *report) {
    const struct result *result = report->result;
    begin_line(writer);
    if (result_has_path(result))
        out_unsigned(&writer->out, result->has_all_paths ? result->cheapest.count : result_steps(result) + 1);
    else
        out_text(&writer->out, lack_of_path(result));
    out_char(&writer->out, '\n');
    return true;
}

static bool write_midpoints(maze_writer *writer, const struct report *report) {
    const struct result *result = report->result;
    struct record record;
    if (!record_midpoints(&record, &writer->scratch, report->searches[0]))
        return false;
    for (size_t i = 0; i < record.midpoints.count; i++) {
        begin_line(writer);
        out_unsigned(&writer->out, record.midpoints.items[i].depth);
        out_char(&writer->out, ' ');
        out_place(writer, report->maze, record.midpoints.items[i].at);
        end_item(writer, i + 1 == record.midpoints.count);
    }
    if (writer->queries && record.midpoints.count == 0)
        out_text(&writer->out, result_has_path(result) ? "\n" : "none\n");
    return true;
}

const struct format path_format = {
    .choice = {"path", .summary = "an X,Y line a cell",
               .traits = PATH_TRAITS | TRAIT(WAYPOINTS) | TRAIT(QUERIES)},
    .write = write_path,
    .write_failure = write_line_failure,
};

const struct format moves_format = {
    .choice = {"moves", .summary = "compass directions, such as NNEESW",
               .traits = PATH_TRAITS | TRAIT(QUERIES)},
    .write = write_moves,
    .needs_grid = true,
    .write_failure = write_line_failure,
};

const struct format cost_format = {
    .choice = {"cost", .summary = "one number", .traits = PATH_TRAITS | TRAIT(WAYPOINTS) | TRAIT(QUERIES)},
    .write = write_cost,
    .write_failure = write_line_failure,
};

const struct format count_format = {
    .choice = {"count", .summary = "the number of cells on the path, or on --all-paths",
               .traits = PATH_TRAITS | TRAIT(ALL_PATHS) | TRAIT(QUERIES)},
    .write = write_count,
    .write_failure = write_line_failure,
};

const struct format midpoints_format = {
    .choice = {"midpoints", .summary = "ping's splits, a DEPTH X,Y line each",
               .traits = PATH_TRAITS | TRAIT(MIDPOINTS) | TRAIT(QUERIES)},
    .write = write_midpoints,
    .write_failure = write_line_failure,
};

/* Writes the cost from the start to each cell, as CSV. The field of a cell that cannot be
 * reached is empty. */
static bool write_distances(maze_writer *writer, const struct report *report) {
    const maze *m = report->maze;
    struct out *out = &writer->out;
    struct distances *distances = distances_measure(&writer->scratch, report->searches[0], m);
    if (!distances)
        return false;
    write_heading(writer);
    for (int32_t y = 0; y < m->sheet.height && !out->failed; y++) {
        separate_floors(writer, m, y);
        const double *costs = distances_of_row(distances, y);
        for (int32_t x = 0; x < m->grid.width; x++) {
            if (isfinite(costs[x]))
                out_number(out, costs[x]);
            out_char(out, x == m->grid.width - 1 ? '\n' : ',');
        }
    }
    return true;
}

const struct format distances_format = {
    .choice = {"distances", .summary = "the cost from the start to each cell, as CSV",
               .traits = TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS), .extensions = {".csv"}},
    .write = write_distances,
    .needs_grid = true,
};
