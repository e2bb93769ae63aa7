/* A format turns a maze, and usually the result of a search, into bytes. */
#ifndef WRITE_WRITER_H
#define WRITE_WRITER_H

#include "base/choice.h"
#include "model/search.h"
#include "write/out.h"

struct midpoint {
    maze_point at;
    uint32_t depth, order;
};

/* What is to be written: one search, or several to compare. */
struct results {
    const maze *maze;
    const maze_search *const *searches;
    const double *seconds;
    size_t count;
    bool is_comparison;
};

struct maze_writer {
    struct pool pool;
    struct pool scratch; /* emptied after each write */
    maze_message error;

    size_t format;
    bool color, labelled, queries;
    LIST(char) name;
    double seconds;
    bool shows_explored, shows_heat, analyses;
    int32_t scale; /* 0 to choose one */
    double fps;
    maze_pause *pause; /* if not NULL, it plays in a terminal */
    int32_t screen_columns, screen_rows;

    LIST(struct { maze_search *search; }) replays;
    LIST(struct midpoint) midpoints;
    bool missed_events; /* memory ran out while watching */

    struct out out;
};

/* False only if it has set the writer's error; a failed write is noticed afterwards. */
typedef bool format_function(maze_writer *writer, const maze *m, const maze_search *search);

format_function write_drawing, write_tiles, write_summary, write_path, write_moves, write_cost,
    write_midpoints, write_json, write_edges, write_dot, write_distances, write_analysis_text,
    write_analysis_json;

typedef bool results_function(maze_writer *writer, const struct results *results);

results_function write_png, write_svg, write_gif, play_in_terminal, write_comparison_table,
    write_comparison_json;

/* The search run again, by another solver if one is named; NULL on failure. It lasts until the write ends. */
const maze_search *replay(maze_writer *writer, const maze_search *search, const char *solver,
                          maze_observer *observer, void *context);
/* The same for a flood from the maze's start, by the rules of the search, which may be NULL. */
const maze_search *flood(maze_writer *writer, const maze *m, const maze_search *search,
                         maze_observer *observer, void *context);
void forget_replays(maze_writer *writer);
/* An observer whose context is the writer. */
maze_observer note_midpoint;

struct effort {
    uint64_t expanded;
    double seconds;    /* negative for none */
    size_t peak_bytes; /* 0 for none */
};

void begin_json_object(maze_writer *writer, const char *status);
void out_json_result(maze_writer *writer, const maze_search *search, struct effort effort);

void write_summary_failure(maze_writer *writer, const maze_message *failure);
void write_line_failure(maze_writer *writer, const maze_message *failure);
void write_json_failure(maze_writer *writer, const maze_message *failure);

choice_table format_choice;

static inline const char *writer_name(const maze_writer *writer) {
    return writer->name.count ? writer->name.items : "-";
}

static inline const char *outcome_name(const maze_search *search) {
    return search->outcome == MAZE_SOLVED    ? "solved"
           : search->outcome == MAZE_PARTIAL ? "partial"
                                             : "no_path";
}

/* X,Y or X,Y,Z, in cells or in metres. */
void out_point(struct out *out, const maze *m, maze_point at);
/* In quotes, doubled within, if a list of edges or a query would need them. */
void out_node_name(struct out *out, const char *name);
/* A line of the moves format. */
void out_moves(struct out *out, const maze_search *search);
/* The goal that was reached or, if none was, the nearest or the first. */
node_id goal_reached(const maze_search *search);
/* Starts a line with the maze's name and a tab, if `labelled`. */
void begin_line(maze_writer *writer, bool labelled);
/* Heads a drawing with the maze's name, if it should be labelled. */
void write_heading(maze_writer *writer);
/* Writes a blank line if this row begins another floor. */
void part_floors(maze_writer *writer, const maze *m, int32_t row);

#endif
