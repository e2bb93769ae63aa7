/* Makes the plan of a run from the request, the inputs and the terminal, and refuses a combination that
 * makes no sense before any maze is read. */
#include "cli/plan.h"

#include <stdlib.h>
#include <string.h>

static bool reads_graph(const struct request *request) {
    return maze_list_has(MAZE_DIALECTS, request->dialect, MAZE_TRAIT_GRAPH);
}

static bool writes_files(const struct request *request) {
    return request->output || request->out_dir;
}

/* Checking the request. */

static bool check_queries(const struct arguments *arguments, const struct request *request) {
    if (arguments->operand_count > 1)
        return COMPLAIN(NULL, "queries are about one maze, but %zu are named", arguments->operand_count);
    /* With no operand, a scenario names its own maps. */
    const bool maze_is_piped =
        arguments->operand_count ? is_standard_stream(arguments->operands[0]) : !request->scenario;
    if (maze_is_piped && is_standard_stream(request->scenario ? request->scenario : request->queries))
        return COMPLAIN(NULL, "the maze and its queries cannot both come from standard input");
    return true;
}

/* Whether a list of heuristics would be lost on all the solvers that are named. */
static bool are_heuristics_idle(const struct request *request) {
    for (size_t i = 0; i < request->solvers.count; i++)
        if (maze_list_has(MAZE_SOLVERS, request->solvers.items[i], MAZE_TRAIT_HEURISTIC))
            return false;
    return request->compares && request->solvers.count > 0 && request->heuristics.count > 1;
}

bool check_request(const struct arguments *arguments, const struct request *request) {
    if (!arguments_check(arguments))
        return false;
    if (has_queries(request) && !check_queries(arguments, request))
        return false;
    if (are_heuristics_idle(request))
        return COMPLAIN(NULL, "none of these solvers takes a heuristic; add astar or greedy to --algo");
    /* With --cut-corners but no --moves, the user either forgot the diagonals or gave an option that does
     * nothing. The two readings have different answers, so neither is guessed. For a graph or floors, the
     * search itself refuses the option. */
    const bool reads_flat_grid =
        !reads_graph(request) && !maze_list_has(MAZE_DIALECTS, request->dialect, MAZE_TRAIT_FLOORS);
    if (request->cuts_corners && !request->has_moves && !request->scenario && reads_flat_grid)
        return COMPLAIN(NULL, "--cut-corners is about diagonals; add --moves=8");
    return true;
}

/* Choosing the format. */

static bool has_extension_of(const char *path, size_t format) {
    for (size_t nth = 0; maze_list_extension(MAZE_FORMATS, format, nth); nth++)
        if (has_extension(path, maze_list_extension(MAZE_FORMATS, format, nth)))
            return true;
    return false;
}

const char *format_of_path(const char *path) {
    for (size_t i = 0; maze_list_name(MAZE_FORMATS, i); i++)
        if (has_extension_of(path, i))
            return maze_list_name(MAZE_FORMATS, i);
    return NULL;
}

const char *plan_extension(const struct run_plan *plan) {
    const char *extension = maze_list_extension(MAZE_FORMATS, plan->format, 0);
    return extension ? extension : ".txt";
}

static const char *default_format(const struct run_plan *plan) {
    const struct request *request = &plan->request;
    const bool maze_is_on_screen = plan->animates && !writes_files(request);
    if (request->compares || request->analyzes)
        return "maze";
    if (request->is_unsolved)
        return request->out_dir ? "png" : plan->colors ? "preview" : "tiles";
    if (plan->shares_output && request->wants_all_paths)
        return "count";
    if ((plan->shares_output || maze_is_on_screen) && !request->shows_explored)
        return "summary";
    /* A graph cannot be drawn as text. */
    return reads_graph(request) ? "path" : "maze";
}

