/* mazesolve: read a maze, find its cheapest path, and write the result.
 *
 *     maze_reader  bytes -> maze
 *     maze_search  maze -> path
 *     maze_writer  maze and path -> bytes
 *
 * Part 1 has all that a game or a script needs: reading, editing, searching, measuring, guides for many
 * solves, writing and generating. Part 2 is for front ends: the lists of names and their traits, checks on
 * files, the writer's presentation, watching a search, and benchmark scenarios.
 *
 * These rules hold for every function, unless its own comment says otherwise.
 *
 * Arguments. No pointer may be NULL, except a callback's context. Strings are UTF-8 and are copied. A
 * callback and its context are not copied, and must last for as long as the handle may call them.
 *
 * Handles. A function named _new returns a handle with the default options, or NULL if memory runs out. The
 * caller frees it with the function named _free, which accepts NULL. Threads may share a maze while none
 * edits it. Every other handle belongs to one thread at a time. The library never prints or exits.
 *
 * Failure. A call that fails returns a status other than MAZE_OK, puts a message in its handle, and leaves
 * the handle usable. The function named _error gives that message, which lasts as long as the handle and is
 * overwritten by the next failure. A setter that fails changes nothing. It gives MAZE_BAD_OPTION for a value
 * outside what its comment allows, such as a name that is not listed or an empty string, and MAZE_NO_MEMORY
 * if it cannot copy a string. An option holds until it is set again. */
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

#define MAZE_VERSION "2.0.0"

/* ========================================================================================================
 * Part 1: what a game or a script needs.
 * ======================================================================================================== */

typedef struct maze maze;
typedef struct maze_reader maze_reader;
typedef struct maze_search maze_search;
typedef struct maze_guide maze_guide;
typedef struct maze_writer maze_writer;
typedef struct maze_generator maze_generator;
typedef struct maze_message maze_message;

/* Column, row and floor, from 0 at the top left. In a graph, x numbers the nodes from 0. */
typedef struct maze_point {
    int32_t x, y, z;
} maze_point;

typedef enum maze_status {
    MAZE_OK,
    MAZE_BAD_INPUT,  /* the input, or an end, is at fault */
    MAZE_BAD_OPTION, /* an argument is out of range, or the options do not suit each other or the maze */
    MAZE_OVER_LIMIT, /* something is larger than a documented limit */
    MAZE_NO_MEMORY,
    MAZE_IO_FAILED /* a file could not be opened, or a source or a sink failed */
} maze_status;

/* Errors and warnings. */

/* The cause, without a file name or a place. It lasts as long as the message, and may quote the input, so
 * show it with maze_write_escaped. */
const char *maze_message_text(const maze_message *message);
/* The place in the input, counted from 1. Each is 0 if the message has none. */
size_t maze_message_line(const maze_message *message);
size_t maze_message_column(const maze_message *message);

/* Streams. */

/* Stores up to `capacity` bytes. Returns how many, 0 at the end, or -1 on failure. */
typedef ptrdiff_t maze_source(void *context, void *buffer, size_t capacity);
/* Returns whether it took all the bytes, which last only for the call. */
typedef bool maze_sink(void *context, const void *bytes, size_t size);

/* A source and a sink whose context is a FILE *. They neither flush it nor close it. */
ptrdiff_t maze_file_source(void *file, void *buffer, size_t capacity);
bool maze_file_sink(void *file, const void *bytes, size_t size);

/* Reading. Whatever is not set is inferred. An option that does not suit the dialect of an input makes that
 * read fail with MAZE_BAD_OPTION. */

maze_reader *maze_reader_new(void);
void maze_reader_free(maze_reader *reader);
const maze_message *maze_reader_error(const maze_reader *reader);

/* A name from MAZE_DIALECTS, such as "tiles" or "edges"; the default is "auto". */
maze_status maze_reader_set_dialect(maze_reader *reader, const char *name);
/* The symbols that are wall, and those that are floor. Each call replaces the one before. */
maze_status maze_reader_set_walls(maze_reader *reader, const char *symbols);
maze_status maze_reader_set_open(maze_reader *reader, const char *symbols);
/* Makes one symbol floor that costs from 1e-100 to 1e100 to enter. Call it for each such symbol. */
maze_status maze_reader_set_cost(maze_reader *reader, const char *symbol, double cost);
/* An end is a point, "X,Y" or "X,Y,Z", the symbol that marks it, the name of a graph's node, a rough place on
 * a grid such as "top-left" or "20%,90%", or in a picture a mark's colour or "centre". It overrules the
 * input's own, and is looked for when a maze is read. Of several goals, the cheapest to reach wins. */
