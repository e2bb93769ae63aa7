/* The public calls that write: each checks what is asked for, and hands a report to a format. */
#include "engine/inspect.h"
#include "write/analysis.h"
#include "write/picture/terminal.h"

#include <errno.h>

bool maze_writer_needs_path(const maze_writer *writer, const maze *m) {
    const struct format *format = writer->format;
    if (writer->analyses || writer->shows_heat)
        return m->no_ends.status == MAZE_OK || m->required.count; /* which only a search can check */
    return format->choice.traits & TRAIT(PATH) || writer->pause ||
           (format->marks_path_in_graph && m->graph && (m->start != NO_NODE || m->goals.count));
}

static void begin_output(maze_writer *writer, maze_sink *sink, void *context) {
    writer->out.sink = sink;
    writer->out.context = context;
    writer->out.failed = false;
    writer->out.used = 0;
}

/* `written` is what the format returned. If that failed, whatever is still in the buffer is dropped. */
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
    if (m->graph && format->needs_grid && (is_picture || !report->is_comparison))
        return REFUSE(&writer->error, "--format=%s needs a grid; for a graph, use path, json or dot",
                      format->choice.name);
    if (writer->shows_heat && (report->is_comparison || !(is_picture || writer->pause)))
        return REFUSE(&writer->error, "--heatmap needs a picture of one search");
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
    /* A format that needs no path still follows a search that was given other ends than the maze's. */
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

maze_status maze_write_comparison(maze_writer *writer, const maze *m, const maze_search *const *searches,
                                  const double *seconds, size_t count, maze_sink *sink, void *context) {
    enum { MOST = 64 };
    if (count == 0 || count > MOST)
        return REFUSE(&writer->error, "a comparison is of 1 to %d searches", MOST);
    const struct report report = {
        .maze = m, .searches = searches, .seconds = seconds, .count = count, .is_comparison = true};
    return write_report(writer, report, sink, context);
}

maze_status maze_write_failure(maze_writer *writer, const maze_message *failure, maze_sink *sink,
                               void *context) {
    begin_output(writer, sink, context);
    if (writer->format->write_failure)
        writer->format->write_failure(writer, failure);
    return finish_output(writer, true);
}
