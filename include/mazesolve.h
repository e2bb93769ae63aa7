/* mazesolve: read a maze, find its cheapest path, and write the result.
 *
 *     maze_reader  bytes -> maze
 *     maze_search  maze -> path
 *     maze_writer  maze and path -> bytes
 *
 * A maze never changes, so threads may share one. Every other handle belongs to one thread at a time. A call
 * that fails returns a status, leaves a message in its handle, and leaves the handle usable. Functions named
 * _new return NULL when memory runs out; those named _free accept NULL. Strings are UTF-8 and are copied. */
#ifndef MAZESOLVE_H
#define MAZESOLVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define MAZE_VERSION "1.0.0"

typedef struct maze maze;
typedef struct maze_reader maze_reader;
typedef struct maze_search maze_search;
typedef struct maze_guide maze_guide;
typedef struct maze_scenario maze_scenario;
typedef struct maze_writer maze_writer;
typedef struct maze_generator maze_generator;
typedef struct maze_message maze_message;

/* Column, row and floor, from 0 at the top left. In a graph, x numbers the nodes from 0. */
typedef struct maze_point {
    int32_t x, y, z;
} maze_point;

typedef enum maze_status {
    MAZE_OK,
    MAZE_BAD_INPUT,
    MAZE_BAD_OPTION,
    MAZE_OVER_LIMIT,
    MAZE_NO_MEMORY,
    MAZE_IO_FAILED
} maze_status;

/* Errors and warnings. Lines and columns count from 1; 0 means that there is no place to point at. */

const char *maze_message_text(const maze_message *message);
size_t maze_message_line(const maze_message *message);
size_t maze_message_column(const maze_message *message);

/* The names that the setters below accept, with a line about each. Both return NULL past the last. */

typedef enum maze_list {
    MAZE_DIALECTS,
    MAZE_SOLVERS,
    MAZE_HEURISTICS,
    MAZE_FORMATS,
    MAZE_GENERATORS
} maze_list;

const char *maze_list_name(maze_list list, size_t index);
const char *maze_list_summary(maze_list list, size_t index);
/* Finds a name as the setters do: in either case, or by an alias such as "a*". False if it is not listed. */
bool maze_list_find(maze_list list, const char *name, size_t *index);
/* The extensions of a format's files, each with its dot, the usual one first. NULL past the last; a format
 * that has none is plain text. */
const char *maze_list_extension(maze_list list, size_t index, size_t nth);

/* What an entry of a list can do. Later releases may add traits. */
typedef enum maze_trait {
    MAZE_TRAIT_GRAPH,      /* a dialect that gives a graph */
    MAZE_TRAIT_FLOORS,     /* a dialect that gives a maze with floors */
    MAZE_TRAIT_HEURISTIC,  /* a solver that takes a heuristic */
    MAZE_TRAIT_MIDPOINTS,  /* a solver that can split its path at midpoints, or a format that shows them */
    MAZE_TRAIT_PATH,       /* a format that shows the outcome of a search; the rest are for formats too */
    MAZE_TRAIT_WAYPOINTS,  /* it can show a smoothed path */
    MAZE_TRAIT_EXPLORED,   /* it can show the cells that a search explored */
    MAZE_TRAIT_COMPARISON, /* it can compare several searches */
    MAZE_TRAIT_ANALYSIS,   /* it can hold the facts of an analysis */
    MAZE_TRAIT_QUERIES,    /* it can hold the answers to many queries */
    MAZE_TRAIT_TURN_COSTS, /* its costs include those of turns */
    MAZE_TRAIT_CELL_COSTS, /* its costs include any cost of a cell, such as those of a clearance */
    MAZE_TRAIT_PICTURE,    /* a picture of one maze, which takes a scale and a heat map */
    MAZE_TRAIT_ANIMATED,   /* it takes a number of frames a second */
    MAZE_TRAIT_BINARY,     /* it is not text */
    MAZE_TRAIT_NAMES_FILE  /* a dialect whose text names another file to read */
} maze_trait;

/* False too past the last entry. */
bool maze_list_has(maze_list list, size_t index, maze_trait trait);

/* Streams. A source returns how many bytes it stored, 0 at the end, or -1. A sink returns whether it took all
 * the bytes. For the two that are provided, the context is a FILE *. */

typedef ptrdiff_t maze_source(void *context, void *buffer, size_t capacity);
typedef bool maze_sink(void *context, const void *bytes, size_t size);

ptrdiff_t maze_file_source(void *file, void *buffer, size_t capacity);
bool maze_file_sink(void *file, const void *bytes, size_t size);