maze_status maze_reader_set_start(maze_reader *reader, const char *end);
maze_status maze_reader_add_goal(maze_reader *reader, const char *end);
/* At least 1; the default is 2^31. Reading a larger maze fails with MAZE_OVER_LIMIT. */
maze_status maze_reader_set_max_cells(maze_reader *reader, uint64_t cells);
/* In a picture, a pixel darker than this is wall, and no other. It runs from 0, black, to 1, white. By
 * default the walls are told by their contrast with the floor. */
maze_status maze_reader_set_threshold(maze_reader *reader, double lightness);
/* In a picture: whether the walls are the lighter pixels. By default they are only if that makes a better
 * maze. */
void maze_reader_set_inverted(maze_reader *reader, bool inverted);
/* For ROS maps and their images: whether unknown space can be entered. By default it cannot. */
void maze_reader_set_unknown_open(maze_reader *reader, bool open);
/* For ROS maps: whether points in text are in metres, both the ends given to this reader and what is
 * written about its mazes. A maze_point is always a cell. */
void maze_reader_set_world(maze_reader *reader, bool metres);
/* For graphs: whether edges run only one way. By default they run both ways. */
void maze_reader_set_directed(maze_reader *reader, bool directed);
/* For tables, matrices and lists of edges: whether the first row is a header, and whether the first column is
 * an index that labels the rows. Until they are set the content decides, and a read fails if it cannot. */
void maze_reader_set_header(maze_reader *reader, bool has_header);
void maze_reader_set_index(maze_reader *reader, bool has_index);
/* For lists of edges: the columns that hold the two nodes, and the column or attribute that holds the weight.
 * Each is a name, or a number from 1 that does not count an index. With the weight "none", every edge
 * costs 1. */
maze_status maze_reader_set_columns(maze_reader *reader, const char *source, const char *target);
maze_status maze_reader_set_weight(maze_reader *reader, const char *column);
/* For graphs: a file of NAME X Y lines, for A*'s heuristic. Each read opens it anew. */
maze_status maze_reader_set_coordinates(maze_reader *reader, const char *path);
/* These symbols are floor, and maze_solve notes each that the start cannot reach; see
 * maze_search_stranded. */
maze_status maze_reader_set_required(maze_reader *reader, const char *symbols);
/* From 0, the default, to 1e100. A path keeps at least `radius` from the edge of every wall. The unit is a
 * cell, or a metre if the reader takes points in metres. If it does not, reading a ROS map fails for a radius
 * below 1, which looks like metres. */
maze_status maze_reader_set_radius(maze_reader *reader, double radius);
/* From 0, the default, to 1e100. Multiplies a cell's cost by 1 + weight / d, where d is the distance to
 * the nearest wall. */
maze_status maze_reader_set_clearance(maze_reader *reader, double weight);

/* The rules of a puzzle. They become part of the maze, and every search of it follows them. */

/* Another start, in any form that an end takes; its symbol may mark many cells. The cheapest wins. */
maze_status maze_reader_add_start(maze_reader *reader, const char *end);
/* A place to pass, after those that were added before. It is a point, a node or the symbol of one cell. */
maze_status maze_reader_add_via(maze_reader *reader, const char *end);
/* These symbols are floor, and a path visits all their cells, in the cheapest order, before it ends at a
 * goal, if there is one. Reading a maze with more than 20 such cells fails with MAZE_OVER_LIMIT. */
maze_status maze_reader_set_collect(maze_reader *reader, const char *symbols);
/* Whether a to z are keys, and A to Z are doors that only their keys open. With no goal, a path collects
 * every key. S and E are doors only if s and e are in the maze, and @ is the start if there is no other. */
void maze_reader_set_keys(maze_reader *reader, bool keys);
/* Makes one symbol a key, and another a door that only that key opens. Call it for each door. A key may open
 * several doors, but a door has one key, and there may be 26 keys. They are otherwise like those above. */
