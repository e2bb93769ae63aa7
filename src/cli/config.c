/* mazesolve's options: first the handlers, and then the table, in the order of the help. */
#include "cli/config.h"

#include "cli/files.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A handler gets its config as a void pointer. These functions give the parts their types. */

static maze_reader *reader_of(struct config *config) {
    return config->reader;
}

static maze_search *search_of(struct config *config) {
    return config->search;
}

static maze_writer *writer_of(struct config *config) {
    return config->writer;
}

static struct request *request_of(struct config *config) {
    return &config->request;
}

/* These turn the status of one of the library's setters into what a handler returns. */

static const char *reader_refusal(const struct config *config, maze_status status) {
    return status == MAZE_OK ? NULL : maze_message_text(maze_reader_error(config->reader));
}

static const char *search_refusal(const struct config *config, maze_status status) {
    return status == MAZE_OK ? NULL : maze_message_text(maze_search_error(config->search));
}

static const char *writer_refusal(const struct config *config, maze_status status) {
    return status == MAZE_OK ? NULL : maze_message_text(maze_writer_error(config->writer));
}

/* Handlers for the options that say which path to look for, and how. */

static const char *const CORNER_RULES[] = {
    [MAZE_CUT_NEVER] = "never", [MAZE_CUT_ONE] = "one", [MAZE_CUT_BOTH] = "both", NULL};

static void add_choice(struct choice_list *list, size_t choice) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == choice)
            return;
    assert(list->count < LENGTH(list->items));
    list->items[list->count++] = choice;
}

static const char *set_algo(void *config, const struct setting *setting) {
    add_choice(&request_of(config)->solvers, setting->choice);
    return search_refusal(config, maze_search_set_solver(search_of(config), setting->value));
}

static const char *set_start(void *config, const struct setting *setting) {
    struct request *request = request_of(config);
    if (request->start && strcmp(request->start, setting->value) != 0)
        request->ignored_start = request->start;
    request->start = setting->value;
    return reader_refusal(config, maze_reader_set_start(reader_of(config), setting->value));
}

static const char *set_goal(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_add_goal(reader_of(config), setting->value));
}

static const char *set_moves(void *config, const struct setting *setting) {
    return search_refusal(config,
                          maze_search_set_moves(search_of(config), (int)strtol(setting->value, NULL, 10)));
}

static const char *set_cut_corners(void *config, const struct setting *setting) {
    const maze_corners corners = (maze_corners)setting->choice;
    request_of(config)->cuts_corners = corners != MAZE_CUT_NEVER;
    return search_refusal(config, maze_search_set_corners(search_of(config), corners));
}

static const char *set_heuristic(void *config, const struct setting *setting) {
    add_choice(&request_of(config)->heuristics, setting->choice);
    return search_refusal(config, maze_search_set_heuristic(search_of(config), setting->value));
}

static const char *set_no_short_cuts(void *config, const struct setting *setting) {
    (void)setting;
    maze_search_set_short_cuts(search_of(config), false);
    return NULL;
}

static const char *set_nearest(void *config, const struct setting *setting) {
    (void)setting;
    maze_search_set_nearest(search_of(config), true);
    return NULL;
}

static const char *set_radius(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_radius(reader_of(config), setting->number));
}

static const char *set_footprint(void *config, const struct setting *setting) {
    uint64_t width = 0;
    uint64_t height = 0;
    if (!parse_size(setting->value, &width, &height) || width > INT32_MAX || height > INT32_MAX)
        return "give a width and a height in cells, such as --footprint=2x2";
    return search_refusal(config,
                          maze_search_set_footprint(search_of(config), (int32_t)width, (int32_t)height));
}

static const char *set_clearance(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_clearance(reader_of(config), setting->number));
}

static const char *set_turn_cost(void *config, const struct setting *setting) {
    return search_refusal(config, maze_search_set_turn_cost(search_of(config), setting->number));
}

static const char *set_facing(void *config, const struct setting *setting) {
    return search_refusal(config, maze_search_set_facing(search_of(config), setting->value));
}

static const char *set_smooth(void *config, const struct setting *setting) {
    (void)setting;
    maze_search_set_smooth(search_of(config), true);
    return NULL;
}