/* Reading. Whatever is not set is inferred. */

maze_reader *maze_reader_new(void);
void maze_reader_free(maze_reader *reader);
const maze_message *maze_reader_error(const maze_reader *reader);

maze_status maze_reader_set_dialect(maze_reader *reader, const char *name);
maze_status maze_reader_set_walls(maze_reader *reader, const char *symbols);
maze_status maze_reader_set_open(maze_reader *reader, const char *symbols);
maze_status maze_reader_set_cost(maze_reader *reader, const char *symbol, double cost);
/* An end is a point, "X,Y" or "X,Y,Z", the symbol that marks it, or the name of a graph's node. */
maze_status maze_reader_set_start(maze_reader *reader, const char *end);
maze_status maze_reader_add_goal(maze_reader *reader, const char *end);
maze_status maze_reader_set_max_cells(maze_reader *reader, uint64_t cells);
/* In a picture, a pixel darker than this is wall: 0 is black, 1 is white, and the default is a half. */
maze_status maze_reader_set_threshold(maze_reader *reader, double lightness);
/* For ROS maps: whether unknown space can be entered, and whether points in text, both the ends given to this
 * reader and what is written about its mazes, are in metres. A maze_point is always a cell. */
void maze_reader_set_unknown_open(maze_reader *reader, bool open);
void maze_reader_set_world(maze_reader *reader, bool metres);
/* For graphs: whether edges run only one way, and a file of NAME X Y lines for A*'s heuristic. */
void maze_reader_set_directed(maze_reader *reader, bool directed);
maze_status maze_reader_set_coordinates(maze_reader *reader, const char *path);
/* These symbols are floor, and maze_solve notes each that the start cannot reach. */
maze_status maze_reader_set_required(maze_reader *reader, const char *symbols);
/* A cell can be entered only if every wall's centre is more than `radius` from its own. */
maze_status maze_reader_set_radius(maze_reader *reader, double radius);
/* Multiplies a cell's cost by 1 + weight / d, where d is the distance to the nearest wall. */
maze_status maze_reader_set_clearance(maze_reader *reader, double weight);
/* Is given the path of each file that an input names, such as a ROS map's image, before that file is opened
 * and even if the input then proves faulty. It returns NULL to allow the file, or else the reason to refuse
 * it, and the read fails with MAZE_BAD_INPUT. The path lasts only for the call. With no check, any file is
 * allowed. */
typedef const char *maze_file_check(void *context, const char *path);
void maze_reader_set_file_check(maze_reader *reader, maze_file_check *check, void *context);

/* On success *result is the caller's to free; on failure it is NULL. A maze need not have ends. */
maze_status maze_read(maze_reader *reader, maze_source *source, void *context, maze **result);
maze_status maze_read_file(maze_reader *reader, const char *path, maze **result);
maze_status maze_read_bytes(maze_reader *reader, const void *bytes, size_t size, maze **result);

void maze_free(maze *m);
/* Width, height and floors. */
maze_point maze_size(const maze *m);
/* The cost of entering a cell, or 0 for a wall or a point off the grid. */
double maze_cell_cost(const maze *m, maze_point at);
/* NULL unless the point is a node of a graph. */
const char *maze_node_name(const maze *m, maze_point at);
/* How the input was understood and why, as lines of text. */
const char *maze_explanation(const maze *m);
/* The other file that was read, a ROS map's image or a graph's coordinates; or NULL. */
const char *maze_companion_path(const maze *m);
/* The reader's doubts; NULL past the last. */
const maze_message *maze_warning(const maze *m, size_t index);

/* Searching. A search keeps its memory from one solve to the next, on any maze. */

typedef enum maze_corners { MAZE_CUT_NEVER, MAZE_CUT_ONE, MAZE_CUT_BOTH } maze_corners;
typedef enum maze_outcome { MAZE_UNSOLVED, MAZE_SOLVED, MAZE_NO_PATH, MAZE_PARTIAL } maze_outcome;

maze_search *maze_search_new(void);
void maze_search_free(maze_search *search);
const maze_message *maze_search_error(const maze_search *search);