maze_status maze_reader_add_key(maze_reader *reader, const char *key, const char *door);
/* Each of these symbols is on two cells, which a move that costs 1 joins both ways. */
maze_status maze_reader_set_portals(maze_reader *reader, const char *symbols);
/* Whether ^ > v < are floor that can be left only that way. */
void maze_reader_set_one_way(maze_reader *reader, bool one_way);
/* Whether the left edge is joined to the right, and the top to the bottom. */
void maze_reader_set_wrap(maze_reader *reader, bool x, bool y);

/* Each reads one maze. On success *result is the caller's to free, and depends on neither the reader nor
 * the input; on failure it is NULL, and the status may be any of them. A maze need not have ends. Only
 * maze_read_file can read a ROS map, whose image is found from its path. */
maze_status maze_read(maze_reader *reader, maze_source *source, void *context, maze **result);
maze_status maze_read_file(maze_reader *reader, const char *path, maze **result);
maze_status maze_read_bytes(maze_reader *reader, const void *bytes, size_t size, maze **result);

/* Each makes a maze from a copy of an array, of size.x by size.y cells on each of size.z floors, where 0
 * means one. A cell is the cost of entering it, or 0 for a wall; among costs, INFINITY is a wall too.
 * `stride` is the bytes from one row to the next, and the floors follow each other. The maze has only the
 * ends that the reader was given, as points. The dialect is ignored, and they fail as the calls above do. */
maze_status maze_read_cells(maze_reader *reader, const uint8_t *cells, maze_point size, ptrdiff_t stride,
                            maze **result);
maze_status maze_read_costs(maze_reader *reader, const double *costs, maze_point size, ptrdiff_t stride,
                            maze **result);

void maze_free(maze *m);
/* The width, height and number of floors. For a graph, x is the number of nodes. */
maze_point maze_size(const maze *m);
/* The cost of entering a cell, or 0 for a wall or a point off the grid. */
double maze_cell_cost(const maze *m, maze_point at);
/* Each copies up to `capacity` of the maze's own ends, and returns how many it has. The first start is the
 * main one. `points` may be NULL if `capacity` is 0. */
size_t maze_starts(const maze *m, maze_point *points, size_t capacity);
size_t maze_goals(const maze *m, maze_point *points, size_t capacity);
/* The symbol of a cell that a rule gives a meaning, such as a key or an item. It lasts as long as the maze,
 * and is NULL for any other point. */
const char *maze_cell_symbol(const maze *m, maze_point at);
/* The side of a cell in metres, if the maze was read with maze_reader_set_world; otherwise 0. */
double maze_resolution(const maze *m);
/* The name of a node of a graph, or NULL for any other point. It lasts as long as the maze. */
const char *maze_node_name(const maze *m, maze_point at);
/* The doubts that the reader had, numbered from 0; NULL past the last. They last as long as the maze. */
const maze_message *maze_warning(const maze *m, size_t index);

/* Editing. Nothing else may be using the maze meanwhile. A search's last result can still be read afterwards,
 * but no longer written. A guide is not used again until it has been prepared anew. */

/* Makes a cell floor that costs from 1e-100 to 1e100 to enter, or with 0 or INFINITY a wall. It takes
 * constant time, but for the few edits that make the maze store its costs in a new way. It fails with
 * MAZE_BAD_INPUT for a point off the grid, or a wall on a part of a puzzle; with MAZE_BAD_OPTION for another
 * cost, or if the maze is a graph or was read with a radius or a clearance; or with MAZE_NO_MEMORY. The maze
 * is then as it was. */
maze_status maze_set_cell(maze *m, maze_point at, double cost);
const maze_message *maze_error(const maze *m);

/* Searching. A search holds options and its last result, and reuses its memory from one solve to the next, on
 * any maze. Options that do not suit each other or the maze make the solve fail, not the setter. */

/* How many of the two cells beside a diagonal move may be walls. */
typedef enum maze_corners { MAZE_CUT_NEVER, MAZE_CUT_ONE, MAZE_CUT_BOTH } maze_corners;
typedef enum maze_outcome {
    MAZE_UNSOLVED,
    MAZE_SOLVED,
    MAZE_NO_PATH,
    MAZE_PARTIAL, /* only after maze_search_set_nearest */
    /* There may be a path, but a wall follower found none, or an inexact solver none that is cheap enough. */
    MAZE_GAVE_UP
} maze_outcome;

maze_search *maze_search_new(void);
void maze_search_free(maze_search *search);
const maze_message *maze_search_error(const maze_search *search);

