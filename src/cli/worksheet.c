#include "cli/worksheet.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A generated maze, as text in # . S and E. */
struct tile_text {
    char *bytes;
    size_t size, width, height;
};

static bool collect(void *context, const void *bytes, size_t size) {
    struct tile_text *text = context;
    assert(text->size + size <= (text->width + 1) * text->height);
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    return true;
}

static char *tile_at(const struct tile_text *text, size_t x, size_t y) {
    return text->bytes + y * (text->width + 1) + x;
}

static bool is_wall(const struct tile_text *text, size_t x, size_t y) {
    return *tile_at(text, x, y) == '#';
}

/* A side of even length ends in a second outer wall. */
static size_t without_second_wall(size_t side) {
    return side % 2 ? side : side - 1;
}

/* Whether the maze stays the same when its even rows and columns are drawn as thin lines. That needs floor
 * wherever an odd row meets an odd column, and no doorway where two of the lines meet. */
static bool has_thin_walls(const struct tile_text *text) {
    for (size_t y = 1; y + 1 < without_second_wall(text->height); y++) {
        for (size_t x = 1; x + 1 < without_second_wall(text->width); x++) {
            const bool is_room = x % 2 == 1 && y % 2 == 1;
            const bool is_post = x % 2 == 0 && y % 2 == 0;
            const int walls_around = is_wall(text, x - 1, y) + is_wall(text, x + 1, y) +
                                     is_wall(text, x, y - 1) + is_wall(text, x, y + 1);
            if (is_wall(text, x, y) ? is_room : is_post && walls_around > 1)
                return false;
        }
    }
    return true;
}

/* Respells the maze as a drawing in + - and |. */
static void spell_as_lines(struct tile_text *text) {
    text->height = without_second_wall(text->height);
    text->size = (text->width + 1) * text->height;
    for (size_t y = 0; y < text->height; y++) {
        for (size_t x = 0; x < text->width; x++) {
            char *tile = tile_at(text, x, y);
            if (x % 2 == 0 && y % 2 == 0)
                *tile = '+';
            else if (*tile == '.' || x == without_second_wall(text->width))
                *tile = ' ';
            else if (*tile == '#')
                *tile = y % 2 ? '|' : '-';
        }
    }
}

/* Digs straight from an end to the top or the bottom edge, and moves the end there. */
static void dig_out(const struct tile_text *text, char end, size_t edge) {
    const size_t offset = (size_t)((char *)memchr(text->bytes, end, text->size) - text->bytes);
    const size_t x = offset % (text->width + 1);
    for (size_t y = offset / (text->width + 1); y != edge; y = y < edge ? y + 1 : y - 1)
        if (is_wall(text, x, y) || *tile_at(text, x, y) == end)
            *tile_at(text, x, y) = '.';
    *tile_at(text, x, edge) = end;
}

/* Reports why if it returns NULL. */
static maze *read_text(struct tile_text *text) {
    const bool is_thin = has_thin_walls(text);
    /* With thin walls, the picture itself opens the outer wall beside each end. */
    if (is_thin) {
        spell_as_lines(text);
    } else {
        dig_out(text, 'S', 0);
        dig_out(text, 'E', text->height - 1);
    }
    maze_reader *reader = or_exit(maze_reader_new());
    maze *m = NULL;
    if (maze_reader_set_dialect(reader, is_thin ? "lines" : "tiles") != MAZE_OK ||
        maze_read_bytes(reader, text->bytes, text->size, &m) != MAZE_OK)
        report_message(standard_error(), NULL, "error", maze_reader_error(reader));
    maze_reader_free(reader);
    return m;
}

bool worksheet_write(maze_generator *generator, maze_point size, maze_writer *writer, struct channel to) {
    if (size.x > LONGEST_WORKSHEET_SIDE || size.y > LONGEST_WORKSHEET_SIDE)
        return COMPLAIN(NULL, "a maze to print may be at most %dx%d", LONGEST_WORKSHEET_SIDE,
                        LONGEST_WORKSHEET_SIDE);
    struct tile_text text = {.width = (size_t)size.x, .height = (size_t)size.y};
    text.bytes = or_exit(calloc(text.width + 1, text.height + 1));
    const bool is_generated = maze_generate(generator, size.x, size.y, collect, &text) == MAZE_OK;
    if (!is_generated)
        report_message(standard_error(), NULL, "error", maze_generator_error(generator));
    maze *m = is_generated ? read_text(&text) : NULL;
    free(text.bytes);
    if (!m)
        return false;
    maze_writer_set_unsolved(writer, true);
    const maze_status status = maze_write(writer, m, NULL, to.sink, to.context);
    /* The output reports a failed write itself. */
    if (status != MAZE_OK && status != MAZE_IO_FAILED)
        report_message(standard_error(), NULL, "error", maze_writer_error(writer));
    maze_free(m);
    return status == MAZE_OK;
}