static const char *set_analyze(void *config, const struct setting *setting) {
    (void)setting;
    maze_writer_set_analysis(writer_of(config), true);
    return NULL;
}

static const char *set_require(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_required(reader_of(config), setting->value));
}

/* Handlers for the options that give the rules of a puzzle. */

static const char *set_via(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_add_via(reader_of(config), setting->value));
}

static const char *set_collect(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_collect(reader_of(config), setting->value));
}

static const char *set_keys(void *config, const struct setting *setting) {
    (void)setting;
    maze_reader_set_keys(reader_of(config), true);
    return NULL;
}

static const char *set_key(void *config, const struct setting *setting) {
    /* The key may itself be a colon, so the search begins after its first byte. */
    const char *colon = *setting->value ? strchr(setting->value + 1, ':') : NULL;
    if (!colon || !colon[1] || (colon[2] && strchr(colon + 1, ':')))
        return "give one key and its door, such as --key=K:D; repeat the option for more";
    char *key = new_text("%.*s", (int)(colon - setting->value), setting->value);
    const maze_status status = maze_reader_add_key(reader_of(config), key, colon + 1);
    free(key);
    return reader_refusal(config, status);
}

static const char *set_portals(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_portals(reader_of(config), setting->value));
}

static const char *set_one_way(void *config, const struct setting *setting) {
    (void)setting;
    maze_reader_set_one_way(reader_of(config), true);
    return NULL;
}

static const char *set_wrap(void *config, const struct setting *setting) {
    maze_reader_set_wrap(reader_of(config), strchr(setting->value, 'x'), strchr(setting->value, 'y'));
    return NULL;
}

static const char *set_also_start(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_add_start(reader_of(config), setting->value));
}

static const char *set_max_cost(void *config, const struct setting *setting) {
    return search_refusal(config, maze_search_set_max_cost(search_of(config), setting->number));
}

static const char *set_all_paths(void *config, const struct setting *setting) {
    (void)setting;
    maze_search_set_all_paths(search_of(config), true);
    return NULL;
}

/* Handlers for the options that say what to write, and where. */

static const char *const COLOR_CHOICES[] = {
    [COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never", NULL};

static const char *set_output(void *config, const struct setting *setting) {
    request_of(config)->output = is_standard_stream(setting->value) ? NULL : setting->value;
    return NULL;
}

static const char *set_color(void *config, const struct setting *setting) {
    request_of(config)->color = (enum color_choice)setting->choice;
    return NULL;
}

static const char *set_jobs(void *config, const struct setting *setting) {
    request_of(config)->threads = setting->whole ? (size_t)setting->whole : platform_processors();
    return NULL;
}

static const char *set_explored(void *config, const struct setting *setting) {
    (void)setting;
    maze_writer_set_explored(writer_of(config), true);
    return NULL;
}

static const char *set_heatmap(void *config, const struct setting *setting) {
    (void)setting;
    maze_writer_set_heatmap(writer_of(config), true);
    return NULL;
}

static const char *set_unsolved(void *config, const struct setting *setting) {
    (void)setting;
    maze_writer_set_unsolved(writer_of(config), true);
    return NULL;
}

static const char *set_scale(void *config, const struct setting *setting) {
    return writer_refusal(config, maze_writer_set_scale(writer_of(config), (int32_t)setting->whole));
}

static const char *set_fps(void *config, const struct setting *setting) {
    return writer_refusal(config, maze_writer_set_fps(writer_of(config), setting->number));
}

/* Handlers for the options that say how to read a maze. */

static const char *set_input(void *config, const struct setting *setting) {
    request_of(config)->dialect = setting->choice;
    return reader_refusal(config, maze_reader_set_dialect(reader_of(config), setting->value));
}

static const char *set_walls(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_walls(reader_of(config), setting->value));
}

static const char *set_open(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_open(reader_of(config), setting->value));
}

static const char *set_cost(void *config, const struct setting *setting) {
    /* The symbol may itself be an equals sign, so the last equals sign is the one before the cost. */
    const char *equals = strrchr(setting->value, '=');
    double cost = 0;
    if (!equals || equals == setting->value || !parse_number(equals + 1, &cost))
        return "give a symbol and a number, such as --cost='~=5'";
    /* A list such as ~=5,^=9 would otherwise name one long symbol, which no maze has. */
    const char *earlier = strchr(setting->value + 1, '=');
    if (earlier + strcspn(earlier, ",; ") < equals)
        return "give one symbol at a time, such as --cost='~=5' --cost='^=9'";
    char *symbol = new_text("%.*s", (int)(equals - setting->value), setting->value);
    const maze_status status = maze_reader_set_cost(reader_of(config), symbol, cost);
    free(symbol);
    return reader_refusal(config, status);
}

