/* Pieces of text that several formats write alike. */
#ifndef WRITE_PHRASES_H
#define WRITE_PHRASES_H

#include "write/writer.h"

/* The status of a result. A level is not "solved" if a cell that it requires is "unreachable". */
const char *outcome_name(const struct result *result);

/* What stands in place of a cost or a path when there is none. */
static inline const char *lack_of_path(const struct result *result) {
    return result->outcome == MAZE_GAVE_UP ? outcome_name(result) : "none";
}

/* X,Y or X,Y,Z, in cells or in metres. */
void out_point(struct out *out, const maze *m, maze_point at);
/* The points of an answer on a grid, with a few bytes between each two. False when memory runs out. */
bool write_points(maze_writer *writer, const maze *m, const struct result *result, const char *between);
/* Quotes the name as CSV does, if a list of edges or a query would otherwise split it or take it for a
 * comment. */
void out_node_name(struct out *out, const char *name);
/* A line of the moves format. */
void out_moves(struct out *out, const struct result *result);
/* The maze's name and a tab. */
void write_name_field(maze_writer *writer);
/* Starts a line with that field, if the output is labelled. */
void begin_line(maze_writer *writer);
/* Heads a drawing with the maze's name, if the output is labelled. */
void write_heading(maze_writer *writer);
/* Writes a blank line if this row begins another floor. */
void separate_floors(maze_writer *writer, const maze *m, int32_t row);

#endif
