/* Runs a batch: each input is read and answered as a job of its own, and a failure does not
 * stop the others. */
#include "cli/job.h"

#include <stdlib.h>

/* An input that was read before any job began. */
struct early_read {
    maze_reader *reader; /* NULL if the input was not read early; holds the error if there is no maze */
    maze *maze;
};

struct batch {
    const struct program_run *run;
    struct early_read *early_reads; /* for each input */
};

/* After a file could not be read, suggests the option that its extension hints at. A scenario, and many a
 * graph, is read only if an option says what it is. */
static void suggest_option(const struct job *job) {
    const struct location where = {job->source, 0, 0};
    const char *format = format_of_path(job->source);
    const bool writes_to_file = job->run->plan->request.output || job->run->plan->request.out_dir;
    size_t dialect = 0;
    if (has_extension(job->source, ".scen") || has_extension(job->source, ".3dscen"))
        report(job->task->messages, where, NULL, "if this is a scenario, name it as --scen=FILE instead");
    if (format && job->task->index > 0 && !writes_to_file &&
        platform_file_info(job->source).kind == FILE_MISSING)
        report(job->task->messages, where, NULL, "to write this file, put -o before its name");
    if (!format || !maze_list_find(MAZE_DIALECTS, format, &dialect))
        return;
    if (maze_list_has(MAZE_DIALECTS, dialect, MAZE_TRAIT_GRAPH) && dialect != job->run->plan->request.dialect)
        report(job->task->messages, where, NULL, "if this is a graph, use --input=%s", format);
}

/* A ROS map that comes through a pipe reveals the name of its image only when it is read. Under --out-dir
 * an earlier job could have replaced that image by then, so all streams are read before any job begins. */
static void read_streams_early(const struct batch *batch) {
    const struct program_run *run = batch->run;
    if (!run->plan->request.out_dir || !run->protection->is_needed)
        return;
    for (size_t i = 0; i < run->inputs->count; i++) {
        const char *path = run->inputs->items[i].path;
        if (!input_is_stream(path))
            continue;
        struct config config;
        config_set_up_again(&config, run->plan->arguments);
        maze_reader_set_file_check(config.reader, check_named_file, run->protection);
        batch->early_reads[i] = (struct early_read){config.reader, load_maze(run, config.reader, path)};
        config.reader = NULL;
        config_free(&config);
    }
}

static enum exit_status answer_input(void *context, const struct task *task) {
    const struct batch *batch = context;
    const struct program_run *run = batch->run;
    const struct input *input = &run->inputs->items[task->index];
    const struct config *config = &run->configs[task->thread];
    if (maze_writer_set_name(config->writer, input->path, run->plan->labels) != MAZE_OK)
        exit_for_lack_of_memory();
    const struct early_read *early = &batch->early_reads[task->index];
    maze_reader *reader = early->reader ? early->reader : config->reader;
    maze *m = early->reader ? early->maze : load_maze(run, reader, input->path);
    const struct job job = {run, task, input->path, m, .own_output = input->output};
    enum exit_status status = EXIT_TROUBLE;
    if (m) {
        report_reading(run->plan, m, input->path, task->messages);
        status = job_answer(&job);
    } else {
        job_fail(&job, maze_reader_error(reader));
        suggest_option(&job);
    }
    maze_free(m);
    maze_reader_free(early->reader);
    return status;
}

enum exit_status run_batch(const struct program_run *run) {
    const size_t count = run->inputs->count;
    struct batch batch = {run, or_exit(calloc(count + 1, sizeof *batch.early_reads))};
    read_streams_early(&batch);
    const enum exit_status status = run_in_order(
        &(struct task_list){.tasks = count,
                            .threads = run->plan->threads,
                            .run = answer_input,
                            .context = &batch,
                            .output = run->output,
                            .shows_progress = !run->plan->request.quiet && !run->plan->animates});
    free(batch.early_reads);
    const size_t passed_over = run->inputs->passed_over;
    if (passed_over == 1 && count && !run->plan->request.quiet)
        report(standard_error(), NO_LOCATION, NULL, "passed over %s, as not being a maze",
               run->inputs->first_passed_over);
    else if (passed_over && count && !run->plan->request.quiet)
        report(standard_error(), NO_LOCATION, NULL, "passed over %s and %zu more, as not being mazes",
               run->inputs->first_passed_over, passed_over - 1);
    return status;
}