static const char *set_threshold(void *config, const struct setting *setting) {
    const double white = 255;
    if (setting->number < 0 || setting->number > white)
        return "give a fraction from 0 to 1, or a level up to 255";
    const double lightness = setting->number > 1 ? setting->number / white : setting->number;
    return reader_refusal(config, maze_reader_set_threshold(reader_of(config), lightness));
}

static const char *set_invert(void *config, const struct setting *setting) {
    (void)setting;
    maze_reader_set_inverted(reader_of(config), true);
    return NULL;
}

static const char *set_unknown(void *config, const struct setting *setting) {
    maze_reader_set_unknown_open(reader_of(config), strcmp(setting->value, "open") == 0);
    return NULL;
}

static const char *set_world(void *config, const struct setting *setting) {
    (void)setting;
    maze_reader_set_world(reader_of(config), true);
    return NULL;
}

static const char *set_directed(void *config, const struct setting *setting) {
    (void)setting;
    maze_reader_set_directed(reader_of(config), true);
    return NULL;
}

static const char *set_header(void *config, const struct setting *setting) {
    maze_reader_set_header(reader_of(config), strcmp(setting->value, "yes") == 0);
    return NULL;
}

static const char *set_index(void *config, const struct setting *setting) {
    maze_reader_set_index(reader_of(config), strcmp(setting->value, "yes") == 0);
    return NULL;
}

static const char *set_columns(void *config, const struct setting *setting) {
    const char *comma = strchr(setting->value, ',');
    if (!comma)
        return "give two columns, such as --columns=from,to";
    char *source = new_text("%.*s", (int)(comma - setting->value), setting->value);
    const maze_status status = maze_reader_set_columns(reader_of(config), source, comma + 1);
    free(source);
    return reader_refusal(config, status);
}

static const char *set_weight(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_weight(reader_of(config), setting->value));
}

static const char *set_coordinates(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_coordinates(reader_of(config), setting->value));
}

static const char *set_max_cells(void *config, const struct setting *setting) {
    return reader_refusal(config, maze_reader_set_max_cells(reader_of(config), setting->whole));
}

/* The table. */

/* The offset in the config of a member of the request. A member of the wrong type does not compile. */
/* clang-format off */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define MEMBER(name, type) _Generic((struct request){0}.name, type: offsetof(struct config, request.name))
/* clang-format on */
#define FLAG(name) MEMBER(name, bool)
#define TEXT(name) MEMBER(name, const char *)

/* An option that makes no sense when there are many queries clashes with these. */
#define QUERY_OPTIONS "queries", "scen"