/* A name from MAZE_SOLVERS, such as "astar" or "ping"; the default is "auto". */
maze_status maze_search_set_solver(maze_search *search, const char *name);
/* A name from MAZE_HEURISTICS. Any but the default, "auto", needs a solver with MAZE_TRAIT_HEURISTIC. */
maze_status maze_search_set_heuristic(maze_search *search, const char *name);
/* 4 or 8, or with floors 6 or 26. The default, 0, is the fewer, and is all that a graph allows. */
maze_status maze_search_set_moves(maze_search *search, int moves);
/* The default is MAZE_CUT_NEVER. */
maze_status maze_search_set_corners(maze_search *search, maze_corners corners);
/* The cells that the agent covers: each at least 1, which is the default. Every point then means the agent's
 * top left cell, and a move costs what entering that cell does. Starts and goals where the footprint does not
 * fit are skipped. If no start is left, or no goal and the search is not for the nearest cell, the solve
 * fails with MAZE_BAD_INPUT. Searches with different footprints may share a maze, which can still be edited.
 * It does not suit a graph, a radius, a clearance, required symbols, or any rule of a puzzle but vias and
 * other starts. */
maze_status maze_search_set_footprint(maze_search *search, int32_t width, int32_t height);
/* The cost of a quarter turn: 0, the default, or from 1e-100 to 1e100. The solvers bfs, dfs and greedy,
 * and those that walk, ignore it while searching; their cost includes it, and is not called optimal. */
maze_status maze_search_set_turn_cost(maze_search *search, double cost);
/* The way that the start faces, for the cost of turns: "N", "E", "S", "W", or NULL, the default, for any. */
maze_status maze_search_set_facing(maze_search *search, const char *way);
/* If set and no goal can be reached, the outcome is MAZE_PARTIAL: a path to the reachable cell that is
 * nearest to a goal. A goal may then be in a wall. If the start is closer to a wall than the reader's
 * radius, the path first moves out to where that radius fits. */
void maze_search_set_nearest(maze_search *search, bool nearest);
/* If set, the path becomes waypoints joined by straight lines, and its steps count those lines. */
void maze_search_set_smooth(maze_search *search, bool smooth);
/* From 0 to INFINITY, the default. A dearer path counts as none, and distances stop there. */
maze_status maze_search_set_max_cost(maze_search *search, double cost);
/* Whether a solve also finds every cell that is on some cheapest path; see maze_search_cheapest_cells. */
void maze_search_set_all_paths(maze_search *search, bool all_paths);
/* Whether solvers may take their short cuts, which change no cost. For "auto" those include jump point
 * search and answering from a guide. Until this is called they are allowed, with one exception:
 * ping runs in its plain form if it is asked for by name, the maze has at most 65,536 cells, and the
 * search has no guide. */
void maze_search_set_short_cuts(maze_search *search, bool allowed);

/* Solves between the maze's own ends, and replaces the last result. "No path" is an outcome, not a
 * failure. It fails with MAZE_BAD_INPUT if an end is missing, off the maze or in a wall; with
 * MAZE_BAD_OPTION if the options do not suit; or with MAZE_OVER_LIMIT or MAZE_NO_MEMORY. The maze must
 * outlive any use of the result. */
maze_status maze_solve(maze_search *search, const maze *m);
/* The same, from `start` alone to whichever goal is cheapest to reach. With no goal, and nothing to collect,
 * it gives MAZE_BAD_OPTION. */
maze_status maze_solve_between(maze_search *search, const maze *m, maze_point start, const maze_point *goals,
                               size_t goal_count);

/* The same with each end as text, in the form that the maze's points are written in: "X,Y", "X,Y,Z" or the
 * name of a node. Other text gives MAZE_BAD_INPUT. */
maze_status maze_solve_named(maze_search *search, const maze *m, const char *start, const char *goal);

/* The outcome of the last solve: MAZE_UNSOLVED if it failed or there has been none. */
maze_outcome maze_search_outcome(const maze_search *search);
/* The cost of the path, and its number of moves. They mean nothing unless there is a path. */
double maze_search_cost(const maze_search *search);
size_t maze_search_steps(const maze_search *search);
/* Whether the answer is guaranteed to be the best. */
bool maze_search_is_optimal(const maze_search *search);
/* The name, from MAZE_SOLVERS, of the solver that answered; NULL if the outcome is MAZE_UNSOLVED. */
const char *maze_search_solver(const maze_search *search);
/* How many cells or nodes the solver expanded. Later releases may count them otherwise. */
uint64_t maze_search_expanded(const maze_search *search);
/* Copies up to `capacity` points of the path, start first, and returns how many the path has, or 0 if
 * there is none. `points` may be NULL if `capacity` is 0. */
