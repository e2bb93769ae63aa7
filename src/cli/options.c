#include "cli/options.h"

#include <string.h>

#define ONE_OF(list)                                                                                         \
    .choices = (const maze_list[]) {                                                                         \
        list                                                                                                 \
    }

const struct option OPTIONS[OPTION_COUNT] = {
    [OPT_ALGO] = {"algo", 'a', "NAME", "the solver:", .heading = "Search", ONE_OF(MAZE_SOLVERS)},
    [OPT_START] = {"start", 's', "END", .help = "a point X,Y, the symbol that marks it, or a node"},
    [OPT_GOAL] = {"goal", 'g', "END", .help = "the same; of several, the cheapest to reach wins"},
    [OPT_MOVES] = {"moves", 0, "4|8|6|26", .help = "8 allows diagonals; 6 and 26 are for floors"},
    [OPT_CUT_CORNERS] = {"cut-corners", 0, "never|one|both",
                         .help = "how many walls a diagonal may brush past"},
    [OPT_HEURISTIC] = {"heuristic", 0, "NAME",
                       "the guess that astar and greedy go by:", ONE_OF(MAZE_HEURISTICS)},

    [OPT_NEAREST] = {"nearest", .help = "if there is no path, go as near as can be",
                     .heading = "Shaping the route"},
    [OPT_RADIUS] = {"radius", 0, "R", .help = "stay more than R from every wall"},
    [OPT_CLEARANCE] = {"clearance", 0, "W", .help = "prefer the middle of passages, this strongly"},
    [OPT_TURN_COST] = {"turn-cost", 0, "N", .help = "each quarter turn costs N"},
    [OPT_FACING] = {"facing", 0, "N|E|S|W", .help = "the way that the start faces"},
    [OPT_SMOOTH] = {"smooth", .help = "give waypoints joined by straight lines"},

    [OPT_ANALYZE] = {"analyze", .help = "count regions, dead ends, loops and shortest paths",
                     .heading = "Checking a level"},
    [OPT_REQUIRE] = {"require", 0, "SYMBOLS", .help = "every one of these must be reachable"},

    [OPT_QUERIES] = {"queries", 0, "FILE", "answer each X,Y X,Y line; - is standard input",
                     .heading = "Many queries on one maze"},
    [OPT_SCEN] = {"scen", 0, "FILE", .help = "run a Moving AI scenario, with diagonals"},
    [OPT_VERIFY] = {"verify", .help = "check the scenario's published costs"},

    [OPT_FORMAT] = {"format", 'f', "NAME", "maze for one file, summary for more, or:", .heading = "Output",
                    ONE_OF(MAZE_FORMATS)},
    [OPT_OUTPUT] = {"output", 'o', "FILE", .help = "write to FILE, in the format of its extension"},
    [OPT_OUT_DIR] = {"out-dir", 0, "DIR", .help = "write a file for each maze in DIR"},
    [OPT_COLOR] = {"color", 0, "auto|always|never",
                   .help = "auto colours a terminal, unless NO_COLOR is set"},
    [OPT_STATS] = {"stats", .help = "also report cells expanded and time taken"},
    [OPT_QUIET] = {"quiet", 'q', .help = "print only errors; the exit status is the answer"},

    [OPT_EXPLORED] = {"explored", .help = "also draw the cells that were searched",
                      .heading = "Showing the search"},
    [OPT_HEATMAP] = {"heatmap", .help = "colour a picture by the cost from the start"},
    [OPT_ANIMATE] = {"animate", .help = "play the search in the terminal"},
    [OPT_COMPARE] = {"compare", .help = "run every solver, or each --algo, side by side"},
    [OPT_SCALE] = {"scale", 0, "N", .help = "pixels a cell, in a picture"},
    [OPT_FPS] = {"fps", 0, "N", .help = "frames a second, in an animation (default 20)"},

    [OPT_INPUT] = {"input", 0, "NAME", "the dialect of the maze:", .heading = "Reading",
                   ONE_OF(MAZE_DIALECTS)},
    [OPT_WALLS] = {"walls", 0, "SYMBOLS", .help = "these symbols are walls"},
    [OPT_OPEN] = {"open", 0, "SYMBOLS", .help = "these symbols are floor"},
    [OPT_COST] = {"cost", 0, "SYMBOL=N", .help = "entering that symbol costs N; may be repeated"},
    [OPT_THRESHOLD] = {"threshold", 0, "N", .help = "darker pixels are wall: 0 to 1, or 2 to 255"},
    [OPT_UNKNOWN] = {"unknown", 0, "wall|open", .help = "what unknown space is, in a ROS map"},
    [OPT_WORLD] = {"world", .help = "take and print points in metres, in a ROS map"},
    [OPT_DIRECTED] = {"directed", .help = "a graph's edges run only one way"},
    [OPT_COORDINATES] = {"coordinates", 0, "FILE", .help = "NAME X Y lines, for A* in a graph"},
    [OPT_MAX_CELLS] = {"max-cells", 0, "N", .help = "refuse a larger maze (default 2147483648)"},
    [OPT_EXPLAIN] = {"explain", .help = "say how each file was read, and why"},

    [OPT_JOBS] = {"jobs", 'j', "N", "use N threads; 0 is one for each processor", .heading = "General"},
    [OPT_HELP] = {"help", 'h', .help = "show this help"},
    [OPT_VERSION] = {"version", .help = "show the version"},
};

