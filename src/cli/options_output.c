/* The options that say what to write, and where. */
#include "cli/config.h"

#include "cli/paths.h"

static const char *const color_choices[] = {
    [COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never", NULL};

static const char *set_format(struct config *config, const struct setting *setting) {
    config->request.format = setting->value;
    return NULL;
}

static const char *set_output(struct config *config, const struct setting *setting) {
    config->request.output = is_standard_stream(setting->value) ? NULL : setting->value;
    return NULL;
}

static const char *set_out_dir(struct config *config, const struct setting *setting) {
    config->request.out_dir = setting->value;
    return NULL;
}

static const char *set_with_filename(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.labels = true;
    return NULL;
}

static const char *set_color(struct config *config, const struct setting *setting) {
    config->request.color = (enum color_choice)setting->choice;
    return NULL;
}

static const char *set_stats(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.shows_stats = true;
    return NULL;
}

static const char *set_quiet(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.quiet = true;
    return NULL;
}

static const char *set_jobs(struct config *config, const struct setting *setting) {
    config->request.threads = setting->whole ? (size_t)setting->whole : platform_processors();
    return NULL;
}

static const char *set_explored(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.shows_explored = true;
    maze_writer_set_explored(config->writer, true);
    return NULL;
}

static const char *set_heatmap(struct config *config, const struct setting *setting) {
    (void)setting;
    maze_writer_set_heatmap(config->writer, true);
    return NULL;
}

static const char *set_animate(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.animates = true;
    return NULL;
}

static const char *set_compare(struct config *config, const struct setting *setting) {
    (void)setting;
    config->request.compares = true;
    return NULL;
}

static const char *set_scale(struct config *config, const struct setting *setting) {
    return writer_refusal(config, maze_writer_set_scale(config->writer, (int32_t)setting->whole));
}

static const char *set_fps(struct config *config, const struct setting *setting) {
    config->request.has_fps = true;
    return writer_refusal(config, maze_writer_set_fps(config->writer, setting->number));
}

static const struct option rows[] = {
    {"format", 'f', "NAME", "by default, maze for one file and summary for more", .heading = "Output",
     .is_common = true, .handler = set_format, .list = FROM_LIST(MAZE_FORMATS)},
    {"output", 'o', "FILE", "write to FILE, in the format of its extension", .is_common = true,
     .handler = set_output, .kind = VALUE_OUTPUT_FILE, .clashes = WORDS("out-dir")},
    {"out-dir", 0, "DIR", "write a file for each maze in DIR", .handler = set_out_dir,
     .kind = VALUE_DIRECTORY, .clashes = WORDS(QUERY_OPTIONS)},
    {"with-filename", 'H', .help = "label the lines with the file's name, even for one",
     .handler = set_with_filename, .clashes = WORDS(QUERY_OPTIONS)},
    {"color", .words = color_choices, .help = "auto colours a terminal, unless NO_COLOR is set",
     .handler = set_color},
    {"stats", .help = "also report cells expanded and time taken", .is_common = true, .handler = set_stats},
    {"quiet", 'q', .help = "print only errors; the exit status is the answer", .is_common = true,
     .handler = set_quiet},
    {"jobs", 'j', "N", "use N threads; 0 is one for each processor", .handler = set_jobs, .kind = VALUE_WHOLE,
     .most = MOST_THREADS},

    {"explored", .help = "also draw the cells that were searched", .heading = "Showing the search",
     .is_common = true, .handler = set_explored, .format_trait = WITH_TRAIT(MAZE_TRAIT_EXPLORED)},
    {"heatmap", .help = "colour a picture by the cost from the start", .handler = set_heatmap,
     .clashes = WORDS("compare", "explored"), .format_trait = WITH_TRAIT(MAZE_TRAIT_PICTURE)},
    {"animate", .help = "play the search in the terminal", .handler = set_animate,
     .clashes = WORDS(QUERY_OPTIONS)},
    {"compare", .help = "run the usual solvers, or each --algo, side by side", .handler = set_compare,
     .clashes = WORDS(QUERY_OPTIONS), .format_trait = WITH_TRAIT(MAZE_TRAIT_COMPARISON)},
    {"scale", 0, "N", "pixels a cell, in a picture", .handler = set_scale, .kind = VALUE_WHOLE, .least = 1,
     .most = 1000, .format_trait = WITH_TRAIT(MAZE_TRAIT_PICTURE)},
    {"fps", 0, "N", "frames a second, in an animation (default 20)", .handler = set_fps,
     .kind = VALUE_NUMBER},
};

const struct option_table OUTPUT_OPTIONS = {rows, LENGTH(rows)};
