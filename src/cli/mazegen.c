/* mazegen: writes a random maze, as text or as a picture to print. */
#include "cli/command_line.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/worksheet.h"

#include <inttypes.h>
#include <string.h>

const char PROGRAM_NAME[] = "mazegen";

struct generator_config {
    maze_generator *generator;
    maze_writer *writer; /* for a picture */
    uint64_t seed;
    const char *output; /* NULL for standard output */
};

static maze_generator *generator_of(const struct generator_config *config) {
    return config->generator;
}

static const char *refusal(const struct generator_config *config, maze_status status) {
    return status == MAZE_OK ? NULL : maze_message_text(maze_generator_error(config->generator));
}

static const char *set_algo(void *config, const struct setting *setting) {
    return refusal(config, maze_generator_set_algorithm(generator_of(config), setting->value));
}

static const char *set_seed(void *config, const struct setting *setting) {
    maze_generator_set_seed(generator_of(config), setting->whole);
    return NULL;
}

static const char *set_braid(void *config, const struct setting *setting) {
    return refusal(config, maze_generator_set_braid(generator_of(config), (unsigned)setting->whole));
}

static const char *set_density(void *config, const struct setting *setting) {
    return refusal(config, maze_generator_set_density(generator_of(config), (unsigned)setting->whole));
}

static const char *set_scale(void *config, const struct setting *setting) {
    maze_writer *writer = ((struct generator_config *)config)->writer;
    return maze_writer_set_scale(writer, (int32_t)setting->whole) == MAZE_OK
               ? NULL
               : maze_message_text(maze_writer_error(writer));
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
    {"output", 'o', "FILE", "write to FILE; a .png or an .svg is a maze to print", .is_common = true,
     .text = offsetof(struct generator_config, output), .kind = VALUE_OUTPUT_FILE},
    {"scale", 0, "N", "pixels a cell, in a picture", .is_common = true, .handler = set_scale,
     .kind = VALUE_WHOLE, .least = 1, .most = 1000},
    LAST_OPTIONS,
};

static const struct first_guess GUESSES[] = {
    {WORDS("size", "width", "height", "rows", "cols", "columns", "w"), "a size on its own, such as 41x15"},
    {WORDS("loops"), "--braid"},
    {WORDS("format", "f", "png", "svg", "print"), "-o sheet.png, or -o sheet.svg"},
    {WORDS("s"), "--seed"},
    {WORDS("v", "V"), "--version"},
    {.meant = NULL},
};

static const struct program MAZEGEN = {
    .usage = "Usage: mazegen [OPTION]... WIDTHxHEIGHT\n"
             "Write a random maze of that many characters. For N passages across, give 2N+1.\n"
             "\n"
             "Examples:\n"
             "  mazegen 41x15 | mazesolve\n"
             "  mazegen 41x31 -o sheet.png && mazesolve sheet.png -o answer.png\n"
             "  mazegen --algo=kruskal --seed=7 --braid=30 201x201 > maze.txt\n",
    .options = OPTIONS,
    .guesses = GUESSES,
};

static bool take_size(const struct arguments *arguments, maze_point *size) {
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
    *size = (maze_point){(int32_t)width, (int32_t)height, 1};
    return true;
}

static bool is_picture(const char *output) {
    return output && (has_extension(output, ".png") || has_extension(output, ".svg"));
}

static bool write_text(maze_generator *generator, maze_point size, struct channel to) {
    const maze_status status = maze_generate(generator, size.x, size.y, to.sink, to.context);
    /* The output reports a failed write itself. */
    if (status != MAZE_OK && status != MAZE_IO_FAILED)
        report_message(standard_error(), NULL, "error", maze_generator_error(generator));
    return status == MAZE_OK;
}

static bool generate(const struct generator_config *config, maze_point size) {
    struct output output;
    output_open(&output, config->output, 0);
    const struct channel to = {output_sink, &output};
    const bool is_written = is_picture(config->output)
                                ? worksheet_write(config->generator, size, config->writer, to)
                                : write_text(config->generator, size, to);
    return output_close(&output, is_written, standard_error()) && is_written;
}

static bool check_output(struct generator_config *config, const struct arguments *arguments) {
    if (config->output && is_standard_stream(config->output))
        config->output = NULL;
    const char *output = config->output;
    if (is_picture(output)) {
        if (maze_writer_set_name(config->writer, base_name(output), false) != MAZE_OK)
            exit_for_lack_of_memory();
        return maze_writer_set_format(config->writer, extension_of(output) + 1) == MAZE_OK;
    }
    if (output && !is_named_like_text(output))
        return COMPLAIN(output, "a maze is written as .txt, .png or .svg, not as %s", extension_of(output));
    return !arguments_find(arguments, "scale") ||
           COMPLAIN(NULL, "--scale goes with -o FILE.png or -o FILE.svg");
}

static bool configure(struct generator_config *config, const struct arguments *arguments) {
    /* Without --seed, each run gives another maze. The process's number separates two that start at once. */
    const uint64_t microseconds = (uint64_t)(platform_seconds() * 1e6);
    config->seed = (uint32_t)(microseconds ^ (uint64_t)platform_process_id() << 16);
    maze_generator_set_seed(config->generator, config->seed);
    if (!arguments_apply(arguments, config) || !arguments_check(arguments) ||
        !check_output(config, arguments))
        return false;
    const struct setting *algorithm = arguments_find(arguments, "algo");
    const bool scatters_walls = algorithm && strcmp(algorithm->value, "random") == 0;
    if (arguments_find(arguments, "density") && !scatters_walls)
        return COMPLAIN(NULL, "--density goes only with --algo=random");
    return true;
}

static enum exit_status run_mazegen(const struct arguments *arguments) {
    struct generator_config config = {or_exit(maze_generator_new()), or_exit(maze_writer_new()), 0, NULL};
    maze_point size;
    const bool succeeded =
        configure(&config, arguments) && take_size(arguments, &size) && generate(&config, size);
    /* An SVG cannot be read back, so its answer needs the same maze again. */
    if (succeeded && is_picture(config.output) && has_extension(config.output, ".svg") &&
        !arguments_find(arguments, "seed"))
        report(standard_error(), NO_LOCATION, NULL,
               "for the answer, draw this maze again as a .png with --seed=%" PRIu64 ", and solve that",
               config.seed);
    maze_writer_free(config.writer);
    maze_generator_free(config.generator);
    return succeeded ? EXIT_SOLVED : EXIT_TROUBLE;
}

int main(int argc, char **argv) {
    (void)argc;
    return run_program(&MAZEGEN, argv, run_mazegen);
}