static const struct option OPTIONS[] = {
    {"algo", 'a', "NAME", "the solver; a list such as bfs,astar compares them", .heading = "Search",
     .is_common = true, .handler = set_algo, .list = FROM_LIST(MAZE_SOLVERS), .repetition = EACH_COUNTS,
     .list_implies = "compare"},
    {"start", 's', "END", "X,Y, a symbol, or a place such as top-left", .is_common = true,
     .handler = set_start, .repetition = EACH_COUNTS, .clashes = WORDS(QUERY_OPTIONS)},
    {"goal", 'g', "END", "a goal; of several, the cheapest to reach wins", .is_common = true,
     .handler = set_goal, .repetition = EACH_COUNTS, .clashes = WORDS(QUERY_OPTIONS)},
    {"moves", .words = WORDS("4", "8", "6", "26"), .help = "8 allows diagonals; 6 and 26 are for floors",
     .is_common = true, .flag = FLAG(has_moves), .handler = set_moves},
    {"cut-corners", .words = CORNER_RULES, .help = "how many walls a diagonal may brush past",
     .handler = set_cut_corners},
    {"heuristic", 0, "NAME", "the estimate for astar and greedy; may be a list", .handler = set_heuristic,
     .list = FROM_LIST(MAZE_HEURISTICS), .repetition = EACH_COUNTS, .list_implies = "compare"},
    {"no-short-cuts", .help = "switch off the solver's optimisations", .flag = FLAG(forbids_short_cuts),
     .handler = set_no_short_cuts},

    {"format", 'f', "NAME", "by default, maze for one file and summary for more", .heading = "Output",
     .is_common = true, .text = TEXT(format), .list = FROM_LIST(MAZE_FORMATS)},
    {"output", 'o', "FILE", "write to FILE, in the format of its extension", .is_common = true,
     .handler = set_output, .kind = VALUE_OUTPUT_FILE, .clashes = WORDS("out-dir")},
    {"out-dir", 0, "DIR", "write a file for each maze in DIR", .text = TEXT(out_dir), .kind = VALUE_DIRECTORY,
     .clashes = WORDS(QUERY_OPTIONS)},
    {"unsolved", .help = "draw the maze with no path, for printing", .flag = FLAG(is_unsolved),
     .handler = set_unsolved,
     .clashes = WORDS("explored", "heatmap", "animate", "compare", "all-paths", "require"),
     .format_trait = WITH_TRAIT(MAZE_TRAIT_UNSOLVED)},
    {"with-filename", 'H', .help = "label the lines with the file's name, even for one", .flag = FLAG(labels),
     .clashes = WORDS(QUERY_OPTIONS)},
    {"color", .words = COLOR_CHOICES, .help = "auto colours a terminal, unless NO_COLOR is set",
     .handler = set_color},
    {"stats", .help = "also report cells expanded and time taken", .flag = FLAG(shows_stats)},
    {"quiet", 'q', .help = "print only errors; the exit status is the answer", .is_common = true,
     .flag = FLAG(quiet)},
    {"jobs", 'j', "N", "use N threads; 0 is one for each processor", .handler = set_jobs, .kind = VALUE_WHOLE,
     .most = MOST_THREADS},

    {"explored", .help = "also draw the cells that were searched", .heading = "Showing the search",
     .is_common = true, .flag = FLAG(shows_explored), .handler = set_explored,
     .format_trait = WITH_TRAIT(MAZE_TRAIT_EXPLORED)},
    {"heatmap", .help = "colour a picture by the cost from the start", .handler = set_heatmap,
     .clashes = WORDS("compare", "explored"), .format_trait = WITH_TRAIT(MAZE_TRAIT_PICTURE)},
    {"animate", .help = "play the search in the terminal", .flag = FLAG(animates),
     .clashes = WORDS(QUERY_OPTIONS)},
    {"compare", .help = "run the usual solvers, or each --algo, side by side", .flag = FLAG(compares),
     .clashes = WORDS(QUERY_OPTIONS), .format_trait = WITH_TRAIT(MAZE_TRAIT_COMPARISON)},
    {"scale", 0, "N", "pixels a cell, in a picture", .handler = set_scale, .kind = VALUE_WHOLE, .least = 1,
     .most = 1000, .format_trait = WITH_TRAIT(MAZE_TRAIT_PICTURE)},
    {"fps", 0, "N", "frames a second, in an animation (default 20)", .flag = FLAG(has_fps),
     .handler = set_fps, .kind = VALUE_NUMBER},

    {"analyze", .help = "count regions, dead ends, loops and shortest paths", .heading = "Checking a level",
     .flag = FLAG(analyzes), .handler = set_analyze,
     .clashes = WORDS(QUERY_OPTIONS, "compare", "animate", "explored", "smooth"),
     .format_trait = WITH_TRAIT(MAZE_TRAIT_ANALYSIS)},
    {"require", 0, "SYMBOLS", "every one of these must be reachable", .handler = set_require,
     .repetition = ONLY_ONCE, .clashes = WORDS(QUERY_OPTIONS), .format_trait = WITH_TRAIT(MAZE_TRAIT_PATH)},

    {"nearest", .help = "if there is no path, go as near as can be", .heading = "Shaping the route",
     .handler = set_nearest, .clashes = WORDS("compare", "verify"),
     .format_trait = WITH_TRAIT(MAZE_TRAIT_PATH)},
    {"radius", 0, "R", "keep at least R from every wall's edge", .handler = set_radius, .kind = VALUE_NUMBER},
    {"footprint", 0, "WxH", "the agent covers that many cells, from its top left", .handler = set_footprint},
    {"clearance", 0, "W", "prefer the middle of passages, this strongly", .handler = set_clearance,
     .kind = VALUE_NUMBER, .format_trait = WITH_TRAIT(MAZE_TRAIT_CELL_COSTS)},
    {"turn-cost", 0, "N", "each quarter turn costs N", .handler = set_turn_cost, .kind = VALUE_NUMBER,
     .format_trait = WITH_TRAIT(MAZE_TRAIT_TURN_COSTS)},
    {"facing", .words = WORDS("N", "E", "S", "W"), .help = "the way that the start faces",
     .handler = set_facing, .needs = "turn-cost"},
    {"smooth", .help = "give waypoints joined by straight lines", .handler = set_smooth,
     .format_trait = WITH_TRAIT(MAZE_TRAIT_WAYPOINTS)},

    {"input", 0, "NAME", "the format of the maze's file", .heading = "Reading", .handler = set_input,
     .list = FROM_LIST(MAZE_DIALECTS)},
    {"walls", 0, "SYMBOLS", "these symbols are walls", .is_common = true, .handler = set_walls,
     .repetition = ONLY_ONCE},
    {"open", 0, "SYMBOLS", "these symbols are floor", .handler = set_open, .repetition = ONLY_ONCE},
    {"cost", 0, "SYMBOL=N", "entering that symbol costs N; may be repeated", .handler = set_cost,
     .repetition = EACH_COUNTS},
    {"threshold", 0, "N", "darker pixels are wall: 0 to 1, or 2 to 255", .handler = set_threshold,
     .kind = VALUE_NUMBER},
    {"invert", .help = "a picture's walls are lighter than its floor", .handler = set_invert},
    {"unknown", .words = WORDS("wall", "open"), .help = "what unknown space is, in a ROS map",
     .handler = set_unknown},
    {"world", .help = "take and print points in metres, in a ROS map", .handler = set_world,
     .clashes = WORDS("scen")},
    {"header", .words = WORDS("yes", "no"), .help = "whether a table's first row labels its columns",
     .handler = set_header},
    {"index", .words = WORDS("yes", "no"), .help = "whether its first column labels its rows",
     .handler = set_index},
    {"columns", 0, "FROM,TO", "the columns that hold an edge's nodes", .handler = set_columns},
    {"weight", 0, "NAME", "the column that holds an edge's cost, or none", .handler = set_weight},
    {"directed", .help = "a graph's edges run only one way", .handler = set_directed},
    {"coordinates", 0, "FILE", "NAME X Y lines, for A* in a graph", .text = TEXT(coordinates),
     .handler = set_coordinates, .kind = VALUE_INPUT_FILE},
    {"max-cells", 0, "N", "refuse a larger maze (default 2147483648)", .handler = set_max_cells,
     .kind = VALUE_WHOLE, .least = 1, .most = UINT64_MAX},
    {"explain", .help = "say how each file was read, and why", .is_common = true, .flag = FLAG(explains)},

    {"via", 0, "END", "pass this on the way; may be repeated", .heading = "Puzzles",
     .flag = FLAG(has_objectives), .handler = set_via, .repetition = EACH_COUNTS, .clashes = WORDS("scen")},
    {"collect", 0, "SYMBOLS", "visit all of these, in the cheapest order", .flag = FLAG(has_objectives),
     .handler = set_collect, .repetition = ONLY_ONCE},
    {"keys", .help = "a to z are keys, and A to Z their doors", .flag = FLAG(has_objectives),
     .handler = set_keys},
    {"key", 0, "KEY:DOOR", "a key's symbol and its door's; may be repeated", .flag = FLAG(has_objectives),
     .handler = set_key, .repetition = EACH_COUNTS},
    {"portals", 0, "SYMBOLS", "each of these joins its two cells", .handler = set_portals,
     .repetition = ONLY_ONCE},
    {"one-way", .help = "^ > v < can be left only that way", .handler = set_one_way},
    {"wrap", .words = WORDS("x", "y", "xy"), .help = "join those opposite edges", .handler = set_wrap,
     .repetition = ONLY_ONCE},
    {"also-start", 0, "END", "another start; the cheapest wins", .handler = set_also_start,
     .repetition = EACH_COUNTS, .clashes = WORDS(QUERY_OPTIONS)},
    /* A limit on the cost needs a format that runs a search, and exactly those formats have
     * the trait TURN_COSTS. */
    {"max-cost", 0, "N", "a path that costs more counts as none", .flag = FLAG(has_max_cost),
     .handler = set_max_cost, .kind = VALUE_NUMBER, .format_trait = WITH_TRAIT(MAZE_TRAIT_TURN_COSTS)},
    {"all-paths", .help = "show every cell on some cheapest path", .flag = FLAG(wants_all_paths),
     .handler = set_all_paths, .clashes = WORDS("compare"), .format_trait = WITH_TRAIT(MAZE_TRAIT_ALL_PATHS)},

    {"queries", 0, "FILE", "answer lines: X,Y X,Y or set X,Y wall|COST",
     .heading = "Many queries on one maze", .text = TEXT(queries), .repetition = ONLY_ONCE,
     .kind = VALUE_INPUT_FILE, .clashes = WORDS("scen"), .format_trait = WITH_TRAIT(MAZE_TRAIT_QUERIES)},
    {"scen", 0, "FILE", "run a Moving AI scenario, with diagonals", .text = TEXT(scenario),
     .repetition = ONLY_ONCE, .kind = VALUE_INPUT_FILE, .format_trait = WITH_TRAIT(MAZE_TRAIT_QUERIES)},
    {"verify", .help = "check the scenario's published costs", .flag = FLAG(verifies), .needs = "scen"},

    LAST_OPTIONS,
};

