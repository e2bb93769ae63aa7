/* The public functions of a writer. The first half sets its options. The second half checks that the format
 * can show what is asked for, and hands it a report. */
#include "engine/inspect.h"
#include "write/format.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- Options ---- */

#define ADDRESS_OF_FORMAT(name) &name##_format,
static const struct format *const formats[] = {EACH_FORMAT(ADDRESS_OF_FORMAT)};
enum { FORMAT_COUNT = sizeof formats / sizeof(const struct format *) };

const struct choice *format_choice(size_t index) {
    return index < FORMAT_COUNT ? &formats[index]->choice : NULL;
}

maze_writer *maze_writer_new(void) {
    maze_writer *writer = calloc(1, sizeof *writer);
    if (writer) {
        writer->pool.error = &writer->error;
        writer->scratch.error = &writer->error;
        writer->format = formats[0];
        writer->seconds = -1;
        writer->fps = 20;
        writer->screen_columns = 80;
        writer->screen_rows = 24;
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
    size_t index = 0;
    if (!choice_find(format_choice, "format", name, &index, &writer->error))
        return writer->error.status;
    writer->format = formats[index];
    return MAZE_OK;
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

maze_status maze_writer_add_warning(maze_writer *writer, const char *text) {
    if (!*text)
        return REFUSE(&writer->error, "a warning cannot be empty");
    maze_message warning;
    message_set(&warning, MAZE_OK, NOWHERE, "%s", text);
    return status_of(LIST_PUSH(&writer->pool, &writer->warnings, warning), &writer->error);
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

void maze_writer_set_unsolved(maze_writer *writer, bool unsolved) {
    writer->is_unsolved = unsolved;
}

void maze_writer_set_analysis(maze_writer *writer, bool analysis) {
    writer->analyses = analysis;
}

void maze_writer_set_comparison(maze_writer *writer, bool comparison) {
    writer->compares = comparison;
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

/* ---- Writing ---- */

bool maze_writer_needs_path(const maze_writer *writer, const maze *m) {
    const struct format *format = writer->format;
    if (writer->is_unsolved)
        return false;
    if (writer->analyses || writer->shows_heat)
        return m->no_ends.status == MAZE_OK || m->required.count; /* only a search can check required cells */
    return format->choice.traits & TRAIT(PATH) || writer->pause ||
           (format->marks_path_in_graph && m->graph && (m->start != NO_NODE || m->goals.count));
}

static void begin_output(maze_writer *writer, maze_sink *sink, void *context) {
    writer->out.sink = sink;
    writer->out.context = context;
    writer->out.failed = false;
    writer->out.used = 0;
}

/* `written` is what the format returned. If the format failed, whatever is still in the buffer is dropped. */
static maze_status finish_output(maze_writer *writer, bool written) {
    struct out *out = &writer->out;
    if (written)
        out_flush(out);
    pool_release_all(&writer->scratch);
    if (written && out->failed)
        written = FAIL(&writer->error, MAZE_IO_FAILED, "cannot write: %s",
                       strerror(out->error_number ? out->error_number : EIO));
    return status_of(written, &writer->error);
}

static bool needs_results(const maze_writer *writer, const struct report *report) {
    return report->is_comparison || maze_writer_needs_path(writer, report->maze);
}

/* Refuses a report that the writer's format and options cannot show. */
static maze_status check_report(maze_writer *writer, const struct report *report) {
    const struct format *format = writer->format;
    const bool is_picture = format->choice.traits & TRAIT(PICTURE);
    const maze *m = report->maze;
    for (size_t i = 0; i < report->count && needs_results(writer, report); i++)
        if (!search_result(report->searches[i], m))
            return REFUSE(&writer->error, "the %s format needs a search that has solved this maze",
                          format->choice.name);
    if (m->misreading.status != MAZE_OK && !format->shows_faults) {
        writer->error = m->misreading;
        return writer->error.status;
    }
    /* A goal in a wall is normally reported by the search. With no search, it must be reported here. */
    if (!report->result && m->radius == 0 && !format->shows_faults && !check_goals(m, &writer->error))
        return writer->error.status;
    if (m->graph && (writer->pause || writer->analyses))
        return REFUSE(&writer->error, "--%s needs a grid", writer->pause ? "animate" : "analyze");
    /* A comparison in text is a table, which needs no grid. */
    if (m->graph && format->needs_grid && (is_picture || format == &preview_format || !report->is_comparison))
        return REFUSE(&writer->error, "--format=%s needs a grid; for a graph, use path, json or dot",
                      format->choice.name);
    if (writer->shows_heat && (report->is_comparison || !(is_picture || writer->pause)))
        return REFUSE(&writer->error, "--heatmap needs a picture of one search");
    const bool shows_more = writer->shows_explored || writer->shows_heat || writer->analyses ||
                            writer->pause || report->is_comparison;
    if (writer->is_unsolved && (shows_more || !(format->choice.traits & TRAIT(UNSOLVED))))
        return REFUSE(&writer->error, "--unsolved needs png, svg, preview or tiles, with no search shown");
    if (report->is_comparison && !format->write_comparison)
        return REFUSE(&writer->error, "the %s format cannot show a comparison", format->choice.name);
    return MAZE_OK;
}

static format_function *function_for(const maze_writer *writer, const struct report *report) {
    const struct format *format = writer->format;
    if (writer->pause)
        return play_in_terminal;
    if (report->is_comparison)
        return format->write_comparison;
    if (writer->analyses)
        return format->write_analysis ? format->write_analysis : write_analysis_text;
    return format->write;
}

static maze_status write_report(maze_writer *writer, struct report report, maze_sink *sink, void *context) {
    report.maze = search_maze(report.searches[0], report.maze);
    /* Even a format that needs no path must know the search's ends, if those differ from the maze's own. */
    if (needs_results(writer, &report) || search_has_own_ends(report.searches[0], report.maze))
        report.result = search_result(report.searches[0], report.maze);
    const maze_status status = check_report(writer, &report);
    if (status != MAZE_OK)
        return status;
    begin_output(writer, sink, context);
    format_function *const write = function_for(writer, &report);
    const bool written = write(writer, &report);
    return finish_output(writer, written);
}

maze_status maze_write(maze_writer *writer, const maze *m, const maze_search *search, maze_sink *sink,
                       void *context) {
    return write_report(writer, (struct report){.maze = m, .searches = &search, .count = 1}, sink, context);
}

struct search_label label_search(const struct report *report, size_t index, bool shows_short_cuts) {
    const char *solver = search_solver(report->searches[index]);
    const char *heuristic = NULL;
    for (size_t i = 0; i < report->count; i++)
        if (i != index && strcmp(search_solver(report->searches[i]), solver) == 0)
            heuristic = search_heuristic(report->searches[index]);
    struct search_label label;
    snprintf(label.text, sizeof label.text, "%s%s%s%s", solver, heuristic ? ":" : "",
             heuristic ? heuristic : "", shows_short_cuts && strcmp(solver, "ping") == 0 ? "+cuts" : "");
    return label;
}

maze_status maze_write_comparison(maze_writer *writer, const maze *m, const maze_search *const *searches,
                                  const double *seconds, size_t count, maze_sink *sink, void *context) {
    enum { MOST = 64 };
    if (count == 0 || count > MOST)
        return REFUSE(&writer->error, "a comparison is of 1 to %d searches", MOST);
    const struct report report = {
        .maze = m, .searches = searches, .seconds = seconds, .count = count, .is_comparison = true};
    return write_report(writer, report, sink, context);
}

maze_status maze_write_header(maze_writer *writer, maze_sink *sink, void *context) {
    begin_output(writer, sink, context);
    if (writer->format->write_header)
        writer->format->write_header(writer);
    return finish_output(writer, true);
}

maze_status maze_write_failure(maze_writer *writer, const maze_message *failure, maze_sink *sink,
                               void *context) {
    begin_output(writer, sink, context);
    if (writer->format->write_failure)
        writer->format->write_failure(writer, failure);
    return finish_output(writer, true);
}