maze_status maze_search_set_solver(maze_search *search, const char *name);
maze_status maze_search_set_heuristic(maze_search *search, const char *name);
/* 4 or 8, or with floors 6 or 26. The default, 0, is the fewer, and is all that a graph allows. */
maze_status maze_search_set_moves(maze_search *search, int moves);
maze_status maze_search_set_corners(maze_search *search, maze_corners corners);
/* The cost of a quarter turn, and the way that the start faces: "N", "E", "S", "W", or NULL for any. */
maze_status maze_search_set_turn_cost(maze_search *search, double cost);
maze_status maze_search_set_facing(maze_search *search, const char *way);
/* If no goal can be reached, the outcome is MAZE_PARTIAL: a path to the cell nearest to one. */
void maze_search_set_nearest(maze_search *search, bool nearest);
/* The path becomes waypoints joined by straight lines, and its steps count those lines. */
void maze_search_set_smooth(maze_search *search, bool smooth);
/* Whether ping may take its short cuts, which change no cost. By default it may, unless it was asked for by
 * name on a maze of up to 65,536 cells and the search has no guide. False means never. */
void maze_search_set_short_cuts(maze_search *search, bool allowed);

/* "No path" is an outcome, not a failure. The maze must outlive any use of the result. */
maze_status maze_solve(maze_search *search, const maze *m);
maze_status maze_solve_between(maze_search *search, const maze *m, maze_point start, const maze_point *goals,
                               size_t goal_count);

/* With each end as text, in the form that the maze's points are written in. */
maze_status maze_solve_named(maze_search *search, const maze *m, const char *start, const char *goal);

/* The result of the last solve: MAZE_UNSOLVED if it failed or there has been none. */
maze_outcome maze_search_outcome(const maze_search *search);
double maze_search_cost(const maze_search *search);
size_t maze_search_steps(const maze_search *search);
bool maze_search_is_optimal(const maze_search *search);
uint64_t maze_search_expanded(const maze_search *search);
/* Copies up to `capacity` points of the path, start first, and returns how many the path has. */
size_t maze_search_path(const maze_search *search, maze_point *points, size_t capacity);
/* How far a partial path ends from its goal, in a straight line. */
double maze_search_gap(const maze_search *search);
/* The required symbols that cannot be reached; NULL past the last. Each lasts until the next call. */
const maze_message *maze_search_stranded(maze_search *search, size_t index);

/* Many solves on one maze. A guide holds what can be worked out in advance; it makes "auto" faster, and never
 * changes a cost. The maze must outlive it. Threads may share one, except while it is being prepared. */

maze_guide *maze_guide_new(const maze *m);
void maze_guide_free(maze_guide *guide);
/* NULL for none. A guide is ignored if it is for another maze, or was prepared for other rules. */
void maze_search_set_guide(maze_search *search, const maze_guide *guide);
/* Prepares for the search's rules, as far as will pay over that many more solves like those that the search
 * has made with this guide; fully if it has made none. It may be called again. A failure is the search's
 * error. */
maze_status maze_guide_prepare(maze_guide *guide, maze_search *search, uint64_t solves);
/* Solves one of the caller's queries, numbered from 0, with that search. */
typedef maze_status maze_query(void *context, maze_search *search, size_t index);
/* Prepares for `count` known queries, as far as a trial of a few of them shows will pay. It sets the search's
 * guide. A trial that fails with MAZE_BAD_OPTION ends it, as no query could succeed; other failed trials are
 * passed over. After MAZE_NO_MEMORY or MAZE_OVER_LIMIT, the queries can still be solved, unprepared. */
maze_status maze_guide_prepare_for(maze_guide *guide, maze_search *search, size_t count, maze_query *solve,
                                   void *context);
/* For queries whose number is unknown: call this before each. It assumes that as many are still to come as
 * the search has solved with this guide. */
maze_status maze_guide_prepare_as_needed(maze_guide *guide, maze_search *search);

/* Scenarios of the Moving AI benchmarks: queries with their published costs. */

/* Only the library makes these, so later releases may add members at the end. */
typedef struct maze_scenario_row {
    size_t line;     /* in the scenario, from 1 */
    const char *map; /* as the scenario names it; neighbouring rows for one map share the pointer */
    maze_point size; /* of the map; all 0 in a scenario of voxels, which states none */
    maze_point start, goal;
    double cost;      /* 0 between different cells means that there is no path */
    double tolerance; /* how far an exact cost may be from it, given the digits that were published */
} maze_scenario_row;

/* Reads a scenario of at least one row. None of the reader's options applies; it only holds the error. On
 * success *result is the caller's to free, and on failure it is NULL: MAZE_BAD_INPUT, MAZE_OVER_LIMIT for a
 * line of more than 4096 bytes, MAZE_IO_FAILED or MAZE_NO_MEMORY. A scenario never changes, so threads may
 * share it. */
maze_status maze_read_scenario(maze_reader *reader, maze_source *source, void *context,
                               maze_scenario **result);
