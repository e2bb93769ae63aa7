/* The public face of a writer, and the table of formats. */
#include "write/writer.h"

#include <errno.h>
#include <stdlib.h>

enum needs { NEEDS_MAZE, NEEDS_PATH, NEEDS_EVENTS };

struct format {
    struct choice choice;
    enum needs needs;
    format_function *write;
    void (*write_failure)(maze_writer *writer, const maze_message *failure);
};

static const struct format formats[] = {
    {{"maze", "the maze in its own symbols, with the path drawn in"}, NEEDS_PATH, write_drawing, NULL},
    {{"summary", "file, status, steps and cost, with tabs between"},
     NEEDS_PATH,
     write_summary,
     write_summary_failure},
    {{"path", "an X,Y line a cell"}, NEEDS_PATH, write_path, write_line_failure},
    {{"moves", "compass directions, such as NNEESW"}, NEEDS_PATH, write_moves, write_line_failure},
    {{"cost", "one number"}, NEEDS_PATH, write_cost, write_line_failure},
    {{"json", "one object a line"}, NEEDS_PATH, write_json, write_json_failure},
    {{"midpoints", "ping's splits, a DEPTH X,Y line each"},
     NEEDS_EVENTS,
     write_midpoints,
     write_line_failure},
    {{"tiles", "the maze as it was understood, unsolved"}, NEEDS_MAZE, write_tiles, NULL},
};

const struct choice *format_choice(size_t index) {
    return index < COUNT_OF(formats) ? &formats[index].choice : NULL;
}

maze_writer *maze_writer_new(void) {
    maze_writer *writer = calloc(1, sizeof *writer);
    if (writer) {
        writer->pool.error = writer->scratch.error = &writer->error;
        writer->seconds = -1;
    }
    return writer;
}

void maze_writer_free(maze_writer *writer) {
    if (writer)
        pool_release_all(&writer->pool);
    free(writer);
}

const maze_message *maze_writer_error(const maze_writer *writer) {
    return &writer->error;
}

maze_status maze_writer_set_format(maze_writer *writer, const char *name) {
    return status_of(choice_find(format_choice, "format", name, &writer->format, &writer->error),
                     &writer->error);
}

void maze_writer_set_color(maze_writer *writer, bool color) {
    writer->color = color;
}

maze_status maze_writer_set_name(maze_writer *writer, const char *name, bool labelled) {
    const size_t size = strlen(name) + 1;
    if (!LIST_RESERVE(&writer->pool, &writer->name, size))
        return writer->error.status;
    memcpy(writer->name.items, name, size);
    writer->name.count = size;
    writer->labelled = labelled;
    return MAZE_OK;
}

void maze_writer_set_queries(maze_writer *writer, bool queries) {
    writer->queries = queries;
}

void maze_writer_set_seconds(maze_writer *writer, double seconds) {
    writer->seconds = seconds;
}

bool maze_writer_needs_path(const maze_writer *writer) {
    return formats[writer->format].needs != NEEDS_MAZE;
}

static void observe(void *context, maze_event event, maze_point at, double value) {
    maze_writer *writer = context;
    if (event == MAZE_EVENT_MIDPOINT)
        writer->missed_events |=
            !LIST_PUSH(&writer->pool, &writer->midpoints, ((struct midpoint){at, (uint32_t)value}));
}

maze_status maze_writer_watch(maze_writer *writer, maze_search *search) {
    writer->midpoints.count = 0;
    writer->missed_events = false;
    if (formats[writer->format].needs == NEEDS_EVENTS)
        maze_search_set_observer(search, observe, writer);
    else if (search->observer == observe)
        maze_search_set_observer(search, NULL, NULL);
    return MAZE_OK;
}

static void begin(maze_writer *writer, maze_sink *sink, void *context) {
    writer->out.sink = sink;
    writer->out.context = context;
    writer->out.failed = false;
    writer->out.used = 0;
}

static maze_status finish(maze_writer *writer, bool written) {
    struct out *out = &writer->out;
    if (written)
        out_flush(out);
    pool_release_all(&writer->scratch);
    if (written && out->failed)
        written = FAIL(&writer->error, MAZE_IO_FAILED, "cannot write: %s",
                       strerror(out->error_number ? out->error_number : EIO));
    return status_of(written, &writer->error);
}

maze_status maze_write(maze_writer *writer, const maze *m, const maze_search *search, maze_sink *sink,
                       void *context) {
    const struct format *format = &formats[writer->format];
    if (format->needs != NEEDS_MAZE && (!search || search->outcome == MAZE_UNSOLVED || search->maze != m))
        return REFUSE(&writer->error, "the %s format needs a search that has solved this maze",
                      format->choice.name);
    if (format->needs == NEEDS_EVENTS && search->observer_context != writer)
        return REFUSE(&writer->error, "the %s format needs maze_writer_watch before the solve",
                      format->choice.name);
    begin(writer, sink, context);
    if (format->needs == NEEDS_EVENTS && writer->missed_events)
        return finish(writer, FAIL(&writer->error, MAZE_NO_MEMORY, "out of memory"));
    return finish(writer, format->write(writer, m, search));
}

maze_status maze_write_failure(maze_writer *writer, const maze_message *failure, maze_sink *sink,
                               void *context) {
    begin(writer, sink, context);
    if (formats[writer->format].write_failure)
        formats[writer->format].write_failure(writer, failure);
    return finish(writer, true);
}

node_id goal_reached(const maze_search *search) {
    if (search->goals.count == 1 || search->outcome != MAZE_SOLVED)
        return search->goals.items[0];
    struct walk walk = walk_of(&search->path, &search->space);
    while (walk_next(&walk))
        continue;
    return walk.node;
}

void write_heading(maze_writer *writer) {
    if (!writer->labelled)
        return;
    out_text(&writer->out, "==> ");
    out_escaped(&writer->out, writer_name(writer));
    out_text(&writer->out, " <==\n");
}
