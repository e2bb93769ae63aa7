#include "cli/batch.h"

#include "cli/paths.h"

#include <stdlib.h>
#include <string.h>

struct batch {
    const struct run *run;
    bool *is_no_maze; /* for each input */
};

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

/* A doubt about a picture in which the reader saw a maze's outline is only a doubt about the answer. */
static bool may_be_no_maze(const maze *m) {
    return maze_warning(m, 0) && !strstr(maze_explanation(m), "\noutline: from ");
}

static enum exit_status answer_loaded(const struct job *job, const maze_reader *reader) {
    if (job->is_no_maze && !job->maze)
        return job_pass_over(job, maze_message_text(maze_reader_error(reader)));
    if (job->is_no_maze && may_be_no_maze(job->maze))
        return job_pass_over(job, "it may be no maze");
    if (job->maze)
        return job_answer(job);
    job_fail(job, maze_reader_error(reader));
    suggest_option(job);
    return EXIT_TROUBLE;
}

static enum exit_status answer_input(void *context, const struct task *task) {
    const struct batch *batch = context;
    const struct run *run = batch->run;
    const struct input *input = &run->inputs->items[task->index];
    const struct config *config = &run->configs[task->thread];
    if (maze_writer_set_name(config->writer, input->path, run->plan->labels) != MAZE_OK)
        exit_for_lack_of_memory();
    maze *m = load_maze(run->plan, config->reader, input->path, task->messages);
    const struct job job = {run,
                            task,
                            input->path,
                            m,
                            .own_output = input->output,
                            .is_no_maze = input->is_tentative ? &batch->is_no_maze[task->index] : NULL};
    const enum exit_status status = answer_loaded(&job, config->reader);
    maze_free(m);
    return status;
}

enum exit_status run_batch(struct run *run) {
    const size_t count = run->inputs->count;
    struct batch batch = {run, or_exit(calloc(count + 1, sizeof(bool)))};
    const enum exit_status status =
        run_in_order(&(struct work){.tasks = count,
                                    .threads = run->plan->threads,
                                    .run = answer_input,
                                    .context = &batch,
                                    .output = run->output,
                                    .shows_progress = !run->plan->request.quiet && !run->plan->animates});
    size_t no_mazes = 0;
    for (size_t i = 0; i < count; i++)
        no_mazes += batch.is_no_maze[i];
    free(batch.is_no_maze);
    const size_t passed_over = run->inputs->passed_over + no_mazes;
    if (passed_over && count && !run->plan->request.quiet)
        report(standard_error(), NO_LOCATION, NULL, "%zu file%s passed over", passed_over,
               passed_over == 1 ? " was" : "s were");
    if (no_mazes && no_mazes == count) {
        report_error(NULL, "no file was a maze");
        return EXIT_TROUBLE;
    }
    return status;
}