void maze_scenario_free(maze_scenario *scenario);
/* A row, which lasts as long as the scenario; NULL past the last. */
const maze_scenario_row *maze_scenario_at(const maze_scenario *scenario, size_t index);
/* Whether the search's last result is the one that the row publishes. */
bool maze_scenario_agrees(const maze_scenario_row *row, const maze_search *search);

/* Watching. A watched search takes no short cuts. Ignore events that you do not know. */

typedef enum maze_event {
    MAZE_EVENT_FRONTIER,           /* the cell waits to be explored */
    MAZE_EVENT_EXPLORED,           /* value: the cost of reaching it from the start */
    MAZE_EVENT_EXPLORED_FROM_GOAL, /* value: the cost from it to the goal */
    MAZE_EVENT_MIDPOINT            /* ping split a piece of the path here; value: the depth, from 0 */
} maze_event;

typedef void maze_observer(void *context, maze_event event, maze_point at, double value);

/* NULL stops watching. */
void maze_search_set_observer(maze_search *search, maze_observer *observer, void *context);

/* Writing. */

maze_writer *maze_writer_new(void);
void maze_writer_free(maze_writer *writer);
const maze_message *maze_writer_error(const maze_writer *writer);

maze_status maze_writer_set_format(maze_writer *writer, const char *name);
void maze_writer_set_color(maze_writer *writer, bool color);
/* The maze's name, for formats that show it. With `labelled`, every format says which maze it is about. */
maze_status maze_writer_set_name(maze_writer *writer, const char *name, bool labelled);
/* For many results on one maze: each line format gives exactly one line a result, even for a failure. */
void maze_writer_set_queries(maze_writer *writer, bool queries);
/* The time to report with the next results; a negative time reports none. */
void maze_writer_set_seconds(maze_writer *writer, double seconds);

/* Adds what the search touched to the maze format and to still pictures. */
void maze_writer_set_explored(maze_writer *writer, bool explored);
/* Colours a picture by the cost from the start instead. */
void maze_writer_set_heatmap(maze_writer *writer, bool heatmap);
/* Writes facts about the maze instead of its path: as JSON in that format, and otherwise as text. */
void maze_writer_set_analysis(maze_writer *writer, bool analysis);
/* Pixels a cell; 0 chooses. */
maze_status maze_writer_set_scale(maze_writer *writer, int32_t pixels);
maze_status maze_writer_set_fps(maze_writer *writer, double fps);
/* Unless `pause` is NULL, each write plays the search in a terminal of that size instead. After each frame it
 * calls `pause` with the sink's context, to flush and to wait. */
typedef void maze_pause(void *context, double seconds);
void maze_writer_set_animation(maze_writer *writer, maze_pause *pause, int32_t columns, int32_t rows);

/* False if the format shows this maze alone. The search may then be NULL, or unsolved to give the moves. */
bool maze_writer_needs_path(const maze_writer *writer, const maze *m);
/* To show the search itself, a writer runs a copy of it again under watch. */
maze_status maze_write(maze_writer *writer, const maze *m, const maze_search *search, maze_sink *sink,
                       void *context);
/* A table, JSON or panels, as the format says. `seconds` has a time for each search, or is NULL. */
maze_status maze_write_comparison(maze_writer *writer, const maze *m, const maze_search *const *searches,
                                  const double *seconds, size_t count, maze_sink *sink, void *context);
/* Records a failure in the formats that have a record a maze; the others write nothing. */
maze_status maze_write_failure(maze_writer *writer, const maze_message *failure, maze_sink *sink,
                               void *context);
/* Writes text with backslash escapes for control characters and stray bytes, so that it is safe to show. */
bool maze_write_escaped(const char *text, maze_sink *sink, void *context);

/* Generating. The same options give the same maze on every platform. */

maze_generator *maze_generator_new(void);
void maze_generator_free(maze_generator *generator);
const maze_message *maze_generator_error(const maze_generator *generator);

maze_status maze_generator_set_algorithm(maze_generator *generator, const char *name);
void maze_generator_set_seed(maze_generator *generator, uint64_t seed);
/* The share of dead ends to open, which makes loops. */
maze_status maze_generator_set_braid(maze_generator *generator, unsigned percent);
/* The share of walls, for the "random" algorithm. */
maze_status maze_generator_set_density(maze_generator *generator, unsigned percent);

/* Writes a maze of that many characters, in # . S and E. */
maze_status maze_generate(maze_generator *generator, int32_t width, int32_t height, maze_sink *sink,
                          void *context);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
