/* mazesolve: the command line over the library.
 *
 *     options.c    the options and their help      arguments.c  parses them
 *     tools.c      hands them to the library       inputs.c     operands to files
 *     batch.c      reads, solves and writes each   ordered.c    threads that keep the order
 *     output.c     whole files or none             report.c     messages
 *     answers.c    many queries on one maze       query.c, scenario.c  read them
 *     platform.c   what ISO C lacks */
#include "cli/answers.h"

#include <stdlib.h>
#include <string.h>

const char PROGRAM[] = "mazesolve";

/* The first row for a format names its files under --out-dir. Any format not here has .txt. */
static const struct {
    const char *extension, *format;
} file_types[] = {{".json", "json"}, {".jsonl", "json"}, {".tsv", "summary"}};

static const char *extension_for(const char *format) {
    for (size_t i = 0; i < LENGTH(file_types); i++)
        if (strcmp(file_types[i].format, format) == 0)
            return file_types[i].extension;
    return ".txt";
}

static const char *output_name(const struct arguments *arguments) {
    return given_as(arguments, OPT_OUTPUT, "-") ? NULL : given(arguments, OPT_OUTPUT);
}

/* Complains and returns NULL if there is no telling. */
static const char *choose_format(const struct arguments *arguments, bool several) {
    const char *name = output_name(arguments);
    if (given(arguments, OPT_FORMAT))
        return given(arguments, OPT_FORMAT);
    for (size_t i = 0; name && i < LENGTH(file_types); i++)
        if (has_extension(name, file_types[i].extension))
            return file_types[i].format;
    if (!name || !*extension_of(name) || has_extension(name, ".txt") || has_extension(name, ".maze") ||
        has_extension(name, ".out"))
        return several ? "summary" : "maze";
    (void)COMPLAIN(name, "no format has the extension %s; choose one with --format", extension_of(name));
    return NULL;
}

static bool wants_color(const struct arguments *arguments) {
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if (given(arguments, OPT_COLOR) && !given_as(arguments, OPT_COLOR, "auto"))
        return given_as(arguments, OPT_COLOR, "always");
    return !output_name(arguments) && !given(arguments, OPT_OUT_DIR) && platform_is_terminal(stdout) &&
           !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool make_plan(struct plan *plan, const struct arguments *arguments, const struct inputs *inputs) {
    uint64_t jobs = 1;
    if (!given_whole(arguments, OPT_JOBS, 0, UINT32_MAX, &jobs))
        return false;
    if (jobs == 0)
        jobs = platform_processors();
    if (has_queries(arguments) && inputs->has_directory)
        return COMPLAIN(NULL, "queries are about one maze, not a directory");
    if (jobs > inputs->count && !has_queries(arguments))
        jobs = inputs->count ? inputs->count : 1;
    const bool labelled = (inputs->count > 1 || inputs->has_directory) && !given(arguments, OPT_OUT_DIR);
    *plan = (struct plan){.arguments = arguments,
                          .format = choose_format(arguments, labelled || has_queries(arguments)),
                          .color = wants_color(arguments),
                          .labelled = labelled,
                          .quiet = given(arguments, OPT_QUIET),
                          .jobs = jobs < MOST_THREADS ? (size_t)jobs : MOST_THREADS};
    const char *name = output_name(arguments);
    if (name && inputs_include(inputs, name))
        return COMPLAIN(name, "this is an input, and will not be overwritten");
    return plan->format != NULL;
}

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
