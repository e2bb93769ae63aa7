#include "cli/batch.h"

#include "cli/compare.h"

#include <inttypes.h>
#include <string.h>

struct job {
    const struct batch *batch;
    const struct task *task;
    const struct input *input;
    const struct tools *tools;
    const struct field *field; /* NULL unless solvers are compared */
};

maze *load_maze(const struct plan *plan, maze_reader *reader, const char *path, struct channel messages) {
    maze *m = NULL;
    if ((strcmp(path, "-") == 0 ? maze_read(reader, maze_file_source, stdin, &m)
                                : maze_read_file(reader, path, &m)) != MAZE_OK)
        return NULL;
    for (const char *line = maze_explanation(m); given(plan->arguments, OPT_EXPLAIN) && *line;) {
        const size_t size = strcspn(line, "\n");
        report(messages, (struct location){path, 0, 0}, NULL, "%.*s", (int)size, line);
        line += size + 1;
    }
    for (size_t i = 0; !plan->quiet && maze_warning(m, i); i++)
        report_message(messages, path, "warning", maze_warning(m, i));
    return m;
}

static enum exit_status fail(const struct job *job, const maze_message *error) {
    const struct channel results = job->task->results;
    report_message(job->task->messages, job->input->path, "error", error);
    if (!job->batch->plan->quiet && !job->input->output)
        maze_write_failure(job->tools->writer, error, results.sink, results.context);
    return EXIT_TROUBLE;
}

static maze_status write_to(const struct job *job, const maze *m, maze_sink *sink, void *context) {
    const struct field *field = job->field;
    return field ? maze_write_comparison(job->tools->writer, m, (const maze_search *const *)field->searches,
                                         field->seconds, field->count, sink, context)
                 : maze_write(job->tools->writer, m, job->tools->search, sink, context);
}

static void show_frame(void *context, double seconds) {
    fflush(context);
    platform_sleep(seconds);
}

static bool animate(const struct job *job, const maze *m) {
    maze_writer *writer = job->tools->writer;
    const struct terminal_size size = platform_terminal_size();
    maze_writer_set_animation(writer, show_frame, size.columns, size.rows);
    platform_print_on_signal("\033[0m\033[?25h\n");
    const maze_status status = write_to(job, m, maze_file_sink, stdout);
    fflush(stdout);
    platform_print_on_signal(NULL);
    maze_writer_set_animation(writer, NULL, 0, 0);
    if (status != MAZE_OK)
        fail(job, maze_writer_error(writer));
    return status == MAZE_OK;
}

static bool write_own_file(const struct job *job, const maze *m) {
    const char *name = job->input->output;
    if (inputs_include(job->batch->inputs, name)) {
        report(job->task->messages, (struct location){name, 0, 0}, "error", OVERWRITES_INPUT);
        return false;
    }
    struct output output;
    output_make_room(name);
    output_open(&output, name, job->task->thread);
    const maze_status status = write_to(job, m, output_sink, &output);
    if (status != MAZE_OK && !output.error_number)
        fail(job, maze_writer_error(job->tools->writer));
    return output_close(&output, status == MAZE_OK, job->task->messages) && status == MAZE_OK;
}

static bool would_overwrite_companion(const struct job *job, const maze *m) {
    const char *name = job->input->output ? job->input->output : job->batch->output->name;
    if (!name || !maze_companion_path(m) || !is_same_file(name, maze_companion_path(m)))
        return false;
    job->batch->output->spoilt = true;
    report(job->task->messages, (struct location){name, 0, 0}, "error", OVERWRITES_INPUT);
    return true;
}

static bool write_result(const struct job *job, const maze *m) {
    const struct plan *plan = job->batch->plan;
    const struct channel results = job->task->results;
    if (would_overwrite_companion(job, m) || (plan->animates && !animate(job, m)))
        return false;
    if (job->input->output)
        return write_own_file(job, m);
    if (plan->quiet && !job->batch->output->name)
        return true;
    const maze_status status = write_to(job, m, results.sink, results.context);
    /* The shared output reports its own failure, once. With more threads, results wait in memory instead. */
    if (status != MAZE_OK && (status != MAZE_IO_FAILED || plan->jobs > 1))
        fail(job, maze_writer_error(job->tools->writer));
    return status == MAZE_OK;
}

