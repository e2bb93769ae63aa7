#include "cli/plan.h"

#include <stdlib.h>
#include <string.h>

/* The first row for a format names its files under --out-dir. Any format not here has .txt. */
static const struct {
    const char *extension, *format;
} file_types[] = {{".json", "json"},   {".jsonl", "json"},   {".tsv", "summary"}, {".png", "png"},
                  {".svg", "svg"},     {".gif", "gif"},      {".dot", "dot"},     {".gv", "dot"},
                  {".edges", "edges"}, {".csv", "distances"}};

const char *extension_for(const char *format) {
    for (size_t i = 0; i < LENGTH(file_types); i++)
        if (strcmp(file_types[i].format, format) == 0)
            return file_types[i].extension;
    return ".txt";
}

const char *output_name(const struct arguments *arguments) {
    return given_as(arguments, OPT_OUTPUT, "-") ? NULL : given(arguments, OPT_OUTPUT);
}

/* Complains and returns NULL if there is no telling. */
static const char *choose_format(const struct arguments *arguments, bool is_brief) {
    const char *name = output_name(arguments);
    if (given(arguments, OPT_FORMAT))
        return given(arguments, OPT_FORMAT);
    for (size_t i = 0; name && i < LENGTH(file_types); i++)
        if (has_extension(name, file_types[i].extension))
            return file_types[i].format;
    if (!name || !*extension_of(name) || has_extension(name, ".txt") || has_extension(name, ".maze") ||
        has_extension(name, ".out"))
        return is_brief ? "summary"
               : reads_graph(arguments) && !given(arguments, OPT_COMPARE) && !given(arguments, OPT_ANALYZE)
                   ? "path"
                   : "maze";
    (void)COMPLAIN(name, "no format has the extension %s; choose one with --format", extension_of(name));
    return NULL;
}

static bool writes_to_capable_terminal(void) {
    const char *terminal = getenv("TERM");
    return platform_is_terminal(stdout) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool wants_color(const struct arguments *arguments) {
    const char *no_color = getenv("NO_COLOR");

    if (given(arguments, OPT_COLOR) && !given_as(arguments, OPT_COLOR, "auto"))
        return given_as(arguments, OPT_COLOR, "always");
    return !output_name(arguments) && !given(arguments, OPT_OUT_DIR) && writes_to_capable_terminal() &&
           !(no_color && *no_color);
}

static bool wants_animation(const struct arguments *arguments) {

    return given(arguments, OPT_ANIMATE) && writes_to_capable_terminal() && !given(arguments, OPT_QUIET) &&
           !given_as(arguments, OPT_COLOR, "never");
}

static bool has_room_for_format(const struct plan *plan) {
    if (is_picture_format(plan->format) && plan->labelled)
        return COMPLAIN(NULL, "a picture shows one maze; for several, use --format=%s --out-dir=DIR",
                        plan->format);
    if ((strcmp(plan->format, "png") == 0 || strcmp(plan->format, "gif") == 0) && !plan->quiet &&
        !output_name(plan->arguments) && !given(plan->arguments, OPT_OUT_DIR) && platform_is_terminal(stdout))
        return COMPLAIN(NULL, "a %s cannot be shown in a terminal; use -o FILE.%s", plan->format,
                        plan->format);
    return true;
}

bool make_plan(struct plan *plan, const struct arguments *arguments, const struct inputs *inputs) {
    uint64_t jobs = 1;
    if (!given_whole(arguments, OPT_JOBS, 0, UINT32_MAX, &jobs))
        return false;
    const bool animates = wants_animation(arguments);
    if (animates)
        jobs = 1;
    if (jobs == 0)
        jobs = platform_processors();
    if (has_queries(arguments) && inputs->has_directory)
        return COMPLAIN(NULL, "queries are about one maze, not a directory");
    if (jobs > inputs->count && !has_queries(arguments))
        jobs = inputs->count ? inputs->count : 1;
    const bool labelled = (inputs->count > 1 || inputs->has_directory) && !given(arguments, OPT_OUT_DIR);
    /* After an animation, the maze has been seen already. */
    const bool is_brief = labelled || has_queries(arguments) ||
                          (animates && !output_name(arguments) && !given(arguments, OPT_OUT_DIR));
    *plan = (struct plan){.arguments = arguments,
                          .format = choose_format(arguments, is_brief && !given(arguments, OPT_EXPLORED)),
                          .color = wants_color(arguments),
                          .labelled = labelled,
                          .animates = animates,
                          .quiet = given(arguments, OPT_QUIET),
                          .jobs = jobs < MOST_THREADS ? (size_t)jobs : MOST_THREADS};
    const char *name = output_name(arguments);
    if (name && inputs_include(inputs, name))
        return COMPLAIN(name, OVERWRITES_INPUT);
    return plan->format && options_suit_format(arguments, plan->format) && has_room_for_format(plan);
}