/* A .csv holds the distances in one maze, or else a table with a row for each result. */
static const char *format_of_output(const struct run_plan *plan) {
    const struct request *request = &plan->request;
    const bool has_rows = plan->shares_output || request->compares || request->analyzes;
    return has_rows && has_extension(request->output, ".csv") ? "csv" : format_of_path(request->output);
}

/* Returns the extension to use in place of one that mazesolve cannot write, or NULL. */
static const char *substitute_extension(const char *path) {
    static const char *const substitutes[][2] = {
        {".jpg", ".png"},  {".jpeg", ".png"}, {".bmp", ".png"},  {".webp", ".png"}, {".tif", ".png"},
        {".tiff", ".png"}, {".pdf", ".svg"},  {".xlsx", ".csv"}, {".xls", ".csv"},  {".ods", ".csv"}};
    for (size_t i = 0; i < LENGTH(substitutes); i++)
        if (has_extension(path, substitutes[i][0]))
            return substitutes[i][1];
    return NULL;
}

static bool is_opened_by_extension(size_t format) {
    return maze_list_has(MAZE_FORMATS, format, MAZE_TRAIT_PICTURE) ||
           maze_list_has(MAZE_FORMATS, format, MAZE_TRAIT_BINARY);
}

/* Other programs go by a file's extension, so it must not be that of another format. A format of plain lines
 * has no extension of its own, and may take that of any text, as a path may be a .csv. Any text may be a
 * .txt. */
static bool check_extension(const struct run_plan *plan) {
    const char *output = plan->request.output;
    if (!output || has_extension_of(output, plan->format))
        return true;
    const char *name = format_of_path(output);
    size_t named = 0;
    const bool is_misnamed =
        name && maze_list_find(MAZE_FORMATS, name, &named)
            ? is_opened_by_extension(named) || maze_list_extension(MAZE_FORMATS, plan->format, 0)
            : has_extension(output, ".txt") && is_opened_by_extension(plan->format);
    return !is_misnamed ||
           COMPLAIN(output,
                    "the %s format is not what a %s file holds; name a %s file, or leave out --format",
                    maze_list_name(MAZE_FORMATS, plan->format), extension_of(output), plan_extension(plan));
}

static bool choose_format(struct run_plan *plan) {
    const char *output = plan->request.output;
    const char *name = plan->request.format;
    if (output && substitute_extension(output))
        return COMPLAIN(output, "a %s file cannot be written; name a %s file instead", extension_of(output),
                        substitute_extension(output));
    if (!name)
        name = output && !is_named_like_text(output) ? format_of_output(plan) : default_format(plan);
    if (!name)
        return COMPLAIN(output, "no format has the extension %s; choose one with --format",
                        extension_of(output));
    return maze_list_find(MAZE_FORMATS, name, &plan->format) && check_extension(plan);
}

/* Checking that the options, the output and the inputs suit each other. */

static void report_unsuited_option(const struct run_plan *plan, const struct option *option) {
    char *suited = NULL;
    for (size_t i = 0; maze_list_name(MAZE_FORMATS, i); i++)
        if (maze_list_has(MAZE_FORMATS, i, *option->format_trait))
            append_item(&suited, ", ", maze_list_name(MAZE_FORMATS, i));
    report_error(NULL, "--%s does not go with the %s format, only with: %s", option->name,
                 maze_list_name(MAZE_FORMATS, plan->format), suited);
    free(suited);
}

static bool options_suit_format(const struct run_plan *plan) {
    const struct request *request = &plan->request;
    for (size_t i = 0; i < plan->arguments->setting_count; i++) {
        const struct option *option = plan->arguments->settings[i].option;
        if (option->format_trait && !format_has(plan, *option->format_trait)) {
            report_unsuited_option(plan, option);
            return false;
        }
    }
    if (request->has_fps && !request->animates && !format_has(plan, MAZE_TRAIT_ANIMATED))
        return COMPLAIN(NULL, "--fps goes with --animate or -o FILE.gif");
    const struct setting *solver = arguments_find(plan->arguments, "algo");
    if (format_has(plan, MAZE_TRAIT_MIDPOINTS) && solver &&
        !maze_list_has(MAZE_SOLVERS, solver->choice, MAZE_TRAIT_MIDPOINTS))
        return COMPLAIN(NULL, "only ping has midpoints; use --algo=ping");
    return true;
}

