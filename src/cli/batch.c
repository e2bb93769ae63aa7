#include "cli/batch.h"

#include "cli/paths.h"

/* Scenarios and graphs are read only when an option says what they are, but an extension may hint at one. */
static void suggest_option(const struct job *job) {
    const struct location where = {job->source, 0, 0};
    const char *format = format_of_path(job->source);
    size_t dialect = 0;
    if (has_extension(job->source, ".scen") || has_extension(job->source, ".3dscen"))
        report(job->task->messages, where, NULL, "if this is a scenario, use --scen=FILE");
    if (!format || !maze_list_find(MAZE_DIALECTS, format, &dialect))
        return;
    if (maze_list_has(MAZE_DIALECTS, dialect, MAZE_TRAIT_GRAPH) && dialect != job->run->plan->request.dialect)
        report(job->task->messages, where, NULL, "if this is a graph, use --input=%s", format);
}

static enum exit_status answer_input(void *context, const struct task *task) {
    const struct run *run = context;
    const struct input *input = &run->inputs->items[task->index];
    const struct config *config = &run->configs[task->thread];
    if (maze_writer_set_name(config->writer, input->path, run->plan->labels) != MAZE_OK)
        exit_for_lack_of_memory();
    maze *m = load_maze(run->plan, config->reader, input->path, task->messages);
    const struct job job = {run, task, input->path, m, .own_output = input->output};
    if (!m) {
        job_fail(&job, maze_reader_error(config->reader));
        suggest_option(&job);
        return EXIT_TROUBLE;
    }
    const enum exit_status status = job_answer(&job);
    maze_free(m);
    return status;
}

enum exit_status run_batch(struct run *run) {
    return run_in_order(&(struct work){.tasks = run->inputs->count,
                                       .threads = run->plan->threads,
                                       .run = answer_input,
                                       .context = run,
                                       .output = run->output,
                                       .shows_progress = !run->plan->request.quiet && !run->plan->animates});
}