size_t maze_search_path(const maze_search *search, maze_point *points, size_t capacity);
/* The same for the cells where the path picks up a key or an item or passes a via, in that order. */
size_t maze_search_stops(const maze_search *search, maze_point *points, size_t capacity);
/* The same for the cells that are on some cheapest path, in reading order, if those were asked for. */
size_t maze_search_cheapest_cells(const maze_search *search, maze_point *points, size_t capacity);
/* The same, after maze_solve, for the cells with required symbols that cannot be reached. */
size_t maze_search_stranded_cells(const maze_search *search, maze_point *points, size_t capacity);
/* How far a partial path ends from its goal, in cells and in a straight line; 0 for any other outcome. */
double maze_search_gap(const maze_search *search);

/* Measuring. These go by the search's moves, corners and other rules, and leave its last result alone. They
 * fail with MAZE_BAD_OPTION if those do not suit, or with MAZE_OVER_LIMIT or MAZE_NO_MEMORY. */

/* Stores the cost from the nearest start to every cell, in reading order, or to every node. It is INFINITY
 * for a wall, and where there is no path within the search's greatest cost. `distances` has room for the
 * product of maze_size. If `start_count` is 0, `starts` may be NULL, and the maze's own are used. A start
 * that is missing, off the maze or in a wall gives MAZE_BAD_INPUT, and a maze with keys, items or vias
 * MAZE_BAD_OPTION. */
maze_status maze_distances(maze_search *search, const maze *m, const maze_point *starts, size_t start_count,
                           double *distances);

/* Only the library makes these, so later releases may add members at the end. */
typedef struct maze_analysis {
    uint64_t open;      /* cells */
    uint64_t reachable; /* from the start; 0 if there is none */
    uint64_t regions, dead_ends, junctions, loops;
    uint64_t shortest_paths; /* to the nearest goals; UINT64_MAX means at least that many */
    bool is_perfect;         /* there is just one way between any two cells */
} maze_analysis;

/* Finds the facts about a grid, between the maze's own ends, or those given to the search's last solve if
 * that was of this maze and there has been no edit since. A turn cost, a greatest cost, all paths and the
 * rules of a puzzle do not suit it. *result is NULL on failure, and otherwise lasts until the search's next
 * analysis. */
maze_status maze_analyze(maze_search *search, const maze *m, const maze_analysis **result);

/* Many solves on one maze. A guide holds what can be worked out in advance; it makes "auto" faster, and never
 * changes a cost. The maze must outlive it. Threads may share one, except while it is being prepared. */

/* A new guide is unprepared, and costs next to nothing. */
maze_guide *maze_guide_new(const maze *m);
void maze_guide_free(maze_guide *guide);
/* `guide` may be NULL, the default. It is not copied, so it must last until another is set or the search
 * stops solving. A guide is ignored if it is for another maze, or was prepared for other moves, corners or
 * footprint, or before an edit. */
void maze_search_set_guide(maze_search *search, const maze_guide *guide);
/* Prepares the guide for the search's options, doing only as much work as `solves` more solves would
 * repay. It judges the cost of a solve by those that the search has made with this guide. If there have
 * been none, it prepares as for very many queries between cells from all over the maze, unless `solves` is 0.
 * It may be called again. After an edit it counts only the solves since that edit, and may do nothing at all.
 * On failure the message is in the search, and the guide is unprepared but still safe to use: MAZE_BAD_OPTION
 * if the options do not suit the maze, MAZE_OVER_LIMIT or MAZE_NO_MEMORY. */
maze_status maze_guide_prepare(maze_guide *guide, maze_search *search, uint64_t solves);
/* Solves one of the caller's queries, numbered from 0, with that search, and returns the status of the
 * solve. */
