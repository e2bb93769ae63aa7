/* mazesolve: the command line over the library. A run goes through these stages:
 *
 *     arguments.c   parses the words, against the tables in options_*.c
 *     config.c      applies them to a reader, a search and a writer
 *     inputs.c      turns the operands into files
 *     plan.c        decides the format, the threads and the like
 *     protect.c     notes the files that must not be replaced
 *     batch.c       makes a job of each file, or queries.c of each query
 *     job.c         solves, writes and judges each job, on the threads of ordered.c
 *     output.c      puts the results in place */
#include "cli/batch.h"
#include "cli/help.h"
#include "cli/queries.h"

#include <stdlib.h>

const char PROGRAM_NAME[] = "mazesolve";

static enum exit_status run_jobs(struct program_run *run) {
    const struct plan *plan = run->plan;
    if (!check_replaceable(run->protection, plan->request.output, standard_error()))
        return EXIT_TROUBLE;
    output_open(run->output, plan->request.output, 0);
    enum exit_status status = run->scenario           ? run_scenario(run)
                              : plan->request.queries ? run_queries(run)
                                                      : run_batch(run);
    /* One failure among many jobs is no reason to lose the other results. A list of nothing but failures is
     * worth a new file, but not the loss of an old one. */
    const struct output *output = run->output;
    bool keep = *run->has_result ||
                (!output->replaces_file && (status != EXIT_TROUBLE || (plan->shares_output && output->used)));
    if (!keep && output->replaces_file) {
        report_error(output->name, "there is no result to write, so this file is left as it was");
        status = EXIT_TROUBLE;
    }
    /* A maze that came through a pipe may have named the output since the first check. */
    if (keep && !check_replaceable(run->protection, plan->request.output, standard_error())) {
        keep = false;
        status = EXIT_TROUBLE;
    }
    const bool closed = output_close(run->output, keep, standard_error());
    return closed ? status : EXIT_TROUBLE;
}

static void set_up_thread(struct config *config, const struct plan *plan, struct protection *protection) {
    config_set_up_again(config, plan->arguments);
    maze_reader_set_file_check(config->reader, check_named_file, protection);
    maze_writer_set_format(config->writer, maze_list_name(MAZE_FORMATS, plan->format));
    maze_writer_set_color(config->writer, plan->colors);
}

/* The one doubt about a command line bears on every answer, so each writer is told of it too. */
static void warn_of_ignored_start(const struct plan *plan, const struct config *configs) {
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

static enum exit_status carry_out(const struct plan *plan, struct inputs *inputs) {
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
    const enum exit_status status =
        run_jobs(&(struct program_run){plan, inputs, scenario, configs, &protection, &output, &has_result});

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
    struct plan plan;
    enum exit_status status = EXIT_TROUBLE;
    if (make_plan(&plan, arguments, request, &inputs))
        status = carry_out(&plan, &inputs);
    inputs_free(&inputs);
    return found_all ? status : EXIT_TROUBLE;
}

static enum exit_status obey(const struct arguments *arguments) {
    const struct setting *printer = arguments_find_printer(arguments);
    if (printer)
        return print_about(&MAZESOLVE, printer);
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
    platform_begin();
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    struct arguments arguments;
    enum exit_status status = EXIT_TROUBLE;
    if (arguments_parse(&arguments, &MAZESOLVE, argv))
        status = obey(&arguments);
    arguments_free(&arguments);
    return (int)status;
}
