/* The public face of a writer, and the table of formats. */
#include "write/writer.h"

#include <errno.h>
#include <stdlib.h>

/* A picture has only `write_results`. Any other format that has it can make a comparison. */
struct format {
    struct choice choice;
    format_function *write;
    results_function *write_results;
    void (*write_failure)(maze_writer *writer, const maze_message *failure);
    enum { NEEDS_PATH, NEEDS_NO_PATH, MARKS_PATH_IN_GRAPH } need;
    bool needs_grid;
};

static const struct format formats[] = {
    {{"maze", .summary = "the maze in its own symbols, with the path drawn in",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(WAYPOINTS) | TRAIT(EXPLORED) |
                TRAIT(COMPARISON) | TRAIT(ANALYSIS) | TRAIT(QUERIES)},
     write_drawing,
     write_comparison_table,
     .needs_grid = true},
    {{"summary", .summary = "file, status, steps and cost, with tabs between",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(WAYPOINTS) | TRAIT(COMPARISON) |
                TRAIT(ANALYSIS) | TRAIT(QUERIES),
      .extensions = {".tsv"}},
     write_summary,
     write_comparison_table,
     .write_failure = write_summary_failure},
    {{"path", .summary = "an X,Y line a cell",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(WAYPOINTS) | TRAIT(QUERIES)},
     write_path,
     .write_failure = write_line_failure},
    {{"moves", .summary = "compass directions, such as NNEESW",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(QUERIES)},
     write_moves,
     .write_failure = write_line_failure,
     .needs_grid = true},
    {{"cost", .summary = "one number",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(WAYPOINTS) | TRAIT(QUERIES)},
     write_cost,
     .write_failure = write_line_failure},
    {{"json", .summary = "one object a line",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(WAYPOINTS) | TRAIT(COMPARISON) |
                TRAIT(ANALYSIS) | TRAIT(QUERIES),
      .extensions = {".json", ".jsonl"}},
     write_json,
     write_comparison_json,
     .write_failure = write_json_failure},
    {{"midpoints", .summary = "ping's splits, a DEPTH X,Y line each",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(MIDPOINTS) | TRAIT(QUERIES)},
     write_midpoints,
     .write_failure = write_line_failure},
    {{"tiles", .summary = "the maze as it was understood, unsolved"},
     write_tiles,
     .need = NEEDS_NO_PATH,
     .needs_grid = true},
    {{"distances", .summary = "the cost from the start to each cell, as CSV",
      .traits = TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS), .extensions = {".csv"}},
     write_distances,
     .need = NEEDS_NO_PATH,
     .needs_grid = true},
    {{"edges", .summary = "the junctions and corridors, as a list of edges", .traits = TRAIT(CELL_COSTS),
      .extensions = {".edges"}},
     write_edges,
     .need = NEEDS_NO_PATH},
    {{"dot", .summary = "the same for Graphviz, or a graph with its path", .traits = TRAIT(CELL_COSTS),
      .extensions = {".dot", ".gv"}},
     write_dot,
     .need = MARKS_PATH_IN_GRAPH},
    {{"png", .summary = "a picture",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(WAYPOINTS) | TRAIT(EXPLORED) |
                TRAIT(COMPARISON) | TRAIT(PICTURE) | TRAIT(BINARY),
      .extensions = {".png"}},
     .write_results = write_png,
     .needs_grid = true},
    {{"svg", .summary = "a picture that can be enlarged",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(WAYPOINTS) | TRAIT(EXPLORED) |
                TRAIT(COMPARISON) | TRAIT(PICTURE),
      .extensions = {".svg"}},
     .write_results = write_svg,
     .needs_grid = true},
    {{"gif", .summary = "an animation of the search",
      .traits = TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS) | TRAIT(WAYPOINTS) | TRAIT(EXPLORED) |
                TRAIT(COMPARISON) | TRAIT(PICTURE) | TRAIT(BINARY) | TRAIT(ANIMATED),
      .extensions = {".gif"}},
     .write_results = write_gif,
     .needs_grid = true},
};

const struct choice *format_choice(size_t index) {
    return index < COUNT_OF(formats) ? &formats[index].choice : NULL;
}

