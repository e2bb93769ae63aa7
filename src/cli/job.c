#include "cli/job.h"

#include "cli/compare.h"
#include "cli/paths.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What solving gave. */
struct answer {
    maze_search *search; /* NULL if the format shows only the maze; of a comparison, the one that is judged */
    struct comparison *comparison; /* NULL without --compare */
    maze_status status;
    const maze_message *error;
    double seconds; /* measured only with --stats */
};

static const struct config *config_of(const struct job *job) {
    return &job->run->configs[job->task->thread];
}

static struct location location_of(const struct job *job) {
    return (struct location){job->source, job->query ? job->query->line : 0, 0};
}

maze *load_maze(const struct program_run *run, maze_reader *reader, const char *path) {
    maze *m = NULL;
    const maze_status status = is_standard_stream(path) ? maze_read(reader, maze_file_source, stdin, &m)
                                                        : maze_read_file(reader, path, &m);
    if (status != MAZE_OK && input_is_stream(path))
        run->protection->spares_pictures = true;
    return m;
}

void report_reading(const struct plan *plan, const maze *m, const char *path, struct channel messages) {
    for (const char *line = maze_explanation(m); plan->request.explains && *line;) {
        const size_t size = strcspn(line, "\n");
        report(messages, (struct location){path, 0, 0}, NULL, "%.*s", (int)size, line);
        line += size + (line[size] == '\n');
    }
    for (size_t i = 0; !plan->request.quiet && maze_warning(m, i); i++)
        report_message(messages, path, "warning", maze_warning(m, i));
}

maze_status solve_query(maze_search *search, const maze *m, const struct query *query) {
    if (query->row)
        return maze_solve_between(search, m, query->row->start, &query->row->goal, 1);
    return maze_solve_named(search, m, query->start, query->goal);
}

static bool shows_search(const struct plan *plan) {
    return plan->request.shows_explored || plan->animates || format_has(plan, MAZE_TRAIT_ANIMATED) ||
           format_has(plan, MAZE_TRAIT_MIDPOINTS);
}

static bool needs_path(const struct job *job) {
    return job->query || job->run->plan->request.compares ||
           maze_writer_needs_path(config_of(job)->writer, job->maze);
}

static struct answer solve(const struct job *job) {
    const struct request *request = &job->run->plan->request;
    const struct config *config = config_of(job);
    if (request->compares) {
        struct comparison *comparison = comparison_run(job->run->plan, job->maze);
        return (struct answer){comparison_worst(comparison), comparison, comparison->status,
                               comparison->error, 0};
    }
    if (!needs_path(job))
        return (struct answer){0};
    /* The cells that are drawn come from a run with no short cuts, so the figures beside them must too. */
    if (request->shows_stats && shows_search(job->run->plan))
        maze_search_set_short_cuts(config->search, false);
    struct answer answer = {.search = config->search};
    const double began = request->shows_stats ? platform_seconds() : 0;
    answer.status = job->query ? solve_query(config->search, job->maze, job->query)
                               : maze_solve(config->search, job->maze);
    if (request->shows_stats) {
        answer.seconds = platform_seconds() - began;
        maze_writer_set_seconds(config->writer, answer.seconds);
    }
    if (answer.status != MAZE_OK)
        answer.error = maze_search_error(config->search);
    return answer;
}

/* A drawing of the maze is what can show explored cells. It has no place for words or figures. */
static bool format_is_drawing(const struct plan *plan) {
    return format_has(plan, MAZE_TRAIT_EXPLORED);
}

/* A record has fields for facts, among them the outcome and the figures of --stats. */
static bool format_is_record(const struct plan *plan) {
    return format_has(plan, MAZE_TRAIT_ANALYSIS) && !format_is_drawing(plan);
}

/* Says why a search that has run is not solved. */
static void report_shortfall(const struct job *job, const maze_search *search) {
    const struct request *request = &job->run->plan->request;
    const struct channel to = job->task->messages;
    const maze_outcome outcome = maze_search_outcome(search);
    const char *what =
        request->has_errands ? "route that does all that is asked" : "path from the start to the goal";
    const char *limit = request->has_max_cost ? " within --max-cost" : "";
    if (outcome == MAZE_PARTIAL) {
        const double resolution = maze_resolution(job->maze);
        const double gap = maze_search_gap(search) * (resolution > 0 ? resolution : 1);
        report(to, location_of(job), NULL, "the goal cannot be reached; the path leaves a gap of %g %s%s",
               gap, resolution > 0 ? "metre" : "cell", gap == 1 ? "" : "s");
    } else if (outcome == MAZE_GAVE_UP) {
        report(to, location_of(job), NULL,
               "the solver gave up; there may still be a %s%s, which --algo=auto would find", what, limit);
    } else {
        report(to, location_of(job), NULL, "there is no %s%s", what, limit);
    }
}