typedef maze_status maze_query(void *context, maze_search *search, size_t index);
/* Prepares for `count` known queries. It solves a few of them as a trial, to judge how much preparation
 * will pay, and it sets the search's guide. If a trial fails with MAZE_BAD_OPTION, so does this call,
 * since no query could succeed; other failed trials are passed over. After MAZE_NO_MEMORY or
 * MAZE_OVER_LIMIT, the queries can still be solved, unprepared. */
maze_status maze_guide_prepare_for(maze_guide *guide, maze_search *search, size_t count, maze_query *solve,
                                   void *context);
/* For queries whose number is unknown: set the search's guide, and call this before each. It assumes that
 * as many are still to come as the search has solved with this guide. It fails as maze_guide_prepare does. */
maze_status maze_guide_prepare_as_needed(maze_guide *guide, maze_search *search);

/* Writing. */

maze_writer *maze_writer_new(void);
void maze_writer_free(maze_writer *writer);
const maze_message *maze_writer_error(const maze_writer *writer);

/* A name from MAZE_FORMATS, such as "json" or "png"; the default is "maze". */
maze_status maze_writer_set_format(maze_writer *writer, const char *name);
/* Writes the search's last result on that maze. The search does not change; to show it at work, the writer
 * runs a copy again. A format that shows no path needs no result; see maze_writer_needs_path. The call
 * fails with MAZE_BAD_OPTION if a result is needed and the search has none for this maze, or if the format
 * does not suit the maze or the options; with MAZE_BAD_INPUT if the format needs an end that the maze
 * lacks; with MAZE_OVER_LIMIT for too large a picture; or with MAZE_NO_MEMORY or MAZE_IO_FAILED. Part of
 * the output may have been written by then. */
maze_status maze_write(maze_writer *writer, const maze *m, const maze_search *search, maze_sink *sink,
                       void *context);
/* Writes text with backslash escapes for control characters and stray bytes, so that it is safe to show.
 * Returns false if the sink failed. */
bool maze_write_escaped(const char *text, maze_sink *sink, void *context);

/* Generating. The same options give the same maze on every platform. */

maze_generator *maze_generator_new(void);
void maze_generator_free(maze_generator *generator);
const maze_message *maze_generator_error(const maze_generator *generator);

/* A name from MAZE_GENERATORS; the default is "backtracker". */
maze_status maze_generator_set_algorithm(maze_generator *generator, const char *name);
/* Any number; the default is 0. */
void maze_generator_set_seed(maze_generator *generator, uint64_t seed);
/* The share of dead ends to open, which makes loops: from 0, the default, to 100. */
maze_status maze_generator_set_braid(maze_generator *generator, unsigned percent);
/* The share of walls for the "random" algorithm: from 0 to 100, and 25 by default. */
maze_status maze_generator_set_density(maze_generator *generator, unsigned percent);

/* Writes a maze of that many characters, in # . S and E. It fails with MAZE_BAD_OPTION for a size below 5x3
 * or 3x5, or with MAZE_OVER_LIMIT, MAZE_NO_MEMORY or MAZE_IO_FAILED. */
maze_status maze_generate(maze_generator *generator, int32_t width, int32_t height, maze_sink *sink,
                          void *context);

/* ========================================================================================================
 * Part 2: for front ends, which show mazes to people and take their options, as the mazesolve program does.
 * ======================================================================================================== */

/* Lists: the names that the setters accept. Entries are numbered from 0, and their strings last for ever. */

typedef enum maze_list {
    MAZE_DIALECTS,
    MAZE_SOLVERS,
    MAZE_HEURISTICS,
    MAZE_FORMATS,
    MAZE_GENERATORS
} maze_list;

