/* What a format is: a function from a report to bytes, and one descriptor. */
#ifndef WRITE_FORMAT_H
#define WRITE_FORMAT_H

#include "base/choice.h"
#include "maze/maze.h"
#include "model/problem.h"

/* What is to be written: a maze with one search, or with several to compare. A search is opaque here, and is
 * only for asking the engine for a record, distances and the like. */
struct report {
    const maze *maze;
    const struct result *result; /* of the first search; NULL if it has none that the format should show */
    const maze_search *const *searches;
    const double *seconds; /* for each search of a comparison, or NULL */
    size_t count;          /* of searches */
    bool is_comparison;
};

/* Writes to writer->out. It returns false only if it has set the writer's error. It need not check whether
 * the sink has failed, because its caller does. */
typedef bool format_function(maze_writer *writer, const struct report *report);

struct format {
    struct choice choice;
    format_function *write;
    bool needs_grid;

    /* The rest are optional. */
    format_function *write_comparison; /* needed if it has the trait COMPARISON */
    format_function *write_analysis;   /* NULL to write an analysis as plain text */
    /* Writes what stands in the output for a maze or a query that failed. */
    void (*write_failure)(maze_writer *writer, const maze_message *failure);
    bool marks_path_in_graph; /* it lacks the trait PATH, but shows one if the maze is a graph with ends */
    bool shows_faults;        /* so a goal in a wall, or a doubt about the walls, is no reason to refuse it */
};

/* The traits of a format that gives a search's outcome. */
#define PATH_TRAITS (TRAIT(PATH) | TRAIT(TURN_COSTS) | TRAIT(CELL_COSTS))
#define PICTURE_TRAITS                                                                                       \
    (PATH_TRAITS | TRAIT(ALL_PATHS) | TRAIT(WAYPOINTS) | TRAIT(EXPLORED) | TRAIT(COMPARISON) | TRAIT(PICTURE))

/* To add a format, add its row here. Each defines NAME_format. */
#define EACH_FORMAT(ROW)                                                                                     \
    ROW(drawing)                                                                                             \
    ROW(summary)                                                                                             \
    ROW(path)                                                                                                \
    ROW(moves)                                                                                               \
    ROW(cost)                                                                                                \
    ROW(json)                                                                                                \
    ROW(midpoints)                                                                                           \
    ROW(tiles)                                                                                               \
    ROW(distances)                                                                                           \
    ROW(edges)                                                                                               \
    ROW(dot)                                                                                                 \
    ROW(png)                                                                                                 \
    ROW(svg)                                                                                                 \
    ROW(gif)                                                                                                 \
    ROW(reading)

#define DECLARE_FORMAT(name) extern const struct format name##_format;
EACH_FORMAT(DECLARE_FORMAT)

choice_table format_choice;

#endif
