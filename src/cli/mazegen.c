/* mazegen: writes a random maze to standard output. */
#include "cli/arguments.h"
#include "cli/output.h"

const char PROGRAM[] = "mazegen";

enum { ALGO, SEED, BRAID, DENSITY, HELP, VERSION };

static const struct option options[] = {
    [ALGO] = {"algo", 'a', "NAME", "the kind of maze:", .heading = "Options",
              .choices = (const maze_list[]){MAZE_GENERATORS}},
    [SEED] = {"seed", 0, "N", .help = "the same seed always gives the same maze"},
    [BRAID] = {"braid", 0, "PERCENT", .help = "open this share of the dead ends, making loops"},
    [DENSITY] = {"density", 0, "PERCENT", .help = "the share of walls for random (default 25)"},
    [HELP] = {"help", 'h', .help = "show this help"},
    [VERSION] = {"version", .help = "show the version"},
};

static void print_help(const struct arguments *arguments) {
    puts("Usage: mazegen [OPTION]... WIDTHxHEIGHT\n"
         "Write a random maze of that many characters. Odd sizes look best.\n"
         "\n"
         "Examples:\n"
         "  mazegen 41x15 | mazesolve\n"
         "  mazegen --algo=kruskal --seed=7 --braid=30 201x201 > maze.txt");
    arguments_print_options(arguments);
}

static bool parse_size(const struct arguments *arguments, uint64_t *width, uint64_t *height) {
    if (arguments->operand_count != 1)
        return COMPLAIN(NULL, "give one size, such as: mazegen 41x15");
    const char *rest = arguments->operands[0];
    if (!parse_whole(rest, &rest, width) || (*rest != 'x' && *rest != 'X') ||
        !parse_whole(rest + 1, &rest, height) || *rest)
        return COMPLAIN(NULL, "the size is WIDTHxHEIGHT, such as 41x15, not '%s'", arguments->operands[0]);
    return (*width <= INT32_MAX && *height <= INT32_MAX) ||
           COMPLAIN(NULL, "a side may be at most %d", INT32_MAX);
}

static bool generate(const struct arguments *arguments, maze_generator *generator, struct output *output) {
    uint64_t seed = (uint64_t)(platform_seconds() * 1e6) << 16 ^ platform_process_id();
    uint64_t braid = 0;
    uint64_t density = 0;
    uint64_t width = 0;
    uint64_t height = 0;
    if (!given_whole(arguments, SEED, 0, UINT64_MAX, &seed) ||
        !given_whole(arguments, BRAID, 0, 100, &braid) ||
        !given_whole(arguments, DENSITY, 0, 100, &density) || !parse_size(arguments, &width, &height))
        return false;
    if (given(arguments, DENSITY) && !given_as(arguments, ALGO, "random"))
        return COMPLAIN(NULL, "--density goes only with --algo=random");
    /* The values have been checked, so no setter can fail. */
    maze_generator_set_seed(generator, seed);
    maze_generator_set_braid(generator, (unsigned)braid);
    if (given(arguments, DENSITY))
        maze_generator_set_density(generator, (unsigned)density);
    if (given(arguments, ALGO))
        maze_generator_set_algorithm(generator, given(arguments, ALGO));
    const maze_status status = maze_generate(generator, (int32_t)width, (int32_t)height, output_sink, output);
    if (status != MAZE_OK && status != MAZE_IO_FAILED)
        report_message(standard_error(), NULL, "error", maze_generator_error(generator));
    return status == MAZE_OK;
}

int main(int argc, char **argv) {
    platform_begin();
    struct arguments arguments = {.options = options, .option_count = LENGTH(options)};
    struct output output = {.file = stdout};
    maze_generator *generator = needed(maze_generator_new());
    bool done = arguments_parse(&arguments, argc, argv);
    if (done && given(&arguments, HELP))
        print_help(&arguments);
    else if (done && given(&arguments, VERSION))
        printf("%s %s\n", PROGRAM, MAZE_VERSION);
    else if (done)
        done = generate(&arguments, generator, &output);
    maze_generator_free(generator);
    arguments_free(&arguments);
    return output_close(&output, true, standard_error()) && done ? EXIT_SOLVED : EXIT_TROUBLE;
}