bool options_agree(const struct arguments *arguments) {
    static const size_t clashes[][2] = {
        {OPT_OUTPUT, OPT_OUT_DIR},   {OPT_QUERIES, OPT_SCEN},     {OPT_QUERIES, OPT_START},
        {OPT_QUERIES, OPT_GOAL},     {OPT_QUERIES, OPT_OUT_DIR},  {OPT_SCEN, OPT_START},
        {OPT_SCEN, OPT_GOAL},        {OPT_SCEN, OPT_OUT_DIR},     {OPT_SCEN, OPT_WORLD},
        {OPT_QUERIES, OPT_COMPARE},  {OPT_SCEN, OPT_COMPARE},     {OPT_QUERIES, OPT_ANIMATE},
        {OPT_SCEN, OPT_ANIMATE},     {OPT_QUERIES, OPT_ANALYZE},  {OPT_SCEN, OPT_ANALYZE},
        {OPT_QUERIES, OPT_REQUIRE},  {OPT_SCEN, OPT_REQUIRE},     {OPT_ANALYZE, OPT_COMPARE},
        {OPT_ANALYZE, OPT_ANIMATE},  {OPT_ANALYZE, OPT_EXPLORED}, {OPT_HEATMAP, OPT_COMPARE},
        {OPT_HEATMAP, OPT_EXPLORED}, {OPT_NEAREST, OPT_COMPARE},  {OPT_NEAREST, OPT_VERIFY},
        {OPT_ANALYZE, OPT_SMOOTH},
    };
    for (size_t i = 0; i < LENGTH(clashes); i++)
        if (given(arguments, clashes[i][0]) && given(arguments, clashes[i][1]))
            return COMPLAIN(NULL, "--%s cannot go with --%s", OPTIONS[clashes[i][0]].name,
                            OPTIONS[clashes[i][1]].name);
    if (given(arguments, OPT_FACING) && !given(arguments, OPT_TURN_COST))
        return COMPLAIN(NULL, "--facing matters only with --turn-cost=N");
    if (given(arguments, OPT_VERIFY) && !given(arguments, OPT_SCEN))
        return COMPLAIN(NULL, "--verify checks a scenario, which --scen=FILE gives");
    if (has_queries(arguments) && arguments->operand_count > 1)
        return COMPLAIN(NULL, "queries are about one maze, but %zu are named", arguments->operand_count);
    if ((given_as(arguments, OPT_QUERIES, "-") && !arguments->operand_count) ||
        ((given_as(arguments, OPT_QUERIES, "-") || given_as(arguments, OPT_SCEN, "-")) &&
         arguments->operand_count && strcmp(arguments->operands[0], "-") == 0))
        return COMPLAIN(NULL, "the maze and its queries cannot both come from standard input");
    if (given_as(arguments, OPT_FORMAT, "midpoints") && given(arguments, OPT_ALGO) &&
        !given_as(arguments, OPT_ALGO, "ping") && !given_as(arguments, OPT_ALGO, "auto"))
        return COMPLAIN(NULL, "only ping has midpoints; use --algo=ping");
    if (given(arguments, OPT_CUT_CORNERS) && !given_as(arguments, OPT_CUT_CORNERS, "never") &&
        !given(arguments, OPT_MOVES) && !given(arguments, OPT_SCEN) && !reads_graph(arguments) &&
        !given_as(arguments, OPT_INPUT, "floors") && !given(arguments, OPT_QUIET))
        report(standard_error(), (struct location){0}, "warning",
               "--cut-corners is about diagonals, which need --moves=8");
    return true;
}

