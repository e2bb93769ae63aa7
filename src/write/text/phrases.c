/* Pieces of text that several formats write alike: statuses and headings, points, and moves. A path may have
 * millions of steps, so points and moves each have a quick way to write a long one. */
#include "base/kernels/kernels.h"
#include "write/text/text.h"

#include <math.h>

const char *outcome_name(const struct result *result) {
    static const char *const names[] = {[MAZE_SOLVED] = "solved",
                                        [MAZE_NO_PATH] = "no_path",
                                        [MAZE_PARTIAL] = "partial",
                                        [MAZE_GAVE_UP] = "gave_up"};
    assert(result->outcome != MAZE_UNSOLVED);
    return result->outcome == MAZE_SOLVED && result->stranded.count ? "unreachable" : names[result->outcome];
}

/* Whether a file name is unsafe as a field. A spreadsheet would run a field that starts with one of these
 * signs as a formula, and a reader of CSV would take a quote to open a string, even after spaces. A lone "-",
 * which names standard input, is harmless. */
static bool would_be_misread(const char *name) {
    const char first = name[strspn(name, " ")];
    return first && strchr("=+-@\"", first) && strcmp(name, "-") != 0;
}

void write_name(maze_writer *writer, maze_sink *sink) {
    if (would_be_misread(writer_name(writer)))
        out_text(&writer->out, "./");
    maze_write_escaped(writer_name(writer), sink, &writer->out);
}

void begin_line(maze_writer *writer) {
    if (!writer->labelled)
        return;
    write_name(writer, out_sink);
    out_char(&writer->out, '\t');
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

/* ---- Points and names ---- */

/* Writes a length rounded to a micrometre, with no trailing zeros. */
static void out_metres(struct out *out, double metres) {
    out_trimmed_number(out, round(metres * 1e6) / 1e6);
}

enum { POINT_BYTES = 3 * (DECIMAL_BYTES + 1) };

void out_point(struct out *out, const maze *m, maze_point at) {
    if (RARELY(m->world.in_metres)) {
        const struct position position = position_of_point(m, at);
        out_metres(out, position.x);
        out_char(out, ',');
        out_metres(out, position.y);
        return;
    }
    char *text = spell_unsigned(out_reserve(out, POINT_BYTES), (uint64_t)at.x);
    *text++ = ',';
    text = spell_unsigned(text, (uint64_t)at.y);
    if (m->grid.layer) {
        *text++ = ',';
        text = spell_unsigned(text, (uint64_t)at.z);
    }
    out_took(out, text);
}

/* A short text that is copied as one word. The last byte holds the text's length. */
struct numeral {
    char bytes[8];
};

static inline char *copy_numeral(char *text, const struct numeral *numeral) {
    memcpy(text, numeral, sizeof *numeral);
    return text + numeral->bytes[sizeof *numeral - 1];
}

/* Writes every point after the first. A long path passes each coordinate many times, so each number is spelt
 * once and then copied. The loop works on local copies, because the compiler must assume that storing text
 * could change anything else. */
static bool out_long_path(maze_writer *writer, const struct result *result, size_t side,
                          const char *between) {
    struct numeral *const numerals = pool_alloc(&writer->scratch, side, sizeof *numerals);
    if (!numerals)
        return false;
    for (size_t i = 0; i < side; i++)
        numerals[i].bytes[sizeof *numerals - 1] =
            (char)(spell_unsigned(numerals[i].bytes, i) - numerals[i].bytes);
    struct numeral separator = {{0}};
    memcpy(separator.bytes, between, strlen(between) + 1);
    separator.bytes[sizeof separator - 1] = (char)strlen(between);
    const struct space *space = result->problem.space;
    const struct grid grid = space->grid;
    node_id node = result->path.start;
    for (size_t done = 0; done < path_steps(&result->path);) {
        const size_t count = MIN(path_steps(&result->path) - done, OUT_BYTES / 8 / POINT_BYTES);
        char *text = out_reserve(&writer->out, count * POINT_BYTES);
        for (const uint8_t *way = result->path.ways.items + done, *end = way + count; way < end; way++) {
            node = space_step(space, node, *way);
            const maze_point at = grid_point(&grid, node);
            text = copy_numeral(copy_numeral(text, &separator), &numerals[at.x]);
            *text++ = ',';
            text = copy_numeral(text, &numerals[at.y]);
        }
        out_took(&writer->out, text);
        done += count;
    }
    return true;
}

bool write_points(maze_writer *writer, const maze *m, const struct result *result, const char *between) {
    enum { MOST_NUMERALS = 10000000 }; /* a numeral holds seven digits */
    assert(!m->graph && strlen(between) < sizeof(struct numeral) - 1);
    const size_t side = (size_t)MAX(m->grid.width, m->grid.height);
    struct path_walk walk = result_walk(result);
    if (walk_next(&walk))
        out_point(&writer->out, m, point_of_node(m, walk.node));
    const bool is_plain = !walk.stops && !m->world.in_metres && !m->grid.layer;
    if (is_plain && side < MIN(walk.count, MOST_NUMERALS))
        return out_long_path(writer, result, side, between);
    while (walk_next(&walk)) {
        out_text(&writer->out, between);
        out_point(&writer->out, m, point_of_node(m, walk.node));
    }
    return true;
}

bool out_doubling_quotes(void *out, const void *bytes, size_t size) {
    for (const char *at = bytes, *end = at + size; at < end; at++) {
        if (*at == '"')
            out_char(out, '"');
        out_char(out, *at);
    }
    return true;
}

void out_node_name(struct out *out, const char *name) {
    if (!strpbrk(name, " \t,;\"#")) {
        out_text(out, name);
        return;
    }
    out_char(out, '"');
    out_doubling_quotes(out, name, strlen(name));
    out_char(out, '"');
}

/* ---- Moves ---- */

/* Writes moves whose names are one letter each. A path may have millions, so they go straight
 * into the buffer. */
static void out_letters(struct out *out, const struct path *path) {
    uint8_t letters[256] = {0};
    for (way_id way = 0; way < MOVE_COUNT; way++)
        letters[way] = (uint8_t)(MOVES[way].name[0] + 1); /* `translate` takes each byte plus 1 */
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
        const char *name = MOVES[path->ways.items[step]].name;
        char *text = out_reserve(out, 1 + sizeof MOVES->name);
        *text = ' ';
        text += step > 0;
        memcpy(text, name, sizeof MOVES->name);
        out_took(out, text + 1 + (name[1] != 0) + (name[2] != 0));
    }
}

void out_moves(struct out *out, const struct result *result) {
    /* Where a move can be diagonal, NE must be told from N and then E. */
    const bool needs_spaces = result->problem.space->diagonals || result->waypoints.count;
    if (!result_has_path(result))
        out_text(out, lack_of_path(result));
    else if (needs_spaces)
        out_spaced_moves(out, &result->path);
    else
        out_letters(out, &result->path);
    out_char(out, '\n');
}
