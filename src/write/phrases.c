#include "write/phrases.h"

#include <math.h>

const char *outcome_name(const struct result *result) {
    if (result->outcome == MAZE_PARTIAL)
        return "partial";
    return result->outcome == MAZE_SOLVED ? "solved" : "no_path";
}

/* A spreadsheet would run a field that starts with one of these signs, even after spaces or a quote. A lone
 * "-", which names standard input, is harmless. */
static bool looks_like_formula(const char *name) {
    const char first = name[strspn(name, " \"")];
    return first && strchr("=+-@", first) && strcmp(name, "-") != 0;
}

void write_name_field(maze_writer *writer) {
    if (looks_like_formula(writer_name(writer)))
        out_text(&writer->out, "./");
    out_escaped(&writer->out, writer_name(writer));
    out_char(&writer->out, '\t');
}

void begin_line(maze_writer *writer) {
    if (writer->labelled)
        write_name_field(writer);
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

void out_node_name(struct out *out, const char *name) {
    if (!strpbrk(name, " \t,;\"#")) {
        out_text(out, name);
        return;
    }
    out_char(out, '"');
    for (; *name; name++) {
        if (*name == '"')
            out_char(out, '"');
        out_char(out, *name);
    }
    out_char(out, '"');
}

/* Writes moves whose names are one letter each. A path may have millions, so they go straight into the
 * buffer. */
static void out_letters(struct out *out, const struct path *path) {
    uint8_t letters[256] = {0};
    for (way_id way = 0; way < MOVE_COUNT; way++)
        letters[way] = (uint8_t)(MOVES[way].name[0] + 1); /* as `translate` wants them */
    for (size_t done = 0; done < path_steps(path);) {
        const size_t count = MIN(path_steps(path) - done, OUT_BYTES);
        char *restrict const space = out_reserve(out, count);
        const uint8_t *restrict const ways = path->ways.items + done;
        const size_t spelt = machine_kernels()->translate(ways, count, letters, (uint8_t *)space);
        assert(spelt == count);
        out->used += spelt;
        done += count;
    }
}

static void out_spaced_moves(struct out *out, const struct path *path) {
    for (size_t step = 0; step < path_steps(path); step++) {
        if (step > 0)
            out_char(out, ' ');
        out_text(out, MOVES[path_way(path, step)].name);
    }
}

void out_moves(struct out *out, const struct result *result) {
    /* Where a move can be diagonal, NE must be told from N and then E. */
    const bool needs_spaces = result->problem.space->diagonals || result->waypoints.count;
    if (!result_has_path(result))
        out_text(out, "none");
    else if (needs_spaces)
        out_spaced_moves(out, &result->path);
    else
        out_letters(out, &result->path);
    out_char(out, '\n');
}

void write_heading(maze_writer *writer) {
    if (!writer->labelled)
        return;
    out_text(&writer->out, "==> ");
    out_escaped(&writer->out, writer_name(writer));
    out_text(&writer->out, " <==\n");
}

void separate_floors(maze_writer *writer, const maze *m, int32_t row) {
    if (row && row % m->grid.height == 0)
        out_char(&writer->out, '\n');
}