/* Whether a shortfall would go unnoticed without a message. A record has a status, and a format of lines
 * either writes that there is no path or writes nothing. Any other shows only the maze. */
static bool shortfall_needs_message(const struct job *job, const struct answer *answer, bool wrote_anything) {
    const struct plan *plan = job->run->plan;
    /* The exit status cannot say which of several files it is about. */
    if (plan->request.quiet)
        return plan->is_batch;
    if (answer->comparison || plan->request.verifies)
        return false;
    if (maze_search_outcome(answer->search) == MAZE_PARTIAL)
        return !format_is_record(plan);
    return !wrote_anything || format_is_drawing(plan) || !format_has(plan, MAZE_TRAIT_PATH);
}

/* A drawing in text has no room to number the stops, so their order goes beside it. */
static void remark_on_stops(const struct job *job, const struct answer *answer) {
    const struct plan *plan = job->run->plan;
    const size_t count = maze_search_stops(answer->search, NULL, 0);
    if (count < 2 || plan->request.quiet || !format_is_drawing(plan) || format_has(plan, MAZE_TRAIT_PICTURE))
        return;
    maze_point *stops = or_exit(calloc(count, sizeof *stops));
    maze_search_stops(answer->search, stops, count);
    char *list = NULL;
    bool has_symbol = false; /* if not, they are vias, whose order the user gave */
    for (size_t i = 0; i < count; i++) {
        const char *symbol = maze_cell_symbol(job->maze, stops[i]);
        char *stop = new_text(maze_size(job->maze).z > 1 ? "%s%s%" PRId32 ",%" PRId32 ",%" PRId32
                                                         : "%s%s%" PRId32 ",%" PRId32,
                              symbol ? symbol : "", symbol ? " at " : "", stops[i].x, stops[i].y, stops[i].z);
        has_symbol |= symbol != NULL;
        append_item(&list, "; ", stop);
        free(stop);
    }
    if (has_symbol)
        report(job->task->messages, location_of(job), NULL, "the stops in order: %s", list);
    free(list);
    free(stops);
}

static void record_failure(const struct job *job, const maze_message *error) {
    maze_writer *writer = config_of(job)->writer;
    if (!job->run->plan->writes_results || job->own_output)
        return;
    /* Having a time gives the record as many columns as the others. */
    if (job->run->plan->request.shows_stats)
        maze_writer_set_seconds(writer, 0);
    maze_write_failure(writer, error, job->task->results.sink, job->task->results.context);
}

void job_fail(const struct job *job, const maze_message *error) {
    if (job->query)
        report(job->task->messages, location_of(job), "error", "%s", maze_message_text(error));
    else
        report_message(job->task->messages, job->source, "error", error);
    record_failure(job, error);
}

static maze_status write_to(const struct job *job, const struct answer *answer, struct channel to) {
    const struct config *config = config_of(job);
    const struct comparison *comparison = answer->comparison;
    if (comparison)
        return maze_write_comparison(config->writer, job->maze,
                                     (const maze_search *const *)comparison->searches, comparison->seconds,
                                     comparison->count, to.sink, to.context);
    /* Even a search that has not run tells the writer which moves are allowed. */
    return maze_write(config->writer, job->maze, config->search, to.sink, to.context);
}

static void show_frame(void *stream, double seconds) {
    fflush(stream);
    platform_sleep(seconds);
}

static bool animate(const struct job *job, const struct answer *answer) {
    static const char restore_colors_and_cursor[] = "\033[0m\033[?25h\n";
    maze_writer *writer = config_of(job)->writer;
    const struct terminal_size size = platform_terminal_size();
    maze_writer_set_animation(writer, show_frame, size.columns, size.rows);
    platform_print_on_signal(restore_colors_and_cursor);
    const maze_status status = write_to(job, answer, (struct channel){maze_file_sink, stdout});
    fflush(stdout);
    platform_print_on_signal(NULL);
    maze_writer_set_animation(writer, NULL, 0, 0);
    if (status != MAZE_OK)
        job_fail(job, maze_writer_error(writer));
    return status == MAZE_OK;
}

static bool write_own_file(const struct job *job, const struct answer *answer, bool *wrote_anything) {
    if (!check_replaceable(job->run->protection, job->own_output, job->task->messages))
        return false;
    struct output output;
    make_parent_directories(job->own_output);
    output_open(&output, job->own_output, job->task->thread);
    const maze_status status = write_to(job, answer, (struct channel){output_sink, &output});
    if (status != MAZE_OK && !output.error_number)
        job_fail(job, maze_writer_error(config_of(job)->writer));
    *wrote_anything = output.used;
    const bool closed = output_close(&output, status == MAZE_OK, job->task->messages);
    return closed && status == MAZE_OK;
}

