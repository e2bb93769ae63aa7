/* The contract between the writer and its formats. A format is a function from a report to bytes, with a
 * descriptor that says what it can show. writer.c checks each request and calls the format. The formats that
 * write text are in text/, and those that draw are in draw/. */
#ifndef WRITE_FORMAT_H
#define WRITE_FORMAT_H

#include "base/choice.h"
#include "maze/maze.h"
#include "model/problem.h"
#include "write/out.h"

/* What is to be written: a maze with one search, or with several to compare. A format cannot see into a
 * search, and can only pass it to the engine to ask for a record, distances and the like. */
struct report {
    const maze *maze;
    const struct result *result; /* of the first search; NULL if it has none that the format should show */
    const maze_search *const *searches;
    const double *seconds; /* for each search of a comparison, or NULL */
    size_t count;          /* of searches */
    bool is_comparison;
};

/* What a comparison calls one of its searches, such as "bfs", "astar:zero" or "ping+cuts". */
struct search_label {
    char text[32];
};

/* A search is called by its solver, and by its heuristic too if another search has the same solver. */
struct search_label label_search(const struct report *report, size_t index, bool shows_short_cuts);

/* Writes a report to writer->out. Returns false only after setting the writer's error. A format need not
 * check whether the sink has failed, because its caller does. */
typedef bool format_function(maze_writer *writer, const struct report *report);

struct format {
    struct choice choice;
    format_function *write;
    bool needs_grid;

    /* The rest are optional. */
    format_function *write_comparison; /* needed if it has the trait COMPARISON */
    format_function *write_analysis;   /* NULL to write an analysis as plain text */
    void (*write_header)(maze_writer *writer);
    /* Writes what takes the place of an answer when a maze or a query has failed. */
    void (*write_failure)(maze_writer *writer, const maze_message *failure);
    bool marks_path_in_graph; /* the format lacks the trait PATH, but shows the path of a graph with ends */
    bool shows_faults; /* the format is still written if a goal is in a wall or the walls are in doubt */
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
    ROW(count)                                                                                               \
    ROW(json)                                                                                                \
    ROW(midpoints)                                                                                           \
    ROW(tiles)                                                                                               \
    ROW(distances)                                                                                           \
    ROW(csv)                                                                                                 \
    ROW(npy)                                                                                                 \
    ROW(edges)                                                                                               \
    ROW(dot)                                                                                                 \
    ROW(preview)                                                                                             \
    ROW(png)                                                                                                 \
    ROW(svg)                                                                                                 \
    ROW(gif)                                                                                                 \
    ROW(reading)

#define DECLARE_FORMAT(name) extern const struct format name##_format;
EACH_FORMAT(DECLARE_FORMAT)

choice_table format_choice;

/* ---- The writer ---- */

/* The options that the formats consult, and the place where their bytes go. */
struct maze_writer {
    struct pool pool;
    struct pool scratch; /* emptied after each write */
    maze_message error;

    const struct format *format;
    bool color;
    bool labelled;               /* the output names its maze, as it must when there are several */
    bool queries;                /* each result answers a query, and so must take exactly one line */
    LIST(char) name;             /* of the maze */
    LIST(maze_message) warnings; /* the caller's own, which are written before each maze's */
    double seconds;              /* how long the search took; negative to leave the time out */
    bool shows_explored, shows_heat, is_unsolved, analyses, compares;
    int32_t scale; /* pixels along the side of a cell; 0 to choose by the size of the maze */
    double fps;
    maze_pause *pause; /* if not NULL, the search is played in a terminal instead of written in the format */
    struct player *player; /* the animation that is in a pause, or NULL */
    int32_t screen_columns, screen_rows;

    struct out out;
};

static inline const char *writer_name(const maze_writer *writer) {
    return writer->name.count ? writer->name.items : "-";
}

/* Two ways to write a report that belong to no one format. An animation calls the writer's pause function
 * after each frame. */
format_function write_analysis_text, play_in_terminal;

#endif