bool is_picture_format(const char *format) {
    return is_any_of(format, (const char *const[]){"png", "svg", "gif", NULL});
}

#define WITH_PATH "maze, summary, path, moves, cost, json, midpoints, png, svg, gif"

bool options_suit_format(const struct arguments *arguments, const char *format) {
    static const struct {
        size_t option;
        const char *formats;
    } needs[] = {
        {OPT_EXPLORED, "maze, png, svg, gif"},
        {OPT_COMPARE, "maze, summary, json, png, svg, gif"},
        {OPT_SCALE, "png, svg, gif"},
        {OPT_HEATMAP, "png, svg, gif"},
        {OPT_ANALYZE, "maze, summary, json"},
        {OPT_SMOOTH, "maze, summary, path, cost, json, png, svg, gif"},
        {OPT_REQUIRE, WITH_PATH},
        {OPT_NEAREST, WITH_PATH},
        {OPT_TURN_COST, WITH_PATH ", distances"},
        {OPT_CLEARANCE, WITH_PATH ", distances, edges, dot"},
    };
    for (size_t i = 0; i < LENGTH(needs); i++)
        if (given(arguments, needs[i].option) && !strstr(needs[i].formats, format))
            return COMPLAIN(NULL, "--%s does not go with the %s format, only with: %s",
                            OPTIONS[needs[i].option].name, format, needs[i].formats);
    if (given(arguments, OPT_FPS) && !given(arguments, OPT_ANIMATE) && strcmp(format, "gif") != 0)
        return COMPLAIN(NULL, "--fps goes with --animate or -o FILE.gif");
    if (has_queries(arguments) &&
        !is_any_of(format, (const char *const[]){"summary", "path", "moves", "cost", "json", "midpoints",
                                                 "maze", NULL}))
        return COMPLAIN(NULL, "the %s format cannot hold the answers to many queries", format);
    return true;
}

static void print_examples(FILE *stream) {
    fputs("Usage: mazesolve [OPTION]... [FILE|DIRECTORY|-]...\n"
          "Find the cheapest path through a maze.\n"
          "\n"
          "Examples:\n"
          "  mazesolve maze.txt                         draw the path\n"
          "  mazesolve --algo=ping -f moves maze.txt    print it as NNEESW...\n"
          "  mazesolve -s 1,1 -g 9,5 --moves=8 map.txt  choose the ends; allow diagonals\n"
          "  mazesolve maze.png -o solved.png           solve a picture\n"
          "  mazesolve --animate maze.txt               watch the search\n"
          "  mazesolve -j2 -f json levels/              solve a whole directory\n",
          stream);
}

void print_brief_help(FILE *stream) {
    print_examples(stream);
    fputs("\nGive a file, or pipe a maze in. For all the options: mazesolve --help\n", stream);
}

void print_help(const struct arguments *arguments) {
    print_examples(stdout);
    arguments_print_options(arguments);
    puts("\nPoints are X,Y: column then row, from 0 at the top left.\n"
         "Exit status: 0 all solved, 1 some maze has no path, 2 an error.");
}