/* The name of an entry, and a line about it. Both return NULL past the last entry. */
const char *maze_list_name(maze_list list, size_t index);
const char *maze_list_summary(maze_list list, size_t index);
/* Sets *index to the entry with that name, as the setters find it: in either case, or by an alias such as
 * "a*". Returns false, and leaves *index alone, if there is none. */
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
    MAZE_TRAIT_PATH,       /* a format that shows the outcome of a search */
    MAZE_TRAIT_WAYPOINTS,  /* a format that can show a smoothed path */
    MAZE_TRAIT_EXPLORED,   /* a format that can show the cells that a search explored */
    MAZE_TRAIT_COMPARISON, /* a format that can compare several searches */
    MAZE_TRAIT_ANALYSIS,   /* a format that can hold the facts of an analysis */
    MAZE_TRAIT_QUERIES,    /* a format that can hold the answers to many queries */
    MAZE_TRAIT_TURN_COSTS, /* a format whose costs include those of turns */
    MAZE_TRAIT_CELL_COSTS, /* a format whose costs include any cost of a cell, such as that of clearance */
    MAZE_TRAIT_PICTURE,    /* a format that is a picture, and takes a scale and a heat map */
    MAZE_TRAIT_ANIMATED,   /* a format that takes a number of frames a second */
    MAZE_TRAIT_BINARY,     /* a format that is not text */
    MAZE_TRAIT_NAMES_FILE, /* a dialect whose text names another file to read */
    MAZE_TRAIT_ALL_PATHS,  /* a format that can show every cheapest path */
    MAZE_TRAIT_TEACHING,   /* a solver that is there to be watched, and is compared only when it is named */
    MAZE_TRAIT_UNSOLVED    /* a format that can draw a maze without solving it */
} maze_trait;

/* Whether an entry has the trait; false past the last entry. */
bool maze_list_has(maze_list list, size_t index, maze_trait trait);

/* Taking a user's input, and explaining what became of it. */

/* A check is given the path of each file that an input names, such as a ROS map's image, before that file
 * is opened and even if the map's other settings are faulty. The path lasts only for the call. It returns
 * NULL to allow the file, or else a reason, and the read then fails with MAZE_BAD_INPUT. If the dialect is
 * set, the check is first shown whatever the raw bytes seem to name, so it may see a path twice. */
typedef const char *maze_file_check(void *context, const char *path);
/* `check` may be NULL, the default, which allows any file. */
void maze_reader_set_file_check(maze_reader *reader, maze_file_check *check, void *context);

/* How the input was understood and why, as lines of text that last as long as the maze. */
const char *maze_explanation(const maze *m);
/* Whether the maze was read from a picture or a robot's map, so that each cell is a pixel. */
bool maze_is_picture(const maze *m);
/* Does what maze_set_cell does, with the point as text, in a form that maze_solve_named takes. */
maze_status maze_set_cell_named(maze *m, const char *at, double cost);
/* After maze_solve, a message for each required symbol that cannot be reached, numbered from 0; NULL past
 * the last. Each lasts until the next call. */
const maze_message *maze_search_stranded(maze_search *search, size_t index);

/* How a writer presents its results. */

/* Whether a drawing in text has a terminal's colour codes. Like the other switches, it is off by default. */
void maze_writer_set_color(maze_writer *writer, bool color);
/* The maze's name, for formats that show it; it may be empty. With `labelled`, text says which maze it is
 * about, at the start of each line or in a heading. At the start of a line, a name that a spreadsheet would
 * take for a formula, or that begins with a quote, gets "./" in front. */
maze_status maze_writer_set_name(maze_writer *writer, const char *name, bool labelled);
/* Adds a doubt of the caller's own, cut to 399 bytes, to the `warnings` of every result in JSON. */
maze_status maze_writer_add_warning(maze_writer *writer, const char *text);
/* For many results on one maze: each line format gives exactly one line a result, even for a failure. */
void maze_writer_set_queries(maze_writer *writer, bool queries);
/* The time to report with the next results. A negative time, the default, reports none. */
void maze_writer_set_seconds(maze_writer *writer, double seconds);

/* Adds what the search touched to the maze format and to still pictures. */
void maze_writer_set_explored(maze_writer *writer, bool explored);
/* Colours a picture of one search by the cost from the start. */
void maze_writer_set_heatmap(maze_writer *writer, bool heatmap);
/* Draws the maze and its ends, but no path, in a format with MAZE_TRAIT_UNSOLVED. It needs no search. A PNG
 * or an SVG gets a margin for printing, unless the maze was read from a picture. */
void maze_writer_set_unsolved(maze_writer *writer, bool unsolved);
/* Writes facts about the maze instead of its path: as JSON or a table's row in those formats, and otherwise
 * as lines of text. */
void maze_writer_set_analysis(maze_writer *writer, bool analysis);
/* Set this before writing the header or a failure of a table of comparisons, so that they have its columns.
 */
