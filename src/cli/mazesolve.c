/* mazesolve: the command line over the library. A run goes through these stages:
 *
 *     command_line.c   parses the words, against the table in config.c
 *     config.c         applies the settings to a reader, a search and a writer
 *     inputs.c         turns the operands into files
 *     plan.c           decides the format, the threads and the like
 *     protect.c        notes the files that must not be replaced
 *     batch.c          makes a job of each file, or queries.c of each query
 *     job.c            solves, writes and judges each job, on the threads of ordered.c
 *     compare.c        runs the several solvers of a job under --compare
 *     animation.c      plays a job in the terminal under --animate
 *     output.c         puts the results in place */
#include "cli/job.h"

#include <stdlib.h>

const char PROGRAM_NAME[] = "mazesolve";

/* Puts the shared output in place or discards it, and returns the status that the run ends with. */
static enum exit_status finish_output(const struct program_run *run, enum exit_status status) {
    /* One failure among many jobs is no reason to lose the other results. If every job failed, the list of
     * failures is still written to a new file, but never replaces an existing one. */
    const struct output *output = run->output;
    const bool lists_failures = run->plan->shares_output && output->used;
    const bool is_worth_new_file = status != EXIT_TROUBLE || lists_failures;
    bool keep = *run->has_result || (!output->replaces_file && is_worth_new_file);
    if (!keep && output->replaces_file) {
        report_error(output->name, "there is no result to write, so this file is left as it was");
        status = EXIT_TROUBLE;
    }
    /* A ROS map that came through a pipe may have named the output as its image since the first check. */
    if (keep && !check_replaceable(run->protection, run->plan->request.output, standard_error())) {
        keep = false;
        status = EXIT_TROUBLE;
    }
    const bool closed = output_close(run->output, keep, standard_error());
    return closed ? status : EXIT_TROUBLE;
}

static enum exit_status run_jobs(const struct program_run *run) {
    const struct request *request = &run->plan->request;
    if (!check_replaceable(run->protection, request->output, standard_error()))
        return EXIT_TROUBLE;
    output_open(run->output, request->output, 0);
    if (run->plan->writes_results && !request->out_dir)
        maze_write_header(run->configs[0].writer, output_sink, run->output);
    if (run->scenario)
        return finish_output(run, run_scenario(run));
    return finish_output(run, request->queries ? run_queries(run) : run_batch(run));
}

static void set_up_thread(struct config *config, const struct run_plan *plan, struct protection *protection) {
    config_set_up_again(config, plan->arguments);
    maze_reader_set_file_check(config->reader, check_named_file, protection);
    maze_writer_set_format(config->writer, maze_list_name(MAZE_FORMATS, plan->format));
    maze_writer_set_color(config->writer, plan->colors);
    const struct terminal_size size = platform_terminal_size();
    maze_writer_set_animation(config->writer, NULL, size.columns, size.rows);
    /* These three decide the columns of a table, which a header or a failure needs before any solve. */
    maze_writer_set_comparison(config->writer, plan->request.compares);
    maze_writer_set_queries(config->writer, has_queries(&plan->request));
    maze_writer_set_seconds(config->writer, plan->request.shows_stats ? 0 : -1);
}

/* An ignored --start bears on every answer, so the warning also goes to each writer, which adds it to
 * results in JSON. */
static void warn_of_ignored_start(const struct run_plan *plan, const struct config *configs) {
    const struct request *request = &plan->request;
    if (!request->ignored_start)
        return;
    char *text =
        new_text("--start=%s is ignored, since only the last --start counts; --also-start adds another",
                 request->ignored_start);
    if (!request->quiet)
        report(standard_error(), NO_LOCATION, "warning", "%s", text);
    for (size_t i = 0; i < plan->threads; i++)
        if (maze_writer_add_warning(configs[i].writer, text) != MAZE_OK)
            exit_for_lack_of_memory();
    free(text);
}

/* Reports why if it returns NULL. */
static maze_scenario *load_scenario(const char *path) {
    FILE *stream = input_open(path);
    if (!stream)
        return NULL;
    maze_reader *reader = or_exit(maze_reader_new());
    maze_scenario *scenario = NULL;
    if (maze_read_scenario(reader, maze_file_source, stream, &scenario) != MAZE_OK)
        report_message(standard_error(), path, "error", maze_reader_error(reader));
    maze_reader_free(reader);
    input_close(stream);
    return scenario;
}

static enum exit_status carry_out_plan(const struct run_plan *plan, struct inputs *inputs) {
    maze_scenario *scenario = plan->request.scenario ? load_scenario(plan->request.scenario) : NULL;
    if (plan->request.scenario && !scenario)
        return EXIT_TROUBLE;
    if (plan->request.out_dir)
        inputs_name_outputs(inputs, plan->request.out_dir, plan_extension(plan));
    struct protection protection;
    protection_set_up(&protection, plan, inputs, scenario);
    struct config *configs = or_exit(calloc(plan->threads, sizeof *configs));
    for (size_t i = 0; i < plan->threads; i++)
        set_up_thread(&configs[i], plan, &protection);
    warn_of_ignored_start(plan, configs);

    struct output output;
    _Atomic bool has_result = false;
    bool has_quit_animation = false;
    const enum exit_status status = run_jobs(&(struct program_run){
        plan, inputs, scenario, configs, &protection, &output, &has_result, &has_quit_animation});

    for (size_t i = 0; i < plan->threads; i++)
        config_free(&configs[i]);
    free(configs);
    protection_free(&protection);
    maze_scenario_free(scenario);
    return status;
}

static enum exit_status solve_operands(const struct arguments *arguments, const struct request *request) {
    const bool reads_standard_input = arguments->operand_count == 0 && !request->scenario;
    if (reads_standard_input && platform_is_terminal(stdin)) {
        fprintf(stderr, "%s\nGive a file, or pipe a maze in. For all the options: mazesolve --help\n",
                MAZESOLVE.usage);
        return EXIT_TROUBLE;
    }
    struct inputs inputs = {0};
    bool found_all = true;
    if (reads_standard_input)
        inputs_add(&inputs, "-", NULL);
    for (size_t i = 0; i < arguments->operand_count; i++)
        found_all &= inputs_add(&inputs, arguments->operands[i], request->out_dir);
    inputs_drop_images_of_maps(&inputs);
    struct run_plan plan;
    enum exit_status status = EXIT_TROUBLE;
    if (make_plan(&plan, arguments, request, &inputs))
        status = carry_out_plan(&plan, &inputs);
    inputs_free(&inputs);
    return found_all ? status : EXIT_TROUBLE;
}

static enum exit_status run_mazesolve(const struct arguments *arguments) {
    /* This first config only checks the values and yields the request. Each thread gets its own later. */
    struct config config;
    const bool is_accepted = config_set_up(&config, arguments);
    const struct request request = config.request;
    config_free(&config);
    if (!is_accepted || !check_request(arguments, &request))
        return EXIT_TROUBLE;
    return solve_operands(arguments, &request);
}

int main(int argc, char **argv) {
    (void)argc;
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    return run_program(&MAZESOLVE, argv, run_mazesolve);
}