/* Says on standard error what the format leaves unsaid. */
static void add_remarks(const struct job *job, double seconds) {
    static const char *const with_times[] = {"summary", "json", NULL};
    static const char *const with_status[] = {"summary", "json", "moves", "cost", NULL};
    const struct plan *plan = job->batch->plan;
    const maze_search *search = job->tools->search;
    const struct location where = {job->input->path, 0, 0};
    if (maze_search_outcome(search) == MAZE_NO_PATH && !plan->quiet && !is_any_of(plan->format, with_status))
        report(job->task->messages, where, NULL, "there is no path from the start to the goal");
    if (maze_search_outcome(search) == MAZE_PARTIAL && !plan->quiet && !is_any_of(plan->format, with_times))
        report(job->task->messages, where, NULL,
               "the goal cannot be reached; the path leaves a gap of %g cell%s", maze_search_gap(search),
               maze_search_gap(search) > 1 ? "s" : "");
    if (given(plan->arguments, OPT_STATS) && !is_any_of(plan->format, with_times))
        report(job->task->messages, where, NULL, "%" PRIu64 " expanded in %.6f s",
               maze_search_expanded(search), seconds);
}

static enum exit_status judge(const struct job *job, maze_search *search) {
    size_t stranded = 0;
    for (const maze_message *message = NULL; (message = maze_search_stranded(search, stranded)); stranded++)
        report_message(job->task->messages, job->input->path, "error", message);
    return maze_search_outcome(search) == MAZE_SOLVED && !stranded ? EXIT_SOLVED : EXIT_NO_PATH;
}

static enum exit_status compare_and_write(struct job job, const maze *m) {
    struct field field;
    const maze_message *error = field_run(&field, job.batch->plan, m);
    job.field = &field;
    enum exit_status status = EXIT_TROUBLE;
    if (error)
        fail(&job, error);
    else if (write_result(&job, m))
        status = judge(&job, field.searches[0]);
    field_free(&field);
    return status;
}

static enum exit_status solve_and_write(const struct job *job, const maze *m) {
    const struct tools *tools = job->tools;
    if (given(job->batch->plan->arguments, OPT_COMPARE))
        return compare_and_write(*job, m);
    if (!maze_writer_needs_path(tools->writer, m))
        return write_result(job, m) ? EXIT_SOLVED : EXIT_TROUBLE;
    const double began = platform_seconds();
    if (maze_solve(tools->search, m) != MAZE_OK)
        return fail(job, maze_search_error(tools->search));
    const double seconds = platform_seconds() - began;
    if (given(job->batch->plan->arguments, OPT_STATS))
        maze_writer_set_seconds(tools->writer, seconds);
    add_remarks(job, seconds);
    if (!write_result(job, m))
        return EXIT_TROUBLE;
    return judge(job, tools->search);
}

/* Some files are read only when an option says what they are. */
static void suggest_option(const struct job *job) {
    static const char *const advice[][2] = {{".scen", "a scenario, use --scen=FILE"},
                                            {".3dscen", "a scenario, use --scen=FILE"},
                                            {".edges", "a graph, use --input=edges"}};
    for (size_t i = 0; i < LENGTH(advice) && !given(job->batch->plan->arguments, OPT_INPUT); i++)
        if (has_extension(job->input->path, advice[i][0]))
            report(job->task->messages, (struct location){job->input->path, 0, 0}, NULL, "if this is %s",
                   advice[i][1]);
}

static enum exit_status run_job(void *context, const struct task *task) {
    const struct batch *batch = context;
    const struct job job = {batch, task, &batch->inputs->items[task->index], &batch->tools[task->thread],
                            NULL};
    if (maze_writer_set_name(job.tools->writer, job.input->path, batch->plan->labelled) != MAZE_OK)
        return fail(&job, maze_writer_error(job.tools->writer));
    maze *m = load_maze(batch->plan, job.tools->reader, job.input->path, task->messages);
    if (!m) {
        fail(&job, maze_reader_error(job.tools->reader));
        suggest_option(&job);
        return EXIT_TROUBLE;
    }
    const enum exit_status status = solve_and_write(&job, m);
    maze_free(m);
    return status;
}

enum exit_status solve_batch(struct batch *batch) {
    const struct work work = {batch->inputs->count,
                              batch->plan->jobs,
                              run_job,
                              batch,
                              batch->output,
                              !batch->plan->quiet && !batch->plan->animates};
    return run_in_order(&work);
}