void maze_writer_set_comparison(maze_writer *writer, bool comparison);
/* Pixels a cell in a picture, up to 1000. The default, 0, chooses by the size of the maze. */
maze_status maze_writer_set_scale(maze_writer *writer, int32_t pixels);
/* Frames a second in an animation, from 0.1 to 1000; the default is 20. */
maze_status maze_writer_set_fps(maze_writer *writer, double fps);
/* A pause is called after each frame, with the sink's context, to flush and to wait that long. */
typedef void maze_pause(void *context, double seconds);
/* Unless `pause` is NULL, the default, each write plays the search in a terminal of that size instead. The
 * preview format fits that size too; the default is 80 by 24. */
void maze_writer_set_animation(maze_writer *writer, maze_pause *pause, int32_t columns, int32_t rows);

/* What a viewer may ask of an animation. Later releases may add cues. */
typedef enum maze_cue {
    MAZE_CUE_BACK,    /* show the frame before */
    MAZE_CUE_END,     /* show the last frame, and finish */
    MAZE_CUE_REDRAW,  /* draw the frame anew from the cursor down, at the size that was last set */
    MAZE_CUE_ZOOM_IN, /* if the maze is scaled down; the animation then stays on its last frame until it is
                         ended */
    MAZE_CUE_ZOOM_OUT,
    MAZE_CUE_UP, /* these four move a view that is zoomed in */
    MAZE_CUE_RIGHT,
    MAZE_CUE_DOWN,
    MAZE_CUE_LEFT
} maze_cue;

/* A pause may call this, and maze_writer_set_animation, where a NULL pause ends the animation. Returns
 * whether the cue applies. If one does, the animation shows its effect when the pause returns, instead of
 * going on to the next frame. */
bool maze_writer_cue(maze_writer *writer, maze_cue cue);

/* Whether maze_write needs a search that has solved this maze. If not, the search may be NULL, or unsolved
 * and there only to give the moves. */
bool maze_writer_needs_path(const maze_writer *writer, const maze *m);
/* Writes the results of 1 to 64 searches on one maze as a table, JSON or panels, in a format with
 * MAZE_TRAIT_COMPARISON. `seconds` has a time for each search, or is NULL. It fails as maze_write does. */
maze_status maze_write_comparison(maze_writer *writer, const maze *m, const maze_search *const *searches,
                                  const double *seconds, size_t count, maze_sink *sink, void *context);
/* Writes the names of the columns, if the format is a table that has a header; otherwise it writes nothing.
 * Call it once, after setting the options and before the first result. It fails only with MAZE_IO_FAILED. */
maze_status maze_write_header(maze_writer *writer, maze_sink *sink, void *context);
/* Writes a failure in place of a result, if the format has a way to; otherwise it writes nothing. It fails
 * only with MAZE_IO_FAILED. */
maze_status maze_write_failure(maze_writer *writer, const maze_message *failure, maze_sink *sink,
                               void *context);

/* Watching. A watched search takes no short cuts. Later releases may add events, so ignore any that you do
 * not know. */

typedef enum maze_event {
    MAZE_EVENT_FRONTIER,           /* the cell waits to be explored */
    MAZE_EVENT_EXPLORED,           /* value: the cost of reaching it from the start */
    MAZE_EVENT_EXPLORED_FROM_GOAL, /* value: the cost from it to the goal */
    MAZE_EVENT_MIDPOINT,           /* ping split a piece of the path here; value: the depth, from 0 */
    MAZE_EVENT_WALKED,             /* a solver that walks stands here; value: the steps so far */
    MAZE_EVENT_ABANDONED, /* a walker has left the cell off its path, or a dead end was filled here */
    /* Ping explored the cell while solving a piece of the path. The value is the cost from an end of that
       piece. */
    MAZE_EVENT_EXPLORED_IN_PIECE
} maze_event;

/* An observer is called during a solve, on the same thread, and must not use the search. */
typedef void maze_observer(void *context, maze_event event, maze_point at, double value);

/* `observer` may be NULL, the default, which stops watching. */
void maze_search_set_observer(maze_search *search, maze_observer *observer, void *context);

/* Scenarios of the Moving AI benchmarks: queries with their published costs. */

typedef struct maze_scenario maze_scenario;

/* Only the library makes these, so later releases may add members at the end. */
typedef struct maze_scenario_row {
    size_t line;     /* in the scenario, from 1 */
    const char *map; /* as the scenario names it; neighbouring rows for one map share the pointer */
    /* The size of the map. It is all 0 in a scenario of voxels, and 0,0,1 in version 0, which states none. */
    maze_point size;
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

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