static const struct first_guess GUESSES[] = {
    {WORDS("end", "exit", "finish", "target", "to", "destination", "e"), "--goal"},
    {WORDS("from", "entrance", "entry", "source", "begin"), "--start"},
    {WORDS("diagonal", "diagonals", "diag"), "--moves=8"},
    {WORDS("solver", "method"), "--algo"},
    {WORDS("save"), "--output"},
    {WORDS("no-solve", "no-path", "blank", "print"), "--unsolved"},
    {WORDS("verbose"), "--explain"},
    {WORDS("v"), "--explain, or --version"},
    {WORDS("V"), "--version"},
    {WORDS("r", "R", "recursive"), "a directory on its own, which is searched to any depth"},
    {.meant = NULL},
};

const struct program MAZESOLVE = {
    .usage = "Usage: mazesolve [OPTION]... [FILE|DIRECTORY|-]...\n"
             "Find the cheapest path through a maze.\n"
             "\n"
             "Examples:\n"
             "  mazesolve maze.txt                         draw the path\n"
             "  mazesolve --algo=ping -f moves maze.txt    print it as NNEESW...\n"
             "  mazesolve -s 1,1 -g 9,5 --moves=8 map.txt  choose the ends; allow diagonals\n"
             "  mazesolve maze.png -o solved.png           solve a picture\n"
             "  mazesolve --animate maze.txt               watch the search\n"
             "  mazesolve --compare maze.txt -o panel.png  compare the solvers\n"
             "  mazesolve -j2 -f json levels/              solve a whole directory\n",
    .notes = "An END is a start or a goal. A point X,Y is a column and a row, from 0 at the\n"
             "top left. A place such as top, bottom-left or 20%,90% means the nearest opening.\n"
             "In a picture an END may also be centre or a colour, and in a graph it is a node.\n"
             "In a directory, the names listed in a file called .mazeignore are passed over.\n"
             "Exit status: 0 all solved, 1 no path was found or a check failed, 2 an error.\n",
    .takes_files = true,
    .options = OPTIONS,
    .guesses = GUESSES,
};

bool config_set_up(struct config *config, const struct arguments *arguments) {
    *config = (struct config){.reader = or_exit(maze_reader_new()),
                              .search = or_exit(maze_search_new()),
                              .writer = or_exit(maze_writer_new())};
    return arguments_apply(arguments, config);
}

void config_set_up_again(struct config *config, const struct arguments *arguments) {
    if (!config_set_up(config, arguments))
        exit_for_lack_of_memory();
}

void config_free(struct config *config) {
    maze_reader_free(config->reader);
    maze_search_free(config->search);
    maze_writer_free(config->writer);
}
