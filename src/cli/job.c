/* One job from start to finish: solve the maze with one solver or several, write the result, remark on
 * what the format cannot say, and judge the exit status. job_answer, at the end, ties the steps together. */
#include "cli/job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct config *config_of(const struct job *job) {
    return &job->run->configs[job->task->thread];
}

static struct location location_of(const struct job *job) {
    return (struct location){job->source, job->query ? job->query->line : 0, 0};
}

/* Reading. */

maze *load_maze(const struct program_run *run, maze_reader *reader, const char *path) {
    maze *m = NULL;
    const maze_status status = is_standard_stream(path) ? maze_read(reader, maze_file_source, stdin, &m)
                                                        : maze_read_file(reader, path, &m);
    if (status != MAZE_OK && input_is_stream(path))
        run->protection->spares_pictures = true;
    return m;
}

void report_reading(const struct run_plan *plan, const maze *m, const char *path, struct channel messages) {
    for (const char *line = maze_explanation(m); plan->request.explains && *line;) {
        const size_t size = strcspn(line, "\n");
        report(messages, (struct location){path, 0, 0}, NULL, "%.*s", (int)size, line);
        line += size + (line[size] == '\n');
    }
    for (size_t i = 0; !plan->request.quiet && maze_warning(m, i); i++)
        report_message(messages, path, "warning", maze_warning(m, i));
}

/* Solving. */

/* The outcome of solving a job. */
struct job_result {
    maze_search *search; /* NULL if the format needs no path; in a comparison, the worst search */
    struct solver_comparison *comparison; /* NULL without --compare */
    const maze_message *error;            /* NULL if all went well */
    double seconds;                       /* measured only with --stats */
};

maze_status solve_query(maze_search *search, const maze *m, const struct query *query) {
    if (query->row)
        return maze_solve_between(search, m, query->row->start, &query->row->goal, 1);
    return maze_solve_named(search, m, query->start, query->goal);
}

/* Whether the output shows how the search went, and not only the path that it found. */
static bool shows_search(const struct run_plan *plan) {
    return plan->request.shows_explored || plan->animates || format_has(plan, MAZE_TRAIT_ANIMATED) ||
           format_has(plan, MAZE_TRAIT_MIDPOINTS);
}

static bool needs_path(const struct job *job) {
    return job->query || job->run->plan->request.compares ||
           maze_writer_needs_path(config_of(job)->writer, job->maze);
}

static struct job_result solve(const struct job *job) {
    const struct request *request = &job->run->plan->request;
    const struct config *config = config_of(job);
    if (request->compares) {
        struct solver_comparison *comparison = comparison_run(job->run->plan, job->maze);
        return (struct job_result){comparison_worst(comparison), comparison, comparison->error, 0};
    }
    if (!needs_path(job))
        return (struct job_result){0};
    /* The writer draws a search that takes no short cuts, so the figures of --stats must come from such a
     * search too. */
    if (request->shows_stats && shows_search(job->run->plan))
        maze_search_set_short_cuts(config->search, false);
    struct job_result result = {.search = config->search};
    const double began = request->shows_stats ? platform_seconds() : 0;
    const maze_status status = job->query ? solve_query(config->search, job->maze, job->query)
                                          : maze_solve(config->search, job->maze);
    if (request->shows_stats) {
        result.seconds = platform_seconds() - began;
        maze_writer_set_seconds(config->writer, result.seconds);
    }
    if (status != MAZE_OK)
        result.error = maze_search_error(config->search);
    return result;
}

/* Remarks on standard error, for what the format cannot say. */

/* A drawing has no place for words or figures. The formats that can show explored cells are the drawings. */
static bool format_is_drawing(const struct run_plan *plan) {
    return format_has(plan, MAZE_TRAIT_EXPLORED);
}

/* A record, such as JSON or a summary, has fields for the outcome and for the figures of --stats. */
static bool format_is_record(const struct run_plan *plan) {
    return format_has(plan, MAZE_TRAIT_ANALYSIS) && !format_is_drawing(plan);
}