static bool output_suits_format(const struct run_plan *plan) {
    const char *name = maze_list_name(MAZE_FORMATS, plan->format);
    if (format_has(plan, MAZE_TRAIT_PICTURE) && plan->shares_output)
        return COMPLAIN(NULL, "a picture shows one maze; for several, use --format=%s --out-dir=DIR%s", name,
                        plan->request.output ? " in place of -o" : "");
    const bool writes_standard_output = plan->writes_results && !writes_files(&plan->request);
    if (format_has(plan, MAZE_TRAIT_BINARY) && writes_standard_output && platform_is_terminal(stdout))
        return COMPLAIN(NULL, "a %s cannot be shown in a terminal; use -o FILE%s", name,
                        plan_extension(plan));
    return true;
}

static bool inputs_suit_request(const struct inputs *inputs, const struct request *request) {
    if (has_queries(request) && inputs->has_directory)
        return COMPLAIN(NULL, "queries are about one maze, not a directory");
    /* A pipe gives its bytes only once, so the second graph would wait for ever for its coordinates. */
    if (request->coordinates && inputs->count > 1 &&
        platform_file_info(request->coordinates).kind == FILE_SPECIAL)
        return COMPLAIN(request->coordinates,
                        "each graph reads the coordinates anew, so they must be a regular file");
    return true;
}

/* Colour and threads. */

static bool terminal_takes_escapes(void) {
    const char *terminal = getenv("TERM");
    return platform_takes_escapes() && !(terminal && strcmp(terminal, "dumb") == 0);
}

/* The command line overrules the environment. */
static bool allows_color(const struct request *request) {
    const char *no_color = getenv("NO_COLOR");
    return request->color == COLOR_ALWAYS || (request->color == COLOR_AUTO && !(no_color && *no_color));
}

static size_t count_threads(const struct run_plan *plan, const struct inputs *inputs) {
    const size_t wanted = plan->request.threads;
    const size_t useful = has_queries(&plan->request) ? wanted : inputs->count;
    if (plan->animates || wanted == 0 || useful == 0)
        return 1;
    return wanted < useful ? wanted : useful;
}

bool make_plan(struct run_plan *plan, const struct arguments *arguments, const struct request *request,
               const struct inputs *inputs) {
    const bool is_batch = inputs->count > 1 || inputs->has_directory;
    const bool lists_files = is_batch && !request->out_dir;
    const bool shows_color = allows_color(request) && terminal_takes_escapes();
    const bool wants_only_verdicts = request->verifies && !request->format;
    *plan = (struct run_plan){
        .arguments = arguments,
        .request = *request,
        .is_batch = is_batch,
        .shares_output = lists_files || has_queries(request),
        .labels = lists_files || request->labels,
        .writes_results = writes_files(request) || !(request->quiet || wants_only_verdicts),
        .colors = request->color == COLOR_ALWAYS || (shows_color && !writes_files(request)),
        /* An animation is drawn in colours alone, so without colours the plain result is printed instead. */
        .animates = request->animates && shows_color && !request->quiet,
    };
    plan->threads = count_threads(plan, inputs);
    if (!inputs_suit_request(inputs, request) || !choose_format(plan))
        return false;
    plan->draws_in_terminal = !request->format && plan_format_is(plan, "maze") && !is_batch &&
                              plan->writes_results && !writes_files(request) && !request->compares &&
                              !request->analyzes && platform_is_terminal(stdout);
    return options_suit_format(plan) && output_suits_format(plan);
}