/* A channel that notes whether any bytes have passed through it. */
struct watched_channel {
    struct channel to;
    bool used;
};

static bool watched_sink(void *context, const void *bytes, size_t size) {
    struct watched_channel *channel = context;
    channel->used |= size > 0;
    return channel->to.sink(channel->to.context, bytes, size);
}

static bool write_shared(const struct job *job, const struct answer *answer, bool *wrote_anything) {
    struct watched_channel channel = {job->task->results, false};
    const maze_status status = write_to(job, answer, (struct channel){watched_sink, &channel});
    *wrote_anything = channel.used;
    /* One thread writes straight to the output, which reports its own failure, once. More threads write to
     * memory. */
    const bool output_will_report = status == MAZE_IO_FAILED && job->run->plan->threads == 1;
    if (status == MAZE_OK && !*job->run->has_result)
        *job->run->has_result = true;
    if (status != MAZE_OK && !output_will_report)
        job_fail(job, maze_writer_error(config_of(job)->writer));
    return status == MAZE_OK;
}

static bool is_solved(const struct answer *answer) {
    return maze_search_outcome(answer->search) == MAZE_SOLVED;
}

static bool present(const struct job *job, const struct answer *answer) {
    const struct plan *plan = job->run->plan;
    const bool is_lone_search = answer->search && !answer->comparison;
    if (is_lone_search && plan->request.shows_stats && !format_is_record(plan))
        report(job->task->messages, location_of(job), NULL, "%" PRIu64 " expanded in %.6f s",
               maze_search_expanded(answer->search), answer->seconds);
    if (plan->animates && !animate(job, answer))
        return false;
    bool wrote_anything = false;
    if (plan->writes_results &&
        !(job->own_output ? write_own_file : write_shared)(job, answer, &wrote_anything))
        return false;
    if (answer->search && !is_solved(answer) && shortfall_needs_message(job, answer, wrote_anything))
        report_shortfall(job, answer->search);
    if (is_lone_search)
        remark_on_stops(job, answer);
    return true;
}

void print_verdict(const struct plan *plan, const struct task *task, const char *text) {
    if (plan->request.quiet)
        return;
    /* Verdicts must not be mixed in among results. */
    const struct channel to = plan->writes_results ? task->messages : task->results;
    maze_write_escaped(text, to.sink, to.context);
    to.sink(to.context, "\n", 1);
}

static enum exit_status verify(const struct job *job, const struct answer *answer) {
    const maze_scenario_row *row = job->query->row;
    if (maze_scenario_agrees(row, answer->search))
        return EXIT_SOLVED;
    char *text = new_text("%s:%zu: expected %.12g", job->source, row->line, row->cost);
    char *cost = new_text("%.8f", maze_search_cost(answer->search));
    if (answer->error)
        append_item(&text, ", but: ", maze_message_text(answer->error));
    else
        append_item(&text, ", but: ", is_solved(answer) ? cost : "no path");
    print_verdict(job->run->plan, job->task, text);
    free(cost);
    free(text);
    return EXIT_NO_PATH;
}

static enum exit_status judge(const struct job *job, const struct answer *answer) {
    if (!answer->search)
        return EXIT_SOLVED;
    if (job->query && job->run->plan->request.verifies)
        return verify(job, answer);
    for (size_t i = 0;; i++) {
        const maze_message *stranded = maze_search_stranded(answer->search, i);
        if (!stranded)
            return i == 0 && is_solved(answer) ? EXIT_SOLVED : EXIT_NO_PATH;
        report_message(job->task->messages, job->source, "error", stranded);
    }
}

/* A graph cannot be drawn as text, and only now is it known whether the input is one. */
static void suit_format_to_maze(const struct job *job) {
    const struct plan *plan = job->run->plan;
    if (plan->request.format || !format_is_drawing(plan) || format_has(plan, MAZE_TRAIT_PICTURE) ||
        plan->request.compares || plan->request.analyzes || plan->request.shows_explored ||
        plan->request.wants_all_paths)
        return;
    const bool is_graph = maze_node_name(job->maze, (maze_point){0, 0, 0}) != NULL;
    maze_writer_set_format(config_of(job)->writer, is_graph ? "path" : "maze");
}

enum exit_status job_answer(const struct job *job) {
    suit_format_to_maze(job);
    const struct answer answer = solve(job);
    enum exit_status status = EXIT_TROUBLE;
    if (answer.error && job->run->plan->request.verifies) {
        /* A row that cannot be solved is one more that differs from what was published. */
        record_failure(job, answer.error);
        status = judge(job, &answer);
    } else if (answer.error) {
        job_fail(job, answer.error);
    } else if (present(job, &answer)) {
        status = judge(job, &answer);
    }
    comparison_free(answer.comparison);
    return status;
}
