#include "cli/batch.h"

#include <inttypes.h>
#include <string.h>

struct job {
    const struct batch *batch;
    const struct task *task;
    const struct input *input;
    const struct tools *tools;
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

static bool write_own_file(const struct job *job, const maze *m) {
    const char *name = job->input->output;
    if (inputs_include(job->batch->inputs, name)) {
        report(job->task->messages, (struct location){name, 0, 0}, "error",
               "this is an input, and will not be overwritten");
        return false;
    }
    struct output output;
    output_make_room(name);
    output_open(&output, name, job->task->thread);
    const maze_status status = maze_write(job->tools->writer, m, job->tools->search, output_sink, &output);
    if (status != MAZE_OK && !output.error_number)
        fail(job, maze_writer_error(job->tools->writer));
    return output_close(&output, status == MAZE_OK, job->task->messages) && status == MAZE_OK;
}

static bool would_overwrite_image(const struct job *job, const maze *m) {
    const char *name = job->input->output ? job->input->output : job->batch->output->name;
    if (!name || !maze_image_path(m) || !is_same_file(name, maze_image_path(m)))
        return false;
    job->batch->output->spoilt = true;
    report(job->task->messages, (struct location){name, 0, 0}, "error",
           "this is an input, and will not be overwritten");
    return true;
}

static bool write_result(const struct job *job, const maze *m) {
    const struct plan *plan = job->batch->plan;
    const struct channel results = job->task->results;
    if (would_overwrite_image(job, m))
        return false;
    if (job->input->output)
        return write_own_file(job, m);
    if (plan->quiet && !job->batch->output->name)
        return true;
    const maze_status status =
        maze_write(job->tools->writer, m, job->tools->search, results.sink, results.context);
    /* The shared output reports its own failure, once. With more threads, results wait in memory instead. */
    if (status != MAZE_OK && (status != MAZE_IO_FAILED || plan->jobs > 1))
        fail(job, maze_writer_error(job->tools->writer));
    return status == MAZE_OK;
}

static bool is_any_of(const char *format, const char *const *names) {
    while (*names && strcmp(*names, format) != 0)
        names++;
    return *names != NULL;
}

/* Says on standard error what the format leaves unsaid. */
static void add_remarks(const struct job *job, double seconds) {
    static const char *const with_times[] = {"summary", "json", NULL};
    static const char *const with_status[] = {"summary", "json", "moves", "cost", NULL};
    const struct plan *plan = job->batch->plan;
    const maze_search *search = job->tools->search;
    const struct location where = {job->input->path, 0, 0};
    if (maze_search_outcome(search) != MAZE_SOLVED && !plan->quiet && !is_any_of(plan->format, with_status))
        report(job->task->messages, where, NULL, "there is no path from the start to the goal");
    if (given(plan->arguments, OPT_STATS) && !is_any_of(plan->format, with_times))
        report(job->task->messages, where, NULL, "%" PRIu64 " expanded in %.6f s",
               maze_search_expanded(search), seconds);
}

static enum exit_status solve_and_write(const struct job *job, const maze *m) {
    const struct tools *tools = job->tools;
    if (!maze_writer_needs_path(tools->writer))
        return write_result(job, m) ? EXIT_SOLVED : EXIT_TROUBLE;
    if (maze_writer_watch(tools->writer, tools->search) != MAZE_OK)
        return fail(job, maze_writer_error(tools->writer));
    const double began = platform_seconds();
    if (maze_solve(tools->search, m) != MAZE_OK)
        return fail(job, maze_search_error(tools->search));
    const double seconds = platform_seconds() - began;
    if (given(job->batch->plan->arguments, OPT_STATS))
        maze_writer_set_seconds(tools->writer, seconds);
    add_remarks(job, seconds);
    if (!write_result(job, m))
        return EXIT_TROUBLE;
    return maze_search_outcome(tools->search) == MAZE_SOLVED ? EXIT_SOLVED : EXIT_NO_PATH;
}

static enum exit_status run_job(void *context, const struct task *task) {
    const struct batch *batch = context;
    const struct job job = {batch, task, &batch->inputs->items[task->index], &batch->tools[task->thread]};
    if (maze_writer_set_name(job.tools->writer, job.input->path, batch->plan->labelled) != MAZE_OK)
        return fail(&job, maze_writer_error(job.tools->writer));
    maze *m = load_maze(batch->plan, job.tools->reader, job.input->path, task->messages);
    if (!m)
        return fail(&job, maze_reader_error(job.tools->reader));
    const enum exit_status status = solve_and_write(&job, m);
    maze_free(m);
    return status;
}

enum exit_status solve_batch(struct batch *batch) {
    const struct work work = {batch->inputs->count, batch->plan->jobs,  run_job, batch,
                              batch->output,        !batch->plan->quiet};
    return run_in_order(&work);
}
