/* mazegen: writes a random maze to standard output. */
#include "cli/command_line.h"
#include "cli/output.h"

#include <string.h>

const char PROGRAM_NAME[] = "mazegen";

/* The config that these handlers fill in is the generator itself. */

static const char *refusal(const maze_generator *generator, maze_status status) {
    return status == MAZE_OK ? NULL : maze_message_text(maze_generator_error(generator));
}

static const char *set_algo(void *generator, const struct setting *setting) {
    return refusal(generator, maze_generator_set_algorithm(generator, setting->value));
}

static const char *set_seed(void *generator, const struct setting *setting) {
    maze_generator_set_seed(generator, setting->whole);
    return NULL;
}

static const char *set_braid(void *generator, const struct setting *setting) {
    return refusal(generator, maze_generator_set_braid(generator, (unsigned)setting->whole));
}

static const char *set_density(void *generator, const struct setting *setting) {
    return refusal(generator, maze_generator_set_density(generator, (unsigned)setting->whole));
}

static const struct option OPTIONS[] = {
    {"algo", 'a', "NAME", "the kind of maze", .heading = "Options", .is_common = true, .handler = set_algo,
     .list = FROM_LIST(MAZE_GENERATORS)},
    {"seed", 0, "N", "the same seed always gives the same maze", .is_common = true, .handler = set_seed,
     .kind = VALUE_WHOLE, .most = UINT64_MAX},
    {"braid", 0, "PERCENT", "open this share of the dead ends, making loops", .is_common = true,
     .handler = set_braid, .kind = VALUE_WHOLE, .most = 100},
    {"density", 0, "PERCENT", "the share of walls for random (default 25)", .is_common = true,
     .handler = set_density, .kind = VALUE_WHOLE, .most = 100},
    LAST_OPTIONS,
};

static const struct first_guess GUESSES[] = {
    {WORDS("size", "width", "height", "rows", "cols", "columns", "w"), "a size on its own, such as 41x15"},
    {WORDS("loops"), "--braid"},
    {WORDS("s"), "--seed"},
    {WORDS("v", "V"), "--version"},
    {.meant = NULL},
};

static const struct program MAZEGEN = {
    .usage = "Usage: mazegen [OPTION]... WIDTHxHEIGHT\n"
             "Write a random maze of that many characters. Odd sizes look best.\n"
             "\n"
             "Examples:\n"
             "  mazegen 41x15 | mazesolve\n"
             "  mazegen --algo=kruskal --seed=7 --braid=30 201x201 > maze.txt\n",
    .options = OPTIONS,
    .guesses = GUESSES,
};

static bool generate(const struct arguments *arguments, maze_generator *generator) {
    uint64_t width = 0;
    uint64_t height = 0;
    const bool has_two_sides = arguments->operand_count == 2 && parse_whole(arguments->operands[0], &width) &&
                               parse_whole(arguments->operands[1], &height);
    if (arguments->operand_count != 1 && !has_two_sides)
        return COMPLAIN(NULL, "give one size, such as: mazegen 41x15");
    if (!has_two_sides && !parse_size(arguments->operands[0], &width, &height))
        return COMPLAIN(NULL, "the size is WIDTHxHEIGHT, such as 41x15, not '%s'", arguments->operands[0]);
    if (width > INT32_MAX || height > INT32_MAX)
        return COMPLAIN(NULL, "a side may be at most %d", INT32_MAX);
    struct output output;
    output_open(&output, NULL, 0);
    const maze_status status =
        maze_generate(generator, (int32_t)width, (int32_t)height, output_sink, &output);
    /* The output reports a failed write itself. */
    if (status != MAZE_OK && status != MAZE_IO_FAILED)
        report_message(standard_error(), NULL, "error", maze_generator_error(generator));
    const bool closed = output_close(&output, true, standard_error());
    return closed && status == MAZE_OK;
}

static bool configure(maze_generator *generator, const struct arguments *arguments) {
    /* Without --seed, each run gives another maze. The process's number separates two that start at once. */
    const uint64_t microseconds = (uint64_t)(platform_seconds() * 1e6);
    maze_generator_set_seed(generator, microseconds << 16 ^ platform_process_id());
    if (!arguments_apply(arguments, generator) || !arguments_check(arguments))
        return false;
    const struct setting *algorithm = arguments_find(arguments, "algo");
    const bool scatters_walls = algorithm && strcmp(algorithm->value, "random") == 0;
    if (arguments_find(arguments, "density") && !scatters_walls)
        return COMPLAIN(NULL, "--density goes only with --algo=random");
    return true;
}

static enum exit_status run_mazegen(const struct arguments *arguments) {
    maze_generator *generator = or_exit(maze_generator_new());
    const bool succeeded = configure(generator, arguments) && generate(arguments, generator);
    maze_generator_free(generator);
    return succeeded ? EXIT_SOLVED : EXIT_TROUBLE;
}

int main(int argc, char **argv) {
    (void)argc;
    return run_program(&MAZEGEN, argv, run_mazegen);
}