maze_writer *maze_writer_new(void) {
    maze_writer *writer = calloc(1, sizeof *writer);
    if (writer) {
        writer->pool.error = writer->scratch.error = &writer->error;
        writer->seconds = -1;
        writer->fps = 20;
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

void maze_writer_set_explored(maze_writer *writer, bool explored) {
    writer->shows_explored = explored;
}

void maze_writer_set_heatmap(maze_writer *writer, bool heatmap) {
    writer->shows_heat = heatmap;
}

void maze_writer_set_analysis(maze_writer *writer, bool analysis) {
    writer->analyses = analysis;
}

maze_status maze_writer_set_scale(maze_writer *writer, int32_t pixels) {
    enum { MOST = 1000 };
    if (pixels < 0 || pixels > MOST)
        return REFUSE(&writer->error, "a cell may be at most %d pixels wide", MOST);
    writer->scale = pixels;
    return MAZE_OK;
}

maze_status maze_writer_set_fps(maze_writer *writer, double fps) {
    if (!(fps >= 0.1 && fps <= 1000))
        return REFUSE(&writer->error, "frames a second may be 0.1 to 1000");
    writer->fps = fps;
    return MAZE_OK;
}

void maze_writer_set_animation(maze_writer *writer, maze_pause *pause, int32_t columns, int32_t rows) {
    enum { MOST = 4096 };
    writer->pause = pause;
    writer->screen_columns = MIN(MAX(columns, 0), MOST);
    writer->screen_rows = MIN(MAX(rows, 0), MOST);
}

bool maze_writer_needs_path(const maze_writer *writer, const maze *m) {
    const struct format *format = &formats[writer->format];
    if (writer->analyses || writer->shows_heat)
        return m->no_ends.status == MAZE_OK;
    return format->need == NEEDS_PATH || writer->pause ||
           (format->need == MARKS_PATH_IN_GRAPH && m->graph && (m->start != NO_NODE || m->goals.count));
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
    forget_replays(writer);
    if (written && out->failed)
        written = FAIL(&writer->error, MAZE_IO_FAILED, "cannot write: %s",
                       strerror(out->error_number ? out->error_number : EIO));
    return status_of(written, &writer->error);
}

static maze_status check_results(maze_writer *writer, const struct results *results) {
    const struct format *format = &formats[writer->format];
    const maze *m = results->maze;
    const bool needs_path = results->is_comparison || maze_writer_needs_path(writer, m);
    for (size_t i = 0; i < results->count && needs_path; i++)
        if (!results->searches[i] || results->searches[i]->outcome == MAZE_UNSOLVED ||
            results->searches[i]->maze != m)
            return REFUSE(&writer->error, "the %s format needs a search that has solved this maze",
                          format->choice.name);
    if (!needs_path && m->blockage.status != MAZE_OK && m->radius == 0) {
        writer->error = m->blockage;
        return writer->error.status;
    }
    if (m->graph && writer->pause)
        return REFUSE(&writer->error, "--animate needs a grid");
    if (m->graph && format->needs_grid && !(results->is_comparison && format->write))
        return REFUSE(&writer->error, "--format=%s needs a grid; for a graph, use path, json or dot",
                      format->choice.name);
    if (writer->shows_heat && (results->is_comparison || (format->write && !writer->pause)))
        return REFUSE(&writer->error, "--heatmap needs a picture of one search");
    if (results->is_comparison && !format->write_results)
        return REFUSE(&writer->error, "the %s format cannot show a comparison", format->choice.name);
    return MAZE_OK;
}

static maze_status write_results(maze_writer *writer, const struct results *results, maze_sink *sink,
                                 void *context) {
    const struct format *format = &formats[writer->format];
    const maze_status status = check_results(writer, results);
    if (status != MAZE_OK)
        return status;
    begin(writer, sink, context);
    format_function *write = !writer->analyses             ? format->write
                             : format->write == write_json ? write_analysis_json
                                                           : write_analysis_text;
    if (writer->pause)
        return finish(writer, play_in_terminal(writer, results));
    return finish(writer, results->is_comparison || !write
                              ? format->write_results(writer, results)
                              : write(writer, results->maze, results->searches[0]));
}

maze_status maze_write(maze_writer *writer, const maze *m, const maze_search *search, maze_sink *sink,
                       void *context) {
    return write_results(writer, &(struct results){m, &search, NULL, 1, false}, sink, context);
}

maze_status maze_write_comparison(maze_writer *writer, const maze *m, const maze_search *const *searches,
                                  const double *seconds, size_t count, maze_sink *sink, void *context) {
    enum { MOST = 64 };
    if (count == 0 || count > MOST)
        return REFUSE(&writer->error, "a comparison is of 1 to %d searches", MOST);
    return write_results(writer, &(struct results){m, searches, seconds, count, true}, sink, context);
}

maze_status maze_write_failure(maze_writer *writer, const maze_message *failure, maze_sink *sink,
                               void *context) {
    begin(writer, sink, context);
    if (formats[writer->format].write_failure)
        formats[writer->format].write_failure(writer, failure);
    return finish(writer, true);
}

node_id goal_reached(const maze_search *search) {
    if (search->outcome == MAZE_PARTIAL)
        return search->aim;
    return search->goals.count == 1 || search->outcome != MAZE_SOLVED ? search->goals.items[0]
                                                                      : path_end(search);
}

void write_heading(maze_writer *writer) {
    if (!writer->labelled)
        return;
    out_text(&writer->out, "==> ");
    out_escaped(&writer->out, writer_name(writer));
    out_text(&writer->out, " <==\n");
}

void part_floors(maze_writer *writer, const maze *m, int32_t row) {
    if (row && row % m->grid.height == 0)
        out_char(&writer->out, '\n');
}
