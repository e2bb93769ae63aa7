/* The formats that are lines for other programs to read: summary, path, moves, cost and midpoints. */
#include "write/writer.h"

#include <math.h>

/* A spreadsheet would run such a cell, even behind spaces or a quote. A lone - is standard input, and stays
 * text. */
static bool looks_like_formula(const char *name) {
    const char first = name[strspn(name, " \"")];
    return first && strchr("=+-@", first) && strcmp(name, "-") != 0;
}

void begin_line(maze_writer *writer, bool labelled) {
    if (labelled) {
        if (looks_like_formula(writer_name(writer)))
            out_text(&writer->out, "./");
        out_escaped(&writer->out, writer_name(writer));
        out_char(&writer->out, '\t');
    }
}

/* To a micrometre, with no trailing zeros. */
static void out_metres(struct out *out, double metres) {
    out_trimmed_number(out, round(metres * 1e6) / 1e6);
}

void out_point(struct out *out, const maze *m, maze_point at) {
    if (RARELY(m->world.in_metres)) {
        const struct position position = position_of_point(m, at);
        out_metres(out, position.x);
        out_char(out, ',');
        out_metres(out, position.y);
        return;
    }
    out_unsigned(out, (uint64_t)at.x);
    out_char(out, ',');
    out_unsigned(out, (uint64_t)at.y);
    if (m->grid.layer) {
        out_char(out, ',');
        out_unsigned(out, (uint64_t)at.z);
    }
}

static void out_place(maze_writer *writer, const maze *m, maze_point at) {
    if (!m->graph)
        out_point(&writer->out, m, at);
    else if (writer->queries)
        out_node_name(&writer->out, maze_node_name(m, at));
    else
        out_text(&writer->out, maze_node_name(m, at)); /* a reader lets no control character through */
}

bool write_summary(maze_writer *writer, const maze *m, const maze_search *search) {
    (void)m;
    struct out *out = &writer->out;
    begin_line(writer, true);
    out_text(out, outcome_name(search));
    if (has_path(search)) {
        out_format(out, "\t%zu\t", maze_search_steps(search));
        out_number(out, search->cost);
    } else {
        out_text(out, "\t-\t-");
    }
    if (writer->seconds >= 0 || writer->queries) {
        out_char(out, '\t');
        out_unsigned(out, search->expanded);
    }
    if (writer->seconds >= 0) {
        out_char(out, '\t');
        out_number(out, writer->seconds);
    }
    out_char(out, '\n');
    return true;
}

void write_summary_failure(maze_writer *writer, const maze_message *failure) {
    (void)failure;
    begin_line(writer, true);
    out_text(&writer->out, writer->seconds >= 0 ? "error\t-\t-\t-\t-\n"
                           : writer->queries    ? "error\t-\t-\t-\n"
                                                : "error\t-\t-\n");
}

void write_line_failure(maze_writer *writer, const maze_message *failure) {
    (void)failure;
    if (writer->queries)
        out_text(&writer->out, "error\n");
}

/* An item has a line to itself, unless each result must have one line. */
static void end_item(maze_writer *writer, bool is_last) {
    out_char(&writer->out, "\n "[writer->queries && !is_last]);
}

bool write_path(maze_writer *writer, const maze *m, const maze_search *search) {
    for (struct walk walk = walk_of_answer(search); has_path(search) && walk_next(&walk);) {
        begin_line(writer, writer->labelled);
        out_place(writer, m, point_of_node(m, walk.node));
        end_item(writer, walk_is_over(&walk));
    }
    if (writer->queries && !has_path(search))
        out_text(&writer->out, "none\n");
    return true;
}

static void out_letters(struct out *out, const struct path *path) {
    for (size_t done = 0; done < path_steps(path);) {
        const size_t count = MIN(path_steps(path) - done, OUT_BYTES);
        char *restrict const room = out_room(out, count);
        const uint8_t *restrict const ways = path->ways.items + done;
        for (size_t i = 0; i < count; i++)
            room[i] = MOVES[ways[i]].name[0];
        out->used += count;
        done += count;
    }
}

void out_moves(struct out *out, const maze_search *search) {
    if (!has_path(search))
        out_text(out, "none");
    const bool is_spaced = search->space.diagonals || search->waypoints.count;
    if (!is_spaced)
        out_letters(out, &search->path);
    for (size_t step = 0; is_spaced && step < path_steps(&search->path); step++) {
        if (step)
            out_char(out, ' ');
        out_text(out, MOVES[path_way(&search->path, step)].name);
    }
    out_char(out, '\n');
}

bool write_moves(maze_writer *writer, const maze *m, const maze_search *search) {
    (void)m;
    if (search->space.rules.smooth)
        return FAIL(&writer->error, MAZE_BAD_OPTION,
                    "--smooth gives waypoints, not moves; use --format=path");
    begin_line(writer, writer->labelled);
    out_moves(&writer->out, search);
    return true;
}

bool write_cost(maze_writer *writer, const maze *m, const maze_search *search) {
    (void)m;
    begin_line(writer, writer->labelled);
    if (has_path(search))
        out_number(&writer->out, search->cost);
    else
        out_text(&writer->out, "none");
    out_char(&writer->out, '\n');
    return true;
}

bool write_midpoints(maze_writer *writer, const maze *m, const maze_search *search) {
    if (!replay(writer, search, "ping", note_midpoint, writer))
        return false;
    for (size_t i = 0; i < writer->midpoints.count; i++) {
        begin_line(writer, writer->labelled);
        out_unsigned(&writer->out, writer->midpoints.items[i].depth);
        out_char(&writer->out, ' ');
        out_place(writer, m, writer->midpoints.items[i].at);
        end_item(writer, i + 1 == writer->midpoints.count);
    }
    if (writer->queries && writer->midpoints.count == 0)
        out_text(&writer->out, has_path(search) ? "\n" : "none\n");
    return true;
}
