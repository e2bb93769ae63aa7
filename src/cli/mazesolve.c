/* mazesolve: the command line over the library.
 *
 *     options.c    the options and their help      arguments.c  parses them
 *     inputs.c     operands to files               plan.c       what all that comes to
 *     tools.c      hands it to the library         compare.c    runs several solvers
 *     batch.c      reads, solves and writes each   ordered.c    threads that keep the order
 *     answers.c    many queries on one maze        query.c, scenario.c  read them
 *     output.c     whole files or none             report.c     messages
 *     platform.c   what ISO C lacks */
#include "cli/answers.h"

#include <stdlib.h>
#include <string.h>

const char PROGRAM[] = "mazesolve";

static enum exit_status carry_out(const struct plan *plan, const struct inputs *inputs) {
    struct tools *tools = needed(calloc(plan->jobs, sizeof *tools));
    bool ready = true;
    for (size_t i = 0; i < plan->jobs && ready; i++)
        ready = tools_set_up(&tools[i], plan);
    enum exit_status status = EXIT_TROUBLE;
    if (ready) {
        struct output output;
        output_open(&output, output_name(plan->arguments), 0);
        struct batch batch = {plan, inputs, tools, &output};
        const bool is_many = plan->labelled || has_queries(plan->arguments);
        status = has_queries(plan->arguments) ? answer_queries(&batch) : solve_batch(&batch);
        if (!output_close(&output, status != EXIT_TROUBLE || (is_many && output.used), standard_error()))
            status = EXIT_TROUBLE;
    }
    for (size_t i = 0; i < plan->jobs; i++)
        tools_free(&tools[i]);
    free(tools);
    return status;
}

static enum exit_status solve_operands(const struct arguments *arguments) {
    const char *out_dir = given(arguments, OPT_OUT_DIR);
    struct inputs inputs = {0};
    const bool whole = (given(arguments, OPT_SCEN) && !arguments->operand_count) ||
                       inputs_gather(&inputs, arguments->operands, arguments->operand_count, out_dir);
    struct plan plan;
    enum exit_status status = EXIT_TROUBLE;
    if (make_plan(&plan, arguments, &inputs)) {
        if (out_dir)
            inputs_name_outputs(&inputs, out_dir, extension_for(plan.format));
        status = graver(carry_out(&plan, &inputs), whole ? EXIT_SOLVED : EXIT_TROUBLE);
    }
    inputs_free(&inputs);
    return status;
}

static enum exit_status run(const struct arguments *arguments) {
    if (given(arguments, OPT_HELP) || given(arguments, OPT_VERSION)) {
        if (given(arguments, OPT_HELP))
            print_help(arguments);
        else
            printf("%s %s\n", PROGRAM, MAZE_VERSION);
        return output_close(&(struct output){.file = stdout}, true, standard_error()) ? EXIT_SOLVED
                                                                                      : EXIT_TROUBLE;
    }
    if (arguments->operand_count == 0 && !given(arguments, OPT_SCEN) && platform_is_terminal(stdin)) {
        print_brief_help(stderr);
        return EXIT_TROUBLE;
    }
    return options_agree(arguments) ? solve_operands(arguments) : EXIT_TROUBLE;
}

int main(int argc, char **argv) {
    platform_begin();
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    struct arguments arguments = {.options = OPTIONS, .option_count = OPTION_COUNT};
    const enum exit_status status = arguments_parse(&arguments, argc, argv) ? run(&arguments) : EXIT_TROUBLE;
    arguments_free(&arguments);
    return (int)status;
}