static bool format_is_text_drawing(const struct run_plan *plan) {
    return format_is_drawing(plan) && !format_has(plan, MAZE_TRAIT_PICTURE);
}

/* Says why a search that ran without error has not solved the maze. */
static void report_unsolved(const struct job *job, const maze_search *search) {
    const struct request *request = &job->run->plan->request;
    const struct channel to = job->task->messages;
    const maze_outcome outcome = maze_search_outcome(search);
    const char *what =
        request->has_objectives ? "route that does all that is asked" : "path from the start to the goal";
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

/* Whether the user would miss, without a message, that the maze is not solved. A record states the
 * outcome. A format of lines either writes that there is no path or writes nothing. Any other format shows
 * only the maze. */
static bool unsolved_needs_message(const struct job *job, const struct job_result *result,
                                   bool wrote_anything) {
    const struct run_plan *plan = job->run->plan;
    /* With --quiet the exit status is the answer, but it cannot say which of several files failed. */
    if (plan->request.quiet)
        return plan->is_batch;
    if (result->comparison || plan->request.verifies)
        return false;
    if (maze_search_outcome(result->search) == MAZE_PARTIAL)
        return !format_is_record(plan);
    return !wrote_anything || format_is_drawing(plan) || !format_has(plan, MAZE_TRAIT_PATH);
}

/* A drawing in text has no room to number the stops, so a message gives their order. */
static void remark_on_stops(const struct job *job, const struct job_result *result) {
    const struct run_plan *plan = job->run->plan;
    const size_t count = maze_search_stops(result->search, NULL, 0);
    if (count < 2 || plan->request.quiet || !format_is_text_drawing(plan))
        return;
    maze_point *stops = or_exit(calloc(count, sizeof *stops));
    maze_search_stops(result->search, stops, count);
    char *list = NULL;
    bool has_symbol = false; /* stops without symbols are vias, whose order the user knows */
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

/* As text, a picture has a character for each pixel, which would flood a terminal. Without colours there is
 * no preview, and a summary takes its place unless more than the path was asked for. */
static bool is_previewed(const struct job *job) {
    const struct run_plan *plan = job->run->plan;
    const bool shows_only_path = !plan->request.shows_explored && !plan->request.wants_all_paths;
    return plan->draws_in_terminal && maze_is_picture(job->maze) && (plan->colors || shows_only_path);
}

static void remark_on_preview(const struct job *job, const maze_search *search) {
    const char *name = is_standard_stream(job->source) ? "maze" : base_name(job->source);
    const int stem = (int)(extension_of(name) - name);
    const bool is_plain =
        name[strspn(name, "-_.0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")] == '\0';
    if (maze_search_outcome(search) == MAZE_SOLVED)
        report(job->task->messages, NO_LOCATION, NULL,
               "a route of %zu pixels; to save the picture, add -o %.*s%ssolved.png",
               maze_search_steps(search), is_plain ? stem : 0, name, is_plain ? "." : "");
}

/* Says what else to type where the default format may not be what was wanted. */
static void remark_on_format(const struct job *job, const struct job_result *result) {
    const struct run_plan *plan = job->run->plan;
    if (is_previewed(job))
        remark_on_preview(job, result->search);
    else if (plan->draws_in_terminal && !maze_node_name(job->maze, (maze_point){0, 0, 0}) &&
             maze_size(job->maze).x > platform_terminal_size().columns)
        report(job->task->messages, NO_LOCATION, NULL,
               "the maze is wider than the terminal; -f preview makes it fit");
    else if (plan_format_is(plan, "distances") && !plan->request.format && platform_is_terminal(stderr) &&
             !plan->request.quiet)
        report(job->task->messages, NO_LOCATION, NULL,
               "%s has the distance to each cell; for a row of results, add -f csv", plan->request.output);
}

/* Without this remark, ping's count of expansions would suggest that it searches more of the maze. */
static void remark_on_recursion(const struct job *job, const struct solver_comparison *comparison) {
    const struct run_plan *plan = job->run->plan;
    if (!comparison->has_ping || !plan_format_is(plan, "maze") || plan->request.quiet || job->task->index > 0)
        return;
    report(job->task->messages, NO_LOCATION, NULL,
           "ping searches each half of its path again, so it expands some cells more than once");
    if (comparison->ping_with_short_cuts)
        report(job->task->messages, NO_LOCATION, NULL,
               "ping+cuts is ping with the optimisations that are used by default");
}

/* Writing. */

/* Writes a failure to the shared output, so that a list of results has an entry for every job. */
static void record_failure(const struct job *job, const maze_message *error) {
    maze_writer *writer = config_of(job)->writer;
    if (!job->run->plan->writes_results || job->own_output)
        return;
    maze_write_failure(writer, error, job->task->results.sink, job->task->results.context);
}

void job_fail(const struct job *job, const maze_message *error) {
    if (job->query)
        report(job->task->messages, location_of(job), "error", "%s", maze_message_text(error));
    else
        report_message(job->task->messages, job->source, "error", error);
    record_failure(job, error);
}

static maze_status write_to(const struct job *job, const struct job_result *result, struct channel to,
                            bool is_played) {
    const struct config *config = config_of(job);
    const struct run_plan *plan = job->run->plan;
    const bool as_panels =
        is_played || format_has(plan, MAZE_TRAIT_PICTURE) || plan_format_is(plan, "preview");
    if (result->comparison)
        return comparison_write(result->comparison, config->writer, job->maze, as_panels, to);
    /* The search is passed even if it has not run, since it tells the writer which moves are allowed. */
    return maze_write(config->writer, job->maze, config->search, to.sink, to.context);
}

struct solved_job {
    const struct job *job;
    const struct job_result *result;
};

static maze_status write_frames(const void *context, struct channel to) {
    const struct solved_job *solved = context;
    return write_to(solved->job, solved->result, to, true);
}

static bool animate(const struct job *job, const struct job_result *result) {
    maze_writer *writer = config_of(job)->writer;
    const maze_status status =
        play_animation(writer, write_frames, &(struct solved_job){job, result}, job->run->has_quit_animation);
    if (status != MAZE_OK)
        job_fail(job, maze_writer_error(writer));
    return status == MAZE_OK;
}

static bool write_own_file(const struct job *job, const struct job_result *result, bool *wrote_anything) {
    if (!check_replaceable(job->run->protection, job->own_output, job->task->messages))
        return false;
    struct output output;
    make_parent_directories(job->own_output);
    output_open(&output, job->own_output, job->task->thread);
    maze_write_header(config_of(job)->writer, output_sink, &output);
    const maze_status status = write_to(job, result, (struct channel){output_sink, &output}, false);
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

static bool write_shared(const struct job *job, const struct job_result *result, bool *wrote_anything) {
    struct watched_channel channel = {job->task->results, false};
    const maze_status status = write_to(job, result, (struct channel){watched_sink, &channel}, false);
    *wrote_anything = channel.used;
    /* A single thread writes straight to the output, which reports a failed write when it is closed.
     * Several threads write to buffers, whose failures must be reported here. */
    const bool output_will_report = status == MAZE_IO_FAILED && job->run->plan->threads == 1;
    /* The flag is read first because a write to it on every job would slow the other threads. */
    if (status == MAZE_OK && !*job->run->has_result)
        *job->run->has_result = true;
    if (status != MAZE_OK && !output_will_report)
        job_fail(job, maze_writer_error(config_of(job)->writer));
    return status == MAZE_OK;
}

static bool is_solved(const struct job_result *result) {
    return maze_search_outcome(result->search) == MAZE_SOLVED;
}

/* Writes the result and the remarks about it. Returns false if writing failed. */
static bool present(const struct job *job, const struct job_result *result) {
    const struct run_plan *plan = job->run->plan;
    const bool is_lone_search = result->search && !result->comparison;
    if (is_lone_search && plan->request.shows_stats && !format_is_record(plan))
        report(job->task->messages, location_of(job), NULL, "%" PRIu64 " expanded in %.6f s",
               maze_search_expanded(result->search), result->seconds);
    if (plan->animates && !*job->run->has_quit_animation && !animate(job, result))
        return false;
    bool wrote_anything = false;
    if (plan->writes_results) {
        const bool is_written = job->own_output ? write_own_file(job, result, &wrote_anything)
                                                : write_shared(job, result, &wrote_anything);
        if (!is_written)
            return false;
    }
    if (result->search && !is_solved(result) && unsolved_needs_message(job, result, wrote_anything))
        report_unsolved(job, result->search);
    remark_on_format(job, result);
    if (is_lone_search)
        remark_on_stops(job, result);
    else if (result->comparison)
        remark_on_recursion(job, result->comparison);
    return true;
}

/* Judging. */

void print_verdict(const struct run_plan *plan, const struct task *task, const char *text) {
    if (plan->request.quiet)
        return;
    /* If results are being written, verdicts go to standard error so as not to mix with them. */
    const struct channel to = plan->writes_results ? task->messages : task->results;
    maze_write_escaped(text, to.sink, to.context);
    to.sink(to.context, "\n", 1);
}

/* Checks the result against the cost that the scenario publishes, and prints a verdict if they differ. */
static enum exit_status verify(const struct job *job, const struct job_result *result) {
    const maze_scenario_row *row = job->query->row;
    if (maze_scenario_agrees(row, result->search))
        return EXIT_SOLVED;
    char *text = new_text("%s:%zu: expected %.12g", job->source, row->line, row->cost);
    char *cost = new_text("%.8f", maze_search_cost(result->search));
    if (result->error)
        append_item(&text, ", but: ", maze_message_text(result->error));
    else
        append_item(&text, ", but: ", is_solved(result) ? cost : "no path");
    print_verdict(job->run->plan, job->task, text);
    free(cost);
    free(text);
    return EXIT_NO_PATH;
}

/* Returns the exit status of a job, and reports each required symbol that cannot be reached. */
static enum exit_status judge(const struct job *job, const struct job_result *result) {
    if (!result->search)
        return EXIT_SOLVED;
    if (job->query && job->run->plan->request.verifies)
        return verify(job, result);
    for (size_t i = 0;; i++) {
        const maze_message *stranded = maze_search_stranded(result->search, i);
        if (!stranded)
            return i == 0 && is_solved(result) ? EXIT_SOLVED : EXIT_NO_PATH;
        report_message(job->task->messages, job->source, "error", stranded);
    }
}

/* The whole job. */

/* Only now that the input is read is it known to be a picture or a graph. A graph cannot be drawn as text, so
 * unless the options call for a drawing, its default format is its path. */
static void suit_format_to_maze(const struct job *job) {
    const struct request *request = &job->run->plan->request;
    if (is_previewed(job)) {
        maze_writer_set_format(config_of(job)->writer, job->run->plan->colors ? "preview" : "summary");
        return;
    }
    if (request->format || !plan_format_is(job->run->plan, "maze"))
        return;
    if (request->compares || request->analyzes || request->shows_explored || request->wants_all_paths)
        return;
    const bool is_graph = maze_node_name(job->maze, (maze_point){0, 0, 0}) != NULL;
    maze_writer_set_format(config_of(job)->writer, is_graph ? "path" : "maze");
}

enum exit_status job_answer(const struct job *job) {
    suit_format_to_maze(job);
    const struct job_result result = solve(job);
    enum exit_status status = EXIT_TROUBLE;
    if (result.error && job->run->plan->request.verifies) {
        /* Under --verify, a row that cannot be solved counts as a wrong answer, not as an error. */
        record_failure(job, result.error);
        status = judge(job, &result);
    } else if (result.error) {
        job_fail(job, result.error);
    } else if (present(job, &result)) {
        status = judge(job, &result);
    }
    comparison_free(result.comparison);
    return status;
}
